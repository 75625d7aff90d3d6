#include "importer/draco.h"

#include <draco/compression/decode.h>
#include <limits>

namespace
{

template <typename Number> GBytes *read_indices(const draco::Mesh &mesh)
{
    std::vector<Number> indices;

    indices.reserve(static_cast<gsize>(mesh.num_faces()) * 3);
    if (mesh.num_points() > static_cast<double>(std::numeric_limits<Number>::max()) + 1)
        return nullptr;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex &point : mesh.face(face))
            indices.push_back(static_cast<Number>(point.value()));
    return g_bytes_new(indices.data(), indices.size() * sizeof(Number));
}

template <typename Number> GBytes *read(const draco::PointCloud &mesh, const DioDracoArray &array)
{
    if (array.id == DIO_DRACO_INDICES) {
        const auto *faces = dynamic_cast<const draco::Mesh *>(&mesh);
        return faces ? read_indices<Number>(*faces) : nullptr;
    }

    const draco::PointAttribute *attribute = mesh.GetAttributeByUniqueId(array.id);
    std::vector<Number> numbers(static_cast<gsize>(mesh.num_points()) * array.width);
    if (!attribute)
        return nullptr;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
        if (!attribute->ConvertValue(attribute->mapped_index(point),
                                     static_cast<int8_t>(array.width),
                                     &numbers[static_cast<gsize>(point.value()) * array.width]))
            return nullptr;
    return g_bytes_new(numbers.data(), numbers.size() * sizeof(Number));
}

GBytes *read_array(const draco::PointCloud &mesh, const DioDracoArray &array)
{
    if (array.is_float)
        return read<float>(mesh, array);
    if (array.size == 1)
        return array.is_signed ? read<int8_t>(mesh, array) : read<uint8_t>(mesh, array);
    if (array.size == 2)
        return array.is_signed ? read<int16_t>(mesh, array) : read<uint16_t>(mesh, array);
    return read<uint32_t>(mesh, array);
}

} // namespace

gboolean dio_draco_decode(GBytes *data, const DioDracoArray *arrays, gsize count, GPtrArray *out)
{
    draco::DecoderBuffer buffer;

    buffer.Init(static_cast<const char *>(g_bytes_get_data(data, nullptr)), g_bytes_get_size(data));
    /* A mesh is a kind of point cloud. */
    const auto mesh = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    for (gsize i = 0; mesh.ok() && i < count; i++) {
        GBytes *elements = read_array(*mesh.value(), arrays[i]);
        if (!elements)
            return FALSE;
        g_ptr_array_add(out, elements);
    }
    return mesh.ok();
}
