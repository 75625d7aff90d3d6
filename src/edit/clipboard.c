#include "edit/clipboard.h"
#include "edit/animation/clips.h"
#include "edit/clone.h"
#include "edit/journal.h"
#include "edit/placement.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

/* The active clip comes with any other, so that the same keys play in the copy. */
static void add_clips(DioDocument *self, DioClone *clone)
{
    for (guint i = 0; i < clone->originals->len; i++) {
        const DioObject *object = clone->originals->pdata[i];
        DioClip *clip = object->type == &dio_keyframes_type
                            ? dio_keyframes_get_clip((const DioKeyframes *) object)
                            : NULL;

        if (clip)
            dio_clone_add(clone, clip);
        if (object->type == &dio_clip_type && dio_document_owns(self, object) &&
            dio_document_get_active_clip(self))
            dio_clone_add(clone, dio_document_get_active_clip(self));
    }
}

DioScene *dio_edit_extract(DioDocument *self, DioNode *const *nodes, guint n_nodes)
{
    const DioScene *source = dio_document_get_scene(self);
    g_auto(DioClone) clone;
    dio_clone_init(&clone);
    for (guint i = 0; i < n_nodes; i++)
        dio_clone_add(&clone, nodes[i]);
    dio_clone_add(&clone, dio_scene_get_context(source));
    dio_clone_add_used(&clone, TRUE);
    add_clips(self, &clone);

    DioScene *scene = dio_scene_new_bare(source->resources);
    dio_clone_into_scene(&clone, scene);
    dio_object_link(scene, "context", dio_clone_get(&clone, dio_scene_get_context(source)));
    dio_scene_complete(scene);
    for (guint i = 0; i < n_nodes; i++)
        dio_object_link(dio_scene_get_root(scene), "children", dio_clone_get(&clone, nodes[i]));
    return scene;
}

char *dio_edit_copy(DioDocument *self)
{
    g_autoptr(GPtrArray) tops = dio_selection_get_tops(dio_document_get_selection(self)),
                         nodes = g_ptr_array_new();
    if (tops->len == 0)
        return NULL;
    for (guint i = 0; i < tops->len; i++)
        g_ptr_array_add(nodes, dio_path_get_node(tops->pdata[i]));
    g_autoptr(DioScene) scene = dio_edit_extract(self, (DioNode **) nodes->pdata, nodes->len);
    GString *text = g_string_new(NULL);
    dio_project_write(scene, NULL, text);
    return g_string_free(text, FALSE);
}

DioNode *dio_edit_absorb(DioDocument *self, DioScene *scene)
{
    g_auto(DioClone) context, clone;
    dio_clone_init(&context);
    dio_clone_add(&context, dio_scene_get_context(scene));
    dio_clone_add_exclusive(&context);
    dio_clone_init(&clone);
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);
    for (guint i = 0; i < objects->len; i++)
        if (!g_hash_table_contains(context.copies, objects->pdata[i]))
            dio_clone_add(&clone, objects->pdata[i]);
    dio_clone_into_document(&clone, self);

    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(scene));
    for (guint i = 0; i < clips->len; i++)
        clips->pdata[i] = dio_clone_get(&clone, clips->pdata[i]);
    dio_edit_merge_clips(self, clips);
    return dio_clone_get(&clone, dio_scene_get_root(scene));
}

static gboolean paste(DioDocument *self, DioScene *scene, GError **error)
{
    DioNode *root = dio_scene_get_root(scene);
    const gboolean is_wrapper = root->object.type == &dio_group_type && !dio_node_get_state(root);
    const DioLinks *originals = is_wrapper ? dio_node_get_children(root) : &scene->root;
    for (guint i = 0; i < originals->length; i++) {
        DioObject *node = dio_links_target(originals, i);
        g_autofree char *name = node->name ? dio_document_make_name(self, node->name) : NULL;
        dio_object_set_named(node, "name", &DIO_VALUE_STRING(name));
    }

    root = dio_edit_absorb(self, scene);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (guint i = 0; i < originals->length; i++)
        g_ptr_array_add(nodes,
                        is_wrapper ? dio_links_target(dio_node_get_children(root), i) : root);
    if (!dio_edit_insert(self, (DioNode **) nodes->pdata, nodes->len, error))
        return FALSE;
    dio_edit_sweep(self, root);
    return TRUE;
}

gboolean dio_edit_paste(DioDocument *self, const char *text, GError **error)
{
    if (!strstr(text, "\"diorama\""))
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("The clipboard holds no Diorama nodes"));
    g_autoptr(DioScene) scene = dio_scene_new_bare(NULL);
    const char *file = dio_document_get_scene(self)->file;
    scene->file = file ? g_strdup(file) : g_canonicalize_filename("clipboard", NULL);
    if (!dio_project_parse(scene, text, strlen(text), _("Clipboard"), NULL, NULL, error))
        return FALSE;
    dio_scene_complete(scene);
    dio_document_begin(self, _("Paste"));
    return dio_document_end(self, paste(self, scene, error));
}
