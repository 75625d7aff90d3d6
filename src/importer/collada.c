/* assimp finds the node that a channel moves by its name, though COLLADA names it by its id. So the
 * text is changed to give each node a name that leads to no other. */
#include "importer/model.h"

typedef struct {
    const char *start, *end; /* within the quotes; NULL where there is none */
} Value;

/* Reads the attributes from @at, and returns where they end. */
static const char *read_attributes(const char *at, Value *id, Value *name)
{
    for (;;) {
        at += strspn(at, " \t\r\n");

        const gsize length = strcspn(at, " \t\r\n=<>/");
        const char *quote = at + length + strspn(at + length, " \t\r\n=");
        const char *end = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : NULL;
        if (length == 0 || !end)
            return at;
        if (length == 2 && strncmp(at, "id", length) == 0)
            *id = (Value){quote + 1, end};
        if (length == 4 && strncmp(at, "name", length) == 0)
            *name = (Value){quote + 1, end};
        at = end + 1;
    }
}

/* Whether it is new to @taken. */
static gboolean take(GHashTable *taken, Value value)
{
    return value.start && g_hash_table_add(taken, g_strndup(value.start, value.end - value.start));
}

void dio_collada_part_names(GString *text)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) out = g_string_sized_new(text->len);
    const char *copied = text->str;
    guint count = 0;

    for (const char *at = text->str; (at = strstr(at, "<node"));) {
        Value id = {0}, name = {0};

        at += strlen("<node");
        if (!g_ascii_isspace(*at))
            continue;
        at = read_attributes(at, &id, &name);

        const Value shown = name.end > name.start ? name : id;
        const gboolean is_free = take(taken, shown);
        take(taken, id);
        if (!shown.start || (is_free && shown.start == name.start))
            continue;

        const char *place = name.start ? name.start : at;
        g_string_append_len(out, copied, place - copied);
        if (!name.start)
            g_string_append(out, " name=\"");
        g_string_append_len(out, shown.start, shown.end - shown.start);
        if (!is_free)
            g_string_append_printf(out, DIO_MODEL_NAME_MARK "%u", ++count);
        if (!name.start)
            g_string_append_c(out, '"');
        copied = name.start ? name.end : at;
    }
    g_string_append_len(out, copied, text->str + text->len - copied);
    g_string_append_len(g_string_truncate(text, 0), out->str, (gssize) out->len);
}
