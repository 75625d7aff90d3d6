/* Building small documents through ordinary edits. Objects are borrowed from the document. */
#pragma once

#include "edit/state/value-edit.h"
#include "scene/state/attributes.h"

gpointer build_root(DioDocument *document);
void build_link(DioDocument *document, gpointer owner, const char *field, gpointer target);
gpointer build_child(DioDocument *document, gpointer owner, const char *field, const DioType *type);
/* A Transform over a Shape with a Box, under @parent. Returns the Transform. */
gpointer build_box(DioDocument *document, gpointer parent);
gpointer build_shape_of(gpointer transform);
DioMaterial *build_material(DioDocument *document, gpointer holder);
/* The material in the holder's own state set, or NULL. */
DioMaterial *build_material_of(gpointer holder);
/* The caller owns the array of the NULL-terminated objects. */
GPtrArray *build_list(gpointer first, ...) G_GNUC_NULL_TERMINATED;
