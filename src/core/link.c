#include "core/error.h"
#include "core/limits.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

/* A link's data counts as part of the owner's list. */
static void use_changed(DioObject *object, const DioField *field)
{
    const DioLink *link = ((DioUse *) object)->link;
    if (link && link->owner)
        dio_object_edited(link->owner, dio_link_get_field(link));
}

const DioType dio_use_type = {
    DIO_TYPE("Use", DioUse, &dio_object_type),
    .label = N_("Use"),
    .description = N_("What belongs to one use of an object"),
    .icon = "dio-object-symbolic",
    .flags = DIO_TYPE_INTERNAL,
    .changed = use_changed,
};

static const DioType *find_use_type(const DioObject *owner, const DioField *field)
{
    for (const DioType *type = owner->type; type; type = type->parent)
        if (type->use_type && g_str_equal(type->use_field, field->name))
            return type->use_type;
    return NULL;
}

static guint32 find_number(const DioObject *owner, const DioField *field)
{
    const DioField **found = owner->type->info->references;
    while (*found && *found != field)
        found++;
    g_assert(*found);
    return (guint32) (found - dio_reference_fields);
}

DioLink *dio_link_new(gconstpointer owner, const DioField *field, gpointer target)
{
    return dio_link_new_like(owner, field, target, NULL);
}

DioLink *dio_link_new_like(gconstpointer owner, const DioField *field, gpointer target,
                           const DioLink *model)
{
    const DioType *use_type = find_use_type(owner, field);
    DioLink *self = g_new(DioLink, 1);
    *self = (DioLink){.target = target, .refs = 1, .field_number = find_number(owner, field)};
    if (!(field->flags & DIO_FIELD_WEAK))
        dio_object_ref(target);
    if (model && model->use && model->use->object.type == (use_type ? use_type : &dio_use_type))
        self->use = dio_object_copy_values(model->use);
    else if (use_type)
        self->use = dio_object_new(use_type);
    if (self->use)
        self->use->link = self;
    return self;
}

DioLink *dio_link_ref(DioLink *self)
{
    self->refs++;
    return self;
}

void dio_link_unref(DioLink *self)
{
    if (--self->refs > 0)
        return;
    if (self->use) {
        self->use->link = NULL;
        dio_object_unref(self->use);
    }
    if (!(dio_link_get_field(self)->flags & DIO_FIELD_WEAK))
        dio_object_unref(self->target);
    g_free(self);
}

guint dio_link_get_index(const DioLink *self)
{
    const DioLinks *links = dio_object_get_links(self->owner, dio_link_get_field(self));
    DioLink *const *items = dio_links_items(links);
    /* From both ends, so that working through a list in either direction stays cheap. */
    for (guint front = 0, back = links->length - 1;; front++, back--) {
        if (items[front] == self)
            return front;
        if (items[back] == self)
            return back;
    }
}

DioUse *dio_link_ensure_use(DioLink *self)
{
    if (!self->use) {
        self->use = dio_object_new(&dio_use_type);
        self->use->link = self;
    }
    return self->use;
}

static void hook(DioLink *self)
{
    DioObject *target = self->target;
    DioLink *first = target->users;
    const gboolean weak = (dio_link_get_field(self)->flags & DIO_FIELD_WEAK) != 0;
    self->previous_user = first ? first->previous_user : self;
    self->next_user = weak ? NULL : first;
    *(weak && first ? &self->previous_user->next_user : &target->users) = self;
    if (first)
        first->previous_user = self;
    target->n_users += !weak;
}

static void unhook(DioLink *self)
{
    DioObject *target = self->target;
    (self->next_user ? self->next_user : target->users)->previous_user = self->previous_user;
    *(target->users == self ? &target->users : &self->previous_user->next_user) = self->next_user;
    self->previous_user = self->next_user = NULL;
    target->n_users -= !(dio_link_get_field(self)->flags & DIO_FIELD_WEAK);
}

static void release(DioLink *self)
{
    if (!(self->owner->flags & DIO_OBJECT_PARKED))
        unhook(self);
    self->owner = NULL;
    dio_link_unref(self);
}

void dio_links_clear(DioLinks *self)
{
    const DioLinks links = *self;
    *self = (DioLinks){0};
    for (guint i = 0; i < links.length; i++)
        release(dio_links_at(&links, i));
    if (links.capacity)
        g_free(links.many);
}

void dio_object_set_parked(DioObject *self, gboolean parked)
{
    if (!parked == !(self->flags & DIO_OBJECT_PARKED))
        return;
    self->flags ^= DIO_OBJECT_PARKED;
    for (const DioField **field = self->type->info->references; *field; field++) {
        const DioLinks *links = dio_object_get_links(self, *field);
        for (guint j = 0; j < links->length; j++)
            (parked ? unhook : hook)(dio_links_at(links, j));
    }
}

const DioLinks *dio_object_get_links(gconstpointer self, const DioField *field)
{
    static const DioLinks none;
    const DioLinks *links = dio_object_find_storage(self, field);
    return links ? links : &none;
}

