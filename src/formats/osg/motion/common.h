/* What reading and writing motion share.
 *
 * Callbacks and animations dissolve into Transforms, Keyframes and Clips. So that they come back as
 * they were, their records stay behind as notes, without the keys. Where a note could outlive an
 * edit, it has a *digest* of what it was made for.
 *
 * Any object has `callbacks`: the place, record and parts of each update callback that was taken.
 * A node has `manager`, the serial number of its animation manager. A Transform has:
 * - `rest`: a digest, and the matrix or pose that the callback overwrites;
 * - `variance`: with a path, its DataVariance, unless that is DYNAMIC;
 * - `shared`: that an earlier callback had the same AnimationPath;
 * - `stack`: for each stacked element, whether a channel drove it;
 * - `unnamed`: that it has its callback's name for want of its own.
 *
 * A Clip has `animations`: its name, and for each manager the serial, channel count and Animation.
 * Keyframes have `channel`: that, mostly without keys, and a DioOsgChannelNote as one more item.
 * A MorphWeight has `target`: its name and weight when it was read. For meshes, see deformed.h. */
#pragma once

#include "core/wire.h"
#include "engines/keyframes.h"
#include "formats/osg/map/motion.h"
#include "scene/nodes/transform.h"

#define DIO_OSG_BONE "osgAnimation::Bone"
#define DIO_OSG_SKELETON "osgAnimation::Skeleton"
#define DIO_OSG_RIG_GEOMETRY "osgAnimation::RigGeometry"
#define DIO_OSG_MORPH_GEOMETRY "osgAnimation::MorphGeometry"

/* Digests. They are whole numbers that a double holds, and start from 0. */

double dio_osg_digest_numbers(double digest, const double *numbers, gsize count);
/* Of the authored values of the numeric fields that the object's type has beyond those of @base. */
double dio_osg_digest_fields(gconstpointer object, const DioType *base);
/* A note that is one number; @fallback if there is none. */
double dio_osg_get_noted_number(gconstpointer object, const char *key, double fallback);

/* What the note `target` of a MorphWeight would be now. */
DioOsgValue dio_osg_describe_weight(const DioObject *weight);

/* Callbacks. */

typedef enum {
    DIO_CALLBACK_PATH,
    DIO_CALLBACK_MANAGER,
    DIO_CALLBACK_STACK,
    DIO_CALLBACK_SKELETON,
    DIO_CALLBACK_MORPH,
    DIO_CALLBACK_MATERIAL,
    DIO_CALLBACK_OTHER,
} DioOsgCallbackKind;

DioOsgCallbackKind dio_osg_callback_get_kind(const DioOsgRecord *callback);
/* The record's update callback and those nested in it, in an array that holds references. */
GPtrArray *dio_osg_list_callbacks(const DioOsgRecord *record);
/* The reverse. Callbacks may be shared, so those that must nest another are copied. */
void dio_osg_set_callbacks(DioOsgRecord *record, const GPtrArray *callbacks);
/* Returns one reference to a copy of @record without its @property. */
DioOsgRecord *dio_osg_copy_without(const DioOsgRecord *record, const char *property);
/* An item of the note `callbacks`. It has no keys, animations or nested callback. */
DioOsgValue dio_osg_make_callback_note(const DioOsgRecord *callback, guint place);
/* Returns one reference to the noted callback of that kind, or NULL. @export and @place may be
 * NULL.
 */
DioOsgRecord *dio_osg_get_noted_callback(DioOsgExport *export, gconstpointer object,
                                         DioOsgCallbackKind kind, double *place);

/* Moves the properties that place a transform into the note `rest`, whose digest is 0. */
DioOsgValue dio_osg_steal_rest(DioOsgRecord *record);
/* Puts them back, if @object has that note with that digest. */
void dio_osg_restore_rest(DioOsgRecord *record, gconstpointer object, double digest);

/* Paths. */

/* One element of a TimeControlPointMap. */
typedef struct {
    double time;
    DioVec3 translation;
    DioRotation rotation;
    DioVec3 scale;
} DioOsgPoint;

/* Where a point has each of the first three fields of a Transform. */
extern const gsize dio_osg_point_offsets[3];
/* The word of a LoopMode for each DioLoop. */
extern const char *const dio_osg_loop_words[3];

