/* One record into one object. */
#include "formats/osg/map/import.h"

#include "formats/osg/map/motion.h"
#include "formats/osg/particles/particles.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/group.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* What is known of a class once it has been met. */
struct DioOsgRoute {
    const DioOsgMapping *mapping;
    gboolean is_heir;
    const DioOsgPlan *plan; /* for the mapping's own type */
};

gpointer dio_osg_create(DioOsgImport *self, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(self->scene), type);
}

void dio_osg_note(DioOsgFrame *frame, const char *key, DioOsgValue value)
{
    g_assert(frame->n_notes < DIO_OSG_MAX_NOTES);
    if (value.form != DIO_OSG_NOTHING)
        frame->notes[frame->n_notes++] = (DioOsgNote){key, value};
}

static void read_common(DioOsgImport *self, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;
    DioObject *object = frame->object;
    const DioOsgRole role = record->klass->role;
    DioOsgValue name = dio_osg_record_steal(record, "Name");

    if (name.form == DIO_OSG_TEXT && *name.text)
        object->name = name.text;
    else
        dio_osg_value_clear(&name);
    if (role != DIO_OSG_ROLE_NODE && role != DIO_OSG_ROLE_DRAWABLE)
        return;

    const DioOsgValue mask = dio_osg_record_steal(record, "NodeMask");
    if (mask.form == DIO_OSG_NUMBER) {
        DioValue value = {.kind = DIO_KIND_MASK};
        dio_osg_scalar_set(DIO_OSG_UINT32, &value.mask, 0, mask.number);
        dio_object_set_named(object, "mask", &value);
    }

    DioOsgRecord *state = dio_osg_record_get_record(record, "StateSet");
    if (state && dio_osg_import_object(self, state)->type == &dio_state_set_type) {
        dio_object_link(object, "state", state->object);
        dio_osg_record_reset(record, "StateSet");
    }
    if (dio_osg_record_find(record, "UserDataContainer") && dio_object_is_a(object, &dio_node_type))
        dio_osg_read_user_data(self, frame);
}

static void name_class(DioOsgImport *self, DioOsgFrame *frame)
{
    const char *name = dio_osg_record_get_class_name(frame->record);

    self->has_particles |= dio_osg_class_has_particles(frame->record->klass);
    if (dio_osg_record_find(frame->record, "Class"))
        dio_osg_note(frame, "syntax", dio_osg_text(self->reading.syntax->extension, -1));
    if (g_str_has_prefix(name, "osg::") && name[strlen("osg::")])
        name += strlen("osg::");
    dio_object_set_named(frame->object, "foreign-class", &DIO_VALUE_STRING(name));
}

static struct DioOsgRoute find_route(DioOsgImport *self, const DioOsgRecord *record,
                                     const DioType **type)
{
    const DioOsgClass *klass = record->klass;

    if (!self->routes) {
        guint n_classes;
        dio_osg_class_list(&n_classes);
        self->routes = g_new0(struct DioOsgRoute, n_classes);
    }

    struct DioOsgRoute *known = &self->routes[klass->number];
    if (!known->mapping)
        known->mapping = dio_osg_mapping_for_reading(klass, &known->is_heir);

    struct DioOsgRoute route = *known;
    *type = dio_osg_record_find(record, "Class") ? NULL
            : route.mapping->choose              ? route.mapping->choose(record)
                                                 : route.mapping->type;
    if (!*type) {
        route = (struct DioOsgRoute){dio_osg_mapping_for_role(klass->role), TRUE};
        *type = route.mapping->type;
    } else if (*type != route.mapping->type) {
        route.mapping = dio_osg_mapping_for_type(route.mapping, *type);
    }

    const gboolean is_usual = route.mapping == known->mapping && *type == route.mapping->type;
    if (!is_usual || !route.plan)
        route.plan = dio_osg_plan_get(self->plans, route.mapping, klass, *type);
    if (is_usual)
        known->plan = route.plan;
    return route;
}

gboolean dio_osg_import_implements(DioOsgImport *self, const DioOsgRecord *record)
{
    const DioType *type;
    const struct DioOsgRoute route = find_route(self, record, &type);

    return !route.is_heir && !(route.mapping->flags & DIO_OSG_KEPT);
}

/* Bounds cost half as much while an object's data is still in the processor's cache. */
static void measure_early(DioObject *object)
{
    if (object->type == &dio_shape_type) {
        const DioLinks *geometry = &((DioShape *) object)->geometry;

        for (guint i = 0; i < geometry->length; i++)
            if (DIO_OBJECT(dio_links_target(geometry, i))->type != &dio_mesh_type)
                return;
    } else if (object->type == &dio_transform_type && !object->extra) {
        const DioLinks *children = dio_node_get_children(DIO_NODE(object));

        if (children->length != 1 ||
            DIO_OBJECT(dio_links_target(children, 0))->flags & DIO_OBJECT_STALE)
            return;
    } else {
        return;
    }
    dio_node_refresh(DIO_NODE(object));
}

