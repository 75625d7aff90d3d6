#include "app/viewport/coordinates.h"
#include "app/viewport/export/export-dialog.h"
#include "app/viewport/viewport-private.h"

#include "app/commands/commands.h"
#include "app/commands/operations.h"
#include "app/viewport/tape.h"
#include "core/error.h"
#include "edit/shading/guard.h"
#include "edit/transform/viewpoint.h"
#include "edit/transform/visibility.h"

#include <glib/gi18n-lib.h>

/* Every handler has one of these two forms, with the viewport as its data. */
#define RUN(name)                                                                                  \
    static gboolean name(DioEditor *editor, const DioCommand *command, gpointer data,              \
                         GError **error)
#define ASK(name) static gboolean name(DioEditor *editor, const DioCommand *command, gpointer data)

static gboolean refresh(DioViewport *self)
{
    dio_viewport_refresh(self);
    return TRUE;
}

RUN(choose_tool)
{
    DioViewport *self = data;

    dio_viewport_use_tape(self, DIO_TAPE_OFF);
    self->tool = command->argument;
    self->hovered = DIO_HANDLE_NONE;
    dio_viewport_choose_point(self, DIO_NO_POINT);
    dio_viewport_forget_marks(self);
    return TRUE;
}

ASK(is_tool)
{
    return (int) DIO_VIEWPORT(data)->tool == command->argument && !dio_viewport_is_taping(data);
}

RUN(toggle_local)
{
    DioViewport *self = data;

    self->local[self->tool] = !self->local[self->tool];
    dio_viewport_forget_marks(self);
    return TRUE;
}

ASK(is_local)
{
    return DIO_VIEWPORT(data)->local[DIO_VIEWPORT(data)->tool];
}

ASK(has_gizmo)
{
    return DIO_VIEWPORT(data)->tool != DIO_TOOL_SELECT;
}

/* The argument is the offset of a gboolean in the viewport. */
RUN(toggle_switch)
{
    G_STRUCT_MEMBER(gboolean, data, command->argument) ^= TRUE;
    return refresh(data);
}

ASK(is_switched_on)
{
    return G_STRUCT_MEMBER(gboolean, data, command->argument);
}

ASK(runs_programs)
{
    return !dio_viewport_has_programs_off(data);
}

RUN(toggle_programs)
{
    dio_program_guard_set_mode(dio_program_guard_get(dio_editor_get_document(editor)),
                               dio_viewport_has_programs_off(data) ? DIO_PROGRAMS_ON
                                                                   : DIO_PROGRAMS_OFF);
    return TRUE;
}

RUN(select_next)
{
    dio_viewport_select_next(data);
    return TRUE;
}

RUN(frame)
{
    dio_viewport_frame(data, command->argument);
    return TRUE;
}

RUN(look_from)
{
    dio_viewport_leave_camera(data);
    dio_navigator_look_from(&DIO_VIEWPORT(data)->navigator, command->argument);
    return refresh(data);
}

