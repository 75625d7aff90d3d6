/* Connections between fields. A change pushes dirty marks downstream; values are pulled. */
#pragma once

#include "core/object.h"

#define DIO_WHOLE (-1)

/* One end of a wire: a field, or one component of it. Borrows the object. */
typedef struct {
    DioObject *object;
    const DioField *field;
    int component; /* or DIO_WHOLE */
} DioPort;

/* Read-only outside core; it lives until it is disconnected. */
typedef struct DioWire DioWire;
struct DioWire {
    DioPort source, target;
    DioWire *next_in;                 /* into the same object */
    DioWire *previous_out, *next_out; /* out of the same object */
    struct DioInput *input;
};

/* The whole of the field @name, which must exist. */
DioPort dio_port(gpointer object, const char *name);
gboolean dio_port_equal(DioPort a, DioPort b);
/* The kind that flows through it: a component is a double. */
DioKind dio_port_get_kind(DioPort self);
/* Parses "OBJECT.FIELD" or "OBJECT.FIELD.COMPONENT", where OBJECT is an id or a unique name. */
gboolean dio_port_parse(const DioGraph *graph, const char *text, DioPort *out, GError **error);
/* Its two halves. The first returns OBJECT, which the caller frees, and points @rest after its dot.
 */
char *dio_port_split(const DioGraph *graph, const char *text, const char **rest, GError **error);
gboolean dio_port_parse_field(gpointer object, const char *text, DioPort *out, GError **error);
/* As dio_port_parse(), where OBJECT must be an id, as in files. */
gboolean dio_port_parse_id(const DioGraph *graph, const char *text, DioPort *out, GError **error);
/* "id.field.component", as in files. The caller frees it. */
char *dio_port_to_id(DioPort self);
/* The same with the object's name where it has one, for people. */
char *dio_port_describe(DioPort self);

gboolean dio_field_can_be_source(const DioField *self);
gboolean dio_field_can_be_driven(const DioField *self);

/* Whether the fields may be wired and the kinds convert. Does not look for cycles. */
gboolean dio_wire_fits(DioPort source, DioPort target, GError **error);
/* The same, and refuses a cycle, naming its fields. */
gboolean dio_wire_may_connect(DioPort source, DioPort target, GError **error);
/* Both objects are in one graph, the wire is allowed, and none ends at @target yet. Wires to
 * components apply on top of a wire to the whole field. Returns the wire, borrowed. */
DioWire *dio_wire_connect(DioPort source, DioPort target);
/* Frees the wire. A field with no wire left has its authored value again. */
void dio_wire_disconnect(DioWire *self);
/* For readers, which connect first and ask once: disconnects one wire of each cycle among
 * @graph's, after passing it to @report. */
void dio_wire_break_cycles(DioGraph *graph, void (*report)(const DioWire *wire, gpointer data),
                           gpointer data);

/* The wire that ends exactly at @target, or NULL. */
DioWire *dio_wire_find(DioPort target);
/* The first of the wires that end at, or start from, any field of the object. */
DioWire *dio_object_get_wires_in(gconstpointer self);
DioWire *dio_object_get_wires_out(gconstpointer self);
/* Copies of all those, which outlast disconnecting. The caller owns the array of DioWire. */
GArray *dio_object_list_wires(gconstpointer self);
/* Whether a wire ends at @field or one of its components. */
gboolean dio_object_is_driven(gconstpointer self, const DioField *field);
