/* Binds each RigGeometry to the Bones, by name, of the nearest Skeleton above it. */
#include "core/limits.h"
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioNode *node;
    DioMat4 matrix; /* a joint's inverse bind matrix; a shape's own, in the skeleton's space */
} Member;

typedef struct {
    DioOsgReader *reader;
    GHashTable *seen;
    GArray *joints, *shapes;
    GHashTable *numbers; /* of the joints by name, plus 1 */
} Skeleton;

static gboolean is_of_class(gconstpointer node, const char *name)
{
    DioOsgKept kept;
    return dio_osg_kept_get(node, &kept) && g_str_equal(kept.variant, name);
}

static DioNode *get_innermost(const Skeleton *self, DioNode *node)
{
    DioNode *inner = g_hash_table_lookup(self->reader->rigs->joints, node);
    return inner ? inner : node;
}

static void add_joint(Skeleton *self, DioNode *bone, const DioMat4 *outer)
{
    static const char key[] = "InvBindMatrixInSkeletonSpace";
    Member joint = {get_innermost(self, bone), dio_mat4_identity};
    double unused[4];

    /* The earliest files have none, and are bound as they stand. */
    if (!dio_osg_kept_get_numbers(bone, key, key, joint.matrix.m, 16) &&
        dio_osg_kept_get_numbers(bone, "bindQuaternion", NULL, unused, 4)) {
        DioMat4 inner = *outer;
        dio_node_place(bone, 0, NULL, &inner);
        dio_mat4_invert(&inner, &joint.matrix);
    }
    if (self->joints->len == DIO_MAX_JOINTS)
        return;
    g_array_append_val(self->joints, joint);
    if (joint.node->object.name)
        g_hash_table_insert(self->numbers, joint.node->object.name,
                            GUINT_TO_POINTER(self->joints->len));
}

static void find_members(Skeleton *self, DioNode *parent, const DioMat4 *inside)
{
    if (!dio_object_is_a(parent, &dio_group_type))
        return;

    const DioLinks *children = dio_node_get_children(parent);
    for (guint i = 0; i < children->length; i++) {
        Member child = {dio_links_target(children, i), *inside};

        if (!g_hash_table_add(self->seen, child.node) || is_of_class(child.node, DIO_OSG_SKELETON))
            continue;
        if (child.node->object.type == &dio_rigged_shape_type)
            g_array_append_val(self->shapes, child);
        if (is_of_class(child.node, DIO_OSG_BONE))
            add_joint(self, child.node, inside);
        if (dio_object_is_a(child.node, &dio_transform_type))
            dio_node_place(child.node, 0, NULL, &child.matrix);
        find_members(self, child.node, &child.matrix);
    }
}

/* Counts each vertex's joints in @used. With @numbers and @weights, it also fills those in. */
static guint spread(const Skeleton *self, const GArray *influences, guint8 *used, gsize n_vertices,
                    guint stride, guint32 *numbers, float *weights)
{
    guint most = 1;

    memset(used, 0, n_vertices);
    for (guint i = 0; i < influences->len; i++) {
        const DioOsgInfluence *influence = &g_array_index(influences, DioOsgInfluence, i);
        const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, influence->bone));
        gsize count;
        const DioVec2 *pairs = dio_bytes_elements(influence->pairs, sizeof *pairs, &count);

        for (const DioVec2 *pair = pairs; number > 0 && count > 0; pair++, count--) {
            const gsize vertex = (gsize) CLAMP(pair->x, 0, (double) n_vertices);
            if (pair->x < 0 || vertex == n_vertices || pair->y <= 0 || used[vertex] == stride)
                continue;
            if (numbers) {
                numbers[vertex * stride + used[vertex]] = number - 1;
                weights[vertex * stride + used[vertex]] = (float) MIN(pair->y, 1e30);
            }
            used[vertex]++;
            most = MAX(most, used[vertex]);
        }
    }
    return most;
}

static void bind_mesh(const Skeleton *self, DioRiggedMesh *mesh, const GArray *influences)
{
    gsize n_vertices;
    dio_bytes_elements(mesh->mesh.positions, 3 * sizeof(float), &n_vertices);
    if (n_vertices == 0)
        return;

    g_autofree guint8 *used = g_malloc(n_vertices);
    const guint limit = (guint) MIN(DIO_MAX_INFLUENCES, DIO_MAX_ARRAY_BYTES / 4 / n_vertices);
    const guint stride = spread(self, influences, used, n_vertices, limit, NULL, NULL);
    guint32 *numbers = g_new0(guint32, n_vertices * stride);
    float *weights = g_new0(float, n_vertices *stride);

    spread(self, influences, used, n_vertices, stride, numbers, weights);
    g_bytes_unref(mesh->joint_numbers);
    g_bytes_unref(mesh->joint_weights);
    mesh->influences = (gint32) stride;
    mesh->joint_numbers = g_bytes_new_take(numbers, n_vertices * stride * sizeof *numbers);
    mesh->joint_weights = g_bytes_new_take(weights, n_vertices * stride * sizeof *weights);
}

