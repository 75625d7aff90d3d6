/* What a bead says that is not drawn: its name, its comments, and the codes that a simulator reads,
 * which become user data. */
#pragma once

#include "formats/flt/reader.h"

/* Adds the comments and the codes to those of @record. */
void dio_flt_annotate(DioOsgRecord *record, const DioFltBead *bead);
/* Takes over from dio_flt_begin() for the node that stands for @bead, and gives it all three. */
DioOsgRecord *dio_flt_begin_labelled(const DioFltScope *self, const char *klass,
                                     const DioFltBead *bead);
void dio_flt_add_user_value(DioOsgRecord *record, const char *key, const char *value);

/* Appends bytes that are equal for beads whose comments and codes are. */
void dio_flt_sign_annotations(const DioFltBead *bead, GString *out);
/* What matters of a face's name: nothing of one that a modeller made up, such as “p12” or
 * “hull_f7”, and no number at its end if it is @one_of_many. The caller frees it. */
char *dio_flt_get_true_name(const DioFltBead *face, gboolean one_of_many);
