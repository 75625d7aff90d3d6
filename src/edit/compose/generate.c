#include "core/parallel.h"
#include "edit/clone.h"
#include "edit/compose/lod.h"
#include "edit/compose/proxies.h"
#include "edit/compose/simplify.h"
#include "edit/compose/uses.h"
#include "edit/placement.h"
#include "formats/gltf/kept.h"
#include "scene/rig/rigged-shape.h"
#include "scene/walk/census.h"

#include <glib/gi18n-lib.h>

/* A surface, and what it simplifies to. */
typedef struct {
    DioGeometry *source; /* a copy that only the chore uses */
    DioGeometry *simpler[DIO_MAX_GENERATED_LEVELS];
} Job;

typedef struct {
    DioChore chore;
    GPtrArray *paths;
    GPtrArray *jobs;
    GHashTable *by_source; /* the same jobs, by any geometry with equal values */
    DioLevelPlan plan;
    GCancellable *cancellable;
    guint64 triangles[2]; /* of the finest and of the coarsest levels */
} Generating;

static double get_share(const Generating *self, gsize level)
{
    const DioLevelPlan *plan = &self->plan;
    return plan->first * pow(plan->last / plan->first, (double) level / MAX(plan->count - 1, 1));
}

/* How far the surface may move, as a share of its size: 2% at 30% of the triangles, 8% at 8%. */
static double get_tolerance(double share)
{
    return MIN(0.02 * pow(0.3 / share, log(4) / log(0.3 / 0.08)), 0.5);
}

/* Copies of geometry, such as embedding makes, share its arrays. */
static guint hash_values(gconstpointer geometry)
{
    const DioField *field = dio_object_find_field(geometry, "positions");
    DioValue positions = {0};

    if (field)
        dio_object_peek_authored(geometry, field, &positions);
    return g_direct_hash(positions.array);
}

static gboolean have_equal_values(gconstpointer a, gconstpointer b)
{
    const DioType *type = DIO_OBJECT(a)->type;
    gboolean equal = type == DIO_OBJECT(b)->type;

    for (guint i = 0; equal && i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        DioValue first, second;

        if (dio_field_is_reference(field) || field->effect != DIO_EFFECT_BOUNDS)
            continue;
        dio_object_peek_authored(a, field, &first);
        dio_object_peek_authored(b, field, &second);
        equal = dio_value_equal(&first, &second);
    }
    return equal;
}

static gboolean is_solid(const DioGeometry *geometry)
{
    return dio_object_find_field(geometry, "segments") != NULL;
}

/* NULL for what stays as it is: that with joints or morph targets, and what came meanwhile. */
static DioGeometry *make_simpler(const Generating *self, DioGeometry *geometry, gsize level)
{
    const Job *job = g_hash_table_lookup(self->by_source, geometry);
    DioGeometry *simpler = NULL;

    if (is_solid(geometry))
        simpler = dio_simplify_solid(geometry, get_share(self, level));
    else if (job && job->simpler[level])
        simpler = dio_object_copy_values(job->simpler[level]);
    if (simpler && dio_geometry_get_state(geometry))
        dio_object_link(simpler, "state", dio_geometry_get_state(geometry));
    return simpler;
}

/* The nodes are new; geometry, state and engines are shared. */
static DioNode *copy_nodes(DioDocument *self, DioNode *top)
{
    g_autoptr(GPtrArray) nodes = dio_edit_list_nodes(self, &top, 1, &dio_node_type);
    g_auto(DioClone) clone;

    dio_clone_init(&clone);
    for (guint i = 0; i < nodes->len; i++)
        dio_clone_add(&clone, nodes->pdata[i]);
    dio_clone_into_document(&clone, self);
    return dio_clone_get(&clone, top);
}

