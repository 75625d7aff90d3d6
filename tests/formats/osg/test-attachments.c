/* Cameras that draw into textures. */
#include "support.h"

#include "scene/nodes/camera.h"
#include "scene/nodes/nested-camera.h"
#include "scene/state/textures.h"

#define ATTACHMENT(component, texture)                                                             \
    "Attachment " component " { Type 2 Texture " texture " Level 0 Face 0 MipMapGeneration FALSE " \
    "MultisampleSamples 4 MultisampleColorSamples 0 }\n"

#define SCREEN(camera)                                                                             \
    "'screen': {'type': 'Shape', 'geometry': ['box'], 'state': 's'}, 'box': {'type': 'Box'},"      \
    "'s': {'type': 'StateSet', 'attributes': ['t']},"                                              \
    "'t': {'type': 'Texture', 'camera': '" camera "', 'resolution': [300, 100]},"

static DioScene *load_targets(DioProblems *problems)
{
    return load_with(
        "targets.osgt",
        OSGT(161) "osg::Camera { UniqueID 1 Viewport TRUE { osg::Viewport { UniqueID 2 "
                  "Area 0 0 40 30 } }\nRenderTargetImplementation FRAME_BUFFER_OBJECT "
                  "BufferAttachmentMap 4 {\n" ATTACHMENT(
                      "DEPTH_BUFFER", "osg::TextureRectangle { UniqueID 3 Name \"Depths\" }")
                      ATTACHMENT("COLOR_BUFFER0", "osg::Texture2D { UniqueID 4 Name \"Colours\" "
                                                  "TextureWidth 64 TextureHeight 32 }")
                          ATTACHMENT(
                              "COLOR_BUFFER1",
                              "osg::Texture2D { UniqueID 5 Name \"Second\" InternalFormatMode "
                              "USE_USER_DEFINED_FORMAT InternalFormat 0x8814 }")
                              ATTACHMENT("COLOR_BUFFER4",
                                         "osg::Texture2D { UniqueID 6 Name \"Fifth\" }") "} }",
        problems);
}

static void test_reading(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_targets(problems);
    g_autoptr(DioScene) project = pass_through(scene, "a.diorama");
    const DioNestedCamera *camera = find_only(project, &dio_nested_camera_type);
    const DioTexture *depths = find(project, "Depths"), *colours = find(project, "Colours");

    g_assert_true(camera->offscreen);
    g_assert_true(dio_texture_get_camera(depths) == DIO_OBJECT(camera) &&
                  dio_texture_get_camera(colours) == DIO_OBJECT(camera));
    g_assert_true(depths->buffer == DIO_BUFFER_DEPTH && depths->resolution.x == 40);
    g_assert_true(colours->buffer == DIO_BUFFER_COLOR && colours->resolution.y == 32);
    const DioTexture *second = find(project, "Second");
    g_assert_true(dio_texture_get_camera(second) && second->buffer == DIO_BUFFER_COLOR1);
    g_assert_true(second->high_range && !colours->high_range);
    g_assert_null(dio_texture_get_camera(find(project, "Fifth")));
    g_assert_true(find_problem(problems, "other attachments are kept")->is_notice);

    g_autofree char *text = save_text(project, "copy.osgt", NULL);
    g_assert_cmpuint(count_occurrences(text, "MultisampleSamples 4"), ==, 4);
    g_assert_cmpuint(count_occurrences(text, "TextureWidth"), ==, 1);
    g_assert_cmpuint(count_occurrences(text, "InternalFormatMode"), ==, 1);
}

static void test_edits(void)
{
    g_autoptr(DioScene) scene = load_targets(NULL);
    DioObject *colours = find(scene, "Colours");

    dio_object_splice(colours, dio_object_find_field(colours, "camera"), 0, 1, NULL, 0);
    dio_object_set_named(find(scene, "Depths"), "resolution", &DIO_VALUE(VEC2, .vec2 = {8, 9}));

    g_autofree char *text = save_text(scene, "copy.osgt", NULL);
    g_assert_null(strstr(text, "COLOR_BUFFER0"));
    assert_contains(text, "COLOR_BUFFER1");
    assert_contains(text, "COLOR_BUFFER4");
    assert_contains(text, "TextureHeight 9");
}

