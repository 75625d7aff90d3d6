/* Lines that the editor adds to the scene. */
#include "app/viewport/viewport-private.h"

#include "edit/transform/clip-frame.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/pick/markers.h"
#include "scene/rig/rigged-shape.h"
#include "scene/walk/offscreen.h"

#define MAX_BOUND_LINES 120000
#define MAX_SPHERES 100
/* Of a camera's pyramid and a light's beam, in logical pixels. */
#define GUIDE_LENGTH 64
#define LIFT 8

G_STATIC_ASSERT(sizeof(DioStroke) == sizeof(DioLine) &&
                offsetof(DioStroke, color) == offsetof(DioLine, color));

static const DioColor plane_color = {0.55, 0.72, 0.95, 1};

static gboolean draw_shape_boxes(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioPencil *pen = data;
    DioParts i;

    if (pen->lines->len >= MAX_BOUND_LINES)
        dio_walk_skip_copies(walk);
    /* What is smaller than this on the screen would only be a speck of the box's colour. */
    if (pen->lines->len >= MAX_BOUND_LINES || !dio_view_may_see(pen->view, visit->bound) ||
        visit->bound.radius < 2 * dio_view_get_pixel_size(pen->view, visit->bound.center))
        return FALSE;
    if (dio_node_follows_eye(visit->node) || dio_node_is_offscreen(visit->node))
        return FALSE;
    for (dio_parts_init(&i, visit->node, visit->view, &visit->world); dio_parts_next(&i);) {
        const DioAabb box = i.part.pose ? i.part.pose->box : dio_surface_get_box(i.part.surface);

        pen->world = *i.part.matrix;
        if (i.part.geometry && !dio_aabb_is_empty(&box) && (!i.part.pose || i.index == 0))
            dio_pencil_box(pen, &box);
    }
    return TRUE;
}

static DioColor from_rgba(const GdkRGBA *color)
{
    return (DioColor){color->red, color->green, color->blue, color->alpha};
}

/* The box of every geometry, and the sphere that culls each selected node. */
static void draw_bounds(DioViewport *self, DioPencil *pen)
{
    const DioStage stage = dio_viewport_get_stage(self);
    const GPtrArray *paths = dio_selection_get_paths(self->selection);

    pen->color = (DioColor){0.3, 0.85, 0.8, 1};
    dio_stage_visit(&stage, NULL, &(DioVisitor){draw_shape_boxes, .sift = dio_sift_by_view}, pen);

    pen->color = from_rgba(&dio_selection_color);
    for (guint i = 0; i < MIN(paths->len, MAX_SPHERES); i++) {
        DioPath *path = paths->pdata[i];
        if ((self->isolate && dio_path_equal(path, self->isolate)) ||
            !dio_stage_get_world(&stage, path, &pen->world))
            continue;

        const DioBound bound = dio_bound_transform(dio_path_get_node(path)->bound, &pen->world);
        const double r = bound.radius;
        const DioVec3 axes[] = {{r, 0, 0}, {0, r, 0}, {0, 0, r}};
        pen->world = dio_mat4_identity;
        for (guint k = 0; k < 3 && r > 0; k++)
            dio_pencil_circle(pen, bound.center, axes[k], axes[(k + 1) % 3]);
    }
}

static void draw_camera(DioPencil *pen, const DioCamera *camera, double length)
{
    DioView view;

    dio_camera_get_view(camera, &pen->world, 16, 9, &view);
    pen->world = view.eye_to_world;

    const double spread = view.orthographic ? 1 : length, base = view.orthographic;
    const DioVec2 window[] = {{view.left, view.bottom},
                              {view.right, view.bottom},
                              {view.right, view.top},
                              {view.left, view.top}};
    DioVec3 far[4];

    for (guint i = 0; i < 4; i++)
        far[i] = dio_vec3(window[i].x * spread, window[i].y * spread, -length);
    for (guint i = 0; i < 4; i++) {
        const DioVec2 next = window[(i + 1) % 4];
        const DioVec3 near = {window[i].x * base, window[i].y * base, 0};
        dio_pencil_line(pen, near, far[i]);
        dio_pencil_line(pen, far[i], far[(i + 1) % 4]);
        if (view.orthographic)
            dio_pencil_line(pen, near, dio_vec3(next.x, next.y, 0));
    }

    /* A roof shows which way is up. */
    const DioVec3 peak = {(far[2].x + far[3].x) / 2, far[2].y + length / 5, -length};
    dio_pencil_line(pen, dio_vec3(peak.x - length / 5, far[2].y, -length), peak);
    dio_pencil_line(pen, dio_vec3(peak.x + length / 5, far[2].y, -length), peak);
}

