/* A change to part of a value, which leaves the rest as it is on each object that it is made to. */
#pragma once

#include "edit/edit.h"
#include "edit/state/number-edit.h"

typedef enum {
    DIO_VALUE_EDIT_REPLACE,   /* by @value */
    DIO_VALUE_EDIT_COMPONENT, /* @number applies to component @part */
    DIO_VALUE_EDIT_KEY,       /* key @part of a table, or that bit of a mask, becomes @choice */
    DIO_VALUE_EDIT_RESET,     /* to the default; only through dio_edit_values() */
    DIO_VALUE_EDIT_INSERT,    /* a copy of the element before @element, or a zero, at @element */
    DIO_VALUE_EDIT_REMOVE,    /* @element */
} DioValueEditKind;

typedef struct {
    DioValueEditKind kind;
    const DioValue *value;
    guint part, choice;
    DioNumberEdit number;
    gboolean in_array; /* it is @element that is replaced, or whose component changes */
    gsize element;
} DioValueEdit;

/* Changes @value, which the caller owns. An array too short for the edit stays as it is. */
void dio_value_edit_apply(const DioValueEdit *self, DioRange range, DioValue *value);

/* Edits what the user sees of @field on each of @objects, as one step. Objects whose variant is of
 * another kind than the first one's are passed over. */
gboolean dio_edit_values(DioDocument *self, const GPtrArray *objects, const DioField *field,
                         const DioValueEdit *edit, GError **error);

/* A bit for each component in which values differ; all of them for what has no components. */
typedef guint32 DioMixed;
#define DIO_MIXED_ALL G_MAXUINT32

/* Peeks at the first object's effective value, and says where the others differ from it. */
DioMixed dio_objects_peek(const GPtrArray *objects, const DioField *field, DioValue *out);
gboolean dio_objects_are_default(const GPtrArray *objects, const DioField *field);

/* An empty array that owns a reference to each object in it. */
GPtrArray *dio_objects_new(void);
/* The same with one object. */
GPtrArray *dio_objects_new_one(gpointer object);
/* The same with the objects of @borrowed. */
GPtrArray *dio_objects_new_from(const GPtrArray *borrowed);
/* Either may be NULL. */
gboolean dio_objects_equal(const GPtrArray *a, const GPtrArray *b);

/* How an edit from a control relates to the ones before it. */
typedef enum {
    DIO_PHASE_ONCE,   /* starts an undo step */
    DIO_PHASE_MORE,   /* joins the control's last step, if nothing came between */
    DIO_PHASE_DRAG,   /* part of a drag, which one of the next two ends; they bring no edit */
    DIO_PHASE_FINISH, /* the drag is one step */
    DIO_PHASE_CANCEL, /* the drag is undone */
} DioEditPhase;

/* Turns one control's inputs into transactions. It starts zeroed. */
typedef struct {
    gboolean dragging;
    guint serial;
} DioGesture;

/* Call these around the handling of each input. */
void dio_gesture_begin(DioGesture *self, DioDocument *document, DioEditPhase input,
                       const char *label);
void dio_gesture_end(DioGesture *self, DioDocument *document, DioEditPhase input,
                     gboolean succeeded);
