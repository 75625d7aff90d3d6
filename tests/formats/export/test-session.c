/* An export from the editor has what has happened in it, and what its imports left out. */
#include "support.h"

#include "edit/clipboard.h"
#include "edit/exporting.h"
#include "edit/left-out.h"
#include "edit/play/live.h"
#include "engines/sync/sync.h"

static void on_made(GObject *source, GAsyncResult *result, gpointer data)
{
    *(GAsyncResult **) data = g_object_ref(result);
}

/* Returns the box around what it wrote. */
static DioAabb export_in_background(DioDocument *document, DioProblems *losses)
{
    g_autofree char *path = g_build_filename(common_new_folder(), "a.stl", NULL);
    g_autoptr(GAsyncResult) result = NULL;

    dio_document_export_async(document, &(DioExportOrder){path, FALSE}, NULL, on_made, &result);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(DioOutput) output = dio_document_export_finish(document, result, losses, NULL);
    g_assert_true(dio_output_commit(output, NULL, NULL));
    g_autoptr(DioScene) copy = exported_read(&(Exported){path});
    return measure_at(copy, 0);
}

#define BOX "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"

static void test_during_play(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['a', 'touch']}, 'touch': {'type': 'TouchSensor'},"
        "'a': {'type': 'Transform', 'children': ['shape']}, 'sync': {'type': 'Sync'},"
        "'clicks': {'type': 'Counter'}, 'messages': {'type': 'Counter'}," BOX,
        "'clicks.trigger': 'touch.click-time', 'a.translation.x': 'clicks.value',"
        "'messages.trigger': 'sync.receive-time', 'a.translation.y': 'messages.value',"
        "'a.translation.z': 'sync.value'");
    DioEventLog *log = dio_live_get(document)->log;

    for (int second = 1; second <= 3; second++) {
        dio_document_set_time(document, second);
        if (second < 3)
            dio_event_log_click(log, common_find(document, "touch"), second);
        dio_sync_receive(common_find(document, "sync"), log, &DIO_VALUE(DOUBLE, .number = 7));
        dio_document_update(document);
    }
    dio_document_set_time(document, 4);
    assert_vec3(export_in_background(document, NULL).max, 2.5, 3.5, 7.5);
}

static guint count_left_out(const DioProblems *problems)
{
    guint count = 0;

    for (guint i = 0; i < dio_problems_count(problems); i++)
        count += g_str_has_prefix(dio_problems_get(problems, i)->message,
                                  "Not imported from cut.osg:1: ");
    return count;
}

static void assert_lists(DioDocument *document, guint count)
{
    g_autoptr(DioProblems) losses = dio_problems_new();

    export_in_background(document, losses);
    g_assert_cmpuint(count_left_out(losses), ==, count);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, count);
}

static void test_left_out(void)
{
    const char *folder = common_new_folder();
    const char *path = common_write(folder, "cut.osg", "Geode { ShapeDrawable { Box { } } } }");
    g_autofree char *project = g_build_filename(folder, "a.diorama", NULL);
    g_autoptr(DioDocument) model = dio_document_open(path, NULL, NULL);

    assert_lists(model, 1);
    g_assert_true(dio_document_save(model, project, NULL));
    g_assert_true(dio_edit_dismiss_left_out(model, NULL));
    assert_lists(model, 0);

    g_autoptr(DioDocument) reopened = dio_document_open(project, NULL, NULL);
    g_assert_cmpuint(count_left_out(dio_document_get_problems(reopened)), ==, 1);
    g_assert_true(dio_edit_dismiss_left_out(reopened, NULL));
    assert_lists(reopened, 0);
    g_assert_true(dio_document_undo(reopened));
    assert_lists(reopened, 1);

    g_autoptr(DioDocument) host =
        common_open("'world': {'type': 'Group', 'children': ['shape']}," BOX, "");
    g_autoptr(DioScene) embedded = dio_scene_load(path, NULL, NULL, NULL);
    dio_document_begin(host, "Embed");
    dio_edit_absorb(host, embedded);
    dio_edit_absorb(host, embedded);
    dio_document_commit(host);
    assert_lists(host, 1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/session/during-play", test_during_play);
    g_test_add_func("/export/session/left-out", test_left_out);
    return common_run();
}
