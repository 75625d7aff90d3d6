/* Translating programs, which needs no OpenGL. */
#include "edit/compose/file-watch.h"
#include "scene/shader/job.h"
#include "scene/shader/shader.h"
#include "scene/shader/translator.h"
#include "tests/common.h"

#define PLAIN_VERTEX "void main() { gl_Position = ftransform(); }"

static void add_shader(DioObject *program, DioShaderStage stage, const char *text)
{
    DioObject *shader = dio_object_new(&dio_shader_type);

    dio_object_set(shader, dio_object_find_field(shader, "stage"),
                   &DIO_VALUE(ENUM, .integer = stage));
    dio_object_set(shader, dio_object_find_field(shader, "source"), &DIO_VALUE_STRING(text));
    dio_object_link(program, "shaders", shader);
    dio_object_unref(shader);
}

/* Either text may be NULL. */
static DioTranslation *translate(const char *vertex, const char *fragment)
{
    DioObject *program = dio_object_new(&dio_program_type);

    if (vertex)
        add_shader(program, DIO_STAGE_VERTEX, vertex);
    if (fragment)
        add_shader(program, DIO_STAGE_FRAGMENT, fragment);
    DioTranslation *translation = dio_program_translate(program, NULL);
    dio_object_unref(program);
    return translation;
}

static DioTranslation *translate_well(const char *vertex, const char *fragment)
{
    DioTranslation *translation = translate(vertex, fragment);

    g_assert_cmpstr(translation->n_errors ? translation->errors[0].message : NULL, ==, NULL);
    return translation;
}

static void test_errors(void)
{
    static const struct {
        const char *vertex, *fragment;
        int shader;
        guint line;
        const char *message;
    } cases[] = {
        {PLAIN_VERTEX, "void main()\n{\n    gl_FragColor = tint;\n}", 1, 3, "'tint'"},
        {"// one\r\n/* two\r\nthree */\r\n#version 120\r\n#line 90\r\nvoid main() { x; }", NULL, 0,
         6, "'x'"},
        {"#version 330\n\nvoid main() { gl_Position = gl_Vertex.xy; }", NULL, 0, 3, "convert"},
        {NULL, "void main() {\ngl_FragColor = gl_Vertex; }", 0, 2, "'gl_Vertex'"},
        {NULL, "void main() {\ngl_Fog.color = vec4(0.0); }", 0, 2, "gl_Fog"},
        {NULL, "void main()\n{\n", 0, 2, "syntax"},
        {NULL, "float a;", 0, 0, "no main()"},
        {NULL, "\nvec4 paint();\nvoid main() { gl_FragColor = paint(); }", 0, 2, "paint()"},
        {PLAIN_VERTEX, "\nvarying vec4 v;\nvoid main() { gl_FragColor = v; }", 1, 2, "“v” is read"},
        {"varying vec3 v;" PLAIN_VERTEX, "varying vec4 v; void main() { gl_FragColor = v; }", 1, 1,
         "another type"},
        {"uniform int u;" PLAIN_VERTEX, "uniform vec4 u; void main() { gl_FragColor = u; }", 1, 1,
         "another type"},
        {NULL, "#include \"/etc/hostname\"\nvoid main() {}", 0, 1, "include"},
        {NULL,
         "#version 150\nuniform samplerBuffer b;\nvoid main() { gl_FragColor = texelFetch(b, 0); }",
         0, 2, "samplerBuffer"},
        {NULL, "uniform vec4 many[99999];\nvoid main() { gl_FragColor = many[1]; }", 0, 1, "65536"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioTranslation) translation = translate(cases[i].vertex, cases[i].fragment);

        g_assert_true(dio_translation_has_failed(translation));
        assert_contains(translation->errors[0].message, cases[i].message);
        g_assert_cmpint(translation->errors[0].shader, ==, cases[i].shader);
        g_assert_cmpuint(translation->errors[0].line, ==, cases[i].line);
    }
}

