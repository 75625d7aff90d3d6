/* The selected node's lines and handles, which show through whatever is in front of them. */
#include "app/viewport/viewport-private.h"

static const GdkRGBA point_color = {1, 1, 1, 1}, lit_color = {1, 0.9f, 0.3f, 1},
                     field_color = {0.45f, 0.85f, 1, 1};

/* A dashed line down to where it stands over. */
static void draw_stem(cairo_t *cr, const DioView *view, DioVec3 place, DioVec3 foot)
{
    cairo_set_dash(cr, (double[]){3, 4}, 2, 0);
    dio_cairo_add_line(cr, view, place, foot);
    dio_cairo_paint_rimmed(cr, &point_color, 1, 0);
    cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_dot(cairo_t *cr, const DioView *view, DioVec3 place, double radius,
                     const GdkRGBA *color, double fill)
{
    DioVec2 at;

    if (!dio_view_project_mark(view, place, &at))
        return;
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    dio_cairo_paint_rimmed(cr, color, 1.2, fill);
}

static void draw_knob(cairo_t *cr, const DioSketch *sketch, const DioKnob *knob, gboolean lit)
{
    const DioView *view = sketch->pen.view;
    const DioVec3 place = dio_knob_get_place(knob);

    if (knob->kind == DIO_KNOB_POINT) {
        if (knob->index == sketch->current)
            draw_stem(cr, view, place, dio_vec3(place.x, place.y, 0));
        draw_dot(cr, view, place, 4.5,
                 lit || knob->index == sketch->current ? &lit_color : &point_color, 1);
    } else if (knob->kind == DIO_KNOB_INSERT) {
        draw_dot(cr, view, place, lit ? 4.5 : 3, lit ? &lit_color : &point_color, 0.2);
    } else {
        if (knob->kind == DIO_KNOB_TANGENT) {
            dio_cairo_add_line(cr, view, dio_mat4_transform_point(&knob->world, knob->center),
                               place);
            dio_cairo_paint_rimmed(cr, &field_color, 1, 0);
        }
        /* Those of a box's faces line up, and must be told apart. */
        const GdkRGBA *color = knob->middle ? &dio_axis_colors[knob->index] : &field_color;
        draw_dot(cr, view, place, 4, lit ? &lit_color : color, 1);
    }
}

static void draw_aim(cairo_t *cr, const DioView *view, const DioDrawingAim *aim)
{
    dio_cairo_add_line(cr, view, aim->from, aim->place);
    dio_cairo_paint_rimmed(cr, &lit_color, 1, 0);
    draw_stem(cr, view, aim->place, aim->foot);
    draw_dot(cr, view, aim->place, aim->closes ? 9 : 4.5, &lit_color, 0.4);
}

void dio_viewport_snapshot_sketch(DioViewport *self, GtkSnapshot *snapshot)
{
    g_autoptr(DioSketch) sketch = dio_viewport_sketch(self);

    if (!sketch)
        return;

    const gboolean draws = self->editing.draws, points = self->editing.has_pointer;
    const DioKnob *lit = points && !draws && self->gesture.kind == DIO_PRESS_NONE
                             ? dio_sketch_find_knob(sketch, self->pointer)
                             : NULL;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(self->marks),
                                      gtk_widget_get_height(self->marks)));

    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (guint i = 0; i < sketch->pen.lines->len; i++) {
        const DioStroke *line = &g_array_index(sketch->pen.lines, DioStroke, i);
        dio_cairo_add_line(cr, &self->view, line->from, line->to);
    }
    dio_cairo_paint_rimmed(cr, &dio_selection_color, 1.5, 0);
    for (guint i = sketch->knobs->len; i-- > 0;) {
        const DioKnob *knob = &g_array_index(sketch->knobs, DioKnob, i);
        if (!draws || knob->kind == DIO_KNOB_POINT)
            draw_knob(cr, sketch, knob, knob == lit);
    }
    if (draws && points && !self->gesture.dragging) {
        const DioDrawingAim aim = dio_viewport_aim(self, self->editing.modifiers);
        draw_aim(cr, &self->view, &aim);
    }
    cairo_destroy(cr);
}
