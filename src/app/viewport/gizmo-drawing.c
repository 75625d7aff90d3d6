#include "app/viewport/viewport-private.h"

/* Logical pixels from the origin that a gizmo's drawing may reach. */
#define EXTENT (DIO_GIZMO_SIZE * 1.5)

static const GdkRGBA lit_color = {1, 0.9f, 0.3f, 1}, neutral_color = {0.94f, 0.94f, 0.96f, 1};

static void set_color(cairo_t *cr, const GdkRGBA *color, double alpha)
{
    cairo_set_source_rgba(cr, color->red, color->green, color->blue, alpha);
}

void dio_cairo_paint_rimmed(cairo_t *cr, const GdkRGBA *color, double width, double fill)
{
    cairo_set_source_rgba(cr, 0, 0, 0, 0.35);
    cairo_set_line_width(cr, width + 1.6);
    cairo_stroke_preserve(cr);
    if (fill > 0) {
        set_color(cr, color, fill);
        cairo_fill_preserve(cr);
    }
    set_color(cr, color, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_tip(cairo_t *cr, DioTool tool, const DioVec2 *ends, const GdkRGBA *color)
{
    cairo_save(cr);
    cairo_translate(cr, ends[1].x, ends[1].y);
    cairo_rotate(cr, atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x));
    if (tool == DIO_TOOL_SCALE) {
        cairo_rectangle(cr, -4.5, -4.5, 9, 9);
    } else if (tool == DIO_TOOL_PIVOT) {
        cairo_arc(cr, 0, 0, 4.5, 0, 2 * G_PI);
    } else {
        cairo_move_to(cr, 6, 0);
        cairo_line_to(cr, -9, 5);
        cairo_line_to(cr, -9, -5);
        cairo_close_path(cr);
    }
    dio_cairo_paint_rimmed(cr, color, 1, 1);
    cairo_restore(cr);
}

static void draw_handle(cairo_t *cr, const DioGizmo *gizmo, DioHandle handle, gboolean lit)
{
    const GdkRGBA *plain =
        handle == DIO_HANDLE_VIEW ? &neutral_color : &dio_axis_colors[handle % 3];
    const GdkRGBA *color = lit ? &lit_color : plain;
    DioVec2 points[DIO_GIZMO_MAX_POINTS];
    const guint length = dio_gizmo_get_outline(gizmo, handle, points);

    for (guint i = 0; i < length; i++) {
        points[i] = (DioVec2){points[i].x / gizmo->view.scale, points[i].y / gizmo->view.scale};
        if (length > 1)
            cairo_line_to(cr, points[i].x, points[i].y);
    }
    if (length == 1) {
        cairo_arc(cr, points[0].x, points[0].y, DIO_GIZMO_MIDDLE, 0, 2 * G_PI);
        dio_cairo_paint_rimmed(cr, color, 1.5, lit ? 0.5 : 0.12);
    } else if (length == 4) {
        cairo_close_path(cr);
        dio_cairo_paint_rimmed(cr, color, 1.2, lit ? 0.7 : 0.35);
    } else if (length > 0) {
        dio_cairo_paint_rimmed(cr, color, handle == DIO_HANDLE_VIEW ? 1.5 : 2.5, 0);
    }
    if (length == 2)
        draw_tip(cr, gizmo->tool, points, color);
}

/* The slice of the ring that the drag has swept. */
static void draw_sweep(cairo_t *cr, const DioGizmoDrag *drag, DioVec2 middle)
{
    const DioGizmo *gizmo = &drag->gizmo;
    const DioVec3 origin = dio_mat4_column(&gizmo->frame, 3);
    const double degrees = fmod(drag->motion.degrees, 360);
    const DioVec3 spoke =
        dio_vec3_scale(drag->spoke, dio_gizmo_get_ring_radius(drag->handle) * DIO_GIZMO_SIZE *
                                        dio_gizmo_get_pixel(gizmo));

    cairo_move_to(cr, middle.x, middle.y);
    for (guint i = 0; i < DIO_GIZMO_MAX_POINTS; i++) {
        const DioQuat turn =
            dio_quat_from_axis(drag->motion.axis, degrees * i / (DIO_GIZMO_MAX_POINTS - 1));
        DioVec2 at;
        if (dio_view_project(&gizmo->view, dio_vec3_add(origin, dio_quat_rotate(turn, spoke)), &at))
            cairo_line_to(cr, at.x / gizmo->view.scale, at.y / gizmo->view.scale);
    }
    cairo_close_path(cr);
    dio_cairo_paint_rimmed(cr, &lit_color, 1, 0.25);
}

static DioVec2 to_logical(const DioGizmo *gizmo, DioVec2 point)
{
    return (DioVec2){point.x / gizmo->view.scale, point.y / gizmo->view.scale};
}

/* The slice of the ring that a joint may turn through, with a needle where it stands. */
static void draw_arc(cairo_t *cr, const DioGizmo *gizmo, guint axis, DioVec2 middle)
{
    DioVec2 points[DIO_GIZMO_MAX_POINTS], needle;
    const guint length = dio_gizmo_get_limits(gizmo, axis, points);

    if (length == 0 || !dio_gizmo_locate_angle(gizmo, axis, 0, &needle))
        return;
    cairo_move_to(cr, middle.x, middle.y);
    for (guint i = 0; i < length; i++)
        cairo_line_to(cr, to_logical(gizmo, points[i]).x, to_logical(gizmo, points[i]).y);
    cairo_close_path(cr);
    dio_cairo_paint_rimmed(cr, &dio_axis_colors[axis], 1.2, 0.3);
    for (guint i = 0; i < length; i += length - 1) {
        cairo_arc(cr, to_logical(gizmo, points[i]).x, to_logical(gizmo, points[i]).y, 3.5, 0,
                  2 * G_PI);
        dio_cairo_paint_rimmed(cr, &dio_axis_colors[axis], 1, 1);
    }
    cairo_move_to(cr, middle.x, middle.y);
    cairo_line_to(cr, to_logical(gizmo, needle).x, to_logical(gizmo, needle).y);
    dio_cairo_paint_rimmed(cr, &neutral_color, 1.5, 0);
}

/* The way that a joint may slide or scale along, between two stops. It may be of any length. */
static void append_stops(const DioGizmo *gizmo, guint axis, GtkSnapshot *snapshot)
{
    DioVec2 ends[DIO_GIZMO_MAX_POINTS];

    if (dio_gizmo_get_limits(gizmo, axis, ends) != 2)
        return;

    const DioVec2 from = to_logical(gizmo, ends[0]), to = to_logical(gizmo, ends[1]);
    const float length = (float) hypot(to.x - from.x, to.y - from.y);
    const graphene_rect_t marks[] = {GRAPHENE_RECT_INIT(0, -0.75f, length, 1.5f),
                                     GRAPHENE_RECT_INIT(-1.5f, -8, 3, 16),
                                     GRAPHENE_RECT_INIT(length - 1.5f, -8, 3, 16)};

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(from.x, from.y));
    gtk_snapshot_rotate(snapshot, DIO_DEGREES(atan2(to.y - from.y, to.x - from.x)));
    for (guint i = 0; i < G_N_ELEMENTS(marks); i++)
        gtk_snapshot_append_color(snapshot, &dio_axis_colors[axis], &marks[i]);
    gtk_snapshot_restore(snapshot);
}

