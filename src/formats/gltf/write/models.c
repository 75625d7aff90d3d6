/* What the files of all the models in a scene said of themselves becomes that of one file. */
#include "formats/gltf/write/restorer.h"

#include "formats/export/kept-losses.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

/* Each is sought among the others. */
#define MAX_PARTS 1024

/* A member of one of the file's own extensions. Arrays are joined, and of the rest the first stays.
 */
typedef struct {
    char *key;
    GString *text; /* an array's is without its brackets */
    gboolean is_array;
    guint length;
} Part;

static void part_free(gpointer data)
{
    Part *self = data;
    g_free(self->key);
    g_string_free(self->text, TRUE);
    g_free(self);
}

/* The texts in a list of the @object's, in an array that the caller owns. */
static GPtrArray *get_names(const DioObject *object, const char *key)
{
    g_autoptr(GVariant) list = dio_gltf_get_kept(object, key, DIO_TREE_LIST);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; list && i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) name = dio_tree_get_child(list, i, NULL);
        if (g_variant_is_of_type(name, DIO_TREE_TEXT))
            g_ptr_array_add(names, g_variant_dup_bytestring(name, NULL));
    }
    return names;
}

void dio_gltf_add_model(DioGltfWriter *writer, gconstpointer object)
{
    DioObject *model = dio_gltf_get_model(object);

    if (!model || !g_hash_table_add(writer->restoring->seen, model))
        return;
    g_autoptr(GPtrArray) required = get_names(model, "requires");
    g_ptr_array_add(writer->restoring->models, model);
    for (guint i = 0; i < required->len; i++)
        g_hash_table_add(writer->restoring->required, g_strdup(required->pdata[i]));
}

static void add_root(DioGltfWriter *writer, DioNode *node, guint index, GArray *places)
{
    DioGltfRestoring *self = writer->restoring;
    const DioObject *model = dio_gltf_get_model(node);

    dio_gltf_add_model(writer, node);
    /* A tag tells a model that has its root from one that has only been met. */
    if (dio_gltf_was(node, "scenes") &&
        (dio_gltf_keeps(node, "file") || dio_gltf_keeps(node, "others") ||
         dio_gltf_keeps(node, "buffer")) &&
        g_hash_table_add(self->seen, model ? (char *) model + 1 : (char *) node)) {
        g_ptr_array_add(self->roots, node);
        g_array_append_val(places, index);
    }
}

/* Returns the baked node of each root. */
static GArray *find_roots(DioGltfWriter *writer)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < writer->bake->nodes->len; i++) {
        const DioBakedNode *node = dio_bake_get_node(writer->bake, i);
        DioNode *source = node->source;
        DioNode *content = dio_object_is_a(source, &dio_proxy_type)
                               ? dio_links_target(&((DioProxy *) source)->content, 0)
                               : NULL;
        DioNode *group = content ? content : source;

        if (dio_gltf_has_kept(group)) {
            add_root(writer, group, i, places);
            if (node->parent != DIO_NO_INDEX && dio_gltf_was(group, "scenes"))
                dio_output_lose_kept(writer->output, group, "json");
        }
        dio_gltf_add_model(writer, node->carried);
    }
    return places;
}

/* Only the models with extensions of unknown shapes have a number on every node. */
static void find_renumbered(DioGltfWriter *writer)
{
    DioGltfRestoring *self = writer->restoring;

    for (guint i = 0; i < self->models->len; i++) {
        DioGltfRestorer restorer = {writer, self->models->pdata[i], self->models->pdata[i]};
        const guint32 count = dio_gltf_get_kept_size(restorer.model, "nodes");
        guint32 same = 0;

        while (count != G_MAXUINT32 && same < count && dio_gltf_is_only_node(&restorer, same))
            same++;
        if (count != G_MAXUINT32 && same < count)
            g_hash_table_add(self->renumbered, self->models->pdata[i]);
    }
}

static Part *find_part(const GPtrArray *parts, const char *key)
{
    for (guint i = 0; i < parts->len; i++)
        if (g_str_equal(((Part *) parts->pdata[i])->key, key))
            return parts->pdata[i];
    return NULL;
}

static void set_offsets(DioGltfRestorer *self, const char *name, GVariant *node,
                        const GPtrArray *parts)
{
    for (gsize i = 0; i < g_variant_n_children(node); i++) {
        g_autofree char *key = NULL;
        g_variant_unref(dio_tree_get_child(node, i, &key));
        g_autofree char *counted = g_strconcat(name, "/", key, NULL);
        g_autofree char *place = dio_gltf_make_key(self->model, counted, 0);
        const Part *part = parts ? find_part(parts, key) : NULL;

        if (parts)
            g_hash_table_insert(self->writer->restoring->offsets, g_steal_pointer(&place),
                                GUINT_TO_POINTER(part ? part->length : 0));
        else
            g_hash_table_remove(self->writer->restoring->offsets, place);
    }
}

