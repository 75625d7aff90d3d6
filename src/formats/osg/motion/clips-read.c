/* Each Animation becomes a Clip, and each of its channels Keyframes. */
#include "engines/clip.h"
#include "formats/osg/motion/reading.h"

#define MAX_JOINED_NAME 200

typedef struct {
    const DioOsgValue *channel;
    DioKind kind;
    DioInterpolation how;
    GBytes *keys; /* doubles, or NULL */
} Track;

/* A Clip, and its note `animations` so far. */
typedef struct {
    DioClip *clip;
    DioOsgValue note;
} Draft;

/* The one clock of an Animation's channels. */
typedef struct {
    double first, last, speed;
    DioLoop loop;
} Clock;

static gsize count_numbers(DioKind kind)
{
    return dio_kind_size(kind) / sizeof(double);
}

/* Doubles from one key to the next. */
static gsize get_stride(const Track *track)
{
    return 1 + count_numbers(track->kind) * (track->how == DIO_INTERPOLATION_CUBIC ? 3 : 1);
}

static void clear_track(gpointer track)
{
    g_bytes_unref(((Track *) track)->keys);
}

/* OpenSceneGraph too leaves out the channels of other types. */
static GArray *list_tracks(const DioOsgRecord *animation)
{
    const DioOsgValue *channels = dio_osg_record_get(animation, "Channels");
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(Track));

    g_array_set_clear_func(tracks, clear_track);
    for (gsize i = 0; i < dio_osg_value_count(channels); i++) {
        Track track = {dio_osg_value_item(channels, i)};

        if (!dio_osg_channel_parse_type(dio_osg_channel_get(track.channel, DIO_CHANNEL_TYPE),
                                        &track.kind, &track.how))
            continue;
        track.keys =
            dio_osg_value_pack(dio_osg_value_item(track.channel, DIO_CHANNEL_KEYS), DIO_OSG_DOUBLE);
        g_array_append_val(tracks, track);
    }
    return tracks;
}

static char *get_key(const DioOsgValue *channel)
{
    return dio_osg_channel_key(dio_osg_channel_get(channel, DIO_CHANNEL_TARGET),
                               dio_osg_channel_get(channel, DIO_CHANNEL_NAME));
}

void dio_osg_list_driven(DioOsgRigs *rigs, const DioOsgRecord *manager)
{
    const DioOsgValue *animations = dio_osg_record_get(manager, "Animations");

    for (gsize i = 0; i < dio_osg_value_count(animations); i++) {
        const DioOsgRecord *animation = dio_osg_record_at(animations, i);
        const DioOsgValue *channels =
            animation ? dio_osg_record_get(animation, "Channels") : &dio_osg_nothing;

        for (gsize at = 0; at < dio_osg_value_count(channels); at++)
            g_hash_table_add(rigs->driven, get_key(dio_osg_value_item(channels, at)));
    }
}

static double finite_or_zero(double number)
{
    return isfinite(number) ? number : 0;
}

static Clock find_clock(const DioOsgRecord *animation, const GArray *tracks)
{
    const char *mode = dio_osg_record_get_word(animation, "PlayMode");
    const double duration = dio_osg_record_get_number(animation, "Duration");
    Clock self = {HUGE_VAL, -HUGE_VAL, 1,
                  g_str_equal(mode, "LOOP")    ? DIO_LOOP_LOOP
                  : g_str_equal(mode, "PPONG") ? DIO_LOOP_SWING
                                               : DIO_LOOP_ONCE};

    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        gsize count;
        const double *keys =
            dio_bytes_elements(track->keys, get_stride(track) * sizeof(double), &count);

        for (gsize key = 0; key < count; key++) {
            self.first = MIN(self.first, finite_or_zero(keys[key * get_stride(track)]));
            self.last = MAX(self.last, finite_or_zero(keys[key * get_stride(track)]));
        }
    }

    const double speed = duration > 0 ? (self.last - self.first) / duration : 1;
    if (isnormal(speed) && speed > 0 && fabs(speed - 1) > 1e-4)
        self.speed = speed;
    return self;
}

/* Puts a key at @index that holds the value of the key @model. */
static void insert_hold(GArray *keys, const Track *track, guint index, guint model, double time)
{
    const gsize width = count_numbers(track->kind), stride = get_stride(track);
    double key[1 + 3 * 16];

    memcpy(key, &g_array_index(keys, double, model *stride), stride * sizeof(double));
    for (gsize i = 1 + width; i < stride; i++)
        key[i] = key[i - width];
    if (index > model)
        memcpy(&g_array_index(keys, double, model *stride), key, stride * sizeof(double));
    key[0] = time;
    g_array_insert_vals(keys, index, key, 1);
}

