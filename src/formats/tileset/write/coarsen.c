/* The level above some tiles. */
#include "formats/export/hash.h"
#include "formats/tileset/write/lump.h"
#include "formats/tileset/write/pictures.h"

/* Ground can do with few triangles, but things that are made of few fall apart with fewer. */
#define MIN_FOR_SHEETS 2048
#define MIN_FOR_THINGS 8192
#define MAX_PRIMITIVES 32768
#define MIN_SHARE 4
/* Of all the colour maps of a tile. */
#define MAX_TEXELS (1024.0 * 1024)

/* What the patches that become one mesh have in common. It is compared by its bytes. */
typedef struct {
    DioFinish finish;
    gsize kind, has_normals, has_colors;
} Likeness;

typedef struct {
    Likeness likeness;
    DioLump lump;
} Heap;

static guint hash_likeness(gconstpointer key)
{
    return dio_hash_memory(key, sizeof(Likeness));
}

static gboolean are_alike(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Likeness)) == 0;
}

static void heap_free(gpointer data)
{
    dio_lump_clear(&((Heap *) data)->lump);
    g_free(data);
}

static GPtrArray *sort_into_heaps(const DioCargo *self)
{
    const DioAabb box = dio_cargo_measure(self, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_likeness, are_alike);
    GPtrArray *heaps = g_ptr_array_new_with_free_func(heap_free);

    for (guint i = 0; i < self->patches->len * DIO_N_PATCH_KINDS; i++) {
        const DioPatch *patch = dio_cargo_at(self, i / DIO_N_PATCH_KINDS);
        Heap wanted = {{*patch->finish, i % DIO_N_PATCH_KINDS, patch->piece.normals != NULL,
                        patch->piece.colors != NULL}};

        if (!*dio_patch_list(patch, wanted.likeness.kind))
            continue;
        wanted.likeness.finish.name = NULL;
        wanted.likeness.finish.keeper = NULL;

        Heap *heap = g_hash_table_lookup(known, &wanted);
        if (!heap) {
            heap = g_memdup2(&wanted, sizeof wanted);
            dio_lump_init(&heap->lump, wanted.likeness.kind, dio_aabb_center(&box));
            g_hash_table_add(known, heap);
            g_ptr_array_add(heaps, heap);
        }
        dio_lump_add(&heap->lump, patch);
    }
    return heaps;
}

/* Keeps the materials, each with smaller pictures of its own. */
static void thin(const DioCargo *self, double share, DioCargo *out)
{
    g_autoptr(GPtrArray) heaps = sort_into_heaps(self);
    g_autoptr(GHashTable) reduced = g_hash_table_new(NULL, NULL);
    guint n_pictures = 0;

    for (guint i = 0; i < heaps->len; i++)
        n_pictures += ((Heap *) heaps->pdata[i])->likeness.finish.maps->texture != NULL;
    for (guint i = 0; i < heaps->len; i++) {
        Heap *heap = heaps->pdata[i];
        DioFinish *finish =
            dio_cargo_keep(out, g_memdup2(&heap->likeness.finish, sizeof *finish), g_free);
        const gsize count = heap->lump.indices->len / (heap->lump.kind + 1);

        for (DioFinishMap *map = finish->maps; map < finish->maps + DIO_N_MAPS; map++) {
            if (map->texture && !g_hash_table_contains(reduced, map->texture))
                g_hash_table_insert(
                    reduced, (gpointer) map->texture,
                    dio_cargo_add_reduced(out, map->texture, MAX_TEXELS / MAX(n_pictures, 1)));
            map->texture =
                map->uv_set < DIO_LUMP_UV_SETS ? g_hash_table_lookup(reduced, map->texture) : NULL;
            map->drops_alpha = FALSE;
        }
        dio_lump_simplify(&heap->lump, (gsize) fmax((double) count * share, MIN_SHARE));
        dio_lump_finish(&heap->lump, finish, out);
    }
}

/* Whether a picture of it from above can stand for its material. */
static gboolean is_sheet(const DioPatch *patch)
{
    const DioFinish *finish = patch->finish;

    return finish->maps[DIO_MAP_BASE_COLOR].texture && finish->alpha_mode == DIO_ALPHA_OPAQUE &&
           finish->maps[DIO_MAP_BASE_COLOR].uv_set < DIO_LUMP_UV_SETS &&
           (finish->unlit || (!dio_finish_glows(finish) && finish->metallic == 0)) &&
           !patch->piece.lines && !patch->piece.points;
}

static double choose_share(double count, double least)
{
    return CLAMP(count / 4, least, MAX_PRIMITIVES) / fmax(count, 1);
}

DioCargo *dio_cargo_coarsen(const DioCargo *self)
{
    const double count = (double) dio_cargo_count_primitives(self);
    const double share = choose_share(count, MIN_FOR_SHEETS);
    g_autoptr(DioCargo) rest = dio_cargo_new();
    DioCargo *out = dio_cargo_new();

    for (guint i = 0; i < self->patches->len; i++)
        if (!is_sheet(dio_cargo_at(self, i)))
            dio_cargo_add(rest, dio_cargo_at(self, i));
    for (gboolean unlit = FALSE; unlit <= TRUE; unlit++) {
        DioCargo *sheets = dio_cargo_new();

        for (guint i = 0; i < self->patches->len; i++)
            if (is_sheet(dio_cargo_at(self, i)) && dio_cargo_at(self, i)->finish->unlit == unlit)
                dio_cargo_add(sheets, dio_cargo_at(self, i));
        if (dio_cargo_is_empty(sheets) ||
            dio_cargo_drape(
                sheets,
                (gsize) fmax((double) dio_cargo_count_primitives(sheets) * share, MIN_SHARE), out))
            dio_cargo_free(sheets);
        else
            dio_cargo_absorb(rest, sheets);
    }
    thin(rest, choose_share(count, MIN_FOR_THINGS), out);
    return out;
}
