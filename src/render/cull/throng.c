#include "render/cull/throng.h"

#include "render/cull/bands.h"

/* The copies that share a buffer, at most. */
#define BLOCK_SIZE 16384
/* Fewer than this are copied into the frame's own draws, which costs less than a call. */
#define MIN_OWN_INSTANCES 64
/* Floats place a shape to a tenth of a pixel from this share of the block's size away. */
#define PRECISE_DISTANCE 5e-4
/* The nodes in a copy that count as one against the budget: about those from it to a shape. */
#define NODES_PER_PATH 4

/* Neighbours in a block that draw the same. */
typedef struct {
    const DioBand *band;
    guint block, first, count;
} Run;

typedef struct {
    DioCuller *culler;
    const DioCopies *copies;
    DioNode *child;
    const DioCullPlace *place;
    DioCopyVisit visit;
    gpointer data;
    GArray *bands; /* NULL where all are visited */
    DioVec3 eye;   /* among the copies */
    double scale;  /* of their space */
    gboolean is_small;
    Run run;
} Throng;

static void queue_run(Throng *self)
{
    const Run run = self->run;
    DioCuller *culler = self->culler;
    DioQueue *queue = culler->pass->queue;
    DioMat4 space;

    if (run.count == 0)
        return;

    const DioCopyCluster *block = &self->copies->clusters[run.block];
    dio_mat4_from_translation(dio_aabb_center(&block->box), &space);
    dio_mat4_multiply(self->place->world, &space, &space);
    const guint number = run.count < MIN_OWN_INSTANCES ? 0 : dio_queue_add_space(queue, &space);
    for (guint i = 0; i < run.band->items->len && culler->budget; i++) {
        const DioChunkItem *item = &g_array_index(run.band->items, DioChunkItem, i);
        const DioPipeline *pipeline = dio_state_node_get_pipeline(item->state);
        DioMat4 whole;

        if (culler->pass->canvas.kind == DIO_ONTO_SHADOW_MAP && !pipeline->casts)
            continue;
        dio_mat4_multiply(&space, &item->matrix, &whole);

        DioInstanceStore *store =
            dio_crowds_get(culler->kit->crowds, self->copies, run.block, &item->matrix);
        const DioDraw draw = {{item->mesh, item->state, self->place->scope, self->place->tint,
                               .mirrored = dio_pipeline_is_mirrored(pipeline, &whole),
                               .cropping = self->place->cropping},
                              number,
                              store,
                              run.first - block->first,
                              run.count,
                              .instances = dio_instance_store_get(store, run.first - block->first)};
        if (run.count < MIN_OWN_INSTANCES)
            dio_queue_add_instances(queue, &draw.key, &space, draw.instances, run.count);
        else
            dio_queue_add_draw(queue, &draw);
        culler->budget -= MIN(culler->budget, run.count);
    }
    self->run.count = 0;
}

static void add_to_run(Throng *self, const DioBand *band, guint block,
                       const DioCopyCluster *cluster)
{
    Run *run = &self->run;

    if (run->band != band || run->block != block || run->first + run->count != cluster->first) {
        queue_run(self);
        *run = (Run){band, block, cluster->first};
    }
    run->count += cluster->count;
}

static void visit_each(Throng *self, const DioCopyCluster *cluster, gboolean settled)
{
    DioCuller *culler = self->culler;
    DioCullPlace place = *self->place;
    DioMat4 world;

    /* What is drawn in the order that it comes must come as it would one by one. */
    queue_run(self);
    place.world = &world;
    place.settled = settled;
    place.unplaced = FALSE;
    place.small = self->is_small;
    for (guint i = 0; i < cluster->count && culler->budget; i++) {
        const guint before = culler->budget;

        dio_copy_place(&self->copies->items[cluster->first + i], self->place->world, &world);
        if (self->visit)
            self->visit(culler, &place, self->data);
        else
            dio_culler_visit(culler, self->child, &place);
        if (culler->budget > 0 && !(self->child->traits & DIO_TRAIT_COPIES))
            culler->budget =
                before - (before - culler->budget + NODES_PER_PATH - 1) / NODES_PER_PATH;
    }
}

/* From @point to the nearest and the farthest place in @box. */
static DioRange measure_box(const DioAabb *box, DioVec3 point)
{
    const DioVec3 low = dio_vec3_sub(box->min, point), high = dio_vec3_sub(point, box->max);
    const DioVec3 gap = {MAX(MAX(low.x, high.x), 0), MAX(MAX(low.y, high.y), 0),
                         MAX(MAX(low.z, high.z), 0)};

    return (DioRange){
        dio_vec3_length(gap),
        dio_vec3_length(dio_vec3(MIN(low.x, high.x), MIN(low.y, high.y), MIN(low.z, high.z)))};
}

