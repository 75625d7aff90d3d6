/* Steps through a long list a page at a time. It hides itself while the list fits on one. */
#pragma once

#include <gtk/gtk.h>

#define DIO_PAGE_SIZE 8

/* @turned is called with @data when the user moves to another page. */
GtkWidget *dio_pager_new(void (*turned)(gpointer data), gpointer data);
/* For items that have no index to go by: it counts them from 1, and a page has @size. */
GtkWidget *dio_pager_new_counting(gsize size, void (*turned)(gpointer data), gpointer data);
/* Returns the index of the first item of the page, which stays within @length. */
gsize dio_pager_set_length(GtkWidget *self, gsize length);
/* Turns to the page of item @index, at the next dio_pager_set_length(). */
void dio_pager_show(GtkWidget *self, gsize index);
