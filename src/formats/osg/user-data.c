/* .osgt has descriptions and values in a container. A value becomes "key=value"; the class of one
 * that is not a string, and whatever else the container holds, are kept under keys of our own. */
#include "formats/osg/user-data.h"

#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"

#include <glib/gi18n-lib.h>

#define VALUE_CLASS "UserValueClass" /* the key, the class and the number of words */
#define LISTED_OBJECT "UserObject"
#define SINGLE_OBJECT "UserDataObject"

typedef struct {
    char *key, *text, *class_name;
    guint n_words;
} Value;

typedef struct {
    GBytes *descriptions;
    GPtrArray *values;  /* of Value */
    GPtrArray *objects; /* the other listed ones */
    DioObject *single;
    gboolean reading_single;
} Container;

static void value_clear(gpointer data)
{
    Value *self = data;
    g_free(self->key);
    g_free(self->text);
    g_free(self->class_name);
}

static void value_release(gpointer self)
{
    g_rc_box_release_full(self, value_clear);
}

static void read_key(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Value *value = frame->item.draft;
    g_free(value->key);
    value->key = dio_osg_read_string(reader);
}

static void read_value(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Value *value = frame->item.draft;
    GString *text = g_string_new(NULL);

    for (value->n_words = 0;
         reader->lexer.token == DIO_TOKEN_WORD || reader->lexer.token == DIO_TOKEN_STRING;
         value->n_words++) {
        g_autofree char *word = dio_osg_read_string(reader);
        g_string_append_printf(text, "%s%s", value->n_words ? " " : "", word);
    }
    g_free(value->text);
    value->text = g_string_free(text, FALSE);
}

static void finish_value(DioOsgReader *reader, DioOsgFrame *frame)
{
    Value *value = frame->item.draft;
    const gboolean is_string = strcmp(frame->name, "StringValueObject") == 0;

    frame->declined = !value->key || strchr(value->key, '=') || (!is_string && !value->text);
    value->class_name = is_string ? NULL : g_strdup(frame->name);
}

static void container_clear(gpointer data)
{
    Container *self = data;
    g_bytes_unref(self->descriptions);
    g_clear_pointer(&self->values, g_ptr_array_unref);
    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_clear_pointer(&self->single, dio_object_unref);
}

static void read_listed_descriptions(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Container *container = frame->item.draft;
    g_bytes_unref(container->descriptions);
    container->descriptions = dio_osg_read_strings(reader);
}

static void read_objects(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Container *self = frame->item.draft;

    if (!self->values) {
        self->values = g_ptr_array_new_with_free_func(value_release);
        self->objects = g_ptr_array_new_with_free_func(dio_object_unref);
    }
    self->reading_single = row->argument;
    dio_osg_read_members(reader, frame, row);
}

static gboolean adopt_object(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    Container *self = frame->item.draft;
    const gboolean is_part = item->klass->role == DIO_ROLE_PART;

    if (!self->values ||
        (is_part && (item->klass->finish != finish_value || self->reading_single)) ||
        (self->reading_single && self->single))
        frame->declined = TRUE;
    else if (is_part)
        g_ptr_array_add(self->values, g_rc_box_acquire(item->draft));
    else if (self->reading_single)
        self->single = dio_object_ref(item->object);
    else
        g_ptr_array_add(self->objects, dio_object_ref(item->object));
    return TRUE;
}

const DioOsgClass dio_osg_user_data_classes[] = {
    {"DefaultUserDataContainer", DIO_ROLE_PART,
     .rows = {dio_osg_part_rows,
              (const DioOsgRow[]){
                  {{NULL, "UDC_UserData"}, .read = read_objects, .argument = TRUE},
                  {{NULL, "UDC_Descriptions"}, .read = read_listed_descriptions},
                  {{NULL, "UDC_UserObjects"}, .read = read_objects},
                  {{NULL}},
              }},
     .flags = DIO_CLASS_HAS_PARTS, .draft_size = sizeof(Container), .clear_draft = container_clear,
     .adopt = adopt_object},
    {"StringValueObject BoolValueObject IntValueObject UIntValueObject ShortValueObject "
     "UShortValueObject CharValueObject UCharValueObject FloatValueObject DoubleValueObject "
     "Vec2fValueObject Vec3fValueObject Vec4fValueObject Vec2dValueObject Vec3dValueObject "
     "Vec4dValueObject QuatValueObject",
     DIO_ROLE_PART,
     .rows = {(const DioOsgRow[]){
         {{NULL, "Name"}, .read = read_key},
         {{NULL, "Value"}, .read = read_value},
         {{NULL}},
     }},
     .draft_size = sizeof(Value), .clear_draft = value_clear, .finish = finish_value},
    {NULL},
};

