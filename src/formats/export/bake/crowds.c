/* Copies: a tree of nodes for each, or a crowd, which is one list of places for each mesh. */
#include "formats/export/bake/baker.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

#define UNFOLDED (DIO_TRAIT_RIGGED | DIO_TRAIT_LIGHT | DIO_TRAIT_CAMERA | DIO_TRAIT_COPIES)

/* A baked node with a mesh, and its matrix in the copy. */
typedef struct {
    DioBakedNode node;
    DioMat4 matrix;
} Piece;

/* Lists the meshes among the baked nodes from @first on. FALSE if one is sheared. */
static gboolean flatten(const DioBake *bake, guint first, GArray *pieces)
{
    g_autofree DioMat4 *matrices = g_new(DioMat4, bake->nodes->len - first);
    DioPlacing parts[2];

    for (guint i = first; i < bake->nodes->len; i++) {
        const DioBakedNode *node = dio_bake_get_node(bake, i);
        DioMat4 *matrix = &matrices[i - first];

        dio_placing_to_matrix(&node->placing, matrix);
        if (i > first)
            dio_mat4_multiply(&matrices[node->parent - first], matrix, matrix);
        if (node->mesh == DIO_NO_INDEX)
            continue;
        if (dio_placing_split(matrix, parts) > 1)
            return FALSE;
        g_array_append_vals(pieces, &(Piece){*node, *matrix}, 1);
    }
    return TRUE;
}

/* Bakes one copy of @child and takes it back. FALSE unless it is nothing but still meshes. */
static gboolean try_copy(DioBaker *self, DioNode *child, DioSpot spot, GArray *pieces)
{
    DioBake *bake = self->bake;
    const guint first = bake->nodes->len, n_movers = bake->movers->len;
    g_autoptr(GHashTable) unused = g_hash_table_new(NULL, NULL);
    GHashTable *joints = self->joints;

    self->joints = unused;
    spot.parent = dio_baker_add_node(self, spot.parent, NULL, NULL);
    dio_baker_add_tree(self, child, &spot);
    self->joints = joints;

    const gboolean is_still = bake->movers->len == n_movers && flatten(bake, first, pieces);
    g_array_set_size(bake->nodes, first);
    g_array_set_size(bake->movers, n_movers);
    return is_still;
}

static void add_crowd(DioBaker *self, guint parent, const Piece *piece, DioCopyIter iter)
{
    const guint holder = dio_baker_add_node(self, parent, piece->node.source, NULL);

    dio_bake_get_node(self->bake, holder)->is_crowd = TRUE;
    for (const DioCopy *copy; self->bake->nodes->len <= DIO_MAX_PATHS &&
                              (copy = dio_copy_iter_next(&iter, NULL, NULL));) {
        DioBakedNode node = piece->node;
        DioMat4 matrix;

        dio_copy_get_matrix(copy, &matrix);
        dio_mat4_multiply(&matrix, &piece->matrix, &matrix);
        node.parent = holder;
        node.placing = dio_placing_from_matrix(&matrix);
        g_array_append_val(self->bake->nodes, node);
    }
}

/* Adds every copy of child @index of @node at once. FALSE, with nothing added, if it cannot be. */
static gboolean add_crowds(DioBaker *self, DioNode *node, guint index, const DioSpot *spot)
{
    DioNode *child = dio_links_target(dio_node_get_children(node), index);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    DioCopyIter iter;

    if (child->traits & UNFOLDED || !try_copy(self, child, *spot, pieces)) {
        dio_output_advise(self->output, _("Copies that move or hold lights, cameras or rigs are "
                                          "written as nodes, not as GPU instances"));
        return FALSE;
    }
    dio_copy_iter_init(&iter, dio_node_get_copies(node), index);
    for (guint i = 0; i < pieces->len; i++)
        add_crowd(self, spot->parent, &g_array_index(pieces, Piece, i), iter);
    return TRUE;
}

gboolean dio_baker_place_copy(DioBaker *self, DioNode *parent, const DioVisit *visit, DioSpot *spot)
{
    const DioCopies *copies = dio_node_get_copies(parent);
    const DioCopy *copy = visit->copy;
    const DioPlacing placing = {copy->position, dio_quat_normalize(dio_copy_get_rotation(copy)),
                                dio_vec3(copy->scale, copy->scale, copy->scale)};
    const gboolean is_first = copy == copies->items || copy[-1].child != copy->child;

    if (is_first && !spot->crops && dio_baker_wants_crowds(self, copies) &&
        add_crowds(self, parent, visit->index, spot))
        return FALSE;
    spot->parent = dio_baker_add_node(self, spot->parent, NULL, &placing);
    return TRUE;
}
