#include "scene/rig/rigged-mesh.h"
#include "core/limits.h"
#include "core/problems.h"
#include "scene/geometry/mesh-surface.h"
#include "scene/rig/skin.h"

#include <glib/gi18n-lib.h>

/* In metres. */
#define NOTICEABLE_ROUNDING 1e-3
#define VECTOR_SIZE (3 * sizeof(float))
#define ARRAY_FLAGS (DIO_FIELD_MULTI | DIO_FIELD_FIXED)

static const DioField fields[] = {
    {DIO_FIELD("influences", INT, DioRiggedMesh, influences), .label = N_("Influences"),
     .tooltip = N_("How many joint numbers and weights each vertex has"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {4}, .hard = {1, DIO_MAX_INFLUENCES},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("joint-numbers", INDEX, DioRiggedMesh, joint_numbers), .label = N_("Joint Numbers"),
     .tooltip = N_("The joints that each vertex follows"), .effect = DIO_EFFECT_BOUNDS,
     .flags = ARRAY_FLAGS},
    {DIO_FIELD("joint-weights", FLOAT, DioRiggedMesh, joint_weights), .label = N_("Joint Weights"),
     .tooltip = N_("How much each vertex follows each of its joints"), .effect = DIO_EFFECT_BOUNDS,
     .flags = ARRAY_FLAGS},
    {DIO_FIELD("morph-positions", VEC3F, DioRiggedMesh, morph_positions),
     .label = N_("Morph Positions"),
     .tooltip = N_("How far each vertex moves, for one morph target after another"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .flags = ARRAY_FLAGS},
    {DIO_FIELD("morph-normals", VEC3F, DioRiggedMesh, morph_normals), .label = N_("Morph Normals"),
     .tooltip = N_("How each normal changes, for one morph target after another"),
     .effect = DIO_EFFECT_BOUNDS, .flags = ARRAY_FLAGS},
    {0},
};

static gsize count_elements(GBytes *array, gsize size)
{
    return array ? g_bytes_get_size(array) / size : 0;
}

static void drop_rig(DioObject *object)
{
    DioRigSurface *rig = g_steal_pointer(&((DioRiggedMesh *) object)->rig);
    if (!rig)
        return;
    g_free(rig->joints);
    g_free(rig->weights);
    g_bytes_unref(rig->position_offsets);
    g_bytes_unref(rig->normal_offsets);
    g_free(rig->joint_boxes);
    g_free(rig->target_boxes);
    g_free(rig);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->effect == DIO_EFFECT_BOUNDS && !dio_field_is_reference(field))
        drop_rig(object);
}

static DioAabb *new_boxes(gsize count)
{
    DioAabb *boxes = g_new(DioAabb, count);
    for (gsize i = 0; i < count; i++)
        boxes[i] = DIO_AABB_EMPTY;
    return boxes;
}

/* @sources, unless NULL, gives the mesh's vertex for each of the surface's. */
static void build_influences(const DioRiggedMesh *self, const guint32 *sources, DioRigSurface *rig)
{
    const DioSurface *surface = self->mesh.geometry.surface;
    gsize n_numbers, n_weights;
    const guint32 *numbers = dio_bytes_elements(self->joint_numbers, sizeof *numbers, &n_numbers);
    const float *weights = dio_bytes_elements(self->joint_weights, sizeof *weights, &n_weights);
    const gsize given = (gsize) self->influences, length = MIN(n_numbers, n_weights);
    /* A few weights for a large mesh are not worth the room that they would take. */
    if (length * DIO_MAX_INFLUENCES < count_elements(self->mesh.positions, VECTOR_SIZE) * given)
        return;

    const gsize stride = rig->n_influences = (given + 3) / 4 * 4;
    rig->joints = g_new0(guint16, surface->n_vertices * stride);
    rig->weights = g_new0(float, surface->n_vertices *stride);
    rig->n_joints = 1;
    for (gsize vertex = 0; vertex < surface->n_vertices; vertex++) {
        const gsize first = (sources ? sources[vertex] : vertex) * given;
        gsize used = vertex * stride;
        double sum = 0;
        for (gsize i = first; i < first + given && i < length; i++) {
            if (weights[i] <= 0 || numbers[i] >= DIO_MAX_JOINTS)
                continue;
            rig->joints[used] = (guint16) numbers[i];
            sum += rig->weights[used++] = weights[i];
            rig->n_joints = MAX(rig->n_joints, numbers[i] + 1);
        }
        for (gsize i = vertex * stride; i < used; i++)
            rig->weights[i] = (float) (rig->weights[i] / sum);
    }
}

static void measure_joints(const DioSurface *surface, DioRigSurface *rig)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    rig->joint_boxes = new_boxes(rig->n_joints + 1);
    for (gsize vertex = 0; vertex < surface->n_vertices; vertex++) {
        const DioVec3 point = dio_vec3_from_floats(positions + 3 * vertex);
        const gsize first = vertex * rig->n_influences;
        gsize i = first;
        for (; i < first + rig->n_influences && rig->weights[i] > 0; i++)
            dio_aabb_add_point(&rig->joint_boxes[rig->joints[i]], point);
        if (i == first)
            dio_aabb_add_point(&rig->joint_boxes[rig->n_joints], point);
    }
}

