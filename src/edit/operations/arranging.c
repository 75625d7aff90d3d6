/* The operations that lay nodes out by their boxes. */
#include "edit/operations/operation.h"
#include "edit/placement.h"
#include "edit/transform/arrange.h"

#include <glib/gi18n-lib.h>

#define MAX_SPACING 1e6

static const DioChoice axes[] = {{"x", N_("X")}, {"y", N_("Y")}, {"z", N_("Z")}, {NULL}};

/* In the order of DioEdge. */
static const DioChoice edges[] = {
    {"min", N_("Lowest")},
    {"center", N_("Centre")},
    {"max", N_("Highest")},
    {NULL},
};

/* Without a window, the finest levels count, as seen from the front. The result may borrow @view.
 */
static DioStage get_stage(const DioTargets *targets, DioView *view)
{
    if (targets->stage)
        return *targets->stage;
    dio_view_init(view, dio_vec3(0, -10, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 1280, 720);
    return (DioStage){
        .scene = dio_document_get_scene(targets->document), .view = view, .force_lod = TRUE};
}

static gboolean drop_to_surface(const DioTargets *targets, gconstpointer arguments,
                                DioOutcome *outcome, GError **error)
{
    DioView view;
    const DioStage stage = get_stage(targets, &view);

    return dio_edit_drop_to_surface(targets->document, targets->paths, &stage, error);
}

const DioOperation dio_drop_to_surface_operation = {
    .name = "drop-to-surface",
    .label = N_("Drop to Surface"),
    .description = N_("Rests each node on what is below it, or else on the ground"),
    .least = 1,
    .run = drop_to_surface,
    .items = DIO_MENU_ITEMS({DIO_MENU_PLACING, .shortcut = "End"}),
};

typedef struct {
    DioObject object;
    gint32 counts[3];
    double spacings[3];
    gboolean instances, grouped;
} Repeating;

/* A quarter more than @size, to two figures. */
static double suggest_spacing(double size)
{
    if (!(size > 1e-3))
        return 1;

    const double unit = pow(10, floor(log10(size * 1.25)) - 1);
    return MIN(ceil(size * 1.25 / unit - 1e-6) * unit, MAX_SPACING);
}

static void suggest_spacings(const DioTargets *targets, gpointer arguments)
{
    DioView view;
    const DioStage stage = get_stage(targets, &view);
    const DioAabb box = dio_paths_get_box(targets->paths, &stage);
    double *spacings = ((Repeating *) arguments)->spacings;

    spacings[0] = suggest_spacing(box.max.x - box.min.x);
    spacings[1] = suggest_spacing(box.max.y - box.min.y);
    spacings[2] = suggest_spacing(box.max.z - box.min.z);
}

/* Puts what is selected in a group that is named after @model. */
static gboolean gather(DioDocument *document, const char *model, GError **error)
{
    g_autoptr(DioPath) group =
        dio_edit_wrap(document, dio_document_get_selected(document), &dio_group_type, error);
    g_autofree char *wish = g_strdup_printf(_("Repeated %s"), model);
    g_autofree char *name = dio_document_make_name(document, wish);

    return group && dio_edit_set_named(document, dio_path_get_node(group), "name",
                                       &DIO_VALUE_STRING(name), error);
}

static gboolean repeat(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                       GError **error)
{
    const Repeating *self = arguments;
    DioView view;
    const DioStage stage = get_stage(targets, &view);
    const DioRepeat grid = {
        {self->counts[0], self->counts[1], self->counts[2]},
        {self->spacings[0], self->spacings[1], self->spacings[2]},
        self->instances,
    };
    g_autofree char *model =
        g_strdup(dio_object_get_label(dio_path_get_node(dio_paths_get_primary(targets->paths))));

    return dio_edit_repeat(targets->document, targets->paths, &stage, &grid, error) &&
           (!self->grouped || gather(targets->document, model, error));
}

const DioOperation dio_repeat_operation = {
    .name = "repeat",
    .label = N_("Repeat Nodes"),
    .description = N_("Makes a row or grid of the nodes"),
    .parameters = DIO_PARAMETERS(
        Repeating,
        {DIO_FIELD("count-x", INT, Repeating, counts[0]), .label = N_("Count along X"),
         .tooltip = N_("How many there will be, the original included"), .initial = {3},
         .hard = {1, DIO_MAX_REPEATS}},
        {DIO_FIELD("spacing-x", DOUBLE, Repeating, spacings[0]), .label = N_("Spacing along X"),
         .tooltip = N_("From each one to the next"), .unit = DIO_UNIT_METRES, .initial = {1},
         .hard = {-MAX_SPACING, MAX_SPACING}},
        {DIO_FIELD("count-y", INT, Repeating, counts[1]), .label = N_("Count along Y"),
         .tooltip = N_("How many there will be, the original included"), .initial = {1},
         .hard = {1, DIO_MAX_REPEATS}},
        {DIO_FIELD("spacing-y", DOUBLE, Repeating, spacings[1]), .label = N_("Spacing along Y"),
         .tooltip = N_("From each one to the next"), .unit = DIO_UNIT_METRES, .initial = {1},
         .hard = {-MAX_SPACING, MAX_SPACING}},
        {DIO_FIELD("count-z", INT, Repeating, counts[2]), .label = N_("Count along Z"),
         .tooltip = N_("How many there will be, the original included"), .initial = {1},
         .hard = {1, DIO_MAX_REPEATS}},
        {DIO_FIELD("spacing-z", DOUBLE, Repeating, spacings[2]), .label = N_("Spacing along Z"),
         .tooltip = N_("From each one to the next"), .unit = DIO_UNIT_METRES, .initial = {1},
         .hard = {-MAX_SPACING, MAX_SPACING}},
        {DIO_FIELD("instances", BOOL, Repeating, instances),
         .label = N_("Share the contents, so that editing one changes all"),
         .tooltip = N_("Whether they are instances, and not copies"), .initial = {TRUE}},
        {DIO_FIELD("group", BOOL, Repeating, grouped), .label = N_("In a Group"),
         .tooltip = N_("Whether they become one row of the tree"), .initial = {TRUE}}),
    .title = N_("Repeat in a Row or Grid"),
    .verb = N_("_Repeat"),
    .suggest = suggest_spacings,
    .least = 1,
    .run = repeat,
    .previews = TRUE,
    .items = DIO_MENU_ITEMS({DIO_MENU_PLACING, .label = N_("Repeat…")}),
};

typedef struct {
    DioObject object;
    gint32 axis, edge;
} Lining;

static gboolean place_pivot(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    DioView view;
    const DioStage stage = get_stage(targets, &view);

    return dio_edit_place_pivot(targets->document, targets->paths, &stage,
                                ((const Lining *) arguments)->edge, error);
}

const DioOperation dio_place_pivot_operation = {
    .name = "place-pivot",
    .label = N_("Move Pivot"),
    .description = N_("Puts each node’s pivot in the middle of its box, at some height"),
    .parameters =
        DIO_PARAMETERS(Lining, {DIO_FIELD("edge", ENUM, Lining, edge), .label = N_("Edge"),
                                .tooltip = N_("Which part of each box counts"), .choices = edges,
                                .initial = {DIO_EDGE_CENTER}}),
    .least = 1,
    .run = place_pivot,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_PIVOT, "pivot-to-center", N_("Pivot to Centre"), .arguments = "edge=center"},
        {DIO_MENU_PIVOT, "pivot-to-base", N_("Pivot to Base"), .arguments = "edge=min"},
        {DIO_MENU_PIVOT, "pivot-to-top", N_("Pivot to Top"), .arguments = "edge=max"}),
};

