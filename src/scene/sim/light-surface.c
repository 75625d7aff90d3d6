/* The dots of LightPoints: one vertex each, whose colour and size are found anew for each view. A
 * dark light keeps its vertex, so that it can still be picked and framed. */
#include "scene/look/look.h"
#include "scene/pixel-radius.h"
#include "scene/sim/light-private.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

/* The least that shows in eight bits. */
#define FAINTEST (1.0 / 256)

/* Dots are sorted by whole pixels, up to this size. */
#define N_RANKS 128

enum { BLENDED, ADDITIVE, N_BLENDINGS };

typedef struct DioLightSurfaces {
    gboolean is_placed;
    /* These share all their arrays but `points`. */
    DioSurface surfaces[N_BLENDINGS];
    GBytes *blended;  /* the `points` of that surface, in the order of the node */
    DioSurface still; /* of all the lights, as they are without a view */
    guint32 revision; /* of the node, when that got its colours */
    /* They keep their addresses, since a renderer holds on to them. By whether they are textured.
     */
    DioStateSet *coats[2][N_BLENDINGS];
} Surfaces;

static void set_dots(Surfaces *self, GBytes *colors, GBytes *sizes)
{
    g_bytes_unref(self->surfaces[0].colors);
    g_bytes_unref(self->surfaces[0].normals);
    for (guint i = 0; i < N_BLENDINGS; i++) {
        self->surfaces[i].colors = colors;
        self->surfaces[i].normals = sizes;
    }
}

void dio_light_surfaces_reset(Surfaces *self)
{
    set_dots(self, NULL, NULL);
    g_bytes_unref(self->still.positions);
    g_bytes_unref(self->still.colors);
    g_clear_pointer(&self->blended, g_bytes_unref);
    for (guint i = 0; i <= N_BLENDINGS; i++) {
        DioSurface *surface = i < N_BLENDINGS ? &self->surfaces[i] : &self->still;

        g_bytes_unref(surface->points);
        g_free(surface->accelerator);
        *surface = (DioSurface){0};
    }
    self->is_placed = FALSE;
}

void dio_light_surfaces_free(Surfaces *self)
{
    dio_light_surfaces_reset(self);
    for (guint i = 0; i < 2 * N_BLENDINGS; i++)
        g_clear_pointer(&self->coats[i / N_BLENDINGS][i % N_BLENDINGS], dio_object_unref);
    g_free(self);
}

static gpointer protect(DioStateSet *set, const DioType *type)
{
    g_autoptr(DioObject) attribute = dio_object_new(type);
    DioLink *link = dio_object_link(set, "attributes", attribute);

    ((DioAttributeUse *) link->use)->is_protected = TRUE;
    return link->target;
}

static void protect_mode(DioStateSet *set, DioMode mode, gboolean on)
{
    set->modes[mode] = dio_mode_entry(DIO_STATE_PROTECTED | (on ? DIO_STATE_ON : 0));
}

static DioStateSet *make_coat(gboolean textured, gboolean additive)
{
    DioStateSet *set = dio_object_new(&dio_state_set_type);
    DioBlendFunc *blend = protect(set, &dio_blend_func_type);

    blend->source = DIO_BLEND_SRC_ALPHA;
    blend->destination = additive ? DIO_BLEND_ONE : DIO_BLEND_ONE_MINUS_SRC_ALPHA;
    ((DioDepth *) protect(set, &dio_depth_type))->write = FALSE;
    ((DioPoint *) protect(set, &dio_point_type))->dots = textured   ? DIO_DOTS_SQUARE
                                                         : additive ? DIO_DOTS_ADDED
                                                                    : DIO_DOTS_BLENDED;
    protect_mode(set, DIO_MODE_BLEND, TRUE);
    protect_mode(set, DIO_MODE_LIGHTING, FALSE);
    protect_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_1D, 0), FALSE);
    protect_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0), textured);
    if (textured) {
        protect(set, &dio_point_sprite_type);
        protect_mode(set, DIO_MODE_POINT_SPRITE, TRUE);
    }
    set->bin = DIO_BIN_DEPTH_SORTED;
    set->bin_number = DIO_LIGHT_POINTS_BIN;
    return set;
}

