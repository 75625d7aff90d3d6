/* A baked scene as a flat list of meshes in the world. */
#include "formats/export/bake/bake.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>

typedef struct {
    guint node;
    DioMat4 world;
} Level;

static guint64 count_primitives(const DioBakedMesh *mesh)
{
    guint64 count = 0;

    for (guint i = 0; i < mesh->n_pieces; i++) {
        GBytes *lists[] = {mesh->pieces[i].points, mesh->pieces[i].lines,
                           mesh->pieces[i].triangles};
        for (guint j = 0; j < G_N_ELEMENTS(lists); j++)
            count += lists[j] ? g_bytes_get_size(lists[j]) / sizeof(guint32) / (j + 1) : 0;
    }
    return count;
}

gboolean dio_bake_for_each_instance(const DioBake *self, guint64 limit, DioInstanceFunc func,
                                    gpointer data, GError **error)
{
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(Level));
    guint64 count = 0;

    for (guint i = 0; i < self->nodes->len && count <= limit; i++)
        if (dio_bake_get_node(self, i)->mesh != DIO_NO_INDEX)
            count += count_primitives(self->meshes->pdata[dio_bake_get_node(self, i)->mesh]);
    if (count > limit)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("%s: the format cannot share meshes, and the scene would need more than "
                          "%u triangles"),
                        self->output->path, (guint) limit);

    /* Without skins, each node comes straight after its parent or an earlier sibling's last. */
    for (guint i = 0; i < self->nodes->len; i++) {
        const DioBakedNode *node = dio_bake_get_node(self, i);
        Level level = {i};

        while (trail->len > 0 && g_array_index(trail, Level, trail->len - 1).node != node->parent)
            g_array_set_size(trail, trail->len - 1);
        dio_placing_to_matrix(&node->placing, &level.world);
        if (trail->len > 0)
            dio_mat4_multiply(&g_array_index(trail, Level, trail->len - 1).world, &level.world,
                              &level.world);
        g_array_append_val(trail, level);
        if (node->mesh != DIO_NO_INDEX &&
            !(dio_output_goes_on(self->output, error) && func(data, node, &level.world, error)))
            return FALSE;
    }
    return TRUE;
}