/* FALSE, with @parts as they were, if the members of @object cannot join them. */
static gboolean join(GPtrArray *parts, const DioJsonMember *object, gboolean joins_arrays)
{
    g_autoptr(GArray) members = dio_gltf_split_member(object);

    for (guint pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < members->len; i++) {
            const DioJsonMember *member = dio_gltf_nth(members, i);
            const gboolean is_array = joins_arrays && *member->value == '[';
            g_autofree char *key = dio_gltf_get_key(member);
            g_autofree char *text =
                g_strndup(member->value + is_array, member->value_length - 2 * (gsize) is_array);
            Part *part = find_part(parts, key);

            if (pass == 0 && part && !(is_array && part->is_array) &&
                !g_str_equal(text, part->text->str))
                return FALSE;
            if (pass == 0 || (part && !is_array))
                continue;
            if (!part) {
                part = g_new(Part, 1);
                *part = (Part){g_steal_pointer(&key), g_string_new(NULL), is_array};
                g_ptr_array_add(parts, part);
            }

            g_autoptr(GArray) items = dio_gltf_split_member(member);
            part->length += items->len;
            if (*text)
                dio_gltf_put(part->text, NULL, text);
        }
    }
    return TRUE;
}

static void add_extension(DioGltfRestorer *self, GTree *sections, const char *name, GVariant *node)
{
    g_autoptr(GString) text = g_string_new("{");
    GPtrArray *parts = g_tree_lookup(sections, name);

    if (!g_variant_is_of_type(node, DIO_TREE_PROPERTIES) ||
        g_variant_n_children(node) > MAX_PARTS) {
        dio_gltf_lose_member(self, name);
        return;
    }
    g_autoptr(GPtrArray) fresh = g_ptr_array_new_with_free_func(part_free);
    set_offsets(self, name, node, parts ? parts : fresh);
    if (dio_gltf_put_kept_member(self, text, name, node, TRUE)) {
        g_string_append_c(text, '}');
        const DioJsonMember object =
            dio_gltf_pick(&(DioJsonMember){.value = text->str, .value_length = text->len}, name);

        if (join(parts ? parts : fresh, &object, dio_gltf_knows_shape(name))) {
            if (!parts)
                g_tree_insert(sections, g_strdup(name), g_steal_pointer(&fresh));
            return;
        }
        dio_output_lose(self->writer->output, self->object,
                        _("“%s” is left out, since another model has its own"), name);
    }
    set_offsets(self, name, node, NULL);
    g_hash_table_add(self->writer->restoring->refused, dio_gltf_make_key(self->model, name, 0));
}

static gboolean put_section(gpointer name, gpointer value, gpointer data)
{
    DioGltfWriter *writer = data;
    const GPtrArray *parts = value;
    const gboolean is_lights = g_str_equal(name, "KHR_lights_punctual");
    GString *out =
        is_lights
            ? writer->heads[DIO_HEAD_LIGHTS]
            : g_string_append_c(dio_gltf_put_key(writer->heads[DIO_HEAD_EXTENSIONS], name), '{');

    for (guint i = 0; i < parts->len; i++) {
        const Part *part = parts->pdata[i];
        g_string_append_printf(dio_gltf_put_key(out, part->key), part->is_array ? "[%s]" : "%s",
                               part->text->str);
    }
    if (!is_lights)
        g_string_append_c(out, '}');
    return FALSE;
}

/* The members at @path of each root go to @head, but for those in @apart. The first of a name
 * stays. */
static void add_members(DioGltfWriter *writer, const char *path, DioGltfHead head,
                        const char *const *apart)
{
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);

    for (guint r = 0; r < writer->restoring->roots->len; r++) {
        DioGltfRestorer restorer = dio_gltf_restorer(writer, writer->restoring->roots->pdata[r], 0);
        g_autoptr(GVariant) node = dio_gltf_get_kept(restorer.object, path, DIO_TREE_PROPERTIES);

        for (gsize i = 0; node && i < g_variant_n_children(node); i++) {
            g_autofree char *key = NULL;
            g_autoptr(GVariant) child = dio_tree_get_child(node, i, &key);
            GVariant *first = g_hash_table_lookup(firsts, key);

            if (g_strv_contains(apart, key))
                continue;
            if (first && !g_str_equal(key, "name") && !g_variant_equal(first, child))
                dio_output_lose(writer->output, restorer.object,
                                _("“%s” is left out, since another model has its own"), key);
            if (!first &&
                dio_gltf_put_kept_member(&restorer, writer->heads[head], key, child, FALSE))
                g_hash_table_insert(firsts, g_steal_pointer(&key), g_steal_pointer(&child));
        }
    }
}

