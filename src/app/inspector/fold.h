/* A heading that folds the box below it. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *widget; /* holds the rest */
    GtkWidget *body;   /* a vertical box for the owner to fill */
    GtkWidget *button, *arrow, *icon, *title, *detail;
    gboolean open;
    gboolean chosen; /* the user has folded or unfolded it */
    void (*toggled)(gpointer data);
    gpointer data;
} DioFold;

/* It starts folded. @toggled is called with @data after the user's click. */
void dio_fold_init(DioFold *self, const char *icon, void (*toggled)(gpointer data), gpointer data);
void dio_fold_set_title(DioFold *self, const char *title, const char *detail);
/* Has no effect once the user has chosen. */
void dio_fold_suggest(DioFold *self, gboolean open);
