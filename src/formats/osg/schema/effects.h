/* Some of OpenSceneGraph's setters change other properties too. That shows most in text, which
 * leaves out whatever it takes to be at its default. */
#pragma once

#include "formats/osg/record/record.h"

#define DIO_OSG_NO_EFFECTS 0x8000

/* A set of them, which is never 0. */
guint16 dio_osg_find_effects(const DioOsgClass *klass);
/* Gives @record what its object has once the properties in @stated have been set. */
void dio_osg_apply_effects(DioOsgRecord *record, guint16 effects, guint64 stated);
/* The properties that text must give even at their defaults, as bits. */
guint64 dio_osg_find_disturbed(const DioOsgRecord *record, guint16 effects);
