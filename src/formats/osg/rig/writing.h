/* Writing characters and clips as osgAnimation. A plan made beforehand says which nodes are Bones
 * and Skeletons, gives them the unique names that channels aim at, and lists what drives them. */
#pragma once

#include "engines/clip.h"
#include "formats/osg/writer.h"
#include "scene/rig/rigged-shape.h"

/* A Bone has one inverse bind matrix; each further one that a joint needs is a child of it. */
typedef struct {
    char *name;
    DioMat4 inverse;
} DioOsgBind;

/* What one object is to osgAnimation. */
struct DioOsgPart {
    const char *name; /* unique; the plan owns it */
    gboolean is_bone, is_skeleton;
    gboolean is_wrapped; /* a Skeleton of its own goes above it */
    gboolean is_stacked; /* it has a callback that channels can aim at */
    /* Some connection ends at its rotation as a whole, or at one of the angles. */
    gboolean turns_whole, turns_by_angle;
    GArray *binds;     /* of a Bone: DioOsgBind, or NULL */
    GPtrArray *joints; /* of a shape: the name of the Bone for each number, or NULL */
    guint number;      /* of a MorphWeight, which has its shape's name */
};

/* One connection that becomes a channel, or a part of one. */
typedef struct {
    const DioClip *clip; /* NULL if it plays in all of them */
    DioKeyframes *keys;  /* NULL if anything else is at its source, so that it must be sampled */
    DioPort target;
} DioOsgDrive;

struct DioOsgCast {
    GHashTable *parts;    /* by object */
    GHashTable *names;    /* those taken, and the next number to try after each */
    GHashTable *deformed; /* what deformed-write.c knows of its stand-ins */
    GPtrArray *clips;     /* those that are written as Animations */
    GArray *drives;
    DioObject *manager; /* the node that has the animation manager */
};

/* plan.c */

/* NULL if the scene has nothing that needs osgAnimation. */
DioOsgCast *dio_osg_cast_new(DioOsgWriter *writer);
void dio_osg_cast_free(DioOsgCast *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOsgCast, dio_osg_cast_free)
/* Borrowed, or NULL. */
const DioOsgPart *dio_osg_find_part(const DioOsgWriter *writer, gconstpointer object);
/* Whether wires into @field become channels. */
gboolean dio_osg_channels_take(const DioOsgWriter *writer, gconstpointer object,
                               const DioField *field);
/* Whether the object is a Clip or Keyframes that the manager answers for. */
gboolean dio_osg_manager_takes(const DioOsgWriter *writer, gconstpointer object);
/* Takes @root, and returns one reference to the node to write, which can have the manager. */
DioObject *dio_osg_place_manager(DioOsgWriter *writer, DioObject *root);

/* stacked-write.c */

/* The class that @part makes of a node, or NULL for its usual one. */
const char *dio_osg_part_get_class(const DioOsgPart *part, gconstpointer node);
/* Whether a Transform's stack has three angles in place of a quaternion. */
gboolean dio_osg_part_has_angles(const DioOsgPart *part, gconstpointer transform);
/* Writes the update callback that the plan has for the job, and returns whether there is one. */
gboolean dio_osg_write_rig_callback(DioOsgWriter *writer, DioOsgJob *job);
/* These start and end the Skeleton around a wrapped node. */
void dio_osg_begin_wrapper(DioOsgWriter *writer);
void dio_osg_end_wrapper(DioOsgWriter *writer);
/* The functions of rows. */
void dio_osg_write_name(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_update(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_bone_children(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_inverse_bind(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);

/* channels.c: the properties of the manager. */

void dio_osg_write_animations(DioOsgWriter *writer);

/* deformed-write.c */

/* What stands for geometry @index of @shape. Borrowed. */
DioObject *dio_osg_get_deformed(DioOsgWriter *writer, DioRiggedShape *shape, guint index);
void dio_osg_deformed_free(gpointer deformed);
/* The class of such a stand-in, or NULL for any other object. */
const char *dio_osg_deformed_get_class(const DioOsgWriter *writer, gconstpointer object);
/* The functions of rows. */
void dio_osg_write_automatic(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_influences(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_source(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_targets(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
