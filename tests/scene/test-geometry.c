#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "tests/common.h"

#define SIX "'positions': [[0,0,0],[1,0,0],[0,1,0],[1,1,0],[0,2,0],[1,2,0]]"

static DioVec3 vertex(GBytes *array, guint32 index)
{
    return dio_vec3_from_floats((const float *) g_bytes_get_data(array, NULL) + 3 * (gsize) index);
}

/* The signed volume shows that a solid is closed, of the right size, and faces outwards. */
static void test_solids_enclose_their_volume(void)
{
    const struct {
        const DioType *type;
        double volume;
    } solids[] = {
        {&dio_box_type, 1},
        {&dio_sphere_type, G_PI / 6},
        {&dio_cylinder_type, G_PI / 4},
        {&dio_cone_type, G_PI / 12},
        {&dio_torus_type, G_PI * G_PI * 0.0225},
        {&dio_capsule_type, G_PI / 32 + G_PI / 48},
        {&dio_plane_type, 0},
        {&dio_height_field_type, 0},
    };
    for (guint s = 0; s < G_N_ELEMENTS(solids); s++) {
        g_autoptr(DioObject) solid = dio_object_new(solids[s].type);
        const DioSurface *surface = dio_geometry_get_surface(DIO_GEOMETRY(solid));
        const guint32 *corners = g_bytes_get_data(surface->triangles, NULL);
        double volume = 0;
        for (gsize i = 0; i < dio_surface_count_triangles(surface); i++, corners += 3) {
            const DioVec3 a = vertex(surface->positions, corners[0]),
                          b = vertex(surface->positions, corners[1]),
                          c = vertex(surface->positions, corners[2]);
            const DioVec3 facing =
                dio_vec3_normalize(dio_vec3_cross(dio_vec3_sub(b, a), dio_vec3_sub(c, a)));
            g_assert_cmpfloat(dio_vec3_dot(facing, vertex(surface->normals, corners[0])), >, 0.9);
            volume += dio_vec3_dot(a, dio_vec3_cross(b, c)) / 6;
        }
        g_assert_cmpfloat_with_epsilon(volume, solids[s].volume, solids[s].volume * 0.02 + 1e-9);
    }
}

static DioDocument *open_mesh(const char *fields)
{
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group'}, 'mesh': {'type': 'Mesh', " SIX ", %s}", fields);
    return common_open(objects, "");
}

static void test_every_primitive_mode(void)
{
    static const struct {
        const char *fields, *corners;
    } cases[] = {
        {"'mode': 'points'", "012345"},
        {"'mode': 'lines'", "012345"},
        {"'mode': 'line-strip', 'indices': [5, 3, 1]", "5331"},
        {"'mode': 'line-loop', 'run-lengths': [3]", "011220"},
        {"'mode': 'triangles', 'indices': [0, 1, 2, 3]", "012"},
        {"'mode': 'triangle-strip'", "012213234435"},
        {"'mode': 'triangle-fan', 'run-lengths': [4]", "012023"},
        {"'mode': 'quads'", "013123"},
        {"'mode': 'quad-strip', 'run-lengths': [4]", "203013"},
        {"'mode': 'polygon', 'run-lengths': [4]", "120230"},
        {"'run-lengths': [2, 4], 'run-modes': ['points', 'triangle-fan']", "01234245"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioDocument) document = open_mesh(cases[i].fields);
        const DioSurface *surface = dio_geometry_get_surface(common_find(document, "mesh"));
        GBytes *const lists[] = {surface->points, surface->lines, surface->triangles};
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint list = 0; list < 3; list++) {
            gsize count;
            const guint32 *corners = dio_bytes_elements(lists[list], sizeof *corners, &count);
            for (gsize corner = 0; corner < count; corner++)
                g_string_append_printf(found, "%u", corners[corner]);
        }
        g_assert_cmpstr(found->str, ==, cases[i].corners);
    }
}

static void test_bindings(void)
{
    static const struct {
        const char *binding;
        double first, last;
    } cases[] = {
        {"overall", 0, 0}, {"per-run", 0, 1}, {"per-primitive", 0, 2}, {"per-vertex", 0, 5}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *fields = g_strdup_printf(
            "'indices': [0,1,2, 2,1,3, 3,4,5], 'run-lengths': [6, 3], 'normal-binding': '%s',"
            "'normals': [[0,0,1],[1,0,1],[2,0,1],[3,0,1],[4,0,1],[5,0,1]]",
            cases[i].binding);
        g_autoptr(DioDocument) document = open_mesh(fields);
        const DioSurface *surface = dio_geometry_get_surface(common_find(document, "mesh"));
        const guint32 *corners = g_bytes_get_data(surface->triangles, NULL);
        assert_vec3(vertex(surface->normals, corners[0]), cases[i].first, 0, 1);
        assert_vec3(vertex(surface->normals, corners[8]), cases[i].last, 0, 1);
        assert_vec3(vertex(surface->positions, corners[8]), 1, 2, 0);
    }
}

/* Returns one reference. */
static DioObject *make_random(const DioType *type)
{
    DioObject *object = dio_object_new(type);

    for (const DioField *field = type->fields; field->name; field++) {
        g_auto(DioValue) value = {0};
        if (g_rand_boolean(common_random()) || field->flags & DIO_FIELD_RARE)
            continue;
        if (dio_field_is_reference(field)) {
            g_autoptr(DioObject) target = make_random(field->target);
            dio_object_link(object, field->name, target);
        } else {
            common_random_value(object, field, &value);
            dio_object_set(object, field, &value);
        }
    }
    return object;
}

static void test_any_arrays_give_a_safe_surface(void)
{
    for (int round = 0; round < 300; round++) {
        g_autoptr(DioObject) mesh = make_random(&dio_mesh_type);
        const DioSurface *surface = dio_geometry_get_surface(DIO_GEOMETRY(mesh));
        gsize count;
        const guint32 *corners = dio_bytes_elements(surface->triangles, sizeof *corners, &count);
        for (gsize i = 0; i < count; i++)
            g_assert_cmpuint(corners[i], <, surface->n_vertices);
        g_assert_true(!surface->normals || g_bytes_get_size(surface->normals) >=
                                               surface->n_vertices * 3 * sizeof(float));
        g_assert_true(!surface->inner_edges || g_bytes_get_size(surface->inner_edges) == count / 3);
        for (guint i = 0; surface->attributes && i < surface->attributes->len; i++) {
            const DioSurfaceAttribute *own =
                &g_array_index(surface->attributes, DioSurfaceAttribute, i);
            g_assert_cmpuint(g_bytes_get_size(own->values), >=,
                             sizeof(float) * surface->n_vertices * own->components);
        }
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/geometry/solids-enclose-their-volume", test_solids_enclose_their_volume);
    g_test_add_func("/geometry/every-primitive-mode", test_every_primitive_mode);
    g_test_add_func("/geometry/bindings", test_bindings);
    g_test_add_func("/geometry/any-arrays-give-a-safe-surface",
                    test_any_arrays_give_a_safe_surface);
    return common_run();
}
