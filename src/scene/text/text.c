#include "scene/text/text.h"

#include "scene/text/layout.h"

#include <glib/gi18n-lib.h>

static DioTextLayout *get_layout(DioText *self)
{
    if (!self->layout)
        self->layout = dio_text_layout_new(self);
    return self->layout;
}

const DioSurface *dio_text_get_surface(DioText *self)
{
    return &get_layout(self)->surface;
}

/* From ems to the node's space, for text in the world. */
static void get_local_matrix(const DioText *self, DioMat4 *out)
{
    static const DioQuat turns[] = {
        [DIO_TEXT_XZ] = {G_SQRT2 / 2, 0, 0, G_SQRT2 / 2},
        [DIO_TEXT_XY] = {0, 0, 0, 1},
        [DIO_TEXT_YZ] = {0.5, 0.5, 0.5, 0.5},
    };
    const DioQuat turn =
        dio_quat_multiply(dio_rotation_to_quat(self->rotation), turns[self->plane]);

    dio_mat4_compose(self->position, turn, dio_vec3(self->size, self->size, self->size), out);
}

/* The metres that a device pixel spans at @point in eye space; not above 0 behind the eye. */
static double get_pixel_size(const DioView *view, DioVec3 point)
{
    return (view->top - view->bottom) / view->height * (view->orthographic ? 1 : -point.z);
}

/* From ems to the world. Text on the screen is put 1 m before the eye. FALSE if it has no size. */
static gboolean get_matrix(const DioText *self, const DioView *view, const DioMat4 *world,
                           DioMat4 *out)
{
    if (self->placement == DIO_TEXT_WORLD || !view) {
        get_local_matrix(self, out);
        dio_mat4_multiply(world, out, out);
        return self->size > 0;
    }

    const DioVec3 origin =
        self->placement == DIO_TEXT_SCREEN
            ? dio_vec3(view->left + (view->right - view->left) * self->position.x,
                       view->bottom + (view->top - view->bottom) * self->position.y, -1)
            : dio_mat4_transform_point(&view->world_to_eye,
                                       dio_mat4_transform_point(world, self->position));
    const double em = dio_text_get_size(self) * (self->placement == DIO_TEXT_FACING
                                                     ? dio_mat4_max_scale(world)
                                                     : get_pixel_size(view, origin) * view->scale);

    dio_mat4_compose(origin, dio_rotation_to_quat(self->rotation), dio_vec3(em, em, em), out);
    dio_mat4_multiply(&view->eye_to_world, out, out);
    return em > 0;
}

static guint get_part(DioNode *node, DioParts *parts)
{
    DioText *self = (DioText *) node;
    DioTextLayout *layout = get_layout(self);

    parts->part = (DioPart){
        .source = &node->object,
        .surface = &layout->surface,
        .matrix = &parts->storage,
        .role = self->placement == DIO_TEXT_SCREEN ? DIO_ROLE_SCREEN_TEXT : DIO_ROLE_TEXT,
        .shows = get_matrix(self, parts->view, parts->world, &parts->storage) &&
                 layout->surface.n_vertices > 0,
        .color = &self->color,
        .plate = &layout->lines,
    };
    return 1;
}

static DioBound text_bound(DioNode *node, DioBound children)
{
    DioText *self = (DioText *) node;

    if (self->placement == DIO_TEXT_SCREEN)
        return DIO_BOUND_EMPTY;
    if (self->placement == DIO_TEXT_LABEL)
        return (DioBound){self->position, 0};

    const DioTextLayout *layout = get_layout(self);
    DioAabb box = layout->lines;
    dio_aabb_add(&box, &layout->surface.box);
    const DioBound own = dio_aabb_to_bound(&box);
    if (self->placement == DIO_TEXT_FACING)
        return (DioBound){self->position, (dio_vec3_length(own.center) + own.radius) * self->size};

    DioMat4 matrix;
    get_local_matrix(self, &matrix);
    return dio_bound_transform(own, &matrix);
}

static DioTraits text_traits(const DioNode *node)
{
    const DioTextPlacement placement = ((const DioText *) node)->placement;

    return (placement != DIO_TEXT_WORLD ? DIO_TRAIT_VIEW_DEPENDENT : 0) |
           (placement >= DIO_TEXT_LABEL ? DIO_TRAIT_UNBOUNDED : 0);
}

static void drop_layout(DioObject *object)
{
    g_clear_pointer(&((DioText *) object)->layout, dio_text_layout_free);
}

