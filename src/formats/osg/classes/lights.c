/* LightSource, with its Light as a part. */
#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/nodes/light-source.h"

static const DioOsgRow light_rows[] = {
    {"LightNum", "number"},
    {"Ambient", "ambient"},
    {"Diffuse", "diffuse"},
    {"Specular", "specular"},
    {"Position", "position"},
    {"Direction", "direction"},
    {"ConstantAttenuation", "attenuation", 1},
    {"LinearAttenuation", "attenuation", 2},
    {"QuadraticAttenuation", "attenuation", 3},
    {"SpotExponent", "exponent"},
    {"SpotCutoff", "cutoff"},
    {NULL},
};

/* Without one, it has the Light that its constructor makes. */
static void read_source(DioOsgImport *import, DioOsgFrame *frame)
{
    g_autoptr(DioOsgRecord) usual = dio_osg_record_new_named("osg::Light");
    const DioOsgRecord *light = dio_osg_record_get_record(frame->record, "Light");

    if (!dio_osg_record_is(light, "osg::Light")) {
        dio_osg_read_part(import, frame, usual, "light");
        return;
    }
    dio_osg_read_part(import, frame, light, "light");
    dio_osg_record_reset(frame->record, "Light");
}

static void write_source(DioOsgExport *export, DioOsgJob *job)
{
    if (!dio_osg_record_find(job->record, "Light"))
        dio_osg_record_set(job->record, "Light",
                           dio_osg_write_part(export, job->object, "osg::Light", "light"));
}

static const DioOsgRow source_rows[] = {
    {"ReferenceFrame", "absolute", .words = "RELATIVE_RF ABSOLUTE_RF"}, {NULL}};

const DioOsgMapping dio_osg_light_mappings[] = {
    {"osg::LightSource",
     &dio_light_source_type,
     {source_rows},
     .read = read_source,
     .write = write_source},
    {"osg::Light", &dio_light_source_type, {light_rows}, DIO_OSG_PART},
    {NULL},
};
