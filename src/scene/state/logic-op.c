#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice operations[] = {
    {"clear", N_("Black")},
    {"and", N_("And")},
    {"and-reverse", N_("Source and Not Destination")},
    {"copy", N_("Source")},
    {"and-inverted", N_("Destination and Not Source")},
    {"noop", N_("Destination")},
    {"xor", N_("Exclusive Or")},
    {"or", N_("Or")},
    {"nor", N_("Not Or")},
    {"equiv", N_("Not Exclusive Or")},
    {"invert", N_("Not Destination")},
    {"or-reverse", N_("Source or Not Destination")},
    {"copy-inverted", N_("Not Source")},
    {"or-inverted", N_("Destination or Not Source")},
    {"nand", N_("Not And")},
    {"set", N_("White")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("operation", ENUM, DioLogicOp, operation), .label = N_("Operation"),
     .tooltip = N_("How the bits of the colour join those in the picture, in place of blending"),
     .effect = DIO_EFFECT_LOOK, .choices = operations, .initial = {DIO_LOGIC_COPY}},
    {0},
};

/* OpenGL ES has no such operations. There they are blends, of the colour, its inverse or white. */
enum { INVERSE, WHITE };
static const DioSnippet snippet = {
    "if (IS_ES == 1) color.rgb = VARIANT == 0 ? 1.0 - color.rgb : vec3(1.0);",
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioLogicOp *self = attribute;

    if (!dio_state_is_on(state, DIO_MODE_LOGIC_OP))
        return;

    const DioLogicOperation operation = self ? self->operation : DIO_LOGIC_COPY;
    look->pipeline.raster.logic = operation;
    look->pipeline.raster.blend = FALSE;
    if (operation == DIO_LOGIC_INVERT || operation == DIO_LOGIC_OR_REVERSE ||
        operation >= DIO_LOGIC_NAND)
        dio_look_add_snippet(look, &snippet, WHITE, 0);
    else if (operation >= DIO_LOGIC_NOR)
        dio_look_add_snippet(look, &snippet, INVERSE, 0);
}

const DioType dio_logic_op_type = {
    DIO_TYPE("LogicOp", DioLogicOp, &dio_attribute_type),
    .label = N_("Logical Operation"),
    .description = N_("Joins colours with the picture bit by bit"),
    .icon = "dio-blend-func-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_LOGIC_OP, 1, .apply = apply),
};
