/* The motion of nodes and joints, as clips of linear Keyframes. */
#include "engines/clip.h"
#include "importer/model.h"

#define DEFAULT_TICKS_PER_SECOND 25

typedef struct {
    const DioModel *model;
    DioClip *clip;
    double ticks_per_second, duration;
    gpointer transform;
    GArray *times, *values; /* of the track being made */
} Recorder;

static void start_track(Recorder *self, DioKind kind)
{
    self->times = g_array_new(FALSE, FALSE, sizeof(double));
    self->values = g_array_new(FALSE, FALSE, (guint) dio_kind_size(kind));
}

/* Keyframes loop from their first key to their last, so all need keys at the clip's ends. */
static void add_key(Recorder *self, guint index, guint count, double ticks, gconstpointer value)
{
    const double time = dio_finite_or_zero(ticks / self->ticks_per_second);
    const double times[] = {0, time, self->duration};
    const gboolean is_needed[] = {count > 1 && index == 0 && time > 0, TRUE,
                                  count > 1 && index == count - 1 && time < self->duration};

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        if (is_needed[i]) {
            g_array_append_val(self->times, times[i]);
            g_array_append_vals(self->values, value, 1);
        }
    }
}

static void finish_track(Recorder *self, DioKind kind, const char *field)
{
    DioKeyframes *track = dio_graph_create(self->clip->object.graph, &dio_keyframes_type);

    dio_keyframes_take_keys(track, kind, dio_bytes_take_array(self->times),
                            dio_bytes_take_array(self->values));
    dio_object_set_named(track, "loop", &DIO_VALUE(ENUM, .integer = DIO_LOOP_LOOP));
    dio_clip_add_track(self->clip, track, dio_port(self->transform, field));
}

static void add_vector_track(Recorder *self, const struct aiVectorKey *keys, guint count,
                             gboolean is_scale)
{
    /* A scale's axes swap as a vector's do, but none is negated. */
    const DioVec3 signs = dio_model_turn(self->model, (struct aiVector3D){1, 1, 1});

    if (count == 0)
        return;
    start_track(self, DIO_KIND_VEC3);
    for (guint i = 0; i < count; i++) {
        const DioVec3 v = dio_model_turn(self->model, keys[i].mValue);
        const DioVec3 value = is_scale ? dio_vec3(v.x * signs.x, v.y * signs.y, v.z * signs.z)
                                       : dio_vec3_scale(v, self->model->unit);
        add_key(self, i, count, keys[i].mTime, &value);
    }
    finish_track(self, DIO_KIND_VEC3, is_scale ? "scale" : "translation");
}

static void add_rotation_track(Recorder *self, const struct aiQuatKey *keys, guint count)
{
    if (count == 0)
        return;
    start_track(self, DIO_KIND_ROTATION);
    for (guint i = 0; i < count; i++) {
        const struct aiQuaternion q = keys[i].mValue;
        const DioVec3 axis = dio_model_turn(self->model, (struct aiVector3D){q.x, q.y, q.z});

        add_key(self, i, count, keys[i].mTime,
                &(DioRotation){axis.x, axis.y, axis.z, dio_finite_or_zero(q.w)});
    }
    finish_track(self, DIO_KIND_ROTATION, "rotation");
}

static DioClip *add_clip(DioModel *self, guint index)
{
    const struct aiAnimation *animation = self->source->mAnimations[index];
    Recorder recorder = {self, dio_model_create(self, &dio_clip_type, &animation->mName),
                         animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond
                                                        : DEFAULT_TICKS_PER_SECOND};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);

    recorder.duration = dio_finite_or_zero(animation->mDuration / recorder.ticks_per_second);
    recorder.clip->order = (gint32) index;
    if (!recorder.clip->object.name)
        recorder.clip->object.name = g_strdup_printf("Animation %u", index + 1);
    for (guint i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        /* A node that is used twice has a channel for each use. */
        const guint n_before =
            GPOINTER_TO_UINT(g_hash_table_lookup(counts, channel->mNodeName.data));

        g_hash_table_insert(counts, (gpointer) channel->mNodeName.data,
                            GUINT_TO_POINTER(n_before + 1));
        recorder.transform = dio_model_find_transform(self, channel->mNodeName.data, n_before);
        if (!recorder.transform)
            continue;
        add_vector_track(&recorder, channel->mPositionKeys, channel->mNumPositionKeys, FALSE);
        add_rotation_track(&recorder, channel->mRotationKeys, channel->mNumRotationKeys);
        add_vector_track(&recorder, channel->mScalingKeys, channel->mNumScalingKeys, TRUE);
    }
    return recorder.clip;
}

void dio_model_add_clips(DioModel *self)
{
    DioClip *first = NULL;

    for (guint i = 0; i < self->source->mNumAnimations; i++) {
        DioClip *clip = add_clip(self, i);
        first = first ? first : clip;
    }
    if (first)
        dio_clip_activate(first, NULL, NULL);
}
