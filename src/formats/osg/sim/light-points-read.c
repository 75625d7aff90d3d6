/* A file sets everything for each point. What all have alike becomes a field of the node. */
#include "formats/osg/sim/sim.h"

#define SEQUENCE "osgSim::BlinkSequence"

typedef struct {
    GArray *times, *colors;
    GHashTable *by_record, *by_pulses; /* the DioVec2 of each sequence; the second owns them */
    DioOsgValue parts;                 /* see DIO_OSG_LIGHT_PARTS */
} Reader;

static const DioOsgRecord *get_part(const DioOsgValue *point, guint member)
{
    return dio_osg_value_record(dio_osg_value_item(point, member));
}

static gboolean is_moderate(const DioOsgValue *value)
{
    for (gsize i = 0; i < dio_osg_value_count(value); i++)
        if (value->form == DIO_OSG_LIST ? !is_moderate(&value->items[i])
                                        : !(fabs(dio_osg_value_number(value, i)) <= G_MAXFLOAT))
            return FALSE;
    return TRUE;
}

static double get_start(const DioOsgRecord *sequence)
{
    const DioOsgRecord *group = dio_osg_record_get_record(sequence, "SequenceGroup");
    return group ? dio_osg_record_get_number(group, "BaseTime") : 0;
}

/* Negative if a pulse is. */
static double get_period(const DioOsgRecord *sequence)
{
    const DioOsgValue *pulses = dio_osg_record_get(sequence, "PulseData");
    double period = 0;

    for (gsize i = 0; i < dio_osg_value_count(pulses); i += 5) {
        if (dio_osg_value_number(pulses, i) < 0)
            return -1;
        period += dio_osg_value_number(pulses, i);
    }
    return period;
}

static gboolean is_known_sequence(const DioOsgRecord *record)
{
    return dio_osg_record_is(record, SEQUENCE) && isfinite(get_start(record)) &&
           get_period(record) >= 0 && is_moderate(dio_osg_record_get(record, "PhaseShift")) &&
           is_moderate(dio_osg_record_get(record, "PulseData"));
}

/* A node with a third party's sector, an unknown blending or a number that is none is kept as it
 * is. */
const DioType *dio_osg_choose_light_points(const DioOsgRecord *record)
{
    const DioOsgValue *points = dio_osg_record_get(record, "LightPointList");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    DioSector unused;

    for (gsize i = 0; i < dio_osg_value_count(points); i++) {
        const DioOsgValue *point = dio_osg_value_item(points, i);
        const DioOsgRecord *sector = get_part(point, DIO_OSG_LIGHT_SECTOR),
                           *sequence = get_part(point, DIO_OSG_LIGHT_SEQUENCE);
        const double mode =
            dio_osg_value_number(dio_osg_value_item(point, DIO_OSG_LIGHT_BLENDED), 0);

        if (!is_moderate(point) || (mode != 0 && mode != 1) ||
            (sector && !dio_osg_read_sector(sector, &unused, NULL)) ||
            (sequence && g_hash_table_add(seen, (gpointer) sequence) &&
             !is_known_sequence(sequence)))
            return NULL;
    }
    return &dio_light_points_type;
}

static void note_rest(Reader *self, gsize index, guint member, DioOsgRecord *rest)
{
    dio_osg_list_add(&self->parts, dio_osg_number((double) index));
    dio_osg_list_add(&self->parts, dio_osg_number(member));
    dio_osg_list_add(&self->parts, dio_osg_object(dio_osg_record_ref(rest)));
}

/* A pulse is its time and its colour. Equal sequences share theirs. */
static DioVec2 *find_pulses(Reader *self, const DioOsgRecord *sequence)
{
    const DioOsgValue *pulses = dio_osg_record_get(sequence, "PulseData");
    const gsize count = dio_osg_value_count(pulses) / 5;
    double *numbers = g_new(double, 5 * count);

    dio_osg_value_numbers(pulses, numbers, 5 * count);

    g_autoptr(GBytes) key = g_bytes_new_take(numbers, 5 * count * sizeof *numbers);
    DioVec2 *span = g_hash_table_lookup(self->by_pulses, key);
    if (span)
        return span;

    span = g_memdup2(&(DioVec2){self->times->len, (double) count}, sizeof *span);
    for (gsize i = 0; i < count; i++) {
        g_array_append_vals(self->times, &numbers[5 * i], 1);
        g_array_append_vals(self->colors, &numbers[5 * i + 1], 1);
    }
    g_hash_table_insert(self->by_pulses, g_steal_pointer(&key), span);
    return span;
}

static void read_sequence(Reader *self, const DioOsgRecord *sequence, gsize index,
                          DioLightPoint *out)
{
    g_autoptr(DioOsgRecord) rest = dio_osg_record_new(sequence->klass);

    /* One that takes no time does nothing, and is only kept. */
    if (!g_hash_table_contains(self->by_record, sequence) && get_period(sequence) == 0) {
        g_autoptr(DioOsgRecord) whole = dio_osg_record_recast(sequence, sequence->klass);

        note_rest(self, index, DIO_OSG_LIGHT_SEQUENCE, whole);
        return;
    }
    if (!g_hash_table_contains(self->by_record, sequence))
        g_hash_table_insert(self->by_record, (gpointer) sequence, find_pulses(self, sequence));
    out->pulses = *(const DioVec2 *) g_hash_table_lookup(self->by_record, sequence);
    out->phase = dio_osg_record_get_number(sequence, "PhaseShift");
    out->start = get_start(sequence);
    for (guint i = 0; i < sequence->n_entries; i++) {
        const DioOsgEntry *entry = &sequence->entries[i];

        if (!g_strv_contains(
                (const char *const[]){"PulseData", "PhaseShift", "SequenceGroup", NULL},
                entry->property->name))
            dio_osg_record_set_value(rest, entry->property, dio_osg_value_copy(&entry->value));
    }
    if (rest->n_entries > 0)
        note_rest(self, index, DIO_OSG_LIGHT_SEQUENCE, rest);
}