static void text_changed(DioObject *object, const DioField *field)
{
    const gboolean only_moves = field->offset == offsetof(DioText, position) ||
                                field->offset == offsetof(DioText, rotation) ||
                                ((field->offset == offsetof(DioText, size) ||
                                  field->offset == offsetof(DioText, pixel_size)) &&
                                 ((DioText *) object)->wrap_width == 0);

    if (field->effect == DIO_EFFECT_BOUNDS && !only_moves)
        drop_layout(object);
}

static const DioChoice placements[] = {
    {"world", N_("In the world")},
    {"facing", N_("Facing the eye")},
    {"label", N_("Label")},
    {"screen", N_("On the screen")},
    {0},
};
static const DioChoice planes[] = {{"xz", N_("XZ")}, {"xy", N_("XY")}, {"yz", N_("YZ")}, {0}};
static const DioChoice aligns[] = {
    {"left", N_("Left")}, {"center", N_("Centre")}, {"right", N_("Right")}, {0}};
static const DioChoice anchors[] = {
    {"baseline", N_("Baseline")},
    {"top", N_("Top")},
    {"middle", N_("Middle")},
    {"bottom", N_("Bottom")},
    {0},
};

static const DioField fields[] = {
    {DIO_FIELD("text", STRING, DioText, text), .label = N_("Text"), .tooltip = N_("What it says"),
     .flags = DIO_FIELD_MULTILINE, .effect = DIO_EFFECT_BOUNDS, .initial_text = "Text"},
    {DIO_FIELD("font", STRING, DioText, font), .label = N_("Font"),
     .tooltip = N_("A family and a style, such as “Serif Bold Italic”"),
     .effect = DIO_EFFECT_BOUNDS, .initial_text = "Sans"},
    {DIO_FIELD("size", DOUBLE, DioText, size), .label = N_("Size"),
     .tooltip = N_("The font size, in the world or facing the eye"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .initial = {1}, .hard = {0, 1e9}, .soft = {0, 100}},
    {DIO_FIELD("pixel-size", DOUBLE, DioText, pixel_size), .label = N_("Pixel Size"),
     .tooltip = N_("The font size of a label, or on the screen"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_PIXELS, .initial = {24}, .hard = {0, 1e9}, .soft = {0, 100}},
    {DIO_FIELD("color", COLOR, DioText, color), .label = N_("Colour"),
     .tooltip = N_("The colour of the letters"), .effect = DIO_EFFECT_LOOK,
     .initial = {1, 1, 1, 1}},
    {DIO_FIELD("placement", ENUM, DioText, placement), .label = N_("Placement"),
     .tooltip = N_("Whether it lies in the world, turns to the eye, keeps its size in pixels, or "
                   "stays on the screen"),
     .effect = DIO_EFFECT_BOUNDS, .choices = placements},
    {DIO_FIELD("plane", ENUM, DioText, plane), .label = N_("Plane"),
     .tooltip = N_("The plane that text in the world lies in"), .effect = DIO_EFFECT_BOUNDS,
     .choices = planes},
    {DIO_FIELD("align", ENUM, DioText, align), .label = N_("Alignment"),
     .tooltip = N_("Which side of each line is at the position"), .effect = DIO_EFFECT_BOUNDS,
     .choices = aligns},
    {DIO_FIELD("anchor", ENUM, DioText, anchor), .label = N_("Anchor"),
     .tooltip = N_("Which height of the text is at the position"), .effect = DIO_EFFECT_BOUNDS,
     .choices = anchors},
    {DIO_FIELD("position", VEC3, DioText, position), .label = N_("Position"),
     .tooltip = N_("Where it stands; on the screen, X and Y run from 0 to 1 from the bottom left"),
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("rotation", ROTATION, DioText, rotation), .label = N_("Rotation"),
     .tooltip = N_("Turns it about its position"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("wrap-width", DOUBLE, DioText, wrap_width), .label = N_("Wrap Width"),
     .tooltip = N_("Lines break at this width, in the unit of the size; 0 does not wrap"),
     .effect = DIO_EFFECT_BOUNDS, .hard = {0, 1e12}, .soft = {0, 100}},
    {DIO_FIELD("line-spacing", DOUBLE, DioText, line_spacing), .label = N_("Line Spacing"),
     .tooltip = N_("The distance between lines, where 1 is the font’s own"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {1}, .hard = {0, 100}, .soft = {0.5, 3}},
    {0},
};

const DioType dio_text_type = {
    DIO_TYPE("Text", DioText, &dio_node_type),
    .label = N_("Text"),
    .description = N_("Words in the world, facing the eye, or on the screen"),
    .icon = "dio-text-symbolic",
    .fields = fields,
    .klass =
        &(const DioNodeClass){.bound = text_bound, .traits = text_traits, .get_part = get_part},
    .finalize = drop_layout,
    .changed = text_changed,
};
