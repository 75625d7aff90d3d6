/* osg::Geometry, whose arrays and primitive sets dissolve into a Mesh. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/geometry/mesh.h"

/* The functions of its mapping, for those of its subclasses. */

/* Whether a Mesh can hold its primitive sets. */
gboolean dio_osg_geometry_is_mesh(const DioOsgRecord *record);
void dio_osg_read_geometry(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_geometry(DioOsgExport *export, DioOsgJob *job);

/* Returns the elements of @size bytes in @array that @picks name; the last stands for those past
 * the end. The caller unrefs them. */
GBytes *dio_osg_pick(GBytes *array, gsize size, const guint32 *picks, gsize count);
/* Takes @array, of @width floats to an element. One that is bound per run comes back with the
 * elements that @picks names. Either may be NULL. */
GBytes *dio_osg_pick_runs(GBytes *array, guint width, gint32 binding, const GArray *picks);
