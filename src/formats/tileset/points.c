/* pnts: one Mesh of points, which show their own colours. */
#include "core/limits.h"
#include "formats/foreign/helper.h"
#include "formats/mesh/plain-material.h"
#include "formats/tileset/table.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/shape.h"

#include <glib/gi18n-lib.h>

#define HEADER 28
#define MAX_POINTS (DIO_MAX_ARRAY_BYTES / sizeof(float[4]))

enum { POSITION, RGBA, RGB, NORMAL, N_PROPERTIES };

/* Those that Draco may hold. */
static const struct {
    const char *key;
    DioColumnType type;
    guint width;
} properties[N_PROPERTIES] = {{"POSITION", DIO_COLUMN_FLOAT, 3},
                              {"RGBA", DIO_COLUMN_BYTE, 4},
                              {"RGB", DIO_COLUMN_BYTE, 3},
                              {"NORMAL", DIO_COLUMN_FLOAT, 3}};

/* Returns the arrays that the @columns then borrow from, or NULL after a fault. */
static GPtrArray *decode(DioTileTable *table, json_object *draco, gsize count,
                         DioTileColumn *columns)
{
    const guint64 offset = dio_tile_get_size(draco, "byteOffset", 0);
    const guint64 length = dio_tile_get_size(draco, "byteLength", 0);
    DioDracoArray arrays[N_PROPERTIES];
    guint wanted[N_PROPERTIES], n_wanted = 0;

    for (guint i = 0; i < N_PROPERTIES; i++) {
        const gboolean is_float = properties[i].type == DIO_COLUMN_FLOAT;

        wanted[n_wanted] = i;
        arrays[n_wanted] = (DioDracoArray){
            dio_tile_get_size(dio_tile_get(draco, "properties"), properties[i].key, DIO_TILE_NONE),
            properties[i].width, is_float ? sizeof(float) : 1, is_float};
        n_wanted += arrays[n_wanted].id != DIO_TILE_NONE;
    }
    if (offset + length > table->binary_size)
        dio_tile_table_fail(table, "byteLength");
    if (table->error)
        return NULL;

    g_autoptr(GBytes) packed = g_bytes_new_static(table->binary + offset, length);
    g_autoptr(GBytes) listed = g_bytes_new(arrays, n_wanted * sizeof *arrays);
    GPtrArray *decoded =
        dio_helper_call(DIO_HELPER_DRACO, (GBytes *[]){packed, listed, NULL}, length,
                        table->reader->reading->cancellable, &table->error);
    g_prefix_error(&table->error, "%s: ", table->reader->path);
    for (guint i = 0; decoded && i < MIN(decoded->len, n_wanted); i++) {
        gsize size;
        const guint8 *data = g_bytes_get_data(decoded->pdata[i], &size);

        if (size < count * arrays[i].width * arrays[i].size)
            dio_tile_table_fail(table, properties[wanted[i]].key);
        columns[wanted[i]] = (DioTileColumn){properties[wanted[i]].type, arrays[i].width, data};
    }
    return decoded;
}

static void read_color(const DioTileColumn *colors, gsize index, float *out)
{
    out[3] = 1;
    if (colors->width > 1) {
        for (guint i = 0; i < colors->width; i++)
            out[i] = (float) fmin(fmax(dio_column_get(colors, index, i) / G_MAXUINT8, 0), 1);
        return;
    }

    const guint packed = (guint) fmin(fmax(dio_column_get(colors, index, 0), 0), G_MAXUINT16);
    out[0] = (float) (packed >> 11) / 31;
    out[1] = (float) ((packed >> 5) & 63) / 63;
    out[2] = (float) (packed & 31) / 31;
}

/* Returns whether any is translucent. */
static gboolean set_colors(DioMesh *mesh, const DioTileColumn *colors, gsize count)
{
    float *rgba = g_new(float, 4 * count);
    gboolean is_translucent = FALSE;

    for (gsize i = 0; i < count; i++) {
        read_color(colors, i, rgba + 4 * i);
        is_translucent |= rgba[4 * i + 3] < 1;
    }
    mesh->colors = g_bytes_new_take(rgba, count * sizeof(float[4]));
    return is_translucent;
}

