/* STL, as text and binary. Corners at one place are joined, first within each slice, and the
 * normals of the facets are left to be derived. */
#include "core/limits.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/mesh/plain-material.h"
#include "formats/mesh/soup.h"

#include <glib/gi18n-lib.h>

#define TITLE_SIZE 80
#define HEADER_SIZE 84
#define RECORD_SIZE 50
#define SNIFFED_SIZE 512
#define COLOR_FLAG 0x8000
/* How far ahead to ask for the memory of a slot, which is seldom in the cache. */
#define LOOKAHEAD 16

/* Of text. A solid's `count` is the length of its name. */
typedef enum { CORNER, END_LOOP, SOLID, END_SOLID, UNKNOWN, BAD_NUMBER } Kind;

typedef struct {
    DioMeshFile *file;
    DioSoup *soup;
    DioStateSet *state;
    DioJoiner places; /* of text, by DioVec3; else by float[3] */
    DioPile numbers;  /* in `places`, of those in the slice's joiner */
    DioSoupPart *part;

    char *name;
    gboolean is_open; /* a solid is */
    DioPile loop;

    gsize n_records, n_cut;
    DioPile attributes; /* guint16 for each triangle, up to the last where it is not 0 */
} Reader;

static DioSoupPart *get_part(Reader *self)
{
    if (!self->part) {
        DioSoup *soup = self->soup;
        gpointer node = dio_soup_add_node(soup, dio_scene_get_root(self->file->scene), self->name);

        self->part = dio_soup_add_part(soup, dio_soup_add_shape(soup, node), self->state);
    }
    return self->part;
}

/* The numbers in the whole file of the slice's places, which have @size bytes each. */
G_ALWAYS_INLINE static inline const guint32 *join_places(Reader *self, const DioSlice *slice,
                                                         gsize size)
{
    const gsize count = slice->joiner.count;
    const char *keys = slice->joiner.keys.data;

    self->numbers.size = 0;
    guint32 *numbers = DIO_PILE_ADD(&self->numbers, guint32, count);
    dio_joiner_reserve(&self->places, self->places.count + count, size);
    for (gsize i = 0; i < count; i++) {
        const char *later = keys + MIN(i + LOOKAHEAD, count - 1) * size;

        __builtin_prefetch((guint32 *) self->places.slots.data +
                           (dio_joiner_hash(later, size) >> self->places.shift));
        numbers[i] = dio_joiner_add(&self->places, keys + i * size, size);
    }
    self->soup->n_positions = self->places.count;
    return numbers;
}

/* FALSE once nothing more of the line is to be read. */
static gboolean parse_word(DioCursor *cursor, DioSlice *slice, gboolean *has_failed)
{
    const DioCursor start = *cursor;
    const DioWord word = dio_cursor_take_word(cursor);
    double xyz[3];

    if (dio_word_is(word, "vertex")) {
        *has_failed = dio_cursor_take_numbers(cursor, xyz, 3) < 3;
        dio_slice_add_statement(slice, *has_failed ? BAD_NUMBER : CORNER, 1, cursor);
        if (*has_failed)
            return FALSE;

        const DioVec3 place = {xyz[0] + 0, xyz[1] + 0, xyz[2] + 0};
        *DIO_PILE_ADD(&slice->integers, guint32, 1) =
            dio_joiner_add(&slice->joiner, &place, sizeof place);
    } else if (dio_word_is(word, "normal")) {
        dio_cursor_take_numbers(cursor, xyz, 3);
    } else if (dio_word_is(word, "endloop") || dio_word_is(word, "endfacet")) {
        dio_slice_add_statement(slice, END_LOOP, 0, cursor);
    } else if (dio_word_is(word, "solid") || dio_word_is(word, "endsolid")) {
        /* The name runs to the end of the line, unless the whole file is on it. */
        DioCursor after = *cursor;
        const DioCursor name = *cursor;

        for (DioWord next; (next = dio_cursor_take_word(&after)).length > 0; *cursor = after) {
            DioCursor peek = after;
            if (dio_word_is(next, "facet") && dio_word_is(dio_cursor_take_word(&peek), "normal"))
                break;
        }
        dio_slice_add_statement(slice, dio_word_is(word, "solid") ? SOLID : END_SOLID,
                                cursor->at - name.at, &name);
    } else if (dio_word_is(word, "end")) {
        const DioWord what = dio_cursor_take_word(cursor);
        const gboolean ends_solid = dio_word_is(what, "solid");

        dio_slice_add_statement(slice, ends_solid ? END_SOLID : END_LOOP, 0, cursor);
        return !ends_solid;
    } else if (!dio_word_is(word, "facet") && !dio_word_is(word, "outer") &&
               !dio_word_is(word, "loop")) {
        dio_slice_add_statement(slice, UNKNOWN, 0, &start);
        return FALSE;
    }
    return TRUE;
}

