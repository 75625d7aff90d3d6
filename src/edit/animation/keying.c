#include "edit/animation/keying.h"

#include "core/error.h"
#include "edit/animation/key-set.h"
#include "edit/animation/playback.h"
#include "edit/animation/wiring.h"
#include "edit/play/companions.h"
#include "edit/structure.h"
#include "engines/engines.h"
#include "scene/placing.h"

#include <glib/gi18n-lib.h>

static gboolean takes_keys(gconstpointer object, const DioField *field)
{
    return dio_port_can_be_driven((DioPort){(DioObject *) object, field, DIO_WHOLE}) &&
           !(field->flags & DIO_FIELD_MULTI) && field->kind != DIO_KIND_FILE;
}

/* The Keyframes whose value the wire carries, or NULL. */
static DioKeyframes *get_track(const DioWire *wire)
{
    const DioPort source = wire->source;
    return source.object->type == &dio_keyframes_type && source.field->flags & DIO_FIELD_OUTPUT &&
                   source.component == DIO_WHOLE
               ? (DioKeyframes *) source.object
               : NULL;
}

/* @value, or its component where the wire ends at one. Borrows from @value. */
static DioValue get_part(const DioValue *value, int component)
{
    return component == DIO_WHOLE
               ? *value
               : DIO_VALUE(DOUBLE, .number = dio_value_get_component(value, component));
}

DioKeyed dio_field_get_keyed(gpointer object, const DioField *field)
{
    DioKeyed keyed = takes_keys(object, field) ? DIO_KEYED_NOT_YET : DIO_KEYED_NEVER;
    gboolean taken = FALSE;

    for (DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (wire->target.field != field)
            continue;
        DioKeyframes *track = get_track(wire);
        if (!track)
            taken |= wire->target.component == DIO_WHOLE;
        else if (keyed != DIO_KEYED_NOW)
            keyed = dio_track_find_key(track, dio_track_get_now(track)) < 0 ? DIO_KEYED_ELSEWHERE
                                                                            : DIO_KEYED_NOW;
    }
    return taken && keyed == DIO_KEYED_NOT_YET ? DIO_KEYED_NEVER : keyed;
}

static gboolean refuse_driven(const DioWire *wire, GError **error)
{
    g_autofree char *target = dio_port_get_label(wire->target);
    g_autofree char *source = dio_port_get_title(wire->source);
    return dio_fail(error, DIO_ERROR_REFUSED, _("%s is driven by %s"), target, source);
}

/* The tracks that edits have keyed since the time last moved. They are only ever compared. */
static GHashTable *get_fresh_tracks(DioDocument *self)
{
    DioPlayback *playback = dio_playback_get(self);

    if (playback->fresh_time != dio_document_get_time(self))
        g_hash_table_remove_all(playback->fresh_tracks);
    playback->fresh_time = dio_document_get_time(self);
    return playback->fresh_tracks;
}

/* Changes what the track gives now, which in a loop may be a key of an earlier round. */
static gboolean show_on_track(DioDocument *self, DioKeyframes *track, const DioValue *value,
                              GError **error)
{
    const double key_time = dio_track_get_key_time(track);
    const guint n_keys = dio_keyframes_count(track);
    gboolean closed = FALSE;

    g_hash_table_add(get_fresh_tracks(self), track);
    if (track->loop == DIO_LOOP_LOOP && n_keys > 2 && dio_track_find_key(track, key_time) == 0) {
        DioValue first, last;
        dio_keyframes_peek_key(track, 0, &first);
        dio_keyframes_peek_key(track, n_keys - 1, &last);
        closed = dio_value_equal(&first, &last);
    }
    return dio_edit_put_key(self, track, key_time, value, error) &&
           (!closed || dio_edit_put_key(self, track, dio_keyframes_get_times(track)[n_keys - 1],
                                        value, error));
}

/* Gives each wire to a component its changed part of @value, and replaces that part by what lies
 * under the wire. */
static gboolean show_components(DioDocument *self, gpointer object, const DioField *field,
                                const DioValue *shown, const DioValue *under, DioValue *value,
                                GError **error)
{
    for (DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        const int component = wire->target.component;
        if (wire->target.field != field || component == DIO_WHOLE)
            continue;

        const DioValue part = get_part(value, component);
        /* A gizmo's matrices leave rounding in the components that it did not move. */
        const double was = dio_value_get_component(shown, component);
        if (fabs(part.number - was) > 1e-9 * MAX(fabs(was), 1) &&
            !(get_track(wire) ? show_on_track(self, get_track(wire), &part, error)
                              : refuse_driven(wire, error)))
            return FALSE;
        dio_value_set_component(value, component, dio_value_get_component(under, component));
    }
    return TRUE;
}

/* The first key comes with one at the start, so that the change is already a movement. */
static gboolean start_track(DioDocument *self, DioPort target, const DioValue *before,
                            const DioValue *value, GError **error)
{
    DioKeyframes *track = dio_edit_drive(self, target, &dio_keyframes_type, error);
    const double now = dio_document_get_time(self);

    g_hash_table_add(get_fresh_tracks(self), track);
    return track && (now <= 0 || dio_edit_put_key(self, track, 0, before, error)) &&
           dio_edit_put_key(self, track, now, value, error);
}

