#include "formats/tileset/part.h"

#include "core/number.h"
#include "formats/tileset/tileset.h"

#define MARK "tile"

gboolean dio_part_is_tile(const char *part)
{
    return part && (g_str_equal(part, MARK) || g_str_has_prefix(part, MARK " "));
}

void dio_tile_part_init(DioTilePart *self)
{
    *self = (DioTilePart){DIO_UP_Y, .at = DIO_TILE_NONE, .data = DIO_TILE_NONE, .times = 1,
                          .frame = dio_mat4_identity};
}

/* @key, and then exactly @count numbers with one character between each two. */
static gboolean parse_numbers(const char *word, const char *key, guint count, double *out)
{
    if (!g_str_has_prefix(word, key))
        return FALSE;
    word += strlen(key);
    for (guint i = 0; i < count; i++) {
        char *end;

        out[i] = g_ascii_strtod(word, &end);
        if (end == word || !isfinite(out[i]) || (*end == '\0') != (i + 1 == count))
            return FALSE;
        word = end + 1;
    }
    return TRUE;
}

static gboolean parse_counts(const char *word, const char *key, guint count, guint32 *out)
{
    double numbers[4];

    if (!parse_numbers(word, key, count, numbers))
        return FALSE;
    for (guint i = 0; i < count; i++)
        out[i] = (guint32) CLAMP(numbers[i], 0, G_MAXUINT32);
    return TRUE;
}

static gboolean parse_word(DioTilePart *self, const char *word)
{
    double frame[12];
    guint32 cell[4];

    if (g_str_equal(word, "up=z") || g_str_equal(word, "up=x"))
        self->up = word[3] == 'z' ? DIO_UP_Z : DIO_UP_X;
    else if (g_str_equal(word, "adds"))
        self->adds = TRUE;
    else if (g_str_equal(word, "replaces"))
        self->replaces = TRUE;
    else if (g_str_equal(word, "adrift"))
        self->is_adrift = TRUE;
    else if (parse_counts(word, "cell=", 4, cell))
        self->cell = (DioTileCell){cell[0], {cell[1], cell[2], cell[3]}};
    else if (parse_numbers(word, "frame=", 12, frame))
        for (guint i = 0; i < 12; i++)
            self->frame.m[i + i / 3] = frame[i];
    else
        return parse_counts(word, "at=", 1, &self->at) ||
               parse_counts(word, "data=", 1, &self->data) ||
               parse_counts(word, "times=", 1, &self->times) ||
               parse_counts(word, "forks=", 1, &self->forks);
    return TRUE;
}

gboolean dio_tile_part_parse(DioTilePart *self, const char *text)
{
    dio_tile_part_init(self);
    if (!dio_part_is_tile(text))
        return FALSE;

    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words + 1; *word; word++)
        if (!parse_word(self, *word))
            return FALSE;
    return TRUE;
}

char *dio_tile_part_to_string(const DioTilePart *self)
{
    GString *text = g_string_new(MARK);
    const DioTileCell *cell = &self->cell;

    if (self->up != DIO_UP_Y)
        g_string_append(text, self->up == DIO_UP_Z ? " up=z" : " up=x");
    if (self->adds)
        g_string_append(text, " adds");
    if (self->replaces)
        g_string_append(text, " replaces");
    if (self->at != DIO_TILE_NONE)
        g_string_append_printf(text, " at=%u", self->at);
    if (cell->level > 0)
        g_string_append_printf(text, " cell=%u/%u/%u/%u", cell->level, cell->at[0], cell->at[1],
                               cell->at[2]);
    if (self->data != DIO_TILE_NONE)
        g_string_append_printf(text, " data=%u", self->data);
    if (self->times > 1)
        g_string_append_printf(text, " times=%u", self->times);
    if (self->forks > 0)
        g_string_append_printf(text, " forks=%u", self->forks);
    if (self->is_adrift)
        g_string_append(text, " adrift");
    else if (!dio_mat4_near(&self->frame, &dio_mat4_identity, 0))
        for (guint i = 0; i < 12; i++)
            dio_append_double(g_string_append(text, i ? "," : " frame="), self->frame.m[i + i / 3]);
    return g_string_free(text, FALSE);
}
