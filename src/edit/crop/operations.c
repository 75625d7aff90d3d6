#include "edit/crop/crop-edit.h"
#include "edit/operations/operation.h"
#include "scene/geo/place.h"

#include <glib/gi18n-lib.h>

typedef enum { IN_SCENE, IN_SYSTEM } Coordinates;

typedef struct {
    DioObject object;
    GBytes *corners; /* DioVec2 */
    DioVec2 heights;
    double angle;
    gint32 keep, coordinates;
} Cropping;

static const DioChoice coordinate_choices[] = {
    {"scene", N_("The Scene’s")}, {"system", N_("Its Coordinate System’s")}, {0}};

/* Takes the corners and the heights from the scene's system to its world. The corners' own heights
 * are in the world already. */
static gboolean leave_system(const DioScene *scene, DioVec3 *corners, gsize count, DioVec2 *heights,
                             GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(DioPlace) place = dio_place_new_for_context(dio_scene_get_context(scene), &failure);
    DioVec3 middle, bottom, top;

    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (!place)
        return dio_fail(error, DIO_ERROR_REFUSED, _("The scene has no coordinate system"));

    gboolean is_known =
        dio_place_to_system(place, dio_scene_get_root(scene)->bound.center, &middle) &&
        dio_place_from_system(place, dio_vec3(middle.x, middle.y, heights->x), &bottom) &&
        dio_place_from_system(place, dio_vec3(middle.x, middle.y, heights->y), &top);
    for (gsize i = 0; is_known && i < count; i++)
        is_known = dio_place_from_system(place, dio_vec3(corners[i].x, corners[i].y, middle.z),
                                         &corners[i]);
    if (!is_known)
        return dio_fail(error, DIO_ERROR_VALUE, _("A corner is outside what “%s” can express"),
                        dio_place_get_name(place));
    *heights = (DioVec2){bottom.z, top.z};
    return TRUE;
}

static gboolean crop(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                     GError **error)
{
    const Cropping *given = arguments;
    DioScene *scene = dio_document_get_scene(targets->document);
    const double level = dio_node_get_bound(dio_scene_get_root(scene)).center.z;
    gsize count;
    const DioVec2 *plan_corners = dio_bytes_elements(given->corners, sizeof *plan_corners, &count);
    g_autofree DioVec3 *corners = g_new(DioVec3, count);
    DioCropPlan plan = {corners, (guint) count, given->heights, (DioCropKeep) given->keep,
                        given->angle};

    for (gsize i = 0; i < count; i++)
        corners[i] = dio_vec3(plan_corners[i].x, plan_corners[i].y, level);
    if ((given->coordinates == IN_SYSTEM &&
         !leave_system(scene, corners, count, &plan.heights, error)) ||
        !dio_edit_crop(targets->document, targets->paths, &plan, error))
        return FALSE;

    /* Most likely the corners are in other coordinates than was said. */
    const DioStage stage = {scene, .shows_hidden = TRUE};
    const DioAabb left = dio_stage_get_box(
        &stage, dio_selection_get_primary(dio_document_get_selection(targets->document)), FALSE);
    if (dio_aabb_is_empty(&left))
        outcome->message = g_strdup(_("The Crop leaves nothing"));
    return TRUE;
}

const DioOperation dio_crop_operation = {
    .name = "crop",
    .label = N_("Crop"),
    .description = N_("Puts the nodes, or for the root the whole scene, in a Crop"),
    .parameters = DIO_PARAMETERS(
        Cropping,
        {DIO_FIELD("corners", VEC2, Cropping, corners), .label = N_("Corners"),
         .tooltip = N_("Seen from above: two opposite corners of a box, or those of a polygon"),
         .flags = DIO_FIELD_MULTI | DIO_FIELD_REQUIRED},
        {DIO_FIELD("heights", VEC2, Cropping, heights), .label = N_("Heights"),
         .tooltip = N_("The bottom and the top; equal ones take every height"),
         .keys = dio_range_components},
        {DIO_FIELD("angle", DOUBLE, Cropping, angle), .label = N_("Angle"),
         .tooltip = N_("How far the box is turned about Z"), .unit = DIO_UNIT_DEGREES},
        {DIO_FIELD("keep", ENUM, Cropping, keep), .label = N_("Keep"),
         .tooltip = N_("The side that shows"), .choices = dio_crop_keep_choices},
        {DIO_FIELD("coordinates", ENUM, Cropping, coordinates), .label = N_("Coordinates"),
         .tooltip = N_("What the corners and heights are given in"),
         .choices = coordinate_choices}),
    .run = crop,
};
