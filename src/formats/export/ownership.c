#include "formats/export/ownership.h"

#include "config.h"
#include "formats/export/output.h"
#include "formats/files.h"

#define MARK_DIGITS 12
#define MAX_TEXT_SIZE (64 << 20)

struct DioOwnership {
    const DioScene *scene;
    const char *path;
    char *old;           /* the text of the main file that is there now */
    GString *neighbours; /* of the other models and material libraries in its folder */
    GString *marks;
};

DioOwnership *dio_ownership_new(const DioScene *scene, const char *path)
{
    DioOwnership *self = g_new(DioOwnership, 1);
    *self = (DioOwnership){scene, path, .marks = g_string_new(NULL)};
    return self;
}

void dio_ownership_free(DioOwnership *self)
{
    if (self->neighbours)
        g_string_free(self->neighbours, TRUE);
    g_string_free(self->marks, TRUE);
    g_free(self->old);
    g_free(self);
}

static gboolean has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

/* As much of the file as can name others; empty if it cannot be read. The caller frees it. */
static char *read_text(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_file_read(file, NULL, NULL) : NULL;
    const DioFormat *format = dio_format_for_path(path, NULL);
    const gsize limit =
        format && format->names_within ? MIN(format->names_within, MAX_TEXT_SIZE) : MAX_TEXT_SIZE;
    char *text = g_malloc(limit + 1);
    gsize length = 0;

    if (stream)
        g_input_stream_read_all(G_INPUT_STREAM(stream), text, limit, &length, NULL, NULL);
    text[length] = '\0';
    return g_realloc(text, length + 1);
}

static const char *get_old(DioOwnership *self)
{
    if (!self->old)
        self->old = read_text(self->path);
    return self->old;
}

gboolean dio_ownership_has_part(DioOwnership *self, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *as_uri = g_strdup_printf("\"uri\":\"%s\"", escaped);
    g_autofree char *as_library = g_strdup_printf("\nmtllib %s\n", name);
    const char *old = get_old(self);

    return (strstr(old, "\"generator\":\"" DIO_GENERATOR " ") && strstr(old, as_uri)) ||
           (g_str_has_prefix(old, "# " DIO_GENERATOR " ") && strstr(old, as_library));
}

static gboolean is_neighbour(DioOwnership *self, const char *name, const char *path)
{
    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        if ((*format)->library_extension && has_extension(name, (*format)->library_extension))
            return !dio_ownership_has_part(self, name);
        if ((*format)->names_within && has_extension(name, (*format)->extension))
            return !dio_file_is_same(path, self->path);
    }
    return FALSE;
}

static const char *get_neighbours(DioOwnership *self)
{
    if (self->neighbours)
        return self->neighbours->str;

    g_autofree char *target = dio_file_follow(self->path), *folder = g_path_get_dirname(target);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    self->neighbours = g_string_new(NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = is_neighbour(self, name, path) ? read_text(path) : NULL;
        if (text)
            g_string_append(self->neighbours, text);
    }
    return self->neighbours->str;
}

/* With the space and sign before it. The caller frees it. */
static char *make_mark(const char *name, GBytes *contents)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);

    g_checksum_update(sum, (const guchar *) name, (gssize) strlen(name) + 1);
    g_checksum_update(sum, g_bytes_get_data(contents, NULL), (gssize) g_bytes_get_size(contents));
    return g_strdup_printf(" +%.*s", MARK_DIGITS, g_checksum_get_string(sum));
}

static gboolean is_used_by(const DioGraph *graph, const char *path)
{
    GHashTableIter iter;
    DioObject *object;
    DioValue value;

    g_hash_table_iter_init(&iter, graph->rolls[DIO_ROLL_FILED]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL)) {
        for (guint i = 0; i < object->type->info->n_fields; i++) {
            const DioField *field = object->type->info->fields[i];
            if (field->kind != DIO_KIND_FILE || field->flags & DIO_FIELD_MULTI)
                continue;
            dio_object_peek_authored(object, field, &value);
            if (dio_file_is_same(value.string, path))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean dio_ownership_has_picture(DioOwnership *self, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autoptr(GBytes) contents = dio_file_read(path, NULL, NULL);
    g_autofree char *mark = contents ? make_mark(name, contents) : NULL;
    gboolean is_free = mark && strstr(get_old(self), mark) && !strstr(get_neighbours(self), name) &&
                       !strstr(get_neighbours(self), escaped);

    for (guint i = 0; is_free && i < dio_scene_count_graphs(self->scene); i++)
        is_free = !is_used_by(dio_scene_get_nth_graph(self->scene, i), path);
    return is_free;
}

void dio_ownership_note_picture(DioOwnership *self, const char *name, GBytes *contents,
                                gboolean existed)
{
    g_autofree char *mark = make_mark(name, contents);

    if (!existed || strstr(get_old(self), mark) || strstr(get_neighbours(self), mark))
        g_string_append(self->marks, mark);
}

void dio_ownership_sign(const DioOwnership *self, GString *main_file)
{
    static const char generator[] = DIO_GENERATOR " " DIO_VERSION;
    const char *place = self->marks->len > 0 ? strstr(main_file->str, generator) : NULL;

    if (place)
        g_string_insert(main_file, place + strlen(generator) - main_file->str, self->marks->str);
}
