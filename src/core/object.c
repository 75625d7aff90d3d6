#include "core/error.h"
#include "core/limits.h"
#include "core/private.h"
#include "core/text.h"
#include "core/tree.h"

#include <glib/gi18n-lib.h>

#define UNSEEN (DIO_FIELD_RARE | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN)

enum { NAME, FOREIGN_CLASS, FOREIGN_PROPERTIES };

static const DioField fields[] = {
    {DIO_FIELD("name", STRING, DioObject, name), .label = N_("Name"),
     .tooltip = N_("What the object is called"), .flags = DIO_FIELD_FIXED},
    {.name = "foreign-class",
     .kind = DIO_KIND_STRING,
     .label = N_("Original Class"),
     .tooltip = N_("Its class in the file that it came from"),
     .flags = UNSEEN},
    {.name = "foreign-properties",
     .kind = DIO_KIND_TREE,
     .label = N_("Original Properties"),
     .tooltip = N_("What the file that it came from said, and Diorama does not use"),
     .flags = UNSEEN},
    {.name = "foreign-objects",
     .kind = DIO_KIND_REFERENCE,
     .label = N_("Original Objects"),
     .tooltip = N_("The objects that the original properties refer to"),
     .flags = UNSEEN | DIO_FIELD_MULTI,
     .target = &dio_object_type},
    {.name = "canvas",
     .kind = DIO_KIND_VEC2,
     .label = N_("Canvas Position"),
     .tooltip = N_("Where it lies among the connections; at 0, 0 it is placed automatically"),
     .flags = UNSEEN},
    {0},
};

const DioType dio_object_type = {
    DIO_TYPE("Object", DioObject, NULL),
    .label = N_("Object"),
    .description = N_("Anything with fields"),
    .icon = "dio-object-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
    .fields = fields,
};

static int n_live;

gpointer dio_object_new(const DioType *type)
{
    const DioTypeInfo *info = type->info;
    g_assert(info->prototype && !(type->flags & DIO_TYPE_ABSTRACT));
    DioObject *self = g_memdup2(info->prototype, type->size);
    for (guint i = 0; info->has_text_defaults && i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (field->initial_text && !(field->flags & DIO_FIELD_RARE)) {
            DioValue initial;
            dio_object_peek_default(self, field, &initial);
            dio_storage_set(field, dio_object_find_storage(self, field), &initial);
        }
    }
    g_atomic_int_inc(&n_live);
    return self;
}

gpointer dio_object_ref(gpointer self)
{
    DIO_OBJECT(self)->refs++;
    return self;
}

/* Not a field, but stored like a rare one: a GTree of the keys that are not understood. */
static const DioField kept_keys = {.kind = DIO_KIND_STRING, .flags = DIO_FIELD_RARE};

static void free_extra(DioExtra *extra)
{
    g_assert(!extra->wires_in && !extra->wires_out);
    for (DioRare *rare = extra->rare, *next; rare; rare = next) {
        next = rare->next;
        dio_storage_clear(rare->field, rare->storage);
        g_free(rare);
    }
    g_free(extra);
}

void dio_object_unref(gpointer self)
{
    DioObject *object = self;
    if (--object->refs > 0)
        return;

    for (const DioType *type = object->type; type; type = type->parent)
        if (type->finalize)
            type->finalize(object);
    /* Only weak links can still point here. */
    while (object->users) {
        const DioLink *link = object->users;
        dio_object_splice(link->owner, dio_link_get_field(link), dio_link_get_index(link), 1, NULL,
                          0);
    }
    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        if (!(field->flags & DIO_FIELD_RARE))
            dio_storage_clear(field, (char *) object + field->offset);
    }
    GTree **kept = dio_object_find_storage(object, &kept_keys);
    if (kept)
        g_clear_pointer(kept, g_tree_unref);
    if (object->extra)
        free_extra(object->extra);
    g_free(object->id);
    g_free(object);
    g_atomic_int_add(&n_live, -1);
}

