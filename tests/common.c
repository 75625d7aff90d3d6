#include "tests/common.h"
#include "formats/formats.h"
#include "formats/project/project.h"
#include "tests/scratch.h"

#include <glib/gstdio.h>

static GRand *generator;
static GPtrArray *strings;
static char *scratch;

void common_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    dio_init();
    generator = g_rand_new_with_seed(20270102);
    strings = g_ptr_array_new_with_free_func(g_free);
    scratch = g_dir_make_tmp("diorama-test-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", scratch, TRUE);
}

int common_run(void)
{
    const int status = g_test_run();
    remove_tree(scratch);
    g_assert_cmpuint(dio_object_count_live(), ==, 0);
    return status;
}

GRand *common_random(void)
{
    return generator;
}

static const char *hold(char *text)
{
    g_ptr_array_add(strings, text);
    return text;
}

const char *common_new_folder(void)
{
    return hold(g_mkdtemp(g_build_filename(scratch, "XXXXXX", NULL)));
}

const char *common_write(const char *folder, const char *name, const char *text)
{
    const char *path = hold(g_build_filename(folder, name, NULL));
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    return path;
}

char *common_read(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

char *common_to_text(DioScene *scene)
{
    GString *text = g_string_new(NULL);
    dio_project_write(scene, scene->file, text);
    return g_string_free(text, FALSE);
}

char *common_project(const char *objects, const char *connections)
{
    char *text = g_strdup_printf("{'format': 'diorama', 'version': 1, 'root': 'world',\n'objects': "
                                 "{%s},\n'connections': {%s}}\n",
                                 objects, connections);
    return g_strdelimit(text, "'", '"');
}

DioDocument *common_open(const char *objects, const char *connections)
{
    g_autofree char *text = common_project(objects, connections);
    g_autoptr(GError) error = NULL;
    DioDocument *document =
        dio_document_open(common_write(common_new_folder(), "test.diorama", text), NULL, &error);
    g_assert_no_error(error);
    const DioProblems *problems = dio_document_get_problems(document);
    g_assert_cmpstr(dio_problems_count(problems) ? dio_problems_get(problems, 0)->message : NULL,
                    ==, NULL);
    return document;
}

gpointer common_find(DioDocument *document, const char *id)
{
    gpointer object = dio_graph_find(dio_document_get_graph(document), id);
    g_assert_nonnull(object);
    return object;
}

DioPath *common_path(DioDocument *document, const char *indices)
{
    DioPath *path = dio_path_new_root(dio_document_get_scene(document));
    g_auto(GStrv) steps = g_strsplit(indices, "/", -1);
    for (char **step = steps; *step; step++) {
        g_autoptr(DioPath) parent = path;
        const DioLinks *children = dio_node_get_children(dio_path_get_node(parent));
        const guint index = (guint) g_ascii_strtoull(*step, NULL, 10);
        g_assert_cmpuint(index, <, children->length);
        path = dio_path_new_child(parent, dio_links_at(children, index));
    }
    return path;
}

DioVec3 common_random_vec3(double reach)
{
    DioVec3 v;
    v.x = g_rand_double_range(generator, -reach, reach);
    v.y = g_rand_double_range(generator, -reach, reach);
    v.z = g_rand_double_range(generator, -reach, reach);
    return v;
}

DioMat4 common_random_matrix(void)
{
    const DioVec3 translation = common_random_vec3(10), angles = common_random_vec3(180);
    DioMat4 matrix;
    dio_mat4_compose(translation, dio_rotation_to_quat(dio_rotation_from_angles(angles)),
                     dio_vec3_add(common_random_vec3(0.7), dio_vec3(1.2, 1.2, 1.2)), &matrix);
    return matrix;
}

static void random_element(const DioField *field, DioKind kind, DioValue *out)
{
    static const char *const texts[] = {"1", "2 + 3", "a \"b\" \\ <c> %s\n\tGrüße 世界",
                                        "Gr\xfc\xdf 100%"};
    dio_value_init(out, kind, FALSE);
    DioRange range = {-100, 100};
    if (field->hard.min != field->hard.max)
        range = (DioRange){MAX(field->hard.min, -100), MIN(field->hard.max, 100)};
    if (kind == DIO_KIND_ENUM || kind == DIO_KIND_BOOL)
        out->integer = g_rand_int_range(
            generator, 0, kind == DIO_KIND_BOOL ? 2 : (int) dio_choices_count(field->choices));
    else if (kind == DIO_KIND_STRING)
        out->string = g_strdup(texts[g_rand_int_range(generator, 0, G_N_ELEMENTS(texts))]);
    else if (kind == DIO_KIND_FILE)
        out->string = g_strdup_printf("%s/ab sent/é%u.png", scratch, g_rand_int(generator));
    else if (kind == DIO_KIND_TREE)
        out->tree = g_variant_ref_sink(g_variant_new_parsed(
            "{'Size': <%d>, 'Items': <[<b'a'>, <[1.0, 2.5]>]>}", g_rand_double(generator)));
    else if (kind == DIO_KIND_ROTATION && g_rand_boolean(generator))
        out->rotation = dio_rotation_from_quat(dio_quat_from_axis(common_random_vec3(1), 50));
    else
        for (guint i = 0; i < dio_kind_components(kind); i++)
            dio_value_set_component(out, i, g_rand_double_range(generator, range.min, range.max));
    for (guint i = 0; kind == DIO_KIND_TABLE && field->keys[i].name; i++)
        out->table[i] =
            (guint8) g_rand_int_range(generator, 0, (int) dio_choices_count(field->choices));
}

static void random_array(const DioField *field, DioKind kind, DioValue *out)
{
    /* Long enough, sometimes, to be saved as base64. */
    const int length = g_rand_boolean(generator) ? 3 : 1100;
    g_autofree DioValue *elements = g_new(DioValue, length);
    for (int i = 0; i < length; i++)
        random_element(field, kind, &elements[i]);
    dio_value_splice(&(DioValue){kind, TRUE}, 0, 0, elements, length, out);
    for (int i = 0; i < length; i++)
        dio_value_clear(&elements[i]);
}

void common_random_value(gconstpointer object, const DioField *field, DioValue *out)
{
    DioValue present;
    dio_object_peek_authored(object, field, &present);
    for (int tries = 0; tries < 100; tries++) {
        (present.is_array ? random_array : random_element)(field, present.kind, out);
        if (!dio_value_equal(out, &present) && dio_object_accepts(object, field, out, NULL))
            return;
        dio_value_clear(out);
    }
    g_error("found no other value for %s.%s", DIO_OBJECT(object)->type->name, field->name);
}
