/* The rest of a clip's channels, and the channels that only an extension can play. */
#include "formats/gltf/write/restorer.h"

#include "engines/clip.h"
#include "formats/export/kept-losses.h"

static GHashTable *get_clips(DioGltfWriter *writer)
{
    DioGltfRestoring *self = writer->restoring;

    if (self->clips)
        return self->clips;
    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(writer->output->scene));
    self->clips =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);
    for (guint i = 0; i < clips->len; i++) {
        DioClip *clip = clips->pdata[i];
        const char *name = clip->object.name ? clip->object.name : "";

        if (!g_hash_table_contains(self->clips, name))
            g_hash_table_insert(self->clips, (gpointer) name, g_queue_new());
        /* The active one is written first. */
        (clip->active ? g_queue_push_head
                      : g_queue_push_tail)(g_hash_table_lookup(self->clips, name), clip);
    }
    return self->clips;
}

void dio_gltf_note_clip(DioGltfWriter *self, const char *name)
{
    GQueue *queue = g_hash_table_lookup(get_clips(self), name ? name : "");
    gpointer clip = queue ? g_queue_pop_head(queue) : NULL;

    if (clip)
        g_hash_table_add(self->restoring->seen, clip);
    dio_gltf_note(self, DIO_GLTF_ANIMATIONS, clip);
}

void dio_gltf_lose_clips(DioGltfWriter *writer)
{
    const DioScene *scene = writer->output->scene;

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_nth_graph(scene, i));

        for (guint k = 0; k < clips->len; k++) {
            if (!g_hash_table_contains(writer->restoring->seen, clips->pdata[k])) {
                dio_output_lose_kept(writer->output, clips->pdata[k], "json");
                dio_output_lose_kept(writer->output, clips->pdata[k], "channels");
            }
        }
    }
}

typedef struct {
    DioGltfRestorer restorer;
    const DioGltfNote *note;
    const DioJsonMember *animation;
    DioJsonMember arrays[2]; /* channels and samplers */
    GArray *curves;
    GHashTable *channels; /* by the text of the target */
    GHashTable *merged;   /* the set of the objects that have their rest */
    guint n_curves;
} Channels;

static gsize locate(const Channels *self, const char *at)
{
    return self->note->start + (at - self->animation->value);
}

static void merge_part(Channels *self, const DioJsonMember *written, GVariant *rest,
                       const DioGltfMember *members)
{
    const DioGltfNote note = {DIO_GLTF_ANIMATIONS, locate(self, written->value), self->note->object,
                              rest, members};

    if (rest && g_hash_table_add(self->merged, (gpointer) written->value))
        dio_gltf_merge(self->restorer.writer, &note, written);
}

static void restore_own(Channels *self, GVariant *target, GVariant *channel, GVariant *curve)
{
    g_autoptr(GVariant) node = dio_gltf_look_up(target, "node", NULL);
    g_autoptr(GVariant) path = dio_gltf_look_up(target, "path", NULL);
    g_autoptr(GString) text = g_string_new("{\"node\":");

    /* The rest of a channel goes with its keys. */
    if (!node || !path || !dio_gltf_put_kept(&self->restorer, text, node) ||
        !dio_gltf_put_kept(&self->restorer, dio_gltf_put_key(text, "path"), path))
        return;
    const DioJsonMember *written =
        g_hash_table_lookup(self->channels, g_string_append_c(text, '}')->str);
    if (!written)
        return;

    const DioJsonMember number = dio_gltf_pick(written, "sampler");
    merge_part(self, written, channel, dio_gltf_channel_members);
    merge_part(self, dio_gltf_nth(self->curves, dio_gltf_parse_size(&number)), curve,
               dio_gltf_curve_members);
}

static void restore_foreign(Channels *self, GVariant *channel, GVariant *curve)
{
    g_autoptr(GString) first = g_string_new("{"), second = g_string_new(NULL);
    const GString *texts[] = {first, second};

    dio_gltf_put_index(first, "sampler", self->n_curves);
    if (!channel || !curve || !dio_gltf_put_kept_members(&self->restorer, first, channel) ||
        !dio_gltf_put_kept(&self->restorer, second, curve)) {
        dio_gltf_lose_member(&self->restorer, "channels");
        return;
    }
    g_string_append_c(first, '}');
    self->n_curves++;
    for (guint i = 0; i < 2; i++)
        dio_gltf_insert(self->restorer.writer, DIO_GLTF_ANIMATIONS,
                        locate(self, self->arrays[i].value + self->arrays[i].value_length - 1),
                        texts[i]->str);
}

void dio_gltf_restore_channels(DioGltfWriter *writer, const DioGltfNote *note,
                               const DioJsonMember *animation)
{
    g_autoptr(GVariant) kept = dio_gltf_get_kept(note->object, "channels", DIO_TREE_LIST);
    if (!kept)
        return;

    Channels self = {dio_gltf_restorer(writer, note->object, 0),
                     note,
                     animation,
                     {dio_gltf_pick(animation, "channels"), dio_gltf_pick(animation, "samplers")}};
    g_autoptr(GArray) written = dio_gltf_split_member(&self.arrays[0]);
    g_autoptr(GArray) curves = dio_gltf_split_member(&self.arrays[1]);
    g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) channels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    self.curves = curves;
    self.merged = merged;
    self.channels = channels;
    self.n_curves = curves->len;
    for (guint i = 0; i < written->len; i++) {
        const DioJsonMember target = dio_gltf_pick(dio_gltf_nth(written, i), "target");
        g_hash_table_insert(channels, g_strndup(target.value, target.value_length),
                            (gpointer) dio_gltf_nth(written, i));
    }
    for (gsize i = 0; i < g_variant_n_children(kept); i++) {
        g_autoptr(GVariant) entry = dio_tree_get_child(kept, i, NULL);
        g_autoptr(GVariant) target = dio_gltf_look_up(entry, "target", DIO_TREE_PROPERTIES);
        g_autoptr(GVariant) channel = dio_gltf_look_up(entry, "channel", DIO_TREE_PROPERTIES);
        g_autoptr(GVariant) curve = dio_gltf_look_up(entry, "sampler", DIO_TREE_PROPERTIES);

        if (target)
            restore_own(&self, target, channel, curve);
        else
            restore_foreign(&self, channel, curve);
    }
}
