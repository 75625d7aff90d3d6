/* What a texture is made of, and its way to the driver, a little at a time. */
#pragma once

#include "scene/image/mipmaps.h"
#include "scene/look/look.h"

#include <epoxy/gl.h>

/* What makes one texture. A DioLookUnit starts the same. */
typedef struct {
    DioImage *images[DIO_N_FACES];
    gboolean is_srgb;
    guint16 target, n_slices;
} DioTextureKey;

/* What the driver takes. */
typedef struct {
    GLint max_size, max_cube_size, max_volume_size, max_layers;
    gboolean has_s3tc, has_srgb_s3tc, has_rgtc;
} DioTextureLimits;

/* Caller-owned, and empty when it is zero. */
typedef struct {
    guint n_faces;
    guint depth; /* of a volume or an array, which has one level with every slice in it; or 0 */
    DioMipmaps faces[DIO_N_FACES];
} DioTexels;

/* Caller-owned. */
typedef struct {
    GLuint name; /* 0 unless it is under way */
    DioTexels texels;
    guint face, level, row; /* that are next */
} DioUpload;

DioTextureLimits dio_texture_limits_query(void);
GLenum dio_texture_get_gl_target(DioTextureTarget target);
/* How its picture is loaded from @level on. */
DioMipmapOrder dio_texture_key_order(const DioTextureKey *self, const DioTextureLimits *limits,
                                     guint level);
/* Takes a reference to each picture of @other. */
void dio_texture_key_init_copy(DioTextureKey *self, const DioTextureKey *other);
void dio_texture_key_clear(DioTextureKey *self);

/* Decodes, on any thread. Only a 2D texture has a @level. FALSE leaves it empty. */
gboolean dio_texels_load(DioTexels *self, const DioTextureKey *key, const DioTextureLimits *limits,
                         guint level);
/* One pixel of that colour. */
void dio_texels_init_plain(DioTexels *self, const DioTextureKey *key, const guint8 rgba[4]);
void dio_texels_clear(DioTexels *self);

/* These change what is bound to the active unit. Beginning takes @texels. */
void dio_upload_begin(DioUpload *self, const DioTextureKey *key, DioTexels *texels);
/* Sends at least a little, and more until the monotonic @deadline. Once all is there, it returns
 * the texture, for the caller to delete, and is cleared; until then 0. */
GLuint dio_upload_continue(DioUpload *self, const DioTextureKey *key, gint64 deadline);
void dio_upload_clear(DioUpload *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioTexels, dio_texels_clear)