static void test_uniforms(void)
{
    g_autoptr(DioTranslation) translation = translate_well(
        "uniform float osg_FrameTime, gain = 2; attribute vec3 speed; uniform mat2x3 spare;"
        "void main() { gl_Position = vec4(speed * gain, osg_FrameTime); }",
        "struct Lamp { vec3 color; bool on; }; uniform Lamp lamps[2]; uniform sampler2D texture;"
        "uniform ivec2 steps[2] = ivec2[2](ivec2(1, -2), ivec2(3, 4));"
        "void main() { gl_FragColor = texture2D(texture, lamps[1].color.xy); }");
    const DioGlslVariable *steps = dio_translation_find_uniform(translation, "steps");
    const DioGlslVariable *spare = dio_translation_find_uniform(translation, "spare");

    g_assert_cmpuint(translation->n_uniforms, ==, 9);
    g_assert_true(dio_translation_find_uniform(translation, "osg_FrameTime")->is_built_in);
    g_assert_cmpfloat(dio_translation_find_uniform(translation, "gain")->initial[0], ==, 2);
    g_assert_true(dio_translation_find_uniform(translation, "gain")->is_used);
    g_assert_cmpstr(dio_translation_find_uniform(translation, "lamps[1].on")->type, ==, "bool");
    g_assert_cmpstr(dio_translation_find_uniform(translation, "texture")->type, ==, "sampler2D");
    g_assert_cmpuint(steps->length, ==, 2);
    g_assert_cmpfloat(steps->initial[1], ==, -2);
    g_assert_false(spare->is_used);
    g_assert_cmpstr(spare->type, ==, "mat2x3");
    g_assert_cmpuint(spare->columns, ==, 2);
    g_assert_cmpuint(spare->rows, ==, 3);
    g_assert_cmpuint(translation->n_attributes, ==, 1);
    g_assert_cmpstr(translation->attributes[0].name, ==, "speed");
}

static void test_traits(void)
{
    static const DioGlslTraits asked = DIO_GLSL_READS_MODEL | DIO_GLSL_MOVES_VERTICES;
    static const struct {
        const char *body;
        DioGlslTraits traits;
    } cases[] = {
        {"gl_Position = ftransform(); n = gl_NormalMatrix * gl_Normal;", 0},
        {"gl_Position = gl_ProjectionMatrix * gl_ModelViewMatrix * gl_Vertex;", 0},
        {"gl_Position = osg_ModelViewProjectionMatrix * gl_Vertex;", 0},
        {"gl_Position = ftransform(); n = gl_Normal;", DIO_GLSL_READS_MODEL},
        {"gl_Position = ftransform(); n = gl_NormalMatrix * gl_Normal.zyx;", DIO_GLSL_READS_MODEL},
        {"gl_Position = ftransform(); gl_Position.x += 1.0;", DIO_GLSL_MOVES_VERTICES},
        {"gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex.yxzw;", asked},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "uniform mat4 osg_ModelViewProjectionMatrix; varying vec3 n; void main() { %s }",
            cases[i].body);
        g_autoptr(DioTranslation) translation = translate_well(text, NULL);
        g_assert_cmpuint(translation->traits & asked, ==, cases[i].traits);
    }
}

static void test_cache(void)
{
    const char *text = "void main() { gl_FragColor = vec4(0.25); }";
    g_autoptr(DioTranslation) first = translate_well(NULL, text);
    const guint count = dio_count_translations();
    g_autoptr(DioTranslation) second = translate_well(NULL, text);
    g_autoptr(DioTranslation) empty = translate_well(" \n", NULL);

    g_assert_true(first == second);
    g_assert_true(dio_translation_is_empty(empty));
    g_assert_cmpuint(dio_count_translations(), ==, count);

    const guint refusals = dio_count_refusals();
    dio_translation_refuse(first, "No.");
    dio_translation_refuse(first, "Never.");
    g_assert_true(dio_translation_has_failed(second));
    g_assert_cmpstr(dio_translation_get_refusal(second), ==, "No.");
    g_assert_cmpuint(dio_count_refusals(), ==, refusals + 1);
}