static void place(Surfaces *self, DioLightPoints *node)
{
    gsize count;
    const DioVec3 *places = dio_light_points_get_places(node, &count);
    float *positions = g_new(float, 3 * count);
    GArray *lists[N_BLENDINGS + 1];
    DioLightPoint point;

    /* Floats are too coarse far from the origin. */
    self->still.origin = count > 0 ? places[0] : dio_vec3(0, 0, 0);
    for (guint i = 0; i <= N_BLENDINGS; i++)
        lists[i] = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < count; i++) {
        const DioVec3 near = dio_vec3_sub(places[i], self->still.origin);

        memcpy(&positions[3 * (gsize) i], (float[]){(float) near.x, (float) near.y, (float) near.z},
               3 * sizeof(float));
        dio_light_points_get(node, i, &point);
        g_array_append_val(lists[point.additive ? ADDITIVE : BLENDED], i);
        g_array_append_val(lists[N_BLENDINGS], i);
    }
    self->still.n_vertices = (guint32) count;
    self->still.positions = g_bytes_new_take(positions, 3 * count * sizeof(float));
    for (guint i = 0; i <= N_BLENDINGS; i++) {
        DioSurface *surface = i < N_BLENDINGS ? &self->surfaces[i] : &self->still;

        *surface = self->still;
        surface->points = dio_bytes_take_array(lists[i]);
        dio_surface_measure(surface);
    }
    self->blended = g_bytes_ref(self->surfaces[BLENDED].points);
    self->is_placed = TRUE;
}

static void paint_still(Surfaces *self, const DioLightPoints *node)
{
    const gsize count = self->still.n_vertices;
    DioLightPoint point;

    if (self->still.colors && self->revision == node->node.object.revision)
        return;

    float *colors = g_new(float, 4 * count);
    for (gsize i = 0; i < count; i++) {
        dio_light_points_get(node, i, &point);
        dio_color_to_floats(point.color, &colors[4 * i]);
    }
    g_bytes_unref(self->still.colors);
    self->still.colors = g_bytes_new_take(colors, 4 * count * sizeof(float));
    self->revision = node->node.object.revision;
}

/* How one view sees a node's lights, in the node's space. */
typedef struct {
    const DioLightPoints *node;
    const DioLightSystem *system; /* or NULL */
    double *sums;                 /* of the pulses; NULL unless it blinks */
    DioVec3 eye;
    DioVec4 span; /* a plane: the distance from it is the radius that makes one pixel */
    DioBeam beam;
} Sight;

static void find_span(Sight *self, const DioView *view, const DioMat4 *world)
{
    DioMat4 to_eye, back = dio_mat4_identity;

    dio_mat4_multiply(&view->world_to_eye, world, &to_eye);
    dio_mat4_invert(&to_eye, &back);
    self->eye = dio_mat4_column(&back, 3);

    const double *m = to_eye.m, unit = dio_view_get_pixel_radius(view, &to_eye);
    self->span = view->orthographic
                     ? (DioVec4){0, 0, 0, unit}
                     : (DioVec4){-m[2] * unit, -m[6] * unit, -m[10] * unit, -m[14] * unit};
}

/* Returns the size of the dot in pixels, or 0, and leaves its colour in @point. */
static double shine(Sight *self, DioVec3 at, DioLightPoint *point)
{
    const DioLightPoints *node = self->node;
    const DioVec3 eye = dio_vec3_sub(self->eye, at);
    const double far =
        node->distance > 0 ? dio_vec3_dot(eye, eye) / (node->distance * node->distance) : 0;
    const double pixel =
        self->span.x * at.x + self->span.y * at.y + self->span.z * at.z + self->span.w;
    double intensity = self->system ? self->system->intensity : point->intensity;
    DioColor *color = &point->color;

    if (!point->on || far > 1 || !(pixel > 0))
        return 0;
    intensity *= dio_beam_measure(&self->beam, &point->sector, eye);
    if (self->sums) {
        const DioColor by = dio_light_points_blink(node, point, self->sums);
        *color = (DioColor){color->r * by.r, color->g * by.g, color->b * by.b, color->a * by.a};
    }
    if (!(intensity > FAINTEST) || !(color->a > FAINTEST))
        return 0;

    const double natural = fmax(point->radius / pixel * sqrt(intensity), 0);
    const double size = MAX(natural, node->min_size);

    /* What is drawn larger than it is, is drawn fainter. */
    color->a *= 1 - far * far;
    if (size < 1) {
        color->a *= size;
        return 1;
    }
    if (size >= node->max_size)
        return MAX(floor(node->max_size), 1);
    if (natural < size)
        color->a *= (2 + sqrt(natural / size)) / 3;
    return size;
}

