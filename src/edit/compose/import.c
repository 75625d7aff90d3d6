#include "edit/compose/import.h"

#include "edit/clipboard.h"
#include "edit/compose/lod.h"
#include "edit/compose/proxies.h"
#include "edit/compose/references.h"
#include "edit/geo/placed.h"
#include "edit/placement.h"
#include "formats/formats.h"
#include "scene/models.h"
#include "scene/nodes/lod.h"
#include "scene/walk/census.h"

#include <glib/gi18n-lib.h>

/* Between models, as a share of their mean size. */
#define GAP 0.4
/* Files read side by side, between steps of the progress. */
#define BATCH 8

typedef struct {
    char *path;
    DioVec3 scale, angles;
    DioScene *scene; /* owned; NULL if it could not be read */
    DioAabb box;     /* after scale and angles */
    int level;       /* -1 unless its name has one */
} Model;

/* What gets one place: a model, or the levels of one. */
typedef struct {
    char *name;
    GPtrArray *models;
    DioAabb box;
    DioVec3 place;
    gboolean is_placed; /* on Earth; `move` then leads from its world to its parent's space */
    DioMat4 move;
} Item;

struct DioImport {
    DioImportOptions options;
    GArray *models;
    DioResources *resources;
    DioScene *user; /* stands for the document, so that it cannot come to include itself */
    DioProblems *problems;
    gint progress;
    gboolean has_placed;
};

static void model_clear(gpointer self)
{
    g_free(((Model *) self)->path);
    g_clear_pointer(&((Model *) self)->scene, dio_object_unref);
}

DioImport *dio_import_new(DioDocument *document, DioImportOptions options)
{
    DioImport *self = g_atomic_rc_box_new0(DioImport);

    self->options = options;
    self->models = g_array_new(FALSE, FALSE, sizeof(Model));
    g_array_set_clear_func(self->models, model_clear);
    self->resources = dio_formats_new_resources();
    self->user = dio_scene_new_bare(NULL);
    self->user->file = g_strdup(dio_document_get_path(document));
    self->problems = dio_problems_new();
    return self;
}

DioImport *dio_import_ref(DioImport *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void import_clear(gpointer data)
{
    DioImport *self = data;

    dio_problems_free(self->problems);
    g_array_unref(self->models);
    dio_resources_unref(self->resources);
    dio_object_unref(self->user);
}

void dio_import_unref(DioImport *self)
{
    g_atomic_rc_box_release_full(self, import_clear);
}

DioUpAxis dio_import_get_assumed_axis(const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);

    return format ? format->up : DIO_UP_Z;
}

void dio_import_add(DioImport *self, const char *path, double unit, DioUpAxis up)
{
    /* By the assumed axis, and then the true one. */
    static const DioVec3 angles[DIO_UP_X][DIO_UP_X + 1] = {
        [DIO_UP_Z] = {[DIO_UP_Y] = {90, 0, 0}, [DIO_UP_X] = {0, -90, 0}},
        [DIO_UP_Y] = {[DIO_UP_Z] = {-90, 0, 0}, [DIO_UP_X] = {0, -90, 0}},
    };
    g_autofree char *located = dio_file_locate(path);
    const Model model = {g_canonicalize_filename(located ? located : path, NULL),
                         {unit, unit, unit},
                         angles[dio_import_get_assumed_axis(path)][up]};

    g_array_append_val(self->models, model);
}

static void get_matrix(const Model *model, DioMat4 *out)
{
    dio_mat4_compose(dio_vec3(0, 0, 0),
                     dio_rotation_to_quat(dio_rotation_from_angles(model->angles)), model->scale,
                     out);
}

/* Lines, points and text have only their sphere. */
static DioAabb measure(DioNode *node, const DioMat4 *matrix)
{
    const DioBound bound = dio_bound_transform(dio_node_get_bound(node), matrix);
    const double radius = MAX(bound.radius, 0);
    DioCensus census;

    dio_census_take(&census, node, matrix);
    if (!dio_aabb_is_empty(&census.box))
        return census.box;
    return (DioAabb){dio_vec3_sub(bound.center, dio_vec3(radius, radius, radius)),
                     dio_vec3_add(bound.center, dio_vec3(radius, radius, radius))};
}

