/* The recursion that takes one level of a scene's tiles, as fragments. */
#pragma once

#include "formats/stream/spool.h"

/* Puts the fragments of the @output's level and part into @spool, but for those that are there.
 * Returns their places in steady order, as guint64; or NULL. Once they are seen to come to more
 * than @limit bytes, unless that is 0, it fails with @refusal. It takes @share of the progress. */
GArray *dio_gather(DioOutput *output, DioSpool *spool, guint64 limit, const GError *refusal,
                   double share, GError **error);

/* What a level comes to, going by some of its tiles. */
typedef struct {
    double bytes, triangles;
    double doubt;  /* the standard error of `bytes` */
    guint deepest; /* the finest level that was met */
} DioEstimate;

/* For the paged tiles of an @output that has begun, at @level, and of its part. It follows
 * @n_probes ways down, and reads only the tiles along them. */
gboolean dio_estimate(DioOutput *output, int level, guint n_probes, DioEstimate *out,
                      GError **error);
/* Returns one DioEstimate for each level, from the coarsest on; or NULL. */
GArray *dio_estimate_levels(DioOutput *output, GError **error);