static DioLink **reserve(DioLinks *self, guint length)
{
    if (length > MAX(self->capacity, 1)) {
        const guint capacity = MAX(length, 2 * self->capacity);
        DioLink **items = g_renew(DioLink *, self->capacity ? self->many : NULL, capacity);
        if (!self->capacity)
            items[0] = self->one;
        self->many = items;
        self->capacity = capacity;
    }
    return self->capacity ? self->many : &self->one;
}

void dio_object_splice(gpointer self, const DioField *field, guint index, guint n_removed,
                       DioLink *const *added, guint n_added)
{
    DioObject *object = self;
    DioLinks *links = dio_object_ensure_storage(object, field);
    g_return_if_fail(index + n_removed <= links->length);
    const guint length = links->length - n_removed + n_added;
    g_return_if_fail(length <= 1 || (field->flags & DIO_FIELD_MULTI));

    /* First, since a link may be both removed and added. */
    for (guint i = 0; i < n_added; i++)
        dio_link_ref(added[i]);
    DioLink **items = reserve(links, length);
    for (guint i = 0; i < n_removed; i++)
        release(items[index + i]);
    memmove(items + index + n_added, items + index + n_removed,
            (links->length - index - n_removed) * sizeof *items);
    links->length = length;
    for (guint i = 0; i < n_added; i++) {
        g_assert(!added[i]->owner && dio_link_get_field(added[i]) == field);
        items[index + i] = added[i];
        added[i]->owner = object;
        if (!(object->flags & DIO_OBJECT_PARKED))
            hook(added[i]);
    }
    dio_object_edited(object, field);
}

DioLink *dio_object_link(gpointer self, const char *name, gpointer target)
{
    const DioField *field = dio_object_find_field(self, name);
    g_return_val_if_fail(field && dio_object_is_a(target, field->target), NULL);
    const guint length = dio_object_get_links(self, field)->length;
    const guint index = field->flags & DIO_FIELD_MULTI ? length : 0;
    g_autoptr(DioLink) link = dio_link_new(self, field, target);
    dio_object_splice(self, field, index, length - index, &link, 1);
    return link;
}

gboolean dio_link_iter_next(DioLinkIter *self)
{
    const DioField **references = self->object->type->info->references;
    for (; references[self->field]; self->field++, self->index = 0) {
        const DioField *field = references[self->field];
        if (field->flags & DIO_FIELD_TRANSIENT)
            continue;
        const DioLinks *links = dio_object_get_links(self->object, field);
        if (self->index < links->length) {
            self->link = dio_links_at(links, self->index++);
            return TRUE;
        }
    }
    return FALSE;
}

void dio_object_collect(gpointer self, GPtrArray *objects, GHashTable *seen)
{
    if (!g_hash_table_add(seen, self))
        return;
    g_ptr_array_add(objects, self);
    for (DioLinkIter i = {self}; dio_link_iter_next(&i);)
        if (dio_link_is_owning(i.link))
            dio_object_collect(i.link->target, objects, seen);
}

#define REACHED G_MAXUINT

/* The longest chain of links down from @object, or REACHED if one leads to @sought. */
static guint measure_down(const DioObject *object, const DioObject *sought, GHashTable *known)
{
    gpointer remembered;
    if (object == sought)
        return REACHED;
    if (object->n_users > 1 && g_hash_table_lookup_extended(known, object, NULL, &remembered))
        return GPOINTER_TO_UINT(remembered);
    guint height = 0;
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);) {
        if (!dio_link_is_owning(i.link))
            continue;
        const guint below = measure_down(i.link->target, sought, known);
        if (below == REACHED)
            return REACHED;
        height = MAX(height, below + 1);
    }
    if (object->n_users > 1)
        g_hash_table_insert(known, (gpointer) object, GUINT_TO_POINTER(height));
    return height;
}

static guint measure_up(const DioObject *object, GHashTable *known)
{
    gpointer remembered;
    if (g_hash_table_lookup_extended(known, object, NULL, &remembered))
        return GPOINTER_TO_UINT(remembered);
    guint depth = 0;
    for (const DioLink *link = object->users; link; link = link->next_user) {
        const guint above = dio_link_is_owning(link) ? measure_up(link->owner, known) + 1 : 0;
        depth = MAX(depth, above);
    }
    g_hash_table_insert(known, (gpointer) object, GUINT_TO_POINTER(depth));
    return depth;
}

gboolean dio_object_may_link(gconstpointer self, const DioField *field, gconstpointer target,
                             GError **error)
{
    if (!dio_object_is_a(target, field->target))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s.%s takes a %s, but “%s” is a %s"),
                        dio_object_get_handle(self), field->name, field->target->name,
                        dio_object_get_handle(target), DIO_OBJECT(target)->type->name);
    if (field->flags & DIO_FIELD_WEAK)
        return TRUE;

    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    const guint height = measure_down(target, self, known);
    if (height == REACHED)
        return dio_fail(error, DIO_ERROR_CYCLE,
                        _("“%s” cannot go inside “%s”: it would contain itself"),
                        dio_object_get_label(target), dio_object_get_label(self));
    /* Only a field that can hold its owner's own type nests without end. */
    if (dio_object_is_a(self, field->target) && measure_up(self, known) + height >= DIO_MAX_DEPTH)
        return dio_fail(error, DIO_ERROR_LIMIT, _("Objects cannot be nested more than %d deep"),
                        DIO_MAX_DEPTH);
    return TRUE;
}