static gboolean align(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    const Lining *self = arguments;
    DioView view;
    const DioStage stage = get_stage(targets, &view);

    return dio_edit_align(targets->document, targets->paths, &stage, self->axis, self->edge, error);
}

const DioOperation dio_align_operation = {
    .name = "align",
    .label = N_("Align"),
    .description = N_("Lines the nodes’ boxes up along an axis"),
    .parameters = DIO_PARAMETERS(Lining,
                                 {DIO_FIELD("axis", ENUM, Lining, axis), .label = N_("Axis"),
                                  .tooltip = N_("The axis of the world"), .choices = axes},
                                 {DIO_FIELD("edge", ENUM, Lining, edge), .label = N_("Edge"),
                                  .tooltip = N_("Which part of each box counts"), .choices = edges,
                                  .initial = {DIO_EDGE_CENTER}}),
    .least = 2,
    .run = align,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_ALIGN_X, "align-x-min", N_("Align Left (−X)"), .arguments = "axis=x edge=min"},
        {DIO_MENU_ALIGN_X, "align-x-center", N_("Align Centres in X"),
         .arguments = "axis=x edge=center"},
        {DIO_MENU_ALIGN_X, "align-x-max", N_("Align Right (+X)"), .arguments = "axis=x edge=max"},
        {DIO_MENU_ALIGN_Y, "align-y-min", N_("Align Front (−Y)"), .arguments = "axis=y edge=min"},
        {DIO_MENU_ALIGN_Y, "align-y-center", N_("Align Centres in Y"),
         .arguments = "axis=y edge=center"},
        {DIO_MENU_ALIGN_Y, "align-y-max", N_("Align Back (+Y)"), .arguments = "axis=y edge=max"},
        {DIO_MENU_ALIGN_Z, "align-z-min", N_("Align Bottom (−Z)"), .arguments = "axis=z edge=min"},
        {DIO_MENU_ALIGN_Z, "align-z-center", N_("Align Centres in Z"),
         .arguments = "axis=z edge=center"},
        {DIO_MENU_ALIGN_Z, "align-z-max", N_("Align Top (+Z)"), .arguments = "axis=z edge=max"}),
};

static gboolean distribute(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    DioView view;
    const DioStage stage = get_stage(targets, &view);

    return dio_edit_distribute(targets->document, targets->paths, &stage,
                               ((const Lining *) arguments)->axis, error);
}

const DioOperation dio_distribute_operation = {
    .name = "distribute",
    .label = N_("Distribute"),
    .description = N_("Makes the gaps between the nodes equal; the outermost two stay"),
    .parameters =
        DIO_PARAMETERS(Lining, {DIO_FIELD("axis", ENUM, Lining, axis), .label = N_("Axis"),
                                .tooltip = N_("The axis of the world"), .choices = axes}),
    .least = 3,
    .run = distribute,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_DISTRIBUTE, "distribute-x", N_("Distribute Along X"), .arguments = "axis=x"},
        {DIO_MENU_DISTRIBUTE, "distribute-y", N_("Distribute Along Y"), .arguments = "axis=y"},
        {DIO_MENU_DISTRIBUTE, "distribute-z", N_("Distribute Along Z"), .arguments = "axis=z"}),
};
