/* Finds the number that each kept reference has now, and writes the elements that are kept whole.
 */
#include "formats/gltf/write/restorer.h"

#include "formats/export/picture.h"
#include "formats/files.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* Of elements that name one another. */
#define MAX_DEPTH 64
/* In the writer's `written`, while an element is being written and once that has failed. */
#define UNWRITTEN GUINT_TO_POINTER(0)

typedef struct {
    const DioObject *object;
    guint index;
} Candidate;

char *dio_gltf_make_key(const DioObject *model, const char *name, guint32 number)
{
    return g_strdup_printf("%p %s %u", (gconstpointer) model, name, number);
}

void dio_gltf_register(DioGltfWriter *writer, const DioObject *object, guint index)
{
    const guint32 number = dio_gltf_get_kept_size(object, "number");
    g_autofree char *list = number != G_MAXUINT32 ? dio_gltf_get_kept_text(object, "list") : NULL;

    if (!list)
        return;
    g_autofree char *key = dio_gltf_make_key(dio_gltf_get_model(object), list, number);
    GArray *candidates = g_hash_table_lookup(writer->restoring->numbered, key);
    if (!candidates) {
        candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
        g_hash_table_insert(writer->restoring->numbered, g_steal_pointer(&key), candidates);
    }

    guint place = candidates->len;
    while (place > 0 && g_array_index(candidates, Candidate, place - 1).index > index)
        place--;
    g_array_insert_vals(candidates, place, &(Candidate){object, index}, 1);
}

char *dio_gltf_get_counted(GVariant *node)
{
    char *name = NULL;
    g_autoptr(GVariant) value =
        g_variant_is_of_type(node, DIO_TREE_PROPERTIES) && g_variant_n_children(node) == 1
            ? dio_tree_get_child(node, 0, &name)
            : NULL;

    if (value && !g_variant_is_of_type(value, DIO_TREE_NUMBER) &&
        !g_variant_is_of_type(value, DIO_TREE_OBJECT))
        g_clear_pointer(&name, g_free);
    return name;
}

/* Returns one reference, or NULL. */
static GBytes *get_data(const DioObject *object)
{
    g_autoptr(GVariant) data = dio_gltf_get_kept(object, "data", DIO_TREE_PACKED);
    const DioTreeScalar *scalar;
    DioValue file;

    if (data)
        return dio_tree_get_packed(data, &scalar);
    dio_object_peek_authored(object, dio_object_find_field(object, "file"), &file);
    return file.string && g_path_is_absolute(file.string) ? dio_file_read(file.string, NULL, NULL)
                                                          : NULL;
}

static guint write_picture(DioGltfWriter *writer, const DioObject *object, GVariant *json)
{
    g_autoptr(GBytes) data = get_data(object);
    g_autofree char *kind = dio_gltf_get_kept_text(object, "json/mimeType");
    g_autofree char *stem = NULL;
    const guint count = writer->counts[DIO_GLTF_IMAGES];
    DioValue file;

    if (!data) {
        dio_output_lose(writer->output, object, _("its picture is missing, so it is left out"));
        return DIO_NO_INDEX;
    }
    dio_object_peek_authored(object, dio_object_find_field(object, "file"), &file);
    stem = file.string && *file.string ? dio_picture_get_stem(file.string)
           : object->name              ? g_strdup(object->name)
                                       : dio_output_get_stem(writer->output);

    const guint index = dio_gltf_add_image(writer, data, object->name, stem, kind);
    if (index == count) {
        const DioGltfNote note = {DIO_GLTF_IMAGES,
                                  dio_gltf_get_start(writer, DIO_GLTF_IMAGES, index), object,
                                  g_variant_ref(json), dio_gltf_get_members(DIO_GLTF_IMAGES)};
        g_array_append_val(writer->restoring->notes, note);
    }
    return index;
}

/* Takes @json. Some files have a picture as a texture's plain source that only an extension allows.
 */
