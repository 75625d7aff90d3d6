/* A row for each field of a type. Advanced fields at their defaults wait behind a button, those
 * that do not apply are left out, each group folds, and no row is made before it shows. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_FORM (dio_form_get_type())
G_DECLARE_FINAL_TYPE(DioForm, dio_form, DIO, FORM, GtkBox)

GtkWidget *dio_form_new(DioEditor *editor, const DioType *type);
const DioType *dio_form_get_object_type(DioForm *self);
/* Takes a reference to @objects, which owns them and is not empty; or NULL. The same objects again
 * disturb nothing. Refresh the form afterwards. */
void dio_form_set_objects(DioForm *self, GPtrArray *objects);
/* The same for one object, or NULL. */
void dio_form_set_object(DioForm *self, gpointer object);
void dio_form_refresh(DioForm *self);