static void store(DioVec3 vector, float *out)
{
    out[0] = (float) vector.x;
    out[1] = (float) vector.y;
    out[2] = (float) vector.z;
}

static void set_vectors(DioMesh *mesh, const DioTilePositions *positions,
                        const DioTileColumn *normals, gsize count)
{
    float *points = g_new(float, 3 * count);
    float *directions = normals->width ? g_new(float, 3 * count) : NULL;

    for (gsize i = 0; i < count; i++) {
        const DioVec3 point = dio_tile_positions_get(positions, i);

        store(dio_vec3_length(point) < G_MAXFLOAT ? point : dio_vec3(0, 0, 0), points + 3 * i);
        if (directions)
            store(dio_column_get_direction(normals, i), directions + 3 * i);
    }
    mesh->positions = g_bytes_new_take(points, count * sizeof(float[3]));
    if (directions)
        mesh->normals = g_bytes_new_take(directions, count * sizeof(float[3]));
}

static void paint(DioTileReader *self, DioMesh *mesh, const DioTileColumn *colors,
                  const DioTileColumn *constant, gsize count)
{
    DioPhysicalMaterial *material;
    float color[4] = {1, 1, 1, 1};

    dio_object_link(mesh, "state",
                    dio_plain_material_create(self->reading->scene, NULL, &material));
    if (!colors->width && constant->width)
        read_color(constant, 0, color);
    material->base_color = (DioColor){color[0], color[1], color[2], color[3]};
    material->metallic = 0;
    material->roughness = 1;
    material->unlit = colors->width || !mesh->normals;
    if ((colors->width && set_colors(mesh, colors, count)) || color[3] < 1)
        material->alpha_mode = DIO_ALPHA_BLEND;
}

DioNode *dio_tile_read_points(DioTileReader *self, GBytes *bytes, GError **error)
{
    g_auto(DioTileTable) table = {0};
    DioTileColumn columns[N_PROPERTIES] = {0};

    if (!dio_tile_table_open(&table, self, bytes, HEADER, NULL, error))
        return NULL;

    const gsize count = dio_tile_table_get_count(&table, "POINTS_LENGTH");
    if (count > MAX_POINTS) {
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: it has more than %zu points"), self->path,
                 MAX_POINTS);
        return NULL;
    }

    json_object *draco = dio_tile_get_extension(table.json, "3DTILES_draco_point_compression");
    G_GNUC_UNUSED g_autoptr(GPtrArray) decoded =
        draco ? decode(&table, draco, count, columns) : NULL;
    const DioTilePositions positions =
        columns[POSITION].width ? (DioTilePositions){columns[POSITION], .step = {1, 1, 1}}
                                : dio_tile_table_get_positions(&table, count);
    for (guint i = RGBA; i < N_PROPERTIES; i++)
        if (!columns[i].width)
            columns[i] = dio_tile_table_get(&table, properties[i].key, properties[i].type,
                                            properties[i].width, count);
    if (!columns[RGB].width)
        columns[RGB] = dio_tile_table_get(&table, "RGB565", DIO_COLUMN_SHORT, 1, count);
    if (!columns[NORMAL].width)
        columns[NORMAL] = dio_tile_table_get(&table, "NORMAL_OCT16P", DIO_COLUMN_BYTE, 2, count);

    const DioTileColumn constant =
        dio_tile_table_get(&table, "CONSTANT_RGBA", DIO_COLUMN_BYTE, 4, 1);
    const DioVec3 center = dio_vec3_add(dio_tile_table_get_center(&table), positions.offset);
    if (!dio_tile_table_check(&table, error))
        return NULL;

    DioNode *shape = dio_tile_create(self, &dio_shape_type);
    if (count == 0)
        return shape;

    DioMesh *mesh = dio_tile_create(self, &dio_mesh_type);
    mesh->mode = DIO_PRIMITIVE_POINTS;
    set_vectors(mesh, &positions, &columns[NORMAL], count);
    paint(self, mesh, &columns[columns[RGBA].width ? RGBA : RGB], &constant, count);
    dio_object_link(shape, "geometry", mesh);
    return dio_tile_shift(self, shape, center);
}
