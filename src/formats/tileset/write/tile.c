#include "formats/tileset/write/tile.h"

#include "core/parallel.h"
#include "formats/export/bake/bake.h"
#include "formats/export/export.h"
#include "formats/export/picture.h"

/* Viewers refine a tile when its error is 16 pixels, so a texel grows to 2 pixels, and the gaps
 * between points to about 4. */
#define TEXELS_PER_ERROR 8
#define GAPS_PER_ERROR 6
/* Of its size: levels that differ only in colour must be refined too. */
#define LEAST_ERROR 1e-3
/* Pictures count as coarser from this ratio on. */
#define COARSER 1.25
#define MAX_TILES 100
#define MAX_NAME 80
#define MIN_SHARED_PICTURE 16384
#define MAX_CUTS 24

void dio_out_tile_free(DioOutTile *self)
{
    if (!self)
        return;
    g_free(self->uri);
    g_free(self->mesh);
    g_clear_pointer(&self->children, g_ptr_array_unref);
    g_clear_pointer(&self->samples, g_array_unref);
    dio_cargo_free(self->cargo);
    g_free(self);
}

GPtrArray *dio_out_tiles_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) dio_out_tile_free);
}

/* Names have only digits. */
static guint64 digest_to_number(gconstpointer data, gsize size)
{
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, data, size);
    return g_ascii_strtoull(digest + strlen(digest) / 2, NULL, 16);
}

char *dio_out_tile_name_child(const char *name, guint index)
{
    if (strlen(name) < MAX_NAME)
        return g_strdup_printf("%s-%u", name, index);
    return g_strdup_printf("1%" G_GUINT64_FORMAT "-%u", digest_to_number(name, strlen(name)),
                           index);
}

static void put(const DioTiling *tiling, const char *file, GBytes *contents)
{
    g_autoptr(GError) error = NULL;

    if (!dio_shelf_put(tiling->shelf, file, contents, &error))
        dio_conversion_fail(tiling->conversion, error);
}

static char *place_picture(GBytes *contents, gconstpointer tiling)
{
    const DioPictureKind *kind = dio_picture_find_kind(contents);
    const gsize size = g_bytes_get_size(contents);

    if (size < MIN_SHARED_PICTURE || !*kind->signature || kind->gltf_extension)
        return NULL;

    char *file =
        g_strdup_printf("%" G_GUINT64_FORMAT "%s",
                        digest_to_number(g_bytes_get_data(contents, NULL), size), kind->extension);
    put(tiling, file, contents);
    return file;
}

static void put_cargo(const DioTiling *tiling, const DioBranch *branch, const char *file,
                      const DioCargo *cargo)
{
    g_autoptr(DioBake) bake = dio_bake_new_empty(branch, DIO_BAKE_LOOKS);
    g_autoptr(GError) error = NULL;

    bake->place_picture = tiling->shares_pictures ? place_picture : NULL;
    bake->picture_data = tiling;
    for (guint i = 0; i < cargo->patches->len; i++) {
        const DioPatch *patch = dio_cargo_at(cargo, i);
        DioBakedPiece piece = patch->piece;

        piece.geometry = NULL;
        piece.origin = dio_vec3(0, 0, 0);
        dio_bake_add_piece(bake, &piece, patch->finish, &patch->world);
    }

    g_autoptr(GBytes) contents = dio_gltf_encode(bake, &error);
    if (contents)
        put(tiling, file, contents);
    else
        dio_conversion_fail(tiling->conversion, error);
}

void dio_out_tile_set_apart(DioOutTile *self, const DioTiling *tiling, const char *name)
{
    g_autoptr(GBytes) json = dio_out_tile_to_json(self, "", NULL);

    g_free(self->uri);
    self->uri = g_strconcat(name, ".json", NULL);
    put(tiling, self->uri, json);
    g_clear_pointer(&self->children, g_ptr_array_unref);
    self->count = 1;
}

/* How far @inner reaches out of @outer. */
static double measure_overhang(const DioAabb *inner, const DioAabb *outer)
{
    const DioVec3 below = dio_vec3_sub(outer->min, inner->min);
    const DioVec3 above = dio_vec3_sub(inner->max, outer->max);

    return fmax(fmax(fmax(below.x, above.x), fmax(below.y, above.y)), fmax(below.z, above.z));
}

static gboolean is_only_points(const DioCargo *cargo)
{
    for (guint i = 0; i < cargo->patches->len; i++)
        if (dio_cargo_at(cargo, i)->piece.triangles || dio_cargo_at(cargo, i)->piece.lines)
            return FALSE;
    return TRUE;
}

/* A child's distance from the content adds to its own error. @self has its own box and texel. */
static double measure_error(const DioOutTile *self, const DioCargo *cargo, const DioAabb *below,
                            double finest)
{
    g_autoptr(DioGapIndex) gauge = dio_gap_index_new(cargo, dio_aabb_center(&self->box));
    const gboolean is_cloud = is_only_points(cargo);
    double error = fmax(LEAST_ERROR * dio_vec3_distance(below->min, below->max),
                        measure_overhang(&self->box, below));

    if (finest > 0 && self->texel > COARSER * finest)
        error = fmax(error, TEXELS_PER_ERROR * self->texel);
    for (guint i = 0; i < self->children->len; i++) {
        const DioOutTile *child = self->children->pdata[i];
        const double own = is_cloud ? 0 : child->error, weight = is_cloud ? GAPS_PER_ERROR : 1;

        error = fmax(error, child->error);
        if (child->samples)
            error =
                own + weight * dio_gap_index_measure(gauge, child->samples, (error - own) / weight);
        error = fmax(error, child->error);
    }
    return error;
}

