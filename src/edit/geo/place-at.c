/* Puts nodes at coordinates. */
#include "edit/operations/operation.h"
#include "edit/transform/poser.h"
#include "scene/geo/coordinates.h"
#include "scene/paging/pager.h"
#include "scene/pick/pick.h"

#include <glib/gi18n-lib.h>

/* Metres across the view that brings in the tiles under a point. */
#define COLUMN_WIDTH 0.01
/* Pixels across the view that a paged model is measured in. */
#define GLANCE_SIDE 256

typedef struct {
    DioObject object;
    char *coordinates;
    gint32 kind; /* DioCoordinatesKind */
    gboolean rests;
} Placing;

static const DioChoice kinds[] = {
    {"automatic", N_("Automatic")},
    {"system", N_("The Scene’s System")},
    {"degrees", N_("Latitude and Longitude")},
    {NULL},
};

static DioContext *get_context(const DioTargets *targets)
{
    return dio_scene_get_context(dio_document_get_scene(targets->document));
}

static gboolean has_system(const DioTargets *targets, GError **error)
{
    const char *crs = get_context(targets)->crs;

    return (crs && *crs) ||
           dio_fail(error, DIO_ERROR_REFUSED,
                    _("The scene has no coordinate system; add a survey, or name one in Scene "
                      "Settings"));
}

/* Without a window, the finest levels count. */
static DioStage get_stage(const DioTargets *targets)
{
    return targets->stage ? *targets->stage
                          : (DioStage){dio_document_get_scene(targets->document), .force_lod = TRUE,
                                       .lod_level = DIO_FINEST_LEVEL};
}

static void suggest(const DioTargets *targets, gpointer arguments)
{
    g_autoptr(DioPlace) place = dio_place_new_for_context(get_context(targets), NULL);
    const DioStage stage = get_stage(targets);
    DioMat4 frame;

    if (!place || !dio_poser_find_frame(targets->paths, &stage, FALSE, &frame))
        return;
    g_autofree char *text = dio_place_format_system(place, dio_mat4_column(&frame, 3));
    dio_object_set_named(arguments, "coordinates", &DIO_VALUE_STRING(text));
}

static void look_down(DioVec3 eye, double metres, int pixels, DioView *out)
{
    dio_view_init(out, eye, dio_vec3_sub(eye, dio_vec3(0, 0, 1)), dio_vec3(0, 1, 0), 30, pixels,
                  pixels);
    dio_view_set_orthographic(out, metres);
}

static DioAabb measure(DioStage stage, DioPath *body)
{
    const DioAabb box = dio_stage_get_box(&stage, body, TRUE);
    const DioBound bound = dio_aabb_to_bound(&box);
    DioView view;

    if (!(dio_path_get_node(body)->traits & DIO_TRAIT_PAGED) || bound.radius <= 0)
        return box;
    /* A file that has not been read counts as its sphere, which would leave it in the air. */
    look_down(dio_vec3_add(bound.center, dio_vec3(0, 0, bound.radius)), 2 * bound.radius,
              GLANCE_SIDE, &view);
    stage.view = &view;
    stage.force_lod = FALSE;
    dio_scene_page(&stage, 1, DIO_PAGING_WAIT);
    return dio_stage_get_box(&stage, body, TRUE);
}

/* The height of the topmost surface at @point, at the finest level; or -HUGE_VAL. */
static double find_ground(DioStage stage, DioVec3 point, GHashTable *ignored)
{
    const DioBound bound = dio_node_get_bound(dio_scene_get_root(stage.scene));
    const DioRay ray = {{point.x, point.y, bound.center.z + bound.radius + 1}, {0, 0, -1}};
    DioView view;

    look_down(ray.origin, COLUMN_WIDTH, 1, &view);
    stage.view = &view;
    stage.force_lod = TRUE;
    stage.lod_level = DIO_FINEST_LEVEL;
    dio_scene_page(&stage, 1, DIO_PAGING_WAIT);
    return ray.origin.z - dio_pick_surface(&stage, ray, NULL, ignored);
}

static gboolean place_at(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                         GError **error)
{
    const Placing *self = arguments;
    const DioStage stage = get_stage(targets);
    g_autoptr(DioPlace) place = dio_place_new_for_context(get_context(targets), error);
    g_autoptr(DioPoser) poser =
        place ? dio_poser_new(targets->document, targets->paths, &stage, error) : NULL;
    if (!poser)
        return FALSE;

    /* Several nodes keep their arrangement, about the mean of their pivots. */
    const guint count = dio_poser_get_length(poser);
    g_autoptr(GHashTable) bodies = g_hash_table_new(dio_path_hash, dio_path_equal);
    DioVec3 from = {0};
    DioAabb box = DIO_AABB_EMPTY;
    for (guint i = 0; i < count; i++) {
        const DioAabb own = measure(stage, dio_poser_get_body(poser, i));
        dio_aabb_add(&box, &own);
        from = dio_vec3_add(from, dio_vec3_scale(dio_poser_get_pivot(poser, i), 1.0 / count));
        g_hash_table_add(bodies, dio_poser_get_body(poser, i));
    }

    DioVec3 to = from;
    gboolean has_height;
    if (!dio_place_parse(place, self->coordinates, self->kind, &to, &has_height, error))
        return FALSE;
    if (self->rests && !has_height) {
        const double ground = find_ground(stage, to, bodies);
        if (isfinite(ground))
            to.z = ground + (dio_aabb_is_empty(&box) ? 0 : from.z - box.min.z);
        else
            outcome->message = g_strdup(_("There is no ground there, so the height stays"));
    }

    const DioMotion motion = dio_motion_from_offset(DIO_TOOL_MOVE, dio_vec3_sub(to, from));
    return dio_poser_apply(poser, &motion, error);
}

const DioOperation dio_place_at_operation = {
    .name = "place-at",
    .label = N_("Place at Coordinates"),
    .description = N_("Moves the nodes to coordinates of the scene’s system, or to a latitude and "
                      "longitude"),
    .parameters = DIO_PARAMETERS(
        Placing,
        {DIO_FIELD("coordinates", STRING, Placing, coordinates), .label = N_("Coordinates"),
         .tooltip = N_("Easting and northing, or latitude and longitude; then perhaps a height"),
         .flags = DIO_FIELD_REQUIRED},
        {DIO_FIELD("as", ENUM, Placing, kind), .label = N_("Read As"),
         .tooltip = N_("What plain numbers are; automatic takes what lands nearer to the scene"),
         .choices = kinds},
        {DIO_FIELD("ground", BOOL, Placing, rests), .label = N_("Rest on the Ground"),
         .tooltip = N_("Where no height is given, stand on the topmost surface there"),
         .initial = {TRUE}}),
    .verb = N_("_Place"),
    .least = 1,
    .applies = has_system,
    .suggest = suggest,
    .run = place_at,
    .items = DIO_MENU_ITEMS({DIO_MENU_PLACING, .label = N_("Place at Coordinates…")}),
};
