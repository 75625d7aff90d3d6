/* A kept tree becomes JSON again, and joins what was written from the fields. */
#include "formats/gltf/write/restorer.h"

#include "formats/project/json-value.h"

#include <glib/gi18n-lib.h>

void dio_gltf_lose_member(const DioGltfRestorer *self, const char *key)
{
    dio_output_lose(self->writer->output, self->object,
                    _("“%s” is left out, since what it depends on has changed or is gone"), key);
}

static gboolean put_member(DioGltfRestorer *self, GString *out, const char *key, GVariant *node)
{
    const char *outer = self->key;

    dio_gltf_put_key(out, key);
    self->key = key;
    const gboolean written = dio_gltf_put_kept(self, out, node);
    self->key = outer;
    return written;
}

static gboolean put_extension(DioGltfRestorer *self, GString *out, const char *name, GVariant *node)
{
    const DioGltfRestoring *restoring = self->writer->restoring;
    g_autofree char *key = dio_gltf_make_key(self->model, name, 0);
    DioGltfRestorer inner = *self;

    inner.count = 0;
    inner.has_number = FALSE;
    if (g_hash_table_contains(restoring->refused, key) || !put_member(&inner, out, name, node))
        return FALSE;
    if (inner.has_number && !dio_gltf_knows_shape(name) &&
        g_hash_table_contains(restoring->renumbered, self->model))
        dio_output_lose(self->writer->output, self->object,
                        _("“%s” is written as it was, but any node that it names by number has "
                          "another number now"),
                        name);
    dio_gltf_use(self->writer, name);
    return TRUE;
}

gboolean dio_gltf_put_kept_member(DioGltfRestorer *self, GString *out, const char *key,
                                  GVariant *node, gboolean is_extension)
{
    const gsize length = out->len;

    if ((is_extension ? put_extension : put_member)(self, out, key, node))
        return TRUE;
    g_string_truncate(out, length);
    dio_gltf_lose_member(self, key);
    return FALSE;
}

gboolean dio_gltf_put_kept_members(DioGltfRestorer *self, GString *out, GVariant *node)
{
    const gboolean are_extensions = g_str_equal(self->key, "extensions");

    for (gsize i = 0, count = g_variant_n_children(node); i < count; i++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(node, i, &key);

        /* A channel is nothing without its pointer. */
        if (are_extensions && !g_str_equal(key, "KHR_animation_pointer"))
            dio_gltf_put_kept_member(self, out, key, child, TRUE);
        else if (!(are_extensions ? put_extension : put_member)(self, out, key, child))
            return FALSE;
    }
    return TRUE;
}

static gboolean put_pointer(DioGltfRestorer *self, GString *out, GVariant *node)
{
    g_autoptr(GVariant) reference = dio_tree_get_child(node, 1, NULL);
    g_autoptr(GVariant) rest = dio_tree_get_child(node, 2, NULL);
    g_autofree char *counted = dio_gltf_get_counted(reference);
    const guint index = counted ? dio_gltf_resolve(self, reference) : DIO_NO_INDEX;

    if (index == DIO_NO_INDEX || !g_variant_is_of_type(rest, DIO_TREE_TEXT))
        return FALSE;
    const char *way = g_str_equal(counted, "lights") ? "/extensions/KHR_lights_punctual"
                      : strchr(counted, '/')         ? "/extensions"
                                                     : "";
    g_autofree char *text =
        g_strdup_printf("%s/%s/%u/%s", way, counted, index, g_variant_get_bytestring(rest));
    dio_append_json_string(out, text);
    return TRUE;
}

static gboolean put_list(DioGltfRestorer *self, GString *out, GVariant *node)
{
    const gsize count = g_variant_n_children(node);
    g_autoptr(GVariant) first = count == 3 ? dio_tree_get_child(node, 0, NULL) : NULL;

    if (first && g_variant_is_of_type(first, DIO_TREE_NOTHING))
        return put_pointer(self, out, node);

    const gsize start = g_string_append_c(out, '[')->len;
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) item = dio_tree_get_child(node, i, NULL);
        const gsize length = out->len;

        if (dio_gltf_put_kept(self, dio_gltf_put(out, NULL, ""), item))
            continue;
        /* The other channels of an animation play without it. */
        if (!g_str_equal(self->key, "channels"))
            return FALSE;
        g_string_truncate(out, length);
        dio_gltf_lose_member(self, self->key);
    }
    return g_string_append_c(out, ']')->len > start + 1 || count == 0;
}

