#include "edit/animation/keys.h"

#include "edit/animation/wiring.h"

#include <glib/gi18n-lib.h>

gboolean dio_edit_write_keys(DioDocument *self, DioKeyframes *track, GArray *keys, GError **error)
{
    DioKeyColumn columns[DIO_N_KEY_COLUMNS];
    gboolean ok = TRUE;

    dio_keys_pack(keys, track, columns);
    dio_document_begin(self, _("Edit Keys"));
    for (gsize i = 0; i < DIO_N_KEY_COLUMNS; i++) {
        ok = ok && dio_edit_set(self, track, columns[i].field, &columns[i].value, error);
        dio_value_clear(&columns[i].value);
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
