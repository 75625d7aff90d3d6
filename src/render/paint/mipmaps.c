#include "render/paint/mipmaps.h"

#include "scene/state/srgb.h"

/* A software driver takes a tenth of a second, at every start, to compile its own way of doing
 * this. Up to this size the work itself is far less. */
#define MAX_SIDE 1024
#define LINEAR_STEPS 8191

/* Between bytes and the values that are averaged. */
typedef struct {
    guint16 decoded[256];
    guint8 encoded[LINEAR_STEPS + 1];
} Coding;

static gpointer make_srgb_coding(gpointer data)
{
    static Coding coding;

    for (guint i = 0; i < G_N_ELEMENTS(coding.decoded); i++)
        coding.decoded[i] = (guint16) round(dio_srgb_to_linear(i / 255.0) * LINEAR_STEPS);
    for (guint i = 0; i <= LINEAR_STEPS; i++)
        coding.encoded[i] = (guint8) round(dio_srgb_from_linear((double) i / LINEAR_STEPS) * 255);
    return &coding;
}

/* Returns the next level, which the caller frees. @coding may be NULL. */
static guint8 *halve(const guint8 *pixels, gsize width, gsize height, const Coding *coding)
{
    const gsize right = width > 1 ? 4 : 0, above = height > 1 ? width * 4 : 0;
    guint8 *out = g_malloc(MAX(width / 2, 1) * MAX(height / 2, 1) * 4), *next = out;

    for (gsize y = 0; y < height; y += 2) {
        for (gsize x = 0; x < width; x += 2) {
            for (gsize channel = 0; channel < 4; channel++) {
                const guint8 *at = &pixels[(y * width + x) * 4 + channel];
                const guint8 four[] = {at[0], at[right], at[above], at[above + right]};
                const gboolean coded = coding && channel < 3;
                guint sum = 2;
                for (guint i = 0; i < 4; i++)
                    sum += coded ? coding->decoded[four[i]] : four[i];
                *next++ = coded ? coding->encoded[sum / 4] : sum / 4;
            }
        }
    }
    return out;
}

static gboolean halves_evenly(guint side)
{
    return side <= MAX_SIDE && (side & (side - 1)) == 0;
}

void dio_mipmaps_make(GLenum target, GLint format, const DioImage *image)
{
    static GOnce once = G_ONCE_INIT;
    guint width = image->width, height = image->height;
    g_autofree guint8 *last = NULL;

    if (target != GL_TEXTURE_2D || !halves_evenly(width) || !halves_evenly(height)) {
        glGenerateMipmap(target);
        return;
    }

    const Coding *coding = format == GL_SRGB8_ALPHA8 ? g_once(&once, make_srgb_coding, NULL) : NULL;
    for (GLint level = 1; width > 1 || height > 1; level++) {
        g_autofree guint8 *before = last;
        last = halve(before ? before : image->pixels, width, height, coding);
        width = MAX(width / 2, 1);
        height = MAX(height / 2, 1);
        glTexImage2D(target, level, format, (GLsizei) width, (GLsizei) height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, last);
    }
}
