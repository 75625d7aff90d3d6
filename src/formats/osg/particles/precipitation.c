/* PrecipitationEffect, and particles around the eye. */
#include "formats/osg/particles/private.h"

#include <glib/gi18n-lib.h>

/* OpenSceneGraph fills about so many layers of cells, and has room for this many in each cell. */
#define N_LAYERS 3
#define CELL_CAPACITY 1024.0
/* The mean opacity of its round spot, which is a plain square here. */
#define COVER (G_PI / 12)
/* The note of one whose state was not in its file. */
#define STATELESS_NOTE "stateless"

static double get(const DioOsgRecord *record, const char *name)
{
    return dio_osg_record_get_number(record, name);
}

static void set_fields(const DioOsgRecord *record, DioParticles *self)
{
    const DioVec3 cell = dio_osg_get_vec3(record, "CellSize");
    const double fall = get(record, "ParticleSpeed"), width = 2 * get(record, "NearTransition");
    const DioVec3 velocity =
        dio_vec3_add(dio_osg_get_vec3(record, "Wind"), dio_vec3(0, 0, -fabs(fall)));
    const double speed = dio_vec3_length(velocity);
    const double density =
        fmin(get(record, "MaximumParticleDensity"), CELL_CAPACITY / (cell.x * cell.y * cell.z));
    const double tilt = DIO_DEGREES(atan2(hypot(velocity.x, velocity.y), velocity.z));
    const double heading = DIO_DEGREES(atan2(velocity.y, velocity.x));
    const DioOsgValue *color = dio_osg_record_get(record, "ParticleColor");
    DioEmission *emission = &self->emission;

    self->space = DIO_PARTICLES_AROUND_EYE;
    emission->shape = DIO_EMITTER_BOX;
    emission->extent = dio_vec3(width, width, N_LAYERS * cell.z);
    emission->speed = (DioVec2){speed, speed};
    emission->tilt = (DioVec2){tilt, tilt};
    emission->heading = (DioVec2){heading, heading};
    self->head_start = self->lifetime;
    emission->rate = density * width * width * emission->extent.z / self->lifetime;
    self->size = get(record, "ParticleSize");
    /* A drop is smeared over the way that it goes in a frame. */
    self->up = dio_vec3(0, 1 + speed / DIO_OSG_FRAME_RATE / self->size, 0);
    self->color =
        (DioColor){dio_osg_value_number(color, 0), dio_osg_value_number(color, 1),
                   dio_osg_value_number(color, 2), dio_osg_value_number(color, 3) * COVER};
    dio_osg_settle(self);
}

void dio_osg_read_precipitation(DioOsgImport *import, DioOsgFrame *frame)
{
    set_fields(frame->record, (DioParticles *) frame->object);
    if (dio_object_get_state_set(frame->object))
        return;

    g_autoptr(DioObject) state = dio_osg_new_particle_state(NULL);
    dio_osg_adopt(import, state);
    dio_object_link(frame->object, "state", state);
    dio_osg_note(frame, STATELESS_NOTE, dio_osg_number(TRUE));
}

/* Halfway through the life of one that sets off in the middle of each range. */
static DioVec3 find_velocity(const DioParticles *self)
{
    const DioEmission *emission = &self->emission;
    const double tilt = DIO_RADIANS(emission->tilt.x + emission->tilt.y) / 2;
    const double heading = DIO_RADIANS(emission->heading.x + emission->heading.y) / 2;
    const double sideways = fabs(emission->heading.y - emission->heading.x) < 360 ? sin(tilt) : 0;
    const double step = self->lifetime / 2 / 100;
    DioVec3 velocity =
        dio_vec3_scale(dio_vec3(sideways * cos(heading), sideways * sin(heading), cos(tilt)),
                       (emission->speed.x + emission->speed.y) / 2);

    for (guint i = 0; i < 100 * self->forces.length; i++) {
        const DioParticleForce *force = dio_links_target(&self->forces, i % self->forces.length);
        const DioAcceleration *push = (const DioAcceleration *) force;
        const DioAirDrag *drag = (const DioAirDrag *) force;

        if (force->object.type == &dio_acceleration_type && force->enabled &&
            push->target == DIO_ACTS_ON_MOTION) {
            velocity = dio_vec3_add(velocity, dio_vec3_scale(push->acceleration, step));
        } else if (force->object.type == &dio_drag_type && force->enabled) {
            const DioVec3 through = dio_vec3_sub(velocity, drag->wind);
            const double loss = (drag->linear + drag->quadratic * dio_vec3_length(through)) * step;

            velocity = dio_vec3_sub(velocity, dio_vec3_scale(through, MIN(loss, 1)));
        }
    }
    return velocity;
}

static void set_properties(const DioParticles *self, DioOsgRecord *record)
{
    const DioVec3 extent = self->emission.extent, velocity = find_velocity(self);
    const double volume = fmax(extent.x * extent.y * extent.z, 1e-9);
    const double density =
        self->emission.emitting ? self->emission.rate * self->lifetime / volume : 0;
    const double reach = fmax((extent.x + extent.y) / 4, 0.1),
                 height = fmax(extent.z / N_LAYERS, 0.1);
    const double cell =
        fmin(sqrt(CELL_CAPACITY * 0.99 / (fmax(density, 1e-9) * height)), reach / 2);
    const double fall = fmin(velocity.z, -0.01);
    const DioColor color = self->color;

    dio_osg_record_set(record, "Wind",
                       dio_osg_vec3(dio_vec3(velocity.x, velocity.y, velocity.z - fall)));
    dio_osg_record_set(record, "ParticleSpeed", dio_osg_number(fall));
    /* A streak's size is its length. */
    dio_osg_record_set(record, "ParticleSize",
                       dio_osg_number(self->form == DIO_PARTICLE_STREAK ? 0.02 : self->size));
    dio_osg_record_set(
        record, "ParticleColor",
        dio_osg_numbers((double[]){color.r, color.g, color.b, fmin(color.a / COVER, 1)}, 4));
    dio_osg_record_set(record, "MaximumParticleDensity", dio_osg_number(density));
    dio_osg_record_set(record, "CellSize", dio_osg_vec3(dio_vec3(cell, cell, height)));
    dio_osg_record_set(record, "NearTransition", dio_osg_number(reach));
    dio_osg_record_set(record, "FarTransition", dio_osg_number(reach));
}

/* It draws by uniforms in a state of its own making, which one from a file replaces. */
void dio_osg_write_precipitation(DioOsgExport *export, DioOsgJob *job)
{
    g_autoptr(DioObject) given = dio_object_new(&dio_particles_type);
    g_autoptr(DioObject) state = dio_osg_new_particle_state(NULL);
    const gboolean was_stateless = dio_osg_has_kept(job->object, STATELESS_NOTE);

    set_fields(job->record, (DioParticles *) given);

    const gboolean is_same =
        dio_osg_are_alike(job->object, given) &&
        (!was_stateless || dio_osg_are_alike(dio_object_get_state_set(job->object), state));
    if (was_stateless || !is_same)
        dio_osg_record_reset(job->record, "StateSet");
    if (is_same)
        return;
    set_properties((DioParticles *) job->object, job->record);
    dio_osg_export_lose(export, job->object,
                        _("it becomes OpenSceneGraph’s own rain, with its speed, density, size and "
                          "colour"));
}
