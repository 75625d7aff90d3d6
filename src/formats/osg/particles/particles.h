/* What the mapping asks of the folder `particles`.
 *
 * osgParticle spreads one effect over a system, which is drawn, and the emitters, programs and
 * updaters that refer to it. They are first read as kept objects. Then each emitter gives one
 * Particles where the system stood, the nodes become plain Groups, and the rest become helpers. All
 * remember their class in the note `class`, and are written back for as long as they give what the
 * Particles have. Otherwise each Particles is written from its fields. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"

#define DIO_OSG_PARTICLE_PREFIX "osgParticle::"

static inline gboolean dio_osg_class_has_particles(const DioOsgClass *klass)
{
    return g_str_has_prefix(klass->name, DIO_OSG_PARTICLE_PREFIX);
}

/* Turns the kept systems and effects of the whole tree into Particles, where it can. */
void dio_osg_read_particles(DioOsgImport *import);

/* Returns one reference to the stand-in for Particles, or for what is left of an original; NULL for
 * an object that needs none. */
DioObject *dio_osg_replace_particles(DioOsgExport *export, DioObject *object);
/* Takes the value of a @node, and returns it, or that of a Group with the emitters that follow it.
 */
DioOsgValue dio_osg_add_emitters(DioOsgExport *export, DioObject *node, DioOsgValue value);
/* If there are `particles`: moves the systems that stay in the world out from under the transforms
 * of the finished tree of @root, and frees that member. */
void dio_osg_finish_particles(DioOsgExport *export, DioOsgValue *root);
