#include "app/play/player.h"

#include "app/gl-context.h"
#include "app/paging.h"
#include "app/play/audience.h"
#include "app/play/sync-bar.h"
#include "app/widgets.h"
#include "edit/play/vantage.h"
#include "render/renderer.h"

#include <glib/gi18n-lib.h>

/* Seconds between looks at a sound that is dying away, and the longest that a timer is set for. */
#define SOUND_POLL 0.1
#define MAX_SLEEP 86400.0
/* Between looks at a scene that may change but whose picture has not. */
#define QUIET_FRAME (1 / 60.0)
#define DEGREES_A_PIXEL 0.4
#define ZOOM_A_NOTCH 1.15

#define DIO_TYPE_PLAYER (dio_player_get_type())
G_DECLARE_FINAL_TYPE(DioPlayer, dio_player, DIO, PLAYER, GtkApplicationWindow)

struct _DioPlayer {
    GtkApplicationWindow parent_instance;
    GtkWidget *overlay, *area, *failure, *sync_button;
    DioDocument *document;
    DioLive *live;
    DioVantage *vantage;
    DioAudience *audience;
    DioRenderer *renderer;
    DioFeeder *feeder;
    DioView view;
    DioVec2 dragged;
    guint64 drawn_revision;
    guint tick, alarm, inhibition;
};

G_DEFINE_FINAL_TYPE(DioPlayer, dio_player, GTK_TYPE_APPLICATION_WINDOW)

static DioStage get_stage(gpointer data)
{
    DioPlayer *self = data;
    return (DioStage){dio_document_get_scene(self->document), &self->view};
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DioPlayer *self = DIO_PLAYER(widget);
    self->tick = 0;
    dio_live_update(self->live);
    return G_SOURCE_REMOVE;
}

static gboolean on_alarm(gpointer data)
{
    DioPlayer *self = data;
    self->alarm = 0;
    dio_live_update(self->live);
    return G_SOURCE_REMOVE;
}

/* While the picture moves the display sets the pace. The timer also covers for a hidden window,
 * which gets no frames but may still have to sound and send. */
static void schedule(DioPlayer *self, gboolean picture_moves, double rest)
{
    g_clear_handle_id(&self->alarm, g_source_remove);
    if (rest == 0 && picture_moves && !self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
    if (rest == 0)
        rest = self->tick ? SOUND_POLL : QUIET_FRAME;
    if (isfinite(rest))
        self->alarm =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, (guint) ceil(fmin(rest, MAX_SLEEP) * 1000),
                               on_alarm, self, NULL);
}

/* Whether the view has changed. */
static gboolean update_view(DioPlayer *self)
{
    const DioView before = self->view;

    dio_vantage_get_view(self->vantage, before.width, before.height,
                         self->live->link ? dio_sync_link_get_eye(self->live->link) : NULL,
                         &self->view);
    self->view.scale = gtk_widget_get_scale_factor(self->area);
    return !dio_mat4_near(&before.eye_to_world, &self->view.eye_to_world, 0);
}

static void on_updated(DioPlayer *self)
{
    const gboolean moved = update_view(self);
    const double rest = dio_audience_follow(self->audience) ? SOUND_POLL : HUGE_VAL;
    /* A proximity sensor may just have moved the camera. */
    const gboolean moved_again = update_view(self);
    const guint64 revision = dio_scene_get_revision(dio_document_get_scene(self->document));
    const gboolean changed = moved || moved_again || revision != self->drawn_revision;

    self->drawn_revision = revision;
    if (changed)
        gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
    schedule(self, changed, moved_again ? 0 : fmin(rest, dio_live_get_rest(self->live)));
}

static gboolean on_render(DioPlayer *self)
{
    DioRenderStats stats;

    g_debug("The player draws a frame");
    if (self->renderer) {
        dio_renderer_draw(self->renderer, dio_document_get_scene(self->document), &self->view,
                          &(DioRenderOptions){0}, &stats);
        dio_feeder_follow_frame(self->feeder, &stats);
    }
    return TRUE;
}

static DioPaging page(gpointer data)
{
    DioPlayer *self = data;

    return self->renderer
               ? dio_renderer_page(self->renderer, dio_document_get_scene(self->document),
                                   &self->view, &(DioRenderOptions){0}, DIO_PAGING_STEP)
               : (DioPaging){0};
}

/* The time starts with the first picture. */
static void on_resize(DioPlayer *self, int width, int height)
{
    self->view.width = MAX(width, 1);
    self->view.height = MAX(height, 1);
    update_view(self);
    if (!self->live->runs) {
        dio_live_run(self->live);
        g_signal_connect_data(self->document, "updated", G_CALLBACK(on_updated), self, NULL,
                              G_CONNECT_SWAPPED | G_CONNECT_AFTER);
        dio_audience_set_attention(self->audience, DIO_ATTENTION_SENSORS);
    }
    dio_live_queue_update(self->live);
}

static void on_realize(DioPlayer *self)
{
    GtkGLArea *area = GTK_GL_AREA(self->area);
    g_autoptr(GError) error = NULL;

    gtk_gl_area_make_current(area);
    if (!gtk_gl_area_get_error(area))
        self->renderer = dio_renderer_new(&error);
    gtk_widget_set_visible(self->failure, !self->renderer);
}

static void on_unrealize(DioPlayer *self)
{
    if (self->renderer)
        gtk_gl_area_make_current(GTK_GL_AREA(self->area));
    g_clear_pointer(&self->renderer, dio_renderer_free);
}

static void on_drag_begin(DioPlayer *self)
{
    self->dragged = (DioVec2){0, 0};
}