/* The line that an axis drag runs along, right across the view. */
static void append_rail(const DioGizmo *gizmo, DioHandle handle, GtkSnapshot *snapshot)
{
    const float length = 2 * (gizmo->view.width + gizmo->view.height);
    DioVec2 ends[DIO_GIZMO_MAX_POINTS];

    if (dio_gizmo_get_outline(gizmo, handle, ends) != 2)
        return;

    GdkRGBA color = dio_axis_colors[handle];
    color.alpha = 0.7f;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(ends[0].x / gizmo->view.scale,
                                                          ends[0].y / gizmo->view.scale));
    gtk_snapshot_rotate(snapshot, DIO_DEGREES(atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x)));
    gtk_snapshot_append_color(snapshot, &color, &GRAPHENE_RECT_INIT(-length / 2, -0.5f, length, 1));
    gtk_snapshot_restore(snapshot);
}

void dio_gizmo_snapshot(const DioGizmo *gizmo, DioHandle lit, const DioGizmoDrag *drag,
                        GtkSnapshot *snapshot)
{
    DioVec2 middle;

    if (!dio_view_project(&gizmo->view, dio_mat4_column(&gizmo->frame, 3), &middle) ||
        fabs(middle.x - gizmo->view.inset_left) > 2 * gizmo->view.width ||
        fabs(middle.y - gizmo->view.inset_top) > 2 * gizmo->view.height)
        return;
    middle = (DioVec2){middle.x / gizmo->view.scale, middle.y / gizmo->view.scale};
    if (drag)
        append_rail(gizmo, lit, snapshot);
    for (guint axis = 0; axis < 3; axis++)
        append_stops(gizmo, axis, snapshot);

    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(round(middle.x - EXTENT),
                                                                          round(middle.y - EXTENT),
                                                                          2 * EXTENT, 2 * EXTENT));
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);

    for (guint axis = 0; axis < 3 && gizmo->tool == DIO_TOOL_ROTATE; axis++)
        if (!drag || axis == lit)
            draw_arc(cr, gizmo, axis, middle);
    if (drag && gizmo->tool == DIO_TOOL_ROTATE && !gizmo->is_confined)
        draw_sweep(cr, drag, middle);
    for (int handle = DIO_HANDLE_VIEW; handle >= 0 && !drag; handle--) {
        if (handle != (int) lit)
            draw_handle(cr, gizmo, handle, FALSE);
    }
    if (lit != DIO_HANDLE_NONE)
        draw_handle(cr, gizmo, lit, TRUE);

    cairo_arc(cr, middle.x, middle.y, 1.5, 0, 2 * G_PI);
    dio_cairo_paint_rimmed(cr, &neutral_color, 1, 1);
    cairo_destroy(cr);
}
