/* Bones as tapered blades, each with a knob at its joint. */
#include "app/viewport/viewport-private.h"

#include "scene/pick/bones.h"

/* In logical pixels. */
#define KNOB_RADIUS 3.5
#define MAX_HALF_WIDTH 5

static const GdkRGBA bone_color = {0.45f, 0.75f, 1, 1};

GArray *dio_viewport_list_bones(DioViewport *self)
{
    const DioStage stage = dio_viewport_get_stage(self);
    const GPtrArray *selected = dio_selection_get_paths(self->selection);

    return dio_stage_list_bones(&stage, (DioPath *const *) selected->pdata,
                                self->shows_bones && !dio_viewport_is_live(self) ? selected->len
                                                                                 : 0);
}

static void trace_blade(cairo_t *cr, DioVec2 head, DioVec2 tail)
{
    const DioVec2 span = {tail.x - head.x, tail.y - head.y};
    const double length = hypot(span.x, span.y);

    if (length < KNOB_RADIUS)
        return;

    const double along = MIN(0.25, 3.0 * MAX_HALF_WIDTH / length), across = along / 3;
    const DioVec2 widest = {head.x + span.x * along, head.y + span.y * along};
    cairo_move_to(cr, head.x, head.y);
    cairo_line_to(cr, widest.x - span.y * across, widest.y + span.x * across);
    cairo_line_to(cr, tail.x, tail.y);
    cairo_line_to(cr, widest.x + span.y * across, widest.y - span.x * across);
    cairo_close_path(cr);
}

/* Knobs shrink with the bones, so that they do not run together. */
static double get_knob_radius(const GArray *bones, double scale)
{
    double sum = 0;

    for (guint i = 0; i < bones->len; i++) {
        const DioBoneMark *bone = &g_array_index(bones, DioBoneMark, i);
        sum += hypot(bone->tail.x - bone->head.x, bone->tail.y - bone->head.y);
    }
    return CLAMP(sum / bones->len / scale / 6, 1, KNOB_RADIUS);
}

static void draw_bones(DioViewport *self, cairo_t *cr, const GArray *bones, gboolean selected)
{
    const double scale = gtk_widget_get_scale_factor(self->area);
    const double radius = get_knob_radius(bones, scale);

    for (gboolean knobs = FALSE; knobs <= TRUE; knobs++) {
        for (guint i = 0; i < bones->len; i++) {
            const DioBoneMark *bone = &g_array_index(bones, DioBoneMark, i);
            const DioVec2 head = {bone->head.x / scale, bone->head.y / scale};

            if (dio_selection_contains(self->selection, bone->path) != selected)
                continue;
            cairo_new_sub_path(cr);
            if (knobs)
                cairo_arc(cr, head.x, head.y, radius, 0, 2 * G_PI);
            else
                trace_blade(cr, head, (DioVec2){bone->tail.x / scale, bone->tail.y / scale});
        }
        dio_cairo_paint_rimmed(cr, selected ? &dio_selection_color : &bone_color, 1,
                               knobs ? 1 : 0.7);
    }
}

void dio_viewport_snapshot_bones(DioViewport *self, GtkSnapshot *snapshot)
{
    const float scale = (float) gtk_widget_get_scale_factor(self->area);
    g_autoptr(GArray) bones = dio_viewport_list_bones(self);
    DioAabb box = DIO_AABB_EMPTY;
    graphene_rect_t area;

    for (guint i = 0; i < bones->len; i++) {
        const DioBoneMark *bone = &g_array_index(bones, DioBoneMark, i);
        dio_aabb_add_point(&box, dio_vec3(bone->head.x, bone->head.y, 0));
        dio_aabb_add_point(&box, dio_vec3(bone->tail.x, bone->tail.y, 0));
    }
    if (bones->len == 0)
        return;

    /* Only the part that they cover is painted and uploaded. */
    graphene_rect_init(&area, box.min.x / scale, box.min.y / scale, (box.max.x - box.min.x) / scale,
                       (box.max.y - box.min.y) / scale);
    graphene_rect_inset(&area, -2 * MAX_HALF_WIDTH, -2 * MAX_HALF_WIDTH);
    graphene_rect_round_extents(&area, &area);
    if (!graphene_rect_intersection(
            &area, &GRAPHENE_RECT_INIT(0, 0, self->view.width / scale, self->view.height / scale),
            &area))
        return;

    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    draw_bones(self, cr, bones, FALSE);
    draw_bones(self, cr, bones, TRUE);
    cairo_destroy(cr);
}
