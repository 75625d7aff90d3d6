/* Each Clip becomes an Animation: the one that it was read from, while its keys are unchanged. */
#include "formats/export/motion/repeats.h"
#include "formats/osg/motion/writing.h"

/* A manager's drives, so that a clip costs only its own size. */
typedef struct {
    const DioOsgManager *manager;
    GHashTable *by_clip; /* arrays of them; NULL has those that are in no clip */
    DioRepeats repeats;
} Repertoire;

static GHashTable *sort_by_clip(const GPtrArray *drives)
{
    GHashTable *by_clip =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < drives->len; i++) {
        gpointer clip = (gpointer) ((DioOsgDrive *) drives->pdata[i])->clip;

        if (!g_hash_table_contains(by_clip, clip))
            g_hash_table_insert(by_clip, clip, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_clip, clip), drives->pdata[i]);
    }
    return by_clip;
}

static void add_drives(const Repertoire *self, const DioClip *clip, GPtrArray *drives)
{
    GPtrArray *own = g_hash_table_lookup(self->by_clip, clip);

    if (own)
        g_ptr_array_extend(drives, own, NULL, NULL);
}

/* Those that go in the Animation of @clip, borrowed. An active clip or none has all that plays. */
static GPtrArray *list_drives(const Repertoire *self, DioClip *clip)
{
    const gboolean rests = clip && !clip->active;
    g_autoptr(GPtrArray) beside = rests ? dio_repeats_list_playing(&self->repeats, clip) : NULL;
    const GPtrArray *playing = rests ? beside : self->repeats.active;
    GPtrArray *drives = g_ptr_array_new();

    for (guint i = 0; i < playing->len; i++)
        add_drives(self, playing->pdata[i], drives);
    if (!rests || self->repeats.has_outside)
        add_drives(self, NULL, drives);
    return drives;
}

static const DioOsgValue *get_note(DioOsgExport *export, const DioClip *clip)
{
    DioOsgValue *note = g_hash_table_lookup(export->cast->notes, clip);

    if (!note) {
        note = g_new(DioOsgValue, 1);
        *note = clip ? dio_osg_get_kept(export, clip, "animations") : dio_osg_nothing;
        g_hash_table_insert(export->cast->notes, (gpointer) clip, note);
    }
    return note;
}

/* The item of the clip's note for the manager, or NULL. They are in the order of their serials. */
static const DioOsgValue *find_entry(const DioOsgValue *note, const DioOsgManager *manager)
{
    gsize low = 1, high = dio_osg_value_count(note);

    while (low < high) {
        const gsize middle = low + (high - low) / 2;
        const DioOsgValue *entry = dio_osg_value_item(note, middle);
        const double serial = dio_osg_value_number(dio_osg_value_item(entry, 0), 0);

        if (serial == manager->serial)
            return dio_osg_record_is(dio_osg_record_at(entry, 2), "osgAnimation::Animation") ? entry
                                                                                             : NULL;
        if (serial < manager->serial)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static gboolean is_as_read(const DioOsgExport *export, const DioOsgDrive *drive,
                           DioOsgChannelNote *note)
{
    DioInterpolation how;
    DioKind kind;

    return dio_osg_drive_get_note(drive, note) &&
           note->digest == dio_osg_digest_fields(drive->keys, &dio_object_type) &&
           dio_port_equal(drive->target, drive->port) &&
           g_str_equal(drive->name, dio_osg_channel_get(&drive->noted, DIO_CHANNEL_NAME)) &&
           g_str_equal(drive->aim, dio_osg_channel_get(&drive->noted, DIO_CHANNEL_TARGET)) &&
           dio_osg_channel_parse_type(dio_osg_channel_get(&drive->noted, DIO_CHANNEL_TYPE), &kind,
                                      &how) &&
           dio_kind_size(kind) == dio_kind_size(dio_keyframes_get_kind(drive->keys)) &&
           dio_osg_has_channel_type(export, kind, how);
}

/* Gives @animation the @count channels that were read, unless any has changed, come or gone. */
static gboolean restore_channels(const DioOsgExport *export, const DioOsgManager *manager,
                                 const GPtrArray *drives, double count, DioOsgRecord *animation)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();

    if (!(count >= 0 && count <= drives->len))
        return FALSE;
    g_ptr_array_set_size(ordered, (int) count);
    for (guint i = 0; i < drives->len; i++) {
        DioOsgChannelNote note;

        if (!is_as_read(export, drives->pdata[i], &note) || note.manager != manager->serial ||
            !(note.place >= 0 && note.place < ordered->len))
            return FALSE;
        ordered->pdata[(guint) note.place] = drives->pdata[i];
    }
    if (g_ptr_array_find(ordered, NULL, NULL))
        return FALSE;
    for (guint i = 0; i < ordered->len; i++)
        dio_osg_record_append(animation, "Channels", dio_osg_restore_channel(ordered->pdata[i]));
    return TRUE;
}

/* That of the longest Keyframes, widened to take in those that play once beside them. */
static DioOsgClock find_clock(const GPtrArray *drives)
{
    DioOsgClock self = {0, DIO_OSG_FREE_RUNNING_SECONDS, 1, DIO_LOOP_LOOP};
    double longest = -1, first = HUGE_VAL, last = -HUGE_VAL;

    for (guint i = 0; i < drives->len; i++) {
        DioKeyframes *keys = ((const DioOsgDrive *) drives->pdata[i])->keys;
        if (!keys || !(keys->speed > 0) || dio_keyframes_count(keys) == 0)
            continue;

        const DioOsgClock own = dio_osg_get_clock(keys);
        first = MIN(first, keys->start + own.first / own.speed);
        last = MAX(last, keys->start + own.last / own.speed);
        if ((own.last - own.first) / own.speed > longest) {
            longest = (own.last - own.first) / own.speed;
            self = own;
        }
    }
    /* OpenSceneGraph plays from 0 for as long as the keys span. */
    if (longest >= 0 && self.loop == DIO_LOOP_ONCE)
        self = (DioOsgClock){MIN(first, 0) * self.speed, last * self.speed, self.speed, self.loop};
    return self;
}

/* For each channel, an array of its drives. Other ports of the same names are driven alike. */
static GPtrArray *group_drives(const GPtrArray *drives)
{
    GPtrArray *channels = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < drives->len; i++) {
        DioOsgDrive *drive = drives->pdata[i];
        if (drive->keys && dio_keyframes_count(drive->keys) == 0)
            continue;

        g_autofree char *key = dio_osg_channel_key(drive->aim, drive->name);
        GPtrArray *channel = drive->port.object ? g_hash_table_lookup(known, key) : NULL;

        if (channel && !dio_port_equal(drive->port, ((DioOsgDrive *) channel->pdata[0])->port))
            continue;
        if (!channel)
            g_ptr_array_add(channels, channel = g_ptr_array_new());
        if (drive->port.object)
            g_hash_table_replace(known, g_steal_pointer(&key), channel);
        g_ptr_array_insert(channel, drive->target.component == DIO_WHOLE ? 0 : -1, drive);
    }
    return channels;
}

