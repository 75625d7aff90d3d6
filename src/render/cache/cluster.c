#include "render/cache/cluster.h"

#include <stdlib.h>

/* Items differ in weight, so a split by their number leaves some room. */
#define FILL 0.97

static inline double get_coordinate(const DioClusterItem *item, guint axis)
{
    return axis == 0 ? item->place.x : axis == 1 ? item->place.y : item->place.z;
}

static inline gboolean precedes(const DioClusterItem *a, const DioClusterItem *b, guint axis)
{
    const double x = get_coordinate(a, axis), y = get_coordinate(b, axis);
    return x != y ? x < y : a->index < b->index;
}

/* Hoare's selection: no item before @rank is further along @axis than one from there on. */
static void select_rank(DioClusterItem *items, guint count, guint rank, guint axis)
{
    /* Pivots that no arrangement of a scene can make bad. */
    guint64 random = count;

    for (gssize low = 0, high = (gssize) count - 1; low < high;) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        const DioClusterItem pivot = items[low + (gssize) (random >> 33) % (high - low + 1)];
        gssize i = low, k = high;

        while (i <= k) {
            while (precedes(&items[i], &pivot, axis))
                i++;
            while (precedes(&pivot, &items[k], axis))
                k--;
            if (i <= k) {
                const DioClusterItem swapped = items[i];
                items[i++] = items[k];
                items[k--] = swapped;
            }
        }
        low = k < (gssize) rank ? i : low;
        high = (gssize) rank < i ? k : high;
    }
}

guint dio_cluster_split(DioClusterItem *items, guint count, guint limit)
{
    DioAabb box = DIO_AABB_EMPTY;
    guint64 weight = 0;

    for (guint i = 0; i < count; i++) {
        weight += items[i].weight;
        dio_aabb_add_point(&box, items[i].place);
    }
    if (weight <= limit || count < 2)
        return count;

    const DioVec3 size = dio_vec3_sub(box.max, box.min);
    const guint64 n_clusters = (guint64) ceil((double) weight / (limit * FILL));
    const guint first = (guint) CLAMP(count * (n_clusters / 2) / n_clusters, 1, count - 1);

    select_rank(items, count, first, size.x >= MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2);
    return first;
}

static int compare_indices(const void *a, const void *b)
{
    const guint x = ((const DioClusterItem *) a)->index, y = ((const DioClusterItem *) b)->index;
    return (x > y) - (x < y);
}

void dio_cluster_sort(DioClusterItem *items, guint count)
{
    qsort(items, count, sizeof *items, compare_indices);
}
