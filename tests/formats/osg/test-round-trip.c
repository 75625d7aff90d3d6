/* An unedited round trip changes nothing: every class, with every property at a value other than
 * its default, through a scene and a project. The tests in syntax/ hold the files to
 * OpenSceneGraph. */
#include "support.h"
#include "syntax/support.h"

static const DioOsgSyntax *const syntaxes[] = {&dio_osg_osgb_syntax, &dio_osg_osgt_syntax,
                                               &dio_osg_osg_syntax, &dio_osg_ive_syntax};

static DioOsgRecord *make_everything(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    DioOsgRecord *root = dio_osg_record_new_named("osg::Group");
    guint count;
    const DioOsgClass *const *classes = dio_osg_class_list(&count);

    for (guint i = 0; i < count; i++) {
        if (classes[i]->is_abstract)
            continue;

        DioOsgRecord *record = support_generate(classes[i], random);
        /* A copy has that folder in the names themselves: see test-binary.c. */
        dio_osg_record_reset(record, "DatabasePath");
        dio_osg_record_append(root, "Children", dio_osg_object(support_hang(record)));
    }
    return root;
}

static char *get_path(const char *stem, const DioOsgSyntax *syntax)
{
    g_autofree char *name = g_strconcat(stem, syntax->extension, NULL);
    return support_get_path(name);
}

static void convert(const char *from, const char *to, DioProblems *losses)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(from, NULL, NULL, &error);

    g_assert_no_error(error);
    dio_scene_save(scene, to, losses, &error);
    g_assert_no_error(error);
}

static void test_every_class(gconstpointer data)
{
    const DioOsgSyntax *syntax = data;
    g_autofree char *original = get_path("original", syntax), *copy = get_path("copy", syntax);
    g_autofree char *project = support_get_path("scene.diorama");

    for (guint32 seed = 1; seed <= 3; seed++) {
        g_autoptr(DioOsgRecord) made = make_everything(seed);
        g_autoptr(DioProblems) ignored = dio_problems_new(), losses = dio_problems_new();

        support_write(syntax, original, made, NULL, ignored);
        convert(original, project, losses);
        convert(project, copy, losses);
        /* .ive has no way to say that an effect keeps the map that it makes for itself. */
        for (guint i = 0; i < dio_problems_count(losses); i++)
            if (syntax != &dio_osg_ive_syntax ||
                !strstr(dio_problems_get(losses, i)->message, "LightingMap"))
                g_test_fail_printf("lost: %s", dio_problems_get(losses, i)->message);

        g_autoptr(DioOsgRecord) before = support_read(syntax, original, NULL);
        g_autoptr(DioOsgRecord) after = support_read(syntax, copy, NULL);
        support_assert_same(before, after, 1e-12, NULL);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    dio_init();
    for (gsize i = 0; i < G_N_ELEMENTS(syntaxes); i++) {
        g_autofree char *name = g_strconcat("/every-class/", syntaxes[i]->extension + 1, NULL);
        g_test_add_data_func(name, syntaxes[i], test_every_class);
    }
    return g_test_run();
}
