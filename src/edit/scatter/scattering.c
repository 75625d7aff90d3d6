/* Sets up a Scatter in one step. */
#include "edit/operations/operation.h"
#include "edit/placement.h"
#include "edit/query.h"
#include "scene/course/course.h"
#include "scene/scatter/scatter.h"

#include <glib/gi18n-lib.h>

/* Among the targets, one that is this many times as large as any other is the ground. */
#define GROUND_RATIO 3
/* Of a suggested rectangle, in radii of a model for each copy along a side. */
#define ROOM 2.5

/* Each but the first two sets the Scatter's field of its name. */
typedef struct {
    DioObject object;
    char *surface, *path;
    gint32 count;
    double spacing;
    gint32 seed;
    double turn;
    DioVec2 scale_range;
    double align, offset;
    gboolean both_sides;
    DioVec2 size;
} Scattering;

/* What the targets stand for. The nodes are borrowed. */
typedef struct {
    DioNode *surface, *course;
    GPtrArray *models; /* of DioPath; owned */
} Cast;

static void cast_clear(Cast *self)
{
    g_clear_pointer(&self->models, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cast, cast_clear)

/* @node, or what it does nothing but place. */
static DioNode *find_content(DioNode *node)
{
    while (dio_object_is_a(node, &dio_transform_type) && dio_node_get_main_child(node))
        node = dio_node_get_main_child(node);
    return node;
}

static double get_radius(const DioPath *path)
{
    return dio_path_get_bound(path, NULL).radius;
}

static void take_ground(Cast *self)
{
    guint largest = 0;
    double most = 0, next = 0;

    for (guint i = 0; i < self->models->len; i++) {
        const double radius = get_radius(self->models->pdata[i]);

        next = MAX(next, MIN(most, radius));
        largest = radius > most ? i : largest;
        most = MAX(most, radius);
    }
    if (self->models->len < 2 || !(most > GROUND_RATIO * next))
        return;
    self->surface = dio_path_get_node(self->models->pdata[largest]);
    g_ptr_array_remove_index(self->models, largest);
}

/* Completes @self, whose nodes are those that were named, from the targets. */
static void sort_targets(Cast *self, const DioTargets *targets)
{
    self->models = dio_paths_new();
    for (guint i = 0; i < targets->paths->len; i++) {
        DioPath *path = targets->paths->pdata[i], *placed = dio_path_find_transform(path);
        DioNode *content = find_content(dio_path_get_node(path));

        if (dio_object_is_a(content, &dio_course_type))
            self->course = self->course ? self->course : content;
        else if (content != find_content(self->surface))
            g_ptr_array_add(self->models, dio_path_ref(placed && placed->parent ? placed : path));
    }
    if (!self->surface)
        take_ground(self);
}

static void suggest(const DioTargets *targets, gpointer arguments)
{
    Scattering *self = arguments;
    g_auto(Cast) cast = {0};
    double radius = 0;

    sort_targets(&cast, targets);
    for (guint i = 0; i < cast.models->len; i++)
        radius = MAX(radius, get_radius(cast.models->pdata[i]));
    if (radius > 0) {
        const double side = MIN(ceil(radius * ROOM * sqrt(self->count)), 1e9);
        self->size = (DioVec2){side, side};
    }
    if (cast.surface)
        dio_object_set_named(self, "surface", &DIO_VALUE_STRING(cast.surface->object.id));
    if (!cast.course)
        return;

    /* What stands along a road is as a rule made in a factory. */
    dio_object_set_named(self, "path", &DIO_VALUE_STRING(cast.course->object.id));
    self->count = 20;
    self->turn = 0;
    self->scale_range = (DioVec2){1, 1};
}

/* *@out stays NULL for an empty @name. */
static gboolean find_named(DioDocument *document, const char *name, const DioType *type,
                           DioNode **out, GError **error)
{
    if (!name || !*name)
        return TRUE;

    g_autoptr(GPtrArray) found = dio_query_find(dio_document_get_scene(document), name, error);
    if (!found)
        return FALSE;
    if (found->len > 1)
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” matches more than one object"), name);
    *out = dio_object_is_a(found->pdata[0], type) ? found->pdata[0] : find_content(found->pdata[0]);
    return dio_object_is_a(*out, type) ||
           dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is of type %s, and not %s"), name,
                    DIO_OBJECT(found->pdata[0])->type->name, type->name);
}

