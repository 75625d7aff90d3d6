/* Between the files of this folder. */
#pragma once

#include "formats/osg/particles/particles.h"
#include "scene/particles/forces.h"
#include "scene/particles/particles.h"

#define OSG_PARTICLE(name) DIO_OSG_PARTICLE_PREFIX name
/* Frames in a second, for what OpenSceneGraph counts by frames. */
#define DIO_OSG_FRAME_RATE 60.0

/* The members of a particle template. */
typedef enum {
    DIO_TEMPLATE_SHAPE,
    DIO_TEMPLATE_LIFETIME,
    DIO_TEMPLATE_SIZES,
    DIO_TEMPLATE_ALPHAS,
    DIO_TEMPLATE_COLORS,
    DIO_TEMPLATE_RADIUS = 8,
    DIO_TEMPLATE_MASS,
    DIO_TEMPLATE_ANGLE = 12,
    DIO_TEMPLATE_TILES = 14,
} DioOsgTemplateMember;

typedef enum { DIO_OSG_POINTS = 0, DIO_OSG_QUADS = 1, DIO_OSG_LINES = 4 } DioOsgParticleShape;

/* By DioObstacleShape. */
#define DIO_OSG_DOMAINS "PLANE DISK RECTANGLE TRIANGLE SPHERE BOX"

/* The members of a domain. */
typedef enum {
    DIO_DOMAIN_KIND,
    DIO_DOMAIN_PLANE,
    DIO_DOMAIN_FIRST,
    DIO_DOMAIN_SECOND,
    DIO_DOMAIN_THIRD,
    DIO_DOMAIN_BASIS_U,
    DIO_DOMAIN_BASIS_V,
    DIO_DOMAIN_RADII,
} DioOsgDomainMember;

/* Values and objects: common.c */

static inline DioVec2 dio_osg_value_vec2(const DioOsgValue *value)
{
    return (DioVec2){dio_osg_value_number(value, 0), dio_osg_value_number(value, 1)};
}
/* From its number @first on. */
static inline DioVec3 dio_osg_value_vec3(const DioOsgValue *value, gsize first)
{
    return dio_vec3(dio_osg_value_number(value, first), dio_osg_value_number(value, first + 1),
                    dio_osg_value_number(value, first + 2));
}
static inline DioOsgValue dio_osg_range(double from, double to)
{
    return dio_osg_numbers((double[]){from, to}, 2);
}
/* The caller clears it. */
DioOsgValue dio_osg_new_template(void);
/* Between degrees and radians, for one that tests the spin. */
void dio_osg_scale_obstacle(DioObstacle *obstacle, double by);
/* Brings what was written to the members of a new @object within its fields' limits. */
void dio_osg_settle(gpointer object);
/* Whether two objects have the same values, and refer to objects that do. What every node has, the
 * source and the seed do not count. */
gboolean dio_osg_are_alike(gpointer a, gpointer b);
/* Returns one reference to an unlit, blended state, with a texture unless @file is NULL. */
DioObject *dio_osg_new_particle_state(const char *file);
/* Adds @object and what it refers to, where they are in no graph yet. */
void dio_osg_adopt(DioOsgImport *import, DioObject *object);

/* Records into fields. */

/* emitters-read.c: returns one reference, without forces; NULL for classes that it does not know.
 */
DioParticles *dio_osg_read_emitter(const DioOsgRecord *emitter, const DioOsgRecord *system);
/* What the emitter's particles start as. Borrowed. */
const DioOsgValue *dio_osg_get_template(const DioOsgRecord *emitter, const DioOsgRecord *system);
/* operators-read.c: adds the forces of a @program that stands at @frame, for particles like
 * @template. FALSE if it does more than they can. */
gboolean dio_osg_read_program(const DioOsgRecord *program, const DioMat4 *frame,
                              const DioOsgValue *template, DioParticles *particles);
/* effects.c: returns one reference to the particles of a ready-made @effect, with their forces. The
 * @system is NULL where it has its own. */
DioParticles *dio_osg_read_effect(const DioOsgRecord *effect, const DioOsgRecord *system);
/* Whether it has what only .osg holds. */
gboolean dio_osg_effect_has_template(const DioOsgRecord *effect);

/* precipitation.c: the hooks of its mapping. */
void dio_osg_read_precipitation(DioOsgImport *import, DioOsgFrame *frame);
void dio_osg_write_precipitation(DioOsgExport *export, DioOsgJob *job);

/* Fields into records. */

/* fit.c: sets the ranges of @template to the nearest to the curves, and lists a poor fit. */
void dio_osg_fit_curves(DioOsgExport *export, const DioParticles *particles, DioOsgValue *template);
/* emitters-write.c: the first returns one reference, and the second adds to a Group's children. */
DioOsgRecord *dio_osg_write_system(DioOsgExport *export, DioParticles *particles);
void dio_osg_write_emitters(DioOsgExport *export, DioParticles *particles, DioOsgRecord *system,
                            DioOsgRecord *group);
/* operators-write.c: likewise. */
void dio_osg_write_programs(DioOsgExport *export, DioParticles *particles, DioOsgRecord *system,
                            DioOsgRecord *group);
/* common.c: adds a processor of the class @name to @group, and returns it borrowed. */
DioOsgRecord *dio_osg_add_processor(DioOsgRecord *group, const char *name, DioOsgRecord *system);

/* What an export remembers: write.c */
struct DioOsgParticles {
    GHashTable *originals; /* by a kept system or effect: the DioParticles that draws it, or NULL */
    GHashTable *systems;   /* owned: by a DioParticles that is written from its fields */
    GHashTable *sources;   /* owned: the Group around a node that those emit from, by the node */
    GHashTable *in_world;  /* by the owned record of such particles: the DioParticles */
};

static inline gboolean dio_osg_holds_particles(const DioOsgExport *export)
{
    return export->syntax != &dio_osg_ive_syntax;
}
/* Borrowed; it is made when it is first needed. */
DioOsgParticles *dio_osg_get_particles(DioOsgExport *export);
/* The `write` of their mapping. */
void dio_osg_write_particles(DioOsgExport *export, DioOsgJob *job);
/* originals.c: whether they go out as the objects that they came from. */
gboolean dio_osg_particles_are_original(DioOsgExport *export, DioObject *particles);
/* Takes the systems that do not out of the record of an updater. */
void dio_osg_prune_updater(DioOsgExport *export, DioOsgRecord *updater);