static void load_model(DioImport *self, Model *model, GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    DioScene *scene =
        dio_resources_load_model(self->resources, model->path, self->user, cancellable, &error);
    DioMat4 matrix;

    if (scene && self->user->file && dio_scene_includes(scene, self->user->file))
        dio_fail(&error, DIO_ERROR_CYCLE,
                 _("%s shows this project, which would then include itself"), model->path);
    if (error) {
        dio_problems_add(self->problems, NULL, 0, NULL, "%s", error->message);
        return;
    }

    /* What is wrong with an object will be found again in the document, but not what is wrong with
     * the file. */
    for (guint i = 0; self->options.embed && i < dio_problems_count(scene->problems); i++) {
        const DioProblem *problem = dio_problems_get(scene->problems, i);
        /* A notice is of something that is kept, unless the reader has left things out. */
        if (problem->is_notice ? scene->incomplete && !problem->object
                               : problem->line > 0 || !problem->object)
            dio_problems_add(self->problems, model->path, problem->line, NULL, "%s",
                             problem->message);
    }
    dio_scene_update(scene, 0);
    get_matrix(model, &matrix);
    model->scene = dio_object_ref(scene);
    model->box = measure(dio_scene_get_root(scene), &matrix);
}

static void preload(DioImport *self, guint first, GCancellable *cancellable)
{
    const guint count = MIN(self->models->len - first, BATCH);
    DioNeed needs[BATCH];

    for (guint i = 0; i < count; i++)
        needs[i] = (DioNeed){&dio_model_kind, g_array_index(self->models, Model, first + i).path};
    dio_resources_read_ahead(self->resources, needs, count, cancellable);
}

gboolean dio_import_load(DioImport *self, GCancellable *cancellable, GError **error)
{
    for (guint i = 0; i < self->models->len && !g_cancellable_is_cancelled(cancellable); i++) {
        if (i % BATCH == 0)
            preload(self, i, cancellable);
        load_model(self, &g_array_index(self->models, Model, i), cancellable);
        g_atomic_int_inc(&self->progress);
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

guint dio_import_get_progress(DioImport *self)
{
    return g_atomic_int_get(&self->progress);
}

const DioProblems *dio_import_get_problems(DioImport *self)
{
    return self->problems;
}

static void item_free(gpointer data)
{
    Item *self = data;

    g_ptr_array_unref(self->models);
    g_free(self->name);
    g_free(self);
}

static int compare_levels(gconstpointer a, gconstpointer b)
{
    return (*(Model *const *) a)->level - (*(Model *const *) b)->level;
}

/* A folder's name has no extension to lose. */
static char *get_name(const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);

    return format && !format->index_name ? dio_file_get_stem(path) : dio_file_get_title(path);
}

static GPtrArray *make_items(DioImport *self)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
    g_autoptr(GHashTable) by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < self->models->len; i++) {
        Model *model = &g_array_index(self->models, Model, i);
        if (!model->scene)
            continue;

        g_autofree char *name = get_name(model->path), *folder = g_path_get_dirname(model->path);
        g_autofree char *stem =
            self->options.levels ? dio_lod_split_name(name, &model->level) : NULL;
        g_autofree char *key = stem ? g_build_filename(folder, stem, NULL) : NULL;
        Item *item = key ? g_hash_table_lookup(by_stem, key) : NULL;

        if (!item) {
            item = g_new(Item, 1);
            *item = (Item){g_strdup(stem ? stem : name), g_ptr_array_new(), DIO_AABB_EMPTY};
            g_ptr_array_add(items, item);
        }
        if (key)
            g_hash_table_insert(by_stem, g_steal_pointer(&key), item);
        g_ptr_array_add(item->models, model);
        g_ptr_array_sort(item->models, compare_levels);
        dio_aabb_add(&item->box, &model->box);
    }
    return items;
}

