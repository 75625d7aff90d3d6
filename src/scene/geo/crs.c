#include "scene/geo/crs.h"
#include "core/error.h"
#include "scene/geo/proj-library.h"

#include <glib/gi18n-lib.h>

#define MAX_DEFINITION 65536
#define MAX_CACHED 16
#define MAX_QUOTED 40

struct DioCrsOperation {
    const DioProj *proj;
    GMutex lock; /* a context is for one thread at a time */
    PJ_CONTEXT *context;
    PJ *pj;
    gboolean has_heights; /* otherwise they pass by PROJ */
};

static void clear(gpointer data)
{
    DioCrs *self = data;
    DioCrsOperation *operation = self->operation;

    if (operation) {
        operation->proj->destroy(operation->pj);
        operation->proj->context_destroy(operation->context);
        g_mutex_clear(&operation->lock);
        g_free(operation);
    }
    g_free(self->definition);
    g_free(self->name);
    g_free(self->wkt);
}

void dio_crs_unref(DioCrs *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean refuse(const DioCrs *self, const char *why, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(self->definition, -1);
    const glong length = g_utf8_strlen(valid, -1);
    g_autofree char *start = g_utf8_substring(valid, 0, MIN(length, MAX_QUOTED));

    return dio_fail(error, DIO_ERROR_SYNTAX, "“%s%s”: %s", g_strdelimit(start, "\r\n", ' '),
                    length > MAX_QUOTED ? "…" : "", why);
}

static gboolean read_tangent(DioCrs *self, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(self->definition + strlen("ENU:"), ",", 4);
    const guint n_parts = g_strv_length(parts);
    gboolean valid = n_parts == 2 || n_parts == 3;
    double numbers[3] = {0};

    for (guint i = 0; valid && i < n_parts; i++) {
        char *end;
        numbers[i] = g_ascii_strtod(g_strstrip(parts[i]), &end);
        valid = end != parts[i] && !*end && isfinite(numbers[i]);
    }
    if (!valid || fabs(numbers[0]) > 90 || fabs(numbers[1]) > 360)
        return refuse(self, _("ENU takes a latitude and then a longitude, in degrees"), error);
    self->kind = DIO_CRS_TANGENT;
    self->tangent = (DioGeodetic){numbers[1], numbers[0], numbers[2]};
    self->name = g_strdup_printf(_("East, north and up from %.6f, %.6f"), numbers[0], numbers[1]);
    return TRUE;
}

/* Takes the kind and the units from @crs and its parts. FALSE if it has no horizontal part. */
static gboolean describe(DioCrs *self, const PJ *crs, guint depth)
{
    DioCrsOperation *operation = self->operation;
    const DioProj *proj = operation->proj;
    PJ_CONTEXT *context = operation->context;
    const PJ_TYPE type = crs ? proj->get_type(crs) : PJ_TYPE_UNKNOWN;

    if (type == PJ_TYPE_BOUND_CRS || type == PJ_TYPE_COMPOUND_CRS) {
        const gboolean bound = type == PJ_TYPE_BOUND_CRS;
        gboolean found = FALSE;
        for (int i = 0; depth < 4 && i < (bound ? 1 : 2); i++) {
            PJ *part =
                bound ? proj->get_source_crs(context, crs) : proj->crs_get_sub_crs(context, crs, i);
            found |= describe(self, part, depth + 1);
            proj->destroy(part);
        }
        return found;
    }

    PJ *axes = crs ? proj->crs_get_coordinate_system(context, crs) : NULL;
    const int n_axes = axes ? proj->cs_get_axis_count(context, axes) : 0;
    double first = 1, last = 1;
    if (n_axes > 0) {
        proj->cs_get_axis_info(context, axes, 0, NULL, NULL, NULL, &first, NULL, NULL, NULL);
        proj->cs_get_axis_info(context, axes, n_axes - 1, NULL, NULL, NULL, &last, NULL, NULL,
                               NULL);
    }
    proj->destroy(axes);

    switch (type) {
    case PJ_TYPE_VERTICAL_CRS:
        self->unit.z = last;
        operation->has_heights = TRUE;
        return FALSE;
    case PJ_TYPE_GEOGRAPHIC_2D_CRS:
    case PJ_TYPE_GEOGRAPHIC_3D_CRS:
        self->kind = DIO_CRS_GEOGRAPHIC;
        first = 1;
        break;
    case PJ_TYPE_GEOCENTRIC_CRS:
        self->kind = DIO_CRS_GEOCENTRIC;
        break;
    case PJ_TYPE_PROJECTED_CRS: {
        const char *const options[] = {"MULTILINE=NO", NULL};
        self->kind = DIO_CRS_PROJECTED;
        self->wkt = g_strdup(proj->as_wkt(context, crs, PJ_WKT1_ESRI, options));
        if (!self->wkt)
            self->wkt = g_strdup(proj->as_wkt(context, crs, PJ_WKT2_2019, options));
        break;
    }
    case PJ_TYPE_ENGINEERING_CRS:
        self->kind = DIO_CRS_LOCAL;
        break;
    default:
        return FALSE;
    }
    operation->has_heights = n_axes == 3;
    self->unit = dio_vec3(first, first, n_axes == 3 ? last : first);
    return TRUE;
}

static PJ *find_way_to_wgs84(const DioCrsOperation *operation, const PJ *crs)
{
    const DioProj *proj = operation->proj;
    PJ_CONTEXT *context = operation->context;
    PJ *target = proj->create(context, operation->has_heights ? "EPSG:4979" : "EPSG:4326");
    PJ *way = target ? proj->create_crs_to_crs_from_pj(context, crs, target, NULL, NULL) : NULL;
    PJ *east_first = way ? proj->normalize_for_visualization(context, way) : NULL;

    proj->destroy(way);
    proj->destroy(target);
    return east_first;
}

static void ignore_message(void *data, int level, const char *message)
{
}

static gboolean is_usable_unit(double metres)
{
    return metres > 1e-9 && metres < 1e9;
}

static gboolean ask_proj(DioCrs *self, const char *text, GError **error)
{
    const DioProj *proj = dio_proj_load(error);
    if (!proj)
        return FALSE;

    DioCrsOperation *operation = self->operation = g_new0(DioCrsOperation, 1);
    operation->proj = proj;
    g_mutex_init(&operation->lock);
    operation->context = proj->context_create();
    proj->log_func(operation->context, NULL, ignore_message);
    /* This overrules PROJ_NETWORK and proj.ini. */
    proj->context_set_enable_network(operation->context, FALSE);
    if (!proj->context_get_database_path(operation->context))
        return refuse(self, _("PROJ’s database, proj.db, is not installed"), error);

    PJ *crs = proj->create(operation->context, text);
    const gboolean known =
        describe(self, crs, 0) && is_usable_unit(self->unit.x) && is_usable_unit(self->unit.z);
    if (known) {
        const char *name = proj->get_name(crs);
        self->name = g_utf8_make_valid(name ? name : "", -1);
        if (self->kind != DIO_CRS_LOCAL)
            operation->pj = find_way_to_wgs84(operation, crs);
    }
    proj->destroy(crs);
    if (!known)
        return refuse(self, _("PROJ knows no such system of positions"), error);
    if (self->kind != DIO_CRS_LOCAL && !operation->pj)
        return refuse(self, _("PROJ cannot convert it to latitude and longitude"), error);
    return TRUE;
}

static gboolean read_definition(DioCrs *self, GError **error)
{
    const char *text = self->definition;

    if (strlen(text) > MAX_DEFINITION)
        return refuse(self, _("it is longer than 64 kB"), error);
    if (matches("^ENU:", text))
        return read_tangent(self, error);
    /* A scene must not choose the files that PROJ opens. */
    if (matches("[=\"@,]\\s*[.~]?/|\\.\\./", text))
        return refuse(self, _("it names a file by its path"), error);
    if (matches("^LOCAL(_CS\\b|:|$)", text)) {
        /* Only a unit is worth PROJ, and what programs write here is often not quite WKT. */
        if (!matches("UNIT\\s*\\[", text) || !ask_proj(self, text, NULL))
            self->unit = dio_vec3(1, 1, 1);
        self->kind = DIO_CRS_LOCAL;
        g_free(self->name);
        self->name = g_strdup(_("Local coordinates"));
        return TRUE;
    }
    if (matches("^\\+(proj|init)=", text)) {
        g_autofree char *whole = g_strconcat(text, " +type=crs", NULL);
        return ask_proj(self, whole, error);
    }
    if (matches("^\\w+:\\w+(\\+(\\w+:)?\\w+)?$", text)) {
        g_autofree char *upper = g_ascii_strup(text, -1);
        return ask_proj(self, upper, error);
    }
    /* PROJ would take any other words for part of some system's name. */
    if (matches("^(\\w+\\s*\\[|urn:ogc:)", text))
        return ask_proj(self, text, error);
    return refuse(self, _("it is none of EPSG:number, ENU:latitude,longitude, WKT and LOCAL"),
                  error);
}

/* The last few answers, refusals too, most recent first. */
typedef struct {
    DioCrs *crs;
    GError *error;
} Answer;

static GMutex cache_lock;
static GQueue cache = G_QUEUE_INIT;

static int compare_definition(gconstpointer answer, gconstpointer definition)
{
    return strcmp(((const Answer *) answer)->crs->definition, definition);
}

DioCrs *dio_crs_get(const char *definition, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(definition));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache_lock);
    GList *found = g_queue_find_custom(&cache, text, compare_definition);
    Answer *answer = found ? found->data : g_new0(Answer, 1);

    if (found) {
        g_queue_delete_link(&cache, found);
    } else {
        answer->crs = g_atomic_rc_box_new0(DioCrs);
        answer->crs->definition = g_steal_pointer(&text);
        answer->crs->unit = dio_vec3(1, 1, 1);
        read_definition(answer->crs, &answer->error);
    }
    g_queue_push_head(&cache, answer);
    if (cache.length > MAX_CACHED) {
        Answer *oldest = g_queue_pop_tail(&cache);
        dio_crs_unref(oldest->crs);
        g_clear_error(&oldest->error);
        g_free(oldest);
    }
    if (!answer->error)
        return g_atomic_rc_box_acquire(answer->crs);
    g_propagate_error(error, g_error_copy(answer->error));
    return NULL;
}

