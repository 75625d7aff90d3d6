/* Programs, their shaders and their uniforms, and the problems that follow them. */
#include "edit/clipboard.h"
#include "edit/shading/programs.h"
#include "edit/shading/uniforms.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "scene/shader/job.h"
#include "tests/common.h"

#define PLAIN "void main() { gl_FragColor = vec4(1.0); }"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['bare', 'lit']},"
    "'bare': {'type': 'Transform', 'children': ['ball']}, 'sphere': {'type': 'Sphere'},"
    "'ball': {'type': 'Shape', 'geometry': ['sphere']},"
    "'lit': {'type': 'Transform', 'name': 'Lit', 'children': ['shape']}, 'box': {'type': 'Box'},"
    "'shape': {'type': 'Shape', 'geometry': ['box'], 'state': 'set'},"
    "'set': {'type': 'StateSet', 'attributes': ['program', 'gain', 'fast']},"
    "'gain': {'type': 'Uniform', 'name': 'gain', 'value': 2}, 'fast': {'type': 'Define', 'name': "
    "'FAST'},"
    "'program': {'type': 'Program', 'shaders': ['shader']},"
    "'shader': {'type': 'Shader', 'stage': 'fragment', 'source': '" PLAIN "'}";

static GPtrArray *list_path(DioDocument *document, const char *indices)
{
    GPtrArray *paths = dio_paths_new();

    g_ptr_array_add(paths, common_path(document, indices));
    return paths;
}

static DioExplanation *find_site(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    return dio_path_find_site(dio_document_get_scene(document), path);
}

static const DioUniform *find_uniform(const DioExplanation *site, const char *name)
{
    return dio_state_get_slot(&site->state, dio_entry_of_name(&dio_uniform_type, name));
}

static guint count_problems(DioDocument *document)
{
    return dio_problems_count(dio_document_get_problems(document));
}

static void set_source(DioDocument *document, const char *text)
{
    g_assert_true(dio_edit_set_source(document, common_find(document, "shader"), text, NULL));
}

static void test_templates_are_whole(void)
{
    for (DioTemplate kind = 0; kind < DIO_N_TEMPLATES; kind++) {
        g_autoptr(DioDocument) document = common_open(sample, "");
        g_autoptr(GPtrArray) paths = list_path(document, "0");

        g_assert_true(dio_edit_add_program(document, paths, kind, NULL));
        g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
        g_assert_cmpuint(count_problems(document), ==, 0);

        g_autoptr(DioExplanation) site = find_site(document, "0");
        g_autoptr(DioTranslation) translation = dio_state_translate_program(&site->state);
        g_assert_cmpuint(translation->n_uniforms, >, 0);
        for (guint i = 0; i < translation->n_uniforms; i++) {
            const DioGlslVariable *declared = &translation->uniforms[i];
            g_assert_true(declared->is_built_in ||
                          dio_uniform_fits(find_uniform(site, declared->name), declared));
        }
    }
}

static void test_a_model_keeps_its_map(void)
{
    static const char model[] =
        "'world': {'type': 'Group', 'children': ['duck', 'plain']}, 'box': {'type': 'Box'},"
        "'duck': {'type': 'Group', 'children': ['a', 'a']}, 'a': {'type': 'Shape', 'geometry': "
        "['box'], 'state': 'set'},"
        "'set': {'type': 'StateSet', 'attributes': ['paint']}, 'map': {'type': 'Texture'},"
        "'paint': {'type': 'PhysicalMaterial', 'base-color-map': 'map'},"
        "'plain': {'type': 'Shape', 'geometry': ['box'], 'state': 'other'},"
        "'other': {'type': 'StateSet', 'attributes': ['grey']}, 'grey': {'type': 'Material'}";

    /* The world also holds a shape that would turn black. */
    for (guint whole = 0; whole < 2; whole++) {
        g_autoptr(DioDocument) document = common_open(model, "");
        g_autoptr(GPtrArray) paths = list_path(document, whole ? "" : "0");

        g_assert_true(dio_edit_add_program(document, paths, DIO_TEMPLATE_LIT, NULL));

        g_autoptr(DioExplanation) site = find_site(document, "0");
        g_assert_cmpint(find_uniform(site, "useTexture")->value.boolean, ==, !whole);
    }
}