static void write_channels(DioOsgExport *export, const GPtrArray *drives, DioOsgRecord *animation)
{
    static const char *const modes[] = {"STAY", "LOOP", "PPONG"};
    g_autoptr(GPtrArray) channels = group_drives(drives);
    const DioOsgClock clock = find_clock(drives);

    dio_osg_record_set(
        animation, "Duration",
        dio_osg_number(clock.speed == 1 ? 0 : (clock.last - clock.first) / clock.speed));
    if (clock.loop != DIO_LOOP_ONCE ||
        !g_str_equal(dio_osg_record_get_word(animation, "PlayMode"), "ONCE"))
        dio_osg_record_set_word(animation, "PlayMode", modes[clock.loop]);
    for (guint i = 0; i < channels->len; i++) {
        const DioOsgValue channel = dio_osg_write_channel(export, channels->pdata[i], &clock);
        if (channel.form != DIO_OSG_NOTHING)
            dio_osg_record_append(animation, "Channels", channel);
    }
}

/* @clip may be NULL. */
static void add_animation(DioOsgExport *export, const Repertoire *repertoire, DioClip *clip,
                          const char *name, DioOsgRecord *record)
{
    const DioOsgManager *manager = repertoire->manager;
    const DioOsgCast *cast = export->cast;
    const DioOsgValue *note = get_note(export, clip), *entry = find_entry(note, manager);
    g_autoptr(GPtrArray) drives = list_drives(repertoire, clip);

    /* Of several managers, each has only the clips that concern it. */
    if (!entry && drives->len == 0 && cast->managers->len > 1 &&
        (note->form != DIO_OSG_NOTHING || manager != cast->managers->pdata[0]))
        return;

    DioOsgRecord *animation = entry ? dio_osg_copy_without(entry->items[2].record, "Channels")
                                    : dio_osg_record_new_named("osgAnimation::Animation");
    if (!entry || !cast->is_as_read ||
        !g_str_equal(name ? name : "", dio_osg_value_text(dio_osg_value_item(note, 0))))
        dio_osg_record_set(animation, "Name", dio_osg_text(name ? name : "Animation", -1));
    if (!entry || !restore_channels(export, manager, drives,
                                    dio_osg_value_number(&entry->items[1], 0), animation))
        write_channels(export, drives, animation);
    dio_osg_record_append(record, "Animations", dio_osg_object(animation));
}

void dio_osg_write_animations(DioOsgExport *export, const DioOsgManager *manager,
                              DioOsgRecord *record)
{
    GPtrArray *all = export->cast->clips;
    g_autoptr(GPtrArray) others = g_ptr_array_copy(all, NULL, NULL);
    g_autoptr(GPtrArray) active = dio_clips_steal_active(others);
    g_autofree char *names = dio_clips_join_names(active);
    /* Clips that play together become the first Animation; otherwise the order is kept. */
    const gboolean has_lead = active->len > 1 || (all->len == 0 && manager->drives->len > 0);
    const GPtrArray *clips = has_lead ? others : all;
    g_autoptr(GHashTable) by_clip = sort_by_clip(manager->drives);
    const GPtrArray *outside = g_hash_table_lookup(by_clip, NULL);
    const Repertoire repertoire = {manager, by_clip,
                                   dio_repeats_plan(others, active, outside ? outside->len : 0)};

    if (has_lead)
        add_animation(export, &repertoire, active->len ? active->pdata[0] : NULL, names, record);
    for (guint i = 0; i < clips->len; i++)
        add_animation(export, &repertoire, clips->pdata[i], DIO_OBJECT(clips->pdata[i])->name,
                      record);
}
