#include "formats/export/export.h"
#include "formats/foreign/foreign.h"
#include "formats/formats.h"
#include "formats/gltf/gltf.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/osg/osg.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

static const DioFormat glb = {".glb", N_("Binary glTF"), dio_gltf_read, .export = dio_export_glb,
                              .holdings = &dio_gltf_holdings};
static const DioFormat gltf = {".gltf", N_("glTF"), dio_gltf_read, .export = dio_export_gltf,
                               .holdings = &dio_gltf_holdings};
static const DioFormat obj = {".obj", N_("Wavefront OBJ"), dio_obj_read, .export = dio_export_obj,
                              .holdings = &dio_obj_holdings};
static const DioFormat stl = {".stl", N_("STL"), dio_stl_read, .export = dio_export_stl,
                              .holdings = &dio_stl_holdings};
static const DioFormat ply = {".ply", N_("Stanford PLY"), dio_ply_read};
static const DioFormat fbx = {".fbx", N_("FBX"), dio_foreign_read};
static const DioFormat dae = {".dae", N_("COLLADA"), dio_foreign_read};
static const DioFormat studio = {".3ds", N_("3D Studio"), dio_foreign_read};
static const DioFormat ac3d = {".ac", N_("AC3D"), dio_foreign_read};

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
        &ply,
        &fbx,
        &dae,
        &studio,
        &ac3d,
        NULL,
    };
    return formats;
}