static void test_a_program_replaces_the_wrapped_one(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) paths = list_path(document, "1");

    g_assert_true(dio_edit_add_program(document, paths, DIO_TEMPLATE_TOON, NULL));

    g_autoptr(DioExplanation) site = find_site(document, "1");
    g_assert_cmpstr(dio_site_get_program(site)->name, ==, "Toon");
    g_assert_null(dio_graph_find(dio_document_get_graph(document), "shader"));
    g_assert_null(find_site(document, "0"));
}

static void test_new_shaders_compile(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    DioUserProgram *program = common_find(document, "program");

    g_assert_true(dio_edit_remove_shader(document, program, common_find(document, "shader"), NULL));
    g_assert_cmpuint(program->shaders.length, ==, 0);
    for (guint i = 0; i < 2 * (DIO_STAGE_GEOMETRY + 1); i++) {
        g_assert_nonnull(dio_edit_add_shader(document, program, i / 2, NULL));
        g_assert_cmpuint(count_problems(document), ==, 0);
    }
}

static void test_needed_uniforms(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GError) error = NULL;

    set_source(document, "#version 120\n"
                         "uniform float gain, idle, osg_FrameTime;\n"
                         "uniform vec4 inkColor = vec4(0.5, 0.25, 0.0, 1.0);\n"
                         "uniform ivec2 steps[2] = ivec2[2](ivec2(1, 2), ivec2(3, 4));\n"
                         "uniform mat2x3 warp = mat2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);\n"
                         "uniform sampler2D map;\n"
                         "void main() { gl_FragColor = inkColor * gain * osg_FrameTime +\n"
                         "    texture2D(map, (warp * vec2(steps[1])).xy); }");

    g_autoptr(DioExplanation) first = find_site(document, "1");
    g_assert_true(dio_edit_add_needed_uniforms(document, first, "map", NULL));
    g_autoptr(DioExplanation) second = find_site(document, "1");
    g_assert_cmpint(find_uniform(second, "map")->type, ==, DIO_UNIFORM_SAMPLER);
    g_assert_null(find_uniform(second, "warp"));
    g_assert_true(dio_edit_add_needed_uniforms(document, second, NULL, NULL));

    g_autoptr(DioExplanation) site = find_site(document, "1");
    g_assert_true(find_uniform(site, "gain") == common_find(document, "gain"));
    g_assert_null(find_uniform(site, "idle"));
    g_assert_null(find_uniform(site, "osg_FrameTime"));
    g_assert_cmpint(find_uniform(site, "inkColor")->type, ==, DIO_UNIFORM_COLOR);
    g_assert_cmpfloat(dio_uniform_get_number(find_uniform(site, "inkColor"), 0, 0, 1), ==, 0.25);
    g_assert_cmpint(find_uniform(site, "steps")->type, ==, DIO_UNIFORM_IVEC2);
    g_assert_cmpuint(dio_uniform_count_values(find_uniform(site, "steps")), ==, 2);
    g_assert_cmpfloat(dio_uniform_get_number(find_uniform(site, "steps"), 1, 0, 0), ==, 3);
    g_assert_cmpint(find_uniform(site, "warp")->type, ==, DIO_UNIFORM_MAT2X3);
    g_assert_cmpfloat(dio_uniform_get_number(find_uniform(site, "warp"), 0, 1, 2), ==, 6);

    g_assert_false(dio_edit_add_needed_uniforms(document, site, NULL, &error));
    assert_contains(error->message, "is set");
}

