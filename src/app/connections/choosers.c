#include "app/connections/choosers.h"

#include "app/inspector/controls.h"
#include "app/inspector/pick-list.h"
#include "edit/animation/diagram.h"
#include "edit/animation/playback.h"
#include "edit/animation/wiring.h"
#include "edit/play/companions.h"
#include "edit/state/parts.h"
#include "engines/engines.h"
#include "engines/events/events.h"

#include <glib/gi18n-lib.h>

/* The objects whose fields one list spells out; the others are a step further. */
#define MAX_SPELLED_OUT 40

/* An item is a field (its object, field and component), an engine or sensor type, an object, or
 * nothing. */
typedef struct {
    DioChoosing choosing; /* owns its ports' objects */
    GPtrArray *nearby;    /* owned; the likely sources, or NULL */
} Context;

static void free_context(gpointer data)
{
    Context *self = data;
    g_clear_pointer(&self->choosing.port.object, dio_object_unref);
    g_clear_pointer(&self->choosing.replaced.object, dio_object_unref);
    g_clear_pointer(&self->nearby, g_ptr_array_unref);
    g_free(self);
}

static DioPickList *make_chooser(const DioChoosing *choosing, GPtrArray *nearby,
                                 DioPickListFunc func)
{
    Context *context = g_new(Context, 1);
    DioPickList *chooser = dio_pick_list_new(func, context);

    *context = (Context){*choosing, nearby ? g_ptr_array_ref(nearby) : NULL};
    if (choosing->port.object)
        dio_object_ref(choosing->port.object);
    if (choosing->replaced.object)
        dio_object_ref(choosing->replaced.object);
    g_object_set_data_full(G_OBJECT(chooser), "context", context, free_context);
    if (choosing->point.width > 0)
        gtk_popover_set_pointing_to(GTK_POPOVER(chooser), &choosing->point);
    return chooser;
}

static void connect_to(const DioChoosing *choosing, DioPort other)
{
    DioDocument *document = dio_editor_get_document(choosing->editor);
    const DioPort source = choosing->as_source ? choosing->port : other,
                  target = choosing->as_source ? other : choosing->port;
    g_autoptr(GError) error = NULL;

    dio_document_begin(document, _("Connect"));
    if (choosing->replaced.object)
        dio_edit_disconnect(document, choosing->replaced);
    dio_document_end(document, dio_edit_check_owned(document, source.object, &error) &&
                                   dio_edit_check_owned(document, target.object, &error) &&
                                   dio_edit_wire(document, source, target, &error));
    dio_editor_report(choosing->editor, error);
}

void dio_editor_drive(DioEditor *editor, DioObject *const *objects, guint n_objects,
                      const DioField *field, const DioType *type)
{
    DioDocument *document = dio_editor_get_document(editor);
    g_autoptr(GError) error = NULL;

    dio_document_begin(document, _("Drive Field"));
    for (guint i = 0; i < n_objects && !error; i++)
        dio_edit_drive(document, (DioPort){objects[i], field, DIO_WHOLE}, type, &error);
    if (dio_document_end(document, !error) && dio_engine_type_runs_by_itself(type))
        dio_playback_set_playing(dio_playback_get(document), TRUE, g_get_real_time());
    dio_editor_report(editor, error);
}

static void add_engine(const DioChoosing *choosing, const DioType *type)
{
    DioDocument *document = dio_editor_get_document(choosing->editor);
    g_autoptr(GError) error = NULL;
    DioObject *engine;

    dio_document_begin(document, _("Add Engine"));
    if (!choosing->port.object)
        engine = dio_edit_add_engine(document, type);
    else
        engine = (choosing->as_source ? dio_edit_feed : dio_edit_drive)(document, choosing->port,
                                                                        type, &error);

    if (dio_document_end(document, engine && (!choosing->placed ||
                                              dio_edit_place_object(document, engine,
                                                                    choosing->position, &error))))
        dio_selection_inspect(dio_editor_get_selection(choosing->editor), engine);
    dio_editor_report(choosing->editor, error);
}

static void add_sensor(const DioChoosing *choosing, const DioType *type)
{
    g_autoptr(GError) error = NULL;

    dio_edit_wire_new_sensor(dio_editor_get_document(choosing->editor), type, choosing->port,
                             &error);
    dio_editor_report(choosing->editor, error);
}

