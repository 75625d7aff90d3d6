#include "engines/engine-fields.h"

#include <pango/pango.h>

typedef struct {
    DioObject object;
    gint32 loop;
    char *text, *value;
    double interval, hold, start, time;
    GArray *ends; /* cache: the bytes in the first 0, 1, 2... characters */
} DioTypeWriter;

/* Characters as a reader counts them: an accent stays with its letter, and a flag is one. */
static const GArray *get_ends(DioTypeWriter *self)
{
    if (self->ends)
        return self->ends;

    const char *text = self->text ? self->text : "", *at = text;
    const int n_attributes = (int) g_utf8_strlen(text, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, n_attributes);
    pango_get_log_attrs(text, -1, -1, pango_language_from_string("en"), attributes, n_attributes);

    self->ends = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (int i = 0; i < n_attributes; i++, at = *at ? g_utf8_next_char(at) : at) {
        const gsize end = at - text;
        if (i == 0 || !*at || attributes[i].is_cursor_position)
            g_array_append_val(self->ends, end);
    }
    return self->ends;
}

static double get_duration(DioTypeWriter *self)
{
    return (get_ends(self)->len - 1) * self->interval + self->hold;
}

static void evaluate(DioObject *object)
{
    DioTypeWriter *self = (DioTypeWriter *) object;
    const GArray *ends = get_ends(self);
    const double time =
        dio_loop_fold(self->loop, dio_time_since(self->time, self->start), 0, get_duration(self));
    /* 0.3 / 0.1 falls just short of 3. */
    const double typed = self->interval > 0 ? time / self->interval + 1e-9 : ends->len;
    const guint count = self->time < self->start && self->start > 0
                            ? 0
                            : (guint) fmin(fmax(typed, 0), ends->len - 1);

    g_free(self->value);
    self->value = g_strndup(self->text, g_array_index(ends, gsize, count));
}

static double get_end(DioObject *object)
{
    DioTypeWriter *self = (DioTypeWriter *) object;
    return dio_loop_end(self->loop, self->start, get_duration(self));
}

static void drop_ends(DioObject *object)
{
    g_clear_pointer(&((DioTypeWriter *) object)->ends, g_array_unref);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->offset == offsetof(DioTypeWriter, text))
        drop_ends(object);
}

static const DioField fields[] = {
    {DIO_FIELD("text", STRING, DioTypeWriter, text), .label = N_("Text"),
     .tooltip = N_("What to type"), .flags = DIO_FIELD_MULTILINE},
    {DIO_FIELD("interval", DOUBLE, DioTypeWriter, interval), .label = N_("Interval"),
     .tooltip = N_("The time for each character"), .unit = DIO_UNIT_SECONDS, .initial = {0.1},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {DIO_FIELD_LOOP(DioTypeWriter)},
    {DIO_FIELD("hold", DOUBLE, DioTypeWriter, hold), .label = N_("Hold"),
     .tooltip = N_("How long the whole text stays before it, or playback, starts over"),
     .unit = DIO_UNIT_SECONDS, .initial = {1}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 5}},
    {DIO_FIELD_START(DioTypeWriter)},
    {DIO_FIELD_CLOCK(DioTypeWriter)},
    {DIO_FIELD_RESULT(STRING, DioTypeWriter)},
    {0},
};

const DioType dio_type_writer_type = {
    DIO_TYPE("TypeWriter", DioTypeWriter, &dio_engine_type),
    .label = N_("Typewriter"),
    .description = N_("Types a text, one character at a time"),
    .icon = "dio-type-writer-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end},
    .finalize = drop_ends,
    .changed = changed,
    .evaluate = evaluate,
};
