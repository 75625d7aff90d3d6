/* Writing characters and clips as osgAnimation. A plan made beforehand says which nodes are Bones
 * and Skeletons, what drives them, the names that channels aim at, and where the managers go. */
#pragma once

#include "engines/clip.h"
#include "formats/export/motion/sampler.h"
#include "formats/osg/motion/common.h"

/* For motion that has no period of its own. */
#define DIO_OSG_FREE_RUNNING_SECONDS 12

/* A Bone has one inverse bind matrix; each further one that a joint needs is a child of it. */
typedef struct {
    const char *name;
    DioMat4 inverse;
} DioOsgBind;

typedef struct DioOsgPart DioOsgPart;

/* What one object is to osgAnimation. The cast owns the names. */
struct DioOsgPart {
    DioObject *object;
    const char *name;      /* that channels aim at */
    const char *bone_name; /* that influences know it by */
    /* The part that has the callback: itself, the outermost of a stack, or a weight's shape. */
    DioOsgPart *head;
    gboolean is_bone, is_skeleton;
    gboolean is_wrapped; /* a Skeleton of its own goes above it */
    gboolean is_aimed;   /* it needs a callback that channels can aim at */
    gboolean keeps_path; /* its connections are written as the path that they were */
    /* Some connection ends at its rotation as a whole, or at one of the angles. */
    gboolean turns_whole, turns_by_angle;
    DioOsgRecord *noted; /* such a callback that it was read with, or NULL */
    /* While the noted stack still describes its Transforms: that, and the innermost of them. */
    DioOsgStack stack;
    DioOsgPart *tail;
    guint number;      /* a Transform's level in that stack; a MorphWeight's place in its shape */
    GPtrArray *drives; /* those that end at it; borrowed */
    GPtrArray *binds;  /* of a Bone: DioOsgBind, or NULL */
    GPtrArray *joints; /* of a shape: the borrowed DioOsgBind for each number, or NULL */
};

/* One connection that becomes a channel, or a part of one. */
typedef struct {
    const DioClip *clip; /* NULL if it plays in all of them */
    DioObject *source;
    DioKeyframes *keys; /* the source, or NULL if that is anything else and must be sampled */
    DioPort target;     /* without an object if it drives nothing here */
    DioOsgValue noted;  /* the note `channel` of the keys */
    /* Its channel's names, what that drives, and the factor from its unit to the field's. */
    const char *name, *aim;
    DioPort port;
    double factor;
} DioOsgDrive;

typedef struct {
    DioObject *node;
    DioObject *model; /* the node that has its notes, or NULL */
    double serial;
    GPtrArray *drives; /* borrowed */
} DioOsgManager;

struct DioOsgCast {
    GHashTable *parts;    /* by object */
    GPtrArray *members;   /* the same, in a steady order */
    GPtrArray *drives;    /* owned */
    GPtrArray *clips;     /* those that are written as Animations */
    GPtrArray *managers;  /* owned */
    GHashTable *managed;  /* the same, by node */
    GHashTable *notes;    /* a Clip's note `animations`, once it has been asked for */
    GHashTable *deformed; /* what deformed-write.c knows of its stand-ins */
    GHashTable *as_read;  /* the first of those for each RiggedMesh that needs no change */
    GStringChunk *names;
    /* The managers and names that were read still link every channel to just what it drives. */
    gboolean is_as_read;
};

/* plan.c */

/* Borrowed, or NULL. */
DioOsgPart *dio_osg_find_part(const DioOsgCast *cast, gconstpointer object);
/* The same, making one where there is none. */
DioOsgPart *dio_osg_cast_get_part(DioOsgCast *self, gpointer object);

/* names.c */

/* Completes a cast whose parts and drives are known, and which has the managers that were read.
 * @can_nest says whether the syntax holds a callback that follows a manager. */
void dio_osg_cast_name(DioOsgCast *self, gboolean can_nest);
DioOsgManager *dio_osg_manager_new(DioObject *model);
void dio_osg_manager_free(gpointer manager);
/* FALSE if the drive has no such note. */
gboolean dio_osg_drive_get_note(const DioOsgDrive *self, DioOsgChannelNote *out);
/* Whether a Transform's new stack has three angles in place of a quaternion. */
gboolean dio_osg_part_has_angles(const DioOsgPart *part);

/* path-write.c */

gboolean dio_osg_path_takes(gconstpointer object, const DioField *field);
/* Completes @callback with the motion of @transform, which the job's object stands for. Returns
 * FALSE if there is none to write. */
gboolean dio_osg_write_path(DioOsgExport *export, DioOsgJob *job, DioObject *transform,
                            DioOsgRecord *callback);
/* Samples within the export's bounds, and lists a loss for @object beyond them. Returns each key's
 * time and then its numbers, as doubles. */
GArray *dio_osg_sample(DioOsgExport *export, gconstpointer object, DioSampledMotion *sampling);
/* Lists that only the first @seconds of the object's motion are written. */
void dio_osg_lose_later_motion(DioOsgExport *export, gconstpointer object, double seconds);

/* animations-write.c */

/* Sets the Animations of @record. */
void dio_osg_write_animations(DioOsgExport *export, const DioOsgManager *manager,
                              DioOsgRecord *record);

/* channels-write.c */

/* The one clock of an Animation's channels. */
typedef struct {
    double first, last, speed; /* the ends are in the time of the keys */
    DioLoop loop;
} DioOsgClock;

DioOsgClock dio_osg_get_clock(DioKeyframes *keys);
/* Whether the export's syntax has channels of that kind that go that way. */
gboolean dio_osg_has_channel_type(const DioOsgExport *export, DioKind kind, DioInterpolation how);
/* The channel that the drive was read from. */
DioOsgValue dio_osg_restore_channel(const DioOsgDrive *drive);
/* One for the @drives of one port, of which that of the whole field comes first; or NOTHING. */
DioOsgValue dio_osg_write_channel(DioOsgExport *export, const GPtrArray *drives,
                                  const DioOsgClock *clock);

/* deformed-write.c */

void dio_osg_deformed_free(gpointer deformed);
/* The class of a stand-in from dio_osg_get_deformed(), or NULL for any other object. */
const char *dio_osg_deformed_get_class(const DioOsgCast *cast, gconstpointer object);
