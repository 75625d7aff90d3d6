#include "formats/flt/flt.h"

#include "formats/flt/nodes.h"
#include "formats/flt/textures.h"
#include "formats/osg/map/import.h"

#include <glib/gi18n-lib.h>

/* What even the smallest file may spend. */
#define FREE_STEPS (64 << 20)

static void free_file(gpointer file)
{
    if (file)
        dio_flt_file_free(file);
}

static void list_left_out(DioOsgReading *reading, GHashTable *left_out)
{
    g_autoptr(GList) sorted =
        g_list_sort(g_hash_table_get_keys(left_out), (GCompareFunc) g_strcmp0);

    for (const GList *each = sorted; each; each = each->next) {
        DioProblem *notice = dio_problems_add(reading->problems, reading->path, 0, NULL,
                                              _("left out: %s"), (const char *) each->data);
        if (notice)
            notice->is_notice = TRUE;
        ((DioOsgImport *) reading)->scene->incomplete = TRUE;
    }
}

static void read_records(DioOsgReading *reading)
{
    g_autoptr(DioFltFile) file =
        dio_flt_file_read(reading->source, reading->cancellable, &reading->error);
    if (!file)
        return;

    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify) dio_source_free);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_file);
    g_autoptr(GHashTable) left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) textures =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) dio_flt_texture_free);
    g_autoptr(GHashTable) alike =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    g_autoptr(GHashTable) copies = dio_flt_memo_new();
    DioFltReader reader = {
        reading,        FREE_STEPS,       .left_out = left_out, .textures = textures,
        .files = files, .copies = copies, .alike = alike,       .sources = sources};
    DioFltScope scope = {&reader, file};

    for (guint i = 0; i < DIO_FLT_N_PALETTES; i++)
        scope.owners[i] = file;
    dio_flt_grant(&reader, file);
    dio_osg_list_add(&reading->roots, dio_osg_object(dio_flt_make_root(&scope)));
    if (!reading->error)
        list_left_out(reading, left_out);
}

static gboolean read_scene(const DioReading *reading, GError **error)
{
    return dio_osg_import_file(reading, (const DioOsgSyntax *const[]){NULL}, error);
}

static const DioOsgSyntax syntax = {".flt", .is_binary = TRUE, .read = read_records};

const DioFormat dio_flt_format = {".flt",
                                  N_("OpenFlight"),
                                  read_scene,
                                  .up = DIO_UP_Z,
                                  .flags = DIO_FORMAT_OSG_NATIVE,
                                  .options = &syntax};
