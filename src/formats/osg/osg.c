#include "formats/osg/osg.h"

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"

#include <glib/gi18n-lib.h>

/* .osg has no mark of its own, so it comes last. */
static const DioOsgSyntax *const syntaxes[] = {&dio_osg_osgb_syntax, &dio_osg_ive_syntax,
                                               &dio_osg_osgt_syntax, &dio_osg_osg_syntax, NULL};

static gboolean read_any(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                         GError **error)
{
    return dio_osg_import_file(scene, syntaxes, problems, cancellable, error);
}

static gboolean write_any(DioOutput *output, GError **error)
{
    const char *extension = dio_format_for_path(output->path, NULL)->extension;

    for (const DioOsgSyntax *const *syntax = syntaxes; *syntax; syntax++)
        if (g_str_equal((*syntax)->extension, extension))
            dio_osg_export_file(output, *syntax);
    return TRUE;
}

const DioFormat dio_osg_format = {".osg", N_("OpenSceneGraph, older text"), read_any,
                                  .export = write_any, .holdings = &dio_osg_holdings};
const DioFormat dio_osgt_format = {".osgt", N_("OpenSceneGraph text"), read_any,
                                   .export = write_any, .holdings = &dio_osg_holdings};
const DioFormat dio_osgb_format = {".osgb", N_("OpenSceneGraph binary"), read_any,
                                   .export = write_any, .holdings = &dio_osg_holdings};
const DioFormat dio_ive_format = {".ive", N_("OpenSceneGraph, older binary"), read_any,
                                  .export = write_any, .holdings = &dio_ive_holdings};
