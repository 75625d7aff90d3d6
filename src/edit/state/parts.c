#include "edit/state/parts.h"

#include "core/error.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "scene/explain/leaf.h"
#include "scene/nodes/shape.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* Of one type: shown open, and shown one by one. */
#define MAX_OPEN 3
#define MAX_APART 8
#define MAX_DRIVERS 6
#define MAX_JOINT_CHILDREN 64

typedef enum {
    RANK_SUBJECT,
    RANK_USE,
    RANK_LEAF,
    RANK_LIST,
    RANK_GEOMETRY,
    RANK_MATERIAL,
    RANK_OTHER,
    RANK_FRAME, /* only holds other parts, or arrays */
    N_RANKS
} Rank;

typedef struct {
    const DioType *type;
    Rank rank;
    GPtrArray *objects;
} Bucket;

typedef struct {
    GArray *buckets;
    GHashTable *seen;
    gboolean one_subject; /* then the rows of its lists can show what is edited in place */
} Gathering;

static gboolean leads_to_parts(const DioField *field)
{
    return dio_field_is_reference(field) &&
           !(field->flags & (DIO_FIELD_WEAK | DIO_FIELD_TRANSIENT | DIO_FIELD_HIDDEN)) &&
           !dio_type_is_a(field->target, &dio_node_type);
}

static gboolean has_plain_fields(const DioType *type, const DioType *base)
{
    for (guint i = base->info->n_fields; i < type->info->n_fields; i++)
        if (!dio_field_is_reference(type->info->fields[i]))
            return TRUE;
    return FALSE;
}

/* Vertices and keys are seldom edited as lists, so their objects start folded. */
static gboolean has_arrays(const DioType *type)
{
    for (guint i = 0; i < type->info->n_fields; i++)
        if ((type->info->fields[i]->flags &
             (DIO_FIELD_MULTI | DIO_FIELD_ADVANCED | DIO_FIELD_HIDDEN)) == DIO_FIELD_MULTI)
            return TRUE;
    return FALSE;
}

static Rank rank_of(const DioType *type)
{
    if (dio_type_is_a(type, &dio_node_type))
        return has_plain_fields(type, &dio_node_type) ? RANK_LEAF : RANK_FRAME;
    if (dio_type_is_a(type, &dio_geometry_type))
        return has_arrays(type) ? RANK_FRAME : RANK_GEOMETRY;
    if (type == &dio_material_type || type == &dio_physical_material_type)
        return RANK_MATERIAL;
    /* The program's own part leads to their sources. */
    if (!has_plain_fields(type, &dio_object_type) || type == &dio_shader_type)
        return RANK_FRAME;
    if (type->parent == &dio_object_type &&
        type->info->n_fields == dio_object_type.info->n_fields + 1)
        return RANK_LIST;
    return type == &dio_state_set_type ? RANK_FRAME : RANK_OTHER;
}

/* A negative @rank is the type's own. */
static void put(Gathering *self, DioObject *object, int rank)
{
    Bucket *bucket = NULL;

    for (guint i = 0; !bucket && i < self->buckets->len; i++)
        if (g_array_index(self->buckets, Bucket, i).type == object->type)
            bucket = &g_array_index(self->buckets, Bucket, i);
    if (!bucket) {
        const Bucket fresh = {object->type, rank < 0 ? rank_of(object->type) : (Rank) rank,
                              dio_objects_new()};
        g_array_append_val(self->buckets, fresh);
        bucket = &g_array_index(self->buckets, Bucket, self->buckets->len - 1);
    }
    g_ptr_array_add(bucket->objects, dio_object_ref(object));
}

static void gather_references(Gathering *self, const DioObject *object)
{
    const DioTypeInfo *info = object->type->info;

    for (guint f = 0; f < info->n_fields; f++) {
        if (!leads_to_parts(info->fields[f]) ||
            (self->one_subject && info->fields[f]->flags & DIO_FIELD_IN_PLACE))
            continue;

        const DioLinks *links = dio_object_get_links(object, info->fields[f]);
        for (guint i = 0; i < links->length; i++) {
            DioObject *target = dio_links_target(links, i);
            if (g_hash_table_add(self->seen, target)) {
                put(self, target, -1);
                gather_references(self, target);
            }
        }
    }
}

/* The one shape among a transform's children: the body of a joint that has further joints. */
static DioLink *find_body(DioNode *node)
{
    const DioLinks *children = dio_node_get_children(node);
    DioLink *body = NULL;

    for (guint i = 0; i < children->length && children->length <= MAX_JOINT_CHILDREN; i++) {
        if (!dio_object_is_a(dio_links_target(children, i), &dio_shape_type))
            continue;
        if (body)
            return NULL;
        body = dio_links_at(children, i);
    }
    return body;
}

