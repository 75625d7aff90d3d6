#include "flight.h"

static void put_number(guint8 *out, char type, gsize size, double number)
{
    const float narrow = (float) number;
    guint32 word;
    guint64 bits;

    memcpy(&word, &narrow, sizeof word);
    memcpy(&bits, &number, sizeof bits);
    if (type != 'd')
        bits = type == 'f' ? word : (guint64) (gint64) number;
    for (gsize i = 0; i < size; i++)
        out[i] = bits >> 8 * (size - 1 - i) & 0xff;
}

static void fill(guint8 *record, gsize length, gsize at, char type, const char *values)
{
    g_auto(GStrv) items = g_strsplit(values, ",", -1);

    for (char **item = items; *item; item++) {
        const gsize size = type == 's'   ? strlen(*item)
                           : type == 'b' ? 1
                           : type == 'h' ? 2
                           : type == 'd' ? 8
                                         : 4;

        g_assert_cmpuint(at + size, <=, length);
        if (type == 's')
            memcpy(record + at, g_strdelimit(*item, "|", '\n'), size);
        else
            put_number(record + at, type, size, g_ascii_strtod(*item, NULL));
        at += size;
    }
}

static void add_record(GByteArray *file, guint opcode, guint size)
{
    const guint start = file->len;

    g_byte_array_set_size(file, start + size);
    memset(file->data + start, 0, size);
    put_number(file->data + start, 'h', 2, opcode);
    put_number(file->data + start + 2, 'h', 2, size);
}

GByteArray *assemble(const char *text)
{
    static const char marks[] = "{}<>";
    static const guint opcodes[] = {10, 11, 19, 20};
    GByteArray *file = g_byte_array_new();
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    guint start = 0;

    for (char **word = words; *word; word++) {
        char *rest;
        const guint number = (guint) g_ascii_strtoull(*word, &rest, 10);

        if (*rest == ':') {
            fill(file->data + start, file->len - start, number, rest[1], rest + 3);
        } else if (*rest == '/') {
            start = file->len;
            add_record(file, number, (guint) g_ascii_strtoull(rest + 1, NULL, 10));
        } else if (**word) {
            g_assert_nonnull(strchr(marks, **word));
            add_record(file, opcodes[strchr(marks, **word) - marks], 4);
        }
    }
    return file;
}

void put_flight(const char *name, const char *text)
{
    g_autoptr(GByteArray) file = assemble(text);

    g_assert_true(g_file_set_contents_full(put_file(name, ""), (const char *) file->data, file->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

DioScene *load_flight(const char *text, DioProblems *problems)
{
    g_autoptr(GByteArray) file = assemble(text);
    g_autoptr(DioProblems) own = dio_problems_new();
    DioScene *scene = load_bytes("model.FLT", file->data, file->len, problems ? problems : own);

    g_assert_cmpstr(scene->incomplete && !problems ? dio_problems_get(own, 0)->message : "", ==,
                    "");
    for (guint i = 0; i < dio_problems_count(own); i++)
        g_assert_true(dio_problems_get(own, i)->is_notice);
    return scene;
}

void assert_flight_refused(const char *text, const char *part)
{
    g_autofree char *path = g_build_filename(get_folder(), "bad.flt", NULL);
    g_autoptr(GError) error = NULL;

    put_flight("bad.flt", text);
    g_assert_null(dio_scene_load(path, NULL, NULL, &error));
    g_assert_true(g_str_has_prefix(error->message, path));
    g_assert_cmpstr(strstr(error->message, part) ? part : error->message, ==, part);
}

char *describe(DioScene *scene)
{
    g_autofree char *text = save_text(scene, "described.osgt", NULL);
    g_autoptr(GRegex) gaps = g_regex_new("(\\s|UniqueID \\d+)+", 0, 0, NULL);

    return g_regex_replace_literal(gaps, text, -1, 0, " ", 0, NULL);
}

char *describe_flight(const char *text)
{
    g_autoptr(DioScene) scene = load_flight(text, NULL);
    return describe(scene);
}

guint count_objects(DioScene *scene, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), type);
    return objects->len;
}
