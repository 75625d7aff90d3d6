#include "formats/osg/schema/notation.h"

#include <string.h>

static const DioOsgNotation *get_schema(void)
{
    static DioOsgNotation schema;
    static gsize once;

    if (g_once_init_enter(&once)) {
        schema.tokens = g_ptr_array_new();
        schema.classes = g_hash_table_new(g_str_hash, g_str_equal);
        schema.class_list = g_ptr_array_new();
        schema.word_types = g_hash_table_new(g_str_hash, g_str_equal);
        schema.memory = g_ptr_array_new();
        dio_osg_notation_split(&schema, dio_osg_schema_source);
        dio_osg_notation_parse_all(&schema);
        g_clear_pointer(&schema.tokens, g_ptr_array_unref);
        g_once_init_leave(&once, 1);
    }
    return &schema;
}

const DioOsgClass *const *dio_osg_class_list(guint *n_classes)
{
    const GPtrArray *list = get_schema()->class_list;

    *n_classes = list->len;
    return (const DioOsgClass *const *) list->pdata;
}

const DioOsgClass *dio_osg_class_find(const char *name)
{
    return g_hash_table_lookup(get_schema()->classes, name);
}

gboolean dio_osg_class_is_a(const DioOsgClass *self, const char *ancestor)
{
    while (self && strcmp(self->name, ancestor) != 0)
        self = self->parent;
    return self != NULL;
}

gboolean dio_osg_class_extends(const DioOsgClass *self, const DioOsgClass *ancestor)
{
    while (self && self != ancestor)
        self = self->parent;
    return self != NULL;
}

const DioOsgProperty *dio_osg_class_find_property(const DioOsgClass *self, const char *name)
{
    const gsize length = strlen(name);

    for (guint i = self->n_properties; i-- > 0;) {
        const DioOsgProperty *own = self->properties[i];
        if (own->name_length == length && memcmp(own->name, name, length) == 0)
            return own;
    }
    return NULL;
}

const DioOsgValue *dio_osg_class_get_default(const DioOsgClass *self,
                                             const DioOsgProperty *property)
{
    if (property->number < self->n_properties && self->properties[property->number] == property)
        return self->defaults[property->number];
    return &property->initial;
}

const DioOsgClass *dio_osg_class_find_array(DioOsgScalar scalar, guint width)
{
    static const char *const scalars[] = {"",    "Byte", "UByte", "Short", "UShort",
                                          "Int", "UInt", "Float", "Double"};
    static const char *const suffixes[] = {"", "b", "ub", "s", "us", "i", "ui", "", "d"};
    char name[40];

    if (scalar == DIO_OSG_BOOL)
        return NULL;
    if (width == 1)
        g_snprintf(name, sizeof name, "osg::%sArray", scalars[scalar]);
    else
        g_snprintf(name, sizeof name, "osg::Vec%u%sArray", width, suffixes[scalar]);
    return dio_osg_class_find(name);
}

const char *dio_osg_type_get_word(const DioOsgType *self, double number)
{
    for (guint i = 0; i < self->n_words; i++)
        if (self->words[i].number == number)
            return self->words[i].word;
    return NULL;
}

gboolean dio_osg_type_find_word(const DioOsgType *self, const char *word, gsize length, double *out)
{
    for (guint i = 0; length > 0 && i < self->n_words; i++) {
        const char *own = self->words[i].word;

        if (own[0] == word[0] && strlen(own) == length && memcmp(own, word, length) == 0) {
            *out = self->words[i].number;
            return TRUE;
        }
    }
    return FALSE;
}

/* The type of item @index of a LIST, or NULL if it can be anything. */
static const DioOsgType *get_item_type(const DioOsgType *self, guint index)
{
    if (self->n_members == 0)
        return NULL;
    return self->members[self->kind == DIO_OSG_TYPE_TUPLE ? index : 0];
}

gboolean dio_osg_type_accepts(const DioOsgType *self, const DioOsgValue *value)
{
    if (self->kind == DIO_OSG_TYPE_OBJECT)
        return value->form == DIO_OSG_NOTHING || value->form == DIO_OSG_RECORD ||
               value->form == DIO_OSG_OUTER;
    if (value->form != self->form)
        return FALSE;
    if (self->form == DIO_OSG_NUMBERS)
        return value->length == self->width;
    if (self->form == DIO_OSG_PACKED)
        return dio_osg_value_count(value) % self->width == 0;
    if (self->form != DIO_OSG_LIST || self->n_members == 0)
        return TRUE;
    if (self->kind == DIO_OSG_TYPE_TUPLE && value->length != self->n_members)
        return FALSE;
    for (guint i = 0; i < value->length; i++)
        if (!dio_osg_type_accepts(get_item_type(self, i), &value->items[i]))
            return FALSE;
    return TRUE;
}

DioOsgValue dio_osg_type_new_value(const DioOsgType *self)
{
    static const double zeros[DIO_OSG_MAX_WIDTH];
    DioOsgValue list = {DIO_OSG_LIST};

    switch (self->form) {
    case DIO_OSG_NUMBER:
        return dio_osg_number(0);
    case DIO_OSG_NUMBERS:
        return dio_osg_numbers(zeros, self->width);
    case DIO_OSG_TEXT:
        return dio_osg_text("", 0);
    case DIO_OSG_PACKED:
        return dio_osg_packed(self->scalar, NULL);
    case DIO_OSG_LIST:
        for (guint i = 0; self->kind == DIO_OSG_TYPE_TUPLE && i < self->n_members; i++)
            dio_osg_list_add(&list, dio_osg_type_new_value(self->members[i]));
        return list;
    default:
        return dio_osg_nothing;
    }
}

static gboolean numbers_equal(const DioOsgType *self, const double *a, const double *b)
{
    for (guint i = 0, at = 0; i < self->n_members; at += self->members[i++]->width)
        if (!numbers_equal(self->members[i], a + at, b + at))
            return FALSE;
    for (guint i = 0; self->n_members == 0 && i < self->width; i++)
        if (self->scalar == DIO_OSG_FLOAT ? (float) a[i] != (float) b[i] : a[i] != b[i])
            return FALSE;
    return TRUE;
}

gboolean dio_osg_type_equal(const DioOsgType *self, const DioOsgValue *a, const DioOsgValue *b)
{
    if (a->form != b->form || a->length != b->length)
        return FALSE;
    if (a->form == DIO_OSG_NUMBER)
        return numbers_equal(self, &a->number, &b->number);
    if (a->form == DIO_OSG_NUMBERS)
        return numbers_equal(self, a->numbers, b->numbers);
    if (a->form != DIO_OSG_LIST || self->n_members == 0)
        return dio_osg_value_equal(a, b);
    for (guint i = 0; i < a->length; i++)
        if (!dio_osg_type_equal(get_item_type(self, i), &a->items[i], &b->items[i]))
            return FALSE;
    return TRUE;
}
