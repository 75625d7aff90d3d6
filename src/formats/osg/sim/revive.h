/* Projects of version 1 had a DOFTransform as a Transform, and a MultiSwitch as a Switch. */
#pragma once

#include "formats/osg/map/import.h"

/* Leaves each of those as its kept properties describe it, so that reviving it loses no edit. */
void dio_osg_sim_prepare_revival(DioOsgImport *import);