/* The argument counts quarter turns on the screen from the right, anticlockwise. */
RUN(step_orbit)
{
    static const DioVec3 steps[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

    dio_viewport_step_view(data, steps[command->argument], FALSE);
    return TRUE;
}

RUN(step_zoom)
{
    dio_viewport_step_view(data, dio_vec3(0, 0, command->argument), FALSE);
    return TRUE;
}

RUN(toggle_orthographic)
{
    DioNavigator *navigator = &DIO_VIEWPORT(data)->navigator;

    dio_viewport_leave_camera(data);
    navigator->orthographic = !navigator->orthographic;
    navigator->until_turned = FALSE;
    return refresh(data);
}

ASK(is_orthographic)
{
    return DIO_VIEWPORT(data)->view.orthographic;
}

RUN(toggle_camera)
{
    DioViewport *self = data;
    g_autoptr(DioPath) camera = dio_path_find_camera(dio_selection_get_primary(self->selection));

    if (self->camera && (!camera || dio_path_equal(camera, self->camera))) {
        g_clear_pointer(&self->camera, dio_path_unref);
        return refresh(self);
    }
    if (!camera) {
        g_autoptr(GPtrArray) cameras = dio_scene_list_cameras(self->scene, 1);
        if (cameras->len == 0)
            return dio_fail(error, DIO_ERROR_NOT_FOUND,
                            _("The scene has no camera: Set Camera from View adds one"));
        camera = dio_path_ref(cameras->pdata[0]);
    }
    if (self->isolate)
        dio_viewport_isolate(self, NULL);
    dio_viewport_update_tape(self);
    g_clear_pointer(&self->camera, dio_path_unref);
    self->camera = g_steal_pointer(&camera);
    return refresh(self);
}

ASK(is_in_camera)
{
    return DIO_VIEWPORT(data)->camera != NULL;
}

RUN(set_camera)
{
    DioViewport *self = data;
    g_autoptr(DioPath) camera = dio_path_find_camera(dio_selection_get_primary(self->selection));

    return dio_edit_set_camera(self->document, camera, &self->view, error);
}

ASK(is_in_world)
{
    return !DIO_VIEWPORT(data)->isolate && !DIO_VIEWPORT(data)->camera;
}

RUN(toggle_isolation)
{
    DioViewport *self = data;

    dio_viewport_isolate(self, self->isolate ? NULL : dio_selection_get_primary(self->selection));
    dio_viewport_update_tape(self);
    return TRUE;
}

ASK(is_isolating)
{
    return DIO_VIEWPORT(data)->isolate != NULL;
}

ASK(can_isolate)
{
    return DIO_VIEWPORT(data)->isolate || dio_command_needs_selection(editor, command, data);
}

RUN(toggle_flag)
{
    dio_edit_toggle_flag(dio_editor_get_document(editor),
                         dio_document_get_selected(dio_editor_get_document(editor)),
                         command->argument);
    return TRUE;
}

ASK(has_flag)
{
    return dio_paths_have_flag(dio_selection_get_paths(dio_editor_get_selection(editor)),
                               command->argument);
}

RUN(clear_flag)
{
    dio_edit_clear_flag(dio_editor_get_document(editor), command->argument);
    return TRUE;
}

ASK(is_shading)
{
    return (int) DIO_VIEWPORT(data)->display.shading == command->argument;
}

RUN(toggle_shading)
{
    DIO_VIEWPORT(data)->display.shading =
        is_shading(editor, command, data) ? DIO_SHADING_NORMAL : command->argument;
    return refresh(data);
}

/* The levels run from "by distance", through the finest, to ever coarser ones. */
RUN(step_level)
{
    DioRenderOptions *display = &DIO_VIEWPORT(data)->display;
    const int level = (display->force_lod ? (int) display->lod_level : -1) + command->argument;

    display->force_lod = command->argument != 0 && level >= 0;
    display->lod_level = display->force_lod ? level : 0;
    return refresh(data);
}

ASK(is_level_forced)
{
    return DIO_VIEWPORT(data)->display.force_lod;
}

RUN(export)
{
    dio_export_dialog_present(data, command->argument);
    return TRUE;
}

#define TOOL(tool) choose_tool, NULL, is_tool, DIO_TOOL_##tool
#define SWITCH(member) toggle_switch, NULL, is_switched_on, offsetof(DioViewport, member)
#define SIDE(side) look_from, NULL, NULL, DIO_SIDE_##side
#define SHADING(shading) toggle_shading, NULL, is_shading, DIO_SHADING_##shading

/* An empty entry ends a group. */
static const DioCommand commands[] = {
    {"tool-select", N_("Select Tool"), DIO_SECTION_TOOLS, "q", TOOL(SELECT)},
    {"tool-move", N_("Move Tool"), DIO_SECTION_TOOLS, "w", TOOL(MOVE)},
    {"tool-rotate", N_("Rotate Tool"), DIO_SECTION_TOOLS, "e", TOOL(ROTATE)},
    {"tool-scale", N_("Scale Tool"), DIO_SECTION_TOOLS, "r", TOOL(SCALE)},
    {"tool-pivot", N_("Pivot Tool"), DIO_SECTION_TOOLS, "p", TOOL(PIVOT)},
    {0},
    {"local-axes", N_("Local Axes"), DIO_SECTION_TOOLS, "x", toggle_local, has_gizmo, is_local},
    {"snap", N_("Snap"), DIO_SECTION_TOOLS, "<Shift>s", SWITCH(snaps)},
    {0},
    {"select-next-overlap", N_("Select Next Under Pointer"), DIO_SECTION_SELECT, "c", select_next},
    {0},
    {"hide", N_("Hide"), DIO_SECTION_SELECT, "h", toggle_flag, dio_command_needs_selection,
     has_flag, DIO_OBJECT_HIDDEN},
    {"show-all", N_("Show All"), DIO_SECTION_SELECT, "<Alt>h", clear_flag,
     .argument = DIO_OBJECT_HIDDEN},
    {"lock", N_("Lock"), DIO_SECTION_SELECT, "l", toggle_flag, dio_command_needs_selection,
     has_flag, DIO_OBJECT_LOCKED},
    {"unlock-all", N_("Unlock All"), DIO_SECTION_SELECT, "<Alt>l", clear_flag,
     .argument = DIO_OBJECT_LOCKED},
    {0},
    {"frame-selection", N_("Frame Selection"), DIO_SECTION_VIEW, "f", frame, .argument = TRUE},
    {"frame-all", N_("Frame All"), DIO_SECTION_VIEW, "Home", frame},
    {"isolate", N_("Isolate"), DIO_SECTION_VIEW, "slash|KP_Divide", toggle_isolation, can_isolate,
     is_isolating},
    {0},
    {"view-front", N_("Front View"), DIO_SECTION_VIEW, "1|KP_1", SIDE(FRONT)},
    {"view-back", N_("Back View"), DIO_SECTION_VIEW, "<Control>1|<Control>KP_1", SIDE(BACK)},
    {"view-right", N_("Right View"), DIO_SECTION_VIEW, "3|KP_3", SIDE(RIGHT)},
    {"view-left", N_("Left View"), DIO_SECTION_VIEW, "<Control>3|<Control>KP_3", SIDE(LEFT)},
    {"view-top", N_("Top View"), DIO_SECTION_VIEW, "7|KP_7", SIDE(TOP)},
    {"view-bottom", N_("Bottom View"), DIO_SECTION_VIEW, "<Control>7|<Control>KP_7", SIDE(BOTTOM)},
    {0},
    {"orthographic", N_("Orthographic"), DIO_SECTION_VIEW, "5|KP_5", toggle_orthographic, NULL,
     is_orthographic},
    {"look-through-camera", N_("Look Through Camera"), DIO_SECTION_VIEW, "0|KP_0", toggle_camera,
     NULL, is_in_camera},
    {"camera-from-view", N_("Set Camera from View"), DIO_SECTION_VIEW,
     "<Control><Alt>0|<Control><Alt>KP_0", set_camera, is_in_world},
    {0},
    {"orbit-right", N_("Orbit Right"), DIO_SECTION_VIEW, "6|KP_6", step_orbit, .argument = 0},
    {"orbit-up", N_("Orbit Up"), DIO_SECTION_VIEW, "8|KP_8", step_orbit, .argument = 1},
    {"orbit-left", N_("Orbit Left"), DIO_SECTION_VIEW, "4|KP_4", step_orbit, .argument = 2},
    {"orbit-down", N_("Orbit Down"), DIO_SECTION_VIEW, "2|KP_2", step_orbit, .argument = 3},
    {"zoom-in", N_("Zoom In"), DIO_SECTION_VIEW, "plus|KP_Add|equal", step_zoom, .argument = 1},
    {"zoom-out", N_("Zoom Out"), DIO_SECTION_VIEW, "minus|KP_Subtract", step_zoom, .argument = -1},
    {0},
    {"wireframe", N_("Wireframe"), DIO_SECTION_DISPLAY, "z", SHADING(WIREFRAME)},
    {"normals", N_("Normals"), DIO_SECTION_DISPLAY, NULL, SHADING(NORMALS)},
    {"back-faces", N_("Back Faces"), DIO_SECTION_DISPLAY, NULL, SHADING(BACK_FACES)},
    {"lod-colors", N_("LOD Levels by Colour"), DIO_SECTION_DISPLAY, NULL, SHADING(LOD_LEVELS)},
    {0},
    {"lod-next", N_("Force Next LOD Level"), DIO_SECTION_DISPLAY, "period", step_level,
     .argument = 1},
    {"lod-previous", N_("Force Previous LOD Level"), DIO_SECTION_DISPLAY, "comma", step_level,
     is_level_forced, .argument = -1},
    {"lod-automatic", N_("Automatic LOD Levels"), DIO_SECTION_DISPLAY, NULL, step_level,
     is_level_forced},
    {0},
    {"programs", N_("Run Programs"), DIO_SECTION_DISPLAY, NULL, toggle_programs, NULL,
     runs_programs},
    {"grid", N_("Grid"), DIO_SECTION_DISPLAY, NULL, SWITCH(display.grid)},
    {"markers", N_("Markers"), DIO_SECTION_DISPLAY, NULL, SWITCH(shows_markers)},
    {"bones", N_("Bones"), DIO_SECTION_DISPLAY, "b", SWITCH(shows_bones)},
    {"bounds", N_("Bounds"), DIO_SECTION_DISPLAY, NULL, SWITCH(shows_bounds)},
    {"statistics", N_("Statistics"), DIO_SECTION_DISPLAY, NULL, SWITCH(shows_statistics)},
    {0},
    {DIO_OPERATIONS(ARRANGE, PLACING)},
    {0},
    {DIO_OPERATIONS(ARRANGE, PIVOT)},
    {0},
    {DIO_OPERATIONS(ARRANGE, ALIGN_X)},
    {DIO_OPERATIONS(ARRANGE, ALIGN_Y)},
    {DIO_OPERATIONS(ARRANGE, ALIGN_Z)},
    {0},
    {DIO_OPERATIONS(ARRANGE, DISTRIBUTE)},
    {0},
    {"export-picture", N_("Export Picture…"), DIO_SECTION_EXPORT, "F12", export},
    {"export-frames", N_("Export Frames or Video…"), DIO_SECTION_EXPORT, "<Control>F12", export,
     .argument = DIO_EXPORT_FRAMES},
    {"export-orthophoto", N_("Export Orthophoto…"), DIO_SECTION_EXPORT, NULL, export,
     .argument = DIO_EXPORT_ORTHOPHOTO},
    {0},
};

void dio_viewport_add_commands(DioViewport *self)
{
    dio_viewport_init_tape(self);
    for (guint i = 0, first = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!commands[i].name && !commands[i].menu) {
            dio_editor_add_operations(self->editor, commands + first, i - first, self);
            first = i + 1;
        }
    }
    dio_viewport_add_section_commands(self);
    dio_viewport_init_coordinates(self);
}
