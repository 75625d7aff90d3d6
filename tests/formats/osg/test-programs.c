/* Programs, and the uniforms, defines and vertex attributes that they read. */
#include "support.h"

#include "scene/geometry/vertex-attribute.h"
#include "scene/shader/shader.h"

static const char *const copies[] = {"copy.osgt", "copy.osgb", "copy.osg", "copy.ive"};

static DioScene *load_state(const char *entries)
{
    g_autofree char *text = g_strdup_printf("Group { StateSet {\n%s\n} }", entries);
    return load_clean("state.osg", text);
}

static void check_program(DioScene *scene)
{
    const DioUserProgram *program = find_only(scene, &dio_program_type);
    const DioShader *shader = dio_links_target(&program->shaders, 0);

    g_assert_cmpuint(program->shaders.length, ==, 1);
    g_assert_cmpint(shader->stage, ==, DIO_STAGE_FRAGMENT);
    g_assert_cmpstr(shader->source, ==, "// \"a\"\n\nvoid main() {}\n");
    g_assert_cmpstr(*(char **) g_bytes_get_data(program->bindings, NULL), ==, "gain=6");
    g_assert_cmpint(program->geometry_input, ==, DIO_GEOMETRY_LINES_ADJACENCY);
    g_assert_cmpint(program->geometry_output, ==, DIO_GEOMETRY_LINES);
    g_assert_cmpint(program->geometry_vertices, ==, 9);
}

static void test_program(void)
{
    g_autoptr(DioScene) scene =
        load_state("Program { GeometryVerticesOut 9 GeometryInputType LINES_ADJACENCY\n"
                   "GeometryOutputType LINE_STRIP AttribBindingLocation gain 6 num_shaders 2\n"
                   "Shader { type FRAGMENT code { \"// \\\"a\\\"\" \"\" \"void main() {}\" } }\n"
                   "Shader { name stageless } }");

    check_program(scene);
    for (gsize i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autoptr(DioScene) copy = pass_through(scene, copies[i]);

        check_program(copy);
        g_assert_cmpstr(dio_object_get_foreign_class(find(copy, "stageless")), ==, "Shader");
    }
}

static void test_shader_in_a_file(void)
{
    const char *path = put_file("shaders/a.frag", "void main() {}\n");
    g_autoptr(DioScene) scene =
        load_state("Program { Shader { type FRAGMENT file \"shaders/a.frag\" } }");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) named = pass_through(scene, "out/copy.osg");
    g_autoptr(DioScene) inlined = export_and_read(scene, "copy.osgb", losses);
    DioShader *shader = find_only(scene, &dio_shader_type);

    g_assert_cmpstr(shader->file, ==, path);
    g_assert_cmpstr(((DioShader *) find_only(named, &dio_shader_type))->file, ==, path);
    g_assert_cmpstr(((DioShader *) find_only(inlined, &dio_shader_type))->source, ==,
                    "void main() {}\n");
    g_assert_nonnull(find_problem(losses, "in place of its file"));

    dio_object_set_named(shader, "file", &DIO_VALUE_FILE("/missing/a.frag"));
    g_free(save_text(scene, "copy.osgt", losses));
    g_assert_nonnull(find_problem(losses, "its source is left out"));
}

