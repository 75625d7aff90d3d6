/* The soft white pictures that particles are drawn with. They are computed, and embedded. */
#pragma once

#include "edit/edit.h"

typedef enum {
    DIO_SPRITE_PLAIN,
    DIO_SPRITE_DOT,
    DIO_SPRITE_PUFF, /* ragged, like a cloud */
} DioSprite;

/* Returns one reference to the document's Texture that has that picture, or to a new one; NULL on
 * error. @sprite is not DIO_SPRITE_PLAIN. */
DioObject *dio_sprite_get_texture(DioDocument *document, DioSprite sprite, GError **error);
