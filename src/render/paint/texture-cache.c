#include "render/paint/texture-cache.h"

#include "render/hash.h"
#include "render/paint/texture-upload.h"
#include "scene/text/glyphs.h"

#define KEPT_FRAMES 1024
#define CURVES_PER_ROW 1024

typedef struct {
    DioSampling sampling; /* the key */
    GLuint name;
} Sampler;

struct DioTextureCache {
    DioTextureStore *store;
    GHashTable *samplers;
    GLuint bound_textures[DIO_N_UNITS], bound_samplers[DIO_N_UNITS];
    DioCameraTargets *cameras;
    GLuint curves;
    guint n_curves;
    GLfloat max_anisotropy;
    guint32 frame;
};

static guint hash_sampling(gconstpointer key)
{
    return (guint) dio_hash_words(0, key, sizeof(DioSampling), 1);
}

static gboolean samplings_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioSampling));
}

static void sampler_free(gpointer data)
{
    glDeleteSamplers(1, &((Sampler *) data)->name);
    g_free(data);
}

DioTextureCache *dio_texture_cache_new(DioCameraTargets *cameras)
{
    DioTextureCache *self = g_new0(DioTextureCache, 1);

    self->store = dio_texture_store_new();
    self->samplers = g_hash_table_new_full(hash_sampling, samplings_equal, sampler_free, NULL);
    self->cameras = cameras;
    glGenTextures(1, &self->curves);
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &self->max_anisotropy);
    return self;
}

void dio_texture_cache_free(DioTextureCache *self)
{
    glDeleteTextures(1, &self->curves);
    dio_texture_store_free(self->store);
    g_hash_table_unref(self->samplers);
    g_free(self);
}

DioTextureStore *dio_texture_cache_get_store(const DioTextureCache *self)
{
    return self->store;
}

void dio_texture_cache_advance(DioTextureCache *self)
{
    if (++self->frame % KEPT_FRAMES == 0)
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
    bind(self, index, dio_texture_get_gl_target(unit->target),
         dio_texture_store_get(self->store, unit), get_sampler(self, &unit->sampling));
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
