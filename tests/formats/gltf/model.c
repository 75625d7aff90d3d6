#include "model.h"

#include <glib/gstdio.h>

void model_init(Model *self)
{
    *self = (Model){g_byte_array_new(), g_string_new(NULL), g_string_new(NULL)};
}

void model_clear(Model *self)
{
    g_byte_array_unref(self->binary);
    g_string_free(self->views, TRUE);
    g_string_free(self->accessors, TRUE);
}

guint model_add_view(Model *self, gconstpointer data, gsize size, const char *more)
{
    g_string_append_printf(self->views, "%s{'buffer':0,'byteOffset':%u,'byteLength':%zu%s}",
                           self->n_views ? "," : "", self->binary->len, size, more);
    g_byte_array_append(self->binary, data, size);
    g_byte_array_append(self->binary, (const guint8[4]){0}, -size % 4);
    return self->n_views++;
}

guint model_add_accessor(Model *self, const char *format, ...)
{
    va_list arguments;

    g_string_append(self->accessors, self->n_accessors ? ",{" : "{");
    va_start(arguments, format);
    g_string_append_vprintf(self->accessors, format, arguments);
    va_end(arguments);
    g_string_append_c(self->accessors, '}');
    return self->n_accessors++;
}

guint model_add_floats(Model *self, const char *type, const char *numbers)
{
    const guint side = g_str_equal(type, "SCALAR") ? 1 : type[3] - '0';
    g_autoptr(GArray) floats = g_array_new(FALSE, FALSE, sizeof(float));

    for (char *end; *numbers; numbers = end) {
        const float number = (float) g_ascii_strtod(numbers, &end);
        g_assert_true(end > numbers);
        g_array_append_val(floats, number);
    }
    return model_add_accessor(self, "'bufferView':%u,'componentType':5126,'type':'%s','count':%u",
                              model_add_view(self, floats->data, floats->len * sizeof(float), ""),
                              type, floats->len / (*type == 'M' ? side * side : side));
}

static void append_words(GByteArray *file, guint32 first, guint32 second)
{
    const guint32 words[] = {GUINT32_TO_LE(first), GUINT32_TO_LE(second)};
    g_byte_array_append(file, (const guint8 *) words, sizeof words);
}

GBytes *model_pack(const Model *self, const char *members)
{
    g_autoptr(GString) json = g_string_new(NULL);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const guint8 *) "glTF", 4);

    g_string_printf(json,
                    "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%u}],'bufferViews':[%s],"
                    "'accessors':[%s],%s}",
                    self->binary->len, self->views->str, self->accessors->str, members);
    g_strdelimit(json->str, "'", '"');
    g_string_append_len(json, "   ", (gssize) (-json->len % 4));
    append_words(file, 2, 28 + json->len + self->binary->len);
    append_words(file, json->len, 0x4E4F534A);
    g_byte_array_append(file, (const guint8 *) json->str, json->len);
    append_words(file, self->binary->len, 0x004E4942);
    g_byte_array_append(file, self->binary->data, self->binary->len);
    return g_byte_array_free_to_bytes(file);
}

DioScene *model_open(GBytes *file, DioProblems *problems, GError **error)
{
    const char *path = put_file("model.glb", "");

    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(file, NULL),
                                           (gssize) g_bytes_get_size(file),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return dio_scene_load(path, problems, NULL, error);
}

DioScene *model_load(const Model *self, const char *format, ...)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GBytes) file = model_pack(self, members);
    DioScene *scene = model_open(file, problems, &error);

    g_assert_no_error(error);
    for (guint i = 0; i < dio_problems_count(problems); i++)
        if (!dio_problems_get(problems, i)->is_notice)
            g_assert_cmpstr(dio_problems_get(problems, i)->message, ==, NULL);
    return scene;
}
