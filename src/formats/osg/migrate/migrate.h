/* Projects of format version 1 kept what they did not implement as the file's own text, under the
 * key `foreign`. */
#pragma once

#include "core/problems.h"
#include "scene/scene.h"

#define DIO_OSG_OLD_KEY "foreign"

/* Turns that text, which the objects of @scene have among their kept keys, into kept properties.
 * What cannot be read stays under its key, with a problem. @name is the project's. */
void dio_osg_migrate(DioScene *scene, const char *name, DioProblems *problems);
