#include "support.h"

#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/query.h"

gboolean try_operation(DioDocument *document, const char *name, const char *query,
                       const char *words, GError **error)
{
    DioScene *scene = dio_document_get_scene(document);
    const DioOperation *operation = dio_operation_find(name, NULL);
    g_auto(GStrv) list = g_strsplit(words, " ", 0);
    g_autoptr(DioObject) arguments =
        dio_arguments_parse(operation, (const char *const *) list, NULL);
    g_autoptr(GPtrArray) objects = dio_query_find(scene, query, NULL);
    g_autoptr(GPtrArray) paths = dio_paths_new(), others = g_ptr_array_new();
    g_auto(DioOutcome) outcome = {0};

    g_assert_nonnull(arguments);
    g_assert_nonnull(objects);
    dio_scene_update(scene, 0);
    dio_query_locate(scene, objects, paths, others);
    return dio_operation_run(operation, &(DioTargets){document, paths, others}, arguments, &outcome,
                             error);
}

void run_operation(DioDocument *document, const char *name, const char *query, const char *words)
{
    g_autoptr(GError) error = NULL;

    try_operation(document, name, query, words, &error);
    g_assert_no_error(error);
    dio_scene_update(dio_document_get_scene(document), 0);
}

guint count_of(DioDocument *document, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_document_get_graph(document), type);
    return objects->len;
}
