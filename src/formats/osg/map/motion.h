/* What the mapping asks of the folder `motion`, which has animation paths and osgAnimation. It also
 * has dio_osg_motion_mappings, for RigGeometry and MorphGeometry. Bone and Skeleton are variants of
 * Transform, and keep what a MatrixTransform lacks. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/rig/rigged-shape.h"

/* How the name of a Sequence starts that plays uniforms; see motion/flip-book.h. */
#define DIO_OSG_FLIP_BOOK "Uniforms of:"

/* Reading. */

/* For every frame whose record has an UpdateCallback, before its fields are set, and once they and
 * its children are. The second removes the callbacks that it takes from the record. */
void dio_osg_prepare_motion(DioOsgFrame *frame);
void dio_osg_read_motion(DioOsgImport *import, DioOsgFrame *frame);
/* If there are `rigs`: joins them up when the whole tree is there and the strays are gone. */
void dio_osg_join_rigs(DioOsgImport *import);
void dio_osg_rigs_free(DioOsgRigs *self);
/* If it `has_flip_books`: turns those back into Keyframes, when the whole tree is there. */
void dio_osg_read_flip_books(DioOsgImport *import);

/* Writing. */

/* NULL if the scene has nothing that needs osgAnimation. */
DioOsgCast *dio_osg_cast_new(DioOsgExport *export);
void dio_osg_cast_free(DioOsgCast *self);
/* Takes @root, and returns one reference to the node to write, which can have the manager. */
DioObject *dio_osg_place_manager(DioOsgExport *export, DioObject *root);
/* The class that the cast makes of @object, which stands for @original; NULL for its usual one. */
const char *dio_osg_get_cast_class(const DioOsgExport *export, gconstpointer original,
                                   gconstpointer object);
/* What stands for geometry @index of @shape. Borrowed. */
DioObject *dio_osg_get_deformed(DioOsgExport *export, DioRiggedShape *shape, guint index);
/* For every job, last of all: adds callbacks, and may change the name and the children. */
void dio_osg_write_motion(DioOsgExport *export, DioOsgJob *job);
/* Takes the value of a @node, and returns it, or that of a Skeleton around it. */
DioOsgValue dio_osg_wrap_node(DioOsgExport *export, gconstpointer node, DioOsgValue value);
/* If there are `wired_uniforms`: puts flip-books into the finished tree of @root, or around it,
 * and lists the uniforms that get none. The export's tables of records must be gone. */
void dio_osg_write_flip_books(DioOsgExport *export, DioOsgValue *root);

/* Whether a wire into @field is left to dio_osg_write_flip_books(). */
gboolean dio_osg_flip_book_takes(gconstpointer object, const DioField *field);
/* Whether wires into the object are written as a path. */
gboolean dio_osg_has_path(gconstpointer object);
/* Whether a wire into @field is written, as a path, a channel or a flip-book. */
gboolean dio_osg_motion_takes(const DioOsgExport *export, gconstpointer object,
                              const DioField *field);
/* Whether the object is a Clip or Keyframes that the manager answers for. */
gboolean dio_osg_manager_takes(const DioOsgExport *export, gconstpointer object);
