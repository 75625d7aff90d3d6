#include "render/cache/cells.h"

#include "render/cache/cluster.h"
#include "render/cache/merge.h"
#include "render/hash.h"

/* Larger chunks need fewer draws, and take longer to bake again. */
#define MAX_WEIGHT 16384
/* What a frame bakes, unless it is the first: a few milliseconds' worth. */
#define FRAME_WEIGHT MAX_WEIGHT
#define PROMPT_CELLS 4
#define VERTICES_PER_WEIGHT 32
#define COOLING_FRAMES 120
#define KEPT_FRAMES 1024
#define UNBAKEABLE                                                                                 \
    (DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED | DIO_TRAIT_LIGHT | DIO_TRAIT_LIVE |           \
     DIO_TRAIT_COPIES | DIO_TRAIT_PAGED)

struct DioCells {
    DioStateTree *states;
    GHashTable *table;
    GArray *items;
    guint32 frame;
    guint n_new;      /* cells made in this frame */
    gint64 allowance; /* weight that this frame may yet bake */
};

static guint hash_cell(gconstpointer key)
{
    const DioCell *cell = key;
    return (guint) dio_hash_pointers(cell->node, cell->state);
}

static gboolean cells_equal(gconstpointer a, gconstpointer b)
{
    const DioCell *x = a, *y = b;
    return x->node == y->node && x->state == y->state;
}

static void piece_free(gpointer data)
{
    dio_chunk_free(((DioPiece *) data)->chunk);
    g_free(data);
}

static void member_clear(DioMember *member)
{
    if (member->piece)
        member->piece->broken = TRUE;
    dio_object_unref(member->node);
    g_free(member->reach);
}

static void cell_free(gpointer data)
{
    DioCell *cell = data;

    for (guint i = 0; i < cell->n_members; i++)
        member_clear(&cell->members[i]);
    g_free(cell->members);
    g_array_unref(cell->steps);
    g_ptr_array_unref(cell->pieces);
    dio_object_unref(cell->node);
    g_free(cell);
}

DioCells *dio_cells_new(DioStateTree *states)
{
    DioCells *self = g_new0(DioCells, 1);

    self->states = states;
    self->table = g_hash_table_new_full(hash_cell, cells_equal, cell_free, NULL);
    self->items = g_array_new(FALSE, FALSE, sizeof(DioChunkItem));
    return self;
}

void dio_cells_free(DioCells *self)
{
    g_hash_table_unref(self->table);
    g_array_unref(self->items);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    return ((const DioCells *) data)->frame - ((const DioCell *) key)->used > KEPT_FRAMES;
}

static gboolean may_hold_remains(gpointer key, gpointer value, gpointer data)
{
    const DioCell *cell = key;

    if (!cell->node->object.graph || cell->state->is_retired)
        return TRUE;
    for (guint i = 0; cell->revision != cell->node->object.revision && i < cell->n_members; i++)
        if (cell->members[i].piece &&
            (cell->members[i].revision != cell->members[i].node->object.revision ||
             !cell->members[i].node->object.graph))
            return TRUE;
    return FALSE;
}

void dio_cells_sweep(DioCells *self)
{
    g_hash_table_foreach_remove(self->table, may_hold_remains, NULL);
}

void dio_cells_advance(DioCells *self)
{
    self->allowance = self->frame == 0 ? G_MAXINT64 : FRAME_WEIGHT;
    self->n_new = 0;
    if (++self->frame % KEPT_FRAMES == 0)
        g_hash_table_foreach_remove(self->table, is_forgotten, self);
}

/* Adds the weight of @node to @weight, stopping once that is too much for a chunk. */
static guint weigh(DioNode *node, guint weight)
{
    const DioLinks *children = dio_node_get_children(node);
    DioParts parts;

    weight++;
    for (dio_parts_init(&parts, node, NULL, &dio_mat4_identity); dio_parts_next(&parts);) {
        const guint n = parts.part.surface->n_vertices;
        weight += 1 + (n <= DIO_MERGE_MAX_VERTICES ? n / VERTICES_PER_WEIGHT : 0);
    }
    for (guint i = 0; i < children->length && weight <= MAX_WEIGHT; i++)
        weight = weigh(dio_links_target(children, i), weight);
    return weight;
}

