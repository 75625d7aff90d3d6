/* An earlier project may keep objects of classes that have since been implemented. */
#pragma once

#include "formats/osg/map/import.h"

/* Reads each of those again from its kept properties. What it becomes takes over its id, fields,
 * users and connections. */
void dio_osg_revive(DioOsgImport *import);
/* Whether @scene keeps an object of such a class. It is quick. */
gboolean dio_osg_may_revive(const DioScene *scene);
