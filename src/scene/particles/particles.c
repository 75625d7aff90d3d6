#include "scene/particles/forces.h"
#include "scene/particles/private.h"

#include <glib/gi18n-lib.h>

const DioType dio_particles_type = {
    DIO_TYPE("Particles", DioParticles, &dio_node_type),
    .label = N_("Particles"),
    .description = N_("Smoke, fire, sparks, spray, rain or a trail"),
    .icon = "dio-particles-symbolic",
    .fields = dio_particles_fields,
    .klass = &(const DioNodeClass){0},
};

void dio_particles_register_types(void)
{
    const DioType *const types[] = {&dio_particles_type, &dio_acceleration_type, &dio_drag_type,
                                    &dio_damping_type,   &dio_attractor_type,    &dio_blast_type,
                                    &dio_obstacle_type};

    for (guint i = 0; i < G_N_ELEMENTS(types); i++)
        dio_type_register(types[i]);
}
