#include "edit/clipboard.h"
#include "edit/animation/clips.h"
#include "edit/clone.h"
#include "edit/compose/references.h"
#include "edit/cut.h"
#include "edit/journal.h"
#include "edit/left-out.h"
#include "edit/placement.h"
#include "edit/stand-ins.h"
#include "edit/task.h"
#include "formats/project/project.h"

#include <glib/gi18n-lib.h>

/* Up to these sizes, the work is over before another key can be pressed. */
#define FEW_OBJECTS 2000
#define FEW_BYTES (1 << 18)

/* A group's active clip comes with any other, so that the same keys play in the copy. */
static void add_clips(DioDocument *self, DioClone *clone)
{
    for (guint i = 0; i < clone->originals->len; i++) {
        const DioObject *object = clone->originals->pdata[i];
        DioClip *clip = object->type == &dio_keyframes_type
                            ? dio_keyframes_get_clip((const DioKeyframes *) object)
                            : NULL;
        if (object->type == &dio_clip_type && dio_document_owns(self, object))
            clip = dio_clips_find_active(dio_document_get_clips(self),
                                         ((const DioClip *) object)->group);
        if (clip)
            dio_clone_add(clone, clip);
    }
}

static DioScene *extract(DioDocument *self, DioNode *const *nodes, guint n_nodes,
                         gboolean with_stand_ins)
{
    const DioScene *source = dio_document_get_scene(self);
    g_auto(DioClone) clone;
    dio_clone_init(&clone);
    for (guint i = 0; i < n_nodes; i++)
        dio_clone_add(&clone, nodes[i]);
    dio_clone_add(&clone, dio_scene_get_context(source));
    dio_clone_add_used(&clone, TRUE);
    dio_clone_add_senders(&clone, TRUE);
    add_clips(self, &clone);

    const guint n_copied = clone.originals->len;
    if (with_stand_ins)
        dio_clone_add_followed(&clone);

    DioScene *scene = dio_scene_new_bare(source->resources);
    dio_clone_into_scene(&clone, scene);
    for (guint i = n_copied; i < clone.originals->len; i++)
        dio_stand_in_mark(dio_clone_get(&clone, clone.originals->pdata[i]), self,
                          clone.originals->pdata[i]);
    dio_object_link(scene, "context", dio_clone_get(&clone, dio_scene_get_context(source)));
    dio_scene_complete(scene);
    for (guint i = 0; i < n_nodes; i++)
        dio_object_link(dio_scene_get_root(scene), "children", dio_clone_get(&clone, nodes[i]));
    return scene;
}

DioScene *dio_edit_extract(DioDocument *self, DioNode *const *nodes, guint n_nodes)
{
    return extract(self, nodes, n_nodes, FALSE);
}

static DioScene *extract_paths(DioDocument *self, const GPtrArray *paths)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_sized_new(paths->len);

    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(nodes, dio_path_get_node(paths->pdata[i]));
    return extract(self, (DioNode **) nodes->pdata, nodes->len, TRUE);
}

static char *write_text(DioScene *scene)
{
    GString *text = g_string_new(NULL);

    dio_project_write(scene, NULL, text);
    return g_string_free(text, FALSE);
}

char *dio_edit_copy(DioDocument *self, const GPtrArray *paths)
{
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(paths);
    g_autoptr(DioScene) scene = tops->len > 0 ? extract_paths(self, tops) : NULL;

    return scene ? write_text(scene) : NULL;
}

static void run_task(GTask *task, DioTaskMake make, GDestroyNotify free_result, gboolean is_small)
{
    GError *error = NULL;

    if (!is_small) {
        dio_task_make(task, make, free_result);
        return;
    }

    gpointer result = make(g_task_get_task_data(task), g_task_get_cancellable(task), &error);
    if (result)
        g_task_return_pointer(task, result, free_result);
    else
        g_task_return_error(task, error);
}

static gpointer write_in_task(gpointer scene, GCancellable *cancellable, GError **error)
{
    return write_text(scene);
}

void dio_edit_copy_async(DioDocument *self, const GPtrArray *paths, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(paths);
    DioScene *scene = extract_paths(self, tops);

    g_task_set_task_data(task, scene, dio_object_unref);
    run_task(task, write_in_task, g_free,
             dio_graph_count(dio_scene_get_graph(scene)) <= FEW_OBJECTS);
}

char *dio_edit_copy_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

/* See dio_edit_merge_clips() for @origin and @rejoin. */
static DioNode *absorb(DioDocument *self, DioScene *scene, const char *origin, gboolean rejoin)
{
    g_auto(DioClone) context, clone;
    dio_clone_init(&context);
    dio_clone_add(&context, dio_scene_get_context(scene));
    dio_clone_add_exclusive(&context);
    dio_clone_init(&clone);
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        if (dio_object_is_stand_in(object))
            dio_stand_in_resolve(object, self, &clone);
        else if (!g_hash_table_contains(context.copies, object))
            dio_clone_add(&clone, object);
    }
    dio_clone_into_document(&clone, self);
    if (rejoin)
        dio_edit_mend_cut(self, dio_scene_get_graph(scene), &clone);

    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(scene));
    for (guint i = 0; i < clips->len; i++)
        clips->pdata[i] = dio_clone_get(&clone, clips->pdata[i]);
    dio_edit_merge_clips(self, clips, origin, rejoin);
    return dio_clone_get(&clone, dio_scene_get_root(scene));
}

