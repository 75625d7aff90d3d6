/* RigGeometry and MorphGeometry, which become RiggedMeshes. Those have these notes:
 * - `digest`: that of its fields, without which the others are out of date;
 * - `source`: the Mesh of its SourceGeometry, whose arrays and state it has taken over;
 * - `own`: a Mesh with the arrays, state and name that it had before;
 * - `influences`: each bone's name, its joint's number, and its pairs unless the fields give them;
 * - `targets`: its MorphTargets;
 * - `bases`: its VertexData and NormalData;
 * - `morph`: a record with the other properties of a MorphGeometry.
 *
 * The meshes that only these lead to have their names in the note `name`, where they cannot be
 * mistaken for the mesh or the weight that has the same. */
#pragma once

#include "formats/osg/classes/geometry.h"
#include "formats/osg/motion/common.h"

/* An object that the class's constructor gives a property. Reading drops it and writing adds it. */
typedef struct {
    const char *owner, *property, *class_name;
    gboolean is_written;
} DioOsgAutomatic;

/* It ends with {NULL}. */
extern const DioOsgAutomatic dio_osg_automatics[];
extern const char *const dio_osg_base_names[2];

/* Its name or its note `name`, or NULL. The caller frees it. */
char *dio_osg_dup_mesh_name(const DioObject *mesh);
/* Gives @to the fields that a Mesh has beyond any geometry's. */
void dio_osg_copy_arrays(gconstpointer from, gpointer to);

/* Those of the mapping for writing: deformed-write.c */
gboolean dio_osg_fits_deformed(DioOsgExport *export, DioObject *object);
void dio_osg_write_deformed(DioOsgExport *export, DioOsgJob *job);
