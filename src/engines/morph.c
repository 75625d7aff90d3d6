#include "core/problems.h"
#include "engines/engine-fields.h"

#include <cglm/vec3.h>

typedef struct {
    DioObject object;
    double weight;
    GBytes *from_positions, *to_positions, *from_normals, *to_normals;
    GBytes *positions, *normals;
} DioMorph;

static gsize count(GBytes *vectors)
{
    return vectors ? g_bytes_get_size(vectors) / (3 * sizeof(float)) : 0;
}

/* Arrays that do not match stay at @from. */
static void morph(GBytes *from, GBytes *to, float weight, gboolean unit, GBytes **out)
{
    const gsize n = count(from);

    g_clear_pointer(out, g_bytes_unref);
    if (n == 0)
        return;
    if (n != count(to) || weight == 0 || weight == 1) {
        *out = g_bytes_ref(n == count(to) && weight == 1 ? to : from);
        return;
    }

    const float *a = g_bytes_get_data(from, NULL), *b = g_bytes_get_data(to, NULL);
    float *blend = g_new(float, 3 * n);
    for (gsize i = 0; i < 3 * n; i++)
        blend[i] = a[i] + (b[i] - a[i]) * weight;
    for (gsize i = 0; unit && i < n; i++)
        glm_vec3_normalize(blend + 3 * i);
    *out = g_bytes_new_take(blend, 3 * n * sizeof(float));
}

static void evaluate(DioObject *object)
{
    DioMorph *self = (DioMorph *) object;
    morph(self->from_positions, self->to_positions, (float) self->weight, FALSE, &self->positions);
    morph(self->from_normals, self->to_normals, (float) self->weight, TRUE, &self->normals);
}

static void check(DioObject *object, DioProblems *problems)
{
    DioValue from, to;
    dio_object_peek(object, dio_object_find_field(object, "from-positions"), &from);
    dio_object_peek(object, dio_object_find_field(object, "to-positions"), &to);
    if (count(to.array) > 0 && count(from.array) != count(to.array))
        dio_problems_add(problems, NULL, 0, object,
                         _("%s: the meshes differ in their numbers of vertices (%zu and %zu)"),
                         dio_object_get_handle(object), count(from.array), count(to.array));
}

static const DioField fields[] = {
    {DIO_FIELD("weight", DOUBLE, DioMorph, weight), .label = N_("Weight"),
     .tooltip = N_("0 gives the first mesh and 1 the second"), .soft = {0, 1}},
    {DIO_FIELD("from-positions", VEC3F, DioMorph, from_positions), .label = N_("From Positions"),
     .tooltip = N_("The first mesh’s positions"), .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("from-normals", VEC3F, DioMorph, from_normals), .label = N_("From Normals"),
     .tooltip = N_("The first mesh’s normals"), .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("to-positions", VEC3F, DioMorph, to_positions), .label = N_("To Positions"),
     .tooltip = N_("The second mesh’s positions"), .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("to-normals", VEC3F, DioMorph, to_normals), .label = N_("To Normals"),
     .tooltip = N_("The second mesh’s normals"), .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("positions", VEC3F, DioMorph, positions), .label = N_("Positions"),
     .tooltip = N_("The blend, to drive a mesh’s positions"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_OUTPUT},
    {DIO_FIELD("normals", VEC3F, DioMorph, normals), .label = N_("Normals"),
     .tooltip = N_("The blend, to drive a mesh’s normals"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_morph_type = {
    DIO_TYPE("Morph", DioMorph, &dio_engine_type),
    .label = N_("Morph"),
    .description = N_("Blends between two meshes that have the same number of vertices"),
    .icon = "dio-morph-symbolic",
    .fields = fields,
    .check = check,
    .evaluate = evaluate,
};
