/* References between objects. Each use of an object is a link with an identity of its own, so that
 * paths survive edits, and with data of its own, so that no parallel arrays drift. A single
 * reference is a list of at most one link. */
#pragma once

#include "core/object.h"

/* The data of one link: an object with fields, but with no id. */
typedef struct {
    DioObject object;
    DioLink *link;
} DioUse;

extern const DioType dio_use_type;

struct DioLink {
    DioObject *owner;  /* NULL while the link is in no list */
    DioObject *target; /* owned, unless the field is weak */
    DioUse *use;       /* owned; always there when the owner's type has a use type for the field */
    DioLink *previous_user, *next_user; /* the first user's previous is the last */
    guint32 refs;
    guint32 field_number; /* in place of a pointer, which would make a link a third larger */
};

static inline const DioField *dio_link_get_field(const DioLink *self)
{
    return dio_reference_fields[self->field_number];
}

/* The storage of a reference field. */
typedef struct {
    union {
        DioLink *one; /* while capacity is 0 */
        DioLink **many;
    };
    guint32 length, capacity;
} DioLinks;

static inline DioLink *const *dio_links_items(const DioLinks *self)
{
    return self->capacity ? self->many : &self->one;
}
static inline DioLink *dio_links_at(const DioLinks *self, guint index)
{
    return dio_links_items(self)[index];
}

/* The target at @index, borrowed, or NULL past the end. */
static inline gpointer dio_links_target(const DioLinks *self, guint index)
{
    return index < self->length ? dio_links_at(self, index)->target : NULL;
}

/* Returns one reference to a link to @target, made for @field of @owner but not yet in it. */
DioLink *dio_link_new(gconstpointer owner, const DioField *field, gpointer target);
/* The same, with the data of @model where that is of the same use type. @model may be NULL. */
DioLink *dio_link_new_like(gconstpointer owner, const DioField *field, gpointer target,
                           const DioLink *model);
DioLink *dio_link_ref(DioLink *self);
void dio_link_unref(DioLink *self);
/* Its place in its owner's list; takes time in proportion to that. */
guint dio_link_get_index(const DioLink *self);
/* Its data, made as a plain DioUse if it has none. Borrowed. */
DioUse *dio_link_ensure_use(DioLink *self);

/* Whether the link keeps its target in the document: not weak, not transient. */
static inline gboolean dio_link_is_owning(const DioLink *self)
{
    return !(dio_link_get_field(self)->flags & (DIO_FIELD_WEAK | DIO_FIELD_TRANSIENT));
}

/* Whether the link stands for a wire that an engine will have when its clip plays. Such an engine
 * is used by the link's target, as it would be through the wire. */
static inline gboolean dio_link_is_dormant_wire(const DioLink *self)
{
    return (dio_link_get_field(self)->flags & DIO_FIELD_WEAK) && self->use &&
           self->owner->type->info->lazy;
}

/* Never NULL. Borrowed. */
const DioLinks *dio_object_get_links(gconstpointer self, const DioField *field);
/* Replaces @n_removed links at @index by @added, taking a reference to each. The caller answers
 * for types and cycles: see dio_object_may_link(). */
void dio_object_splice(gpointer self, const DioField *field, guint index, guint n_removed,
                       DioLink *const *added, guint n_added);
/* Appends @target to the list @name, or makes it the single reference @name. Returns the link,
 * borrowed. */
DioLink *dio_object_link(gpointer self, const char *name, gpointer target);
/* Refuses a target of the wrong type, a cycle, and nesting past DIO_MAX_DEPTH. */
gboolean dio_object_may_link(gconstpointer self, const DioField *field, gconstpointer target,
                             GError **error);

/* Steps through the links of all an object's reference fields but the transient ones:
 * for (DioLinkIter i = {object}; dio_link_iter_next(&i);) use(i.link); */
typedef struct {
    const DioObject *object;
    DioLink *link;
    guint field, index;
} DioLinkIter;

gboolean dio_link_iter_next(DioLinkIter *self);

/* Adds @self and all that it owns, directly or not, to @objects (borrowed), each once and users
 * before what they use where they are first met. @seen is a set, shared between calls. */
void dio_object_collect(gpointer self, GPtrArray *objects, GHashTable *seen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioLink, dio_link_unref)
