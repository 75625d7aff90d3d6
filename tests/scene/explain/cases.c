#include "cases.h"

#include "scene/explain/describe.h"
#include "scene/explain/explanation.h"

DioPath *case_find_path(DioDocument *document, const char *id)
{
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(GPtrArray) paths = dio_path_find_all(scene, common_find(document, id), 1);

    dio_scene_update(scene, 0);
    return dio_path_ref(paths->pdata[0]);
}

GArray *case_explain(DioDocument *document, DioStage stage)
{
    g_autoptr(DioPath) path = case_find_path(document, "it");
    DioView view;

    dio_view_init(&view, dio_vec3(0, 0, 10), dio_vec3(0, 0, 0), dio_vec3(0, 1, 0), 45, 640, 480);
    stage.scene = dio_document_get_scene(document);
    stage.view = &view;
    return dio_explain_presence(&stage, path);
}

void case_test(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(DioDocument) document = common_open(self->objects, "");
    g_autoptr(GArray) reasons = case_explain(document, (DioStage){.section = self->section});
    const DioReason *reason = reasons->len ? &g_array_index(reasons, DioReason, 0) : NULL;

    if (!reason || !self->message) {
        g_assert_cmpstr(reason ? reason->message : NULL, ==, self->message);
        return;
    }
    assert_contains(reason->message, self->message);
    g_assert_cmpuint(reasons->len, ==, 1);
    g_assert_cmpint(dio_reasons_mean_absence(reasons), ==, self->presence == ABSENT);
    g_assert_true(dio_path_get_node(reason->path) == common_find(document, self->cause));
}

char *case_list_state(const char *objects)
{
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autoptr(DioPath) path = case_find_path(document, "it");
    g_autoptr(DioExplanation) explanation = dio_explanation_new(
        dio_document_get_scene(document), path, common_find(document, "it-box"));
    g_autoptr(GArray) entries = dio_explanation_list(explanation);
    g_autofree char *kept = dio_explanation_describe_kept(explanation);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < entries->len; i++) {
        const DioEntry entry = g_array_index(entries, DioEntry, i);
        g_autofree char *name = dio_describe_entry(entry);
        g_autofree char *value = dio_explanation_describe_value(explanation, entry);
        g_autofree char *note = dio_explanation_describe_note(explanation, entry);
        g_string_append_printf(text, "%s: %s%s%s%s\n", name, value, note ? " (" : "",
                               note ? note : "", note ? ")" : "");
    }
    return g_string_free(g_string_append(text, kept ? kept : ""), FALSE);
}
