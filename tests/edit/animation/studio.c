#include "studio.h"

#include "edit/structure.h"
#include "formats/formats.h"

#include <glib/gstdio.h>

DioDocument *document;
DioObject *poser;
static char *file;

DioObject *studio_add_box(void)
{
    DioSelection *selection = dio_document_get_selection(document);

    dio_selection_set_one(selection, NULL);
    g_assert_true(dio_edit_add(document, dio_document_get_primary(document), dio_type_find("Box"),
                               NULL, NULL));
    return dio_selection_get_primary(selection)->link->target;
}

char *studio_save(void)
{
    char *text = NULL;
    g_assert_true(dio_document_save(document, file, NULL));
    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    return text;
}

void studio_reopen(void)
{
    g_autofree char *id = g_strdup(poser->id);

    g_free(studio_save());
    g_object_unref(document);
    document = dio_document_open(file, NULL, NULL);
    poser = dio_graph_find(dio_document_get_graph(document), id);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 0);
}

static void run(gconstpointer test)
{
    g_autofree char *folder = g_dir_make_tmp("diorama-XXXXXX", NULL);

    file = g_build_filename(folder, "studio.diorama", NULL);
    document = dio_document_new();
    poser = studio_add_box();
    studio_reopen();

    g_autoptr(DioDocument) first = g_object_ref(document);
    g_autoptr(GPtrArray) paths = dio_path_find_all(dio_document_get_scene(document), poser, 1);
    g_autofree char *before = studio_save();
    dio_selection_set_one(dio_document_get_selection(document), paths->pdata[0]);
    ((void (*)(void)) test)();

    g_set_object(&document, first);
    dio_document_go_to(document, 0);
    g_autofree char *undone = studio_save();
    g_assert_cmpstr(undone, ==, before);

    g_clear_object(&document);
    g_remove(file);
    g_rmdir(folder);
    g_free(file);
}

void studio_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    dio_init();
}

void studio_add(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (gconstpointer) test, run);
}

gboolean studio_move(double time, double x, double y, double z, GError **error)
{
    dio_document_set_time(document, time);
    return dio_edit_set_shown(document, poser, dio_object_find_field(poser, "translation"),
                              &DIO_VALUE(VEC3, .vec3 = {x, y, z}), error);
}

DioVec3 studio_position(double time)
{
    dio_document_set_time(document, time);
    return ((DioTransform *) poser)->translation;
}

DioKeyframes *studio_animate(void)
{
    dio_document_set_time(document, 0);
    g_assert_true(
        dio_edit_key(document, &poser, 1, dio_object_find_field(poser, "translation"), NULL));
    g_assert_true(studio_move(1, 10, 0, 0, NULL));
    g_assert_true(studio_move(2, 30, 0, 0, NULL));
    return (DioKeyframes *) dio_wire_find(dio_port(poser, "translation"))->source.object;
}
