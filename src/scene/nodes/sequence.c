#include "scene/nodes/sequence.h"

#include <glib/gi18n-lib.h>

static const DioField use_fields[] = {
    {DIO_FIELD("duration", DOUBLE, DioSequenceUse, duration), .label = N_("Duration"),
     .tooltip = N_("How long this child shows"), .unit = DIO_UNIT_SECONDS, .initial = {1},
     .hard = {0, G_MAXDOUBLE}},
    {0},
};

const DioType dio_sequence_use_type = {
    DIO_TYPE("SequenceUse", DioSequenceUse, &dio_use_type),
    .label = N_("Sequence Use"),
    .description = N_("How long a child of a sequence shows"),
    .icon = "dio-sequence-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioChoice loops[] = {
    {"loop", N_("Loop")},
    {"swing", N_("Swing")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("time", DOUBLE, DioSequence, time), .label = N_("Time"),
     .tooltip = N_("The global time, unless something drives it"), .unit = DIO_UNIT_SECONDS,
     .flags = DIO_FIELD_TIME},
    {DIO_FIELD("start", DOUBLE, DioSequence, start), .label = N_("Start"),
     .tooltip = N_("When the first child begins"), .unit = DIO_UNIT_SECONDS},
    {DIO_FIELD("playing", BOOL, DioSequence, playing), .label = N_("Playing"),
     .tooltip = N_("Off, it stays on the first child"), .initial = {TRUE}},
    {DIO_FIELD("loop", ENUM, DioSequence, loop), .label = N_("Loop"),
     .tooltip = N_("Start over, or go back and forth"), .choices = loops},
    {DIO_FIELD("first", INT, DioSequence, first), .label = N_("First"),
     .tooltip = N_("The child to begin with, from 0; −1 is the last"), .hard = {-1, G_MAXINT32}},
    {DIO_FIELD("last", INT, DioSequence, last), .label = N_("Last"),
     .tooltip = N_("The child to end with; −1 is the last"), .initial = {-1},
     .hard = {-1, G_MAXINT32}},
    {DIO_FIELD("stretch", DOUBLE, DioSequence, stretch), .label = N_("Stretch"),
     .tooltip = N_("Multiplies every duration"), .initial = {1}, .hard = {0, G_MAXDOUBLE}},
    {DIO_FIELD("repeats", INT, DioSequence, repeats), .label = N_("Repeats"),
     .tooltip = N_("How many passes it makes; 0 is for ever"), .hard = {0, G_MAXINT32}},
    {DIO_FIELD("current", INT, DioSequence, current), .label = N_("Current"),
     .tooltip = N_("The child that shows now"), .flags = DIO_FIELD_OUTPUT},
    {0},
};

typedef struct {
    const DioSequence *sequence;
    int first, last, direction, count, n_steps;
    gboolean swings;
    double period;
} Span;

/* Step 0 to count - 1 go out; a swing's further steps come back. */
static int child_at(const Span *span, int step)
{
    return span->first +
           span->direction * (step < span->count ? step : 2 * (span->count - 1) - step);
}

static double duration_of(const Span *span, int step)
{
    const DioLink *link = dio_links_at(&span->sequence->group.children, child_at(span, step));
    return ((const DioSequenceUse *) link->use)->duration * span->sequence->stretch;
}

/* The sequence has children. */
static Span measure(const DioSequence *self)
{
    const int end = (int) self->group.children.length - 1;
    const int first = self->first < 0 ? end : MIN(self->first, end),
              last = self->last < 0 ? end : MIN(self->last, end);
    Span span = {self, first, last, last < first ? -1 : 1, ABS(last - first) + 1};

    span.swings = self->loop == DIO_SEQUENCE_SWING && span.count > 1;
    span.n_steps = span.swings ? 2 * (span.count - 1) : span.count;
    for (int step = 0; step < span.n_steps; step++)
        span.period += duration_of(&span, step);
    return span;
}

double dio_sequence_get_end(const DioSequence *self)
{
    if (!self->playing || self->group.children.length == 0)
        return 0;
    const Span span = measure(self);
    const int n_cycles = span.swings ? (self->repeats - 1) / 2 + 1 : self->repeats;
    return self->start + span.period * MAX(n_cycles, 1);
}

double dio_sequence_get_first_end(const DioSequence *self)
{
    return dio_sequence_get_end(self) > 0 ? self->start + measure(self).period : 0;
}

static int find_current(const DioSequence *self)
{
    if (self->group.children.length == 0)
        return 0;
    const Span span = measure(self);
    double elapsed = self->time - self->start;
    if (!self->playing || elapsed <= 0 || span.period <= 0)
        return span.first;

    const double cycles = floor(elapsed / span.period);
    int step = 0;
    for (elapsed -= cycles * span.period;
         step < span.n_steps - 1 && elapsed >= duration_of(&span, step); step++)
        elapsed -= duration_of(&span, step);
    const double passes = span.swings ? 2 * cycles + (step >= span.count) : cycles;
    if (self->repeats > 0 && passes >= self->repeats)
        return span.swings && self->repeats % 2 == 0 ? span.first : span.last;
    return child_at(&span, step);
}

static void evaluate(DioObject *object)
{
    DioSequence *self = (DioSequence *) object;
    const int current = find_current(self);
    if (current != self->current) {
        self->current = current;
        dio_object_touch(self, DIO_EFFECT_BOUNDS);
    }
}

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    return index == (guint) ((const DioSequence *) node)->current;
}

static double rests_until(DioObject *object, double now)
{
    const DioSequence *self = (DioSequence *) object;
    const gboolean ended = self->repeats > 0 && now >= dio_sequence_get_end(self);
    return self->playing && !ended ? fmax(self->start, now) : HUGE_VAL;
}

static char *explain_choice(const DioNode *node, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child)
{
    return g_strdup_printf(_("The sequence “%s” is not showing “%s” at this time."), name, child);
}

const DioType dio_sequence_type = {
    DIO_TYPE("Sequence", DioSequence, &dio_group_type),
    .label = N_("Sequence"),
    .description = N_("Shows one child after another"),
    .icon = "dio-sequence-symbolic",
    .fields = fields,
    .use_type = &dio_sequence_use_type,
    .use_field = "children",
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .shows = shows,
                                   .explain_choice = explain_choice},
    .evaluate = evaluate,
    .rests_until = rests_until,
};
