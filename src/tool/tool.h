/* What the commands of diorama-tool share. Each command is one file and one line in main.c. */
#pragma once

#include "core/wire.h"
#include "formats/export/output.h"

#include <stdio.h>

typedef enum { DIO_EXIT_OK, DIO_EXIT_FAILED, DIO_EXIT_USAGE } DioExit;

typedef struct {
    const char *name;
    const char *operands; /* N_: "FILE OBJECT.FIELD" */
    const char *summary;  /* N_ */
    int n_operands;
    gboolean takes_more; /* operands than those */
    gboolean timed;      /* takes --time, --now, --clip and --click */
    /* Optional: adds the command's own options. */
    void (*add_options)(GOptionContext *context);
    /* A G_OPTION_ERROR exits with DIO_EXIT_USAGE, any other error with DIO_EXIT_FAILED. It may fail
     * without an error where it has printed the reason itself. */
    gboolean (*run)(char **operands, GError **error);
} DioToolCommand;

extern const DioToolCommand dio_tool_info, dio_tool_validate, dio_tool_convert, dio_tool_get,
    dio_tool_set, dio_tool_types, dio_tool_render, dio_tool_bench, dio_tool_explain, dio_tool_diff,
    dio_tool_merge, dio_tool_do, dio_tool_operations;

/* Loads @path, prints its problems as warnings, and updates it to --time. Returns one reference. */
DioScene *dio_tool_open(const char *path, GError **error);
/* The same, and says how many problems there were. */
DioScene *dio_tool_open_counting(const char *path, guint *n_problems, GError **error);
/* Prints what the format could not hold. If anything is lost, in that or in reading, it does not
 * replace the scene's own file, and if @strict it writes nothing at all. */
gboolean dio_tool_save(DioScene *scene, const char *path, gboolean strict, GError **error);
/* The same as @request says. */
gboolean dio_tool_export(DioScene *scene, const char *path, gboolean strict,
                         const DioExportRequest *request, GError **error);
/* Parses OBJECT.FIELD, with @path in the message. */
gboolean dio_tool_find_port(DioScene *scene, const char *path, const char *text, DioPort *out,
                            GError **error);
/* Ends @text with a line break and prints it, as UTF-8 in any locale. */
void dio_tool_print_line(GString *text);
/* Sets a G_OPTION_ERROR and returns FALSE. */
gboolean dio_tool_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

void dio_tool_add_time_options(GOptionContext *context);
/* Only --time. */
void dio_tool_add_time_option(GOptionContext *context);
/* The value of --time. */
double dio_tool_get_time(void);
void dio_tool_print_problems(const DioProblems *problems, const char *path);
/* Parses exactly @count finite numbers between @separator, for the message about @option. */
gboolean dio_tool_parse_numbers(const char *option, const char *text, char separator, guint count,
                                double *out, GError **error);
