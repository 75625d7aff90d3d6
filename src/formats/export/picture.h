/* The pictures of textures, as the files that every program reads. */
#pragma once

#include "formats/export/finish.h"

typedef struct {
    GBytes *contents;
    gboolean is_jpeg; /* otherwise PNG */
    char *stem;       /* a name for its file */
    guint number;     /* in order of first use */
    const char *file; /* for the writer: the name that it was given */
} DioPicture;

/* Returns an empty table of pictures, for the caller to unref. */
GHashTable *dio_pictures_new(void);
/* The picture of @map, made once for all textures that show it: its own bytes if those are PNG
 * or JPEG. Borrowed from @pictures. */
DioPicture *dio_pictures_get(GHashTable *pictures, const DioOutput *output, const DioFinishMap *map,
                             GError **error);

static inline const char *dio_picture_get_extension(const DioPicture *self)
{
    return self->is_jpeg ? ".jpg" : ".png";
}
