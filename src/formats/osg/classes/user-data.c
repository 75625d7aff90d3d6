/* A node's container of descriptions and values. A value becomes "key=value". The note `values` has
 * the class of each that is not a string, and `container` whatever else the container holds. */
#include "core/number.h"
#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"

#include <glib/gi18n-lib.h>

#define CONTAINER "osg::DefaultUserDataContainer"
#define STRING_VALUE "osg::StringValueObject"

static const DioOsgType *get_value_type(const DioOsgClass *klass)
{
    const DioOsgProperty *property = klass && g_str_has_suffix(klass->name, "ValueObject")
                                         ? dio_osg_class_find_property(klass, "Value")
                                         : NULL;
    return property ? property->type : NULL;
}

/* "key=value", or NULL if that would not say all of it. The caller frees it. */
static char *format_value(const DioOsgRecord *record)
{
    const DioOsgType *type = record ? get_value_type(record->klass) : NULL;
    if (!type || strchr(dio_osg_record_get_text(record, "Name"), '=') ||
        record->n_entries >
            !!dio_osg_record_find(record, "Name") + !!dio_osg_record_find(record, "Value"))
        return NULL;

    const DioOsgValue *value = dio_osg_record_get(record, "Value");
    g_autoptr(GString) text = g_string_new(dio_osg_record_get_text(record, "Name"));

    g_string_append(g_string_append_c(text, '='), dio_osg_value_text(value));
    for (gsize i = 0; i < dio_osg_value_count(value); i++) {
        const double number = dio_osg_value_number(value, i);

        if (!isfinite(number))
            return NULL;
        if (i > 0)
            g_string_append_c(text, ' ');
        if (type->scalar == DIO_OSG_BOOL)
            g_string_append(text, number != 0 ? "TRUE" : "FALSE");
        else
            dio_append_double(text, number);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static void set_strings(DioObject *object, const char *name, GStrvBuilder *strings)
{
    g_autoptr(GBytes) array = dio_bytes_take_strings(g_strv_builder_end(strings));

    if (array && g_bytes_get_size(array) > 0)
        dio_object_set_named(object, name, &DIO_VALUE_ARRAY(STRING, array));
}

void dio_osg_read_user_data(DioOsgImport *self, DioOsgFrame *frame)
{
    const DioOsgRecord *container = dio_osg_record_get_record(frame->record, "UserDataContainer");
    if (!dio_osg_record_is(container, CONTAINER))
        return;

    g_autoptr(DioOsgRecord) rest = dio_osg_record_recast(container, container->klass);
    g_auto(DioOsgValue) descriptions = dio_osg_record_steal(rest, "UDC_Descriptions");
    g_auto(DioOsgValue) objects = dio_osg_record_steal(rest, "UDC_UserObjects");
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    DioOsgValue classes = {0}, places = {0};

    for (gsize i = 0; i < dio_osg_value_count(&descriptions); i++)
        g_strv_builder_add(strings, dio_osg_value_text(&descriptions.items[i]));
    set_strings(frame->object, "descriptions", strings);

    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    for (gsize i = 0; i < dio_osg_value_count(&objects); i++) {
        const DioOsgRecord *object = dio_osg_record_at(&objects, i);
        g_autofree char *entry = format_value(object);

        if (!entry) {
            dio_osg_record_append(rest, "UDC_UserObjects", dio_osg_value_copy(&objects.items[i]));
            dio_osg_list_add(&places, dio_osg_number((double) i));
            continue;
        }
        g_strv_builder_add(values, entry);
        if (!dio_osg_record_is(object, STRING_VALUE)) {
            dio_osg_list_add(&classes, dio_osg_text(dio_osg_record_get_text(object, "Name"), -1));
            dio_osg_list_add(&classes, dio_osg_text(object->klass->name, -1));
        }
    }
    set_strings(frame->object, "user-data", values);

    dio_osg_note(frame, "values", classes);
    dio_osg_note(frame, "places", places);
    if (rest->n_entries > 0 || container->n_entries == 0)
        dio_osg_note(frame, "container", dio_osg_object(g_steal_pointer(&rest)));
    dio_osg_record_reset(frame->record, "UserDataContainer");
}

/* NOTHING unless @text is just a value of that type. */
static DioOsgValue parse_value(const char *text, const DioOsgType *type)
{
    double numbers[16];

    if (!type || type->kind != DIO_OSG_TYPE_NUMBER || type->width > G_N_ELEMENTS(numbers))
        return dio_osg_nothing;
    if (type->scalar == DIO_OSG_BOOL)
        return g_str_equal(text, "TRUE") || g_str_equal(text, "FALSE")
                   ? dio_osg_number(*text == 'T')
                   : dio_osg_nothing;
    for (guint i = 0; i < type->width; i++) {
        double stored;
        char *end;

        numbers[i] = g_ascii_strtod(text, &end);
        dio_osg_scalar_set(type->scalar, &stored, 0, numbers[i]);
        if (end == text || !isfinite(numbers[i]) ||
            (type->scalar < DIO_OSG_FLOAT &&
             dio_osg_scalar_get(type->scalar, &stored, 0) != numbers[i]))
            return dio_osg_nothing;
        text = end;
    }
    return *text              ? dio_osg_nothing
           : type->width == 1 ? dio_osg_number(numbers[0])
                              : dio_osg_numbers(numbers, type->width);
}

static DioOsgValue make_value(const char *entry, GHashTable *classes)
{
    g_autofree char *key = g_strndup(entry, strcspn(entry, "="));
    const char *text = entry + strlen(key) + (entry[strlen(key)] == '=');
    const DioOsgClass *klass = g_hash_table_lookup(classes, key);
    const DioOsgValue typed = parse_value(text, get_value_type(klass));
    DioOsgRecord *record =
        typed.form ? dio_osg_record_new(klass) : dio_osg_record_new_named(STRING_VALUE);

    dio_osg_record_set(record, "Name", dio_osg_text(key, -1));
    dio_osg_record_set(record, "Value", typed.form ? typed : dio_osg_text(text, -1));
    return dio_osg_object(record);
}

/* The other objects go back to their places among the values. */
static void write_values(DioObject *object, DioOsgRecord *container)
{
    g_auto(DioOsgValue) others = dio_osg_record_steal(container, "UDC_UserObjects");
    g_auto(DioOsgValue) places = dio_osg_get_kept(NULL, object, "places");
    g_auto(DioOsgValue) names = dio_osg_get_kept(NULL, object, "values");
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    gsize n_values, value = 0, other = 0;
    const char *const *values = dio_osg_peek_array(object, "user-data", &n_values);

    for (gsize i = 0; i < dio_osg_value_count(&names); i += 2)
        g_hash_table_insert(
            classes, (gpointer) dio_osg_value_text(dio_osg_value_item(&names, i)),
            (gpointer) dio_osg_class_find(dio_osg_value_text(dio_osg_value_item(&names, i + 1))));
    while (value < n_values || other < dio_osg_value_count(&others)) {
        const double place = dio_osg_value_number(dio_osg_value_item(&places, other), 0);

        if (other < dio_osg_value_count(&others) &&
            (value == n_values || place <= (double) (value + other))) {
            dio_osg_record_append(container, "UDC_UserObjects",
                                  dio_osg_value_copy(&others.items[other++]));
        } else {
            dio_osg_record_append(container, "UDC_UserObjects",
                                  make_value(values[value] ? values[value] : "", classes));
            value++;
        }
    }
}

void dio_osg_write_user_data(DioOsgExport *self, DioOsgJob *job)
{
    if (!job->object->has_rare)
        return;

    gsize n_values, n_descriptions;
    const char *const *descriptions =
        dio_osg_peek_array(job->object, "descriptions", &n_descriptions);
    g_auto(DioOsgValue) kept = dio_osg_get_kept(self, job->object, "container");
    const gboolean was_kept = dio_osg_record_is(dio_osg_value_record(&kept), CONTAINER);

    const gboolean holds_values = self->syntax != &dio_osg_osg_syntax;

    dio_osg_peek_array(job->object, "user-data", &n_values);
    if (n_values > 0 && !holds_values) {
        dio_osg_export_lose(self, job->object, _("“%s” is left out"), "user-data");
        n_values = 0;
    }
    if (!was_kept && n_values + n_descriptions == 0)
        return;
    if (dio_osg_record_find(job->record, "UserDataContainer")) {
        dio_osg_export_lose(
            self, job->object,
            _("it has a container of another class, which cannot take descriptions or user data"));
        return;
    }

    DioOsgRecord *container = was_kept ? dio_osg_record_recast(kept.record, kept.record->klass)
                                       : dio_osg_record_new_named(CONTAINER);
    for (gsize i = 0; i < n_descriptions; i++)
        dio_osg_record_append(container, "UDC_Descriptions", dio_osg_text(descriptions[i], -1));
    if (holds_values)
        write_values(job->object, container);
    dio_osg_record_set(job->record, "UserDataContainer", dio_osg_object(container));
}
