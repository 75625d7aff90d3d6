/* assimp's way to files. */
#include "formats/files.h"
#include "importer/model.h"

#include <glib/gstdio.h>
#include <unistd.h>

static FILE *get_stream(struct aiFile *file)
{
    return (FILE *) (gpointer) file->UserData;
}

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    return fread(buffer, size, count, get_stream(file));
}

/* assimp compares each "o" line's name with all before it, but hashes those of "g" lines, which it
 * otherwise treats alike. */
static size_t read_obj(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    const off_t start = ftello(get_stream(file));
    const size_t n_read = read_file(file, buffer, size, count);
    const char *end = buffer + n_read * size;
    char before = '\n';

    if (start > 0 && pread(fileno(get_stream(file)), &before, 1, start - 1) != 1)
        return 0;
    for (char *at = buffer; (at = memchr(at, 'o', end - at)); at++)
        if ((at > buffer ? at[-1] : before) == '\n')
            *at = 'g';
    return n_read;
}

static size_t tell(struct aiFile *file)
{
    return (size_t) ftello(get_stream(file));
}

static size_t get_size(struct aiFile *file)
{
    GStatBuf status;
    return fstat(fileno(get_stream(file)), &status) == 0 ? (size_t) status.st_size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int from = origin == aiOrigin_SET   ? SEEK_SET
                     : origin == aiOrigin_CUR ? SEEK_CUR
                                              : SEEK_END;
    return fseeko(get_stream(file), (off_t) offset, from) == 0 ? aiReturn_SUCCESS
                                                               : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    DioModel *self = (DioModel *) (gpointer) io->UserData;
    const gboolean is_part = !g_str_equal(name, self->path);
    g_autofree char *path = is_part ? dio_file_find(name, self->path, NULL) : g_strdup(name);
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;

    if (!stream) {
        /* It tries several spellings of a name, of which the first is the file's own. */
        if (is_part && !self->missing)
            self->missing = g_steal_pointer(&path);
        return NULL;
    }
    if (is_part) {
        g_clear_pointer(&self->missing, g_free);
        dio_model_list(self->parts, path);
    }

    struct aiFile *file = g_new(struct aiFile, 1);
    *file = (struct aiFile){
        .ReadProc = !is_part && g_str_equal(self->extension, ".obj") ? read_obj : read_file,
        .TellProc = tell,
        .FileSizeProc = get_size,
        .SeekProc = seek,
        .UserData = (aiUserData) stream};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    fclose(get_stream(file));
    g_free(file);
}

struct aiFileIO dio_model_get_io(DioModel *self)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData) self};
}
