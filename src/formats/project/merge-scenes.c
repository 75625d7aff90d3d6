/* What merges as a whole before any field does: the active clips, keys, and what was left out. */
#include "engines/clip.h"
#include "formats/left-out.h"
#include "formats/project/merge-private.h"

#include <glib/gi18n-lib.h>

/* The active clip of one group on each side, or NULL. */
typedef struct {
    DioClip *clips[DIO_N_MERGE_SIDES];
} Group;

static gboolean agree(const Group *self, DioMergeSide a, DioMergeSide b)
{
    return self->clips[a] && self->clips[b]
               ? g_str_equal(self->clips[a]->object.id, self->clips[b]->object.id)
               : self->clips[a] == self->clips[b];
}

/* Switching rewires every track. With the same clip active on all sides, the texts differ only in
 * what was edited. */
static void switch_alike(const Group *self, DioScene *const sides[DIO_N_MERGE_SIDES],
                         DioProblems *conflicts)
{
    DioClip *ours = self->clips[DIO_MERGE_OURS], *theirs = self->clips[DIO_MERGE_THEIRS];
    const gboolean we_switched = !agree(self, DIO_MERGE_BASE, DIO_MERGE_OURS),
                   they_switched = !agree(self, DIO_MERGE_BASE, DIO_MERGE_THEIRS);
    DioClip *winner = we_switched && (ours || !they_switched) ? ours : theirs;

    if (!we_switched && !they_switched)
        return;
    if (we_switched && they_switched && ours && theirs &&
        !agree(self, DIO_MERGE_OURS, DIO_MERGE_THEIRS))
        dio_problems_add(conflicts, NULL, 0, NULL,
                         _("ours has activated the clip %s, theirs the clip %s"),
                         dio_object_get_handle(ours), dio_object_get_handle(theirs));

    /* If the other side has deleted it, it must still differ from the base's. */
    const gboolean is_deleted = winner && (!dio_side_find(sides[DIO_MERGE_OURS], winner) ||
                                           !dio_side_find(sides[DIO_MERGE_THEIRS], winner));
    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++) {
        DioClip *own = winner ? dio_side_find_like(sides[side], winner) : NULL;

        if (own == self->clips[side])
            continue;
        if (self->clips[side])
            dio_clip_switch(self->clips[side], FALSE);
        if (own && !(is_deleted && side == DIO_MERGE_BASE))
            dio_clip_switch(own, TRUE);
    }
}

static void reconcile_clips(DioScene *const sides[DIO_N_MERGE_SIDES], DioProblems *conflicts)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);

    for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++) {
        g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(sides[side]));

        for (guint i = 0; i < clips->len; i++) {
            DioClip *clip = clips->pdata[i];
            const char *name = clip->group ? clip->group : "";
            Group *group = g_hash_table_lookup(by_name, name);

            if (!group) {
                g_ptr_array_add(groups, group = g_new0(Group, 1));
                g_hash_table_insert(by_name, (gpointer) name, group);
            }
            if (clip->active && !group->clips[side])
                group->clips[side] = clip;
        }
    }
    for (guint i = 0; i < groups->len; i++)
        switch_alike(groups->pdata[i], sides, conflicts);
}

void dio_merge_reconcile(DioScene *const sides[DIO_N_MERGE_SIDES], DioProblems *conflicts)
{
    g_autoptr(GPtrArray) tracks =
        dio_graph_list(dio_scene_get_graph(sides[DIO_MERGE_BASE]), &dio_keyframes_type);
    g_auto(DioValue) left_out = {0};

    reconcile_clips(sides, conflicts);
    for (guint i = 0; i < tracks->len; i++) {
        DioObject *each[DIO_N_MERGE_SIDES];
        for (DioMergeSide side = 0; side < DIO_N_MERGE_SIDES; side++)
            each[side] = dio_side_find_like(sides[side], tracks->pdata[i]);
        if (each[DIO_MERGE_OURS] && each[DIO_MERGE_THEIRS])
            dio_merge_keys(each, conflicts);
    }
    dio_left_out_join(sides[DIO_MERGE_OURS], sides[DIO_MERGE_THEIRS], sides[DIO_MERGE_BASE],
                      &left_out);
    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        dio_object_set(sides[side], dio_left_out_field(), &left_out);
}
