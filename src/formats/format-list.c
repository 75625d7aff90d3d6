#include "formats/export/export.h"
#include "formats/formats.h"
#include "formats/osg/osg.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

static const DioFormat glb = {".glb", N_("Binary glTF"), .export = dio_export_glb};
static const DioFormat gltf = {".gltf", N_("glTF"), .export = dio_export_gltf};
static const DioFormat obj = {".obj", N_("Wavefront OBJ"), .export = dio_export_obj};
static const DioFormat stl = {".stl", N_("STL"), .export = dio_export_stl};

const DioFormat *const *dio_format_list(void)
{
    static const DioFormat *const formats[] = {
        &dio_project_format,
        &glb,
        &gltf,
        &dio_osgt_format,
        &dio_osg_format,
        &dio_osgb_format,
        &dio_ive_format,
        &obj,
        &stl,
        NULL,
    };
    return formats;
}
