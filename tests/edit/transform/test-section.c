#include "../../common.h"

#include "edit/transform/section.h"
#include "scene/walk/planes.h"

static const DioAabb box = {{0, 0, 0}, {2, 2, 2}};

static DioSectionPlane start(DioVec3 eye, DioView *view)
{
    DioSectionPlane section;

    dio_view_init(view, eye, dio_aabb_center(&box), dio_vec3(0, 0, 1), 45, 800, 600);
    dio_section_init(&section, &box, view);
    return section;
}

static double measure(const DioSectionPlane *section, DioVec3 point)
{
    return dio_plane_measure(dio_section_get_plane(section), point);
}

static void test_faces_the_eye(void)
{
    const DioVec3 eyes[] = {{9, 3, 2}, {-9, 3, 2}, {3, -9, 4}, {2, 3, 9}, {2, 3, -9}};
    const DioVec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    DioView view;

    for (guint i = 0; i < G_N_ELEMENTS(eyes); i++) {
        DioSectionPlane section = start(eyes[i], &view);

        assert_vec3(dio_mat4_column(&section.frame, 2), normals[i].x, normals[i].y, normals[i].z);
        g_assert_cmpfloat(measure(&section, dio_aabb_center(&box)), ==, 0);
        g_assert_cmpfloat(measure(&section, eyes[i]), <, 0);
        dio_section_flip(&section);
        g_assert_cmpfloat(measure(&section, eyes[i]), >, 0);
        dio_section_face(&section, dio_vec3(0, 1, 0), &view);
        g_assert_cmpfloat(measure(&section, eyes[i]), <, 0);
    }
}

/* Seen face on too, the arrow can be taken hold of, and moves the plane only along its normal. */
static void test_slide(void)
{
    const DioVec3 eyes[] = {{6, -9, 4}, {1, -9, 1}};
    DioView view;

    for (guint i = 0; i < G_N_ELEMENTS(eyes); i++) {
        DioSectionPlane section = start(eyes[i], &view);
        DioGizmo gizmo = dio_section_get_gizmo(&section, DIO_TOOL_MOVE, &view);
        DioVec2 ends[DIO_GIZMO_MAX_POINTS];
        DioGizmoDrag drag;

        g_assert_cmpuint(dio_gizmo_get_outline(&gizmo, DIO_HANDLE_X, ends), ==, 0);
        g_assert_cmpuint(dio_gizmo_get_outline(&gizmo, DIO_HANDLE_Z, ends), ==, 2);
        g_assert_cmpint(dio_section_find_handle(&section, &view, ends[1], &gizmo), ==,
                        DIO_HANDLE_Z);
        dio_gizmo_drag_begin(&drag, &gizmo, DIO_HANDLE_Z, ends[1]);
        dio_gizmo_drag_update(&drag, ends[0], 0);
        dio_section_move(&section, &drag.motion);
        g_assert_cmpfloat(drag.motion.amount.z, <, -0.5);
        assert_vec3(dio_mat4_column(&section.frame, 3), 1, 1 - drag.motion.amount.z, 1);
    }
}

static void test_nudge(void)
{
    DioView view;
    DioSectionPlane section = start(dio_vec3(1, -9, 1), &view);

    for (guint i = 0; i < 6; i++)
        dio_section_nudge(&section, &view, dio_vec3(1, 0, 0), FALSE);
    assert_vec3(dio_mat4_column(&section.frame, 2), 1, 0, 0);
    dio_section_nudge(&section, &view, dio_vec3(0, 0, -1), FALSE);
    g_assert_cmpfloat(measure(&section, dio_aabb_center(&box)), <, 0);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/section/faces-the-eye", test_faces_the_eye);
    g_test_add_func("/section/slide", test_slide);
    g_test_add_func("/section/nudge", test_nudge);
    return common_run();
}
