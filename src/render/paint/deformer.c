#include "render/paint/deformer.h"

#define KEPT_FRAMES 1024

/* What a geometry's vertices follow: their joints and weights, then the targets' offsets. */
typedef struct {
    DioObject *geometry; /* owned */
    guint32 revision, used;
    GLuint texture;
    GLint bits, positions, normals;
} Rig;

struct DioDeformer {
    GHashTable *rigs;
    GLuint texture, bound_rig;
    guint32 frame;
};

static void rig_free(gpointer data)
{
    Rig *rig = data;

    glDeleteTextures(1, &rig->texture);
    dio_object_unref(rig->geometry);
    g_free(rig);
}

DioDeformer *dio_deformer_new(void)
{
    DioDeformer *self = g_new0(DioDeformer, 1);

    self->rigs = g_hash_table_new_full(NULL, NULL, NULL, rig_free);
    glGenTextures(1, &self->texture);
    return self;
}

void dio_deformer_free(DioDeformer *self)
{
    glDeleteTextures(1, &self->texture);
    g_hash_table_unref(self->rigs);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    return ((const DioDeformer *) data)->frame - ((const Rig *) value)->used > KEPT_FRAMES;
}

/* Pads @texels to whole rows, and leaves @texture bound to @unit. */
static void upload(GLuint texture, guint unit, GArray *texels, GLint bits)
{
    const guint rows = (texels->len >> bits) + 1;

    g_array_set_size(texels, rows << bits);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1 << bits, (GLsizei) rows, 0, GL_RGBA, GL_FLOAT,
                 texels->data);
    glActiveTexture(GL_TEXTURE0);
}

void dio_deformer_advance(DioDeformer *self, const DioPoses *poses)
{
    if (++self->frame % KEPT_FRAMES == 0)
        g_hash_table_foreach_remove(self->rigs, is_forgotten, self);
    self->bound_rig = 0;
    if (poses->texels->len > 0)
        upload(self->texture, DIO_TEXTURE_POSES, poses->texels, DIO_POSE_BITS);
}

static DioTexel *extend(GArray *texels, gsize count)
{
    g_array_set_size(texels, texels->len + count);
    return &g_array_index(texels, DioTexel, texels->len - count);
}

/* Returns where they start, or -1 if there are none. */
static GLint add_offsets(GArray *texels, GBytes *bytes)
{
    gsize count;
    const float *offsets = dio_bytes_elements(bytes, sizeof(float[3]), &count);

    if (!count)
        return -1;
    DioTexel *added = extend(texels, count);
    for (gsize i = 0; i < count; i++)
        memcpy(&added[i], &offsets[i * 3], sizeof(float[3]));
    return (GLint) (texels->len - count);
}

static void fill_rig(Rig *rig, const DioRigSurface *surface, gsize n_vertices)
{
    g_autoptr(GArray) texels = g_array_new(FALSE, TRUE, sizeof(DioTexel));
    const gsize n_influences = n_vertices * surface->n_influences;
    GLint largest = 0;

    g_array_set_size(texels, n_influences / 2);
    for (gsize i = 0; i < n_influences; i++) {
        DioTexel *pair = &g_array_index(texels, DioTexel, i / 4 * 2);
        pair[0].values[i % 4] = surface->joints[i];
        pair[1].values[i % 4] = surface->weights[i];
    }
    rig->positions = add_offsets(texels, surface->position_offsets);
    rig->normals = add_offsets(texels, surface->normal_offsets);

    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    rig->bits = 8;
    while (texels->len >> rig->bits >= (guint) largest)
        rig->bits++;
    upload(rig->texture, DIO_TEXTURE_RIG, texels, rig->bits);
    rig->revision = rig->geometry->revision;
}

static const Rig *get_rig(DioDeformer *self, DioGeometry *geometry, const DioRigSurface *surface)
{
    Rig *rig = g_hash_table_lookup(self->rigs, geometry);
    const gboolean is_new = !rig;

    if (is_new) {
        rig = g_new0(Rig, 1);
        rig->geometry = dio_object_ref(geometry);
        glGenTextures(1, &rig->texture);
        g_hash_table_insert(self->rigs, geometry, rig);
    }
    if (is_new || rig->revision != geometry->object.revision) {
        fill_rig(rig, surface, dio_geometry_get_surface(geometry)->n_vertices);
        self->bound_rig = 0;
    }
    rig->used = self->frame;
    return rig;
}

void dio_deformer_bind(DioDeformer *self, const DioDeformation *deformation,
                       const DioProgram *program)
{
    const DioRigSurface *surface = dio_geometry_get_rig(deformation->geometry);
    const Rig *rig = get_rig(self, deformation->geometry, surface);

    if (self->bound_rig != rig->texture) {
        self->bound_rig = rig->texture;
        glActiveTexture(GL_TEXTURE0 + DIO_TEXTURE_RIG);
        glBindTexture(GL_TEXTURE_2D, rig->texture);
    }
    glUniform4i(program->joints, (GLint) deformation->first_joint,
                (GLint) surface->n_influences / 4, rig->bits, 0);
    glUniform4i(program->targets, (GLint) deformation->first_weight, (GLint) deformation->n_weights,
                rig->positions, rig->normals);
}
