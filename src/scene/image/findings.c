#include "scene/image/findings.h"

#include "scene/image/source.h"

#include <pthread.h>
#include <stdatomic.h>

/* Below any picture that is in view, whose decoding also gives the answer. */
#define GUESS_PRIORITY 0

static _Atomic guint n_surprises;
/* Not a GMutex, which ThreadSanitizer cannot see. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GQueue guesses; /* of DioErrand */

guint dio_images_count_surprises(void)
{
    return n_surprises;
}

void dio_images_note_surprise(void)
{
    n_surprises++;
}

const GError *dio_image_get_damage(const DioImage *self)
{
    return self->source ? self->source->damage : NULL;
}

gboolean dio_image_has_surprised(const DioImage *self)
{
    const DioImageSource *source = self->source;

    return source && source->was_guessed && (source->damage || source->alpha == DIO_ALPHA_ALL_FULL);
}

void dio_image_note_damage(const DioImage *self, GError *error)
{
    GError *none = NULL;

    if (!atomic_compare_exchange_strong(&self->source->damage, &none, error))
        g_error_free(error);
    else if (self->source->was_guessed)
        dio_images_note_surprise();
}

static DioAlphaFinding look_at_alpha(const DioImage *decoded)
{
    if (!decoded->translucent)
        return DIO_ALPHA_ALL_FULL;
    for (gsize i = 0; i < (gsize) decoded->width * decoded->height; i++)
        if (decoded->pixels[i * 4 + 3] > 0)
            return DIO_ALPHA_SOME_LESS;
    return DIO_ALPHA_ALL_NONE;
}

DioImage *dio_image_decode_source(const DioImage *self, guint *halvings, GError **error)
{
    DioImageSource *source = self->source;
    GError *failure = NULL;

    if (!source) {
        *halvings = 0;
        return dio_image_ref(self);
    }

    DioImage *decoded = source->klass->decode(self, halvings, &failure);
    if (!decoded) {
        g_propagate_error(error, g_error_copy(failure));
        dio_image_note_damage(self, failure);
    } else if (source->alpha == DIO_ALPHA_UNKNOWN) {
        source->alpha = look_at_alpha(decoded);
        if (source->was_guessed && !decoded->translucent)
            dio_images_note_surprise();
    }
    return decoded;
}

static gboolean is_known(const DioImage *self)
{
    return !self->source || self->source->alpha != DIO_ALPHA_UNKNOWN || self->source->damage;
}

/* A damaged picture stays unknown. */
static DioAlphaFinding find_alpha(const DioImage *self)
{
    DioImage *decoded = is_known(self) ? NULL : dio_image_get_pixels(self, NULL);

    g_clear_pointer(&decoded, dio_image_unref);
    return self->source ? (DioAlphaFinding) self->source->alpha : look_at_alpha(self);
}

gboolean dio_image_is_translucent(const DioImage *self)
{
    return self->source ? find_alpha(self) >= DIO_ALPHA_SOME_LESS : self->translucent;
}

gboolean dio_image_is_clear(const DioImage *self)
{
    return find_alpha(self) == DIO_ALPHA_ALL_NONE;
}

static void examine(gpointer image)
{
    if (!((const DioImage *) image)->source->is_retired)
        dio_image_is_translucent(image);
}

gboolean dio_image_guess_translucent(const DioImage *self)
{
    if (is_known(self))
        return dio_image_is_translucent(self);

    pthread_mutex_lock(&lock);
    if (!self->source->was_guessed) {
        self->source->was_guessed = TRUE;
        g_queue_push_tail(&guesses,
                          dio_errand_start(examine, dio_image_ref(self),
                                           (GDestroyNotify) dio_image_unref, GUESS_PRIORITY));
    }
    pthread_mutex_unlock(&lock);
    /* A decoding that ended just now did not know of the guess. */
    return !is_known(self) || dio_image_is_translucent(self);
}

guint dio_images_settle_guesses(gboolean waits)
{
    pthread_mutex_lock(&lock);
    while (guesses.head && (waits || dio_errand_peek(guesses.head->data))) {
        DioErrand *errand = g_queue_pop_head(&guesses);

        pthread_mutex_unlock(&lock);
        dio_errand_wait(errand);
        dio_errand_drop(errand);
        pthread_mutex_lock(&lock);
    }

    const guint count = guesses.length;
    pthread_mutex_unlock(&lock);
    return count;
}
