/* The points and lines of a measurement or of a Crop in the making, over the scene. */
#include "app/viewport/tape.h"

#include "edit/crop/crop-edit.h"

static const GdkRGBA line_color = {1, 0.87f, 0.2f, 1}, white = {1, 1, 1, 1},
                     dark = {0.05f, 0.05f, 0.07f, 0.8f};

/* Logical pixels around a point that labels keep clear of. */
#define CLEARANCE 7

typedef struct {
    DioViewport *viewport;
    const DioView *view;
    cairo_t *cr;
    GtkSnapshot *snapshot;
    GArray *taken; /* graphene_rect_t */
} Easel;

/* With a darker rim than other marks have: it is drawn over photographs. */
static void stroke(cairo_t *cr, const GdkRGBA *color, double width, gboolean is_dashed)
{
    cairo_set_dash(cr, (double[]){4, 6}, is_dashed ? 2 : 0, 0);
    gdk_cairo_set_source_rgba(cr, &dark);
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
    gdk_cairo_set_source_rgba(cr, color);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_line(const Easel *self, DioVec3 from, DioVec3 to, const GdkRGBA *color,
                      gboolean is_dashed)
{
    dio_cairo_add_line(self->cr, self->view, from, to);
    stroke(self->cr, color, is_dashed ? 1.2 : 2, is_dashed);
}

static void fill(const Easel *self, const DioVec3 *points, guint count)
{
    DioVec2 at;
    guint seen = 0;

    for (; seen < count && dio_view_project_mark(self->view, points[seen], &at); seen++)
        cairo_line_to(self->cr, at.x, at.y);
    cairo_set_source_rgba(self->cr, line_color.red, line_color.green, line_color.blue, 0.16);
    cairo_set_fill_rule(self->cr, CAIRO_FILL_RULE_EVEN_ODD);
    if (seen == count)
        cairo_fill(self->cr);
    cairo_new_path(self->cr);
}

static void draw_dot(const Easel *self, DioVec3 place, double radius, const GdkRGBA *color)
{
    DioVec2 at;

    if (!dio_view_project_mark(self->view, place, &at))
        return;
    cairo_arc(self->cr, at.x, at.y, radius + 1.5, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(self->cr, &dark);
    cairo_fill(self->cr);
    cairo_arc(self->cr, at.x, at.y, radius, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(self->cr, color);
    cairo_fill(self->cr);
    g_array_append_vals(
        self->taken,
        &GRAPHENE_RECT_INIT(at.x - CLEARANCE, at.y - CLEARANCE, 2 * CLEARANCE, 2 * CLEARANCE), 1);
}

static void avoid(const Easel *self, GtkWidget *widget)
{
    graphene_rect_t area;

    if (gtk_widget_get_visible(widget) &&
        gtk_widget_compute_bounds(widget, self->viewport->marks, &area))
        g_array_append_val(self->taken, area);
}

static gboolean is_free(const Easel *self, const graphene_rect_t *area)
{
    for (guint i = 0; i < self->taken->len; i++)
        if (graphene_rect_intersection(area, &g_array_index(self->taken, graphene_rect_t, i), NULL))
            return FALSE;
    return TRUE;
}

/* On the middle of what shows of the line, or else beside that; or not at all, where it is crowded.
 */
static void label_line(const Easel *self, DioVec3 from, DioVec3 to, const GdkRGBA *color)
{
    /* How far along it, and to which side. */
    static const DioVec2 places[] = {{0.5, 0}, {0.5, -1}, {0.5, 1}, {0.25, 0}, {0.75, 0}};
    DioVec2 a, b;
    int width, height;

    if (!dio_view_project_line(self->view, from, to, &a, &b) ||
        hypot(b.x - a.x, b.y - a.y) < 3 * CLEARANCE)
        return;

    g_autofree char *length = dio_describe_length(dio_vec3_distance(from, to));
    g_autofree char *markup = g_markup_printf_escaped("<small><b>%s</b></small>", length);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->viewport->marks, NULL);
    pango_layout_set_markup(layout, markup, -1);
    pango_layout_get_pixel_size(layout, &width, &height);

    const gboolean is_steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    const DioVec2 step = {is_steep ? width / 2 + 2 * CLEARANCE : 0,
                          is_steep ? 0 : height / 2 + 2 * CLEARANCE};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        const double along = places[i].x, aside = places[i].y;
        const graphene_point_t at = {
            round(a.x + (b.x - a.x) * along + aside * step.x - width / 2.0),
            round(a.y + (b.y - a.y) * along + aside * step.y - height / 2.0)};
        const graphene_rect_t area = GRAPHENE_RECT_INIT(at.x - 5, at.y - 2, width + 10, height + 4);

        if (is_free(self, &area)) {
            dio_snapshot_append_label(self->snapshot, layout, &area, color);
            g_array_append_val(self->taken, area);
            return;
        }
    }
}

/* Where the horizontal and the upright leg of a sloping line meet. FALSE if one is too short to
 * see. */
static gboolean find_knee(const Easel *self, const DioVec3 *ends, DioVec3 *out)
{
    const gboolean rises = ends[1].z > ends[0].z;
    DioVec2 a, b;

    *out = dio_vec3(ends[rises].x, ends[rises].y, ends[!rises].z);
    for (guint i = 0; i < 2; i++)
        if (!dio_view_project_line(self->view, ends[i], *out, &a, &b) ||
            hypot(b.x - a.x, b.y - a.y) < 3 * CLEARANCE)
            return FALSE;
    return TRUE;
}

/* The rectangle between two opposite corners, as high as the first. */
static void draw_box(const Easel *self, DioVec3 a, DioVec3 b)
{
    const DioCropPlan plan = {(DioVec3[]){a, b}, 2,
                              .angle =
                                  dio_viewport_get_box_angle(self->viewport, &dio_mat4_identity)};
    DioVec3 corners[4];

    dio_crop_plan_get_rectangle(&plan, corners);
    fill(self, corners, 4);
    for (guint i = 0; i < 4; i++)
        dio_cairo_add_line(self->cr, self->view, corners[i], corners[(i + 1) % 4]);
    stroke(self->cr, &line_color, 2, FALSE);
    draw_line(self, corners[2], b, &white, TRUE);
    label_line(self, a, corners[1], &line_color);
    label_line(self, a, corners[3], &line_color);
}

static void draw_outline(const Easel *self, const DioVec3 *points, guint count)
{
    if (count > 2) {
        fill(self, points, count);
        draw_line(self, points[count - 1], points[0], &line_color, TRUE);
    }
    for (guint i = 1; i < count; i++)
        dio_cairo_add_line(self->cr, self->view, points[i - 1], points[i]);
    stroke(self->cr, &line_color, 2, FALSE);
}

void dio_viewport_snapshot_tape(DioViewport *self, GtkSnapshot *snapshot)
{
    const DioTape *tape = self->tape;
    const DioVec3 *points = dio_tape_get_points(tape);
    const guint count = tape->points->len;
    const gboolean aims =
        tape->has_aim && self->editing.has_pointer && self->gesture.kind == DIO_PRESS_NONE;
    const gboolean reaches = aims && count > 0 && !tape->is_finished;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
    const Easel easel = {self, &self->view,
                         gtk_snapshot_append_cairo(
                             snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(self->marks),
                                                           gtk_widget_get_height(self->marks))),
                         snapshot, taken};
    DioVec3 knee;
    const gboolean has_legs =
        tape->use == DIO_TAPE_MEASURE && count == 2 && find_knee(&easel, points, &knee);

    avoid(&easel, tape->bar);
    avoid(&easel, tape->panel);
    cairo_set_line_cap(easel.cr, CAIRO_LINE_CAP_ROUND);
    for (guint i = 0; has_legs && i < 2; i++)
        draw_line(&easel, points[i], knee, &white, TRUE);
    if (tape->use != DIO_TAPE_BOX)
        draw_outline(&easel, points, count);
    else if (count > 1 || reaches)
        draw_box(&easel, points[0], count > 1 ? points[1] : tape->aim);
    if (reaches && tape->use != DIO_TAPE_BOX)
        draw_line(&easel, points[count - 1], tape->aim, &white, TRUE);
    for (guint i = 0; i < count; i++)
        draw_dot(&easel, points[i], (int) i == tape->lit ? 5.5 : 3.5,
                 i == 0 ? &white : &line_color);
    if (aims)
        draw_dot(&easel, tape->aim, 2, &white);
    cairo_destroy(easel.cr);

    if (tape->use == DIO_TAPE_BOX)
        return;
    if (reaches)
        label_line(&easel, points[count - 1], tape->aim, &white);
    for (guint i = 1; tape->use == DIO_TAPE_MEASURE && i < count; i++)
        label_line(&easel, points[i - 1], points[i], &line_color);
    if (tape->use == DIO_TAPE_MEASURE && count > 2)
        label_line(&easel, points[count - 1], points[0], &white);
    for (guint i = 0; has_legs && i < 2; i++)
        label_line(&easel, points[i], knee, &white);
}