static void test_variables_need_names(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) holders = dio_objects_new_one(common_find(document, "bare"));

    for (const char *const *name = (const char *[]){"", "2nd", "a b", "é", "a\n", "a.", NULL};
         *name; name++) {
        g_autoptr(DioObject) uniform = dio_uniform_new(*name, DIO_UNIFORM_FLOAT, 0, NULL);
        g_assert_false(dio_edit_add_variable(document, holders, uniform, NULL));
    }
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);

    DioStateSet *set = common_find(document, "set");
    g_assert_cmpstr(dio_edit_add_attribute(document, set, &dio_uniform_type, 0, NULL)->target->name,
                    ==, "value1");
    g_assert_cmpstr(dio_edit_add_attribute(document, set, &dio_uniform_type, 0, NULL)->target->name,
                    ==, "value2");
}

static void test_copies_keep_variables(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) paths = list_path(document, "1");
    g_autofree char *text = dio_edit_copy(document, paths);

    g_assert_true(dio_edit_duplicate(document, paths, NULL));
    g_assert_true(dio_edit_instance(document, paths, NULL));
    g_assert_true(dio_edit_make_paths_unique(document, paths, NULL));
    g_assert_true(dio_edit_paste(document, NULL, text, NULL));

    g_autoptr(GPtrArray) all =
        dio_graph_list(dio_document_get_graph(document), &dio_attribute_type);
    g_assert_cmpuint(all->len, ==, 4 * 3);
    for (guint i = 0; i < all->len; i++) {
        const DioObject *object = all->pdata[i];
        g_assert_cmpstr(object->name, ==,
                        object->type == &dio_uniform_type  ? "gain"
                        : object->type == &dio_define_type ? "FAST"
                                                           : NULL);
    }
}

static void test_problems_follow_the_source(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    set_source(document, "void main()\n{\n    gl_FragColor = nothing;\n}");
    g_assert_cmpuint(count_problems(document), >, 0);

    const DioProblem *problem = dio_problems_get(dio_document_get_problems(document), 0);
    g_assert_true(problem->object == common_find(document, "shader"));
    g_assert_cmpuint(dio_problems_find_line(dio_document_get_problems(document), 0), ==, 3);

    /* Opening finds it in another way. */
    g_autofree char *path = g_build_filename(common_new_folder(), "broken.diorama", NULL);
    g_assert_true(dio_document_save(document, path, NULL));
    g_autoptr(DioDocument) reopened = dio_document_open(path, NULL, NULL);
    g_assert_cmpuint(count_problems(reopened), ==, count_problems(document));
    set_source(reopened, PLAIN);
    g_assert_cmpuint(count_problems(reopened), ==, 0);
    dio_document_undo(reopened);
    g_assert_cmpuint(count_problems(reopened), ==, count_problems(document));
    g_assert_true(dio_edit_delete(reopened, common_find(reopened, "lit"), NULL));
    g_assert_cmpuint(count_problems(reopened), ==, 0);
}

static void test_problems_follow_defines(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    set_source(document, "#pragma import_defines(FAST)\n#ifndef FAST\n#error slow\n#endif\n" PLAIN);
    g_assert_cmpuint(count_problems(document), ==, 0);
    dio_edit_set_named(document, common_find(document, "fast"), "on",
                       &DIO_VALUE(BOOL, .boolean = FALSE), NULL);
    g_assert_cmpuint(count_problems(document), >, 0);
    dio_document_undo(document);
    g_assert_cmpuint(count_problems(document), ==, 0);
}

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = common_read(path);
    g_assert_cmpstr(text, ==, expected);
}

static void test_to_a_file_and_back(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autofree char *path = g_build_filename(common_new_folder(), "own.frag", NULL);
    DioShader *shader = common_find(document, "shader");

    g_assert_false(dio_edit_extract_shader(document, shader, common_new_folder(), NULL));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
    g_assert_true(dio_edit_extract_shader(document, shader, path, NULL));
    assert_file(path, PLAIN);
    g_assert_false(dio_shader_hides_file(shader));
    g_assert_cmpstr(dio_shader_get_text(shader, NULL), ==, PLAIN);

    set_source(document, "");
    g_assert_cmpstr(dio_shader_get_text(shader, NULL), ==, "\n");
    g_assert_true(dio_edit_revert_shader(document, shader, NULL));
    g_assert_cmpstr(dio_shader_get_text(shader, NULL), ==, PLAIN);

    set_source(document, PLAIN "// more");
    assert_file(path, PLAIN);
    g_assert_true(dio_edit_extract_shader(document, shader, shader->file, NULL));
    assert_file(path, PLAIN "// more");
    g_assert_cmpstr(dio_shader_get_text(shader, NULL), ==, PLAIN "// more");

    g_assert_true(dio_edit_embed_shader(document, shader, NULL));
    g_assert_cmpstr(shader->source, ==, PLAIN "// more");
    g_assert_true(dio_object_is_default(shader, dio_object_find_field(shader, "file")));
}

