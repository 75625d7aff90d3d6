/* Whatever becomes of the helper process, the caller gets a message. */
#include "../osg/support.h"
#include "formats/foreign/helper.h"

#include <glib/gstdio.h>

static GError *ask(const char *script, guint seconds, GCancellable *cancellable)
{
    const char *program = put_file("helper", script);
    g_autoptr(GBytes) path = g_bytes_new_static("a.obj", 5);
    GError *error = NULL;

    g_chmod(program, 0700);
    g_autoptr(DioHelper) helper = dio_helper_new(program, &error);
    g_assert_no_error(error);
    g_assert_null(dio_helper_ask(helper, DIO_HELPER_MODEL, (GBytes *[]){path, NULL}, seconds,
                                 cancellable, &error));
    return error;
}

static void test_crash(void)
{
    g_autoptr(GError) at_once = ask("#!/bin/sh\nkill -KILL $$\n", 600, NULL);
    g_autoptr(GError) midway =
        ask("#!/bin/sh\nprintf '\\2\\0\\0\\0\\3\\0\\0\\0\\77' >&3\n", 600, NULL);

    assert_contains(at_once->message, "the importer crashed");
    assert_contains(midway->message, "the importer crashed");
}

static void test_hang(void)
{
    g_autoptr(GError) error = ask("#!/bin/sh\nexec sleep 600\n", 1, NULL);
    assert_contains(error->message, "did not finish in 1 s");
}

static gpointer cancel_once_asked(gpointer cancellable)
{
    g_autofree char *mark = g_build_filename(get_folder(), "helper.asked", NULL);

    while (!g_file_test(mark, G_FILE_TEST_EXISTS))
        g_usleep(1000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_cancel(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    GThread *thread = g_thread_new("cancel", cancel_once_asked, cancellable);
    g_autoptr(GError) error =
        ask("#!/bin/sh\nhead -c 8 <&3\ntouch \"$0.asked\"\nexec sleep 600\n", 600, cancellable);

    g_thread_join(thread);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/crash", test_crash);
    g_test_add_func("/hang", test_hang);
    g_test_add_func("/cancel", test_cancel);
    return g_test_run();
}