/* Returns whether any of the shape's meshes follows bones. */
static gboolean bind_meshes(const Skeleton *self, const DioShape *shape)
{
    gboolean any = FALSE;

    for (guint i = 0; i < shape->geometry.length; i++) {
        DioRiggedMesh *mesh = dio_links_target(&shape->geometry, i);
        const DioOsgDeformation *deformation =
            g_hash_table_lookup(self->reader->rigs->meshes, mesh);

        if (deformation && deformation->influences) {
            bind_mesh(self, mesh, deformation->influences);
            any = TRUE;
        }
    }
    return any;
}

/* OpenSceneGraph takes the vertices into the skeleton's space before it binds them. */
static DioSkin *make_skin(const Skeleton *self, const DioObject *top, const DioMat4 *to_skeleton)
{
    DioSkin *skin = dio_osg_create(self->reader, &dio_skin_type);

    dio_object_set_named(skin, "name", &DIO_VALUE_STRING(top->name));
    for (guint i = 0; i < self->joints->len; i++) {
        const Member *joint = &g_array_index(self->joints, Member, i);
        DioValue inverse_bind = {.kind = DIO_KIND_MATRIX};

        dio_mat4_multiply(&joint->matrix, to_skeleton, &inverse_bind.matrix);
        dio_skin_add_joint(skin, joint->node,
                           dio_value_is_finite(&inverse_bind) ? &inverse_bind.matrix : NULL);
    }
    return skin;
}

static void bind_skeleton(DioOsgReader *reader, DioNode *top)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(Member));
    Skeleton self = {reader, seen, joints, shapes, numbers};
    const Member *last = NULL;
    DioSkin *skin = NULL;

    find_members(&self, get_innermost(&self, top), &dio_mat4_identity);
    for (guint i = 0; i < shapes->len && joints->len > 0; i++) {
        const Member *shape = &g_array_index(shapes, Member, i);

        if (((DioRiggedShape *) shape->node)->skin.length > 0 ||
            !bind_meshes(&self, (DioShape *) shape->node))
            continue;
        if (!last || !dio_mat4_near(&last->matrix, &shape->matrix, 0))
            skin = make_skin(&self, &top->object, &shape->matrix);
        dio_object_link(shape->node, "skin", skin);
        last = shape;
    }
}

static void add_weights(DioOsgReader *reader, DioRiggedShape *shape)
{
    for (guint i = 0; i < shape->shape.geometry.length; i++) {
        const DioObject *mesh = dio_links_target(&shape->shape.geometry, i);
        const DioOsgDeformation *morph = g_hash_table_lookup(reader->rigs->meshes, mesh);

        for (guint at = shape->weights.length; morph && morph->targets && at < morph->targets->len;
             at++) {
            const char *name = DIO_OBJECT(morph->targets->pdata[at])->name;
            DioMorphWeight *weight = dio_osg_create(reader, &dio_morph_weight_type);
            g_autofree char *numbered = g_strdup_printf("Target %u", at + 1);

            dio_object_set_named(
                weight, "name",
                &DIO_VALUE_STRING(name && g_strcmp0(name, mesh->name) != 0 ? name : numbered));
            weight->weight = g_array_index(morph->weights, double, at);
            dio_object_link(shape, "weights", weight);
        }
    }
}

void dio_osg_make_skins(DioOsgReader *reader, const GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];

        if (object->type == &dio_rigged_shape_type)
            add_weights(reader, (DioRiggedShape *) object);
        else if (object->type == &dio_transform_type && is_of_class(object, DIO_OSG_SKELETON))
            bind_skeleton(reader, DIO_NODE(object));
    }
    for (guint i = 0; i < objects->len; i++) {
        DioRiggedMesh *mesh = objects->pdata[i];
        const DioOsgDeformation *deformation = g_hash_table_lookup(reader->rigs->meshes, mesh);

        if (deformation && deformation->influences && !mesh->joint_numbers && mesh->mesh.positions)
            dio_problems_add(reader->problems, reader->scene->file, 0, mesh,
                             _("%s is in no Skeleton with bones, so its weights were left out"),
                             dio_object_get_handle(mesh));
    }
}
