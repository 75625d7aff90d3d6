#include "formats/export/motion/repeats.h"

/* Each kind of repeat may add so many tracks, and so many more for each track of a clip. */
#define FREE_REPEATS 1024
#define REPEATS_A_TRACK 4

static gsize count_tracks(const DioClip *clip)
{
    g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clip);
    return tracks->len;
}

DioRepeats dio_repeats_plan(const GPtrArray *resting, const GPtrArray *active, gsize n_outside)
{
    g_autoptr(GHashTable) by_group = g_hash_table_new(g_str_hash, g_str_equal);
    guint64 n_active = 0, n_resting = 0, n_beside = 0;

    for (guint i = 0; i < active->len; i++) {
        const DioClip *clip = active->pdata[i];
        const gsize count = count_tracks(clip);
        g_hash_table_insert(by_group, clip->group ? clip->group : (char *) "",
                            GSIZE_TO_POINTER(count));
        n_active += count;
    }
    for (guint i = 0; i < resting->len; i++) {
        const DioClip *clip = resting->pdata[i];
        n_resting += count_tracks(clip);
        n_beside += n_active -
                    GPOINTER_TO_SIZE(g_hash_table_lookup(by_group, clip->group ? clip->group : ""));
    }

    const guint64 budget = FREE_REPEATS + REPEATS_A_TRACK * (n_active + n_resting);
    return (DioRepeats){active, (guint64) n_outside * resting->len <= budget, n_beside <= budget};
}

GPtrArray *dio_repeats_list_playing(const DioRepeats *self, DioClip *clip)
{
    GPtrArray *playing = g_ptr_array_new();

    g_ptr_array_add(playing, clip);
    for (guint i = 0; self->has_others && i < self->active->len; i++)
        if (g_strcmp0(((DioClip *) self->active->pdata[i])->group, clip->group) != 0)
            g_ptr_array_add(playing, self->active->pdata[i]);
    return playing;
}
