#include "render/paint/blocks.h"

#include "render/paint/crop-block.h"
#include "render/paint/programs.h"

#define PALETTE_BYTES (DIO_PALETTE_SIZE * sizeof(DioPaletteEntry))
#define CROP_BYTES (DIO_CROP_VECTORS * sizeof(float[4]))

/* Mirrors the `Frame` block of shaders/common.glsl. */
typedef struct {
    float projection[16], eye_to_world[16];
    float viewport[2], scale, samples;
} FrameUniforms;

/* Where a look or a rig is in the buffer, while the round is the present one. */
typedef struct {
    guint64 round;
    gsize offset;
} Place;

struct DioBlocks {
    GByteArray *bytes;
    GLuint buffer;
    GLint alignment;
    guint64 round;
    GArray *looks, *rigs;  /* of Place, by their indices */
    gsize palette_offset;  /* of the next draw that has one */
    GHashTable *croppings; /* to their offsets */
    const DioLightRig *rig;
    const DioCropping *cropping;
};

DioBlocks *dio_blocks_new(void)
{
    DioBlocks *self = g_new0(DioBlocks, 1);

    self->bytes = g_byte_array_new();
    self->looks = g_array_new(FALSE, TRUE, sizeof(Place));
    self->rigs = g_array_new(FALSE, TRUE, sizeof(Place));
    self->croppings = g_hash_table_new(NULL, NULL);
    glGenBuffers(1, &self->buffer);
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &self->alignment);
    self->alignment = MAX(self->alignment, 16);
    return self;
}

void dio_blocks_free(DioBlocks *self)
{
    glDeleteBuffers(1, &self->buffer);
    g_byte_array_unref(self->bytes);
    g_array_unref(self->looks);
    g_array_unref(self->rigs);
    g_hash_table_unref(self->croppings);
    g_free(self);
}

static gsize align(const DioBlocks *self, gsize offset)
{
    return (offset + self->alignment - 1) / self->alignment * self->alignment;
}

static void append(DioBlocks *self, gconstpointer data, gsize size)
{
    g_byte_array_append(self->bytes, data, size);
}

/* Returns where the next block starts. */
static gsize start_block(DioBlocks *self)
{
    return g_byte_array_set_size(self->bytes, align(self, self->bytes->len))->len;
}

/* Starts a block for what has @index among @places. FALSE if it has one already. */
static gboolean place(DioBlocks *self, GArray *places, guint index)
{
    if (index >= places->len)
        g_array_set_size(places, index + 1);
    if (g_array_index(places, Place, index).round == self->round)
        return FALSE;
    g_array_index(places, Place, index) = (Place){self->round, start_block(self)};
    return TRUE;
}

static void bind(const DioBlocks *self, GLuint block, gsize offset, gsize size)
{
    glBindBufferRange(GL_UNIFORM_BUFFER, block, self->buffer, (GLintptr) offset, (GLsizeiptr) size);
}

static gsize get_rig_size(const DioLightRig *rig)
{
    return (rig->n_directional + rig->n_local) * sizeof(DioLightUniforms);
}

static void append_look(DioBlocks *self, const DioSharedLook *look)
{
    const DioFeatures *features = &look->pipeline->features;

    append(self, &look->uniforms, sizeof look->uniforms);
    append(self, dio_shared_look_get_values(look), features->n_values * sizeof(DioSnippetValue));
    for (guint unit = 0; unit < features->n_units; unit++)
        append(self, &look->units[unit].uniforms, sizeof(DioUnitUniforms));
}

static void append_palettes(DioBlocks *self, const DioDrawList *list, guint first, guint end)
{
    self->palette_offset = start_block(self);
    for (const DioDraw *draw = &list->draws[first]; draw < &list->draws[end]; draw++) {
        if (!draw->has_palette)
            continue;
        start_block(self);
        append(self, &list->palettes[draw->palette], draw->n_instances * sizeof(DioPaletteEntry));
    }
    /* The block is bound at its full size, however little of it is used. */
    if (self->bytes->len > self->palette_offset)
        g_byte_array_set_size(self->bytes, self->bytes->len + PALETTE_BYTES);
}

