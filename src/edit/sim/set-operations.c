/* The edits of sets.h by name. The window has the inspector's view of the sets for them. */
#include "edit/operations/operation.h"
#include "edit/sim/sets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    gint32 set;
    char *name;
    gboolean on;
} Arguments;

#define SET_PARAMETER                                                                              \
    DIO_FIELD("set", INT, Arguments, set),                                                         \
        .label = N_("Set"), .tooltip = N_("The number of the set, from 0"),                        \
        .hard = {0, G_MAXINT32 - 1}, .flags = DIO_FIELD_REQUIRED
#define NAME_PARAMETER                                                                             \
    DIO_FIELD("name", STRING, Arguments, name), .label = N_("Name"),                               \
                                                .tooltip = N_("What a wire can choose the set by")

typedef gboolean (*EditFunc)(DioDocument *document, DioMultiSwitch *node,
                             const Arguments *arguments, GError **error);

static gboolean edit_each(const DioTargets *targets, EditFunc edit, const Arguments *arguments,
                          GError **error)
{
    g_autoptr(GPtrArray) nodes = dio_targets_list_objects(targets);

    for (guint i = 0; i < nodes->len; i++)
        if (!edit(targets->document, nodes->pdata[i], arguments, error))
            return FALSE;
    return TRUE;
}

static gboolean add_one(DioDocument *document, DioMultiSwitch *node, const Arguments *arguments,
                        GError **error)
{
    return dio_edit_add_set(document, node, arguments->name, error);
}

static gboolean add_set(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                        GError **error)
{
    return edit_each(targets, add_one, arguments, error);
}

const DioOperation dio_add_set_operation = {
    .name = "add-set",
    .label = N_("Add Set"),
    .description = N_("Gives a multi switch a copy of its active set, and shows that"),
    .parameters = DIO_PARAMETERS(Arguments, {NAME_PARAMETER}),
    .takes = &dio_multi_switch_type,
    .least = 1,
    .run = add_set,
};

static gboolean rename_one(DioDocument *document, DioMultiSwitch *node, const Arguments *arguments,
                           GError **error)
{
    return dio_edit_rename_set(document, node, (guint) arguments->set,
                               arguments->name ? arguments->name : "", error);
}

static gboolean rename_set(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    return edit_each(targets, rename_one, arguments, error);
}

const DioOperation dio_rename_set_operation = {
    .name = "rename-set",
    .label = N_("Rename Set"),
    .description = N_("Names a set of a multi switch"),
    .parameters = DIO_PARAMETERS(Arguments, {SET_PARAMETER}, {NAME_PARAMETER}),
    .takes = &dio_multi_switch_type,
    .least = 1,
    .run = rename_set,
};

static gboolean remove_one(DioDocument *document, DioMultiSwitch *node, const Arguments *arguments,
                           GError **error)
{
    return dio_edit_remove_set(document, node, (guint) arguments->set, error);
}

static gboolean remove_set(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    return edit_each(targets, remove_one, arguments, error);
}

const DioOperation dio_remove_set_operation = {
    .name = "remove-set",
    .label = N_("Remove Set"),
    .description = N_("Removes a set of a multi switch; the later ones move up"),
    .parameters = DIO_PARAMETERS(Arguments, {SET_PARAMETER}),
    .takes = &dio_multi_switch_type,
    .least = 1,
    .run = remove_set,
};

static gboolean are_switched(const DioTargets *targets, GError **error)
{
    for (guint i = 0; i < targets->paths->len; i++) {
        const DioLink *link = ((const DioPath *) targets->paths->pdata[i])->link;

        if (!dio_object_is_a(link->owner, &dio_multi_switch_type))
            return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is no child of a multi switch"),
                            dio_object_get_label(link->target));
    }
    return TRUE;
}

static gboolean show_in_set(const DioTargets *targets, gconstpointer data, DioOutcome *outcome,
                            GError **error)
{
    const Arguments *arguments = data;

    for (guint i = 0; i < targets->paths->len; i++)
        if (!dio_edit_show_in_set(targets->document, ((DioPath *) targets->paths->pdata[i])->link,
                                  (guint) arguments->set, arguments->on, error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_show_in_set_operation = {
    .name = "show-in-set",
    .label = N_("Show in Set"),
    .description = N_("Turns children of a multi switch on or off in one of its sets"),
    .parameters = DIO_PARAMETERS(Arguments, {SET_PARAMETER},
                                 {DIO_FIELD("on", BOOL, Arguments, on), .label = N_("On"),
                                  .tooltip = N_("Whether they show in it"), .initial = {TRUE}}),
    .least = 1,
    .applies = are_switched,
    .run = show_in_set,
};
