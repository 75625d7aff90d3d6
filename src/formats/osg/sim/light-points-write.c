#include "formats/osg/sim/sim.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const DioLightPoints *node;
    GHashTable
        *made; /* owned: records by the bytes that they were made from, so equal ones share */
    DioOsgValue parts; /* see DIO_OSG_LIGHT_PARTS */
    gsize next_part;
} Writer;

typedef DioOsgRecord *(*MakeFunc)(Writer *self, const DioLightPoint *point);

/* Each caller has a @size of its own. */
static DioOsgValue share(Writer *self, gconstpointer data, gsize size, MakeFunc make,
                         const DioLightPoint *point)
{
    g_autoptr(GBytes) key = g_bytes_new(data, size);
    DioOsgRecord *record = g_hash_table_lookup(self->made, key);

    if (!record && (record = make(self, point)))
        g_hash_table_insert(self->made, g_steal_pointer(&key), record);
    return dio_osg_object(record ? dio_osg_record_ref(record) : NULL);
}

static DioOsgRecord *make_sector(Writer *self, const DioLightPoint *point)
{
    return dio_osg_make_sector(&point->sector);
}

static DioOsgRecord *make_group(Writer *self, const DioLightPoint *point)
{
    DioOsgRecord *group = dio_osg_record_new_named("osgSim::SequenceGroup");

    dio_osg_record_set(group, "BaseTime", dio_osg_number(point->start));
    return group;
}

static DioOsgValue make_color(DioColor color)
{
    return dio_osg_numbers((double[]){color.r, color.g, color.b, color.a}, 4);
}

static DioOsgRecord *make_sequence(Writer *self, const DioLightPoint *point)
{
    gsize first;
    const gsize count = dio_light_points_find_pulses(self->node, point, &first);
    g_autoptr(DioOsgRecord) record = dio_osg_record_new_named("osgSim::BlinkSequence");
    g_autofree double *pulses = g_new(double, 5 * count + 1);
    double period = 0;

    for (gsize i = 0; i < count; i++) {
        DioColor color;

        pulses[5 * i] = dio_light_points_get_pulse(self->node, first + i, &color);
        memcpy(&pulses[5 * i + 1], &color, sizeof color);
        period += pulses[5 * i];
    }
    /* OpenSceneGraph would look for the present pulse for ever. */
    if (!(period > 0))
        return NULL;

    /* Steps add up to needless digits. */
    const double phase = self->node->phase_step != 0 && fabs(point->phase) < 1e6
                             ? round(point->phase * 1e9) / 1e9
                             : point->phase;
    dio_osg_record_set(record, "PulseData", dio_osg_doubles(pulses, 5 * count));
    dio_osg_record_set(record, "PhaseShift", dio_osg_number(phase));
    if (point->start != 0)
        dio_osg_record_set(record, "SequenceGroup",
                           share(self, &point->start, sizeof point->start, make_group, point));
    return g_steal_pointer(&record);
}

/* Takes @part, and returns it with what else the one that was read in its place had. */
static DioOsgValue restore_rest(Writer *self, gsize index, guint member, DioOsgValue part)
{
    const DioOsgValue *note = &self->parts;
    const DioOsgRecord *rest = dio_osg_record_at(note, self->next_part + 2);

    if (!rest ||
        dio_osg_value_number(dio_osg_value_item(note, self->next_part), 0) != (double) index ||
        dio_osg_value_number(dio_osg_value_item(note, self->next_part + 1), 0) != member)
        return part;
    self->next_part += 3;
    if (part.form == DIO_OSG_NOTHING && member == DIO_OSG_LIGHT_SEQUENCE)
        return dio_osg_object(dio_osg_record_recast(rest, rest->klass));
    if (part.form != DIO_OSG_RECORD || part.record->klass != rest->klass)
        return part;

    DioOsgRecord *own = dio_osg_record_recast(part.record, rest->klass);
    for (guint i = 0; i < rest->n_entries; i++)
        dio_osg_record_set_value(own, rest->entries[i].property,
                                 dio_osg_value_copy(&rest->entries[i].value));
    dio_osg_value_clear(&part);
    return dio_osg_object(own);
}

