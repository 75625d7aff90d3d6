/* OpenSceneGraph's files; docs/openscenegraph.md describes what becomes of them. */
#pragma once

#include "formats/formats.h"

extern const DioFormat dio_osg_format, dio_osgt_format, dio_osgb_format, dio_ive_format;

extern const DioHoldings dio_osg_holdings, dio_ive_holdings;
