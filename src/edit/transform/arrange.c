#include "edit/transform/arrange.h"

#include "core/error.h"
#include "edit/course/sketch.h"
#include "edit/placement.h"
#include "edit/transform/poser.h"
#include "scene/pick/pick.h"

#include <glib/gi18n-lib.h>

/* A drop feels the ground at this many points a side, or for a crowd only under each middle. */
#define DROP_PROBES 5
#define DROP_CROWD 200

typedef struct {
    guint index; /* in the poser */
    DioAabb box;
    DioVec3 offset; /* to be worked out */
    gboolean is_buried;
} Piece;

typedef struct {
    const DioStage *stage;
    guint axis;
    DioEdge edge;
    DioPoser *poser;
    Piece *pieces;
    guint length;
} Layout;

static double *component(DioVec3 *vector, guint axis)
{
    return axis == 0 ? &vector->x : axis == 1 ? &vector->y : &vector->z;
}

static double edge_of(DioAabb box, guint axis, DioEdge edge)
{
    const double min = *component(&box.min, axis), max = *component(&box.max, axis);

    return edge == DIO_EDGE_MIN ? min : edge == DIO_EDGE_MAX ? max : (min + max) / 2;
}

static DioAabb box_of_all(const Layout *self)
{
    DioAabb all = DIO_AABB_EMPTY;

    for (guint i = 0; i < self->length; i++)
        dio_aabb_add(&all, &self->pieces[i].box);
    return all;
}

/* Measures the nodes, lets @plan work out the offsets, and applies them. */
static gboolean lay_out(DioDocument *document, const GPtrArray *paths, const char *label,
                        DioTool tool, Layout self, void (*plan)(Layout *), GError **error)
{
    dio_document_begin(document, label);
    g_autoptr(DioPoser) poser = dio_poser_new(document, paths, self.stage, error);
    if (!poser)
        return dio_document_end(document, FALSE);

    self.poser = poser;
    self.length = dio_poser_get_length(poser);
    g_autofree Piece *pieces = self.pieces = g_new(Piece, self.length);
    for (guint i = 0; i < self.length; i++) {
        pieces[i] = (Piece){i, dio_stage_get_box(self.stage, dio_poser_get_body(poser, i), TRUE)};
        if (dio_aabb_is_empty(&pieces[i].box))
            dio_aabb_add_point(&pieces[i].box, dio_poser_get_pivot(poser, i));
    }
    plan(&self);

    gboolean ok = TRUE;
    for (guint i = 0; i < self.length && ok; i++) {
        const DioMotion motion = dio_motion_from_offset(tool, pieces[i].offset);
        ok = dio_poser_apply_one(poser, pieces[i].index, &motion, error);
    }
    return dio_document_end(document, ok);
}

static void plan_align(Layout *self)
{
    const double line = edge_of(box_of_all(self), self->axis, self->edge);

    for (Piece *piece = self->pieces; piece < self->pieces + self->length; piece++)
        *component(&piece->offset, self->axis) = line - edge_of(piece->box, self->axis, self->edge);
}

gboolean dio_edit_align(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                        guint axis, DioEdge edge, GError **error)
{
    return lay_out(self, paths, _("Align"), DIO_TOOL_MOVE, (Layout){stage, axis, edge}, plan_align,
                   error);
}

static int compare_pieces(gconstpointer a, gconstpointer b, gpointer data)
{
    const Layout *self = data;
    const double first = edge_of(((const Piece *) a)->box, self->axis, DIO_EDGE_CENTER);
    const double second = edge_of(((const Piece *) b)->box, self->axis, DIO_EDGE_CENTER);

    return (first > second) - (first < second);
}

static void plan_distribute(Layout *self)
{
    const guint axis = self->axis;
    Piece *pieces = self->pieces;

    if (self->length < 3)
        return;
    g_qsort_with_data(pieces, self->length, sizeof *pieces, compare_pieces, self);

    double room = 0;
    for (guint i = 1; i < self->length; i++)
        room += edge_of(pieces[i].box, axis, DIO_EDGE_MIN) -
                edge_of(pieces[i - 1].box, axis, DIO_EDGE_MAX);
    for (guint i = 1; i + 1 < self->length; i++) {
        const double end = edge_of(pieces[i - 1].box, axis, DIO_EDGE_MAX) +
                           *component(&pieces[i - 1].offset, axis);
        *component(&pieces[i].offset, axis) =
            end + room / (self->length - 1) - edge_of(pieces[i].box, axis, DIO_EDGE_MIN);
    }
}

