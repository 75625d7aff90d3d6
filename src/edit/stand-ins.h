/* What copied nodes follow but leave behind, such as their joints. On the clipboard each is an
 * object outside the tree, with the id of the original and a name that tells its document. */
#pragma once

#include "edit/clone.h"

/* Makes @copy stand for @original, which @document shows. */
void dio_stand_in_mark(DioObject *copy, DioDocument *document, const DioObject *original);
gboolean dio_object_is_stand_in(const DioObject *self);
/* Has @clone use the original, if @document holds it. A list of joints from another document is
 * emptied, since a mesh that followed only some of them would be torn. */
void dio_stand_in_resolve(DioObject *self, DioDocument *document, DioClone *clone);
/* What pasting @scene into @document would lose, translated and static; or NULL. */
const char *dio_stand_ins_describe_loss(DioScene *scene, DioDocument *document);
