/* The arrow keys, and what they share with dragging the gizmo. */
#include "app/viewport/viewport-private.h"

#include "edit/transform/displays.h"

#include <glib/gi18n-lib.h>

static const char *const step_labels[DIO_N_TOOLS] = {
    [DIO_TOOL_MOVE] = N_("Move"),
    [DIO_TOOL_ROTATE] = N_("Rotate"),
    [DIO_TOOL_SCALE] = N_("Scale"),
    [DIO_TOOL_PIVOT] = N_("Move Pivot"),
};

const char *dio_viewport_get_step_label(DioViewport *self)
{
    return _(step_labels[self->tool]);
}

void dio_viewport_warn_of_mixture(DioViewport *self)
{
    if (dio_paths_mix_displays(dio_document_get_selected(self->document)))
        dio_editor_toast(self->editor,
                         dio_path_find_display(dio_selection_get_primary(self->selection))
                             ? _("Only the selected nodes on this display are moved")
                             : _("The selected nodes on a display stay: move them by themselves"),
                         FALSE);
}

static void nudge(DioViewport *self, const DioMotion *motion)
{
    const DioStage stage = dio_viewport_get_stage(self);
    const guint run = self->nudge_run;
    g_autofree char *key = g_strdup_printf("nudge %u %u", self->tool, run);
    g_autoptr(GError) error = NULL;

    if (self->warned_run != run + 1)
        dio_viewport_warn_of_mixture(self);
    self->warned_run = run + 1;
    dio_document_begin_merging(self->document, _(step_labels[self->tool]), key);
    DioPoser *poser =
        dio_poser_new(self->document, dio_document_get_selected(self->document), &stage, &error);
    const gboolean moved = poser && dio_poser_apply(poser, motion, &error);
    g_clear_pointer(&poser, dio_poser_free);
    if (!dio_document_end(self->document, moved))
        dio_editor_report(self->editor, error);
    dio_viewport_forget_marks(self);
    /* Giving a node a Transform changes the selection, which must not end the run. */
    self->nudge_run = run;
}

static void nudge_point(DioViewport *self, const DioKnob *point, const DioMotion *motion)
{
    g_autofree char *key = g_strdup_printf("nudge point %d %u", point->index, self->nudge_run);
    g_autofree char *label = dio_knob_get_step_label(point);
    g_autoptr(GError) error = NULL;

    dio_document_begin_merging(self->document, label, key);
    dio_document_end(self->document,
                     dio_edit_move_knob(self->document, point, motion->amount, &error));
    dio_editor_report(self->editor, error);
}

/* Alt+arrows are the window's, and in play mode all keys are the scene's. */
gboolean dio_viewport_press_arrow(DioViewport *self, guint keyval, GdkModifierType state)
{
    static const struct {
        guint key, keypad;
        DioVec3 push;
    } arrows[] = {
        {GDK_KEY_Right, GDK_KEY_KP_Right, {1, 0, 0}},
        {GDK_KEY_Left, GDK_KEY_KP_Left, {-1, 0, 0}},
        {GDK_KEY_Up, GDK_KEY_KP_Up, {0, 1, 0}},
        {GDK_KEY_Down, GDK_KEY_KP_Down, {0, -1, 0}},
        {GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, {0, 0, 1}},
        {GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, {0, 0, -1}},
    };
    const gboolean shifted = (state & GDK_SHIFT_MASK) != 0;
    DioGizmo gizmo;
    DioKnob point;

    if (state & (GDK_ALT_MASK | GDK_SUPER_MASK) || dio_viewport_is_live(self))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(arrows); i++) {
        if (keyval != arrows[i].key && keyval != arrows[i].keypad)
            continue;
        if (!(state & GDK_CONTROL_MASK) && dio_viewport_get_gizmo(self, &gizmo)) {
            const DioMotion motion = dio_gizmo_get_nudge(&gizmo, arrows[i].push, shifted);
            if (dio_viewport_get_point(self, &point))
                nudge_point(self, &point, &motion);
            else
                nudge(self, &motion);
        } else if (!(state & GDK_CONTROL_MASK) && dio_viewport_holds_section(self)) {
            dio_section_nudge(&self->section, &self->view, arrows[i].push, shifted);
            dio_viewport_refresh(self);
        } else {
            dio_viewport_step_view(self, arrows[i].push, shifted);
        }
        return TRUE;
    }
    return FALSE;
}