static void test_uniforms(void)
{
    static const char *const lines[] = {
        "type float 1 FloatArray 1",  "type vec4 1 FloatArray 4",   "type samplerCube 1 IntArray 1",
        "type dvec2 1 DoubleArray 2", "type mat2x3 1 FloatArray 6", "type bvec2 2 IntArray 4",
        "type uint 1 UIntArray 1",    "type bool 1 IntArray 1"};
    g_autoptr(DioScene) scene =
        load_state("Uniform { name f type float 1 FloatArray 1 { 0.8 } }\n"
                   "Uniform { name baseColor type vec4 1 FloatArray 4 { 1 0.5 0 1 } }\n"
                   "Uniform { name sky type samplerCube 1 IntArray 1 { 3 } }\n"
                   "Uniform { name far type dvec2 1 DoubleArray 2 { 6712345.678 1 } }\n"
                   "Uniform { name m type mat2x3 1 FloatArray 6 { 1 2 3 4 5 6 } }\n"
                   "Uniform { name flags type bvec2 2 IntArray 4 { 0 1 1 0 } }\n"
                   "Uniform { name big type unsigned int 1 UIntArray 1 { 4000000000 } }\n"
                   "Uniform { name odd type bool 1 IntArray 1 { 77 } }");
    const DioUniform *colour = find(scene, "baseColor"), *matrix = find(scene, "m"),
                     *flags = find(scene, "flags");
    DioUniform *sky = find(scene, "sky");

    g_assert_cmpfloat(((DioUniform *) find(scene, "f"))->value.number, ==, 0.8);
    g_assert_true(colour->type == DIO_UNIFORM_COLOR && colour->value.color.g == 0.5);
    g_assert_true(sky->type == DIO_UNIFORM_SAMPLER && sky->value.integer == 3);
    g_assert_true(matrix->value.matrix.m[2] == 3 && matrix->value.matrix.m[4] == 4);
    g_assert_cmpuint(g_bytes_get_size(flags->elements.array), ==, 2 * sizeof(DioVec2));
    g_assert_cmpuint(((DioUniform *) find(scene, "big"))->value.mask, ==, 4000000000);

    /* Another unit is still that of a cube. */
    dio_object_set_named(sky, "value", &DIO_VALUE(INT, .integer = 5));
    g_autoptr(DioScene) project = pass_through(scene, "a.diorama");
    g_autofree char *text = save_text(project, "copy.osg", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_contains(text, lines[i]);
    assert_contains(text, "6712345.678");
    assert_contains(text, "77");

    dio_object_set_named(sky, "value-type", &DIO_VALUE(ENUM, .integer = DIO_UNIFORM_FLOAT));
    dio_object_set_named(find(scene, "odd"), "value", &DIO_VALUE(BOOL, .boolean = FALSE));
    g_autofree char *edited = save_text(scene, "copy.osg", NULL);
    g_assert_null(strstr(edited, "samplerCube"));
    g_assert_null(strstr(edited, "77"));
}

static void test_flags_and_defines(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "flags.osgt",
        OSGT(161) "osg::Group { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID 2\n"
                  "UniformList 1 { osg::Uniform { UniqueID 3 Name \"u\" Type INT NumElements 1\n"
                  "Elements TRUE ArrayID 1 IntArray 1 { 2 } } Value OVERRIDE|PROTECTED }\n"
                  "DefineList 2 { \"A\" \"1 + 1\" Value ON|OVERRIDE \"B\" \"\" Value OFF } } } }");
    g_autoptr(DioScene) copy = pass_through(scene, "copy.osgb");
    g_autoptr(DioProblems) losses = dio_problems_new();
    const DioAttributeUse *use = (DioAttributeUse *) DIO_OBJECT(find(copy, "u"))->users->use;
    const DioDefine *a = find(copy, "A"), *b = find(copy, "B");

    g_assert_true(use->override && use->is_protected);
    g_assert_true(a->on && !b->on && ((DioAttributeUse *) a->object.users->use)->override);
    g_assert_cmpstr(a->value, ==, "1 + 1");

    g_free(save_text(scene, "copy.osg", losses));
    g_assert_nonnull(find_problem(losses, "A: .osg cannot hold defines"));
}

/* One that moves is in test-flip-books.c. */
static void test_wired_uniform(void)
{
    g_autoptr(DioScene) scene = make_project("'top': {'type': 'Group', 'state': 's'}, 's': "
                                             "{'type': 'StateSet', 'attributes': ['u', 't']},"
                                             "'u': {'type': 'Uniform', 'name': 'phase'}, 't': "
                                             "{'type': 'Uniform', 'name': 'still', 'value': 1.5}",
                                             "'u.value': 't.value'");
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", losses);
    g_assert_cmpfloat(((DioUniform *) find(copy, "phase"))->value.number, ==, 1.5);
    g_assert_nonnull(
        find_problem(losses, "phase: the connection to “value” is written as a fixed"));
}

static const float *check_attribute(DioScene *scene, guint index, gint32 location,
                                    gint32 components, DioBinding binding)
{
    const DioVertexAttribute *self =
        dio_links_target(&((DioMesh *) find_only(scene, &dio_mesh_type))->attributes, index);

    g_assert_cmpint(self->location, ==, location);
    g_assert_cmpint(self->components, ==, components);
    g_assert_cmpint(self->binding, ==, binding);
    return g_bytes_get_data(self->values, NULL);
}