/* In rows that make about a square, centred on X, and behind whatever the parent already holds. */
static void lay_out(GPtrArray *items, DioNode *parent)
{
    const DioLinks *siblings = dio_node_get_children(parent);
    DioAabb taken = DIO_AABB_EMPTY, all = DIO_AABB_EMPTY;
    double gap = 0, area = 0, x = 0, y = 0, depth = 0;

    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        gap += GAP * (item->box.max.x - item->box.min.x + item->box.max.y - item->box.min.y) /
               (2 * items->len);
    }
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        area +=
            (item->box.max.x - item->box.min.x + gap) * (item->box.max.y - item->box.min.y + gap);
    }
    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        const DioVec3 size = dio_vec3_sub(item->box.max, item->box.min);

        if (x >= sqrt(area)) {
            y += depth + gap;
            x = depth = 0;
        }
        item->place = dio_vec3_sub(dio_vec3(x, y, 0), item->box.min);
        dio_aabb_add(&all, &(DioAabb){dio_vec3(x, y, 0), dio_vec3(x + size.x, y + size.y, 0)});
        x += size.x + gap;
        depth = MAX(depth, size.y);
    }

    for (guint i = 0; i < siblings->length; i++) {
        DioCensus census;
        dio_census_take(&census, dio_links_target(siblings, i), &dio_mat4_identity);
        dio_aabb_add(&taken, &census.box);
    }

    const DioVec3 shift =
        dio_aabb_is_empty(&taken)
            ? dio_vec3(-all.max.x / 2, -all.max.y / 2, 0)
            : dio_vec3(dio_aabb_center(&taken).x - all.max.x / 2, taken.max.y + gap, 0);

    /* Round figures, without the noise of the vertices' floats. */
    const double steps = gap > 0 ? pow(10, MAX(ceil(3 - log10(gap)), 0)) : 1;
    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        const DioVec3 place = dio_vec3_scale(dio_vec3_add(item->place, shift), steps);
        item->place = dio_vec3(round(place.x) / steps + 0.0, round(place.y) / steps + 0.0,
                               round(place.z) / steps + 0.0);
    }
}

static DioNode *make_content(DioImport *self, DioDocument *document, const Model *model)
{
    if (!self->options.embed)
        return dio_edit_create_proxy(document, model->path);

    DioNode *root = dio_edit_absorb(document, model->scene);
    g_autofree char *name = dio_file_get_title(model->path);
    if (!root->object.name)
        dio_edit_set_named(document, root, "name", &DIO_VALUE_STRING(name), NULL);
    return root;
}

static DioNode *make_levels(DioImport *self, DioDocument *document, const Item *item,
                            GError **error)
{
    DioLod *lod = dio_edit_create(document, &dio_lod_type);
    DioMat4 undo_first;

    get_matrix(item->models->pdata[0], &undo_first);
    dio_mat4_invert(&undo_first, &undo_first);
    for (guint i = 0; i < item->models->len; i++) {
        DioMat4 own;

        get_matrix(item->models->pdata[i], &own);
        dio_mat4_multiply(&undo_first, &own, &own);
        DioNode *level = dio_edit_premultiply(
            document, make_content(self, document, item->models->pdata[i]), FALSE, &own, error);
        if (!level ||
            !dio_edit_link(document, lod, dio_group_children_field(), DIO_APPEND, level, error))
            return NULL;
    }
    return dio_edit_spread_ranges(document, lod, error) ? DIO_NODE(lod) : NULL;
}

static gboolean move_node(DioDocument *document, DioTransform *place, const Item *item,
                          GError **error)
{
    DioMat4 matrix;

    get_matrix(item->models->pdata[0], &matrix);
    dio_mat4_multiply(&item->move, &matrix, &matrix);
    return dio_edit_set_matrix(document, place, &matrix, error);
}

static DioNode *make_node(DioImport *self, DioDocument *document, const Item *item, GError **error)
{
    const Model *first = item->models->pdata[0];
    DioTransform *place = dio_edit_create(document, &dio_transform_type);
    g_autofree char *name = dio_document_make_name(document, item->name);

    /* First, since the proxy of a folder would take the same name. */
    if (!dio_edit_set_named(document, place, "name", &DIO_VALUE_STRING(name), error))
        return NULL;

    DioNode *content = item->models->len > 1 ? make_levels(self, document, item, error)
                                             : make_content(self, document, first);
    if (content &&
        dio_edit_set_named(document, place, "translation", &DIO_VALUE(VEC3, .vec3 = item->place),
                           error) &&
        dio_edit_set_named(document, place, "rotation", &DIO_VALUE(VEC3, .vec3 = first->angles),
                           error) &&
        dio_edit_set_named(document, place, "scale", &DIO_VALUE(VEC3, .vec3 = first->scale),
                           error) &&
        (!item->is_placed || move_node(document, place, item, error)) &&
        dio_edit_link(document, place, dio_group_children_field(), 0, content, error))
        return DIO_NODE(place);
    return NULL;
}

