#include "engines/key-list.h"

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

void dio_keys_pack(GArray *keys, const DioKeyframes *track, DioKeyColumn out[DIO_N_KEY_COLUMNS])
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
    } columns[DIO_N_KEY_COLUMNS] = {
        {"times", gather(keys, offsetof(DioKey, time), sizeof(double))},
        {"values", gather_values(keys, dio_keyframes_get_kind(track))},
        {"easings", gather(keys, offsetof(DioKey, easing), n_eased ? sizeof(gint32) : 0)},
        {"in-tangents", gather(keys, offsetof(DioKey, tangents[0]), slopes)},
        {"out-tangents", gather(keys, offsetof(DioKey, tangents[1]), slopes)},
        {"auto-tangents", n_given && n_given < keys->len ? gather_automatic(keys) : NULL},
    };

    for (gsize i = 0; i < DIO_N_KEY_COLUMNS; i++) {
        const DioField *field = dio_object_find_field(track, columns[i].name);
        out[i] = (DioKeyColumn){
            field, {dio_object_get_kind(track, field), TRUE, .array = columns[i].array}};
    }
}
