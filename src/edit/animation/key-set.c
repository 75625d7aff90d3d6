#include "edit/animation/key-set.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct DioKeySet {
    GHashTable *marks; /* track to a GArray with a byte for each key */
};

typedef struct {
    DioKeyframes *track;
    GArray *keys;
} Held;

struct DioKeySnapshot {
    GArray *held;
    double earliest;
};

DioKeySet *dio_key_set_new(void)
{
    DioKeySet *self = g_new(DioKeySet, 1);
    self->marks =
        g_hash_table_new_full(NULL, NULL, dio_object_unref, (GDestroyNotify) g_array_unref);
    return self;
}

void dio_key_set_free(DioKeySet *self)
{
    g_hash_table_unref(self->marks);
    g_free(self);
}

void dio_key_set_clear(DioKeySet *self)
{
    g_hash_table_remove_all(self->marks);
}

void dio_key_set_mark(DioKeySet *self, DioKeyframes *track, guint index, gboolean selected)
{
    GArray *marks = g_hash_table_lookup(self->marks, track);
    if (!marks && selected) {
        marks = g_array_set_size(g_array_new(FALSE, TRUE, 1), dio_keyframes_count(track));
        g_hash_table_insert(self->marks, dio_object_ref(track), marks);
    }
    if (marks && index < marks->len)
        marks->data[index] = selected ? 1 : 0;
}

void dio_key_set_add_span(DioKeySet *self, DioKeyframes *track, double from, double to)
{
    const double first = dio_track_from_timeline(track, from) - DIO_KEY_TOLERANCE;
    const double last = dio_track_from_timeline(track, to) + DIO_KEY_TOLERANCE;
    for (int i = dio_keyframes_find(track, last);
         i >= 0 && dio_keyframes_get_times(track)[i] >= first; i--)
        dio_key_set_mark(self, track, i, TRUE);
}

gboolean dio_key_set_contains(const DioKeySet *self, const DioKeyframes *track, guint index)
{
    const GArray *marks = g_hash_table_lookup(self->marks, track);
    return marks && index < marks->len && marks->data[index];
}

static gboolean is_outdated(gpointer track, gpointer marks, gpointer shown)
{
    return !g_hash_table_contains(shown, track) ||
           ((GArray *) marks)->len != dio_keyframes_count(track);
}

void dio_key_set_prune(DioKeySet *self, const GPtrArray *tracks)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tracks->len && g_hash_table_size(self->marks) > 0; i++)
        g_hash_table_add(shown, tracks->pdata[i]);
    g_hash_table_foreach_remove(self->marks, is_outdated, shown);
}

static void summarize_track(gpointer key, gpointer value, gpointer data)
{
    DioKeyframes *track = key;
    const GArray *marks = value;
    DioKeySummary *summary = data;

    for (guint i = 0; i < MIN(marks->len, dio_keyframes_count(track)); i++) {
        if (!marks->data[i])
            continue;
        const double time = dio_track_to_timeline(track, dio_keyframes_get_times(track)[i]);
        if (summary->count == 0 || time < summary->from) {
            summary->from = time;
            summary->track = track;
            summary->index = i;
        }
        summary->to = summary->count++ ? MAX(summary->to, time) : time;
    }
}

DioKeySummary dio_key_set_summarize(const DioKeySet *self)
{
    DioKeySummary summary = {0};
    g_hash_table_foreach(self->marks, summarize_track, &summary);
    return summary;
}

static void hold_track(gpointer track, gpointer value, gpointer data)
{
    const GArray *marks = value;
    if (!memchr(marks->data, 1, marks->len))
        return;

    const Held held = {dio_object_ref(track), dio_keys_read(track)};
    for (guint i = 0; i < MIN(held.keys->len, marks->len); i++)
        g_array_index(held.keys, DioKey, i).selected = marks->data[i] != 0;
    g_array_append_val((GArray *) data, held);
}

static void clear_held(gpointer held)
{
    dio_object_unref(((Held *) held)->track);
    g_array_unref(((Held *) held)->keys);
}

DioKeySnapshot *dio_key_snapshot_new(const DioKeySet *set)
{
    DioKeySnapshot *self = g_new(DioKeySnapshot, 1);
    self->held = g_array_new(FALSE, FALSE, sizeof(Held));
    self->earliest = dio_key_set_summarize(set).from;
    g_array_set_clear_func(self->held, clear_held);
    g_hash_table_foreach(set->marks, hold_track, self->held);
    return self;
}

void dio_key_snapshot_free(DioKeySnapshot *self)
{
    g_array_unref(self->held);
    g_free(self);
}

