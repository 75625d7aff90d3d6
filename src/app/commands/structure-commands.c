#include "app/commands/commands.h"
#include "app/inspector/pick-list.h"
#include "edit/add.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>

enum { DUPLICATE, INSTANCE, MAKE_UNIQUE, UNGROUP };

static gboolean operate(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    static gboolean (*const operations[])(DioDocument *, GError **) = {
        [DUPLICATE] = dio_edit_duplicate,
        [INSTANCE] = dio_edit_instance,
        [MAKE_UNIQUE] = dio_edit_make_selection_unique,
        [UNGROUP] = dio_edit_ungroup,
    };
    return operations[command->argument](dio_editor_get_document(editor), error);
}

static gboolean reorder(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    return dio_edit_reorder(dio_editor_get_document(editor), command->argument, error);
}

static void on_parent_chosen(gpointer editor, const DioPicked *chosen)
{
    DioDocument *document = dio_editor_get_document(editor);
    g_autoptr(GPtrArray) parents =
        dio_path_find_all(dio_document_get_scene(document), chosen->object, 1);
    const GPtrArray *paths = dio_selection_get_paths(dio_editor_get_selection(editor));
    g_autoptr(GError) error = NULL;

    if (parents->len > 0)
        dio_edit_drop(document, (DioPath **) paths->pdata, paths->len, parents->pdata[0],
                      DIO_APPEND, DIO_DROP_MOVE, &error);
    dio_editor_report(editor, error);
}

static gboolean move_into(DioEditor *editor, const DioCommand *command, gpointer data,
                          GError **error)
{
    DioPickList *picks = dio_pick_list_new(on_parent_chosen, editor);
    GtkWidget *anchor =
        adw_application_window_get_content(ADW_APPLICATION_WINDOW(dio_editor_get_window(editor)));

    dio_pick_list_add_all(picks, dio_editor_get_document(editor), &dio_group_type, NULL);
    gtk_popover_set_pointing_to(
        GTK_POPOVER(picks),
        &(GdkRectangle){0, 0, gtk_widget_get_width(anchor), gtk_widget_get_height(anchor) / 6});
    dio_pick_list_popup_soon(picks, anchor);
    return TRUE;
}

enum { GROUP, TRANSFORM, LOD, SWITCH, SEQUENCE, BILLBOARD, ENVIRONMENT };

static gboolean wrap(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    static const DioType *const types[] = {
        [GROUP] = &dio_group_type,
        [TRANSFORM] = &dio_transform_type,
        [LOD] = &dio_lod_type,
        [SWITCH] = &dio_switch_type,
        [SEQUENCE] = &dio_sequence_type,
        [BILLBOARD] = &dio_billboard_type,
        [ENVIRONMENT] = &dio_environment_type,
    };
    return dio_edit_group(dio_editor_get_document(editor), types[command->argument], error);
}

/* The argument is the type's place in the registry. */
static gboolean add(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    guint n_types;
    const DioType *type = dio_type_list(&n_types)[command->argument];

    return dio_edit_add_in_view(dio_editor_get_document(editor), type, dio_editor_get_view(editor),
                                error);
}

typedef enum { SHAPES, GROUPS, LEAVES, COMPANIONS, NUMBERED_LIGHTS, N_FAMILIES } Family;

/* N_FAMILIES for what cannot be added to the tree. */
static Family get_family(const DioType *type)
{
    if (type->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL))
        return N_FAMILIES;
    if (type->flags & DIO_TYPE_COMPANION)
        return COMPANIONS;
    if (dio_type_is_a(type, &dio_geometry_type))
        return SHAPES;
    if (dio_type_is_a(type, &dio_light_source_type))
        return NUMBERED_LIGHTS;
    if (dio_type_is_a(type, &dio_group_type))
        return GROUPS;
    return dio_type_is_a(type, &dio_node_type) ? LEAVES : N_FAMILIES;
}

static GArray *make_add_commands(Family family)
{
    GArray *commands = g_array_new(FALSE, FALSE, sizeof(DioCommand));
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        if (get_family(types[i]) != family)
            continue;
        DioCommand command = {
            .name = g_strconcat("add-", types[i]->name, NULL),
            .label = types[i]->label,
            .section = DIO_SECTION_ADD,
            .run = add,
            .argument = (int) i,
            .icon = types[i]->icon,
            .description = types[i]->description,
        };
        g_array_append_val(commands, command);
    }
    return commands;
}

void dio_add_structure_commands(DioEditor *editor)
{
#define ON_SELECTION(name, label, shortcut, run, what)                                             \
    {                                                                                              \
        name, label, DIO_SECTION_STRUCTURE, shortcut, run, dio_command_needs_selection, NULL, what \
    }
    static const DioCommand sharing[] = {
        ON_SELECTION("duplicate", N_("Duplicate"), "<Control>d", operate, DUPLICATE),
        ON_SELECTION("instance", N_("Instance"), "<Control><Shift>d", operate, INSTANCE),
        ON_SELECTION("make-unique", N_("Make Unique"), "<Control>u", operate, MAKE_UNIQUE),
        ON_SELECTION("group", N_("Group Nodes"), "<Control>g", wrap, GROUP),
        ON_SELECTION("ungroup", N_("Ungroup"), "<Control><Shift>g", operate, UNGROUP),
    };
    static const DioCommand moving[] = {
        ON_SELECTION("move-up", N_("Move Up"), "<Alt>Up", reorder, FALSE),
        ON_SELECTION("move-down", N_("Move Down"), "<Alt>Down", reorder, TRUE),
        ON_SELECTION("move-into", N_("Move into Group…"), "<Control>m", move_into, 0),
    };
    static const DioCommand wrapping[] = {
        ON_SELECTION("wrap-transform", N_("Wrap in Transform"), NULL, wrap, TRANSFORM),
        ON_SELECTION("wrap-lod", N_("Wrap in LOD"), NULL, wrap, LOD),
        ON_SELECTION("wrap-switch", N_("Wrap in Switch"), NULL, wrap, SWITCH),
        ON_SELECTION("wrap-sequence", N_("Wrap in Sequence"), NULL, wrap, SEQUENCE),
        ON_SELECTION("wrap-billboard", N_("Wrap in Billboard"), NULL, wrap, BILLBOARD),
        ON_SELECTION("wrap-environment", N_("Wrap in Environment"), NULL, wrap, ENVIRONMENT),
    };
#undef ON_SELECTION
    static GArray *adding[N_FAMILIES];

    dio_editor_add_commands(editor, sharing, G_N_ELEMENTS(sharing), NULL);
    dio_editor_add_commands(editor, moving, G_N_ELEMENTS(moving), NULL);
    dio_editor_add_commands(editor, wrapping, G_N_ELEMENTS(wrapping), NULL);
    for (Family family = SHAPES; family < N_FAMILIES; family++) {
        if (!adding[family])
            adding[family] = make_add_commands(family);
        dio_editor_add_commands(editor, &g_array_index(adding[family], DioCommand, 0),
                                adding[family]->len, NULL);
    }
}
