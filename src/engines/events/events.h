/* Events as fields. An event is an output that holds the time at which something last happened, or
 * DIO_NEVER. A trigger is an input that fires when such a time changes or a switch comes on. */
#pragma once

#include "core/type.h"

/* Events that come together are logged this far apart, so that each has a moment of its own. */
#define DIO_EVENT_GAP 1e-6
/* The grid on which what depends on the past reads inputs that change with the time. Whole frames
 * at 24, 30 and 60 a second, and whole tenths, end where cells end. */
#define DIO_CELLS_A_SECOND 120
/* How far the grid reaches past the last fold, which bounds the work of any one frame. */
#define DIO_MAX_GRID_SECONDS (24 * 3600)
/* What reads on the grid asks to be evaluated this often, so that there is little to catch up. */
#define DIO_LONGEST_REST 60

/* Each starts a descriptor, as DIO_FIELD() does. */

#define DIO_FIELD_EVENT(field_name, Struct, member)                                                \
    DIO_FIELD(field_name, DOUBLE, Struct, member),                                                 \
        .flags = DIO_FIELD_OUTPUT, .unit = DIO_UNIT_SECONDS, .initial = {DIO_NEVER}

#define DIO_FIELD_TRIGGER(field_name, Struct, member)                                              \
    DIO_FIELD(field_name, DOUBLE, Struct, member), .unit = DIO_UNIT_SECONDS, .initial = {DIO_NEVER}

/* Events happen on the timeline, so nothing may drive this clock. */
#define DIO_FIELD_TIMELINE(Struct, member)                                                         \
    DIO_FIELD("time", DOUBLE, Struct, member),                                                     \
        .label = N_("Time"), .tooltip = N_("The timeline’s time"),                                 \
        .flags = DIO_FIELD_TIME | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN, .unit = DIO_UNIT_SECONDS

static inline gboolean dio_field_is_event(const DioField *self)
{
    return self->initial[0] == DIO_NEVER && (self->flags & DIO_FIELD_OUTPUT);
}

static inline gboolean dio_field_is_trigger(const DioField *self)
{
    return self->initial[0] == DIO_NEVER && !(self->flags & DIO_FIELD_OUTPUT);
}

/* How many of the elements of @array, each of which starts with its time, are at or before @time.
 */
static inline guint dio_count_until(GArray *array, double time)
{
    const gsize size = g_array_get_element_size(array);
    guint low = 0, high = array->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (*(const double *) (gconstpointer) (array->data + middle * size) <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