static gboolean store(DioDocument *self, DioKeySet *set, DioKeyframes *track, GArray *keys,
                      GError **error)
{
    if (keys->len == 0) {
        g_hash_table_remove(set->marks, track);
        return dio_edit_delete(self, track, error);
    }
    if (!dio_edit_write_keys(self, track, keys, error))
        return FALSE;

    g_hash_table_remove(set->marks, track);
    for (guint i = 0; i < keys->len; i++)
        if (g_array_index(keys, DioKey, i).selected)
            dio_key_set_mark(set, track, i, TRUE);
    return TRUE;
}

/* Appends to @keys what becomes of key @index of @held. */
typedef void (*Rewrite)(const Held *held, guint index, GArray *keys, gconstpointer data);

static gboolean rewrite(DioDocument *self, const char *label, DioKeySet *set,
                        const DioKeySnapshot *from, Rewrite function, gconstpointer data,
                        GError **error)
{
    g_autoptr(DioKeySnapshot) now = from ? NULL : dio_key_snapshot_new(set);
    const GArray *tracks = from ? from->held : now->held;
    gboolean ok = TRUE;

    dio_document_begin(self, label);
    for (guint i = 0; i < tracks->len && ok; i++) {
        const Held *held = &g_array_index(tracks, Held, i);
        g_autoptr(GArray) keys = dio_keys_new(held->keys->len);
        for (guint k = 0; k < held->keys->len; k++)
            function(held, k, keys, data);
        ok = !dio_document_owns(self, held->track) || store(self, set, held->track, keys, error);
    }
    return dio_document_end(self, ok);
}

static DioKey *keep(const Held *held, guint index, GArray *keys)
{
    return dio_keys_append(keys, &g_array_index(held->keys, DioKey, index));
}

static void move_key(const Held *held, guint index, GArray *keys, gconstpointer data)
{
    const DioKeyMove *move = data;
    DioKey *key = keep(held, index, keys);
    if (!key->selected)
        return;
    if (move->copy) {
        key->selected = FALSE;
        key = keep(held, index, keys);
    }

    if (move->scale != 1 || move->offset != 0) {
        const double time = dio_track_to_timeline(held->track, key->time);
        const double moved = dio_track_from_timeline(
            held->track, move->pivot + (time - move->pivot) * move->scale + move->offset);
        /* So that 0.1 + 0.2 is saved as 0.3. */
        key->time = round(moved * 1e9) / 1e9;
    }
    for (guint i = 0; i < DIO_MAX_TANGENT_SIZE && move->scale != 0; i++) {
        const double slopes[] = {key->tangents[0][i] / move->scale,
                                 key->tangents[1][i] / move->scale};
        key->tangents[0][i] = slopes[move->scale < 0];
        key->tangents[1][i] = slopes[move->scale > 0];
    }

    if (move->rise != 0 && move->curve < dio_track_count_curves(held->track)) {
        const gboolean was_quaternion =
            key->value.kind == DIO_KIND_ROTATION && !dio_rotation_is_angles(key->value.rotation);
        dio_value_set_component(&key->value, move->curve,
                                dio_value_get_component(&key->value, move->curve) + move->rise);
        if (was_quaternion)
            key->value.rotation = dio_rotation_from_quat(dio_rotation_to_quat(key->value.rotation));
    }
}

gboolean dio_edit_move_keys(DioDocument *self, DioKeySet *set, const DioKeySnapshot *from,
                            const DioKeyMove *move, GError **error)
{
    return rewrite(self, move->copy ? _("Copy Keys") : _("Move Keys"), set, from, move_key, move,
                   error);
}

static gboolean paste_track(DioDocument *self, DioKeySet *set, const Held *held,
                            DioKeyframes *track, double offset, GError **error)
{
    g_autoptr(GArray) old = dio_keys_read(track);
    g_autoptr(GArray) keys = dio_keys_new(old->len);

    for (guint i = 0; i < held->keys->len; i++) {
        const DioKey *copied = &g_array_index(held->keys, DioKey, i);
        if (!copied->selected)
            continue;

        DioKey *key = dio_keys_append(keys, copied);
        key->time =
            dio_track_from_timeline(track, dio_track_to_timeline(held->track, key->time) + offset);
        key->given_tangents &= copied->value.kind == dio_keyframes_get_kind(track);
        dio_value_clear(&key->value);
        dio_value_convert(&copied->value, dio_keyframes_get_kind(track), &key->value);

        const int replaced = dio_track_find_key(track, key->time);
        if (replaced >= 0)
            g_array_index(old, DioKey, replaced).selected = TRUE;
    }
    for (guint i = 0; i < old->len; i++)
        if (!g_array_index(old, DioKey, i).selected)
            dio_keys_append(keys, &g_array_index(old, DioKey, i));
    return store(self, set, track, keys, error);
}

