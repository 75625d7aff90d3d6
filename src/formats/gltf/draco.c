/* KHR_draco_mesh_compression. The helper process runs the decoder. */
#include "formats/foreign/helper.h"
#include "formats/gltf/reader.h"

static void want(DioGltfItem reference, guint32 id, GArray *wanted, GByteArray *request)
{
    const guint32 index = dio_gltf_index(reference, DIO_GLTF_ACCESSORS);

    if (index == DIO_GLTF_NONE)
        return;
    const DioGltfAccessor *accessor = &reference.reader->accessors[index];
    const DioDracoArray array = {
        id, accessor->width, accessor->component_size, accessor->component == DIO_GLTF_FLOAT,
        accessor->component == DIO_GLTF_BYTE || accessor->component == DIO_GLTF_SHORT};

    g_array_append_val(wanted, index);
    g_byte_array_append(request, (const guint8 *) &array, sizeof array);
}

gboolean dio_gltf_decode_draco(DioGltfItem primitive)
{
    DioGltfReader *self = primitive.reader;
    const DioGltfItem draco = dio_gltf_extension(primitive, "KHR_draco_mesh_compression");

    if (!draco.json)
        return FALSE;
    const DioGltfView *view = dio_gltf_need_view(draco);
    const DioGltfItem ids = dio_gltf_need(draco, "attributes");
    const DioGltfItem attributes = dio_gltf_get(primitive, "attributes");
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GByteArray) arrays = g_byte_array_new();

    dio_gltf_need(ids, "POSITION");
    if (dio_gltf_failed(self))
        return TRUE;
    want(dio_gltf_get(primitive, "indices"), DIO_DRACO_INDICES, wanted, arrays);
    json_object_object_foreach(ids.json, key, value)
    {
        (void) value;
        want(dio_gltf_get(attributes, key), dio_gltf_size(dio_gltf_need(ids, key), 0), wanted,
             arrays);
    }
    if (dio_gltf_failed(self))
        return TRUE;

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) packed = g_bytes_new_static(view->data, view->range.length);
    g_autoptr(GBytes) listed = g_byte_array_free_to_bytes(g_steal_pointer(&arrays));
    g_autoptr(GPtrArray) decoded =
        dio_helper_call(DIO_HELPER_DRACO, (GBytes *[]){packed, listed, NULL}, view->range.length,
                        self->cancellable, &error);
    if (!decoded && !dio_gltf_failed(self))
        dio_gltf_fail(primitive, "%s", error->message);
    for (guint i = 0; decoded && i < MIN(decoded->len, wanted->len); i++)
        if (dio_gltf_afford(primitive, g_bytes_get_size(decoded->pdata[i]), 1))
            dio_gltf_fill_accessor(self, g_array_index(wanted, guint32, i),
                                   g_bytes_ref(decoded->pdata[i]));
    return TRUE;
}
