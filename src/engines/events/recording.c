#include "engines/events/recording.h"

#include "core/wire.h"
#include "engines/engines.h"
#include "engines/sync/sync.h"

typedef enum { ENTRY_SENSOR, ENTRY_SYNC, ENTRY_HELD } EntryKind;

typedef struct {
    EntryKind kind;
    char *file; /* NULL in the scene itself */
    char *id;
    GArray *states; /* of a sensor */
    DioValue value; /* the latest of a Sync, or what is held */
    const DioField *field;
    int component;
} Entry;

struct DioRecording {
    GArray *entries;
};

static void entry_clear(gpointer data)
{
    Entry *self = data;

    g_free(self->file);
    g_free(self->id);
    g_clear_pointer(&self->states, g_array_unref);
    dio_value_clear(&self->value);
}

static Entry *add_entry(DioRecording *self, EntryKind kind, const DioScene *scene,
                        const DioObject *object)
{
    const DioScene *home = dio_object_get_scene(object);
    const Entry entry = {kind, home == scene ? NULL : g_strdup(home->file), g_strdup(object->id)};

    g_array_append_val(self->entries, entry);
    return &g_array_index(self->entries, Entry, self->entries->len - 1);
}

/* Engines below a Sync remember messages that are gone, so what they drive is held as it is. */
static void hold_below(DioRecording *self, const DioScene *scene, DioObject *sync, GHashTable *seen)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    g_ptr_array_add(queue, sync);
    for (guint i = 0; i < queue->len; i++) {
        const gboolean remembers = dio_engine_get_class(queue->pdata[i])->fold != NULL;

        for (DioWire *wire = dio_object_get_wires_out(queue->pdata[i]); wire;
             wire = wire->next_out) {
            const DioPort port = wire->target;
            DioValue value;

            if (g_hash_table_add(seen, port.object))
                g_ptr_array_add(queue, port.object);
            if (!remembers || !port.object->id || !dio_field_is_authored(port.field))
                continue;
            dio_object_peek(port.object, port.field, &value);
            Entry *entry = add_entry(self, ENTRY_HELD, scene, port.object);
            entry->field = port.field;
            entry->component = port.component;
            dio_value_copy(&value, &entry->value);
        }
    }
}

DioRecording *dio_recording_new(DioScene *scene)
{
    g_autoptr(GPtrArray) timed = dio_scene_list_timed(scene);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    DioRecording *self = g_new(DioRecording, 1);

    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(self->entries, entry_clear);
    for (guint i = 0; i < timed->len; i++) {
        DioObject *object = timed->pdata[i];
        const DioSensor *sensor = timed->pdata[i];
        const DioSync *sync = timed->pdata[i];

        if (dio_object_is_a(object, &dio_sensor_type) && sensor->log)
            add_entry(self, ENTRY_SENSOR, scene, object)->states = g_array_copy(sensor->log);
        if (object->type != &dio_sync_type)
            continue;
        if (sync->latest.kind != DIO_KIND_NONE)
            dio_value_copy(&sync->latest, &add_entry(self, ENTRY_SYNC, scene, object)->value);
        if (sync->has_latest_time)
            hold_below(self, scene, object, seen);
    }
    return self;
}

void dio_recording_free(DioRecording *self)
{
    g_array_unref(self->entries);
    g_free(self);
}

static void play_entry(const Entry *self, DioObject *object, DioEventLog *log)
{
    if (self->kind == ENTRY_SENSOR && dio_object_is_a(object, &dio_sensor_type)) {
        for (guint i = 0; i < self->states->len; i++)
            dio_event_log_add(log, (DioSensor *) object,
                              &g_array_index(self->states, DioSensorState, i));
    } else if (self->kind == ENTRY_SYNC && object->type == &dio_sync_type) {
        dio_sync_receive((DioSync *) object, log, &self->value);
    } else if (self->kind == ENTRY_HELD) {
        DioWire *wire = dio_wire_find((DioPort){object, self->field, self->component});
        if (wire && dio_object_accepts(object, self->field, &self->value, NULL)) {
            dio_wire_disconnect(wire);
            dio_object_set(object, self->field, &self->value);
        }
    }
}

void dio_recording_play(const DioRecording *self, DioScene *copy)
{
    g_autoptr(DioEventLog) log = dio_event_log_new(copy);

    /* Sensors first, since a message folds away the past of what it reaches. */
    for (EntryKind kind = ENTRY_SENSOR; kind <= ENTRY_HELD; kind++) {
        for (guint i = 0; i < self->entries->len; i++) {
            const Entry *entry = &g_array_index(self->entries, Entry, i);

            for (guint k = 0; entry->kind == kind && k < dio_scene_count_graphs(copy); k++) {
                const DioGraph *graph = dio_scene_get_nth_graph(copy, k);
                const char *file = k > 0 ? ((const DioScene *) graph->head)->file : NULL;
                DioObject *object =
                    g_strcmp0(file, entry->file) == 0 ? dio_graph_find(graph, entry->id) : NULL;
                if (object)
                    play_entry(entry, object, log);
            }
        }
    }
}
