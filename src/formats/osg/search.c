/* Finding the files that a scene names, each once. */
#include "formats/files.h"
#include "formats/osg/reader.h"

const char *dio_osg_find_file(DioOsgReader *self, const char *name)
{
    if (!*name)
        return "";

    char *path = g_hash_table_lookup(self->files, name);
    if (!path) {
        path = dio_file_find(name, self->scene->file, g_getenv("OSG_FILE_PATH"));
        g_hash_table_insert(self->files, g_strdup(name), path);
    }
    return path;
}
