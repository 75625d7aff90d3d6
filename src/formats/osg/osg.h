/* OpenSceneGraph's files; docs/formats.md describes what becomes of them. */
#pragma once

#include "formats/formats.h"

/* The two text syntaxes. */
extern const DioFormat dio_osg_format, dio_osgt_format;
/* The binary ones, through the program osgconv. */
extern const DioFormat dio_osgb_format, dio_ive_format;
