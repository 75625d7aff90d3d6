/* The operations that set up light points. */
#include "edit/operations/operation.h"
#include "edit/structure.h"
#include "scene/course/course.h"
#include "scene/sim/light-points.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    double spacing, width;
    DioColor color;
} Placing;

/* About twenty lights, a round number of metres apart. */
static void suggest_spacing(const DioTargets *targets, gpointer arguments)
{
    g_autoptr(GPtrArray) courses = dio_targets_list_objects(targets);
    const double step = dio_spline_get_length(dio_course_get_spline(courses->pdata[0])) / 20;
    const double unit = pow(10, floor(log10(step)));

    if (step > 0.01 && step < 1e6)
        ((Placing *) arguments)->spacing = round(step / unit) * unit;
}

static gboolean add_row(DioDocument *document, DioPath *path, gpointer course,
                        const Placing *placing, double right, GPtrArray *made, GError **error)
{
    g_autoptr(DioObject) object = dio_object_new(&dio_light_points_type);
    DioLightPoints *lights = (DioLightPoints *) object;
    DioNode *node = &lights->node;

    object->name = dio_document_make_name(document, right > 0   ? _("Right Lights")
                                                    : right < 0 ? _("Left Lights")
                                                                : _(dio_light_points_type.label));
    lights->spacing = placing->spacing;
    lights->offset.x = right;
    lights->shared.color = placing->color;
    if (!dio_edit_add_nodes(document, path, &node, 1, error))
        return FALSE;
    g_ptr_array_add(made,
                    dio_path_ref(dio_selection_get_primary(dio_document_get_selection(document))));
    return dio_edit_link(document, lights, dio_object_find_field(lights, "path"), 0, course,
                         error) != NULL;
}

static gboolean place_lights(const DioTargets *targets, gconstpointer arguments,
                             DioOutcome *outcome, GError **error)
{
    const Placing *self = arguments;
    g_autoptr(GPtrArray) made = dio_paths_new();
    const guint n_paths = targets->paths->len;

    /* The lights of a path that is in no tree go in the root. */
    for (guint i = 0; i < n_paths + (targets->others ? targets->others->len : 0); i++) {
        DioPath *at = i < n_paths ? targets->paths->pdata[i] : NULL;
        gpointer course = at ? dio_path_get_node(at) : targets->others->pdata[i - n_paths];

        for (guint row = 0; row < (self->width > 0 ? 2 : 1); row++)
            if (!add_row(targets->document, at, course, self, (0.5 - row) * self->width, made,
                         error))
                return FALSE;
    }
    dio_selection_take(dio_document_get_selection(targets->document), g_steal_pointer(&made));
    return TRUE;
}

const DioOperation dio_place_lights_operation = {
    .name = "place-lights",
    .label = N_("Place Lights Along Path"),
    .description = N_("Adds light points that stand along each path, and follow it"),
    .parameters = DIO_PARAMETERS(
        Placing,
        {DIO_FIELD("spacing", DOUBLE, Placing, spacing), .label = N_("Spacing"), .initial = {1},
         .tooltip = N_("From one light to the next"), .unit = DIO_UNIT_METRES, .hard = {0.001, 1e9},
         .soft = {0.1, 100}},
        {DIO_FIELD("width", DOUBLE, Placing, width), .label = N_("Width"), .unit = DIO_UNIT_METRES,
         .tooltip = N_("Above 0, there are two rows this far apart, as at a runway’s edges"),
         .hard = {0, 1e9}, .soft = {0, 60}},
        {DIO_FIELD("color", COLOR, Placing, color), .label = N_("Colour"),
         .tooltip = N_("The colour of the lights"), .initial = {1, 1, 1, 1}}),
    .title = N_("Place Lights Along Path"),
    .verb = N_("_Place"),
    .takes = &dio_course_type,
    .least = 1,
    .suggest = suggest_spacing,
    .run = place_lights,
    .items = DIO_MENU_ITEMS({DIO_MENU_PLACING, .label = N_("Place Lights Along Path…"),
                             .icon = "dio-light-points-symbolic"}),
};

typedef struct {
    DioObject object;
    double period, flash;
    gboolean runs;
} Blinking;

static gboolean blink_one(DioDocument *document, DioLightPoints *lights, const Blinking *self,
                          GError **error)
{
    static const char *const replaced[] = {"pulse-colors", "pulses", "each-pulses", "each-phase"};
    const double times[] = {self->flash, round((self->period - self->flash) * 1e9) / 1e9};
    g_autoptr(GBytes) pulses = g_bytes_new(times, sizeof times);
    gsize count;

    for (guint i = 0; i < G_N_ELEMENTS(replaced); i++) {
        const DioField *field = dio_object_find_field(lights, replaced[i]);
        DioValue value;

        dio_object_peek_default(lights, field, &value);
        if (!dio_edit_set(document, lights, field, &value, error))
            return FALSE;
    }
    dio_node_get_class(&lights->node)->follow(&lights->node);
    dio_light_points_get_places(lights, &count);

    const double step = self->runs && count > 1 ? self->period / (double) count : 0;
    return dio_edit_set_named(document, lights, "pulse-times", &DIO_VALUE_ARRAY(DOUBLE, pulses),
                              error) &&
           dio_edit_set_named(document, lights, "phase-step", &DIO_VALUE(DOUBLE, .number = step),
                              error);
}

static gboolean blink(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    const Blinking *self = arguments;
    g_autoptr(GPtrArray) nodes = dio_targets_list_objects(targets);

    if (self->flash >= self->period)
        return dio_fail(error, DIO_ERROR_REFUSED, _("The flash must be shorter than the period"));
    for (guint i = 0; i < nodes->len; i++)
        if (!blink_one(targets->document, nodes->pdata[i], self, error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_blink_operation = {
    .name = "blink",
    .label = N_("Blink"),
    .description = N_("Makes light points flash, together or one after another"),
    .parameters = DIO_PARAMETERS(
        Blinking,
        {DIO_FIELD("period", DOUBLE, Blinking, period), .label = N_("Period"), .initial = {1},
         .tooltip = N_("From one flash of a light to its next"), .unit = DIO_UNIT_SECONDS,
         .hard = {0.001, 1e6}, .soft = {0.1, 10}},
        {DIO_FIELD("flash", DOUBLE, Blinking, flash), .label = N_("Flash"), .initial = {0.1},
         .tooltip = N_("How long a light is on"), .unit = DIO_UNIT_SECONDS, .hard = {0.001, 1e6},
         .soft = {0.01, 2}},
        {DIO_FIELD("runs", BOOL, Blinking, runs), .label = N_("Runs Along"),
         .tooltip = N_("The flash runs from the first light to the last, once in each period")}),
    .title = N_("Blink"),
    .verb = N_("_Blink"),
    .takes = &dio_light_points_type,
    .least = 1,
    .run = blink,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_KEYS, .label = N_("Blink Lights…"), .icon = "dio-light-points-symbolic"}),
};
