#include "formats/osg/array.h"

#include "core/limits.h"
#include "formats/osg/reader.h"
#include "formats/osg/writer.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* An array with an id is read again from its mark when it is wanted in the other form. */
typedef struct {
    DioOsgMark mark;
    gboolean is_read;
    DioOsgArray array;
    DioObject *kept;
} Shared;

void dio_osg_array_clear(DioOsgArray *self)
{
    g_clear_pointer(&self->numbers, g_bytes_unref);
}

void dio_osg_shared_array_free(gpointer shared)
{
    Shared *self = shared;

    dio_osg_array_clear(&self->array);
    g_clear_pointer(&self->kept, dio_object_unref);
    g_free(self);
}

const char *dio_osg_array_class_name(guint components)
{
    static const char *const names[] = {"FloatArray", "Vec2Array", "Vec3Array", "Vec4Array"};
    return names[CLAMP(components, 1, 4) - 1];
}

/* From a name such as Vec4ubArray or UShortArray, which need not be terminated. */
static void set_class(DioOsgArray *self, const char *name, gsize length)
{
    static const float fulls[] = {127, 255, 32767, 65535};
    const gboolean is_vector = length > 4 && strncmp(name, "Vec", 3) == 0;
    const gsize prefix = is_vector ? 4 : 0;
    const int kind = dio_osg_words_find("bArray ubArray,UVec4bArray sArray usArray", name + prefix,
                                        length - prefix);

    self->components = is_vector                          ? CLAMP(name[3] - '0', 1, 4)
                       : name[0] == 'U' && name[1] == 'V' ? 4
                                                          : 1;
    self->was_double = is_vector && name[prefix] == 'd';
    self->full = kind < 0 ? 1 : fulls[kind];
}

static void copy_numbers(const DioOsgArray *from, DioOsgArray *out)
{
    dio_osg_array_clear(out);
    out->numbers = from->numbers ? g_bytes_ref(from->numbers) : NULL;
    out->components = from->components;
    out->full = from->full;
    out->was_double = from->was_double;
}

static void read_elements(DioOsgReader *reader, guint components, DioOsgArray *out)
{
    DioOsgLexer *lexer = &reader->lexer;

    out->components = components;
    out->full = 1;
    if (lexer->token == DIO_TOKEN_WORD && !dio_osg_lexer_is_numeric(lexer)) {
        set_class(out, lexer->text, lexer->length);
        dio_osg_lexer_next(lexer);
    }
    dio_osg_array_clear(out);
    out->numbers = dio_osg_read_elements(reader, DIO_KIND_FLOAT, out->components, 0);
}

/* Takes the id, if there is one. @defines says whether the elements follow. */
static Shared *take_id(DioOsgReader *reader, gboolean *defines)
{
    DioOsgLexer *lexer = &reader->lexer;
    const gboolean is_use = dio_osg_lexer_take(lexer, "Use");

    *defines = !is_use;
    if (!is_use && !dio_osg_lexer_take(lexer, reader->syntax == DIO_OSG ? "UniqueID" : "ArrayID"))
        return NULL;

    g_autofree char *id = dio_osg_read_string(reader);
    Shared *shared = g_hash_table_lookup(reader->arrays, id);
    const DioOsgMark mark = dio_osg_lexer_mark(lexer);

    if (is_use && !shared)
        dio_osg_problem(reader, _("nothing before this line has the id “%s”"), id);
    if (shared && shared->mark.offset == mark.offset)
        return shared;
    if (is_use || (shared && reader->syntax == DIO_OSGT)) {
        *defines = FALSE;
        return shared;
    }

    shared = g_new0(Shared, 1);
    shared->mark = mark;
    g_hash_table_replace(reader->arrays, g_steal_pointer(&id), shared);
    return shared;
}

void dio_osg_read_array(DioOsgReader *reader, guint components, DioOsgArray *out)
{
    if (reader->syntax == DIO_OSGT && dio_osg_at_object(reader)) {
        dio_osg_read_array_object(reader, out);
        return;
    }

    gboolean defines;
    Shared *shared = take_id(reader, &defines);
    if (!shared) {
        if (defines)
            read_elements(reader, components, out);
        return;
    }
    if (defines || !shared->is_read) {
        const DioOsgMark here = dio_osg_lexer_mark(&reader->lexer);

        dio_osg_lexer_seek(&reader->lexer, shared->mark);
        read_elements(reader, components, &shared->array);
        shared->is_read = TRUE;
        if (!defines)
            dio_osg_lexer_seek(&reader->lexer, here);
    }
    copy_numbers(&shared->array, out);
}