static void test_a_missing_file_is_not_embedded(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) shaders = dio_objects_new_one(common_find(document, "shader"));
    g_autofree char *path = g_build_filename(common_new_folder(), "gone.frag", NULL);

    /* Choosing a file drops the source that would hide it. */
    g_assert_true(dio_edit_values(document, shaders, dio_type_find_field(&dio_shader_type, "file"),
                                  &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &DIO_VALUE_FILE(path)},
                                  NULL));
    g_assert_cmpuint(count_problems(document), >, 0);
    g_assert_false(dio_edit_embed_shader(document, shaders->pdata[0], NULL));
}

static double get_number(DioDocument *document, const char *id, const char *name)
{
    gpointer object = common_find(document, id);
    DioValue value;

    dio_object_peek(object, dio_object_find_field(object, name), &value);
    return value.kind == DIO_KIND_INT ? value.integer : value.number;
}

static void test_a_wave_gets_vertices_and_room(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['sea', 'land']},"
                    "'sea': {'type': 'Shape', 'geometry': ['flat', 'chosen', 'mesh']},"
                    "'land': {'type': 'Shape', 'geometry': ['other']}, 'other': {'type': 'Plane'},"
                    "'flat': {'type': 'Plane'}, 'chosen': {'type': 'Plane', 'segments': 5},"
                    "'mesh': {'type': 'Mesh'}",
                    "");
    g_autoptr(GPtrArray) paths = list_path(document, "0");

    g_assert_true(dio_edit_add_program(document, paths, DIO_TEMPLATE_TOON, NULL));
    g_assert_cmpfloat(get_number(document, "flat", "segments"), ==, 1);
    g_assert_true(dio_edit_add_program(document, paths, DIO_TEMPLATE_WAVE, NULL));
    g_assert_cmpfloat(get_number(document, "flat", "segments"), ==, 64);
    g_assert_cmpfloat(get_number(document, "chosen", "segments"), ==, 5);
    g_assert_cmpfloat(get_number(document, "other", "segments"), ==, 1);
    g_assert_cmpfloat(get_number(document, "mesh", "reach"), ==, DIO_WAVE_HEIGHT);
    g_assert_true(dio_document_undo(document));
    g_assert_cmpfloat(get_number(document, "flat", "segments"), ==, 1);
    g_assert_cmpuint(dio_document_get_position(document), ==, 1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/programs/a-model-keeps-its-map", test_a_model_keeps_its_map);
    g_test_add_func("/programs/templates-are-whole", test_templates_are_whole);
    g_test_add_func("/programs/replaces-the-wrapped-one", test_a_program_replaces_the_wrapped_one);
    g_test_add_func("/programs/a-wave-gets-vertices", test_a_wave_gets_vertices_and_room);
    g_test_add_func("/programs/new-shaders-compile", test_new_shaders_compile);
    g_test_add_func("/programs/needed-uniforms", test_needed_uniforms);
    g_test_add_func("/programs/variables-need-names", test_variables_need_names);
    g_test_add_func("/programs/copies-keep-variables", test_copies_keep_variables);
    g_test_add_func("/programs/problems-follow-the-source", test_problems_follow_the_source);
    g_test_add_func("/programs/problems-follow-defines", test_problems_follow_defines);
    g_test_add_func("/programs/to-a-file-and-back", test_to_a_file_and_back);
    g_test_add_func("/programs/a-missing-file-is-not-embedded",
                    test_a_missing_file_is_not_embedded);
    return common_run();
}
