#include "scene/scatter/scatter.h"

#include "core/graph.h"
#include "core/problems.h"
#include "scene/course/course.h"

#include <glib/gi18n-lib.h>

/* So few are placed without a look at how many the file's other Scatters have. */
#define FEW 256

static const DioChoice forms[] = {
    {"automatic", N_("Automatic")},
    {"nodes", N_("A Node for Each")},
    {"instances", N_("GPU Instances")},
    {NULL},
};

#define FIELD(name, KIND, member) DIO_SCATTER_FIELD(DioScatter, name, KIND, member)

static const DioField fields[] = {
    {FIELD("surface", REFERENCE, surface), .label = N_("Surface"),
     .tooltip = N_("The node whose triangles the copies stand on, also those along a path"),
     .flags = DIO_FIELD_WEAK, .target = &dio_node_type},
    {FIELD("path", REFERENCE, path), .label = N_("Path"),
     .tooltip = N_("The curve that the copies stand along"), .flags = DIO_FIELD_WEAK,
     .target = &dio_course_type},
    DIO_SCATTER_SIZE_FIELD(DioScatter),
    DIO_SCATTER_AMOUNT_FIELDS(DioScatter),
    DIO_SCATTER_VARIETY_FIELDS(DioScatter),
    {FIELD("steepest", DOUBLE, steepest), .label = N_("Steepest Slope"),
     .tooltip = N_("Steeper faces of the surface stay bare; 180° covers it all round"),
     .unit = DIO_UNIT_DEGREES, .initial = {60}, .hard = {0, 180}, .soft = {0, 180}},
    {FIELD("facing", BOOL, facing), .label = N_("Face Along Path"),
     .tooltip = N_("Whether the +Y of each looks along the path"), .group = N_("Along a Path"),
     .initial = {TRUE}},
    DIO_SCATTER_ROW_FIELDS(DioScatter),
    {FIELD("gltf-form", ENUM, gltf_form), .label = N_("Export to glTF As"),
     .tooltip = N_("Nodes open everywhere. Instances are smaller and faster, and are chosen "
                   "automatically above 10,000."),
     .choices = forms, .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {0},
};

static void drop_copies(DioScatter *self)
{
    if (self->copies)
        self->copies->is_retired = TRUE;
    g_clear_pointer(&self->copies, dio_copies_unref);
}

/* Its places would depend on themselves. */
static gboolean is_scattered(const DioNode *node)
{
    for (const DioLink *link; node && (link = dio_node_choose_use(node));) {
        node = DIO_NODE(link->owner);
        if (dio_node_get_class(node)->get_copies)
            return TRUE;
    }
    return FALSE;
}

static DioNode *get_target(const DioLinks *links)
{
    DioNode *target = dio_links_target(links, 0);
    return is_scattered(target) ? NULL : target;
}

static guint count_room(const DioScatter *self)
{
    const DioGraph *graph = DIO_OBJECT(self)->graph;
    gint64 room = DIO_MAX_ALL_SCATTERED;
    GHashTableIter iter;
    gpointer object;

    if (!graph || (self->spacing == 0 && self->count <= FEW))
        return DIO_MAX_SCATTERED;
    g_hash_table_iter_init(&iter, graph->rolls[DIO_ROLL_INDEXED]);
    while (g_hash_table_iter_next(&iter, &object, NULL))
        if (DIO_OBJECT(object)->type == &dio_scatter_type && ((DioScatter *) object)->copies)
            room -= ((DioScatter *) object)->copies->count;
    return (guint) CLAMP(room, 0, DIO_MAX_SCATTERED);
}

static const DioCopies *get_copies(DioNode *node)
{
    DioScatter *self = (DioScatter *) node;
    if (self->copies)
        return self->copies;

    const gboolean is_ready = self->group.children.length > 0 &&
                              (self->surface.length == 0 || self->ground) &&
                              dio_links_target(&self->path, 0) == self->path_tie.target;
    guint count = 0;

    self->n_wanted = 0;
    g_autofree DioCopy *items =
        is_ready ? dio_scatter_lay_out(self, count_room(self), &count) : NULL;
    self->copies = dio_copies_new(items, count, self->group.children.length);
    self->copies->is_compact =
        self->gltf_form == DIO_SCATTER_AS_INSTANCES ||
        (self->gltf_form == DIO_SCATTER_AUTOMATIC && count > DIO_MAX_SCATTERED_NODES);
    return self->copies;
}

/* TRUE if its triangles have changed, which most edits to a surface leave alone. */
static gboolean follow_surface(DioScatter *self)
{
    DioNode *target = get_target(&self->surface);
    DioGround *old = self->ground;

    if (!dio_tie_update(&self->surface_tie, DIO_NODE(self), target) && !old == !target)
        return FALSE;

    DioGround *ground = target ? dio_ground_new(target, &self->surface_tie.matrix) : NULL;
    const gboolean has_changed = !dio_ground_equal(old, ground);
    /* A surface that holds the Scatter would be kept alive by it. */
    if (target && target->traits & DIO_TRAIT_COPIES)
        dio_tie_clear(&self->surface_tie);
    self->ground = has_changed ? ground : old;
    g_clear_pointer(has_changed ? &old : &ground, dio_ground_free);
    return has_changed;
}

static void follow(DioNode *node)
{
    DioScatter *self = (DioScatter *) node;
    const gboolean has_new_path = dio_tie_update(&self->path_tie, node, get_target(&self->path));

    if (follow_surface(self) || has_new_path) {
        drop_copies(self);
        dio_object_touch(self, DIO_EFFECT_BOUNDS);
    }
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioCopy *copy = dio_copies_get_principal(get_copies((DioNode *) node), index);

    if (copy)
        dio_copy_place(copy, world, world);
}

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    return dio_copies_count(get_copies((DioNode *) node), index) > 0;
}