static DioLink *link_towards_leaf(DioObject *object)
{
    if (!dio_object_is_a(object, &dio_node_type))
        return NULL;
    if (dio_node_get_only_leaf(DIO_NODE(object)))
        return dio_node_get_only_child(DIO_NODE(object));
    return dio_object_is_a(object, &dio_transform_type) ? find_body(DIO_NODE(object)) : NULL;
}

static void gather_subject(Gathering *self, DioObject *subject)
{
    gather_references(self, subject);
    for (const DioLink *link = link_towards_leaf(subject);
         link && g_hash_table_add(self->seen, link->target);) {
        DioObject *node = link->target;
        gather_references(self, node);
        link = dio_node_get_only_child(DIO_NODE(node));
        if (!link)
            put(self, node, -1);
    }
}

static void clear_part(gpointer part)
{
    g_ptr_array_unref(((DioSubjectPart *) part)->objects);
}

static void add_parts(GArray *parts, const Bucket *bucket, gboolean one_subject)
{
    const guint n = bucket->objects->len;
    /* Variables of different names are never edited together. */
    const gboolean are_variables =
        (bucket->type == &dio_uniform_type || bucket->type == &dio_define_type) &&
        n > (one_subject ? MAX_OPEN : 1);
    DioSubjectPart part = {bucket->type, NULL, bucket->rank == RANK_FRAME,
                           (one_subject && bucket->rank == RANK_LIST) || are_variables};

    if (!one_subject || n > MAX_APART || part.listed) {
        part.objects = g_ptr_array_ref(bucket->objects);
        part.folded |= one_subject && !part.listed;
        g_array_append_val(parts, part);
        return;
    }
    for (guint i = 0; i < n; i++) {
        part.folded |= i >= MAX_OPEN;
        part.objects = dio_objects_new_one(bucket->objects->pdata[i]);
        g_array_append_val(parts, part);
    }
}

/* So that a point light and a spot light take one colour together. Returns its type, or NULL if
 * the subjects have only one. */
static const DioType *add_common_part(GArray *parts, const GPtrArray *subjects)
{
    const DioType *first = DIO_OBJECT(subjects->pdata[0])->type;
    DioSubjectPart part = {first};
    gboolean differ = FALSE;

    for (guint i = 1; i < subjects->len; i++) {
        differ |= DIO_OBJECT(subjects->pdata[i])->type != first;
        while (!dio_object_is_a(subjects->pdata[i], part.type))
            part.type = part.type->parent;
    }
    if (!differ)
        return NULL;
    part.objects = dio_objects_new_from(subjects);
    g_array_append_val(parts, part);
    return part.type;
}

/* Inserts at most @room of them at @index, and returns how many. */
static guint insert_drivers(GArray *parts, guint index, const DioObject *object, GHashTable *seen,
                            guint room)
{
    guint n = 0;

    /* The newest wire is met first, and ends up last. */
    for (const DioWire *wire = dio_object_get_wires_in(object); wire && n < room;
         wire = wire->next_in) {
        DioObject *source = wire->source.object;
        if (!source->type->evaluate || !g_hash_table_add(seen, source))
            continue;

        const DioSubjectPart part = {source->type, dio_objects_new_one(source),
                                     has_arrays(source->type)};
        g_array_insert_val(parts, index, part);
        n++;
    }
    for (const DioField *const *field = object->type->info->references; *field; field++) {
        const DioLinks *links = dio_object_get_links(object, *field);
        for (guint i = 0; (*field)->flags & DIO_FIELD_IN_PLACE && i < links->length; i++)
            n += insert_drivers(parts, index + n, dio_links_target(links, i), seen, room - n);
    }
    return n;
}

/* Each follows the part that it drives, and is followed by its own drivers. */
static void add_drivers(GArray *parts, GHashTable *seen)
{
    guint room = MAX_DRIVERS;

    for (guint i = 0; i < parts->len; i++) {
        const DioSubjectPart part = g_array_index(parts, DioSubjectPart, i);
        guint index = i + 1;

        for (guint k = 0; k < part.objects->len && (part.listed || part.objects->len == 1); k++) {
            const guint n = insert_drivers(parts, index, part.objects->pdata[k], seen, room);
            index += n;
            room -= n;
        }
    }
}

