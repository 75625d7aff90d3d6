#include "formats/osg/array.h"
#include "formats/osg/geometry.h"
#include "formats/osg/primitives.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"

/* The runs of a mesh, with what it leaves implied filled in. */
typedef struct {
    const DioMesh *mesh;
    const guint32 *indices, *lengths;
    const gint32 *modes;
    gsize total, n_lengths, n_modes;
} Runs;

static Runs get_runs(const DioMesh *mesh)
{
    Runs self = {mesh};

    self.indices = dio_bytes_elements(mesh->indices, sizeof(guint32), &self.total);
    if (self.total == 0) {
        self.indices = NULL;
        dio_bytes_elements(mesh->positions, 3 * sizeof(float), &self.total);
    }
    self.lengths = dio_bytes_elements(mesh->run_lengths, sizeof(guint32), &self.n_lengths);
    self.modes = dio_bytes_elements(mesh->run_modes, sizeof(gint32), &self.n_modes);
    return self;
}

static gsize count_runs(const Runs *self)
{
    return MAX(self->n_lengths, 1);
}

static gsize get_length(const Runs *self, gsize run, gsize first)
{
    return self->n_lengths ? MIN(self->lengths[run], self->total - first) : self->total;
}

static int get_mode(const Runs *self, gsize run)
{
    return run < self->n_modes ? self->modes[run] : self->mesh->mode;
}

/* The vertices of one primitive; 0 where a whole run is one. */
static gsize count_corners(int mode)
{
    static const guint8 corners[DIO_PRIMITIVE_POLYGON + 1] = {[DIO_PRIMITIVE_POINTS] = 1,
                                                              [DIO_PRIMITIVE_LINES] = 2,
                                                              [DIO_PRIMITIVE_TRIANGLES] = 3,
                                                              [DIO_PRIMITIVE_QUADS] = 4};
    return corners[mode];
}

static gboolean has_binding(const DioMesh *mesh, DioBinding binding)
{
    return (mesh->normals && mesh->normal_binding == (gint32) binding) ||
           (mesh->colors && mesh->color_binding == (gint32) binding);
}

/* How many runs from @run go into one primitive set. */
static gsize count_together(const Runs *self, gsize run)
{
    gsize count = 1;

    if (self->indices || has_binding(self->mesh, DIO_BINDING_PER_RUN))
        return 1;
    while (run + count < count_runs(self) && get_mode(self, run + count) == get_mode(self, run))
        count++;
    return count;
}

static void begin_set(DioOsgWriter *writer, const char *name, int mode)
{
    if (writer->syntax == DIO_OSGT)
        dio_osg_begin_part(writer, NULL, name);
    dio_osg_put_key(writer, name, "Mode");
    dio_osg_put_choice(writer, DIO_OSG_MODE_WORDS, mode);
}

static void put_setting(DioOsgWriter *writer, const char *key, gsize number)
{
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_line(writer, key);
    dio_osg_put_count(writer, number);
}

static void write_elements(DioOsgWriter *writer, int mode, const guint32 *indices, gsize count)
{
    guint32 highest = 0;

    for (gsize i = 0; i < count; i++)
        highest = MAX(highest, indices[i]);
    begin_set(writer, highest > G_MAXUINT16 ? "DrawElementsUInt" : "DrawElementsUShort", mode);
    put_setting(writer, "vector", count);
    dio_osg_put_list(writer, DIO_KIND_INDEX, indices, count, 12);
}

/* Returns the vertices that the set takes. */
static gsize write_set(DioOsgWriter *writer, const Runs *runs, gsize run, gsize n_runs, gsize first)
{
    g_autofree guint32 *lengths = g_new(guint32, n_runs);
    gsize total = 0;

    for (gsize i = 0; i < n_runs; total += lengths[i++])
        lengths[i] = get_length(runs, run + i, first + total);

    if (runs->indices) {
        write_elements(writer, get_mode(runs, run), runs->indices + first, total);
    } else {
        begin_set(writer, n_runs > 1 ? "DrawArrayLengths" : "DrawArrays", get_mode(runs, run));
        put_setting(writer, "First", first);
        put_setting(writer, n_runs > 1 ? "vector" : "Count", n_runs > 1 ? n_runs : total);
        if (n_runs > 1)
            dio_osg_put_list(writer, DIO_KIND_INDEX, lengths, n_runs, 12);
    }
    if (writer->syntax == DIO_OSGT)
        dio_osg_end_part(writer, NULL);
    return total;
}

