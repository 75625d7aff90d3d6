/* The header of a PNG file. stb_image decodes the rest, but learns of a colour key only then. */
#include "formats/image/decoders.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

typedef struct {
    guint32 size; /* big-endian, like the sides */
    char name[4];
    /* Of IHDR. */
    guint32 width, height;
    guint8 depth, colors;
} Chunk;

enum { HAS_COLOR = 2, HAS_ALPHA = 4 };

gboolean dio_png_detect(const guint8 *data, gsize size)
{
    return size >= strlen(SIGNATURE) && memcmp(data, SIGNATURE, strlen(SIGNATURE)) == 0;
}

gboolean dio_png_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(head, &size);
    gboolean has_color = FALSE, has_alpha = FALSE;

    *out = (DioImageHeader){0};
    for (gsize at = strlen(SIGNATURE); at + offsetof(Chunk, width) <= size;) {
        Chunk chunk = {0};

        memcpy(&chunk, data + at, MIN(sizeof chunk, size - at));
        if (memcmp(chunk.name, "IHDR", 4) == 0) {
            out->width = GUINT32_FROM_BE(chunk.width);
            out->height = GUINT32_FROM_BE(chunk.height);
            has_color = chunk.colors & HAS_COLOR;
            has_alpha = chunk.colors & HAS_ALPHA;
            if (!dio_image_check_size(out->width, out->height, error))
                return FALSE;
        }
        has_alpha |= memcmp(chunk.name, "tRNS", 4) == 0;
        if (memcmp(chunk.name, "IDAT", 4) == 0 && out->width > 0) {
            out->channels = (has_color ? 3 : 1) + (has_alpha ? 1 : 0);
            return TRUE;
        }
        at += offsetof(Chunk, width) + GUINT32_FROM_BE(chunk.size) + sizeof(guint32);
    }
    return dio_image_fail_short(error);
}
