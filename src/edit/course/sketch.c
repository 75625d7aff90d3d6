#include "edit/course/sketchers.h"

#include "edit/state/relevance.h"
#include "scene/course/course.h"
#include "scene/crop/crop.h"
#include "scene/nodes/transform.h"
#include "scene/particles/particles.h"
#include "scene/pick/markers.h"

/* Logical pixels. */
#define KNOB_REACH 8
#define LINE_REACH 5
/* Of those in view. Zooming in brings the others within reach. */
#define MAX_KNOBS 2000

typedef struct {
    const DioType *type;
    void (*sketch)(DioSketch *self, DioNode *node, const DioMat4 *own);
    const char *origin; /* optional: the vector or matrix field that its places start from */
} Kind;

static const Kind kinds[] = {
    {&dio_course_type, dio_sketch_course},
    {&dio_crop_type, dio_sketch_crop, .origin = "matrix"},
    {&dio_particles_type, dio_sketch_emitter, .origin = "center"},
};

static const Kind *get_kind(const DioNode *node)
{
    static const Kind none;

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (dio_object_is_a(node, kinds[i].type))
            return &kinds[i];
    return &none;
}

const DioField *dio_node_find_places(DioNode *self)
{
    const DioTypeInfo *info = self->object.type->info;

    for (guint i = 0; i < info->n_fields; i++)
        if (info->fields[i]->flags & DIO_FIELD_PLACES && dio_object_heeds(self, info->fields[i]))
            return info->fields[i];
    return NULL;
}

DioPath *dio_path_find_sketched(DioPath *selected)
{
    DioNode *node = selected ? dio_path_get_node(selected) : NULL;
    DioNode *inner =
        dio_object_is_a(node, &dio_transform_type) ? dio_node_get_main_child(node) : node;

    if (!inner || !(get_kind(inner)->sketch || dio_node_find_places(inner)) ||
        dio_path_find_display(selected))
        return NULL;
    if (inner == node)
        return dio_path_ref(selected);

    guint index = 0;
    while (dio_links_target(dio_node_get_children(node), index) != inner)
        index++;
    return dio_path_new_child(selected, dio_links_at(dio_node_get_children(node), index));
}

gboolean dio_stage_get_places_world(const DioStage *stage, const DioPath *path, DioMat4 *out)
{
    DioNode *node = dio_path_get_node(path);
    DioMat4 shift;
    DioValue origin;

    if (!dio_stage_get_world(stage, path, out))
        return FALSE;
    dio_guide_follow_source(node, out);
    if (get_kind(node)->origin) {
        dio_object_peek(node, dio_object_find_field(node, get_kind(node)->origin), &origin);
        if (origin.kind == DIO_KIND_MATRIX)
            shift = origin.matrix;
        else
            dio_mat4_from_translation(origin.vec3, &shift);
        dio_mat4_multiply(out, &shift, out);
    }
    return TRUE;
}

void dio_sketch_add_knob(DioSketch *self, gpointer object, const char *name, DioKnob knob)
{
    DioValue value;
    DioVec2 at;

    knob.world = self->pen.world;
    if (!self->knobs || !dio_view_project(self->pen.view, dio_knob_get_place(&knob), &at))
        return;
    if (knob.index != self->current &&
        (self->knobs->len >= MAX_KNOBS || !dio_view_holds(self->pen.view, at)))
        return;
    knob.object = object;
    knob.field = dio_object_find_field(object, name);
    dio_object_peek(object, knob.field, &value);
    if (knob.kind == DIO_KNOB_PLACE)
        knob.value = value.vec3;
    else if (!value.is_array)
        knob.value.x = dio_value_get_component(&value, (guint) knob.index);
    g_array_append_val(self->knobs, knob);
}

static void sketch_places(DioSketch *self, DioNode *node, const DioField *field)
{
    DioValue value;
    gsize count;

    dio_object_peek(node, field, &value);
    const DioVec3 *points = dio_bytes_elements(value.array, sizeof *points, &count);
    for (gsize i = 0; i < count; i++)
        dio_sketch_add_knob(self, node, field->name,
                            (DioKnob){DIO_KNOB_POINT, .index = (int) i, points[i], points[i]});
}