void dio_osg_write_primitive_sets(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const Runs runs = get_runs((DioMesh *) job->object);
    gsize n_sets = 0, first = 0;

    if (count_runs(&runs) == 1 && get_length(&runs, 0, 0) == 0)
        return;
    for (gsize run = 0; run < count_runs(&runs); run += count_together(&runs, run))
        n_sets++;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_count(writer, n_sets);
    dio_osg_put_open(writer);
    for (gsize run = 0, together; run < count_runs(&runs); run += together) {
        together = count_together(&runs, run);
        first += write_set(writer, &runs, run, together, first);
    }
    dio_osg_put_close(writer);
}

/* Arrays that only happen to be equal are one here, so one is shared only within its channel. */
static gconstpointer identify(GBytes *array, DioOsgChannel channel)
{
    return (const char *) array + channel;
}

void dio_osg_count_arrays(DioOsgWriter *writer, const DioMesh *mesh)
{
    GBytes *const arrays[] = {mesh->positions, mesh->normals, mesh->colors, mesh->uv};

    for (DioOsgChannel channel = 0; channel < G_N_ELEMENTS(arrays); channel++) {
        if (!arrays[channel])
            continue;
        gpointer key = (gpointer) identify(arrays[channel], channel);
        const guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(writer->arrays, key));
        g_hash_table_insert(writer->arrays, key, GUINT_TO_POINTER(uses + 1));
    }
}

/* In .osgt the binding is the array's own, so only arrays that are bound alike can be shared. */
static void put_array(DioOsgWriter *writer, const DioOsgArray *array, DioOsgChannel channel)
{
    const char *name = dio_osg_array_class_name(array->components);
    gconstpointer identity = identify(array->numbers, channel);
    const gboolean is_shared = array->binding == DIO_OSG_BIND_PER_VERTEX &&
                               (channel != DIO_OSG_UNIT0 || array->components == 2) &&
                               GPOINTER_TO_UINT(g_hash_table_lookup(writer->arrays, identity)) > 1;
    guint id = is_shared || writer->syntax == DIO_OSG ? 0 : ++writer->last_id;
    const gboolean written = is_shared && dio_osg_get_id(writer, identity, &id);

    if (writer->syntax == DIO_OSGT) {
        dio_osg_put_line(writer, "osg::");
        g_string_append(writer->out, name);
        dio_osg_put_open(writer);
        dio_osg_put_line(writer, "UniqueID");
        dio_osg_put_count(writer, id);
    } else if (is_shared) {
        g_string_append_printf(writer->out, " %s %s_%u", written ? "Use" : "UniqueID", name, id);
    }

    if (!written && writer->syntax == DIO_OSG)
        dio_osg_put_word(writer, name);
    if (!written)
        dio_osg_put_array_body(writer, array);
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_close(writer);
}

void dio_osg_write_vertex_array(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioMesh *mesh = (DioMesh *) job->object;
    const DioOsgArray arrays[] = {
        {mesh->positions, 3, .binding = DIO_OSG_BIND_PER_VERTEX},
        {mesh->normals, 3, .binding = mesh->normal_binding + 1},
        {mesh->colors, 4, .binding = mesh->color_binding + 1},
    };
    const DioOsgArray *array = &arrays[row->argument];

    if (!array->numbers || g_bytes_get_size(array->numbers) == 0)
        return;
    if (writer->syntax == DIO_OSG && row->argument != DIO_OSG_POSITIONS) {
        dio_osg_put_line(writer,
                         row->argument == DIO_OSG_NORMALS ? "NormalBinding" : "ColorBinding");
        dio_osg_put_choice(writer, DIO_OSG_BINDING_WORDS, array->binding);
    }

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    if (writer->syntax == DIO_OSGT) {
        dio_osg_put_word(writer, "TRUE");
        dio_osg_put_open(writer);
    }
    put_array(writer, array, (DioOsgChannel) row->argument);
    dio_osg_end_members(writer);
}