static DioOsgValue make_point(Writer *self, gsize index, DioVec3 place)
{
    DioLightPoint point;

    dio_light_points_get(self->node, index, &point);

    const double timing[] = {point.pulses.x, point.pulses.y, point.phase, point.start};
    const DioOsgValue sector = share(
        self, &point.sector, offsetof(DioSector, shape) + sizeof(gint32), make_sector, &point);
    const DioOsgValue sequence = self->node->pulse_times
                                     ? share(self, timing, sizeof timing, make_sequence, &point)
                                     : dio_osg_nothing;
    DioOsgValue members[DIO_OSG_N_LIGHT_MEMBERS] = {
        [DIO_OSG_LIGHT_POSITION] = dio_osg_vec3(place),
        [DIO_OSG_LIGHT_COLOR] = make_color(point.color),
        [DIO_OSG_LIGHT_ON] = dio_osg_number(point.on != FALSE),
        [DIO_OSG_LIGHT_BLENDED] = dio_osg_number(!point.additive),
        [DIO_OSG_LIGHT_INTENSITY] = dio_osg_number(point.intensity),
        [DIO_OSG_LIGHT_RADIUS] = dio_osg_number(point.radius),
    };

    members[DIO_OSG_LIGHT_SECTOR] = restore_rest(self, index, DIO_OSG_LIGHT_SECTOR, sector);
    members[DIO_OSG_LIGHT_SEQUENCE] = restore_rest(self, index, DIO_OSG_LIGHT_SEQUENCE, sequence);
    return dio_osg_list(members, DIO_OSG_N_LIGHT_MEMBERS);
}

/* OpenSceneGraph has the lights' bin in the node's own state, which any other state replaces. */
static void keep_bin(DioOsgRecord *record)
{
    const DioOsgRecord *state = dio_osg_record_get_record(record, "StateSet");

    if (!state || dio_osg_record_find(state, "BinNumber"))
        return;

    DioOsgRecord *own = dio_osg_record_recast(state, state->klass);
    dio_osg_record_set_word(own, "RenderBinMode", "USE_RENDERBIN_DETAILS");
    dio_osg_record_set(own, "BinNumber", dio_osg_number(DIO_LIGHT_POINTS_BIN));
    dio_osg_record_set(own, "BinName", dio_osg_text("DepthSortedBin", -1));
    dio_osg_record_set(record, "StateSet", dio_osg_object(own));
}

void dio_osg_write_light_points(DioOsgExport *export, DioOsgJob *job)
{
    DioLightPoints *node = (DioLightPoints *) job->object;
    gsize count;
    const DioVec3 *places = dio_light_points_get_places(node, &count);
    g_autoptr(GHashTable) made =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                              (GDestroyNotify) dio_osg_record_unref);
    g_auto(DioOsgValue) parts = dio_osg_get_kept(export, node, DIO_OSG_LIGHT_PARTS);
    Writer self = {node, made, .next_part = 1};

    if (dio_osg_value_number(dio_osg_value_item(&parts, 0), 0) == (double) count)
        self.parts = parts;
    else if (parts.form != DIO_OSG_NOTHING)
        dio_osg_export_lose(export, node,
                            _("it has other points now, so the names of its sectors are left out"));
    for (gsize i = 0; i < count; i++)
        dio_osg_record_append(job->record, "LightPointList", make_point(&self, i, places[i]));
    if (node->system.length > 0)
        dio_osg_record_set(
            job->record, "LightPointSystem",
            dio_osg_export_object(export, dio_links_target(&node->system, 0), DIO_OSG_ROLE_OTHER));
    if (!export->notes_sharing)
        keep_bin(job->record);
}
