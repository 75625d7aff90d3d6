#include "app/timeline/sheet.h"

#include "edit/animation/scope.h"

#include <glib/gi18n-lib.h>

/* The share of the view left free around what is fitted. */
#define TIME_MARGIN 0.03
#define VALUE_MARGIN 0.15
/* Room for the next key. */
#define MIN_SPAN 5.0

G_DEFINE_FINAL_TYPE(DioSheet, dio_sheet, GTK_TYPE_DRAWING_AREA)

static double get_width(DioSheet *self)
{
    return MAX(gtk_widget_get_width(GTK_WIDGET(self)) - DIO_SHEET_NAMES, 1);
}

static double get_height(DioSheet *self)
{
    return MAX(gtk_widget_get_height(GTK_WIDGET(self)) - DIO_SHEET_RULER, 1);
}

/* Cairo's coordinates are fixed-point. */
static double confine(double pixel)
{
    return fmin(fmax(pixel, -1e5), 1e5);
}

double dio_sheet_time_to_x(DioSheet *self, double time)
{
    return confine(DIO_SHEET_NAMES +
                   (time - self->left) / (self->right - self->left) * get_width(self));
}

double dio_sheet_x_to_time(DioSheet *self, double x)
{
    return self->left + (x - DIO_SHEET_NAMES) / get_width(self) * (self->right - self->left);
}

double dio_sheet_value_to_y(DioSheet *self, double value)
{
    return confine(DIO_SHEET_RULER +
                   (self->top - value) / (self->top - self->bottom) * get_height(self));
}

double dio_sheet_y_to_value(DioSheet *self, double y)
{
    return self->top - (y - DIO_SHEET_RULER) / get_height(self) * (self->top - self->bottom);
}

double dio_sheet_row_to_y(DioSheet *self, guint row)
{
    return DIO_SHEET_RULER + (row + 0.5) * DIO_SHEET_ROW -
           round(gtk_adjustment_get_value(self->scroll));
}

int dio_sheet_y_to_row(DioSheet *self, double y)
{
    return (int) round((y - dio_sheet_row_to_y(self, 0)) / DIO_SHEET_ROW);
}

DioKeyframes *dio_sheet_get_track(DioSheet *self, guint row)
{
    DioKeyframes *track = row < self->tracks->len ? self->tracks->pdata[row] : NULL;
    return track && dio_document_owns(self->document, track) ? track : NULL;
}

double dio_sheet_get_key_value(DioKeyframes *track, guint index, guint curve)
{
    DioValue value;
    dio_keyframes_peek_key(track, index, &value);
    return curve < dio_track_count_curves(track) ? dio_value_get_component(&value, curve) : 0;
}

DioVec2 dio_sheet_locate_key(DioSheet *self, guint row, guint index, guint curve)
{
    DioKeyframes *track = self->tracks->pdata[row];
    return (DioVec2){
        dio_sheet_time_to_x(self,
                            dio_track_to_timeline(track, dio_keyframes_get_times(track)[index])),
        self->shows_curves
            ? dio_sheet_value_to_y(self, dio_sheet_get_key_value(track, index, curve))
            : dio_sheet_row_to_y(self, row),
    };
}

gboolean dio_sheet_locate_handle(DioSheet *self, guint index, DioSides side, DioVec2 *out)
{
    DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const gboolean leaving = side == DIO_SIDE_LEAVING;
    const guint other = leaving ? index + 1 : index - 1;
    double slopes[DIO_MAX_TANGENT_SIZE];

    if (!self->shows_curves || !dio_key_set_contains(self->keys, track, index) ||
        !dio_track_has_handles(track, index) || other >= dio_keyframes_count(track) ||
        self->curve >= dio_track_count_curves(track))
        return FALSE;

    /* Where the stretch is not yet cubic, the handle follows it, ready to bend it. */
    const DioVec2 key = dio_sheet_locate_key(self, self->row, index, self->curve);
    DioVec2 towards = dio_sheet_locate_key(self, self->row, other, self->curve);
    const DioInterpolation how = dio_keyframes_get_interpolation(track, MIN(index, other));
    const double close = leaving ? 1e-3 : 1 - 1e-3, at_key = leaving ? 0 : 1;
    towards.y = key.y + (towards.y - key.y) * (dio_ease(how, close) - at_key) / (close - at_key);
    if (how == DIO_INTERPOLATION_STEP)
        towards.y = key.y;
    if (how == DIO_INTERPOLATION_CUBIC) {
        const double time = dio_keyframes_get_times(track)[index];
        const double step =
            dio_track_from_timeline(track, dio_sheet_x_to_time(self, key.x + (leaving ? 1 : -1))) -
            time;
        dio_keyframes_get_tangent(track, index, leaving, slopes);
        towards = (DioVec2){
            key.x + (leaving ? 1 : -1),
            dio_sheet_value_to_y(self, dio_sheet_get_key_value(track, index, self->curve) +
                                           slopes[self->curve] * step)};
    }

    const double length = hypot(towards.x - key.x, towards.y - key.y);
    *out = (DioVec2){key.x + (towards.x - key.x) / length * DIO_SHEET_HANDLE,
                     key.y + (towards.y - key.y) / length * DIO_SHEET_HANDLE};
    return length > 0;
}

