/* An animation becomes a Clip, and each of its channels Keyframes that loop together. */
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>

typedef enum { TRANSLATION, ROTATION, SCALE, WEIGHTS, N_PROPERTIES } Property;

static const struct {
    const char *path, *field;
    DioGltfUse use;
    DioKind kind;
    gsize width;
} properties[N_PROPERTIES] = {
    {"translation", "translation", DIO_GLTF_VECTORS, DIO_KIND_VEC3, 3},
    {"rotation", "rotation", DIO_GLTF_QUADRUPLES, DIO_KIND_ROTATION, 4},
    {"scale", "scale", DIO_GLTF_SCALES, DIO_KIND_VEC3, 3},
    {"weights", "weight", DIO_GLTF_SCALARS, DIO_KIND_DOUBLE, 1},
};

typedef struct {
    const DioGltfNode *node;
    Property property;
    DioInterpolation interpolation;
    GBytes *times;
    const float *output;
    gsize n_keys;
    gsize n_targets;     /* the values that lie side by side for each key */
    gsize before, after; /* 1 where a key is added, to hold still up to the clip's ends */
} Channel;

/* FALSE for what only an extension understands. */
static gboolean read_target(DioGltfItem channel, guint32 *node, Property *property)
{
    const DioGltfItem target = dio_gltf_need(channel, "target");
    const char *path = dio_gltf_string(dio_gltf_need(target, "path"));

    *node = dio_gltf_index(dio_gltf_get(target, "node"), DIO_GLTF_NODES);
    for (*property = 0; *property < N_PROPERTIES; ++*property)
        if (g_strcmp0(path, properties[*property].path) == 0)
            return *node != DIO_GLTF_NONE;
    return FALSE;
}

gboolean dio_gltf_channel_is_used(DioGltfItem channel)
{
    guint32 node;
    Property property;

    return read_target(channel, &node, &property);
}

GArray *dio_gltf_open_animations(DioGltfReader *self)
{
    GArray *animations = g_array_new(FALSE, FALSE, sizeof(DioGltfItem));

    g_array_set_clear_func(animations, (GDestroyNotify) dio_gltf_item_clear);
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_ANIMATIONS) && !self->error; i++) {
        const DioGltfItem animation = dio_gltf_open(self, DIO_GLTF_ANIMATIONS, i);
        const DioGltfItem channels = dio_gltf_get(animation, "channels");
        guint32 node;
        Property property;

        g_array_append_val(animations, animation);
        for (guint32 k = 0; k < dio_gltf_length(channels); k++) {
            if (!read_target(dio_gltf_at(channels, k), &node, &property))
                self->marks[DIO_GLTF_ANIMATIONS][i] |= DIO_GLTF_HAS_REST;
            else if (property != WEIGHTS)
                self->nodes[node].is_animated = TRUE;
        }
    }
    return animations;
}

static const DioLinks *get_weights(const DioGltfNode *node)
{
    static const DioLinks none;
    return dio_object_is_a(node->shape, &dio_rigged_shape_type)
               ? &((const DioRiggedShape *) node->shape)->weights
               : &none;
}

static gboolean read_channel(DioGltfItem animation, DioGltfItem item, Channel *out)
{
    static const char *const interpolations[] = {"STEP", "LINEAR", "CUBICSPLINE", NULL};
    const guint32 place = dio_gltf_size(dio_gltf_need(item, "sampler"), 0);
    const DioGltfItem sampler = dio_gltf_at(dio_gltf_need(animation, "samplers"), place);
    guint32 node;
    gsize n_values;

    if (!read_target(item, &node, &out->property))
        return FALSE;
    if (!sampler.json)
        return dio_gltf_fail(item, _("“%s” refers to %s[%u], which is not in the file"), "sampler",
                             "samplers", place);
    out->node = &item.reader->nodes[node];
    out->n_targets = out->property == WEIGHTS ? get_weights(out->node)->length : 1;
    out->interpolation = dio_gltf_choice(dio_gltf_get(sampler, "interpolation"), interpolations,
                                         DIO_INTERPOLATION_LINEAR);
    out->times = dio_gltf_get_array(dio_gltf_need(sampler, "input"), DIO_GLTF_TIMES, &out->n_keys);
    GBytes *output = dio_gltf_get_array(dio_gltf_need(sampler, "output"),
                                        properties[out->property].use, &n_values);
    if (!out->times || out->n_targets == 0)
        return FALSE;

    const gsize needed =
        out->n_keys * out->n_targets * (out->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1);
    if (n_values != needed)
        return dio_gltf_fail(item, _("the “output” of sampler %u has a length of %zu, not %zu"),
                             place, n_values, needed);
    out->output = g_bytes_get_data(output, NULL);
    return TRUE;
}

static void convert_element(const Channel *self, const float *in, double *out)
{
    for (gsize k = 0; k < properties[self->property].width; k++)
        out[k] = in[k];
    if (self->property == ROTATION) {
        const DioQuat q = (self->node->is_aimed ? dio_gltf_aim_rotation : dio_gltf_turn_rotation)(
            (DioQuat){in[0], in[1], in[2], in[3]}, DIO_FROM_GLTF);
        memcpy(out, &q, sizeof q);
    } else if (self->property == SCALE && !self->node->is_aimed) {
        const DioVec3 scale = dio_gltf_turn_scale(dio_vec3_from_floats(in));
        memcpy(out, &scale, sizeof scale);
    }
}

/* A cubic key's three parts, in the order of the file. */
typedef enum { IN_TANGENT, VALUE, OUT_TANGENT } Part;

