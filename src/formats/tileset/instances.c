/* i3dm: a Transform for each instance, over one model. The renderer draws those as instances. */
#include "formats/tileset/table.h"
#include "scene/geo/earth.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

#define HEADER 32
#define MAX_INSTANCES 1000000

typedef struct {
    DioVec3 center;
    DioTilePositions positions;
    DioTileColumn up, right, scale, stretch;
    gboolean stands_upright;
} Instances;

static DioTileColumn get_directions(DioTileTable *table, const char *plain, const char *packed,
                                    gsize count)
{
    const DioTileColumn column = dio_tile_table_get(table, plain, DIO_COLUMN_FLOAT, 3, count);
    return column.width ? column : dio_tile_table_get(table, packed, DIO_COLUMN_SHORT, 2, count);
}

static Instances get_instances(DioTileTable *table, gsize count)
{
    Instances self = {0};

    self.positions = dio_tile_table_get_positions(table, count);
    self.center = dio_vec3_add(dio_tile_table_get_center(table), self.positions.offset);
    self.up = get_directions(table, "NORMAL_UP", "NORMAL_UP_OCT32P", count);
    self.right = get_directions(table, "NORMAL_RIGHT", "NORMAL_RIGHT_OCT32P", count);
    self.scale = dio_tile_table_get(table, "SCALE", DIO_COLUMN_FLOAT, 1, count);
    self.stretch = dio_tile_table_get(table, "SCALE_NON_UNIFORM", DIO_COLUMN_FLOAT, 3, count);
    self.stands_upright = json_object_get_boolean(dio_tile_get(table->json, "EAST_NORTH_UP"));
    return self;
}

static void turn(const Instances *self, gsize index, DioTransform *transform)
{
    DioMat4 axes;
    DioVec3 unused;
    DioQuat rotation;

    if (self->up.width && self->right.width) {
        const DioVec3 x = dio_column_get_direction(&self->right, index);
        const DioVec3 y = dio_column_get_direction(&self->up, index);

        dio_mat4_from_axes(x, y, dio_vec3_cross(x, y), dio_vec3(0, 0, 0), &axes);
    } else if (self->stands_upright) {
        dio_earth_frame(dio_earth_to_geodetic(dio_vec3_add(self->center, transform->translation)),
                        &axes);
    } else {
        return;
    }
    dio_mat4_decompose(&axes, &unused, &rotation, &unused);
    transform->rotation = dio_rotation_from_quat(dio_quat_normalize(rotation));
}

static void pose(const Instances *self, gsize index, DioTransform *transform)
{
    transform->translation = dio_tile_positions_get(&self->positions, index);
    turn(self, index, transform);
    if (self->stretch.width)
        transform->scale = dio_column_get_vector(&self->stretch, index);
    if (self->scale.width)
        transform->scale = dio_vec3_scale(transform->scale, dio_column_get(&self->scale, index, 0));
}

/* As a Proxy, so that all the tiles which name the model share it. */
static DioNode *refer(DioTileReader *self, GBytes *body)
{
    gsize length;
    const char *text = g_bytes_get_data(body, &length);
    g_autofree char *uri = g_strchomp(g_strndup(text ? text : "", length));
    char *path = dio_tile_find(self, uri);
    DioTilePart part;

    if (!path)
        return dio_tile_create(self, &dio_group_type);

    DioProxy *proxy = dio_tile_create(self, &dio_proxy_type);
    dio_tile_part_init(&part);
    part.up = self->part.up;
    proxy->file = path;
    proxy->part = dio_tile_part_to_string(&part);
    return DIO_NODE(proxy);
}

DioNode *dio_tile_read_instances(DioTileReader *self, GBytes *bytes, GError **error)
{
    g_auto(DioTileTable) table = {0};

    if (!dio_tile_table_open(&table, self, bytes, HEADER, NULL, error))
        return NULL;

    const guint32 count = dio_tile_table_get_count(&table, "INSTANCES_LENGTH");
    const Instances instances = get_instances(&table, count);
    if (!dio_tile_table_check(&table, error))
        return NULL;
    if (count > MAX_INSTANCES - self->n_instances) {
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: it has more than %d instances"), self->path,
                 MAX_INSTANCES);
        return NULL;
    }
    self->n_instances += count;

    DioNode *group = dio_tile_create(self, &dio_group_type);
    if (count == 0)
        return group;

    const guint8 *data = g_bytes_get_data(bytes, NULL);
    DioNode *model = dio_tile_read_word(data + HEADER - 4) == 0
                         ? refer(self, table.body)
                         : dio_tile_read_gltf(self, table.body, error);
    if (!model)
        return NULL;
    for (guint32 i = 0; i < count; i++) {
        DioTransform *transform = dio_tile_create(self, &dio_transform_type);

        pose(&instances, i, transform);
        dio_tile_adopt(transform, model);
        dio_tile_adopt(group, transform);
    }
    self->anchor = dio_vec3_add(instances.center, dio_tile_positions_get(&instances.positions, 0));
    return dio_tile_shift(self, group, instances.center);
}
