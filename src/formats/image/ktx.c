/* Khronos' KTX 1: OpenGL's own pixels behind a header, with rows padded to four bytes. */
#include "core/error.h"
#include "formats/image/decoders.h"
#include "formats/image/pixel-formats.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ENDIANNESS 0x04030201
#define PACKING 4
#define PADDED(size) (((gsize) (size) + PACKING - 1) / PACKING * PACKING)

typedef struct {
    guint8 identifier[12];
    guint32 endianness, type, type_size, format, internal_format, base_format;
    guint32 width, height, depth, n_elements, n_faces, n_levels, pairs_size;
} Header;

/* A key and value of our own, for the numbers that the header has no place for. */
typedef struct {
    guint32 size;
    char key[16];
    guint32 internal_format, format, type, packing;
} Note;

static const Header blank_header = {
    {0xAB, 'K', 'T', 'X', ' ', '1', '1', 0xBB, '\r', '\n', 26, '\n'},
    ENDIANNESS,
    .type_size = 1,
    .n_faces = 1,
    .pairs_size = sizeof(Note)};
static const Note blank_note = {sizeof(Note) - sizeof(guint32), "Diorama.numbers"};

gboolean dio_ktx_detect(const guint8 *data, gsize size)
{
    return size >= sizeof blank_header.identifier &&
           memcmp(data, blank_header.identifier, sizeof blank_header.identifier) == 0;
}

static Header make_header(const DioPixels *pixels, guint n_levels)
{
    Header header = blank_header;

    header.internal_format = pixels->format;
    if (dio_pixels_get_pixel_size(pixels)) {
        header.type = pixels->type;
        header.type_size = dio_pixel_type_find(pixels->type)->size;
        header.format = pixels->format;
        header.internal_format = pixels->internal_format;
    }
    header.base_format = dio_pixels_get_base_format(pixels);
    header.width = pixels->width;
    header.height = pixels->height;
    header.depth = pixels->depth > 1 ? pixels->depth : 0;
    header.n_levels = n_levels;
    return header;
}

GBytes *dio_pixels_to_file(const DioPixels *self, GError **error)
{
    DioLevel levels[DIO_MAX_LEVELS];
    const guint n_levels = dio_pixels_split(self, levels, error);
    gsize at = sizeof(Header) + sizeof(Note), size = at;

    for (guint i = 0; i < n_levels; i++)
        size += sizeof(guint32) +
                PADDED(dio_pixels_copy_level(self, i, levels[i], self->packing, PACKING, NULL));
    guint8 *file = n_levels ? dio_image_allocate_bytes(size, error) : NULL;
    if (!file)
        return NULL;

    const Header header = make_header(self, n_levels);
    Note note = blank_note;
    note.internal_format = self->internal_format;
    note.format = self->format;
    note.type = self->type;
    note.packing = self->packing;
    memcpy(file, &header, sizeof header);
    memcpy(file + sizeof header, &note, sizeof note);
    for (guint i = 0; i < n_levels; i++) {
        guint8 *out = file + at + sizeof(guint32);
        const guint32 own = dio_pixels_copy_level(self, i, levels[i], self->packing, PACKING, out);
        memcpy(file + at, &own, sizeof own);
        memset(out + own, 0, PADDED(own) - own);
        at += sizeof own + PADDED(own);
    }
    return g_bytes_new_take(file, size);
}

static void swap_bytes(gpointer data, gsize size, gsize unit)
{
    for (guint8 *number = data; size >= unit; number += unit, size -= unit) {
        for (gsize i = 0; i < unit / 2; i++) {
            const guint8 byte = number[i];
            number[i] = number[unit - 1 - i];
            number[unit - 1 - i] = byte;
        }
    }
}

typedef struct {
    const guint8 *data;
    gsize size, at;
    gboolean is_swapped;
} Input;

/* A size and that many bytes, which is the form of both a level and a key with its value. */
static gboolean take_block(Input *input, DioLevel *out)
{
    guint32 size;

    if (input->at + sizeof size > input->size)
        return FALSE;
    memcpy(&size, input->data + input->at, sizeof size);
    size = input->is_swapped ? GUINT32_SWAP_LE_BE(size) : size;
    input->at += sizeof size;
    if (size > input->size - input->at)
        return FALSE;
    *out = (DioLevel){input->data + input->at, size};
    input->at += PADDED(size);
    return TRUE;
}

