/* A popover from which one item is picked. A long list can be searched. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_CHOOSER (dio_chooser_get_type())
G_DECLARE_FINAL_TYPE(DioChooser, dio_chooser, DIO, CHOOSER, GtkPopover)

/* What an item stands for. Whoever adds it fills in what it needs. */
typedef struct {
    int number;
    gconstpointer pointer;
    DioObject *object; /* the chooser holds a reference */
} DioChosen;

typedef void (*DioChooserFunc)(gpointer data, const DioChosen *chosen);

/* Add its items, and then call dio_chooser_popup(). @data outlives the anchor. */
DioChooser *dio_chooser_new(DioChooserFunc func, gpointer data);
/* @icon is static, and it and @detail may be NULL. */
void dio_chooser_add(DioChooser *self, const char *icon, const char *label, const char *detail,
                     DioChosen chosen);
/* Described only if it comes to be listed, so that there may be very many. */
void dio_chooser_add_object(DioChooser *self, gpointer object);
/* Ticks the item that was added last. */
void dio_chooser_mark(DioChooser *self);
/* It destroys itself when it closes. */
void dio_chooser_popup(DioChooser *self, GtkWidget *anchor);
