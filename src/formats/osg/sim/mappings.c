#include "formats/export/holdings.h"
#include "formats/osg/map/mapping.h"

const DioOsgMapping dio_osg_sim_mappings[] = {
    {NULL},
};

const DioHolding dio_osg_sim_holdings[] = {
    {NULL},
};