static void append_croppings(DioBlocks *self, const DioPass *pass, guint first, guint end)
{
    self->cropping = NULL;
    g_hash_table_remove_all(self->croppings);
    for (guint i = first; i < end; i++) {
        const DioCropping *cropping = pass->list.draws[i].key.cropping;

        if (!cropping || g_hash_table_contains(self->croppings, cropping))
            continue;
        g_hash_table_insert(self->croppings, (gpointer) cropping,
                            GSIZE_TO_POINTER(start_block(self)));
        dio_crop_block_append(self->bytes, cropping, &pass->view);
    }
    /* This block too is bound at its full size. */
    if (g_hash_table_size(self->croppings) > 0)
        g_byte_array_set_size(self->bytes, self->bytes->len + CROP_BYTES);
}

void dio_blocks_upload(DioBlocks *self, const DioPass *pass, guint first, guint end)
{
    GLint samples = 0;

    glGetIntegerv(GL_SAMPLES, &samples);

    FrameUniforms frame = {.viewport = {(float) pass->view.width, (float) pass->view.height},
                           .scale = (float) pass->view.scale,
                           .samples = (float) samples};

    self->round++;
    self->rig = NULL;
    dio_mat4_to_floats(&pass->lens->projection, frame.projection);
    dio_mat4_to_floats(&pass->view.eye_to_world, frame.eye_to_world);
    g_byte_array_set_size(self->bytes, 0);
    append(self, &frame, sizeof frame);

    for (guint i = first; i < end; i++) {
        const DioSharedLook *look = pass->list.draws[i].key.state->shared;
        const DioLightRig *rig = dio_pass_get_rig(pass, &pass->list.draws[i]);

        if (rig && place(self, self->rigs, rig->index))
            append(self, rig->lights, get_rig_size(rig));
        if (place(self, self->looks, look->index))
            append_look(self, look);
    }
    append_croppings(self, pass, first, end);
    append_palettes(self, &pass->list, first, end);
    glBindBuffer(GL_UNIFORM_BUFFER, self->buffer);
    glBufferData(GL_UNIFORM_BUFFER, self->bytes->len, self->bytes->data, GL_STREAM_DRAW);
    bind(self, DIO_BLOCK_FRAME, 0, sizeof frame);
}

void dio_blocks_bind_look(DioBlocks *self, const DioSharedLook *look)
{
    const DioFeatures *features = &look->pipeline->features;

    bind(self, DIO_BLOCK_LOOK, g_array_index(self->looks, Place, look->index).offset,
         sizeof(DioLookUniforms) + features->n_values * sizeof(DioSnippetValue) +
             features->n_units * sizeof(DioUnitUniforms));
}

gboolean dio_blocks_bind_rig(DioBlocks *self, const DioLightRig *rig)
{
    if (!rig || rig == self->rig || get_rig_size(rig) == 0)
        return FALSE;
    self->rig = rig;
    bind(self, DIO_BLOCK_LIGHTS, g_array_index(self->rigs, Place, rig->index).offset,
         get_rig_size(rig));
    return TRUE;
}

gboolean dio_blocks_bind_cropping(DioBlocks *self, const DioCropping *cropping)
{
    if (!cropping || cropping == self->cropping)
        return FALSE;
    self->cropping = cropping;
    bind(self, DIO_BLOCK_CROPS, GPOINTER_TO_SIZE(g_hash_table_lookup(self->croppings, cropping)),
         CROP_BYTES);
    return TRUE;
}

void dio_blocks_bind_palette(DioBlocks *self, const DioDraw *draw)
{
    bind(self, DIO_BLOCK_PALETTE, self->palette_offset, PALETTE_BYTES);
    self->palette_offset =
        align(self, self->palette_offset + draw->n_instances * sizeof(DioPaletteEntry));
}
