/* Making a bake: of a scene, of a branch, or of given pieces. */
#include "core/error.h"
#include "core/limits.h"
#include "engines/clip.h"
#include "formats/export/bake/baker.h"
#include "formats/export/losses.h"
#include "formats/export/picture.h"
#include "formats/stream/branch.h"
#include "scene/placing.h"

#include <glib/gi18n-lib.h>

static gboolean is_spare(const DioObject *object)
{
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (dio_link_is_owning(link))
            return FALSE;
    return TRUE;
}

/* The root, and then the spare Groups, which is how a reader keeps the other scenes of a file.
 * Anything else that is spare is lost. */
static GPtrArray *list_tops(DioOutput *output)
{
    const DioScene *scene = output->scene;
    g_autoptr(GPtrArray) spare = g_ptr_array_new();
    GPtrArray *tops = g_ptr_array_new();

    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};
    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (is_spare(object))
            g_ptr_array_add(spare, object);
    g_ptr_array_sort(spare, dio_object_compare_ids);
    g_ptr_array_add(tops, dio_scene_get_root(scene));
    for (guint i = 0; i < spare->len; i++) {
        DioObject *object = spare->pdata[i];
        if (object->type == &dio_group_type)
            g_ptr_array_add(tops, object);
        else if (!dio_object_get_wires_out(object) && object->type != &dio_clip_type &&
                 !(object->type == &dio_keyframes_type &&
                   dio_keyframes_get_clip((DioKeyframes *) object)))
            dio_output_lose(output, object, _("no node uses it, so it is left out"));
    }
    return tops;
}

static void keep_only_root(DioOutput *output, GPtrArray *tops)
{
    for (; tops->len > 1; tops->len--)
        dio_output_lose(output, tops->pdata[tops->len - 1],
                        _("it is outside the tree, so it is left out"));
}

void dio_output_lose_spare(DioOutput *self)
{
    g_autoptr(GPtrArray) tops = list_tops(self);
    keep_only_root(self, tops);
}

static gboolean refuse_size(const DioBaker *self, GError **error)
{
    return dio_fail(error, DIO_ERROR_LIMIT,
                    _("%s: the format cannot share nodes, and the scene would need more than "
                      "%u of them"),
                    self->output->path, DIO_MAX_PATHS);
}

static gboolean walk_scene(DioBaker *self, GError **error)
{
    const DioScene *scene = self->output->scene;
    g_autoptr(GPtrArray) tops = list_tops(self->output);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint64 n_paths = 0;
    g_auto(DioState) state = {0};
    guint part = 0, n_parts;

    dio_export_options_get_part(self->output->options, &part, &n_parts, NULL);
    if (!(self->bake->flags & DIO_BAKE_STAGE))
        keep_only_root(self->output, tops);
    for (guint i = 0; i < tops->len; i++) {
        dio_node_refresh(tops->pdata[i]);
        n_paths += dio_baker_count_paths(self, tops->pdata[i], counts);
    }
    if (n_paths > DIO_MAX_PATHS)
        return refuse_size(self, error);

    dio_state_init(&state, dio_scene_get_context(scene), NULL);
    if (self->bake->flags & DIO_BAKE_LOOKS && dio_object_get_state_set(state.context))
        dio_baker_check_state_set(self, dio_object_get_state_set(state.context));
    for (guint i = 0; i < tops->len; i++) {
        DioNode *top = tops->pdata[i];
        const guint first = self->bake->nodes->len;
        /* What is not paged goes into the first part. */
        const gboolean is_walked =
            top->mask && !dio_conversion_is_fork(self->output->conversion, top) && part == 0;
        DioSpot spot = {DIO_NO_INDEX, &state, dio_mat4_identity};

        /* The top of a scene only lists its nodes. */
        if (!is_walked || !dio_node_get_class(top)->children || dio_node_is_placing(top))
            spot.parent = dio_baker_add_node(self, DIO_NO_INDEX, NULL, NULL);
        if (is_walked)
            dio_baker_add_tree(self, top, &spot);
        else if (!top->mask)
            dio_output_lose(self->output, top, _("it does not show, so it is left out"));
        if (i > 0 && top->traits & DIO_TRAIT_PAGED)
            dio_output_lose(self->output, top, _("its tiles are left out"));
        dio_baker_end_skins(self, NULL, first);
    }
    return dio_baker_is_overgrown(self) ? refuse_size(self, error)
                                        : dio_output_goes_on(self->output, error);
}

void dio_baked_mesh_free(gpointer data)
{
    DioBakedMesh *mesh = data;
    for (guint i = 0; i < mesh->n_pieces; i++)
        dio_baked_piece_clear(&mesh->pieces[i]);
    g_free(mesh);
}

static void free_array(gpointer array)
{
    g_array_unref(array);
}

static gboolean is_filled(const DioBake *self)
{
    for (guint i = 0; i < self->nodes->len; i++)
        if (dio_bake_get_node(self, i)->carried)
            return TRUE;
    return FALSE;
}

