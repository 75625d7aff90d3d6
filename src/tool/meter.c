#include "tool/meter.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define PAUSE (200 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 30
#define ERASE_LINE "\r\033[K"

static gint64 began, shown;
static gboolean is_showing;

static GCancellable *cancellable;
static int caught;

void dio_tool_show_progress(double fraction, gpointer data)
{
    const gint64 now = g_get_monotonic_time();
    char bar[BAR_WIDTH + 1] = "";

    if (!began)
        began = shown = now;
    if (now - shown < PAUSE)
        return;
    shown = now;
    if (!isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return;

    const double spent = (double) (now - began) / G_USEC_PER_SEC;
    const int left = (int) MIN(spent * (1 - fraction) / MAX(fraction, 1e-6) + 1, 1e6);
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int) (fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, ERASE_LINE "[%s] ", bar);
    /* Translators: how much is done, and the minutes and seconds that the rest will take. */
    fprintf(stderr, _("%d%%, about %d:%02d left"), (int) (100 * fraction), left / 60, left % 60);
    is_showing = TRUE;
}

void dio_tool_end_progress(void)
{
    if (is_showing)
        fputs(ERASE_LINE, stderr);
    is_showing = FALSE;
    began = 0;
}

static void end_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static gboolean on_signal(gpointer number)
{
    if (g_atomic_int_exchange(&caught, GPOINTER_TO_INT(number)))
        end_by(GPOINTER_TO_INT(number));
    g_cancellable_cancel(cancellable);
    return G_SOURCE_CONTINUE;
}

static gpointer listen_for_signals(gpointer context)
{
    for (;;)
        g_main_context_iteration(context, TRUE);
    return NULL;
}

GCancellable *dio_tool_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM};

    if (cancellable)
        return cancellable;
    cancellable = g_cancellable_new();

    GMainContext *context = g_main_context_new();
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction old;

        /* A shell has a job in the background ignore Ctrl+C. */
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_IGN)
            continue;

        g_autoptr(GSource) source = g_unix_signal_source_new(numbers[i]);
        g_source_set_callback(source, on_signal, GINT_TO_POINTER(numbers[i]), NULL);
        g_source_attach(source, context);
    }
    g_thread_unref(g_thread_new("signals", listen_for_signals, context));
    return cancellable;
}

void dio_tool_end_if_interrupted(void)
{
    if (g_atomic_int_get(&caught))
        end_by(g_atomic_int_get(&caught));
}
