/* The levels above tiles that have none. */
#include "core/parallel.h"
#include "formats/tileset/write/tile.h"

#define MAX_CHILDREN 6

typedef struct {
    const DioTiling *tiling;
    const DioBranch *branch;
    const char *name;
    DioOutTile **tiles; /* each is taken */
    guint starts[MAX_CHILDREN + 1];
    GPtrArray *children;
} Crown;

/* From the disk even if it was just made, so that one run and many give the same bytes. */
void dio_out_tile_read_back(DioOutTile *self, const DioTiling *tiling)
{
    g_autofree char *path = g_canonicalize_filename(self->mesh, dio_shelf_get_path(tiling->shelf));
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(
        path, NULL, dio_conversion_get_output(tiling->conversion)->cancellable, &error);

    if (!scene) {
        dio_conversion_fail(tiling->conversion, error);
        return;
    }

    g_autoptr(DioBranch) root = dio_branch_new_for_scene(tiling->conversion, scene);
    g_clear_pointer(&scene, dio_object_unref);
    self->cargo = dio_tiling_gather(&(DioTiling){tiling->conversion, &(DioTileFrame){NULL}}, root);
    if (!self->samples) {
        self->samples = g_array_new(FALSE, FALSE, sizeof(DioVec3));
        dio_cargo_measure(self->cargo, self->samples);
    }
}

static double get_place(gconstpointer tile, const DioVec3 *axis)
{
    return dio_vec3_dot(dio_aabb_center(&(*(const DioOutTile *const *) tile)->box), *axis);
}

static int compare_places(gconstpointer left, gconstpointer right, gpointer axis)
{
    const double a = get_place(left, axis), b = get_place(right, axis);
    return (a > b) - (a < b);
}

/* Sorts two or more along their longest side. Returns where to part them: at the widest gap near
 * the middle, so that a row of blocks stays together. */
static guint part(DioOutTile **tiles, guint count)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    DioAabb box = DIO_AABB_EMPTY;
    guint best = count / 2;
    double widest = 0;

    for (guint i = 0; i < count; i++) {
        dio_aabb_add_point(&box, dio_aabb_center(&tiles[i]->box));
        g_ptr_array_add(sorted, tiles[i]);
    }

    DioVec3 axis = dio_aabb_get_long_axis(&box);
    g_ptr_array_sort_with_data(sorted, compare_places, &axis);
    for (guint i = 0; i < count; i++)
        tiles[i] = sorted->pdata[i];
    for (guint i = MAX(count / 4, 1); i <= count - MAX(count / 4, 1); i++) {
        const double gap =
            (get_place(&tiles[i], &axis) - get_place(&tiles[i - 1], &axis)) * i * (count - i);

        if (gap > widest)
            widest = gap, best = i;
    }
    return best;
}

static DioOutTile *crown(Crown self, guint count);

static void crown_child(guint index, gpointer data)
{
    const Crown *self = data;
    g_autofree char *name = dio_out_tile_name_child(self->name, index);
    DioOutTile *child =
        crown((Crown){self->tiling, self->branch, name, self->tiles + self->starts[index]},
              self->starts[index + 1] - self->starts[index]);

    if (child && child->mesh && !child->cargo &&
        dio_conversion_goes_on(self->tiling->conversion, NULL))
        dio_out_tile_read_back(child, self->tiling);
    self->children->pdata[index] = child;
}

static DioOutTile *crown(Crown self, guint count)
{
    guint n_children = 0;

    if (count <= 1)
        return count > 0 ? g_steal_pointer(&self.tiles[0]) : NULL;
    if (count <= MAX_CHILDREN) {
        while (n_children < count)
            n_children++, self.starts[n_children] = n_children;
    } else {
        const guint ends[] = {0, part(self.tiles, count), count};

        for (guint i = 0; i < 2; i++) {
            if (ends[i + 1] - ends[i] > 1)
                self.starts[++n_children] =
                    ends[i] + part(self.tiles + ends[i], ends[i + 1] - ends[i]);
            self.starts[++n_children] = ends[i + 1];
        }
    }
    self.children = dio_out_tiles_new();
    g_ptr_array_set_size(self.children, (int) n_children);
    dio_parallel_for(n_children, crown_child, &self);
    return dio_out_tile_merge(self.tiling, self.branch, self.name, self.children);
}

DioOutTile *dio_out_tile_crown(const DioTiling *tiling, const DioBranch *branch, const char *name,
                               GPtrArray *tiles)
{
    g_autoptr(GPtrArray) taken = tiles;

    return crown((Crown){tiling, branch, name, (DioOutTile **) taken->pdata}, taken->len);
}
