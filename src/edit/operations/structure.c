/* The operations that name, delete, copy and regroup nodes. */
#include "edit/structure.h"
#include "edit/operations/operation.h"
#include "edit/rename.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    char *pattern;
} Renaming;

static gboolean run_rename(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    const char *pattern = ((const Renaming *) arguments)->pattern;
    g_autoptr(GPtrArray) objects = dio_targets_list_objects(targets);

    return dio_edit_rename(targets->document, objects, pattern ? pattern : "", DIO_NAME_PATTERN,
                           error);
}

const DioOperation dio_rename_operation = {
    .name = "rename",
    .label = N_("Rename"),
    .description = N_("Names the targets, numbering them in order"),
    .parameters = DIO_PARAMETERS(
        Renaming, {DIO_FIELD("pattern", STRING, Renaming, pattern), .label = N_("Pattern"),
                   .tooltip = N_("The name, in which ### counts from 001 and ## from 01"),
                   .flags = DIO_FIELD_REQUIRED}),
    .takes = &dio_object_type,
    .least = 1,
    .run = run_rename,
    .items = DIO_MENU_ITEMS({DIO_MENU_NAMING, .shortcut = "F2"}),
};

/* The caller frees it. */
static char *describe_deletion(const GPtrArray *paths)
{
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(paths);

    if (tops->len == 1)
        return g_strdup_printf(_("Deleted “%s”"),
                               dio_object_get_label(dio_path_get_node(tops->pdata[0])));
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Deleted %'u node", "Deleted %'u nodes", tops->len),
        tops->len);
}

/* The links by which one object follows a node elsewhere, such as a path. Each is referenced. */
static GPtrArray *list_ties(const DioGraph *graph)
{
    GPtrArray *ties = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);

    for (DioRoll roll = 0; roll < DIO_N_ROLLS; roll++) {
        GHashTableIter iter;
        gpointer object;

        g_hash_table_iter_init(&iter, graph->rolls[roll]);
        while (g_hash_table_iter_next(&iter, &object, NULL))
            for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
                if ((dio_link_get_field(i.link)->flags & (DIO_FIELD_WEAK | DIO_FIELD_HIDDEN)) ==
                    DIO_FIELD_WEAK)
                    g_ptr_array_add(ties, dio_link_ref(i.link));
    }
    return ties;
}

static gboolean delete_paths(const DioTargets *targets, DioOutcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) ties = list_ties(dio_document_get_graph(targets->document));
    g_autoptr(GPtrArray) followers = g_ptr_array_new_with_free_func(dio_object_unref);
    g_autofree char *deleted = describe_deletion(targets->paths);
    const DioObject *left = NULL;

    for (guint i = 0; i < ties->len; i++)
        g_ptr_array_add(followers, dio_object_ref(((DioLink *) ties->pdata[i])->owner));
    if (!dio_edit_delete_paths(targets->document, targets->paths, error))
        return FALSE;
    for (guint i = 0; i < ties->len; i++) {
        const DioObject *follower = followers->pdata[i];

        if (!((DioLink *) ties->pdata[i])->owner &&
            dio_document_owns(targets->document, follower) &&
            (!left || strcmp(follower->id, left->id) < 0))
            left = follower;
    }
    /* Translators: the first is “Deleted “Hills”” or “Deleted 3 nodes”. */
    outcome->message =
        left ? g_strdup_printf(_("%s, which “%s” relied on"), deleted, dio_object_get_label(left))
             : g_steal_pointer(&deleted);
    return TRUE;
}

