/* The operations on render state and materials. */
#include "edit/operations/operation.h"
#include "edit/state/convert.h"
#include "edit/state/monitor.h"
#include "edit/state/paint.h"
#include "edit/state/references.h"
#include "edit/state/state-edit.h"
#include "scene/nodes/camera.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    char *type;
    gint32 unit;
} Attributing;

static gboolean add_state(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                          GError **error)
{
    const Attributing *self = arguments;
    const DioType *type = dio_type_parse(self->type, &dio_attribute_type, error);
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);
    gboolean ok = type != NULL;

    for (guint i = 0; ok && i < nodes->len; i++) {
        DioStateSet *set = dio_edit_ensure_state(targets->document, nodes->pdata[i], error);
        ok = set && dio_edit_add_attribute(targets->document, set, type, self->unit, error);
    }
    return ok;
}

const DioOperation dio_add_state_operation = {
    .name = "add-state",
    .label = N_("Add State"),
    .description = N_("Gives each node’s state a new attribute, in place of one of its kind"),
    .parameters =
        DIO_PARAMETERS(Attributing,
                       {DIO_FIELD("type", STRING, Attributing, type), .label = N_("Type"),
                        .tooltip = N_("A type of attribute, such as Material or LineWidth"),
                        .initial_text = "Material"},
                       {DIO_FIELD("unit", INT, Attributing, unit), .label = N_("Unit"),
                        .tooltip = N_("The texture unit, for an attribute that has one"),
                        .hard = {0, DIO_N_UNITS - 1}}),
    .least = 1,
    .run = add_state,
};

static gboolean share_state(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    return dio_edit_share_state(targets->document, nodes, error);
}

const DioOperation dio_share_state_operation = {
    .name = "share-state",
    .label = N_("Share State"),
    .description = N_("Gives the nodes the state of the last one"),
    .least = 2,
    .run = share_state,
    .items = DIO_MENU_ITEMS({DIO_MENU_STATE}),
};

static gboolean has_shared_state(const DioTargets *targets, GError **error)
{
    DioNode *node = dio_path_get_node(dio_paths_get_primary(targets->paths));
    const DioStateSet *set = dio_node_get_state(node);

    return (set && set->object.n_users > 1) ||
           dio_fail(error, DIO_ERROR_REFUSED, _("“%s” shares no state"),
                    dio_object_get_label(node));
}

static gboolean unshare_state(const DioTargets *targets, gconstpointer arguments,
                              DioOutcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    return dio_edit_unshare_reference(targets->document, nodes,
                                      dio_holder_get_state_field(nodes->pdata[0]), error);
}

const DioOperation dio_unshare_state_operation = {
    .name = "unshare-state",
    .label = N_("Make Unique"),
    .description = N_("Gives each node a copy of the state that it shares"),
    .applies = has_shared_state,
    .least = 1,
    .run = unshare_state,
    .items = DIO_MENU_ITEMS({DIO_MENU_STATE, .label = N_("Make State Unique")}),
};

static gboolean make_materials_physical(const DioTargets *targets, gconstpointer arguments,
                                        DioOutcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    return dio_edit_make_materials_physical(targets->document, nodes, error);
}

const DioOperation dio_make_materials_physical_operation = {
    .name = "make-materials-physical",
    .label = N_("Make Materials Physical"),
    .description = N_("Makes every classic material at or below the nodes a physical one"),
    .least = 1,
    .run = make_materials_physical,
    .items = DIO_MENU_ITEMS({DIO_MENU_STATE}),
};

static gboolean are_materials(const DioTargets *targets, GError **error)
{
    for (guint i = 0; i < targets->others->len; i++) {
        const DioObject *object = targets->others->pdata[i];

        if (object->type != &dio_material_type && object->type != &dio_physical_material_type)
            return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is of type %s, and not %s"),
                            dio_object_get_handle(object), object->type->name,
                            dio_material_type.name);
    }
    return TRUE;
}

static gboolean convert_material(const DioTargets *targets, gconstpointer arguments,
                                 DioOutcome *outcome, GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        if (!dio_edit_convert_material(targets->document, targets->others->pdata[i], error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_convert_material_operation = {
    .name = "convert-material",
    .label = N_("Convert Material"),
    .description = N_("Makes classic materials physical, and physical ones classic"),
    .takes = &dio_attribute_type,
    .applies = are_materials,
    .least = 1,
    .run = convert_material,
};

typedef struct {
    DioObject object;
    DioColor color;
} Painting;

static gboolean paint(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    const DioValue color = DIO_VALUE(COLOR, .color = ((const Painting *) arguments)->color);
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    return dio_edit_paint(targets->document, nodes, &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &color},
                          error);
}

const DioOperation dio_paint_operation = {
    .name = "paint",
    .label = N_("Paint"),
    .description = N_("Gives all that the nodes draw one colour, and changes nothing outside them"),
    .parameters = DIO_PARAMETERS(
        Painting, {DIO_FIELD("color", COLOR, Painting, color), .label = N_("Colour"),
                   .tooltip = N_("The diffuse or base colour"), .flags = DIO_FIELD_REQUIRED}),
    .least = 1,
    .run = paint,
};

typedef struct {
    DioObject object;
    char *camera;
    gboolean new_camera, mirror;
} Showing;

static gboolean show_camera(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    const Showing *self = arguments;
    DioGraph *graph = dio_document_get_graph(targets->document);
    DioMonitor monitor = {NULL, self->mirror, targets->stage ? targets->stage->view : NULL};

    if (self->camera && *self->camera) {
        monitor.camera = dio_graph_lookup(graph, self->camera, error);
        if (!monitor.camera)
            return FALSE;
    } else if (!self->new_camera) {
        g_autoptr(GPtrArray) cameras = dio_graph_list(graph, &dio_camera_type);
        monitor.camera = cameras->len > 0 ? cameras->pdata[0] : NULL;
    }
    return dio_edit_show_camera(targets->document, targets->paths, &monitor, error);
}

const DioOperation dio_show_camera_operation = {
    .name = "show-camera",
    .label = N_("Show Camera"),
    .description = N_("Makes the nodes show a camera’s picture, unlit, as a monitor does"),
    .parameters = DIO_PARAMETERS(
        Showing,
        {DIO_FIELD("camera", STRING, Showing, camera), .label = N_("Camera"),
         .tooltip = N_("The id or name of a Camera or a NestedCamera; without it the first Camera, "
                       "which is made if there is none"),
         .target = &dio_node_type},
        {DIO_FIELD("new-camera", BOOL, Showing, new_camera), .label = N_("New Camera"),
         .tooltip = N_("Whether to make a Camera even if there is one, unless one is named")},
        {DIO_FIELD("mirror", BOOL, Showing, mirror), .label = N_("Mirror"),
         .tooltip = N_("Whether left and right are swapped")}),
    .least = 1,
    .run = show_camera,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_ADD_MONITORS, "add-monitor", N_("Monitor…"), .arguments = "mirror=false",
         .icon = "dio-camera-symbolic", .hint = N_("Shows a camera’s picture on the selection")},
        {DIO_MENU_ADD_MONITORS, "add-mirror", N_("Mirror…"), .arguments = "mirror=true",
         .icon = "dio-camera-symbolic", .hint = N_("The same with left and right swapped")}),
};
