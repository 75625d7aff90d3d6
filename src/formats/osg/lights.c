/* LightSource, with its Light as a part. */
#include "formats/osg/reader.h"
#include "formats/osg/writer.h"
#include "scene/nodes/light-source.h"

static const DioOsgRow light_rows[] = {
    {{"light_num", "LightNum"}, "number"},
    {{"ambient", "Ambient"}, "ambient"},
    {{"diffuse", "Diffuse"}, "diffuse"},
    {{"specular", "Specular"}, "specular"},
    {{"position", "Position"}, "position"},
    {{"direction", "Direction"}, "direction"},
    {{"constant_attenuation", "ConstantAttenuation"}, "attenuation", 1},
    {{"linear_attenuation", "LinearAttenuation"}, "attenuation", 2},
    {{"quadratic_attenuation", "QuadraticAttenuation"}, "attenuation", 3},
    {{"spot_exponent", "SpotExponent"}, "exponent"},
    {{"spot_cutoff", "SpotCutoff"}, "cutoff"},
    {{NULL}},
};

static void copy_light(DioObject *from, DioObject *to)
{
    for (const DioOsgRow *row = light_rows; row->field; row++) {
        const DioField *field = dio_object_find_field(from, row->field);
        DioValue value;

        dio_object_peek_authored(from, field, &value);
        dio_object_set(to, field, &value);
    }
}

static gboolean adopt_light(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    if (item->klass != &dio_osg_light_classes[1])
        return FALSE;
    copy_light(item->object, frame->item.object);
    return TRUE;
}

static void write_light(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_write_part(writer, "Light", "Light", job->object);
}

static const DioOsgRow source_rows[] = {
    {{NULL, "Light"}, .read = dio_osg_read_members, .write = write_light},
    {{"referenceFrame", "ReferenceFrame"}, "absolute", .words = {DIO_OSG_FRAME_WORDS}},
    {{NULL}},
};

const DioOsgClass dio_osg_light_classes[] = {
    {"LightSource",
     DIO_ROLE_NODE,
     &dio_light_source_type,
     {DIO_OSG_GROUP_ROWS, source_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_HAS_PARTS,
     .adopt = adopt_light},
    {"Light",
     DIO_ROLE_PART,
     &dio_light_source_type,
     {dio_osg_part_rows, light_rows},
     .defaults = "ambient 0.05 0.05 0.05 1 diffuse 0.8 0.8 0.8 1 specular 0.05 0.05 0.05 1 "
                 "position 0 0 1 0 direction 0 0 -1 spot_cutoff 180"},
    {NULL},
};