gboolean dio_edit_distribute(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                             guint axis, GError **error)
{
    return lay_out(self, paths, _("Distribute"), DIO_TOOL_MOVE, (Layout){stage, axis},
                   plan_distribute, error);
}

/* A place where a piece feels for the ground. */
typedef struct {
    Piece *piece;
    DioVec3 underside;
} Foot;

static void add_feet(const Layout *self, Piece *piece, GArray *feet)
{
    const DioVec3 middle = dio_aabb_center(&piece->box);
    const DioVec3 size = dio_vec3_sub(piece->box.max, piece->box.min);
    const double bottom = piece->box.min.z;
    DioPath *path = dio_poser_get_body(self->poser, piece->index);

    g_array_append_val(feet, ((Foot){piece, {middle.x, middle.y, bottom}}));
    for (int i = 0; self->length <= DROP_CROWD && i < DROP_PROBES * DROP_PROBES; i++) {
        const int row = i / DROP_PROBES;
        const double x = middle.x + 0.98 * size.x * (i % DROP_PROBES / (DROP_PROBES - 1.0) - 0.5);
        const double y = middle.y + 0.98 * size.y * (row / (DROP_PROBES - 1.0) - 0.5);
        const DioRay up = {{x, y, bottom - 1}, {0, 0, 1}};
        const double underside = bottom - 1 + dio_pick_surface(self->stage, up, path, NULL);

        if (isfinite(underside))
            g_array_append_val(feet, ((Foot){piece, {x, y, underside}}));
    }
}

/* A piece is buried where its middle has the back of a face above it, and no front of one below:
 * under a terrain or within a solid, but not under a table. It rises onto that face. */
static void find_rises(const Layout *self, const GArray *feet, GHashTable *falling)
{
    g_autofree DioPlumb *plumbs = g_new(DioPlumb, MAX(feet->len, 2 * self->length));
    guint count = 0;

    for (guint i = 0; i < 2 * self->length; i++) {
        self->pieces[i / 2].is_buried = TRUE;
        plumbs[i] = (DioPlumb){dio_aabb_center(&self->pieces[i / 2].box), .tag = i / 2,
                               .upwards = i % 2 != 0};
    }
    dio_pick_ground(self->stage, plumbs, 2 * self->length, falling);
    for (guint i = 0; i < 2 * self->length; i++)
        if (isfinite(plumbs[i].depth) ? !plumbs[i].from_behind : plumbs[i].upwards)
            self->pieces[plumbs[i].tag].is_buried = FALSE;

    for (guint i = 0; i < feet->len; i++) {
        const Foot *foot = &g_array_index(feet, Foot, i);
        const DioVec3 start = {foot->underside.x, foot->underside.y,
                               edge_of(foot->piece->box, 2, DIO_EDGE_CENTER)};
        if (foot->piece->is_buried)
            plumbs[count++] = (DioPlumb){start, .tag = i, .upwards = TRUE};
    }
    dio_pick_ground(self->stage, plumbs, count, falling);
    for (const DioPlumb *plumb = plumbs; plumb < plumbs + count; plumb++) {
        const Foot *foot = &g_array_index(feet, Foot, plumb->tag);
        if (isfinite(plumb->depth) && plumb->from_behind)
            foot->piece->offset.z =
                MAX(foot->piece->offset.z, plumb->top.z + plumb->depth - foot->underside.z);
    }
}

/* Sets the offset of each piece that has none yet, feeling down from its @edge. */
static void find_falls(const Layout *self, const GArray *feet, DioEdge edge, GHashTable *falling)
{
    g_autofree DioPlumb *plumbs = g_new(DioPlumb, feet->len);
    guint count = 0;

    for (guint i = 0; i < feet->len; i++) {
        const Foot *foot = &g_array_index(feet, Foot, i);
        const DioVec3 top = {foot->underside.x, foot->underside.y,
                             edge_of(foot->piece->box, 2, edge)};
        if (!isfinite(foot->piece->offset.z))
            plumbs[count++] = (DioPlumb){top, .tag = i};
    }
    dio_pick_ground(self->stage, plumbs, count, falling);
    for (const DioPlumb *plumb = plumbs; plumb < plumbs + count; plumb++) {
        const Foot *foot = &g_array_index(feet, Foot, plumb->tag);
        foot->piece->offset.z =
            MAX(foot->piece->offset.z, plumb->top.z - foot->underside.z - plumb->depth);
    }
}

