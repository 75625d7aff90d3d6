/* Telling contents apart, and reading glTF, b3dm and cmpt. */
#include "formats/tileset/table.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

#define B3DM_HEADER 28
#define CMPT_HEADER 16
#define INNER_HEADER 12
#define MAX_CMPT_DEPTH 16
/* No table is so long: a size this large is really the text or the glTF after a shorter header. */
#define NO_SIZE 0x22000000u

static gboolean has_magic(GBytes *bytes, const char *magic)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);

    return size >= 4 && memcmp(data, magic, 4) == 0;
}

DioNode *dio_tile_shift(DioTileReader *self, DioNode *node, DioVec3 by)
{
    DioMat4 matrix;

    if (dio_vec3_length(self->anchor) == 0)
        self->anchor = by;
    dio_mat4_from_translation(by, &matrix);
    return dio_tile_place(self, node, &matrix);
}

DioNode *dio_tile_read_gltf(DioTileReader *self, GBytes *bytes, GError **error)
{
    /* The reader has turned Y up, and these turn the true axis up instead. */
    static const DioMat4 from_z = {{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}};
    static const DioMat4 from_x = {{0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1}};
    g_autoptr(GBytes) current = dio_tile_upgrade_gltf(self, bytes, error);
    if (!current)
        return NULL;

    g_autoptr(DioSource) source =
        dio_source_new(self->path, current, self->reading->source->resolver);
    DioReading reading = *self->reading;

    reading.source = source;
    DioNode *node = dio_gltf_read_tile(&reading, &self->gltf, error);
    if (self->part.up != DIO_UP_Y)
        node = dio_tile_place(self, node, self->part.up == DIO_UP_Z ? &from_z : &from_x);
    return dio_tile_shift(self, node, self->gltf.center);
}

static DioNode *read_batched(DioTileReader *self, GBytes *bytes, GError **error)
{
    g_auto(DioTileTable) table = {0};
    gsize size, header = B3DM_HEADER;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    DioTableSizes sizes = {0};

    /* Two headers from before 1.0 have a batch table alone. */
    if (size >= B3DM_HEADER && dio_tile_read_word(data + 20) >= NO_SIZE) {
        header = 20;
        sizes[2] = dio_tile_read_word(data + 16);
    } else if (size >= B3DM_HEADER && dio_tile_read_word(data + 24) >= NO_SIZE) {
        header = 24;
        sizes[2] = dio_tile_read_word(data + 12);
        sizes[3] = dio_tile_read_word(data + 16);
    }
    if (!dio_tile_table_open(&table, self, bytes, header, header < B3DM_HEADER ? sizes : NULL,
                             error))
        return NULL;

    const DioVec3 center = dio_tile_table_get_center(&table);
    if (!dio_tile_table_check(&table, error))
        return NULL;
    return dio_tile_shift(self, dio_tile_read_gltf(self, table.body, error), center);
}

static DioNode *read_any(DioTileReader *self, GBytes *bytes, guint depth, GError **error);

static DioNode *read_composite(DioTileReader *self, GBytes *bytes, guint depth, GError **error)
{
    gsize size, at = CMPT_HEADER;
    const guint8 *data = g_bytes_get_data(bytes, &size);

    if (depth == MAX_CMPT_DEPTH) {
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: composite tiles are nested more than %d deep"),
                 self->path, MAX_CMPT_DEPTH);
        return NULL;
    }
    if (size < CMPT_HEADER) {
        dio_tile_fail_short(self->path, error);
        return NULL;
    }

    DioNode *group = dio_tile_create(self, &dio_group_type);
    for (guint32 i = 0; i < dio_tile_read_word(data + 12); i++) {
        const gsize length = size - at >= INNER_HEADER ? dio_tile_read_word(data + at + 8) : 0;

        if (length < INNER_HEADER || length > size - at) {
            dio_tile_fail_short(self->path, error);
            return NULL;
        }

        g_autoptr(GBytes) inner = g_bytes_new_from_bytes(bytes, at, length);
        DioNode *node = read_any(self, inner, depth + 1, error);
        if (!node)
            return NULL;
        dio_tile_adopt(group, node);
        at += length;
    }
    return group;
}

static gboolean is_json(GBytes *bytes)
{
    DioJsonScanner scanner;
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);

    return text && dio_json_scan_start(&scanner, text, size, "", NULL) &&
           dio_json_peek(&scanner) == '{';
}

static DioNode *read_any(DioTileReader *self, GBytes *bytes, guint depth, GError **error)
{
    if (has_magic(bytes, "b3dm"))
        return read_batched(self, bytes, error);
    if (has_magic(bytes, "i3dm"))
        return dio_tile_read_instances(self, bytes, error);
    if (has_magic(bytes, "pnts"))
        return dio_tile_read_points(self, bytes, error);
    if (has_magic(bytes, "cmpt"))
        return read_composite(self, bytes, depth, error);
    if (has_magic(bytes, "glTF") || is_json(bytes))
        return dio_tile_read_gltf(self, bytes, error);
    if (has_magic(bytes, "vctr") || has_magic(bytes, "geom")) {
        dio_tile_notice(self, _("vector and geometry tiles are left out"));
        return dio_tile_create(self, &dio_group_type);
    }
    dio_fail(error, DIO_ERROR_SYNTAX, _("%s: it is not glTF, b3dm, i3dm, pnts or cmpt"),
             self->path);
    return NULL;
}

DioNode *dio_tile_read_content(DioTileReader *self, GBytes *bytes, GError **error)
{
    return read_any(self, bytes, 0, error);
}
