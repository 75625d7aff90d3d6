#include "engines/events/roster.h"

#include "engines/events/sensor.h"
#include "engines/sound/sound.h"
#include "engines/sync/sync.h"

DioRoster *dio_roster_new(DioScene *scene)
{
    DioRoster *self = g_new(DioRoster, 1);
    *self = (DioRoster){scene, g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref),
                        g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref),
                        g_ptr_array_new_with_free_func(dio_object_unref)};
    return self;
}

void dio_roster_free(DioRoster *self)
{
    g_ptr_array_unref(self->sensors);
    g_ptr_array_unref(self->sounds);
    g_ptr_array_unref(self->syncs);
    g_free(self);
}

GPtrArray *dio_scene_list_timed(const DioScene *scene)
{
    GPtrArray *objects = g_ptr_array_new();

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        GHashTableIter iter;
        gpointer object;
        g_hash_table_iter_init(&iter, dio_scene_get_nth_graph(scene, i)->rolls[DIO_ROLL_TIMED]);
        while (g_hash_table_iter_next(&iter, &object, NULL))
            g_ptr_array_add(objects, object);
    }
    return objects;
}

static guint64 make_key(const DioScene *scene)
{
    guint64 key =
        scene->resources ? dio_resources_get_models(scene->resources)->retired_revision : 0;

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        const DioGraph *graph = dio_scene_get_nth_graph(scene, i);
        key = (key * 1000003 + graph->edit_revision) * 1000003 +
              g_hash_table_size(graph->rolls[DIO_ROLL_TIMED]);
    }
    return key;
}

/* A file may stay loaded after its last proxy has gone. */
static gboolean is_shown(const DioRoster *self, const DioObject *object)
{
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(self->scene, dio_scene_get_root(dio_object_get_scene(object)), 1);
    return paths->len > 0;
}

DioRoster *dio_roster_refresh(DioRoster *self)
{
    const guint64 key = make_key(self->scene);
    if (key == self->key && self->generation > 0)
        return self;

    g_autoptr(GPtrArray) timed = dio_scene_list_timed(self->scene), members = g_ptr_array_new();
    for (guint i = 0; i < timed->len; i++) {
        DioObject *object = timed->pdata[i];
        if (object->type->flags & DIO_TYPE_COMPANION || object->type == &dio_sync_type)
            g_ptr_array_add(members, object);
    }
    g_ptr_array_sort(members, dio_object_compare_ids);

    self->key = key;
    self->generation++;
    g_ptr_array_set_size(self->sensors, 0);
    g_ptr_array_set_size(self->sounds, 0);
    g_ptr_array_set_size(self->syncs, 0);
    for (guint i = 0; i < members->len; i++) {
        DioObject *object = members->pdata[i];
        if (object->type != &dio_sync_type)
            g_ptr_array_extend_and_steal(object->type == &dio_sound_type ? self->sounds
                                                                         : self->sensors,
                                         dio_path_find_all(self->scene, object, DIO_MAX_PLACES));
        else if (is_shown(self, object))
            g_ptr_array_add(self->syncs, dio_object_ref(object));
    }
    return self;
}
