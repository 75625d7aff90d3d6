#include "formats/osg/primitives.h"

#include "core/limits.h"
#include "formats/osg/reader.h"

#include <glib/gi18n-lib.h>

#define UNSUPPORTED_MODES                                                                          \
    "LINES_ADJACENCY,LINE_STRIP_ADJACENCY,TRIANGLES_ADJACENCY,TRIANGLE_STRIP_ADJACENCY,"           \
    "TRIANGLE_STRIP_ADJECENCY,PATCHES"
#define LAST_WITHOUT_INSTANCES 96

typedef enum { ARRAYS, LENGTHS, ELEMENTS } Kind;
#define KIND_WORDS                                                                                 \
    "DrawArrays DrawArrayLengths,DrawArraysLength "                                                \
    "DrawElementsUByte,DrawElementsUShort,DrawElementsUInt"

/* Also the draft of the classes. */
typedef struct {
    Kind kind;
    int mode;
    guint32 first, count, instances;
    GBytes *list; /* the lengths, or the indices */
} Set;

static void set_clear(gpointer self)
{
    g_bytes_unref(((Set *) self)->list);
}

GArray *dio_osg_primitive_sets_new(void)
{
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(Set));
    g_array_set_clear_func(sets, set_clear);
    return sets;
}

static int read_mode(DioOsgReader *reader)
{
    return dio_osg_read_choice(reader, DIO_OSG_MODE_WORDS " " UNSUPPORTED_MODES);
}

static guint32 to_count(double number)
{
    return (guint32) CLAMP(number, 0, G_MAXUINT32);
}

/* The number of instances comes last in .osg, if at all, and first in .osgt. */
static void read_notation(DioOsgReader *reader, Set *out)
{
    const gsize n_own = out->kind == ELEMENTS ? 1 : 2;
    double numbers[3] = {0};

    out->mode = read_mode(reader);
    if (reader->syntax == DIO_OSGT && reader->version > LAST_WITHOUT_INSTANCES)
        out->instances = dio_osg_read_count(reader);
    if (out->kind == ARRAYS)
        dio_osg_read_numbers(reader, numbers, n_own);
    else
        dio_osg_lexer_take_numbers(&reader->lexer, numbers, n_own);
    if (dio_osg_lexer_take_numbers(&reader->lexer, numbers + 2, 1))
        out->instances = to_count(numbers[2]);

    out->first = out->kind == ELEMENTS ? 0 : to_count(numbers[0]);
    out->count = to_count(numbers[1]);
    if (out->kind != ARRAYS)
        out->list = dio_osg_read_elements(reader, DIO_KIND_INDEX, 1, to_count(numbers[n_own - 1]));
}

static gboolean read_set(DioOsgReader *reader, DioOsgFrame *frame, Set *out)
{
    DioOsgLexer *lexer = &reader->lexer;
    const int kind = dio_osg_words_find(KIND_WORDS, lexer->text, lexer->length);
    g_auto(DioOsgItem) item = {0};

    if (kind >= 0) {
        out->kind = kind;
        dio_osg_lexer_next(lexer);
        read_notation(reader, out);
        return out->mode >= 0;
    }
    if (!dio_osg_at_object(reader)) {
        dio_osg_lexer_skip(lexer);
        return FALSE;
    }
    if (!dio_osg_read_item(reader, DIO_ROLE_OTHER, TRUE, &item, NULL))
        return FALSE;
    if (item.klass != dio_osg_primitive_classes) {
        frame->declined = TRUE;
        return FALSE;
    }
    *out = *(Set *) item.draft;
    if (out->list)
        g_bytes_ref(out->list);
    return out->mode >= 0;
}

void dio_osg_read_primitive_sets(DioOsgReader *reader, DioOsgFrame *frame, GArray *sets)
{
    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        Set set = {0};

        if (read_set(reader, frame, &set))
            g_array_append_val(sets, set);
        else
            set_clear(&set);
        frame->declined |= set.mode > DIO_PRIMITIVE_POLYGON || set.instances > 1;
    }
}

typedef struct {
    DioOsgReader *reader;
    gsize n_vertices;
    GArray *lengths, *sets, *modes;
    GArray *indices; /* NULL while the vertices are drawn in order */
    gsize total;
    gsize overreach; /* the most vertices that a run wants, if there are fewer */
} Runs;

static void add_range(GArray *indices, gsize first, gsize count)
{
    const guint start = indices->len;

    g_array_set_size(indices, start + count);
    for (gsize i = 0; i < count; i++)
        g_array_index(indices, guint32, start + i) = first + i;
}

