#include "scene/scatter/types.h"

void dio_scatter_register_types(void)
{
}
