/* The pictures of textures, as the files that every program reads. */
#pragma once

#include "scene/state/textures.h"

typedef struct {
    GBytes *contents;
    gboolean is_jpeg; /* otherwise PNG */
    char *stem;       /* a name for its file */
    guint number;     /* in order of first use */
    const char *file; /* for the writer: the name that it was given */
} DioPicture;

/* Returns an empty table of pictures, for the caller to unref. */
GHashTable *dio_pictures_new(void);
/* The picture of @texture, made once for all textures that show it: its own bytes if those are PNG
 * or JPEG. Borrowed from @pictures. */
DioPicture *dio_pictures_get(GHashTable *pictures, const DioTexture *texture, GError **error);

static inline const char *dio_picture_get_extension(const DioPicture *self)
{
    return self->is_jpeg ? ".jpg" : ".png";
}
