/* OpenSceneGraph lists the vertices of each bone, and a RiggedMesh the joints of each vertex. */
#include "core/limits.h"
#include "formats/osg/motion/common.h"

static gsize count_vertices(const DioRiggedMesh *mesh)
{
    gsize count;

    dio_bytes_elements(mesh->mesh.positions, 3 * sizeof(float), &count);
    return count;
}

DioOsgInfluences dio_osg_get_influences(const DioRiggedMesh *mesh)
{
    gsize n_joints, n_weights;
    DioOsgInfluences self = {
        .stride = (gsize) MAX(mesh->influences, 1),
        .scalar = DIO_OSG_UINT32,
        .joints = dio_bytes_elements(mesh->joint_numbers, sizeof(guint32), &n_joints),
        .weights = dio_bytes_elements(mesh->joint_weights, sizeof(float), &n_weights),
    };

    self.n_vertices = MIN(n_joints, n_weights) / self.stride;
    return self;
}

DioOsgValue dio_osg_gather_influences(const DioOsgInfluences *self, guint n_joints)
{
    g_autofree GArray **lists = g_new(GArray *, n_joints);
    DioOsgValue all = {DIO_OSG_LIST};

    for (guint i = 0; i < n_joints; i++)
        lists[i] = g_array_new(FALSE, FALSE, sizeof(double));
    for (gsize vertex = 0; vertex < self->n_vertices; vertex++) {
        const gsize first = (self->picks ? self->picks[vertex] : vertex) * self->stride;

        for (gsize i = first; i < first + self->stride && self->weights[i] > 0; i++) {
            const double joint = dio_osg_scalar_get(self->scalar, self->joints, i);
            const double pair[] = {(double) vertex, dio_osg_widen(self->weights[i])};

            if (joint < n_joints)
                g_array_append_vals(lists[(guint) joint], pair, 2);
        }
    }
    for (guint i = 0; i < n_joints; i++)
        dio_osg_list_add(&all, dio_osg_packed(DIO_OSG_DOUBLE, dio_bytes_take_array(lists[i])));
    return all;
}

/* Returns the most joints that a vertex has, up to @stride. With @joints and @weights, it also
 * fills those in. */
static guint spread(const DioOsgValue *map, GHashTable *numbers, gsize n_vertices, guint stride,
                    guint32 *joints, float *weights)
{
    g_autofree guint8 *used = g_malloc0(n_vertices);
    guint most = 1;

    for (gsize i = 0; i < dio_osg_value_count(map); i++) {
        const DioOsgValue *entry = dio_osg_value_item(map, i);
        const guint number = GPOINTER_TO_UINT(
            g_hash_table_lookup(numbers, dio_osg_value_text(dio_osg_value_item(entry, 0))));
        g_autoptr(GBytes) list = dio_osg_value_pack(dio_osg_value_item(entry, 1), DIO_OSG_DOUBLE);
        gsize count;
        const DioVec2 *pairs = dio_bytes_elements(list, sizeof *pairs, &count);

        for (const DioVec2 *pair = pairs; number > 0 && count > 0; pair++, count--) {
            if (!(pair->x >= 0 && pair->x < (double) n_vertices && pair->y > 1e-30) ||
                used[(gsize) pair->x] == stride)
                continue;

            const gsize vertex = (gsize) pair->x, at = vertex * stride + used[vertex]++;
            if (joints) {
                joints[at] = number - 1;
                weights[at] = (float) MIN(pair->y, 1e30);
            }
            most = MAX(most, used[vertex]);
        }
    }
    return most;
}

void dio_osg_spread_influences(DioRiggedMesh *mesh, const DioOsgValue *map, GHashTable *numbers)
{
    const gsize n_vertices = count_vertices(mesh);
    if (n_vertices == 0)
        return;

    const guint limit = (guint) MIN(DIO_MAX_INFLUENCES, DIO_MAX_ARRAY_BYTES / 4 / n_vertices);
    const guint stride = spread(map, numbers, n_vertices, limit, NULL, NULL);
    guint32 *joints = g_new0(guint32, n_vertices * stride);
    float *weights = g_new0(float, n_vertices *stride);

    spread(map, numbers, n_vertices, stride, joints, weights);
    g_bytes_unref(mesh->joint_numbers);
    g_bytes_unref(mesh->joint_weights);
    mesh->influences = (gint32) stride;
    mesh->joint_numbers = g_bytes_new_take(joints, n_vertices * stride * sizeof *joints);
    mesh->joint_weights = g_bytes_new_take(weights, n_vertices * stride * sizeof *weights);
}
