/* Brings in the paged files that views need, and lets others go to stay within the budget of the
 * scene's resources.
 *
 * A Proxy is paged if it has a radius, or is a child of a paged LOD. Opening a scene reads none of
 * those. All here is for the scene's own thread, and brings the scene up to date at its time. */
#pragma once

#include "scene/walk/stage.h"

typedef struct DioPager DioPager;

typedef enum {
    /* Takes in what has come, for a few milliseconds, and asks for more within the budget. Call it
     * again while anything is pending. */
    DIO_PAGING_STEP,
    /* Returns when all that the views need is there, whatever that costs. */
    DIO_PAGING_WAIT,
} DioPagingMode;

typedef struct {
    guint pending;    /* files that are on their way, or are next */
    gboolean is_cut;  /* the views need more than the budget holds, so some levels stay coarse */
    gboolean changed; /* a file has come or gone */
    gsize cost;       /* in bytes, of what is paged in */
} DioPaging;

/* The @count @stages, each with a view, are of one scene. */
DioPaging dio_scene_page(const DioStage *stages, guint count, DioPagingMode mode);
/* Takes every paged file out of the tree, but those that are kept. They stay in memory until the
 * budget needs their room. */
void dio_scene_unpage(DioScene *self);
/* The files on the way along these DioPaths stay, and that of a Proxy at the end of one is wanted.
 * It replaces the paths from before, and keeps a copy of the array. */
void dio_scene_keep_pages(DioScene *self, const GPtrArray *paths);

/* What was wrong with the paged files that have been read, each once; or NULL. Borrowed. */
const DioProblems *dio_scene_get_paging_problems(const DioScene *self);
/* Adds one that drawing has found, such as a damaged picture. */
void dio_scene_add_paging_problem(DioScene *self, const GError *error);
/* For when files may have changed: forgets those problems, and evicts all that is not kept. */
void dio_scene_forget_pages(DioScene *self);

/* It grows whenever a paged file joins the tree or leaves it, by whatever call. */
guint64 dio_scene_get_paging_revision(const DioScene *self);

/* For the scene. */
void dio_pager_free(DioPager *self);
