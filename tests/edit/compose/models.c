#include "models.h"

#include "formats/project/project.h"

#include <glib/gstdio.h>

const char *put_box(const char *name, double x, double y, double z)
{
    g_autofree char *text =
        g_strdup_printf("Geode { ShapeDrawable { Box { Center %g %g %g HalfLengths %g %g %g } } }",
                        x / 2, y / 2, z / 2, x / 2, y / 2, z / 2);
    return put_file(name, text);
}

const char *locate(const char *name)
{
    const char *path = put_file(name, "");

    g_remove(path);
    return path;
}

void add_models(DioDocument *document, DioImportOptions options, ...)
{
    g_autoptr(DioImport) import = dio_import_new(document, options);
    g_autoptr(GError) error = NULL;
    va_list paths;

    va_start(paths, options);
    for (const char *path; (path = va_arg(paths, const char *));)
        dio_import_add(import, path, 1, DIO_UP_OWN);
    va_end(paths);

    dio_selection_set_one(dio_document_get_selection(document), NULL);
    g_assert_true(dio_import_load(import, NULL, NULL));
    dio_import_apply(import, document, dio_document_get_primary(document), &error);
    g_assert_no_error(error);
}

void select_named(DioDocument *document, ...)
{
    va_list names;

    dio_selection_set_one(dio_document_get_selection(document), NULL);
    va_start(names, document);
    for (const char *name; (name = va_arg(names, const char *));) {
        g_autoptr(GPtrArray) paths =
            dio_path_find_all(SCENE(document), find(SCENE(document), name), 1);
        dio_selection_add(dio_document_get_selection(document), (DioPath **) paths->pdata,
                          paths->len);
    }
    va_end(names);
}

char *describe_document(DioDocument *document)
{
    GString *text = g_string_new(NULL);

    dio_project_write(SCENE(document), NULL, text);
    return g_string_free(text, FALSE);
}

void assert_one_step(DioDocument *document, const char *before)
{
    g_autofree char *after = describe_document(document);

    g_assert_true(dio_document_undo(document));
    g_autofree char *undone = describe_document(document);
    g_assert_cmpstr(undone, ==, before);

    g_assert_true(dio_document_redo(document));
    g_autofree char *redone = describe_document(document);
    g_assert_cmpstr(redone, ==, after);
}

guint count_objects(DioDocument *document, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_document_get_graph(document), type);
    return objects->len;
}

gboolean run_chore(DioDocument *document, DioChore *chore, const char *outcome)
{
    g_autoptr(DioChore) owned = chore;

    if (!owned || !dio_chore_run(owned, document, NULL))
        return FALSE;
    g_assert_true(!outcome || g_str_has_prefix(owned->outcome, outcome));
    return TRUE;
}
