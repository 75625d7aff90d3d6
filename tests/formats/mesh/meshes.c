#include "meshes.h"
#include "scene/nodes/shape.h"

static const char *put_bytes(const char *name, gconstpointer bytes, gsize size)
{
    const char *path = put_file(name, "");

    g_assert_true(
        g_file_set_contents_full(path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

DioScene *load_bytes(const char *name, gconstpointer bytes, gsize size, DioProblems *problems)
{
    g_autoptr(DioProblems) own = dio_problems_new();
    g_autoptr(GError) error = NULL;
    DioScene *scene =
        dio_scene_load(put_bytes(name, bytes, size), problems ? problems : own, NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpstr(dio_problems_count(own) ? dio_problems_get(own, 0)->message : "", ==, "");
    return scene;
}

DioScene *load_text(const char *name, const char *text, DioProblems *problems)
{
    return load_bytes(name, text, strlen(text), problems);
}

void assert_refused(const char *name, gconstpointer bytes, gsize size, const char *message)
{
    const char *path = put_bytes(name, bytes, size);
    g_autofree char *expected = g_strconcat(path, message, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_null(dio_scene_load(path, NULL, NULL, &error));
    g_assert_cmpstr(error->message, ==, expected);
}

const DioSurface *get_only_surface(DioScene *scene)
{
    return dio_geometry_get_surface(find_only(scene, &dio_mesh_type));
}

const DioSurface *get_surface_of(DioScene *scene, const char *name, guint index)
{
    const DioShape *shape = dio_links_target(dio_node_get_children(find(scene, name)), 0);
    return dio_geometry_get_surface(dio_links_target(&shape->geometry, index));
}

DioVec3 get_at_corner(const DioSurface *surface, GBytes *array, gsize width, gsize corner)
{
    const guint32 *corners = g_bytes_get_data(surface->triangles, NULL);
    const float *element = (const float *) g_bytes_get_data(array, NULL) + width * corners[corner];

    return dio_vec3(element[0], element[1], width > 2 ? element[2] : 0);
}

DioVec3 get_corner(const DioSurface *surface, gsize corner)
{
    return dio_vec3_add(surface->origin, get_at_corner(surface, surface->positions, 3, corner));
}

double measure_area(const DioSurface *surface, DioVec3 normal)
{
    double sum = 0;

    for (gsize i = 0; i < 3 * dio_surface_count_triangles(surface); i += 3) {
        const DioVec3 a = get_corner(surface, i);
        const double area =
            dio_vec3_dot(normal, dio_vec3_cross(dio_vec3_sub(get_corner(surface, i + 1), a),
                                                dio_vec3_sub(get_corner(surface, i + 2), a))) /
            2;

        g_assert_cmpfloat(area, >=, 0);
        sum += area;
    }
    return sum;
}
