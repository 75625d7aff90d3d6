#include "render/paint/texture-upload.h"

#include "scene/image/halving.h"

/* About what is sent between two looks at the clock. */
#define STRIP_BYTES (1u << 20)
#define BLOCK_SIDE 4

G_STATIC_ASSERT(offsetof(DioTextureKey, n_slices) == offsetof(DioLookUnit, n_slices));

DioTextureLimits dio_texture_limits_query(void)
{
    DioTextureLimits self = {.has_s3tc = epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc"),
                             .has_rgtc = epoxy_is_desktop_gl() ||
                                         epoxy_has_gl_extension("GL_EXT_texture_compression_rgtc")};

    self.has_srgb_s3tc =
        self.has_s3tc && (epoxy_has_gl_extension("GL_EXT_texture_sRGB") ||
                          epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc_srgb"));
    glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &self.max_volume_size);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &self.max_layers);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &self.max_size);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &self.max_cube_size);
    return self;
}

GLenum dio_texture_get_gl_target(DioTextureTarget target)
{
    return target == DIO_TARGET_CUBE    ? GL_TEXTURE_CUBE_MAP
           : target == DIO_TARGET_3D    ? GL_TEXTURE_3D
           : target == DIO_TARGET_ARRAY ? GL_TEXTURE_2D_ARRAY
                                        : GL_TEXTURE_2D;
}

static gboolean is_flat(const DioTextureKey *key)
{
    return key->target == DIO_TARGET_2D || key->target == DIO_TARGET_RECTANGLE;
}

DioMipmapOrder dio_texture_key_order(const DioTextureKey *self, const DioTextureLimits *limits,
                                     guint level)
{
    const gboolean takes_blocks = dio_image_get_compression(self->images[0]) >= DIO_COMPRESSION_BC4
                                      ? limits->has_rgtc && !self->is_srgb
                                  : self->is_srgb ? limits->has_srgb_s3tc
                                                  : limits->has_s3tc;

    return (DioMipmapOrder){level, self->is_srgb, takes_blocks && is_flat(self)};
}

void dio_texture_key_init_copy(DioTextureKey *self, const DioTextureKey *other)
{
    *self = *other;
    for (guint i = 0; i < DIO_N_FACES && self->images[i]; i++)
        dio_image_ref(self->images[i]);
}

void dio_texture_key_clear(DioTextureKey *self)
{
    for (guint i = 0; i < DIO_N_FACES; i++)
        g_clear_pointer(&self->images[i], dio_image_unref);
}

/* The first @n_rows of @image, at that size. */
static gboolean load_resampled(DioMipmaps *out, const DioImage *image, guint n_rows, guint width,
                               guint height)
{
    g_autoptr(DioImage) decoded = dio_image_get_pixels(image, NULL);

    if (!decoded)
        return FALSE;
    if (width == image->width && height == image->height)
        return dio_mipmaps_load(out, decoded, (DioMipmapOrder){0});

    guint8 *pixels = g_malloc((gsize) width * height * 4);
    dio_image_resample(&(DioImage){image->width, n_rows, .pixels = decoded->pixels}, width, height,
                       pixels);

    g_autoptr(DioImage) resampled = dio_image_new_take(width, height, image->channels, pixels);
    return dio_mipmaps_load(out, resampled, (DioMipmapOrder){0});
}