gsize dio_object_count_live(void)
{
    return (gsize) g_atomic_int_get(&n_live);
}

int dio_object_compare_ids(gconstpointer a, gconstpointer b)
{
    return g_strcmp0((*(DioObject *const *) a)->id, (*(DioObject *const *) b)->id);
}

const char *dio_object_get_foreign_class(gconstpointer self)
{
    char *const *name = dio_object_find_storage(self, &fields[FOREIGN_CLASS]);
    return name && *name && **name != '(' ? *name : NULL;
}

GVariant *dio_object_get_foreign_properties(gconstpointer self)
{
    GVariant *const *tree = dio_object_find_storage(self, &fields[FOREIGN_PROPERTIES]);
    return tree ? *tree : NULL;
}

const char *dio_object_get_label(gconstpointer self)
{
    const DioObject *object = self;
    if (object->name && *object->name)
        return dio_text_show(object->name);
    if (dio_object_get_foreign_class(self))
        return dio_text_show(dio_object_get_foreign_class(self));
    GTree *kept = dio_object_get_kept(self);
    return kept && object->id && g_tree_lookup(kept, "type") ? object->id : _(object->type->label);
}

const char *dio_object_get_handle(gconstpointer self)
{
    const DioObject *object = self;
    if (object->name && *object->name)
        return dio_text_show(object->name);
    return object->id ? object->id : object->type->name;
}

DioKind dio_object_get_kind(gconstpointer self, const DioField *field)
{
    if (field->kind != DIO_KIND_VARIANT)
        return field->kind;
    const DioObject *object = self;
    const DioField *retypes = object->type->info->retypes;
    const gint32 *choice = dio_object_find_storage(object, retypes);
    return retypes->kinds ? retypes->kinds[*choice]
                          : dio_value_type_to_kind((DioValueType) *choice);
}

void dio_object_peek_authored(gconstpointer self, const DioField *field, DioValue *out)
{
    const DioInput *input = dio_object_find_input(self, field);
    if (input)
        dio_storage_peek(field, input->authored, out);
    else
        dio_object_peek_stored(self, field, out);
}

void dio_object_peek(gpointer self, const DioField *field, DioValue *out)
{
    dio_pull(self, field);
    dio_object_peek_stored(self, field, out);
}

void dio_object_peek_default(gconstpointer self, const DioField *field, DioValue *out)
{
    dio_field_peek_default(field, dio_object_get_kind(self, field), out);
}

gboolean dio_object_is_default(gconstpointer self, const DioField *field)
{
    if (!dio_object_find_storage(self, field))
        return TRUE;
    if (dio_field_is_reference(field))
        return dio_object_get_links(self, field)->length == 0;
    DioValue value, initial;
    dio_object_peek_authored(self, field, &value);
    dio_object_peek_default(self, field, &initial);
    return dio_value_equal(&value, &initial);
}

static gboolean accepts_element(const DioField *field, const DioValue *value, GError **error)
{
    if (value->kind == DIO_KIND_TREE && !dio_tree_is_valid(value->tree))
        return dio_fail(error, DIO_ERROR_VALUE, _("expected a tree of properties, at most %d deep"),
                        DIO_MAX_TREE_DEPTH);
    if (value->kind == DIO_KIND_ENUM && (guint) value->integer >= dio_choices_count(field->choices))
        return dio_fail(error, DIO_ERROR_VALUE, _("%d is not one of its choices"), value->integer);
    if (value->kind == DIO_KIND_TABLE) {
        const guint n_choices = dio_choices_count(field->choices);
        for (guint i = 0; i < DIO_TABLE_SIZE; i++)
            if (value->table[i] >= n_choices)
                return dio_fail(error, DIO_ERROR_VALUE, _("%d is not one of its choices"),
                                value->table[i]);
    }
    for (guint i = 0; field->hard.min != field->hard.max && i < dio_kind_components(value->kind);
         i++) {
        const double number = dio_value_get_component(value, i);
        if (number < field->hard.min)
            return dio_fail(error, DIO_ERROR_VALUE, _("%g is below the least allowed, %g"), number,
                            field->hard.min);
        if (number > field->hard.max)
            return dio_fail(error, DIO_ERROR_VALUE, _("%g is above the most allowed, %g"), number,
                            field->hard.max);
    }
    return TRUE;
}

