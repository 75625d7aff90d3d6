/* One OpenSceneGraph object, apart from any syntax: what version 3.6.5 would hold in memory after
 * reading it. A syntax turns earlier layouts, and its own shorthands, into that.
 *
 * Every class also has two properties that are no serializer's:
 * - `Class` is the name of a third party's class. The record's own is then the base that its place
 *   in the file suggests: osg::Node, osg::Drawable, osg::StateAttribute or osg::Object.
 * - `Unknown` is a list of what the schema does not describe, which only its own syntax can write.
 *   The first item is text that starts with that syntax's extension, such as ".osg". The others
 *   are TEXT or PACKED bytes as the file had them, and the objects that stood among those. */
#pragma once

#include "core/object.h"
#include "formats/osg/record/schema.h"

#include <string.h>

typedef struct {
    const DioOsgProperty *property;
    DioOsgValue value;
} DioOsgEntry;

struct DioOsgRecord {
    const DioOsgClass *klass;
    DioOsgEntry *entries; /* in no order; a property without one is at its default */
    DioObject *object;    /* owned: what it became in a scene, or was made from; may be NULL */
    guint32 refs;
    guint32 place; /* the line or offset where it starts in its file; it saturates */
    guint16 n_entries, capacity;
    guint16 height; /* references down to its deepest leaf, once it has been read */
    guint8 is_open; /* it is being read */
    guint8 is_used; /* for whoever turns records into a scene */
};

/* These return one reference. The class @name must exist. */
DioOsgRecord *dio_osg_record_new(const DioOsgClass *klass);
DioOsgRecord *dio_osg_record_new_named(const char *name);
/* A copy as @klass, with the values of the properties that it has too. */
DioOsgRecord *dio_osg_record_recast(const DioOsgRecord *self, const DioOsgClass *klass);

static inline DioOsgRecord *dio_osg_record_ref(DioOsgRecord *self)
{
    self->refs++;
    return self;
}
void dio_osg_record_unref(DioOsgRecord *self);

/* Of its class, or of the third party's. Borrowed. */
const char *dio_osg_record_get_class_name(const DioOsgRecord *self);

/* The entry's value, or NULL at the default. Borrowed, until the record changes. */
static inline DioOsgValue *dio_osg_record_find(const DioOsgRecord *self, const char *name)
{
    /* For a literal, the compiler makes this a comparison of a word or two. */
    const gsize length = strlen(name);

    for (guint i = 0; i < self->n_entries; i++) {
        const DioOsgProperty *own = self->entries[i].property;
        if (own->name_length == length && memcmp(own->name, name, length) == 0)
            return &self->entries[i].value;
    }
    return NULL;
}

/* NOTHING if the class has no such property. */
const DioOsgValue *dio_osg_record_get_default(const DioOsgRecord *self, const char *name);

/* These give the entry's value, or else that. */
static inline const DioOsgValue *dio_osg_record_get(const DioOsgRecord *self, const char *name)
{
    const DioOsgValue *value = dio_osg_record_find(self, name);
    return value ? value : dio_osg_record_get_default(self, name);
}
const DioOsgValue *dio_osg_record_get_value(const DioOsgRecord *self,
                                            const DioOsgProperty *property);
/* The word of an enum, or "". */
const char *dio_osg_record_get_word(const DioOsgRecord *self, const char *name);

static inline double dio_osg_record_get_number(const DioOsgRecord *self, const char *name)
{
    return dio_osg_value_number(dio_osg_record_get(self, name), 0);
}

static inline const char *dio_osg_record_get_text(const DioOsgRecord *self, const char *name)
{
    return dio_osg_value_text(dio_osg_record_get(self, name));
}

static inline DioOsgRecord *dio_osg_record_get_record(const DioOsgRecord *self, const char *name)
{
    const DioOsgValue *value = dio_osg_record_find(self, name);
    return value ? dio_osg_value_record(value) : NULL;
}

/* Takes @value, for a reader that knows it to be neither the default nor a second one. */
void dio_osg_record_add_entry(DioOsgRecord *self, const DioOsgProperty *property,
                              DioOsgValue value);
/* These take @value, and leave no entry if it is the default. The property must exist. */
void dio_osg_record_set_value(DioOsgRecord *self, const DioOsgProperty *property,
                              DioOsgValue value);
void dio_osg_record_set(DioOsgRecord *self, const char *name, DioOsgValue value);
/* The word must exist too. */
void dio_osg_record_set_word(DioOsgRecord *self, const char *name, const char *word);
/* Takes @item into the LIST @name. */
void dio_osg_record_append(DioOsgRecord *self, const char *name, DioOsgValue item);

/* Puts the property back to its default, and returns its entry's value or else NOTHING. */
static inline DioOsgValue dio_osg_record_steal(DioOsgRecord *self, const char *name)
{
    DioOsgValue *place = dio_osg_record_find(self, name);
    if (!place)
        return dio_osg_nothing;

    const DioOsgValue value = *place;
    G_STRUCT_MEMBER(DioOsgEntry, place, -(glong) offsetof(DioOsgEntry, value)) =
        self->entries[--self->n_entries];
    return value;
}

static inline void dio_osg_record_reset(DioOsgRecord *self, const char *name)
{
    DioOsgValue value = dio_osg_record_steal(self, name);
    dio_osg_value_clear(&value);
}

void dio_osg_record_reset_all(DioOsgRecord *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOsgRecord, dio_osg_record_unref)