/* The cone's half angle: 0 for parallel light, 180 for light in all directions. */
static double get_spread(const DioNode *light)
{
    if (dio_object_is_a(light, &dio_light_source_type)) {
        const DioLightSource *source = (const DioLightSource *) light;
        return source->position.w == 0 ? 0 : source->cutoff;
    }
    if (dio_object_is_a(light, &dio_spot_light_type))
        return ((const DioSpotLight *) light)->cutoff;
    return dio_object_is_a(light, &dio_point_light_type) ? 180 : 0;
}

static void draw_light(DioPencil *pen, const DioNode *light, double length)
{
    const double spread = get_spread(light);
    const DioVec3 z = dio_vec3_normalize(dio_mat4_column(&pen->world, 2));
    const DioVec3 side = dio_vec3_perpendicular(z);

    if (spread >= 180)
        return;
    dio_mat4_from_axes(side, dio_vec3_cross(z, side), z, dio_mat4_column(&pen->world, 3),
                       &pen->world);

    const double radius = length * (spread > 0 ? sin(DIO_RADIANS(spread)) : 0.12);
    const DioVec3 start = {0}, end = {0, 0, -length * cos(DIO_RADIANS(spread))};
    const DioVec3 x = {radius, 0, 0}, y = {0, radius, 0};

    dio_pencil_circle(pen, spread > 0 ? end : start, x, y);
    for (guint i = 0; i < 360; i += 60)
        dio_pencil_line(pen, spread > 0 ? start : dio_circle_get_point(start, x, y, i),
                        dio_circle_get_point(end, x, y, i));
}

static void draw_placeholder(DioPencil *pen)
{
    const DioAabb box = DIO_PLACEHOLDER_BOX;

    dio_pencil_box(pen, &box);
    for (guint corner = 0; corner < 4; corner++)
        dio_pencil_line(pen, dio_aabb_get_corner(&box, corner),
                        dio_aabb_get_corner(&box, 7 - corner));
}

/* Nearer to the eye by a few pixels, so that the surface that it lies on does not hide it. */
static DioVec3 lift(const DioView *view, DioVec3 place)
{
    const DioVec3 sight = view->orthographic
                              ? dio_mat4_column(&view->eye_to_world, 2)
                              : dio_vec3_normalize(dio_vec3_sub(dio_view_get_eye(view), place));

    return dio_vec3_add(place,
                        dio_vec3_scale(sight, LIFT * fabs(dio_view_get_pixel_size(view, place))));
}

static void draw_sketch(DioViewport *self, DioPencil *pen, const DioPath *path)
{
    const DioStage stage = dio_viewport_get_stage(self);

    if (pen->lines->len >= MAX_BOUND_LINES)
        return;

    g_autoptr(DioSketch) sketch = dio_sketch_new(&stage, path, FALSE, DIO_NO_POINT);
    pen->world = dio_mat4_identity;
    for (guint i = 0; i < sketch->pen.lines->len; i++) {
        const DioStroke *line = &g_array_index(sketch->pen.lines, DioStroke, i);
        dio_pencil_line(pen, lift(pen->view, line->from), lift(pen->view, line->to));
    }
}