static void on_chosen(gpointer data, const DioPicked *chosen)
{
    const DioChoosing *choosing = &((Context *) data)->choosing;
    const DioPort other = {chosen->object, chosen->pointer, chosen->number};

    if (choosing->port.object &&
        !dio_document_owns(dio_editor_get_document(choosing->editor), choosing->port.object))
        return;
    if (chosen->object && chosen->pointer)
        connect_to(choosing, other);
    else if (chosen->object)
        dio_choose_field(choosing, chosen->object);
    else if (chosen->pointer && dio_type_is_a(chosen->pointer, &dio_node_type))
        add_sensor(choosing, chosen->pointer);
    else if (chosen->pointer)
        add_engine(choosing, chosen->pointer);
    else
        dio_choose_other_object(choosing);
}

static void add_port(DioPickList *chooser, DioPort port)
{
    g_autofree char *title = dio_port_get_title(port);

    dio_pick_list_add(chooser, dio_type_get_icon(port.object->type), title, NULL,
                      (DioPicked){port.component, port.field, port.object});
}

static void add_engines(DioPickList *chooser, const DioChoosing *choosing)
{
    g_autoptr(GArray) fits =
        dio_engines_that_fit(choosing->port.object ? &choosing->port : NULL, choosing->as_source);

    for (guint i = 0; i < fits->len; i++) {
        const DioType *type = g_array_index(fits, DioEngineFit, i).type;
        dio_pick_list_add(chooser, dio_type_get_icon(type), _(type->label), _(type->description),
                          (DioPicked){.pointer = type});
    }
}

/* What happens in the scene comes first for a field that waits for something to happen. */
static void add_events(DioPickList *chooser, const DioChoosing *choosing)
{
    if (!choosing->port.object || choosing->as_source ||
        !dio_field_takes_event(choosing->port.field))
        return;

    g_autoptr(GArray) events = dio_list_events(dio_editor_get_document(choosing->editor));
    for (guint i = 0; i < events->len; i++)
        if (g_array_index(events, DioPort, i).object != choosing->port.object)
            add_port(chooser, g_array_index(events, DioPort, i));
    dio_pick_list_add(chooser, dio_type_get_icon(&dio_key_sensor_type), _("New Key Sensor"),
                      _(dio_key_sensor_type.description),
                      (DioPicked){.pointer = &dio_key_sensor_type});
}

static void add_other_object(DioPickList *chooser)
{
    dio_pick_list_add(chooser, "system-search-symbolic", _("Another Object’s Field…"), NULL,
                      (DioPicked){0});
    dio_pick_list_set_fallback(chooser);
}

static gboolean fits(const DioChoosing *choosing, DioPort port)
{
    if (!choosing->port.object)
        return dio_port_can_be_driven(port);
    if (port.object == choosing->port.object && port.field == choosing->port.field)
        return FALSE;
    return choosing->as_source ? dio_wire_fits(choosing->port, port, NULL)
                               : dio_wire_fits(port, choosing->port, NULL);
}

/* Adds each port that fits, or with no @chooser only says whether there is one. */
static gboolean add_fields(DioPickList *chooser, const DioChoosing *choosing, DioObject *object)
{
    const gboolean wants_number =
        !choosing->port.object || dio_kind_components(dio_port_get_kind(choosing->port)) == 1;
    gboolean any = FALSE;

    /* A type's own fields come before those that every node has. */
    for (const DioType *type = object->type; type; type = type->parent) {
        for (const DioField *field = type->fields; field && field->name; field++) {
            if (!dio_field_can_be_source(field) || field->flags & DIO_FIELD_HIDDEN)
                continue;

            const DioKind kind = dio_object_get_kind(object, field);
            DioPort port = {object, field, DIO_WHOLE};
            do {
                if (!fits(choosing, port))
                    continue;
                if (!chooser)
                    return TRUE;
                add_port(chooser, port);
                any = TRUE;
            } while (wants_number && !(field->flags & DIO_FIELD_MULTI) &&
                     dio_kind_component_name(kind, ++port.component));
        }
    }
    return any;
}

void dio_choose_engine(const DioChoosing *choosing)
{
    DioPickList *chooser = make_chooser(choosing, NULL, on_chosen);

    add_events(chooser, choosing);
    add_engines(chooser, choosing);
    if (choosing->port.object)
        add_other_object(chooser);
    dio_pick_list_popup_soon(chooser, choosing->anchor);
}

