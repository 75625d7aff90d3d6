/* Turns drags, scrolls, pinches and held keys into moves of the navigator. */
#include "app/viewport/viewport-private.h"

#define ORBIT_DEGREES 0.35 /* a pixel */
#define LOOK_DEGREES 0.18
#define ZOOM_PIXELS 150.0 /* to halve or double the distance */
#define WHEEL_PIXELS 40.0
#define STEP_DEGREES 15
#define STEP_PAN 0.1 /* of the view's height */
#define STEP_ZOOM 0.8

/* By place on the keyboard, as Linux numbers keys, so that every layout has the same shape. */
static const struct {
    guint keycode;
    DioVec3 step;
} fly_keys[] = {
    {25, {0, 1, 0}},  /* W */
    {38, {-1, 0, 0}}, /* A */
    {39, {0, -1, 0}}, /* S */
    {40, {1, 0, 0}},  /* D */
    {24, {0, 0, -1}}, /* Q */
    {26, {0, 0, 1}},  /* E */
};

/* Takes hold of what is under the pointer. */
static void take_hold(DioViewport *self)
{
    if (self->anchored && !self->camera)
        return;
    dio_viewport_leave_camera(self);

    const DioStage stage = dio_viewport_get_stage(self);
    g_autoptr(GArray) hits = dio_pick(&stage, NULL, self->pointer,
                                      DIO_PICK_NEAREST | DIO_PICK_LOCKED | DIO_PICK_SOLID, NULL);

    self->anchored = TRUE;
    self->anchor_is_solid = hits->len > 0 && !g_array_index(hits, DioHit, 0).on_top;
    if (self->anchor_is_solid) {
        self->anchor = g_array_index(hits, DioHit, 0).point;
        dio_navigator_focus(&self->navigator, self->anchor);
    } else {
        self->anchor = dio_navigator_get_point(&self->navigator, &self->view, self->pointer);
    }
}

static void begin_flight(DioViewport *self)
{
    if (self->fly_speed > 0)
        return;
    take_hold(self);
    self->fly_speed = self->navigator.distance / 2;
    self->navigator.orthographic = self->navigator.until_turned = FALSE;
    self->gesture.dragging = TRUE;
}

void dio_viewport_navigate(DioViewport *self, DioPressKind kind, double x, double y)
{
    DioNavigator *navigator = &self->navigator;
    const double height = gtk_widget_get_height(self->area);

    if (kind != DIO_PRESS_FLY)
        take_hold(self);
    if (kind == DIO_PRESS_ORBIT) {
        dio_navigator_orbit(navigator, self->anchor_is_solid ? self->anchor : navigator->center,
                            -x * ORBIT_DEGREES, y * ORBIT_DEGREES);
    } else if (kind == DIO_PRESS_PAN) {
        dio_navigator_pan(navigator, x / height, y / height);
    } else if (kind == DIO_PRESS_ZOOM) {
        dio_navigator_zoom(navigator, self->anchor, exp2(y / ZOOM_PIXELS));
    } else {
        begin_flight(self);
        dio_navigator_orbit(navigator, dio_navigator_get_eye(navigator), -x * LOOK_DEGREES,
                            y * LOOK_DEGREES);
    }
    dio_viewport_refresh(self);
    /* After a pan by scrolling, something else is under the pointer. */
    self->anchored = self->gesture.kind != DIO_PRESS_NONE || kind != DIO_PRESS_PAN;
}

void dio_viewport_step_view(DioViewport *self, DioVec3 steps, gboolean pans)
{
    DioNavigator *navigator = &self->navigator;

    dio_viewport_leave_camera(self);
    if (steps.z != 0)
        dio_navigator_zoom(navigator, navigator->center, pow(STEP_ZOOM, steps.z));
    else if (pans)
        dio_navigator_pan(navigator, -STEP_PAN * steps.x, STEP_PAN * steps.y);
    else
        dio_navigator_orbit(navigator, navigator->center, STEP_DEGREES * steps.x,
                            STEP_DEGREES * steps.y);
    dio_viewport_refresh(self);
}

