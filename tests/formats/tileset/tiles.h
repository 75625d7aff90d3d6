/* Writing small tilesets. In all JSON, single quotes stand for double ones. */
#pragma once

#include "../../common.h"
#include "scene/walk/census.h"

/* A sphere for any test that does not care. */
#define ANYWHERE "'boundingVolume': {'sphere': [0, 0, 0, 100]}"

/* These return bytes that the caller owns. */

/* One triangle, which turned to Z-up has the corners (0, 0, 0), (1, 0, 0) and (0, 2, 3). @more are
 * further members, each followed by a comma. */
GByteArray *tiles_glb(const char *more);
/* A file that starts with @magic and @n_words numbers. */
GByteArray *tiles_header(const char *magic, guint n_words, const guint32 *words);
/* A b3dm, i3dm or pnts file with a batch table. It takes @body, which may be NULL. */
GByteArray *tiles_content(const char *magic, const char *table, gconstpointer binary, gsize size,
                          GByteArray *body);
/* These take their last argument. */
GByteArray *tiles_join(GByteArray *first, GByteArray *second);
GByteArray *tiles_gzip(GByteArray *plain);
GByteArray *tiles_text(const char *json);

/* Takes @bytes. Both return the path, borrowed. */
const char *tiles_write(const char *folder, const char *name, GByteArray *bytes);
/* @root is a format for the members of the root tile. */
const char *tiles_write_set(const char *folder, const char *name, const char *root, ...)
    G_GNUC_PRINTF(3, 4);

/* Returns one reference. */
DioScene *tiles_open(const char *path, DioProblems *problems);
/* Reads every tile, and checks that there is one problem with @message, or none for NULL. Notices
 * count only where @message is in one. */
DioCensus tiles_tally(const char *path, const char *message);
void tiles_check_refused(const char *path, const char *message);

#define assert_near(v, X, Y, Z, tolerance)                                                         \
    g_assert_cmpfloat(dio_vec3_distance((v), dio_vec3(X, Y, Z)), <, tolerance)
