/* Meshes that OpenSceneGraph would draw otherwise as they are. */
#include "formats/osg/classes/primitives.h"
#include "formats/osg/map/motion.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/geometry/vertex-attribute.h"

/* The vertices of one primitive; 0 where a whole run is one. */
static gsize count_corners(int mode)
{
    static const guint8 corners[DIO_PRIMITIVE_POLYGON + 1] = {[DIO_PRIMITIVE_POINTS] = 1,
                                                              [DIO_PRIMITIVE_LINES] = 2,
                                                              [DIO_PRIMITIVE_TRIANGLES] = 3,
                                                              [DIO_PRIMITIVE_QUADS] = 4};
    return corners[mode];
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

static void bind_attributes_per_run(DioMesh *mesh, const GArray *old_runs)
{
    const DioField *field = dio_object_find_field(mesh, "attributes");

    for (guint i = 0; i < mesh->attributes.length; i++) {
        DioObject *shared = dio_links_target(&mesh->attributes, i);
        if (shared->type != &dio_vertex_attribute_type)
            continue;

        g_autoptr(DioObject) copy = dio_osg_recast(shared, shared->type);
        g_autoptr(DioLink) link = dio_link_new(mesh, field, copy);
        DioVertexAttribute *own = (DioVertexAttribute *) copy;

        bind_per_run(&own->values, &own->binding, (gsize) own->components * sizeof(float),
                     old_runs);
        dio_object_splice(mesh, field, i, 1, &link, 1);
    }
}

/* OpenSceneGraph no longer binds per primitive, so each primitive becomes a run. */
static DioObject *split_primitives(DioMesh *mesh)
{
    const DioOsgRuns runs = dio_osg_get_runs(mesh);
    DioMesh *copy = dio_osg_recast(mesh, &dio_mesh_type);
    g_autoptr(GArray) old_runs = g_array_new(FALSE, FALSE, sizeof(guint32));
    GByteArray *lengths = g_byte_array_new(), *modes = g_byte_array_new();

    for (gsize run = 0, first = 0, length; run < runs.count; run++, first += length) {
        const gint32 mode = dio_osg_runs_get_mode(&runs, run);
        length = dio_osg_runs_get_length(&runs, run, first);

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
    bind_attributes_per_run(copy, old_runs);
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

static void add_attribute(DioMesh *mesh, const DioSurfaceAttribute *from, GBytes *corners)
{
    g_autoptr(DioObject) object = dio_object_new(&dio_vertex_attribute_type);
    DioVertexAttribute *self = (DioVertexAttribute *) object;
    gsize count;
    const guint32 *picks = dio_bytes_elements(corners, sizeof(guint32), &count);

    dio_object_set_named(self, "name", &DIO_VALUE_STRING(from->name));
    self->location = from->location;
    self->components = (gint32) from->components;
    self->values = corners
                       ? dio_osg_pick(from->values, from->components * sizeof(float), picks, count)
                       : g_bytes_ref(from->values);
    dio_object_link(mesh, "attributes", self);
}

DioObject *dio_osg_make_triangles(DioGeometry *geometry)
{
    const DioSurface *surface = dio_geometry_get_surface(geometry);
    DioMesh *mesh = dio_object_new(&dio_mesh_type);
    GBytes *corners = surface->normals ? NULL : surface->triangles;

    dio_object_set_named(mesh, "name", &DIO_VALUE_STRING(geometry->object.name));
    mesh->geometry.mask = geometry->mask;
    if (dio_geometry_get_state(geometry))
        dio_object_link(mesh, "state", dio_geometry_get_state(geometry));
    if (dio_object_is_a(geometry, &dio_mesh_type))
        dio_object_set_named(mesh, "origin",
                             &DIO_VALUE(VEC3, .vec3 = dio_mesh_get_origin((DioMesh *) geometry)));
    if (!surface->triangles)
        return DIO_OBJECT(mesh);

    set_array(mesh, dio_object_find_field(mesh, "positions"), surface->positions, corners);
    set_array(mesh, dio_object_find_field(mesh, "colors"), surface->colors, corners);
    set_array(mesh, dio_object_find_field(mesh, "uvw"), surface->uvw, corners);
    for (guint unit = 0; unit < surface->n_uv_sets; unit++)
        set_array(mesh, dio_mesh_uv_field(unit), surface->uv_sets[unit], corners);
    for (guint i = 0; surface->attributes && i < surface->attributes->len; i++)
        add_attribute(mesh, &g_array_index(surface->attributes, DioSurfaceAttribute, i), corners);
    mesh->normals = corners ? make_face_normals(mesh->positions) : g_bytes_ref(surface->normals);
    mesh->indices = corners ? NULL : g_bytes_ref(surface->triangles);
    return DIO_OBJECT(mesh);
}

DioObject *dio_osg_replace_mesh(DioOsgExport *export, DioObject *object)
{
    DioMesh *mesh = (DioMesh *) object;
    const gboolean per_pixel = dio_scene_get_context(export->scene)->per_pixel;

    if (object->type != &dio_mesh_type)
        return dio_osg_recast(mesh, &dio_mesh_type);
    if (dio_osg_get_cast_class(export, object, object))
        return NULL;
    /* Such a mesh is lit by its faces here, and would be flat there. */
    if (!mesh->normals && per_pixel && !dio_osg_keeps_properties(mesh)) {
        const DioSurface *surface = dio_geometry_get_surface(&mesh->geometry);
        if (dio_surface_count_triangles(surface) > 0 && !surface->lines && !surface->points)
            return dio_osg_make_triangles(&mesh->geometry);
    }
    /* A file that had such a binding gets it back. */
    if (!dio_osg_mesh_has_binding(mesh, DIO_BINDING_PER_PRIMITIVE) ||
        (!dio_osg_export_is_complete(export) && !per_pixel))
        return NULL;
    return split_primitives(mesh);
}
