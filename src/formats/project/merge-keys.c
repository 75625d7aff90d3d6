/* Keys merge one by one. They have no ids, so each side's are first paired with the base's. */
#include "engines/key-list.h"
#include "formats/project/merge-private.h"

#include <glib/gi18n-lib.h>

#define NONE (-1)
/* Pairs of keys that the search for moved ones may compare. */
#define MAX_COMPARISONS 10000000

/* A key of the result, and where it is among each side's keys. */
typedef struct {
    int places[DIO_N_MERGE_SIDES];
    DioKey key; /* borrows its value */
} Merged;

typedef struct {
    GArray *keys[DIO_N_MERGE_SIDES];
    GArray *merged;
    DioObject *track; /* ours */
    DioProblems *conflicts;
} Keys;

typedef enum { PART_TIME, PART_VALUE, PART_EASING, PART_TANGENTS, N_PARTS } Part;

static const DioKey *get_key(const Keys *self, DioMergeSide side, int place)
{
    return place == NONE ? NULL : &g_array_index(self->keys[side], DioKey, place);
}

static gboolean same_part(const DioKey *a, const DioKey *b, Part part)
{
    gboolean same = a->given_tangents == b->given_tangents;

    if (part == PART_TIME)
        return a->time == b->time;
    if (part == PART_VALUE)
        return dio_value_equal(&a->value, &b->value);
    if (part == PART_EASING)
        return a->easing == b->easing;
    for (guint i = 0; i < DIO_MAX_TANGENT_SIZE; i++)
        same &= a->tangents[0][i] == b->tangents[0][i] && a->tangents[1][i] == b->tangents[1][i];
    return same;
}

static void take_part(DioKey *self, const DioKey *from, Part part)
{
    if (part == PART_TIME) {
        self->time = from->time;
    } else if (part == PART_VALUE) {
        self->value = from->value;
    } else if (part == PART_EASING) {
        self->easing = from->easing;
    } else {
        self->given_tangents = from->given_tangents;
        memcpy(self->tangents, from->tangents, sizeof self->tangents);
    }
}

static gboolean same_key(const DioKey *a, const DioKey *b)
{
    Part part = 0;

    while (part < N_PARTS && same_part(a, b, part))
        part++;
    return part == N_PARTS;
}

static void report(const Keys *self, const DioKey *key)
{
    dio_problems_add(self->conflicts, NULL, 0, NULL, _("%s: each side has changed the key at %g s"),
                     dio_object_get_handle(self->track), key->time);
}

/* Gives each of the base's keys, which are the first merged ones, its place in @side: the same if
 * the keys were only retimed; else that of the key at its time; else that of one with its value,
 * which has moved. The rest of that side's keys are new. */
static void pair_keys(Keys *self, DioMergeSide side)
{
    const int n_base = (int) self->keys[DIO_MERGE_BASE]->len, count = (int) self->keys[side]->len;
    Merged *merged = (Merged *) self->merged->data;
    g_autofree gboolean *taken = g_new0(gboolean, count + 1);
    gboolean is_retimed = count == n_base;
    guint budget = MAX_COMPARISONS;

    for (int i = 0; is_retimed && i < count; i++)
        is_retimed = same_part(&merged[i].key, get_key(self, side, i), PART_VALUE);
    for (int i = 0, k = 0; i < n_base; i++) {
        while (!is_retimed && k < count && get_key(self, side, k)->time < merged[i].key.time)
            k++;
        if (k < count && (is_retimed || get_key(self, side, k)->time == merged[i].key.time)) {
            taken[k] = TRUE;
            merged[i].places[side] = k++;
        }
    }
    for (int i = 0; i < n_base; i++) {
        for (int k = 0; merged[i].places[side] == NONE && k < count && budget > 0; k++, budget--) {
            if (!taken[k] && same_part(&merged[i].key, get_key(self, side, k), PART_VALUE)) {
                taken[k] = TRUE;
                merged[i].places[side] = k;
            }
        }
    }
    for (int k = 0; k < count; k++) {
        Merged added = {{NONE, NONE, NONE}, *get_key(self, side, k)};
        added.places[side] = k;
        if (!taken[k])
            g_array_append_val(self->merged, added);
    }
}

/* FALSE if the key goes. */
static gboolean merge_key(const Keys *self, Merged *item)
{
    const DioKey *base = get_key(self, DIO_MERGE_BASE, item->places[DIO_MERGE_BASE]),
                 *ours = get_key(self, DIO_MERGE_OURS, item->places[DIO_MERGE_OURS]),
                 *theirs = get_key(self, DIO_MERGE_THEIRS, item->places[DIO_MERGE_THEIRS]);
    gboolean clashes = FALSE;

    if (!base || (!ours && !theirs))
        return !base;
    if (ours)
        item->key = *ours;
    if (!ours || !theirs) {
        clashes = !same_key(base, ours ? ours : theirs);
        if (clashes)
            report(self, base);
        return clashes && ours;
    }
    for (Part part = 0; part < N_PARTS; part++) {
        if (same_part(base, ours, part))
            take_part(&item->key, theirs, part);
        else
            clashes |= !same_part(base, theirs, part) && !same_part(ours, theirs, part);
    }
    if (clashes)
        report(self, base);
    return TRUE;
}

