/* The types of this folder. */
#pragma once

void dio_scatter_register_types(void);
