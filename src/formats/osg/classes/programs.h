/* Programs, and the vertex attributes that they read. OpenSceneGraph knows those only by location,
 * so one that has only a name is given a location, which the programs then bind. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/shader/shader.h"

/* Returns the GLSL of @shader, from its file if need be, for the caller to free; NULL, with @error,
 * if that cannot be read. */
char *dio_osg_shader_load_source(const DioShader *shader, GError **error);

/* Returns a LIST with a name and a location for each binding that is well formed. */
DioOsgValue dio_osg_program_list_bindings(const DioUserProgram *program);

/* vertex-attributes.c. @runs is as dio_osg_read_sets() and dio_osg_write_sets() return it. */

void dio_osg_read_vertex_attributes(DioOsgImport *import, DioOsgFrame *frame, const GArray *runs);
void dio_osg_write_vertex_attributes(DioOsgExport *export, DioOsgJob *job, const GArray *runs);
/* Adds the locations that were given to names to the record of a Program. */
void dio_osg_bind_named_attributes(DioOsgExport *export, DioOsgJob *job);
