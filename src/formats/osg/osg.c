#include "formats/osg/osg.h"

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"

#include <glib/gi18n-lib.h>

/* .osg has no mark of its own, so it comes last. */
static const DioOsgSyntax *const syntaxes[] = {&dio_osg_osgb_syntax, &dio_osg_ive_syntax,
                                               &dio_osg_osgt_syntax, &dio_osg_osg_syntax, NULL};

/* A format's options are its syntax. */
static gboolean read_any(const DioReading *reading, GError **error)
{
    return dio_osg_import_file(reading, syntaxes, error);
}

static gboolean write_any(DioOutput *output, GError **error)
{
    dio_osg_export_file(output, output->format->options);
    return TRUE;
}

#define FORMAT(name, text, syntax, held, more_flags)                                               \
    {                                                                                              \
        name, text, read_any, write_any,                                                           \
            .up = DIO_UP_Z, .flags = DIO_FORMAT_OSG_NATIVE | (more_flags), .options = &(syntax),   \
            .holdings = &(held), .kept_key = (name)                                                \
    }

const DioFormat dio_osg_format =
    FORMAT(".osg", N_("OpenSceneGraph, older text"), dio_osg_osg_syntax, dio_osg_holdings,
           DIO_FORMAT_NO_GENERATOR);
const DioFormat dio_osgt_format =
    FORMAT(".osgt", N_("OpenSceneGraph text"), dio_osg_osgt_syntax, dio_osg_holdings, 0);
const DioFormat dio_osgb_format =
    FORMAT(".osgb", N_("OpenSceneGraph binary"), dio_osg_osgb_syntax, dio_osg_holdings, 0);
const DioFormat dio_ive_format =
    FORMAT(".ive", N_("OpenSceneGraph, older binary"), dio_osg_ive_syntax, dio_ive_holdings, 0);
