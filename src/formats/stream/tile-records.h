/* What has been made of a tile and all below it, kept in the spool so that a later run can pass
 * over them while their files stay as they are. */
#pragma once

#include "formats/stream/branch.h"
#include "formats/stream/spool.h"

/* What the recursion hands up. Caller-owned, and to be cleared. */
typedef struct {
    GArray *places;   /* guint64: of fragments and tiles, in order */
    GPtrArray *lines; /* the losses that are in none of those tiles */
    double bytes, triangles;
    guint deepest;         /* level */
    gboolean has_levels;   /* it has left some out */
    gboolean has_hole;     /* a file cannot be read, and nothing stands in */
    gboolean is_makeshift; /* something stands in, so no record of it holds */
} DioHarvest;

void dio_harvest_init(DioHarvest *self);
void dio_harvest_clear(DioHarvest *self);
/* Moves in @other, which stands for @weight of its kind. */
void dio_harvest_take(DioHarvest *self, DioHarvest *other, double weight);
/* Has the @coarse one stand in for its places and figures. */
void dio_harvest_replace(DioHarvest *self, DioHarvest *coarse);

/* Records the @harvest of the waiting Proxy @fork, whose @scene is NULL if it could not be read.
 * Returns the place, or 0. */
guint64 dio_tile_record(DioSpool *spool, const DioBranch *fork, const DioScene *scene,
                        const DioHarvest *harvest, GError **error);
/* Returns the place of that record if it still holds, or 0. Then it has told the conversion of its
 * losses and files, and @out has its figures. */
guint64 dio_tile_recall(DioSpool *spool, const DioBranch *fork, DioHarvest *out);
/* Returns the places of the fragments at and below @places, in order; or NULL. */
GArray *dio_tile_list_fragments(const DioSpool *spool, const GArray *places, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioHarvest, dio_harvest_clear)
