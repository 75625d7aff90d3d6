#include "scene/look/look.h"

#include <string.h>

const DioRaster dio_raster_default = {
    .depth_test = TRUE,
    .depth_function = DIO_COMPARE_LESS,
    .depth_write = TRUE,
    .blend_source = DIO_BLEND_SRC_ALPHA,
    .blend_destination = DIO_BLEND_ONE_MINUS_SRC_ALPHA,
    .color_mask = 7,
    .logic = DIO_LOGIC_COPY,
    .faces = DIO_FACES_ALL,
    .fills = {DIO_FILL_SOLID, DIO_FILL_SOLID},
};

const DioRasterValues dio_raster_values_default = {.depth_range = {0, 1}};

DioSnippetValue *dio_look_add_values(DioLook *self, guint count)
{
    const guint first = self->pipeline.features.n_values;

    g_assert(first + count <= DIO_MAX_SNIPPET_VALUES);
    self->pipeline.features.n_values += count;
    return &self->values[first];
}

DioSnippetValue *dio_look_add_snippet(DioLook *self, const DioSnippet *snippet, guint variant,
                                      guint n_values)
{
    DioFeatures *features = &self->pipeline.features;
    guint count = 0;

    while (count < DIO_MAX_SNIPPETS && features->snippets[count].snippet)
        count++;
    g_assert(count < DIO_MAX_SNIPPETS);
    features->snippets[count] = (DioSnippetUse){snippet, variant, features->n_values};
    return dio_look_add_values(self, n_values);
}

static void adapt_to_text(DioPipeline *self)
{
    DioBinPath *bin = &self->bin;

    self->raster.blend = TRUE;
    self->raster.depth_write = FALSE;
    if (self->features.role == DIO_ROLE_SCREEN_TEXT) {
        self->raster.depth_test = FALSE;
        *bin = (DioBinPath){1, DIO_BIN_TRAVERSAL_ORDER, {G_MAXINT}};
    } else if (bin->order == DIO_BIN_STATE_SORTED && bin->numbers[MAX(bin->depth, 1) - 1] == 0) {
        bin->order = DIO_BIN_DEPTH_SORTED;
        bin->depth = MAX(bin->depth, 1);
        bin->numbers[bin->depth - 1] = DIO_TRANSPARENT_BIN;
    }
}

static void find_limits(DioPipeline *self)
{
    const DioRaster *raster = &self->raster;
    const gboolean nearest_wins =
        raster->depth_test && raster->depth_write && raster->depth_function == DIO_COMPARE_LESS;

    if (self->bin.order != DIO_BIN_STATE_SORTED)
        self->limits |= DIO_LOOK_SORTED;
    if (!nearest_wins || raster->blend || raster->color_mask != 7 || raster->stencil_test ||
        raster->logic != DIO_LOGIC_COPY)
        self->limits |= DIO_LOOK_ORDER_MATTERS;
    if (self->features.normals == DIO_NORMALS_RESCALED)
        self->limits |= DIO_LOOK_OBJECT_SPACE;
    if (self->features.lit && !self->features.per_pixel)
        self->limits |= DIO_LOOK_NEEDS_NORMALS;
}

void dio_look_init_plain(DioLook *self)
{
    memset(self, 0, sizeof *self);
    self->pipeline.bin.order = DIO_BIN_STATE_SORTED;
    self->pipeline.raster = dio_raster_default;
    self->raster = dio_raster_values_default;
    self->uniforms.line_width = 1;
    self->uniforms.point_size[0] = self->uniforms.point_size[2] = 1;
    self->uniforms.point_attenuation[0] = 1;
}

void dio_look_init(DioLook *self, const DioState *state, DioRole role)
{
    dio_look_init_plain(self);
    dio_look_read_state(self, state, role);
}

void dio_look_read_state(DioLook *self, const DioState *state, DioRole role)
{
    DioPipeline *pipeline = &self->pipeline;
    const DioRaster *raster = &pipeline->raster;
    guint n_types;
    const DioType *const *types = dio_attribute_list(&n_types);

    pipeline->features.role = role;
    pipeline->bin = dio_state_get_bin_path(state);
    for (guint i = 0; i < n_types; i++) {
        const DioAttributeClass *klass = types[i]->klass;
        if (klass->apply && (role == DIO_ROLE_SURFACE || klass->flags & DIO_ATTRIBUTE_ON_GLYPHS))
            klass->apply(dio_state_get(state, types[i]), state, self);
    }
    if (role != DIO_ROLE_SURFACE)
        adapt_to_text(pipeline);

    pipeline->features.blended = raster->blend;
    pipeline->casts = pipeline->features.lit && raster->depth_test && raster->faces &&
                      raster->fills[0] == DIO_FILL_SOLID &&
                      raster->blend_destination != DIO_BLEND_ONE;
    if (dio_state_flips_mirrored(state))
        pipeline->limits |= DIO_LOOK_FLIPS;
    find_limits(pipeline);
}
