/* What only decoding shows of a picture, for drawing, which cannot wait for that. Any thread may
 * call these. */
#pragma once

#include "scene/image.h"

/* As dio_image_is_translucent(), but it says TRUE while it finds out in the background. */
gboolean dio_image_guess_translucent(const DioImage *self);
/* Whether every alpha is 0. It decodes no more often than dio_image_is_translucent() does. */
gboolean dio_image_is_clear(const DioImage *self);
/* How many guesses are still open, in all pictures. If it @waits, none is. */
guint dio_images_settle_guesses(gboolean waits);

/* Why decoding it has failed or has given only part of it, borrowed; or NULL. */
const GError *dio_image_get_damage(const DioImage *self);
/* Whether a guess of it was wrong. */
gboolean dio_image_has_surprised(const DioImage *self);
/* Grows with each of those. Nothing in a scene changes with one, so whoever keeps something that
 * was made from pictures compares this. */
guint dio_images_count_surprises(void);
void dio_images_note_surprise(void);
