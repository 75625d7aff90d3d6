#include "importer/model.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/files.h"
#include "formats/foreign/float-matrix.h"
#include "formats/project/project.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>

/* In the names of the nodes that assimp adds for the pivots and offsets of an FBX node. */
#define FBX_HELPER "_$AssimpFbx$_"
/* Degrees, as AC3D starts with. */
#define AC3D_CREASE 45

void dio_model_remark(DioModel *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (gsize at = 0; at < self->remarks->len; at += strlen(self->remarks->str + at) + 1)
        if (g_str_equal(self->remarks->str + at, valid))
            return;
    g_string_append_len(self->remarks, valid, (gssize) strlen(valid) + 1);
}

gpointer dio_model_create(DioModel *self, const DioType *type, const struct aiString *name)
{
    DioObject *object = dio_graph_create(dio_scene_get_graph(self->scene), type);

    if (name && name->length > 0)
        object->name = g_strdup(name->data);
    if (object->name && strstr(object->name, DIO_MODEL_NAME_MARK))
        *strstr(object->name, DIO_MODEL_NAME_MARK) = '\0';
    return object;
}

gpointer dio_model_find_transform(const DioModel *self, const char *name, guint index)
{
    const GPtrArray *named = g_hash_table_lookup(self->transforms, name);
    return named && index < named->len ? named->pdata[index] : NULL;
}

DioVec3 dio_model_turn(const DioModel *self, struct aiVector3D v)
{
    const DioVec3 turned = dio_mat4_transform_vector(
        &self->turn,
        dio_vec3(dio_finite_or_zero(v.x), dio_finite_or_zero(v.y), dio_finite_or_zero(v.z)));

    /* Adding zero leaves no negative zero. */
    return dio_vec3_add(turned, dio_vec3(0, 0, 0));
}

static void read_matrix(const struct aiMatrix4x4 *matrix, DioMat4 *out)
{
    ai_real rows[4][4];

    memcpy(rows, matrix, sizeof rows);
    for (int i = 0; i < 16; i++)
        out->m[i] = dio_finite_or_zero(rows[i % 4][i / 4]);
}

void dio_model_convert_matrix(const DioModel *self, const struct aiMatrix4x4 *matrix, DioMat4 *out)
{
    DioMat4 back;

    read_matrix(matrix, out);
    dio_mat4_invert(&self->turn, &back);
    dio_mat4_multiply(&self->turn, out, out);
    dio_mat4_multiply(out, &back, out);
    for (int i = 12; i < 15; i++)
        out->m[i] *= self->unit;
}

static const struct aiMetadataEntry *find_setting(const struct aiMetadata *settings,
                                                  const char *key)
{
    static const struct aiMetadataEntry none = {AI_META_MAX};

    for (guint i = 0; settings && i < settings->mNumProperties; i++)
        if (g_str_equal(settings->mKeys[i].data, key))
            return &settings->mValues[i];
    return &none;
}

static double get_setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    const struct aiMetadataEntry *entry = find_setting(settings, key);

    if (entry->mType == AI_INT32)
        return *(const gint32 *) entry->mData;
    if (entry->mType == AI_FLOAT)
        return *(const float *) entry->mData;
    return entry->mType == AI_DOUBLE ? *(const double *) entry->mData : fallback;
}

/* From the file's settings, since only some versions of assimp put them in the root's matrix. */
static void get_fbx_to_y_up(const struct aiMetadata *settings, DioMat4 *out)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double centimetres = get_setting(settings, "UnitScaleFactor", 1);

    *out = (DioMat4){{[15] = 1}};
    for (int row = 0; row < 3; row++) {
        const double axis = get_setting(settings, keys[row][0], row);
        out->m[4 * (axis >= 0 && axis < 3 ? (int) axis : row) + row] =
            copysign(centimetres / 100, get_setting(settings, keys[row][1], 1));
    }
    if (!isnormal(dio_mat4_determinant(out)))
        *out = dio_mat4_identity;
}

