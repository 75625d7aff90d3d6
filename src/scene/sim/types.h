/* The types of this folder. */
#pragma once

void dio_sim_register_types(void);
