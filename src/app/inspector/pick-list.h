/* A popover from which one item is picked. A long list can be searched. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_PICK_LIST (dio_pick_list_get_type())
G_DECLARE_FINAL_TYPE(DioPickList, dio_pick_list, DIO, PICK_LIST, GtkPopover)

/* What an item stands for. Whoever adds it fills in what it needs. */
typedef struct {
    int number;
    gconstpointer pointer;
    DioObject *object; /* the list holds a reference */
} DioPicked;

typedef void (*DioPickListFunc)(gpointer data, const DioPicked *chosen);

/* Add its items, and then call dio_pick_list_popup(). @data outlives the anchor. */
DioPickList *dio_pick_list_new(DioPickListFunc func, gpointer data);
/* @icon is static, and it and @detail may be NULL. */
void dio_pick_list_add(DioPickList *self, const char *icon, const char *label, const char *detail,
                       DioPicked chosen);
/* Described only if it comes to be listed, so that there may be very many. */
void dio_pick_list_add_object(DioPickList *self, gpointer object);
/* Every object of @type in @document, those with names first. @current, if given, is ticked. */
void dio_pick_list_add_all(DioPickList *self, DioDocument *document, const DioType *type,
                           gconstpointer current);
/* The same for all that a Texture can show. */
void dio_pick_list_add_cameras(DioPickList *self, DioDocument *document, gconstpointer current);
/* Ticks the item that was added last. */
void dio_pick_list_mark(DioPickList *self);
/* Lists the item that was added last even when nothing matches. */
void dio_pick_list_set_fallback(DioPickList *self);
/* It destroys itself when it closes. */
void dio_pick_list_popup(DioPickList *self, GtkWidget *anchor);

/* The same a frame later, when the menu that led here has given up the focus and @anchor has a
 * place. The list has a search entry however short it is. */
void dio_pick_list_popup_soon(DioPickList *self, GtkWidget *anchor);
/* The same near the top of the editor's window, for a command. */
void dio_pick_list_popup_in_window(DioPickList *self, DioEditor *editor);
