/* OpenSceneGraph's Camera as a NestedCamera: the parts of its mapping. */
#pragma once

#include "formats/osg/map/mapping.h"
#include "scene/nodes/nested-camera.h"

/* What is written for clipping planes that fit the scene. */
#define DIO_OSG_NEAR_CLIP 0.1
#define DIO_OSG_FAR_CLIP 10000

extern const DioOsgRow dio_osg_pass_rows[];
gboolean dio_osg_decode_pass(const DioOsgRecord *record, DioObject *object);
void dio_osg_encode_pass(DioObject *object, DioOsgRecord *record);
void dio_osg_read_pass(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_pass(DioOsgExport *export, DioOsgJob *job);
