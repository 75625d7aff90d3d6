#include "formats/left-out.h"

#include "core/text.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* Of one model. A damaged file may have thousands. */
#define MAX_LINES 100

const DioField *dio_left_out_field(void)
{
    return dio_type_find_field(&dio_scene_type, "left-out");
}

const char *const *dio_scene_get_left_out(const DioScene *self, gsize *length)
{
    DioValue value;

    dio_object_peek_authored(self, dio_left_out_field(), &value);
    return dio_bytes_elements(value.array, sizeof(char *), length);
}

GHashTable *dio_scene_collect_left_out(const DioScene *self)
{
    GHashTable *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gsize length = 0;
    const char *const *lines = self ? dio_scene_get_left_out(self, &length) : NULL;

    for (gsize i = 0; i < length; i++)
        g_hash_table_add(set, g_strdup(lines[i]));
    return set;
}

char *dio_left_out_describe(const DioProblem *problem, const char *path)
{
    g_autofree char *name = g_path_get_basename(problem->file ? problem->file : path);
    g_autofree char *folder = g_strndup(path, strrchr(path, '/') + 1 - path);
    g_autoptr(GString) message = g_string_new(problem->message);

    /* The project goes to other machines. */
    if (strlen(folder) > 1)
        g_string_replace(message, dio_text_show(folder), "", 0);
    return dio_problem_to_string(&(DioProblem){name, problem->line, .message = message->str}, NULL);
}

typedef struct {
    GPtrArray *lines;
    GHashTable *seen;
} Lines;

static Lines lines_new(void)
{
    return (Lines){g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
}

static void lines_add(const Lines *self, const char *line)
{
    if (g_hash_table_contains(self->seen, line))
        return;
    g_ptr_array_add(self->lines, g_strdup(line));
    g_hash_table_add(self->seen, self->lines->pdata[self->lines->len - 1]);
}

static void lines_end(const Lines *self, DioValue *out)
{
    g_hash_table_unref(self->seen);
    g_ptr_array_add(self->lines, NULL);
    *out = DIO_VALUE_ARRAY(STRING,
                           dio_bytes_take_strings((char **) g_ptr_array_free(self->lines, FALSE)));
}

void dio_scene_note_left_out(DioScene *self, const DioProblems *found)
{
    const gboolean notices_count = self->incomplete;
    const Lines lines = lines_new();
    g_auto(DioValue) value = {0};

    for (guint i = 0; i < dio_problems_count(found) && lines.lines->len <= MAX_LINES; i++) {
        const DioProblem *problem = dio_problems_get(found, i);
        const DioProblem more = {.message = _("there are more problems than these")};

        /* What an Opaque stands for is kept, and written back. */
        if (problem->is_notice ? !notices_count || problem->object
                               : dio_object_is_a(problem->object, &dio_opaque_type))
            continue;
        g_autofree char *line =
            dio_left_out_describe(lines.lines->len < MAX_LINES ? problem : &more, self->file);
        lines_add(&lines, line);
        self->incomplete = TRUE;
    }
    lines_end(&lines, &value);
    if (dio_value_get_length(&value) > 0)
        dio_object_set(self, dio_left_out_field(), &value);
}

void dio_left_out_join(const DioScene *first, const DioScene *second, const DioScene *base,
                       DioValue *out)
{
    const DioScene *const scenes[] = {first, second};
    g_autoptr(GHashTable) old = dio_scene_collect_left_out(base);
    const Lines lines = lines_new();

    for (guint k = 0; k < G_N_ELEMENTS(scenes); k++) {
        g_autoptr(GHashTable) others = dio_scene_collect_left_out(scenes[1 - k]);
        gsize length;
        const char *const *own = dio_scene_get_left_out(scenes[k], &length);

        for (gsize i = 0; i < length; i++)
            if (!g_hash_table_contains(old, own[i]) || g_hash_table_contains(others, own[i]))
                lines_add(&lines, own[i]);
    }
    lines_end(&lines, out);
}

void dio_scene_list_left_out(const DioScene *self, GHashTable *except, DioProblems *problems)
{
    gsize length;
    const char *const *lines = dio_scene_get_left_out(self, &length);

    for (gsize i = 0; i < length; i++) {
        DioProblem *notice =
            except && g_hash_table_contains(except, lines[i])
                ? NULL
                /* Translators: a file's name, a colon, and what was left out of it. */
                : dio_problems_add(problems, NULL, 0, NULL, _("Not imported from %s"), lines[i]);
        if (notice)
            notice->is_notice = TRUE;
    }
}
