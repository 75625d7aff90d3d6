/* The popovers in which a user picks the other end of a wire, and the edits that they end in. */
#pragma once

#include "app/editor.h"
#include "edit/animation/scope.h"

/* What is known before the choice. Each function copies what it needs. */
typedef struct {
    DioEditor *editor;
    GtkWidget *anchor;  /* has a layout manager, as a popover's parent must */
    GdkRectangle point; /* in the anchor; all of it where this is empty */
    DioPort port;       /* the end that is known; its object may be NULL */
    gboolean as_source; /* whether that end gives the value */
    gboolean placed;    /* whether a new engine goes to `position` on the canvas */
    DioVec2 position;
    DioPort replaced; /* the end of a wire that the new one stands in for; its object may be NULL */
} DioChoosing;

/* A new engine that fits the port, or with no port any engine. */
void dio_choose_engine(const DioChoosing *choosing);
/* A field or component of @object that fits the port. */
void dio_choose_field(const DioChoosing *choosing, DioObject *object);
/* Wires the port to @other, first asking which component where one of them is a single number. */
void dio_choose_component(const DioChoosing *choosing, DioPort other);
/* Any object in the document, and then its field. */
void dio_choose_other_object(const DioChoosing *choosing);
/* Both ends: a field of the selection or of @scope to drive, and then its source. */
void dio_choose_connection(const DioChoosing *choosing, const DioScope *scope);

/* Gives each object an engine of its own. One that moves with the time starts playback, to be seen.
 */
void dio_editor_drive(DioEditor *editor, DioObject *const *objects, guint n_objects,
                      const DioField *field, const DioType *type);
