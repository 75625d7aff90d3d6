/* One model joined from the fragments of a scene's tiles, on the disk.
 *
 * A writer starts it, makes what is not paged as it always does, and then writes each file from an
 * outline, which is text with a mark wherever a section of all the fragments goes. The files wait
 * in the work folder until the output is committed. */
#pragma once

#include "formats/stream/fragment.h"

typedef struct DioJoining DioJoining;

/* What a writer sees of it. */
typedef struct {
    guint64 sizes[DIO_N_SECTIONS], counts[DIO_N_SECTIONS]; /* of all the fragments */
    guint64 pictures_size; /* of all, each filled up to four bytes */
    GPtrArray *tags;       /* of text */

    /* The writer sets these before it writes. */
    guint64 bases[DIO_N_SECTIONS]; /* what each counter starts at */
    guint64 pictures_base;         /* the offset of the first picture, unless they are files */
    const char *filler;
} DioSeam;

/* Whether the scene of @output has tiles that wait, and so must be joined. */
gboolean dio_output_has_tiles(const DioOutput *self);

/* Converts the tiles, and becomes the ending of @output, which owns it. More than @limit bytes,
 * unless that is 0, fail with @refusal. */
DioJoining *dio_joining_start(DioOutput *output, guint64 limit, const GError *refusal,
                              GError **error);
DioSeam *dio_joining_get_joint(DioJoining *self);

/* Reserves the name of the file beside the main one that has @extension, and returns it, borrowed.
 * The pictures become files in a folder that goes with it, and with @as_uris are named so. */
const char *dio_joining_name_part(DioJoining *self, const char *extension, gboolean as_uris);

/* These write that file or the main one, in steps. After a failure the rest do nothing. */
void dio_joining_open(DioJoining *self, gboolean is_main);
void dio_joining_put(DioJoining *self, gconstpointer data, gsize size);
/* Where a section follows an opening bracket, it loses the comma that it starts with. */
void dio_joining_put_outline(DioJoining *self, GString *outline);
/* A section that has no marks. */
void dio_joining_put_data(DioJoining *self, guint section);
void dio_joining_put_pictures(DioJoining *self);
/* How much is written. */
guint64 dio_joining_tell(const DioJoining *self);
/* Puts @data in place of the first bytes. */
void dio_joining_put_head(DioJoining *self, gconstpointer data, gsize size);
gboolean dio_joining_close(DioJoining *self, GError **error);