static void test_vertex_attributes(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "attributes.osg",
        "Geode { Geometry { PrimitiveSets 2 { DrawArrayLengths POINTS 0 2 { 1 1 }\n"
        "DrawArrays POINTS 2 1 } VertexArray Vec3Array 3 { 0 0 0  1 0 0  0 0 1 }\n"
        "VertexAttribBinding 1 OVERALL VertexAttribNormalize 1 TRUE\n"
        "VertexAttribArray 1 Vec4ubArray 1 { 255 0 51 255 }\n"
        "VertexAttribBinding 3 PER_PRIMITIVE_SET VertexAttribArray 3 FloatArray 2 { 5 6 }\n"
        "VertexAttribBinding 4 PER_VERTEX VertexAttribArray 4 UIntArray 3 { 1 2 16777217 }\n"
        "VertexAttribBinding 5 PER_VERTEX VertexAttribArray 5 Vec2Array 2 { 1 2 3 4 }\n"
        "VertexAttribIndices 5 UByteArray 3 { 1 1 0 }\n"
        "VertexAttribBinding 7 OFF VertexAttribArray 7 FloatArray 1 { 4321 } } }");
    g_autoptr(DioScene) project = pass_through(scene, "a.diorama");

    for (gsize i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autoptr(DioScene) copy = pass_through(project, copies[i]);
        g_autofree char *text = save_text(copy, "again.osg", NULL);
        const float *by_run = check_attribute(copy, 1, 3, 1, DIO_BINDING_PER_RUN);

        g_assert_cmpfloat(check_attribute(copy, 0, 1, 4, DIO_BINDING_OVERALL)[2], ==, 0.2F);
        g_assert_true(by_run[0] == 5 && by_run[1] == 5 && by_run[2] == 6);
        g_assert_cmpfloat(check_attribute(copy, 2, 4, 1, DIO_BINDING_PER_VERTEX)[1], ==, 2);
        g_assert_cmpfloat(check_attribute(copy, 3, 5, 2, DIO_BINDING_PER_VERTEX)[0], ==, 3);
        assert_contains(text, "255 0 51 255");
        assert_contains(text, "VertexAttribArray 3 FloatArray 2");
        assert_contains(text, "16777217");
        assert_contains(text, "4321");
    }
}

static void test_names_get_locations(void)
{
    g_autoptr(DioScene) scene =
        make_project("'top': {'type': 'Shape', 'state': 's', 'geometry': ['m']},"
                     "'s': {'type': 'StateSet', 'attributes': ['p']},"
                     "'p': {'type': 'Program', 'shaders': ['v'], 'bindings': ['bound=6']},"
                     "'v': {'type': 'Shader', 'source': '#version 330\\nin float free;"
                     "  layout(location = 2) in float laid; void main() { gl_Position = vec4(free, "
                     "laid, 0, 1); }'},"
                     "'m': {'type': 'Mesh', 'positions': [[0, 0, 0], [1, 0, 0], [0, 0, 1]],"
                     "  'attributes': ['a', 'b', 'c', 'd']},"
                     "'a': {'type': 'VertexAttribute', 'name': 'free', 'values': [1, 1, 1]},"
                     "'b': {'type': 'VertexAttribute', 'name': 'bound', 'values': [2, 2, 2]},"
                     "'c': {'type': 'VertexAttribute', 'name': 'laid', 'values': [3, 3, 3]},"
                     "'d': {'type': 'VertexAttribute', 'values': [4, 4, 4]}",
                     "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "copy.osg", losses);
    g_autoptr(DioScene) copy = load_clean("copy.osg", text);

    g_assert_cmpfloat(*check_attribute(copy, 0, 2, 1, DIO_BINDING_PER_VERTEX), ==, 3);
    g_assert_cmpfloat(*check_attribute(copy, 1, 6, 1, DIO_BINDING_PER_VERTEX), ==, 2);
    g_assert_cmpfloat(*check_attribute(copy, 2, 7, 1, DIO_BINDING_PER_VERTEX), ==, 1);
    assert_contains(text, "AttribBindingLocation free 7");
    g_assert_nonnull(find_problem(losses, "no location of its own"));
}

/* OpenSceneGraph draws the arrays of the source. */
static void test_attributes_of_a_rig(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "rig.osg", "Geode { osgAnimation::RigGeometry { name Rig num_influences 0\n"
                   "Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 }\n"
                   "VertexArray Vec3Array 3 { 0 0 0  1 0 0  0 0 1 }\n"
                   "VertexAttribBinding 6 PER_VERTEX VertexAttribArray 6 FloatArray 3 { 4321 8 9 } "
                   "} } }");
    g_autoptr(DioScene) copy = pass_through(scene, "copy.osgt");
    DioMesh *mesh = find(copy, "Rig");

    g_assert_cmpuint(mesh->attributes.length, ==, 1);
    dio_object_splice(mesh, dio_object_find_field(mesh, "attributes"), 0, 1, NULL, 0);
    g_autofree char *text = save_text(copy, "edited.osgt", NULL);
    g_assert_null(strstr(text, "4321"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/program", test_program);
    g_test_add_func("/shader-in-a-file", test_shader_in_a_file);
    g_test_add_func("/uniforms", test_uniforms);
    g_test_add_func("/flags-and-defines", test_flags_and_defines);
    g_test_add_func("/wired-uniform", test_wired_uniform);
    g_test_add_func("/vertex-attributes", test_vertex_attributes);
    g_test_add_func("/names-get-locations", test_names_get_locations);
    g_test_add_func("/attributes-of-a-rig", test_attributes_of_a_rig);
    return g_test_run();
}