/* Whether @side has the key at the time that it now has. */
static gboolean is_there(const Keys *self, const Merged *item, DioMergeSide side)
{
    return item->places[side] != NONE &&
           get_key(self, side, item->places[side])->time == item->key.time;
}

static int compare_merged(gconstpointer left, gconstpointer right, gpointer keys)
{
    const Merged *a = left, *b = right;

    if (a->key.time != b->key.time)
        return a->key.time < b->key.time ? -1 : 1;
    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        if (is_there(keys, a, side) && is_there(keys, b, side))
            return a->places[side] - b->places[side];
    return is_there(keys, b, DIO_MERGE_OURS) - is_there(keys, a, DIO_MERGE_OURS);
}

/* Appends @count keys that have one time. They are a jump only if one side has them all there. */
static void append_moment(const Keys *self, const Merged *items, guint count, GArray *out)
{
    guint n_ours = 0, n_theirs = 0;

    for (guint i = 0; i < count; i++) {
        n_ours += is_there(self, &items[i], DIO_MERGE_OURS);
        n_theirs += is_there(self, &items[i], DIO_MERGE_THEIRS);
    }

    const gboolean collide = n_ours < count && n_theirs < count;
    gboolean are_alike = count == 2 * n_ours;
    for (guint i = 0; are_alike && i < n_ours; i++)
        are_alike = same_key(&items[i].key, &items[n_ours + i].key);
    if (collide && !are_alike)
        report(self, &items[0].key);
    for (guint i = 0; i < count; i++)
        if (!collide || is_there(self, &items[i], DIO_MERGE_OURS))
            dio_keys_append(out, &items[i].key);
}

/* The caller owns the array. */
static GArray *merge_all(Keys *self)
{
    GArray *out = dio_keys_new(self->keys[DIO_MERGE_OURS]->len);
    guint count = 0;

    for (int i = 0; i < (int) self->keys[DIO_MERGE_BASE]->len; i++) {
        const Merged item = {{i, NONE, NONE}, *get_key(self, DIO_MERGE_BASE, i)};
        g_array_append_val(self->merged, item);
    }
    pair_keys(self, DIO_MERGE_OURS);
    pair_keys(self, DIO_MERGE_THEIRS);

    Merged *items = (Merged *) self->merged->data;
    for (guint i = 0; i < self->merged->len; i++)
        if (merge_key(self, &items[i]))
            items[count++] = items[i];
    g_array_sort_with_data(g_array_set_size(self->merged, count), compare_merged, self);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].key.time == items[first].key.time)
            end++;
        append_moment(self, items + first, end - first, out);
    }
    return out;
}

static gboolean have_same_keys(const DioObject *a, const DioObject *b)
{
    for (const DioField *field = dio_keyframes_type.fields; field->name; field++) {
        DioValue first, second;

        if (!(field->flags & DIO_FIELD_MULTI) || dio_field_is_reference(field))
            continue;
        dio_object_peek_authored(a, field, &first);
        dio_object_peek_authored(b, field, &second);
        if (!dio_value_equal(&first, &second))
            return FALSE;
    }
    return TRUE;
}

/* Keys that are damaged, or of different kinds, are left to merge as whole arrays. */
static gboolean need_merging(DioObject *const tracks[DIO_N_MERGE_SIDES])
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++) {
        const DioObject *next = tracks[(side + 1) % DIO_N_MERGE_SIDES];
        if (have_same_keys(tracks[side], next) ||
            dio_keyframes_get_kind((const DioKeyframes *) tracks[side]) !=
                dio_keyframes_get_kind((const DioKeyframes *) next))
            return FALSE;
        dio_object_check(tracks[side], problems);
    }
    return dio_problems_count(problems) == 0;
}

void dio_merge_keys(DioObject *const tracks[DIO_N_MERGE_SIDES], DioProblems *conflicts)
{
    if (!need_merging(tracks))
        return;

    g_autoptr(GArray) merged = g_array_new(FALSE, FALSE, sizeof(Merged));
    Keys self = {.merged = merged, .track = tracks[DIO_MERGE_OURS], .conflicts = conflicts};
    DioKeyColumn columns[DIO_N_KEY_COLUMNS];

    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++)
        self.keys[side] = dio_keys_read((DioKeyframes *) tracks[side]);
    g_autoptr(GArray) keys = merge_all(&self);
    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++)
        g_array_unref(self.keys[side]);

    dio_keys_pack(keys, (const DioKeyframes *) self.track, columns);
    for (guint i = 0; i < DIO_N_KEY_COLUMNS; i++) {
        for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
            dio_object_set(tracks[side], columns[i].field, &columns[i].value);
        dio_value_clear(&columns[i].value);
    }
}
