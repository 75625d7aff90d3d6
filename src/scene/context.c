#include "scene/context.h"
#include "core/problems.h"
#include "scene/geo/place.h"
#include "scene/needs.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

/* What is left of the built-in lights in a scene that has its own. */
#define FILL_SHARE 0.4

static const DioChoice tone_mappings[] = {
    {"neutral", N_("Neutral")},
    {"filmic", N_("Filmic")},
    {"none", N_("None")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("background", COLOR, DioContext, background), .label = N_("Background"),
     .tooltip = N_("The colour behind the scene"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.2, 0.22, 0.26, 1}},
    {DIO_FIELD("state", REFERENCE, DioContext, state), .label = N_("Default State"),
     .tooltip = N_("The state that the root inherits"), .effect = DIO_EFFECT_LOOK,
     .target = &dio_state_set_type},
    {DIO_FIELD("ambient", COLOR, DioContext, ambient), .label = N_("Ambient Light"),
     .tooltip = N_("The light that comes from everywhere, where no light model is set"),
     .effect = DIO_EFFECT_LOOK, .initial = {0.5, 0.5, 0.5, 1}},
    {DIO_FIELD("headlight", BOOL, DioContext, headlight), .label = N_("Headlight"),
     .tooltip = N_("Light the scene from the eye"), .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("lighting-image", FILE, DioContext, lighting_image), .label = N_("Lighting Image"),
     .tooltip = N_("An .hdr panorama that lights physical materials; without one, a studio does"),
     .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("lighting-strength", DOUBLE, DioContext, lighting_strength),
     .label = N_("Lighting Strength"),
     .tooltip = N_("Multiplies the light of the image or the studio"), .effect = DIO_EFFECT_LOOK,
     .initial = {1}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 4}},
    {DIO_FIELD("lighting-turn", DOUBLE, DioContext, lighting_turn), .label = N_("Lighting Turn"),
     .tooltip = N_("Turns the image or the studio about the vertical"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_DEGREES, .soft = {-180, 180}},
    {DIO_FIELD("show-lighting", BOOL, DioContext, show_lighting), .label = N_("Show Lighting"),
     .tooltip = N_("Draw the image or the studio in place of the background"),
     .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("exposure", DOUBLE, DioContext, exposure), .label = N_("Exposure"),
     .tooltip = N_("Each step doubles the brightness of physical materials"),
     .effect = DIO_EFFECT_LOOK, .hard = {-32, 32}, .soft = {-4, 4}},
    {DIO_FIELD("tone-mapping", ENUM, DioContext, tone_mapping), .label = N_("Tone Mapping"),
     .tooltip = N_("How light on physical materials that is too bright for the screen is shown"),
     .effect = DIO_EFFECT_LOOK, .choices = tone_mappings},
    {DIO_FIELD("crs", STRING, DioContext, crs), .label = N_("Coordinate System"),
     .tooltip = N_("Where on Earth the scene is: EPSG:32632, ENU:latitude,longitude, or WKT"),
     .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("crs-origin", VEC3, DioContext, crs_origin), .label = N_("Origin on Earth"),
     .tooltip = N_("The coordinates of the scene’s origin in that system"),
     .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("per-pixel", BOOL, DioContext, per_pixel), .label = N_("Light per Pixel"),
     .tooltip = N_("Off, light is worked out at the vertices, as in OpenSceneGraph"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("normalize", BOOL, DioContext, normalize), .label = N_("Normalise"),
     .tooltip = N_("Keep lighting right under scaling, where no state set says otherwise"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("implicit-modes", BOOL, DioContext, implicit_modes), .label = N_("Implicit Modes"),
     .tooltip = N_("An attribute switches its mode on, where no state set says otherwise"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("auto-transparency", BOOL, DioContext, auto_transparency),
     .label = N_("Automatic Transparency"),
     .tooltip = N_("Blend and sort whatever has a translucent material or texture"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {DIO_FIELD("flip-mirrored", BOOL, DioContext, flip_mirrored), .label = N_("Flip Mirrored"),
     .tooltip = N_("Keep the fronts of mirrored faces outside; OpenSceneGraph does not"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {0},
};

DioImage *dio_context_get_lighting_image(const DioContext *self, GError **error)
{
    return dio_object_peek_need(self, 0, error);
}

static DioNeed describe_need(const DioObject *object, guint index)
{
    return (DioNeed){&dio_image_kind, ((const DioContext *) object)->lighting_image};
}

double dio_context_get_lighting_strength(const DioContext *self, gboolean has_own_lights)
{
    const gboolean dims = has_own_lights && !dio_context_get_lighting_image(self, NULL);

    return self->lighting_strength * (dims ? FILL_SHARE : 1);
}

static void check(DioObject *object, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;

    if (!dio_context_get_lighting_image((DioContext *) object, &error) && error)
        dio_problems_add(problems, NULL, 0, object, "%s: %s", _("Lighting Image"), error->message);
    g_clear_error(&error);

    g_autoptr(DioPlace) place = dio_place_new_for_context((DioContext *) object, &error);
    if (!place && error)
        dio_problems_add(problems, NULL, 0, object, "%s: %s", _("Coordinate System"),
                         error->message);
}

const DioType dio_context_type = {
    DIO_TYPE("Context", DioContext, &dio_object_type),
    .label = N_("Context"),
    .description = N_("The background, and the state above the root"),
    .icon = "dio-context-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_INTERNAL,
    .needs = &(const DioNeeds){1, describe_need, .effect = DIO_EFFECT_LOOK},
    .check = check,
};

void dio_context_use_osg_defaults(DioContext *self)
{
    self->background = (DioColor){0.2, 0.2, 0.4, 1};
    self->ambient = (DioColor){0.1, 0.1, 0.1, 1};
    self->headlight = TRUE;
    self->per_pixel = self->normalize = self->implicit_modes = FALSE;
    self->auto_transparency = self->flip_mirrored = FALSE;
    dio_object_touch(self, DIO_EFFECT_LOOK);
}

DioHeadlight dio_context_get_headlight(const DioContext *self, gboolean has_own_lights)
{
    /* Light from just the eye flattens shapes, so it is raised, except where scenes must look as
     * in OpenSceneGraph. A face turned to the eye is as bright either way. */
    const DioVec3 from =
        self->per_pixel ? dio_vec3_normalize(dio_vec3(0.12, 0.55, 1)) : dio_vec3(0, 0, 1);
    const double strength = has_own_lights ? FILL_SHARE : 1;
    return (DioHeadlight){from, 0.8 * strength / from.z, strength};
}
