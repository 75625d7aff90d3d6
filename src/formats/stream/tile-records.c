#include "formats/stream/tile-records.h"

#include "formats/stream/disk.h"
#include "formats/stream/usage.h"

/* The sections of a record. Each of the files and lines ends with a zero. */
enum { PLACES, FILES, STAMPS, LINES };
/* Its counts. */
enum { BYTES, DEEPEST, HAS_LEVELS, HAS_HOLE };

void dio_harvest_init(DioHarvest *self)
{
    *self = (DioHarvest){g_array_new(FALSE, FALSE, sizeof(guint64)),
                         g_ptr_array_new_with_free_func(g_free)};
}

void dio_harvest_clear(DioHarvest *self)
{
    g_array_unref(self->places);
    g_ptr_array_unref(self->lines);
}

void dio_harvest_take(DioHarvest *self, DioHarvest *other, double weight)
{
    g_array_append_vals(self->places, other->places->data, other->places->len);
    while (other->lines->len > 0)
        g_ptr_array_add(self->lines, g_ptr_array_steal_index(other->lines, other->lines->len - 1));
    self->bytes += weight * other->bytes;
    self->triangles += weight * other->triangles;
    self->deepest = MAX(self->deepest, other->deepest);
    self->has_levels |= other->has_levels;
    self->has_hole |= other->has_hole;
    self->is_makeshift |= other->is_makeshift;
}

void dio_harvest_replace(DioHarvest *self, DioHarvest *coarse)
{
    *self = (DioHarvest){g_array_set_size(self->places, 0), self->lines, .deepest = self->deepest,
                         .is_makeshift = TRUE};
    dio_harvest_take(self, coarse, 1);
}

/* Of the way to it. Where a file on that has changed, so may have all that it hands down. */
static DioDigest make_key(const DioBranch *fork)
{
    g_autoptr(GString) way = g_string_new(NULL);

    g_string_append_len(way, (const char *) &fork->world, sizeof fork->world);
    for (const DioBranch *step = fork; step; step = step->parent) {
        g_string_append_len(way, (const char *) &step->index, sizeof step->index);
        if (step->scene && step->scene->file)
            dio_file_append_stamp(step->scene->file, way);
    }
    return dio_digest(way->str, way->len);
}

static void add_file(const char *path, gboolean is_tile, gpointer files)
{
    g_string_append_len(files, path, (gssize) strlen(path) + 1);
}

static GString *make_stamps(const GString *files)
{
    GString *stamps = g_string_new(NULL);

    for (gsize at = 0; at < files->len; at += strlen(files->str + at) + 1)
        dio_file_append_stamp(files->str + at, stamps);
    return stamps;
}

guint64 dio_tile_record(DioSpool *spool, const DioBranch *fork, const DioScene *scene,
                        const DioHarvest *harvest, GError **error)
{
    g_autoptr(GString) files = g_string_new(NULL), lines = g_string_new(NULL);

    add_file(((const DioProxy *) fork->node)->file, TRUE, files);
    dio_scene_for_each_file(scene, add_file, files);
    for (guint i = 0; i < harvest->lines->len; i++)
        add_file(harvest->lines->pdata[i], FALSE, lines);

    g_autoptr(GString) stamps = make_stamps(files);
    /* What kept a file from being read may have passed, so that record never holds. */
    const DioSpoolRecord head = {
        DIO_RECORD_TILE,
        make_key(fork),
        {harvest->places->len * sizeof(guint64), files->len,
         scene && !harvest->is_makeshift ? stamps->len : 0, lines->len},
        {(guint64) harvest->bytes, harvest->deepest, harvest->has_levels, harvest->has_hole}};
    const void *sections[DIO_N_STORED] = {harvest->places->data, files->str, stamps->str,
                                          lines->str};
    return dio_spool_append(spool, &head, sections, error);
}

/* A record names only earlier ones. 0 stands for any other, and cannot be read. */
static guint64 get_place(const GString *places, gsize index, guint64 before)
{
    guint64 place;

    memcpy(&place, places->str + index * sizeof place, sizeof place);
    return place < before ? place : 0;
}

/* Whether the record at @place and those below it hold. It adds their losses to @lines. */
static gboolean holds(const DioSpool *spool, guint64 place, DioConversion *conversion,
                      GHashTable *lines)
{
    g_autoptr(GString) text = g_string_new(NULL), kept = g_string_new(NULL);
    DioSpoolRecord head;

    if (!dio_spool_read_head(spool, place, &head, NULL))
        return FALSE;
    if (head.kind != DIO_RECORD_TILE)
        return head.kind == DIO_RECORD_FRAGMENT;
    if (!dio_spool_read(spool, place, &head, FILES, text, NULL) ||
        !dio_spool_read(spool, place, &head, STAMPS, kept, NULL))
        return FALSE;

    g_autoptr(GString) stamps = make_stamps(text);
    for (gsize at = 0; at < text->len; at += strlen(text->str + at) + 1)
        dio_conversion_note_file(conversion, text->str + at);
    if (!g_string_equal(stamps, kept) || !dio_spool_read(spool, place, &head, LINES, text, NULL))
        return FALSE;
    for (gsize at = 0; at < text->len; at += strlen(text->str + at) + 1)
        g_hash_table_add(lines, g_strdup(text->str + at));
    if (!dio_spool_read(spool, place, &head, PLACES, text, NULL))
        return FALSE;
    for (gsize i = 0; i < text->len / sizeof place; i++)
        if (!holds(spool, get_place(text, i, place), conversion, lines))
            return FALSE;
    return TRUE;
}

guint64 dio_tile_recall(DioSpool *spool, const DioBranch *fork, DioHarvest *out)
{
    const DioDigest key = make_key(fork);
    const guint64 place = dio_spool_find(spool, &key);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    DioSpoolRecord head;
    GHashTableIter iter;

    if (!place || !dio_spool_read_head(spool, place, &head, NULL) ||
        !holds(spool, place, fork->conversion, lines))
        return 0;
    g_hash_table_iter_init(&iter, lines);
    for (gpointer line; g_hash_table_iter_next(&iter, &line, NULL);)
        dio_conversion_lose(fork->conversion, line);
    out->bytes = (double) head.counts[BYTES];
    out->deepest = (guint) head.counts[DEEPEST];
    out->has_levels = head.counts[HAS_LEVELS] != 0;
    out->has_hole = head.counts[HAS_HOLE] != 0;
    return place;
}

static gboolean add_fragments(const DioSpool *spool, guint64 place, GArray *out, GError **error)
{
    DioSpoolRecord head;

    if (!dio_spool_read_head(spool, place, &head, error))
        return FALSE;
    if (head.kind != DIO_RECORD_TILE) {
        g_array_append_val(out, place);
        return TRUE;
    }

    g_autoptr(GString) places = g_string_new(NULL);
    if (!dio_spool_read(spool, place, &head, PLACES, places, error))
        return FALSE;
    for (gsize i = 0; i < places->len / sizeof place; i++)
        if (!add_fragments(spool, get_place(places, i, place), out, error))
            return FALSE;
    return TRUE;
}

GArray *dio_tile_list_fragments(const DioSpool *spool, const GArray *places, GError **error)
{
    g_autoptr(GArray) fragments = g_array_new(FALSE, FALSE, sizeof(guint64));

    for (guint i = 0; i < places->len; i++)
        if (!add_fragments(spool, g_array_index(places, guint64, i), fragments, error))
            return NULL;
    return g_steal_pointer(&fragments);
}
