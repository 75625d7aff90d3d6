/* Primitive sets, which become the runs of a Mesh. */
#pragma once

#include "formats/osg/classes.h"
#include "scene/geometry/mesh.h"

#define DIO_OSG_MODE_WORDS                                                                         \
    "POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP "    \
    "POLYGON"

/* Returns an empty list of them. */
GArray *dio_osg_primitive_sets_new(void);
/* Appends those of the block that follows. The frame is declined if a Mesh cannot hold one. */
void dio_osg_read_primitive_sets(DioOsgReader *reader, DioOsgFrame *frame, GArray *sets);
/* Gives the new @mesh, which has its positions, its runs. Returns the index of each run's set, as
 * guint32 in an array that the caller owns; NULL if every set is one run. */
GArray *dio_osg_make_runs(DioOsgReader *reader, const GArray *sets, DioMesh *mesh);
