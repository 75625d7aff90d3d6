#include "formats/export/holdings.h"
#include "formats/osg/sim/sim.h"
#include "scene/sim/multi-switch.h"

static const DioOsgRow frame_rows[] = {DIO_OSG_FRAME_ROW, {NULL}};

static const DioOsgRow dof_rows[] = {
    {"AnimationOn", "animated"},
    {"HPRMultOrder", "order", .words = "PRH PHR HPR HRP RPH RHP"},
    {"PutMatrix"},
    {"LimitationFlags"},
    {"CurrentTranslate"},
    {"MinTranslate"},
    {"MaxTranslate"},
    {"IncrementTranslate"},
    {"CurrentHPR"},
    {"MinHPR"},
    {"MaxHPR"},
    {"IncrementHPR"},
    {"CurrentScale"},
    {"MinScale"},
    {"MaxScale"},
    {"IncrementScale"},
    {NULL},
};

static const DioOsgRow switch_rows[] = {{"ActiveSwitchSet", "active"}, {NULL}};

static const DioOsgRow light_rows[] = {
    {"MinPixelSize", "min-size"},
    {"MaxPixelSize", "max-size"},
    {"PointSprite", "sprite"},
    {"MaxVisibleDistance2"},
    {NULL},
};

static const DioOsgRow system_rows[] = {
    {"Intensity", "intensity"},
    {"AnimationState", "blinking", .words = "ANIMATION_ON ANIMATION_OFF ANIMATION_RANDOM"},
    {NULL},
};

/* A file says "no limit" as the greatest float, to however many digits; 0 there shows nothing. */
static gboolean decode_distance(const DioOsgRecord *record, DioObject *object)
{
    const double square = dio_osg_record_get_number(record, "MaxVisibleDistance2");

    ((DioLightPoints *) object)->distance = square < 1e36 ? sqrt(fmax(square, 1e-12)) : 0;
    return FALSE;
}

static void encode_distance(DioObject *object, DioOsgRecord *record)
{
    const double distance = ((DioLightPoints *) object)->distance;

    if (distance > 0)
        dio_osg_record_set(record, "MaxVisibleDistance2",
                           dio_osg_number(dio_osg_widen((float) (distance * distance))));
    else
        dio_osg_record_reset(record, "MaxVisibleDistance2");
}

const DioOsgMapping dio_osg_sim_mappings[] = {
    {"osg::MatrixTransform",
     &dio_dof_type,
     {frame_rows},
     .write = dio_osg_write_dof_path,
     .fits = dio_osg_dof_has_path},
    {DIO_OSG_DOF,
     &dio_dof_type,
     {frame_rows, dof_rows},
     .decode = dio_osg_decode_dof,
     .encode = dio_osg_encode_dof,
     .write = dio_osg_write_dof},
    {DIO_OSG_MULTI_SWITCH,
     &dio_multi_switch_type,
     {switch_rows},
     .choose = dio_osg_choose_multi_switch,
     .read = dio_osg_read_multi_switch,
     .write = dio_osg_write_multi_switch},
    {"osgSim::LightPointNode",
     &dio_light_points_type,
     {light_rows},
     .decode = decode_distance,
     .encode = encode_distance,
     .choose = dio_osg_choose_light_points,
     .read = dio_osg_read_light_points,
     .write = dio_osg_write_light_points},
    {"osgSim::LightPointSystem", &dio_light_system_type, {system_rows}},
    {NULL},
};

/* The lights along a path are written where they stand. */
const DioHolding dio_osg_sim_holdings[] = {
    {&dio_dof_type, "*"},
    {&dio_multi_switch_type, "*"},
    {&dio_multi_switch_use_type, "*"},
    {&dio_light_points_type, "*"},
    {&dio_light_system_type, "*"},
    {&dio_light_system_type, "name foreign-properties foreign-objects"},
    {NULL},
};
