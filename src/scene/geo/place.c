#include "scene/geo/place.h"
#include "core/error.h"
#include "scene/geo/crs.h"

#include <glib/gi18n-lib.h>

/* An Earth-centred origin nearer to the centre than this has no useful "up". */
#define CORE_RADIUS 1e6
/* Metres to each side over which a frame's axes are measured. */
#define FRAME_STEP 10.0

struct DioPlace {
    DioCrs *crs;
    DioVec3 origin;
    /* From coordinates minus the origin's to the world, and back; not in a geographic system. */
    DioMat4 from_offsets, to_offsets;
    /* From the world to Earth-centred coordinates, and back, where is_rigid(). */
    DioMat4 to_earth, from_earth;
    DioGeodetic tangent; /* where that frame's Z is up */
    gboolean is_globe;   /* its axes are the Earth's */
};

static gboolean is_rigid(const DioPlace *self)
{
    return self->crs->kind != DIO_CRS_PROJECTED && self->crs->kind != DIO_CRS_LOCAL;
}

static void set_translation(DioMat4 *matrix, DioVec3 to)
{
    dio_mat4_from_axes(dio_mat4_column(matrix, 0), dio_mat4_column(matrix, 1),
                       dio_mat4_column(matrix, 2), to, matrix);
}

static gboolean find_frames(DioPlace *self)
{
    const DioCrs *crs = self->crs;

    dio_mat4_compose(dio_vec3(0, 0, 0), (DioQuat){0, 0, 0, 1}, crs->unit, &self->from_offsets);
    const DioVec3 origin = dio_mat4_transform_vector(&self->from_offsets, self->origin);
    self->is_globe = crs->kind == DIO_CRS_GEOCENTRIC && dio_vec3_length(origin) < CORE_RADIUS;
    self->to_earth = dio_mat4_identity;

    if (self->is_globe) {
        set_translation(&self->to_earth, origin);
    } else if (crs->kind == DIO_CRS_TANGENT) {
        self->tangent = crs->tangent;
        dio_earth_frame(self->tangent, &self->to_earth);
        set_translation(&self->to_earth, dio_mat4_transform_point(&self->to_earth, origin));
    } else if (is_rigid(self)) {
        if (!dio_crs_to_geodetic(crs, self->origin, &self->tangent))
            return FALSE;
        dio_earth_frame(self->tangent, &self->to_earth);
    }
    if (!dio_mat4_invert(&self->to_earth, &self->from_earth))
        return FALSE;
    if (crs->kind == DIO_CRS_GEOCENTRIC) {
        dio_mat4_multiply(&self->from_earth, &self->from_offsets, &self->from_offsets);
        set_translation(&self->from_offsets, dio_vec3(0, 0, 0));
    }
    return dio_mat4_invert(&self->from_offsets, &self->to_offsets);
}

DioPlace *dio_place_new(const char *crs, DioVec3 origin, GError **error)
{
    DioCrs *system = dio_crs_get(crs, error);
    if (!system)
        return NULL;

    g_autoptr(DioPlace) self = g_atomic_rc_box_new0(DioPlace);
    self->crs = system;
    self->origin = origin;
    if (isfinite(origin.x + origin.y + origin.z) && find_frames(self))
        return g_steal_pointer(&self);
    dio_fail(error, DIO_ERROR_SYNTAX, _("the origin is outside %s"), system->name);
    return NULL;
}

DioPlace *dio_place_new_for_context(const DioContext *context, GError **error)
{
    return context->crs && *context->crs ? dio_place_new(context->crs, context->crs_origin, error)
                                         : NULL;
}

DioPlace *dio_place_ref(DioPlace *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    dio_crs_unref(((DioPlace *) data)->crs);
}

