/* Rename, delete and undo do no more work as the scene grows. The work is the number of processor
 * instructions, counted by single-stepping a child process, so that no loop anywhere escapes it. */

#include "edit/rename.h"
#include "edit/structure.h"
#include "tests/common.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

typedef gboolean (*Edit)(DioDocument *document);

/* The first district has the node to edit, and the second the rest, all with the same model. */
static DioDocument *make_city(guint n_buildings)
{
    DioDocument *document = common_open("'world': {'type': 'Group', 'children': ['near', 'far']},"
                                        "'near': {'type': 'Group', 'children': ['hall']},"
                                        "'far': {'type': 'Group'},"
                                        "'hall': {'type': 'Transform', 'children': ['model']},"
                                        "'model': {'type': 'Shape', 'geometry': ['box']},"
                                        "'box': {'type': 'Box'}",
                                        "");
    g_autoptr(DioPath) hall = common_path(document, "0/0");

    for (guint i = 0; i < n_buildings; i++) {
        DioObject *building =
            dio_graph_create(dio_document_get_graph(document), &dio_transform_type);
        dio_object_link(building, "children", common_find(document, "model"));
        dio_object_link(common_find(document, "far"), "children", building);
    }
    dio_document_update(document);
    dio_selection_set_one(dio_document_get_selection(document), hall);
    return document;
}

static gboolean rename_hall(DioDocument *document)
{
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(dio_document_get_selected(document));
    return dio_edit_rename(document, nodes, "Town hall", DIO_NAME_VERBATIM, NULL);
}

static gboolean delete_hall(DioDocument *document)
{
    return dio_edit_delete_paths(document, dio_document_get_selected(document), NULL);
}

/* 0 where processes may not trace their children. The edit is made in the child alone. */
static guint64 count_instructions(DioDocument *document, Edit edit)
{
    const pid_t child = fork();
    guint64 count = 0;
    int status;

    g_assert_cmpint(child, >=, 0);
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && raise(SIGSTOP) == 0 && edit(document))
            raise(SIGUSR1);
        _exit(0);
    }

    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status) &&
           WSTOPSIG(status) != SIGUSR1 && ptrace(PTRACE_SINGLESTEP, child, NULL, NULL) == 0)
        count++;
    if (!WIFSTOPPED(status))
        return 0;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return count;
}

static void test_work_does_not_grow(void)
{
    const Edit edits[] = {rename_hall, delete_hall, dio_document_undo};
    g_autoptr(DioDocument) first = make_city(20);
    g_autoptr(DioDocument) small = make_city(20);
    g_autoptr(DioDocument) large = make_city(20000);

    /* Once beforehand, so that nothing is counted that happens only once in a process. What a
     * document does only once is counted in both. */
    g_assert_true(rename_hall(first) && delete_hall(first));
    dio_document_go_to(first, 0);

    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        const guint64 in_small = count_instructions(small, edits[i]),
                      in_large = count_instructions(large, edits[i]);

        g_assert_true(edits[i](small) && edits[i](large));
        if (in_small == 0) {
            g_test_skip("this system does not let a process single-step its child");
            return;
        }
        g_test_message("%" G_GUINT64_FORMAT " and %" G_GUINT64_FORMAT " instructions", in_small,
                       in_large);
        /* The allocator's work varies; one instruction for each building would be more. */
        g_assert_cmpuint(in_large, >, 0);
        g_assert_cmpuint(in_large, <, in_small + 15000);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/work/does-not-grow", test_work_does_not_grow);
    return common_run();
}
