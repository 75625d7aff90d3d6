#include "app/viewport/tape.h"

#include "edit/crop/crop-edit.h"
#include "scene/far-pivot.h"

#include <glib/gi18n-lib.h>

/* Logical pixels around a point in which a press takes hold of it. */
#define REACH 9
/* Pixels this large, in metres, cannot tell millimetres apart. */
#define COARSE_PIXEL 0.005

static void refresh(DioViewport *self)
{
    dio_viewport_show_tape(self);
    dio_editor_refresh_commands(self->editor);
    gtk_widget_queue_draw(self->marks);
}

static void keep_points(DioTape *tape, guint count)
{
    g_array_set_size(tape->points, count);
    tape->is_finished = FALSE;
    tape->lit = DIO_NO_POINT;
}

void dio_viewport_use_tape(DioViewport *self, DioTapeUse use)
{
    DioTape *tape = self->tape;

    if (use == tape->use)
        return;
    dio_viewport_cancel_gesture(self);
    /* The tool without a gizmo stands in meanwhile. */
    if (tape->use == DIO_TAPE_OFF)
        tape->tool_before = self->tool;
    self->tool = use == DIO_TAPE_OFF ? tape->tool_before : DIO_TOOL_SELECT;
    self->hovered = DIO_HANDLE_NONE;
    tape->use = use;
    tape->isolate = self->isolate;
    tape->has_aim = FALSE;
    keep_points(tape, 0);
    gtk_widget_set_cursor_from_name(self->area, use == DIO_TAPE_OFF ? NULL : "crosshair");
    if (use != DIO_TAPE_OFF)
        gtk_widget_grab_focus(self->area);
    dio_viewport_update_editing(self);
    dio_viewport_forget_marks(self);
    refresh(self);
}

void dio_viewport_update_tape(DioViewport *self)
{
    if (!dio_viewport_is_taping(self))
        return;
    if (dio_viewport_is_live(self) || self->tape->isolate != self->isolate)
        dio_viewport_use_tape(self, DIO_TAPE_OFF);
    else
        dio_viewport_show_tape(self);
}

/* A Crop's corner may be off the model: it is then as high as the last one, or the model's foot. */
static gboolean find_level(DioViewport *self, DioVec3 *out)
{
    const DioTape *tape = self->tape;
    const DioRay ray = dio_view_get_ray(&self->view, self->pointer.x, self->pointer.y);
    const double level =
        tape->points->len > 0 ? dio_tape_get_points(tape)[tape->points->len - 1].z : tape->floor;
    const double distance = (level - ray.origin.z) / ray.direction.z;

    *out = dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, distance));
    return fabs(ray.direction.z) > 0.01 && (distance > 0 || self->view.orthographic);
}

static gboolean find_place(DioViewport *self, DioVec3 *out)
{
    const DioStage stage = dio_viewport_get_stage(self);
    g_autoptr(GArray) hits = dio_pick(&stage, NULL, self->pointer,
                                      DIO_PICK_LOCKED | DIO_PICK_SOLID | DIO_PICK_NEAREST, NULL);
    /* What is drawn over the scene has no place in it. */
    const gboolean is_hit = hits->len > 0 && !g_array_index(hits, DioHit, 0).on_top;

    if (is_hit)
        *out = g_array_index(hits, DioHit, 0).point;
    if (self->tape->use == DIO_TAPE_MEASURE)
        return is_hit;
    if (!is_hit && !find_level(self, out))
        return FALSE;
    if (dio_view_get_pixel_size(&self->view, *out) > COARSE_PIXEL)
        *out = dio_round_to_millimetres(*out);
    return TRUE;
}

static int find_point(DioViewport *self)
{
    double nearest = REACH * self->view.scale;
    int found = DIO_NO_POINT;
    DioVec2 at;

    for (guint i = 0; i < self->tape->points->len; i++) {
        if (!dio_view_project(&self->view, dio_tape_get_points(self->tape)[i], &at))
            continue;

        const double distance = hypot(at.x - self->pointer.x, at.y - self->pointer.y);
        if (distance <= nearest) {
            nearest = distance;
            found = (int) i;
        }
    }
    return found;
}

void dio_viewport_aim_tape(DioViewport *self)
{
    DioTape *tape = self->tape;

    tape->lit = find_point(self);
    tape->has_aim = tape->lit == DIO_NO_POINT && find_place(self, &tape->aim);
    gtk_widget_set_cursor_from_name(self->area, tape->lit == DIO_NO_POINT ? "crosshair" : "grab");
    gtk_widget_queue_draw(self->marks);
}

static void add_point(DioTape *tape, DioVec3 place)
{
    if (tape->is_finished)
        keep_points(tape, 0);
    tape->lit = (int) tape->points->len;
    g_array_append_val(tape->points, place);
}

