/* What the header of a PLY file says, and its rows as numbers. */
#pragma once

#include "formats/mesh/mesh-file.h"

typedef enum {
    DIO_PLY_NONE,
    DIO_PLY_INT8,
    DIO_PLY_UINT8,
    DIO_PLY_INT16,
    DIO_PLY_UINT16,
    DIO_PLY_INT32,
    DIO_PLY_UINT32,
    DIO_PLY_INT64,
    DIO_PLY_UINT64,
    DIO_PLY_FLOAT,
    DIO_PLY_DOUBLE,
    DIO_PLY_N_TYPES
} DioPlyType;

typedef struct {
    char *name;
    guint line;
    DioPlyType type, length_type; /* only a list has the latter */
    guint role;                   /* for the reader */
} DioPlyProperty;

typedef struct {
    char *name;
    guint line;
    guint64 count;
    GArray *properties;
    guint role; /* for the reader */
} DioPlyElement;

typedef struct {
    gboolean is_text, is_swapped;
    GArray *elements;
    GPtrArray *pictures; /* the names in “TextureFile” comments */
    GPtrArray *notes;    /* the other comments, and `obj_info` */
} DioPlyLayout;

/* Leaves @file at its first row. @self needs clearing even if it fails. */
gboolean dio_ply_layout_read(DioPlyLayout *self, DioMeshFile *file, GError **error);
void dio_ply_layout_clear(DioPlyLayout *self);

/* How many of the first @size bytes are whole binary rows of @element. @n_rows is the most to take,
 * and becomes their number. */
gsize dio_ply_measure_rows(const DioPlyLayout *self, const DioPlyElement *element,
                           const char *bytes, gsize size, gsize *n_rows);
/* These fill the slice's `numbers` with doubles: each value, and before a list's its length. */
void dio_ply_parse_rows(const DioPlyLayout *self, const DioPlyElement *element, DioSlice *slice);
/* Also gives a statement for each line that has any. One whose `kind` is not 0 is the last, and is
 * where a word is no number. */
void dio_ply_parse_text(gconstpointer reader, DioSlice *slice);

/* Where the numbers of one property go: to every @width-th of @floats, or else of @doubles. */
typedef struct {
    float *floats;
    double *doubles;
    gsize width;
    double full; /* divides them */
} DioPlyColumn;

/* Short cuts for the binary rows that are most of a file. The first is for the number at byte
 * @place of rows without lists, and is FALSE if one is not finite. The second fills `integers` with
 * the corners, or is FALSE unless the rows are nothing but triangles among @n_vertices. */
gboolean dio_ply_parse_column(const DioPlyLayout *self, const DioSlice *slice, DioPlyType type,
                              gsize place, const DioPlyColumn *column);
gboolean dio_ply_parse_triangles(const DioPlyLayout *self, const DioPlyElement *element,
                                 DioSlice *slice, guint32 n_vertices);
gsize dio_ply_type_get_size(DioPlyType type);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPlyLayout, dio_ply_layout_clear)