static gboolean show(DioDocument *self, DioPort target, const DioValue *shown,
                     const DioValue *value, GError **error)
{
    const DioWire *whole = dio_wire_find(target);
    g_auto(DioValue) under = {0}, rest = {0};
    DioValue peeked;

    if (whole)
        dio_object_peek(whole->source.object, whole->source.field, &peeked);
    else
        dio_object_peek_authored(target.object, target.field, &peeked);
    peeked = get_part(&peeked, whole ? whole->source.component : DIO_WHOLE);
    dio_value_convert(&peeked, value->kind, &under);
    dio_value_copy(value, &rest);

    if (!show_components(self, target.object, target.field, shown, &under, &rest, error))
        return FALSE;
    if (dio_value_equal(&rest, &under))
        return TRUE;
    /* A sensor for dragging starts from its offset. */
    if (whole && dio_wire_is_dragged(whole))
        return dio_edit_set_named(self, whole->source.object, "offset", &rest, error);
    if (whole)
        return get_track(whole) ? show_on_track(self, get_track(whole), &rest, error)
                                : refuse_driven(whole, error);

    /* An engine's settings are seldom meant to move: they take keys only when asked. */
    if (dio_playback_get(self)->auto_key && takes_keys(target.object, target.field) &&
        !dio_object_is_engine(target.object))
        return start_track(self, target, &under, &rest, error);
    return dio_edit_set(self, target.object, target.field, &rest, error);
}

gboolean dio_edit_set_shown(DioDocument *self, gpointer object, const DioField *field,
                            const DioValue *value, GError **error)
{
    if (!dio_object_is_driven(object, field) && !dio_playback_get(self)->auto_key)
        return dio_edit_set(self, object, field, value, error);
    if (!dio_object_accepts(object, field, value, error))
        return FALSE;

    g_auto(DioValue) shown = {0};
    DioValue peeked;
    dio_object_peek(object, field, &peeked);
    dio_value_copy(&peeked, &shown);
    if (dio_value_equal(&shown, value))
        return TRUE;

    dio_document_begin(self, _("Set Key"));
    return dio_document_end(self,
                            show(self, (DioPort){object, field, DIO_WHOLE}, &shown, value, error));
}

static gboolean key_field(DioDocument *self, DioObject *object, const DioField *field,
                          GError **error)
{
    if (dio_field_get_keyed(object, field) == DIO_KEYED_NOT_YET)
        return dio_edit_drive(self, (DioPort){object, field, DIO_WHOLE}, &dio_keyframes_type,
                              error) != NULL;

    for (DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        DioKeyframes *track = wire->target.field == field ? get_track(wire) : NULL;
        if (track) {
            const double now = dio_track_get_now(track);
            DioValue value;

            dio_object_peek(track, wire->source.field, &value);
            if (!dio_edit_put_key(self, track, now, &value, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean dio_edit_key(DioDocument *self, DioObject *const *objects, guint n_objects,
                      const DioField *field, GError **error)
{
    gboolean ok = TRUE;
    dio_document_begin(self, _("Add Key"));
    for (guint i = 0; i < n_objects && ok; i++)
        ok = key_field(self, objects[i], field, error);
    return dio_document_end(self, ok);
}

gboolean dio_edit_unkey(DioDocument *self, DioObject *const *objects, guint n_objects,
                        const DioField *field, GError **error)
{
    g_autoptr(DioKeySet) keys = dio_key_set_new();

    for (guint i = 0; i < n_objects; i++) {
        for (DioWire *wire = dio_object_get_wires_in(objects[i]); wire; wire = wire->next_in) {
            DioKeyframes *track = wire->target.field == field ? get_track(wire) : NULL;
            const int index = track ? dio_track_find_key(track, dio_track_get_now(track)) : -1;
            if (index >= 0)
                dio_key_set_mark(keys, track, index, TRUE);
        }
    }
    return dio_edit_delete_keys(self, keys, error);
}

gboolean dio_edit_toggle_key(DioDocument *self, DioObject *const *objects, guint n_objects,
                             const DioField *field, DioKeyToggle *result, GError **error)
{
    *result =
        dio_field_get_keyed(objects[0], field) == DIO_KEYED_NOW ? DIO_KEY_REMOVED : DIO_KEY_ADDED;
    for (DioWire *wire = dio_object_get_wires_in(objects[0]); wire; wire = wire->next_in)
        if (wire->target.field == field &&
            g_hash_table_remove(get_fresh_tracks(self), wire->source.object) &&
            *result == DIO_KEY_REMOVED)
            *result = DIO_KEY_KEPT;
    return (*result == DIO_KEY_REMOVED ? dio_edit_unkey : dio_edit_key)(self, objects, n_objects,
                                                                        field, error);
}

static gboolean has_keys(DioObject *node)
{
    DioWire *wire = dio_object_get_wires_in(node);
    while (wire && !get_track(wire))
        wire = wire->next_in;
    return wire != NULL;
}

static gboolean key_node(DioDocument *self, DioObject *node, GError **error)
{
    static const char *const pose[] = {"translation", "rotation", "scale", NULL};
    const DioTypeInfo *info = node->type->info;
    const gboolean keyed = has_keys(node);

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        const gboolean wanted = keyed ? dio_field_get_keyed(node, field) >= DIO_KEYED_ELSEWHERE
                                      : g_strv_contains(pose, field->name);
        if (wanted && !key_field(self, node, field, error))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_edit_key_paths(DioDocument *self, const GPtrArray *paths, GError **error)
{
    gboolean ok = TRUE;

    dio_document_begin(self, _("Add Key"));
    for (guint i = 0; i < paths->len && ok; i++) {
        DioPath *path = paths->pdata[i];
        g_autoptr(DioPath) poser =
            has_keys(path->link->target) || dio_node_is_placing(dio_path_get_node(path))
                ? dio_path_ref(path)
                : dio_edit_ensure_transform(self, path, error);
        ok = poser && dio_edit_check_owned(self, poser->link->target, error) &&
             key_node(self, poser->link->target, error);
    }
    return dio_document_end(self, ok);
}