static void add_run(Runs *self, const Set *set, guint32 set_index, gsize first, gsize count)
{
    if (set->kind != ELEMENTS && first + count > self->n_vertices) {
        if (count > 0)
            self->overreach = MAX(self->overreach, first + count);
        count = first < self->n_vertices ? self->n_vertices - first : 0;
    }
    if (self->total + count > DIO_MAX_ARRAY_BYTES / sizeof(guint32)) {
        dio_osg_fail(self->reader, DIO_ERROR_LIMIT, _("an array is too large: the limit is 1 GiB"));
        return;
    }

    if (!self->indices && count > 0 && (set->kind == ELEMENTS || first != self->total)) {
        self->indices = g_array_new(FALSE, FALSE, sizeof(guint32));
        add_range(self->indices, 0, self->total);
    }
    if (self->indices && count > 0 && set->kind == ELEMENTS)
        g_array_append_vals(self->indices, g_bytes_get_data(set->list, NULL), count);
    else if (self->indices)
        add_range(self->indices, first, count);

    self->total += count;
    g_array_append_val(self->lengths, (guint32){count});
    g_array_append_val(self->sets, set_index);
    g_array_append_val(self->modes, set->mode);
}

static void add_set(Runs *self, const Set *set, guint32 index)
{
    gsize count, first = set->first;
    const guint32 *list = dio_bytes_elements(set->list, sizeof(guint32), &count);

    if (set->kind != LENGTHS || count == 0)
        add_run(self, set, index, first, set->kind == ARRAYS ? set->count : count);
    for (gsize i = 0; set->kind == LENGTHS && i < count; first += list[i++])
        add_run(self, set, index, first, list[i]);
}

static GBytes *array_to_bytes(const GArray *array)
{
    return g_bytes_new(array->data, array->len * sizeof(guint32));
}

GArray *dio_osg_make_runs(DioOsgReader *reader, const GArray *sets, DioMesh *mesh)
{
    const guint n_sets = sets ? sets->len : 0;
    const Set *first = n_sets > 0 ? &g_array_index(sets, Set, 0) : NULL;

    if (first)
        mesh->mode = first->mode;
    if (n_sets == 1 && first->kind == ELEMENTS && first->list) {
        mesh->indices = g_bytes_ref(first->list);
        return NULL;
    }

    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) run_sets = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) modes = g_array_new(FALSE, FALSE, sizeof(gint32));
    Runs runs = {reader, 0, lengths, run_sets, modes};

    dio_bytes_elements(mesh->positions, 3 * sizeof(float), &runs.n_vertices);
    for (guint i = 0; i < n_sets && !reader->error; i++)
        add_set(&runs, &g_array_index(sets, Set, i), i);
    if (runs.overreach > 0)
        dio_problems_add(reader->problems, reader->scene->file, reader->frame->mark.line, mesh,
                         _("the primitive sets of this Geometry need %zu vertices, but it has %zu"),
                         runs.overreach, runs.n_vertices);
    if (lengths->len == 0)
        g_array_append_val(lengths, (guint32){0});

    if (lengths->len > 1 || (!runs.indices && runs.total != runs.n_vertices))
        mesh->run_lengths = array_to_bytes(lengths);
    for (guint i = 0; i < modes->len && !mesh->run_modes; i++) {
        if (g_array_index(modes, gint32, i) != mesh->mode)
            mesh->run_modes = array_to_bytes(modes);
    }
    if (runs.indices) {
        mesh->indices = array_to_bytes(runs.indices);
        g_array_unref(runs.indices);
    }
    return run_sets->len > n_sets ? g_steal_pointer(&run_sets) : NULL;
}

static void read_mode_row(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((Set *) frame->item.draft)->mode = read_mode(reader);
}

static void read_count_row(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    G_STRUCT_MEMBER(guint32, frame->item.draft, row->argument) = dio_osg_read_count(reader);
}

static void read_vector(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Set *self = frame->item.draft;

    g_bytes_unref(self->list);
    self->list = dio_osg_read_elements(reader, DIO_KIND_INDEX, 1, 0);
}

static void finish_set(DioOsgReader *reader, DioOsgFrame *frame)
{
    ((Set *) frame->item.draft)->kind =
        dio_osg_words_find(KIND_WORDS, frame->name, strlen(frame->name));
}

const DioOsgClass dio_osg_primitive_classes[] = {
    {KIND_WORDS, DIO_ROLE_PART,
     .rows = {dio_osg_part_rows,
              (const DioOsgRow[]){
                  {{NULL, "NumInstances"},
                   .read = read_count_row,
                   .argument = offsetof(Set, instances)},
                  {{NULL, "Mode"}, .read = read_mode_row},
                  {{NULL, "First"}, .read = read_count_row, .argument = offsetof(Set, first)},
                  {{NULL, "Count"}, .read = read_count_row, .argument = offsetof(Set, count)},
                  {{NULL, "vector"}, .read = read_vector},
                  {{NULL}},
              }},
     .draft_size = sizeof(Set), .clear_draft = set_clear, .finish = finish_set},
    {NULL},
};
