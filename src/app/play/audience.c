#include "app/play/audience.h"

#include "audio/mixer.h"

enum { DRAG, MOTION, KEYS, FOCUS, N_CONTROLLERS };

struct DioAudience {
    DioLive *live;
    GtkWidget *area;
    DioStageFunc get_stage;
    gpointer data;
    GtkEventController *controllers[N_CONTROLLERS];
    DioAttention attention;
    gboolean pressed;
    DioMixer *mixer;
};

static DioVec2 to_pixels(const DioAudience *self, double x, double y)
{
    const int scale = gtk_widget_get_scale_factor(self->area);
    return (DioVec2){x * scale, y * scale};
}

static void after_input(DioAudience *self)
{
    static const char *const cursors[] = {
        [DIO_REACH_NONE] = NULL,
        [DIO_REACH_TOUCH] = "pointer",
        [DIO_REACH_DRAG] = "grab",
        [DIO_REACH_DRAGGING] = "grabbing",
    };
    const char *cursor = cursors[dio_senses_get_reach(self->live->senses)];
    GdkCursor *present = gtk_widget_get_cursor(self->area);

    if (g_strcmp0(cursor, present ? gdk_cursor_get_name(present) : NULL) != 0)
        gtk_widget_set_cursor_from_name(self->area, cursor);
    if (self->live->runs)
        dio_live_queue_update(self->live);
}

static void on_drag_begin(DioAudience *self, double x, double y, GtkGesture *drag)
{
    const DioStage stage = self->get_stage(self->data);
    const gboolean navigates =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) & GDK_ALT_MASK;
    const gboolean listens = self->attention != DIO_ATTENTION_NONE && !navigates;

    self->pressed = listens && dio_senses_press(self->live->senses, &stage, to_pixels(self, x, y),
                                                dio_live_get_time(self->live));
    if (self->pressed || (listens && self->attention == DIO_ATTENTION_ALL)) {
        gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
        gtk_widget_grab_focus(self->area);
        after_input(self);
    }
}

static DioVec2 get_dragged(const DioAudience *self, GtkGestureDrag *drag, double x, double y)
{
    double start_x = 0, start_y = 0;
    gtk_gesture_drag_get_start_point(drag, &start_x, &start_y);
    return to_pixels(self, start_x + x, start_y + y);
}

static void move(DioAudience *self, DioVec2 pixel)
{
    const DioStage stage = self->get_stage(self->data);
    dio_senses_move(self->live->senses, &stage, pixel, dio_live_get_time(self->live));
    after_input(self);
}

static void on_drag_update(DioAudience *self, double x, double y, GtkGestureDrag *drag)
{
    if (self->pressed)
        move(self, get_dragged(self, drag, x, y));
}

static void on_leave(DioAudience *self)
{
    if (self->attention == DIO_ATTENTION_NONE || self->pressed)
        return;
    dio_senses_leave(self->live->senses, dio_live_get_time(self->live));
    after_input(self);
}

static void on_drag_end(DioAudience *self, double x, double y, GtkGestureDrag *drag)
{
    const DioStage stage = self->get_stage(self->data);
    GdkDevice *device = gtk_event_controller_get_current_event_device(GTK_EVENT_CONTROLLER(drag));

    if (!self->pressed)
        return;
    self->pressed = FALSE;
    dio_senses_release(self->live->senses, &stage, get_dragged(self, drag, x, y),
                       dio_live_get_time(self->live));
    /* A lifted finger is over nothing. */
    if (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHSCREEN)
        on_leave(self);
    after_input(self);
}

static void let_go(DioAudience *self)
{
    if (self->attention == DIO_ATTENTION_NONE)
        return;
    self->pressed = FALSE;
    dio_senses_let_go(self->live->senses, dio_live_get_time(self->live));
    after_input(self);
}

static void on_cancel(DioAudience *self)
{
    if (self->pressed)
        let_go(self);
}

static void on_motion(DioAudience *self, double x, double y, GtkEventController *motion)
{
    const GdkModifierType buttons = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;

    if (self->attention != DIO_ATTENTION_NONE && !self->pressed &&
        !(gtk_event_controller_get_current_event_state(motion) & buttons))
        move(self, to_pixels(self, x, y));
}

