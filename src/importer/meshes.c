/* Meshes, with the vertices that assimp gives each corner joined again, and their skins. */
#include "importer/model.h"
#include "scene/rig/rigged-shape.h"

#include <glib/gi18n-lib.h>
#include <meshoptimizer.h>

#define MAX_INFLUENCES 8
#define MAX_ARRAYS (5 + DIO_N_UNITS)

G_STATIC_ASSERT(DIO_N_UNITS <= AI_MAX_NUMBER_OF_TEXTURECOORDS);

/* The arrays of a mesh, with an element for each of assimp's vertices. */
typedef struct {
    struct meshopt_Stream streams[MAX_ARRAYS];
    const DioField *fields[MAX_ARRAYS];
    guint n_arrays;
    gsize n_vertices;
} Arrays;

/* Zeroed, for the caller to fill, and with room for join_vertices(). */
static gpointer add_array(Arrays *self, const DioField *field, gsize size)
{
    gpointer data = g_malloc0_n(self->n_vertices + 2, size);

    self->streams[self->n_arrays] = (struct meshopt_Stream){data, size, size};
    self->fields[self->n_arrays++] = field;
    return data;
}

static const DioField *find_field(const char *name)
{
    return dio_type_find_field(&dio_rigged_mesh_type, name);
}

static void add_vectors(Arrays *self, const DioModel *model, const char *name,
                        const struct aiVector3D *vectors, double unit)
{
    float *out = add_array(self, find_field(name), 3 * sizeof(float));

    for (gsize i = 0; i < self->n_vertices; i++, out += 3) {
        const DioVec3 v = dio_vec3_scale(dio_model_turn(model, vectors[i]), unit);

        out[0] = (float) CLAMP(v.x, -G_MAXFLOAT, G_MAXFLOAT);
        out[1] = (float) CLAMP(v.y, -G_MAXFLOAT, G_MAXFLOAT);
        out[2] = (float) CLAMP(v.z, -G_MAXFLOAT, G_MAXFLOAT);
    }
}

/* The first @width of every @step numbers. */
static void add_numbers(Arrays *self, const DioField *field, gconstpointer from, gsize step,
                        gsize width)
{
    float *out = add_array(self, field, width * sizeof(float));

    for (gsize i = 0; i < self->n_vertices; i++)
        for (gsize k = 0; k < width; k++)
            *out++ = (float) dio_finite_or_zero(((const ai_real *) from)[i * step + k]);
}

/* Returns how many each vertex has: its strongest. */
static guint add_influences(Arrays *self, const struct aiMesh *mesh)
{
    g_autofree guint32 *counts = g_new0(guint32, self->n_vertices);
    gsize width = 4;

    for (guint i = 0; i < mesh->mNumBones; i++) {
        for (guint k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const guint vertex = mesh->mBones[i]->mWeights[k].mVertexId;
            if (vertex < self->n_vertices && ++counts[vertex] > 4)
                width = MAX_INFLUENCES;
        }
    }

    guint32 *numbers = add_array(self, find_field("joint-numbers"), width * sizeof *numbers);
    float *weights = add_array(self, find_field("joint-weights"), width * sizeof *weights);
    for (guint i = 0; i < MIN(mesh->mNumBones, DIO_MAX_JOINTS); i++) {
        for (guint k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight given = mesh->mBones[i]->mWeights[k];
            const gsize first = given.mVertexId * width;
            gsize weakest = first;

            if (given.mVertexId >= self->n_vertices || !isfinite(given.mWeight))
                continue;
            for (gsize slot = first; slot < first + width; slot++)
                weakest = weights[slot] < weights[weakest] ? slot : weakest;
            if (given.mWeight > weights[weakest]) {
                weights[weakest] = given.mWeight;
                numbers[weakest] = i;
            }
        }
    }
    return (guint) width;
}

/* Files hold zeros where their writer knew no better. */
static gboolean has_normals(const struct aiMesh *mesh)
{
    if (!mesh->mNormals)
        return FALSE;
    for (guint i = 0; i < mesh->mNumVertices; i++)
        if (mesh->mNormals[i].x != 0 || mesh->mNormals[i].y != 0 || mesh->mNormals[i].z != 0)
            return TRUE;
    return FALSE;
}

/* Gives @mesh the arrays, and returns the new number of each vertex, for the caller to free. */
static guint32 *join_vertices(Arrays *self, DioMesh *mesh)
{
    /* meshoptimizer takes them in threes, so the first is repeated to fill up. */
    const gsize padded = (self->n_vertices + 2) / 3 * 3;
    for (guint i = 0; i < self->n_arrays; i++)
        for (gsize k = self->n_vertices; k < padded; k++)
            memcpy((guint8 *) self->streams[i].data + k * self->streams[i].size,
                   self->streams[i].data, self->streams[i].size);

    guint32 *remap = g_new(guint32, padded);
    const gsize count = meshopt_generateVertexRemapMulti(remap, NULL, padded, padded, self->streams,
                                                         self->n_arrays);

    for (guint i = 0; i < self->n_arrays; i++) {
        const gsize size = self->streams[i].size;
        g_autofree gpointer given = (gpointer) self->streams[i].data;
        gpointer joined = g_malloc_n(count, size);

        meshopt_remapVertexBuffer(joined, given, self->n_vertices, size, remap);
        g_autoptr(GBytes) array = g_bytes_new_take(joined, count * size);
        dio_object_set(
            mesh, self->fields[i],
            &(DioValue){.kind = self->fields[i]->kind, .is_array = TRUE, .array = array});
    }
    return remap;
}

