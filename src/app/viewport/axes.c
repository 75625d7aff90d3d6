/* The widget in the corner that shows the world's axes: click one to look along it, or drag. */
#include "app/viewport/viewport-private.h"

#define ARM 30
#define KNOB 9
#define DEGREES_A_PIXEL 1.0

/* Where the end of an axis is: x and y in the widget, z towards the eye. */
static DioVec3 place_knob(DioViewport *self, DioSide side)
{
    const DioVec3 axis =
        dio_vec3_scale(dio_mat4_column(&self->view.world_to_eye, side % 3), side < 3 ? ARM : -ARM);

    return dio_vec3(gtk_widget_get_width(self->axes) / 2.0 + axis.x,
                    gtk_widget_get_height(self->axes) / 2.0 - axis.y, axis.z);
}

static DioSide find_knob(DioViewport *self, double x, double y)
{
    DioSide found = DIO_N_SIDES;

    for (DioSide side = 0; side < DIO_N_SIDES; side++) {
        const DioVec3 knob = place_knob(self, side);
        if (hypot(knob.x - x, knob.y - y) <= KNOB + 2 &&
            (found == DIO_N_SIDES || knob.z > place_knob(self, found).z))
            found = side;
    }
    return found;
}

static void draw_letter(DioViewport *self, cairo_t *cr, DioSide side, DioVec3 at)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->axes, NULL);
    PangoRectangle ink;

    pango_layout_set_text(layout, &"XYZ"[side % 3], 1);
    pango_layout_get_extents(layout, &ink, NULL);
    cairo_move_to(cr, at.x - (ink.x + ink.width / 2.0) / PANGO_SCALE,
                  at.y - (ink.y + ink.height / 2.0) / PANGO_SCALE);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_knob(DioViewport *self, cairo_t *cr, DioSide side)
{
    const DioVec3 at = place_knob(self, side);
    const GdkRGBA *color = &dio_axis_colors[side % 3];
    const gboolean positive = side < 3, lit = side == self->hovered_side;

    gdk_cairo_set_source_rgba(cr, color);
    if (positive) {
        cairo_set_line_width(cr, 2);
        cairo_move_to(cr, gtk_widget_get_width(self->axes) / 2.0,
                      gtk_widget_get_height(self->axes) / 2.0);
        cairo_line_to(cr, at.x, at.y);
        cairo_stroke(cr);
    }

    const double shade = positive ? 1 : 0.4;
    cairo_arc(cr, at.x, at.y, positive || lit ? KNOB : KNOB - 2.5, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, color->red * shade, color->green * shade, color->blue * shade);
    cairo_fill_preserve(cr);
    gdk_cairo_set_source_rgba(cr, lit ? &(GdkRGBA){1, 1, 1, 1} : color);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);

    if (positive) {
        cairo_set_source_rgb(cr, 0.05, 0.05, 0.08);
        draw_letter(self, cr, side, at);
    }
}

static int compare_depths(gconstpointer a, gconstpointer b, gpointer data)
{
    const double first = place_knob(data, *(const DioSide *) a).z;
    const double second = place_knob(data, *(const DioSide *) b).z;

    return (first > second) - (first < second);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    DioSide sides[DIO_N_SIDES];

    for (DioSide side = 0; side < DIO_N_SIDES; side++)
        sides[side] = side;
    g_qsort_with_data(sides, DIO_N_SIDES, sizeof *sides, compare_depths, data);
    for (guint i = 0; i < DIO_N_SIDES; i++)
        draw_knob(data, cr, sides[i]);
}

static void hover(DioViewport *self, DioSide side)
{
    if (side != self->hovered_side)
        gtk_widget_queue_draw(self->axes);
    self->hovered_side = side;
}

static void on_motion(DioViewport *self, double x, double y)
{
    hover(self, find_knob(self, x, y));
}

static void on_leave(DioViewport *self)
{
    hover(self, DIO_N_SIDES);
}

static void on_drag_begin(DioViewport *self)
{
    self->axes_dragged = (DioVec2){0};
}

static gboolean is_click(const DioViewport *self, double x, double y)
{
    return self->axes_dragged.x == 0 && self->axes_dragged.y == 0 && hypot(x, y) < 3;
}

static void on_drag_update(DioViewport *self, double x, double y)
{
    if (is_click(self, x, y))
        return;
    dio_viewport_leave_camera(self);
    dio_navigator_orbit(&self->navigator, self->navigator.center,
                        (self->axes_dragged.x - x) * DEGREES_A_PIXEL,
                        (y - self->axes_dragged.y) * DEGREES_A_PIXEL);
    self->axes_dragged = (DioVec2){x, y};
    dio_viewport_refresh(self);
}

static void on_drag_end(DioViewport *self, double x, double y, GtkGestureDrag *drag)
{
    if (!is_click(self, x, y) || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;

    const DioSide side = find_knob(self, x, y);
    if (side == DIO_N_SIDES)
        return;

    /* The far end of the axis that is looked along hides behind the near one. */
    dio_viewport_leave_camera(self);
    const gboolean again = side == dio_navigator_get_side(&self->navigator);
    dio_navigator_look_from(&self->navigator, again ? (side + 3) % DIO_N_SIDES : side);
    dio_viewport_refresh(self);
}

void dio_viewport_init_axes(DioViewport *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkGesture *drag = gtk_gesture_drag_new();

    self->hovered_side = DIO_N_SIDES;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->axes), draw, self, NULL);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(self->axes, motion);
    gtk_widget_add_controller(self->axes, GTK_EVENT_CONTROLLER(drag));
}
