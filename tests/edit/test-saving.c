#include "edit/draft.h"
#include "edit/structure.h"
#include "formats/formats.h"
#include "scene/geometry/solids.h"
#include "tests/common.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>

static DioDocument *open_boxes(int count)
{
    g_autoptr(DioDocument) document = common_open("'world': {'type': 'Group'}", "");
    for (int i = 0; i < count; i++)
        g_assert_true(
            dio_edit_add(document, dio_document_get_primary(document), &dio_box_type, NULL, NULL));
    return g_steal_pointer(&document);
}

static void on_saved(DioDocument *document, const GError *error, gpointer done)
{
    g_assert_no_error(error);
    *(gboolean *) done = TRUE;
}

static void test_edits_during_a_save_stay_out_of_it(void)
{
    g_autoptr(DioDocument) document = open_boxes(400);
    g_autofree char *path = g_strdup(dio_document_get_path(document));
    for (int round = 0; round < 10; round++) {
        g_autofree char *expected = common_to_text(dio_document_get_scene(document));
        const guint position = dio_document_get_position(document);
        gboolean done = FALSE;
        dio_document_save_async(document, path, on_saved, &done);
        for (int i = 0; i < 30; i++) {
            g_autofree char *index =
                g_strdup_printf("%d", g_rand_int_range(common_random(), 0, 300));
            g_autoptr(DioPath) box = common_path(document, index);
            const DioMat4 matrix = common_random_matrix();
            dio_selection_set_one(dio_document_get_selection(document), box);
            g_assert_true(dio_edit_set_matrix(document, (DioTransform *) dio_path_get_node(box),
                                              &matrix, NULL));
            g_assert_true(
                i % 2 ? dio_edit_delete_paths(document, dio_document_get_selected(document), NULL)
                      : dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
        }
        while (!done)
            g_main_context_iteration(NULL, TRUE);

        g_autofree char *saved = common_read(path);
        g_assert_cmpstr(saved, ==, expected);
        g_assert_true(dio_document_get_modified(document));
        g_assert_false(dio_document_changed_on_disk(document));
        dio_document_go_to(document, position);
        g_assert_false(dio_document_get_modified(document));
    }
}

static DioDocument *open_movers(int count)
{
    g_autoptr(GString) objects = g_string_new(NULL), wires = g_string_new(NULL),
                       children = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(objects,
                               "'t%d': {'type': 'Transform', 'children': ['shape']}, "
                               "'still%d': {'type': 'Transform', 'scale': [2, 2, 2]}, "
                               "'k%d': {'type': 'Keyframes', 'value-type': 'vec3', "
                               "'times': [0, 9], 'values': [[0, 0, 0], [%d, 1, 1]]}, ",
                               i, i, i, i);
        g_string_append_printf(wires, "%s't%d.%s': 'k%d.value'", i ? ", " : "", i,
                               i % 2 ? "pivot" : "translation", i);
        g_string_append_printf(children, "%s't%d', 'still%d'", i ? ", " : "", i, i);
    }
    g_string_append_printf(
        objects,
        "'world': {'type': 'Group', 'children': [%s]}, "
        "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}",
        children->str);
    return common_open(objects->str, wires->str);
}

/* Plays until the save that @done belongs to has ended. */
static void play_until(DioDocument *document, const gboolean *done)
{
    for (int frame = 1; !*done; frame++) {
        dio_document_set_time(document, frame % 80 / 10.0);
        g_main_context_iteration(NULL, FALSE);
    }
}

/* Playback changes flags and driven values, and a wire changes its source, all without preserving
 * the object. ThreadSanitizer sees whether the worker reads any of that. */
static void test_playback_during_a_save_stays_out_of_it(void)
{
    g_autoptr(DioDocument) document = open_movers(300);
    g_autofree char *path = g_strdup(dio_document_get_path(document));
    for (int round = 0; round < 4; round++) {
        g_autofree char *expected = common_to_text(dio_document_get_scene(document));
        g_autofree char *from = g_strdup_printf("still%d", round),
                        *to = g_strdup_printf("t%d", round);
        DioObject *source = common_find(document, from), *target = common_find(document, to);
        const DioField *scale = dio_object_find_field(source, "scale");
        gboolean done = FALSE;
        dio_document_save_async(document, path, on_saved, &done);
        dio_document_begin(document, "Connect");
        g_assert_true(dio_document_end(
            document, dio_edit_connect(document, (DioPort){source, scale, DIO_WHOLE},
                                       (DioPort){target, scale, DIO_WHOLE}, NULL)));
        play_until(document, &done);

        g_autofree char *saved = common_read(path);
        g_assert_cmpstr(saved, ==, expected);
    }
}

