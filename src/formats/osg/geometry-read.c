#include "formats/osg/array.h"
#include "formats/osg/geometry.h"
#include "formats/osg/kept.h"
#include "formats/osg/primitives.h"
#include "formats/osg/rig/reading.h"
#include "scene/rig/rigged-mesh.h"

#include <glib/gi18n-lib.h>

#define N_CHANNELS (DIO_OSG_UNIT0 + DIO_N_UNITS)

typedef struct {
    DioOsgDeformation deformation;
    GArray *sets;
    DioOsgArray arrays[N_CHANNELS], indices[N_CHANNELS];
} Draft;

static void draft_clear(gpointer data)
{
    Draft *self = data;

    dio_osg_deformation_clear(&self->deformation);
    g_clear_pointer(&self->sets, g_array_unref);
    for (gsize i = 0; i < N_CHANNELS; i++) {
        dio_osg_array_clear(&self->arrays[i]);
        dio_osg_array_clear(&self->indices[i]);
    }
}

static void read_sets(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;

    if (!self->sets)
        self->sets = dio_osg_primitive_sets_new();
    dio_osg_read_primitive_sets(reader, frame, self->sets);
}

/* In .osg the number of a texture unit follows the key. Without one that a Mesh has, the
 * property is kept, and the result is -1. */
static int read_channel(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double unit = 0;

    if (row->argument != DIO_OSG_UNIT0 ||
        (dio_osg_lexer_take_numbers(&reader->lexer, &unit, 1) && unit >= 0 && unit < DIO_N_UNITS))
        return row->argument + (int) unit;
    dio_osg_keep_instead(reader, frame);
    return -1;
}

static void read_array(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    static const guint components[] = {3, 3, 4, 2};
    Draft *self = frame->item.draft;
    const int channel = read_channel(reader, frame, row);

    if (channel >= 0 && reader->syntax == DIO_OSG) {
        dio_osg_read_array(reader, components[row->argument], &self->arrays[channel]);
        return;
    }
    for (const gboolean entered = channel >= 0 && dio_osg_enter(reader);
         entered && dio_osg_more(reader);)
        dio_osg_read_array_object(reader, &self->arrays[channel]);
}

static void read_indices(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    const int channel = read_channel(reader, frame, row);
    if (channel >= 0)
        dio_osg_read_array(reader, 1, &((Draft *) frame->item.draft)->indices[channel]);
}

static void read_binding(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((Draft *) frame->item.draft)->arrays[row->argument].binding = dio_osg_read_binding(reader);
}

static void read_data(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    dio_osg_read_array_data(reader, &((Draft *) frame->item.draft)->arrays[row->argument]);
}

static void read_coordinate_list(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;
    const gboolean entered = dio_osg_enter(reader);

    for (gsize channel = DIO_OSG_UNIT0; entered && dio_osg_more(reader); channel++) {
        g_auto(DioOsgArray) surplus = {0};
        DioOsgArray *array = channel < N_CHANNELS ? &self->arrays[channel] : &surplus;

        if (dio_osg_lexer_take(&reader->lexer, "Data"))
            dio_osg_read_array_data(reader, array);
        else
            dio_osg_read_array_object(reader, array);
        if (surplus.numbers)
            dio_osg_problem(reader, _("there are only %d texture units; the rest are left out"),
                            DIO_N_UNITS);
    }
}

static void keep_data(DioOsgReader *reader, DioOsgFrame *frame)
{
    g_auto(DioOsgArray) array = {0};

    dio_osg_read_array_data(reader, &array);
    g_string_append(reader->kept, "\n ");
    if (array.numbers)
        dio_osg_keep_array_as_object(reader, frame, &array);
    else
        g_string_append(reader->kept, "NULL");
}

/* What a Mesh has no place for is kept in the later layout, which is the one that is written. */
static void keep_single_data(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    const char *key = row->keys[DIO_OSGT];

    g_string_append_printf(reader->kept, "%.*sArray TRUE {", (int) (strlen(key) - strlen("Data")),
                           key);
    keep_data(reader, frame);
    g_string_append(reader->kept, "\n }\n");
}

static void keep_attribute_data(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    const gsize start = reader->kept->len;
    guint count = 0;

    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        if (dio_osg_lexer_take(&reader->lexer, "Data")) {
            keep_data(reader, frame);
            count++;
        } else {
            dio_osg_lexer_skip(&reader->lexer);
        }
    }

    g_autofree char *head = g_strdup_printf("VertexAttribArrayList %u {", count);
    g_string_insert(reader->kept, (gssize) start, head);
    g_string_append(reader->kept, "\n }\n");
}

static void skip_value(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    dio_osg_read_choice(reader, "FALSE TRUE");
}

GBytes *dio_osg_pick(GBytes *array, gsize size, const guint32 *picks, gsize count)
{
    gsize length;
    const guint8 *elements = dio_bytes_elements(array, size, &length);
    if (length == 0)
        return NULL;

    guint8 *picked = g_malloc_n(count, size);
    for (gsize i = 0; i < count; i++)
        memcpy(picked + i * size, elements + MIN(picks[i], length - 1) * size, size);
    return g_bytes_new_take(picked, count * size);
}

static GBytes *make_bound_array(const DioOsgArray *array, guint components, const GArray *run_sets,
                                gint32 *binding)
{
    if (array->binding == DIO_OSG_BIND_OFF || !array->numbers)
        return NULL;

    g_autoptr(GBytes) elements = dio_osg_array_convert(array, components, TRUE);
    *binding = (gint32) array->binding - 1;
    if (array->binding != DIO_OSG_BIND_PER_SET || !run_sets)
        return g_steal_pointer(&elements);
    return dio_osg_pick(elements, components * sizeof(float), (guint32 *) (gpointer) run_sets->data,
                        run_sets->len);
}