static gboolean load_slices(DioTexels *self, const DioTextureKey *key,
                            const DioTextureLimits *limits)
{
    g_autoptr(DioImage) decoded = dio_image_get_pixels(key->images[0], NULL);

    if (!decoded)
        return FALSE;

    const gboolean is_volume = key->target == DIO_TARGET_3D;
    const guint most = (guint) (is_volume ? limits->max_volume_size : limits->max_size);
    DioImage slice = {decoded->width, decoded->height / key->n_slices};
    const guint width = MIN(slice.width, most), height = MIN(slice.height, most);
    const gsize size = (gsize) width * height * 4;

    self->depth = MIN(key->n_slices, is_volume ? most : (guint) limits->max_layers);

    guint8 *pixels = g_malloc_n(self->depth, size);
    for (gsize i = 0; i < self->depth; i++) {
        const gsize index = is_volume ? i * key->n_slices / self->depth : i;

        slice.pixels = &decoded->pixels[index * slice.height * slice.width * 4];
        dio_image_resample(&slice, width, height, &pixels[i * size]);
    }
    self->faces[0] = (DioMipmaps){width, height, .end = 1,
                                  .levels = {g_bytes_new_take(pixels, self->depth * size)}};
    return TRUE;
}

static gboolean load_face(DioTexels *self, const DioTextureKey *key, const DioTextureLimits *limits,
                          guint level, guint face)
{
    const DioImage *first = key->images[0], *image = key->images[face];
    /* The faces of a cube must be squares of one size. */
    const guint side = MIN(MAX(first->width, first->height), (guint) limits->max_cube_size);

    if (is_flat(key))
        return dio_mipmaps_load(self->faces, image, dio_texture_key_order(key, limits, level));
    if (key->target == DIO_TARGET_CUBE)
        return load_resampled(&self->faces[face], image, image->height, side, side);
    if (key->target == DIO_TARGET_1D)
        return load_resampled(self->faces, image, 1, MIN(image->width, (guint) limits->max_size),
                              1);
    return load_slices(self, key, limits);
}

static guint count_faces(const DioTextureKey *key)
{
    return key->target == DIO_TARGET_CUBE ? DIO_N_FACES : 1;
}

gboolean dio_texels_load(DioTexels *self, const DioTextureKey *key, const DioTextureLimits *limits,
                         guint level)
{
    for (*self = (DioTexels){0}; self->n_faces < count_faces(key); self->n_faces++) {
        if (!load_face(self, key, limits, level, self->n_faces)) {
            dio_texels_clear(self);
            return FALSE;
        }
    }
    return TRUE;
}

void dio_texels_init_plain(DioTexels *self, const DioTextureKey *key, const guint8 rgba[4])
{
    *self = (DioTexels){count_faces(key), key->target >= DIO_TARGET_3D};
    for (guint i = 0; i < self->n_faces; i++)
        self->faces[i] = (DioMipmaps){1, 1, .end = 1, .levels = {g_bytes_new(rgba, 4)}};
}

void dio_texels_clear(DioTexels *self)
{
    for (guint i = 0; i < self->n_faces; i++)
        dio_mipmaps_clear(&self->faces[i]);
    *self = (DioTexels){0};
}

static GLenum get_format(DioCompression compression, gboolean is_srgb)
{
    static const GLenum formats[][2] = {
        [DIO_COMPRESSION_NONE] = {GL_RGBA8, GL_SRGB8_ALPHA8},
        [DIO_COMPRESSION_BC1] = {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT},
        [DIO_COMPRESSION_BC1_ALPHA] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
                                       GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
        [DIO_COMPRESSION_BC2] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
                                 GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
        [DIO_COMPRESSION_BC3] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
                                 GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
        [DIO_COMPRESSION_BC4] = {GL_COMPRESSED_RED_RGTC1},
        [DIO_COMPRESSION_BC5] = {GL_COMPRESSED_RG_RGTC2},
    };

    return formats[compression][is_srgb ? 1 : 0];
}

void dio_upload_begin(DioUpload *self, const DioTextureKey *key, DioTexels *texels)
{
    const GLenum target = dio_texture_get_gl_target(key->target);
    const DioMipmaps *face = self->texels.faces;

    *self = (DioUpload){.texels = *texels, .level = texels->faces[0].first};
    *texels = (DioTexels){0};
    glGenTextures(1, &self->name);
    glBindTexture(target, self->name);
    /* Knowing this first, a driver makes room for every level at once. */
    if (!self->texels.depth)
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint) (face->end - face->first - 1));
}