static void test_limits(void)
{
    g_autofree char *long_text = g_strnfill(DIO_MAX_PROGRAM_BYTES + 1, 'a');
    const guint count = dio_count_translations();
    g_autoptr(DioTranslation) too_long = translate(long_text, NULL);
    g_autoptr(GString) endless = g_string_new("#define M0 x +\n");

    assert_contains(too_long->errors[0].message, "longer than");
    g_assert_cmpuint(dio_count_translations(), ==, count);

    for (guint i = 1; i < 60; i++)
        g_string_append_printf(endless, "#define M%u M%u M%u\n", i, i - 1, i - 1);
    g_string_append(endless, "float x; void main() { x = M59 x; }");
    g_autoptr(DioTranslation) stopped = translate(endless->str, NULL);
    g_assert_cmpint(stopped->errors[0].shader, ==, -1);
    dio_translation_unref(translate_well("float after;" PLAIN_VERTEX, NULL));
}

static char *list_problems(DioDocument *document)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    GString *all = g_string_new(NULL);

    dio_scene_check(dio_document_get_scene(document), problems);
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        g_autofree char *line = dio_problem_to_string(dio_problems_get(problems, i), "scene");
        g_string_append_printf(all, "%s\n", line);
    }
    return g_string_free(all, FALSE);
}

/* The define that the program needs is set below it. */
static DioDocument *open_with_defines(void)
{
    return common_open(
        "'world': {'type': 'Group', 'state': 'top', 'children': ['shape']},"
        "'top': {'type': 'StateSet', 'attributes': ['program']},"
        "'program': {'type': 'Program', 'name': 'Paint', 'shaders': ['main', 'extra']},"
        "'main': {'type': 'Shader', 'stage': 'fragment', 'source': '#pragma import_defines "
        "(SPARE, TINT(x))\\nvoid main() { gl_FragColor = TINT(1.0); }'},"
        "'extra': {'type': 'Shader', 'stage': 'fragment', 'source': '#pragma requires(MORE)\\n?'},"
        "'shape': {'type': 'Shape', 'state': 'below', 'geometry': ['box']},"
        "'box': {'type': 'Box'},"
        "'below': {'type': 'StateSet', 'attributes': ['tint']},"
        "'tint': {'type': 'Define', 'name': 'TINT', 'value': '(x) vec4(x)'}",
        "");
}

static void test_defines(void)
{
    g_autoptr(DioDocument) document = open_with_defines();
    DioObject *define = common_find(document, "tint");

    dio_object_set(define, dio_object_find_field(define, "name"), &DIO_VALUE_STRING("MORE"));
    g_autofree char *problems = list_problems(document);
    assert_contains(problems, "Paint (Fragment), line 2: 'TINT'");
    assert_contains(problems, "Paint (Fragment), line 2: syntax error");
}

static gpointer run_job(gpointer job)
{
    return dio_shader_job_run(job, NULL);
}

static void test_draft(void)
{
    g_autoptr(DioDocument) document = open_with_defines();
    DioObject *shader = common_find(document, "main");
    const DioShaderDraft draft = {shader, "#pragma import_defines(TINT)\n"
                                          "void main() { gl_FragColor = TINT(0.125); }"};
    g_autoptr(GPtrArray) jobs = dio_program_list_jobs(common_find(document, "program"), &draft);
    g_autoptr(GCancellable) cancelled = g_cancellable_new();

    g_assert_cmpuint(jobs->len, ==, 1);
    g_cancellable_cancel(cancelled);
    g_assert_null(dio_shader_job_run(jobs->pdata[0], cancelled));

    g_autoptr(DioTranslation) early = g_thread_join(g_thread_new(NULL, run_job, jobs->pdata[0]));
    dio_object_set(shader, dio_object_find_field(shader, "source"), &DIO_VALUE_STRING(draft.text));
    g_autoptr(DioTranslation) late = dio_program_translate(common_find(document, "program"), NULL);
    g_assert_false(dio_translation_has_failed(early));
    g_assert_true(early == late);
}