static void parse_text(gconstpointer reader, DioSlice *slice)
{
    DioCursor cursor = {slice->bytes.data};
    gboolean has_failed = FALSE;

    dio_joiner_reset(&slice->joiner);
    for (; !has_failed && dio_slice_holds(slice, &cursor); dio_cursor_next_line(&cursor))
        while (dio_cursor_has_more(&cursor) && parse_word(&cursor, slice, &has_failed))
            continue;
    slice->n_lines = cursor.line;
}

static gboolean end_loop(Reader *self, guint line, GError **error)
{
    const gsize count = DIO_PILE_COUNT(&self->loop, guint32);

    if (count > 0 && count < 3)
        return dio_mesh_file_fail(self->file, line, error, _("a facet has too few vertices"));
    if (count > 0)
        dio_soup_add_face(self->soup, get_part(self), self->loop.data, count);
    self->loop.size = 0;
    return TRUE;
}

static gboolean use_text(gpointer reader, DioSlice *slice, GError **error)
{
    Reader *self = reader;
    const DioStatement *statements = slice->statements.data;
    const guint32 *corners = slice->integers.data;
    const guint32 *numbers = join_places(self, slice, sizeof(DioVec3));

    for (gsize i = 0; i < DIO_PILE_COUNT(&slice->statements, DioStatement); i++) {
        DioCursor cursor = dio_mesh_file_get_cursor(self->file, slice, &statements[i]);
        const Kind kind = statements[i].kind;

        if (kind == BAD_NUMBER)
            return dio_mesh_file_fail_number(self->file, cursor, error);
        if (kind == CORNER)
            *DIO_PILE_ADD(&self->loop, guint32, 1) = numbers[*corners++];
        else if (kind == UNKNOWN)
            dio_mesh_file_leave_out(self->file, cursor.line, dio_cursor_take_word(&cursor));
        else if (!end_loop(self, cursor.line, error))
            return FALSE;
        if (kind == SOLID || kind == END_SOLID) {
            g_free(self->name);
            self->name = kind == SOLID
                             ? dio_unquote(g_strstrip(g_strndup(cursor.at, statements[i].count)))
                             : NULL;
            self->is_open = kind == SOLID;
            self->part = NULL;
        }
    }
    return dio_soup_check_size(self->soup, error);
}

static gboolean read_text(Reader *self, GError **error)
{
    static const DioSlicing slicing = {dio_cut_lines, parse_text, use_text};

    if (!dio_mesh_file_read(self->file, &slicing, self, error))
        return FALSE;
    dio_pile_move(&self->soup->positions, &self->places.keys);
    if (self->soup->parts->len == 1)
        ((DioSoupPart *) self->soup->parts->pdata[0])->takes_all = TRUE;
    if (self->loop.size > 0)
        return dio_mesh_file_fail_short(self->file, error);
    if (self->is_open)
        dio_problems_add(self->file->problems, self->file->path, 0, NULL,
                         _("the file is cut short, at byte %zu"), (gsize) self->file->size);
    return TRUE;
}

static guint32 read_word(const char *bytes)
{
    guint32 word;

    memcpy(&word, bytes, sizeof word);
    return GUINT32_FROM_LE(word);
}

