#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>

static const DioField use_fields[] = {
    {DIO_FIELD("on", BOOL, DioSwitchUse, on), .label = N_("On"), .tooltip = N_("Show this child"),
     .initial = {TRUE}},
    {0},
};

const DioType dio_switch_use_type = {
    DIO_TYPE("SwitchUse", DioSwitchUse, &dio_use_type),
    .label = N_("Switch Use"),
    .description = N_("Whether a child of a switch shows"),
    .icon = "dio-switch-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioField fields[] = {
    {DIO_FIELD("only", INT, DioSwitch, only), .label = N_("Only Child"),
     .tooltip =
         N_("Show just the child with this number, from 0; −1 goes by each child’s own flag"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {-1}, .hard = {-1, G_MAXINT32}},
    {0},
};

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    const DioSwitch *self = (const DioSwitch *) node;
    if (self->only >= 0)
        return index == (guint) self->only;
    return ((const DioSwitchUse *) dio_links_at(&self->group.children, index)->use)->on;
}

static char *explain_choice(const DioNode *node, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child)
{
    return g_strdup_printf(_("The switch “%s” has “%s” off."), name, child);
}

const DioType dio_switch_type = {
    DIO_TYPE("Switch", DioSwitch, &dio_group_type),
    .label = N_("Switch"),
    .description = N_("Turns each child on or off"),
    .icon = "dio-switch-symbolic",
    .fields = fields,
    .use_type = &dio_switch_use_type,
    .use_field = "children",
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .shows = shows,
                                   .explain_choice = explain_choice},
};
