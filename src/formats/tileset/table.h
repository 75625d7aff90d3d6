/* The feature table of a b3dm, i3dm or pnts file. */
#pragma once

#include "formats/tileset/reader.h"

/* Caller-owned, and starts zeroed. It borrows the file's bytes. */
typedef struct {
    DioTileReader *reader;
    json_object *json;
    const guint8 *binary;
    gsize binary_size;
    GBytes *body;  /* what follows the tables */
    GError *error; /* the first fault of a getter */
} DioTileTable;

/* The sizes of the feature table's two parts, and then of the batch table's. */
typedef guint32 DioTableSizes[4];

/* The tables start after @header bytes. Without @sizes, those are where version 1 has them. */
gboolean dio_tile_table_open(DioTileTable *self, DioTileReader *reader, GBytes *bytes, gsize header,
                             const DioTableSizes sizes, GError **error);
void dio_tile_table_clear(DioTileTable *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioTileTable, dio_tile_table_clear)
/* Says that @key is missing or damaged, unless there is a fault already. */
void dio_tile_table_fail(DioTileTable *self, const char *key);
/* FALSE, handing over the fault, if there is one. */
gboolean dio_tile_table_check(DioTileTable *self, GError **error);

typedef enum { DIO_COLUMN_BYTE, DIO_COLUMN_SHORT, DIO_COLUMN_INT, DIO_COLUMN_FLOAT } DioColumnType;

/* A property with `width` numbers for each feature. It borrows from the table. */
typedef struct {
    DioColumnType type;
    guint width; /* 0 if it is absent */
    const guint8 *data;
    json_object *numbers; /* where they are written out instead */
} DioTileColumn;

/* Absent after a fault, such as having fewer than @count elements. */
DioTileColumn dio_tile_table_get(DioTileTable *self, const char *key, DioColumnType type,
                                 guint width, gsize count);
/* Always finite. */
double dio_column_get(const DioTileColumn *self, gsize index, guint component);
DioVec3 dio_column_get_vector(const DioTileColumn *self, gsize index);
/* A unit vector from three floats, or from two whole numbers on an octahedron. */
DioVec3 dio_column_get_direction(const DioTileColumn *self, gsize index);

/* INSTANCES_LENGTH or POINTS_LENGTH, which it must have. */
guint32 dio_tile_table_get_count(DioTileTable *self, const char *key);
/* RTC_CENTER, or the origin. */
DioVec3 dio_tile_table_get_center(DioTileTable *self);

/* POSITION or POSITION_QUANTIZED: a point is `offset` plus its numbers times `step`. */
typedef struct {
    DioTileColumn column;
    DioVec3 offset, step;
} DioTilePositions;

/* It must have them, unless @count is 0. */
DioTilePositions dio_tile_table_get_positions(DioTileTable *self, gsize count);
/* Without the offset. */
DioVec3 dio_tile_positions_get(const DioTilePositions *self, gsize index);