static void read_note(Input pairs, DioPixels *out)
{
    for (DioLevel pair; take_block(&pairs, &pair);) {
        Note note;

        if (pair.size != blank_note.size || memcmp(pair.data, blank_note.key, sizeof note.key) != 0)
            continue;
        memcpy(&note, pair.data - sizeof note.size, sizeof note);
        if (pairs.is_swapped)
            swap_bytes(&note, sizeof note, sizeof(guint32));
        out->internal_format = note.internal_format;
        out->format = note.format;
        out->type = note.type;
        out->packing = note.packing;
    }
}

static gboolean read_header(Input *input, Header *header, DioPixels *out, GError **error)
{
    if (input->size < sizeof *header)
        return dio_image_fail_short(error);
    memcpy(header, input->data, sizeof *header);
    input->is_swapped = header->endianness != ENDIANNESS;
    if (input->is_swapped)
        swap_bytes(header, sizeof *header, sizeof(guint32));
    if (header->endianness != ENDIANNESS || header->pairs_size > input->size - sizeof *header ||
        header->n_levels > DIO_MAX_LEVELS)
        return dio_image_fail_short(error);
    if (header->n_elements > 0 || header->n_faces > 1)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("a KTX file must hold one picture, not an array or a cube"));

    *out = (DioPixels){header->width,
                       MAX(header->height, 1),
                       MAX(header->depth, 1),
                       header->internal_format,
                       header->format ? header->format : header->internal_format,
                       header->type ? header->type : DIO_GL_UNSIGNED_BYTE,
                       PACKING};
    input->at = sizeof *header + header->pairs_size;
    read_note((Input){input->data, input->at, sizeof *header, input->is_swapped}, out);
    return dio_pixels_check_numbers(out, out->packing, error);
}

gboolean dio_ktx_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    Input input = {g_bytes_get_data(head, NULL), g_bytes_get_size(head)};
    DioPixels pixels = {0};
    Header header = {0};

    if (!read_header(&input, &header, &pixels, error) || !dio_pixels_describe(&pixels, out, error))
        return FALSE;
    for (guint i = 0; i < MAX(header.n_levels, 1); i++) {
        guint32 size;

        if (dio_source_read(source, &size, sizeof size, (gint64) input.at) != sizeof size)
            return dio_image_fail_short(error);
        size = input.is_swapped ? GUINT32_SWAP_LE_BE(size) : size;
        input.at += sizeof size;
        if (input.at + size > (gsize) source->size)
            return dio_image_fail_short(error);
        if (!dio_pixels_check_level(&pixels, i, (DioLevel){NULL, size}, PACKING, error))
            return FALSE;
        if (out->blocks && out->n_levels == i && i < DIO_MAX_MIPMAPS &&
            size >= dio_pixels_measure(&pixels, i, PACKING).size)
            out->offsets[out->n_levels++] = input.at;
        input.at += PADDED(size);
    }
    return TRUE;
}

gboolean dio_ktx_read(GBytes *file, DioPixels *out, GError **error)
{
    Input input = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    DioLevel levels[DIO_MAX_LEVELS] = {0};
    Header header = {0};

    if (!read_header(&input, &header, out, error))
        return FALSE;

    const guint n_levels = MAX(header.n_levels, 1);
    const gboolean swaps = input.is_swapped && dio_pixels_get_pixel_size(out);
    g_autoptr(GBytes) source = swaps ? g_bytes_new(input.data, input.size) : g_bytes_ref(file);
    input.data = g_bytes_get_data(source, NULL);
    for (guint i = 0; i < n_levels; i++) {
        if (!take_block(&input, &levels[i]))
            return dio_image_fail_short(error);
        if (!dio_pixels_check_level(out, i, levels[i], PACKING, error))
            return FALSE;
        if (swaps)
            swap_bytes((gpointer) levels[i].data, levels[i].size,
                       dio_pixel_type_find(out->type)->size);
    }
    return dio_pixels_join(out, source, levels, n_levels, PACKING, error);
}