GArray *dio_subjects_list_parts(const GPtrArray *subjects, const GPtrArray *paths)
{
    g_autoptr(GArray) buckets = g_array_new(FALSE, FALSE, sizeof(Bucket));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Gathering gathering = {buckets, seen, subjects->len == 1};
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(DioSubjectPart));

    g_array_set_clear_func(parts, clear_part);
    for (guint i = 0; i < subjects->len; i++) {
        /* A group is never a part of another subject. */
        if (!dio_object_is_a(subjects->pdata[i], &dio_group_type))
            g_hash_table_add(seen, subjects->pdata[i]);
        put(&gathering, subjects->pdata[i], RANK_SUBJECT);
    }
    for (guint i = paths ? paths->len : 0; i-- > 0;) {
        DioUse *use = ((DioPath *) paths->pdata[i])->link->use;
        if (use && use->object.type != &dio_use_type && g_hash_table_add(seen, use))
            put(&gathering, &use->object, RANK_USE);
    }
    for (guint i = 0; i < subjects->len; i++)
        gather_subject(&gathering, subjects->pdata[i]);

    const DioType *common = add_common_part(parts, subjects);
    for (Rank rank = 0; rank < N_RANKS; rank++) {
        for (guint i = 0; i < buckets->len; i++) {
            const Bucket *bucket = &g_array_index(buckets, Bucket, i);
            if (bucket->rank != rank)
                continue;
            if (bucket->type != common)
                add_parts(parts, bucket, subjects->len == 1);
            g_ptr_array_unref(bucket->objects);
        }
    }
    if (subjects->len == 1)
        add_drivers(parts, seen);
    return parts;
}

const DioField *dio_object_get_listed_field(gconstpointer self)
{
    const DioType *type = DIO_OBJECT(self)->type;

    if (type != &dio_uniform_type)
        return type->fields;

    const DioField *elements = dio_type_find_field(type, "elements");
    return dio_object_is_default(self, elements) ? dio_type_find_field(type, "value") : elements;
}

static guint count_uses_of_owner(const DioObject *owner)
{
    if (dio_object_is_a(owner, &dio_node_type) && dio_node_get_class(DIO_NODE(owner))->children)
        return 1;

    const guint count = dio_object_count_uses(owner);
    return MAX(count, 1);
}

guint dio_object_count_uses(gconstpointer self)
{
    const DioObject *object = self;
    guint64 count = 0;

    if (dio_object_is_a(object, &dio_node_type))
        return object->n_users;
    for (const DioLink *link = object->users; link && count < G_MAXUINT; link = link->next_user)
        if (dio_link_is_owning(link))
            count += count_uses_of_owner(link->owner);
    return (guint) MIN(count, G_MAXUINT);
}

static gboolean find_way(DioObject *from, const DioObject *object, DioLink **shared);

static gboolean find_way_through(DioLink *link, const DioObject *object, DioLink **shared)
{
    if (!find_way(link->target, object, shared))
        return FALSE;
    if (link->target->n_users > 1)
        *shared = link;
    return TRUE;
}

/* Whether @object is among the parts of @from. *@shared becomes the first link on the way whose
 * target has other users. */
static gboolean find_way(DioObject *from, const DioObject *object, DioLink **shared)
{
    const DioTypeInfo *info = from->type->info;

    if (from == object)
        return TRUE;
    for (guint f = 0; f < info->n_fields; f++) {
        if (!leads_to_parts(info->fields[f]))
            continue;

        const DioLinks *links = dio_object_get_links(from, info->fields[f]);
        for (guint i = 0; i < links->length; i++)
            if (find_way_through(dio_links_at(links, i), object, shared))
                return TRUE;
    }

    DioLink *child = link_towards_leaf(from);
    return child && find_way_through(child, object, shared);
}

/* Which use of a shared node is meant, only its path says. */
static gboolean unshare_subjects(DioDocument *self, const GPtrArray *subjects,
                                 const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(paths);

    if (!dio_objects_equal(nodes, subjects))
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("Select the instance that is to be made unique"));
    return dio_edit_make_paths_unique(self, paths, error);
}

gboolean dio_edit_unshare(DioDocument *self, const GPtrArray *subjects, const GPtrArray *paths,
                          gpointer object, GError **error)
{
    gboolean succeeded = TRUE;
    gboolean subject_is_shared = FALSE;

    dio_document_begin(self, _("Make Unique"));
    for (guint i = 0; succeeded && i < subjects->len; i++) {
        DioObject *subject = subjects->pdata[i];
        DioLink *shared = NULL;
        if (!find_way(subject, object, &shared))
            continue;
        if (shared)
            succeeded = dio_edit_make_unique(self, shared, error) != NULL;
        else
            subject_is_shared |= subject->n_users > 1;
    }
    if (succeeded && subject_is_shared)
        succeeded = unshare_subjects(self, subjects, paths, error);
    return dio_document_end(self, succeeded);
}