static GBytes *gather(const Channel *self, gsize target, Part part)
{
    const gsize width = properties[self->property].width;
    const gsize count = self->before + self->n_keys + self->after;
    const gboolean is_cubic = self->interpolation == DIO_INTERPOLATION_CUBIC;
    double *numbers = g_new0(double, count *width);

    for (gsize i = 0; i < count; i++) {
        const gsize key = MIN(MAX(i, self->before) - self->before, self->n_keys - 1);
        const gsize element = (is_cubic ? 3 * key + part : key) * self->n_targets + target;
        /* The stretches that were added are level at both ends. */
        const gboolean is_level = part == IN_TANGENT
                                      ? (self->before && i <= 1) || (self->after && i + 1 == count)
                                      : (self->before && i == 0) || (self->after && i + 2 >= count);

        if (part == VALUE || !is_level)
            convert_element(self, self->output + element * width, numbers + i * width);
    }
    return g_bytes_new_take(numbers, count * width * sizeof *numbers);
}

/* Takes @array. */
static void set_tangents(DioKeyframes *track, const char *name, GBytes *array)
{
    dio_object_set_named(track, name, &DIO_VALUE_ARRAY(DOUBLE, array));
    g_bytes_unref(array);
}

static DioKeyframes *make_track(DioGraph *graph, const Channel *self, gsize target, GBytes *times)
{
    DioKeyframes *track = dio_graph_create(graph, &dio_keyframes_type);

    dio_keyframes_take_keys(track, properties[self->property].kind, g_bytes_ref(times),
                            gather(self, target, VALUE));
    dio_object_set_named(track, "interpolation", &DIO_VALUE(ENUM, .integer = self->interpolation));
    dio_object_set_named(track, "loop", &DIO_VALUE(ENUM, .integer = DIO_LOOP_LOOP));
    if (self->interpolation == DIO_INTERPOLATION_CUBIC) {
        set_tangents(track, "in-tangents", gather(self, target, IN_TANGENT));
        set_tangents(track, "out-tangents", gather(self, target, OUT_TANGENT));
    }
    return track;
}

/* Keyframes loop from their first key to their last, so all need keys at the clip's ends. */
static GBytes *span_clip(Channel *self, double duration)
{
    const double *times = g_bytes_get_data(self->times, NULL);

    self->before = self->n_keys > 1 && times[0] > 0;
    self->after = self->n_keys > 1 && times[self->n_keys - 1] < duration;
    if (!self->before && !self->after)
        return g_bytes_ref(self->times);

    const gsize count = self->before + self->n_keys + self->after;
    double *spanning = g_new0(double, count);
    spanning[count - 1] = duration;
    memcpy(spanning + self->before, times, self->n_keys * sizeof *times);
    return g_bytes_new_take(spanning, count * sizeof *spanning);
}

static void add_tracks(DioGltfItem animation, DioClip *clip, Channel *channel, double duration)
{
    const gsize size =
        channel->n_keys * (properties[channel->property].width + 1) * sizeof(double) +
        DIO_GLTF_OBJECT_SIZE;

    if (!dio_gltf_afford(animation, channel->n_targets, size))
        return;
    g_autoptr(GBytes) times = span_clip(channel, duration);
    for (guint i = 0; i < channel->n_targets; i++) {
        gpointer driven = channel->property == WEIGHTS
                              ? dio_links_target(get_weights(channel->node), i)
                              : channel->node->object;

        dio_clip_add_track(clip, make_track(clip->object.graph, channel, i, times),
                           dio_port(driven, properties[channel->property].field));
    }
}

static DioClip *read_animation(DioGltfItem animation)
{
    const DioGltfItem listed = dio_gltf_get(animation, "channels");
    g_autoptr(GArray) channels = g_array_new(FALSE, FALSE, sizeof(Channel));
    DioClip *clip = dio_gltf_create(animation, &dio_clip_type);
    double duration = 0;

    clip->order = (gint32) animation.index;
    if (!clip->object.name)
        clip->object.name = g_strdup_printf("Animation %u", animation.index + 1);
    for (guint32 i = 0; i < dio_gltf_length(listed) && !dio_gltf_failed(animation.reader); i++) {
        Channel channel = {0};

        if (!read_channel(animation, dio_gltf_at(listed, i), &channel))
            continue;
        const double *times = g_bytes_get_data(channel.times, NULL);
        duration = MAX(duration, times[channel.n_keys - 1]);
        g_array_append_val(channels, channel);
    }
    for (guint i = 0; i < channels->len; i++)
        add_tracks(animation, clip, &g_array_index(channels, Channel, i), duration);
    return clip;
}

/* One that only an extension can play is kept whole. */
static gboolean needs_clip(DioGltfItem animation)
{
    const DioGltfItem channels = dio_gltf_get(animation, "channels");

    for (guint32 i = 0; i < dio_gltf_length(channels); i++)
        if (dio_gltf_channel_is_used(dio_gltf_at(channels, i)))
            return TRUE;
    return dio_gltf_length(channels) == 0;
}

void dio_gltf_read_animations(DioGltfReader *self, const GArray *animations)
{
    DioClip *first = NULL;

    for (guint i = 0; i < animations->len && !dio_gltf_failed(self); i++) {
        const DioGltfItem animation = g_array_index(animations, DioGltfItem, i);
        DioClip *clip = needs_clip(animation) ? read_animation(animation) : NULL;

        self->made[DIO_GLTF_ANIMATIONS][i] = clip;
        first = first ? first : clip;
    }
    if (first && !self->error)
        dio_clip_activate(first, NULL, NULL);
}
