/* Reading osgAnimation. Its objects find each other by name, in any order, so the callbacks and
 * vertex influences are only noted at first, and joined up when the whole tree is there. */
#pragma once

#include "core/wire.h"
#include "engines/blend.h"
#include "formats/osg/reader.h"

#define DIO_OSG_BONE "osgAnimation::Bone"
#define DIO_OSG_SKELETON "osgAnimation::Skeleton"
#define DIO_OSG_RIG_GEOMETRY "osgAnimation::RigGeometry"
#define DIO_OSG_MORPH_GEOMETRY "osgAnimation::MorphGeometry"
#define DIO_OSG_BASIC_MANAGER "osgAnimation::BasicAnimationManager"
/* As a Transform's variant: a MatrixTransform that had this callback. */
#define DIO_OSG_STACKED "osgAnimation::UpdateMatrixTransform"
/* The same for a Material. */
#define DIO_OSG_UPDATE_MATERIAL "osgAnimation::UpdateMaterial"

#define DIO_OSG_PLAY_WORDS "ONCE STAY LOOP PPONG"
typedef enum { DIO_OSG_ONCE, DIO_OSG_STAY, DIO_OSG_LOOP, DIO_OSG_PPONG } DioOsgPlayMode;

typedef enum {
    DIO_ELEMENT_MATRIX,
    DIO_ELEMENT_TRANSLATE,
    DIO_ELEMENT_QUATERNION,
    DIO_ELEMENT_ROTATE,
    DIO_ELEMENT_SCALE,
} DioOsgElementKind;
#define DIO_OSG_ELEMENT_WORDS                                                                      \
    "osgAnimation::StackedMatrixElement osgAnimation::StackedTranslateElement "                    \
    "osgAnimation::StackedQuaternionElement osgAnimation::StackedRotateAxisElement "               \
    "osgAnimation::StackedScaleElement"

typedef struct {
    char *name, *target;
    DioKind kind;
    DioInterpolation how;
    /* Doubles. Each key is its time and its value; a cubic one has two control points more. */
    GBytes *keys;
} DioOsgTrack;

/* The draft of every osgAnimation class that is a part. Each uses the members that it has. */
typedef struct {
    const char *class_name; /* interned */
    char *name;
    GArray *parts;  /* DioOsgItem: stacked elements, animations, nested callbacks */
    GArray *tracks; /* DioOsgTrack */
    GBytes *target_names;
    int play_mode; /* DioOsgPlayMode + 1; 0 is the default */
    double duration, angle;
    gboolean has_numbers;
    double numbers[16];
} DioOsgAnimated;

typedef struct {
    char *bone;
    GBytes *pairs; /* doubles: a vertex, and its weight */
} DioOsgInfluence;

/* What a RigGeometry or MorphGeometry adds to a Geometry. It starts the draft of those. */
typedef struct {
    GArray *influences; /* DioOsgInfluence */
    DioObject *source;
    GPtrArray *targets; /* Meshes */
    GArray *weights;    /* a double for each */
    gboolean relative, keeps_normals;
} DioOsgDeformation;

struct DioOsgRigs {
    GHashTable *callbacks; /* an object's, as a GArray of DioOsgItem, nested ones included */
    GHashTable *meshes;    /* a RiggedMesh's DioOsgDeformation */
    GHashTable *joints;    /* the innermost Transform of each node that became several */
    GHashTable *inputs;    /* an object's GArray of DioOsgInput */
    GHashTable *animated;  /* the set of the keys of all channels */
};

/* A field that channels with this key drive. */
typedef struct {
    char *key;
    DioPort port;
    double factor;
} DioOsgInput;

static inline const DioOsgAnimated *dio_osg_animated_at(const GArray *items, guint index)
{
    return g_array_index(items, DioOsgItem, index).draft;
}

/* The caller frees it. */
static inline char *dio_osg_channel_key(const char *target, const char *name)
{
    return g_strconcat(target ? target : "", "\n", name, NULL);
}

/* callbacks.c */

DioOsgRigs *dio_osg_get_rigs(DioOsgReader *reader);
void dio_osg_rigs_free(DioOsgRigs *self);
/* Takes the block of update callbacks that follows, if all of them are osgAnimation's and suit the
 * frame's object. Otherwise the lexer is left anywhere. */
gboolean dio_osg_take_rig_callbacks(DioOsgReader *reader, DioOsgFrame *frame);
/* A row's `read` that does that, or else keeps them. */
void dio_osg_read_rig_callbacks(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row);
/* What was noted of @object holds for @successor instead. */
void dio_osg_rigs_replace(DioOsgRigs *self, gpointer object, gpointer successor);

/* deformed-read.c */

extern const DioOsgRow dio_osg_rig_geometry_rows[], dio_osg_morph_geometry_rows[];
void dio_osg_deformation_clear(DioOsgDeformation *self);
gboolean dio_osg_adopt_source(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item);
/* After the Geometry itself is complete. */
void dio_osg_finish_deformed(DioOsgReader *reader, DioOsgFrame *frame);
/* A Shape, or a RiggedShape if any of @members needs one. */
const DioType *dio_osg_shape_type_for(gpointer const *members, guint count);

/* These run in this order, on the objects of the finished tree: stack.c, skins.c and clips.c. */

void dio_osg_apply_stack(DioOsgReader *reader, DioObject *transform,
                         const DioOsgAnimated *callback);
void dio_osg_make_skins(DioOsgReader *reader, const GPtrArray *objects);
void dio_osg_add_input(DioOsgRigs *self, gpointer owner, const char *target, const char *name,
                       DioPort port, double factor);
/* Does all of that, and makes the clips. */
void dio_osg_join_rigs(DioOsgReader *reader);
