/* Objects as boxes with a row for each port, and where they stand: what the canvas draws. */
#pragma once

#include "edit/animation/scope.h"

#define DIO_BOX_WIDTH 184
#define DIO_BOX_TITLE 24
#define DIO_BOX_ROW 18

typedef struct {
    DioObject *object; /* owned */
    GArray *rows;      /* of DioPort: the outputs, and then the other fields */
    gboolean has_more; /* fields that only an expanded box shows */
    DioVec2 position;  /* of the top left corner */
    DioVec2 automatic; /* the position while none is saved */
    guint rank;        /* its index among the boxes */
    gboolean selected, expanded;
    GArray *opened; /* of DioPort: rows asked for, and with a component, that field's components */
} DioDiagramBox;

typedef struct {
    GPtrArray *boxes; /* from back to front */
    GHashTable *by_object;
} DioDiagram;

DioDiagram *dio_diagram_new(void);
void dio_diagram_free(DioDiagram *self);

/* Makes it show @scope. Boxes that stay keep their place and state, and new ones go beside what
 * they are wired to. Returns whether any box is new. */
gboolean dio_diagram_update(DioDiagram *self, const DioScope *scope);
/* The object's box, which is made at @position if there is none. Borrowed. */
DioDiagramBox *dio_diagram_add(DioDiagram *self, gpointer object, DioVec2 position);
/* Forgets the automatic positions, and places those boxes anew. */
void dio_diagram_lay_out(DioDiagram *self);
/* Whether some wire runs from right to left. */
gboolean dio_diagram_runs_backwards(const DioDiagram *self);
/* Until dio_edit_place_boxes() saves that, the next update moves them back. */
void dio_diagram_move_selected(DioDiagram *self, DioVec2 offset);

/* Borrowed until the next update, or NULL. */
DioDiagramBox *dio_diagram_find(const DioDiagram *self, gconstpointer object);
DioDiagramBox *dio_diagram_pick(const DioDiagram *self, DioVec2 point);
/* FALSE when it is empty. */
gboolean dio_diagram_get_extent(const DioDiagram *self, DioVec2 *min, DioVec2 *max);
/* Where a wire leaves or reaches @port. FALSE if its object has no box. */
gboolean dio_diagram_locate(const DioDiagram *self, DioPort port, gboolean as_source, DioVec2 *out);

double dio_diagram_box_get_height(const DioDiagramBox *self);
/* Works out the rows again, after `expanded` has changed. */
void dio_diagram_box_refresh(DioDiagramBox *self);
/* Gives @port's field a row, or with a component rows for its components too. */
void dio_diagram_box_open(DioDiagramBox *self, DioPort port);
void dio_diagram_box_toggle_components(DioDiagramBox *self, const DioField *field);

/* Saves the position of the selected boxes, as one undo step. */
gboolean dio_edit_place_boxes(DioDocument *self, const DioDiagram *diagram, GError **error);
gboolean dio_edit_place_object(DioDocument *self, gpointer object, DioVec2 position,
                               GError **error);
/* Clears every box's saved position, and lays the diagram out. */
gboolean dio_edit_tidy_diagram(DioDocument *self, DioDiagram *diagram, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioDiagram, dio_diagram_free)