void dio_sheet_find_keys(DioSheet *self, DioKeyframes *track, double x0, double x1, guint *first,
                         guint *end)
{
    *first =
        dio_keyframes_find(track, dio_track_from_timeline(track, dio_sheet_x_to_time(self, x0))) +
        1;
    *end =
        dio_keyframes_find(track, dio_track_from_timeline(track, dio_sheet_x_to_time(self, x1))) +
        1;
}

gboolean dio_sheet_has_grips(DioSheet *self)
{
    return !self->shows_curves && self->selected.to > self->selected.from;
}

guint dio_sheet_count_chips(DioSheet *self)
{
    const DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const guint n_curves = track && self->shows_curves ? dio_track_count_curves(track) : 0;
    return n_curves > 1 ? n_curves : 0;
}

static DioRange measure_curve(DioKeyframes *track, guint curve)
{
    DioRange range = {0, 0};
    for (guint i = 0; track && i < dio_keyframes_count(track); i++) {
        const double value = dio_sheet_get_key_value(track, i, curve);
        range = (DioRange){i ? MIN(range.min, value) : value, i ? MAX(range.max, value) : value};
    }
    return range;
}

static void fit_values(DioSheet *self)
{
    const DioRange range = measure_curve(dio_sheet_get_track(self, self->row), self->curve);
    const double margin = range.max - range.min > 1e-6 * MAX(fabs(range.max), 1)
                              ? (range.max - range.min) * VALUE_MARGIN
                              : MAX(1, fabs(range.max) * 1e-3);
    self->bottom = range.min - margin;
    self->top = range.max + margin;
}

void dio_sheet_fit(DioSheet *self)
{
    double from = 0, to = 0, start;

    if (!dio_playback_get_range(self->playback, &start, &to))
        to = 0;
    for (guint row = 0; row < self->tracks->len; row++) {
        DioKeyframes *track = self->tracks->pdata[row];
        const guint n_keys = dio_keyframes_count(track);
        if (n_keys > 0) {
            from = MIN(from, dio_track_to_timeline(track, dio_keyframes_get_times(track)[0]));
            to = MAX(to, dio_track_to_timeline(track, dio_keyframes_get_times(track)[n_keys - 1]));
        }
    }
    from = fmax(from, -1e9);
    to = fmin(fmax(to, MIN_SPAN), 1e9);

    self->left = from - (to - from) * TIME_MARGIN;
    self->right = to + (to - from) * TIME_MARGIN;
    self->follows = TRUE;
    fit_values(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void dio_sheet_keys_changed(DioSheet *self)
{
    self->selected = dio_key_set_summarize(self->keys);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "changed");
}

void dio_sheet_set_curve(DioSheet *self, guint curve)
{
    self->curve = curve;
    fit_values(self);
    dio_sheet_keys_changed(self);
}

/* Picks the curve that moves most. */
static void choose_curve(DioSheet *self)
{
    DioKeyframes *track = dio_sheet_get_track(self, self->row);
    double widest = 0;
    guint best = 0;

    for (guint curve = 0; track && curve < dio_track_count_curves(track); curve++) {
        const DioRange range = measure_curve(track, curve);
        if (range.max - range.min > widest) {
            widest = range.max - range.min;
            best = curve;
        }
    }
    dio_sheet_set_curve(self, best);
}

void dio_sheet_set_row(DioSheet *self, guint row)
{
    DioKeyframes *track = dio_sheet_get_track(self, row);
    if (!track || row == self->row)
        return;

    g_autofree char *name = dio_track_describe(track);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name,
                                   -1);
    gtk_adjustment_clamp_page(self->scroll, row * DIO_SHEET_ROW, (row + 1) * DIO_SHEET_ROW);
    self->row = row;
    if (self->shows_curves)
        dio_key_set_clear(self->keys);
    choose_curve(self);
}