static void keep_object(DioOsgReader *reader, DioOsgFrame *frame, const char *key, gpointer object)
{
    g_string_append_printf(reader->kept, "%s ", key);
    dio_osg_keep_reference(reader, frame, object);
    g_string_append_c(reader->kept, '\n');
}

static void unpack_values(DioOsgReader *reader, DioOsgFrame *frame, const GPtrArray *values)
{
    char **entries = g_new0(char *, values->len + 1);

    for (guint i = 0; i < values->len; i++) {
        const Value *value = values->pdata[i];
        entries[i] = g_strconcat(value->key, "=", value->text, NULL);
        if (value->class_name) {
            g_string_append(reader->kept, VALUE_CLASS);
            dio_osg_put_string(&(DioOsgWriter){.out = reader->kept}, value->key);
            g_string_append_printf(reader->kept, " %s %u\n", value->class_name, value->n_words);
        }
    }

    g_autoptr(GBytes) strings = dio_bytes_take_strings(entries);
    dio_object_set_named(frame->item.object, "user-data", &DIO_VALUE_ARRAY(STRING, strings));
}

void dio_osg_read_user_data(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    g_auto(DioOsgItem) item = {0};

    if (!dio_object_is_a(frame->item.object, &dio_node_type) ||
        !dio_osg_read_part(reader, dio_osg_user_data_classes, &item)) {
        dio_osg_keep_instead(reader, frame);
        return;
    }

    const Container *container = item.draft;
    frame->item.height = MAX(frame->item.height, item.height);
    dio_object_set_named(frame->item.object, "descriptions",
                         &DIO_VALUE_ARRAY(STRING, container->descriptions));
    if (!container->values)
        return;

    unpack_values(reader, frame, container->values);
    if (container->single)
        keep_object(reader, frame, SINGLE_OBJECT, container->single);
    for (guint i = 0; i < container->objects->len; i++)
        keep_object(reader, frame, LISTED_OBJECT, container->objects->pdata[i]);
}

void dio_osg_read_descriptions(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    gsize n_old, n_new;
    const char *const *old = dio_osg_peek_array(frame->item.object, "descriptions", &n_old);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();

    for (gsize i = 0; i < n_old; i++)
        g_strv_builder_add(all, old[i]);
    if (reader->syntax == DIO_OSG && reader->lexer.token != DIO_TOKEN_OPEN) {
        g_autofree char *text = dio_osg_read_string(reader);
        g_strv_builder_add(all, text);
    } else {
        g_autoptr(GBytes) block = dio_osg_read_strings(reader);
        const char *const *added = dio_bytes_elements(block, sizeof(char *), &n_new);
        for (gsize i = 0; i < n_new; i++)
            g_strv_builder_add(all, added[i]);
    }

    g_autoptr(GBytes) strings = dio_bytes_take_strings(g_strv_builder_end(all));
    dio_object_set_named(frame->item.object, "descriptions", &DIO_VALUE_ARRAY(STRING, strings));
}

static void put_strings(DioOsgWriter *writer, const char *const *strings, gsize count)
{
    dio_osg_put_open(writer);
    for (gsize i = 0; i < count; i++) {
        dio_osg_put_line(writer, "");
        dio_osg_put_string(writer, strings[i] ? strings[i] : "");
    }
    dio_osg_put_close(writer);
}

void dio_osg_write_descriptions(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    gsize count;
    const char *const *descriptions = dio_osg_peek_array(job->object, "descriptions", &count);

    if (writer->syntax == DIO_OSGT || count == 0)
        return;
    dio_osg_put_line(writer, "description");
    put_strings(writer, descriptions, count);
}

/* Whether @text is @count numbers, or a truth value. */
static gboolean is_typed_value(const char *text, const char *class_name, double count)
{
    DioOsgLexer lexer;
    double numbers[4];

    if (strcmp(class_name, "BoolValueObject") == 0)
        return dio_osg_words_find("FALSE TRUE", text, strlen(text)) >= 0;
    dio_osg_lexer_init_text(&lexer, text);
    return (double) dio_osg_lexer_take_numbers(&lexer, numbers, 4) == count &&
           lexer.token == DIO_TOKEN_END;
}

