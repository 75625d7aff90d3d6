#include "formats/osg/migrate/revive.h"

#include "core/wire.h"
#include "formats/osg/classes/arrays.h"
#include "formats/osg/classes/planes.h"
#include "formats/osg/migrate/leftovers.h"
#include "formats/osg/particles/particles.h"
#include "formats/osg/sim/revive.h"
#include "scene/opaque.h"

typedef struct {
    DioOsgImport *import;
    GHashTable *records; /* owned, by object */
    GPtrArray *parts;    /* owned: kept objects that a revived one may have taken in */
} Revival;

static DioOsgRecord *get_record(Revival *self, DioObject *object);

static DioOsgValue resolve(DioObject *target, gpointer data)
{
    Revival *self = data;

    g_ptr_array_add(self->parts, dio_object_ref(target));
    if (g_str_equal(dio_osg_peek_string(target, "foreign-class"), DIO_OSG_FILE) &&
        dio_object_find_field(target, "file"))
        return dio_osg_text(dio_osg_peek_string(target, "file"), -1);
    return dio_osg_object(dio_osg_record_ref(get_record(self, target)));
}

/* A record that only leads to an object which needs no reading. */
static DioOsgRecord *make_stub(DioObject *object)
{
    const DioOsgMapping *mapping =
        dio_object_is_a(object, &dio_node_type) ? dio_osg_mapping_for_role(DIO_OSG_ROLE_NODE)
        : dio_object_is_opaque(object)          ? dio_osg_mapping_for_opaque(object)
                                                : dio_osg_mapping_for_object(NULL, object);
    DioOsgRecord *record = dio_osg_record_new(dio_osg_mapping_get_class(
        mapping ? mapping : dio_osg_mapping_for_role(DIO_OSG_ROLE_OTHER)));

    record->object = dio_object_ref(object);
    record->is_used = TRUE;
    return record;
}

static void take_fields(DioObject *heir, const DioObject *old)
{
    const DioTypeInfo *info = old->type->info;

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        DioValue value;

        if (dio_object_find_field(heir, field->name) != field || !dio_field_is_authored(field) ||
            g_str_has_prefix(field->name, "foreign-") || dio_object_is_default(old, field) ||
            field == dio_group_children_field())
            continue;
        if (dio_field_is_reference(field)) {
            const DioLinks *links = dio_object_get_links(old, field);
            for (guint at = 0; at < links->length; at++)
                dio_object_link(heir, field->name, dio_links_target(links, at));
        } else {
            dio_object_peek_authored(old, field, &value);
            dio_object_set(heir, field, &value);
        }
    }
}

static DioOsgRecord *get_record(Revival *self, DioObject *object)
{
    DioOsgRecord *record = g_hash_table_lookup(self->records, object);
    if (record)
        return record;

    const DioOsgClass *klass = dio_osg_get_kept_class(object);
    record = klass ? dio_osg_record_new(klass) : make_stub(object);
    g_hash_table_insert(self->records, dio_object_ref(object), record);
    if (!klass)
        return record;

    dio_osg_restore_with(object, record, resolve, self);
    if (dio_object_is_a(object, &dio_group_type) &&
        dio_osg_class_find_property(klass, "Children")) {
        const DioLinks *children = &((DioGroup *) object)->children;
        for (guint i = 0; i < children->length; i++)
            dio_osg_record_append(record, "Children",
                                  dio_osg_object(make_stub(dio_links_target(children, i))));
    }
    if (klass->role == DIO_OSG_ROLE_NODE && dio_object_get_state_set(object))
        dio_osg_record_set(record, "StateSet",
                           dio_osg_object(make_stub(DIO_OBJECT(dio_object_get_state_set(object)))));
    if (object->name)
        dio_osg_record_set(record, "Name", dio_osg_text(object->name, -1));
    if (!dio_osg_import_implements(self->import, record)) {
        record->object = dio_object_ref(object);
        /* An array counts its own uses. */
        record->is_used = !dio_osg_array_get_width(record);
        return record;
    }

    DioObject *heir = dio_osg_import_object(self->import, record);
    take_fields(heir, object);
    dio_osg_succeed(heir, object);
    for (const DioLink *use = heir->users; use; use = use->next_user)
        if (use->owner->type == &dio_state_set_type)
            dio_osg_put_planes_at_first_shape(heir);
    return record;
}

static gboolean is_implemented(const DioOsgClass *klass)
{
    gboolean is_heir;
    return !(dio_osg_mapping_for_reading(klass, &is_heir)->flags & DIO_OSG_KEPT) && !is_heir;
}

gboolean dio_osg_may_revive(const DioScene *scene)
{
    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (DioObject *object; (object = dio_id_iter_next(&iter));) {
        const char *name = object->has_rare ? dio_object_get_foreign_class(object) : NULL;
        const DioOsgClass *klass =
            name && g_hash_table_add(seen, (gpointer) name) ? dio_osg_get_kept_class(object) : NULL;

        if (klass && (is_implemented(klass) || dio_osg_class_has_particles(klass)))
            return TRUE;
    }
    return FALSE;
}

void dio_osg_revive(DioOsgImport *import)
{
    dio_osg_sim_prepare_revival(import);

    DioGraph *graph = dio_scene_get_graph(import->scene);
    g_autoptr(GPtrArray) objects = dio_graph_list(graph, &dio_object_type);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(dio_object_unref);
    g_autoptr(GHashTable) records =
        g_hash_table_new_full(NULL, NULL, dio_object_unref, (GDestroyNotify) dio_osg_record_unref);
    Revival self = {import, records, parts};

    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        const DioOsgClass *klass = object->graph ? dio_osg_get_kept_class(object) : NULL;

        import->has_particles |= klass && dio_osg_class_has_particles(klass);
        if (klass && is_implemented(klass))
            get_record(&self, object);
        else if (object->graph)
            dio_osg_reread_leftovers(import, object, resolve, &self);
    }
    /* A part is listed before its own parts. */
    for (guint i = 0; i < parts->len; i++) {
        DioObject *part = parts->pdata[i];
        if (part->graph && part->n_users == 0 && !dio_object_get_wires_in(part))
            dio_graph_remove(graph, part);
    }
    if (import->has_particles)
        dio_osg_read_particles(import);
}
