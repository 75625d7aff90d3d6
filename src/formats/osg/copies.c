/* Copies, as Transforms over shared nodes. */
#include "scene/walk/copies.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/group.h"

/* More than so many are divided among groups, by which a viewer can cull them. */
#define GROUP_SIZE 256
#define FANOUT 8

/* Fills @group with the clusters at and below @index that have at most @most copies. */
static void add_cluster(DioObject *group, const DioCopies *copies, guint index, guint most,
                        DioNode *child)
{
    const DioCopyCluster *cluster = &copies->clusters[index];
    g_autoptr(DioObject) inner = NULL;

    if (cluster->count <= most) {
        inner = dio_object_new(&dio_group_type);
        group = dio_object_link(group, "children", inner)->target;
        most = MAX(cluster->count / FANOUT, GROUP_SIZE);
    }
    if (cluster->count > GROUP_SIZE) {
        add_cluster(group, copies, index + 1, most, child);
        add_cluster(group, copies, cluster[1].end, most, child);
        return;
    }
    for (guint i = 0; i < cluster->count; i++) {
        g_autoptr(DioObject) placed =
            DIO_OBJECT(dio_copy_spell_out(&copies->items[cluster->first + i], child));
        dio_object_link(group, "children", placed);
    }
}

DioObject *dio_osg_replace_copies(DioOsgExport *export, DioObject *object)
{
    const DioCopies *copies = dio_node_get_copies(DIO_NODE(object));
    const DioLinks *children = dio_node_get_children(DIO_NODE(object));
    DioObject *group = dio_osg_recast(object, &dio_group_type);

    dio_object_splice(group, dio_group_children_field(), 0, children->length, NULL, 0);
    for (guint i = 0; i < copies->n_runs; i++) {
        const guint count = copies->runs[i].count;

        if (count > 0)
            add_cluster(group, copies, copies->runs[i].top,
                        count > GROUP_SIZE ? MAX(count / FANOUT, GROUP_SIZE) : 0,
                        dio_links_target(children, i));
    }
    return group;
}