static void plan_drop(Layout *self)
{
    g_autoptr(GHashTable) falling = g_hash_table_new(dio_path_hash, dio_path_equal);
    g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(Foot));

    dio_node_refresh(dio_scene_get_root(self->stage->scene));
    for (Piece *piece = self->pieces; piece < self->pieces + self->length; piece++) {
        g_hash_table_add(falling, dio_poser_get_body(self->poser, piece->index));
        add_feet(self, piece, feet);
        piece->offset.z = -HUGE_VAL;
    }

    find_rises(self, feet, falling);
    /* From the middle, so that a chair stays under its table; from the top for what has sunk. */
    find_falls(self, feet, DIO_EDGE_CENTER, falling);
    find_falls(self, feet, DIO_EDGE_MAX, falling);
    for (Piece *piece = self->pieces; piece < self->pieces + self->length; piece++)
        if (!isfinite(piece->offset.z))
            piece->offset.z = -piece->box.min.z;
}

gboolean dio_edit_drop_to_surface(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                                  GError **error)
{
    return lay_out(self, paths, _("Drop to Surface"), DIO_TOOL_MOVE, (Layout){stage}, plan_drop,
                   error);
}

static void plan_pivot(Layout *self)
{
    for (Piece *piece = self->pieces; piece < self->pieces + self->length; piece++) {
        DioVec3 place = dio_aabb_center(&piece->box);
        place.z = edge_of(piece->box, 2, self->edge);
        piece->offset = dio_vec3_sub(place, dio_poser_get_pivot(self->poser, piece->index));
    }
}

gboolean dio_edit_place_pivot(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                              DioEdge edge, GError **error)
{
    return lay_out(self, paths, _("Move Pivot"), DIO_TOOL_PIVOT, (Layout){stage, .edge = edge},
                   plan_pivot, error);
}

/* Moves the Transforms of @paths, and adds them to @all. */
static gboolean shift_and_note(DioDocument *document, const GPtrArray *paths, const DioStage *stage,
                               DioVec3 offset, GPtrArray *all, GError **error)
{
    g_autoptr(DioPoser) poser = dio_poser_new(document, paths, stage, error);
    const DioMotion motion = dio_motion_from_offset(DIO_TOOL_MOVE, offset);

    for (guint i = poser ? dio_poser_get_length(poser) : 0; i-- > 0;)
        g_ptr_array_add(all, dio_path_ref(dio_poser_get_path(poser, i)));
    return poser && dio_poser_apply(poser, &motion, error);
}

static DioVec3 place_in_grid(const DioRepeat *repeat, guint index)
{
    const guint row = index / repeat->counts[0], layer = row / repeat->counts[1];

    return dio_vec3(index % repeat->counts[0] * repeat->spacing.x,
                    row % repeat->counts[1] * repeat->spacing.y, layer * repeat->spacing.z);
}

gboolean dio_edit_repeat(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                         const DioRepeat *repeat, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    const double count = (double) repeat->counts[0] * repeat->counts[1] * repeat->counts[2];

    dio_document_begin(self, _("Repeat Nodes"));
    gboolean ok = shift_and_note(self, paths, stage, dio_vec3(0, 0, 0), all, error);
    if (ok && count * all->len > DIO_MAX_REPEATS)
        ok = dio_fail(error, DIO_ERROR_LIMIT, _("Repeat makes at most %d nodes at a time"),
                      DIO_MAX_REPEATS);

    /* Each is made from the one before, so that the tree lists them in order. */
    g_autoptr(GPtrArray) last = g_ptr_array_ref(all);
    for (guint i = 1; ok && i < count; i++) {
        const DioVec3 step = dio_vec3_sub(place_in_grid(repeat, i), place_in_grid(repeat, i - 1));
        g_autoptr(GPtrArray) models = last;

        last = dio_edit_copy_beside(self, models, !repeat->instances, error);
        ok = last && shift_and_note(self, last, stage, step, all, error);
    }
    if (ok)
        dio_selection_set(dio_document_get_selection(self), (DioPath **) all->pdata, all->len);
    return dio_document_end(self, ok);
}

DioAabb dio_paths_get_box(const GPtrArray *paths, const DioStage *stage)
{
    g_autoptr(GPtrArray) tops = dio_paths_get_tops(paths);
    DioAabb all = DIO_AABB_EMPTY;

    for (guint i = 0; i < tops->len; i++) {
        DioAabb box = dio_stage_get_box(stage, tops->pdata[i], FALSE);
        DioMat4 world;

        dio_stage_add_sketches(stage, tops->pdata[i], &box);
        dio_aabb_add(&all, &box);
        if (dio_aabb_is_empty(&box) && dio_stage_get_inner_world(stage, tops->pdata[i], &world))
            dio_aabb_add_point(&all, dio_mat4_column(&world, 3));
    }
    return all;
}
