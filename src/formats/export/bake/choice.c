/* What of the scene is exported, and which of its fields move. */
#include "formats/export/bake/baker.h"

#include "core/limits.h"
#include "engines/clip.h"
#include "formats/gltf/kept.h"
#include "formats/stream/branch.h"
#include "scene/nodes/nested-camera.h"
#include "scene/rig/rigged-shape.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

const DioStage dio_baker_stage = {
    .force_lod = TRUE, .lod_level = DIO_FINEST_LEVEL, .limit = G_MAXUINT64, .shows_hidden = TRUE};

static void free_table(gpointer table)
{
    g_hash_table_unref(table);
}

static void add_dormant(DioBaker *self, const DioLink *link)
{
    const char *port = ((const DioClipTarget *) link->use)->field;
    g_auto(GStrv) names = g_strsplit(port ? port : "", ".", 2);
    const DioField *field = names[0] ? dio_object_find_field(link->target, names[0]) : NULL;

    if (!g_hash_table_contains(self->dormant, link->target))
        g_hash_table_insert(self->dormant, link->target, g_hash_table_new(NULL, NULL));
    g_hash_table_add(g_hash_table_lookup(self->dormant, link->target), (gpointer) field);
}

void dio_baker_find_dormant(DioBaker *self)
{
    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(self->output->scene));
    const DioField *field = dio_type_find_field(&dio_keyframes_type, "targets");

    self->dormant = g_hash_table_new_full(NULL, NULL, NULL, free_table);
    for (guint i = 0; i < clips->len; i++) {
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clips->pdata[i]);
        for (guint j = 0; j < tracks->len; j++) {
            const DioLinks *targets = dio_object_get_links(tracks->pdata[j], field);
            for (guint k = 0; k < targets->length; k++)
                add_dormant(self, dio_links_at(targets, k));
        }
    }
}

gboolean dio_baker_has_driven(const DioBaker *self, gconstpointer object)
{
    return dio_object_get_wires_in(object) || g_hash_table_contains(self->dormant, object);
}

gboolean dio_baker_is_driven(const DioBaker *self, gconstpointer object, const DioField *field)
{
    GHashTable *fields = g_hash_table_lookup(self->dormant, object);
    return dio_object_is_driven(object, field) || (fields && g_hash_table_contains(fields, field));
}

void dio_baker_check(const DioBaker *self, gconstpointer object, const char *const *kept)
{
    const DioTypeInfo *info = ((const DioObject *) object)->type->info;
    const char *foreign = dio_object_get_foreign_class(object);

    if (foreign)
        dio_output_lose_kind(self->output, object, foreign);
    if (!dio_baker_has_driven(self, object))
        return;
    if (!(self->bake->flags & DIO_BAKE_MOTION)) {
        dio_output_lose(self->output, NULL, _("Nothing moves: the file holds the present moment"));
        return;
    }
    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (dio_baker_is_driven(self, object, field) &&
            !(kept && g_strv_contains(kept, field->name)))
            dio_output_lose(self->output, object, _("the field “%s” keeps its present value"),
                            _(field->label));
    }
}

static gboolean mask_is_driven(const DioBaker *self, const DioNode *node)
{
    return dio_baker_has_driven(self, node) &&
           dio_baker_is_driven(self, node, dio_object_find_field(node, "mask"));
}

gboolean dio_node_can_hide(const DioNode *node)
{
    return dio_gltf_keeps(node, "json/extensions/" DIO_GLTF_VISIBILITY);
}

gboolean dio_baker_is_off_screen(const DioNode *node)
{
    return node->object.type == &dio_nested_camera_type &&
           (((const DioNestedCamera *) node)->offscreen || dio_camera_find_texture(&node->object));
}

gboolean dio_baker_is_off_stage(const DioNode *node)
{
    return (dio_node_follows_eye(node) && dio_node_get_class(node)->children) ||
           dio_baker_is_off_screen(node);
}

gboolean dio_baker_is_hollow(const DioBaker *self, DioNode *node)
{
    const DioConversion *conversion = self->output->conversion;
    gpointer known;

    if (!(node->traits & dio_conversion_get_fork_traits(conversion)))
        return FALSE;
    if (dio_conversion_is_fork(conversion, node))
        return TRUE;
    if (g_hash_table_lookup_extended(self->hollow, node, NULL, &known))
        return known != NULL;

    const DioLinks *children = dio_node_get_children(node);
    gboolean is_hollow =
        children->length > 0 && !(node->traits & DIO_TRAIT_LIGHT) && !dio_node_is_joint(node);
    for (guint i = 0; is_hollow && i < children->length; i++)
        is_hollow = dio_baker_is_hollow(self, dio_links_target(children, i));
    g_hash_table_insert(self->hollow, node, GINT_TO_POINTER(is_hollow));
    return is_hollow;
}

DioShown dio_baker_choose(const DioBaker *self, DioNode *node, guint index)
{
    const DioNode *child = dio_links_target(dio_node_get_children(node), index);
    const gboolean moves = self->bake->flags & DIO_BAKE_MOTION;
    const DioNodeClass *klass = dio_node_get_class(node);

    if (dio_baker_is_off_stage(child))
        return DIO_SHOWN_NEVER;
    if (moves && klass->shows && !klass->shows_level && !klass->get_copies &&
        (node->object.type->info->time || dio_baker_has_driven(self, node)))
        return DIO_SHOWN_AT_TIMES;
    if (!dio_stage_chooses(&dio_baker_stage, node, index, NULL, &dio_mat4_identity))
        return DIO_SHOWN_NEVER;
    if (moves && mask_is_driven(self, child))
        return DIO_SHOWN_AT_TIMES;
    return child->mask || (self->bake->flags & DIO_BAKE_STAGE && dio_node_can_hide(child))
               ? DIO_SHOWN_ALWAYS
               : DIO_SHOWN_NEVER;
}

/* A crowd has no nodes above its meshes, and how many of those it has shows only in the making. */
static guint64 count_child(const DioBaker *self, DioNode *node, guint index, GHashTable *counts)
{
    const DioCopies *copies = dio_node_get_copies(node);
    const guint64 count =
        dio_baker_count_paths(self, dio_links_target(dio_node_get_children(node), index), counts);

    if (!copies)
        return count;
    return dio_baker_wants_crowds(self, copies) ? count + dio_copies_count(copies, index)
                                                : count * dio_copies_count(copies, index);
}

guint64 dio_baker_count_paths(const DioBaker *self, DioNode *node, GHashTable *counts)
{
    const DioLinks *children = dio_node_get_children(node);
    const gboolean is_shared = node->object.n_users > 1 && children->length > 0;
    guint64 count = is_shared ? GPOINTER_TO_UINT(g_hash_table_lookup(counts, node)) : 0;

    if (count > 0)
        return count;
    count = 1;
    for (guint i = 0; i < children->length && count <= DIO_MAX_PATHS; i++)
        if (dio_baker_choose(self, node, i) != DIO_SHOWN_NEVER &&
            !dio_baker_is_hollow(self, dio_links_target(children, i)))
            count += count_child(self, node, i, counts);
    count = MIN(count, DIO_MAX_PATHS + 1);
    if (is_shared)
        g_hash_table_insert(counts, node, GUINT_TO_POINTER(count));
    return count;
}