static gboolean tie(DioDocument *document, DioNode *scatter, const char *field, DioNode *target,
                    GError **error)
{
    return !target || dio_edit_link(document, scatter, dio_object_find_field(scatter, field), 0,
                                    target, error);
}

static gboolean set_up(DioDocument *document, DioNode *scatter, const Scattering *self,
                       GError **error)
{
    const DioLinks *models = dio_node_get_children(scatter);
    g_autofree char *wish =
        models->length > 1
            ? g_strdup(_(scatter->object.type->label))
            : g_strdup_printf(_("Scattered %s"), dio_object_get_label(dio_links_target(models, 0)));
    g_autofree char *name = dio_document_make_name(document, wish);
    DioValue value;

    for (const DioField *field = self->object.type->fields; field->name; field++) {
        dio_object_peek_authored(self, field, &value);
        if (!field->target && !dio_edit_set_named(document, scatter, field->name, &value, error))
            return FALSE;
    }
    return dio_edit_set_named(document, scatter, "name", &DIO_VALUE_STRING(name), error);
}

/* What would be a problem of the new Scatter is a reason not to make it. */
static gboolean check(DioNode *scatter, GError **error)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    dio_object_check(scatter, problems);
    return dio_problems_count(problems) == 0 ||
           dio_fail(error, DIO_ERROR_REFUSED, "%s", dio_problems_get(problems, 0)->message);
}

static gboolean run(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                    GError **error)
{
    const Scattering *self = arguments;
    DioDocument *document = targets->document;
    g_auto(Cast) cast = {0};

    if (!find_named(document, self->surface, &dio_node_type, &cast.surface, error) ||
        !find_named(document, self->path, &dio_course_type, &cast.course, error))
        return FALSE;
    sort_targets(&cast, targets);
    if (cast.models->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("Select what is to be scattered, besides the surface or path"));

    g_autoptr(DioPath) path = dio_edit_wrap(document, cast.models, &dio_scatter_type, error);
    DioNode *scatter = path ? dio_path_get_node(path) : NULL;
    return scatter && set_up(document, scatter, self, error) &&
           tie(document, scatter, "surface", cast.surface, error) &&
           tie(document, scatter, "path", cast.course, error) && check(scatter, error);
}

const DioOperation dio_scatter_operation = {
    .name = "scatter",
    .label = N_("Scatter"),
    .description =
        N_("Places the nodes many times over a surface, over a rectangle or along a path"),
    .parameters = DIO_PARAMETERS(
        Scattering,
        {DIO_FIELD("surface", STRING, Scattering, surface), .label = N_("Surface"),
         .tooltip = N_("The node to stand on; without it, a target that is by far the largest"),
         .target = &dio_node_type},
        {DIO_FIELD("path", STRING, Scattering, path), .label = N_("Path"),
         .tooltip = N_("The curve to stand along; without it, any that is among the targets"),
         .target = &dio_course_type},
        DIO_SCATTER_AMOUNT_FIELDS(Scattering), DIO_SCATTER_VARIETY_FIELDS(Scattering),
        DIO_SCATTER_ROW_FIELDS(Scattering), DIO_SCATTER_SIZE_FIELD(Scattering)),
    .title = N_("Scatter"),
    .verb = N_("_Scatter"),
    .suggest = suggest,
    .least = 1,
    .run = run,
    .previews = TRUE,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_PLACING, .label = N_("Scatter…"), .icon = "dio-scatter-symbolic",
         .hint = N_("Select a model, and the ground or a path")},
        {DIO_MENU_ADD_GROUPS, "add-scatter", N_("Scatter of the Selection…"),
         .icon = "dio-scatter-symbolic", .hint = N_("Select a model, and the ground or a path")}),
};