static void draw_markers(DioViewport *self, DioPencil *pen)
{
    static const DioColor colors[] = {
        [DIO_MARKER_LIGHT] = {0.95, 0.85, 0.45, 1},  [DIO_MARKER_CAMERA] = {0.72, 0.75, 0.8, 1},
        [DIO_MARKER_MISSING] = {0.95, 0.3, 0.3, 1},  [DIO_MARKER_SOUND] = {0.5, 0.85, 0.7, 1},
        [DIO_MARKER_SENSOR] = {0.75, 0.62, 0.95, 1}, [DIO_MARKER_GUIDE] = {0.45, 0.78, 1, 1},
    };
    const GArray *markers = dio_viewport_get_markers(self);

    for (guint i = 0; markers && i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        const gboolean selected = dio_viewport_is_selected(self, marker->path);
        const double length =
            (selected ? 2 : 1) * GUIDE_LENGTH * gtk_widget_get_scale_factor(self->area) *
            dio_view_get_pixel_size(&self->view, dio_mat4_column(&marker->world, 3));
        DioVec2 pixel;

        pen->world = marker->world;
        pen->color = selected ? from_rgba(&dio_selection_color) : colors[marker->kind];
        if (marker->kind == DIO_MARKER_MISSING)
            draw_placeholder(pen);
        else if (marker->kind == DIO_MARKER_GUIDE)
            draw_sketch(self, pen, marker->path);
        else if (!dio_marker_project(marker, &self->view, &pixel))
            continue;
        else if (marker->kind == DIO_MARKER_CAMERA)
            draw_camera(pen, (DioCamera *) dio_path_get_node(marker->path), length);
        else if (marker->kind == DIO_MARKER_LIGHT)
            draw_light(pen, dio_path_get_node(marker->path), length);
    }
}

static void draw_rectangle(DioPencil *pen, double x, double y)
{
    const DioVec3 corners[] = {{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}};

    for (guint i = 0; i < 4; i++)
        dio_pencil_line(pen, corners[i], corners[(i + 1) % 4]);
}

static void draw_section(DioPencil *pen, const DioSectionPlane *section)
{
    pen->world = section->frame;
    pen->color = plane_color;
    draw_rectangle(pen, dio_section_get_reach(section, 0), dio_section_get_reach(section, 1));
}

/* The arrows stand at the corners, where what stays does not hide them. */
static void draw_clip_plane(DioPencil *pen)
{
    const double length = 0.4, barb = 0.06;

    draw_rectangle(pen, 1, 1);
    for (guint corner = 0; corner < 4; corner++) {
        const DioVec3 tip = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, length};

        dio_pencil_line(pen, dio_vec3(tip.x, tip.y, 0), tip);
        for (int side = -1; side <= 1; side += 2) {
            dio_pencil_line(pen, tip, dio_vec3(tip.x + side * barb, tip.y, length - 2 * barb));
            dio_pencil_line(pen, tip, dio_vec3(tip.x, tip.y + side * barb, length - 2 * barb));
        }
    }
}

static void draw_clip_planes(DioViewport *self, DioPencil *pen)
{
    const DioStage stage = dio_viewport_get_stage(self);
    const GPtrArray *paths = dio_selection_get_paths(self->selection);

    pen->color = plane_color;
    for (guint i = 0; i < paths->len && pen->lines->len < MAX_BOUND_LINES; i++) {
        const DioPath *path = paths->pdata[i];
        const DioClipNode *node = (const DioClipNode *) dio_path_get_node(path);

        if (!dio_object_is_a(node, &dio_clip_node_type))
            continue;
        for (guint k = 0; k < node->planes.length; k++)
            if (dio_clip_node_get_frame(&stage, path, k, &pen->world))
                draw_clip_plane(pen);
    }
}

GArray *dio_viewport_make_guides(DioViewport *self)
{
    const GArray *path = self->isolate ? NULL : dio_editor_get_motion_path(self->editor);
    DioPencil pen = {g_array_new(FALSE, FALSE, sizeof(DioStroke)), &self->view, dio_mat4_identity,
                     (DioColor){1, 0.85, 0.25, 1}};

    if (dio_viewport_is_live(self))
        return pen.lines;
    for (guint i = 1; path && i < path->len; i++)
        dio_pencil_line(&pen, g_array_index(path, DioVec3, i - 1), g_array_index(path, DioVec3, i));
    draw_markers(self, &pen);
    draw_clip_planes(self, &pen);
    if (self->has_section)
        draw_section(&pen, &self->section);
    if (self->shows_bounds)
        draw_bounds(self, &pen);
    return pen.lines;
}
