/* Each Animation becomes a Clip, and each of its channels Keyframes. */
#include "engines/clip.h"
#include "formats/osg/animation.h"
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/writer.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

/* The one clock of an Animation's channels. */
typedef struct {
    double first, last, speed;
    DioLoop loop;
} Clock;

static void clear_input(gpointer input)
{
    g_free(((DioOsgInput *) input)->key);
}

void dio_osg_add_input(DioOsgRigs *self, gpointer owner, const char *target, const char *name,
                       DioPort port, double factor)
{
    GArray *inputs = g_hash_table_lookup(self->inputs, owner);

    if (!inputs) {
        inputs = g_array_new(FALSE, FALSE, sizeof(DioOsgInput));
        g_array_set_clear_func(inputs, clear_input);
        g_hash_table_insert(self->inputs, owner, inputs);
    }
    g_array_append_val(inputs, ((DioOsgInput){dio_osg_channel_key(target, name), port, factor}));
}

/* A channel is named by its target's number, and aims at the callback or at any name in it. */
static void offer_weights(DioOsgRigs *rigs, DioRiggedShape *shape, const DioOsgAnimated *callback)
{
    gsize n_names;
    char *const *names = dio_bytes_elements(callback->target_names, sizeof *names, &n_names);

    for (guint i = 0; i < shape->weights.length; i++) {
        const DioPort port = dio_port(dio_links_target(&shape->weights, i), "weight");
        g_autofree char *number = g_strdup_printf("%u", i);

        dio_osg_add_input(rigs, shape, callback->name, number, port, 1);
        for (gsize at = 0; at < n_names; at++)
            if (g_strcmp0(names[at], callback->name) != 0)
                dio_osg_add_input(rigs, shape, names[at], number, port, 1);
    }
}

static void offer_diffuse(DioOsgReader *reader, DioObject *material, const DioOsgAnimated *callback)
{
    dio_osg_set_variant(reader, material, DIO_OSG_UPDATE_MATERIAL);
    dio_osg_add_input(reader->rigs, material, callback->name, "diffuse",
                      dio_port(material, "diffuse"), 1);
}

static gsize count_numbers(DioKind kind)
{
    return dio_kind_size(kind) / sizeof(double);
}

/* Doubles from one key to the next. */
static gsize get_stride(const DioOsgTrack *track)
{
    return 1 + count_numbers(track->kind) * (track->how == DIO_INTERPOLATION_CUBIC ? 3 : 1);
}

static Clock find_clock(const DioOsgAnimated *animation)
{
    static const DioLoop loops[] = {DIO_LOOP_LOOP, DIO_LOOP_ONCE, DIO_LOOP_ONCE, DIO_LOOP_LOOP,
                                    DIO_LOOP_SWING};
    Clock self = {HUGE_VAL, -HUGE_VAL, 1, loops[animation->play_mode]};

    for (guint i = 0; i < animation->tracks->len; i++) {
        const DioOsgTrack *track = &g_array_index(animation->tracks, DioOsgTrack, i);
        gsize count;
        const double *keys =
            dio_bytes_elements(track->keys, get_stride(track) * sizeof(double), &count);

        for (gsize key = 0; key < count; key++) {
            self.first = MIN(self.first, keys[key * get_stride(track)]);
            self.last = MAX(self.last, keys[key * get_stride(track)]);
        }
    }

    const double speed =
        animation->duration > 0 ? (self.last - self.first) / animation->duration : 1;
    if (isnormal(speed) && speed > 0 && fabs(speed - 1) > 1e-4)
        self.speed = speed;
    return self;
}

/* Puts a key at @index that holds the value of the key @model. */
static void insert_hold(GArray *keys, const DioOsgTrack *track, guint index, guint model,
                        double time)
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

/* In order of time. Keyframes loop over their own keys, so those reach both ends of the clock. */
static GArray *list_keys(const DioOsgTrack *track, const Clock *clock)
{
    const gsize stride = get_stride(track);
    gsize count;
    gconstpointer given = dio_bytes_elements(track->keys, stride * sizeof(double), &count);
    GArray *keys = g_array_new(FALSE, FALSE, (guint) (stride * sizeof(double)));

    g_array_append_vals(keys, given, (guint) count);
    for (gsize i = 1; i < count; i++)
        if (g_array_index(keys, double, i *stride) < g_array_index(keys, double, (i - 1) * stride))
            g_array_sort_with_data(keys, dio_osg_compare_times, NULL);
    if (count < 2 || clock->loop == DIO_LOOP_ONCE)
        return keys;
    if (g_array_index(keys, double, (count - 1) * stride) < clock->last)
        insert_hold(keys, track, keys->len, keys->len - 1, clock->last);
    if (g_array_index(keys, double, 0) > clock->first)
        insert_hold(keys, track, 0, 0, clock->first);
    return keys;
}

