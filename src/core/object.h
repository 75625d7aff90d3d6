/* The base of everything in a scene: a reference-counted struct with fields.
 *
 * A struct member holds its field's *effective* value, so drawing reads members directly. While a
 * wire drives a field, the authored value waits in the connection. Write members directly only on
 * an object that nothing has used yet; after that, go through dio_object_set(), and in a document
 * through edit/edit.h. One thread at a time may use the objects of a graph. */
#pragma once

#include "core/type.h"

typedef struct DioGraph DioGraph;
typedef struct DioLink DioLink;
typedef struct DioExtra DioExtra;

typedef enum {
    DIO_OBJECT_STALE = 1 << 0, /* it, or something it uses, has had a DIO_EFFECT_BOUNDS change */
    DIO_OBJECT_PARKED =
        1 << 1, /* removed from its graph: its links are not among their targets' users */
    DIO_OBJECT_DIRTY = 1 << 2,   /* its outputs need evaluating */
    DIO_OBJECT_HIDDEN = 1 << 3,  /* in the editor only; never saved */
    DIO_OBJECT_LOCKED = 1 << 4,  /* in the editor only; never saved */
    DIO_OBJECT_PENDING = 1 << 5, /* in its graph's list for the next evaluation */
    /* What it drives is up to date, but its output is computed only when it is read. */
    DIO_OBJECT_BYPASSED = 1 << 6,
    DIO_OBJECT_REFILED = 1 << 7, /* in its graph's list of those whose files are to be loaded */
} DioObjectFlags;

struct DioObject {
    const DioType *type;
    guint32 refs;
    guint16 flags; /* DioObjectFlags; only for the graph's thread, since playback writes them */
    /* Some rare field has storage. This and `extra` are atomic because a background save reads them
     * while the graph's thread gives the object a wire or an output. */
    _Atomic guint8 has_rare;
    /* Grows with each change to a field, and each time the object becomes stale. A cache keyed by
     * it must hold a reference, or another object may come to have the same address. */
    guint32 revision;
    guint32 n_users; /* not counting weak links */
    DioLink *users;  /* the links that point here, chained by next_user; weak ones come last */
    DioGraph *graph;
    DioExtra *_Atomic extra;
    char *id;
    char *name;
};

/* Fields: `name`, and the rare `canvas`, `foreign-class`, `foreign-properties` and
 * `foreign-objects`. In the last three a file reader keeps what it does not understand, for the
 * same format's writer. A class in parentheses is the reader's own helper, and so is a top-level
 * property whose name starts with a small letter. */
extern const DioType dio_object_type;

#define DIO_OBJECT(object) ((DioObject *) (object))

/* Returns one reference to an object with every field at its default. */
gpointer dio_object_new(const DioType *type);
gpointer dio_object_ref(gpointer self);
void dio_object_unref(gpointer self);
/* How many objects exist in the process, for leak tests. */
gsize dio_object_count_live(void);

/* FALSE for NULL. */
static inline gboolean dio_object_is_a(gconstpointer self, const DioType *type)
{
    return self && dio_type_is_a(((const DioObject *) self)->type, type);
}

static inline const DioField *dio_object_find_field(gconstpointer self, const char *name)
{
    return dio_type_find_field(((const DioObject *) self)->type, name);
}

/* For g_ptr_array_sort() on an array of objects. */
int dio_object_compare_ids(gconstpointer a, gconstpointer b);

/* The class that it stands in for, or NULL. Borrowed. */
const char *dio_object_get_foreign_class(gconstpointer self);
/* The tree in `foreign-properties`, or NULL. Borrowed. */
GVariant *dio_object_get_foreign_properties(gconstpointer self);
/* For people, and so always UTF-8: the name; or else that class, a placeholder's id, or the
 * translated label of the type. Borrowed. */
const char *dio_object_get_label(gconstpointer self);
/* For messages, and UTF-8 too: the name, or else the id, or else the type's name. Borrowed. */
const char *dio_object_get_handle(gconstpointer self);

/* The kind of @field's values here, which is never DIO_KIND_VARIANT. */
DioKind dio_object_get_kind(gconstpointer self, const DioField *field);

/* The functions below are for value fields; core/link.h has references. The peeked values are
 * borrowed until the field next changes: copy them to keep them, and do not clear them. */

/* What the user set, whether or not a wire drives the field. */
void dio_object_peek_authored(gconstpointer self, const DioField *field, DioValue *out);
/* The value in effect now, evaluating what it depends on. */
void dio_object_peek(gpointer self, const DioField *field, DioValue *out);
void dio_object_peek_default(gconstpointer self, const DioField *field, DioValue *out);
gconstpointer dio_object_search_rare(gconstpointer self, const DioField *field);
/* The storage of a field as last evaluated, or NULL for a rare one that never left its default. */
static inline gconstpointer dio_object_peek_rare(gconstpointer self, const DioField *field)
{
    const gboolean has_rare = ((const DioObject *) self)->has_rare;
    return has_rare || !(field->flags & DIO_FIELD_RARE) ? dio_object_search_rare(self, field)
                                                        : NULL;
}

/* For evaluate(): where to write the output @field, which may be rare. */
gpointer dio_object_get_output(gpointer self, const DioField *field);
/* Of the authored value; a reference is at its default when it is empty. */
gboolean dio_object_is_default(gconstpointer self, const DioField *field);

/* Whether @value may be set: the right kind, finite, within the hard range, a valid tree. The
 * message does not name the field. */
gboolean dio_object_accepts(gconstpointer self, const DioField *field, const DioValue *value,
                            GError **error);
/* Copies @value, which is of the field's kind, into the authored value. FALSE if it was equal.
 * Setting `value-type` converts the object's variant fields. */
gboolean dio_object_set(gpointer self, const DioField *field, const DioValue *value);
/* The same by name, converting @value. The field must exist. */
void dio_object_set_named(gpointer self, const char *name, const DioValue *value);

/* Marks @self stale, and whatever uses it through DIO_EFFECT_BOUNDS references, stopping at users
 * that already are. Lazy users are evaluated again instead. Whoever clears the flag on a node
 * clears it on all the nodes below. */
void dio_object_mark_stale(gpointer self);
/* Invalidates as a change to a field with @effect would, for state that is not a field. */
void dio_object_touch(gpointer self, DioEffect effect);
/* Has the outputs evaluated again, because of state that is not a field. It is no edit. */
void dio_object_invalidate(gpointer self);
/* Has the files that it needs looked up again, as a change to a path or to embedded bytes does. */
void dio_object_refile(gpointer self);

/* A project's keys that this version does not understand, as JSON text to be written back. The
 * key "type" holds the true type of a placeholder. A NULL @json forgets the key. */
void dio_object_keep(gpointer self, const char *key, const char *json);
/* Key to JSON text, sorted; NULL if there is none. Borrowed. */
GTree *dio_object_get_kept(gconstpointer self);

/* Returns one reference to a new object with the same authored values and kept keys, and without
 * id, references or connections. */
gpointer dio_object_copy_values(gconstpointer self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioObject, dio_object_unref)