static void test_files(void)
{
    g_autoptr(DioDocument) document = open_with_defines();
    DioObject *shader = common_find(document, "main");
    const char *path = common_write(common_new_folder(), "paint.frag", "\n\nvoid main() { no; }");
    const DioField *file = dio_object_find_field(shader, "file");

    dio_object_set(shader, dio_object_find_field(shader, "source"), &DIO_VALUE_STRING(""));
    dio_object_set(shader, file, &DIO_VALUE_FILE(path));
    g_autofree char *broken = list_problems(document);
    assert_contains(broken, "paint.frag:3: 'no'");

    dio_object_set(shader, file, &DIO_VALUE_FILE("/nowhere/gone.frag"));
    g_autofree char *missing = list_problems(document);
    assert_contains(missing, "/nowhere/gone.frag");
}

static void test_reloading(void)
{
    g_autoptr(DioDocument) document = open_with_defines();
    DioObject *shader = common_find(document, "main");
    const char *folder = common_new_folder();
    const char *path = common_write(folder, "paint.frag", "broken");

    dio_object_set_named(shader, "source", &DIO_VALUE_STRING(""));
    dio_object_set_named(shader, "file", &DIO_VALUE_FILE(path));
    g_autofree char *before = list_problems(document);
    assert_contains(before, "paint.frag:1");

    g_autoptr(DioFileWatch) watch = dio_file_watch_new(document);
    const guint64 revision = dio_scene_get_look_revision(dio_document_get_scene(document));
    while (dio_file_watch_get_references(watch)->len == 0)
        g_main_context_iteration(NULL, TRUE);
    common_write(folder, "paint.frag", "void main() {}");
    while (dio_scene_get_look_revision(dio_document_get_scene(document)) == revision)
        g_main_context_iteration(NULL, TRUE);

    g_autofree char *after = list_problems(document);
    g_assert_cmpstr(dio_shader_get_text((DioShader *) shader, NULL), ==, "void main() {}");
    g_assert_cmpstr(after, ==, "");
}

/* What the tool prints when it draws @scene with @option. */
static char *render(const char *scene, const char *option)
{
    g_autofree char *picture = g_strconcat(scene, ".png", NULL);
    const char *words[] = {
        g_getenv("DIORAMA_TOOL"), "render", scene, "--size=8x8", "-o", picture, option, NULL};
    char *printed = NULL;
    int status = -1;

    g_assert_true(
        g_spawn_sync(NULL, (char **) words, NULL, 0, NULL, NULL, NULL, &printed, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return printed;
}

static const char *write_scene(const char *source)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'state': 'top', 'children': ['shape']},"
                        "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"
                        "'top': {'type': 'StateSet', 'attributes': ['program']},"
                        "'program': {'type': 'Program', 'shaders': ['main']},"
                        "'main': {'type': 'Shader', 'stage': 'fragment', 'source': '%s'}",
                        source);
    g_autofree char *text = common_project(objects, "");

    return common_write(common_new_folder(), "scene.diorama", text);
}

static void test_tool(void)
{
    const char *broken = write_scene("void main() { no; }");
    g_autofree char *compiled = render(broken, NULL), *thumbnail = render(broken, "--no-programs");
    g_autofree char *refused =
        render(write_scene("uniform sampler2D m[300];"
                           "void main() { gl_FragColor = texture2D(m[299], vec2(0)); }"),
               NULL);

    assert_contains(compiled, "line 1: 'no'");
    g_assert_cmpstr(thumbnail, ==, "");
    assert_contains(refused, "driver refused");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/translation/errors", test_errors);
    g_test_add_func("/translation/uniforms", test_uniforms);
    g_test_add_func("/translation/traits", test_traits);
    g_test_add_func("/translation/cache", test_cache);
    g_test_add_func("/translation/defines", test_defines);
    g_test_add_func("/translation/draft", test_draft);
    g_test_add_func("/translation/files", test_files);
    g_test_add_func("/translation/reloading", test_reloading);
    g_test_add_func("/translation/tool", test_tool);
    g_test_add_func("/translation/limits", test_limits);
    return common_run();
}
