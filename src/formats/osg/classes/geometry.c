#include "formats/osg/classes/geometry.h"

#include "formats/osg/classes/primitives.h"
#include "formats/osg/classes/programs.h"

#include <glib/gi18n-lib.h>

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

GBytes *dio_osg_pick_runs(GBytes *array, guint width, gint32 binding, const GArray *picks)
{
    if (!array || !picks || binding != DIO_BINDING_PER_RUN)
        return array;

    g_autoptr(GBytes) all = array;
    return dio_osg_pick(all, width * sizeof(float), (const guint32 *) (gconstpointer) picks->data,
                        picks->len);
}

/* An array that is not drawn, or is empty, stays in the record. */
static GBytes *take_array(DioOsgImport *import, DioOsgFrame *frame, const char *property,
                          DioOsgChannel channel, gint32 *binding, DioOsgArrayNotes *notes)
{
    DioOsgRecord *array = dio_osg_record_get_record(frame->record, property);
    if (!dio_osg_array_get_width(array))
        return NULL;

    const int own = binding ? dio_osg_array_find_binding(array) : 0;
    if (own < 0)
        return NULL;

    GBytes *floats =
        dio_osg_read_array(import, frame, array, channel, channel == DIO_OSG_COLORS ? 4 : 3, notes);
    if (!floats)
        return NULL;
    if (binding)
        *binding = own;
    dio_osg_record_reset(frame->record, property);
    return floats;
}

static void read_coordinates(DioOsgImport *import, DioOsgFrame *frame, DioOsgArrayNotes *notes)
{
    DioOsgValue *units = dio_osg_record_find(frame->record, "TexCoordArrayList");
    gboolean is_left = FALSE;

    for (guint unit = 0; units && unit < dio_osg_value_count(units); unit++) {
        DioOsgRecord *array = dio_osg_record_at(units, unit);
        const guint own = dio_osg_array_get_width(array), width = unit == 0 && own > 2 ? 3 : 2;
        g_autoptr(GBytes) floats =
            own && unit < DIO_N_UNITS
                ? dio_osg_read_array(import, frame, array, DIO_OSG_UNIT0 + unit, width, notes)
                : NULL;

        is_left |= array && !floats;
        if (!floats)
            continue;
        if (own > width)
            dio_osg_notice(import, frame,
                           _("texture coordinates are drawn with three numbers each on unit 0, and "
                             "two on the others"));

        const DioField *field =
            width == 3 ? dio_object_find_field(frame->object, "uvw") : dio_mesh_uv_field(unit);
        dio_object_set(frame->object, field,
                       &(DioValue){.kind = field->kind, .is_array = TRUE, .array = floats});
        dio_osg_value_clear(&units->items[unit]);
    }
    if (units && !is_left)
        dio_osg_record_reset(frame->record, "TexCoordArrayList");
}