static void for_each_other(DioGltfWriter *writer, gboolean writes)
{
    for (guint r = 0; r < writer->restoring->roots->len; r++) {
        const DioObject *root = writer->restoring->roots->pdata[r];
        g_autoptr(GVariant) others = dio_gltf_get_kept(root, "others", DIO_TREE_LIST);

        for (gsize i = 0; others && i < g_variant_n_children(others); i++) {
            g_autoptr(GVariant) node = dio_tree_get_child(others, i, NULL);
            const DioObject *other = dio_gltf_follow(root, node);
            g_autofree char *list = dio_gltf_get_kept_text(other, "list");

            if (list && !writes)
                dio_gltf_register(writer, other, DIO_NO_INDEX);
            else if (list && dio_gltf_write_element(writer, other, dio_gltf_find_list(list)) ==
                                 DIO_NO_INDEX)
                dio_gltf_lose_member(&(DioGltfRestorer){writer, root},
                                     other->name ? other->name : list);
        }
    }
}

void dio_gltf_restore_files(DioGltfWriter *writer)
{
    const GPtrArray *roots = writer->restoring->roots;
    g_autoptr(GArray) places = find_roots(writer);
    g_autoptr(GTree) sections = dio_gltf_new_tree((GDestroyNotify) g_ptr_array_unref);

    find_renumbered(writer);
    for_each_other(writer, FALSE);
    for (guint r = 0; r < roots->len; r++) {
        DioGltfRestorer restorer =
            dio_gltf_restorer(writer, roots->pdata[r], g_array_index(places, guint, r));
        g_autoptr(GVariant) node =
            dio_gltf_get_kept(roots->pdata[r], "file/extensions", DIO_TREE_PROPERTIES);

        for (gsize i = 0; node && i < g_variant_n_children(node); i++) {
            g_autofree char *name = NULL;
            g_autoptr(GVariant) child = dio_tree_get_child(node, i, &name);
            add_extension(&restorer, sections, name, child);
        }
    }
    g_tree_foreach(sections, put_section, writer);
    for_each_other(writer, TRUE);
    add_members(writer, "file", DIO_HEAD_FILE, (const char *[]){"asset", "extensions", NULL});
    add_members(writer, "file/asset", DIO_HEAD_ASSET, (const char *[]){NULL});
    add_members(writer, "buffer", DIO_HEAD_BUFFER, (const char *[]){NULL});
}

/* The different texts that the models have under @key, in an array that the caller owns. */
static GPtrArray *collect(const GPtrArray *models, const char *key)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < models->len; i++) {
        g_autofree char *text = dio_gltf_get_kept_text(models->pdata[i], key);
        if (text && !g_hash_table_contains(seen, text)) {
            g_hash_table_add(seen, text);
            g_ptr_array_add(texts, g_steal_pointer(&text));
        }
    }
    return texts;
}

void dio_gltf_restore_assets(DioGltfWriter *writer)
{
    const GPtrArray *models = writer->restoring->models;
    g_autoptr(GPtrArray) notices = collect(models, "copyright");
    g_autoptr(GPtrArray) extras = collect(models, "extras");
    GString *out = writer->heads[DIO_HEAD_ASSET];

    g_ptr_array_add(notices, NULL);
    g_autofree char *copyright = g_strjoinv("\n", (char **) notices->pdata);
    dio_gltf_put_text(out, "copyright", copyright);

    /* Some writers put the author and the licence there. */
    if (extras->len > 0)
        dio_gltf_put(out, "extras", extras->len > 1 ? "{\"models\":[" : "");
    for (guint i = 0; i < extras->len; i++)
        dio_gltf_put_extra(g_string_append(out, i > 0 ? "," : ""), extras->pdata[i]);
    g_string_append(out, extras->len > 1 ? "]}" : "");

    /* An extension may mean something just by being declared. */
    for (guint i = 0; i < models->len; i++) {
        g_autoptr(GPtrArray) used = get_names(models->pdata[i], "uses");
        for (guint k = 0; k < used->len; k++)
            if (!dio_gltf_knows_shape(used->pdata[k]))
                dio_gltf_use(writer, used->pdata[k]);
    }
}

void dio_gltf_require(DioGltfWriter *self, const char *extension)
{
    dio_gltf_use(self, extension);
    g_hash_table_add(self->restoring->required, g_strdup(extension));
}

gboolean dio_gltf_is_required(const DioGltfWriter *self, const char *extension)
{
    return g_hash_table_contains(self->restoring->required, extension);
}