/* Not the Transform of the model that was added last, whose unit the next would then inherit. */
DioPath *dio_import_find_parent(DioDocument *document, DioPath *at)
{
    g_autoptr(DioPath) insertion = dio_edit_get_insertion(document, at, NULL);
    DioPath *path = insertion;

    while (path->parent && dio_path_get_node(path)->object.type != &dio_group_type)
        path = path->parent;
    return dio_path_ref(path);
}

/* Finds where those go that know their place on Earth, and adds the rest to @loose. */
static gboolean place_items(DioImport *self, DioDocument *document, const DioPath *parent,
                            GPtrArray *items, GPtrArray *loose, GError **error)
{
    DioMat4 to_parent;

    dio_path_get_inner_world(parent, NULL, &to_parent);
    if (!dio_mat4_invert(&to_parent, &to_parent))
        to_parent = dio_mat4_identity;
    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        const Model *model = item->models->pdata[0];
        g_autoptr(GError) refusal = NULL;

        if (dio_scene_is_placed(model->scene)) {
            if (!dio_edit_take_place(document, model->scene, error))
                return FALSE;
            item->is_placed = dio_document_find_move(document, model->scene, &item->move, &refusal);
        }
        if (refusal)
            dio_problems_add(self->problems, model->path, 0, NULL, "%s", refusal->message);
        if (item->is_placed)
            dio_mat4_multiply(&to_parent, &item->move, &item->move);
        else
            g_ptr_array_add(loose, item);
        self->has_placed |= item->is_placed;
    }
    return TRUE;
}

gboolean dio_import_has_placed(const DioImport *self)
{
    return self->has_placed;
}

static gboolean add_items(DioImport *self, DioDocument *document, DioPath *at, GPtrArray *items,
                          GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    g_autoptr(DioPath) parent = dio_import_find_parent(document, at);
    DioResources *resources = dio_document_get_scene(document)->resources;
    g_autoptr(GPtrArray) loose = g_ptr_array_new();

    if (!place_items(self, document, parent, items, loose, error))
        return FALSE;
    if (self->options.lay_out && loose->len > 0)
        lay_out(loose, dio_path_get_node(parent));
    /* Of an embedded model, only what it refers to is still wanted. */
    for (guint i = 0; self->options.embed && i < self->models->len; i++)
        dio_resources_forget_scene(self->resources, g_array_index(self->models, Model, i).path);
    dio_resources_merge(resources, self->resources);
    for (guint i = 0; i < items->len; i++) {
        DioNode *node = make_node(self, document, items->pdata[i], error);

        g_ptr_array_add(links,
                        node ? dio_edit_link(document, dio_path_get_node(parent),
                                             dio_group_children_field(), DIO_APPEND, node, error)
                             : NULL);
        if (!links->pdata[i])
            return FALSE;
    }
    dio_edit_select_links(document, parent, links);
    return TRUE;
}

gboolean dio_import_apply(DioImport *self, DioDocument *document, DioPath *at, GError **error)
{
    g_autoptr(GPtrArray) items = make_items(self);

    if (items->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED, _("No model could be read"));
    dio_document_begin(document,
                       g_dngettext(GETTEXT_PACKAGE, "Add Model", "Add Models", items->len));
    return dio_document_end(document, add_items(self, document, at, items, error));
}

void dio_import_list_models(const char *path, GPtrArray *paths)
{
    g_autofree char *located = dio_file_locate(path);
    const gboolean is_file = located && !g_file_test(located, G_FILE_TEST_IS_DIR);
    g_autoptr(GDir) folder = is_file ? NULL : g_dir_open(path, 0, NULL);
    const guint n_before = paths->len;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (name[0] != '.' && dio_path_is_model(name))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
    /* Without its metadata, a survey is only a guess, and models that lie there come first. */
    if (located && paths->len == n_before)
        g_ptr_array_add(paths, g_steal_pointer(&located));
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return dio_compare_paths(*(char *const *) a, *(char *const *) b);
}

void dio_import_sort_models(GPtrArray *paths)
{
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = paths->len; i-- > 1;) {
        if (strcmp(paths->pdata[i], paths->pdata[i - 1]) == 0)
            g_ptr_array_remove_index(paths, i);
    }
}