static void adopt(DioOutTile *self, const DioCargo *cargo)
{
    DioAabb below = DIO_AABB_EMPTY;
    double finest = 0;

    for (guint i = 0; i < self->children->len; i++) {
        const DioOutTile *child = self->children->pdata[i];

        dio_aabb_add(&below, &child->box);
        self->error = fmax(self->error, child->error);
        self->count += child->count;
        if (child->texel > 0 && (finest == 0 || child->texel < finest))
            finest = child->texel;
    }
    self->error = self->mesh ? measure_error(self, cargo, &below, finest)
                             : fmax(self->error, dio_vec3_distance(below.min, below.max));
    self->texel = finest;
    dio_aabb_add(&self->box, &below);
    for (guint i = 0; i < self->children->len; i++) {
        DioOutTile *child = self->children->pdata[i];

        g_clear_pointer(&child->samples, g_array_unref);
        g_clear_pointer(&child->cargo, dio_cargo_free);
    }
}

static void drop_gaps(GPtrArray *tiles)
{
    for (guint i = tiles ? tiles->len : 0; i-- > 0;)
        if (!tiles->pdata[i])
            g_ptr_array_remove_index(tiles, i);
}

DioOutTile *dio_out_tile_new(const DioTiling *tiling, const DioBranch *branch, const char *name,
                             const DioCargo *cargo, GPtrArray *children)
{
    g_autoptr(DioOutTile) self = g_new(DioOutTile, 1);

    drop_gaps(children);
    *self = (DioOutTile){DIO_AABB_EMPTY, .children = children, .count = 1,
                         .samples = g_array_new(FALSE, FALSE, sizeof(DioVec3))};
    if (children && children->len == 0)
        g_clear_pointer(&self->children, g_ptr_array_unref);
    if (cargo)
        self->box = dio_cargo_measure(cargo, self->samples);
    if ((dio_aabb_is_empty(&self->box) && !self->children) ||
        !dio_conversion_goes_on(tiling->conversion, NULL))
        return NULL;
    if (cargo && !dio_aabb_is_empty(&self->box)) {
        self->texel = dio_cargo_measure_texel(cargo);
        self->mesh = g_strconcat(name, ".glb", NULL);
        self->uri = g_strdup(self->mesh);
        put_cargo(tiling, branch, self->mesh, cargo);
    }
    if (self->children)
        adopt(self, cargo);
    if (self->count > MAX_TILES)
        dio_out_tile_set_apart(self, tiling, name);
    return g_steal_pointer(&self);
}

DioOutTile *dio_out_tile_merge(const DioTiling *tiling, const DioBranch *branch, const char *name,
                               GPtrArray *children)
{
    g_autoptr(GPtrArray) taken = children;
    g_autoptr(DioCargo) all = dio_cargo_new();

    drop_gaps(children);
    if (children->len == 0 || !dio_conversion_goes_on(tiling->conversion, NULL))
        return NULL;
    if (children->len == 1)
        return g_ptr_array_steal_index(children, 0);
    for (guint i = 0; i < children->len; i++) {
        DioOutTile *child = children->pdata[i];

        if (child->cargo)
            dio_cargo_absorb(all, g_steal_pointer(&child->cargo));
    }

    g_autoptr(DioCargo) coarse = dio_cargo_coarsen(all);
    DioOutTile *self = dio_out_tile_new(tiling, branch, name, coarse, g_steal_pointer(&taken));
    if (self)
        self->cargo = g_steal_pointer(&coarse);
    return self;
}

typedef struct {
    const DioTiling *tiling;
    const DioBranch *branch;
    const char *name;
    double share;
    guint depth;
    GPtrArray *cargoes, *tiles;
} Division;

static DioOutTile *divide(Division self, DioCargo *cargo);

static void divide_share(guint index, gpointer data)
{
    const Division *self = data;
    g_autofree char *name = dio_out_tile_name_child(self->name, index);
    g_autoptr(DioCargo) cargo = g_steal_pointer(&self->cargoes->pdata[index]);
    DioOutTile *tile = divide((Division){self->tiling, self->branch, name,
                                         self->share / self->cargoes->len, self->depth + 1},
                              cargo);

    if (tile && !tile->cargo)
        tile->cargo = g_steal_pointer(&cargo);
    self->tiles->pdata[index] = tile;
}

static DioOutTile *divide(Division self, DioCargo *cargo)
{
    if (!dio_conversion_goes_on(self.tiling->conversion, NULL))
        return NULL;

    g_autoptr(GPtrArray) cargoes =
        self.depth < MAX_CUTS && dio_cargo_is_heavy(cargo) ? dio_cargo_cut(cargo) : NULL;
    if (!cargoes) {
        DioTiling tiling = *self.tiling;

        /* The pieces of a mesh all need its picture. */
        tiling.shares_pictures = self.depth > 0;
        if (self.depth > 0)
            dio_cargo_compact(cargo);
        if (self.share > 0)
            dio_conversion_advance(self.tiling->conversion, self.share);
        return dio_out_tile_new(&tiling, self.branch, self.name, cargo, NULL);
    }
    self.cargoes = cargoes;
    self.tiles = dio_out_tiles_new();
    g_ptr_array_set_size(self.tiles, (int) cargoes->len);
    dio_parallel_for(cargoes->len, divide_share, &self);
    return dio_out_tile_merge(self.tiling, self.branch, self.name, self.tiles);
}

DioOutTile *dio_out_tile_divide(const DioTiling *tiling, const DioBranch *branch, const char *name,
                                DioCargo *cargo, double share)
{
    DioOutTile *self = divide((Division){tiling, branch, name, share}, cargo);

    if (self)
        g_clear_pointer(&self->cargo, dio_cargo_free);
    return self;
}
