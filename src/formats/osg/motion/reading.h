/* Reading motion. osgAnimation's objects find each other by name, in any order, so its callbacks
 * and vertex influences are only gathered at first, and joined up when the whole tree is there. */
#pragma once

#include "formats/osg/motion/common.h"

/* What a RigGeometry or MorphGeometry adds to a Geometry. */
typedef struct {
    DioOsgValue influences; /* its InfluenceMap */
    DioOsgValue targets;    /* its MorphTargets, or those of its source */
    GHashTable *numbers;    /* owned: those of the joints that it is bound to, or NULL */
} DioOsgDeformation;

struct DioOsgRigs {
    GHashTable *callbacks; /* an object's, as a GPtrArray of records */
    GHashTable *meshes;    /* a RiggedMesh's DioOsgDeformation */
    GHashTable *joints;    /* the innermost Transform of each node that became several */
    GHashTable *inputs;    /* an object's GArray of DioOsgChannelTarget */
    GHashTable *driven;    /* the set of the keys of all channels */
};

/* A field that channels with this key drive. */
typedef struct {
    char *key;
    DioPort port;
    double factor;
} DioOsgChannelTarget;

/* callbacks-read.c */

DioOsgRigs *dio_osg_get_rigs(DioOsgImport *import);
/* The one that was taken from @object, or NULL. Borrowed. */
const DioOsgRecord *dio_osg_rigs_find(const DioOsgRigs *self, gconstpointer object,
                                      DioOsgCallbackKind kind);

/* path-read.c */

/* Whether the AnimationPathCallback does nothing that Keyframes cannot. */
gboolean dio_osg_path_is_plain(const DioOsgRecord *callback);
/* Sets and wires the frame's Transform. Returns whether that says all there is to @callback. */
gboolean dio_osg_read_path(DioOsgImport *import, DioOsgFrame *frame, const DioOsgRecord *callback);

/* deformed-read.c */

void dio_osg_deformation_free(gpointer deformation);
/* Completes a RiggedMesh once its joints are known. */
void dio_osg_finish_deformed(DioOsgImport *import, DioRiggedMesh *mesh);

/* skins-read.c: for the @objects of the finished tree, whose stacks have been applied. */

void dio_osg_make_skins(DioOsgImport *import, const GPtrArray *objects);

/* clips-read.c */

/* Fills the rigs' `driven`. */
void dio_osg_list_driven(DioOsgRigs *rigs, const DioOsgRecord *manager);
/* Makes the clips of the managers that are among the callbacks of @objects. */
void dio_osg_make_clips(DioOsgImport *import, const GPtrArray *objects);