void dio_viewport_press_tape(DioViewport *self)
{
    DioTape *tape = self->tape;

    dio_viewport_aim_tape(self);
    tape->is_new =
        tape->has_aim && (tape->is_finished || tape->points->len < DIO_MAX_REGION_CORNERS);
    if (tape->is_new)
        add_point(tape, tape->aim);
    else if (tape->has_aim)
        dio_editor_toast(self->editor, _("There is no room for more points"), FALSE);
    if (tape->lit != DIO_NO_POINT)
        tape->before = dio_tape_get_points(tape)[tape->lit];
    tape->has_aim = FALSE;
    refresh(self);
}

void dio_viewport_drag_tape(DioViewport *self, gboolean starting)
{
    DioTape *tape = self->tape;
    DioVec3 place;

    if (tape->lit == DIO_NO_POINT)
        return;
    /* One drag makes a whole line, or a box. */
    if (starting && tape->is_new && tape->points->len == 1)
        add_point(tape, tape->before);
    if (find_place(self, &place))
        dio_tape_get_points(tape)[tape->lit] = place;
    dio_viewport_show_tape(self);
}

void dio_viewport_cancel_tape_press(DioViewport *self)
{
    DioTape *tape = self->tape;

    if (tape->lit != DIO_NO_POINT && tape->is_new)
        keep_points(tape, (guint) tape->lit);
    else if (tape->lit != DIO_NO_POINT)
        dio_tape_get_points(tape)[tape->lit] = tape->before;
    refresh(self);
}

double dio_viewport_get_box_angle(DioViewport *self, const DioMat4 *world)
{
    const DioVec3 right =
        dio_mat4_transform_vector(world, dio_mat4_column(&self->view.eye_to_world, 0));

    return remainder(round(DIO_DEGREES(atan2(right.y, right.x))), 90) + 0.0;
}

static gboolean crop(DioViewport *self, GError **error)
{
    const DioTape *tape = self->tape;
    g_autoptr(GPtrArray) paths = dio_viewport_list_crop_targets(self);
    DioVec3 corners[DIO_MAX_REGION_CORNERS];
    DioMat4 world = dio_mat4_identity;

    if (self->isolate)
        dio_path_get_inner_world(self->isolate, NULL, &world);
    for (guint i = 0; i < tape->points->len; i++)
        corners[i] = dio_mat4_transform_point(&world, dio_tape_get_points(tape)[i]);
    if (!dio_edit_crop(self->document, paths,
                       &(DioCropPlan){corners, tape->points->len,
                                      .angle = dio_viewport_get_box_angle(self, &world)},
                       error))
        return FALSE;
    dio_viewport_use_tape(self, DIO_TAPE_OFF);
    /* A gizmo would stand among the Crop's handles. */
    dio_editor_run(self->editor, "tool-select");
    return TRUE;
}

static gboolean can_finish(DioEditor *editor, const DioCommand *command, gpointer data)
{
    const DioTape *tape = DIO_VIEWPORT(data)->tape;

    return !tape->is_finished && tape->points->len >= (tape->use == DIO_TAPE_POLYGON ? 3 : 2);
}

static gboolean finish(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;
    DioTape *tape = self->tape;
    gboolean is_done = TRUE;

    if (tape->use == DIO_TAPE_MEASURE)
        tape->is_finished = TRUE;
    else
        is_done = crop(self, error);
    if (!is_done && tape->use == DIO_TAPE_BOX)
        keep_points(tape, 1);
    refresh(self);
    return is_done;
}

void dio_viewport_release_tape(DioViewport *self, gboolean dragged)
{
    const DioTape *tape = self->tape;
    /* The second click of a double one is on the last point. */
    const gboolean ends =
        !dragged && !tape->is_new && (tape->lit == 0 || tape->lit + 1 == (int) tape->points->len);

    refresh(self);
    if (ends || tape->use == DIO_TAPE_BOX)
        dio_editor_run(self->editor, "tape-finish");
}

static gboolean has_points(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return DIO_VIEWPORT(data)->tape->points->len > 0;
}

/* With an argument, all of them. */
static gboolean take_back(DioEditor *editor, const DioCommand *command, gpointer data,
                          GError **error)
{
    DioTape *tape = DIO_VIEWPORT(data)->tape;

    keep_points(tape, command->argument ? 0 : tape->points->len - 1);
    refresh(data);
    return TRUE;
}

static gboolean can_copy(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return DIO_VIEWPORT(data)->tape->use == DIO_TAPE_MEASURE && has_points(editor, command, data);
}

static gboolean copy(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;
    g_autoptr(DioPlace) place =
        self->isolate ? NULL : dio_place_new_for_context(dio_scene_get_context(self->scene), NULL);
    g_autofree char *text =
        dio_measure_to_text(dio_tape_get_points(self->tape), self->tape->points->len, place);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(self->area), text);
    dio_editor_toast(editor, _("Copied the measurement"), FALSE);
    return TRUE;
}

