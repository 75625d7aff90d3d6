/* Where flip-books can go. It looks at the finished records, in which stand-ins have settled what
 * holds which state. */
#pragma once

#include "formats/osg/map/motion.h"

/* A wired uniform. */
typedef struct DioOsgPlayer DioOsgPlayer;
struct DioOsgPlayer {
    DioOsgRecord *record;
    guint n_sets;        /* that the tree has it in */
    gboolean is_blocked; /* some use of it cannot have a flip-book */
    gboolean plays;
    DioOsgPlayer *leader; /* towards the one that stands for all that it shares flip-books with */
    guint column;         /* its place in each frame of those */
};

/* One uniform of one flip-book. */
typedef struct {
    DioOsgPlayer *player;
    double flags;
    gboolean of_drawables;
} DioOsgCue;

/* A node, or a drawable. */
typedef struct {
    DioOsgRecord *record;
    GPtrArray *below;  /* the borrowed DioOsgSite of each child and drawable */
    guint n_uses;      /* in the tree */
    gboolean is_child; /* somewhere, it is not among a Geode's drawables */
    gboolean deforms;  /* it, or something below it, is a bone or is bent at each visit */
    GArray *cues;      /* DioOsgCue, or NULL: what a flip-book over it would play */
    guint n_frames;    /* of that, or 0 */
    double visits;
    DioOsgRecord *book; /* owned, or NULL */
} DioOsgSite;

/* Owns its tables, and borrows the records. */
typedef struct {
    DioOsgPlayer *all;    /* one for each wired uniform, in their order */
    GHashTable *players;  /* the same, by record */
    GPtrArray *sites;     /* each after those below it, so the root is last */
    GHashTable *places;   /* the same, by record */
    GHashTable *set_uses; /* how many of them have a StateSet, by its record */
} DioOsgSurvey;

/* @wired holds one reference to the record of each wired uniform. The caller clears the result. */
DioOsgSurvey dio_osg_survey_new(DioOsgRecord *root, const GPtrArray *wired);
void dio_osg_survey_clear(DioOsgSurvey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgSurvey, dio_osg_survey_clear)
