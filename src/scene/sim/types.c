#include "scene/sim/types.h"

#include "scene/sim/dof.h"
#include "scene/sim/light-points.h"
#include "scene/sim/multi-switch.h"

void dio_sim_register_types(void)
{
    dio_type_register(&dio_dof_type);
    dio_type_register(&dio_multi_switch_type);
    dio_type_register(&dio_light_points_type);
    dio_type_register(&dio_light_system_type);
}
