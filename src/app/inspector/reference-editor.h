/* The control for a reference field: it follows, reassigns, counts users and makes unique. A list
 * unfolds into pages of links, each with its own data, or with its target's fields where the list
 * is DIO_FIELD_IN_PLACE. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_REFERENCE_EDITOR (dio_reference_editor_get_type())
G_DECLARE_FINAL_TYPE(DioReferenceEditor, dio_reference_editor, DIO, REFERENCE_EDITOR, GtkBox)

/* Keeps *@view, which is NULL or a child of @box, showing the @data of a link, which may be NULL.
 */
typedef void (*DioLinkDataFunc)(DioEditor *editor, GtkWidget *box, GtkWidget **view,
                                DioObject *data);

/* What needs more room goes into @drawer, a vertical box that lives as long as the editor. */
GtkWidget *dio_reference_editor_new(DioEditor *editor, const DioField *field, GtkWidget *drawer);
/* Without it, a list shows no data of its links. */
void dio_reference_editor_show_link_data(DioReferenceEditor *self, DioLinkDataFunc show);
/* Takes a reference to @owners, which owns them and is not empty; or NULL. */
void dio_reference_editor_set_owners(DioReferenceEditor *self, GPtrArray *owners);
void dio_reference_editor_refresh(DioReferenceEditor *self);

/* "Shared by 3", with Make Unique beside it; @make_unique is called with @data. */
GtkWidget *dio_sharing_new(GCallback make_unique, gpointer data);
/* It is hidden below two users. */
void dio_sharing_set(GtkWidget *self, guint n_users, gboolean can_make_unique);
