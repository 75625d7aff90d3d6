/* What joining.c and splicing.c share. */
#pragma once

#include "formats/stream/disk.h"
#include "formats/stream/joining.h"
#include "formats/stream/spool.h"

#include <stdio.h>

/* The names of the files in the work folder. */
#define DIO_STAGED_MAIN "main"
#define DIO_STAGED_PART "part"
#define DIO_STAGED_PICTURES "pictures"

/* A picture that the model shows. */
typedef struct {
    guint64 place; /* in the spool */
    guint64 offset;
    char *name; /* of its file, where it has one */
} DioJoinedPicture;

struct DioJoining {
    DioOutput *output;
    DioSpool *spool;
    DioSeam joint;
    GArray *fragments;    /* their places */
    GPtrArray *pictures;  /* in order of first use */
    GHashTable *by_place; /* the same */
    char *target;         /* where the main file goes */
    char *part, *folder;  /* where those go, or NULL */
    char *prefix;         /* of the pictures' names in the text */
    gboolean has_old_part;
    GHashTable *stale; /* the paths of the old export's pictures that nothing needs now */

    FILE *file;
    guint64 written;
    double share; /* of the progress, for each byte */
    GError *error;
    GString *text, *list; /* for reading into */
};
