/* What the mappings of osgSim's classes share. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/sim/dof.h"
#include "scene/sim/light-points.h"

#define DIO_OSG_DOF "osgSim::DOFTransform"
#define DIO_OSG_MULTI_SWITCH "osgSim::MultiSwitch"

/* sectors.c */

/* The degrees with the fewest digits that give the same float; and the way back. */
double dio_osg_to_degrees(double radians);
double dio_osg_to_radians(double degrees);
/* Sets the members that @record's class has, and takes those properties out of @rest, which may be
 * NULL. FALSE if it is no sector that is known. */
gboolean dio_osg_read_sector(const DioOsgRecord *record, DioSector *out, DioOsgRecord *rest);
/* Returns one reference, or NULL for none. */
DioOsgRecord *dio_osg_make_sector(const DioSector *sector);

/* dof.c */

gboolean dio_osg_decode_dof(const DioOsgRecord *record, DioObject *object);
void dio_osg_encode_dof(DioObject *object, DioOsgRecord *record);
void dio_osg_write_dof(DioOsgExport *export, DioOsgJob *job);

/* dof-path.c: no file can drive a DOFTransform, so one whose wires move it is written as a path. */

gboolean dio_osg_dof_has_path(DioOsgExport *export, DioObject *object);
/* Whether a wire into @field of any @object is written so. */
gboolean dio_osg_dof_takes(gconstpointer object, const DioField *field);
void dio_osg_write_dof_path(DioOsgExport *export, DioOsgJob *job);

/* multi-switch.c */

const DioType *dio_osg_choose_multi_switch(const DioOsgRecord *record);
void dio_osg_read_multi_switch(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_multi_switch(DioOsgExport *export, DioOsgJob *job);
/* Makes the set that has the @count @flags the active one, adding it if there is none. */
void dio_osg_choose_switch_set(DioOsgRecord *record, const double *flags, guint count);

/* light-points-read.c and light-points-write.c */

/* The members of an item of a LightPointList. */
enum {
    DIO_OSG_LIGHT_POSITION,
    DIO_OSG_LIGHT_COLOR,
    DIO_OSG_LIGHT_ON,
    DIO_OSG_LIGHT_BLENDED,
    DIO_OSG_LIGHT_INTENSITY,
    DIO_OSG_LIGHT_RADIUS,
    DIO_OSG_LIGHT_SECTOR,
    DIO_OSG_LIGHT_SEQUENCE,
    DIO_OSG_N_LIGHT_MEMBERS
};

/* The note of what else the sectors and sequences had, such as names: the number of the points, and
 * then for each such part its point, its member, and a record of those properties. */
#define DIO_OSG_LIGHT_PARTS "parts"

const DioType *dio_osg_choose_light_points(const DioOsgRecord *record);
void dio_osg_read_light_points(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_light_points(DioOsgExport *export, DioOsgJob *job);