/* Between them they have most engines. */
static void test_the_examples_play_during_a_save(void)
{
    const char *folder = g_test_get_filename(G_TEST_DIST, "..", "data", "examples", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!dio_path_is_project(name))
            continue;
        g_autofree char *from = g_build_filename(folder, name, NULL),
                        *to = g_build_filename(common_new_folder(), name, NULL);
        g_autoptr(DioDocument) document = dio_document_open(from, NULL, NULL);
        gboolean done = FALSE;
        g_assert_true(dio_document_save(document, to, NULL));
        g_autofree char *expected = common_read(to);
        dio_document_save_async(document, to, on_saved, &done);
        play_until(document, &done);

        g_autofree char *saved = common_read(to);
        g_assert_cmpstr(saved, ==, expected);
        count++;
    }
    g_assert_cmpuint(count, >, 0);
}

static void test_a_step_that_replaces_the_saved_one_is_unsaved(void)
{
    g_autoptr(DioDocument) document = open_boxes(1);
    gboolean done = FALSE;
    dio_document_save_async(document, dio_document_get_path(document), on_saved, &done);
    dio_document_undo(document);
    g_assert_true(
        dio_edit_add(document, dio_document_get_primary(document), &dio_sphere_type, NULL, NULL));
    while (!done)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(dio_document_get_modified(document));
}

static void test_a_change_on_disk_is_noticed(void)
{
    g_autoptr(DioDocument) document = open_boxes(0);
    g_assert_false(dio_document_changed_on_disk(document));
    g_autoptr(GFile) file = g_file_new_for_path(dio_document_get_path(document));
    g_assert_true(
        g_file_set_attribute_uint64(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000, 0, NULL, NULL));
    g_assert_true(dio_document_changed_on_disk(document));
}

static void save_for_ever(DioDocument *const documents[2], const char *path, int ready)
{
    for (guint turn = 0;; turn++)
        if (!dio_scene_save(dio_document_get_scene(documents[turn % 2]), path, NULL, NULL) ||
            (turn == 0 && write(ready, "", 1) != 1))
            _exit(1);
}

static void test_a_killed_save_leaves_one_whole_file(void)
{
    g_autoptr(DioDocument) small = open_boxes(20), large = open_boxes(60);
    g_autofree char *one = common_to_text(dio_document_get_scene(small)),
                    *other = common_to_text(dio_document_get_scene(large));
    const char *path = common_write(common_new_folder(), "a.diorama", one);
    for (int round = 0; round < 100; round++) {
        int ready[2];
        char byte;
        g_assert_cmpint(pipe(ready), ==, 0);
        const pid_t child = fork();
        if (child == 0)
            save_for_ever((DioDocument *[]){small, large}, path, ready[1]);
        close(ready[1]);
        g_assert_cmpint(read(ready[0], &byte, 1), ==, 1);
        close(ready[0]);
        g_usleep(g_rand_int_range(common_random(), 0, 8000));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        g_autofree char *found = common_read(path);
        g_assert_true(g_str_equal(found, one) || g_str_equal(found, other));
    }
}

