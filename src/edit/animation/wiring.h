/* Making engines that suit a field, and naming the ends of wires for people. */
#pragma once

#include "edit/edit.h"

/* Whether the field may be wired and its object has an id, which a link's data has not. */
gboolean dio_port_can_be_driven(DioPort self);
/* Whether it is a whole field with components that can be wired by themselves. */
gboolean dio_port_has_parts(DioPort self);
/* Whether a wire between the two must say which component it means: one is a single number. */
gboolean dio_port_needs_part(DioPort self, DioPort other);
/* "Translation Z". The caller frees it. */
char *dio_port_get_label(DioPort self);
/* An unnamed material or geometry takes the name of the node that has it. The caller frees it. */
char *dio_object_get_title(gconstpointer self);
/* "Arm › Translation Z". The caller frees it. */
char *dio_port_get_title(DioPort self);
/* The value in effect, in a few characters. The caller frees it. */
char *dio_port_get_value_text(DioPort self);

typedef struct {
    const DioType *type;
    const DioField *field; /* the output or input that would be wired */
    gboolean converts;     /* it fits only through a conversion */
} DioEngineFit;

/* The engines that can drive @port, or with @as_source that it can drive, best first. With no
 * @port, every engine. The caller owns the array of DioEngineFit. */
GArray *dio_engines_that_fit(const DioPort *port, gboolean as_source);

/* Each of these is one undo step, and returns the new engine, borrowed, or NULL. */
gpointer dio_edit_add_engine(DioDocument *self, const DioType *type);
/* The engine is typed for @target, starts from its value, and replaces any wire that ends there;
 * an effect takes that wire as its `before`. */
gpointer dio_edit_drive(DioDocument *self, DioPort target, const DioType *type, GError **error);
gpointer dio_edit_feed(DioDocument *self, DioPort source, const DioType *type, GError **error);

/* Connects as the user means it. An event's time is of no use to a colour or a switch, so there the
 * event triggers a new Fade, Toggle, Counter or TypeText that drives @target. One undo step. */
gboolean dio_edit_wire(DioDocument *self, DioPort source, DioPort target, GError **error);

/* Breaks the wires to the field and its components. Their sources stay. */
void dio_edit_disconnect_field(DioDocument *self, gpointer object, const DioField *field);
/* Deletes an engine. Any other object only loses its wires. */
gboolean dio_edit_remove_from_wiring(DioDocument *self, gpointer object, GError **error);
