/* What the pointer does in the sheet, for the keyboard. */
#include "app/timeline/sheet-actions.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.5

typedef void (*Handler)(DioSheet *self, int direction, GError **error);

static void move_keys(DioSheet *self, DioKeyMove move, GError **error)
{
    dio_edit_move_keys(self->document, self->keys, NULL, &move, error);
}

static double add_frames(DioSheet *self, double time, int frames)
{
    return dio_playback_snap(self->playback, time + frames / self->playback->fps);
}

static void nudge(DioSheet *self, int direction, GError **error)
{
    const double from = self->selected.from;

    if (self->selected.count == 0)
        dio_playback_step(self->playback, direction);
    else
        move_keys(self, (DioKeyMove){0, 1, add_frames(self, from, direction) - from}, error);
}

static void stretch(DioSheet *self, int direction, GError **error)
{
    const double from = self->selected.from, span = self->selected.to - from;
    const double wanted = add_frames(self, self->selected.to, direction) - from;

    if (span > 0 && wanted > DIO_KEY_TOLERANCE)
        move_keys(self, (DioKeyMove){from, wanted / span}, error);
}

static void change_track(DioSheet *self, int direction, GError **error)
{
    dio_sheet_set_row(self, self->row + direction);
}

static void change_curve(DioSheet *self, int direction, GError **error)
{
    const guint n_curves = dio_sheet_count_chips(self);

    if (n_curves > 0)
        dio_sheet_set_curve(self, (self->curve + n_curves + direction) % n_curves);
}

static void pan(DioSheet *self, int direction, GError **error)
{
    dio_sheet_pan(self,
                  direction * (gtk_widget_get_width(GTK_WIDGET(self)) - DIO_SHEET_NAMES) / 2.0, 0);
}

static void zoom(DioSheet *self, int direction, GError **error)
{
    dio_sheet_zoom(self, CLAMP(dio_document_get_time(self->document), self->left, self->right),
                   pow(ZOOM_STEP, -direction));
}

/* Takes the playhead to the track's next key, and adds that to the selection. */
static void take_key(DioSheet *self, int direction, GError **error)
{
    DioKeyframes *track = dio_sheet_get_track(self, self->row);

    if (!track || !dio_playback_jump_to_key(self->playback, &(GPtrArray){(gpointer *) &track, 1},
                                            direction > 0))
        return;

    const double now = dio_document_get_time(self->document);
    dio_key_set_add_span(self->keys, track, now, now);
    if (now < self->left || now > self->right)
        dio_sheet_pan(self,
                      (now - (self->left + self->right) / 2) /
                          (dio_sheet_x_to_time(self, 1) - dio_sheet_x_to_time(self, 0)),
                      0);
}

static void go_to_key(DioSheet *self, int direction, GError **error)
{
    dio_key_set_clear(self->keys);
    take_key(self, direction, error);
}

/* By a tenth of the slope of the view's diagonal. */
static void tilt(DioSheet *self, int direction, GError **error)
{
    const DioKeySummary *key = &self->selected;
    double slopes[DIO_MAX_TANGENT_SIZE];

    if (!self->shows_curves || key->count != 1 || !dio_track_has_handles(key->track, key->index))
        return;
    dio_keyframes_get_tangent(key->track, key->index, TRUE, slopes);
    dio_document_begin_merging(self->document, _("Set Tangent"), "tilt");
    dio_document_end(
        self->document,
        dio_edit_set_tangent(self->document, key->track, key->index, self->curve,
                             DIO_SIDE_REACHING | DIO_SIDE_LEAVING,
                             slopes[self->curve] + direction * (self->top - self->bottom) /
                                                       (self->right - self->left) / 10,
                             error));
}

static const struct {
    const char *keys[2]; /* backwards, forwards */
    Handler handler;
} pairs[] = {
    {{"Left", "Right"}, nudge},
    {{"<Shift>Left", "<Shift>Right"}, stretch},
    {{"<Control>Left", "<Control>Right"}, go_to_key},
    {{"<Control><Shift>Left", "<Control><Shift>Right"}, take_key},
    {{"Up", "Down"}, change_track},
    {{"<Control>Up", "<Control>Down"}, change_curve},
    {{"<Shift>Down", "<Shift>Up"}, tilt},
    {{"Page_Up", "Page_Down"}, pan},
    {{"minus|KP_Subtract", "plus|equal|KP_Add"}, zoom},
};

/* @data is twice the index of the pair, and one more for its second key. */
static gboolean on_key(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    DioSheet *self = DIO_SHEET(widget);
    const guint index = GPOINTER_TO_UINT(data);
    g_autoptr(GError) error = NULL;

    if (dio_document_in_transaction(self->document))
        return TRUE;
    pairs[index / 2].handler(self, index % 2 ? 1 : -1, &error);
    dio_editor_report(self->editor, error);
    dio_sheet_keys_changed(self);
    return TRUE;
}

void dio_sheet_add_arrow_keys(DioSheet *sheet)
{
    GtkEventController *controller = gtk_shortcut_controller_new();

    for (guint i = 0; i < 2 * G_N_ELEMENTS(pairs); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(pairs[i / 2].keys[i % 2]),
                             gtk_callback_action_new(on_key, GUINT_TO_POINTER(i), NULL)));
    gtk_widget_add_controller(GTK_WIDGET(sheet), controller);
}
