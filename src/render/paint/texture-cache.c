#include "render/paint/texture-cache.h"

#include "render/hash.h"
#include "render/paint/mipmaps.h"
#include "scene/text/glyphs.h"

#define KEPT_FRAMES 1024
#define CURVES_PER_ROW 1024

typedef struct {
    DioImage *images[DIO_N_FACES]; /* owned; these four are the key */
    gboolean is_srgb;
    guint16 target, n_slices;
    GLuint name;
    gboolean has_mipmaps;
    guint32 used;
} Texture;

typedef struct {
    DioSampling sampling; /* the key */
    GLuint name;
} Sampler;

G_STATIC_ASSERT(offsetof(Texture, n_slices) == offsetof(DioLookUnit, n_slices));

struct DioTextureCache {
    GHashTable *textures, *samplers;
    GLuint bound_textures[DIO_N_UNITS], bound_samplers[DIO_N_UNITS];
    DioCameraTargets *cameras;
    GLuint curves;
    guint n_curves;
    GLint max_size, max_cube_size, max_volume_size, max_layers;
    GLfloat max_anisotropy;
    guint32 frame;
};

static guint hash_images(gconstpointer key)
{
    return g_direct_hash(((const Texture *) key)->images[0]);
}

static gboolean images_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, offsetof(Texture, name));
}

static guint hash_sampling(gconstpointer key)
{
    return (guint) dio_hash_words(0, key, sizeof(DioSampling), 1);
}

static gboolean samplings_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioSampling));
}

static void texture_free(gpointer data)
{
    Texture *texture = data;

    glDeleteTextures(1, &texture->name);
    for (guint i = 0; i < DIO_N_FACES && texture->images[i]; i++)
        dio_image_unref(texture->images[i]);
    g_free(texture);
}

static void sampler_free(gpointer data)
{
    glDeleteSamplers(1, &((Sampler *) data)->name);
    g_free(data);
}

DioTextureCache *dio_texture_cache_new(DioCameraTargets *cameras)
{
    DioTextureCache *self = g_new0(DioTextureCache, 1);

    self->textures = g_hash_table_new_full(hash_images, images_equal, texture_free, NULL);
    self->samplers = g_hash_table_new_full(hash_sampling, samplings_equal, sampler_free, NULL);
    self->cameras = cameras;
    glGenTextures(1, &self->curves);
    glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &self->max_volume_size);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &self->max_layers);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &self->max_size);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &self->max_cube_size);
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &self->max_anisotropy);
    return self;
}

void dio_texture_cache_free(DioTextureCache *self)
{
    glDeleteTextures(1, &self->curves);
    g_hash_table_unref(self->textures);
    g_hash_table_unref(self->samplers);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    return ((const DioTextureCache *) data)->frame - ((const Texture *) key)->used > KEPT_FRAMES;
}

void dio_texture_cache_advance(DioTextureCache *self)
{
    if (++self->frame % KEPT_FRAMES)
        return;
    g_hash_table_foreach_remove(self->textures, is_forgotten, self);
    g_hash_table_remove_all(self->samplers);
}

void dio_texture_cache_unbind(DioTextureCache *self)
{
    for (guint i = 0; i < DIO_N_UNITS; i++) {
        if (self->bound_samplers[i])
            glBindSampler(i, 0);
        self->bound_textures[i] = self->bound_samplers[i] = 0;
    }
    glActiveTexture(GL_TEXTURE0);
}

static void upload_image(GLenum target, GLint format, const DioImage *image, guint width,
                         guint height)
{
    g_autofree guint8 *resized = NULL;

    if (width != image->width || height != image->height) {
        resized = g_malloc((gsize) width * height * 4);
        dio_image_resample(image, width, height, resized);
    }
    glTexImage2D(target, 0, format, (GLsizei) width, (GLsizei) height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 resized ? resized : image->pixels);
}

static GLint get_format(const Texture *texture)
{
    return texture->is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

static void upload_slices(const DioTextureCache *self, const Texture *texture, GLenum target)
{
    const gboolean is_volume = target == GL_TEXTURE_3D;
    const guint most = (guint) (is_volume ? self->max_volume_size : self->max_size);
    const guint depth = MIN(texture->n_slices, is_volume ? most : (guint) self->max_layers);
    DioImage slice = *texture->images[0];

    slice.height /= texture->n_slices;

    const guint width = MIN(slice.width, most), height = MIN(slice.height, most);
    g_autofree guint8 *pixels = g_malloc_n((gsize) width * height, 4);
    glTexImage3D(target, 0, GL_RGBA8, (GLsizei) width, (GLsizei) height, (GLsizei) depth, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (gsize i = 0; i < depth; i++) {
        const gsize index = is_volume ? i * texture->n_slices / depth : i;

        slice.pixels = &texture->images[0]->pixels[index * slice.height * slice.width * 4];
        dio_image_resample(&slice, width, height, pixels);
        glTexSubImage3D(target, 0, 0, 0, (GLint) i, (GLsizei) width, (GLsizei) height, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, pixels);
    }
}

/* What of its first image a flat texture holds. */
static DioImage get_face(const Texture *texture)
{
    DioImage face = *texture->images[0];

    if (texture->target == DIO_TARGET_1D)
        face.height = 1;
    return face;
}

static void upload(const DioTextureCache *self, const Texture *texture, GLenum target)
{
    const DioImage face = get_face(texture), *first = &face;

    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
        upload_slices(self, texture, target);
        return;
    }
    if (target == GL_TEXTURE_2D) {
        upload_image(target, get_format(texture), first, MIN(first->width, (guint) self->max_size),
                     MIN(first->height, (guint) self->max_size));
        return;
    }
    /* Faces must be squares of one size. */
    const guint side = MIN(MAX(first->width, first->height), (guint) self->max_cube_size);
    for (guint i = 0; i < DIO_N_FACES; i++)
        upload_image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, GL_RGBA8, texture->images[i], side, side);
}