static gboolean fly(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DioViewport *self = data;
    const gint64 now = g_get_monotonic_time();
    const double seconds = MIN((now - self->fly_time) / 1e6, 0.25);
    DioVec3 step = {0};

    /* The release of a key goes to whichever window is active by then. */
    if (!gtk_window_is_active(dio_editor_get_window(self->editor)) &&
        self->gesture.kind != DIO_PRESS_FLY)
        self->held_keys = 0;
    if (!self->held_keys) {
        self->fly_tick = 0;
        return G_SOURCE_REMOVE;
    }

    self->fly_time = now;
    if (self->gesture.kind != DIO_PRESS_FLY)
        return G_SOURCE_CONTINUE;
    for (guint i = 0; i < G_N_ELEMENTS(fly_keys); i++) {
        if (self->held_keys & 1 << i)
            step = dio_vec3_add(step, fly_keys[i].step);
    }
    dio_navigator_fly(&self->navigator,
                      dio_vec3_scale(dio_vec3_normalize(step),
                                     seconds * self->fly_speed * (self->flies_fast ? 4 : 1)));
    dio_viewport_refresh(self);
    return G_SOURCE_CONTINUE;
}

gboolean dio_viewport_hold_key(DioViewport *self, guint keycode, gboolean held)
{
    guint bit = 0;

    for (guint i = 0; i < G_N_ELEMENTS(fly_keys); i++)
        bit |= fly_keys[i].keycode == keycode ? 1 << i : 0;
    if (!held)
        self->held_keys &= ~bit;
    /* A key that outlasts the flight goes on repeating, and must not then switch the tool. */
    if (!held || !bit || self->gesture.kind != DIO_PRESS_FLY)
        return (self->held_keys & bit) != 0;

    begin_flight(self);
    self->held_keys |= bit;
    if (!self->fly_tick) {
        self->fly_time = g_get_monotonic_time();
        self->fly_tick = gtk_widget_add_tick_callback(self->area, fly, self, NULL);
    }
    return TRUE;
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double x, double y, DioViewport *self)
{
    GtkEventController *controller = GTK_EVENT_CONTROLLER(scroll);
    const GdkModifierType modifiers = gtk_event_controller_get_current_event_state(controller);
    GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
    const gboolean clicks = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    const gboolean touchpad =
        !clicks || (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD);
    const double pixels = clicks ? WHEEL_PIXELS : 1;

    if (self->gesture.kind == DIO_PRESS_FLY) {
        begin_flight(self);
        self->fly_speed *= exp2(-y * pixels / ZOOM_PIXELS);
    } else if (self->gesture.kind != DIO_PRESS_NONE) {
        return TRUE;
    } else if (!touchpad || modifiers & GDK_CONTROL_MASK) {
        dio_viewport_navigate(self, DIO_PRESS_ZOOM, 0, y * pixels);
    } else {
        dio_viewport_navigate(self, modifiers & GDK_SHIFT_MASK ? DIO_PRESS_PAN : DIO_PRESS_ORBIT,
                              -x * pixels, -y * pixels);
    }
    return TRUE;
}

static void on_pinch_begin(DioViewport *self)
{
    dio_viewport_cancel_gesture(self);
    self->pinch = 1;
}

static void on_pinch(DioViewport *self, double scale)
{
    if (scale <= 0)
        return;
    dio_viewport_navigate(self, DIO_PRESS_ZOOM, 0, ZOOM_PIXELS * log2(self->pinch / scale));
    self->pinch = scale;
}

void dio_viewport_init_navigation(DioViewport *self)
{
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkGesture *pinch = gtk_gesture_zoom_new();

    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gtk_widget_add_controller(self->area, scroll);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(pinch));
}
