#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

enum { TRANSLATION, ROTATION, SCALE, PIVOT, MATRIX, ABSOLUTE };

static const DioField fields[] = {
    {DIO_FIELD("translation", VEC3, DioTransform, translation), .label = N_("Translation"),
     .tooltip = N_("Where the pivot is in the parent’s space"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES},
    {DIO_FIELD("rotation", ROTATION, DioTransform, rotation), .label = N_("Rotation"),
     .tooltip = N_("About X, then Y, then Z"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("scale", VEC3, DioTransform, scale), .label = N_("Scale"),
     .tooltip = N_("Along each of its own axes"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {1, 1, 1}},
    {.name = "pivot",
     .kind = DIO_KIND_VEC3,
     .label = N_("Pivot"),
     .tooltip = N_("The point, in the children’s space, that it turns and scales about"),
     .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_RARE},
    {.name = "matrix",
     .kind = DIO_KIND_MATRIX,
     .label = N_("Residual Matrix"),
     .tooltip = N_("Applied last; it takes the shear that an import or a move brings"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "absolute",
     .kind = DIO_KIND_BOOL,
     .label = N_("Absolute"),
     .tooltip = N_("Ignore all transforms above, and stand in the eye’s space"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {0},
};

static inline void compose(DioVec3 translation, DioRotation rotation, DioVec3 scale,
                           const DioVec3 *pivot, const DioMat4 *residual, DioMat4 *out)
{
    dio_mat4_compose(translation, dio_rotation_to_quat(rotation), scale, out);
    if (pivot) {
        const DioVec3 origin = dio_mat4_transform_point(out, dio_vec3_scale(*pivot, -1));
        memcpy(&out->m[12], &origin, sizeof origin);
    }
    if (residual)
        dio_mat4_multiply(residual, out, out);
}

static inline gconstpointer peek_rare(const DioTransform *self, int field)
{
    return self->is_plain ? NULL : dio_object_peek_rare(self, &fields[field]);
}

void dio_transform_get_matrix(const DioTransform *self, DioMat4 *out)
{
    compose(self->translation, self->rotation, self->scale, peek_rare(self, PIVOT),
            peek_rare(self, MATRIX), out);
}

gboolean dio_transform_is_absolute(const DioTransform *self)
{
    const gboolean *absolute = peek_rare(self, ABSOLUTE);
    return absolute && *absolute;
}

void dio_transform_get_pose(const DioTransform *self, DioPose *out)
{
    const DioVec3 *pivot = peek_rare(self, PIVOT);
    const DioMat4 *residual = peek_rare(self, MATRIX);
    *out = (DioPose){self->translation, self->scale, pivot ? *pivot : dio_vec3(0, 0, 0),
                     self->rotation, residual ? *residual : dio_mat4_identity};
}

void dio_transform_set_matrix(DioTransform *self, const DioMat4 *matrix)
{
    DioPose pose;
    dio_transform_get_pose(self, &pose);
    dio_pose_fit(&pose, matrix);
    dio_object_set(self, &fields[TRANSLATION], &DIO_VALUE(VEC3, .vec3 = pose.translation));
    dio_object_set(self, &fields[ROTATION], &DIO_VALUE(ROTATION, .rotation = pose.rotation));
    dio_object_set(self, &fields[SCALE], &DIO_VALUE(VEC3, .vec3 = pose.scale));
    if (peek_rare(self, MATRIX) || !dio_mat4_near(&pose.residual, &dio_mat4_identity, 0))
        dio_object_set(self, &fields[MATRIX], &DIO_VALUE(MATRIX, .matrix = pose.residual));
}

void dio_pose_to_matrix(const DioPose *self, DioMat4 *out)
{
    compose(self->translation, self->rotation, self->scale, &self->pivot, &self->residual, out);
}

/* Whether they agree, apart from translation, to within rounding. */
static gboolean same_axes(const DioMat4 *a, const DioMat4 *b)
{
    for (gsize column = 0; column < 3; column++) {
        const DioVec3 axis = dio_mat4_column(a, column),
                      miss = dio_vec3_sub(axis, dio_mat4_column(b, column));
        if (dio_vec3_dot(miss, miss) > 1e-26 * dio_vec3_dot(axis, axis) ||
            a->m[column * 4 + 3] != b->m[column * 4 + 3])
            return FALSE;
    }
    return a->m[15] == b->m[15];
}

static double keep_if_near(double old, double fresh)
{
    if (fabs(fresh - old) <= 1e-14 * fabs(old))
        return old;
    return fabs(fresh - rint(fresh)) <= 1e-14 * fabs(fresh) ? rint(fresh) : fresh;
}

static DioVec3 keep_near_components(DioVec3 old, DioVec3 fresh)
{
    return dio_vec3(keep_if_near(old.x, fresh.x), keep_if_near(old.y, fresh.y),
                    keep_if_near(old.z, fresh.z));
}

/* Rotation and scale for @matrix; FALSE if they alone do not give its axes. */
static gboolean fit_axes(DioPose *self, const DioMat4 *matrix)
{
    DioMat4 fitted;
    DioVec3 unused, scale;
    DioQuat turn;
    dio_mat4_decompose(matrix, &unused, &turn, &scale);
    self->scale = keep_near_components(self->scale, scale);
    compose(unused, self->rotation, self->scale, NULL, NULL, &fitted);
    if (same_axes(matrix, &fitted))
        return TRUE;
    self->rotation = dio_rotation_from_angles(dio_rotation_to_angles(dio_rotation_from_quat(turn)));
    compose(unused, self->rotation, self->scale, NULL, NULL, &fitted);
    return same_axes(matrix, &fitted);
}

/* Refuses also what is flat but for rounding, whose inverse would be noise. */
static gboolean invert_safely(const DioMat4 *matrix, DioMat4 *out)
{
    return fabs(dio_mat4_determinant(matrix)) > 1e-12 * pow(dio_mat4_max_scale(matrix), 3) &&
           dio_mat4_invert(matrix, out);
}

void dio_pose_fit(DioPose *self, const DioMat4 *matrix)
{
    DioMat4 now, inverse;
    const DioVec3 pivot = dio_mat4_transform_point(matrix, self->pivot);
    dio_pose_to_matrix(self, &now);
    if (same_axes(matrix, &now) && dio_mat4_near(&self->residual, &dio_mat4_identity, 0)) {
        self->translation = keep_near_components(self->translation, pivot);
        return;
    }
    if (same_axes(matrix, &now) && now.m[3] == 0 && now.m[7] == 0 && now.m[11] == 0 &&
        invert_safely(&self->residual, &inverse)) {
        self->translation =
            keep_near_components(self->translation, dio_mat4_transform_point(&inverse, pivot));
        return;
    }

    self->translation = keep_near_components(self->translation, pivot);
    self->residual = dio_mat4_identity;
    if (fit_axes(self, matrix))
        return;
    dio_pose_to_matrix(self, &now);
    if (!invert_safely(&now, &inverse)) {
        /* Flat and sheared at once: the residual takes all of it. */
        self->scale = dio_vec3(1, 1, 1);
        dio_pose_to_matrix(self, &now);
        dio_mat4_invert(&now, &inverse);
    }
    dio_mat4_multiply(matrix, &inverse, &self->residual);
    /* Rounding must not make an affine matrix projective. */
    if (matrix->m[3] == 0 && matrix->m[7] == 0 && matrix->m[11] == 0)
        self->residual.m[15] = matrix->m[15];
}

/* Nearly all transforms leave the rare fields alone, and a frame may visit very many. */
static inline gboolean get_plain_matrix(const DioTransform *self, DioMat4 *out)
{
    if (!self->is_plain)
        return FALSE;
    dio_mat4_compose(self->translation, dio_rotation_to_quat(self->rotation), self->scale, out);
    return TRUE;
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioTransform *self = (const DioTransform *) node;
    DioMat4 local;

    if (get_plain_matrix(self, &local)) {
        const double *by = local.m;
        for (int row = 0; row < 4; row++) {
            double *m = &world->m[row];
            const double x = m[0], y = m[4], z = m[8];
            m[0] = x * by[0] + y * by[1] + z * by[2];
            m[4] = x * by[4] + y * by[5] + z * by[6];
            m[8] = x * by[8] + y * by[9] + z * by[10];
            m[12] = x * by[12] + y * by[13] + z * by[14] + m[12];
        }
        return;
    }
    dio_transform_get_matrix(self, &local);
    if (dio_transform_is_absolute(self))
        *world = view ? view->eye_to_world : dio_mat4_identity;
    dio_mat4_multiply(world, &local, world);
}

/* By value, so that a field which was set and reset rounds like one that never was. */
static gboolean has_default_rare_fields(const DioTransform *self)
{
    const DioVec3 *pivot = peek_rare(self, PIVOT);
    const DioMat4 *residual = peek_rare(self, MATRIX);

    return (!pivot || (pivot->x == 0 && pivot->y == 0 && pivot->z == 0)) &&
           (!residual || dio_mat4_near(residual, &dio_mat4_identity, 0)) &&
           !dio_transform_is_absolute(self);
}

static DioBound bound(DioNode *node, DioBound children)
{
    DioTransform *self = (DioTransform *) node;
    DioMat4 plain, local;

    self->is_plain = self->is_plain || has_default_rare_fields(self);
    if (children.radius >= 0 && get_plain_matrix(self, &plain)) {
        const double stretch =
            MAX(fabs(self->scale.x), MAX(fabs(self->scale.y), fabs(self->scale.z)));
        return (DioBound){dio_mat4_transform_point(&plain, children.center),
                          children.radius * stretch};
    }
    dio_transform_get_matrix(self, &local);
    return dio_transform_is_absolute(self) ? DIO_BOUND_EMPTY
                                           : dio_bound_transform(children, &local);
}

static DioTraits traits(const DioNode *node)
{
    return dio_transform_is_absolute((const DioTransform *) node)
               ? DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED
               : 0;
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->flags & DIO_FIELD_RARE)
        ((DioTransform *) object)->is_plain = FALSE;
}

const DioType dio_transform_type = {
    DIO_TYPE("Transform", DioTransform, &dio_group_type),
    .label = N_("Transform"),
    .description = N_("Moves, turns and scales its children"),
    .icon = "dio-transform-symbolic",
    .fields = fields,
    .changed = changed,
    .klass =
        &(const DioNodeClass){
            .children = dio_group_get_children, .place = place, .bound = bound, .traits = traits},
};