static DioOsgArray get_coordinates(gpointer mesh, guint unit)
{
    DioValue value;

    dio_object_peek(mesh, dio_object_find_field(mesh, "uvw"), &value);
    if (unit > 0 || dio_value_get_length(&value) == 0)
        dio_object_peek(mesh, dio_mesh_uv_field(unit), &value);
    return (DioOsgArray){dio_value_get_length(&value) ? value.array : NULL,
                         dio_kind_components(value.kind), .binding = DIO_OSG_BIND_PER_VERTEX};
}

void dio_osg_write_coordinates(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    DioOsgArray arrays[DIO_N_UNITS];
    guint count = 0;

    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        arrays[unit] = get_coordinates(job->object, unit);
        count = arrays[unit].numbers ? unit + 1 : count;
    }
    if (count == 0)
        return;

    if (writer->syntax == DIO_OSGT)
        dio_osg_begin_members(writer, row, count);
    for (guint unit = 0; unit < count; unit++) {
        if (arrays[unit].numbers && writer->syntax == DIO_OSG) {
            dio_osg_put_line(writer, "TexCoordArray");
            dio_osg_put_count(writer, unit);
        }
        if (arrays[unit].numbers)
            put_array(writer, &arrays[unit], DIO_OSG_UNIT0);
        else if (writer->syntax == DIO_OSGT)
            dio_osg_put_line(writer, "NULL");
    }
    dio_osg_end_members(writer);
}

static void take_array(GBytes **member, GBytes *array)
{
    g_bytes_unref(*member);
    *member = array;
}

static void bind_per_run(GBytes **array, gint32 *binding, gsize size, const GArray *old_runs)
{
    if (*binding == DIO_BINDING_PER_RUN)
        take_array(array, dio_osg_pick(*array, size, (guint32 *) (gpointer) old_runs->data,
                                       old_runs->len));
    else if (*binding == DIO_BINDING_PER_PRIMITIVE)
        *binding = DIO_BINDING_PER_RUN;
}

/* OpenSceneGraph no longer binds per primitive, so each primitive becomes a run. */
static DioObject *split_primitives(DioMesh *mesh)
{
    const Runs runs = get_runs(mesh);
    DioMesh *copy = dio_osg_recast(mesh, &dio_mesh_type);
    g_autoptr(GArray) old_runs = g_array_new(FALSE, FALSE, sizeof(guint32));
    GByteArray *lengths = g_byte_array_new(), *modes = g_byte_array_new();

    for (gsize run = 0, first = 0, length; run < count_runs(&runs); run++, first += length) {
        const gint32 mode = get_mode(&runs, run);
        length = get_length(&runs, run, first);

        /* What is left over stays with the last primitive, where it still draws nothing. */
        const gsize step = count_corners(mode) ? count_corners(mode) : length;
        for (guint32 left = length, taken; left > 0; left -= taken) {
            taken = left < 2 * step ? left : step;
            g_byte_array_append(lengths, (guint8 *) &taken, sizeof taken);
            g_byte_array_append(modes, (const guint8 *) &mode, sizeof mode);
            g_array_append_val(old_runs, (guint32){run});
        }
    }
    take_array(&copy->run_lengths, g_byte_array_free_to_bytes(lengths));
    take_array(&copy->run_modes, g_byte_array_free_to_bytes(modes));
    bind_per_run(&copy->normals, &copy->normal_binding, 3 * sizeof(float), old_runs);
    bind_per_run(&copy->colors, &copy->color_binding, 4 * sizeof(float), old_runs);
    return DIO_OBJECT(copy);
}

