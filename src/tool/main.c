#include "config.h"
#include "core/text.h"
#include "formats/formats.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

static const DioToolCommand *const commands[] = {
    &dio_tool_info,  &dio_tool_validate, &dio_tool_convert,    &dio_tool_render,  &dio_tool_get,
    &dio_tool_set,   &dio_tool_do,       &dio_tool_operations, &dio_tool_explain, &dio_tool_diff,
    &dio_tool_merge, &dio_tool_types,    &dio_tool_bench,
};

static void print_usage(FILE *stream)
{
    fprintf(stream, "%s\n\n", _("Usage: diorama-tool COMMAND [OPTION…] …"));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-10s %s\n", commands[i]->name, _(commands[i]->summary));
    fprintf(stream, "\n%s\n", _("“diorama-tool COMMAND --help” describes one."));
}

/* A negative number is an operand, as in `set FILE a.radius -1`, not an option. */
static gboolean is_option(const char *word)
{
    return word[0] == '-' && word[1] && !g_ascii_isdigit(word[1]) && word[1] != '.';
}

static gboolean run(const DioToolCommand *command, char **words, GError **error)
{
    g_autofree char *program = g_strconcat("diorama-tool ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context =
        g_option_context_new(command->operands ? _(command->operands) : NULL);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_ignore_unknown_options(context, TRUE);
    if (command->timed)
        dio_tool_add_time_options(context);
    if (command->add_options)
        command->add_options(context);
    g_auto(GStrv) rest = g_strdupv(words);
    if (!g_option_context_parse_strv(context, &rest, error))
        return FALSE;

    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    gboolean literal = FALSE;
    for (char **word = rest + 1; *word; word++) {
        if (!literal && g_str_equal(*word, "--"))
            literal = TRUE;
        else if (!literal && is_option(*word))
            return dio_tool_fail_usage(error, _("Unknown option %s"), *word);
        else
            g_ptr_array_add(operands, *word);
    }
    if (operands->len < (guint) command->n_operands ||
        (operands->len > (guint) command->n_operands && !command->takes_more))
        return dio_tool_fail_usage(error, _("Usage: %s [OPTION…] %s"), program,
                                   command->operands ? _(command->operands) : "");
    g_ptr_array_add(operands, NULL);
    return command->run((char **) operands->pdata, error);
}

static DioExit dispatch(char **words)
{
    if (words[0] && g_str_equal(words[0], "--version"))
        return puts("diorama-tool " DIO_VERSION) < 0 ? DIO_EXIT_FAILED : DIO_EXIT_OK;
    if (words[0] && (g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h"))) {
        print_usage(stdout);
        return DIO_EXIT_OK;
    }
    for (guint i = 0; words[0] && i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(words[0], commands[i]->name))
            continue;
        g_autoptr(GError) error = NULL;
        if (run(commands[i], words, &error))
            return DIO_EXIT_OK;
        if (error)
            fprintf(stderr, "%s\n", dio_text_show(error->message));
        return error && error->domain == G_OPTION_ERROR ? DIO_EXIT_USAGE : DIO_EXIT_FAILED;
    }
    if (words[0])
        fprintf(stderr, _("There is no command “%s”.\n"), words[0]);
    print_usage(stderr);
    return DIO_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    /* What the tool prints is read by scripts. */
    setlocale(LC_NUMERIC, "C");
    /* Every file is local, and gvfs would have the session start its daemons. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    dio_init();
    const DioExit status = dispatch(argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int) status;
    perror("diorama-tool");
    return DIO_EXIT_FAILED;
}
