/* Stencil, and StencilTwoSided, each of whose properties has the front and then the back. */
#include "formats/osg/map/export.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

#define GL_NEVER 0x200

/* OpenGL's numbers. */
static const double functions[] = {GL_NEVER,     GL_NEVER + 1, GL_NEVER + 2, GL_NEVER + 3,
                                   GL_NEVER + 4, GL_NEVER + 5, GL_NEVER + 6, GL_NEVER + 7};
static const double operations[] = {0x1e00, 0, 0x1e01, 0x1e02, 0x1e03, 0x150a, 0x8507, 0x8508};
#define N_CHOICES 8
G_STATIC_ASSERT(G_N_ELEMENTS(functions) == N_CHOICES && G_N_ELEMENTS(operations) == N_CHOICES);

typedef struct {
    const char *property;
    gsize offset; /* in a DioStencilSide */
    DioOsgScalar scalar;
    const double *choices; /* of an enum */
} Member;

static const Member members[] = {
    {"Function", offsetof(DioStencilSide, function), DIO_OSG_INT32, functions},
    {"FunctionRef", offsetof(DioStencilSide, reference), DIO_OSG_INT32},
    {"FunctionMask", offsetof(DioStencilSide, mask), DIO_OSG_UINT32},
    {"StencilFailOperation", offsetof(DioStencilSide, on_fail), DIO_OSG_INT32, operations},
    {"StencilPassAndDepthFailOperation", offsetof(DioStencilSide, on_depth_fail), DIO_OSG_INT32,
     operations},
    {"StencilPassAndDepthPassOperation", offsetof(DioStencilSide, on_pass), DIO_OSG_INT32,
     operations},
    {"WriteMask", offsetof(DioStencilSide, write_mask), DIO_OSG_UINT32},
};

static void decode_member(const Member *member, double number, DioStencilSide *side)
{
    gpointer place = G_STRUCT_MEMBER_P(side, member->offset);

    if (!member->choices)
        dio_osg_scalar_set(member->scalar, place, 0, number);
    for (guint i = 0; member->choices && i < N_CHOICES; i++)
        if (member->choices[i] == number)
            dio_osg_scalar_set(member->scalar, place, 0, i);
}

static double encode_member(const Member *member, const DioStencilSide *side)
{
    const double own = dio_osg_scalar_get(member->scalar, (const char *) side + member->offset, 0);
    return member->choices ? member->choices[(guint) own % N_CHOICES] : own;
}

static gboolean decode_stencil(const DioOsgRecord *record, DioObject *object)
{
    DioStencil *self = (DioStencil *) object;

    self->separate_back = dio_osg_record_is(record, "osg::StencilTwoSided");
    for (const Member *member = members; member < members + G_N_ELEMENTS(members); member++) {
        const DioOsgValue *value = dio_osg_record_get(record, member->property);

        decode_member(member, dio_osg_value_number(value, 0), &self->front);
        if (self->separate_back)
            decode_member(member, dio_osg_value_number(value, 1), &self->back);
    }
    dio_osg_set(self, "reference", &DIO_VALUE(INT, .integer = self->front.reference));
    dio_osg_set(self, "back-reference", &DIO_VALUE(INT, .integer = self->back.reference));
    return FALSE;
}

static void encode_stencil(DioObject *object, DioOsgRecord *record)
{
    const DioStencil *self = (DioStencil *) object;
    const gboolean has_back = dio_osg_record_is(record, "osg::StencilTwoSided");

    for (const Member *member = members; member < members + G_N_ELEMENTS(members); member++) {
        const double sides[] = {encode_member(member, &self->front),
                                encode_member(member, &self->back)};

        dio_osg_record_set(record, member->property,
                           has_back ? dio_osg_numbers(sides, 2) : dio_osg_number(sides[0]));
    }
}

static gboolean has_two_sides(DioOsgExport *export, DioObject *object)
{
    return ((DioStencil *) object)->separate_back &&
           (!export || export->syntax != &dio_osg_osg_syntax);
}

static void write_one_side(DioOsgExport *export, DioOsgJob *job)
{
    if (((DioStencil *) job->object)->separate_back)
        dio_osg_export_lose(export, job->object, _("back faces are drawn as the fronts are"));
}

static const DioOsgRow rows[] = {
    {"Function"},
    {"FunctionRef"},
    {"FunctionMask"},
    {"StencilFailOperation"},
    {"StencilPassAndDepthFailOperation"},
    {"StencilPassAndDepthPassOperation"},
    {"WriteMask"},
    {NULL},
};

const DioOsgMapping dio_osg_stencil_mappings[] = {
    {"osg::StencilTwoSided",
     &dio_stencil_type,
     {rows},
     .decode = decode_stencil,
     .encode = encode_stencil,
     .fits = has_two_sides},
    {"osg::Stencil",
     &dio_stencil_type,
     {rows},
     .decode = decode_stencil,
     .encode = encode_stencil,
     .write = write_one_side},
    {NULL},
};
