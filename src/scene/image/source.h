/* Where a picture that is not decoded gets its pixels. The formats layer supplies these. */
#pragma once

#include "scene/image/errand.h"
#include "scene/image/mipmaps.h"

/* These run on several threads at once. */
typedef struct {
    /* Returns one reference. It may halve the sides up to *@halvings times, rounding up, and sets
     * that to how often it did. What is added by rounding lies to the right and in the first row.
     */
    DioImage *(*decode)(const DioImage *image, guint *halvings, GError **error);
    /* Where it has `blocks`: fills in the levels of @out, from its `first` on, and its `end`. */
    gboolean (*read_blocks)(const DioImage *image, DioMipmaps *out, GError **error);
    void (*free)(DioImageSource *self);
} DioImageSourceClass;

typedef enum {
    DIO_ALPHA_UNKNOWN,
    DIO_ALPHA_ALL_FULL,
    DIO_ALPHA_SOME_LESS,
    DIO_ALPHA_ALL_NONE
} DioAlphaFinding;

struct DioImageSource {
    const DioImageSourceClass *klass;
    gsize size;              /* of what it keeps that its need does not */
    DioCompression blocks;   /* that a driver can take as they are */
    gboolean scales;         /* a small level costs much less than the whole */
    gboolean is_in_memory;   /* no file has to be read */
    gboolean has_idle_alpha; /* its alpha counts as a channel only if some is below 255 */

    /* What has been found out. These start at zero. */
    _Atomic int alpha; /* DioAlphaFinding */
    _Atomic gboolean was_guessed;
    GError *_Atomic damage;
    _Atomic gboolean is_retired; /* its cache has let it go */
    /* For the scene's thread. */
    DioErrand *warming;
    gboolean is_warm;
};

/* Returns one reference, and takes @source. */
DioImage *dio_image_new_stored(guint width, guint height, guint channels, DioImageSource *source);
/* As its class's `decode`, for any picture; it notes what that shows. */
DioImage *dio_image_decode_source(const DioImage *self, guint *halvings, GError **error);
/* For a failure to read it. Takes @error. */
void dio_image_note_damage(const DioImage *self, GError *error);
