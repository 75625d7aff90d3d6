/* assimp hangs on a PLY file that ends early, or makes up the rest. */
#include "core/error.h"
#include "formats/files.h"
#include "importer/model.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

/* The bytes of a number, or for a list those of its length and of each item. */
typedef struct {
    gsize size, item_size;
} Property;

typedef struct {
    const guint8 *at, *end;
    gboolean is_text, is_big_endian;
} Body;

static gsize get_size(const char *type)
{
    if (strstr(type, "char") || g_str_has_suffix(type, "8"))
        return 1;
    if (strstr(type, "short") || g_str_has_suffix(type, "16"))
        return 2;
    return g_str_equal(type, "double") || g_str_has_suffix(type, "64") ? 8 : 4;
}

static gboolean skip_line(Body *self)
{
    while (self->at < self->end && g_ascii_isspace(*self->at))
        self->at++;
    if (self->at == self->end)
        return FALSE;
    while (self->at < self->end && *self->at != '\n' && *self->at != '\r')
        self->at++;
    return TRUE;
}

static gboolean skip_property(Body *self, Property property)
{
    guint64 length = 0;

    if (property.size > (gsize) (self->end - self->at))
        return FALSE;
    for (gsize i = 0; property.item_size && i < property.size; i++)
        length = length << 8 | self->at[self->is_big_endian ? i : property.size - 1 - i];
    self->at += property.size;
    if (length > (gsize) (self->end - self->at) / MAX(property.item_size, 1))
        return FALSE;
    self->at += length * property.item_size;
    return TRUE;
}

static gboolean skip_elements(Body *self, guint64 count, const GArray *properties)
{
    gboolean fits = TRUE;

    for (guint64 i = 0; fits && i < count && properties->len > 0; i++) {
        if (self->is_text)
            fits = skip_line(self);
        for (guint k = 0; fits && !self->is_text && k < properties->len; k++)
            fits = skip_property(self, g_array_index(properties, Property, k));
    }
    return fits;
}

static gboolean holds_all(Body *self, const char *header)
{
    g_auto(GStrv) lines = g_strsplit_set(header, "\r\n", -1);
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(Property));
    guint64 count = 0;

    for (char **line = lines; *line; line++) {
        char first[32], second[32];

        if (sscanf(*line, " format %31s", first) == 1) {
            self->is_text = g_str_equal(first, "ascii");
            self->is_big_endian = strstr(first, "big") != NULL;
        } else if (sscanf(*line, " property list %31s %31s", first, second) == 2) {
            g_array_append_vals(properties, &(Property){get_size(first), get_size(second)}, 1);
        } else if (sscanf(*line, " property %31s", first) == 1) {
            g_array_append_vals(properties, &(Property){get_size(first)}, 1);
        } else if (sscanf(*line, " element %*s %31s", first) == 1) {
            if (!skip_elements(self, count, properties))
                return FALSE;
            count = g_ascii_strtoull(first, NULL, 10);
            g_array_set_size(properties, 0);
        }
    }
    return skip_elements(self, count, properties);
}

gboolean dio_model_check_ply(const char *path, GError **error)
{
    g_autoptr(GBytes) file = dio_file_read(path, NULL, NULL);
    gsize size;
    const char *text = dio_bytes_elements(file, 1, &size);
    const char *mark = text ? g_strstr_len(text, (gssize) size, "end_header") : NULL;

    if (!mark)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("not a whole PLY file: it has no “end_header”"));

    g_autofree char *header = g_strndup(text, mark - text);
    Body body = {(const guint8 *) mark + strlen("end_header"), (const guint8 *) text + size};
    while (body.at < body.end && *body.at != '\n' && *body.at != '\r')
        body.at++;
    for (const char *ending = "\r\n"; *ending; ending++)
        body.at += body.at < body.end && *body.at == (guint8) *ending;
    return holds_all(&body, header) ||
           dio_fail(error, DIO_ERROR_SYNTAX, _("the file is cut short, at byte %zu"), size);
}