void dio_sheet_show_curves(DioSheet *self, gboolean shows_curves)
{
    /* Only the current track's keys show as curves, so only they may stay selected. */
    g_autoptr(GPtrArray) current = g_ptr_array_new();
    g_ptr_array_add(current, dio_sheet_get_track(self, self->row));
    if (shows_curves)
        dio_key_set_prune(self->keys, current);
    self->shows_curves = shows_curves;
    choose_curve(self);
}

static void update_scroll(DioSheet *self)
{
    const double page = get_height(self),
                 rows = (self->tracks->len + (self->truncated != FALSE)) * DIO_SHEET_ROW;
    gtk_adjustment_configure(self->scroll, gtk_adjustment_get_value(self->scroll), 0,
                             MAX(rows, page), DIO_SHEET_ROW, page, page);
}

static void find_tracks(DioSheet *self)
{
    g_autoptr(GPtrArray) old = self->tracks;
    gconstpointer current = self->row < old->len ? old->pdata[self->row] : NULL;

    self->tracks =
        dio_document_list_tracks(self->document, self->playback->all_tracks, &self->truncated);
    self->outdated = FALSE;
    update_scroll(self);
    if (!g_ptr_array_find(self->tracks, current, &self->row)) {
        self->row = 0;
        choose_curve(self);
    }
}

static void refresh(gpointer data)
{
    DioSheet *self = data;
    guint row;

    if (self->outdated && self->drag.gesture == DIO_SHEET_IDLE) {
        find_tracks(self);
        if (g_ptr_array_find(self->tracks,
                             dio_selection_get_inspected(dio_editor_get_selection(self->editor)),
                             &row))
            dio_sheet_set_row(self, row);
    }
    dio_key_set_prune(self->keys, self->tracks);
    if (self->follows && self->drag.gesture == DIO_SHEET_IDLE)
        dio_sheet_fit(self);
    dio_sheet_keys_changed(self);
}

static void outdate(DioSheet *self)
{
    self->outdated = TRUE;
    dio_refresher_queue_now(self->refresher);
}

static void on_document_changed(DioSheet *self, const DioChangeSet *set)
{
    self->outdated |= set->kinds != 1u << DIO_CHANGE_SET;
    dio_refresher_queue_now(self->refresher);
}

static void dio_sheet_finalize(GObject *object)
{
    DioSheet *self = DIO_SHEET(object);

    g_ptr_array_unref(self->tracks);
    dio_key_set_free(self->keys);
    g_object_unref(self->scroll);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(dio_sheet_parent_class)->finalize(object);
}

static void dio_sheet_class_init(DioSheetClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_sheet_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GRID);
    g_signal_new("changed", DIO_TYPE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_sheet_init(DioSheet *self)
{
    self->tracks = g_ptr_array_new();
    self->keys = dio_key_set_new();
    self->scroll = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    self->outdated = self->follows = TRUE;
    self->right = self->top = 1;
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);

    g_object_set(self, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, "content-height",
                 DIO_SHEET_RULER + DIO_SHEET_ROW, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-drawn");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Keys"),
                                   -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), dio_sheet_draw, NULL, NULL);
    g_signal_connect(self, "resize", G_CALLBACK(update_scroll), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(dio_sheet_cancel_drag), NULL);
    g_signal_connect_object(self->scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    dio_sheet_add_controllers(self);
}

GtkWidget *dio_sheet_new(DioEditor *editor)
{
    DioSheet *self = g_object_new(DIO_TYPE_SHEET, NULL);

    self->editor = g_object_ref(editor);
    self->document = dio_editor_get_document(editor);
    self->playback = dio_playback_get(self->document);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "updated", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->playback, "changed", G_CALLBACK(outdate), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dio_editor_get_selection(editor), "changed", G_CALLBACK(outdate), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
