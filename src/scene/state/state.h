/* The state in effect at a place in the graph. This is the one rule of inheritance, for drawing,
 * exporting and explaining: a child's entry replaces the inherited one, flags and all, unless that
 * is an override and the child's is not protected. */
#pragma once

#include "scene/context.h"
#include "scene/node.h"
#include "scene/state/attribute.h"

/* Anything that is inherited by itself: a mode, a slot, or the render bin. */
typedef guint DioEntry;
#define DIO_ENTRY_OF_MODE(mode) ((DioEntry) (mode))
#define DIO_ENTRY_OF_SLOT(slot) ((DioEntry) (DIO_N_MODES + (slot)))
#define DIO_ENTRY_BIN ((DioEntry) (DIO_N_MODES + DIO_N_SLOTS))
#define DIO_N_ENTRIES (DIO_ENTRY_BIN + 1)

/* A caller-owned value that borrows from the scene. Copy it to descend. */
typedef struct {
    const DioContext *context;
    guint8 entries[DIO_N_ENTRIES]; /* as in `modes`: unset, or flags plus 1 */
    const DioObject *attributes[DIO_N_SLOTS];
    DioBin bin;
    int bin_number;
} DioState;

typedef enum { DIO_OFFER_TAKEN, DIO_OFFER_OVERRIDDEN, DIO_OFFER_MUTED } DioOfferResult;

/* One entry that a holder put forward on the way down. */
typedef struct {
    DioEntry entry;
    DioStateFlags flags;
    DioOfferResult result;
    const DioObject *holder;    /* the context, node or geometry */
    const DioStateSet *set;     /* NULL for an Environment's fog */
    const DioObject *attribute; /* for a slot */
} DioOffer;

/* The state above the root. @offers, a GArray of DioOffer or NULL, records what happens. */
void dio_state_init(DioState *self, const DioContext *context, GArray *offers);
/* Steps into a node or a geometry. */
void dio_state_enter(DioState *self, gconstpointer holder, GArray *offers);
/* Whether entering @holder can change any state. */
gboolean dio_state_is_held_by(gconstpointer holder);

/* What is in effect, the context's defaults and interpretations included. */
gboolean dio_state_is_on(const DioState *self, DioMode mode);
/* A blending physical material leaves no depth, unless a Depth attribute says so. */
gboolean dio_state_writes_depth(const DioState *self);
/* Whether a mirroring transform reverses the winding: as the context says, and always for a
 * physical material. */
gboolean dio_state_flips_mirrored(const DioState *self);
/* Never DIO_BIN_INHERIT. */
DioBin dio_state_get_bin(const DioState *self, int *number);
static inline gconstpointer dio_state_get(const DioState *self, DioSlot slot)
{
    return self->attributes[slot];
}

/* A muted entry is passed over by dio_state_enter(). It is never saved. */
void dio_state_set_mute(DioStateSet *self, DioEntry entry, gboolean muted);
static inline gboolean dio_state_set_is_muted(const DioStateSet *self, DioEntry entry)
{
    return self->muted && self->muted[entry];
}