static double finite_or_zero(double number)
{
    return isfinite(number) ? number : 0;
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

static DioKeyframes *make_keyframes(DioOsgReader *reader, const DioOsgTrack *track,
                                    const Clock *clock, DioKind kind, double factor)
{
    g_autoptr(GArray) keys = list_keys(track, clock);
    const gsize width = count_numbers(track->kind), stride = get_stride(track);
    DioKeyframes *self = dio_osg_create(reader, &dio_keyframes_type);
    double *times = g_new(double, keys->len), *values = g_new(double, keys->len *width);

    for (gsize i = 0; i < keys->len; i++) {
        times[i] = g_array_index(keys, double, i *stride);
        for (gsize c = 0; c < width; c++)
            values[i * width + c] =
                finite_or_zero(g_array_index(keys, double, i *stride + 1 + c) * factor);
    }
    dio_keyframes_take_keys(
        self, kind, dio_osg_share(reader, g_bytes_new_take(times, keys->len * sizeof *times)),
        g_bytes_new_take(values, keys->len * width * sizeof *values));
    self->interpolation = track->how;
    self->loop = clock->loop;
    self->speed = clock->speed;
    if (track->how == DIO_INTERPOLATION_CUBIC && kind != DIO_KIND_MATRIX)
        set_tangents(self, keys, width, factor);
    return self;
}

/* It drives nothing here, such as a shader's uniform, but is written back as it was aimed. */
static void keep_unlinked(DioOsgReader *reader, DioClip *clip, const DioOsgTrack *track,
                          const Clock *clock)
{
    DioKeyframes *keys = make_keyframes(reader, track, clock, track->kind, 1);
    g_autoptr(GString) text = g_string_new("Channel");
    DioOsgWriter writer = {.out = text};
    g_autofree char *name = g_strdup_printf("%s %s", track->target, track->name);

    dio_osg_put_string(&writer, track->name);
    dio_osg_put_string(&writer, track->target);
    dio_osg_kept_store(keys, reader->syntax, NULL, g_string_append_c(text, '\n')->str, NULL, 0);
    dio_object_set_named(keys, "name", &DIO_VALUE_STRING(name));
    dio_object_link(keys, "clip", clip);
}

static void add_track(DioOsgReader *reader, DioClip *clip, const DioOsgTrack *track,
                      const Clock *clock, GHashTable *inputs)
{
    g_autofree char *key = dio_osg_channel_key(track->target, track->name);
    const GPtrArray *matches = g_hash_table_lookup(inputs, key);
    DioKeyframes *keys = NULL;
    double factor = 0;

    for (guint i = 0; matches && i < matches->len; i++) {
        const DioOsgInput *input = matches->pdata[i];
        const DioKind kind = dio_port_get_kind(input->port);

        if (track->kind != (kind == DIO_KIND_COLOR ? DIO_KIND_VEC4 : kind))
            continue;
        if (!keys || input->factor != factor || dio_keyframes_get_kind(keys) != kind)
            keys = make_keyframes(reader, track, clock, kind, factor = input->factor);
        dio_clip_add_track(clip, keys, input->port);
    }
    if (!keys)
        keep_unlinked(reader, clip, track, clock);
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
            DioOsgInput *input = &g_array_index(inputs, DioOsgInput, at);
            if (!g_hash_table_contains(found, input->key))
                g_hash_table_insert(found, input->key, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(found, input->key), input);
        }
    }
    return found;
}

