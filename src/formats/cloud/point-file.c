/* A part is named by the number of its tile, and then by the origin. The whole is only a Proxy of
 * part 0, so a project that has it stays right when the file changes. */
#include "formats/cloud/point-file.h"

#include "core/error.h"
#include "formats/cloud/index.h"
#include "formats/cloud/records.h"
#include "formats/cloud/shape.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

#define N_SAMPLES 4096
/* A tile gives way to its children once its points are so many pixels apart. */
#define GRAIN 2.5
#define LEAST_RADIUS 1e-3
#define LARGEST_SIZE 1e8

gboolean dio_points_are_paged(const DioReading *reading, guint64 count)
{
    /* Bytes in memory cannot be come back to. */
    return !reading->source->bytes &&
           (reading->source->part || count > dio_points_get_limits(reading)->most_whole);
}

static gboolean parse_part(const char *part, guint64 *number, DioVec3 *origin)
{
    g_auto(GStrv) words = g_strsplit(part, " ", 5);
    double xyz[3];

    if (g_strv_length(words) != 4 ||
        !g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXUINT32, number, NULL))
        return FALSE;
    for (guint i = 0; i < 3; i++) {
        char *end;

        xyz[i] = g_ascii_strtod(words[i + 1], &end);
        if (*end || !(fabs(xyz[i]) <= G_MAXFLOAT))
            return FALSE;
    }
    *origin = dio_vec3(xyz[0], xyz[1], xyz[2]);
    return TRUE;
}

gboolean dio_points_get_part_origin(const DioReading *reading, DioVec3 *out)
{
    guint64 number;

    return reading->source->part && parse_part(reading->source->part, &number, out);
}

gboolean dio_points_fail_part(const DioReading *reading, GError **error)
{
    return dio_fail(error, DIO_ERROR_NOT_FOUND, _("%s: it has no part “%s”"), reading->source->path,
                    reading->source->part);
}

static DioBound get_bound(const DioIndexTile *tile)
{
    const DioBound bound = dio_aabb_to_bound(&tile->box);

    return (DioBound){bound.center, MAX(bound.radius, LEAST_RADIUS)};
}

static gpointer create(const DioPointFile *self, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(self->reading->scene), type);
}

static gboolean add_proxy(const DioPointFile *self, const DioPointIndex *index, guint32 number,
                          gpointer parent, GError **error)
{
    char origin[3][G_ASCII_DTOSTR_BUF_SIZE];
    DioIndexTile tile;

    if (!dio_point_index_get_tile(index, self, number, &tile, error))
        return FALSE;

    DioProxy *proxy = create(self, &dio_proxy_type);
    proxy->file = g_strdup(self->records.source->path);
    proxy->part = g_strdup_printf("%u %s %s %s", number,
                                  g_ascii_dtostr(origin[0], sizeof *origin, self->origin.x),
                                  g_ascii_dtostr(origin[1], sizeof *origin, self->origin.y),
                                  g_ascii_dtostr(origin[2], sizeof *origin, self->origin.z));
    proxy->center = get_bound(&tile).center;
    proxy->radius = get_bound(&tile).radius;
    dio_object_link(parent, "children", proxy);
    return TRUE;
}

/* Its own points, and in their place from near, its children. */
static gboolean add_tile(DioPointFile *self, const DioPointIndex *index, guint64 number,
                         gpointer root, GError **error)
{
    DioIndexTile tile;

    if (!dio_point_index_get_tile(index, self, number, &tile, error))
        return FALSE;

    const DioBound bound = get_bound(&tile);
    DioNode *shape = dio_point_file_make_shape(
        self, &(DioRecords){index->source, tile.start, tile.count}, bound.center, error);
    if (!shape)
        return FALSE;
    if (tile.n_children == 0) {
        dio_object_link(root, "children", shape);
        return TRUE;
    }

    const double size = MIN(GRAIN * 2 * bound.radius / tile.cell, LARGEST_SIZE);
    DioLod *lod = create(self, &dio_lod_type);
    lod->measure = DIO_LOD_PIXEL_SIZE;
    lod->use_center = lod->paged = lod->from_nearest = TRUE;
    lod->center = bound.center;
    lod->radius = bound.radius;
    dio_object_link(root, "children", lod);
    dio_object_link(lod, "children", shape);
    for (guint32 i = 0; i < tile.n_children; i++)
        if (!add_proxy(self, index, tile.first_child + i, lod, error))
            return FALSE;
    for (guint i = 0; i < lod->group.children.length; i++)
        dio_object_set_named(
            dio_links_at(&lod->group.children, i)->use, "range",
            &DIO_VALUE(VEC2, .vec2 = i == 0 ? (DioVec2){0, size} : (DioVec2){size, G_MAXFLOAT}));
    return TRUE;
}

static gboolean add_all(DioPointFile *self, gpointer root, GError **error)
{
    g_autoptr(GArray) sample = dio_point_file_sample(self, N_SAMPLES, error);
    DioNode *shape =
        sample ? dio_point_file_make_shape(self, &self->records, self->summary.middle, error)
               : NULL;

    if (shape)
        dio_object_link(root, "children", shape);
    return shape != NULL;
}

gboolean dio_point_file_read(DioPointFile *self, GError **error)
{
    const DioSource *source = self->records.source;
    g_auto(DioPointIndex) index = {0};
    guint64 number = 0;
    DioVec3 origin;

    dio_scene_complete(self->reading->scene);

    gpointer root = dio_scene_get_root(self->reading->scene);
    if (!dio_points_are_paged(self->reading, self->records.count))
        return add_all(self, root, error);
    if (source->part && !parse_part(source->part, &number, &origin))
        return dio_points_fail_part(self->reading, error);
    if (!dio_point_index_open(&index, self, error))
        return FALSE;
    return source->part ? add_tile(self, &index, number, root, error)
                        : add_proxy(self, &index, 0, root, error);
}
