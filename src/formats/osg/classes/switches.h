/* What a Switch and a MultiSwitch share. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/nodes/switch.h"

/* Links the children with the flags in @values, and returns how many there are. */
guint dio_osg_link_switched(DioOsgImport *import, DioOsgFrame *frame, const DioOsgValue *values);
/* Whether each child shows. The caller frees them. */
double *dio_osg_list_flags(const DioSwitch *self);

void dio_osg_read_multi_switch(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_multi_switch(DioOsgExport *export, DioOsgJob *job);
