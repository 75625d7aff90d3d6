#include "formats/export/holdings.h"
#include "formats/osg/particles/private.h"

static gboolean is_around_eye(DioOsgExport *export, DioObject *object)
{
    return ((DioParticles *) object)->space == DIO_PARTICLES_AROUND_EYE;
}

/* The other classes are kept at first: see particles.h. */
const DioOsgMapping dio_osg_particle_mappings[] = {
    {OSG_PARTICLE("PrecipitationEffect"), &dio_particles_type, .read = dio_osg_read_precipitation,
     .write = dio_osg_write_precipitation, .fits = is_around_eye},
    {"osg::Group", &dio_particles_type, .write = dio_osg_write_particles},
    {NULL},
};

static gboolean has_shape(const DioObject *object, const DioField *field)
{
    const DioParticles *self = (const DioParticles *) object;

    return self->emission.shape != DIO_EMITTER_LINE ||
           (self->points && g_bytes_get_size(self->points) > sizeof(DioVec3));
}

static gboolean bursts(const DioObject *object, const DioField *field)
{
    return ((const DioParticles *) object)->emission.burst < DIO_NEVER;
}

/* Reading gives each its own, which nobody chose. */
static gboolean was_read(const DioObject *object, const DioField *field)
{
    return dio_object_get_foreign_properties(object) != NULL;
}

const DioHolding dio_osg_particle_holdings[] = {
    {&dio_particles_type,
     "emitting rate lifetime speed tilt heading center size sizes color colors opacities "
     "form forces burst space source spacing start duration period head-start angle spin-* order "
     "scaled across up columns rows last-tile"},
    {&dio_particles_type, "shape", .test = has_shape},
    {&dio_particles_type, "radius sector", "shape=disc"},
    {&dio_particles_type, "extent", "shape=box"},
    {&dio_particles_type, "points", "shape=line"},
    {&dio_particles_type, "burst-count", .test = bursts},
    {&dio_particles_type, "seed", .test = was_read},
    {&dio_particle_force_type, "enabled"},
    {&dio_acceleration_type, "*"},
    {&dio_drag_type, "*"},
    {&dio_damping_type, "*"},
    {&dio_attractor_type, "*"},
    {&dio_blast_type, "*"},
    {&dio_obstacle_type, "effect shape center"},
    {&dio_obstacle_type, "normal", "shape=plane,disc"},
    {&dio_obstacle_type, "radius", "shape=disc,sphere"},
    {&dio_obstacle_type, "across along", "shape=rectangle,triangle"},
    {&dio_obstacle_type, "extent", "shape=box"},
    {&dio_obstacle_type, "bounce friction slip", "effect=bounce"},
    {&dio_obstacle_type, "tests", "effect"},
    {NULL},
};
