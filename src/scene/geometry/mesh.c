#include "scene/geometry/mesh.h"
#include "scene/geometry/mesh-surface.h"
#include "scene/geometry/vertex-attribute.h"

#include <glib/gi18n-lib.h>

static const DioChoice modes[] = {
    {"points", N_("Points")},
    {"lines", N_("Lines")},
    {"line-loop", N_("Line Loop")},
    {"line-strip", N_("Line Strip")},
    {"triangles", N_("Triangles")},
    {"triangle-strip", N_("Triangle Strip")},
    {"triangle-fan", N_("Triangle Fan")},
    {"quads", N_("Quads")},
    {"quad-strip", N_("Quad Strip")},
    {"polygon", N_("Polygon")},
    {NULL},
};

const DioChoice dio_binding_choices[] = {
    {"per-vertex", N_("Per Vertex")},
    {"overall", N_("Overall")},
    {"per-run", N_("Per Run")},
    {"per-primitive", N_("Per Primitive")},
    {NULL},
};

#define MAX_COPIES (1 << 24)

enum { MODE, POSITIONS, ORIGIN, COPIES, REACH, CLOSE_GAPS };

/* The fields end with the texture coordinates of units 0 to 7. */
static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioMesh, mode), .label = N_("Primitive"),
     .tooltip = N_("What the vertices are joined into"), .effect = DIO_EFFECT_BOUNDS,
     .choices = modes, .initial = {DIO_PRIMITIVE_TRIANGLES}},
    {DIO_FIELD("positions", VEC3F, DioMesh, positions), .label = N_("Positions"),
     .tooltip = N_("The vertices"), .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_MULTI},
    {.name = "origin",
     .kind = DIO_KIND_VEC3,
     .label = N_("Origin"),
     .tooltip = N_("Added to every position, so that far places keep their precision"),
     .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "copies",
     .kind = DIO_KIND_INT,
     .label = N_("Copies"),
     .tooltip = N_("How often a program draws it, each time with the next gl_InstanceID"),
     .effect = DIO_EFFECT_BOUNDS,
     .initial = {1},
     .hard = {1, MAX_COPIES},
     .soft = {1, 100},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "reach",
     .kind = DIO_KIND_DOUBLE,
     .label = N_("Reach"),
     .tooltip =
         N_("How far beyond its box a program may put vertices, so that they are not culled"),
     .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES,
     .hard = {0, G_MAXFLOAT},
     .soft = {0, 10},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "close-gaps",
     .kind = DIO_KIND_BOOL,
     .label = N_("Close Gaps"),
     .tooltip = N_("Where it has only points, they grow until they meet, up to 8 pixels"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {DIO_FIELD("indices", INDEX, DioMesh, indices), .label = N_("Indices"),
     .tooltip = N_("The vertices to join, by number; without any, all in order"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("run-lengths", INDEX, DioMesh, run_lengths), .label = N_("Run Lengths"),
     .tooltip = N_("Cuts the indices into runs, each drawn by itself"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED},
    {DIO_FIELD("run-modes", ENUM, DioMesh, run_modes), .label = N_("Run Primitives"),
     .tooltip = N_("The primitive of each run"), .effect = DIO_EFFECT_BOUNDS, .choices = modes,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("normals", VEC3F, DioMesh, normals), .label = N_("Normals"),
     .tooltip = N_("The directions that the surface faces, for lighting"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("normal-binding", ENUM, DioMesh, normal_binding), .label = N_("Normal Binding"),
     .tooltip = N_("What each normal belongs to"), .effect = DIO_EFFECT_BOUNDS,
     .choices = dio_binding_choices, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("colors", VEC4F, DioMesh, colors), .label = N_("Colours"),
     .tooltip = N_("Red, green, blue and alpha"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("color-binding", ENUM, DioMesh, color_binding), .label = N_("Colour Binding"),
     .tooltip = N_("What each colour belongs to"), .effect = DIO_EFFECT_BOUNDS,
     .choices = dio_binding_choices, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("attributes", REFERENCE, DioMesh, attributes), .label = N_("Vertex Attributes"),
     .tooltip = N_("More arrays, for a program to read"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED, .target = &dio_vertex_attribute_type},
    {.name = "uvw",
     .kind = DIO_KIND_VEC3F,
     .label = N_("UVW"),
     .tooltip = N_("Three texture coordinates for each vertex, in place of UV"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {DIO_FIELD("uv", VEC2F, DioMesh, uv), .label = N_("UV"),
     .tooltip = N_("The texture coordinates of each vertex"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI},
    {.name = "uv1",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 1"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv2",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 2"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv3",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 3"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv4",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 4"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv5",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 5"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv6",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 6"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "uv7",
     .kind = DIO_KIND_VEC2F,
     .label = N_("UV 7"),
     .tooltip = N_("The coordinates for that texture unit"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {0},
};

const DioField *dio_mesh_uv_field(guint unit)
{
    return &fields[G_N_ELEMENTS(fields) - 1 - DIO_N_UNITS + unit];
}

guint dio_mesh_get_copies(const DioMesh *self)
{
    const gint32 *copies = dio_object_peek_rare(self, &fields[COPIES]);
    return copies ? (guint) CLAMP(*copies, 1, MAX_COPIES) : 1;
}

double dio_mesh_get_reach(const DioMesh *self)
{
    const double *reach = dio_object_peek_rare(self, &fields[REACH]);
    return reach ? CLAMP(*reach, 0, G_MAXFLOAT) : 0;
}

gboolean dio_mesh_closes_gaps(const DioMesh *self)
{
    const gboolean *closes = dio_object_peek_rare(self, &fields[CLOSE_GAPS]);
    return closes && *closes;
}

void dio_mesh_close_gaps(DioMesh *self)
{
    dio_object_set(self, &fields[CLOSE_GAPS], &DIO_VALUE(BOOL, .boolean = TRUE));
}

void dio_mesh_set_origin(DioMesh *self, DioVec3 origin)
{
    dio_object_set(self, &fields[ORIGIN], &DIO_VALUE(VEC3, .vec3 = origin));
}

DioVec3 dio_mesh_get_origin(const DioMesh *self)
{
    const DioVec3 *origin = dio_object_peek_rare(self, &fields[ORIGIN]);
    return origin ? *origin : dio_vec3(0, 0, 0);
}

/* For one axis of a mesh that is @size across. Far means that floats would lose four bits. */
static double choose_origin(double low, double high, double size)
{
    const double middle = low / 2 + high / 2, step = pow(10, ceil(log10(MAX(size, 1))));
    return fabs(middle) > 16 * MAX(size, 1) ? round(middle / step) * step : 0;
}

void dio_mesh_set_precise_positions(DioMesh *self, const double *xyz, gsize n_vertices)
{
    double low[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    double origin[3] = {0}, size = 0;
    float *positions = g_new(float, 3 * n_vertices);
    gboolean fits_floats = TRUE;

    for (gsize i = 0; i < 3 * n_vertices; i += 3) {
#pragma GCC unroll 3
        for (gsize axis = 0; axis < 3; axis++) {
            const double number = xyz[i + axis];

            if (!(fabs(number) <= G_MAXFLOAT))
                continue;
            low[axis] = MIN(low[axis], number);
            high[axis] = MAX(high[axis], number);
            fits_floats &= (float) number == number;
        }
    }
    for (gsize axis = 0; axis < 3; axis++)
        size = MAX(size, high[axis] - low[axis]);
    for (gsize axis = 0; axis < 3 && !fits_floats; axis++)
        origin[axis] = low[axis] <= high[axis] ? choose_origin(low[axis], high[axis], size) : 0;
    for (gsize i = 0; i < 3 * n_vertices; i++)
        positions[i] = fabs(xyz[i]) <= G_MAXFLOAT
                           ? (float) CLAMP(xyz[i] - origin[i % 3], -G_MAXFLOAT, G_MAXFLOAT)
                           : 0;

    g_autoptr(GBytes) bytes = g_bytes_new_take(positions, 3 * n_vertices * sizeof *positions);
    dio_object_set(self, &fields[POSITIONS], &DIO_VALUE_ARRAY(VEC3F, bytes));
    dio_mesh_set_origin(self, dio_vec3(origin[0], origin[1], origin[2]));
}

const DioType dio_mesh_type = {
    DIO_TYPE("Mesh", DioMesh, &dio_geometry_type),
    .label = N_("Mesh"),
    .description = N_("Vertices joined into faces, lines or points"),
    .icon = "dio-mesh-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){dio_mesh_tessellate},
    .check = dio_mesh_check,
};