static GVariant *settle_source(DioGltfWriter *writer, const DioObject *texture, GVariant *json)
{
    g_autoptr(GVariant) source = dio_gltf_look_up(json, "source", NULL);
    g_autoptr(GVariant) link = dio_gltf_look_up(source, "images", NULL);
    const DioObject *image = dio_gltf_follow(texture, link);
    g_autoptr(GBytes) data = dio_object_is_a(image, &dio_opaque_type) ? get_data(image) : NULL;
    const char *extension = dio_picture_find_kind(data)->gltf_extension;
    GVariantDict members;

    if (!extension || dio_gltf_keeps(texture, "json/extensions"))
        return json;
    dio_gltf_require(writer, extension);
    g_variant_dict_init(&members, json);
    g_variant_unref(json);
    g_variant_dict_remove(&members, "source");
    g_variant_dict_insert_value(&members, "extensions",
                                g_variant_new_parsed("{%s: <{'source': %v}>}", extension, source));
    return g_variant_ref_sink(g_variant_dict_end(&members));
}

static guint write_opaque(DioGltfWriter *writer, const DioObject *object, DioGltfList list)
{
    DioGltfRestorer restorer = dio_gltf_restorer(writer, object, 0);
    g_autoptr(GVariant) json = dio_gltf_get_kept(object, "json", DIO_TREE_PROPERTIES);
    const guint32 stride = dio_gltf_get_kept_size(object, "stride");
    g_autoptr(GString) members = g_string_new(NULL);

    dio_gltf_add_model(writer, object);
    if (list == DIO_GLTF_IMAGES)
        return json ? write_picture(writer, object, json) : DIO_NO_INDEX;
    if (list == DIO_GLTF_TEXTURES)
        json = settle_source(writer, object, json);
    dio_gltf_put_text(members, "name", object->name);
    if (json && !dio_gltf_put_kept_members(&restorer, members, json))
        return DIO_NO_INDEX;

    g_autoptr(GBytes) data = get_data(object);
    if (list == DIO_GLTF_VIEWS)
        return data ? dio_gltf_add_view(writer, data, stride == G_MAXUINT32 ? 0 : stride,
                                        members->str)
                    : DIO_NO_INDEX;
    if (data)
        dio_gltf_put_index(members, "bufferView",
                           dio_gltf_add_view(writer, data, stride == G_MAXUINT32 ? 0 : stride, ""));
    g_string_append_c(g_string_append(dio_gltf_begin(writer, list), members->str), '}');
    return writer->counts[list] - 1;
}

guint dio_gltf_write_element(DioGltfWriter *writer, const DioObject *object, DioGltfList list)
{
    guint index = DIO_NO_INDEX;
    gpointer known;

    if (list == DIO_GLTF_TEXTURES && object->type == &dio_texture_type)
        return dio_gltf_add_texture(writer, (const DioTexture *) object);
    if (list == DIO_GLTF_MATERIALS && object->type == &dio_physical_material_type)
        return dio_gltf_add_material(writer, (const DioPhysicalMaterial *) object);
    if (object->type != &dio_opaque_type || list == DIO_GLTF_TOP || list == DIO_GLTF_NODES ||
        list == DIO_GLTF_BUFFERS || !dio_gltf_was(object, dio_gltf_list_name(list)))
        return DIO_NO_INDEX;
    if (g_hash_table_lookup_extended(writer->written, object, NULL, &known))
        return GPOINTER_TO_UINT(known) - 1;

    g_hash_table_insert(writer->written, (gpointer) object, UNWRITTEN);
    if (++writer->restoring->depth < MAX_DEPTH)
        index = write_opaque(writer, object, list);
    writer->restoring->depth--;
    g_hash_table_insert(writer->written, (gpointer) object, GUINT_TO_POINTER(index + 1));
    return index;
}

/* The deepest baked node above both, or 0. A parent comes before its children. */
static guint find_fork(const DioBake *bake, guint a, guint b)
{
    while (a != b && a != DIO_NO_INDEX && b != DIO_NO_INDEX) {
        guint *later = a > b ? &a : &b;
        *later = dio_bake_get_node(bake, *later)->parent;
    }
    return a == b ? a : 0;
}

