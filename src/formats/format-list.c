#include "formats/formats.h"
#include "formats/osg/osg.h"
#include "formats/project/project.h"

const DioFormat *const *dio_format_list(void)
{
    static const DioFormat *const formats[] = {
        &dio_project_format, &dio_osgt_format, &dio_osg_format,
        &dio_osgb_format,    &dio_ive_format,  NULL,
    };
    return formats;
}
