/* The functions that write the rows of Geometry. */
#pragma once

#include "formats/osg/classes.h"
#include "scene/geometry/mesh.h"

/* The `argument` of a row for one of its arrays. */
typedef enum { DIO_OSG_POSITIONS, DIO_OSG_NORMALS, DIO_OSG_COLORS, DIO_OSG_UNIT0 } DioOsgChannel;

/* Notes one more use of each of its arrays, since .osg gives ids only to those that have several.
 */
void dio_osg_count_arrays(DioOsgWriter *writer, const DioMesh *mesh);
void dio_osg_write_primitive_sets(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_vertex_array(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_coordinates(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);

/* Returns the elements of @size bytes in @array that @picks, guint32s, name; the last stands for
 * those past the end. The caller unrefs them. */
GBytes *dio_osg_pick(GBytes *array, gsize size, const guint32 *picks, gsize count);
