/* assimp's way to the model's file, which is the only one that it may open. */
#include "importer/model.h"

typedef struct {
    struct aiFile file;
    const GString *text;
    gsize place;
} File;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    File *self = (File *) file;

    count = size > 0 ? MIN(count, (self->text->len - self->place) / size) : 0;
    memcpy(buffer, self->text->str + self->place, count * size);
    self->place += count * size;
    return count;
}

static size_t tell(struct aiFile *file)
{
    return ((File *) file)->place;
}

static size_t get_size(struct aiFile *file)
{
    return ((File *) file)->text->len;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    File *self = (File *) file;
    const gsize place = offset + (origin == aiOrigin_SET   ? 0
                                  : origin == aiOrigin_CUR ? self->place
                                                           : self->text->len);

    if (place > self->text->len)
        return aiReturn_FAILURE;
    self->place = place;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    const DioModel *model = (DioModel *) (gpointer) io->UserData;

    if (!g_str_equal(name, model->path))
        return NULL;

    File *self = g_new(File, 1);
    *self = (File){{read_file, NULL, tell, get_size, seek}, model->text};
    return &self->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    g_free(file);
}

struct aiFileIO dio_model_get_io(DioModel *self)
{
    return (struct aiFileIO){open_file, close_file, (aiUserData) self};
}
