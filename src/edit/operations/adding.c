/* The operation that adds a node, with a menu item for each type. */
#include "edit/add.h"
#include "edit/operations/operation.h"
#include "scene/crop/crop.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/effects.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/shadowed-scene.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/particles/particles.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    char *type;
} Adding;

/* DIO_MENU_NONE for what cannot be added to the tree. */
static DioMenu get_menu(const DioType *type)
{
    if (!dio_type_is_offered(type))
        return DIO_MENU_NONE;
    if (type->flags & DIO_TYPE_COMPANION)
        return DIO_MENU_ADD_COMPANIONS;
    if (dio_type_is_a(type, &dio_geometry_type))
        return DIO_MENU_ADD_SHAPES;
    if (dio_type_is_a(type, &dio_light_source_type))
        return DIO_MENU_ADD_NUMBERED_LIGHTS;
    if (type == &dio_particles_type)
        return DIO_MENU_ADD_PARTICLES;
    if (dio_type_is_a(type, &dio_group_type))
        return DIO_MENU_ADD_GROUPS;
    return dio_type_is_a(type, &dio_node_type) ? DIO_MENU_ADD_LEAVES : DIO_MENU_NONE;
}

/* What copies its children is set up from the selection, by an operation of its own. */
static gboolean has_own_item(const DioType *type)
{
    return dio_type_is_a(type, &dio_node_type) && ((const DioNodeClass *) type->klass)->get_copies;
}

static gpointer make_items(gpointer unused)
{
    GArray *items = g_array_new(TRUE, FALSE, sizeof(DioMenuItem));
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        if (get_menu(types[i]) == DIO_MENU_NONE || has_own_item(types[i]))
            continue;

        const DioMenuItem item = {
            .menu = get_menu(types[i]),
            .name = g_strconcat("add-", types[i]->name, NULL),
            .label = types[i]->label,
            .arguments = g_strconcat("type=", types[i]->name, NULL),
            .icon = types[i]->icon,
            .hint = types[i]->description,
        };
        g_array_append_val(items, item);
    }
    return g_array_free(items, FALSE);
}

static const DioMenuItem *list_items(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_items, NULL);
}

/* Empty, such a group would show nothing. */
static gboolean acts_on_children(const DioType *type)
{
    return dio_type_is_a(type, &dio_line_effect_type) || type == &dio_clip_node_type ||
           type == &dio_crop_type || type == &dio_shadowed_scene_type ||
           type == &dio_tex_gen_node_type;
}

static gboolean add(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                    GError **error)
{
    const char *name = ((const Adding *) arguments)->type;
    const DioType *type = dio_type_parse(name, NULL, error);
    DioPath *at = dio_paths_get_primary(targets->paths);

    if (!type)
        return FALSE;
    if (get_menu(type) == DIO_MENU_NONE)
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s is no kind of %s that can be added"), name,
                        dio_node_type.name);
    /* In the window, these act on the selection as the programs in the same menu do. */
    if (targets->stage && at && at->parent && acts_on_children(type))
        return dio_edit_group(targets->document, targets->paths, type, error);
    return targets->stage
               ? dio_edit_add_in_view(targets->document, at, type, targets->stage->view, error)
               : dio_edit_add(targets->document, at, type, NULL, error);
}

const DioOperation dio_add_operation = {
    .name = "add",
    .label = N_("Add"),
    .description = N_("Adds a node in the last target if that is a group, and otherwise beside it"),
    .parameters = DIO_PARAMETERS(
        Adding, {DIO_FIELD("type", STRING, Adding, type), .label = N_("Type"),
                 .tooltip = N_("A type of node or of geometry, such as Group or Box"),
                 .initial_text = "Group"}),
    .run = add,
    .labels_step = TRUE,
    .list_items = list_items,
};