void dio_place_unref(DioPlace *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

void dio_context_set_place(DioContext *self, const char *crs, DioVec3 origin)
{
    char *copy = g_strdup(crs);

    g_free(self->crs);
    self->crs = copy;
    self->crs_origin = origin;
    dio_object_touch(self, DIO_EFFECT_NONE);
}

void dio_context_set_place_enu(DioContext *self, DioGeodetic at)
{
    char latitude[G_ASCII_DTOSTR_BUF_SIZE], longitude[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *crs =
        g_strconcat("ENU:", g_ascii_formatd(latitude, sizeof latitude, "%.15g", at.latitude), ",",
                    g_ascii_formatd(longitude, sizeof longitude, "%.15g", at.longitude), NULL);

    dio_context_set_place(self, crs, dio_vec3(0, 0, at.height));
}

gboolean dio_place_is_on_earth(const DioPlace *self)
{
    return self->crs->kind != DIO_CRS_LOCAL;
}

gboolean dio_place_is_geographic(const DioPlace *self)
{
    return self->crs->kind == DIO_CRS_GEOGRAPHIC;
}

gboolean dio_place_has_heights(const DioPlace *self)
{
    return self->crs->kind != DIO_CRS_GEOCENTRIC;
}

const char *dio_place_get_name(const DioPlace *self)
{
    return self->crs->name;
}

const char *dio_place_get_caveat(const DioPlace *self)
{
    const gboolean uses_proj = dio_place_is_on_earth(self) && self->crs->operation;
    return uses_proj ? dio_crs_get_caveat(self->crs, self->origin) : NULL;
}

gboolean dio_place_to_system(const DioPlace *self, DioVec3 world, DioVec3 *out)
{
    DioGeodetic at;

    if (dio_place_is_geographic(self))
        return dio_place_to_geodetic(self, world, &at) && dio_crs_from_geodetic(self->crs, at, out);
    *out = dio_vec3_add(self->origin, dio_mat4_transform_vector(&self->to_offsets, world));
    return TRUE;
}

gboolean dio_place_from_system(const DioPlace *self, DioVec3 coordinates, DioVec3 *world)
{
    DioGeodetic at;

    if (dio_place_is_geographic(self))
        return dio_crs_to_geodetic(self->crs, coordinates, &at) &&
               dio_place_from_geodetic(self, at, world);
    *world =
        dio_mat4_transform_vector(&self->from_offsets, dio_vec3_sub(coordinates, self->origin));
    return TRUE;
}

gboolean dio_place_get_offsets_to_world(const DioPlace *self, DioMat4 *out)
{
    *out = self->from_offsets;
    return !dio_place_is_geographic(self);
}

gboolean dio_place_to_geodetic(const DioPlace *self, DioVec3 world, DioGeodetic *out)
{
    DioVec3 coordinates;

    if (is_rigid(self)) {
        *out = dio_earth_to_geodetic(dio_mat4_transform_point(&self->to_earth, world));
        return TRUE;
    }
    return dio_place_is_on_earth(self) && dio_place_to_system(self, world, &coordinates) &&
           dio_crs_to_geodetic(self->crs, coordinates, out);
}

gboolean dio_place_from_geodetic(const DioPlace *self, DioGeodetic at, DioVec3 *world)
{
    DioVec3 coordinates;

    if (is_rigid(self)) {
        *world = dio_mat4_transform_point(&self->from_earth, dio_earth_from_geodetic(at));
        return TRUE;
    }
    return dio_place_is_on_earth(self) && dio_crs_from_geodetic(self->crs, at, &coordinates) &&
           dio_place_from_system(self, coordinates, world);
}

gboolean dio_place_to_earth(const DioPlace *self, DioVec3 world, DioVec3 *out)
{
    DioGeodetic at;

    if (is_rigid(self))
        *out = dio_mat4_transform_point(&self->to_earth, world);
    else if (dio_place_to_geodetic(self, world, &at))
        *out = dio_earth_from_geodetic(at);
    else
        return FALSE;
    return TRUE;
}

gboolean dio_place_from_earth(const DioPlace *self, DioVec3 earth, DioVec3 *world)
{
    if (!is_rigid(self))
        return dio_place_from_geodetic(self, dio_earth_to_geodetic(earth), world);
    *world = dio_mat4_transform_point(&self->from_earth, earth);
    return TRUE;
}

gboolean dio_place_get_frame(const DioPlace *self, DioVec3 world, DioMat4 *out)
{
    DioVec3 axes[3], at, ahead, behind;

    if (is_rigid(self)) {
        *out = self->to_earth;
        return TRUE;
    }
    for (guint i = 0; i < 3; i++) {
        const DioVec3 step = dio_vec3_scale(dio_mat4_column(&dio_mat4_identity, i), FRAME_STEP);
        if (!dio_place_to_earth(self, dio_vec3_add(world, step), &ahead) ||
            !dio_place_to_earth(self, dio_vec3_sub(world, step), &behind))
            return FALSE;
        axes[i] = dio_vec3_scale(dio_vec3_sub(ahead, behind), 0.5 / FRAME_STEP);
    }
    if (!dio_place_to_earth(self, world, &at))
        return FALSE;
    dio_mat4_from_axes(axes[0], axes[1], axes[2], at, out);
    set_translation(out, dio_vec3_sub(at, dio_mat4_transform_vector(out, world)));
    return TRUE;
}

gboolean dio_place_get_move(const DioPlace *self, const DioPlace *to, DioVec3 world, DioMat4 *out)
{
    DioMat4 own, other;
    DioVec3 there;

    if (!g_ascii_strcasecmp(self->crs->definition, to->crs->definition) &&
        !dio_place_is_geographic(self)) {
        dio_place_from_system(to, self->origin, &there);
        *out = dio_mat4_identity;
        if (self->crs->kind == DIO_CRS_GEOCENTRIC)
            dio_mat4_multiply(&to->from_offsets, &self->to_offsets, out);
        set_translation(out, there);
        return TRUE;
    }
    if (!dio_place_get_frame(self, world, &own) ||
        !dio_place_from_earth(to, dio_mat4_transform_point(&own, world), &there) ||
        !dio_place_get_frame(to, there, &other) || !dio_mat4_invert(&other, &other))
        return FALSE;
    dio_mat4_multiply(&other, &own, out);
    return TRUE;
}

/* A tangent plane is the orthographic projection of the ellipsoid. */
static char *describe_tangent_plane(DioGeodetic at)
{
    char latitude[G_ASCII_DTOSTR_BUF_SIZE], longitude[G_ASCII_DTOSTR_BUF_SIZE];

    return g_strdup_printf(
        "PROJCS[\"ENU\",GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\","
        "6378137.0,298.257223563]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]],"
        "PROJECTION[\"Local\"],PARAMETER[\"False_Easting\",0.0],PARAMETER[\"False_Northing\",0.0],"
        "PARAMETER[\"Scale_Factor\",1.0],PARAMETER[\"Azimuth\",0.0],"
        "PARAMETER[\"Longitude_Of_Center\",%s],PARAMETER[\"Latitude_Of_Center\",%s],"
        "UNIT[\"Meter\",1.0]]",
        g_ascii_formatd(longitude, sizeof longitude, "%.15g", at.longitude),
        g_ascii_formatd(latitude, sizeof latitude, "%.15g", at.latitude));
}

gboolean dio_place_get_map_grid(const DioPlace *self, DioMapGrid *out)
{
    const DioCrs *crs = self->crs;

    if (self->is_globe)
        return FALSE;
    if (crs->kind == DIO_CRS_GEOGRAPHIC || crs->kind == DIO_CRS_GEOCENTRIC)
        *out = (DioMapGrid){{0, 0}, 1};
    else
        *out = (DioMapGrid){{self->origin.x, self->origin.y}, crs->unit.x};
    out->wkt = is_rigid(self) ? describe_tangent_plane(self->tangent) : g_strdup(crs->wkt);
    return TRUE;
}
