/* What a long command shows of its progress, and how it is interrupted. */
#pragma once

#include <gio/gio.h>

/* Shows @fraction on the standard error, if that is a terminal. @data is not
 * used. One thread at a time may call it. */
void dio_tool_show_progress(double fraction, gpointer data);
/* Takes that line away, before anything else is printed. */
void dio_tool_end_progress(void);

/* From now on, Ctrl+C and SIGTERM cancel the borrowed result, and a second one ends the process. */
GCancellable *dio_tool_catch_interrupts(void);
/* If one was caught, ends the process by that signal, as its parent expects. */
void dio_tool_end_if_interrupted(void);
