/* assimp holds floats and does not tell what it has rounded, so that is judged by the numbers. */
#include "importer/model.h"

#include <float.h>
#include <glib/gi18n-lib.h>

/* Rounding is worth a word from a millimetre, where it is also a hundredth of an edge, or where
 * something lies a thousand times its size out. */
#define LEAST_ROUNDING 1e-3
#define EDGE_SHARE 0.01
#define FAR_SIZES 1000

typedef struct {
    double size;     /* negative for nothing */
    double rounding; /* 0 where it does no harm */
} Measure;

/* The most that a number up to @reach may have moved. */
static double get_rounding(double reach)
{
    return reach > 0 ? ldexp(FLT_EPSILON / 2, ilogb(reach)) : 0;
}

static double get_reach(DioVec3 v)
{
    return fmax(fmax(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static gboolean has_short_edge(const DioModel *self, const struct aiMesh *mesh, double length)
{
    for (guint i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];

        for (guint k = 0; k < face->mNumIndices; k++) {
            const guint a = face->mIndices[k], b = face->mIndices[(k + 1) % face->mNumIndices];
            const double edge = MAX(a, b) < mesh->mNumVertices
                                    ? dio_vec3_distance(dio_model_turn(self, mesh->mVertices[a]),
                                                        dio_model_turn(self, mesh->mVertices[b]))
                                    : 0;
            if (edge > 0 && edge < length)
                return TRUE;
        }
    }
    return FALSE;
}

static Measure measure_mesh(const DioModel *self, const struct aiMesh *mesh)
{
    DioAabb box = DIO_AABB_EMPTY;

    if (mesh->mNumVertices == 0)
        return (Measure){-1};
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        const DioVec3 point = dio_model_turn(self, mesh->mVertices[i]);
        dio_aabb_add(&box, &(DioAabb){point, point});
    }

    const double reach = fmax(get_reach(box.min), get_reach(box.max));
    const double size = get_reach(dio_vec3_sub(box.max, box.min)), rounding = get_rounding(reach);
    const gboolean is_harmed =
        reach > FAR_SIZES * size || has_short_edge(self, mesh, rounding / EDGE_SHARE);
    return (Measure){size, is_harmed ? rounding : 0};
}

static void add_measure(Measure *self, Measure other)
{
    *self = (Measure){fmax(self->size, other.size), fmax(self->rounding, other.rounding)};
}

/* The largest mesh and the worst rounding within @node, in its own units. */
static Measure measure_within(const DioModel *self, const struct aiNode *node,
                              const Measure *meshes)
{
    Measure all = {-1};

    for (guint i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < self->source->mNumMeshes)
            add_measure(&all, meshes[node->mMeshes[i]]);
    for (guint i = 0; i < node->mNumChildren; i++) {
        const Measure inner = measure_within(self, node->mChildren[i], meshes);
        DioMat4 matrix;

        if (inner.size < 0)
            continue;
        dio_model_convert_matrix(self, &node->mChildren[i]->mTransformation, &matrix);

        const double scale = dio_mat4_max_scale(&matrix);
        const double reach = get_reach(dio_mat4_column(&matrix, 3)) / self->unit;
        add_measure(&all, (Measure){inner.size * scale, inner.rounding * scale});
        if (reach > FAR_SIZES * inner.size * scale)
            add_measure(&all, (Measure){0, get_rounding(reach)});
    }
    return all;
}

void dio_model_check_precision(DioModel *self)
{
    if (self->quirks & DIO_QUIRK_FLOATS)
        return;

    g_autofree Measure *meshes = g_new0(Measure, self->source->mNumMeshes + 1);
    for (guint i = 0; i < self->source->mNumMeshes; i++)
        meshes[i] = measure_mesh(self, self->source->mMeshes[i]);

    const double rounding =
        measure_within(self, self->source->mRootNode, meshes).rounding * self->unit;
    if (rounding > LEAST_ROUNDING)
        dio_model_remark(self,
                         _("it lies so far out that its vertices may be off by %.2g m; OBJ and PLY "
                           "keep their precision"),
                         rounding);
}