gboolean dio_node_merits_cell(DioNode *node)
{
    return weigh(node, 0) >= DIO_CELL_MIN_WEIGHT;
}

/* Adds to @reach where the eye must be to see anything of @node. FALSE if that is anywhere. */
static gboolean find_reach(DioNode *node, const DioMat4 *world, DioBound *reach)
{
    const DioNodeClass *klass = dio_node_get_class(node);
    const DioLinks *children = dio_node_get_children(node);
    DioBound own;

    if (klass->get_reach && klass->get_reach(node, &own)) {
        *reach = dio_bound_union(*reach, dio_bound_transform(own, world));
        return isfinite(reach->radius);
    }
    if (!(node->traits & DIO_TRAIT_VIEW_DEPENDENT) ||
        dio_node_has_own(node, DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_COPIES))
        return FALSE;

    DioMat4 inner = *world;
    dio_node_place(node, 0, NULL, &inner);
    for (guint i = 0; i < children->length; i++)
        if (!find_reach(dio_links_target(children, i), &inner, reach))
            return FALSE;
    return TRUE;
}

/* Learns what stays true of a member while it is still. */
static void survey(DioMember *member)
{
    DioBound reach = DIO_BOUND_EMPTY;

    member->weight = weigh(member->node, 0);
    member->changed = 0;
    if (member->weight >= DIO_CELL_MIN_WEIGHT && member->weight <= MAX_WEIGHT &&
        find_reach(member->node, &dio_mat4_identity, &reach))
        member->reach = g_memdup2(&reach, sizeof reach);
}

/* Makes the members those of @children, keeping the ones that are as before at either end. */
static gboolean match_children(DioCell *cell, const DioLinks *children)
{
    const guint before = cell->n_members, after = children->length, common = MIN(before, after);
    guint head = 0, tail = 0;

    for (; head < common && cell->members[head].node == dio_links_target(children, head); head++)
        __builtin_prefetch(dio_links_at(children, MIN(head + 16, after - 1)));
    if (head == before && head == after)
        return FALSE;
    while (head + tail < common &&
           cell->members[before - 1 - tail].node == dio_links_target(children, after - 1 - tail))
        tail++;

    for (guint i = head; i < before - tail; i++)
        member_clear(&cell->members[i]);
    if (after > before)
        cell->members = g_renew(DioMember, cell->members, after);
    if (tail)
        memmove(&cell->members[after - tail], &cell->members[before - tail],
                tail * sizeof(DioMember));
    cell->n_members = after;
    for (guint i = head; i < after - tail; i++) {
        DioNode *node = dio_object_ref(dio_links_target(children, i));
        cell->members[i] = (DioMember){.node = node, .revision = node->object.revision};
        survey(&cell->members[i]);
    }
    return TRUE;
}

/* Notes the members that changed and those that have come to rest. TRUE if pieces are affected. */
static gboolean check_members(const DioCells *self, DioCell *cell)
{
    gboolean affected = FALSE;

    cell->next_cooling = G_MAXUINT32;
    for (guint i = 0; i < cell->n_members; i++) {
        DioMember *member = &cell->members[i];

        __builtin_prefetch(cell->members[MIN(i + 16, cell->n_members - 1)].node);
        if (member->revision != member->node->object.revision) {
            if (!member->changed) {
                /* Until it is still, its weight only decides whether it gets a cell. */
                if (member->weight < DIO_CELL_MIN_WEIGHT)
                    member->weight = weigh(member->node, 0);
                member->refused = FALSE;
                g_clear_pointer(&member->reach, g_free);
            }
            if (member->piece)
                affected = member->piece->broken = TRUE;
            member->revision = member->node->object.revision;
            member->changed = self->frame;
        } else if (member->changed && self->frame - member->changed >= COOLING_FRAMES) {
            survey(member);
            affected = TRUE;
        }
        if (member->changed)
            cell->next_cooling = MIN(cell->next_cooling, member->changed + COOLING_FRAMES);
    }
    return affected;
}

