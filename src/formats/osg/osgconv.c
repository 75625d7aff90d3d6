/* The binary formats are refused. OpenSceneGraph's converter would load whatever they name. */
#include "core/error.h"
#include "formats/osg/osg.h"

#include <glib/gi18n-lib.h>

static gboolean refuse(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                       GError **error)
{
    return dio_fail(error, DIO_ERROR_UNSUPPORTED, "%s: %s", scene->file, g_strerror(ENOTSUP));
}

const DioFormat dio_osgb_format = {".osgb", N_("OpenSceneGraph binary"), refuse};
const DioFormat dio_ive_format = {".ive", N_("OpenSceneGraph, older binary"), refuse};
