/* What the nodes with more to them than children take from their beads. Each function fills the
 * open @record, before it has its @n_children. */
#pragma once

#include "formats/flt/reader.h"

typedef void (*DioFltFillFunc)(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children);

/* kits.c */
gboolean dio_flt_is_animated(const DioFltScope *self, const DioFltBead *group);
void dio_flt_fill_sequence(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                           guint n_children);
void dio_flt_fill_lod(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                      guint n_children);
void dio_flt_fill_switch(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                         guint n_children);
void dio_flt_fill_joint(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                        guint n_children);

/* lights.c */
void dio_flt_fill_light_source(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children);
void dio_flt_fill_light_points(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children);
/* A light point system is a switch around its lights, which share what the second returns. */
void dio_flt_fill_light_switch(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children);
DioOsgRecord *dio_flt_make_light_system(const DioFltBead *bead);