void dio_choose_field(const DioChoosing *choosing, DioObject *object)
{
    if (!add_fields(NULL, choosing, object)) {
        g_autofree char *title = dio_object_get_title(object),
                        *port = dio_port_get_title(choosing->port);
        g_autofree char *message = g_strdup_printf(_("No field of %s fits %s"), title, port);
        dio_editor_toast(choosing->editor, message, FALSE);
        return;
    }

    DioPickList *chooser = make_chooser(choosing, NULL, on_chosen);
    add_fields(chooser, choosing, object);
    dio_pick_list_popup_soon(chooser, choosing->anchor);
}

void dio_choose_component(const DioChoosing *choosing, DioPort other)
{
    DioChoosing known = *choosing;

    if (dio_port_needs_part(known.port, other)) {
        known.port = other;
        known.as_source = !known.as_source;
        other = choosing->port;
    }

    DioPort part = {other.object, other.field, 0};
    /* An event sets off a change to the whole field. */
    if (!dio_port_needs_part(other, known.port) || !fits(&known, part) ||
        dio_field_is_event(known.port.field)) {
        connect_to(&known, other);
        return;
    }

    DioPickList *chooser = make_chooser(&known, NULL, on_chosen);
    for (; dio_kind_component_name(dio_port_get_kind(other), part.component); part.component++) {
        g_autofree char *label = dio_port_get_label(part);
        dio_pick_list_add(chooser, NULL, label, NULL,
                          (DioPicked){part.component, part.field, part.object});
    }
    if (fits(&known, other))
        dio_pick_list_add(chooser, NULL, _("All Alike"), NULL,
                          (DioPicked){DIO_WHOLE, other.field, other.object});
    dio_pick_list_popup_soon(chooser, known.anchor);
}

void dio_choose_other_object(const DioChoosing *choosing)
{
    DioPickList *chooser = make_chooser(choosing, NULL, on_chosen);
    g_autoptr(GPtrArray) objects = dio_graph_list(
        dio_document_get_graph(dio_editor_get_document(choosing->editor)), &dio_object_type);

    /* Those with names first: they are the ones that people look for. */
    for (int named = 1; named >= 0; named--) {
        for (guint i = 0; i < objects->len; i++) {
            DioObject *object = objects->pdata[i];
            if ((object->name && *object->name) == named && add_fields(NULL, choosing, object))
                dio_pick_list_add_object(chooser, object);
        }
    }
    dio_pick_list_popup_soon(chooser, choosing->anchor);
}

static void on_target_chosen(gpointer data, const DioPicked *chosen)
{
    const Context *context = data;
    DioChoosing choosing = context->choosing;
    choosing.port = (DioPort){chosen->object, chosen->pointer, chosen->number};

    DioPickList *chooser = make_chooser(&choosing, NULL, on_chosen);
    add_events(chooser, &choosing);
    add_engines(chooser, &choosing);
    add_other_object(chooser);
    for (guint i = 0; i < context->nearby->len; i++)
        add_fields(chooser, &choosing, context->nearby->pdata[i]);
    dio_pick_list_popup_soon(chooser, choosing.anchor);
}

static void add_nearby(GPtrArray *nearby, DioDocument *document, gpointer object)
{
    if (nearby->len < MAX_SPELLED_OUT && DIO_OBJECT(object)->id &&
        dio_document_owns(document, object) && !g_ptr_array_find(nearby, object, NULL))
        g_ptr_array_add(nearby, dio_object_ref(object));
}

void dio_choose_connection(const DioChoosing *choosing, const DioScope *scope)
{
    DioDocument *document = dio_editor_get_document(choosing->editor);
    const DioPath *primary = dio_selection_get_primary(dio_editor_get_selection(choosing->editor));
    g_autoptr(GPtrArray) nearby = g_ptr_array_new_with_free_func(dio_object_unref);

    if (primary) {
        g_autoptr(GPtrArray) subjects = g_ptr_array_new();
        g_ptr_array_add(subjects, dio_path_get_node(primary));

        g_autoptr(GArray) parts = dio_subjects_list_parts(subjects, NULL);
        for (guint i = 0; i < parts->len; i++)
            add_nearby(nearby, document, g_array_index(parts, DioSubjectPart, i).objects->pdata[0]);
    }
    for (guint i = 0; i < scope->objects->len; i++)
        add_nearby(nearby, document, scope->objects->pdata[i]);
    if (nearby->len == 0) {
        dio_editor_toast(choosing->editor, _("Select the node whose field is to be driven"), FALSE);
        return;
    }

    DioPickList *chooser = make_chooser(choosing, nearby, on_target_chosen);
    for (guint i = 0; i < nearby->len; i++)
        add_fields(chooser, choosing, nearby->pdata[i]);
    dio_pick_list_popup_soon(chooser, choosing->anchor);
}
