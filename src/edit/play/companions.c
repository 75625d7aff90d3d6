#include "edit/play/companions.h"

#include "core/addresses.h"
#include "edit/animation/wiring.h"
#include "edit/placement.h"
#include "engines/events/events.h"
#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

/* The output of a sensor that moves a Transform, which has a field of the same name; or NULL. */
static const char *get_moved_field(const DioType *type)
{
    if (type == &dio_plane_sensor_type)
        return "translation";
    return type == &dio_sphere_sensor_type ? "rotation" : NULL;
}

gboolean dio_edit_wire_new_sensor(DioDocument *self, const DioType *type, DioPort target,
                                  GError **error)
{
    g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(self));
    const DioField *const *event = type->info->fields;

    while (!dio_field_is_event(*event))
        event++;
    dio_document_begin(self, _("Connect"));
    if (!dio_edit_add_companion(self, root, type, error))
        return dio_document_end(self, FALSE);

    DioNode *sensor =
        dio_path_get_node(dio_selection_get_primary(dio_document_get_selection(self)));
    return dio_document_end(
        self, dio_edit_wire(self, (DioPort){&sensor->object, *event, DIO_WHOLE}, target, error));
}

gboolean dio_wire_is_dragged(const DioWire *wire)
{
    const char *name = get_moved_field(wire->source.object->type);
    return name && dio_port_equal(wire->source, dio_port(wire->source.object, name)) &&
           wire->target.component == DIO_WHOLE && g_str_equal(wire->target.field->name, name);
}

/* In a Switch or an LOD, a companion would be one of the alternatives. */
static gboolean shows_all_children(const DioNode *node)
{
    return dio_object_is_a(node, &dio_group_type) && !dio_node_get_class(node)->shows;
}

/* Returns one reference. */
static DioPath *make_home(DioDocument *self, DioPath *at, const DioType *type, GError **error)
{
    DioPath *path = at;

    while (path && (!dio_document_owns(self, dio_path_get_node(path)) ||
                    path->link->target->type->flags & DIO_TYPE_COMPANION))
        path = path->parent;
    /* It watches no shape, so nothing need be wrapped for it. */
    while (path && type == &dio_key_sensor_type && !shows_all_children(dio_path_get_node(path)))
        path = path->parent;
    if (!path || !path->parent)
        return dio_path_new_root(dio_document_get_scene(self));

    if (!get_moved_field(type) && shows_all_children(dio_path_get_node(path)))
        return dio_path_ref(path);
    return dio_edit_ensure_transform(self, path, error);
}

static gboolean take_over(DioDocument *self, DioObject *sensor, DioObject *transform,
                          GError **error)
{
    const char *name = get_moved_field(sensor->type);
    if (!name || !dio_object_is_a(transform, &dio_transform_type))
        return TRUE;

    const DioPort target = dio_port(transform, name);
    DioValue value;
    dio_object_peek_authored(transform, target.field, &value);
    return dio_object_is_driven(transform, target.field) ||
           (dio_edit_set_named(self, sensor, "offset", &value, error) &&
            dio_edit_connect(self, dio_port(sensor, name), target, error));
}

static gboolean add_in(DioDocument *self, const DioType *type, DioPath *home, GError **error)
{
    DioObject *parent = home->link->target;
    g_autoptr(DioObject) node = dio_object_new(type);
    g_autofree char *name =
        home->parent && parent->name
            ? g_strdup_printf(C_("a node's name and the type of its part", "%s %s"), parent->name,
                              _(type->label))
            : g_strdup(_(type->label));

    node->name = dio_document_make_name(self, name);
    dio_edit_adopt(self, node);

    DioLink *link =
        dio_edit_link(self, parent, dio_group_children_field(), DIO_APPEND, node, error);
    if (!link || !take_over(self, node, parent, error))
        return FALSE;

    g_autoptr(GPtrArray) links = g_ptr_array_new();
    g_ptr_array_add(links, link);
    dio_edit_select_links(self, home, links);
    return TRUE;
}

gboolean dio_edit_add_companion(DioDocument *self, DioPath *at, const DioType *type, GError **error)
{
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(type->label));

    dio_document_begin(self, label);
    g_autoptr(DioPath) home = make_home(self, at, type, error);
    return dio_document_end(self, home && add_in(self, type, home, error));
}

static int compare_sources(gconstpointer a, gconstpointer b)
{
    const DioObject *first = *(DioObject *const *) a, *second = *(DioObject *const *) b;
    const int order =
        dio_object_is_a(second, &dio_sensor_type) - dio_object_is_a(first, &dio_sensor_type);
    return order ? order
                 : g_utf8_collate(dio_object_get_label(first), dio_object_get_label(second));
}

GArray *dio_list_events(DioDocument *document)
{
    g_autoptr(GPtrArray) timed =
        dio_set_list_by_address(dio_document_get_graph(document)->rolls[DIO_ROLL_TIMED]);
    GArray *events = g_array_new(FALSE, FALSE, sizeof(DioPort));

    for (guint i = 0; i < timed->len; i++) {
        DioObject *object = timed->pdata[i];
        for (const DioField *field = object->type->fields; field && field->name; field++) {
            const DioPort port = {object, field, DIO_WHOLE};
            if (dio_field_is_event(field))
                g_array_append_val(events, port);
        }
    }
    /* A port starts with its object, and the sort is stable. */
    g_array_sort(events, compare_sources);
    return events;
}