/* One run each for points, lines and triangles. Without faces, the vertices are points. */
static void add_faces(const struct aiMesh *source, const guint32 *remap, DioMesh *mesh)
{
    static const gint32 modes[] = {DIO_PRIMITIVE_POINTS, DIO_PRIMITIVE_LINES,
                                   DIO_PRIMITIVE_TRIANGLES};
    GArray *indices = g_array_sized_new(FALSE, FALSE, sizeof(guint32), 3 * source->mNumFaces);
    guint32 lengths[3];
    gint32 run_modes[3] = {DIO_PRIMITIVE_POINTS};
    gsize n_runs = 0;

    for (guint corners = 1; corners <= 3; corners++) {
        const guint start = indices->len;

        for (guint i = 0; i < source->mNumFaces; i++) {
            const struct aiFace *face = &source->mFaces[i];
            guint32 joined[3];

            /* An index that is out of range stays so, and is reported as any mesh's is. */
            for (guint k = 0; k < corners && face->mNumIndices == corners; k++)
                joined[k] = face->mIndices[k] < source->mNumVertices ? remap[face->mIndices[k]]
                                                                     : face->mIndices[k];
            if (face->mNumIndices == corners)
                g_array_append_vals(indices, joined, corners);
        }
        if (indices->len > start) {
            lengths[n_runs] = indices->len - start;
            run_modes[n_runs++] = modes[corners - 1];
        }
    }

    mesh->mode = run_modes[0];
    mesh->indices = dio_bytes_take_array(indices);
    if (n_runs > 1) {
        mesh->run_lengths = g_bytes_new(lengths, n_runs * sizeof *lengths);
        mesh->run_modes = g_bytes_new(run_modes, n_runs * sizeof *run_modes);
    }
}

static DioMesh *make_mesh(DioModel *self, const struct aiMesh *source)
{
    DioMesh *mesh =
        dio_model_create(self, source->mNumBones ? &dio_rigged_mesh_type : &dio_mesh_type, NULL);
    DioStateSet *state = dio_model_get_material(self, source->mMaterialIndex);
    Arrays arrays = {.n_vertices = source->mNumVertices};

    if (state)
        dio_object_link(mesh, "state", state);
    if (source->mNumAnimMeshes > 0)
        dio_model_remark(self, "%s", _("its morph targets are left out; glTF keeps them"));
    if (source->mNumVertices == 0)
        return mesh;

    add_vectors(&arrays, self, "positions", source->mVertices, self->unit);
    if (has_normals(source))
        add_vectors(&arrays, self, "normals", source->mNormals, 1);
    if (source->mColors[0])
        add_numbers(&arrays, find_field("colors"), source->mColors[0], 4, 4);
    for (guint unit = 0; unit < DIO_N_UNITS; unit++)
        if (source->mTextureCoords[unit])
            add_numbers(&arrays, dio_mesh_uv_field(unit), source->mTextureCoords[unit], 3, 2);
    if (source->mNumBones > 0)
        ((DioRiggedMesh *) mesh)->influences = (gint32) add_influences(&arrays, source);

    g_autofree guint32 *remap = join_vertices(&arrays, mesh);
    add_faces(source, remap, mesh);
    return mesh;
}

static DioMesh *get_mesh(DioModel *self, guint index)
{
    if (!self->geometry[index])
        self->geometry[index] = make_mesh(self, self->source->mMeshes[index]);
    return self->geometry[index];
}

static DioNode *make_rigged_shape(DioModel *self, guint index)
{
    const struct aiMesh *source = self->source->mMeshes[index];
    DioNode *shape = dio_model_create(self, &dio_rigged_shape_type, NULL);
    DioSkin *skin = dio_model_create(self, &dio_skin_type, NULL);

    for (guint i = 0; i < MIN(source->mNumBones, DIO_MAX_JOINTS); i++) {
        gpointer joint = dio_model_find_transform(self, source->mBones[i]->mName.data, 0);
        DioMat4 inverse_bind;

        if (!joint)
            continue;
        dio_model_convert_matrix(self, &source->mBones[i]->mOffsetMatrix, &inverse_bind);
        dio_skin_add_joint(skin, joint, &inverse_bind);
        ((DioJointUse *) dio_links_at(&skin->joints, skin->joints.length - 1)->use)->number =
            (gint32) i;
    }
    dio_object_link(shape, "geometry", get_mesh(self, index));
    dio_object_link(shape, "skin", skin);
    return shape;
}

void dio_model_add_shapes(DioModel *self, const struct aiNode *node, gpointer parent)
{
    g_autoptr(GBytes) key = g_bytes_new(node->mMeshes, node->mNumMeshes * sizeof *node->mMeshes);
    gpointer shared = g_hash_table_lookup(self->shapes, key), shape = shared;

    for (guint i = 0; i < node->mNumMeshes; i++) {
        const guint index = node->mMeshes[i];

        if (index >= self->source->mNumMeshes)
            continue;
        /* Each has joints of its own. */
        if (self->source->mMeshes[index]->mNumBones > 0) {
            dio_object_link(parent, "children", make_rigged_shape(self, index));
        } else if (!shared) {
            shape = shape ? shape : dio_model_create(self, &dio_shape_type, NULL);
            dio_object_link(shape, "geometry", get_mesh(self, index));
        }
    }
    if (shape) {
        g_hash_table_insert(self->shapes, g_steal_pointer(&key), shape);
        dio_object_link(parent, "children", shape);
    }
}
