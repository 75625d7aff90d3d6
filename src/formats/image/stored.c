/* Pictures that are read as far as their headers, and decoded on request. */
#include "core/error.h"
#include "formats/files.h"
#include "formats/image/decoders.h"
#include "formats/image/image-file.h"
#include "scene/image/halving.h"
#include "scene/image/source.h"

#include <glib/gi18n-lib.h>

/* What is read of a file at first. A file that is no longer is kept. */
#define HEAD_SIZE 16384
#define HEAD_GROWTH 16

typedef struct {
    DioImageSource source;
    char *path;    /* or NULL */
    GBytes *bytes; /* NULL where the file is read each time */
    DioImageHeader header;
} Stored;

static DioSource wrap(GBytes *bytes)
{
    return (DioSource){.size = (gint64) g_bytes_get_size(bytes), .bytes = bytes, .fd = -1};
}

/* Returns one reference. */
static GBytes *read_span(const DioSource *source, gint64 offset, gsize size, GError **error)
{
    if (offset + (gint64) size > source->size) {
        dio_image_fail_short(error);
        return NULL;
    }
    if (source->bytes)
        return g_bytes_new_from_bytes(source->bytes, offset, size);

    g_autofree guint8 *data = dio_image_allocate_bytes(size, error);
    for (gsize done = 0; data && done < size;) {
        const gssize count =
            dio_source_read(source, data + done, size - done, offset + (gint64) done);
        if (count <= 0) {
            dio_image_fail_short(error);
            return NULL;
        }
        done += count;
    }
    return data ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

/* Returns one reference to as much of @source as that took. */
static GBytes *probe(const DioSource *source, DioImageHeader *header, GError **error)
{
    /* A header has no limit, so one that seems cut short gets more of the file. */
    for (gint64 size = HEAD_SIZE;; size *= HEAD_GROWTH) {
        g_autoptr(GBytes) head = read_span(source, 0, MIN(size, source->size), error);
        g_autoptr(GError) failure = NULL;

        if (!head || dio_image_probe(source, head, header, &failure))
            return g_steal_pointer(&head);
        if (size >= source->size || failure->code != DIO_ERROR_SYNTAX) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}

static gboolean fail_changed(GError **error)
{
    return dio_fail(error, DIO_ERROR_SYNTAX, _("the picture has changed since it was opened"));
}

/* Returns what dio_source_free() frees. All that was made of the header must still hold. */
static DioSource *reopen(const Stored *self, GError **error)
{
    DioImageHeader now;

    if (self->bytes) {
        const DioSource kept = wrap(g_bytes_ref(self->bytes));
        return g_memdup2(&kept, sizeof kept);
    }

    g_autoptr(DioSource) source = dio_image_open_source(self->path, error);
    g_autoptr(GBytes) head = source ? probe(source, &now, error) : NULL;
    return head && (memcmp(&now, &self->header, sizeof now) == 0 || fail_changed(error))
               ? g_steal_pointer(&source)
               : NULL;
}

static void name_failure(const DioImage *image, GError **error)
{
    const Stored *self = (const Stored *) image->source;

    if (self->path)
        g_prefix_error(error, "%s: ", self->path);
    else
        g_prefix_error(error, _("An embedded picture of %u × %u pixels: "), image->width,
                       image->height);
}

static guint halve_up(guint side, guint halvings)
{
    return (side + (1u << halvings) - 1) >> halvings;
}

static DioImage *decode_file(const Stored *self, guint *halvings, gboolean *is_cut, GError **error)
{
    g_autoptr(DioSource) source = reopen(self, error);
    g_autoptr(GBytes) file = source ? read_span(source, 0, source->size, error) : NULL;
    DioImage *decoded = file ? dio_image_decode_scaled(file, halvings, is_cut, error) : NULL;

    /* The file may be written to between the two readings. */
    if (decoded && (decoded->width != halve_up(self->header.width, *halvings) ||
                    decoded->height != halve_up(self->header.height, *halvings))) {
        fail_changed(error);
        g_clear_pointer(&decoded, dio_image_unref);
    }
    return decoded;
}

static DioImage *decode(const DioImage *image, guint *halvings, GError **error)
{
    gboolean is_cut = FALSE;
    DioImage *decoded = decode_file((const Stored *) image->source, halvings, &is_cut, error);

    if (!decoded) {
        name_failure(image, error);
    } else if (is_cut) {
        GError *damage = NULL;

        dio_image_fail_short(&damage);
        name_failure(image, &damage);
        dio_image_note_damage(image, damage);
    }
    return decoded;
}

static gboolean read_levels(const Stored *self, DioMipmaps *out, GError **error)
{
    g_autoptr(DioSource) source = reopen(self, error);

    for (guint i = out->first; source && i < MIN(out->end, self->header.n_levels); i++) {
        out->levels[i] =
            read_span(source, self->header.offsets[i],
                      dio_compression_measure(out->compression, dio_side_at(out->width, i),
                                              dio_side_at(out->height, i)),
                      error);
        if (!out->levels[i])
            return FALSE;
    }
    return source != NULL;
}

/* The levels that the file lacks are made from the last that it has. */
static gboolean read_blocks(const DioImage *image, DioMipmaps *out, GError **error)
{
    const Stored *self = (const Stored *) image->source;
    const guint first = out->first, last = MIN(self->header.n_levels, out->end) - 1;

    out->first = MIN(first, last);
    if (!read_levels(self, out, error)) {
        name_failure(image, error);
        return FALSE;
    }
    dio_mipmaps_complete_blocks(out, last, first);
    for (; out->first < first; out->first++)
        g_clear_pointer(&out->levels[out->first], g_bytes_unref);
    return TRUE;
}

static void stored_free(DioImageSource *source)
{
    Stored *self = (Stored *) source;

    g_free(self->path);
    g_bytes_unref(self->bytes);
    g_free(self);
}

/* @bytes are all of the file, or NULL. */
static DioImage *store(const DioImageHeader *header, const char *path, GBytes *bytes)
{
    static const DioImageSourceClass klass = {decode, read_blocks, stored_free};
    Stored *self = g_new(Stored, 1);

    *self = (Stored){{&klass, sizeof *self + (path && bytes ? g_bytes_get_size(bytes) : 0),
                      header->blocks, header->scales, bytes != NULL, header->has_idle_alpha},
                     g_strdup(path),
                     bytes ? g_bytes_ref(bytes) : NULL,
                     *header};

    DioImage *image =
        dio_image_new_stored(header->width, header->height, header->channels, &self->source);
    image->slices = header->slices;
    return image;
}

DioImage *dio_image_open(GBytes *data, GError **error)
{
    const DioSource source = wrap(data);
    DioImageHeader header;

    return dio_image_probe(&source, data, &header, error) ? store(&header, NULL, data) : NULL;
}

DioImage *dio_image_open_file(const char *path, GError **error)
{
    DioImageHeader header;
    g_autoptr(DioSource) source = dio_image_open_source(path, error);
    g_autoptr(GBytes) head = source ? probe(source, &header, error) : NULL;

    if (head)
        return store(&header, path, source->size <= HEAD_SIZE ? head : NULL);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

gboolean dio_image_verify(const DioImage *image, GError **error)
{
    const Stored *self = (const Stored *) image->source;
    gboolean is_cut = FALSE;
    g_autoptr(DioImage) smallest = decode_file(self, &(guint){DIO_MAX_MIPMAPS}, &is_cut, error);

    if (smallest && (!is_cut || dio_image_fail_short(error)))
        return TRUE;
    if (self->path)
        name_failure(image, error);
    return FALSE;
}
