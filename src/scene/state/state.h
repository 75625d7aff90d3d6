/* The state in effect at a place in the graph. This is the one rule of inheritance, for drawing,
 * exporting and explaining: a child's entry replaces the inherited one, flags and all, unless that
 * is an override and the child's is not protected. */
#pragma once

#include "scene/context.h"
#include "scene/image.h"
#include "scene/node.h"
#include "scene/state/attribute.h"

/* Bins nested deeper than this take the place of the innermost. */
#define DIO_MAX_BIN_DEPTH 6
/* The bin number from which things are drawn over the opaque scene. */
#define DIO_TRANSPARENT_BIN 10

/* A render bin among those around it. Unused numbers are 0, so equal ones have equal bytes. */
typedef struct {
    guint16 depth; /* 0 is the pass itself */
    guint16 order; /* DioBin, within the innermost; never DIO_BIN_INHERIT in a look */
    gint32 numbers[DIO_MAX_BIN_DEPTH]; /* the outermost first */
} DioBinPath;

/* Negative if what is in @a is drawn first. A bin's own content comes after the bins within it that
 * have negative numbers, and before the others. */
int dio_bin_path_compare(const DioBinPath *a, const DioBinPath *b);

/* What fills a slot. */
typedef struct {
    DioEntry slot;
    DioStateFlags flags;
    const DioObject *attribute;
} DioSetting;

/* Caller-owned, and to be cleared. It borrows from the scene. */
struct DioState {
    const DioContext *context;
    guint8 modes[DIO_N_MODES], bin_flags; /* as in a state set: unset, or flags plus 1 */
    guint8 guesses; /* at what only decoding a picture shows: see scene/image/findings.h */
    DioBinPath bin;
    guint n_settings;
    DioSetting *settings; /* by rising slot */
};

typedef enum { DIO_OFFER_TAKEN, DIO_OFFER_OVERRIDDEN, DIO_OFFER_MUTED } DioOfferResult;

/* One entry that a holder put forward on the way down. */
typedef struct {
    DioEntry entry;
    DioStateFlags flags;
    DioOfferResult result;
    const DioObject *holder;    /* the context, node or geometry */
    const DioStateSet *set;     /* NULL for an Environment's fog or a ClipNode's modes */
    const DioObject *attribute; /* for a slot */
} DioOffer;

/* The state above the root. @offers, a GArray of DioOffer or NULL, records what happens. */
void dio_state_init(DioState *self, const DioContext *context, GArray *offers);
/* Starts @self as @other is, in order to descend. */
void dio_state_init_copy(DioState *self, const DioState *other);
void dio_state_clear(DioState *self);
/* As dio_image_is_translucent(), or the guess if it makes those. */
gboolean dio_state_sees_through(const DioState *self, const DioImage *image);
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
/* The innermost bin: never DIO_BIN_INHERIT. */
DioBin dio_state_get_bin(const DioState *self, int *number);
DioBinPath dio_state_get_bin_path(const DioState *self);

/* The attribute in @slot, or NULL. Borrowed. */
gconstpointer dio_state_get_slot(const DioState *self, DioEntry slot);
static inline gconstpointer dio_state_get_at(const DioState *self, const DioType *type, guint unit)
{
    return dio_state_get_slot(self, dio_entry_of(type, unit));
}
static inline gconstpointer dio_state_get(const DioState *self, const DioType *type)
{
    return dio_state_get_at(self, type, 0);
}
/* The slot whose attribute @mode switches on, or DIO_ENTRY_NONE. */
DioEntry dio_state_find_user(const DioState *self, DioMode mode);

/* A muted entry is passed over by dio_state_enter(). It is never saved. */
void dio_state_set_mute(DioStateSet *self, DioEntry entry, gboolean muted);
void dio_state_set_unmute_all(DioStateSet *self);
gboolean dio_state_set_is_muted(const DioStateSet *self, DioEntry entry);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioState, dio_state_clear)