DioNode *dio_edit_absorb(DioDocument *self, DioScene *scene)
{
    g_autofree char *stem = scene->file ? dio_file_get_stem(scene->file) : NULL;

    dio_edit_inherit_left_out(self, scene);
    return absorb(self, scene, stem ? stem : dio_object_get_label(dio_scene_get_root(scene)),
                  FALSE);
}

static gboolean paste(DioDocument *self, DioPath *at, DioScene *scene, GError **error)
{
    DioNode *root = dio_scene_get_root(scene);
    const gboolean is_wrapper = root->object.type == &dio_group_type && !dio_node_get_state(root);
    const DioLinks *originals = is_wrapper ? dio_node_get_children(root) : &scene->root;
    for (guint i = 0; i < originals->length; i++) {
        DioObject *node = dio_links_target(originals, i);
        g_autofree char *name = node->name ? dio_document_make_name(self, node->name) : NULL;
        dio_object_set_named(node, "name", &DIO_VALUE_STRING(name));
    }

    const char *loss = dio_stand_ins_describe_loss(scene, self);
    root = absorb(self, scene,
                  dio_object_get_label(originals->length ? dio_links_target(originals, 0) : root),
                  TRUE);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (guint i = 0; i < originals->length; i++)
        g_ptr_array_add(nodes,
                        is_wrapper ? dio_links_target(dio_node_get_children(root), i) : root);
    if (!dio_edit_insert(self, at, (DioNode **) nodes->pdata, nodes->len, error))
        return FALSE;
    dio_edit_sweep(self, root);
    if (loss)
        g_signal_emit_by_name(self, "notice", loss);
    return TRUE;
}

gboolean dio_edit_paste_scene(DioDocument *self, DioPath *at, DioScene *scene, GError **error)
{
    dio_document_begin(self, _("Paste"));
    return dio_document_end(self, paste(self, at, scene, error));
}

/* @file is the project's, from which relative paths lead; it may be NULL. */
static DioScene *parse(const char *text, const char *file, GCancellable *cancellable,
                       GError **error)
{
    if (!strstr(text, "\"diorama\"")) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("The clipboard holds no Diorama nodes"));
        return NULL;
    }

    g_autoptr(DioScene) scene = dio_scene_new_bare(NULL);
    scene->file = file ? g_strdup(file) : g_canonicalize_filename("clipboard", NULL);
    if (!dio_project_parse(scene, text, strlen(text), _("Clipboard"), NULL, cancellable, error))
        return NULL;
    dio_scene_complete(scene);
    return g_steal_pointer(&scene);
}

gboolean dio_edit_paste(DioDocument *self, DioPath *at, const char *text, GError **error)
{
    g_autoptr(DioScene) scene = parse(text, dio_document_get_scene(self)->file, NULL, error);

    return scene && dio_edit_paste_scene(self, at, scene, error);
}

static gpointer parse_in_task(gpointer data, GCancellable *cancellable, GError **error)
{
    char **text_and_file = data;
    return parse(text_and_file[0], text_and_file[1], cancellable, error);
}

void dio_clipboard_parse_async(DioDocument *self, const char *text, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);

    g_task_set_task_data(
        task, g_strdupv((char *[]){(char *) text, dio_document_get_scene(self)->file, NULL}),
        (GDestroyNotify) g_strfreev);
    run_task(task, parse_in_task, dio_object_unref, strlen(text) <= FEW_BYTES);
}

DioScene *dio_clipboard_parse_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

gboolean dio_edit_drop_from(DioDocument *self, DioDocument *source, const GPtrArray *paths,
                            DioPath *parent, guint index, GError **error)
{
    g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(self));
    const DioLinks *children = dio_node_get_children(dio_path_get_node(root));
    const guint n_before = children->length;
    g_autoptr(DioScene) scene = extract_paths(source, paths);

    /* They arrive at the end of the root, which leaves @index as it is. */
    dio_document_begin(self, _("Copy in Tree"));
    if (!paste(self, NULL, scene, error))
        return dio_document_end(self, FALSE);

    g_autoptr(GPtrArray) pasted = dio_paths_new();
    for (guint i = n_before; i < children->length; i++)
        g_ptr_array_add(pasted, dio_path_new_child(root, dio_links_at(children, i)));
    return dio_document_end(self, dio_edit_drop(self, (DioPath **) pasted->pdata, pasted->len,
                                                parent, index, DIO_DROP_MOVE, error));
}
