#include "core/error.h"
#include "formats/cloud/las.h"
#include "formats/export/export.h"
#include "formats/flt/flt.h"
#include "formats/foreign/foreign.h"
#include "formats/formats.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/kept.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/osg/osg.h"
#include "formats/project/project.h"
#include "formats/survey/survey.h"
#include "formats/tileset/tileset.h"

#include <glib/gi18n-lib.h>

#define GLTF .up = DIO_UP_Y, .holdings = &dio_gltf_holdings, .kept_key = DIO_GLTF_KEY
#define FOREIGN(axis, quirks)                                                                      \
    dio_foreign_read, .up = (axis), .flags = DIO_FORMAT_OSG_PLUGIN,                                \
                      .options = &(const DioForeignQuirks)                                         \
    {                                                                                              \
        quirks                                                                                     \
    }

static const DioFormat glb = {".glb", N_("Binary glTF"), dio_gltf_read, dio_export_glb, GLTF};
static const DioFormat gltf = {".gltf",         N_("glTF"), dio_gltf_read,
                               dio_export_gltf, GLTF,       .names_within = G_MAXSIZE};
static const DioFormat obj = {".obj",
                              N_("Wavefront OBJ"),
                              dio_obj_read,
                              dio_export_obj,
                              .up = DIO_UP_Y,
                              .flags = DIO_FORMAT_OSG_PLUGIN,
                              .holdings = &dio_obj_holdings,
                              .names_within = 1 << 18,
                              .library_extension = DIO_MTL_EXTENSION};
static const DioFormat stl = {".stl",
                              N_("STL"),
                              dio_stl_read,
                              dio_export_stl,
                              .up = DIO_UP_Z,
                              .flags = DIO_FORMAT_OSG_PLUGIN,
                              .holdings = &dio_stl_holdings};
static const DioFormat ply = {".ply", N_("Stanford PLY"), dio_ply_read, .up = DIO_UP_Z,
                              .flags = DIO_FORMAT_OSG_PLUGIN};
static const DioFormat fbx = {".fbx", N_("FBX"),
                              FOREIGN(DIO_UP_OWN, DIO_QUIRK_AXES_IN_SETTINGS |
                                                      DIO_QUIRK_NODE_PROPERTIES |
                                                      DIO_QUIRK_BLENDER_FINISH)};
static const DioFormat dae = {".dae", N_("COLLADA"), FOREIGN(DIO_UP_OWN, DIO_QUIRK_XML_NAMES)};
static const DioFormat studio = {".3ds", N_("3D Studio"), FOREIGN(DIO_UP_Z, DIO_QUIRK_FLOATS)};
static const DioFormat ac3d = {".ac", N_("AC3D"),
                               FOREIGN(DIO_UP_Z, DIO_QUIRK_NO_NORMALS | DIO_QUIRK_PICTURE_OPACITY |
                                                     DIO_QUIRK_UNNAMED_MATERIALS)};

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
        &dio_flt_format,
        &obj,
        &stl,
        &ply,
        &dio_las_format,
        &fbx,
        &dae,
        &studio,
        &ac3d,
        &dio_survey_format,
        &dio_tileset_format,
        &dio_b3dm_format,
        &dio_i3dm_format,
        &dio_pnts_format,
        &dio_cmpt_format,
        NULL,
    };
    return formats;
}

const DioFormat *dio_format_for_path(const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GString) known = g_string_new(NULL);
    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        if (g_str_has_suffix(lower, (*format)->extension))
            return *format;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "",
                               (*format)->index_name ? (*format)->index_name
                                                     : (*format)->extension);
    }
    if (g_str_has_suffix(lower, ".blend"))
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("%s: Diorama and Blender exchange scenes as glTF (.glb)"), path);
    else if (g_str_has_suffix(lower, ".laz"))
        dio_laz_refuse(path, error);
    else
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: the name does not end in one of %s"), path,
                 known->str);
    return NULL;
}

gboolean dio_path_is_project(const char *path)
{
    return dio_format_for_path(path, NULL) == dio_format_list()[0];
}

static gboolean is_index(const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);
    g_autofree char *name = g_path_get_basename(path);

    return format && format->index_name && g_ascii_strcasecmp(name, format->index_name) == 0;
}

gboolean dio_path_is_model(const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);

    return format && (!format->index_name || is_index(path));
}

char *dio_file_locate(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_strdup(path);

    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    char *survey = dio_survey_locate(folder);
    g_autoptr(GDir) entries = survey ? NULL : g_dir_open(folder, 0, NULL);

    /* Without blocks, a metadata.xml is only left over from a conversion. */
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (is_index(name) && dio_format_for_path(name, NULL) != &dio_survey_format)
            return g_build_filename(folder, name, NULL);
    return survey;
}

char *dio_file_get_title(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = is_index(path) ? g_path_get_dirname(whole) : NULL;

    return g_filename_display_basename(folder ? folder : whole);
}
