/* Programs whose trial never ended are off when they are next opened. */
#include "edit/shading/guard.h"
#include "edit/shading/programs.h"
#include "tests/common.h"

#define FIRST "void main() { gl_FragColor = vec4(1.0); }"
#define SECOND "void main() { gl_FragColor = vec4(0.5); }"

static DioDocument *open_with(const char *source)
{
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group'}, 'program': {'type': 'Program', 'shaders': "
        "['shader']}, 'shader': {'type': 'Shader', 'stage': 'fragment', 'source': '%s'}",
        source);
    return common_open(objects, "");
}

static DioProgramsMode reopen(const char *source)
{
    g_autoptr(DioDocument) document = open_with(source);
    return dio_program_guard_get_mode(dio_program_guard_get(document));
}

static void test_the_sources_on_trial_are_suspected(void)
{
    g_autoptr(DioDocument) document = open_with(FIRST);
    DioProgramGuard *guard = dio_program_guard_get(document);

    g_assert_cmpint(reopen(FIRST), ==, DIO_PROGRAMS_ON);
    g_assert_true(dio_program_guard_begin_trial(guard));
    g_assert_cmpint(reopen(FIRST), ==, DIO_PROGRAMS_SUSPECTED);
    g_assert_cmpint(reopen(SECOND), ==, DIO_PROGRAMS_ON);

    dio_edit_set_source(document, common_find(document, "shader"), SECOND, NULL);
    g_assert_true(dio_program_guard_begin_trial(guard));
    g_assert_cmpint(reopen(FIRST), ==, DIO_PROGRAMS_ON);
    g_assert_cmpint(reopen(SECOND), ==, DIO_PROGRAMS_SUSPECTED);

    dio_program_guard_end_trial(guard);
    g_assert_cmpint(reopen(SECOND), ==, DIO_PROGRAMS_ON);
}

static void test_only_a_finished_trial_clears_them(void)
{
    g_autoptr(DioDocument) crashed = open_with(FIRST), reopened = open_with(FIRST);

    dio_program_guard_begin_trial(dio_program_guard_get(crashed));
    g_clear_object(&crashed);

    DioProgramGuard *guard = dio_program_guard_get(reopened);
    g_assert_false(dio_program_guard_begin_trial(guard));
    dio_program_guard_end_trial(guard);
    g_assert_cmpint(reopen(FIRST), ==, DIO_PROGRAMS_SUSPECTED);

    dio_program_guard_set_mode(guard, DIO_PROGRAMS_ON);
    g_assert_true(dio_program_guard_begin_trial(guard));
    dio_program_guard_end_trial(guard);
    g_assert_cmpint(reopen(FIRST), ==, DIO_PROGRAMS_ON);
}

static void test_no_programs_need_no_trial(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_assert_false(dio_program_guard_begin_trial(dio_program_guard_get(document)));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/guard/the-sources-on-trial-are-suspected",
                    test_the_sources_on_trial_are_suspected);
    g_test_add_func("/guard/only-a-finished-trial-clears-them",
                    test_only_a_finished_trial_clears_them);
    g_test_add_func("/guard/no-programs-need-no-trial", test_no_programs_need_no_trial);
    return common_run();
}
