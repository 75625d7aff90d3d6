#include "formats/osg/record/record.h"

DioOsgRecord *dio_osg_record_new(const DioOsgClass *klass)
{
    DioOsgRecord *self = g_new(DioOsgRecord, 1);

    *self = (DioOsgRecord){klass, .refs = 1};
    return self;
}

DioOsgRecord *dio_osg_record_new_named(const char *name)
{
    const DioOsgClass *klass = dio_osg_class_find(name);

    g_assert(klass);
    return dio_osg_record_new(klass);
}

DioOsgRecord *dio_osg_record_recast(const DioOsgRecord *self, const DioOsgClass *klass)
{
    DioOsgRecord *copy = dio_osg_record_new(klass);

    copy->place = self->place;
    copy->height = self->height;
    for (guint i = 0; i < self->n_entries; i++) {
        const DioOsgEntry *entry = &self->entries[i];
        const DioOsgProperty *own = dio_osg_class_find_property(klass, entry->property->name);

        if (own == entry->property || (own && dio_osg_type_accepts(own->type, &entry->value)))
            dio_osg_record_set_value(copy, own, dio_osg_value_copy(&entry->value));
    }
    return copy;
}

void dio_osg_record_unref(DioOsgRecord *self)
{
    if (--self->refs > 0)
        return;
    dio_osg_record_reset_all(self);
    if (self->object)
        dio_object_unref(self->object);
    g_free(self);
}

const char *dio_osg_record_get_class_name(const DioOsgRecord *self)
{
    const DioOsgValue *name = dio_osg_record_find(self, "Class");
    return name ? dio_osg_value_text(name) : self->klass->name;
}

static DioOsgEntry *find_entry(const DioOsgRecord *self, const DioOsgProperty *property)
{
    for (guint i = 0; i < self->n_entries; i++)
        if (self->entries[i].property == property)
            return &self->entries[i];
    return NULL;
}

const DioOsgValue *dio_osg_record_get_default(const DioOsgRecord *self, const char *name)
{
    const DioOsgProperty *property = dio_osg_class_find_property(self->klass, name);
    return property ? dio_osg_class_get_default(self->klass, property) : &dio_osg_nothing;
}

const DioOsgValue *dio_osg_record_get_value(const DioOsgRecord *self,
                                            const DioOsgProperty *property)
{
    const DioOsgEntry *entry = find_entry(self, property);
    return entry ? &entry->value : dio_osg_class_get_default(self->klass, property);
}

const char *dio_osg_record_get_word(const DioOsgRecord *self, const char *name)
{
    const DioOsgProperty *property = dio_osg_class_find_property(self->klass, name);
    if (!property)
        return "";

    const char *word = dio_osg_type_get_word(
        property->type, dio_osg_value_number(dio_osg_record_get_value(self, property), 0));
    return word ? word : "";
}

void dio_osg_record_add_entry(DioOsgRecord *self, const DioOsgProperty *property, DioOsgValue value)
{
    if (self->capacity == 0) {
        /* Arrays and primitive sets, which are many and stay, have two. */
        self->capacity = self->klass->role == DIO_OSG_ROLE_OTHER ? 2 : 6;
        self->entries = g_new(DioOsgEntry, self->capacity);
    } else if (self->n_entries == self->capacity) {
        self->capacity *= 2;
        self->entries = g_renew(DioOsgEntry, self->entries, self->capacity);
    }
    self->entries[self->n_entries++] = (DioOsgEntry){property, value};
}

static DioOsgValue remove_entry(DioOsgRecord *self, DioOsgEntry *entry)
{
    const DioOsgValue value = entry->value;

    *entry = self->entries[--self->n_entries];
    return value;
}

void dio_osg_record_set_value(DioOsgRecord *self, const DioOsgProperty *property, DioOsgValue value)
{
    DioOsgEntry *entry = find_entry(self, property);
    G_GNUC_UNUSED g_auto(DioOsgValue) old = entry ? remove_entry(self, entry) : dio_osg_nothing;

    if (value.form == DIO_OSG_NOTHING ||
        dio_osg_value_equal(&value, dio_osg_class_get_default(self->klass, property)))
        dio_osg_value_clear(&value);
    else
        dio_osg_record_add_entry(self, property, value);
}

static const DioOsgProperty *get_property(const DioOsgRecord *self, const char *name)
{
    const DioOsgProperty *property = dio_osg_class_find_property(self->klass, name);

    if (!property)
        g_error("%s has no property %s", self->klass->name, name);
    return property;
}

void dio_osg_record_set(DioOsgRecord *self, const char *name, DioOsgValue value)
{
    dio_osg_record_set_value(self, get_property(self, name), value);
}

void dio_osg_record_set_word(DioOsgRecord *self, const char *name, const char *word)
{
    const DioOsgProperty *property = get_property(self, name);
    double number;

    if (!dio_osg_type_find_word(property->type, word, strlen(word), &number))
        g_error("%s of %s has no word %s", name, self->klass->name, word);
    dio_osg_record_set_value(self, property, dio_osg_number(number));
}

void dio_osg_record_append(DioOsgRecord *self, const char *name, DioOsgValue item)
{
    DioOsgValue *list = dio_osg_record_find(self, name);

    if (list)
        dio_osg_list_add(list, item);
    else
        dio_osg_record_add_entry(self, get_property(self, name), dio_osg_list(&item, 1));
}

void dio_osg_record_reset_all(DioOsgRecord *self)
{
    for (guint i = 0; i < self->n_entries; i++)
        dio_osg_value_clear(&self->entries[i].value);
    g_clear_pointer(&self->entries, g_free);
    self->n_entries = self->capacity = 0;
}