static void finish_geometry(DioOsgReader *reader, DioOsgFrame *frame)
{
    Draft *self = frame->item.draft;
    DioMesh *mesh = (DioMesh *) frame->item.object;

    for (gsize i = 0; i < N_CHANNELS; i++)
        dio_osg_array_apply_indices(reader, &self->arrays[i], &self->indices[i]);
    mesh->positions = dio_osg_array_convert(&self->arrays[DIO_OSG_POSITIONS], 3, FALSE);

    if (self->arrays[DIO_OSG_POSITIONS].was_double)
        dio_osg_notice(reader,
                       _("the vertices are doubles, and are kept as floats, as OpenGL draws them"));

    g_autoptr(GArray) run_sets = dio_osg_make_runs(reader, self->sets, mesh);
    mesh->normals =
        make_bound_array(&self->arrays[DIO_OSG_NORMALS], 3, run_sets, &mesh->normal_binding);
    mesh->colors =
        make_bound_array(&self->arrays[DIO_OSG_COLORS], 4, run_sets, &mesh->color_binding);

    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        const DioOsgArray *array = &self->arrays[DIO_OSG_UNIT0 + unit];
        if (!array->numbers)
            continue;

        const gboolean deep = unit == 0 && array->components > 2;
        if (array->components > (deep ? 3 : 2))
            dio_osg_notice(
                reader,
                _("texture coordinates keep three numbers each on unit 0, and two on the others"));

        const DioField *field = deep ? dio_object_find_field(mesh, "uvw") : dio_mesh_uv_field(unit);
        g_autoptr(GBytes) coordinates = dio_osg_array_convert(array, deep ? 3 : 2, FALSE);
        dio_object_set(mesh, field,
                       &(DioValue){.kind = field->kind, .is_array = TRUE, .array = coordinates});
    }
}

static const DioOsgRow rows[] = {
    {{"PrimitiveSets", "PrimitiveSetList"},
     .read = read_sets,
     .write = dio_osg_write_primitive_sets},
    {{"VertexArray", "VertexArray"},
     .read = read_array,
     .write = dio_osg_write_vertex_array,
     .argument = DIO_OSG_POSITIONS},
    {{"NormalArray", "NormalArray"},
     .read = read_array,
     .write = dio_osg_write_vertex_array,
     .argument = DIO_OSG_NORMALS},
    {{"ColorArray", "ColorArray"},
     .read = read_array,
     .write = dio_osg_write_vertex_array,
     .argument = DIO_OSG_COLORS},
    {.kept = "SecondaryColorArray FogCoordArray"},
    {{"TexCoordArray"}, .read = read_array, .argument = DIO_OSG_UNIT0},
    {{NULL, "TexCoordArrayList"}, .read = read_coordinate_list, .write = dio_osg_write_coordinates},
    {.kept = "VertexAttribArrayList"},

    {{"NormalBinding"}, .read = read_binding, .argument = DIO_OSG_NORMALS},
    {{"ColorBinding"}, .read = read_binding, .argument = DIO_OSG_COLORS},

    /* Earlier layouts. */
    {{"Primitives"}, .read = read_sets},
    {{"VertexIndices"}, .read = read_indices, .argument = DIO_OSG_POSITIONS},
    {{"NormalIndices"}, .read = read_indices, .argument = DIO_OSG_NORMALS},
    {{"ColorIndices"}, .read = read_indices, .argument = DIO_OSG_COLORS},
    {{"TexCoordIndices"}, .read = read_indices, .argument = DIO_OSG_UNIT0},
    {{NULL, "VertexData"}, .read = read_data, .argument = DIO_OSG_POSITIONS},
    {{NULL, "NormalData"}, .read = read_data, .argument = DIO_OSG_NORMALS},
    {{NULL, "ColorData"}, .read = read_data, .argument = DIO_OSG_COLORS},
    {{NULL, "TexCoordData"}, .read = read_coordinate_list},
    {{NULL, "SecondaryColorData"}, .read = keep_single_data},
    {{NULL, "FogCoordData"}, .read = keep_single_data},
    {{NULL, "VertexAttribData"}, .read = keep_attribute_data},
    {{NULL, "FastPathHint"}, .read = skip_value},
    {{NULL}},
};

static void finish_deformed(DioOsgReader *reader, DioOsgFrame *frame)
{
    finish_geometry(reader, frame);
    dio_osg_finish_deformed(reader, frame);
}

#define DRAFT .draft_size = sizeof(Draft), .clear_draft = draft_clear
#define DEFORMED(own_rows)                                                                         \
    DIO_ROLE_DRAWABLE, &dio_rigged_mesh_type, {DIO_OSG_DRAWABLE_ROWS, rows, own_rows}, DRAFT,      \
        .finish = finish_deformed

const DioOsgClass dio_osg_geometry_classes[] = {
    {"Geometry",
     DIO_ROLE_DRAWABLE,
     &dio_mesh_type,
     {DIO_OSG_DRAWABLE_ROWS, rows},
     DRAFT,
     .finish = finish_geometry},
    {DIO_OSG_RIG_GEOMETRY, DEFORMED(dio_osg_rig_geometry_rows), .adopt = dio_osg_adopt_source},
    {DIO_OSG_MORPH_GEOMETRY, DEFORMED(dio_osg_morph_geometry_rows)},
    {NULL},
};
