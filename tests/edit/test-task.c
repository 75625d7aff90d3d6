#include "core/error.h"
#include "edit/task.h"
#include "tests/common.h"
#include "tests/jam.h"

static void keep_result(GObject *source, GAsyncResult *result, gpointer out)
{
    *(GTask **) out = g_object_ref(G_TASK(result));
}

static void wait_for(GTask *const *done)
{
    while (!*done)
        g_main_context_iteration(NULL, TRUE);
}

static gboolean refuse(gpointer data, GCancellable *cancellable, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED, "no");
}

static gpointer make_object(gpointer gate, GCancellable *cancellable, GError **error)
{
    gpointer object = dio_object_new(&dio_context_type);

    if (gate)
        gate_pass(gate);
    return object;
}

static void test_results_come_while_the_cores_are_busy(void)
{
    g_autoptr(GTask) made = NULL, refused = NULL;
    g_autoptr(GTask) making = g_task_new(NULL, NULL, keep_result, &made),
                     refusing = g_task_new(NULL, NULL, keep_result, &refused);
    g_autoptr(GError) error = NULL;
    Jam jam = jam_start();

    dio_task_make(making, make_object, dio_object_unref);
    dio_task_act(refusing, refuse);
    wait_for(&made);
    wait_for(&refused);
    jam_end(&jam);

    g_autoptr(DioObject) object = g_task_propagate_pointer(made, NULL);
    g_assert_true(dio_object_is_a(object, &dio_context_type));
    g_assert_false(g_task_propagate_boolean(refused, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_REFUSED);
}

static void test_cancelling_returns_before_the_work_ends(void)
{
    static Gate gate;
    const gsize n_objects = dio_object_count_live();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GTask *done = NULL, *task = g_task_new(NULL, cancellable, keep_result, &done);

    g_task_set_task_data(task, &gate, NULL);
    g_task_set_return_on_cancel(task, TRUE);
    dio_task_make(task, make_object, dio_object_unref);
    gate_await(&gate, 1);
    g_cancellable_cancel(cancellable);
    wait_for(&done);
    g_assert_null(g_task_propagate_pointer(done, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_object(&done);

    g_object_add_weak_pointer(G_OBJECT(task), (gpointer *) &task);
    g_object_unref(task);
    gate_open(&gate);
    while (task)
        g_main_context_iteration(NULL, TRUE);
    g_assert_null(done);
    g_assert_cmpuint(dio_object_count_live(), ==, n_objects);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/task/results-come-while-the-cores-are-busy",
                    test_results_come_while_the_cores_are_busy);
    g_test_add_func("/task/cancelling-returns-before-the-work-ends",
                    test_cancelling_returns_before_the_work_ends);
    return common_run();
}
