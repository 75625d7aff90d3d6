#include "tests/memory-files.h"
#include "core/error.h"
#include "formats/files.h"

static GBytes *look_up(const DioResolver *self, const char *path)
{
    return g_hash_table_lookup(((const MemoryFiles *) self)->files, path);
}

static gboolean has(const DioResolver *self, const char *path)
{
    return look_up(self, path) != NULL;
}

static DioSource *open_file(const DioResolver *self, const char *path, GError **error)
{
    if (has(self, path))
        return dio_source_new(path, look_up(self, path), self);
    dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: not in memory", path);
    return NULL;
}

MemoryFiles *memory_files_new(void)
{
    MemoryFiles *self = g_new(MemoryFiles, 1);

    *self = (MemoryFiles){
        {dio_disk_resolver.find, has, open_file},
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref)};
    return self;
}

void memory_files_free(MemoryFiles *self)
{
    g_hash_table_unref(self->files);
    g_free(self);
}

void memory_files_add(MemoryFiles *self, const char *path, gconstpointer data, gsize size)
{
    g_hash_table_insert(self->files, g_strdup(path), g_bytes_new(data, size));
}
