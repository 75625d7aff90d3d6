#include "scene/rig/rigged-shape.h"
#include "core/problems.h"
#include "scene/rig/skeleton.h"

#include <glib/gi18n-lib.h>

static const DioField weight_fields[] = {
    {DIO_FIELD("weight", DOUBLE, DioMorphWeight, weight), .label = N_("Weight"),
     .tooltip = N_("How far the mesh has gone towards this morph target"),
     .effect = DIO_EFFECT_BOUNDS, .soft = {0, 1}},
    {0},
};

const DioType dio_morph_weight_type = {
    DIO_TYPE("MorphWeight", DioMorphWeight, &dio_object_type),
    .label = N_("Morph Weight"),
    .description = N_("How much of one morph target shows"),
    .icon = "dio-morph-weight-symbolic",
    .fields = weight_fields,
};

enum { WEIGHTS, SKIN, WATCHED, ABOVE };

static const DioField fields[] = {
    {DIO_FIELD("weights", REFERENCE, DioRiggedShape, weights), .label = N_("Morph Weights"),
     .tooltip = N_("One for each morph target of its meshes, in order"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI, .target = &dio_morph_weight_type},
    {DIO_FIELD("skin", REFERENCE, DioRiggedShape, skin), .label = N_("Skin"),
     .tooltip = N_("The joints that bend its meshes"), .effect = DIO_EFFECT_BOUNDS,
     .target = &dio_skin_type},
    {DIO_FIELD("watched", REFERENCE, DioRiggedShape, watched), .label = N_("Skeleton"),
     .tooltip = N_("The nodes that the pose depends on"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_WEAK | DIO_FIELD_TRANSIENT, .target = &dio_node_type},
    {DIO_FIELD("above", REFERENCE, DioRiggedShape, above), .label = N_("Skeleton"),
     .tooltip = N_("The nodes that the pose depends on"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_WEAK | DIO_FIELD_TRANSIENT, .target = &dio_node_type},
    {0},
};

const DioField *dio_rigged_shape_watched_field(void)
{
    return &fields[WATCHED];
}

const DioField *dio_rigged_shape_above_field(void)
{
    return &fields[ABOVE];
}

static void free_surface(gpointer data)
{
    DioSurface *surface = data;
    if (!surface)
        return;
    g_bytes_unref(surface->positions);
    g_bytes_unref(surface->normals);
    g_free(surface->accelerator);
    g_free(surface);
}

static void finalize(DioObject *object)
{
    DioRiggedShape *self = (DioRiggedShape *) object;
    g_clear_pointer(&self->surfaces, g_ptr_array_unref);
    g_clear_pointer(&self->skeleton, dio_skeleton_free);
    g_free(self->pose.palette);
    g_free(self->pose.weights);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field == &fields[SKIN] || field == &fields[WATCHED] || field == &fields[ABOVE])
        g_clear_pointer(&((DioRiggedShape *) object)->skeleton, dio_skeleton_free);
}

static DioVec3 apply_rows(const float rows[12], DioVec3 v, double w)
{
    return dio_vec3(rows[0] * v.x + rows[1] * v.y + rows[2] * v.z + rows[3] * w,
                    rows[4] * v.x + rows[5] * v.y + rows[6] * v.z + rows[7] * w,
                    rows[8] * v.x + rows[9] * v.y + rows[10] * v.z + rows[11] * w);
}

static void add_moved_box(DioAabb *box, const DioAabb *part, const float rows[12])
{
    float lengths[12];
    for (int i = 0; i < 12; i++)
        lengths[i] = fabsf(rows[i]);
    const DioVec3 center = dio_aabb_center(part), moved = apply_rows(rows, center, 1),
                  reach = apply_rows(lengths, dio_vec3_sub(part->max, center), 0);
    dio_aabb_add_point(box, dio_vec3_sub(moved, reach));
    dio_aabb_add_point(box, dio_vec3_add(moved, reach));
}

/* A skinned vertex is a mean of where its joints put it, so it lies among their boxes. */
static void add_posed_box(DioRigPose *pose, const DioRigSurface *rig)
{
    DioAabb shift = {0};
    for (guint i = 0; rig->position_offsets && i < rig->n_targets; i++) {
        const DioAabb *offsets = &rig->target_boxes[i];
        const double weight = pose->weights[i];
        shift.min = dio_vec3_add(shift.min,
                                 dio_vec3_scale(weight > 0 ? offsets->min : offsets->max, weight));
        shift.max = dio_vec3_add(shift.max,
                                 dio_vec3_scale(weight > 0 ? offsets->max : offsets->min, weight));
    }
    for (guint i = 0; i <= rig->n_joints; i++) {
        const DioAabb *rest = &rig->joint_boxes[i];
        if (dio_aabb_is_empty(rest))
            continue;
        const DioAabb part = {dio_vec3_add(rest->min, shift.min),
                              dio_vec3_add(rest->max, shift.max)};
        if (i < rig->n_joints && pose->n_joints)
            add_moved_box(&pose->box, &part, pose->palette[i]);
        else
            dio_aabb_add(&pose->box, &part);
    }
}

static void size_pose(DioRiggedShape *self)
{
    DioRigPose *pose = &self->pose;
    guint n_joints = 0, n_weights = self->weights.length;
    for (guint i = 0; i < self->shape.geometry.length; i++) {
        const DioRigSurface *rig = dio_geometry_get_rig(dio_links_target(&self->shape.geometry, i));
        if (rig && self->skin.length)
            n_joints = MAX(n_joints, rig->n_joints);
        if (rig)
            n_weights = MAX(n_weights, rig->n_targets);
    }
    if (n_joints != pose->n_joints)
        pose->palette =
            g_realloc_n(pose->palette, pose->n_joints = n_joints, sizeof *pose->palette);
    if (n_weights != pose->n_weights)
        pose->weights = g_renew(float, pose->weights, pose->n_weights = n_weights);
}

static DioBound bound(DioNode *node, DioBound children)
{
    DioRiggedShape *self = (DioRiggedShape *) node;
    DioRigPose *pose = &self->pose;
    g_clear_pointer(&self->surfaces, g_ptr_array_unref);
    size_pose(self);
    pose->revision++;
    for (guint i = 0; i < pose->n_weights; i++) {
        const DioMorphWeight *weight = dio_links_target(&self->weights, i);
        pose->weights[i] = weight ? (float) weight->weight : 0;
    }
    dio_skeleton_pose(self);

    pose->box = DIO_AABB_EMPTY;
    for (guint i = 0; i < self->shape.geometry.length; i++) {
        DioGeometry *geometry = dio_links_target(&self->shape.geometry, i);
        const DioRigSurface *rig = dio_geometry_get_rig(geometry);
        const DioAabb box = dio_surface_get_box(dio_geometry_get_surface(geometry));
        if (rig)
            add_posed_box(pose, rig);
        else
            dio_aabb_add(&pose->box, &box);
    }
    return dio_aabb_to_bound(&pose->box);
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_RIGGED;
}

static guint get_part(DioNode *node, DioParts *parts)
{
    const guint count = dio_shape_get_part(node, parts);

    if (parts->index < count && parts->posed)
        parts->part.surface = dio_shape_get_surface((DioShape *) node, parts->index);
    else
        parts->part.pose = dio_shape_get_pose((DioShape *) node);
    return count;
}

static void check(DioObject *object, DioProblems *problems)
{
    DioRiggedShape *self = (DioRiggedShape *) object;
    dio_node_refresh(&self->shape.node);
    const guint lost = dio_skeleton_count_lost(self);
    if (lost > 0)
        dio_problems_add(problems, NULL, 0, object,
                         g_dngettext(GETTEXT_PACKAGE,
                                     "%s follows %u joint that is not in the scene",
                                     "%s follows %u joints that are not in the scene", lost),
                         dio_object_get_handle(object), lost);
}

const DioType dio_rigged_shape_type = {
    DIO_TYPE("RiggedShape", DioRiggedShape, &dio_shape_type),
    .label = N_("Rigged Shape"),
    .description = N_("Draws meshes that joints or morph weights deform"),
    .icon = "dio-rigged-shape-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_INTERNAL,
    .klass = &(const DioNodeClass){.bound = bound,
                                   .traits = traits,
                                   .get_part = get_part,
                                   .geometry = dio_shape_get_geometry},
    .finalize = finalize,
    .changed = changed,
    .check = check,
};

const DioRigPose *dio_shape_get_pose(DioShape *self)
{
    if (self->node.object.type != &dio_rigged_shape_type)
        return NULL;
    dio_node_refresh(&self->node);
    return &((DioRiggedShape *) self)->pose;
}

/* A copy of @rest, float[3] for each of @count vertices, with the weighted @offsets added. */
static float *morph(GBytes *rest, GBytes *offsets, gsize count, const DioRigSurface *rig,
                    const DioRigPose *pose)
{
    if (!rest)
        return NULL;
    float *out = g_memdup2(g_bytes_get_data(rest, NULL), count * 3 * sizeof *out);
    const float *all = dio_bytes_elements(offsets, 1, NULL);
    for (gsize target = 0; all && target < rig->n_targets; target++) {
        const float weight = pose->weights[target], *offset = all + target * count * 3;
        for (gsize i = 0; weight != 0 && i < count * 3; i++)
            out[i] += weight * offset[i];
    }
    return out;
}

static void store(float *xyz, DioVec3 v)
{
    xyz[0] = (float) v.x;
    xyz[1] = (float) v.y;
    xyz[2] = (float) v.z;
}

static void skin_vertex(const DioRigSurface *rig, const DioRigPose *pose, gsize vertex,
                        float *position, float *normal)
{
    const float *weights = rig->weights + vertex * rig->n_influences;
    const guint16 *joints = rig->joints + vertex * rig->n_influences;
    float rows[12] = {0};
    if (weights[0] == 0)
        return;
    for (guint i = 0; i < rig->n_influences && weights[i] > 0; i++)
        for (int cell = 0; cell < 12; cell++)
            rows[cell] += weights[i] * pose->palette[joints[i]][cell];
    store(position, apply_rows(rows, dio_vec3_from_floats(position), 1));
    if (normal)
        store(normal, dio_vec3_normalize(apply_rows(rows, dio_vec3_from_floats(normal), 0)));
}

/* It borrows from @rest all but its positions and normals. */
static DioSurface *pose_surface(const DioSurface *rest, const DioRigSurface *rig,
                                const DioRigPose *pose)
{
    const gsize count = rest->n_vertices, size = count * 3 * sizeof(float);
    float *positions = morph(rest->positions, rig->position_offsets, count, rig, pose);
    float *normals = morph(rest->normals, rig->normal_offsets, count, rig, pose);
    for (gsize i = 0; rig->n_influences && pose->n_joints && i < count; i++)
        skin_vertex(rig, pose, i, positions + 3 * i, normals ? normals + 3 * i : NULL);

    DioSurface *surface = g_memdup2(rest, sizeof *rest);
    surface->positions = g_bytes_new_take(positions, size);
    surface->normals = normals ? g_bytes_new_take(normals, size) : NULL;
    surface->accelerator = NULL;
    surface->cloud = NULL;
    dio_surface_measure(surface);
    return surface;
}

DioSurface *dio_shape_get_surface(DioShape *shape, guint index)
{
    DioGeometry *geometry = dio_links_target(&shape->geometry, index);
    const DioRigPose *pose = dio_shape_get_pose(shape);
    const DioRigSurface *rig = pose ? dio_geometry_get_rig(geometry) : NULL;
    if (!rig)
        return dio_geometry_get_surface(geometry);

    DioRiggedShape *self = (DioRiggedShape *) shape;
    if (!self->surfaces) {
        self->surfaces = g_ptr_array_new_with_free_func(free_surface);
        g_ptr_array_set_size(self->surfaces, (int) shape->geometry.length);
    }
    if (!self->surfaces->pdata[index])
        self->surfaces->pdata[index] = pose_surface(dio_geometry_get_surface(geometry), rig, pose);
    return self->surfaces->pdata[index];
}