static inline guint get_rank(const float *sizes, gsize index)
{
    return (guint) MIN(sizes[3 * index], N_RANKS - 1);
}

/* Larger dots cover smaller ones, as in OpenSceneGraph; of like lights, those are the nearer. */
static void sort_by_size(DioSurface *surface, GBytes *members, const float *sizes)
{
    gsize count;
    const guint32 *indices = dio_bytes_elements(members, sizeof *indices, &count);
    guint32 *sorted = g_new(guint32, count), starts[N_RANKS + 1] = {0};

    for (gsize i = 0; i < count; i++)
        starts[get_rank(sizes, indices[i]) + 1]++;
    for (guint rank = 0; rank < N_RANKS; rank++)
        starts[rank + 1] += starts[rank];
    for (gsize i = 0; i < count; i++)
        sorted[starts[get_rank(sizes, indices[i])]++] = indices[i];
    g_bytes_unref(surface->points);
    surface->points = g_bytes_new_take(sorted, count * sizeof *sorted);
}

static void look(Surfaces *self, DioLightPoints *node, const DioView *view, const DioMat4 *world)
{
    gsize count;
    const DioVec3 *places = dio_light_points_get_places(node, &count);
    float *colors = g_new(float, 4 * count), *sizes = g_new0(float, 3 * count);
    gpointer system = dio_links_target(&node->system, 0);
    Sight sight = {node, dio_object_is_a(system, &dio_light_system_type) ? system : NULL};
    DioLightPoint point;

    find_span(&sight, view, world);
    if (node->pulse_times && (!sight.system || sight.system->blinking == DIO_BLINKING_ON))
        sight.sums = dio_light_points_sum_pulses(node);
    for (gsize i = 0; i < count; i++) {
        dio_light_points_get(node, i, &point);
        sizes[3 * i] = (float) shine(&sight, places[i], &point);
        dio_color_to_floats(sizes[3 * i] > 0 ? point.color : (DioColor){0}, &colors[4 * i]);
    }
    g_free(sight.sums);
    sort_by_size(&self->surfaces[BLENDED], self->blended, sizes);
    set_dots(self, g_bytes_new_take(colors, 4 * count * sizeof(float)),
             g_bytes_new_take(sizes, 3 * count * sizeof(float)));
}

guint dio_light_points_get_part(DioNode *node, DioParts *parts)
{
    DioLightPoints *lights = (DioLightPoints *) node;

    if (!lights->surfaces)
        lights->surfaces = g_new0(Surfaces, 1);

    Surfaces *self = lights->surfaces;
    if (!self->is_placed)
        place(self, lights);
    if (self->still.n_vertices == 0)
        return 0;

    const gboolean has_blended = !dio_aabb_is_empty(&self->surfaces[BLENDED].box);
    const guint blending = parts->index + !has_blended;
    const guint count =
        parts->view ? has_blended + !dio_aabb_is_empty(&self->surfaces[ADDITIVE].box) : 1;

    if (parts->index >= count)
        return count;
    parts->part = (DioPart){
        .source = &node->object, .surface = &self->still, .matrix = parts->world, .shows = TRUE};
    if (!parts->view) {
        paint_still(self, lights);
        return count;
    }

    DioStateSet **coat = &self->coats[lights->sprite != FALSE][blending];
    if (!*coat)
        *coat = make_coat(lights->sprite, blending == ADDITIVE);
    if (parts->index == 0)
        look(self, lights, parts->view, parts->world);
    parts->part.surface = &self->surfaces[blending];
    parts->part.coat = *coat;
    parts->part.is_fleeting = TRUE;
    return count;
}