double dio_osg_digest_path(const DioOsgPoint *first, DioVec3 pivot);
/* Most Transforms with a path need no note `rest`, because their authored values can say it. This
 * is what they say. A rotation that was rounded scales a little, and a quaternion says that
 * by its length. */
DioPose dio_osg_get_rest_pose(DioPose authored);
/* The start of Keyframes for a TimeOffset. They wait for it, where a loop of OpenSceneGraph's is
 * already under way. */
double dio_osg_get_start(double offset, DioLoop loop, double span, double speed);
/* Sorts items that start with their time, and leaves the last of equals, as OpenSceneGraph's map
 * does. Returns how many are left. */
gsize dio_osg_sort_by_time(gpointer items, gsize count, gsize size);
int dio_osg_compare_times(gconstpointer a, gconstpointer b, gpointer unused);

/* Channels. */

/* The items of one. Each of its keys is a time, a value and, if it is cubic, two control points. */
enum { DIO_CHANNEL_TYPE, DIO_CHANNEL_NAME, DIO_CHANNEL_TARGET, DIO_CHANNEL_KEYS };

typedef struct {
    double manager, place;
    double holds_before, holds_after; /* keys that were added to reach the ends of a loop */
    double digest;                    /* of the Keyframes */
} DioOsgChannelNote;
#define DIO_CHANNEL_NOTE_SIZE (sizeof(DioOsgChannelNote) / sizeof(double))

static inline const char *dio_osg_channel_get(const DioOsgValue *channel, guint item)
{
    return dio_osg_value_text(dio_osg_value_item(channel, item));
}

/* The caller frees it. */
static inline char *dio_osg_channel_key(const char *target, const char *name)
{
    return g_strconcat(target, "\n", name, NULL);
}

/* Takes @keys. */
DioOsgValue dio_osg_channel_new(const char *type, const char *name, const char *target,
                                DioOsgValue keys);
/* What a type such as Vec3StepChannel holds, and how it goes between keys. FALSE for no such. */
gboolean dio_osg_channel_parse_type(const char *type, DioKind *kind, DioInterpolation *how);
/* The reverse; NULL if there is none. The caller frees it. */
char *dio_osg_channel_make_type(DioKind kind, DioInterpolation how);

/* Influences: influences.c */

/* The joints of each vertex, @stride at a time. Those without weight come last. */
typedef struct {
    gsize n_vertices, stride;
    const guint32 *picks; /* where to look for each vertex; NULL if in its own place */
    DioOsgScalar scalar;  /* of @joints */
    gconstpointer joints;
    const float *weights;
} DioOsgInfluences;

/* Those that the mesh's fields hold. */
DioOsgInfluences dio_osg_get_influences(const DioRiggedMesh *mesh);
/* A LIST with, for each of @n_joints, the PACKED pairs of a vertex and its weight. */
DioOsgValue dio_osg_gather_influences(const DioOsgInfluences *self, guint n_joints);
/* The reverse, from an InfluenceMap; @numbers has each joint's by its name, plus 1. */
void dio_osg_spread_influences(DioRiggedMesh *mesh, const DioOsgValue *map, GHashTable *numbers);

/* Stacks: stack.c */

/* One of the Transforms that a stack comes to. */
typedef struct {
    DioPose pose;
    const char *first_driven; /* the name of that element, or NULL */
} DioOsgLevel;

/* The field that the channels of one element drive. */
typedef struct {
    const char *element, *field;
    guint level;
    int component;
    double factor; /* from the channel's unit to the field's */
} DioOsgOffer;

/* The names are borrowed from the callback. */
typedef struct {
    GArray *levels; /* outermost first; at least one */
    GArray *offers;
} DioOsgStack;

/* @driven has a number for each element of @callback, which is 1 if a channel drives it. */
DioOsgStack dio_osg_stack_resolve(const DioOsgRecord *callback, const DioOsgValue *driven);
void dio_osg_stack_clear(DioOsgStack *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgStack, dio_osg_stack_clear)
/* What the user set, whatever drives it now. */
DioPose dio_osg_get_authored_pose(gconstpointer transform);