static GBytes *make_face_normals(GBytes *positions)
{
    gsize n_triangles;
    const float *corners = dio_bytes_elements(positions, 9 * sizeof(float), &n_triangles);
    float *normals = g_new(float, 9 * n_triangles);

    for (gsize i = 0; i < 9 * n_triangles; i += 9) {
        const DioVec3 a = dio_vec3_from_floats(corners + i);
        const DioVec3 normal = dio_vec3_normalize(
            dio_vec3_cross(dio_vec3_sub(dio_vec3_from_floats(corners + i + 3), a),
                           dio_vec3_sub(dio_vec3_from_floats(corners + i + 6), a)));
        for (gsize at = i; at < i + 9; at += 3)
            memcpy(normals + at, (float[]){(float) normal.x, (float) normal.y, (float) normal.z},
                   3 * sizeof(float));
    }
    return g_bytes_new_take(normals, 9 * n_triangles * sizeof(float));
}

static void set_array(DioMesh *mesh, const DioField *field, GBytes *array, GBytes *corners)
{
    gsize count;
    const guint32 *picks = dio_bytes_elements(corners, sizeof(guint32), &count);
    g_autoptr(GBytes) picked =
        corners ? dio_osg_pick(array, dio_kind_size(field->kind), picks, count) : NULL;

    dio_object_set(
        mesh, field,
        &(DioValue){.kind = field->kind, .is_array = TRUE, .array = corners ? picked : array});
}

DioObject *dio_osg_make_triangles(DioGeometry *geometry)
{
    const DioSurface *surface = dio_geometry_get_surface(geometry);
    DioMesh *mesh = dio_object_new(&dio_mesh_type);
    GBytes *corners = surface->normals ? NULL : surface->triangles;

    dio_object_set_named(mesh, "name", &DIO_VALUE_STRING(geometry->object.name));
    if (dio_geometry_get_state(geometry))
        dio_object_link(mesh, "state", dio_geometry_get_state(geometry));
    if (!surface->triangles)
        return DIO_OBJECT(mesh);

    set_array(mesh, dio_object_find_field(mesh, "positions"), surface->positions, corners);
    set_array(mesh, dio_object_find_field(mesh, "colors"), surface->colors, corners);
    set_array(mesh, dio_object_find_field(mesh, "uvw"), surface->uvw, corners);
    for (guint unit = 0; unit < surface->n_uv_sets; unit++)
        set_array(mesh, dio_mesh_uv_field(unit), surface->uv_sets[unit], corners);
    mesh->normals = corners ? make_face_normals(mesh->positions) : g_bytes_ref(surface->normals);
    mesh->indices = corners ? NULL : g_bytes_ref(surface->triangles);
    return DIO_OBJECT(mesh);
}

DioObject *dio_osg_replace_mesh(DioOsgWriter *writer, DioObject *object)
{
    DioMesh *mesh = (DioMesh *) object;

    if (object->type != &dio_mesh_type)
        return dio_osg_recast(mesh, &dio_mesh_type);
    if (dio_osg_deformed_get_class(writer, object))
        return NULL;
    /* Such a mesh is lit by its faces here, and would be flat there. */
    if (!mesh->normals && dio_scene_get_context(writer->scene)->per_pixel &&
        !*dio_osg_peek_string(mesh, "foreign")) {
        const DioSurface *surface = dio_geometry_get_surface(&mesh->geometry);
        if (dio_surface_count_triangles(surface) > 0 && !surface->lines && !surface->points)
            return dio_osg_make_triangles(&mesh->geometry);
    }
    /* A file that had such a binding gets it back. */
    if (!has_binding(mesh, DIO_BINDING_PER_PRIMITIVE) ||
        (writer->syntax == DIO_OSG && !dio_scene_get_context(writer->scene)->per_pixel))
        return NULL;
    return split_primitives(mesh);
}
