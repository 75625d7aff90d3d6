#include "formats/osg/osg.h"

#include "formats/osg/reader.h"
#include "formats/osg/writer.h"

#include <glib/gi18n-lib.h>

/* The content says which syntax it is, whatever the extension. */
static gboolean read_text(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                          GError **error)
{
    return dio_osg_read_file(scene, scene->file, problems, cancellable, error);
}

static gboolean write_osg(DioScene *scene, const char *path, GString *out, DioProblems *losses,
                          GError **error)
{
    dio_osg_write_scene(scene, DIO_OSG, path, out, losses);
    return TRUE;
}

static gboolean write_osgt(DioScene *scene, const char *path, GString *out, DioProblems *losses,
                           GError **error)
{
    dio_osg_write_scene(scene, DIO_OSGT, path, out, losses);
    return TRUE;
}

const DioFormat dio_osg_format = {".osg", N_("OpenSceneGraph, older text"), read_text, write_osg};
const DioFormat dio_osgt_format = {".osgt", N_("OpenSceneGraph text"), read_text, write_osgt};
