/* A button with a picture, a title and a few words, that opens a file. */
#pragma once

#include "app/opening.h"

#define DIO_TYPE_CARD (dio_card_get_type())
G_DECLARE_FINAL_TYPE(DioCard, dio_card, DIO, CARD, GtkButton)

/* The texts are plain. */
DioCard *dio_card_new(const char *path, DioOpenFlags flags, const char *title, const char *detail);
/* Both borrowed. */
const char *dio_card_get_title(DioCard *self);
const char *dio_card_get_path(DioCard *self);
/* Reads the PNG at @picture in the background. If there is none, the card keeps its icon. */
void dio_card_load_picture(DioCard *self, const char *picture);
