#include "render/paint/gl-state.h"

#include "render/hash.h"

#include <epoxy/gl.h>

#define DIFFERS(member)                                                                            \
    (!self->known || !dio_same_bytes(&self->raster.member, &raster->member, sizeof raster->member))
#define VALUE_DIFFERS(member)                                                                      \
    (!self->known || !dio_same_bytes(self->values.member, values->member, sizeof values->member))

static const GLenum blend_equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                         GL_MIN, GL_MAX};
static const GLenum blend_factors[] = {
    GL_ZERO,
    GL_ONE,
    GL_SRC_COLOR,
    GL_ONE_MINUS_SRC_COLOR,
    GL_SRC_ALPHA,
    GL_ONE_MINUS_SRC_ALPHA,
    GL_DST_ALPHA,
    GL_ONE_MINUS_DST_ALPHA,
    GL_DST_COLOR,
    GL_ONE_MINUS_DST_COLOR,
    GL_SRC_ALPHA_SATURATE,
    GL_CONSTANT_COLOR,
    GL_ONE_MINUS_CONSTANT_COLOR,
    GL_CONSTANT_ALPHA,
    GL_ONE_MINUS_CONSTANT_ALPHA,
};

static void set_enabled(GLenum capability, gboolean enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

void dio_gl_state_reset(DioGlState *self)
{
    self->known = FALSE;
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    if (epoxy_is_desktop_gl()) {
        /* OpenGL ES always has these. */
        glEnable(GL_PROGRAM_POINT_SIZE);
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
}

static void apply_depth(const DioGlState *self, const DioRaster *raster,
                        const DioRasterValues *values)
{
    if (DIFFERS(depth_test))
        set_enabled(GL_DEPTH_TEST, raster->depth_test);
    if (DIFFERS(depth_function))
        glDepthFunc(GL_NEVER + raster->depth_function);
    if (DIFFERS(depth_write))
        glDepthMask(raster->depth_write);
    if (VALUE_DIFFERS(depth_range) && epoxy_is_desktop_gl())
        glDepthRange(values->depth_range[0], values->depth_range[1]);
    else if (VALUE_DIFFERS(depth_range))
        glDepthRangef(values->depth_range[0], values->depth_range[1]);
    if (DIFFERS(offset_mask))
        set_enabled(GL_POLYGON_OFFSET_FILL, raster->offset_mask);
    if (VALUE_DIFFERS(offset))
        glPolygonOffset(values->offset[0], values->offset[1]);
}

static void apply_color(const DioGlState *self, const DioRaster *raster,
                        const DioRasterValues *values)
{
    const float *constant = values->blend_color;
    /* Saturation is zero over an opaque picture, and OpenGL ES allows it only for the source. */
    const GLenum destination = raster->blend_destination == DIO_BLEND_SRC_ALPHA_SATURATE
                                   ? GL_ZERO
                                   : blend_factors[raster->blend_destination];

    if (DIFFERS(blend))
        set_enabled(GL_BLEND, raster->blend);
    if (DIFFERS(blend_source) || DIFFERS(blend_destination) || DIFFERS(blends_alpha))
        glBlendFuncSeparate(blend_factors[raster->blend_source], destination,
                            raster->blends_alpha ? GL_ONE : GL_ZERO,
                            raster->blends_alpha ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    if (DIFFERS(logic) && epoxy_is_desktop_gl()) {
        set_enabled(GL_COLOR_LOGIC_OP, raster->logic != DIO_LOGIC_COPY);
        glLogicOp(GL_CLEAR + raster->logic);
    }
    if (DIFFERS(blend_equation))
        glBlendEquationSeparate(blend_equations[raster->blend_equation], GL_FUNC_ADD);
    if (VALUE_DIFFERS(blend_color))
        glBlendColor(constant[0], constant[1], constant[2], constant[3]);
    /* A logical operation would spoil the picture's alpha. */
    if (DIFFERS(color_mask) || DIFFERS(logic))
        glColorMask(raster->color_mask & 1, raster->color_mask >> 1 & 1, raster->color_mask >> 2,
                    raster->logic == DIO_LOGIC_COPY);
}

static void apply_stencil(const DioGlState *self, const DioRaster *raster,
                          const DioRasterValues *values)
{
    static const GLenum operations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                        GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    const float *area = values->scissor;

    if (DIFFERS(scissor_test))
        set_enabled(GL_SCISSOR_TEST, raster->scissor_test);
    if (VALUE_DIFFERS(scissor))
        glScissor((GLint) area[0], (GLint) area[1], (GLsizei) area[2], (GLsizei) area[3]);
    if (DIFFERS(stencil_test))
        set_enabled(GL_STENCIL_TEST, raster->stencil_test);
    for (guint i = 0; i < 2 && (DIFFERS(stencil) || DIFFERS(stencil_test)); i++) {
        const DioStencilFace *face = &raster->stencil[i];
        const GLenum which = i == 0 ? GL_FRONT : GL_BACK;

        glStencilFuncSeparate(which, GL_NEVER + face->function, face->reference, face->mask);
        glStencilOpSeparate(which, operations[face->on_fail], operations[face->on_depth_fail],
                            operations[face->on_pass]);
        glStencilMaskSeparate(which, raster->stencil_test ? face->write_mask : G_MAXUINT8);
    }
}

/* For OpenGL ES. It is exact where each channel is 0 or 1, but for NAND and OR_REVERSE, which
 * invert. logic-op.c prepares the colour. */
static void blend_for_logic(DioRaster *raster)
{
    enum {
        ZERO = DIO_BLEND_ZERO,
        ONE = DIO_BLEND_ONE,
        THERE = DIO_BLEND_DST_COLOR,
        NOT_THERE = DIO_BLEND_ONE_MINUS_DST_COLOR,
        NOT_OWN = DIO_BLEND_ONE_MINUS_SRC_COLOR
    };
    static const guint8 factors[][2] = {
        {ZERO, ZERO},      {THERE, ZERO},        {NOT_THERE, ZERO},    {ONE, ZERO},
        {ZERO, NOT_OWN},   {ZERO, ONE},          {NOT_THERE, NOT_OWN}, {NOT_THERE, ONE},
        {NOT_THERE, ZERO}, {NOT_THERE, NOT_OWN}, {NOT_THERE, ZERO},    {NOT_THERE, ZERO},
        {ONE, ZERO},       {NOT_THERE, ONE},     {NOT_THERE, ZERO},    {ONE, ZERO},
    };

    raster->blend = TRUE;
    raster->blend_equation = DIO_EQUATION_ADD;
    raster->blend_source = factors[raster->logic][0];
    raster->blend_destination = factors[raster->logic][1];
}

gboolean dio_gl_state_apply(DioGlState *self, const DioRaster *raster,
                            const DioRasterValues *values)
{
    static const GLenum culled[] = {GL_FRONT_AND_BACK, GL_BACK, GL_FRONT, GL_BACK};
    DioRaster emulated;

    if (raster->logic != DIO_LOGIC_COPY && !epoxy_is_desktop_gl()) {
        emulated = *raster;
        blend_for_logic(&emulated);
        raster = &emulated;
    }
    if (self->known && dio_same_bytes(&self->raster, raster, sizeof *raster) &&
        dio_same_bytes(&self->values, values, sizeof *values))
        return FALSE;
    apply_depth(self, raster, values);
    apply_color(self, raster, values);
    apply_stencil(self, raster, values);
    if (DIFFERS(faces)) {
        set_enabled(GL_CULL_FACE, raster->faces != DIO_FACES_ALL);
        glCullFace(culled[raster->faces]);
    }
    if (DIFFERS(clockwise))
        glFrontFace(raster->clockwise ? GL_CW : GL_CCW);
    self->raster = *raster;
    self->values = *values;
    self->known = TRUE;
    return TRUE;
}

void dio_gl_state_apply_overlay(DioGlState *self, gboolean depth_test)
{
    DioRaster raster = dio_raster_default;

    raster.blend = TRUE;
    raster.depth_test = depth_test;
    raster.depth_function = DIO_COMPARE_LEQUAL;
    raster.depth_write = FALSE;
    dio_gl_state_apply(self, &raster, &dio_raster_values_default);
}

void dio_gl_state_clear(DioGlState *self, const DioColor *color, gboolean depth,
                        const DioView *area)
{
    DioRaster raster = dio_raster_default;
    DioRasterValues values = dio_raster_values_default;

    raster.scissor_test = area != NULL;
    if (area)
        dio_vec4_to_floats(
            (DioVec4){area->inset_left, area->inset_bottom, area->width, area->height},
            values.scissor);
    dio_gl_state_apply(self, &raster, &values);
    if (color)
        glClearColor((float) color->r, (float) color->g, (float) color->b, (float) color->a);
    glClear((color ? GL_COLOR_BUFFER_BIT : 0) |
            (depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0));
}