/* Empties @record. Returns the object, borrowed. */
static DioObject *convert(DioOsgImport *self, DioOsgRecord *record)
{
    const DioType *type;
    const struct DioOsgRoute route = find_route(self, record, &type);
    DioOsgFrame frame;

    frame.record = record;
    frame.object = frame.product = dio_osg_create(self, type);
    frame.n_notes = 0;
    if (route.is_heir || route.mapping->flags & DIO_OSG_KEPT)
        name_class(self, &frame);
    else if (route.mapping->flags & DIO_OSG_VARIANT)
        dio_osg_note(&frame, "class", dio_osg_text(record->klass->name, -1));

    const gboolean has_callback = dio_osg_record_find(record, "UpdateCallback") != NULL;
    if (has_callback)
        dio_osg_prepare_motion(&frame);
    read_common(self, &frame);
    dio_osg_plan_read(route.plan, record, frame.object);
    if (route.mapping->read)
        route.mapping->read(self, &frame);
    if (dio_osg_record_find(record, "Children") && dio_type_is_a(type, &dio_group_type))
        dio_osg_link_children(self, &frame);
    if (has_callback)
        dio_osg_read_motion(self, &frame);

    dio_osg_keep(self, frame.object, record, frame.notes, frame.n_notes);
    for (guint i = 0; i < frame.n_notes; i++)
        dio_osg_value_clear(&frame.notes[i].value);
    dio_osg_record_reset_all(record);
    if (!has_callback)
        measure_early(frame.object);
    return frame.product;
}

static gboolean is_made_at_once(const DioOsgRecord *record)
{
    return record->klass->role != DIO_OSG_ROLE_OTHER &&
           record->klass->role != DIO_OSG_ROLE_ATTRIBUTE;
}

void dio_osg_import_complete(DioOsgReading *reading, DioOsgRecord *record)
{
    DioOsgImport *self = (DioOsgImport *) reading;

    if (is_made_at_once(record) && !record->object) {
        record->object = dio_object_ref(convert(self, record));
        self->n_unused++;
    }
}

DioObject *dio_osg_import_object(DioOsgImport *self, DioOsgRecord *record)
{
    if (record->object && is_made_at_once(record) && !record->is_used)
        self->n_unused--;
    if (is_made_at_once(record))
        record->is_used = TRUE;
    if (record->object)
        return record->object;

    /* What is kept here may be a part of something else, which will want it whole. */
    const gboolean may_be_part =
        record->klass->role == DIO_OSG_ROLE_OTHER || dio_osg_record_is(record, "osg::Light");
    g_autoptr(DioOsgRecord) own =
        may_be_part ? dio_osg_record_recast(record, record->klass) : dio_osg_record_ref(record);

    own->is_used = TRUE;
    return record->object = dio_object_ref(convert(self, own));
}

DioOsgValue dio_osg_import_helper(DioOsgImport *self, DioOsgRecord *record)
{
    if (!record->object) {
        DioObject *helper = dio_osg_create(self, &dio_opaque_type);
        DioOsgNote note = {"class", dio_osg_text(record->klass->name, -1)};

        dio_object_set_named(helper, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_HELPER));
        dio_osg_keep(self, helper, record, &note, 1);
        dio_osg_value_clear(&note.value);
        record->object = dio_object_ref(helper);
    }
    return dio_osg_object(dio_osg_record_ref(record));
}

/* An unknown class takes its role from where it is first met. Elsewhere, another object stands in
 * for it, so that it is still written once. */
static DioObject *make_alias(DioOsgImport *self, DioObject *object, DioOsgRole role)
{
    DioObject *alias = dio_osg_create(self, dio_osg_mapping_for_role(role)->type);

    dio_object_set_named(alias, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_ALIAS));
    dio_object_link(alias, "foreign-objects", object);
    return alias;
}

static DioObject *wrap_drawable(DioOsgImport *self, DioObject *geometry)
{
    DioObject *shape = dio_osg_create(
        self, geometry->type == &dio_rigged_mesh_type ? &dio_rigged_shape_type : &dio_shape_type);

    dio_object_link(shape, "geometry", geometry);
    return shape;
}

