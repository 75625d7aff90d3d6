/* The section plane's commands, and when its gizmo shows. */
#include "app/viewport/viewport-private.h"

#include "app/viewport/tape.h"
#include "edit/transform/clip-frame.h"

#include <glib/gi18n-lib.h>

/* A command's argument: one of the world's axes, or this. */
#define LINE_OF_SIGHT 3

gboolean dio_viewport_holds_section(DioViewport *self)
{
    DioGizmo gizmo;

    return self->has_section && !dio_viewport_is_live(self) &&
           !dio_viewport_get_gizmo(self, &gizmo);
}

gboolean dio_viewport_get_held_plane(DioViewport *self, DioSectionPlane *out)
{
    const DioStage stage = dio_viewport_get_stage(self);

    if (self->has_section) {
        *out = self->section;
        return dio_viewport_holds_section(self);
    }
    return self->tool == DIO_TOOL_SELECT && !dio_viewport_is_live(self) &&
           dio_clip_node_get_section(&stage, dio_selection_get_primary(self->selection), out);
}

gboolean dio_viewport_move_held_plane(DioViewport *self, const DioSectionPlane *plane,
                                      GError **error)
{
    const DioStage stage = dio_viewport_get_stage(self);
    DioSectionPlane held;

    if (self->has_section) {
        self->section = *plane;
        dio_viewport_refresh(self);
        return TRUE;
    }
    if (!dio_viewport_get_held_plane(self, &held))
        return FALSE;
    if (!self->gesture.moves_clip_plane)
        dio_document_begin(self->document, self->gesture.drag.gizmo.tool == DIO_TOOL_MOVE
                                               ? _("Move")
                                               : _("Rotate"));
    self->gesture.moves_clip_plane = TRUE;
    if (!dio_edit_place_clip_plane(self->document, &stage,
                                   dio_selection_get_primary(self->selection), plane, error))
        return FALSE;
    dio_document_preview(self->document);
    return TRUE;
}

void dio_viewport_snapshot_section(DioViewport *self, const DioSectionPlane *plane,
                                   GtkSnapshot *snapshot)
{
    const DioGizmo rings = dio_section_get_gizmo(plane, DIO_TOOL_ROTATE, &self->view);
    const DioGizmo arrow = dio_section_get_gizmo(plane, DIO_TOOL_MOVE, &self->view);

    dio_gizmo_snapshot(&rings, self->hovered, NULL, snapshot);
    dio_gizmo_snapshot(&arrow, self->hovered, NULL, snapshot);
}

/* The selection's gizmo would stand in the same place, so the tool without one takes over. */
static void switch_on(DioViewport *self)
{
    const DioAabb box = dio_viewport_get_box(self, TRUE);

    dio_viewport_use_tape(self, DIO_TAPE_OFF);
    dio_section_init(&self->section, &box, &self->view);
    self->has_section = TRUE;
    self->tool_before_section = self->tool;
    self->tool = DIO_TOOL_SELECT;
    gtk_widget_grab_focus(self->area);
}

static gboolean refresh(DioViewport *self)
{
    self->hovered = DIO_HANDLE_NONE;
    dio_viewport_forget_marks(self);
    dio_viewport_refresh(self);
    return TRUE;
}

static gboolean toggle(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;

    dio_viewport_cancel_gesture(self);
    dio_viewport_use_tape(self, DIO_TAPE_OFF);
    if (!self->has_section) {
        switch_on(self);
    } else {
        self->has_section = FALSE;
        if (self->tool == DIO_TOOL_SELECT)
            self->tool = self->tool_before_section;
    }
    return refresh(self);
}

static gboolean is_on(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return DIO_VIEWPORT(data)->has_section;
}

static gboolean face(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;

    if (!self->has_section)
        switch_on(self);
    dio_section_face(&self->section,
                     command->argument == LINE_OF_SIGHT
                         ? dio_mat4_column(&self->view.eye_to_world, 2)
                         : dio_mat4_column(&dio_mat4_identity, command->argument),
                     &self->view);
    return refresh(self);
}

static gboolean flip(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    dio_section_flip(&DIO_VIEWPORT(data)->section);
    return refresh(data);
}

static gboolean slide(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioViewport *self = data;

    dio_section_nudge(&self->section, &self->view, dio_vec3(0, 0, command->argument), FALSE);
    return refresh(self);
}

static const DioCommand commands[] = {
    {"section", N_("Section Plane"), DIO_SECTION_VIEW, "<Shift>x", toggle, NULL, is_on,
     .icon = "dio-section-symbolic",
     .description = N_("Cut the view open, without changing the scene")},
    {"section-x", N_("Section Across X"), DIO_SECTION_VIEW, NULL, face, .argument = 0},
    {"section-y", N_("Section Across Y"), DIO_SECTION_VIEW, NULL, face, .argument = 1},
    {"section-z", N_("Section Across Z"), DIO_SECTION_VIEW, NULL, face, .argument = 2},
    {"section-view", N_("Section Facing the View"), DIO_SECTION_VIEW, NULL, face,
     .argument = LINE_OF_SIGHT},
    {"section-flip", N_("Flip Section"), DIO_SECTION_VIEW, "<Shift>f", flip, is_on},
    {"section-more", N_("Cut Away More"), DIO_SECTION_VIEW, "greater", slide, is_on,
     .argument = -1},
    {"section-less", N_("Cut Away Less"), DIO_SECTION_VIEW, "less", slide, is_on, .argument = 1},
};

void dio_viewport_add_section_commands(DioViewport *self)
{
    dio_editor_add_commands(self->editor, commands, G_N_ELEMENTS(commands), self);
}