/* One clip plays at a time, so the managers of several characters share theirs, place by place. */
static DioClip *get_clip(DioOsgReader *reader, GPtrArray *clips, guint place,
                         const DioOsgAnimated *manager, const DioOsgAnimated *animation)
{
    if (place == clips->len) {
        DioClip *clip = dio_osg_create(reader, &dio_clip_type);
        clip->order = (gint32) place;
        dio_osg_kept_store(clip, reader->syntax, manager->class_name,
                           animation->play_mode - 1 == DIO_OSG_ONCE ? "PlayMode ONCE\n" : "", NULL,
                           0);
        g_ptr_array_add(clips, clip);
    }

    DioObject *clip = clips->pdata[place];
    if (animation->name && !(clip->name && strstr(clip->name, animation->name))) {
        g_autofree char *name = clip->name ? g_strconcat(clip->name, ", ", animation->name, NULL)
                                           : g_strdup(animation->name);
        dio_object_set_named(clip, "name", &DIO_VALUE_STRING(name));
    }
    return (DioClip *) clip;
}

static void add_clips(DioOsgReader *reader, GPtrArray *clips, DioObject *node,
                      const DioOsgAnimated *manager)
{
    g_autoptr(GHashTable) inputs = gather_inputs(reader->rigs, node);

    for (guint i = 0, place = 0; i < manager->parts->len; i++) {
        const DioOsgAnimated *animation = dio_osg_animated_at(manager->parts, i);
        if (!g_str_has_suffix(animation->class_name, "::Animation"))
            continue;

        DioClip *clip = get_clip(reader, clips, place++, manager, animation);
        const Clock clock = animation->tracks ? find_clock(animation) : (Clock){0};
        for (guint at = 0; animation->tracks && at < animation->tracks->len; at++)
            add_track(reader, clip, &g_array_index(animation->tracks, DioOsgTrack, at), &clock,
                      inputs);
    }
}

typedef enum { NOTE_CHANNELS, APPLY_STACKS, OFFER_FIELDS, ADD_CLIPS } Pass;

static void note_channels(DioOsgRigs *rigs, const DioOsgAnimated *manager)
{
    for (guint i = 0; i < manager->parts->len; i++) {
        const GArray *tracks = dio_osg_animated_at(manager->parts, i)->tracks;

        for (guint at = 0; tracks && at < tracks->len; at++) {
            const DioOsgTrack *track = &g_array_index(tracks, DioOsgTrack, at);
            g_hash_table_add(rigs->animated, dio_osg_channel_key(track->target, track->name));
        }
    }
}

static void follow_callback(DioOsgReader *reader, Pass pass, DioObject *object,
                            const DioOsgAnimated *callback, GPtrArray *clips)
{
    const char *name = callback->class_name;

    if (g_str_has_suffix(name, "Manager") && pass == NOTE_CHANNELS)
        note_channels(reader->rigs, callback);
    else if (g_str_has_suffix(name, "Manager") && pass == ADD_CLIPS)
        add_clips(reader, clips, object, callback);
    else if (pass == APPLY_STACKS && object->type == &dio_transform_type &&
             (g_str_equal(name, DIO_OSG_STACKED) || g_str_has_suffix(name, "Bone")))
        dio_osg_apply_stack(reader, object, callback);
    else if (pass == OFFER_FIELDS && g_str_has_suffix(name, "Morph") &&
             object->type == &dio_rigged_shape_type)
        offer_weights(reader->rigs, (DioRiggedShape *) object, callback);
    else if (pass == OFFER_FIELDS && g_str_equal(name, DIO_OSG_UPDATE_MATERIAL))
        offer_diffuse(reader, object, callback);
}

void dio_osg_join_rigs(DioOsgReader *reader)
{
    g_autoptr(GPtrArray) objects =
        dio_graph_list(dio_scene_get_graph(reader->scene), &dio_object_type);
    g_autoptr(GPtrArray) clips = g_ptr_array_new();
    DioOsgFrame frame = {.name = DIO_OSG_STACKED};

    reader->frame = &frame;
    for (Pass pass = NOTE_CHANNELS; pass <= ADD_CLIPS; pass++) {
        if (pass == OFFER_FIELDS)
            dio_osg_make_skins(reader, objects);
        for (guint i = 0; i < objects->len; i++) {
            const GArray *chain = g_hash_table_lookup(reader->rigs->callbacks, objects->pdata[i]);
            for (guint at = 0; chain && at < chain->len; at++)
                follow_callback(reader, pass, objects->pdata[i], dio_osg_animated_at(chain, at),
                                clips);
        }
    }
    reader->frame = NULL;
    if (clips->len > 0)
        dio_clip_activate(clips->pdata[0], NULL, NULL);
}
