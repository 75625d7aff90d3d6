/* A branch in a format's own terms, made by itself so that many can be joined into one file.
 *
 * Its sections go to different places of that file. Where their text has a number that depends on
 * the fragments before it, it has a mark, which joining fills in. */
#pragma once

#include "formats/export/bake/bake.h"

/* Sections and counters are numbered by the format, below this. */
#define DIO_N_SECTIONS 16
/* No text of a format has this byte. */
#define DIO_MARK '\x01'

typedef enum {
    DIO_MARK_COUNTED = 'A', /* plus a counter: the number, plus that counter so far */
    DIO_MARK_PICTURE = 'p', /* that picture of the fragment: its offset in the file, or its path */
    DIO_MARK_FILLER = 'f',  /* text that the format chooses at the end */
    DIO_MARK_SECTION = 's', /* only in a file's outline: that section of all the fragments */
} DioMarkKind;

typedef struct {
    GString *sections[DIO_N_SECTIONS];
    guint64 counts[DIO_N_SECTIONS];
    GPtrArray *pictures; /* of GBytes, owned; equal ones are stored once for the whole file */
    GString *tags;       /* lines, of which the whole file has each once */
} DioFragment;

void dio_fragment_init(DioFragment *self);
void dio_fragment_clear(DioFragment *self);
/* Of all its sections and pictures. */
guint64 dio_fragment_get_size(const DioFragment *self);
/* Returns the number of @contents among its pictures. */
guint dio_fragment_add_picture(DioFragment *self, GBytes *contents);
/* Appends a mark. No digit may follow it. */
GString *dio_put_mark(GString *out, char kind, guint64 number);

/* How a format makes them. */
typedef struct DioJoinery {
    DioBakeFlags flags;
    /* Of the bake of a branch, on any thread. */
    gboolean (*make)(DioBake *bake, DioFragment *out, GError **error);
} DioJoinery;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioFragment, dio_fragment_clear)