DioSketch *dio_sketch_new(const DioStage *stage, const DioPath *path, gboolean edited, int current)
{
    DioSketch *self = g_new(DioSketch, 1);
    DioNode *node = dio_path_get_node(path);
    DioMat4 own;

    *self = (DioSketch){{g_array_new(FALSE, FALSE, sizeof(DioStroke)), stage->view},
                        edited ? g_array_new(FALSE, FALSE, sizeof(DioKnob)) : NULL,
                        current};
    if (!dio_stage_get_places_world(stage, path, &self->pen.world))
        return self;
    dio_stage_get_world(stage, path, &own);
    if (edited && dio_node_find_places(node))
        sketch_places(self, node, dio_node_find_places(node));
    if (get_kind(node)->sketch)
        get_kind(node)->sketch(self, node, &own);
    return self;
}

void dio_sketch_free(DioSketch *self)
{
    g_array_unref(self->pen.lines);
    g_clear_pointer(&self->knobs, g_array_unref);
    g_free(self);
}

const DioKnob *dio_sketch_find_knob(const DioSketch *self, DioVec2 pixel)
{
    double nearest = KNOB_REACH * self->pen.view->scale;
    const DioKnob *found = NULL;

    for (guint i = 0; self->knobs && i < self->knobs->len; i++) {
        const DioKnob *knob = &g_array_index(self->knobs, DioKnob, i);
        DioVec2 at;

        dio_view_project(self->pen.view, dio_knob_get_place(knob), &at);
        const double distance = hypot(at.x - pixel.x, at.y - pixel.y);
        if (distance < nearest && !(found && knob->kind == DIO_KNOB_INSERT)) {
            nearest = distance;
            found = knob;
        }
    }
    return found;
}

const DioKnob *dio_sketch_get_point(const DioSketch *self, int index)
{
    for (guint i = 0; self->knobs && i < self->knobs->len; i++) {
        const DioKnob *knob = &g_array_index(self->knobs, DioKnob, i);
        if (knob->kind == DIO_KNOB_POINT && knob->index == index)
            return knob;
    }
    return NULL;
}

gboolean dio_sketch_find_line(const DioSketch *self, DioVec2 pixel, DioVec3 *place)
{
    const double reach = LINE_REACH * self->pen.view->scale;
    double nearest = reach;

    for (guint i = 0; i < self->pen.lines->len; i++) {
        const DioStroke *line = &g_array_index(self->pen.lines, DioStroke, i);
        DioVec2 a, b;

        if (!dio_view_project(self->pen.view, line->from, &a) ||
            !dio_view_project(self->pen.view, line->to, &b))
            continue;

        const DioVec2 along = {b.x - a.x, b.y - a.y}, to = {pixel.x - a.x, pixel.y - a.y};
        const double square = along.x * along.x + along.y * along.y;
        const double t = square > 0 ? CLAMP((to.x * along.x + to.y * along.y) / square, 0, 1) : 0;
        const double distance = hypot(to.x - t * along.x, to.y - t * along.y);
        if (distance < nearest) {
            nearest = distance;
            *place =
                dio_vec3_add(line->from, dio_vec3_scale(dio_vec3_sub(line->to, line->from), t));
        }
    }
    return nearest < reach;
}

DioPath *dio_markers_find_line(const GArray *markers, const DioStage *stage, DioVec2 pixel)
{
    for (guint i = 0; markers && i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        DioVec3 place;

        if (marker->kind != DIO_MARKER_GUIDE || marker->locked)
            continue;

        g_autoptr(DioSketch) sketch = dio_sketch_new(stage, marker->path, FALSE, DIO_NO_POINT);
        if (dio_sketch_find_line(sketch, pixel, &place))
            return marker->path;
    }
    return NULL;
}

void dio_stage_add_sketches(const DioStage *stage, DioPath *within, DioAabb *box)
{
    g_autoptr(GArray) markers = dio_stage_list_guides(stage, within);

    for (guint i = 0; i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        g_autoptr(DioSketch) sketch = dio_sketch_new(stage, marker->path, FALSE, DIO_NO_POINT);

        if (within)
            dio_aabb_add_point(box, dio_mat4_column(&marker->world, 3));
        for (guint k = 0; k < sketch->pen.lines->len; k++) {
            dio_aabb_add_point(box, g_array_index(sketch->pen.lines, DioStroke, k).from);
            dio_aabb_add_point(box, g_array_index(sketch->pen.lines, DioStroke, k).to);
        }
    }
}