/* The caller holds the lock. */
static gboolean convert(const DioCrs *self, PJ_DIRECTION direction, DioVec3 from, DioVec3 *out)
{
    const DioCrsOperation *operation = self->operation;
    const double height = operation->has_heights ? from.z : 0;

    if (!isfinite(from.x + from.y + from.z))
        return FALSE;
    operation->proj->errno_reset(operation->pj);
    const PJ_COORD to = operation->proj->trans(operation->pj, direction,
                                               (PJ_COORD){{from.x, from.y, height, HUGE_VAL}});
    *out = dio_vec3(to.v[0], to.v[1], to.v[2]);
    if (!operation->has_heights)
        out->z = direction == PJ_FWD ? from.z * self->unit.z : from.z / self->unit.z;
    return isfinite(out->x + out->y + out->z);
}

gboolean dio_crs_to_geodetic(const DioCrs *self, DioVec3 coordinates, DioGeodetic *out)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->operation->lock);
    DioVec3 at;

    if (!convert(self, PJ_FWD, coordinates, &at) || fabs(at.y) > 90)
        return FALSE;
    *out = (DioGeodetic){at.x, at.y, at.z};
    return TRUE;
}

gboolean dio_crs_from_geodetic(const DioCrs *self, DioGeodetic at, DioVec3 *out)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->operation->lock);
    return convert(self, PJ_INV, dio_vec3(at.longitude, at.latitude, at.height), out);
}

const char *dio_crs_get_caveat(const DioCrs *self, DioVec3 coordinates)
{
    DioCrsOperation *operation = self->operation;
    const DioProj *proj = operation->proj;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&operation->lock);
    DioVec3 at;

    if (!convert(self, PJ_FWD, coordinates, &at))
        return NULL;
    PJ *used = proj->trans_get_last_used_operation(operation->pj);
    const char *name = used ? proj->get_name(used) : NULL;
    const gboolean lacks_geoid = name && matches("ballpark vertical", name);
    const gboolean is_rough =
        used && proj->coordoperation_has_ballpark_transformation(operation->context, used);
    proj->destroy(used);
    if (lacks_geoid)
        return _("PROJ lacks this system’s geoid, so heights on Earth may be up to 100 m off");
    return is_rough ? _("PROJ knows no shift from this system’s datum to WGS 84, and applies none")
                    : NULL;
}
