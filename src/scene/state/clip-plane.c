#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_plane_space_choices[] = {
    {"world", N_("The World")},
    {"first-shape", N_("The First Shape Drawn")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("plane", VEC4, DioClipPlane, plane), .label = N_("Plane"),
     .tooltip = N_(
         "The direction of the side that stays, and then how far behind the origin the plane lies"),
     .effect = DIO_EFFECT_LOOK, .initial = {0, 0, 1, 0}},
    {DIO_FIELD("number", INT, DioClipPlane, number), .label = N_("Plane Number"),
     .tooltip = N_("Which of the eight clip planes it is"), .effect = DIO_EFFECT_LOOK,
     .hard = {0, DIO_N_CLIP_PLANES - 1}, .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("space", ENUM, DioClipPlane, space), .label = N_("Space"),
     .tooltip = N_("Where the plane stands, unless a Clip Node holds it"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_plane_space_choices, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static const char *const names[DIO_N_CLIP_PLANES] = {"0", "1", "2", "3", "4", "5", "6", "7"};

static guint get_number(const DioObject *object)
{
    return (guint) ((const DioClipPlane *) object)->number % DIO_N_CLIP_PLANES;
}

static const char *get_name(const DioObject *object)
{
    return names[get_number(object)];
}

const DioClipPlane *dio_state_get_clip_plane(const DioState *state, guint number)
{
    return dio_state_get_slot(state, dio_entry_of_name(&dio_clip_plane_type, names[number]));
}

/* Those of the attributes go with the look; the others are the ones that ClipNodes place. */
static void apply(gconstpointer unnumbered, const DioState *state, DioLook *look)
{
    DioClipping *clipping = &look->pipeline.features.clipping;

    for (guint i = 0; i < DIO_N_CLIP_PLANES; i++) {
        const DioMode mode = (DioMode) (DIO_MODE_CLIP_PLANE0 + i);
        if (!dio_state_is_on(state, mode))
            continue;

        const DioClipPlane *own = dio_state_get_clip_plane(state, i);
        clipping->on |= 1u << i;
        if (!own)
            continue;
        if (!clipping->own)
            clipping->first_value = look->pipeline.features.n_values;
        clipping->own |= 1u << i;

        DioOwnPlane value = {own->plane};
        if (own->space == DIO_PLANES_AT_FIRST_SHAPE) {
            value.attribute[0] = (guintptr) own;
            clipping->at_first_shape |= 1u << i;
            look->pipeline.limits |= DIO_LOOK_OBJECT_SPACE;
        }
        memcpy(dio_look_add_values(look, sizeof value / sizeof(DioSnippetValue)), &value,
               sizeof value);
    }
}

const DioType dio_clip_plane_type = {
    DIO_TYPE("ClipPlane", DioClipPlane, &dio_attribute_type),
    .label = N_("Clip Plane"),
    .description = N_("Cuts away what is behind a plane"),
    .icon = "dio-clip-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_CLIP_PLANE0, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS,
                                 .get_name = get_name, .apply = apply, .get_number = get_number),
};
