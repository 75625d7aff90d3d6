/* The operations on keys, connections and clips. */
#include "edit/animation/clips.h"
#include "edit/animation/keying.h"
#include "edit/animation/wiring.h"
#include "edit/operations/operation.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

static gboolean add_key(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                        GError **error)
{
    return dio_edit_key_paths(targets->document, targets->paths, error);
}

const DioOperation dio_add_key_operation = {
    .name = "add-key",
    .label = N_("Add Key"),
    .description = N_("Keys what is keyed in each node, or else its pose, at the present time"),
    .least = 1,
    .run = add_key,
    .items = DIO_MENU_ITEMS({DIO_MENU_KEYS, .label = N_("Key the Selection"), .shortcut = "k"}),
};

typedef struct {
    DioObject object;
    char *field, *engine, *source;
} Wiring;

typedef gboolean (*PortEdit)(DioDocument *document, DioPort port, const Wiring *wiring,
                             GError **error);

static gboolean edit_ports(const DioTargets *targets, const Wiring *wiring, PortEdit edit,
                           GError **error)
{
    g_autoptr(GPtrArray) objects = dio_targets_list_objects(targets);
    DioPort port;

    for (guint i = 0; i < objects->len; i++)
        if (!dio_port_parse_field(objects->pdata[i], wiring->field ? wiring->field : "", &port,
                                  error) ||
            !edit(targets->document, port, wiring, error))
            return FALSE;
    return TRUE;
}

static gboolean drive_port(DioDocument *document, DioPort port, const Wiring *wiring,
                           GError **error)
{
    const DioType *type = dio_type_parse(wiring->engine, &dio_engine_type, error);

    if (type && !dio_port_can_be_driven(port))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s does not fit %s"), _(type->label),
                        _(port.field->label));
    return type && dio_edit_drive(document, port, type, error);
}

static gboolean drive(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    return edit_ports(targets, arguments, drive_port, error);
}

const DioOperation dio_drive_operation = {
    .name = "drive",
    .label = N_("Drive Field"),
    .description = N_("Drives a field of each target by a new engine, which starts from its value"),
    .parameters = DIO_PARAMETERS(
        Wiring,
        {DIO_FIELD("field", STRING, Wiring, field), .label = N_("Field"),
         .tooltip = N_("A field of the targets, or a component such as translation.z"),
         .flags = DIO_FIELD_REQUIRED},
        {DIO_FIELD("engine", STRING, Wiring, engine), .label = N_("Engine"),
         .tooltip = N_("A type of engine, such as Keyframes or Oscillator"),
         .initial_text = "Keyframes"}),
    .takes = &dio_object_type,
    .least = 1,
    .run = drive,
};

static gboolean connect_port(DioDocument *document, DioPort port, const Wiring *wiring,
                             GError **error)
{
    DioPort source;

    return dio_port_parse(dio_document_get_graph(document), wiring->source ? wiring->source : "",
                          &source, error) &&
           dio_edit_connect(document, source, port, error);
}

static gboolean run_connect(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    return edit_ports(targets, arguments, connect_port, error);
}

const DioOperation dio_connect_operation = {
    .name = "connect",
    .label = N_("Connect"),
    .description = N_("Drives a field of each target by another field"),
    .parameters = DIO_PARAMETERS(
        Wiring,
        {DIO_FIELD("field", STRING, Wiring, field), .label = N_("Field"),
         .tooltip = N_("A field of the targets, or a component such as translation.z"),
         .flags = DIO_FIELD_REQUIRED},
        {DIO_FIELD("source", STRING, Wiring, source), .label = N_("Source"),
         .tooltip = N_("What drives it, as OBJECT.FIELD"), .flags = DIO_FIELD_REQUIRED}),
    .takes = &dio_object_type,
    .least = 1,
    .run = run_connect,
};

static gboolean disconnect_port(DioDocument *document, DioPort port, const Wiring *wiring,
                                GError **error)
{
    if (port.component == DIO_WHOLE)
        dio_edit_disconnect_field(document, port.object, port.field);
    else
        dio_edit_disconnect(document, port);
    return TRUE;
}

static gboolean disconnect(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    return edit_ports(targets, arguments, disconnect_port, error);
}

const DioOperation dio_disconnect_operation = {
    .name = "disconnect",
    .label = N_("Disconnect"),
    .description = N_("Breaks the connections to a field of each target; their sources stay"),
    .parameters = DIO_PARAMETERS(
        Wiring, {DIO_FIELD("field", STRING, Wiring, field), .label = N_("Field"),
                 .tooltip = N_("A field of the targets, or a component such as translation.z"),
                 .flags = DIO_FIELD_REQUIRED}),
    .takes = &dio_object_type,
    .least = 1,
    .run = disconnect,
};

static gboolean new_clip(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                         GError **error)
{
    DioClip *model =
        dio_document_find_active_clip(targets->document, dio_paths_get_primary(targets->paths));

    dio_edit_add_clip(targets->document, model, FALSE);
    return TRUE;
}

const DioOperation dio_new_clip_operation = {
    .name = "new-clip",
    .label = N_("New Clip"),
    .description = N_("Starts an empty clip beside the one that animates the last target"),
    .run = new_clip,
};

static gboolean duplicate_clip(const DioTargets *targets, gconstpointer arguments,
                               DioOutcome *outcome, GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        dio_edit_add_clip(targets->document, targets->others->pdata[i], TRUE);
    return TRUE;
}

const DioOperation dio_duplicate_clip_operation = {
    .name = "duplicate-clip",
    .label = N_("Duplicate Clip"),
    .description = N_("Copies each clip with its keys, and makes the copy active"),
    .takes = &dio_clip_type,
    .least = 1,
    .run = duplicate_clip,
};

static gboolean activate_clip(const DioTargets *targets, gconstpointer arguments,
                              DioOutcome *outcome, GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        dio_edit_activate_clip(targets->document, targets->others->pdata[i]);
    return TRUE;
}

const DioOperation dio_activate_clip_operation = {
    .name = "activate-clip",
    .label = N_("Switch Clip"),
    .description = N_("Makes each clip the one of its group that plays"),
    .takes = &dio_clip_type,
    .least = 1,
    .run = activate_clip,
};

static gboolean delete_clip(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        if (!dio_edit_delete_clip(targets->document, targets->others->pdata[i], error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_delete_clip_operation = {
    .name = "delete-clip",
    .label = N_("Delete Clip"),
    .description = N_("Deletes each clip with its keys"),
    .takes = &dio_clip_type,
    .least = 1,
    .run = delete_clip,
};
