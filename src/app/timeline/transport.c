#include "app/timeline/transport.h"

#include "app/inspector/controls.h"
#include "app/inspector/number-entry.h"
#include "app/timeline/playback-commands.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/playback.h"

#include <glib/gi18n-lib.h>

/* The slider reaches past a short animation, to where its next key might go. */
#define MIN_SLIDER_SPAN 5.0

typedef enum { SPEED, FROM, TO, FPS, N_SETTINGS } Setting;

static const struct {
    const char *label;
    gsize offset;
    DioNumberStyle style;
} settings[N_SETTINGS] = {
    {N_("Speed"), offsetof(DioPlayback, speed), {.hard = {-100, 100}, .soft = {0, 4}}},
    {N_("Loop From"), offsetof(DioPlayback, from), {.unit = DIO_UNIT_SECONDS, .hard = {0, 1e9}}},
    {N_("Loop To"), offsetof(DioPlayback, to), {.unit = DIO_UNIT_SECONDS, .hard = {0, 1e9}}},
    {N_("Frames a Second"), offsetof(DioPlayback, fps), {.hard = {1, 1000}}},
};

#define DIO_TYPE_TRANSPORT (dio_transport_get_type())
G_DECLARE_FINAL_TYPE(DioTransport, dio_transport, DIO, TRANSPORT, AdwBin)

struct _DioTransport {
    AdwBin parent_instance;
    DioEditor *editor;
    DioPlayback *playback;
    GtkWidget *play, *time, *slider, *entries[N_SETTINGS];
    DioRefresher *refresher;
};

G_DEFINE_FINAL_TYPE(DioTransport, dio_transport, ADW_TYPE_BIN)

static void refresh(gpointer data)
{
    DioTransport *self = data;
    const DioPlayback *playback = self->playback;
    const double time = dio_document_get_time(playback->document);
    GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(self->slider));
    double shown[N_SETTINGS] = {[SPEED] = playback->speed, [FPS] = playback->fps};

    dio_playback_get_range(self->playback, &shown[FROM], &shown[TO]);
    const double span = MAX(shown[TO], MIN_SLIDER_SPAN);
    const double end = time > span ? span * exp2(ceil(log2(time / span))) : span;
    if (gtk_adjustment_get_upper(adjustment) != end ||
        gtk_adjustment_get_step_increment(adjustment) != 1 / playback->fps)
        gtk_adjustment_configure(adjustment, time, 0, end, 1 / playback->fps, 1, 0);
    gtk_adjustment_set_value(adjustment, time);
    dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->time), round(time * 100) / 100, FALSE);

    for (Setting i = 0; i < N_SETTINGS; i++)
        if (dio_number_entry_get_value(DIO_NUMBER_ENTRY(self->entries[i])) != shown[i] ||
            !playback->playing)
            dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->entries[i]), shown[i], FALSE);
}

static void queue_refresh(DioTransport *self)
{
    dio_refresher_queue(self->refresher);
}

static void on_playback_changed(DioTransport *self)
{
    gtk_button_set_icon_name(GTK_BUTTON(self->play), self->playback->playing
                                                         ? "media-playback-pause-symbolic"
                                                         : "media-playback-start-symbolic");
    queue_refresh(self);
}

static gboolean on_slid(DioTransport *self, GtkScrollType scroll, double time)
{
    const double end = gtk_adjustment_get_upper(gtk_range_get_adjustment(GTK_RANGE(self->slider)));
    dio_document_set_time(self->playback->document,
                          dio_playback_snap(self->playback, CLAMP(time, 0, end)));
    return TRUE;
}

static void on_time_edited(DioTransport *self, const DioValueEdit *edit, DioEditPhase input,
                           DioNumberEntry *entry)
{
    const double time = dio_number_entry_get_value(entry);
    if (edit)
        dio_document_set_time(self->playback->document,
                              input == DIO_PHASE_DRAG ? dio_playback_snap(self->playback, time)
                                                      : time);
}

static void on_setting_edited(DioTransport *self, const DioValueEdit *edit, DioEditPhase input,
                              DioNumberEntry *entry)
{
    for (Setting i = 0; i < N_SETTINGS; i++)
        if (self->entries[i] == GTK_WIDGET(entry))
            G_STRUCT_MEMBER(double, self->playback, settings[i].offset) =
                dio_number_entry_get_value(entry);
    dio_playback_changed(self->playback);
}

