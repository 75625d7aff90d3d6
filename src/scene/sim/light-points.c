#include "core/problems.h"
#include "scene/course/course.h"
#include "scene/sim/light-private.h"

#include <glib/gi18n-lib.h>

static DioCourse *get_course(const DioLightPoints *self)
{
    gpointer target = dio_links_target(&self->path, 0);
    return dio_object_is_a(target, &dio_course_type) ? target : NULL;
}

/* An open path gets a light at its end if that is a whole number of steps away. */
static double count_along(const DioSpline *spline, double spacing)
{
    const double steps = dio_spline_get_length(spline) / spacing;

    if (!(steps > 0))
        return 0;
    return dio_spline_is_closed(spline) ? MAX(ceil(steps - 0.5), 1) : floor(steps + 1e-6) + 1;
}

static void add_along(const DioLightPoints *self, const DioSpline *spline, GArray *places)
{
    const guint count = (guint) MIN(count_along(spline, self->spacing), DIO_MAX_PATH_LIGHTS);

    for (guint i = 0; i < count; i++) {
        DioVec3 ahead, place = dio_spline_locate(spline, i * self->spacing, &ahead);
        const DioVec3 right = dio_vec3_normalize(dio_vec3(ahead.y, -ahead.x, 0));

        place = dio_vec3_add(place, dio_vec3_scale(right, self->offset.x));
        place.z += self->offset.y;
        place = dio_mat4_transform_point(&self->tie.matrix, place);
        g_array_append_val(places, place);
    }
}

const DioVec3 *dio_light_points_get_places(DioLightPoints *self, gsize *count)
{
    const DioVec3 *own = dio_bytes_elements(self->positions, sizeof *own, count);

    if (!self->tie.target)
        return own;
    if (!self->places) {
        GArray *places = g_array_new(FALSE, FALSE, sizeof(DioVec3));

        g_array_append_vals(places, own, (guint) *count);
        add_along(self, dio_course_get_spline((DioCourse *) self->tie.target), places);
        self->places = dio_bytes_take_array(places);
    }
    return dio_bytes_elements(self->places, sizeof *own, count);
}

void dio_light_points_get(const DioLightPoints *self, gsize index, DioLightPoint *out)
{
    *out = self->shared;
    out->phase += self->phase_step * (double) index;
    for (guint id = 0; id < DIO_N_LIGHT_COLUMNS; id++) {
        if (!self->own[id])
            continue;

        const DioLightColumn *column = &dio_light_columns[id];
        gsize size;
        const char *values = g_bytes_get_data(self->own[id], &size);

        if ((index + 1) * column->size <= size)
            memcpy((char *) out + column->offset, values + index * column->size, column->size);
    }
}

static void forget_places(DioLightPoints *self)
{
    g_clear_pointer(&self->places, g_bytes_unref);
    if (self->surfaces)
        dio_light_surfaces_reset(self->surfaces);
}

static void follow(DioNode *node)
{
    DioLightPoints *self = (DioLightPoints *) node;

    if (!dio_tie_update(&self->tie, node, (DioNode *) get_course(self)))
        return;
    forget_places(self);
    dio_object_touch(self, DIO_EFFECT_BOUNDS);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->effect == DIO_EFFECT_BOUNDS)
        forget_places((DioLightPoints *) object);
}

static void evaluate(DioObject *object)
{
    DioLightPoints *self = (DioLightPoints *) object;

    if (self->pulse_times && self->shown_time != self->time)
        dio_object_touch(self, DIO_EFFECT_LOOK);
    self->shown_time = self->time;
}

static double rests_until(DioObject *object, double now)
{
    return ((DioLightPoints *) object)->pulse_times ? now : HUGE_VAL;
}

/* OpenSceneGraph's, on which the distances of an LOD hang. */
static DioBound bound(DioNode *node, DioBound children)
{
    DioLightPoints *self = (DioLightPoints *) node;
    DioAabb box = DIO_AABB_EMPTY;
    gsize count, n_radii;
    const DioVec3 *places = dio_light_points_get_places(self, &count);
    const double *radii = dio_bytes_elements(self->own[DIO_LIGHT_RADIUS], sizeof *radii, &n_radii);

    for (gsize i = 0; i < count; i++)
        dio_aabb_add_point(&box, places[i]);
    if (count == 0)
        return DIO_BOUND_EMPTY;

    DioBound around = {dio_aabb_center(&box), 0};
    for (gsize i = 0; i < count; i++)
        around.radius =
            fmax(around.radius, dio_vec3_distance(places[i], around.center) +
                                    fmax(i < n_radii ? radii[i] : self->shared.radius, 0));
    around.radius += 1;
    return around;
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_VIEW_DEPENDENT;
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioLightPoints *self = (DioLightPoints *) object;
    DioCourse *course = get_course(self);

    if (course && count_along(dio_course_get_spline(course), self->spacing) > DIO_MAX_PATH_LIGHTS)
        dio_problems_add(problems, NULL, 0, object,
                         _("“%s” has only the first %'d lights of its path: widen the spacing"),
                         dio_object_get_label(object), DIO_MAX_PATH_LIGHTS);
}

static void finalize(DioObject *object)
{
    DioLightPoints *self = (DioLightPoints *) object;

    dio_tie_clear(&self->tie);
    g_clear_pointer(&self->places, g_bytes_unref);
    g_clear_pointer(&self->surfaces, dio_light_surfaces_free);
}

const DioType dio_light_points_type = {
    DIO_TYPE("LightPoints", DioLightPoints, &dio_node_type),
    .label = N_("Light Points"),
    .description = N_("Lights that are seen but light nothing, as along a runway"),
    .icon = "dio-light-points-symbolic",
    .flags = DIO_TYPE_INDEXED,
    .fields = dio_light_points_fields,
    .klass = &(const DioNodeClass){.bound = bound,
                                   .traits = traits,
                                   .follow = follow,
                                   .get_part = dio_light_points_get_part},
    .finalize = finalize,
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
    .rests_until = rests_until,
};

const DioType dio_light_system_type = {
    DIO_TYPE("LightPointSystem", DioLightSystem, &dio_object_type),
    .label = N_("Light Point System"),
    .description = N_("One dimmer for the light points of several nodes"),
    .icon = "dio-light-points-symbolic",
    .fields = dio_light_system_fields,
};
