#include "engines/characters.h"
#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 loop;
    char *text, *value;
    double interval, hold, start, time;
    GArray *ends; /* cache */
} DioTypeWriter;

static const GArray *get_ends(DioTypeWriter *self)
{
    if (!self->ends)
        self->ends = dio_text_find_characters(self->text);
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
    const gboolean waits = self->time < self->start && self->start > 0;

    g_free(self->value);
    self->value = waits ? g_strdup("") : dio_text_get_typed(self->text, ends, time, self->interval);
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