/* The band that all of the cluster is in, or NULL. */
static const DioBand *find_band(const Throng *self, const DioCopyCluster *cluster)
{
    const DioRange far = measure_box(&cluster->box, self->eye);

    return dio_bands_find(self->bands,
                          (DioRange){far.min / cluster->most_scale, far.max / cluster->least_scale},
                          self->culler, self->child, self->place->state);
}

static gboolean suits_floats(const Throng *self, const DioCopyCluster *cluster, guint block)
{
    const DioAabb *box = &self->copies->clusters[block].box;
    const DioView *view = &self->culler->pass->view;
    const DioBound bound = dio_copy_cluster_get_bound(cluster, self->child);
    const double span = view->orthographic ? (view->top - view->bottom) / self->scale
                                           : dio_vec3_distance(bound.center, self->eye) -
                                                 dio_vec3_distance(cluster->box.min, bound.center);

    return span >= dio_vec3_distance(box->min, box->max) * PRECISE_DISTANCE;
}

/* @block is the cluster above it whose buffers it is in, or G_MAXUINT. */
static void cull_cluster(Throng *self, guint index, guint block, gboolean settled)
{
    const DioCopyCluster *cluster = &self->copies->clusters[index];
    const DioBand *band = self->bands ? find_band(self, cluster) : NULL;
    DioCuller *culler = self->culler;

    if (!culler->budget || (band && band->items && band->items->len == 0))
        return;
    if (self->place->cropping && !(self->child->traits & DIO_TRAIT_UNBOUNDED) &&
        dio_cropping_classify_bound(
            self->place->cropping,
            dio_bound_transform(dio_copy_cluster_get_bound(cluster, self->child),
                                self->place->world)) == DIO_REGION_CUT)
        return;
    if (!settled && !(self->child->traits & DIO_TRAIT_UNBOUNDED)) {
        const DioSight sight = dio_frustum_classify(
            &culler->frustum, dio_bound_transform(dio_copy_cluster_get_bound(cluster, self->child),
                                                  self->place->world));
        if (sight == DIO_SIGHT_NONE)
            return;
        settled = sight == DIO_SIGHT_SETTLED;
    }
    if (block == G_MAXUINT && cluster->count <= BLOCK_SIZE)
        block = index;

    const gboolean may_share = self->bands && (!band || band->items);
    if (settled && band && may_share && block != G_MAXUINT && suits_floats(self, cluster, block)) {
        add_to_run(self, band, block, cluster);
    } else if (dio_copies_is_leaf(self->copies, index) || (settled && !may_share)) {
        visit_each(self, cluster, settled);
    } else {
        cull_cluster(self, index + 1, block, settled);
        cull_cluster(self, cluster[1].end, block, settled);
    }
}

void dio_throng_cull(DioCuller *culler, DioNode *node, guint index, const DioCullPlace *place,
                     DioCopyVisit visit, gpointer data)
{
    Throng self = {culler,
                   dio_node_get_copies(node),
                   dio_links_target(dio_node_get_children(node), index),
                   place,
                   visit,
                   data};
    const gboolean is_tinted = culler->pass->shading == DIO_SHADING_LOD_LEVELS &&
                               self.child->traits & DIO_TRAIT_VIEW_DEPENDENT;
    g_autoptr(GArray) bands = NULL;
    DioMat4 inverse;

    if (dio_copies_count(self.copies, index) == 0 ||
        dio_stage_judge(&culler->kit->stage, self.child) ||
        (self.child->bound.radius < 0 && !(self.child->traits & DIO_TRAIT_UNBOUNDED)))
        return;
    if (!visit && culler->kit->crowds && !place->crowded && !is_tinted &&
        dio_mat4_invert(place->world, &inverse)) {
        bands = dio_bands_new(self.child, culler->kit->stage.force_lod);
        self.bands = bands->len > 0 ? bands : NULL;
        self.eye = dio_mat4_transform_point(&inverse, dio_view_get_eye(culler->view));
        self.scale = dio_mat4_max_scale(place->world);
    }
    self.is_small = !dio_node_merits_cell(self.child);
    cull_cluster(&self, self.copies->runs[index].top, G_MAXUINT, place->settled);
    queue_run(&self);
}
