/* What a kept system, or an effect with a system of its own, comes to. Reading makes Particles of
 * that, and writing holds it against the Particles that there are. */
#pragma once

#include "formats/osg/particles/private.h"

/* Notes: of Particles, the system that they are of, or TRUE in an effect's own; */
#define DIO_OSG_SYSTEM_NOTE "system"
#define DIO_OSG_EFFECT_NOTE "effect"
/* of a program under something that moves, its matrix when it was read; */
#define DIO_OSG_FRAME_NOTE "frame"
/* of an effect, the file of its texture; and of a node that had no name, the one that it got. */
#define DIO_OSG_PICTURE_NOTE "picture"
#define DIO_OSG_LABEL_NOTE "label"

typedef struct {
    DioObject *site;         /* the emitter or effect */
    DioParticles *particles; /* owned, and in no graph; only an effect's have a state */
    gboolean is_absolute;    /* it emits in the world, wherever it stands */
} DioOsgOutlet;

/* Objects are borrowed, and in the order of their ids. */
typedef struct {
    GArray *outlets;     /* empty if it cannot be mapped */
    GPtrArray *programs; /* and the updaters */
    GPtrArray *shapes;   /* that have the system */
    GPtrArray *nodes;    /* the Particles that have been made of it */
    GHashTable *records; /* owned, by each kept object that was read */
    gboolean is_exact, has_template;
} DioOsgSystemSurvey;

void dio_osg_system_survey_init(DioOsgSystemSurvey *self, DioObject *subject);
void dio_osg_system_survey_clear(DioOsgSystemSurvey *self);

/* Whether @object is kept as, or was made from, an heir of osgParticle's class @ancestor. */
gboolean dio_osg_was_a(gconstpointer object, const char *ancestor);
/* The system of a processor or an effect, or NULL. Borrowed. */
DioObject *dio_osg_find_system(gconstpointer site);
/* Whether something above @node moves. */
gboolean dio_osg_may_move(gconstpointer node);
/* Whether the space that @node stands in is the world, and stays so. */
gboolean dio_osg_stands_in_world(gconstpointer node);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgSystemSurvey, dio_osg_system_survey_clear)
