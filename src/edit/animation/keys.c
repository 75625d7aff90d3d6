#include "edit/animation/keys.h"

#include "edit/animation/wiring.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void clear_key(gpointer key)
{
    dio_value_clear(&((DioKey *) key)->value);
}

GArray *dio_keys_new(guint capacity)
{
    GArray *keys = g_array_sized_new(FALSE, FALSE, sizeof(DioKey), capacity);
    g_array_set_clear_func(keys, clear_key);
    return keys;
}

DioKey *dio_keys_append(GArray *keys, const DioKey *key)
{
    DioKey copy = *key;
    dio_value_copy(&key->value, &copy.value);
    g_array_append_val(keys, copy);
    return &g_array_index(keys, DioKey, keys->len - 1);
}

GArray *dio_keys_read(DioKeyframes *track)
{
    const guint n_keys = dio_keyframes_count(track);
    const double *times = dio_keyframes_get_times(track);
    GArray *keys = dio_keys_new(n_keys + 1);

    for (guint i = 0; i < n_keys; i++) {
        DioKey key = {
            .time = times[i],
            .easing = dio_keyframes_get_easing(track, i),
            .given_tangents = !dio_keyframes_has_auto_tangents(track, i),
        };
        dio_keyframes_peek_key(track, i, &key.value);
        for (int leaving = 0; leaving < 2 && key.given_tangents; leaving++)
            dio_keyframes_get_tangent(track, i, leaving, key.tangents[leaving]);
        dio_keys_append(keys, &key);
    }
    return keys;
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    const double first = ((const DioKey *) a)->time, second = ((const DioKey *) b)->time;
    return (first > second) - (first < second);
}

/* The @size bytes at @offset in each key, packed; NULL for none. */
static GBytes *gather(const GArray *keys, gsize offset, gsize size)
{
    if (keys->len == 0 || size == 0)
        return NULL;

    guint8 *packed = g_malloc_n(keys->len, size);
    for (guint i = 0; i < keys->len; i++)
        memcpy(packed + i * size, (const guint8 *) &g_array_index(keys, DioKey, i) + offset, size);
    return g_bytes_new_take(packed, keys->len * size);
}

static GBytes *gather_values(const GArray *keys, DioKind kind)
{
    if (!dio_kind_is_text(kind) || keys->len == 0)
        return gather(keys, offsetof(DioKey, value.numbers), dio_kind_size(kind));

    char **strings = g_new0(char *, keys->len + 1);
    for (guint i = 0; i < keys->len; i++)
        strings[i] = g_strdup(dio_value_get_string(&g_array_index(keys, DioKey, i).value));
    return dio_bytes_take_strings(strings);
}

static GBytes *gather_automatic(const GArray *keys)
{
    gboolean *marks = g_new(gboolean, keys->len);
    for (guint i = 0; i < keys->len; i++)
        marks[i] = !g_array_index(keys, DioKey, i).given_tangents;
    return g_bytes_new_take(marks, keys->len * sizeof(gboolean));
}

gboolean dio_edit_write_keys(DioDocument *self, DioKeyframes *track, GArray *keys, GError **error)
{
    guint n_eased = 0, n_given = 0;
    gboolean sorted = TRUE;

    for (guint i = 0; i < keys->len; i++) {
        const DioKey *key = &g_array_index(keys, DioKey, i);
        n_eased += key->easing != 0;
        n_given += key->given_tangents != FALSE;
        sorted &= i == 0 || key[-1].time <= key->time;
    }
    if (!sorted)
        g_array_sort(keys, compare_keys);

    /* What no key uses stays empty, and so out of the file. */
    const gsize slopes = n_given ? dio_keyframes_tangent_size(track) * sizeof(double) : 0;
    const struct {
        const char *name;
        GBytes *array;
    } columns[] = {
        {"times", gather(keys, offsetof(DioKey, time), sizeof(double))},
        {"values", gather_values(keys, dio_keyframes_get_kind(track))},
        {"easings", gather(keys, offsetof(DioKey, easing), n_eased ? sizeof(gint32) : 0)},
        {"in-tangents", gather(keys, offsetof(DioKey, tangents[0]), slopes)},
        {"out-tangents", gather(keys, offsetof(DioKey, tangents[1]), slopes)},
        {"auto-tangents", n_given && n_given < keys->len ? gather_automatic(keys) : NULL},
    };

    gboolean ok = TRUE;
    dio_document_begin(self, _("Edit Keys"));
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        const DioField *field = dio_object_find_field(track, columns[i].name);
        g_auto(DioValue) value = {dio_object_get_kind(track, field), TRUE,
                                  .array = columns[i].array};
        ok = ok && dio_edit_set(self, track, field, &value, error);
    }
    return dio_document_end(self, ok);
}

int dio_track_find_key(DioKeyframes *track, double key_time)
{
    const int index = dio_keyframes_find(track, key_time + DIO_KEY_TOLERANCE);
    return index >= 0 && dio_keyframes_get_times(track)[index] >= key_time - DIO_KEY_TOLERANCE
               ? index
               : -1;
}

gboolean dio_edit_put_key(DioDocument *self, DioKeyframes *track, double key_time,
                          const DioValue *value, GError **error)
{
    g_autoptr(GArray) keys = dio_keys_read(track);
    const int index = dio_track_find_key(track, key_time),
              before = dio_keyframes_find(track, key_time);
    /* A key that splits a stretch leaves both halves eased as the whole was. */
    const DioKey added = {key_time,
                          .easing = before < 0 ? 0 : g_array_index(keys, DioKey, before).easing};
    if (index < 0)
        g_array_insert_val(keys, before + 1, added);
    DioKey *key = &g_array_index(keys, DioKey, index < 0 ? before + 1 : index);

    dio_value_clear(&key->value);
    dio_value_convert(value, dio_keyframes_get_kind(track), &key->value);
    return dio_edit_write_keys(self, track, keys, error);
}

static double get_start(const DioKeyframes *track)
{
    return track->start < DIO_NEVER ? track->start : 0;
}

double dio_track_to_timeline(const DioKeyframes *track, double key_time)
{
    return track->speed > 0 ? get_start(track) + key_time / track->speed : key_time;
}

double dio_track_from_timeline(const DioKeyframes *track, double time)
{
    return track->speed > 0 ? (time - get_start(track)) * track->speed : time;
}

double dio_track_get_now(DioKeyframes *track)
{
    DioValue time, ignored;
    /* The output needs every input, so this brings the start and speed up to date too. */
    dio_object_peek(track, dio_object_find_field(track, "value"), &ignored);
    dio_object_peek(track, dio_object_find_field(track, "time"), &time);
    return (time.number - get_start(track)) * track->speed;
}

double dio_track_get_key_time(DioKeyframes *track)
{
    const double now = dio_track_get_now(track);
    return track->start < DIO_NEVER ? dio_keyframes_get_key_time(track, track->time) : now;
}

char *dio_track_describe(const DioKeyframes *track)
{
    const DioWire *wire = dio_object_get_wires_out(track);
    return wire ? dio_port_get_title(wire->target) : g_strdup(dio_object_get_label(track));
}

guint dio_track_count_curves(const DioKeyframes *track)
{
    return dio_keyframes_tangent_size(track) ? dio_kind_components(dio_keyframes_get_kind(track))
                                             : 0;
}
