#include "render/paint/texture.h"

#include "scene/image/halving.h"

/* Of a paged picture, so much is sent at once. */
#define FIRST_SIDE 128

typedef struct {
    DioTextureKey key;
    DioTextureLimits limits;
    guint level;
    DioTexels texels;
} Loading;

static void loading_run(gpointer data)
{
    Loading *self = data;
    dio_texels_load(&self->texels, &self->key, &self->limits, self->level);
}

static void loading_free(gpointer data)
{
    Loading *self = data;

    dio_texels_clear(&self->texels);
    dio_texture_key_clear(&self->key);
    g_free(self);
}

DioGpuTexture *dio_gpu_texture_new(const DioTextureKey *key, const DioTextureLimits *limits)
{
    DioGpuTexture *self = g_new0(DioGpuTexture, 1);

    dio_texture_key_init_copy(&self->key, key);
    self->limits = limits;
    self->level = DIO_NO_LEVEL;
    return self;
}

void dio_gpu_texture_cancel(DioGpuTexture *self)
{
    g_clear_pointer(&self->errand, dio_errand_drop);
    if (self->upload)
        dio_upload_clear(self->upload);
    g_clear_pointer(&self->upload, g_free);
}

void dio_gpu_texture_free(DioGpuTexture *self)
{
    dio_gpu_texture_cancel(self);
    glDeleteTextures(1, &self->name);
    dio_mipmaps_clear(&self->tail);
    dio_texture_key_clear(&self->key);
    g_free(self);
}

gsize dio_gpu_texture_measure(const DioGpuTexture *self, guint level)
{
    if (level == DIO_NO_LEVEL)
        return 0;
    return dio_mipmaps_measure(self->key.images[0],
                               dio_texture_key_order(&self->key, self->limits, level)) *
           (self->key.target == DIO_TARGET_CUBE ? DIO_N_FACES : 1);
}

guint dio_gpu_texture_clamp_level(const DioGpuTexture *self, guint level)
{
    const DioImage *image = self->key.images[0];

    if (self->key.target != DIO_TARGET_2D && self->key.target != DIO_TARGET_RECTANGLE)
        return 0;

    const guint largest = dio_image_find_level(image, (guint) self->limits->max_size),
                smallest = dio_image_find_level(image, DIO_TAIL_SIDE);
    return CLAMP(level, largest, smallest);
}

static void replace(DioGpuTexture *self, GLuint name, guint level, gboolean is_exact)
{
    glDeleteTextures(1, &self->name);
    self->name = name;
    self->level = level;
    self->is_exact = is_exact;
}

static void send_at_once(DioGpuTexture *self, DioTexels *texels, guint level)
{
    DioUpload upload;

    dio_upload_begin(&upload, &self->key, texels);
    replace(self, dio_upload_continue(&upload, &self->key, G_MAXINT64), level, FALSE);
}

static void send_small(DioGpuTexture *self, const DioMipmaps *mipmaps, guint level)
{
    DioTexels texels = {1};

    dio_mipmaps_init_from(texels.faces, mipmaps, level);
    send_at_once(self, &texels, texels.faces[0].first);
}

void dio_gpu_texture_reduce(DioGpuTexture *self)
{
    DioTexels plain;

    if (self->tail.end > 0 && !self->has_failed) {
        send_small(self, &self->tail, 0);
        return;
    }
    dio_texels_init_plain(&plain, &self->key, self->blank);
    send_at_once(self, &plain, DIO_NO_LEVEL);
}

/* Takes @texels. */
static void begin_upload(DioGpuTexture *self, DioTexels *texels, gboolean is_exact)
{
    if (self->key.target == DIO_TARGET_2D && self->tail.end == 0)
        dio_mipmaps_init_from(&self->tail, texels->faces,
                              dio_image_find_level(self->key.images[0], DIO_TAIL_SIDE));
    self->next_level = texels->faces[0].first;
    self->next_is_exact = is_exact;
    self->upload = g_new(DioUpload, 1);
    dio_upload_begin(self->upload, &self->key, texels);
}

void dio_gpu_texture_request(DioGpuTexture *self, guint level, double priority)
{
    Loading *loading = g_new(Loading, 1);

    *loading = (Loading){.limits = *self->limits, .level = level};
    dio_texture_key_init_copy(&loading->key, &self->key);
    self->next_level = level;
    self->errand = dio_errand_start(loading_run, loading, loading_free, priority);
}

void dio_gpu_texture_adopt_warmed(DioGpuTexture *self, guint level)
{
    const DioImage *image = self->key.images[0];
    g_auto(DioMipmaps) warmed = {0};
    DioTexels texels = {1};

    if (!dio_image_take_warmed(image, &warmed) || self->key.target != DIO_TARGET_2D ||
        self->level <= level ||
        (warmed.compression && !dio_texture_key_order(&self->key, self->limits, 0).takes_blocks))
        return;
    dio_gpu_texture_cancel(self);
    /* A tile grows to twice its size before the next replaces it. */
    dio_mipmaps_init_from(texels.faces, &warmed, level > 0 ? level - 1 : 0);
    if (self->level == DIO_NO_LEVEL)
        send_small(self, texels.faces, dio_image_find_level(image, FIRST_SIDE));
    begin_upload(self, &texels, FALSE);
}

gboolean dio_gpu_texture_advance(DioGpuTexture *self, gint64 deadline)
{
    Loading *loading = self->errand ? dio_errand_peek(self->errand) : NULL;

    if (loading) {
        self->has_failed = loading->texels.n_faces == 0;
        if (self->has_failed)
            dio_gpu_texture_reduce(self);
        else
            begin_upload(self, &loading->texels, TRUE);
        g_clear_pointer(&self->errand, dio_errand_drop);
    }

    const GLuint name = self->upload ? dio_upload_continue(self->upload, &self->key, deadline) : 0;
    if (name) {
        replace(self, name, self->next_level, self->next_is_exact);
        g_clear_pointer(&self->upload, g_free);
    }
    return name != 0;
}

void dio_gpu_texture_finish(DioGpuTexture *self)
{
    if (self->errand)
        dio_errand_wait(self->errand);
    dio_gpu_texture_advance(self, G_MAXINT64);
}
