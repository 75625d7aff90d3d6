#include "core/parallel.h"
#include "tests/common.h"
#include "tests/jam.h"

#define WIDTH 12

typedef struct {
    DioWork work;
    char letter;
    GString *log;
} Note;

static void take_note(gpointer data)
{
    const Note *self = data;
    g_string_append_c(self->log, self->letter);
}

static void start_note(Note *self, char letter, GString *log, double priority)
{
    *self = (Note){{take_note, self}, letter, log};
    dio_work_start(&self->work, priority);
}

/* Unlike dio_work_finish(), it neither helps nor frees a core. */
static void watch_until_idle(const DioWork *work)
{
    while (!dio_work_is_idle(work))
        g_usleep(100);
}

static void test_order(void)
{
    static const double priorities[] = {1, 5, 1, -3, 2, 9};
    g_autoptr(GString) log = g_string_new(NULL);
    Note notes[G_N_ELEMENTS(priorities)];
    Jam jam = jam_start();

    for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
        start_note(&notes[i], (char) ('a' + i), log, priorities[i]);
    dio_work_set_priority(&notes[3].work, 3);
    g_assert_true(dio_work_withdraw(&notes[5].work));
    g_assert_false(dio_work_withdraw(&notes[5].work));
    jam_free_one_core(&jam);
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
        watch_until_idle(&notes[i].work);
    g_assert_cmpstr(log->str, ==, "bdeac");
    jam_end(&jam);
}

static void test_a_waiter_runs_what_has_not_started(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    Jam jam = jam_start();
    Note note;

    start_note(&note, 'a', log, 0);
    g_assert_false(dio_work_is_idle(&note.work));
    dio_work_finish(&note.work);
    g_assert_cmpstr(log->str, ==, "a");
    jam_end(&jam);
}

static void test_long_jobs_hold_up_no_urgent_one(void)
{
    static Gate gate;
    const guint count = 2 * dio_count_cores() + 2;
    g_autofree DioWork *jobs = g_new(DioWork, count);
    g_autoptr(GString) log = g_string_new(NULL);
    Jam jam = jam_start();
    Note save;

    for (guint i = 0; i < count; i++) {
        jobs[i] = (DioWork){jam_block, &gate};
        dio_work_start(&jobs[i], DIO_AT_ONCE);
    }
    gate_await(&gate, count);
    start_note(&save, 's', log, DIO_AT_ONCE);
    watch_until_idle(&save.work);
    g_assert_cmpstr(log->str, ==, "s");

    gate_open(&gate);
    for (guint i = 0; i < count; i++)
        dio_work_finish(&jobs[i]);
    jam_end(&jam);
}

static void count_cell(guint index, gpointer row)
{
    ((guint *) row)[index]++;
}

static void count_row(guint index, gpointer plane)
{
    dio_parallel_for(WIDTH, count_cell, (guint *) plane + (gsize) index * WIDTH);
}

static void count_plane(gpointer plane)
{
    dio_parallel_for(WIDTH, count_row, plane);
}

static void count_by_job(guint index, gpointer cube)
{
    DioWork work = {count_plane, (guint *) cube + (gsize) index * WIDTH * WIDTH};

    dio_work_start(&work, index % 2 ? DIO_AT_ONCE : 0);
    dio_work_finish(&work);
}

static void test_loops_and_jobs_nest(void)
{
    static guint cube[WIDTH * WIDTH * WIDTH];

    for (guint round = 1; round <= 20; round++) {
        Jam jam = round % 2 ? jam_start() : (Jam){0};

        dio_parallel_for(WIDTH, count_by_job, cube);
        jam_end(&jam);
        for (guint i = 0; i < G_N_ELEMENTS(cube); i++)
            g_assert_cmpuint(cube[i], ==, round);
    }
}

static void meet_the_others(guint index, gpointer gate)
{
    if (index > 0) {
        gate_pass(gate);
        return;
    }
    gate_await(gate, dio_count_cores() - 1);
    gate_open(gate);
}

static void test_a_loop_uses_every_core(void)
{
    static Gate gate;

    dio_parallel_for(dio_count_cores(), meet_the_others, &gate);
    g_assert_cmpuint(gate.n_arrived, ==, dio_count_cores() - 1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/pool/order", test_order);
    g_test_add_func("/pool/a-waiter-runs-what-has-not-started",
                    test_a_waiter_runs_what_has_not_started);
    g_test_add_func("/pool/long-jobs-hold-up-no-urgent-one", test_long_jobs_hold_up_no_urgent_one);
    g_test_add_func("/pool/loops-and-jobs-nest", test_loops_and_jobs_nest);
    g_test_add_func("/pool/a-loop-uses-every-core", test_a_loop_uses_every_core);
    return common_run();
}
