#include "edit/compose/proxies.h"

#include "edit/clipboard.h"
#include "edit/clone.h"
#include "edit/compose/references.h"
#include "edit/placement.h"
#include "formats/formats.h"
#include "scene/models.h"
#include "scene/rig/skin.h"

#include <glib/gi18n-lib.h>

GPtrArray *dio_edit_list_nodes(DioDocument *self, DioNode *const *tops, guint n_tops,
                               const DioType *type)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *nodes = g_ptr_array_new();

    for (guint i = 0; i < n_tops; i++) {
        if (dio_document_owns(self, tops[i]))
            dio_object_collect(tops[i], all, seen);
    }
    for (guint i = 0; i < all->len; i++) {
        if (dio_object_is_a(all->pdata[i], type))
            g_ptr_array_add(nodes, all->pdata[i]);
    }
    return nodes;
}

DioProxy *dio_path_find_proxy(const DioPath *self)
{
    DioNode *node = self ? dio_path_get_node(self) : NULL;

    /* Of levels of detail, the finest is meant. */
    while (node && !dio_object_is_a(node, &dio_proxy_type) &&
           (dio_node_get_children(node)->length == 1 || dio_type_has_levels(node->object.type)))
        node = dio_links_target(dio_node_get_children(node), 0);
    for (const DioPath *path = self; path && !dio_object_is_a(node, &dio_proxy_type);
         path = path->parent)
        node = dio_path_get_node(path);
    return dio_object_is_a(node, &dio_proxy_type) && ((DioProxy *) node)->file ? (DioProxy *) node
                                                                               : NULL;
}

DioNode *dio_edit_create_proxy(DioDocument *self, const char *path)
{
    g_autoptr(DioObject) proxy = dio_object_new(&dio_proxy_type);
    g_autofree char *name = dio_file_get_title(path);

    dio_object_set_named(proxy, "name", &DIO_VALUE_STRING(name));
    dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(path));
    dio_edit_adopt(self, proxy);
    return DIO_NODE(proxy);
}

/* A group over @content that has what the proxy had as a node. */
static DioNode *make_holder(DioDocument *self, DioProxy *proxy, DioNode *content)
{
    g_autoptr(DioObject) group = dio_object_new(&dio_group_type);
    const DioTypeInfo *info = dio_node_type.info;

    for (guint i = 0; i < info->n_fields; i++) {
        DioValue value;
        if (!dio_field_is_reference(info->fields[i]) &&
            !g_str_has_prefix(info->fields[i]->name, "foreign")) {
            dio_object_peek_authored(proxy, info->fields[i], &value);
            dio_object_set(group, info->fields[i], &value);
        }
    }
    if (dio_node_get_state(&proxy->node))
        dio_object_link(group, "state", dio_node_get_state(&proxy->node));
    dio_object_link(group, "children", content);
    dio_edit_adopt(self, group);
    return DIO_NODE(group);
}

static gboolean replace_everywhere(DioDocument *self, DioProxy *proxy, DioNode *holder,
                                   GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);

    for (DioLink *link = proxy->node.object.users; link; link = link->next_user)
        g_ptr_array_add(links, dio_link_ref(link));
    for (guint i = 0; i < links->len; i++) {
        DioLink *link = links->pdata[i];
        g_autoptr(DioPath) selected = NULL;
        DioPath *primary = dio_selection_get_primary(dio_document_get_selection(self));

        if (primary && primary->link == link)
            selected = dio_path_ref(primary->parent);
        if (!(link = dio_edit_replace(self, link, holder, error)))
            return FALSE;
        if (selected) {
            g_autoptr(DioPath) path = dio_path_new_child(selected, link);
            dio_selection_add(dio_document_get_selection(self), &path, 1);
        }
    }
    return TRUE;
}