/* @classes has the kept lexers by key. */
static void write_value(DioOsgWriter *writer, const char *entry, GHashTable *classes)
{
    g_autofree char *key = g_strndup(entry, strcspn(entry, "="));
    const char *text = entry + strlen(key) + (entry[strlen(key)] == '=');
    const DioOsgLexer *kept = g_hash_table_lookup(classes, key);
    g_autofree char *class_name = kept ? dio_osg_lexer_dup(kept) : NULL;
    const gboolean typed = kept && is_typed_value(text, class_name, g_ascii_strtod(kept->at, NULL));

    dio_osg_begin_part(writer, NULL, typed ? class_name : "StringValueObject");
    dio_osg_put_line(writer, "Name");
    dio_osg_put_string(writer, key);
    dio_osg_put_line(writer, "Value");
    if (typed)
        dio_osg_put_word(writer, text);
    else
        dio_osg_put_string(writer, text);
    dio_osg_end_part(writer, NULL);
}

static void write_listed(DioOsgWriter *writer, DioOsgJob *job, GArray *objects)
{
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    gsize n_values;
    const char *const *values = dio_osg_peek_array(job->object, "user-data", &n_values);

    for (DioOsgLexer lexer; dio_osg_job_take(job, VALUE_CLASS, &lexer);) {
        char *key = dio_osg_lexer_dup(&lexer);
        dio_osg_lexer_next(&lexer);
        g_hash_table_insert(classes, key, g_memdup2(&lexer, sizeof lexer));
    }
    if (n_values + objects->len == 0)
        return;

    dio_osg_put_line(writer, "UDC_UserObjects");
    dio_osg_put_count(writer, n_values + objects->len);
    dio_osg_put_open(writer);
    for (gsize i = 0; i < n_values; i++)
        write_value(writer, values[i] ? values[i] : "", classes);
    for (guint i = 0; i < objects->len; i++)
        dio_osg_write_kept_value(writer, job, &g_array_index(objects, DioOsgLexer, i));
    dio_osg_put_close(writer);
}

static void write_container(DioOsgWriter *writer, DioOsgJob *job, const char *key, gsize n_values)
{
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(DioOsgLexer));
    DioOsgLexer single;
    gsize n_descriptions;
    const char *const *descriptions =
        dio_osg_peek_array(job->object, "descriptions", &n_descriptions);
    const gboolean has_single = dio_osg_job_take(job, SINGLE_OBJECT, &single);

    for (DioOsgLexer lexer; dio_osg_job_take(job, LISTED_OBJECT, &lexer);)
        g_array_append_val(objects, lexer);
    if (!has_single && n_descriptions + n_values + objects->len == 0)
        return;

    dio_osg_begin_part(writer, key, "DefaultUserDataContainer");
    if (has_single) {
        dio_osg_put_line(writer, "UDC_UserData");
        dio_osg_put_open(writer);
        dio_osg_write_kept_value(writer, job, &single);
        dio_osg_put_close(writer);
    }
    if (n_descriptions > 0) {
        dio_osg_put_line(writer, "UDC_Descriptions");
        dio_osg_put_count(writer, n_descriptions);
        put_strings(writer, descriptions, n_descriptions);
    }
    write_listed(writer, job, objects);
    dio_osg_end_part(writer, key);
}

void dio_osg_write_user_data(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const gboolean was_kept = dio_osg_write_kept_row(writer, job, row);
    gsize n_values, n_descriptions;

    if (!dio_object_is_a(job->object, &dio_node_type))
        return;
    dio_osg_peek_array(job->object, "user-data", &n_values);
    dio_osg_peek_array(job->object, "descriptions", &n_descriptions);

    if (writer->syntax == DIO_OSG && n_values > 0)
        dio_osg_lose_syntax(writer, job->object, "user-data", DIO_OSGT);
    else if (was_kept && n_values + n_descriptions > 0)
        dio_osg_lose(
            writer, job->object,
            _("it has a container of another class, which cannot take descriptions or user data"));
    else if (writer->syntax == DIO_OSGT && (job->properties || n_values + n_descriptions > 0))
        write_container(writer, job, row->keys[DIO_OSGT], n_values);
    dio_osg_job_drop(job, NULL, VALUE_CLASS);
}