/* How far the box that @record gives stands out beyond the vertices of @mesh. */
static double measure_reach(const DioOsgRecord *record, DioMesh *mesh)
{
    const DioOsgValue *given = dio_osg_record_find(record, "InitialBoundingBox");
    double sides[6], reach = 0;

    if (!given)
        return 0;
    dio_osg_value_numbers(given, sides, G_N_ELEMENTS(sides));

    const DioAabb box = dio_surface_get_box(dio_geometry_get_surface(&mesh->geometry));
    const double own[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    for (guint i = 0; i < 3 && !dio_aabb_is_empty(&box); i++)
        reach = MAX(reach, MAX(own[i] - sides[i], sides[i + 3] - own[i + 3]));
    /* Many writers give the vertices' own box, to six digits. */
    return reach > dio_vec3_distance(box.min, box.max) * 1e-3 ? MIN(reach, G_MAXFLOAT) : 0;
}

/* The file's own box stays for as long as it gives the mesh's reach. */
static void write_reach(DioOsgJob *job)
{
    DioMesh *mesh = (DioMesh *) job->object;
    const double reach = dio_mesh_get_reach(mesh);

    if (measure_reach(job->record, mesh) == reach)
        return;

    const DioSurface *surface = dio_geometry_get_surface(&mesh->geometry);
    const DioAabb box = dio_surface_add_reach(surface, dio_surface_get_box(surface));
    const double sides[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    if (reach > 0 && !dio_aabb_is_empty(&box))
        dio_osg_record_set(job->record, "InitialBoundingBox",
                           dio_osg_numbers(sides, G_N_ELEMENTS(sides)));
    else
        dio_osg_record_reset(job->record, "InitialBoundingBox");
}

void dio_osg_read_geometry(DioOsgImport *import, DioOsgFrame *frame)
{
    DioMesh *mesh = (DioMesh *) frame->object;
    DioOsgArrayNotes notes = {0};

    mesh->positions = take_array(import, frame, "VertexArray", DIO_OSG_POSITIONS, NULL, &notes);
    g_autoptr(GArray) run_sets = dio_osg_read_sets(import, frame, &notes);
    mesh->normals =
        take_array(import, frame, "NormalArray", DIO_OSG_NORMALS, &mesh->normal_binding, &notes);
    mesh->normals = dio_osg_pick_runs(mesh->normals, 3, mesh->normal_binding, run_sets);
    mesh->colors =
        take_array(import, frame, "ColorArray", DIO_OSG_COLORS, &mesh->color_binding, &notes);
    mesh->colors = dio_osg_pick_runs(mesh->colors, 4, mesh->color_binding, run_sets);
    read_coordinates(import, frame, &notes);
    dio_osg_read_vertex_attributes(import, frame, run_sets);
    if (mesh->geometry.object.type == &dio_mesh_type &&
        dio_osg_record_find(frame->record, "InitialBoundingBox")) {
        dio_osg_set(mesh, "reach",
                    &DIO_VALUE(DOUBLE, .number = measure_reach(frame->record, mesh)));
    }

    dio_osg_note(frame, "arrays", notes.models);
    if (notes.shared)
        dio_osg_note(frame, "shared", dio_osg_number(notes.shared));
}

static void write_bound(DioOsgExport *export, DioOsgJob *job, const char *property,
                        DioOsgChannel channel, const GArray *first_runs,
                        const DioOsgArrayNotes *notes)
{
    const DioMesh *mesh = (DioMesh *) job->object;
    GBytes *const arrays[] = {mesh->positions, mesh->normals, mesh->colors};
    const gint32 own[] = {DIO_BINDING_PER_VERTEX, mesh->normal_binding, mesh->color_binding};
    const guint width = channel == DIO_OSG_COLORS ? 4 : 3;
    g_autoptr(GBytes) floats = dio_osg_pick_runs(
        arrays[channel] ? g_bytes_ref(arrays[channel]) : NULL, width, own[channel], first_runs);
    const DioOsgValue array = dio_osg_write_array(export, mesh, floats, channel, width,
                                                  dio_osg_bindings[own[channel]], notes);

    if (array.form == DIO_OSG_RECORD)
        dio_osg_record_set(job->record, property, array);
}

static void write_coordinates(DioOsgExport *export, DioOsgJob *job, const DioOsgArrayNotes *notes)
{
    DioOsgValue units = dio_osg_record_steal(job->record, "TexCoordArrayList");

    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        DioValue value;

        dio_object_peek(job->object, dio_object_find_field(job->object, "uvw"), &value);
        if (unit > 0 || dio_value_get_length(&value) == 0)
            dio_object_peek(job->object, dio_mesh_uv_field(unit), &value);

        const DioOsgValue array = dio_osg_write_array(
            export, (DioMesh *) job->object, value.array, DIO_OSG_UNIT0 + unit,
            dio_kind_components(value.kind), dio_osg_bindings[DIO_BINDING_PER_VERTEX], notes);
        if (array.form != DIO_OSG_RECORD)
            continue;
        while (dio_osg_value_count(&units) <= unit)
            dio_osg_list_add(&units, dio_osg_nothing);
        dio_osg_value_clear(&units.items[unit]);
        units.items[unit] = array;
    }
    dio_osg_record_set(job->record, "TexCoordArrayList", units);
}

void dio_osg_write_geometry(DioOsgExport *export, DioOsgJob *job)
{
    g_auto(DioOsgValue) shared = dio_osg_get_kept(NULL, job->object, "shared");
    DioOsgArrayNotes notes = {dio_osg_get_kept(export, job->object, "arrays")};

    dio_osg_scalar_set(DIO_OSG_UINT32, &notes.shared, 0, dio_osg_value_number(&shared, 0));
    g_autoptr(GArray) first_runs = dio_osg_write_sets(export, job, &notes);
    write_bound(export, job, "VertexArray", DIO_OSG_POSITIONS, first_runs, &notes);
    write_bound(export, job, "NormalArray", DIO_OSG_NORMALS, first_runs, &notes);
    write_bound(export, job, "ColorArray", DIO_OSG_COLORS, first_runs, &notes);
    write_coordinates(export, job, &notes);
    dio_osg_write_vertex_attributes(export, job, first_runs);
    if (job->object->type == &dio_mesh_type)
        write_reach(job);
    dio_osg_value_clear(&notes.models);
}

/* One that draws without a VertexArray leaves its positions to a program. */
static const DioType *choose_mesh(const DioOsgRecord *record)
{
    const gboolean lacks_vertices = !dio_osg_record_find(record, "VertexArray") &&
                                    dio_osg_record_find(record, "PrimitiveSetList");

    return !lacks_vertices && dio_osg_geometry_is_mesh(record) ? &dio_mesh_type : NULL;
}

const DioOsgMapping dio_osg_geometry_mappings[] = {
    {"osg::Geometry", &dio_mesh_type, .heirs = "osg::Geometry", .choose = choose_mesh,
     .read = dio_osg_read_geometry, .write = dio_osg_write_geometry},
    {NULL},
};
