/* Turning a scene into records, for a syntax to write. */
#pragma once

#include "formats/export/output.h"
#include "formats/osg/map/kept.h"
#include "formats/osg/record/syntax.h"
#include "scene/scene.h"
#include "scene/state/state.h"

typedef struct DioOsgCast DioOsgCast;
typedef struct DioOsgParticles DioOsgParticles;

struct DioOsgExport {
    const DioOsgSyntax *syntax;
    const char *path;
    DioScene *scene;
    DioOutput *output;
    DioOsgJob *job; /* the innermost open object */
    /* The scene came from OpenSceneGraph, so its notes say which arrays and pictures are shared. */
    gboolean notes_sharing;
    gboolean has_wide_indices;
    GHashTable *plans;
    GHashTable *records;   /* owned, by object */
    GHashTable *parts;     /* owned: the records of arrays and pictures, by their data */
    GPtrArray *held;       /* some of that data, so that its address is not used again */
    GHashTable *arrays;    /* owned: the first of each set of equal arrays */
    GHashTable *stand_ins; /* owned, by object; see stand-ins.h */
    GHashTable *wrappers;  /* the same, for texts that stand as nodes */
    GHashTable *animated;  /* the Transform whose wires a stand-in writes */
    GHashTable *lights;    /* number + 1 by light, and a bit for each by Environment or scene */
    /* The stand-in at the top of the file that places a plane or draws from a viewpoint, by that;
     * and the viewpoint by its stand-in. */
    GHashTable *placed;
    GTree *locations;           /* NULL until needed; see classes/programs.h */
    gsize n_samples;            /* keys that motion has been sampled into */
    GPtrArray *wired_uniforms;  /* owned: the records of those that may need a flip-book */
    DioOsgCast *cast;           /* NULL unless osgAnimation is needed; see motion.h */
    DioOsgParticles *particles; /* NULL until some are met; see particles/particles.h */
    /* The state inside and outside the innermost holder; NULL if the context implies none. */
    const DioState *state, *outer_state;
};

/* An object that is becoming a record. That starts with the object's kept properties. */
struct DioOsgJob {
    DioObject *object;   /* @original, or its stand-in */
    DioObject *original; /* as its user has it */
    DioOsgRecord *record;
    gboolean has_children; /* set it to see to them yourself */
};

void dio_osg_export_file(DioOutput *output, const DioOsgSyntax *syntax);

/* The record of what stands for @object in @role, which is made only once; NOTHING if there is
 * none, never for a node. */
DioOsgValue dio_osg_export_object(DioOsgExport *self, gpointer object, DioOsgRole role);
/* Sets the record's Children to the first @count of @children. */
void dio_osg_export_children(DioOsgExport *self, DioOsgJob *job, const DioLinks *children,
                             guint count);
/* Appends the targets of @links to the record's list @property. */
void dio_osg_export_list(DioOsgExport *self, DioOsgJob *job, const char *property,
                         const DioLinks *links);
/* The reverse of dio_osg_read_part(), for a part of the class @name. */
DioOsgValue dio_osg_write_part(DioOsgExport *self, DioObject *object, const char *name,
                               const char *key);
/* Sets a list that has numbers for each child to @count of them, and then the kept surplus. */
void dio_osg_write_list(DioOsgJob *job, const char *property, const double *numbers, gsize count);
/* TEXT, relative to the file being written. */
DioOsgValue dio_osg_export_path(DioOsgExport *self, const char *path);

/* Notes what cannot be written of @object. The message follows its name. */
void dio_osg_export_lose(DioOsgExport *self, gconstpointer object, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Lists that the connection to the object's field @name loses its motion. */
void dio_osg_lose_wire(DioOsgExport *self, gconstpointer object, const char *name);
/* Lists the connections that lose their motion, for an object that gets no record of its own. */
void dio_osg_report_wires(DioOsgExport *self, DioObject *object);
/* Whether the syntax is .osgt or .osgb, which hold every class. */
gboolean dio_osg_export_is_complete(const DioOsgExport *self);

/* classes/user-data.c */
void dio_osg_write_user_data(DioOsgExport *self, DioOsgJob *job);
