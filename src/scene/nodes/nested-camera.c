#include "scene/nodes/nested-camera.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* Of any number in a viewport, so that sums of them fit an int. */
#define MAX_PIXELS 65536

enum { MATRIX };

static const DioChoice orders[] = {
    {"before", N_("Before the Scene")},
    {"within", N_("Among Its Bins")},
    {"after", N_("After the Scene")},
    {NULL},
};

static const DioChoice lenses[] = {
    {"outer", N_("As Outside")},
    {"orthographic", N_("Orthographic")},
    {"perspective", N_("Perspective")},
    {NULL},
};

static const DioChoice clearings[] = {
    {"nothing", N_("Nothing")},
    {"background", N_("To the Background")},
    {"color", N_("To a Colour")},
    {NULL},
};

static const DioField fields[] = {
    {.name = "matrix",
     .kind = DIO_KIND_MATRIX,
     .label = N_("Residual Matrix"),
     .tooltip = N_("Applied to the children first, to mirror, flatten or scale them"),
     .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {DIO_FIELD("order", ENUM, DioNestedCamera, order), .label = N_("Drawn"),
     .tooltip = N_("When it is drawn; among the bins, it clears nothing"),
     .effect = DIO_EFFECT_BOUNDS, .choices = orders, .initial = {DIO_PASS_AFTER}},
    {DIO_FIELD("rank", INT, DioNestedCamera, rank), .label = N_("Rank"),
     .tooltip = N_("Of the cameras before or after the scene, a lower one is drawn earlier"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("absolute", BOOL, DioNestedCamera, absolute), .label = N_("Own Eye"),
     .tooltip = N_("Ignore the viewer’s eye, and all transforms above"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {DIO_FIELD("position", VEC3, DioNestedCamera, position), .label = N_("Position"),
     .tooltip = N_("Of the eye, among the children"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES},
    {DIO_FIELD("rotation", ROTATION, DioNestedCamera, rotation), .label = N_("Rotation"),
     .tooltip = N_("Of the eye, which looks down its −Z with its Y up"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("projection", ENUM, DioNestedCamera, projection), .label = N_("Projection"),
     .tooltip = N_("How the children are laid on the picture"), .effect = DIO_EFFECT_BOUNDS,
     .choices = lenses, .initial = {DIO_LENS_ORTHOGRAPHIC}},
    {DIO_FIELD("frustum", VEC4, DioNestedCamera, frustum), .label = N_("Frustum"),
     .tooltip = N_("Left, right, bottom and top; in perspective, at a distance of 10"),
     .keys = dio_frustum_components, .effect = DIO_EFFECT_BOUNDS, .initial = {-8, 8, -4.5, 4.5}},
    {DIO_FIELD("keep-proportions", BOOL, DioNestedCamera, keep_proportions),
     .label = N_("Keep Proportions"),
     .tooltip = N_("Widen the frustum to the shape of the picture, so that nothing is stretched"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {DIO_FIELD("viewport", VEC4, DioNestedCamera, viewport), .label = N_("Viewport"),
     .tooltip =
         N_("The part of the picture that it takes, from the bottom left; with no size, all"),
     .keys = dio_area_components, .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_PIXELS,
     .hard = {-MAX_PIXELS, MAX_PIXELS}},
    {DIO_FIELD("clear", ENUM, DioNestedCamera, clear), .label = N_("Clear"),
     .tooltip = N_("What its viewport is filled with first"), .effect = DIO_EFFECT_BOUNDS,
     .choices = clearings},
    {DIO_FIELD("color", COLOR, DioNestedCamera, color), .label = N_("Clear Colour"),
     .tooltip = N_("For clearing to a colour"), .effect = DIO_EFFECT_BOUNDS,
     .initial = {0, 0, 0, 1}},
    {DIO_FIELD("clear-depth", BOOL, DioNestedCamera, clear_depth), .label = N_("Clear Depth"),
     .tooltip = N_("Let nothing that was drawn earlier hide its children"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {DIO_FIELD("offscreen", BOOL, DioNestedCamera, offscreen), .label = N_("Off Screen"),
     .tooltip = N_("Never draw on the picture, even while no texture shows this camera"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static void get_eye(const DioNestedCamera *self, DioMat4 *out)
{
    dio_mat4_compose(self->position, dio_rotation_to_quat(self->rotation), dio_vec3(1, 1, 1), out);
}

void dio_nested_camera_get_matrix(const DioNestedCamera *self, DioMat4 *out)
{
    const DioMat4 *residual = dio_object_peek_rare(self, &fields[MATRIX]);

    get_eye(self, out);
    dio_mat4_invert(out, out);
    if (residual)
        dio_mat4_multiply(out, residual, out);
}

void dio_nested_camera_set_matrix(DioNestedCamera *self, const DioMat4 *matrix)
{
    DioVec3 position = {0}, scale;
    DioQuat turn = DIO_QUAT_IDENTITY;
    DioMat4 eye = dio_mat4_identity, again;

    if (dio_mat4_invert(matrix, &eye))
        dio_mat4_decompose(&eye, &position, &turn, &scale);
    dio_mat4_compose(position, turn, dio_vec3(1, 1, 1), &again);
    /* Text files round a matrix to six digits. */
    if (dio_mat4_determinant(matrix) <= 0 || !dio_mat4_near(&eye, &again, 1e-5)) {
        dio_object_set(self, &fields[MATRIX], &DIO_VALUE(MATRIX, .matrix = *matrix));
        return;
    }
    self->position = position;
    self->rotation = dio_rotation_from_angles(dio_rotation_to_angles(dio_rotation_from_quat(turn)));
}

static gboolean has_lens(const DioNestedCamera *self)
{
    return self->projection != DIO_LENS_OUTER && self->frustum.x != self->frustum.y &&
           self->frustum.z != self->frustum.w;
}

/* A view's sides are in order, so the children are mirrored in place of its frustum. */
static DioVec3 get_mirror(const DioNestedCamera *self)
{
    const DioVec4 sides = self->frustum;
    return has_lens(self) ? dio_vec3(sides.x > sides.y ? -1 : 1, sides.z > sides.w ? -1 : 1, 1)
                          : dio_vec3(1, 1, 1);
}

static void place(const DioNode *node, guint index, const DioView *view, DioMat4 *world)
{
    const DioNestedCamera *self = (const DioNestedCamera *) node;
    const DioVec3 mirror = get_mirror(self);
    DioMat4 local, eye = view ? view->eye_to_world : dio_mat4_identity;

    dio_nested_camera_get_matrix(self, &local);
    if (self->absolute) {
        get_eye(self, &eye);
        *world = eye;
    }
    dio_mat4_multiply(world, &local, world);
    if (mirror.x > 0 && mirror.y > 0)
        return;

    dio_mat4_invert(&eye, &local);
    dio_mat4_multiply(&local, world, world);
    dio_mat4_compose(dio_vec3(0, 0, 0), DIO_QUAT_IDENTITY, mirror, &local);
    dio_mat4_multiply(&local, world, world);
    dio_mat4_multiply(&eye, world, world);
}

static void take_viewport(DioVec4 area, DioView *view)
{
    const int picture_height = view->inset_top + view->height + view->inset_bottom;
    const double numbers[] = {area.x, area.y, area.z, area.w};
    int pixels[4];

    for (guint i = 0; i < 4; i++)
        pixels[i] = (int) (CLAMP(numbers[i], -MAX_PIXELS, MAX_PIXELS) * view->scale);
    view->inset_left = pixels[0];
    view->inset_bottom = pixels[1];
    view->width = MAX(pixels[2], 1);
    view->height = MAX(pixels[3], 1);
    view->inset_top = picture_height - view->inset_bottom - view->height;
}

static void take_lens(const DioNestedCamera *self, DioView *view)
{
    const DioVec3 mirror = get_mirror(self);
    const double unit = self->projection == DIO_LENS_PERSPECTIVE ? 1 / DIO_LENS_DISTANCE : 1;

    view->orthographic = self->projection == DIO_LENS_ORTHOGRAPHIC;
    view->left = self->frustum.x * mirror.x * unit;
    view->right = self->frustum.y * mirror.x * unit;
    view->bottom = self->frustum.z * mirror.y * unit;
    view->top = self->frustum.w * mirror.y * unit;
}

static void widen(DioView *view)
{
    const double wide = view->right - view->left, high = view->top - view->bottom;
    const double pixel = MAX(wide / view->width, high / view->height);
    const double more_x = (pixel * view->width - wide) / 2,
                 more_y = (pixel * view->height - high) / 2;

    view->left -= more_x;
    view->right += more_x;
    view->bottom -= more_y;
    view->top += more_y;
}

/* @texture may be NULL. */
static void take_texture(const DioTexture *texture, DioNodePass *pass)
{
    DioView *view = &pass->view;

    pass->texture_width = pass->texture_height = 1;
    if (texture)
        dio_texture_get_resolution(texture, &pass->texture_width, &pass->texture_height);
    view->width = pass->texture_width;
    view->height = pass->texture_height;
    view->inset_left = view->inset_top = view->inset_bottom = 0;
    view->scale = 1;
    /* The picture of the frame before is never shown, so it is made before all that may show it. */
    if (pass->order != DIO_PASS_BEFORE)
        pass->rank = CLAMP(pass->rank, G_MININT16, G_MAXINT16) + G_MAXUINT16;
    pass->order = DIO_PASS_BEFORE;
}

static void get_pass(const DioNode *node, const DioView *outer, DioNodePass *out)
{
    const DioNestedCamera *self = (const DioNestedCamera *) node;
    const DioTexture *texture = dio_camera_find_texture(&node->object);
    const gboolean offscreen = texture || self->offscreen;
    const gboolean clears = offscreen || self->order != DIO_PASS_WITHIN;
    DioView *view = &out->view;

    *out = (DioNodePass){*outer,
                         (DioPassOrder) self->order,
                         self->rank,
                         clears && self->clear_depth,
                         clears && self->clear != DIO_CLEAR_NOTHING,
                         .color = self->clear == DIO_CLEAR_TO_COLOR ? &self->color : NULL};
    if (offscreen)
        take_texture(texture, out);
    out->shares_depths = !offscreen && !self->absolute && !has_lens(self) && !out->clears_depth &&
                         !dio_nested_camera_has_viewport(self);
    if (self->absolute) {
        get_eye(self, &view->eye_to_world);
        dio_mat4_invert(&view->eye_to_world, &view->world_to_eye);
    }
    if (self->absolute || has_lens(self))
        view->near_clip = view->far_clip = 0;
    if (dio_nested_camera_has_viewport(self))
        take_viewport(self->viewport, view);
    if (has_lens(self))
        take_lens(self, view);
    if (self->keep_proportions && !out->shares_depths)
        widen(view);
}

static gboolean leaves_world(const DioNestedCamera *self)
{
    return self->absolute || has_lens(self);
}

static DioBound bound(DioNode *node, DioBound children)
{
    const DioNestedCamera *self = (const DioNestedCamera *) node;
    DioMat4 local;

    dio_nested_camera_get_matrix(self, &local);
    return leaves_world(self) ? DIO_BOUND_EMPTY : dio_bound_transform(children, &local);
}

/* It may clear, wherever its children are. */
static DioTraits traits(const DioNode *node)
{
    const DioNestedCamera *self = (const DioNestedCamera *) node;
    const gboolean shows_anyway = leaves_world(self) || self->clear != DIO_CLEAR_NOTHING ||
                                  self->offscreen || dio_nested_camera_has_viewport(self);

    return DIO_TRAIT_VIEW_DEPENDENT | (shows_anyway ? DIO_TRAIT_UNBOUNDED : 0);
}

const DioType dio_nested_camera_type = {
    DIO_TYPE("NestedCamera", DioNestedCamera, &dio_group_type),
    .label = N_("Nested Camera"),
    .description =
        N_("Draws its children with a view of their own, as a head-up display (HUD) or an inset"),
    .icon = "dio-nested-camera-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .place = place,
                                   .bound = bound,
                                   .traits = traits,
                                   .get_pass = get_pass},
};