/* Sets `turn` and `unit`. @rest is what the root must still do, mostly nothing. */
static void choose_space(DioModel *self, DioMat4 *rest)
{
    DioMat4 whole, y_up_to_z_up, back;

    if (self->quirks & DIO_QUIRK_AXES_IN_SETTINGS)
        get_fbx_to_y_up(self->source->mMetaData, &whole);
    else
        read_matrix(&self->source->mRootNode->mTransformation, &whole);
    dio_mat4_from_axes(dio_vec3(1, 0, 0), dio_vec3(0, 0, 1), dio_vec3(0, -1, 0), dio_vec3(0, 0, 0),
                       &y_up_to_z_up);
    dio_mat4_multiply(&y_up_to_z_up, &whole, &whole);

    self->unit = dio_vec3_length(dio_mat4_column(&whole, 0));
    self->turn = dio_mat4_identity;
    for (int i = 0; i < 11; i++)
        self->turn.m[i] = i % 4 < 3 && self->unit > 0 ? round(whole.m[i] / self->unit) : 0;
    if (dio_mat4_determinant(&self->turn) != 1 || dio_mat4_max_scale(&self->turn) != 1) {
        self->turn = dio_mat4_identity;
        self->unit = 1;
    }

    dio_mat4_invert(&self->turn, &back);
    dio_mat4_multiply(&whole, &back, rest);
    for (int i = 0; i < 11; i++)
        rest->m[i] /= self->unit;
}

/* A node, and the group that stands for it. */
typedef struct {
    const struct aiNode *node;
    gpointer group;
} Placed;

typedef struct {
    DioModel *model;
    GArray *placed;
    GHashTable *moving; /* the names of the nodes that are animated */
} Builder;

static gboolean is_still_helper(const Builder *self, const struct aiNode *node)
{
    return strstr(node->mName.data, FBX_HELPER) && node->mNumChildren == 1 &&
           node->mNumMeshes == 0 && !g_hash_table_contains(self->moving, node->mName.data);
}

static gboolean add_children(Builder *self, const struct aiNode *node, gpointer group, guint depth);

static gboolean add_node(Builder *self, const struct aiNode *node, gpointer parent, guint depth)
{
    DioMat4 above = dio_mat4_identity, own;

    for (;; node = node->mChildren[0]) {
        dio_model_convert_matrix(self->model, &node->mTransformation, &own);
        if (!is_still_helper(self, node))
            break;
        dio_mat4_multiply(&above, &own, &above);
    }

    DioTransform *transform = dio_model_create(self->model, &dio_transform_type, &node->mName);
    char *mark =
        DIO_OBJECT(transform)->name ? strstr(DIO_OBJECT(transform)->name, FBX_HELPER) : NULL;
    if (mark) {
        *mark = ' ';
        memmove(mark + 1, mark + strlen(FBX_HELPER), strlen(mark + strlen(FBX_HELPER)) + 1);
    }
    /* Keys replace the node's own matrix, so that of its helpers then stays apart. */
    const gboolean keeps_apart = g_hash_table_contains(self->moving, node->mName.data) &&
                                 !dio_mat4_near(&above, &dio_mat4_identity, 0);
    if (!keeps_apart)
        dio_mat4_multiply(&above, &own, &own);
    dio_set_float_matrix(transform, &own);
    if (keeps_apart)
        dio_object_set_named(transform, "matrix", &DIO_VALUE(MATRIX, .matrix = above));

    if (!g_hash_table_contains(self->model->transforms, node->mName.data))
        g_hash_table_insert(self->model->transforms, (gpointer) node->mName.data,
                            g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(self->model->transforms, node->mName.data), transform);
    dio_model_read_node_properties(self->model, node, transform);
    dio_object_link(parent, "children", transform);
    return add_children(self, node, transform, depth + 1);
}

static gboolean add_children(Builder *self, const struct aiNode *node, gpointer group, guint depth)
{
    gboolean fits = depth < DIO_MAX_DEPTH - 8;

    g_array_append_vals(self->placed, &(Placed){node, group}, 1);
    for (guint i = 0; fits && i < node->mNumChildren; i++)
        fits = add_node(self, node->mChildren[i], group, depth);
    return fits;
}

