/* An earlier project may keep, among the properties of a state set or a mesh, what has since got
 * fields or objects of its own: modes, uniforms, defines and vertex attributes. */
#pragma once

#include "formats/osg/map/import.h"

/* Reads those of @object, which may be of any type, again. @resolve is as in kept.h. */
void dio_osg_reread_leftovers(DioOsgImport *import, DioObject *object, DioOsgResolveFunc resolve,
                              gpointer data);
