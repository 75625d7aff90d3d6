/* Drawing under the guard of edit/shading/guard.h, and losing the context. */
#include "app/viewport/viewport-private.h"

#include "edit/shading/guard.h"
#include "edit/shading/programs.h"
#include "scene/shader/translation.h"

#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>

/* After the last frame that tried something new, so that a drag is one trial. */
#define TRIAL_MS 250

gboolean dio_viewport_has_programs_off(DioViewport *self)
{
    return dio_program_guard_get_mode(dio_program_guard_get(self->document)) != DIO_PROGRAMS_ON;
}

static void show_failure(gpointer data)
{
    DioViewport *self = data;

    self->failure_source = 0;
    adw_status_page_set_description(
        ADW_STATUS_PAGE(self->failure),
        _("The graphics driver has stopped, or has run out of memory. You can still edit and save "
          "the scene; open it again to see it."));
    gtk_widget_set_visible(self->failure, TRUE);
}

/* After either of these errors, nothing in the context can be relied on. */
static gboolean has_lost_context(void)
{
    for (GLenum error; (error = glGetError()) != GL_NO_ERROR;)
        if (error == GL_CONTEXT_LOST || error == GL_OUT_OF_MEMORY)
            return TRUE;
    return FALSE;
}

static gboolean survives(DioViewport *self)
{
    if (!has_lost_context())
        return TRUE;

    /* This trial is never ended. */
    dio_program_guard_begin_trial(dio_program_guard_get(self->document));
    g_clear_handle_id(&self->trial.source, g_source_remove);
    g_clear_pointer(&self->renderer, dio_renderer_free);
    self->failure_source = g_idle_add_once(show_failure, self);
    return FALSE;
}

static void conclude(DioViewport *self)
{
    gtk_gl_area_make_current(GTK_GL_AREA(self->area));
    glFinish();
    if (survives(self))
        dio_program_guard_end_trial(dio_program_guard_get(self->document));
}

static void on_quiet(gpointer data)
{
    DioViewport *self = data;

    self->trial.source = 0;
    conclude(self);
    if (self->trial.n_refusals != dio_count_refusals()) {
        self->trial.n_refusals = dio_count_refusals();
        dio_document_check_programs(self->document);
    }
}

static void await_quiet(DioViewport *self)
{
    g_clear_handle_id(&self->trial.source, g_source_remove);
    self->trial.source = g_timeout_add_once(TRIAL_MS, on_quiet, self);
}

void dio_viewport_begin_frame(DioViewport *self)
{
    const guint64 revision = dio_scene_get_graph(self->scene)->edit_revision;

    /* Another view may bring a program into sight. Playback alone tries nothing new. */
    if (self->trial.is_current && revision == self->trial.revision)
        return;
    self->trial.is_current = TRUE;
    self->trial.revision = revision;
    if (dio_program_guard_begin_trial(dio_program_guard_get(self->document)))
        await_quiet(self);
}

gboolean dio_viewport_end_frame(DioViewport *self)
{
    if (!survives(self))
        return FALSE;
    if (self->trial.n_refusals != dio_count_refusals() && !self->trial.source)
        await_quiet(self);
    return TRUE;
}

void dio_viewport_end_trial(DioViewport *self)
{
    if (self->trial.source) {
        g_clear_handle_id(&self->trial.source, g_source_remove);
        conclude(self);
    }
}
