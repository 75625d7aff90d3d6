/* The three-way merge of JSON values. A NULL value is one that a side does not have. */
#pragma once

#include "formats/project/merge.h"
#include "formats/project/private.h"

/* One place in the project, as the three sides have it. Everything is borrowed. */
typedef struct {
    const char *name; /* for messages */
    json_object *sides[DIO_N_SIDES];
} DioMergePlace;

/* Each returns one reference, or NULL for a value that is to be left out. */
/* Takes the side that changed; where both did, reports it and takes ours. */
json_object *dio_merge_whole(const DioMergePlace *place, DioProblems *conflicts);
/* JSON objects, key by key. @type, if given, says which keys are lists of links and tables. */
json_object *dio_merge_members(const DioMergePlace *place, const DioType *type,
                               DioProblems *conflicts);
