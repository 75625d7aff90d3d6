/* The list of what an output loses. Writers add to it through formats/export/output.h. */
#pragma once

#include "formats/export/output.h"

void dio_output_init_losses(DioOutput *self);
/* Adds what no writer has to remember to the losses that it noted. */
void dio_output_complete_losses(DioOutput *self);
void dio_output_report_losses(const DioOutput *self, DioProblems *losses);
/* Moves those of a branch's output to its conversion. The optional @lines gets a copy of each. */
void dio_output_hand_up_losses(DioOutput *self, GPtrArray *lines);

/* The scene's `crs-origin` as "1, 2, 3", for the caller to free; NULL if it has no `crs`. */
char *dio_output_format_origin(const DioOutput *self);
/* For a format that can hold the scene's place only as a remark: says where that is. */
void dio_output_lose_place(DioOutput *self);
