#include "scene/scatter/types.h"

#include "scene/scatter/scatter.h"

void dio_scatter_register_types(void)
{
    dio_type_register(&dio_scatter_type);
}
