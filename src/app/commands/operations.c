#include "app/commands/operations.h"

#include "app/commands/operation-dialog.h"
#include "app/files/report.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"

#include <glib/gi18n-lib.h>

/* @stage may be NULL. */
static DioTargets get_targets(DioEditor *editor, const DioStage *stage)
{
    DioDocument *document = dio_editor_get_document(editor);
    return (DioTargets){document, dio_document_get_selected(document), NULL, stage};
}

void dio_editor_operate(DioEditor *self, const DioOperation *operation, const DioObject *arguments)
{
    const DioStage stage = dio_editor_get_stage(self);
    const DioTargets targets = get_targets(self, &stage);
    g_auto(DioOutcome) outcome = {0};
    g_autoptr(GError) error = NULL;

    if (operation->prepare)
        dio_start_chore(self, dio_operation_prepare(operation, &targets, arguments, &error),
                        _(operation->doing));
    else if (dio_operation_run(operation, &targets, arguments, &outcome, &error) && outcome.message)
        dio_report_outcome(self, outcome.message,
                           _("The format cannot hold the following. Undo brings it back."),
                           outcome.losses);
    dio_editor_report(self, error);
}

static gboolean run(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    const DioOperation *operation = command->operation;
    g_autoptr(DioObject) arguments = command->item->arguments
                                         ? dio_arguments_for_item(operation, command->item, error)
                                         : dio_arguments_new(operation);
    if (!arguments)
        return FALSE;
    if (command->item->arguments || !operation->parameters) {
        dio_editor_operate(editor, operation, arguments);
        return TRUE;
    }

    const DioStage stage = dio_editor_get_stage(editor);
    const DioTargets targets = get_targets(editor, &stage);
    if (operation->suggest)
        operation->suggest(&targets, arguments);
    dio_operation_dialog_present(editor, operation, arguments, dio_editor_operate);
    return TRUE;
}

static gboolean applies(DioEditor *editor, const DioCommand *command, gpointer data)
{
    const DioTargets targets = get_targets(editor, NULL);
    return dio_operation_applies(command->operation, &targets, NULL);
}

static void append_items(GArray *commands, DioSection section, DioMenu menu)
{
    for (const DioOperation *const *each = dio_operation_list(); *each; each++) {
        for (const DioMenuItem *item = dio_operation_get_items(*each); item->menu; item++) {
            const DioCommand command = {
                .name = item->name ? item->name : (*each)->name,
                .label = item->label ? item->label : (*each)->label,
                .section = section,
                .shortcut = item->shortcut,
                .run = run,
                .enabled = applies,
                .icon = item->icon,
                .description = item->hint,
                .operation = *each,
                .item = item,
                .menu = menu,
            };
            if (item->menu == menu)
                g_array_append_val(commands, command);
        }
    }
}

static void override(GArray *commands, const DioCommand *changes)
{
    for (guint i = 0; i < commands->len; i++) {
        DioCommand *command = &g_array_index(commands, DioCommand, i);

        if (g_str_equal(command->name, changes->name)) {
            command->run = changes->run ? changes->run : command->run;
            command->enabled = changes->enabled ? changes->enabled : command->enabled;
            command->argument = changes->argument;
            return;
        }
    }
    g_critical("No item before it is named %s", changes->name);
}

void dio_editor_add_operations(DioEditor *self, const DioCommand *table, gsize length,
                               gpointer data)
{
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(DioCommand));

    for (const DioCommand *entry = table; entry < table + length; entry++) {
        if (entry->menu)
            append_items(commands, entry->section, entry->menu);
        else if (entry->label)
            g_array_append_vals(commands, entry, 1);
        else
            override(commands, entry);
    }
    dio_editor_add_commands(self, (const DioCommand *) (gpointer) commands->data, commands->len,
                            data);
}

void dio_add_structure_commands(DioEditor *editor)
{
    static const DioCommand parts[] = {
        {DIO_OPERATIONS(STRUCTURE, SHARING)},       {DIO_OPERATIONS(STRUCTURE, MOVING)},
        {DIO_OPERATIONS(WRAP, WRAPPING)},           {DIO_OPERATIONS(ADD, ADD_SHAPES)},
        {DIO_OPERATIONS(ADD, ADD_GROUPS)},          {DIO_OPERATIONS(ADD, ADD_LEAVES)},
        {DIO_OPERATIONS(ADD, ADD_PARTICLES)},       {DIO_OPERATIONS(ADD, ADD_COMPANIONS)},
        {DIO_OPERATIONS(ADD, ADD_NUMBERED_LIGHTS)},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        dio_editor_add_operations(editor, &parts[i], 1, NULL);
}
