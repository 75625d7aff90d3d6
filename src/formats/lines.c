#include "formats/lines.h"

/* Of the table of common lengths. */
#define MAX_CELLS (1 << 24)

/* Adds the hunks within @all, by the longest run of lines that both have in order. */
static void split_hunk(char *const *earlier, char *const *later, DioHunk all, GArray *hunks)
{
    const gsize rows = all.end - all.first, columns = all.later_end - all.later_first,
                stride = columns + 1;
    g_autofree guint16 *common = g_new0(guint16, (rows + 1) * stride);
    char *const *a = earlier + all.first, *const *b = later + all.later_first;

    for (gsize i = rows; i-- > 0;)
        for (gsize j = columns; j-- > 0;)
            common[i * stride + j] = g_str_equal(a[i], b[j]) ? common[(i + 1) * stride + j + 1] + 1
                                                             : MAX(common[(i + 1) * stride + j],
                                                                   common[i * stride + j + 1]);

    for (guint i = 0, j = 0; i < rows || j < columns; i++, j++) {
        DioHunk hunk = {all.first + i, .later_first = all.later_first + j};

        while ((i < rows || j < columns) && !(i < rows && j < columns && g_str_equal(a[i], b[j]))) {
            if (j == columns ||
                (i < rows && common[(i + 1) * stride + j] >= common[i * stride + j + 1]))
                i++;
            else
                j++;
        }
        hunk.end = all.first + i;
        hunk.later_end = all.later_first + j;
        if (hunk.end > hunk.first || hunk.later_end > hunk.later_first)
            g_array_append_val(hunks, hunk);
    }
}

GArray *dio_lines_compare(char *const *earlier, char *const *later)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(DioHunk));
    DioHunk all = {0, g_strv_length((char **) earlier), 0, g_strv_length((char **) later)};

    while (all.first < MIN(all.end, all.later_end) &&
           g_str_equal(earlier[all.first], later[all.first]))
        all.later_first = ++all.first;
    while (all.first < MIN(all.end, all.later_end) &&
           g_str_equal(earlier[all.end - 1], later[all.later_end - 1])) {
        all.end--;
        all.later_end--;
    }
    if ((guint64) (all.end - all.first + 1) * (all.later_end - all.first + 1) > MAX_CELLS)
        g_array_append_val(hunks, all);
    else
        split_hunk(earlier, later, all, hunks);
    return hunks;
}

/* One side of a merge. */
typedef struct {
    char **lines;
    GArray *hunks;
    guint next;
} Side;

static Side side_new(char *const *base, const char *text)
{
    char **lines = g_strsplit(text, "\n", -1);
    return (Side){lines, dio_lines_compare(base, lines)};
}

static void side_clear(Side *self)
{
    g_strfreev(self->lines);
    g_array_unref(self->hunks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

/* NULL after the last. */
static const DioHunk *peek(const Side *self)
{
    return self->next < self->hunks->len ? &g_array_index(self->hunks, DioHunk, self->next) : NULL;
}

static gboolean change_alike(const Side *ours, const Side *theirs)
{
    const DioHunk *a = peek(ours), *b = peek(theirs);
    const guint count = a->later_end - a->later_first;
    gboolean same =
        a->first == b->first && a->end == b->end && count == b->later_end - b->later_first;

    for (guint i = 0; same && i < count; i++)
        same = g_str_equal(ours->lines[a->later_first + i], theirs->lines[b->later_first + i]);
    return same;
}

static void add_lines(GPtrArray *out, char **lines, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        g_ptr_array_add(out, lines[i]);
}

char *dio_lines_merge(const char *base, const char *ours, const char *theirs, guint *clash)
{
    g_auto(GStrv) lines = g_strsplit(base, "\n", -1);
    g_auto(Side) our = side_new(lines, ours), their = side_new(lines, theirs);
    g_autoptr(GPtrArray) out = g_ptr_array_new();
    guint at = 0;

    while (peek(&our) || peek(&their)) {
        const DioHunk *a = peek(&our), *b = peek(&their);
        Side *side = a && (!b || a->first <= b->first) ? &our : &their;

        if (a && b && a->first <= b->end && b->first <= a->end) {
            if (!change_alike(&our, &their)) {
                *clash = MAX(a->first, b->first) + 1;
                return NULL;
            }
            their.next++;
        }

        const DioHunk *hunk = peek(side);
        add_lines(out, lines, at, hunk->first);
        add_lines(out, side->lines, hunk->later_first, hunk->later_end);
        at = hunk->end;
        side->next++;
    }
    add_lines(out, lines, at, g_strv_length(lines));
    g_ptr_array_add(out, NULL);
    return g_strjoinv("\n", (char **) out->pdata);
}
