/* A selection of keys, over any number of tracks, and the edits that apply to it. */
#pragma once

#include "edit/animation/keys.h"

typedef struct DioKeySet DioKeySet;

DioKeySet *dio_key_set_new(void);
void dio_key_set_free(DioKeySet *self);

void dio_key_set_clear(DioKeySet *self);
/* Takes a reference to @track while any of its keys is selected. */
void dio_key_set_mark(DioKeySet *self, DioKeyframes *track, guint index, gboolean selected);
/* The keys from @from to @to on the timeline, inclusive. */
void dio_key_set_add_span(DioKeySet *self, DioKeyframes *track, double from, double to);
gboolean dio_key_set_contains(const DioKeySet *self, const DioKeyframes *track, guint index);
/* Drops the tracks that are not in @tracks, or whose number of keys another edit has changed. */
void dio_key_set_prune(DioKeySet *self, const GPtrArray *tracks);

typedef struct {
    guint count;
    double from, to;     /* on the timeline */
    DioKeyframes *track; /* of the earliest, borrowed */
    guint index;
} DioKeySummary;

DioKeySummary dio_key_set_summarize(const DioKeySet *self);

/* The selected tracks as they are now: what a drag starts from, and what Copy holds. */
typedef struct DioKeySnapshot DioKeySnapshot;

DioKeySnapshot *dio_key_snapshot_new(const DioKeySet *set);
void dio_key_snapshot_free(DioKeySnapshot *self);

/* On the timeline, a key at t goes to pivot + (t − pivot) · scale + offset. */
typedef struct {
    double pivot, scale, offset;
    /* Added to one number of each value, where the track has that curve. */
    guint curve;
    double rise;
    gboolean copy; /* leaves the originals behind */
} DioKeyMove;

/* Each of these is one undo step, and leaves its result selected in @set. */

/* Moves the keys from where they were in @from, so a drag can call it again and again; or with
 * NULL from where they are. */
gboolean dio_edit_move_keys(DioDocument *self, DioKeySet *set, const DioKeySnapshot *from,
                            const DioKeyMove *move, GError **error);
/* Puts the earliest copied key at @time. Keys from one track go into @into, if that is given and
 * takes their type; others return to their own tracks. They replace keys at the same times. */
gboolean dio_edit_paste_keys(DioDocument *self, DioKeySet *set, const DioKeySnapshot *copied,
                             DioKeyframes *into, double time, GError **error);
/* A track that loses its last key goes too. */
gboolean dio_edit_delete_keys(DioDocument *self, DioKeySet *set, GError **error);
/* For the stretch after each key. With all of a track's keys, it becomes the track's own. */
gboolean dio_edit_ease_keys(DioDocument *self, DioKeySet *set, DioInterpolation how,
                            GError **error);

typedef enum { DIO_TANGENTS_AUTOMATIC, DIO_TANGENTS_FLAT } DioTangents;

/* Also makes the stretches on both sides cubic. */
gboolean dio_edit_reset_tangents(DioDocument *self, DioKeySet *set, DioTangents how,
                                 GError **error);

typedef enum { DIO_SIDE_REACHING = 1 << 0, DIO_SIDE_LEAVING = 1 << 1 } DioSides;

/* Whether key @index has tangents that mean slopes of its curves: a quaternion's do not. */
gboolean dio_track_has_handles(DioKeyframes *track, guint index);
/* Sets one curve's slope, in its units for each second of key time, and makes those sides cubic. */
gboolean dio_edit_set_tangent(DioDocument *self, DioKeyframes *track, guint index, guint curve,
                              DioSides sides, double slope, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioKeySet, dio_key_set_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioKeySnapshot, dio_key_snapshot_free)