DioObject *dio_osg_import_member(DioOsgImport *self, const DioOsgFrame *frame,
                                 const DioOsgValue *item, DioOsgRole role)
{
    if (item->form == DIO_OSG_OUTER)
        dio_osg_problem(self, frame, _("a %s would contain itself; that use was left out"),
                        item->outer);
    if (item->form != DIO_OSG_RECORD)
        return NULL;

    DioObject *object = dio_osg_import_object(self, item->record);
    const DioOsgRole own = item->record->klass->role;

    if (own == role)
        return object;
    if (own == DIO_OSG_ROLE_DRAWABLE && role == DIO_OSG_ROLE_NODE)
        return dio_object_is_a(object, &dio_node_type) ? object : wrap_drawable(self, object);
    if (dio_osg_has_kept(object, "Class"))
        return make_alias(self, object, role);

    self->has_strays = TRUE;
    dio_osg_problem(self, frame, _("a %s does not belong in this %s, and was left out"),
                    item->record->klass->name, dio_osg_record_get_class_name(frame->record));
    return NULL;
}

const DioLinks *dio_osg_link_members(DioOsgImport *self, DioOsgFrame *frame, const char *property,
                                     const char *name, DioOsgRole role)
{
    g_auto(DioOsgValue) members = dio_osg_record_steal(frame->record, property);
    const DioField *field = dio_object_find_field(frame->object, name);
    const DioLinks *links = dio_object_get_links(frame->object, field);
    const guint room = members.form == DIO_OSG_LIST ? members.length : 0;
    DioLink *one, **added = room > 1 ? g_new(DioLink *, room) : &one;
    guint count = 0;

    for (guint i = 0; i < room; i++) {
        DioObject *member = dio_osg_import_member(self, frame, &members.items[i], role);
        if (!member)
            continue;

        if (members.items[i].record->klass->role == DIO_OSG_ROLE_DRAWABLE &&
            g_str_equal(property, "Children"))
            dio_osg_set_note(self, member, "drawable", dio_osg_number(TRUE));
        added[count++] = dio_link_new(frame->object, field, member);
    }
    /* One splice, so that the list has no room to spare. */
    dio_object_splice(frame->object, field, links->length, 0, added, count);
    for (guint i = 0; i < count; i++)
        dio_link_unref(added[i]);
    if (room > 1)
        g_free(added);
    return links;
}

const DioLinks *dio_osg_link_children(DioOsgImport *self, DioOsgFrame *frame)
{
    return dio_osg_link_members(self, frame, "Children", "children", DIO_OSG_ROLE_NODE);
}

static gboolean link_if_typed(DioOsgImport *self, DioOsgFrame *frame, const DioOsgValue *item,
                              const char *name)
{
    DioObject *object =
        item->form == DIO_OSG_RECORD ? dio_osg_import_object(self, item->record) : NULL;

    if (!dio_object_is_a(object, dio_object_find_field(frame->object, name)->target))
        return FALSE;
    dio_object_link(frame->object, name, object);
    return TRUE;
}

void dio_osg_link_typed(DioOsgImport *self, DioOsgFrame *frame, const char *property,
                        const char *name)
{
    g_auto(DioOsgValue) value = dio_osg_record_steal(frame->record, property);

    if (value.form != DIO_OSG_LIST && !link_if_typed(self, frame, &value, name))
        dio_osg_record_set(frame->record, property, dio_osg_value_copy(&value));
    for (guint i = 0; value.form == DIO_OSG_LIST && i < value.length; i++)
        if (!link_if_typed(self, frame, &value.items[i], name))
            dio_osg_record_append(frame->record, property, dio_osg_value_copy(&value.items[i]));
}

void dio_osg_keep_surplus(DioOsgFrame *frame, const char *property, gsize count)
{
    g_auto(DioOsgValue) list = dio_osg_record_steal(frame->record, property);

    if (list.form != DIO_OSG_PACKED || dio_osg_value_count(&list) <= count)
        return;

    const gsize start = count * dio_osg_scalar_size(list.scalar);
    dio_osg_record_set(
        frame->record, property,
        dio_osg_packed(list.scalar, g_bytes_new_from_bytes(list.packed, start,
                                                           g_bytes_get_size(list.packed) - start)));
}

void dio_osg_read_part(DioOsgImport *self, DioOsgFrame *frame, const DioOsgRecord *part,
                       const char *key)
{
    const DioOsgMapping *mapping = dio_osg_mapping_for_part(part->klass->name);
    g_autoptr(DioOsgRecord) rest = dio_osg_record_recast(part, part->klass);

    dio_osg_plan_read(dio_osg_plan_get(self->plans, mapping, part->klass, frame->object->type),
                      rest, frame->object);
    if (rest->n_entries > 0)
        dio_osg_note(frame, key, dio_osg_object(g_steal_pointer(&rest)));
}
