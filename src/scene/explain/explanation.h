/* The state in effect on one instance: who set each entry, and what lost and to whom. */
#pragma once

#include "scene/path.h"
#include "scene/state/state.h"

typedef enum {
    DIO_FATE_IN_EFFECT,
    DIO_FATE_REPLACED,   /* by the rival, further down */
    DIO_FATE_OVERRIDDEN, /* by the rival, further up */
    DIO_FATE_MUTED,
} DioFate;

typedef struct {
    DioOffer offer;
    DioPath *path; /* of its holder, or of the geometry's shape; NULL for the context */
    DioFate fate;
    const DioObject *rival;
    DioPath *rival_path;
    gboolean resisted; /* it won, and there was an override above it */
} DioClaim;

/* It borrows from the scene, and lasts until that next changes. */
typedef struct {
    DioPath *path; /* owned */
    DioGeometry *geometry;
    DioState state;
    GArray *claims; /* of DioClaim: by entry, and then from the root down */
} DioExplanation;

/* The state at the end of @path, and inside @geometry, one of its shape's, if that is not NULL. */
DioExplanation *dio_explanation_new(const DioScene *scene, DioPath *path, DioGeometry *geometry);
void dio_explanation_free(DioExplanation *self);

/* The entries that anything claims, or that are switched on all the same, as DioEntry in the order
 * of listing. The caller owns the array. */
GArray *dio_explanation_list(const DioExplanation *self);
const DioClaim *dio_explanation_get_claims(const DioExplanation *self, DioEntry entry,
                                           guint *n_claims);

/* The claim in effect, or NULL. */
const DioClaim *dio_explanation_get_winner(const DioExplanation *self, DioEntry entry);

/* The caller frees the results of the rest, which are for people. */

/* The value in effect. */
char *dio_explanation_describe_value(const DioExplanation *self, DioEntry entry);
/* Where the value comes from when no claim is in effect, or why it does nothing; or NULL. */
char *dio_explanation_describe_note(const DioExplanation *self, DioEntry entry);
/* A line for each holder whose state set has things that are kept but not drawn, and for each
 * effect that adds state of its own, as an Outline does, and on what the state means for particles
 * and light points; or NULL. */
char *dio_explanation_describe_kept(const DioExplanation *self);
char *dio_claim_describe_value(const DioClaim *self);
char *dio_claim_describe_holder(const DioClaim *self);
/* Why it lost, or what it withstood; NULL if there is nothing to say. */
char *dio_claim_describe_fate(const DioClaim *self);

/* Whether vertex colours, where there are any, take the place of the diffuse colour. */
gboolean dio_state_shows_vertex_colors(const DioState *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioExplanation, dio_explanation_free)