static gsize cut_records(gpointer reader, DioSlice *slice, const char *bytes, gsize size)
{
    Reader *self = reader;

    slice->n_rows = MIN(size / RECORD_SIZE, self->n_records - self->n_cut);
    self->n_cut += slice->n_rows;
    return slice->n_rows > 0 || self->n_cut < self->n_records ? slice->n_rows * RECORD_SIZE : size;
}

static void parse_records(gconstpointer reader, DioSlice *slice)
{
    guint32 *corners = DIO_PILE_ADD(&slice->integers, guint32, 3 * slice->n_rows);
    const char *record = slice->bytes.data;

    dio_joiner_reset(&slice->joiner);
    dio_joiner_reserve(&slice->joiner, 2 * slice->n_rows, sizeof(float[3]));
    for (gsize i = 0; i < slice->n_rows; i++, record += RECORD_SIZE)
        for (gsize k = 1; k <= 3; k++)
            *corners++ =
                dio_joiner_add(&slice->joiner, record + k * sizeof(float[3]), sizeof(float[3]));
}

static gboolean use_records(gpointer reader, DioSlice *slice, GError **error)
{
    Reader *self = reader;
    DioSoup *soup = self->soup;
    const gsize first = soup->n_corners / 3;
    const guint32 *numbers = join_places(self, slice, sizeof(float[3]));
    const guint32 *corners = slice->integers.data;
    guint32 *out = DIO_PILE_ADD(&get_part(self)->corners[2], guint32, 3 * slice->n_rows);

    for (gsize i = 0; i < 3 * slice->n_rows; i++)
        out[i] = numbers[corners[i]];
    soup->n_corners += 3 * slice->n_rows;

    for (gsize i = 0; i < slice->n_rows; i++) {
        const guint16 attribute =
            read_word((const char *) slice->bytes.data + (i + 1) * RECORD_SIZE - 4) >> 16;

        while (attribute && DIO_PILE_COUNT(&self->attributes, guint16) <= first + i)
            *DIO_PILE_ADD(&self->attributes, guint16, 1) = 0;
        if (attribute)
            ((guint16 *) self->attributes.data)[first + i] = attribute;
    }
    return dio_soup_check_size(soup, error);
}

static void take_floats(Reader *self)
{
    DioSoup *soup = self->soup;
    guint32 *words = self->places.keys.data;
    const guint32 exponent = 0x7F800000;

    for (gsize i = 0; i < 3 * soup->n_positions; i++) {
        words[i] = GUINT32_FROM_LE(words[i]);
        if (G_UNLIKELY((words[i] & exponent) == exponent)) {
            words[i] = 0;
            soup->has_bad_numbers = TRUE;
        }
    }
    soup->is_single = TRUE;
    dio_pile_move(&soup->positions, &self->places.keys);
}

/* A facet's last two bytes may hold five bits of each colour. Most writers set the top bit then,
 * and put blue lowest. Magics, which puts a @base colour in the title, does the reverse of both. */
static void add_colors(Reader *self, const guint8 *base)
{
    DioSoup *soup = self->soup;
    const guint16 *attributes = self->attributes.data;
    const gsize n_attributes = DIO_PILE_COUNT(&self->attributes, guint16);
    guint32 *corners = self->part->corners[2].data;
    g_auto(DioJoiner) colors = {0};
    gboolean has_any = base != NULL;

    for (gsize i = 0; i < n_attributes; i++)
        has_any |= attributes[i] >= COLOR_FLAG;
    for (gsize i = 0; has_any && i < soup->n_corners; i++) {
        const guint bits = i / 3 < n_attributes ? attributes[i / 3] : 0;
        const gboolean is_own = n_attributes > 0 && (bits >= COLOR_FLAG) == !base;
        float color[4] = {1, 1, 1, 1};

        for (guint k = 0; k < 3 && (is_own || base); k++)
            color[k] =
                is_own ? (float) (bits >> 5 * (base ? k : 2 - k) & 31) / 31 : (float) base[k] / 255;
        corners[i] = dio_soup_get_vertex(
            soup, (DioSoupVertex){corners[i], DIO_SOUP_NONE, DIO_SOUP_NONE,
                                  dio_joiner_add(&colors, color, sizeof color)});
    }
    self->part->takes_all = !has_any;
    dio_pile_move(&soup->colors, &colors.keys);
}