static gboolean check_looks(const DioCells *self, DioCell *cell)
{
    const guint64 epoch = dio_state_tree_get_epoch(self->states);
    const guint64 sorting_epoch = dio_state_tree_get_sorting_epoch(self->states);
    gboolean affected = FALSE;

    for (guint i = 0; cell->epoch != epoch && i < cell->pieces->len; i++) {
        DioPiece *piece = cell->pieces->pdata[i];
        if (!dio_chunk_suits_looks(piece->chunk))
            affected = piece->broken = TRUE;
    }
    for (guint i = 0; cell->sorting_epoch != sorting_epoch && i < cell->n_members; i++) {
        affected |= cell->members[i].refused;
        cell->members[i].refused = FALSE;
    }
    cell->epoch = epoch;
    cell->sorting_epoch = sorting_epoch;
    return affected;
}

static gboolean is_waiting(const DioMember *member)
{
    return !member->piece && !member->changed && !member->refused && member->weight <= MAX_WEIGHT &&
           !(member->node->traits & UNBAKEABLE);
}

/* Small pieces go with the broken ones, so that edits do not leave ever more of them. */
static void drop_pieces(DioCell *cell)
{
    gboolean any_broken = FALSE;

    for (guint i = 0; i < cell->pieces->len; i++) {
        DioPiece *piece = cell->pieces->pdata[i];
        piece->broken |= piece->weight < MAX_WEIGHT / 8;
        any_broken |= piece->broken;
    }
    for (guint i = 0; any_broken && i < cell->n_members; i++)
        if (cell->members[i].piece && cell->members[i].piece->broken)
            cell->members[i].piece = NULL;
    for (guint i = cell->pieces->len; i-- > 0;)
        if (((DioPiece *) cell->pieces->pdata[i])->broken)
            g_ptr_array_remove_index_fast(cell->pieces, i);
}

/* One round of baking in a cell. */
typedef struct {
    DioCells *cells;
    DioCell *cell;
    DioRecordFunc record;
    gpointer data;
} Baking;

static gboolean order_matters(const GArray *items)
{
    for (guint i = 0; i < items->len; i++)
        if (dio_state_node_get_pipeline(g_array_index(items, DioChunkItem, i).state)->limits &
            DIO_LOOK_ORDER_MATTERS)
            return TRUE;
    return FALSE;
}

/* Bakes as many of the @waiting members as fit in a piece, and returns how many that is. */
static guint bake_piece(Baking *self, const DioClusterItem *waiting, guint count)
{
    g_autofree DioPiece *piece = g_new0(DioPiece, 1);
    GArray *items = g_array_set_size(self->cells->items, 0);
    DioCell *cell = self->cell;
    guint end = 0;

    for (; end < count && piece->weight + waiting[end].weight <= MAX_WEIGHT; end++) {
        DioMember *member = &cell->members[waiting[end].index];
        const guint before = items->len;
        const guint visits = self->record(self->data, member->node, cell->state, items);

        member->refused = visits == 0;
        if (member->refused) {
            g_array_set_size(items, before);
            continue;
        }
        member->piece = piece;
        piece->weight += member->weight;
        piece->visits += visits;
    }

    if (piece->weight < DIO_CELL_MIN_WEIGHT) {
        for (guint i = 0; i < end; i++)
            cell->members[waiting[i].index].piece = NULL;
        return end;
    }
    cell->keeps_order = cell->keeps_order || order_matters(items);
    self->cells->allowance -= piece->weight;
    piece->chunk = dio_chunk_new((const DioChunkItem *) items->data, items->len);
    g_ptr_array_add(cell->pieces, g_steal_pointer(&piece));
    return end;
}

