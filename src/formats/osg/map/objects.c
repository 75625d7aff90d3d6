/* Small steps between objects' fields and records' values. */
#include "core/graph.h"
#include "core/wire.h"
#include "formats/osg/map/kept.h"
#include "scene/node.h"

gboolean dio_osg_set_field(gpointer object, const DioField *field, DioValue *value)
{
    const DioRange hard = field->hard;
    gboolean is_exact = TRUE;

    for (guint i = 0;
         hard.min != hard.max && !value->is_array && i < dio_kind_components(value->kind); i++) {
        const double number = dio_value_get_component(value, i);

        if (number < hard.min || number > hard.max) {
            dio_value_set_component(value, i, CLAMP(number, hard.min, hard.max));
            is_exact = FALSE;
        }
    }
    if (!dio_value_is_finite(value))
        return FALSE;
    dio_object_set(object, field, value);
    return is_exact;
}

gboolean dio_osg_set(gpointer object, const char *name, DioValue *value)
{
    return dio_osg_set_field(object, dio_object_find_field(object, name), value);
}

gpointer dio_osg_recast(gpointer object, const DioType *type)
{
    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;
    DioObject *self = dio_object_new(type);

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (!dio_field_is_authored(field) || dio_type_find_field(type, field->name) != field)
            continue;

        if (dio_field_is_reference(field)) {
            const DioLinks *links = dio_object_get_links(object, field);
            for (guint at = 0; at < links->length; at++) {
                const DioLink *model = dio_links_at(links, at);
                g_autoptr(DioLink) link = dio_link_new_like(self, field, model->target, model);
                dio_object_splice(self, field, at, 0, &link, 1);
            }
        } else {
            DioValue value;
            dio_object_peek(object, field, &value);
            dio_object_set(self, field, &value);
        }
    }
    return self;
}

static void take_wires(DioObject *heir, const DioObject *old, const GArray *wires)
{
    for (guint i = 0; i < wires->len; i++) {
        DioPort ends[] = {g_array_index(wires, DioWire, i).source,
                          g_array_index(wires, DioWire, i).target};
        gboolean fits = TRUE;

        for (guint end = 0; end < 2; end++) {
            ends[end].object = ends[end].object == old ? heir : ends[end].object;
            fits &= dio_object_find_field(ends[end].object, ends[end].field->name) != NULL;
        }
        if (fits && !dio_wire_find(ends[1]))
            dio_wire_connect(ends[0], ends[1]);
    }
}

void dio_osg_succeed(DioObject *heir, DioObject *old)
{
    DioGraph *graph = old->graph;
    g_autoptr(GArray) wires = dio_object_list_wires(old);
    GTree *kept = dio_object_get_kept(old);

    for (GTreeNode *at = kept ? g_tree_node_first(kept) : NULL; at; at = g_tree_node_next(at))
        dio_object_keep(heir, g_tree_node_key(at), g_tree_node_value(at));
    while (old->users) {
        DioLink *use = old->users;
        const DioField *field = dio_link_get_field(use);
        g_autoptr(DioLink) link = dio_link_new_like(use->owner, field, heir, use);

        dio_object_splice(use->owner, field, dio_link_get_index(use), 1, &link, 1);
    }
    for (guint i = 0; i < wires->len; i++)
        if (dio_wire_find(g_array_index(wires, DioWire, i).target))
            dio_wire_disconnect(dio_wire_find(g_array_index(wires, DioWire, i).target));
    dio_graph_remove(graph, old);
    dio_graph_remove(graph, dio_object_ref(heir));
    g_free(heir->id);
    heir->id = g_strdup(old->id);
    dio_graph_add(graph, heir, DIO_ID_SERIAL);
    dio_object_unref(heir);
    take_wires(heir, old, wires);
}

const char *dio_osg_peek_string(gconstpointer object, const char *name)
{
    DioValue value;
    dio_object_peek_authored(object, dio_object_find_field(object, name), &value);
    return dio_value_get_string(&value);
}

gconstpointer dio_osg_peek_array(gpointer object, const char *name, gsize *length)
{
    DioValue value;
    dio_object_peek(object, dio_object_find_field(object, name), &value);
    return dio_bytes_elements(value.array, dio_kind_size(value.kind), length);
}

gboolean dio_osg_node_is_bare(gconstpointer node)
{
    const DioTypeInfo *info = dio_node_type.info;

    for (guint i = 0; i < info->n_fields; i++) {
        if (info->fields[i]->kind != DIO_KIND_TREE && !dio_object_is_default(node, info->fields[i]))
            return FALSE;
    }
    return !dio_osg_keeps_properties(node);
}

DioVec3 dio_osg_get_vec3(const DioOsgRecord *record, const char *name)
{
    double numbers[3];

    dio_osg_value_numbers(dio_osg_record_get(record, name), numbers, 3);
    return dio_vec3(numbers[0], numbers[1], numbers[2]);
}

DioOsgValue dio_osg_vec3(DioVec3 vector)
{
    return dio_osg_numbers((double[]){vector.x, vector.y, vector.z}, 3);
}

/* One that is as near to unit length as six digits allow is left as it was read. */
DioOsgValue dio_osg_rotation(DioRotation rotation)
{
    DioQuat q = {rotation.x, rotation.y, rotation.z, rotation.w};

    if (!(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4))
        q = dio_rotation_to_quat(rotation);
    return dio_osg_numbers((double[]){q.x, q.y, q.z, q.w}, 4);
}

DioOsgValue dio_osg_doubles(const double *numbers, gsize count)
{
    return dio_osg_packed(DIO_OSG_DOUBLE, g_bytes_new(numbers, count * sizeof *numbers));
}

const DioOsgType *dio_osg_get_member_type(const DioOsgType *type, gsize index)
{
    if (type && type->kind == DIO_OSG_TYPE_LIST)
        index = 0;
    return type && index < type->n_members ? type->members[index] : NULL;
}
