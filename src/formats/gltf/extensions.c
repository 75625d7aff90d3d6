/* The extensions that a file declares. */
#include "formats/gltf/reader.h"
#include "formats/gltf/text.h"

#include <glib/gi18n-lib.h>

/* Each costs a search through the file. */
#define MAX_REQUIRED 64
#define RTC "CESIUM_RTC"
#define MAX_CENTER 1e20

gboolean dio_gltf_is_storage(const char *extension)
{
    return g_str_has_suffix(extension, "_meshopt_compression");
}

static gboolean is_implemented(const char *extension)
{
    static const char *const implemented[] = {
        DIO_GLTF_GLOSS,
        DIO_GLTF_INSTANCING,
        DIO_GLTF_QUANTIZATION,
        DIO_GLTF_VISIBILITY,
        "EXT_meshopt_compression",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_unlit",
        "KHR_texture_transform",
        "MSFT_texture_dds",
        NULL,
    };
    return !extension || g_strv_contains(implemented, extension);
}

static gboolean is_mentioned(const DioGltfReader *self, DioGltfList list, const char *extension)
{
    const GArray *elements = self->lists[list];

    for (guint i = 0; i < elements->len; i++) {
        const DioJsonMember *text = &g_array_index(elements, DioJsonMember, i);
        if (g_strstr_len(text->value, (gssize) text->value_length, extension))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_metadata(const char *extension)
{
    return g_pattern_match_simple("EXT_*_features", extension) ||
           g_pattern_match_simple("EXT_*_metadata", extension);
}

/* Whether the shapes come out right without it. */
static gboolean is_dispensable(const DioGltfReader *self, const char *extension)
{
    if (is_metadata(extension) || (self->tile && (g_str_equal(extension, RTC) ||
                                                  g_str_equal(extension, DIO_GLTF_TECHNIQUES))))
        return TRUE;
    if (dio_gltf_knows_shape(extension))
        return !dio_gltf_is_storage(extension);
    for (DioGltfList list = DIO_GLTF_MATERIALS; list <= DIO_GLTF_IMAGES; list++)
        if (is_mentioned(self, list, extension))
            return TRUE;
    return FALSE;
}

static const char *get_name(DioGltfItem names, guint32 index)
{
    return dio_gltf_string(dio_gltf_at(names, index));
}

void dio_gltf_check_extensions(DioGltfReader *self)
{
    const DioGltfItem required = dio_gltf_get(dio_gltf_top(self), "extensionsRequired");
    const DioGltfItem used = dio_gltf_get(dio_gltf_top(self), "extensionsUsed");

    self->requires_any = dio_gltf_length(required) > 0;
    for (guint32 i = 0; i < dio_gltf_length(required) && !self->error; i++) {
        const char *name = get_name(required, i);

        self->lacks_required |= !is_implemented(name);
        if (!is_implemented(name) && (i >= MAX_REQUIRED || !is_dispensable(self, name)))
            dio_fail(&self->error, DIO_ERROR_UNSUPPORTED,
                     _("%s: it requires %s, which Diorama does not support"), self->scene->file,
                     name);
    }
    for (guint32 i = 0; i < dio_gltf_length(used); i++) {
        const char *name = get_name(used, i);

        self->may_name_nodes |= !is_implemented(name) && !dio_gltf_is_about_looks(name);
        self->has_strange_shapes |= !is_implemented(name) && !dio_gltf_knows_shape(name);
    }
}

void dio_gltf_report_extensions(DioGltfReader *self, DioObject *model)
{
    static const char *const keys[] = {"extensionsRequired", "extensionsUsed"};
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint k = 0; k < G_N_ELEMENTS(keys); k++) {
        const DioGltfItem names = dio_gltf_get(dio_gltf_top(self), keys[k]);

        for (guint32 i = 0; i < dio_gltf_length(names); i++) {
            const char *name = get_name(names, i);
            if (is_implemented(name) || dio_gltf_is_storage(name) ||
                !g_hash_table_add(said, (gpointer) name))
                continue;

            DioProblem *problem = dio_problems_add(
                self->problems, self->scene->file, 0, k == 0 ? model : NULL,
                k == 0 ? _("it requires %s, which is kept but not shown, so it may look wrong")
                       : _("%s is kept, but not implemented"),
                name);
            if (problem)
                problem->is_notice = k > 0;
        }
    }
}

static void report_for_tile(DioGltfReader *self, DioGltfItem names)
{
    for (guint32 i = 0; i < dio_gltf_length(names); i++) {
        const char *name = get_name(names, i);

        if (is_implemented(name) || dio_gltf_is_storage(name) || g_str_equal(name, RTC))
            continue;
        if (is_metadata(name))
            dio_gltf_notice(self, _("the metadata of tiles is not kept"));
        else
            dio_gltf_notice(self, _("%s is not implemented, and tiles show without it"), name);
    }
}

void dio_gltf_finish_tile(DioGltfReader *self)
{
    if (dio_gltf_failed(self))
        return;

    const DioGltfItem top = dio_gltf_top(self);
    const DioJsonMember extensions = dio_gltf_pick(&self->rest, "extensions");
    const DioJsonMember rtc = dio_gltf_pick(&extensions, RTC);
    const char *copyright =
        json_object_get_string(dio_gltf_get(dio_gltf_get(top, "asset"), "copyright").json);
    g_autoptr(json_object) json = NULL;
    double center[3] = {0, 0, 0};

    if (rtc.value)
        dio_json_parse(self->tokener, rtc.value, rtc.value_length, self->scene->file, 0, &json,
                       NULL);
    dio_gltf_numbers(dio_gltf_get((DioGltfItem){self, json, DIO_GLTF_TOP, .key = RTC}, "center"), 3,
                     center);
    self->tile->center = dio_vec3(center[0], center[1], center[2]);
    if (!(dio_vec3_length(self->tile->center) < MAX_CENTER))
        self->tile->center = dio_vec3(0, 0, 0);
    if (copyright && *copyright) {
        GPtrArray *texts = g_ptr_array_new();

        g_ptr_array_add(texts, g_utf8_make_valid(copyright, -1));
        dio_gltf_set_texts(self->root, "descriptions", texts);
    }
    report_for_tile(self, dio_gltf_get(top, "extensionsRequired"));
    report_for_tile(self, dio_gltf_get(top, "extensionsUsed"));
}
