/* The stages of a three-way merge. A NULL value is one that a side does not have. */
#pragma once

#include "formats/project/merge.h"
#include "formats/project/private.h"

/* One place in the project, as the three sides have it. Everything is borrowed. */
typedef struct {
    const char *name; /* for messages */
    json_object *sides[DIO_N_MERGE_SIDES];
} DioMergePlace;

/* Each returns one reference, or NULL for a value that is to be left out. */
/* Takes the side that changed; where both did, reports it and takes ours. */
json_object *dio_merge_whole(const DioMergePlace *place, DioProblems *conflicts);
/* JSON objects, key by key. @type, if given, says which keys are lists of links and tables. */
json_object *dio_merge_members(const DioMergePlace *place, const DioType *type,
                               DioProblems *conflicts);
/* Where the sides have changed fields of an object of @type that only make sense together, reports
 * it and gives theirs our values. */
void dio_merge_ties(const DioMergePlace *place, const DioType *type, DioProblems *conflicts);

/* Before the texts are compared: merges what is more than its fields, and changes the sides so that
 * they agree on it. */
void dio_merge_reconcile(DioScene *const sides[DIO_N_MERGE_SIDES], DioProblems *conflicts);
/* That for the keys of one Keyframes, which all three have. */
void dio_merge_keys(DioObject *const tracks[DIO_N_MERGE_SIDES], DioProblems *conflicts);

/* Afterwards: reports where one side's change undoes the other's though no field is in conflict.
 * @edited has, for ours and theirs, the set of the ids of the base's objects that it changed. */
void dio_merge_audit(DioScene *result, DioScene *const sides[DIO_N_MERGE_SIDES],
                     GHashTable *const edited[DIO_N_MERGE_SIDES], DioProblems *conflicts);

static inline DioMergeSide dio_merge_side_get_other(DioMergeSide self)
{
    return self == DIO_MERGE_OURS ? DIO_MERGE_THEIRS : DIO_MERGE_OURS;
}

/* Borrowed, or NULL. */
static inline gpointer dio_side_find(const DioScene *side, gconstpointer object)
{
    return dio_graph_find(dio_scene_get_graph(side), ((const DioObject *) object)->id);
}

/* The same where it also has the type of @object. */
static inline gpointer dio_side_find_like(const DioScene *side, gconstpointer object)
{
    DioObject *found = dio_side_find(side, object);
    return found && found->type == ((const DioObject *) object)->type ? found : NULL;
}