static void test_new_camera(gconstpointer name)
{
    g_autoptr(DioScene) scene =
        make_project(SCREEN("c") "'top': {'type': 'Group', 'children': ['screen', 'c']},"
                                 "'c': {'type': 'NestedCamera', 'projection': 'orthographic',"
                                 "  'frustum': [-1, 1, -1, 1]}",
                     "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, name, losses);
    const DioNestedCamera *camera = find_only(copy, &dio_nested_camera_type);
    const DioTexture *texture = find_only(copy, &dio_texture_type);

    g_assert_null(find_problem(losses, "stretched"));
    g_assert_null(find_problem(losses, "Texture"));
    g_assert_true(dio_texture_get_camera(texture) == DIO_OBJECT(camera));
    g_assert_true(texture->resolution.x == 300 && camera->viewport.w == 100);
    g_assert_cmpint(camera->order, ==, DIO_PASS_BEFORE);
    g_autofree char *text = save_text(scene, "plain.osgt", NULL);
    assert_contains(text, "DataVariance DYNAMIC");
    /* It kept its proportions on a wide texture. */
    g_assert_cmpfloat_with_epsilon(camera->frustum.y, 3, 1e-5);
}

#define MONITOR                                                                                    \
    SCREEN("c")                                                                                    \
    "'top': {'type': 'Group', 'children': ['screen', 'arm']},"                                     \
    "'arm': {'type': 'Transform', 'translation': [1, 2, 30], 'rotation': [10, 20, 30],"            \
    "  'children': ['c']}, 'c': {'type': 'Camera', 'name': 'Spy', 'fov': 30}"

static void test_monitor(gconstpointer name)
{
    g_autoptr(DioScene) scene = make_project(MONITOR, "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, name, losses);
    g_autoptr(GPtrArray) nested =
        dio_graph_list(dio_scene_get_graph(copy), &dio_nested_camera_type);
    const DioTexture *texture = find_only(copy, &dio_texture_type);
    g_autofree char *text = save_text(copy, "again.osgt", NULL);

    g_assert_null(find_problem(losses, "Texture"));
    g_assert_true(dio_texture_get_camera(texture) == find_only(copy, &dio_camera_type));
    g_assert_cmpfloat(texture->resolution.y, ==, 100);
    g_assert_cmpuint(nested->len, ==, 0);
    g_assert_cmpuint(count_triangles(copy), ==, 12);
    assert_contains(text, "RenderOrder PRE_RENDER");
    assert_contains(text, "RenderTargetImplementation FRAME_BUFFER_OBJECT");
}

static void test_what_a_monitor_loses(void)
{
    g_autoptr(DioScene) scene =
        make_project(MONITOR ", 'time': {'type': 'ElapsedTime'},"
                             "'u': {'type': 'Texture', 'name': 'Twin', 'camera': 'c'}",
                     "'arm.translation.x': 'time.value'");
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_free(save_text(scene, "copy.osgt", losses));
    g_assert_nonnull(find_problem(losses, "from where its camera stands now"));
    g_assert_nonnull(find_problem(losses, "Twin: another texture shows that camera"));
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"copy.osgt", "copy.osgb", "copy.osg", "copy.ive"};

    test_init(&argc, &argv);
    g_test_add_func("/reading", test_reading);
    g_test_add_func("/edits", test_edits);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *nested = g_strconcat("/new-camera/", names[i], NULL);
        g_autofree char *monitor = g_strconcat("/monitor/", names[i], NULL);

        g_test_add_data_func(nested, names[i], test_new_camera);
        g_test_add_data_func(monitor, names[i], test_monitor);
    }
    g_test_add_func("/what-a-monitor-loses", test_what_a_monitor_loses);
    return g_test_run();
}
