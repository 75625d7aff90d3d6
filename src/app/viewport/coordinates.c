#include "app/viewport/coordinates.h"

#include "scene/geo/coordinates.h"

#include <glib/gi18n-lib.h>

/* A pick waits this long, or else as many times as long as the last one took. */
#define DELAY_MS 40
#define PATIENCE 10
#define MAX_DELAY_MS 1000
#define MAX_PATHS 200000

enum { SYSTEM, DEGREES, N_LINES };

/* It lives as long as the viewport. */
typedef struct {
    DioViewport *viewport;
    GtkWidget *label;
    char *lines[N_LINES]; /* each may be NULL */
    guint source, delay_ms;
} Readout;

static const DioContext *get_context(const Readout *self)
{
    return dio_scene_get_context(self->viewport->scene);
}

static gboolean has_system(const Readout *self)
{
    return get_context(self)->crs && *get_context(self)->crs;
}

static gboolean find_point(DioViewport *viewport, DioVec3 *out)
{
    DioStage stage = dio_viewport_get_stage(viewport);

    /* An isolated node is not where it is in the world. */
    if (stage.isolate)
        return FALSE;
    stage.limit = MAX_PATHS;
    g_autoptr(GArray) hits = dio_pick(&stage, NULL, viewport->pointer,
                                      DIO_PICK_NEAREST | DIO_PICK_LOCKED | DIO_PICK_SOLID, NULL);
    if (hits->len > 0)
        *out = g_array_index(hits, DioHit, 0).point;
    return hits->len > 0;
}

static void read_point(Readout *self)
{
    const gint64 start = g_get_monotonic_time();
    g_autoptr(DioPlace) place = dio_place_new_for_context(get_context(self), NULL);
    DioVec3 point;
    const gboolean found = place && find_point(self->viewport, &point);

    for (guint i = 0; i < N_LINES; i++)
        g_free(self->lines[i]);
    self->lines[SYSTEM] = found ? dio_place_format_system(place, point) : NULL;
    self->lines[DEGREES] = found ? dio_place_format_degrees(place, point) : NULL;

    const gint64 spent_ms = (g_get_monotonic_time() - start) / 1000;
    self->delay_ms = CLAMP(spent_ms * PATIENCE, DELAY_MS, MAX_DELAY_MS);
}

static gboolean update(gpointer data)
{
    Readout *self = data;

    /* A drag has better uses for the time. */
    if (self->viewport->gesture.dragging)
        return G_SOURCE_CONTINUE;
    self->source = 0;
    read_point(self);

    g_autofree char *text = g_strjoin("\n", self->lines[SYSTEM], self->lines[DEGREES], NULL);
    gtk_label_set_text(GTK_LABEL(self->label), text);
    gtk_widget_set_visible(self->label, *text && !dio_viewport_is_live(self->viewport));
    return G_SOURCE_REMOVE;
}

static void on_motion(Readout *self)
{
    if (!has_system(self))
        gtk_widget_set_visible(self->label, FALSE);
    else if (!self->source)
        self->source = g_timeout_add_full(G_PRIORITY_LOW, self->delay_ms, update, self, NULL);
}

static void stop(Readout *self)
{
    g_clear_handle_id(&self->source, g_source_remove);
    gtk_widget_set_visible(self->label, FALSE);
}

static gboolean is_enabled(DioEditor *editor, const DioCommand *command, gpointer self)
{
    return has_system(self);
}

static gboolean copy(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    Readout *self = data;

    read_point(self);
    const char *text = self->lines[command->argument];
    if (!text)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        self->lines[SYSTEM]
                            ? _("The scene’s coordinates are local, and have no latitude or "
                                "longitude")
                            : _("Point at something in the scene first"));

    g_autofree char *message = g_strdup_printf(_("Copied %s"), text);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(self->label), text);
    dio_editor_toast(editor, message, FALSE);
    return TRUE;
}

static void readout_free(gpointer data)
{
    Readout *self = data;

    g_clear_handle_id(&self->source, g_source_remove);
    for (guint i = 0; i < N_LINES; i++)
        g_free(self->lines[i]);
    g_free(self);
}

void dio_viewport_init_coordinates(DioViewport *viewport)
{
    static const DioCommand commands[] = {
        {"copy-coordinates", N_("Copy Coordinates"), DIO_SECTION_VIEW, "<Control><Shift>c", copy,
         is_enabled, .argument = SYSTEM},
        {"copy-degrees", N_("Copy Latitude and Longitude"), DIO_SECTION_VIEW, NULL, copy,
         is_enabled, .argument = DEGREES},
    };
    Readout *self = g_new(Readout, 1);
    GtkEventController *motion = gtk_event_controller_motion_new();

    *self = (Readout){viewport, gtk_label_new(NULL), .delay_ms = DELAY_MS};
    g_object_set(self->label, "visible", FALSE, "can-target", FALSE, "halign", GTK_ALIGN_START,
                 "valign", GTK_ALIGN_END, "margin-bottom", 28, "css-classes",
                 (const char *[]){"plate", "corner", "statistics", "numeric", NULL}, NULL);
    g_object_set_data_full(G_OBJECT(viewport), "dio-coordinates", self, readout_free);
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(viewport->area)), self->label);

    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(stop), self);
    g_signal_connect_swapped(viewport->area, "unmap", G_CALLBACK(stop), self);
    gtk_widget_add_controller(viewport->area, motion);
    dio_editor_add_commands(viewport->editor, commands, G_N_ELEMENTS(commands), self);
}