/* What does not apply to the point stays as it is in @out, so that more is alike. */
static void read_point(Reader *self, const DioOsgValue *point, gsize index, DioLightPoint *out)
{
    const DioOsgRecord *sector = get_part(point, DIO_OSG_LIGHT_SECTOR),
                       *sequence = get_part(point, DIO_OSG_LIGHT_SEQUENCE);
    double numbers[DIO_OSG_N_LIGHT_MEMBERS], color[4];

    for (guint i = 0; i < DIO_OSG_N_LIGHT_MEMBERS; i++)
        numbers[i] = dio_osg_value_number(dio_osg_value_item(point, i), 0);
    dio_osg_value_numbers(dio_osg_value_item(point, DIO_OSG_LIGHT_COLOR), color, 4);
    out->color = (DioColor){color[0], color[1], color[2], color[3]};
    out->on = numbers[DIO_OSG_LIGHT_ON] != 0;
    out->additive = numbers[DIO_OSG_LIGHT_BLENDED] != 1;
    out->intensity = numbers[DIO_OSG_LIGHT_INTENSITY];
    out->radius = numbers[DIO_OSG_LIGHT_RADIUS];
    out->sector.shape = DIO_SECTOR_NONE;
    out->pulses = (DioVec2){0, 0};
    if (sector) {
        g_autoptr(DioOsgRecord) rest = dio_osg_record_recast(sector, sector->klass);

        dio_osg_read_sector(sector, &out->sector, rest);
        if (rest->n_entries > 0)
            note_rest(self, index, DIO_OSG_LIGHT_SECTOR, rest);
    }
    if (sequence)
        read_sequence(self, sequence, index, out);
}

/* Whether the phases go up in even steps, as those of a running light do. */
static gboolean take_phase_step(DioLightPoints *node, const DioLightPoint *points, gsize count)
{
    const double step =
        count > 2
            ? round((points[count - 1].phase - points[0].phase) / (double) (count - 1) * 1e12) /
                  1e12
            : 0;

    for (gsize i = 0; i < count; i++)
        if (!(fabs(points[0].phase + step * (double) i - points[i].phase) <= 1e-10))
            return FALSE;
    node->phase_step = step;
    return TRUE;
}

static void store_column(DioLightPoints *node, DioLightColumnId id, const DioLightPoint *points,
                         gsize count)
{
    const DioLightColumn *column = &dio_light_columns[id];
    const char *first = (const char *) points + column->offset;
    gsize n_alike = 1;

    memcpy((char *) &node->shared + column->offset, first, column->size);
    while (n_alike < count && memcmp(first, first + n_alike * sizeof *points, column->size) == 0)
        n_alike++;
    if (n_alike == count || (id == DIO_LIGHT_PHASE && take_phase_step(node, points, count)))
        return;

    char *values = g_malloc_n(count, column->size);
    for (gsize i = 0; i < count; i++)
        memcpy(values + i * column->size, first + i * sizeof *points, column->size);
    node->own[id] = g_bytes_new_take(values, count * column->size);
}

static void store_pulses(Reader *self, DioLightPoints *node)
{
    if (node->shared.pulses.x == 0 && node->shared.pulses.y == self->times->len)
        node->shared.pulses.y = -1;
    if (self->times->len == 0)
        return;
    node->pulse_times = dio_bytes_take_array(g_steal_pointer(&self->times));
    node->pulse_colors = dio_bytes_take_array(g_steal_pointer(&self->colors));
}

void dio_osg_read_light_points(DioOsgImport *import, DioOsgFrame *frame)
{
    DioLightPoints *node = (DioLightPoints *) frame->object;
    g_auto(DioOsgValue) list = dio_osg_record_steal(frame->record, "LightPointList");
    const gsize count = dio_osg_value_count(&list);

    dio_osg_link_typed(import, frame, "LightPointSystem", "system");
    if (count == 0)
        return;

    g_autofree DioLightPoint *points = g_new(DioLightPoint, count);
    double *positions = g_new(double, 3 * count);
    g_autoptr(GHashTable) by_record = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_pulses =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free);
    Reader self = {g_array_new(FALSE, FALSE, sizeof(double)),
                   g_array_new(FALSE, FALSE, sizeof(DioColor)), by_record, by_pulses};

    dio_osg_list_add(&self.parts, dio_osg_number((double) count));
    for (gsize i = 0; i < count; i++) {
        const DioOsgValue *point = dio_osg_value_item(&list, i);

        points[i] = i > 0 ? points[i - 1] : node->shared;
        read_point(&self, point, i, &points[i]);
        dio_osg_value_numbers(dio_osg_value_item(point, DIO_OSG_LIGHT_POSITION), &positions[3 * i],
                              3);
    }
    node->positions = g_bytes_new_take(positions, count * sizeof(DioVec3));
    for (DioLightColumnId id = 0; id < DIO_N_LIGHT_COLUMNS; id++)
        store_column(node, id, points, count);
    store_pulses(&self, node);
    g_clear_pointer(&self.times, g_array_unref);
    g_clear_pointer(&self.colors, g_array_unref);
    if (dio_osg_value_count(&self.parts) > 1)
        dio_osg_note(frame, DIO_OSG_LIGHT_PARTS, self.parts);
    else
        dio_osg_value_clear(&self.parts);
}