/* Each copy of a model names its own nodes. */
static guint find_node(const DioGltfRestorer *self, const GArray *candidates)
{
    const DioBake *bake = self->writer->bake;
    guint low = 0, high = candidates->len - 1;

    while (low < high) {
        const guint middle = (low + high) / 2;
        if (g_array_index(candidates, Candidate, middle).index < self->node)
            low = middle + 1;
        else
            high = middle;
    }

    const guint after = g_array_index(candidates, Candidate, low).index;
    const guint before = g_array_index(candidates, Candidate, low - (low > 0)).index;
    const gboolean is_before = after != self->node && find_fork(bake, self->node, before) >
                                                          find_fork(bake, self->node, after);
    return after < bake->nodes->len ? self->writer->numbers[is_before ? before : after]
                                    : DIO_NO_INDEX;
}

gboolean dio_gltf_is_only_node(const DioGltfRestorer *self, guint32 number)
{
    g_autofree char *key = dio_gltf_make_key(self->model, "nodes", number);
    const GArray *candidates = g_hash_table_lookup(self->writer->restoring->numbered, key);

    return candidates && candidates->len == 1 && find_node(self, candidates) == number;
}

static guint resolve_number(DioGltfRestorer *self, const char *counted, guint32 number)
{
    const DioGltfRestoring *restoring = self->writer->restoring;
    const DioGltfList list = dio_gltf_find_list(counted);
    g_autofree char *key =
        dio_gltf_make_key(self->model, counted, list == DIO_GLTF_TOP ? 0 : number);
    const GArray *candidates = g_hash_table_lookup(restoring->numbered, key);
    gpointer offset;

    if (list == DIO_GLTF_TOP)
        return g_hash_table_lookup_extended(restoring->offsets, key, NULL, &offset)
                   ? GPOINTER_TO_UINT(offset) + number
                   : DIO_NO_INDEX;
    if (!candidates)
        return DIO_NO_INDEX;
    if (list == DIO_GLTF_NODES)
        return find_node(self, candidates);

    const Candidate first = g_array_index(candidates, Candidate, 0);
    return first.index != DIO_NO_INDEX ? first.index
                                       : dio_gltf_write_element(self->writer, first.object, list);
}

static gboolean check_accessor(const DioGltfRestorer *self, const DioObject *accessor)
{
    static const char *const floating[] = {"POSITION", "NORMAL", "TANGENT", NULL};
    g_autofree char *count = dio_gltf_get_kept_text(accessor, "json/count");
    g_autofree char *component = dio_gltf_get_kept_text(accessor, "json/componentType");

    if (self->count > 0 && (!count || g_ascii_strtod(count, NULL) != (double) self->count))
        return FALSE;
    if (component && g_ascii_strtod(component, NULL) != DIO_GLTF_FLOAT &&
        (g_strv_contains(floating, self->key) || g_str_has_prefix(self->key, "TEXCOORD_")) &&
        g_hash_table_contains(self->writer->restoring->required, DIO_GLTF_QUANTIZATION))
        dio_gltf_use(self->writer, DIO_GLTF_QUANTIZATION);
    return TRUE;
}

guint dio_gltf_resolve(DioGltfRestorer *self, GVariant *reference)
{
    g_autofree char *counted = NULL;
    g_autoptr(GVariant) value = dio_tree_get_child(reference, 0, &counted);
    const DioGltfList list = dio_gltf_find_list(counted);
    const DioObject *target = dio_gltf_follow(self->object, value);

    if (dio_gltf_to_size(value) != G_MAXUINT32)
        return resolve_number(self, counted, dio_gltf_to_size(value));
    if (!target || (list == DIO_GLTF_ACCESSORS && !check_accessor(self, target)))
        return DIO_NO_INDEX;
    return dio_gltf_write_element(self->writer, target, list);
}