static DioObject *keep_elements(DioOsgReader *reader)
{
    DioOsgLexer *lexer = &reader->lexer;
    g_autoptr(GString) text = g_string_new("Elements");
    DioObject *object = dio_object_new(&dio_opaque_type);

    /* An array holds only plain words, up to the one closing brace. */
    for (gboolean more = TRUE; more && lexer->token != DIO_TOKEN_END; dio_osg_lexer_next(lexer)) {
        more = lexer->token != DIO_TOKEN_CLOSE;
        g_string_append(text, lexer->starts_line ? "\n " : " ");
        g_string_append_len(text, lexer->text, (gssize) lexer->length);
    }

    g_autofree char *valid = g_utf8_make_valid(g_string_append_c(text, '\n')->str, -1);
    dio_object_set_named(object, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_ARRAY));
    dio_osg_kept_store(object, reader->syntax, NULL, valid, NULL, 0);
    return object;
}

void dio_osg_keep_array(DioOsgReader *reader, DioOsgFrame *frame)
{
    gboolean defines;
    Shared *shared = take_id(reader, &defines);

    if (!shared)
        return;
    if (defines || !shared->kept) {
        const DioOsgMark here = dio_osg_lexer_mark(&reader->lexer);

        dio_osg_lexer_seek(&reader->lexer, shared->mark);
        g_autoptr(DioObject) kept = keep_elements(reader);
        if (!shared->kept)
            shared->kept = g_steal_pointer(&kept);
        if (!defines)
            dio_osg_lexer_seek(&reader->lexer, here);
    }
    dio_osg_keep_reference(reader, frame, shared->kept);
}

void dio_osg_put_array_body(DioOsgWriter *writer, const DioOsgArray *array)
{
    gsize count;
    const float *numbers =
        dio_bytes_elements(array->numbers, array->components * sizeof(float), &count);

    if (writer->syntax == DIO_OSGT) {
        dio_osg_put_line(writer, "Binding");
        dio_osg_put_choice(writer, DIO_OSGT_BINDING_WORDS, array->binding);
        dio_osg_put_line(writer, "vector");
    }
    dio_osg_put_count(writer, count);
    dio_osg_put_list(writer, DIO_KIND_FLOAT, numbers, count * array->components, array->components);
}

void dio_osg_keep_array_as_object(DioOsgReader *reader, DioOsgFrame *frame,
                                  const DioOsgArray *array)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(DioOsgArray) floats = *array;
    DioObject *object = dio_osg_create(reader, &dio_opaque_type);

    floats.numbers = dio_osg_array_convert(array, array->components, array->normalize);
    dio_osg_put_array_body(&(DioOsgWriter){.out = text, .syntax = DIO_OSGT}, &floats);
    dio_object_set_named(object, "foreign-class",
                         &DIO_VALUE_STRING(dio_osg_array_class_name(array->components)));
    dio_osg_kept_store(object, DIO_OSGT, NULL, g_string_append_c(text, '\n')->str, NULL, 0);
    dio_osg_keep_reference(reader, frame, object);
}

void dio_osg_array_apply_indices(DioOsgReader *reader, DioOsgArray *self,
                                 const DioOsgArray *indices)
{
    const gsize size = self->components * sizeof(float);
    gsize n_elements, count;
    gboolean reported = FALSE;

    if (!self->numbers || !indices->numbers)
        return;

    const guint8 *elements = dio_bytes_elements(self->numbers, size, &n_elements);
    const float *picks = dio_bytes_elements(indices->numbers, sizeof(float), &count);
    count = MIN(count, DIO_MAX_ARRAY_BYTES / size);

    guint8 *picked = g_malloc0_n(count, size);
    for (gsize i = 0; i < count; i++) {
        if (picks[i] >= 0 && picks[i] < (double) n_elements) {
            memcpy(picked + i * size, elements + (gsize) picks[i] * size, size);
        } else if (!reported) {
            dio_osg_problem(reader, _("index %.0f is past an array of %u"), picks[i],
                            (guint) n_elements);
            reported = TRUE;
        }
    }
    dio_osg_array_clear(self);
    self->numbers = g_bytes_new_take(picked, count * size);
}

