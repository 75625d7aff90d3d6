/* The custom properties of FBX. assimp does not say which those are, so FBX's own are told by name.
 */
#include "core/number.h"
#include "formats/gltf/kept.h"
#include "formats/mesh/cursor.h"
#include "importer/model.h"
#include "scene/nodes/shape.h"
#include "scene/opaque.h"

#include <assimp/material.h>

#define RAW_PREFIX "$raw."
/* The text that 3ds Max calls User Defined Properties. */
#define MAX_TEXT "UserProperties"

static gboolean is_among(const char *name, const char *names)
{
    return dio_word_is_among((DioWord){name, strlen(name)}, names);
}

static gboolean is_custom_in_node(const char *name)
{
    static const char *const by_axis =
        "TranslationMin TranslationMax RotationMin RotationMax ScalingMin ScalingMax "
        "RotationStiffness MinDampRange MaxDampRange MinDampStrength MaxDampStrength PreferedAngle";
    const gsize length = strlen(name);
    const gboolean has_axis = length > 0 && strchr("XYZ", name[length - 1]);

    return !g_str_has_prefix(name, "Lcl ") &&
           !dio_word_is_among((DioWord){name, length - has_axis}, by_axis) &&
           !is_among(
               name,
               "IsNull QuaternionInterpolate RotationOffset RotationPivot ScalingOffset "
               "ScalingPivot TranslationActive RotationOrder RotationSpaceForLimitOnly AxisLen "
               "PreRotation PostRotation RotationActive InheritType ScalingActive "
               "GeometricTranslation GeometricRotation GeometricScaling LookAtProperty "
               "UpVectorProperty Show NegativePercentShapeSupport DefaultAttributeIndex Freeze "
               "LODBox Visibility MaxHandle currentUVSet UDP3DSMAX lockInfluenceWeights "
               "filmboxTypeID liw AspectW AspectH BackgroundMode ForegroundTransparent "
               "ResolutionMode ViewFrustum") &&
           !g_str_equal(name, "Visibility Inheritance") &&
           !g_str_has_prefix(name, "mr displacement ");
}

static void append_vector(GString *text, const struct aiVector3D *vector)
{
    const double numbers[] = {vector->x, vector->y, vector->z};

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        dio_append_float(g_string_append_c(text, i ? ',' : '['),
                         (float) dio_finite_or_zero(numbers[i]));
    g_string_append_c(text, ']');
}

/* As glTF's extras are held: text as it is, and the rest as JSON. */
static gboolean append_value(GString *text, const struct aiMetadataEntry *entry)
{
    if (entry->mType == AI_BOOL)
        g_string_append(text, *(const guint8 *) entry->mData ? "true" : "false");
    else if (entry->mType == AI_INT32)
        g_string_append_printf(text, "%d", *(const gint32 *) entry->mData);
    else if (entry->mType == AI_UINT64)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT, *(const guint64 *) entry->mData);
    else if (entry->mType == AI_FLOAT)
        dio_append_float(text, (float) dio_finite_or_zero(*(const float *) entry->mData));
    else if (entry->mType == AI_DOUBLE)
        dio_append_double(text, dio_finite_or_zero(*(const double *) entry->mData));
    else if (entry->mType == AI_AISTRING)
        g_string_append(text, ((const struct aiString *) entry->mData)->data);
    else if (entry->mType == AI_AIVECTOR3D)
        append_vector(text, entry->mData);
    else
        return FALSE;
    return TRUE;
}

/* Each line is “key = value”, or a key alone. */
static void add_lines(GPtrArray *entries, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);

    g_string_replace(plain, "&cr;", "\n", 0);
    g_string_replace(plain, "&lf;", "\n", 0);
    g_string_replace(plain, "&quot;", "\"", 0);

    g_auto(GStrv) lines = g_strsplit_set(plain->str, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) halves = g_strsplit(g_strstrip(*line), "=", 2);

        if (halves[0])
            g_ptr_array_add(entries, g_strconcat(g_strchomp(halves[0]), "=",
                                                 halves[1] ? g_strchug(halves[1]) : "", NULL));
    }
}

