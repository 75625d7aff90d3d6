/* Earlier layouts, in the terms of version 3.6.5. */
#pragma once

#include "formats/osg/schema/decoder.h"

/* Turns the entries of `old` properties into others. */
void dio_osg_upgrade(DioOsgDecoder *decoder, DioOsgRecord *record);
/* Returns the value of the `old` @field, or NOTHING. */
DioOsgValue dio_osg_downgrade(const DioOsgRecord *record, const DioOsgField *field);
/* Whether the `old` @field holds what is now @property. */
gboolean dio_osg_field_stands_for(const DioOsgField *field, const DioOsgProperty *property);

/* The short notations give the classes of arrays and primitive sets numbers and names of their
 * own. Arrays count from 0, and primitive sets from DIO_OSG_FIRST_PRIMITIVES. */
#define DIO_OSG_FIRST_PRIMITIVES 50
/* Until this, a primitive set has no number of instances. */
#define DIO_OSG_LAST_WITHOUT_INSTANCES 96
/* Until this, a picture has no class name. */
#define DIO_OSG_LAST_WITHOUT_IMAGE_CLASS 94

/* These give NULL, or -1, for what has no such notation. */
const DioOsgClass *dio_osg_short_get_class(guint32 number);
const char *dio_osg_short_get_name(int number);
int dio_osg_short_find_class(const DioOsgClass *klass);
int dio_osg_short_find_name(const char *name, gsize length);