/* FALSE if it stopped: the frame has baked enough, or the order has turned out to matter. */
static gboolean bake_clusters(Baking *self, DioClusterItem *waiting, guint count)
{
    DioCell *cell = self->cell;
    const guint first = cell->keeps_order ? count : dio_cluster_split(waiting, count, MAX_WEIGHT);

    if (first < count) {
        cell->is_by_place = TRUE;
        return bake_clusters(self, waiting, first) && self->cells->allowance > 0 &&
               bake_clusters(self, waiting + first, count - first);
    }
    if (cell->is_by_place)
        dio_cluster_sort(waiting, count);

    guint next = 0;
    while (next < count && self->cells->allowance > 0)
        next += bake_piece(self, waiting + next, count - next);
    return next == count && !(cell->is_by_place && cell->keeps_order);
}

/* FALSE if members still wait. */
static gboolean bake(Baking *self)
{
    DioCell *cell = self->cell;
    g_autofree DioClusterItem *waiting = g_new(DioClusterItem, cell->n_members);
    guint count = 0;

    for (guint i = 0; i < cell->n_members; i++) {
        const DioMember *member = &cell->members[i];
        if (!is_waiting(member))
            continue;

        const DioVec3 place = member->node->bound.center;
        const gboolean is_placed = isfinite(place.x + place.y + place.z);
        waiting[count++] =
            (DioClusterItem){is_placed ? place : dio_vec3(0, 0, 0), i, member->weight};
    }

    const gboolean is_done = bake_clusters(self, waiting, count);
    if (!cell->is_by_place || !cell->keeps_order)
        return is_done;
    cell->is_by_place = FALSE;
    for (guint i = 0; i < cell->pieces->len; i++)
        ((DioPiece *) cell->pieces->pdata[i])->broken = TRUE;
    drop_pieces(cell);
    return bake(self);
}

static void list_steps(DioCell *cell)
{
    g_array_set_size(cell->steps, 0);
    for (guint i = 0; i < cell->pieces->len; i++)
        ((DioPiece *) cell->pieces->pdata[i])->first = G_MAXUINT;
    for (guint i = 0; i < cell->n_members; i++) {
        DioPiece *piece = cell->members[i].piece;
        if (piece) {
            piece->first = MIN(piece->first, i);
            piece->last = i;
        }
        if (!piece || piece->first == i)
            g_array_append_val(cell->steps, i);
    }
}

const DioCell *dio_cells_get(DioCells *self, DioNode *node, DioStateNode *state,
                             DioRecordFunc record, gpointer data)
{
    const DioCell key = {.node = node, .state = state};
    DioCell *cell = g_hash_table_lookup(self->table, &key);
    const gboolean is_new = !cell;

    if (is_new && self->allowance <= 0)
        return NULL;
    if (is_new) {
        cell = g_memdup2(&key, sizeof key);
        cell->steps = g_array_new(FALSE, FALSE, sizeof(guint));
        cell->pieces = g_ptr_array_new_with_free_func(piece_free);
        g_hash_table_add(self->table, cell);
        dio_object_ref(node);
    }
    if (cell->used == self->frame)
        return cell;

    gboolean affected = FALSE;
    if (cell->revision != node->object.revision || self->frame >= cell->next_cooling) {
        affected |= match_children(cell, dio_node_get_children(node));
        affected |= check_members(self, cell);
    }
    affected |= check_looks(self, cell);
    cell->revision = node->object.revision;
    cell->used = self->frame;

    if (affected || (cell->postponed && self->allowance > 0)) {
        /* Many cells at once, after the first frame, mean much on the move. One frame shows which
         * members are, before they are baked in vain. */
        const gboolean watches = is_new && self->frame > 1 && ++self->n_new > PROMPT_CELLS;

        self->allowance -= watches ? cell->n_members / 2 : 0;
        drop_pieces(cell);
        cell->postponed =
            watches || self->allowance <= 0 || !bake(&(Baking){self, cell, record, data});
        list_steps(cell);
    }
    return cell;
}