gboolean dio_gltf_put_kept(DioGltfRestorer *self, GString *out, GVariant *node)
{
    if (g_variant_is_of_type(node, DIO_TREE_TEXT)) {
        const char *text = g_variant_get_bytestring(node);

        self->has_number |= *text && text[strspn(text, "0123456789")] == '\0';
        dio_gltf_put_extra(out, text);
        return TRUE;
    }
    if (g_variant_is_of_type(node, DIO_TREE_LIST))
        return put_list(self, out, node);
    if (!g_variant_is_of_type(node, DIO_TREE_PROPERTIES))
        return FALSE;

    g_autofree char *counted = dio_gltf_get_counted(node);
    if (counted) {
        const guint index = dio_gltf_resolve(self, node);
        g_string_append_printf(out, "%u", index);
        return index != DIO_NO_INDEX;
    }
    const gboolean written = dio_gltf_put_kept_members(self, g_string_append_c(out, '{'), node);
    g_string_append_c(out, '}');
    return written;
}

typedef struct {
    DioGltfRestorer restorer;
    const DioGltfNote *note;
    const char *text;    /* of the note's object */
    gboolean is_changed; /* since it was read */
} Merger;

/* Whether the member still holds once the fields that it goes with have changed. */
static gboolean outlasts_edit(const Merger *self, const char *key, const DioGltfMember *outer)
{
    if (self->note->list == DIO_GLTF_MATERIALS)
        return !g_str_equal(key, DIO_GLTF_GLOSS);
    if (self->note->list == DIO_GLTF_TEXTURES)
        return !strstr(key, "_texture_");
    if (self->note->list != DIO_GLTF_MESHES || !outer)
        return TRUE;
    return outer->role == DIO_GLTF_VERTICES ? !g_str_equal(key, "TANGENT")
                                            : g_str_equal(key, DIO_GLTF_VARIANTS);
}

/* A skin's `skeleton` is only a hint, and must be above all its joints. */
static gboolean is_stale_skeleton(Merger *self, const char *key, GVariant *reference)
{
    const DioGltfWriter *writer = self->restorer.writer;
    g_autofree char *counted = dio_gltf_get_counted(reference);

    if (self->note->list != DIO_GLTF_SKINS || !counted || !g_str_equal(key, "skeleton"))
        return FALSE;
    const guint top = dio_gltf_resolve(&self->restorer, reference);
    const GArray *joints = writer->bake->skins->pdata[self->note->count];
    for (guint i = 0; i < joints->len; i++) {
        guint node = g_array_index(joints, DioBakedJoint, i).node;

        while (node != DIO_NO_INDEX && writer->numbers[node] != top)
            node = dio_bake_get_node(writer->bake, node)->parent;
        if (node == DIO_NO_INDEX)
            return TRUE;
    }
    return top == DIO_NO_INDEX;
}

/* An accessor, view, image or sampler, which others may share. */
static void lead(Merger *self, const DioJsonMember *number, DioGltfList list, GVariant *rest)
{
    DioGltfWriter *writer = self->restorer.writer;
    const guint32 index = dio_gltf_parse_size(number);

    if (index >= writer->counts[list])
        return;
    g_autofree char *key = dio_gltf_make_key(NULL, dio_gltf_list_name(list), index);
    GVariant *given = g_hash_table_lookup(writer->restoring->led, key);
    if (!given) {
        const DioGltfNote note = {list, dio_gltf_get_start(writer, list, index), self->note->object,
                                  g_variant_ref(rest), dio_gltf_get_members(list)};
        g_array_append_val(writer->restoring->notes, note);
        g_hash_table_insert(writer->restoring->led, g_steal_pointer(&key), g_variant_ref(rest));
        return;
    }

    g_autoptr(GVariant) name = dio_gltf_look_up(rest, "name", NULL);
    if (g_variant_n_children(rest) > (name != NULL) && !g_variant_equal(given, rest))
        dio_output_lose(writer->output, self->note->object,
                        _("some of its “%s” are joined with others, whose extras they get"),
                        dio_gltf_list_name(list));
}

