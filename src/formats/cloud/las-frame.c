#include "formats/cloud/las-frame.h"

#include <glib/gi18n-lib.h>

/* GeoTIFF's codes. */
#define USER_DEFINED 32767
enum { MODEL_PROJECTED = 1 };
enum { UNIT_METRE = 9001, UNIT_FOOT, UNIT_US_FOOT };

/* Writers mix up the two feet, which differ by far less. The system's own is then right. */
#define SAME_UNIT 1e-4
/* Further from zero, the third coordinate is no height. */
#define HIGHEST 50000

static gboolean is_code(guint code)
{
    return code > 0 && code < USER_DEFINED;
}

/* In metres; 0 if it is not known. */
static double get_unit(guint code)
{
    return code == UNIT_METRE     ? 1
           : code == UNIT_FOOT    ? 0.3048
           : code == UNIT_US_FOOT ? 1200 / 3937.0
                                  : 0;
}

/* What the header may mean, the likeliest first. Old files name vertical datums, not systems. */
static GPtrArray *list_systems(const DioLasHeader *header)
{
    const DioGeoKeys *keys = &header->keys;
    const guint code =
        keys->projected || keys->model == MODEL_PROJECTED ? keys->projected : keys->geographic;
    GPtrArray *systems = g_ptr_array_new_with_free_func(g_free);

    if (is_code(code) && is_code(keys->vertical))
        g_ptr_array_add(systems, g_strdup_printf("EPSG:%u+%u", code, keys->vertical));
    if (is_code(code))
        g_ptr_array_add(systems, g_strdup_printf("EPSG:%u", code));
    if (header->wkt)
        g_ptr_array_insert(systems, header->prefers_wkt ? 0 : -1, g_strdup(header->wkt));
    return systems;
}

/* Takes a coordinate in the @stated unit to one in the system's @own. */
static double get_factor(double stated, double own)
{
    return stated > 0 && fabs(stated / own - 1) > SAME_UNIT ? stated / own : 1;
}

static DioVec3 multiply(DioVec3 a, DioVec3 b)
{
    return dio_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static gboolean take_system(DioLasFrame *self, const char *crs, const DioGeoKeys *keys,
                            DioVec3 near, const DioVec3 *given, GError **error)
{
    g_autoptr(DioPlace) probe = dio_place_new(crs, dio_vec3(0, 0, 0), error);
    DioMat4 own = dio_mat4_identity;

    if (!probe)
        return FALSE;

    const gboolean is_flat = dio_place_get_offsets_to_world(probe, &own);
    const double across = is_flat ? get_factor(get_unit(keys->unit), own.m[0]) : 1;
    const double up = get_unit(keys->vertical_unit ? keys->vertical_unit : keys->unit);
    const DioVec3 units = {across, across, get_factor(up, is_flat ? own.m[10] : 1)};
    const DioVec3 at = multiply(near, units);
    const double grain = is_flat ? 1 : 1000;
    const DioVec3 origin =
        given ? *given
              : dio_vec3(round(at.x * grain) / grain + 0.0, round(at.y * grain) / grain + 0.0,
                         fabs(at.z) > HIGHEST ? round(at.z) : 0);
    g_autoptr(DioPlace) place = dio_place_new(crs, origin, error);

    if (!place)
        return FALSE;
    *self = (DioLasFrame){g_strdup(crs), origin, units};
    if (!dio_place_get_offsets_to_world(place, &self->matrix))
        self->geographic = g_steal_pointer(&place);
    return TRUE;
}

void dio_las_frame_init(DioLasFrame *self, const DioLasHeader *header, DioMeshFile *file,
                        DioVec3 near, const DioVec3 *origin)
{
    const DioGeoKeys *keys = &header->keys;
    g_autoptr(GPtrArray) systems = list_systems(header);
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < systems->len; i++) {
        const char *crs = systems->pdata[i];
        const gboolean is_wkt = g_strcmp0(crs, header->wkt) == 0;

        g_clear_error(&error);
        if (take_system(self, crs, is_wkt ? &(DioGeoKeys){0} : keys, near, origin, &error))
            return;
    }
    if (error)
        dio_mesh_file_remark(file, 0, _("its coordinate system is left out: %s"), error->message);
    else if (keys->projected || keys->geographic)
        dio_mesh_file_remark(file, 0, _("its coordinate system is left out: %s"),
                             _("it has neither an EPSG code nor WKT"));

    const double across = get_factor(get_unit(keys->unit), 1);
    const double up = keys->vertical_unit ? get_factor(get_unit(keys->vertical_unit), 1) : across;
    *self = (DioLasFrame){.units = {across, across, up}, .matrix = dio_mat4_identity};
}

void dio_las_frame_clear(DioLasFrame *self)
{
    g_clear_pointer(&self->crs, g_free);
    g_clear_pointer(&self->geographic, dio_place_unref);
}

void dio_las_frame_apply(const DioLasFrame *self, DioVec3 *points, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        const DioVec3 at = multiply(points[i], self->units);

        if (!self->geographic)
            points[i] = dio_mat4_transform_vector(&self->matrix, dio_vec3_sub(at, self->origin));
        else if (!dio_place_from_system(self->geographic, at, &points[i]))
            points[i] = dio_vec3(0, 0, 0);
    }
}
