/* What the threads of one export share while it takes a scene's tiles one by one. Any thread may
 * call these. A format takes part by `streams` in its holdings: its `write` then finds the tiles
 * unread, and reaches them from dio_conversion_get_root(output->conversion). */
#pragma once

#include "formats/export/output.h"

typedef struct DioBranch DioBranch;

/* For the @output that is being made, which outlives it. */
DioConversion *dio_conversion_new(DioOutput *output, const DioExportRequest *request);
void dio_conversion_free(DioConversion *self);

/* Of the whole export. Only its path, options and cancellable are for any thread. */
DioOutput *dio_conversion_get_output(const DioConversion *self);
/* Returns one reference to the root of the scene, with all of the progress as its share. */
DioBranch *dio_conversion_get_root(DioConversion *self);

/* Whether every LOD is a fork, and not only one above tiles. Set it before any thread starts. */
void dio_conversion_fork_levels(DioConversion *self, gboolean all);
gboolean dio_conversion_is_fork(const DioConversion *self, const DioNode *node);
/* A node that has a fork at or below it has one of these. */
DioTraits dio_conversion_get_fork_traits(const DioConversion *self);

/* Stands for the space after the name of a file in a line. Lines that differ only before it count
 * as one. */
#define DIO_LINE_PLACE_END '\x1f'

/* Lists a line among the losses: once, in steady order. */
void dio_conversion_lose(DioConversion *self, const char *line);
/* Stops it, with a copy of @error unless it has failed already. */
void dio_conversion_fail(DioConversion *self, const GError *error);
/* FALSE, with @error set, once it has failed or is cancelled. */
gboolean dio_conversion_goes_on(DioConversion *self, GError **error);
/* Adds @share to the fraction that is done. dio_branch_for_each() does so by itself. */
void dio_conversion_advance(DioConversion *self, double share);

/* Notes that the scene uses the file at @path. dio_branch_read() does so for its tile. */
void dio_conversion_note_file(DioConversion *self, const char *path);
/* Whether that was said of the file at @path, by whatever spelling: it must not be replaced. */
gboolean dio_conversion_uses_file(DioConversion *self, const char *path);
/* A digest of the format, the level, and the scene without its tiles: work that was done under an
 * equal one can be taken up again. The caller frees it. Only for the thread of `write`. */
char *dio_conversion_make_fingerprint(const DioConversion *self);

/* The rest is for branches and the output. */

/* Notes that a thread holds about so many bytes of tiles. */
void dio_conversion_weigh(DioConversion *self, gsize weight);
/* Whether the budget has room for one more thread. If so, call the second when that is done. */
gboolean dio_conversion_admit(DioConversion *self);
void dio_conversion_dismiss(DioConversion *self);
/* Counts one more tile, and fails past DIO_MAX_PATHS. */
void dio_conversion_count_tile(DioConversion *self);
/* Moves the lines to the output's losses. */
void dio_conversion_report(DioConversion *self);
