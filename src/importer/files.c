/* assimp's way to files. */
#include "formats/files.h"
#include "importer/model.h"

typedef struct {
    struct aiFile file;
    char *path;
    DioModel *model;
    char *
        data; /* NULL until it is read: assimp opens a file several times to see that it is there */
    gsize size, place;
} File;

/* assimp passes over a line of OBJ or MTL that starts with a byte order mark or a blank, which
 * shifts every later vertex, and it refuses a comment after a face. It also compares the name on
 * each "o" line with all before it, but hashes those of "g" lines, which mean the same to it. */
static void tidy_obj(File *self)
{
    char *out = self->data, kind = '\0';
    const char *in = out + (self->size >= 3 && memcmp(out, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    gboolean is_continued = FALSE;

    for (const char *end = out + self->size, *stop; in < end; in = stop) {
        const char *comment = NULL;

        while (!is_continued && in + 1 < end && (*in == ' ' || *in == '\t'))
            in++;
        if (!is_continued)
            kind = *in;
        for (stop = in; stop < end && *stop != '\n' && *stop != '\r'; stop++)
            if (*stop == '#' && !comment && strchr("vflp", kind))
                comment = stop;

        const gsize length = (comment ? comment : stop) - in;
        memmove(out, in, length);
        if (!is_continued && kind == 'o')
            *out = 'g';
        out += length;
        is_continued = length > 0 && out[-1] == '\\';
        while (stop < end && (*stop == '\n' || *stop == '\r'))
            *out++ = *stop++;
    }
    self->size = out - self->data;
}

static File *load(struct aiFile *file)
{
    File *self = (File *) file;

    if (!self->data) {
        GBytes *bytes = dio_file_read(self->path, NULL, NULL);

        self->data = bytes ? g_bytes_unref_to_data(bytes, &self->size) : NULL;
        self->data = self->data ? self->data : g_strdup("");
        if (g_str_equal(self->model->extension, ".obj")) {
            tidy_obj(self);
            self->model->is_from_blender |=
                g_strstr_len(self->data, (gssize) MIN(self->size, 9), "# Blender") != NULL;
        }
    }
    return self;
}

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    File *self = load(file);

    count = size > 0 ? MIN(count, (self->size - self->place) / size) : 0;
    memcpy(buffer, self->data + self->place, count * size);
    self->place += count * size;
    return count;
}

static size_t tell(struct aiFile *file)
{
    return ((File *) file)->place;
}

static size_t get_size(struct aiFile *file)
{
    return load(file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    File *self = load(file);
    const gsize place = offset + (origin == aiOrigin_SET   ? 0
                                  : origin == aiOrigin_CUR ? self->place
                                                           : self->size);

    if (place > self->size)
        return aiReturn_FAILURE;
    self->place = place;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    DioModel *model = (DioModel *) (gpointer) io->UserData;
    const gboolean is_part = !g_str_equal(name, model->path);
    g_autofree char *path = is_part ? dio_file_find(name, model->path, NULL) : g_strdup(name);

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        /* It tries several spellings of a name, of which the first is the file's own. */
        if (is_part && !model->missing)
            model->missing = g_steal_pointer(&path);
        return NULL;
    }
    if (is_part) {
        g_clear_pointer(&model->missing, g_free);
        dio_model_list(model->parts, path);
    }

    File *self = g_new(File, 1);
    *self = (File){{read_file, NULL, tell, get_size, seek}, g_steal_pointer(&path), model};
    return &self->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    g_free(((File *) file)->path);
    g_free(((File *) file)->data);
    g_free(file);
}

struct aiFileIO dio_model_get_io(DioModel *self)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData) self};
}
