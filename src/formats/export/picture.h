/* The pictures of textures, as the files that every program reads. */
#pragma once

#include "formats/export/bake/finish.h"

typedef struct {
    GBytes *contents;
    gboolean is_jpeg; /* otherwise PNG */
    char *stem;       /* a name for its file */
    guint number;     /* in order of first use */
    const char *file; /* for the writer: the name that it was given */
} DioPicture;

typedef struct {
    const char *signature; /* empty where the kind is not known */
    gsize offset;
    const char *mime_type, *extension;
    const char *gltf_extension; /* that allows it; NULL for PNG and JPEG */
} DioPictureKind;

/* Among those that glTF may hold. Never NULL, though @contents may be. */
const DioPictureKind *dio_picture_find_kind(GBytes *contents);
/* Whether glTF may hold the bytes of @texture, even if Diorama cannot decode them. */
gboolean dio_picture_is_for_gltf(const DioTexture *texture);

/* Returns an empty table of pictures, for the caller to unref. */
GHashTable *dio_pictures_new(void);
/* The picture of @map, made once for all textures that show it: its own bytes if those are PNG
 * or JPEG, or cannot be decoded. Borrowed from @pictures. */
DioPicture *dio_pictures_get(GHashTable *pictures, const DioOutput *output, const DioFinishMap *map,
                             GError **error);

/* The name of the file at @path, without its extension. The caller frees it. */
char *dio_picture_get_stem(const char *path);

static inline const char *dio_picture_get_extension(const DioPicture *self)
{
    return self->is_jpeg ? ".jpg" : ".png";
}