static GtkWidget *make_settings(DioTransport *self)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);

    for (Setting i = 0; i < N_SETTINGS; i++) {
        self->entries[i] = dio_number_entry_new(_(settings[i].label), settings[i].style);
        gtk_widget_set_size_request(self->entries[i], 90, -1);
        g_signal_connect_swapped(self->entries[i], "edited", G_CALLBACK(on_setting_edited), self);
        gtk_grid_attach(
            grid, g_object_new(GTK_TYPE_LABEL, "label", _(settings[i].label), "xalign", 0.0f, NULL),
            0, (int) i, 1, 1);
        gtk_grid_attach(grid, self->entries[i], 1, (int) i, 1, 1);
    }
    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_BUTTON, "label", _("Loop the Whole Animation"),
                                 "action-name", "editor.loop-all", NULL),
                    0, N_SETTINGS, 2, 1);
    return g_object_new(GTK_TYPE_POPOVER, "child", grid, NULL);
}

static void build(DioTransport *self)
{
    GtkWidget *bar = dio_tool_bar_new();

    dio_tool_bar_add(bar, FALSE, "editor.stop", "media-playback-stop-symbolic", NULL, _("Stop"));
    dio_tool_bar_add(bar, FALSE, "editor.previous-key", "dio-previous-key-symbolic", NULL,
                     _("Previous Key"));
    dio_tool_bar_add(bar, FALSE, "editor.previous-frame", "dio-previous-frame-symbolic", NULL,
                     _("Previous Frame"));
    self->play = dio_tool_bar_add(bar, TRUE, "editor.play", "media-playback-start-symbolic", NULL,
                                  _("Play or Pause"));
    dio_tool_bar_add(bar, FALSE, "editor.next-frame", "dio-next-frame-symbolic", NULL,
                     _("Next Frame"));
    dio_tool_bar_add(bar, FALSE, "editor.next-key", "dio-next-key-symbolic", NULL, _("Next Key"));

    self->time = dio_box_add(
        bar, dio_number_entry_new(_("Current time"),
                                  (DioNumberStyle){.unit = DIO_UNIT_SECONDS, .hard = {0, 1e9}}));
    g_object_set(self->time, "width-request", 64, "hexpand", FALSE, "valign", GTK_ALIGN_CENTER,
                 "tooltip-text", _("Current time"), NULL);
    g_signal_connect_swapped(self->time, "edited", G_CALLBACK(on_time_edited), self);

    self->slider = dio_box_add(bar, gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL));
    g_object_set(self->slider, "hexpand", TRUE, "focus-on-click", FALSE, "round-digits", -1, NULL);
    dio_control_describe(self->slider, _("Time slider"), NULL);
    g_signal_connect_swapped(self->slider, "change-value", G_CALLBACK(on_slid), self);

    dio_tool_bar_add(bar, TRUE, "editor.loop", "media-playlist-repeat-symbolic", NULL,
                     _("Loop Playback in the Editor"));
    gtk_menu_button_set_popover(
        GTK_MENU_BUTTON(dio_tool_bar_add_menu(bar, NULL, "dio-playback-settings-symbolic", NULL,
                                              _("Speed and Loop Range"))),
        make_settings(self));
    gtk_widget_add_css_class(
        dio_tool_bar_add(bar, TRUE, "editor.auto-key", NULL, _("Auto-Key"),
                         _("While this is on, changing a field sets a key at the current time")),
        "dio-auto-key");
    adw_bin_set_child(ADW_BIN(self), bar);
}

static void dio_transport_finalize(GObject *object)
{
    g_object_unref(DIO_TRANSPORT(object)->editor);
    G_OBJECT_CLASS(dio_transport_parent_class)->finalize(object);
}

static void dio_transport_class_init(DioTransportClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_transport_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "transport");
}

static void dio_transport_init(DioTransport *self)
{
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}

GtkWidget *dio_transport_new(DioEditor *editor)
{
    DioTransport *self = g_object_new(DIO_TYPE_TRANSPORT, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = g_object_ref(editor);
    self->playback = dio_playback_get(document);
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
    dio_playback_commands_add(editor, GTK_WIDGET(self));
    build(self);
    dio_widget_report_input_to(GTK_WIDGET(self), editor);
    g_signal_connect_object(document, "updated", G_CALLBACK(queue_refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->playback, "changed", G_CALLBACK(on_playback_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
