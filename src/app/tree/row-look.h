/* What a row of the tree shows, and how that is drawn. GTK keeps 200 rows however few are in sight.
 * Drawn rows cost nothing there, where labels and images would all be laid out after each edit. */
#pragma once

#include "app/tree/tree-model.h"

#define DIO_ROW_MIN_WIDTH 140

typedef enum {
    DIO_ROW_NOTHING,
    DIO_ROW_EXPANDER,
    DIO_ROW_ICON,
    DIO_ROW_NAME,
    /* The badges. */
    DIO_ROW_SHARED,
    DIO_ROW_DRIVEN,
    DIO_ROW_STATE,
    DIO_ROW_WAITING,
    DIO_ROW_PROBLEM,
    /* The switches, which also show while the pointer is on the row. */
    DIO_ROW_LOCKED,
    DIO_ROW_HIDDEN,
    DIO_N_ROW_PARTS,
    /* Marks that have no place of their own. */
    DIO_ROW_EXPANDED,
    DIO_ROW_FAINT,
} DioRowPart;

typedef struct {
    char *name;
    const char *icon;
    const DioType *type;
    guint n_users;
    int indent;  /* in pixels */
    guint marks; /* 1 << part */
} DioRowLook;

/* @path is the one at @row of @model. */
void dio_row_look_init(DioRowLook *self, DioTreeModel *model, guint row, const DioPath *path);
void dio_row_look_clear(DioRowLook *self);
gboolean dio_row_look_equal(const DioRowLook *a, const DioRowLook *b);

static inline gboolean dio_row_look_has(const DioRowLook *self, DioRowPart part)
{
    return (self->marks >> part & 1) != 0;
}

/* Its badges and switches in words. The caller frees it. */
char *dio_row_look_describe(const DioRowLook *self);

/* In pixels. */
int dio_row_get_indent(const DioPath *path);

/* The rest take the @widget that it fills, for its size, font and colour. */

/* With @renaming it stops after the icon. */
void dio_row_look_snapshot(const DioRowLook *self, GtkWidget *widget, DioRowPart hovered,
                           gboolean renaming, GtkSnapshot *snapshot);
/* Where nothing else is, the name. */
DioRowPart dio_row_look_pick(const DioRowLook *self, GtkWidget *widget, double x);
/* Borrowed, or NULL. */
const char *dio_row_look_get_tooltip(const DioRowLook *self, GtkWidget *widget, DioRowPart part);
GtkAllocation dio_row_look_get_entry_place(const DioRowLook *self, GtkWidget *widget);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioRowLook, dio_row_look_clear)
