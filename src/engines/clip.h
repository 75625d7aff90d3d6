/* Named sets of Keyframes, of which one in each group is active.
 *
 * Only an active clip's Keyframes are wired, so the others cost nothing, and a field that it does
 * not key has its authored value. The rest remember in `targets` where their wires went. */
#pragma once

#include "core/graph.h"
#include "core/wire.h"
#include "engines/keyframes.h"

typedef struct {
    DioObject object;
    gboolean active;
    gint32 order; /* clips are listed by this, and then by id */
    char *group;  /* NULL for the scene's own clips */
} DioClip;

/* The data of a link in a Keyframes' `targets`. */
typedef struct {
    DioUse use;
    char *field; /* "translation", or "translation.z" */
} DioClipTarget;

extern const DioType dio_clip_type;
extern const DioType dio_clip_target_type;

/* The clips in order, borrowed, in an array that the caller owns. */
GPtrArray *dio_clip_list(const DioGraph *graph);
/* The active one among @clips in @group, which may be NULL. Borrowed, or NULL. */
DioClip *dio_clips_find_active(const GPtrArray *clips, const char *group);
/* For formats that play one animation at a time: takes the active ones out of @clips, and returns
 * them in an array that the caller owns. */
GPtrArray *dio_clips_steal_active(GPtrArray *clips);
/* Their names with commas between them, or NULL if none has one. The caller frees it. */
char *dio_clips_join_names(const GPtrArray *clips);
/* Its Keyframes by id, borrowed, in an array that the caller owns. */
GPtrArray *dio_clip_get_tracks(const DioClip *self);
/* Borrowed, or NULL. */
DioClip *dio_keyframes_get_clip(const DioKeyframes *self);

/* For readers: puts @track in the clip, to drive @target while the clip is active. Follow with
 * dio_clip_activate(). */
void dio_clip_add_track(DioClip *self, DioKeyframes *track, DioPort target);

/* How a switch changes the graph, so that a document can record it for undo. */
typedef struct {
    void (*connect)(gpointer data, DioPort source, DioPort target);
    void (*disconnect)(gpointer data, DioPort target);
    /* Replaces every link of the list. */
    void (*relink)(gpointer data, gpointer owner, const DioField *field, DioLink *const *links,
                   guint n_links);
    void (*set_active)(gpointer data, DioClip *clip, gboolean active);
} DioClipEdits;

/* Makes @self the one active clip of its group. With NULL @edits it changes the graph directly. */
void dio_clip_activate(DioClip *self, const DioClipEdits *edits, gpointer data);
/* Wires or unwires the tracks of @self alone, directly. The caller keeps one active in a group. */
void dio_clip_switch(DioClip *self, gboolean on);
/* Activates, directly, the clip with that name, or else at that place from 0. */
gboolean dio_clip_select(DioGraph *graph, const char *name_or_place, GError **error);