/* Finite, and in order of time. Sets @is_altered unless they were so already. */
static GArray *list_keys(const Track *track, gboolean *is_altered)
{
    const gsize stride = get_stride(track);
    gsize count;
    gconstpointer given = dio_bytes_elements(track->keys, stride * sizeof(double), &count);
    GArray *keys = g_array_new(FALSE, FALSE, (guint) (stride * sizeof(double)));
    double *numbers = (double *) g_array_append_vals(keys, given, (guint) count)->data;

    for (gsize i = 0; i < count * stride; i++) {
        *is_altered |= !isfinite(numbers[i]);
        numbers[i] = finite_or_zero(numbers[i]);
    }
    for (gsize i = 1; i < count; i++) {
        if (numbers[i * stride] < numbers[(i - 1) * stride]) {
            g_array_sort_with_data(keys, dio_osg_compare_times, NULL);
            *is_altered = TRUE;
        }
    }
    return keys;
}

/* Keyframes loop over their own keys, so those must reach both ends of the clock. */
static void add_holds(GArray *keys, const Track *track, const Clock *clock, DioOsgChannelNote *note)
{
    if (keys->len < 2 || clock->loop == DIO_LOOP_ONCE)
        return;
    note->holds_after =
        g_array_index(keys, double, (keys->len - 1) * get_stride(track)) < clock->last;
    note->holds_before = g_array_index(keys, double, 0) > clock->first;
    if (note->holds_after > 0)
        insert_hold(keys, track, keys->len, keys->len - 1, clock->last);
    if (note->holds_before > 0)
        insert_hold(keys, track, 0, 0, clock->first);
}

/* Both control points of a key belong to the stretch after it. */
static void set_tangents(DioKeyframes *self, const GArray *keys, gsize width, double factor)
{
    const gsize stride = 1 + 3 * width, size = keys->len * width * sizeof(double);
    double *in = g_malloc0(size), *out = g_malloc0(size);

    for (gsize i = 0; i + 1 < keys->len; i++) {
        const double *key = &g_array_index(keys, double, i *stride), *next = key + stride;
        const double scale = next[0] > key[0] ? 3 * factor / (next[0] - key[0]) : 0;

        for (gsize c = 1; c <= width; c++) {
            out[i * width + c - 1] = finite_or_zero((key[width + c] - key[c]) * scale);
            in[(i + 1) * width + c - 1] = finite_or_zero((next[c] - key[2 * width + c]) * scale);
        }
    }

    g_autoptr(GBytes) in_bytes = g_bytes_new_take(in, size);
    g_autoptr(GBytes) out_bytes = g_bytes_new_take(out, size);
    dio_object_set_named(self, "in-tangents", &DIO_VALUE_ARRAY(DOUBLE, in_bytes));
    dio_object_set_named(self, "out-tangents", &DIO_VALUE_ARRAY(DOUBLE, out_bytes));
}

static DioKeyframes *make_keyframes(DioOsgImport *import, const Track *track, const Clock *clock,
                                    DioKind kind, double factor, DioOsgChannelNote note)
{
    /* Control points and doubles in another unit do not come back to the last digit. */
    gboolean is_altered =
        track->how == DIO_INTERPOLATION_CUBIC ||
        (factor != 1 && *dio_osg_channel_get(track->channel, DIO_CHANNEL_TYPE) == 'D');
    g_autoptr(GArray) keys = list_keys(track, &is_altered);

    add_holds(keys, track, clock, &note);

    const gsize width = count_numbers(track->kind), stride = get_stride(track);
    DioKeyframes *self = dio_osg_create(import, &dio_keyframes_type);
    double *times = g_new(double, keys->len), *values = g_new(double, keys->len *width);

    for (gsize i = 0; i < keys->len; i++) {
        times[i] = g_array_index(keys, double, i *stride);
        for (gsize c = 0; c < width; c++)
            values[i * width + c] =
                finite_or_zero(g_array_index(keys, double, i *stride + 1 + c) * factor);
    }
    dio_keyframes_take_keys(
        self, kind, dio_osg_share(import, g_bytes_new_take(times, keys->len * sizeof *times)),
        g_bytes_new_take(values, keys->len * width * sizeof *values));
    self->interpolation = track->how;
    self->loop = clock->loop;
    self->speed = clock->speed;
    if (track->how == DIO_INTERPOLATION_CUBIC)
        set_tangents(self, keys, width, factor);

    DioOsgValue channel = dio_osg_value_copy(track->channel);
    if (!is_altered && channel.length > DIO_CHANNEL_KEYS)
        dio_osg_value_clear(&channel.items[DIO_CHANNEL_KEYS]);
    note.digest = dio_osg_digest_fields(self, &dio_object_type);
    dio_osg_list_add(&channel, dio_osg_numbers((double *) &note, DIO_CHANNEL_NOTE_SIZE));
    dio_osg_set_note(import, self, "channel", channel);
    return self;
}