static gboolean read_binary(Reader *self, const char *start, GError **error)
{
    static const DioSlicing slicing = {cut_records, parse_records, use_records};
    DioMeshFile *file = self->file;
    const guint64 body_size = file->size - HEADER_SIZE;
    guint8 title[TITLE_SIZE];
    const guint8 *base = NULL;

    memcpy(title, start, sizeof title);
    for (gsize i = 0; i + strlen("COLOR=rgba") <= sizeof title && !base; i++)
        base = memcmp(title + i, "COLOR=", strlen("COLOR=")) ? NULL : title + i + strlen("COLOR=");
    self->n_records = read_word(start + TITLE_SIZE);
    /* A writer that cannot go back leaves the count at 0. */
    if (self->n_records == 0 && body_size % RECORD_SIZE == 0)
        self->n_records = body_size / RECORD_SIZE;
    if (self->n_records > body_size / RECORD_SIZE)
        return dio_mesh_file_fail_short(file, error);
    if (self->n_records < body_size / RECORD_SIZE)
        dio_mesh_file_remark(file, 0, "%s",
                             _("it holds more than its header says; the rest is left out"));

    if (self->n_records > DIO_MAX_ARRAY_BYTES / sizeof(guint32[3]))
        return dio_mesh_file_fail(file, 0, error, _("the model is too large"));

    /* A closed surface has half as many vertices as triangles. */
    dio_joiner_reserve(&self->places, self->n_records / 2, sizeof(float[3]));
    dio_pile_reserve(&self->places.keys, self->n_records / 2 * sizeof(float[3]));
    dio_pile_reserve(&get_part(self)->corners[2], self->n_records * sizeof(guint32[3]));
    dio_mesh_file_skip(file, HEADER_SIZE);
    if (!dio_mesh_file_read(file, &slicing, self, error))
        return FALSE;
    if (self->n_cut < self->n_records)
        return dio_mesh_file_fail_short(file, error);
    take_floats(self);
    add_colors(self, base);
    return dio_soup_check_size(self->soup, error);
}

/* A binary file may start with “solid” too. Unless it is huge, its count has a byte below any that
 * text has. */
static gboolean is_binary(const DioMeshFile *file, const char *start, gsize size)
{
    if (size < HEADER_SIZE)
        return FALSE;
    if (file->size == HEADER_SIZE + (guint64) read_word(start + TITLE_SIZE) * RECORD_SIZE)
        return TRUE;
    if (memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0)
        return FALSE;
    return (guchar) start[HEADER_SIZE - 1] < '\t' &&
           !g_strstr_len(start + HEADER_SIZE, (gssize) (size - HEADER_SIZE), "vertex");
}

gboolean dio_stl_read(const DioReading *reading, GError **error)
{
    g_auto(DioMeshFile) file = {0};
    g_auto(DioSoup) soup = {0};
    DioPhysicalMaterial *material;
    gsize size = SNIFFED_SIZE;

    dio_mesh_file_init(&file, reading);
    const char *start = dio_mesh_file_peek(&file, &size, error);
    if (!start)
        return FALSE;
    dio_soup_init(&soup, &file);

    Reader self = {&file, &soup, dio_plain_material_create(reading->scene, NULL, &material)};
    const gboolean is_read =
        is_binary(&file, start, MIN(size, file.size))
            ? read_binary(&self, start, error)
            : dio_mesh_file_start_text(&file, error) && read_text(&self, error);
    g_free(self.name);
    dio_joiner_clear(&self.places);
    dio_pile_clear(&self.numbers);
    dio_pile_clear(&self.loop);
    dio_pile_clear(&self.attributes);
    return is_read && dio_soup_finish(&soup, error);
}