static void merge(Merger *self, GString *out, const DioJsonMember *written, GVariant *rest,
                  const DioGltfMember *members, const DioGltfMember *outer);

/* For an object that the fields have not asked for. */
static void add_container(Merger *self, GString *out, const char *key, GVariant *rest,
                          const DioGltfMember *member)
{
    g_autoptr(GString) inside = g_string_new(member->neutral ? member->neutral + 1 : "}");

    merge(self, g_string_truncate(inside, inside->len - 1), &(DioJsonMember){0}, rest,
          member->inside, member);
    if (inside->len == 0)
        return;
    g_string_append_printf(dio_gltf_put_key(out, key), "{%s}", inside->str);
    if (member->neutral)
        dio_gltf_use(self->restorer.writer, key);
}

static void merge_member(Merger *self, GString *out, const char *key, GVariant *rest,
                         const DioJsonMember *written, const DioGltfMember *member)
{
    g_autoptr(GVariant) index = dio_gltf_look_up(rest, "index", NULL);

    if (member->role == DIO_GLTF_LEADS) {
        if (g_variant_is_of_type(rest, DIO_TREE_PROPERTIES))
            lead(self, written, member->list, rest);
    } else if (member->role == DIO_GLTF_MAP && index) {
        if (written->value)
            dio_gltf_lose_member(&self->restorer, key);
        else
            dio_gltf_put_kept_member(&self->restorer, out, key, rest, FALSE);
    } else if (written->value) {
        merge(self, NULL, written, rest, member->inside, member);
    } else if (member->role == DIO_GLTF_OPEN || member->neutral) {
        add_container(self, out, key, rest, member);
    } else if (g_variant_is_container(rest) && g_variant_n_children(rest) > 0) {
        dio_gltf_lose_member(&self->restorer, key);
    }
}

/* New members go to @out, or without that into the text. */
static void merge(Merger *self, GString *out, const DioJsonMember *written, GVariant *rest,
                  const DioGltfMember *members, const DioGltfMember *outer)
{
    const gboolean is_list = g_variant_is_of_type(rest, DIO_TREE_LIST);
    g_autoptr(GArray) items = is_list ? dio_gltf_split_member(written) : NULL;
    g_autoptr(GString) added = out ? NULL : g_string_new(NULL);

    if ((!is_list && !g_variant_is_of_type(rest, DIO_TREE_PROPERTIES)) ||
        (written->value && *written->value != (is_list ? '[' : '{')))
        return;
    for (gsize i = 0, count = g_variant_n_children(rest); i < count; i++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(rest, i, &key);

        if (is_list) {
            if (i < items->len)
                merge(self, NULL, dio_gltf_nth(items, i), child, members, outer);
            continue;
        }
        const DioGltfMember *member = dio_gltf_find_member(members, key);
        const DioJsonMember own = dio_gltf_pick(written, key);
        self->restorer.count = outer && outer->role == DIO_GLTF_VERTICES ? self->note->count : 0;
        if (member)
            merge_member(self, out ? out : added, key, child, &own, member);
        else if (self->is_changed && !outlasts_edit(self, key, outer))
            dio_gltf_lose_member(&self->restorer, key);
        else if (!own.value && !is_stale_skeleton(self, key, child))
            dio_gltf_put_kept_member(&self->restorer, out ? out : added, key, child,
                                     outer && outer->role == DIO_GLTF_OPEN);
    }
    if (added && added->len > 0)
        dio_gltf_insert(self->restorer.writer, self->note->list,
                        self->note->start + (written->value - self->text) + written->value_length -
                            1,
                        added->str);
}

void dio_gltf_merge(DioGltfWriter *writer, const DioGltfNote *note, const DioJsonMember *object)
{
    const guint32 digest = dio_gltf_get_kept_size(note->object, "digest");
    Merger self = {dio_gltf_restorer(writer, note->object, note->node), note, object->value,
                   digest != G_MAXUINT32 && digest != dio_gltf_digest(note->object)};

    if (note->rest)
        merge(&self, NULL, object, note->rest, note->members, NULL);
}