static gboolean add_hierarchy(DioModel *self, GError **error)
{
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    g_autoptr(GHashTable) moving = g_hash_table_new(g_str_hash, g_str_equal);
    DioMat4 rest;

    for (guint i = 0; i < self->source->mNumAnimations; i++) {
        const struct aiAnimation *animation = self->source->mAnimations[i];
        for (guint k = 0; k < animation->mNumChannels; k++)
            g_hash_table_add(moving, animation->mChannels[k]->mNodeName.data);
    }
    choose_space(self, &rest);

    const gboolean is_plain = dio_mat4_near(&rest, &dio_mat4_identity, 1e-6);
    gpointer root = dio_model_create(self, is_plain ? &dio_group_type : &dio_transform_type, NULL);
    if (!is_plain)
        dio_set_float_matrix(root, &rest);
    dio_object_link(self->scene, "root", root);
    if (!add_children(&(Builder){self, placed, moving}, self->source->mRootNode, root, 0))
        return dio_fail(error, DIO_ERROR_LIMIT, _("nodes are nested more than %d deep"),
                        DIO_MAX_DEPTH - 8);

    for (guint i = 0; i < placed->len; i++)
        dio_model_add_shapes(self, g_array_index(placed, Placed, i).node,
                             g_array_index(placed, Placed, i).group);
    return TRUE;
}

static gboolean write_project(DioModel *self, GString *out, GError **error)
{
    const struct aiScene *source = self->source;
    g_autoptr(DioScene) scene = dio_scene_new_bare(NULL);
    g_autofree gpointer *materials = g_new0(gpointer, source->mNumMaterials);
    g_autofree gpointer *geometry = g_new0(gpointer, source->mNumMeshes);
    g_autoptr(GHashTable) shapes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) transforms =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
    const struct aiMetadataEntry *writer =
        find_setting(source->mMetaData, AI_METADATA_SOURCE_GENERATOR);

    self->is_from_blender =
        writer->mType == AI_AISTRING &&
        g_str_has_prefix(((const struct aiString *) writer->mData)->data, "Blender");
    self->scene = scene;
    self->materials = materials;
    self->geometry = geometry;
    self->shapes = shapes;
    self->textures = textures;
    self->transforms = transforms;
    if (!add_hierarchy(self, error))
        return FALSE;
    dio_model_add_clips(self);
    dio_model_check_precision(self);

    const struct aiMetadataEntry *notice =
        find_setting(source->mMetaData, AI_METADATA_SOURCE_COPYRIGHT);
    if (notice->mType == AI_AISTRING)
        dio_model_keep_copyright(self, ((const struct aiString *) notice->mData)->data);
    if (source->mNumCameras > 0 || source->mNumLights > 0)
        dio_model_remark(self, "%s", _("its cameras and lights are left out; glTF keeps them"));

    aiReleaseImport(g_steal_pointer(&self->source));
    dio_project_write(scene, self->path, out);
    return TRUE;
}

/* Takes @file. */
static void import(DioModel *self, GBytes *file)
{
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(file, NULL), (gssize) g_bytes_get_size(file));
    struct aiFileIO io = dio_model_get_io(self);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    guint steps = aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_TransformUVCoords;

    g_bytes_unref(file);
    if (self->quirks & DIO_QUIRK_XML_NAMES)
        dio_collada_part_names(text);
    if (self->quirks & DIO_QUIRK_NO_NORMALS)
        steps |= aiProcess_GenSmoothNormals;
    aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, AC3D_CREASE);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, TRUE);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, TRUE);
    self->text = text;
    self->source = aiImportFileExWithProperties(self->path, steps, &io, options);
    self->text = NULL;
    aiReleasePropertyStore(options);
}

gboolean dio_model_convert(const char *path, GBytes *file, DioForeignQuirks quirks, GString *out,
                           GString *remarks, GError **error)
{
    DioModel self = {path, quirks, remarks};
    gboolean converted = FALSE;

    import(&self, file);
    if (!self.source || !self.source->mRootNode)
        dio_fail(error, DIO_ERROR_SYNTAX,
                 _("it is damaged, cut short or of another format (%.300s)"), aiGetErrorString());
    else if (self.source->mNumMeshes == 0 && self.source->mRootNode->mNumChildren == 0)
        dio_fail(error, DIO_ERROR_SYNTAX, _("it holds no model"));
    else
        converted = write_project(&self, out, error);
    aiReleaseImport(self.source);
    return converted;
}