/* @n_targets of @offsets for the surface's vertices; those that it lacks are zero. */
static GBytes *spread_offsets(const DioRiggedMesh *self, GBytes *offsets, const guint32 *sources,
                              gsize n_targets)
{
    const gsize n_given = count_elements(self->mesh.positions, VECTOR_SIZE);
    const gsize n_vertices = self->mesh.geometry.surface->n_vertices;
    gsize length;
    const guint8 *given = dio_bytes_elements(offsets, VECTOR_SIZE, &length);
    if (length < n_given)
        return NULL;
    if (!sources && length == n_given * n_targets)
        return g_bytes_ref(offsets);

    guint8 *out = g_malloc0_n(n_targets * n_vertices, VECTOR_SIZE);
    for (gsize target = 0; target < MIN(n_targets, length / n_given); target++)
        for (gsize i = 0; i < n_vertices; i++)
            memcpy(out + (target * n_vertices + i) * VECTOR_SIZE,
                   given + (target * n_given + (sources ? sources[i] : i)) * VECTOR_SIZE,
                   VECTOR_SIZE);
    return g_bytes_new_take(out, n_targets * n_vertices * VECTOR_SIZE);
}

static void build_targets(const DioRiggedMesh *self, const guint32 *sources, DioRigSurface *rig)
{
    const DioSurface *surface = self->mesh.geometry.surface;
    GBytes *normals = surface->normals ? self->morph_normals : NULL;
    rig->n_targets = (guint) (MAX(count_elements(self->morph_positions, VECTOR_SIZE),
                                  count_elements(normals, VECTOR_SIZE)) /
                              count_elements(self->mesh.positions, VECTOR_SIZE));
    rig->n_targets = MIN(rig->n_targets, DIO_MAX_ARRAY_BYTES / VECTOR_SIZE / surface->n_vertices);
    rig->position_offsets = spread_offsets(self, self->morph_positions, sources, rig->n_targets);
    rig->normal_offsets = spread_offsets(self, normals, sources, rig->n_targets);
    rig->target_boxes = new_boxes(rig->n_targets);
    const float *offset = dio_bytes_elements(rig->position_offsets, 1, NULL);
    for (gsize target = 0; offset && target < rig->n_targets; target++)
        for (gsize i = 0; i < surface->n_vertices; i++, offset += 3)
            dio_aabb_add_point(&rig->target_boxes[target], dio_vec3_from_floats(offset));
}

const DioRigSurface *dio_geometry_get_rig(DioGeometry *geometry)
{
    if (geometry->object.type != &dio_rigged_mesh_type)
        return NULL;
    DioRiggedMesh *self = (DioRiggedMesh *) geometry;
    const DioSurface *surface = dio_geometry_get_surface(geometry);
    if (!self->rig && surface->n_vertices > 0) {
        g_autofree guint32 *sources = dio_mesh_list_sources(&self->mesh);
        self->rig = g_new0(DioRigSurface, 1);
        build_influences(self, sources, self->rig);
        measure_joints(surface, self->rig);
        build_targets(self, sources, self->rig);
    }
    return self->rig && (self->rig->n_influences || self->rig->n_targets) ? self->rig : NULL;
}

double dio_geometry_get_rig_rounding(const DioGeometry *self)
{
    const DioMesh *mesh = (const DioMesh *) self;
    double rounding = 0;

    if (self->object.type == &dio_rigged_mesh_type &&
        dio_vec3_length(dio_mesh_get_origin(mesh)) > 0)
        g_bytes_unref(dio_positions_shift(mesh->positions, dio_mesh_get_origin(mesh), &rounding));
    return rounding;
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioRiggedMesh *self = (const DioRiggedMesh *) object;
    const gsize n_vertices = MAX(count_elements(self->mesh.positions, VECTOR_SIZE), 1);
    const gsize n_numbers = count_elements(self->joint_numbers, sizeof(guint32)),
                n_weights = count_elements(self->joint_weights, sizeof(float)),
                needed = n_vertices * (gsize) self->influences;
    if ((n_numbers || n_weights) && (n_numbers != needed || n_weights != needed))
        dio_problems_add(problems, NULL, 0, object,
                         _("%s has %zu joint numbers and %zu weights, but needs %zu of each"),
                         dio_object_get_handle(object), n_numbers, n_weights, needed);
    if (count_elements(self->morph_positions, VECTOR_SIZE) % n_vertices ||
        count_elements(self->morph_normals, VECTOR_SIZE) % n_vertices)
        dio_problems_add(problems, NULL, 0, object,
                         _("The morph targets of %s do not fit its %zu vertices"),
                         dio_object_get_handle(object), n_vertices);
    if (dio_geometry_get_rig_rounding(DIO_GEOMETRY(object)) > NOTICEABLE_ROUNDING) {
        DioProblem *notice =
            dio_problems_add(problems, NULL, 0, object, "%s: %s", dio_object_get_handle(object),
                             _("it lies so far out that its vertices lose precision"));
        if (notice)
            notice->is_notice = TRUE;
    }
}

/* Joints move vertices in the space of the shape, so the origin goes into the positions. */
static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    dio_mesh_tessellate(geometry, surface);
    if (dio_surface_has_origin(surface)) {
        g_autoptr(GBytes) own = surface->positions;
        surface->positions = dio_positions_shift(own, surface->origin, NULL);
        surface->origin = dio_vec3(0, 0, 0);
    }
}

const DioType dio_rigged_mesh_type = {
    DIO_TYPE("RiggedMesh", DioRiggedMesh, &dio_mesh_type),
    .label = N_("Rigged Mesh"),
    .description = N_("A mesh with joint weights or morph targets"),
    .icon = "dio-mesh-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_INTERNAL,
    .klass = &(const DioGeometryClass){tessellate},
    .finalize = drop_rig,
    .changed = changed,
    .check = check,
};
