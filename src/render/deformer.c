#include "render/deformer.h"

#include "render/hash.h"
#include "render/programs.h"

#define KEPT_FRAMES 1024

typedef struct {
    float values[4];
} Texel;

/* What a geometry's vertices follow: their joints and weights, then the targets' offsets. */
typedef struct {
    DioObject *geometry; /* owned */
    guint32 revision, used;
    GLuint texture;
    GLint bits, positions, normals;
} Rig;

struct DioDeformer {
    GHashTable *rigs, *deformations;
    GArray *poses; /* Texel */
    const DioRigPose *last_pose;
    guint last_palette, n_uploaded;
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

static guint hash_deformation(gconstpointer key)
{
    const DioDeformation *deformation = key;
    return (guint) dio_hash_pointers(deformation->pose, deformation->geometry);
}

static gboolean deformations_equal(gconstpointer a, gconstpointer b)
{
    const DioDeformation *x = a, *y = b;
    return x->pose == y->pose && x->geometry == y->geometry;
}

DioDeformer *dio_deformer_new(void)
{
    DioDeformer *self = g_new0(DioDeformer, 1);

    self->rigs = g_hash_table_new_full(NULL, NULL, NULL, rig_free);
    self->deformations = g_hash_table_new_full(hash_deformation, deformations_equal, g_free, NULL);
    self->poses = g_array_new(FALSE, TRUE, sizeof(Texel));
    glGenTextures(1, &self->texture);
    return self;
}

void dio_deformer_free(DioDeformer *self)
{
    glDeleteTextures(1, &self->texture);
    g_hash_table_unref(self->rigs);
    g_hash_table_unref(self->deformations);
    g_array_unref(self->poses);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    return ((const DioDeformer *) data)->frame - ((const Rig *) value)->used > KEPT_FRAMES;
}

void dio_deformer_advance(DioDeformer *self)
{
    if (++self->frame % KEPT_FRAMES == 0)
        g_hash_table_foreach_remove(self->rigs, is_forgotten, self);
    g_hash_table_remove_all(self->deformations);
    g_array_set_size(self->poses, 0);
    self->last_pose = NULL;
    self->n_uploaded = self->bound_rig = 0;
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
}

static Texel *extend(GArray *texels, gsize count)
{
    g_array_set_size(texels, texels->len + count);
    return &g_array_index(texels, Texel, texels->len - count);
}

/* Returns where they start, or -1 if there are none. */
static GLint add_offsets(GArray *texels, GBytes *bytes)
{
    gsize count;
    const float *offsets = dio_bytes_elements(bytes, sizeof(float[3]), &count);

    if (!count)
        return -1;
    Texel *added = extend(texels, count);
    for (gsize i = 0; i < count; i++)
        memcpy(&added[i], &offsets[i * 3], sizeof(float[3]));
    return (GLint) (texels->len - count);
}

static void fill_rig(Rig *rig, const DioRigSurface *surface, gsize n_vertices)
{
    g_autoptr(GArray) texels = g_array_new(FALSE, TRUE, sizeof(Texel));
    const gsize n_influences = n_vertices * surface->n_influences;
    GLint largest = 0;

    g_array_set_size(texels, n_influences / 2);
    for (gsize i = 0; i < n_influences; i++) {
        Texel *pair = &g_array_index(texels, Texel, i / 4 * 2);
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
    glActiveTexture(GL_TEXTURE0);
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

const DioDeformation *dio_deformer_add(DioDeformer *self, const DioRigPose *pose,
                                       DioGeometry *geometry)
{
    const DioRigSurface *surface = dio_geometry_get_rig(geometry);
    DioDeformation wanted = {pose, geometry, .center = dio_aabb_center(&pose->box)};
    DioDeformation *known = g_hash_table_lookup(self->deformations, &wanted);

    if (known || !surface)
        return known;
    wanted.skinned = pose->n_joints && surface->n_influences;
    if (wanted.skinned && self->last_pose != pose) {
        self->last_pose = pose;
        self->last_palette = self->poses->len;
        g_array_append_vals(self->poses, pose->palette, pose->n_joints * 3);
    }

    const guint first_weight = self->poses->len;
    const float n_vertices = (float) dio_geometry_get_surface(geometry)->n_vertices;
    for (guint i = 0; i < surface->n_targets; i++)
        if (pose->weights[i] != 0)
            *extend(self->poses, 1) = (Texel){{(float) i, n_vertices, pose->weights[i]}};
    wanted.morphed = self->poses->len > first_weight;
    if (!wanted.skinned && !wanted.morphed)
        return NULL;

    const Rig *rig = get_rig(self, geometry, surface);
    const GLint joints[4] = {(GLint) self->last_palette, (GLint) surface->n_influences / 4,
                             rig->bits};
    const GLint targets[4] = {(GLint) first_weight, (GLint) (self->poses->len - first_weight),
                              rig->positions, rig->normals};
    wanted.rig = rig->texture;
    memcpy(wanted.joints, joints, sizeof joints);
    memcpy(wanted.targets, targets, sizeof targets);
    known = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_add(self->deformations, known);
    return known;
}

void dio_deformer_bind(DioDeformer *self, const DioDeformation *deformation)
{
    if (self->n_uploaded != self->poses->len) {
        upload(self->texture, DIO_TEXTURE_POSES, self->poses, DIO_POSE_BITS);
        self->n_uploaded = self->poses->len;
    }
    if (self->bound_rig != deformation->rig) {
        self->bound_rig = deformation->rig;
        glActiveTexture(GL_TEXTURE0 + DIO_TEXTURE_RIG);
        glBindTexture(GL_TEXTURE_2D, deformation->rig);
    }
}