gboolean dio_object_accepts(gconstpointer self, const DioField *field, const DioValue *value,
                            GError **error)
{
    const DioKind kind = dio_object_get_kind(self, field);
    if (field->flags & (DIO_FIELD_OUTPUT | DIO_FIELD_TIME))
        return dio_fail(error, DIO_ERROR_REFUSED, _("it is computed, and cannot be set"));
    if (value->kind != kind || !value->is_array != !(field->flags & DIO_FIELD_MULTI))
        return dio_fail(error, DIO_ERROR_VALUE, _("expected a value of type %s"),
                        dio_kind_name(kind));
    if (!dio_value_is_finite(value))
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("it holds something that is not a finite number"));
    if (!value->is_array)
        return accepts_element(field, value, error);

    const gsize length = dio_value_get_length(value);
    if (length * dio_kind_size(kind) > DIO_MAX_ARRAY_BYTES)
        return dio_fail(error, DIO_ERROR_LIMIT, _("the array is larger than %u bytes"),
                        DIO_MAX_ARRAY_BYTES);
    const gboolean limited = kind == DIO_KIND_ENUM || field->hard.min != field->hard.max;
    for (gsize i = 0; limited && i < length; i++) {
        DioValue element;
        dio_value_peek_element(value, i, &element);
        if (!accepts_element(field, &element, error))
            return FALSE;
    }
    return TRUE;
}

static void retype_storage(const DioField *field, gpointer storage, DioKind kind)
{
    DioValue old, initial;
    g_auto(DioValue) converted = {0};
    dio_storage_peek(field, storage, &old);
    dio_field_peek_default(field, old.kind, &initial);
    const gboolean was_default = dio_value_equal(&old, &initial);
    dio_field_peek_default(field, kind, &initial);
    dio_value_convert(&old, kind, &converted);
    dio_storage_set(field, storage, was_default ? &initial : &converted);
}

static void retype(DioObject *self)
{
    for (guint i = 0; i < self->type->info->n_fields; i++) {
        const DioField *field = self->type->info->fields[i];
        if (field->kind != DIO_KIND_VARIANT)
            continue;
        const DioKind kind = dio_object_get_kind(self, field);
        gpointer storage = dio_object_find_storage(self, field);
        DioInput *input = dio_object_find_input(self, field);
        if (storage)
            retype_storage(field, storage, kind);
        if (input)
            retype_storage(field, input->authored, kind);
        dio_object_edited(self, field);
    }
}

gboolean dio_object_set(gpointer self, const DioField *field, const DioValue *value)
{
    g_return_val_if_fail(value->kind == dio_object_get_kind(self, field), FALSE);
    g_return_val_if_fail(!value->is_array == !(field->flags & DIO_FIELD_MULTI), FALSE);

    if (!dio_object_find_storage(self, field)) {
        DioValue initial;
        dio_object_peek_default(self, field, &initial);
        if (dio_value_equal(value, &initial))
            return FALSE;
    }
    DioInput *input = dio_object_find_input(self, field);
    if (!dio_storage_set(field, input ? input->authored : dio_object_ensure_storage(self, field),
                         value))
        return FALSE;
    if (field->flags & DIO_FIELD_RETYPES)
        retype(self);
    dio_object_edited(self, field);
    return TRUE;
}

void dio_object_set_named(gpointer self, const char *name, const DioValue *value)
{
    const DioField *field = dio_object_find_field(self, name);
    g_return_if_fail(field != NULL);
    g_auto(DioValue) converted = {0};
    if (dio_value_convert(value, dio_object_get_kind(self, field), &converted))
        dio_object_set(self, field, &converted);
    else
        g_critical("%s.%s cannot hold a %s", DIO_OBJECT(self)->type->name, name,
                   dio_kind_name(value->kind));
}

