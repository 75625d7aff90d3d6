/* The records of a file by their numbers, for as long as it is being read. */
#pragma once

#include "formats/osg/record/record.h"

/* It starts zeroed. */
typedef struct {
    struct DioOsgIdPage **pages;
    guint n_pages, count;
    GHashTable *sparse; /* records whose ids are far beyond the others' */
} DioOsgIds;

/* Keeps a reference to @record. */
void dio_osg_ids_set(DioOsgIds *self, guint32 id, DioOsgRecord *record);
/* Borrowed until the next id is set, or NULL. */
DioOsgRecord *dio_osg_ids_find(DioOsgIds *self, guint32 id);
void dio_osg_ids_clear(DioOsgIds *self);