static GLuint get_sampler(DioTextureCache *self, const DioSampling *sampling)
{
    static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    static const GLint filters[] = {GL_NEAREST,
                                    GL_LINEAR,
                                    GL_NEAREST_MIPMAP_NEAREST,
                                    GL_LINEAR_MIPMAP_NEAREST,
                                    GL_NEAREST_MIPMAP_LINEAR,
                                    GL_LINEAR_MIPMAP_LINEAR};
    Sampler *sampler = g_hash_table_lookup(self->samplers, sampling);

    if (sampler)
        return sampler->name;
    sampler = g_new(Sampler, 1);
    sampler->sampling = *sampling;
    g_hash_table_add(self->samplers, sampler);

    glGenSamplers(1, &sampler->name);
    const GLuint name = sampler->name;
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S,
                        wraps[MIN(sampling->wrap_s, DIO_WRAP_CLAMP_TO_EDGE)]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T,
                        wraps[MIN(sampling->wrap_t, DIO_WRAP_CLAMP_TO_EDGE)]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R,
                        wraps[MIN(sampling->wrap_r, DIO_WRAP_CLAMP_TO_EDGE)]);
    if (sampling->compares)
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampling->min_filter]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[sampling->mag_filter % 2]);
    if (self->max_anisotropy > 1 && sampling->anisotropy > 1)
        glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            MIN(sampling->anisotropy, self->max_anisotropy));
    return name;
}

static void bind(DioTextureCache *self, guint unit, GLenum target, GLuint texture, GLuint sampler)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    if (self->bound_textures[unit] != texture)
        glBindTexture(target, texture);
    if (self->bound_samplers[unit] != sampler)
        glBindSampler(unit, sampler);
    self->bound_textures[unit] = texture;
    self->bound_samplers[unit] = sampler;
}

static void bind_unit(DioTextureCache *self, guint index, const DioLookUnit *unit)
{
    const GLenum target = unit->target == DIO_TARGET_CUBE    ? GL_TEXTURE_CUBE_MAP
                          : unit->target == DIO_TARGET_3D    ? GL_TEXTURE_3D
                          : unit->target == DIO_TARGET_ARRAY ? GL_TEXTURE_2D_ARRAY
                                                             : GL_TEXTURE_2D;
    Texture *texture = g_hash_table_lookup(self->textures, unit);
    const gboolean is_new = !texture;

    if (is_new) {
        texture = g_new0(Texture, 1);
        texture->is_srgb = unit->is_srgb;
        texture->target = unit->target;
        texture->n_slices = unit->n_slices;
        for (guint i = 0; i < DIO_N_FACES && unit->images[i]; i++)
            texture->images[i] = dio_image_ref(unit->images[i]);
        glGenTextures(1, &texture->name);
        g_hash_table_add(self->textures, texture);
    }
    bind(self, index, target, texture->name, get_sampler(self, &unit->sampling));
    if (is_new)
        upload(self, texture, target);
    if (!texture->has_mipmaps && unit->sampling.min_filter > DIO_FILTER_LINEAR) {
        const DioImage face = get_face(texture);
        dio_mipmaps_make(target, get_format(texture), &face);
        texture->has_mipmaps = TRUE;
    }
    texture->used = self->frame;
}

/* With no picture it binds texture 0, which is incomplete and so reads as black. */
static void bind_camera(DioTextureCache *self, guint index, const DioLookUnit *unit,
                        const DioPassTarget *canvas)
{
    DioSampling sampling = unit->sampling;
    gboolean lacks_mipmaps;
    const GLuint name = dio_camera_targets_get_texture(self->cameras, unit, canvas, &lacks_mipmaps);

    /* OpenGL ES filters depths only as it compares them. */
    if (unit->buffer == DIO_BUFFER_DEPTH && !sampling.compares)
        sampling.min_filter = sampling.mag_filter = DIO_FILTER_NEAREST;
    self->bound_textures[index] = G_MAXUINT;
    bind(self, index, GL_TEXTURE_2D, name, get_sampler(self, &sampling));
    if (lacks_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
}

static void bind_curves(DioTextureCache *self)
{
    static const DioSampling exact = {.min_filter = DIO_FILTER_NEAREST};

    bind(self, 0, GL_TEXTURE_2D, self->curves, get_sampler(self, &exact));
    if (self->n_curves == dio_glyphs_count_curves())
        return;

    g_autoptr(GArray) curves = dio_glyphs_copy_curves();
    const guint rows = curves->len / CURVES_PER_ROW + 1;
    self->n_curves = curves->len;
    g_array_set_size(curves, rows * CURVES_PER_ROW);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, CURVES_PER_ROW * 2, (GLsizei) rows, 0, GL_RGBA,
                 GL_FLOAT, curves->data);
}

void dio_texture_cache_bind(DioTextureCache *self, const DioSharedLook *look,
                            const DioPassTarget *canvas)
{
    if (look->pipeline->features.role != DIO_ROLE_SURFACE)
        bind_curves(self);
    for (guint i = 0; i < look->pipeline->features.n_units; i++)
        if (look->units[i].camera)
            bind_camera(self, i, &look->units[i], canvas);
        else if (look->units[i].images[0])
            bind_unit(self, i, &look->units[i]);
}
