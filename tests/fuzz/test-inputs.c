/* Replays inputs/: the seeds, which must be accepted, and what fuzzing has found, which must do no
 * harm. */
#include "tests/common.h"
#include "tests/fuzz/targets.h"

static void replay(gconstpointer data)
{
    const FuzzTarget *target = data;
    const char *folder = g_test_get_filename(G_TEST_DIST, "fuzz", "inputs", target->name, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint n_seeds = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
        gsize length;
        g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
        g_test_message("%s", name);
        const gboolean accepted = target->run(bytes, length, common_new_folder());
        g_assert_true(accepted || !g_str_has_prefix(name, "seed-"));
        n_seeds += accepted;
    }
    g_assert_cmpuint(n_seeds, >, 0);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        g_autofree char *name = g_strconcat("/inputs/", target->name, NULL);
        g_test_add_data_func(name, target, replay);
    }
    return common_run();
}
