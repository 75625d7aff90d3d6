/* What a format holds of each type. Whatever a scene has beyond that is a loss, so a new type or
 * field is listed until a writer declares it. */
#pragma once

#include "formats/export/output.h"

/* Fields that come back from the file, as they are or by their effect, or whose loss the writer
 * lists in its own words. A field is held if any row holds it. Tables end with {NULL}.
 *
 * A format has a type if a row is for just that type, or is for an ancestor and has only "*". */
typedef struct {
    const DioType *type; /* with its subtypes */
    /* Apart by spaces. "uv*" is each that starts so, and that the type does not inherit. */
    const char *fields;
    /* Optional: "FIELD" if that must not be at its default, or "FIELD=CHOICE,CHOICE". */
    const char *when;
    gboolean (*test)(const DioObject *object, const DioField *field); /* optional */
} DioHolding;

#define DIO_MAX_HOLDING_TABLES 7

struct DioHoldings {
    const DioHolding *tables[DIO_MAX_HOLDING_TABLES];
    /* Whether the content of a Proxy is written. Without this function it always is. */
    gboolean (*inlines)(DioObject *proxy);
    gboolean streams; /* it takes tiles one by one: see formats/stream/conversion.h */
    const struct DioJoinery *joinery; /* then how it holds one: see formats/stream/fragment.h */
    const DioHoldings *of_tiles;      /* and what goes without a line in those */
    gboolean is_tiled; /* it is a folder of tiles, which any scene can be made into */
};

/* Notes as lost each field that is neither at its default nor held, and each object of a type that
 * the format lacks. Of the sets, @listed has a line already, and @whole needs no more. */
void dio_output_lose_unheld(DioOutput *output, const DioHoldings *holdings, GHashTable *listed,
                            GHashTable *whole);

/* Whether its `foreign-properties` has only notes, and the NULL-terminated @keys. */
gboolean dio_object_keeps_only(const DioObject *self, const char *const *keys);

/* What every format holds. */
extern const DioHolding dio_common_holdings[];
/* What osgParticle and osgSim hold. */
extern const DioHolding dio_osg_particle_holdings[], dio_osg_sim_holdings[];