void dio_model_read_node_properties(DioModel *self, const struct aiNode *source, gpointer node)
{
    const struct aiMetadata *all = source->mMetaData;

    if (!all || !(self->quirks & DIO_QUIRK_NODE_PROPERTIES))
        return;

    GPtrArray *entries = g_ptr_array_new();
    for (guint i = 0; i < all->mNumProperties; i++) {
        const char *name = all->mKeys[i].data;
        const struct aiMetadataEntry *entry = &all->mValues[i];

        if (!entry->mData || !*name || !is_custom_in_node(name))
            continue;
        if (g_str_equal(name, MAX_TEXT) && entry->mType == AI_AISTRING) {
            add_lines(entries, ((const struct aiString *) entry->mData)->data);
            continue;
        }

        g_autoptr(GString) text = g_string_append_c(g_string_new(name), '=');
        if (append_value(text, entry))
            g_ptr_array_add(entries, g_strdup(text->str));
    }
    g_ptr_array_add(entries, NULL);

    g_autoptr(GBytes) array = dio_bytes_take_strings((char **) g_ptr_array_free(entries, FALSE));
    dio_object_set_named(node, "user-data", &DIO_VALUE_ARRAY(STRING, array));
}

static gboolean is_custom_in_material(const char *name)
{
    static const char *const kinds = "Emissive Ambient Diffuse Specular Reflection Transparent "
                                     "Transparency Bump Displacement VectorDisplacement";
    const gsize length = strlen(name) - (g_str_has_suffix(name, "Color")    ? strlen("Color")
                                         : g_str_has_suffix(name, "Factor") ? strlen("Factor")
                                                                            : 0);

    /* A bar follows the name of a program or of a map. */
    return !strchr(name, '|') && !dio_word_is_among((DioWord){name, length}, kinds) &&
           !is_among(name, "ShadingModel MultiLayer NormalMap Shininess ShininessExponent Opacity "
                           "Reflectivity");
}

static GVariant *read_value(const struct aiMaterial *source,
                            const struct aiMaterialProperty *property)
{
    ai_real numbers[4];
    double wide[G_N_ELEMENTS(numbers)];
    guint count = G_N_ELEMENTS(numbers);
    struct aiString text;

    if (property->mType == aiPTI_String)
        return aiGetMaterialString(source, property->mKey.data, 0, 0, &text) == aiReturn_SUCCESS
                   ? g_variant_new_bytestring(text.data)
                   : NULL;
    if (aiGetMaterialFloatArray(source, property->mKey.data, 0, 0, numbers, &count) !=
            aiReturn_SUCCESS ||
        count == 0)
        return NULL;
    for (guint i = 0; i < count; i++)
        wide[i] = numbers[i];
    return count == 1 ? g_variant_new_double(wide[0])
                      : g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, wide, count, sizeof *wide);
}

void dio_model_read_material_properties(const struct aiMaterial *source, gpointer material)
{
    g_auto(GVariantBuilder) own = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    gboolean has_any = FALSE;

    for (guint i = 0; i < source->mNumProperties; i++) {
        const char *key = source->mProperties[i]->mKey.data;

        if (!g_str_has_prefix(key, RAW_PREFIX) || !is_custom_in_material(key + strlen(RAW_PREFIX)))
            continue;

        g_autofree char *name = g_utf8_make_valid(key + strlen(RAW_PREFIX), -1);
        GVariant *value = read_value(source, source->mProperties[i]);
        if (value)
            g_variant_builder_add(&own, "{sv}", name, value);
        has_any |= value != NULL;
    }
    if (!has_any)
        return;

    g_autoptr(GVariant) tree =
        g_variant_ref_sink(g_variant_new_parsed("{'.fbx': %v}", g_variant_builder_end(&own)));
    dio_object_set_named(material, "foreign-properties", &DIO_VALUE(TREE, .tree = tree));
}

static void keep(gpointer object, const char *key, GVariant *node)
{
    g_autoptr(GVariant) tree = dio_gltf_extend_kept(object, key, node);
    dio_object_set_named(object, "foreign-properties", &DIO_VALUE(TREE, .tree = tree));
}

void dio_model_keep_copyright(DioModel *self, const char *notice)
{
    g_autofree char *text = g_strstrip(g_utf8_make_valid(notice, -1));
    if (!*text)
        return;

    g_autoptr(GPtrArray) holders =
        dio_graph_list(dio_scene_get_graph(self->scene), &dio_shape_type);
    gpointer model = dio_model_create(self, &dio_opaque_type, NULL);

    keep(model, "copyright", g_variant_new_bytestring(text));
    for (guint i = 0; i <= holders->len; i++) {
        gpointer holder = i < holders->len ? holders->pdata[i] : dio_scene_get_root(self->scene);

        dio_object_link(holder, "foreign-objects", model);
        keep(holder, "model", g_variant_new_handle(0));
    }
}
