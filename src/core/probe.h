/* Reads some fields as they are at other times, recomputing only what they are made from. It may be
 * used inside evaluate(), on the object's own inputs. Nothing may be edited while it lives. */
#pragma once

#include "core/wire.h"

typedef struct DioProbe DioProbe;

/* The ports' objects are in one graph; their components do not matter. */
DioProbe *dio_probe_new(const DioPort *ports, guint n_ports);
/* The same for all that can change in @objects, which are in one graph: their driven fields, and
 * what they compute from the time. Not for use inside evaluate(). */
DioProbe *dio_probe_new_for_objects(const GPtrArray *objects);
/* Afterwards the ports' fields, read directly or by dio_object_peek(), are those of global @time.
 */
void dio_probe_seek(DioProbe *self, double time);
/* Puts the values of the present back. */
void dio_probe_free(DioProbe *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioProbe, dio_probe_free)