/* Of a volume or an array. Returns whether that was the last. */
static gboolean send_slice(DioUpload *self, GLenum target)
{
    const DioMipmaps *all = self->texels.faces;
    const guint8 *pixels = g_bytes_get_data(all->levels[0], NULL);
    const GLsizei width = (GLsizei) all->width, height = (GLsizei) all->height;

    if (self->row == 0)
        glTexImage3D(target, 0, GL_RGBA8, width, height, (GLsizei) self->texels.depth, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    glTexSubImage3D(target, 0, 0, 0, (GLint) self->row, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    &pixels[(gsize) self->row * all->width * all->height * 4]);
    if (++self->row < self->texels.depth)
        return FALSE;
    if (all->width * all->height * self->texels.depth > 1)
        glGenerateMipmap(target);
    return TRUE;
}

/* @data may be NULL. */
static void define_level(GLenum target, GLint level, const DioMipmaps *face, GLenum format,
                         gconstpointer data)
{
    const guint width = dio_side_at(face->width, face->first + level),
                height = dio_side_at(face->height, face->first + level);

    if (face->compression)
        glCompressedTexImage2D(target, level, format, (GLsizei) width, (GLsizei) height, 0,
                               (GLsizei) dio_compression_measure(face->compression, width, height),
                               data);
    else
        glTexImage2D(target, level, (GLint) format, (GLsizei) width, (GLsizei) height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, data);
}

/* Of any other texture. Returns whether that was the last. */
static gboolean send_strip(DioUpload *self, const DioTextureKey *key)
{
    DioMipmaps *face = &self->texels.faces[self->face];
    const GLenum target = key->target == DIO_TARGET_CUBE
                              ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + self->face
                              : GL_TEXTURE_2D;
    const GLenum format = get_format(face->compression, key->is_srgb);
    const GLint level = (GLint) (self->level - face->first);
    const guint width = dio_side_at(face->width, self->level),
                height = dio_side_at(face->height, self->level);
    const gsize band = dio_compression_measure(face->compression, width, BLOCK_SIDE);
    const guint n_rows = MIN((STRIP_BYTES / band + 1) * BLOCK_SIDE, height - self->row);
    const guint8 *data = (const guint8 *) g_bytes_get_data(face->levels[self->level], NULL) +
                         self->row / BLOCK_SIDE * band;

    if (self->row == 0)
        define_level(target, level, face, format, n_rows == height ? data : NULL);
    if (n_rows < height && face->compression)
        glCompressedTexSubImage2D(
            target, level, 0, (GLint) self->row, (GLsizei) width, (GLsizei) n_rows, format,
            (GLsizei) dio_compression_measure(face->compression, width, n_rows), data);
    else if (n_rows < height)
        glTexSubImage2D(target, level, 0, (GLint) self->row, (GLsizei) width, (GLsizei) n_rows,
                        GL_RGBA, GL_UNSIGNED_BYTE, data);

    self->row += n_rows;
    if (self->row < height)
        return FALSE;
    self->row = 0;
    g_clear_pointer(&face->levels[self->level], g_bytes_unref);
    if (++self->level < face->end)
        return FALSE;
    self->level = face->first;
    return ++self->face == self->texels.n_faces;
}

GLuint dio_upload_continue(DioUpload *self, const DioTextureKey *key, gint64 deadline)
{
    const GLenum target = dio_texture_get_gl_target(key->target);
    const GLuint name = self->name;

    glBindTexture(target, name);
    while (!(self->texels.depth ? send_slice(self, target) : send_strip(self, key)))
        if (g_get_monotonic_time() > deadline)
            return 0;
    self->name = 0;
    dio_upload_clear(self);
    return name;
}

void dio_upload_clear(DioUpload *self)
{
    glDeleteTextures(1, &self->name);
    dio_texels_clear(&self->texels);
    self->name = 0;
}