static void test_a_decimal_comma_changes_nothing(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Transform', 'translation': [0.5, 1e-7, 12345678.25]}", "");
    g_autofree char *plain = common_to_text(dio_document_get_scene(document));
    const char *folder = common_new_folder();
    g_autofree char *target = g_build_filename(folder, "de_DE.ISO-8859-1", NULL);
    const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", target, NULL};
    g_assert_true(g_spawn_sync(NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.ISO-8859-1"));
    /* While it is set, glibc leaks a copy of it in every newlocale(). */
    g_unsetenv("LOCPATH");
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");

    g_autoptr(DioScene) scene = dio_scene_load(dio_document_get_path(document), NULL, NULL, NULL);
    g_autofree char *german = common_to_text(scene);
    setlocale(LC_NUMERIC, "C");
    g_assert_cmpstr(german, ==, plain);
    assert_contains(german, "[0.5, 1e-07, 12345678.25]");
}

static guint count_draft_files(const char *suffix)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diorama", "drafts", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        count += g_str_has_suffix(name, suffix);
    return count;
}

static gboolean draft_holds(const char *text)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diorama", "drafts", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *content = NULL;

        if (g_str_has_suffix(name, ".diorama") && g_file_get_contents(path, &content, NULL, NULL) &&
            strstr(content, text))
            return TRUE;
    }
    return FALSE;
}

static void test_a_cancelled_preview_leaves_the_draft(void)
{
    DioDocument *document = open_boxes(2);
    DioNode *root = dio_scene_get_root(dio_document_get_scene(document));

    dio_document_keep_draft(document);
    dio_document_begin(document, "Preview");
    g_assert_true(dio_edit_set_named(document, root, "name", &DIO_VALUE_STRING("Tried"), NULL));
    while (!draft_holds("Tried"))
        g_main_context_iteration(NULL, TRUE);
    dio_document_rollback(document);
    while (draft_holds("Tried"))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(count_draft_files(".diorama"), ==, 1);

    g_object_add_weak_pointer(G_OBJECT(document), (gpointer *) &document);
    dio_document_discard_draft(document);
    g_object_unref(document);
    while (document)
        g_main_context_iteration(NULL, TRUE);
}

static void test_a_draft_outlives_its_document(void)
{
    DioDocument *document = open_boxes(2);
    g_autofree char *path = g_strdup(dio_document_get_path(document)),
                    *text = common_to_text(dio_document_get_scene(document));
    dio_document_keep_draft(document);
    while (count_draft_files(".diorama") == 0)
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(GPtrArray) while_alive = dio_draft_claim_all();
    g_assert_cmpuint(while_alive->len, ==, 0);
    g_object_add_weak_pointer(G_OBJECT(document), (gpointer *) &document);
    g_object_unref(document);
    while (document)
        g_main_context_iteration(NULL, TRUE);

    g_autoptr(GPtrArray) drafts = dio_draft_claim_all();
    g_assert_cmpuint(drafts->len, ==, 1);
    g_assert_cmpstr(dio_draft_get_title(drafts->pdata[0]), ==, "test.diorama");
    g_autoptr(DioDocument) recovered = dio_draft_recover(drafts->pdata[0], NULL);
    g_autofree char *again = common_to_text(dio_document_get_scene(recovered));
    g_assert_cmpstr(again, ==, text);
    g_assert_cmpstr(dio_document_get_path(recovered), ==, path);
    g_assert_true(dio_document_get_modified(recovered) && !dio_document_changed_on_disk(recovered));
    g_assert_true(dio_document_save(recovered, path, NULL));
    g_assert_cmpuint(count_draft_files(""), ==, 0);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    /* First: it forks, which must come before any thread. */
    g_test_add_func("/saving/a-killed-save-leaves-one-whole-file",
                    test_a_killed_save_leaves_one_whole_file);
    g_test_add_func("/saving/edits-during-a-save-stay-out-of-it",
                    test_edits_during_a_save_stay_out_of_it);
    g_test_add_func("/saving/playback-during-a-save-stays-out-of-it",
                    test_playback_during_a_save_stays_out_of_it);
    g_test_add_func("/saving/the-examples-play-during-a-save",
                    test_the_examples_play_during_a_save);
    g_test_add_func("/saving/a-step-that-replaces-the-saved-one-is-unsaved",
                    test_a_step_that_replaces_the_saved_one_is_unsaved);
    g_test_add_func("/saving/a-change-on-disk-is-noticed", test_a_change_on_disk_is_noticed);
    g_test_add_func("/saving/a-decimal-comma-changes-nothing",
                    test_a_decimal_comma_changes_nothing);
    g_test_add_func("/saving/a-draft-outlives-its-document", test_a_draft_outlives_its_document);
    g_test_add_func("/saving/a-cancelled-preview", test_a_cancelled_preview_leaves_the_draft);
    return common_run();
}
