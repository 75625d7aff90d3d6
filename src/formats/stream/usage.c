#include "formats/stream/usage.h"

#include "core/error.h"
#include "formats/files.h"
#include "formats/stream/branch.h"
#include "scene/paging/tally.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The generator line is within so many bytes. */
#define HEAD_SIZE 512

static void visit_object(DioObject *object, DioUsedFileFunc func, gpointer data)
{
    const gboolean is_tile = object->type == &dio_proxy_type && ((DioProxy *) object)->waits;
    DioValue value;

    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];

        if (field->kind != DIO_KIND_FILE || field->flags & DIO_FIELD_MULTI)
            continue;
        dio_object_peek_authored(object, field, &value);
        if (value.string && *value.string)
            func(value.string, is_tile, data);
    }
}

static void visit_scene(const DioScene *scene, GHashTable *seen, DioUsedFileFunc func,
                        gpointer data)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    GHashTableIter iter;

    if (!scene || !g_hash_table_add(seen, (gpointer) scene))
        return;
    if (scene->file)
        func(scene->file, FALSE, data);
    for (guint i = 0; scene->parts && i < scene->parts->len; i++)
        func(scene->parts->pdata[i], FALSE, data);
    g_hash_table_iter_init(&iter, dio_scene_get_graph(scene)->rolls[DIO_ROLL_FILED]);
    for (gpointer object; g_hash_table_iter_next(&iter, &object, NULL);)
        g_ptr_array_add(objects, object);
    g_ptr_array_sort(objects, dio_object_compare_ids);
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        visit_object(object, func, data);
        if (object->type == &dio_proxy_type)
            visit_scene(((DioProxy *) object)->scene, seen, func, data);
    }
}

void dio_scene_for_each_file(const DioScene *scene, DioUsedFileFunc func, gpointer data)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    visit_scene(scene, seen, func, data);
}

static void note_file(const char *path, gboolean is_tile, gpointer conversion)
{
    dio_conversion_note_file(conversion, path);
}

void dio_conversion_note_tile(DioConversion *self, const DioScene *tile)
{
    dio_scene_for_each_file(tile, note_file, self);
}

gboolean dio_conversion_may_replace(DioConversion *self, const char *path, GError **error)
{
    return !dio_conversion_uses_file(self, path) ||
           dio_fail(error, DIO_ERROR_REFUSED,
                    _("%s: not overwritten, since the scene’s tiles use it; choose another name"),
                    path);
}

static gboolean is_from_tiles(const char *path)
{
    g_autoptr(DioSource) source = dio_source_open(path, &dio_disk_resolver, NULL);
    char head[HEAD_SIZE + 1] = "";
    const gssize count = source ? dio_source_read(source, head, HEAD_SIZE, 0) : 0;

    for (gssize i = 0; i < count; i++)
        head[i] = (char) (head[i] ? head[i] : ' ');

    const char *generator = strstr(head, DIO_GENERATOR);
    return generator && strstr(generator, DIO_FROM_TILES);
}

static void note_first_tile(const char *path, gboolean is_tile, gpointer conversion)
{
    if (is_tile)
        dio_conversion_note_file(conversion, path);
}

static void hear_tile(DioScene *tile, gpointer conversion)
{
    dio_conversion_note_tile(conversion, tile);
}

gboolean dio_conversion_guard_tiles(DioConversion *self, GError **error)
{
    const DioOutput *output = dio_conversion_get_output(self);
    g_autofree char *target = dio_real_path(output->path);
    GStatBuf old;

    if (!(dio_scene_get_root(output->scene)->traits & DIO_TRAIT_PAGED))
        return TRUE;
    dio_scene_for_each_file(output->scene, note_first_tile, self);
    if (dio_file_is_same(output->scene->file, target) && !dio_format_streams(output->format))
        return TRUE;
    if (g_stat(target, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0 &&
        !dio_conversion_uses_file(self, target) && !is_from_tiles(target))
        dio_scene_tally(output->scene, NULL, NULL, &(DioTileListener){hear_tile, self},
                        output->cancellable);
    return dio_output_goes_on(output, error) &&
           dio_conversion_may_replace(self, output->path, error);
}
