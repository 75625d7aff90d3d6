#include "formats/tileset/table.h"

#include <glib/gi18n-lib.h>

#define FIRST_SIZE 12
/* "{}" with its padding says nothing. */
#define EMPTY_TABLE 8

static const gsize type_sizes[] = {1, 2, 4, 4};

gboolean dio_tile_table_open(DioTileTable *self, DioTileReader *reader, GBytes *bytes, gsize header,
                             const DioTableSizes given, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    guint64 sizes[4], end = header;

    if (size < header)
        return dio_tile_fail_short(reader->path, error);
    if (dio_tile_read_word(data + 4) != 1)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("%s: it is %.4s version %u, and Diorama reads version 1"), reader->path,
                        (const char *) data, dio_tile_read_word(data + 4));
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
        end += sizes[i] = given ? given[i] : dio_tile_read_word(data + FIRST_SIZE + 4 * i);
    if (end > size)
        return dio_tile_fail_short(reader->path, error);

    *self = (DioTileTable){
        reader, dio_tile_parse_json(data + header, sizes[0], reader->path, error),
        data + header + sizes[0], sizes[1], g_bytes_new_from_bytes(bytes, end, size - end)};
    if (sizes[2] > EMPTY_TABLE)
        dio_tile_notice(reader, _("the batch tables of tiles, which describe their features, are "
                                  "not kept"));
    return self->json != NULL;
}

void dio_tile_table_clear(DioTileTable *self)
{
    json_object_put(self->json);
    g_bytes_unref(self->body);
    g_clear_error(&self->error);
}

void dio_tile_table_fail(DioTileTable *self, const char *key)
{
    if (!self->error)
        dio_fail(&self->error, DIO_ERROR_SYNTAX, _("%s: its “%s” is missing or damaged"),
                 self->reader->path, key);
}

gboolean dio_tile_table_check(DioTileTable *self, GError **error)
{
    if (!self->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&self->error));
    return FALSE;
}

DioTileColumn dio_tile_table_get(DioTileTable *self, const char *key, DioColumnType type,
                                 guint width, gsize count)
{
    json_object *json = dio_tile_get(self->json, key);
    const guint64 offset = dio_tile_get_size(json, "byteOffset", DIO_TILE_NONE);

    if (json_object_is_type(json, json_type_array) &&
        json_object_array_length(json) >= count * width)
        return (DioTileColumn){type, width, .numbers = json};
    if (offset + count * width * type_sizes[type] <= self->binary_size)
        return (DioTileColumn){type, width, self->binary + offset};
    if (json)
        dio_tile_table_fail(self, key);
    return (DioTileColumn){0};
}

static double read_number(const DioTileColumn *self, gsize place)
{
    if (self->numbers)
        return json_object_get_double(json_object_array_get_idx(self->numbers, place));

    const guint8 *at = self->data + place * type_sizes[self->type];
    if (self->type < DIO_COLUMN_INT)
        return self->type == DIO_COLUMN_BYTE ? at[0] : at[0] | at[1] << 8;

    const guint32 word = dio_tile_read_word(at);
    float number;
    memcpy(&number, &word, sizeof number);
    return self->type == DIO_COLUMN_INT ? (double) word : (double) number;
}

double dio_column_get(const DioTileColumn *self, gsize index, guint component)
{
    const double number = read_number(self, index * self->width + component);
    return fabs(number) <= DIO_TILE_MAX_NUMBER ? number : 0;
}

DioVec3 dio_column_get_vector(const DioTileColumn *self, gsize index)
{
    return dio_vec3(dio_column_get(self, index, 0), dio_column_get(self, index, 1),
                    dio_column_get(self, index, 2));
}

DioVec3 dio_column_get_direction(const DioTileColumn *self, gsize index)
{
    if (self->width == 3)
        return dio_vec3_normalize(dio_column_get_vector(self, index));

    const double most = self->type == DIO_COLUMN_BYTE ? G_MAXUINT8 : G_MAXUINT16;
    const double x = dio_column_get(self, index, 0) / most * 2 - 1;
    const double y = dio_column_get(self, index, 1) / most * 2 - 1;
    const double z = 1 - fabs(x) - fabs(y);
    return dio_vec3_normalize(
        z >= 0 ? dio_vec3(x, y, z)
               : dio_vec3(copysign(1 - fabs(y), x), copysign(1 - fabs(x), y), z));
}

guint32 dio_tile_table_get_count(DioTileTable *self, const char *key)
{
    const guint32 plain = dio_tile_get_size(self->json, key, DIO_TILE_NONE);
    if (plain != DIO_TILE_NONE)
        return plain;

    const DioTileColumn column = dio_tile_table_get(self, key, DIO_COLUMN_INT, 1, 1);
    const double count = column.width ? dio_column_get(&column, 0, 0) : -1;
    if (count >= 0 && count < DIO_TILE_NONE)
        return (guint32) count;
    dio_tile_table_fail(self, key);
    return 0;
}

static DioVec3 get_vector(DioTileTable *self, const char *key, gboolean is_needed)
{
    const DioTileColumn column = dio_tile_table_get(self, key, DIO_COLUMN_FLOAT, 3, 1);

    if (!column.width && is_needed)
        dio_tile_table_fail(self, key);
    return column.width ? dio_column_get_vector(&column, 0) : dio_vec3(0, 0, 0);
}

DioVec3 dio_tile_table_get_center(DioTileTable *self)
{
    return get_vector(self, "RTC_CENTER", FALSE);
}

DioTilePositions dio_tile_table_get_positions(DioTileTable *self, gsize count)
{
    DioTilePositions out = {dio_tile_table_get(self, "POSITION", DIO_COLUMN_FLOAT, 3, count),
                            .step = {1, 1, 1}};

    if (out.column.width || count == 0)
        return out;
    out.column = dio_tile_table_get(self, "POSITION_QUANTIZED", DIO_COLUMN_SHORT, 3, count);
    if (!out.column.width)
        dio_tile_table_fail(self, "POSITION");
    out.offset = get_vector(self, "QUANTIZED_VOLUME_OFFSET", TRUE);
    out.step = dio_vec3_scale(get_vector(self, "QUANTIZED_VOLUME_SCALE", TRUE), 1.0 / G_MAXUINT16);
    return out;
}

DioVec3 dio_tile_positions_get(const DioTilePositions *self, gsize index)
{
    const DioVec3 point = dio_column_get_vector(&self->column, index);
    return dio_vec3(point.x * self->step.x, point.y * self->step.y, point.z * self->step.z);
}