static void add_track(DioOsgImport *import, DioClip *clip, const Track *track, const Clock *clock,
                      GHashTable *inputs, DioOsgChannelNote note)
{
    g_autofree char *key = get_key(track->channel);
    const GPtrArray *matches = track->keys ? g_hash_table_lookup(inputs, key) : NULL;
    DioKeyframes *keys = NULL;
    double factor = 0;

    for (guint i = 0; matches && i < matches->len; i++) {
        const DioOsgChannelTarget *input = matches->pdata[i];
        const DioKind kind = dio_port_get_kind(input->port);

        if (track->kind != (kind == DIO_KIND_COLOR ? DIO_KIND_VEC4 : kind))
            continue;
        if (!keys || input->factor != factor || dio_keyframes_get_kind(keys) != kind)
            keys = make_keyframes(import, track, clock, kind, factor = input->factor, note);
        dio_clip_add_track(clip, keys, input->port);
    }
    if (keys)
        return;

    /* It drives nothing here, such as a shader's uniform, but is written back as it was aimed. */
    keys = make_keyframes(import, track, clock, track->kind, 1, note);
    keys->object.name = g_strdelimit(g_steal_pointer(&key), "\n", ' ');
    dio_object_link(keys, "clip", clip);
}

/* The DioOsgInputs at and below @node, in a GPtrArray for each key. */
static GHashTable *gather_inputs(const DioOsgRigs *rigs, DioObject *node)
{
    GHashTable *found =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    dio_object_collect(node, objects, seen);
    for (guint i = 0; i < objects->len; i++) {
        GArray *inputs = g_hash_table_lookup(rigs->inputs, objects->pdata[i]);

        for (guint at = 0; inputs && at < inputs->len; at++) {
            DioOsgChannelTarget *input = &g_array_index(inputs, DioOsgChannelTarget, at);
            if (!g_hash_table_contains(found, input->key))
                g_hash_table_insert(found, input->key, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(found, input->key), input);
        }
    }
    return found;
}

/* One clip plays at a time, so the managers of several characters share theirs, place by place. */
static Draft *get_draft(DioOsgImport *import, GArray *drafts, guint place, const char *name)
{
    if (place == drafts->len) {
        Draft draft = {dio_osg_create(import, &dio_clip_type), dio_osg_list(&dio_osg_nothing, 1)};
        draft.clip->order = (gint32) place;
        g_array_append_val(drafts, draft);
    }

    Draft *draft = &g_array_index(drafts, Draft, place);
    const char *old = draft->clip->object.name;
    if (*name && !(old && (strlen(old) > MAX_JOINED_NAME || strstr(old, name)))) {
        g_autofree char *joined = old ? g_strconcat(old, ", ", name, NULL) : g_strdup(name);
        dio_object_set_named(draft->clip, "name", &DIO_VALUE_STRING(joined));
    }
    return draft;
}

static void add_animations(DioOsgImport *import, GArray *drafts, DioObject *node,
                           const DioOsgRecord *manager, guint serial)
{
    const DioOsgValue *animations = dio_osg_record_get(manager, "Animations");
    g_autoptr(GHashTable) inputs = gather_inputs(import->rigs, node);

    dio_osg_set_note(import, node, "manager", dio_osg_number(serial));
    for (guint i = 0, place = 0; i < dio_osg_value_count(animations); i++) {
        const DioOsgRecord *animation = dio_osg_record_at(animations, i);
        if (!dio_osg_record_is(animation, "osgAnimation::Animation"))
            continue;

        Draft *draft =
            get_draft(import, drafts, place++, dio_osg_record_get_text(animation, "Name"));
        g_autoptr(GArray) tracks = list_tracks(animation);
        const Clock clock = find_clock(animation, tracks);
        const DioOsgValue entry[] = {dio_osg_number(serial), dio_osg_number(tracks->len),
                                     dio_osg_object(dio_osg_copy_without(animation, "Channels"))};

        dio_osg_list_add(&draft->note, dio_osg_list(entry, G_N_ELEMENTS(entry)));
        for (guint at = 0; at < tracks->len; at++)
            add_track(import, draft->clip, &g_array_index(tracks, Track, at), &clock, inputs,
                      (DioOsgChannelNote){serial, at});
    }
}

void dio_osg_make_clips(DioOsgImport *import, const GPtrArray *objects)
{
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));

    for (guint i = 0, serial = 0; i < objects->len; i++) {
        const DioOsgRecord *manager =
            dio_osg_rigs_find(import->rigs, objects->pdata[i], DIO_CALLBACK_MANAGER);
        if (manager)
            add_animations(import, drafts, objects->pdata[i], manager, ++serial);
    }
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);

        draft->note.items[0] = dio_osg_text(draft->clip->object.name, -1);
        dio_osg_set_note(import, draft->clip, "animations", draft->note);
    }
    if (drafts->len > 0)
        dio_clip_activate(g_array_index(drafts, Draft, 0).clip, NULL, NULL);
}