static gboolean simplify_below(DioDocument *self, const Generating *chore, DioNode *top,
                               gsize level, GError **error)
{
    g_autoptr(GPtrArray) shapes = dio_edit_list_nodes(self, &top, 1, &dio_shape_type);
    g_autoptr(GHashTable) simpler = g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL);

    for (guint i = 0; i < shapes->len; i++) {
        const DioLinks *links = &((DioShape *) shapes->pdata[i])->geometry;

        for (guint at = 0; at < links->length; at++) {
            DioGeometry *geometry = dio_links_target(links, at);
            gpointer other;

            if (!g_hash_table_lookup_extended(simpler, geometry, NULL, &other)) {
                g_autoptr(DioObject) made = DIO_OBJECT(make_simpler(chore, geometry, level));
                if (made)
                    dio_edit_adopt(self, made);
                other = made;
                g_hash_table_insert(simpler, dio_object_ref(geometry), other);
            }
            if (other && !dio_edit_replace(self, dio_links_at(links, at), other, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* Appends to @lod, which holds the original, those levels that are much simpler than the last. */
static gboolean add_levels(DioDocument *self, const Generating *chore, DioLod *lod, GError **error)
{
    const DioLinks *children = &lod->group.children;
    DioNode *original = dio_links_target(children, 0);
    g_autofree char *stem = g_strdup(dio_object_get_label(original));

    /* One copy takes in what proxies show, so that the levels share its state. */
    DioNode *holder = dio_edit_create(self, &dio_group_type);
    if (!dio_edit_link(self, holder, dio_group_children_field(), 0, copy_nodes(self, original),
                       error) ||
        !dio_edit_embed_below(self, &holder, 1, TRUE, NULL, error))
        return FALSE;

    for (gsize i = 0; i < (gsize) chore->plan.count; i++) {
        const double step = get_share(chore, i) / (i > 0 ? get_share(chore, i - 1) : 1);
        DioNode *copy = copy_nodes(self, dio_links_target(dio_node_get_children(holder), 0));
        g_autofree char *name = g_strdup_printf("%s_lod%u", stem, children->length);

        if (!simplify_below(self, chore, copy, i, error))
            return FALSE;
        if ((double) dio_node_count_triangles(copy) >=
            MAX(0.8, (1 + step) / 2) *
                (double) dio_node_count_triangles(dio_links_target(children, children->length - 1)))
            dio_edit_sweep(self, copy);
        else if (!dio_edit_set_named(self, copy, "name", &DIO_VALUE_STRING(name), error) ||
                 !dio_edit_link(self, lod, dio_group_children_field(), DIO_APPEND, copy, error))
            return FALSE;
    }
    dio_edit_sweep(self, holder);
    return dio_edit_spread_ranges(self, lod, error);
}

/* The LOD for @node, which is made once however often that is used. NULL on error. */
static DioLod *get_lod(DioDocument *self, const Generating *chore, DioNode *node, GHashTable *made,
                       GError **error)
{
    DioLod *lod = g_hash_table_lookup(made, node);
    if (lod)
        return lod;

    lod = dio_edit_create(self, &dio_lod_type);
    g_hash_table_insert(made, node, lod);
    return dio_edit_link(self, lod, dio_group_children_field(), 0, node, error) &&
                   add_levels(self, chore, lod, error)
               ? lod
               : NULL;
}

/* An exported mesh that has no name takes that of its Transform, which the LOD comes between. */
static gboolean keep_name(DioDocument *self, const DioPath *path, GError **error)
{
    DioNode *node = dio_path_get_node(path);
    const DioObject *parent = DIO_OBJECT(dio_path_get_node(path->parent));

    if (node->object.name || !parent->name || parent->type != &dio_transform_type ||
        !dio_object_is_a(node, &dio_shape_type) || dio_gltf_keeps(node, "name"))
        return TRUE;

    g_autoptr(GVariant) tree =
        dio_gltf_extend_kept(node, "name", g_variant_new_bytestring(parent->name));
    return dio_edit_set_named(self, node, "foreign-properties", &DIO_VALUE(TREE, .tree = tree),
                              error);
}

static int compare_objects(gconstpointer a, gconstpointer b)
{
    return dio_object_compare_ids(&a, &b);
}

static gboolean generate(DioDocument *self, Generating *chore, GError **error)
{
    const GPtrArray *paths = chore->paths;
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) results = dio_paths_new();

    for (guint i = 0; i < paths->len; i++) {
        /* A Transform that places one model stays above its levels, and moves them all. */
        DioPath *selected = paths->pdata[i];
        if (!dio_path_is_valid(selected))
            continue;

        const DioLinks *below = dio_node_get_children(dio_path_get_node(selected));
        g_autoptr(DioPath) path =
            dio_object_is_a(dio_path_get_node(selected), &dio_transform_type) && below->length == 1
                ? dio_path_new_child(selected, dio_links_at(below, 0))
                : dio_path_ref(selected);
        if (dio_object_is_a(dio_path_get_node(path), &dio_lod_type))
            continue;

        DioLod *lod = get_lod(self, chore, dio_path_get_node(path), made, error);
        if (!lod)
            return FALSE;

        const DioLinks *children = &lod->group.children;
        if (children->length < 2)
            continue;

        DioLink *link =
            keep_name(self, path, error) ? dio_edit_replace(self, path->link, lod, error) : NULL;
        if (!link)
            return FALSE;
        g_ptr_array_add(results, dio_path_new_child(path->parent, link));
        chore->triangles[0] += dio_node_count_triangles(dio_links_target(children, 0));
        chore->triangles[1] +=
            dio_node_count_triangles(dio_links_target(children, children->length - 1));
    }
    if (results->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("The selection has levels already, or too few triangles to simplify"));

    g_autoptr(GList) lods = g_list_sort(g_hash_table_get_values(made), compare_objects);
    for (const GList *lod = lods; lod; lod = lod->next) {
        const DioLinks *levels = dio_node_get_children(lod->data);

        if (levels->length > 1 &&
            !dio_edit_spread_lod(self, dio_links_target(levels, 0), lod->data, error))
            return FALSE;
        dio_edit_sweep(self, lod->data);
    }
    dio_selection_set(dio_document_get_selection(self), (DioPath **) results->pdata, results->len);
    return TRUE;
}

static gboolean apply(DioChore *chore, DioDocument *document, GError **error)
{
    Generating *self = (Generating *) chore;

    dio_document_begin(document, _("Generate Levels"));
    if (!dio_document_end(document, generate(document, self, error)))
        return FALSE;
    chore->outcome = g_strdup_printf(_("The levels go from %.0f triangles down to %.0f"),
                                     (double) self->triangles[0], (double) self->triangles[1]);
    return TRUE;
}

static void simplify_one(guint index, gpointer data)
{
    const Generating *self = data;
    Job *job = self->jobs->pdata[index / (guint) self->plan.count];
    const gsize level = index % (guint) self->plan.count;
    const double share = get_share(self, level);

    if (!g_cancellable_is_cancelled(self->cancellable))
        job->simpler[level] =
            dio_simplify_surface(job->source->surface, share, get_tolerance(share));
}

static gboolean work(DioChore *chore, GCancellable *cancellable, GError **error)
{
    Generating *self = (Generating *) chore;

    self->cancellable = cancellable;
    for (guint i = 0; i < self->jobs->len; i++)
        dio_geometry_get_surface(((Job *) self->jobs->pdata[i])->source);
    dio_parallel_for(self->jobs->len * (guint) self->plan.count, simplify_one, self);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static void job_free(gpointer data)
{
    Job *self = data;

    for (gsize i = 0; i < G_N_ELEMENTS(self->simpler); i++)
        g_clear_pointer(&self->simpler[i], dio_object_unref);
    dio_object_unref(self->source);
    g_free(self);
}

static void clear(DioChore *chore)
{
    Generating *self = (Generating *) chore;

    g_hash_table_unref(self->by_source);
    g_ptr_array_unref(self->jobs);
    g_ptr_array_unref(self->paths);
}

static void add_jobs(Generating *self, DioNode *node, GHashTable *seen)
{
    if (!g_hash_table_add(seen, node))
        return;

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        add_jobs(self, dio_links_target(children, i), seen);
    if (!dio_object_is_a(node, &dio_shape_type))
        return;
    for (guint i = 0; i < ((DioShape *) node)->geometry.length; i++) {
        DioGeometry *geometry = dio_links_target(&((DioShape *) node)->geometry, i);

        if (is_solid(geometry) || dio_geometry_get_rig(geometry) ||
            dio_surface_count_triangles(dio_geometry_get_surface(geometry)) <=
                DIO_FEWEST_TRIANGLES ||
            g_hash_table_contains(self->by_source, geometry))
            continue;
        Job *job = g_new0(Job, 1);
        job->source = dio_object_copy_values(geometry);
        g_ptr_array_add(self->jobs, job);
        g_hash_table_insert(self->by_source, job->source, job);
    }
}

DioChore *dio_generating_new(DioDocument *document, const GPtrArray *paths, DioLevelPlan plan,
                             GError **error)
{
    if (plan.count > 1 && plan.last >= plan.first) {
        dio_fail(error, DIO_ERROR_VALUE, _("The last level must keep less than the first"));
        return NULL;
    }

    GPtrArray *operands = dio_edit_get_operands(document, paths, error);
    if (!operands)
        return NULL;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Generating *self = g_new(Generating, 1);

    *self = (Generating){{work, apply, clear},
                         operands,
                         g_ptr_array_new_with_free_func(job_free),
                         g_hash_table_new(hash_values, have_equal_values),
                         plan};
    for (guint i = 0; i < operands->len; i++)
        add_jobs(self, dio_path_get_node(operands->pdata[i]), seen);
    return &self->chore;
}