void dio_object_notify(DioObject *self, const DioField *field)
{
    for (const DioType *type = self->type; type; type = type->parent)
        if (type->changed)
            type->changed(self, field);
    if (field->kind == DIO_KIND_FILE || field->kind == DIO_KIND_BYTE)
        dio_object_refile(self);
    dio_object_touch(self, field->effect);
}

void dio_object_edited(DioObject *self, const DioField *field)
{
    DioInput *input = dio_object_find_input(self, field);
    if (self->graph)
        self->graph->edit_revision++;
    dio_object_notify(self, field);
    if (input)
        dio_input_push_dirty(input);
    else
        dio_push_dirty(self, field);
}

/* The recursion is bounded by DIO_MAX_DEPTH in each file. */
static void mark_users_stale(const DioObject *self)
{
    for (const DioLink *link = self->users; link; link = link->next_user) {
        DioObject *user = link->owner;
        if (user->type->info->lazy) {
            if (!dio_link_is_dormant_wire(link))
                dio_push_dirty(user, NULL);
        } else if (dio_link_get_field(link)->effect == DIO_EFFECT_BOUNDS &&
                   !(user->flags & DIO_OBJECT_STALE) &&
                   !(dio_link_get_field(link)->flags & DIO_FIELD_WEAK)) {
            user->flags |= DIO_OBJECT_STALE;
            user->revision++;
            mark_users_stale(user);
        }
    }
}

void dio_object_mark_stale(gpointer self)
{
    DioObject *object = self;
    object->flags |= DIO_OBJECT_STALE;
    object->revision++;
    mark_users_stale(object);
}

void dio_object_touch(gpointer self, DioEffect effect)
{
    DioObject *object = self;
    if (effect == DIO_EFFECT_BOUNDS)
        dio_object_mark_stale(object);
    else
        object->revision++;
    if (object->graph && effect != DIO_EFFECT_NONE) {
        object->graph->revision++;
        object->graph->look_revision += effect == DIO_EFFECT_LOOK;
    }
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer data)
{
    return strcmp(a, b);
}

void dio_object_keep(gpointer self, const char *key, const char *json)
{
    if (!json && !dio_object_get_kept(self))
        return;
    GTree **kept = dio_object_ensure_storage(self, &kept_keys);
    if (!*kept)
        *kept = g_tree_new_full(compare_keys, NULL, g_free, g_free);
    if (json)
        g_tree_replace(*kept, g_strdup(key), g_strdup(json));
    else if (g_tree_remove(*kept, key) && g_tree_nnodes(*kept) == 0)
        g_clear_pointer(kept, g_tree_unref);
}

GTree *dio_object_get_kept(gconstpointer self)
{
    GTree *const *kept = dio_object_find_storage(self, &kept_keys);
    return kept ? *kept : NULL;
}

static void copy_field(const DioObject *from, DioObject *to, const DioField *field)
{
    if (dio_field_is_reference(field) || !dio_field_is_authored(field) ||
        !dio_object_find_storage(from, field))
        return;
    DioValue value;
    dio_object_peek_authored(from, field, &value);
    dio_object_set(to, field, &value);
}

gpointer dio_object_copy_values(gconstpointer self)
{
    const DioObject *object = self;
    const DioTypeInfo *info = object->type->info;
    DioObject *copy = dio_object_new(object->type);
    if (info->retypes)
        copy_field(object, copy, info->retypes);
    for (guint i = 0; i < info->n_fields; i++)
        copy_field(object, copy, info->fields[i]);
    GTree *kept = dio_object_get_kept(object);
    for (GTreeNode *node = kept ? g_tree_node_first(kept) : NULL; node;
         node = g_tree_node_next(node))
        dio_object_keep(copy, g_tree_node_key(node), g_tree_node_value(node));
    return copy;
}