gboolean dio_viewport_press_tape_key(DioViewport *self, guint keyval, GdkModifierType state)
{
    DioTape *tape = self->tape;
    const gboolean is_control = (state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == GDK_CONTROL_MASK;
    const gboolean deletes = keyval == GDK_KEY_Delete || keyval == GDK_KEY_KP_Delete;

    if (!dio_viewport_is_taping(self) || !gtk_widget_is_focus(self->area))
        return FALSE;
    if (keyval == GDK_KEY_Escape && can_copy(self->editor, NULL, self)) {
        dio_editor_run(self->editor, "tape-clear");
    } else if (keyval == GDK_KEY_Escape) {
        dio_viewport_use_tape(self, DIO_TAPE_OFF);
    } else if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) {
        dio_editor_run(self->editor, "tape-finish");
    } else if (deletes && tape->lit != DIO_NO_POINT) {
        g_array_remove_index(tape->points, (guint) tape->lit);
        tape->lit = DIO_NO_POINT;
        refresh(self);
    } else if (deletes || keyval == GDK_KEY_BackSpace ||
               (is_control && keyval == GDK_KEY_z && tape->points->len > 0)) {
        dio_editor_run(self->editor, "tape-take-back");
    } else if (is_control && keyval == GDK_KEY_c && can_copy(self->editor, NULL, self)) {
        dio_editor_run(self->editor, "tape-copy");
    } else {
        return FALSE;
    }
    return TRUE;
}

GPtrArray *dio_viewport_list_crop_targets(DioViewport *self)
{
    const GPtrArray *selected = dio_selection_get_paths(self->selection);
    GPtrArray *paths = dio_paths_get_tops(selected);

    /* A click on a survey selects one block, where the whole is meant. */
    const DioPath *block = NULL;
    for (const DioPath *step = paths->len == 1 ? paths->pdata[0] : NULL; step; step = step->parent)
        block = dio_node_has_own(dio_path_get_node(step), DIO_TRAIT_PAGED) ? step : block;
    if (block && block->parent &&
        dio_path_get_node(block->parent)->object.type == &dio_group_type) {
        DioPath *survey = dio_path_ref(block->parent);

        g_ptr_array_set_size(paths, 0);
        g_ptr_array_add(paths, survey);
    }
    if (paths->len == 0 && self->isolate)
        g_ptr_array_add(paths, dio_path_ref(self->isolate));
    return paths;
}

static gboolean is_in_use(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return (int) DIO_VIEWPORT(data)->tape->use == command->argument;
}

static gboolean toggle(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;
    const DioTapeUse use = is_in_use(editor, command, data) ? DIO_TAPE_OFF : command->argument;

    if (use == DIO_TAPE_BOX || use == DIO_TAPE_POLYGON) {
        g_autoptr(GPtrArray) targets = dio_viewport_list_crop_targets(self);
        g_autoptr(GPtrArray) paths = dio_paths_list_croppable(self->scene, targets, error);
        if (!paths)
            return FALSE;

        const DioAabb box = dio_viewport_get_box(self, TRUE);
        self->tape->floor = dio_aabb_is_empty(&box) ? 0 : box.min.z;
    }
    dio_viewport_use_tape(self, use);
    return TRUE;
}

static gboolean can_use(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return !dio_viewport_is_live(data);
}

static void tape_free(gpointer data)
{
    g_array_unref(((DioTape *) data)->points);
    g_free(data);
}

void dio_viewport_init_tape(DioViewport *self)
{
    static const DioCommand commands[] = {
        {"measure", N_("Measure"), DIO_SECTION_TOOLS, "m", toggle, can_use, is_in_use,
         DIO_TAPE_MEASURE, "dio-measure-symbolic",
         N_("Click points for their distance, height, slope and area")},
        {"crop-box", N_("Crop by Box"), DIO_SECTION_TOOLS, "<Shift>b", toggle, can_use, is_in_use,
         DIO_TAPE_BOX, "dio-crop-symbolic",
         N_("Show only what is between two corners, of the selection or the scene")},
        {"crop-polygon", N_("Crop by Polygon"), DIO_SECTION_TOOLS, "<Shift>c", toggle, can_use,
         is_in_use, DIO_TAPE_POLYGON, "dio-crop-symbolic",
         N_("Show only what is inside an outline, of the selection or the scene")},
        {"tape-finish", N_("Finish Outline"), DIO_SECTION_TOOLS, NULL, finish, can_finish},
        {"tape-take-back", N_("Take Back Point"), DIO_SECTION_TOOLS, NULL, take_back, has_points},
        {"tape-clear", N_("Clear Points"), DIO_SECTION_TOOLS, NULL, take_back, has_points,
         .argument = TRUE},
        {"tape-copy", N_("Copy Measurement"), DIO_SECTION_TOOLS, NULL, copy, can_copy},
    };

    self->tape = g_new0(DioTape, 1);
    self->tape->points = g_array_new(FALSE, FALSE, sizeof(DioVec3));
    g_object_set_data_full(G_OBJECT(self), "tape", self->tape, tape_free);
    dio_editor_add_commands(self->editor, commands, G_N_ELEMENTS(commands), self);
    dio_viewport_build_tape_panel(self);
}
