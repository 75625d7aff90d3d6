#include "scene/sim/multi-switch.h"

#include <glib/gi18n-lib.h>

static const DioField use_fields[] = {
    {DIO_FIELD("on-in", BOOL, DioMultiSwitchUse, on_in), .label = N_("On in Sets"),
     .tooltip = N_("Whether this child shows in each set; past the end of the list it shows"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {0},
};

const DioType dio_multi_switch_use_type = {
    DIO_TYPE("MultiSwitchUse", DioMultiSwitchUse, &dio_use_type),
    .label = N_("Multi Switch Use"),
    .description = N_("The sets in which a child of a multi switch shows"),
    .icon = "dio-multi-switch-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioField fields[] = {
    {DIO_FIELD("active", INT, DioMultiSwitch, active), .label = N_("Active Set"),
     .tooltip = N_("The number of the set that shows, from 0"), .effect = DIO_EFFECT_BOUNDS,
     .hard = {0, G_MAXINT32}},
    {DIO_FIELD("active-name", STRING, DioMultiSwitch, active_name), .label = N_("Active Name"),
     .tooltip = N_("Where a set has this name, it shows in place of the numbered one"),
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("sets", STRING, DioMultiSwitch, sets), .label = N_("Sets"),
     .tooltip = N_("The name of each set"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {0},
};

/* Without a name, it has one set all the same: a new one then shows its children. */
guint dio_multi_switch_count_sets(const DioMultiSwitch *self)
{
    gsize count;

    dio_bytes_elements(self->sets, sizeof(char *), &count);
    return (guint) MAX(count, 1);
}

const char *dio_multi_switch_get_name(const DioMultiSwitch *self, guint set)
{
    gsize count;
    const char *const *names = dio_bytes_elements(self->sets, sizeof *names, &count);

    return set < count && names[set] ? names[set] : "";
}

char *dio_multi_switch_dup_label(const DioMultiSwitch *self, guint set)
{
    const char *name = dio_multi_switch_get_name(self, set);
    return *name ? g_utf8_make_valid(name, -1) : g_strdup_printf(_("Set %u"), set);
}

guint dio_multi_switch_get_active(const DioMultiSwitch *self)
{
    const gboolean has_name = self->active_name && *self->active_name;

    for (guint set = 0; has_name && set < dio_multi_switch_count_sets(self); set++)
        if (g_str_equal(dio_multi_switch_get_name(self, set), self->active_name))
            return set;
    return (guint) self->active;
}

gboolean dio_multi_switch_is_on(const DioMultiSwitch *self, guint set, guint child)
{
    const DioMultiSwitchUse *use =
        (const DioMultiSwitchUse *) dio_links_at(&self->base.group.children, child)->use;
    gsize count;
    const gboolean *flags = dio_bytes_elements(use->on_in, sizeof *flags, &count);

    return set < dio_multi_switch_count_sets(self) && (set >= count || flags[set]);
}

GBytes *dio_multi_switch_pack(const gboolean *flags, guint n_sets)
{
    while (n_sets > 0 && flags[n_sets - 1])
        n_sets--;
    return n_sets > 0 ? g_bytes_new(flags, n_sets * sizeof *flags) : NULL;
}

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    const DioMultiSwitch *self = (const DioMultiSwitch *) node;

    if (self->base.only >= 0)
        return index == (guint) self->base.only;
    return dio_multi_switch_is_on(self, dio_multi_switch_get_active(self), index);
}

static char *explain_choice(const DioNode *node, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child)
{
    const DioMultiSwitch *self = (const DioMultiSwitch *) node;
    const guint active = dio_multi_switch_get_active(self);
    g_autofree char *set = dio_multi_switch_dup_label(self, active);

    if (self->base.only >= 0)
        return g_strdup_printf(_("The switch “%s” has “%s” off."), name, child);
    if (active >= dio_multi_switch_count_sets(self))
        return g_strdup_printf(_("The switch “%s” has no set %u, so it shows nothing."), name,
                               active);
    return g_strdup_printf(_("The switch “%s” has “%s” off in its active set, “%s”."), name, child,
                           set);
}

const DioType dio_multi_switch_type = {
    DIO_TYPE("MultiSwitch", DioMultiSwitch, &dio_switch_type),
    .label = N_("Multi Switch"),
    .description = N_("Shows the children of one of its named sets"),
    .icon = "dio-multi-switch-symbolic",
    .fields = fields,
    .use_type = &dio_multi_switch_use_type,
    .use_field = "children",
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .shows = shows,
                                   .explain_choice = explain_choice},
};