static gboolean walk_branch(DioBaker *self, GError **error)
{
    const DioBranch *branch = self->output->branch;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    DioSpot spot = {0, &branch->state, branch->world, branch->crops};

    if (dio_baker_count_paths(self, branch->node, counts) > DIO_MAX_PATHS)
        return refuse_size(self, error);
    if (branch->node->mask && !dio_baker_is_hollow(self, branch->node)) {
        spot.parent = dio_baker_add_matrix(self, 0, NULL, &branch->world);
        dio_baker_add_tree(self, branch->node, &spot);
    }
    if (!is_filled(self->bake))
        g_array_set_size(self->bake->nodes, 1);
    return dio_baker_is_overgrown(self) ? refuse_size(self, error)
                                        : dio_output_goes_on(self->output, error);
}

static gboolean fill(DioBake *self, gboolean (*walk)(DioBaker *, GError **), GError **error)
{
    g_autoptr(GHashTable) joints = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hollow = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) crops =
        g_ptr_array_new_with_free_func((GDestroyNotify) dio_cropping_unref);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(DioWaitingSkin));
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(DioBakerLevel));
    DioBaker baker = {self,           self->output,       .joints = joints, .hollow = hollow,
                      .crops = crops, .waiting = waiting, .levels = levels};

    dio_baker_init_states(&baker);
    dio_baker_find_dormant(&baker);
    dio_baker_init_leaves(&baker);
    const gboolean done = walk(&baker, error);
    dio_baker_clear_leaves(&baker);
    g_hash_table_unref(baker.dormant);
    g_hash_table_unref(baker.states);
    return done;
}

static DioBake *bake_new(DioOutput *output, DioBakeFlags flags)
{
    DioBake *self = g_new(DioBake, 1);

    *self = (DioBake){output,
                      flags,
                      g_array_new(FALSE, FALSE, sizeof(DioBakedNode)),
                      g_ptr_array_new_with_free_func(dio_baked_mesh_free),
                      g_ptr_array_new_with_free_func(free_array),
                      g_array_new(FALSE, FALSE, sizeof(DioMover))};
    dio_palette_init(&self->palette, output);
    self->palette.is_for_gltf = (flags & DIO_BAKE_STAGE) != 0;
    return self;
}

DioBake *dio_bake_new(DioOutput *output, DioBakeFlags flags, GError **error)
{
    g_autoptr(DioBake) self = bake_new(output, flags);

    dio_scene_update(output->scene, dio_scene_get_graph(output->scene)->time);
    return fill(self, walk_scene, error) ? g_steal_pointer(&self) : NULL;
}

DioBake *dio_bake_new_empty(const DioBranch *branch, DioBakeFlags flags)
{
    DioBake *self = bake_new(dio_output_new_for_branch(branch), flags & ~DIO_BAKE_MOTION);

    dio_baker_add_node(&(DioBaker){self}, DIO_NO_INDEX, NULL, NULL);
    return self;
}

DioBake *dio_bake_new_for_branch(const DioBranch *branch, DioBakeFlags flags, GError **error)
{
    DioBranch *keeper = branch->keeper;
    g_autoptr(DioBake) self = dio_bake_new_empty(branch, flags);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->lock);

    if (!fill(self, walk_branch, error))
        return NULL;
    if (keeper->scene && keeper->scene->file)
        self->name = dio_picture_get_stem(keeper->scene->file);
    /* The scene that is exported has its turn at the end. */
    if (keeper->scene && !keeper->is_audited && self->nodes->len > 1) {
        keeper->is_audited = TRUE;
        dio_output_complete_losses(self->output);
    }
    return g_steal_pointer(&self);
}

void dio_bake_add_piece(DioBake *self, const DioBakedPiece *piece, const DioFinish *finish,
                        const DioMat4 *matrix)
{
    DioBakedMesh *mesh = g_malloc0(sizeof *mesh + sizeof *piece);

    mesh->n_pieces = 1;
    dio_baked_piece_init_copy(mesh->pieces, piece);
    mesh->pieces->finish = dio_palette_add_finish(&self->palette, finish);
    const guint index = dio_baker_add_matrix(&(DioBaker){self}, 0, NULL, matrix);
    dio_bake_get_node(self, index)->mesh = self->meshes->len;
    g_ptr_array_add(self->meshes, mesh);
}

void dio_bake_list_lines(DioBake *self, GPtrArray *lines)
{
    dio_output_hand_up_losses(self->output, lines);
}

void dio_bake_free(DioBake *self)
{
    g_array_unref(self->nodes);
    g_ptr_array_unref(self->meshes);
    g_ptr_array_unref(self->skins);
    g_array_unref(self->movers);
    dio_palette_clear(&self->palette);
    if (self->output->branch)
        dio_output_free(self->output);
    g_free(self->name);
    g_free(self);
}