/* No scene can take away the keys that get the user out of it. */
static gboolean is_reserved(guint keyval, GdkModifierType state)
{
    return state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK) || keyval == GDK_KEY_Escape ||
           keyval == GDK_KEY_F11 || keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab ||
           (keyval == GDK_KEY_space && state & GDK_SHIFT_MASK);
}

static gboolean on_key_pressed(DioAudience *self, guint keyval, guint keycode,
                               GdkModifierType state, GtkEventController *keys)
{
    const DioStage stage = self->get_stage(self->data);
    char text[8] = {0};

    if (self->attention == DIO_ATTENTION_NONE || is_reserved(keyval, state) ||
        gdk_key_event_is_modifier(gtk_event_controller_get_current_event(keys)))
        return GDK_EVENT_PROPAGATE;
    g_unichar_to_utf8(gdk_keyval_to_unicode(keyval), text);

    const gboolean taken =
        dio_senses_press_key(self->live->senses, &stage, keycode, gdk_keyval_name(keyval), text,
                             dio_live_get_time(self->live));
    after_input(self);
    return taken;
}

static void on_key_released(DioAudience *self, guint keyval, guint keycode)
{
    if (self->attention == DIO_ATTENTION_NONE)
        return;
    dio_senses_release_key(self->live->senses, keycode, dio_live_get_time(self->live));
    after_input(self);
}

DioAudience *dio_audience_new(DioDocument *document, GtkWidget *area, DioStageFunc get_stage,
                              gpointer data)
{
    static const struct {
        guint controller;
        const char *signal;
        GCallback callback;
    } handlers[] = {
        {DRAG, "drag-begin", G_CALLBACK(on_drag_begin)},
        {DRAG, "drag-update", G_CALLBACK(on_drag_update)},
        {DRAG, "drag-end", G_CALLBACK(on_drag_end)},
        {DRAG, "cancel", G_CALLBACK(on_cancel)},
        {MOTION, "motion", G_CALLBACK(on_motion)},
        {MOTION, "leave", G_CALLBACK(on_leave)},
        {KEYS, "key-pressed", G_CALLBACK(on_key_pressed)},
        {KEYS, "key-released", G_CALLBACK(on_key_released)},
        {FOCUS, "leave", G_CALLBACK(let_go)},
    };
    DioAudience *self = g_new(DioAudience, 1);

    *self = (DioAudience){dio_live_get(document),
                          area,
                          get_stage,
                          data,
                          {GTK_EVENT_CONTROLLER(gtk_gesture_drag_new()),
                           gtk_event_controller_motion_new(), gtk_event_controller_key_new(),
                           gtk_event_controller_focus_new()},
                          .mixer = dio_mixer_new(dio_audio_device_open)};
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        g_signal_connect_swapped(self->controllers[handlers[i].controller], handlers[i].signal,
                                 handlers[i].callback, self);
    gtk_event_controller_set_propagation_phase(self->controllers[DRAG], GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(self->controllers[KEYS], GTK_PHASE_CAPTURE);
    for (guint i = 0; i < N_CONTROLLERS; i++)
        gtk_widget_add_controller(area, self->controllers[i]);
    return self;
}

void dio_audience_free(DioAudience *self)
{
    for (guint i = 0; i < N_CONTROLLERS; i++) {
        g_signal_handlers_disconnect_by_data(self->controllers[i], self);
        gtk_widget_remove_controller(self->area, self->controllers[i]);
    }
    dio_mixer_free(self->mixer);
    g_free(self);
}

void dio_audience_set_attention(DioAudience *self, DioAttention attention)
{
    if (attention == DIO_ATTENTION_NONE)
        let_go(self);
    self->attention = attention;
}

gboolean dio_audience_follow(DioAudience *self)
{
    const DioStage stage = self->get_stage(self->data);
    DioLive *live = self->live;

    if (self->attention != DIO_ATTENTION_NONE &&
        dio_senses_follow_eye(live->senses, &stage, live->clock.time) && live->runs)
        dio_scene_update(stage.scene, live->clock.time);
    dio_live_set_eye(live, &stage.view->eye_to_world);
    return dio_mixer_update(self->mixer, dio_event_log_get_roster(live->log), stage.view,
                            &live->clock);
}