static gboolean embed(DioDocument *self, GPtrArray *proxies, gboolean deep, GError **error)
{
    g_autoptr(GHashTable) copies = g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL);

    for (guint i = 0; i < proxies->len; i++) {
        DioProxy *proxy = proxies->pdata[i];

        dio_proxy_call(proxy, TRUE);

        DioScene *scene = dio_proxy_get_scene(proxy);
        if (!scene && deep)
            continue;
        if (!scene)
            return dio_fail(error, DIO_ERROR_NOT_FOUND,
                            _("“%s” cannot be embedded, since its file cannot be read"),
                            dio_object_get_label(proxy));

        DioNode *content = g_hash_table_lookup(copies, scene);
        if (!content) {
            content = dio_edit_absorb(self, scene);
            g_hash_table_insert(copies, dio_object_ref(scene), content);
            if (deep) {
                g_autoptr(GPtrArray) inner =
                    dio_edit_list_nodes(self, &content, 1, &dio_proxy_type);
                g_ptr_array_extend(proxies, inner, NULL, NULL);
            }
        }

        /* The content itself may be a proxy that is replaced later. */
        DioNode *holder = make_holder(self, proxy, content);
        if (!replace_everywhere(self, proxy, holder, error))
            return FALSE;
        if (deep && dio_object_is_a(content, &dio_proxy_type))
            g_hash_table_insert(copies, dio_object_ref(scene), holder);
    }
    return TRUE;
}

gboolean dio_edit_embed_below(DioDocument *self, DioNode *const *tops, guint n_tops, gboolean deep,
                              guint *n_embedded, GError **error)
{
    g_autoptr(GPtrArray) proxies = dio_edit_list_nodes(self, tops, n_tops, &dio_proxy_type);

    if (n_embedded)
        *n_embedded = proxies->len;
    return embed(self, proxies, deep, error);
}

gboolean dio_edit_embed(DioDocument *self, const GPtrArray *paths, guint *n_embedded,
                        GError **error)
{
    g_autoptr(GPtrArray) tops = g_ptr_array_new();

    /* What is inside a proxy stands for that proxy. */
    for (guint i = 0; i < paths->len; i++) {
        const DioPath *path = paths->pdata[i];
        while (!dio_document_owns(self, dio_path_get_node(path)) && path->parent)
            path = path->parent;
        g_ptr_array_add(tops, dio_path_get_node(path));
    }

    dio_document_begin(self, _("Embed"));
    return dio_document_end(
        self,
        dio_edit_embed_below(self, (DioNode **) tops->pdata, tops->len, FALSE, n_embedded, error) &&
            (*n_embedded > 0 ||
             dio_fail(error, DIO_ERROR_REFUSED, _("The selection has no proxy"))));
}

gboolean dio_edit_embed_file(DioDocument *self, const char *path, GError **error)
{
    g_autoptr(GPtrArray) proxies = dio_graph_list(dio_document_get_graph(self), &dio_proxy_type);

    for (guint i = proxies->len; i-- > 0;) {
        if (g_strcmp0(((DioProxy *) proxies->pdata[i])->file, path) != 0)
            g_ptr_array_remove_index_fast(proxies, i);
    }
    if (proxies->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("That model is inside another. Embed the outer one first."));

    dio_document_begin(self, _("Embed"));
    return dio_document_end(self, embed(self, proxies, FALSE, error));
}

static gboolean parts_skin_from_joint(const DioLink *link, const DioClone *going)
{
    return dio_object_is_a(link->owner, &dio_skin_type) &&
           dio_object_is_a(link->target, &dio_node_type) &&
           g_hash_table_contains(going->copies, link->owner) !=
               g_hash_table_contains(going->copies, link->target);
}

/* A joint that @object follows and leaves behind; or, if it @leaves, itself as such a joint. */
static const DioObject *find_parted_joint(const DioObject *object, gboolean leaves,
                                          const DioClone *going)
{
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
        if (parts_skin_from_joint(i.link, going))
            return i.link->target;
    for (const DioLink *link = object->users; link && leaves; link = link->next_user)
        if (parts_skin_from_joint(link, going))
            return object;
    return NULL;
}

