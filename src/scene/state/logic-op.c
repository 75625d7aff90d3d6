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

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioLogicOp *self = attribute;

    if (!dio_state_is_on(state, DIO_MODE_LOGIC_OP))
        return;
    look->pipeline.raster.logic = self ? self->operation : DIO_LOGIC_COPY;
    look->pipeline.raster.blend = FALSE;
}

const DioType dio_logic_op_type = {
    DIO_TYPE("LogicOp", DioLogicOp, &dio_attribute_type),
    .label = N_("Logical Operation"),
    .description = N_("Joins colours with the picture bit by bit"),
    .icon = "dio-blend-func-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_LOGIC_OP, 1, .apply = apply),
};
