#include "formats/tileset/levels.h"

#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

/* The screen-space error, in pixels, at which a tile is refined. */
#define MAX_ERROR 16
/* Pixels across. A tile that claims no error is refined when the eye is inside it. */
#define LATEST 1e7
/* One that has nothing of its own to show is refined from here on, whatever its error. */
#define LATEST_IF_EMPTY 32
#define ENDLESS 1e30
/* At 0, a Proxy would not wait. */
#define LEAST_RADIUS 1e-6
#define MAX_TIMES 100000
/* See DioTilePart. An implicit tree counts for all of them. */
#define MAX_FORKS 12

static gboolean is_usable(DioBound bound)
{
    return bound.radius >= 0 &&
           dio_vec3_length(bound.center) + bound.radius < 100 * DIO_TILE_MAX_NUMBER;
}

gboolean dio_tile_level_begin(DioTileLevel *self, DioBound bound, gboolean is_region, guint line)
{
    DioMat4 back;

    if (is_region && self->part.is_adrift) {
        dio_tile_problem(self->reader, line,
                         _("a region lies below too many tilesets with transforms of their own, "
                           "and is left out"));
        return FALSE;
    }
    if (is_region)
        bound = dio_mat4_invert(&self->part.frame, &back) ? dio_bound_transform(bound, &back)
                                                          : DIO_BOUND_EMPTY;
    if (!is_usable(bound)) {
        dio_tile_problem(self->reader, line,
                         _("tiles without a valid “boundingVolume” or “transform” are left out"));
        return FALSE;
    }
    self->bound = (DioBound){bound.center, MAX(bound.radius, LEAST_RADIUS)};
    self->contents = g_ptr_array_new();
    self->children = g_ptr_array_new();
    return TRUE;
}

static DioNode *make_proxy(const DioTileLevel *self, const char *path, const DioTilePart *part)
{
    DioProxy *proxy = dio_tile_create(self->reader, &dio_proxy_type);

    proxy->file = g_strdup(path);
    proxy->part = dio_tile_part_to_string(part);
    proxy->center = self->bound.center;
    proxy->radius = self->bound.radius;
    return DIO_NODE(proxy);
}

/* What a file that may be a tileset needs to know. */
static void describe_outside(const DioTileLevel *self, guint32 times, DioTilePart *out)
{
    const DioTileIndex *index = self->index;
    const DioTilePart *own = &self->part;

    out->times = times;
    out->adds = own->adds;
    out->replaces = own->replaces;
    out->is_adrift = own->is_adrift || (own->forks >= MAX_FORKS && index->matrices->len > 0);
    if (out->is_adrift || dio_mat4_near(&own->frame, &dio_mat4_identity, 0))
        return;

    const guint more = index->tilings->len > 0 ? MAX_FORKS
                       : index->n_external > 1 ? g_bit_storage(index->n_external - 1)
                                               : 0;
    out->frame = own->frame;
    out->forks = MIN(MIN(own->forks, MAX_FORKS) + more, MAX_FORKS);
}

void dio_tile_level_add_content(DioTileLevel *self, const char *uri, guint32 number)
{
    DioTileReader *reader = self->reader;
    const gboolean is_data = dio_tile_uri_is_data(uri);
    g_autofree char *path = is_data ? g_strdup(reader->path) : dio_tile_find(reader, uri);
    DioTilePart part;

    if (!path)
        return;
    if (!is_data && g_str_equal(path, reader->path)) {
        dio_tile_problem(reader, 0, _("a tile names the tileset that it is in, and is left out"));
        return;
    }

    const guint64 times =
        (guint64) self->part.times * MAX(dio_tile_index_count_uses(self->index, uri), 1);
    if (times > MAX_TIMES) {
        dio_tile_problem(reader, 0, _("a tileset would show more than %d times, and is left out"),
                         MAX_TIMES);
        return;
    }
    dio_tile_part_init(&part);
    part.up = self->index->has_up ? self->index->up : self->part.up;
    if (is_data)
        part.data = number;
    else if (!dio_tile_uri_is_model(uri))
        describe_outside(self, (guint32) times, &part);

    DioNode *proxy = make_proxy(self, path, &part);
    if (!is_data)
        proxy->object.name = g_utf8_make_valid(strrchr(path, '/') + 1, -1);
    g_ptr_array_add(self->contents, proxy);
}

DioTilePart dio_tile_level_hand_down(const DioTileLevel *self)
{
    DioTilePart part = self->part;

    if (self->contents->len > 0)
        part.replaces = !part.adds;
    return part;
}

void dio_tile_level_add_child(DioTileLevel *self, DioNode *child)
{
    if (child)
        g_ptr_array_add(self->children, child);
}

static void add_level(DioLod *lod, const GPtrArray *nodes, double from, double to)
{
    for (guint i = 0; i < nodes->len; i++)
        ((DioLodUse *) dio_tile_adopt(lod, nodes->pdata[i])->use)->range = (DioVec2){from, to};
}

/* The error is MAX_ERROR pixels when the sphere is so many across. Without one, that is at once. */
static double find_threshold(const DioTileLevel *self)
{
    const double latest = self->contents->len > 0 ? LATEST : LATEST_IF_EMPTY;

    if (isnan(self->error))
        return MAX_ERROR;
    return self->error > 0 ? CLAMP(MAX_ERROR * 2 * self->bound.radius / self->error, 1e-6, latest)
                           : latest;
}

DioNode *dio_tile_level_end(DioTileLevel *self)
{
    g_autoptr(GPtrArray) contents = self->contents, children = self->children;

    if (children->len == 0)
        return dio_tile_gather(self->reader, contents);
    if (contents->len == 0 && self->part.replaces)
        return dio_tile_gather(self->reader, children);

    const double threshold = find_threshold(self);
    DioLod *lod = dio_tile_create(self->reader, &dio_lod_type);

    lod->measure = DIO_LOD_PIXEL_SIZE;
    lod->use_center = lod->paged = lod->from_nearest = TRUE;
    lod->center = self->bound.center;
    lod->radius = self->bound.radius;
    add_level(lod, contents, 0, self->part.adds ? ENDLESS : threshold);
    add_level(lod, children, threshold, ENDLESS);
    return DIO_NODE(lod);
}

DioNode *dio_tile_level_defer(DioTileLevel *self, guint32 at, DioTileCell cell)
{
    DioTilePart part = self->part;

    part.at = at;
    part.cell = cell;
    g_ptr_array_add(self->contents, make_proxy(self, self->reader->path, &part));
    return dio_tile_level_end(self);
}