/* Neither a connection nor a skin can lead from one file into another. */
static gboolean check_self_contained(const GPtrArray *nodes, GError **error)
{
    g_auto(DioClone) going, exclusive;

    dio_clone_init(&going);
    dio_clone_init(&exclusive);
    for (guint i = 0; i < nodes->len; i++) {
        dio_clone_add(&going, nodes->pdata[i]);
        dio_clone_add(&exclusive, nodes->pdata[i]);
    }
    dio_clone_add_used(&going, TRUE);
    dio_clone_add_exclusive(&exclusive);

    for (guint i = 0; i < going.originals->len; i++) {
        const DioObject *object = going.originals->pdata[i];
        const gboolean leaves = g_hash_table_contains(exclusive.copies, object);
        const DioObject *joint = find_parted_joint(object, leaves, &going);
        const DioWire *crossing = NULL;

        if (joint)
            return dio_fail(
                error, DIO_ERROR_REFUSED,
                _("The joint “%s” would be parted from its shape. Extract a node that holds both."),
                dio_object_get_label(joint));

        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            crossing = g_hash_table_contains(going.copies, wire->source.object) ? crossing : wire;
        for (const DioWire *wire = dio_object_get_wires_out(object); wire && leaves;
             wire = wire->next_out)
            crossing = g_hash_table_contains(going.copies, wire->target.object) ? crossing : wire;
        if (crossing) {
            g_autofree char *source = dio_port_describe(crossing->source),
                            *target = dio_port_describe(crossing->target);
            return dio_fail(error, DIO_ERROR_REFUSED,
                            _("The connection from %s to %s would be lost. Disconnect it first."),
                            source, target);
        }
    }
    return TRUE;
}

static gboolean write_nodes(DioDocument *self, const GPtrArray *nodes, const char *path,
                            DioProblems *losses, GError **error)
{
    if (!check_self_contained(nodes, error))
        return FALSE;

    g_autoptr(DioScene) scene = dio_edit_extract(self, (DioNode **) nodes->pdata, nodes->len);
    g_autoptr(DioProblems) found = dio_problems_new();
    g_autofree char *name = dio_file_get_stem(path);

    dio_object_set_named(dio_scene_get_root(scene), "name", &DIO_VALUE_STRING(name));
    if (!dio_scene_save(scene, path, found, error))
        return FALSE;

    /* A proxy takes the project's Context, so nothing of that is lost. */
    for (guint i = 0; i < dio_problems_count(found); i++) {
        const DioProblem *loss = dio_problems_get(found, i);
        if (loss->object != DIO_OBJECT(dio_scene_get_context(scene)))
            dio_problems_add(losses, NULL, 0, NULL, "%s", loss->message);
    }
    dio_resources_forget(dio_document_get_scene(self)->resources, path);
    return TRUE;
}

static gboolean extract(DioDocument *self, const GPtrArray *paths, const char *file,
                        DioProblems *losses, GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    g_autoptr(DioPath) path = !operands ? NULL
                              : operands->len > 1
                                  ? dio_edit_wrap(self, operands, &dio_group_type, error)
                                  : dio_path_ref(operands->pdata[0]);
    if (!path)
        return FALSE;

    DioNode *node = dio_path_get_node(path);
    const DioLinks *children = dio_node_get_children(node);
    const gboolean stays = dio_object_is_a(node, &dio_transform_type) && children->length > 0;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new(), links = g_ptr_array_new();

    for (guint i = 0; i < (stays ? children->length : 1); i++) {
        g_ptr_array_add(links, stays ? dio_links_at(children, i) : path->link);
        g_ptr_array_add(nodes, ((DioLink *) links->pdata[i])->target);
    }
    if (!write_nodes(self, nodes, file, losses, error))
        return FALSE;

    DioLink *link =
        dio_edit_replace(self, links->pdata[0], dio_edit_create_proxy(self, file), error);
    if (!link || !dio_edit_unlink(self, (DioLink **) links->pdata + 1, links->len - 1, error))
        return FALSE;

    g_autoptr(DioPath) result = dio_path_new_child(stays ? path : path->parent, link);
    dio_selection_set_one(dio_document_get_selection(self), result);
    return TRUE;
}

gboolean dio_edit_extract_to_file(DioDocument *self, const GPtrArray *paths, const char *path,
                                  DioProblems *losses, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    if (dio_document_is_in_file(self, absolute))
        return dio_fail(error, DIO_ERROR_CYCLE,
                        _("That is the project’s own file, which would then include itself"));
    dio_document_begin(self, _("Extract to File"));
    return dio_document_end(self, extract(self, paths, absolute, losses, error));
}
