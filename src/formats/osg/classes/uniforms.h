/* A StateSet's uniforms and defines, which are among its attributes here. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"
#include "scene/state/state-set.h"

/* Takes the lists of the frame's record into its state set. What has no type here stays. */
void dio_osg_read_variables(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_variables(DioOsgExport *export, DioOsgJob *job);
/* Whether those two see to @attribute. */
gboolean dio_osg_is_variable(const DioObject *attribute);

/* Returns one reference to a copy of a Uniform's record, with the value that its `object` has now.
 */
DioOsgRecord *dio_osg_uniform_encode_again(const DioOsgRecord *model);
/* Whether two such records have the same numbers. */
gboolean dio_osg_uniforms_equal(const DioOsgRecord *a, const DioOsgRecord *b);

/* Links @attribute to @set with OpenSceneGraph's @flags, and returns the link's data. Borrowed. */
DioAttributeUse *dio_osg_link_attribute(DioObject *set, DioObject *attribute, int flags);
int dio_osg_get_use_flags(const DioAttributeUse *use);