static gboolean run_delete(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    if (targets->paths->len > 0 && !delete_paths(targets, outcome, error))
        return FALSE;
    /* Some may have gone along with one before them. */
    for (guint i = 0; targets->others && i < targets->others->len; i++)
        if (!(DIO_OBJECT(targets->others->pdata[i])->flags & DIO_OBJECT_PARKED) &&
            !dio_edit_delete(targets->document, targets->others->pdata[i], error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_delete_operation = {
    .name = "delete",
    .label = N_("Delete"),
    .description = N_("Deletes the targets, and what only they use"),
    .takes = &dio_object_type,
    .least = 1,
    .run = run_delete,
    .items = DIO_MENU_ITEMS({DIO_MENU_DELETING, .shortcut = "Delete|KP_Delete"}),
};

static gboolean duplicate(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                          GError **error)
{
    return dio_edit_duplicate(targets->document, targets->paths, error);
}

const DioOperation dio_duplicate_operation = {
    .name = "duplicate",
    .label = N_("Duplicate"),
    .description = N_("Copies the nodes, with what only they use and the engines that drive them"),
    .least = 1,
    .run = duplicate,
    .items = DIO_MENU_ITEMS({DIO_MENU_SHARING, .shortcut = "<Control>d"}),
};

static gboolean instance(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                         GError **error)
{
    return dio_edit_instance(targets->document, targets->paths, error);
}

const DioOperation dio_instance_operation = {
    .name = "instance",
    .label = N_("Instance"),
    .description = N_("Adds a second use of each node, which shares its contents"),
    .least = 1,
    .run = instance,
    .items = DIO_MENU_ITEMS({DIO_MENU_SHARING, .shortcut = "<Control><Shift>d"}),
};

static gboolean make_unique(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    return dio_edit_make_paths_unique(targets->document, targets->paths, error);
}

const DioOperation dio_make_unique_operation = {
    .name = "make-unique",
    .label = N_("Make Unique"),
    .description = N_("Leaves the nodes sharing nothing with the rest of the scene"),
    .least = 1,
    .run = make_unique,
    .items = DIO_MENU_ITEMS({DIO_MENU_SHARING, .shortcut = "<Control>u"}),
};

static gboolean group(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    return dio_edit_group(targets->document, targets->paths, &dio_group_type, error);
}

const DioOperation dio_group_operation = {
    .name = "group",
    .label = N_("Group Nodes"),
    .description = N_("Puts the nodes in a new Group"),
    .least = 1,
    .run = group,
    .items = DIO_MENU_ITEMS({DIO_MENU_SHARING, .shortcut = "<Control>g"}),
};

static gboolean ungroup(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                        GError **error)
{
    return dio_edit_ungroup(targets->document, targets->paths, error);
}

const DioOperation dio_ungroup_operation = {
    .name = "ungroup",
    .label = N_("Ungroup"),
    .description = N_("Replaces each group by its children, which keep their poses and state"),
    .least = 1,
    .run = ungroup,
    .items = DIO_MENU_ITEMS({DIO_MENU_SHARING, .shortcut = "<Control><Shift>g"}),
};

typedef struct {
    DioObject object;
    gboolean later;
} Reordering;

static gboolean reorder(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                        GError **error)
{
    return dio_edit_reorder(targets->document, targets->paths,
                            ((const Reordering *) arguments)->later, error);
}

const DioOperation dio_reorder_operation = {
    .name = "reorder",
    .label = N_("Reorder"),
    .description = N_("Moves the nodes one place among their siblings"),
    .parameters = DIO_PARAMETERS(Reordering,
                                 {DIO_FIELD("later", BOOL, Reordering, later), .label = N_("Later"),
                                  .tooltip = N_("Whether they move down the list, and not up")}),
    .labels_step = TRUE,
    .least = 1,
    .run = reorder,
    .items =
        DIO_MENU_ITEMS({DIO_MENU_MOVING, "move-up", N_("Move Up"), "<Alt>Up", "later=false"},
                       {DIO_MENU_MOVING, "move-down", N_("Move Down"), "<Alt>Down", "later=true"}),
};

typedef struct {
    DioObject object;
    char *group;
} Moving;

static gboolean move_into(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                          GError **error)
{
    const char *name = ((const Moving *) arguments)->group;
    DioObject *parent =
        dio_graph_lookup(dio_document_get_graph(targets->document), name ? name : "", error);
    if (!parent)
        return FALSE;

    g_autoptr(GPtrArray) found =
        dio_path_find_all(dio_document_get_scene(targets->document), parent, 1);
    if (!dio_object_is_a(parent, &dio_node_type) || found->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s”, a %s, is not a node in the tree"),
                        dio_object_get_handle(parent), parent->type->name);
    return dio_edit_drop(targets->document, (DioPath **) targets->paths->pdata, targets->paths->len,
                         found->pdata[0], DIO_APPEND, DIO_DROP_MOVE, error);
}

const DioOperation dio_move_into_operation = {
    .name = "move-into",
    .label = N_("Move in Tree"),
    .description = N_("Moves the nodes to the end of a group, keeping their poses"),
    .parameters =
        DIO_PARAMETERS(Moving, {DIO_FIELD("group", STRING, Moving, group), .label = N_("Group"),
                                .tooltip = N_("The id or name of the new parent"),
                                .flags = DIO_FIELD_REQUIRED, .target = &dio_group_type}),
    .least = 1,
    .run = move_into,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_MOVING, .label = N_("Move into Group…"), .shortcut = "<Control>m"}),
};

typedef struct {
    DioObject object;
    char *type;
} Wrapping;

static gboolean wrap(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                     GError **error)
{
    const DioType *type =
        dio_type_parse(((const Wrapping *) arguments)->type, &dio_group_type, error);

    return type && dio_edit_group(targets->document, targets->paths, type, error);
}

const DioOperation dio_wrap_operation = {
    .name = "wrap",
    .label = N_("Wrap"),
    .description = N_("Puts the nodes in a new group of some type"),
    .parameters =
        DIO_PARAMETERS(Wrapping, {DIO_FIELD("type", STRING, Wrapping, type), .label = N_("Type"),
                                  .tooltip = N_("A type of group, such as Transform or Switch"),
                                  .initial_text = "Transform"}),
    .labels_step = TRUE,
    .least = 1,
    .run = wrap,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_WRAPPING, "wrap-transform", N_("Wrap in Transform"),
         .arguments = "type=Transform"},
        {DIO_MENU_WRAPPING, "wrap-lod", N_("Wrap in LOD"), .arguments = "type=LOD"},
        {DIO_MENU_WRAPPING, "wrap-switch", N_("Wrap in Switch"), .arguments = "type=Switch"},
        {DIO_MENU_WRAPPING, "wrap-multi-switch", N_("Wrap in Multi Switch"),
         .arguments = "type=MultiSwitch"},
        {DIO_MENU_WRAPPING, "wrap-dof-transform", N_("Wrap in DOF Transform"),
         .arguments = "type=DOFTransform"},
        {DIO_MENU_WRAPPING, "wrap-sequence", N_("Wrap in Sequence"), .arguments = "type=Sequence"},
        {DIO_MENU_WRAPPING, "wrap-billboard", N_("Wrap in Billboard"),
         .arguments = "type=Billboard"},
        {DIO_MENU_WRAPPING, "wrap-auto-transform", N_("Wrap in Auto Transform"),
         .arguments = "type=AutoTransform"},
        {DIO_MENU_WRAPPING, "wrap-nested-camera", N_("Wrap in Nested Camera"),
         .arguments = "type=NestedCamera"},
        {DIO_MENU_WRAPPING, "wrap-environment", N_("Wrap in Environment"),
         .arguments = "type=Environment"},
        {DIO_MENU_WRAPPING, "wrap-clip-node", N_("Wrap in Clip Node"),
         .arguments = "type=ClipNode"},
        {DIO_MENU_WRAPPING, "wrap-shadowed-scene", N_("Wrap in Shadowed Scene"),
         .arguments = "type=ShadowedScene"},
        {DIO_MENU_WRAPPING, "wrap-outline", N_("Wrap in Outline"), .arguments = "type=Outline"},
        {DIO_MENU_WRAPPING, "wrap-scribe", N_("Wrap in Scribe"), .arguments = "type=Scribe"},
        {DIO_MENU_WRAPPING, "wrap-cartoon", N_("Wrap in Cartoon"), .arguments = "type=Cartoon"}),
};