static char *explain_choice(const DioNode *node, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child)
{
    return g_strdup_printf(_("“%s” has no place for “%s”. Check its count, surface and path."),
                           name, child);
}

static DioBound bound(DioNode *node, DioBound children)
{
    const DioCopies *copies = get_copies(node);
    DioBound all = DIO_BOUND_EMPTY;

    for (guint i = 0; i < copies->n_runs; i++) {
        const DioNode *child = dio_links_target(dio_group_get_children(node), i);

        if (copies->runs[i].count > 0 && child->bound.radius >= 0)
            all = dio_bound_union(
                all, dio_copy_cluster_get_bound(&copies->clusters[copies->runs[i].top], child));
    }
    return all;
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_COPIES;
}

static void changed(DioObject *object, const DioField *field)
{
    if (dio_type_find_field(&dio_node_type, field->name) != field)
        drop_copies((DioScatter *) object);
}

static void check(DioObject *object, DioProblems *problems)
{
    DioScatter *self = (DioScatter *) object;
    const DioNode *targets[] = {dio_links_target(&self->surface, 0),
                                dio_links_target(&self->path, 0)};
    const char *name = dio_object_get_label(self);

    follow(DIO_NODE(self));
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        if (is_scattered(targets[i]))
            dio_problems_add(problems, NULL, 0, self,
                             _("“%s” cannot follow “%s”, which is itself scattered"), name,
                             dio_object_get_label(targets[i]));
    if (self->ground && dio_ground_is_empty(self->ground))
        dio_problems_add(problems, NULL, 0, self,
                         dio_ground_is_too_large(self->ground)
                             ? _("“%s” cannot stand on “%s”, which is too large")
                             : _("“%s” cannot stand on “%s”, which has no triangles"),
                         name, dio_object_get_label(targets[0]));

    const guint count = get_copies(DIO_NODE(self))->count;
    if (self->n_wanted > count)
        dio_problems_add(problems, NULL, 0, self,
                         _("“%s” would have too many copies, and stops at %u"), name, count);
}

static void finalize(DioObject *object)
{
    DioScatter *self = (DioScatter *) object;

    drop_copies(self);
    g_clear_pointer(&self->ground, dio_ground_free);
    dio_tie_clear(&self->surface_tie);
    dio_tie_clear(&self->path_tie);
}

const DioType dio_scatter_type = {
    DIO_TYPE("Scatter", DioScatter, &dio_group_type),
    .label = N_("Scatter"),
    .description = N_("Places its children many times, over a surface or along a path"),
    .icon = "dio-scatter-symbolic",
    .flags = DIO_TYPE_INDEXED,
    .fields = fields,
    .finalize = finalize,
    .changed = changed,
    .check = check,
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .place = place,
                                   .shows = shows,
                                   .bound = bound,
                                   .traits = traits,
                                   .explain_choice = explain_choice,
                                   .get_copies = get_copies,
                                   .follow = follow},
};
