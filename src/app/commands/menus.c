#include "app/commands/menus.h"

#include "app/editor-private.h"

#include <glib/gi18n-lib.h>

const char *dio_section_get_title(DioSection section)
{
    static const char *const titles[DIO_N_SECTIONS] = {
        [DIO_SECTION_FILE] = N_("File"),
        [DIO_SECTION_EXPORT] = N_("Export"),
        [DIO_SECTION_ADD] = N_("Add"),
        [DIO_SECTION_EDIT] = N_("Edit"),
        [DIO_SECTION_STRUCTURE] = N_("Structure"),
        [DIO_SECTION_WRAP] = N_("Wrap"),
        [DIO_SECTION_SELECT] = N_("Select"),
        [DIO_SECTION_TOOLS] = N_("Tools"),
        [DIO_SECTION_ARRANGE] = N_("Arrange"),
        [DIO_SECTION_COMPOSE] = N_("Compose"),
        [DIO_SECTION_SHADERS] = N_("Shaders"),
        [DIO_SECTION_VIEW] = N_("View"),
        [DIO_SECTION_DISPLAY] = N_("Display"),
        [DIO_SECTION_ANIMATION] = N_("Animation"),
        [DIO_SECTION_PANELS] = N_("Window"),
        [DIO_SECTION_HELP] = N_("Help"),
    };
    return _(titles[section]);
}

char *dio_command_get_accelerator(const DioCommand *command)
{
    return command->shortcut ? g_strndup(command->shortcut, strcspn(command->shortcut, "|")) : NULL;
}

static void append_command(GMenu *menu, const DioCommand *command)
{
    g_autofree char *action = g_strconcat("editor.", command->name, NULL);
    g_autofree char *accelerator = dio_command_get_accelerator(command);
    g_autoptr(GMenuItem) item = g_menu_item_new(_(command->label), action);

    if (accelerator)
        g_menu_item_set_attribute(item, "accel", "s", accelerator);
    g_menu_append_item(menu, item);
}

/* Returns the new part, borrowed. */
static GMenu *start_part(GMenu *menu)
{
    g_autoptr(GMenu) part = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(part));
    return part;
}

/* With @divided, each batch of commands is a part of its own. */
static void append_section(GMenu *menu, DioEditor *editor, DioSection section, gboolean divided)
{
    const GPtrArray *bindings = dio_editor_get_commands(editor);
    GMenu *part = menu;
    guint batch = G_MAXUINT;

    for (guint i = 0; i < bindings->len; i++) {
        const DioBoundCommand *binding = bindings->pdata[i];
        if (binding->command->section != section)
            continue;
        if (divided && binding->batch != batch)
            part = start_part(menu);
        batch = binding->batch;
        append_command(part, binding->command);
    }
}

static void append_submenu(GMenu *menu, DioEditor *editor, DioSection section)
{
    g_autoptr(GMenu) submenu = g_menu_new();

    append_section(submenu, editor, section, TRUE);
    if (g_menu_model_get_n_items(G_MENU_MODEL(submenu)) > 0)
        g_menu_append_submenu(menu, dio_section_get_title(section), G_MENU_MODEL(submenu));
}

void dio_menu_append_commands(GMenu *menu, DioEditor *editor, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, " ", 0);

    for (char **word = words; *word; word++) {
        const DioBoundCommand *binding = dio_editor_find_command(editor, *word);
        if (binding)
            append_command(menu, binding->command);
    }
}

void dio_menu_append_operations(GMenu *menu, DioEditor *editor, DioMenu run)
{
    const GPtrArray *bindings = dio_editor_get_commands(editor);

    for (guint i = 0; i < bindings->len; i++) {
        const DioBoundCommand *binding = bindings->pdata[i];
        if (binding->command->menu == run)
            append_command(menu, binding->command);
    }
}

GMenuModel *dio_menu_new_main(DioEditor *editor)
{
    GMenu *menu = g_menu_new();
    GMenu *part = start_part(menu);

    append_section(part, editor, DIO_SECTION_FILE, FALSE);
    append_submenu(part, editor, DIO_SECTION_EXPORT);
    part = start_part(menu);
    for (DioSection section = DIO_SECTION_EDIT; section < DIO_SECTION_HELP; section++)
        append_submenu(part, editor, section);
    dio_menu_append_commands(start_part(menu), editor,
                             "palette preferences shortcuts tutorial about");
    return G_MENU_MODEL(menu);
}

GMenuModel *dio_menu_new_context(DioEditor *editor)
{
    GMenu *menu = g_menu_new();

    dio_menu_append_commands(start_part(menu), editor, "add rename");
    dio_menu_append_commands(start_part(menu), editor, "cut copy paste delete");

    GMenu *part = start_part(menu);
    dio_menu_append_operations(part, editor, DIO_MENU_SHARING);
    dio_menu_append_commands(part, editor, "move-into");
    append_submenu(part, editor, DIO_SECTION_WRAP);
    append_submenu(part, editor, DIO_SECTION_ARRANGE);
    append_submenu(part, editor, DIO_SECTION_COMPOSE);

    dio_menu_append_commands(start_part(menu), editor, "frame-selection hide lock isolate");
    return G_MENU_MODEL(menu);
}
