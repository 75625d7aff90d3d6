#include "scene/sim/types.h"

void dio_sim_register_types(void)
{
}