void dio_osg_read_array_data(DioOsgReader *reader, DioOsgArray *out)
{
    DioOsgLexer *lexer = &reader->lexer;
    g_auto(DioOsgArray) indices = {0};

    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        /* A MorphGeometry has its undeformed arrays under the same keys. */
        if (dio_osg_at_object(reader)) {
            g_auto(DioOsgArray) rest = {0};
            dio_osg_read_array_object(reader, &rest);
            copy_numbers(&rest, out);
            continue;
        }

        const int key =
            dio_osg_words_find("Array Indices Binding Normalize", lexer->text, lexer->length);

        dio_osg_lexer_skip(lexer);
        if ((key == 0 || key == 1) && dio_osg_lexer_take(lexer, "TRUE"))
            dio_osg_read_array(reader, 1, key == 0 ? out : &indices);
        else if (key == 2)
            out->binding = dio_osg_read_binding(reader);
        else if (key == 3)
            out->normalize = dio_osg_read_count(reader) != 0;
    }
    dio_osg_array_apply_indices(reader, out, &indices);
}

DioOsgBinding dio_osg_read_binding(DioOsgReader *reader)
{
    const int index = dio_osg_read_choice(reader, DIO_OSG_BINDING_WORDS);
    return MAX(index, DIO_OSG_BIND_OFF);
}

void dio_osg_read_array_object(DioOsgReader *reader, DioOsgArray *out)
{
    g_auto(DioOsgItem) item = {0};

    if (!dio_osg_at_object(reader)) {
        dio_osg_lexer_skip(&reader->lexer);
    } else if (dio_osg_read_item(reader, DIO_ROLE_OTHER, TRUE, &item, NULL)) {
        const DioOsgArray *array = item.draft;

        if (item.klass != dio_osg_array_classes) {
            reader->frame->declined = TRUE;
            return;
        }
        copy_numbers(array, out);
        out->binding = array->binding;
    }
}

GBytes *dio_osg_array_convert(const DioOsgArray *self, guint components, gboolean normalize)
{
    const float full = normalize ? self->full : 1;
    gsize count;

    if (!self->numbers)
        return NULL;

    const float *numbers =
        dio_bytes_elements(self->numbers, self->components * sizeof(float), &count);
    if (components == self->components && full == 1)
        return g_bytes_new_from_bytes(self->numbers, 0, count * components * sizeof(float));

    float *out = g_new(float, count *components);
    for (gsize i = 0; i < count; i++) {
        for (gsize c = 0; c < components; c++)
            out[i * components + c] =
                c < self->components ? numbers[i * self->components + c] / full : (float) (c == 3);
    }
    return g_bytes_new_take(out, count * components * sizeof(float));
}

static void read_binding(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((DioOsgArray *) frame->item.draft)->binding = dio_osg_read_binding(reader);
}

static void read_vector(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgArray *self = frame->item.draft;

    set_class(self, frame->name, strlen(frame->name));
    dio_osg_array_clear(self);
    self->numbers = dio_osg_read_elements(reader, DIO_KIND_FLOAT, self->components, 0);
}

const DioOsgClass dio_osg_array_classes[] = {
    {"UIntArray FloatArray DoubleArray Vec2Array Vec3Array Vec4Array Vec2dArray Vec3dArray "
     "Vec4dArray "
     "Vec2bArray Vec3bArray Vec4bArray Vec2ubArray Vec3ubArray Vec4ubArray Vec2sArray Vec3sArray "
     "Vec4sArray Vec2usArray Vec3usArray Vec4usArray Vec2iArray Vec3iArray Vec4iArray",
     DIO_ROLE_PART,
     .rows = {dio_osg_part_rows,
              (const DioOsgRow[]){
                  {{NULL, "Binding"}, .read = read_binding},
                  {{NULL, "vector"}, .read = read_vector},
                  {{NULL}},
              }},
     .draft_size = sizeof(DioOsgArray), .clear_draft = (GDestroyNotify) dio_osg_array_clear},
    {NULL},
};