gboolean dio_edit_paste_keys(DioDocument *self, DioKeySet *set, const DioKeySnapshot *copied,
                             DioKeyframes *into, double time, GError **error)
{
    gboolean ok = TRUE, pasted = FALSE;

    dio_key_set_clear(set);
    dio_document_begin(self, _("Paste Keys"));
    for (guint i = 0; i < copied->held->len && ok; i++) {
        const Held *held = &g_array_index(copied->held, Held, i);
        const gboolean across = into && copied->held->len == 1 &&
                                dio_kind_converts(g_array_index(held->keys, DioKey, 0).value.kind,
                                                  dio_keyframes_get_kind(into));
        DioKeyframes *track = across ? into : held->track;
        if (dio_document_owns(self, track)) {
            ok = paste_track(self, set, held, track, time - copied->earliest, error);
            pasted = TRUE;
        }
    }
    if (!pasted)
        ok =
            dio_fail(error, DIO_ERROR_REFUSED, _("The copied keys’ track is gone: choose another"));
    return dio_document_end(self, ok);
}

static void delete_key(const Held *held, guint index, GArray *keys, gconstpointer data)
{
    if (!g_array_index(held->keys, DioKey, index).selected)
        keep(held, index, keys);
}

gboolean dio_edit_delete_keys(DioDocument *self, DioKeySet *set, GError **error)
{
    return rewrite(self, _("Delete Keys"), set, NULL, delete_key, NULL, error);
}

static void set_interpolation(const DioKeyframes *track, DioKey *key, DioInterpolation how)
{
    key->easing = track->interpolation == (gint32) how ? 0 : (gint32) how + 1;
}

static void ease_key(const Held *held, guint index, GArray *keys, gconstpointer data)
{
    DioKey *key = keep(held, index, keys);
    if (key->selected)
        set_interpolation(held->track, key, *(const DioInterpolation *) data);
}

gboolean dio_edit_ease_keys(DioDocument *self, DioKeySet *set, DioInterpolation how, GError **error)
{
    GHashTableIter iter;
    gpointer track, marks;
    gboolean ok = TRUE;

    dio_document_begin(self, _("Set Easing"));
    g_hash_table_iter_init(&iter, set->marks);
    while (ok && g_hash_table_iter_next(&iter, &track, &marks))
        if (!memchr(((GArray *) marks)->data, 0, ((GArray *) marks)->len) &&
            dio_document_owns(self, track))
            ok = dio_edit_set_named(self, track, "interpolation", &DIO_VALUE(ENUM, .integer = how),
                                    error);
    return dio_document_end(self,
                            ok && rewrite(self, _("Set Easing"), set, NULL, ease_key, &how, error));
}

static void reset_tangents(const Held *held, guint index, GArray *keys, gconstpointer data)
{
    DioKey *key = keep(held, index, keys);
    if (!key->selected)
        return;

    key->given_tangents = *(const DioTangents *) data == DIO_TANGENTS_FLAT;
    memset(key->tangents, 0, sizeof key->tangents);
    set_interpolation(held->track, key, DIO_INTERPOLATION_CUBIC);
    if (index > 0)
        set_interpolation(held->track, key - 1, DIO_INTERPOLATION_CUBIC);
}

gboolean dio_edit_reset_tangents(DioDocument *self, DioKeySet *set, DioTangents how, GError **error)
{
    return rewrite(self, _("Set Tangents"), set, NULL, reset_tangents, &how, error);
}

gboolean dio_track_has_handles(DioKeyframes *track, guint index)
{
    DioValue value;
    if (index >= dio_keyframes_count(track) || dio_track_count_curves(track) == 0)
        return FALSE;
    dio_keyframes_peek_key(track, index, &value);
    return value.kind != DIO_KIND_ROTATION || dio_rotation_is_angles(value.rotation);
}

gboolean dio_edit_set_tangent(DioDocument *self, DioKeyframes *track, guint index, guint curve,
                              DioSides sides, double slope, GError **error)
{
    if (!dio_track_has_handles(track, index) || curve >= dio_track_count_curves(track))
        return dio_fail(error, DIO_ERROR_REFUSED, _("This key has no tangents to set"));

    g_autoptr(GArray) keys = dio_keys_read(track);
    DioKey *key = &g_array_index(keys, DioKey, index);

    key->given_tangents = TRUE;
    for (int leaving = 0; leaving < 2; leaving++) {
        dio_keyframes_get_tangent(track, index, leaving, key->tangents[leaving]);
        if (!(sides & (leaving ? DIO_SIDE_LEAVING : DIO_SIDE_REACHING)))
            continue;
        key->tangents[leaving][curve] = slope;
        if (leaving || index > 0)
            set_interpolation(track, leaving ? key : key - 1, DIO_INTERPOLATION_CUBIC);
    }
    return dio_edit_write_keys(self, track, keys, error);
}
