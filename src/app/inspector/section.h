/* One part of the selection in the inspector: a heading, who shares it, a preview and a form. It
 * serves one type, and is used again for other objects of that type. */
#pragma once

#include "app/editor.h"
#include "edit/state/parts.h"

typedef struct DioSectionView DioSectionView;

/* It lives as long as its widget. */
DioSectionView *dio_section_view_new(DioEditor *editor, const DioType *type);
GtkWidget *dio_section_view_get_widget(const DioSectionView *self);
const DioType *dio_section_view_get_type(const DioSectionView *self);
/* Takes its own references. @part is among the parts of @subjects; NULL hides the section. @path
 * is the primary selection's, or NULL. */
void dio_section_view_bind(DioSectionView *self, const DioSubjectPart *part, GPtrArray *subjects,
                           DioPath *path);
/* With @view_only, just what depends on the camera. */
void dio_section_view_refresh(DioSectionView *self, gboolean view_only);