static void on_drag_update(DioPlayer *self, double x, double y)
{
    DioNavigator *navigator = dio_vantage_get_navigator(self->vantage);

    dio_navigator_orbit(navigator, navigator->center, (self->dragged.x - x) * DEGREES_A_PIXEL,
                        (y - self->dragged.y) * DEGREES_A_PIXEL);
    self->dragged = (DioVec2){x, y};
    dio_live_queue_update(self->live);
}

static gboolean on_scroll(DioPlayer *self, double x, double y)
{
    DioNavigator *navigator = dio_vantage_get_navigator(self->vantage);

    dio_navigator_zoom(navigator, navigator->center, pow(ZOOM_A_NOTCH, CLAMP(y, -3, 3)));
    dio_live_queue_update(self->live);
    return GDK_EVENT_STOP;
}

static void toggle_full_screen(GtkWidget *widget, const char *name, GVariant *parameter)
{
    g_object_set(widget, "fullscreened", !gtk_window_is_fullscreen(GTK_WINDOW(widget)), NULL);
}

static void leave_full_screen(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gtk_window_unfullscreen(GTK_WINDOW(widget));
}

static void toggle_sync(GtkWidget *widget, const char *name, GVariant *parameter)
{
    dio_sync_toggle(DIO_PLAYER(widget)->document, GTK_WINDOW(widget));
}

static void on_sync_changed(DioPlayer *self)
{
    dio_widget_describe(self->sync_button,
                        self->live->link ? _("Turn Off Sync") : _("Turn On Sync…"));
    (self->live->link ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->sync_button,
                                                                                "accent");
}

/* A kiosk's screen must not go blank. */
static void keep_awake(DioPlayer *self, gboolean awake)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());

    if (self->inhibition)
        gtk_application_uninhibit(application, self->inhibition);
    self->inhibition =
        awake ? gtk_application_inhibit(application, GTK_WINDOW(self), GTK_APPLICATION_INHIBIT_IDLE,
                                        _("A scene is playing"))
              : 0;
}

static void on_full_screen_changed(DioPlayer *self)
{
    keep_awake(self, gtk_window_is_fullscreen(GTK_WINDOW(self)));
}

static void dio_player_dispose(GObject *object)
{
    DioPlayer *self = DIO_PLAYER(object);

    if (self->audience) {
        g_signal_handlers_disconnect_by_data(self->document, self);
        g_signal_handlers_disconnect_by_data(self->live, self);
        dio_live_stop_sync(self->live);
        keep_awake(self, FALSE);
    }
    g_clear_handle_id(&self->alarm, g_source_remove);
    g_clear_pointer(&self->feeder, dio_feeder_free);
    g_clear_pointer(&self->audience, dio_audience_free);
    G_OBJECT_CLASS(dio_player_parent_class)->dispose(object);
    g_clear_pointer(&self->vantage, dio_vantage_free);
    g_clear_object(&self->document);
}

static void dio_player_class_init(DioPlayerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_player_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/play/player.ui");
    gtk_widget_class_bind_template_child(widget_class, DioPlayer, overlay);
    gtk_widget_class_bind_template_child(widget_class, DioPlayer, area);
    gtk_widget_class_bind_template_child(widget_class, DioPlayer, failure);
    gtk_widget_class_bind_template_child(widget_class, DioPlayer, sync_button);
    gtk_widget_class_bind_template_callback(widget_class, dio_gl_area_create_context);
    gtk_widget_class_bind_template_callback(widget_class, on_render);
    gtk_widget_class_bind_template_callback(widget_class, on_resize);
    gtk_widget_class_bind_template_callback(widget_class, on_realize);
    gtk_widget_class_bind_template_callback(widget_class, on_unrealize);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
    gtk_widget_class_bind_template_callback(widget_class, on_scroll);
    gtk_widget_class_bind_template_callback(widget_class, on_full_screen_changed);

    gtk_widget_class_install_action(widget_class, "player.full-screen", NULL, toggle_full_screen);
    gtk_widget_class_install_action(widget_class, "player.windowed", NULL, leave_full_screen);
    gtk_widget_class_install_action(widget_class, "player.sync", NULL, toggle_sync);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F11, 0, "player.full-screen", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "player.windowed", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close",
                                        NULL);
}

static void dio_player_init(DioPlayer *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->view = (DioView){.width = 1, .height = 1, .scale = 1};
}

GtkWindow *dio_player_new(GtkApplication *application, DioDocument *document, const char *title,
                          const char *camera, GError **error)
{
    DioVantage *vantage = dio_vantage_new(dio_document_get_scene(document), camera, error);
    if (!vantage)
        return NULL;

    DioPlayer *self = g_object_new(DIO_TYPE_PLAYER, "accessible-role", GTK_ACCESSIBLE_ROLE_WINDOW,
                                   "application", application, "title", title, NULL);
    GtkWidget *sync_bar = dio_sync_bar_new(document, TRUE);
    /* A group of its own, so that its dialogs block no editor. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->document = g_object_ref(document);
    self->live = dio_live_get(document);
    self->vantage = vantage;
    self->feeder = dio_feeder_new(self->document, self->area, page, self);
    self->audience = dio_audience_new(document, self->area, get_stage, self);
    g_object_set(sync_bar, "valign", GTK_ALIGN_END, "margin-bottom", 12, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), sync_bar);
    gtk_widget_set_visible(self->sync_button, dio_document_has_sync(document));
    g_signal_connect_swapped(self->live, "sync-changed", G_CALLBACK(on_sync_changed), self);
    on_sync_changed(self);
    gtk_widget_grab_focus(self->area);
    return GTK_WINDOW(self);
}
