/* Adding sensors and sounds, and finding the events to wire. */
#pragma once

#include "edit/edit.h"

/* Puts a new node of @type inside the thing @at, which a sensor then watches, and selects it.
 * A sensor for dragging is wired to that thing's Transform. One undo step. */
gboolean dio_edit_add_companion(DioDocument *self, DioPath *at, const DioType *type,
                                GError **error);

/* Adds a sensor of @type to the root, selects it, and wires its first event to @target. One undo
 * step. */
gboolean dio_edit_wire_new_sensor(DioDocument *self, const DioType *type, DioPort target,
                                  GError **error);

/* Whether @wire brings a Transform's whole field from the sensor that drags it. Editing that field
 * then means editing the sensor's `offset`. */
gboolean dio_wire_is_dragged(const DioWire *wire);

/* The document's events, those of sensors first. The caller owns the array of DioPort. */
GArray *dio_list_events(DioDocument *document);
