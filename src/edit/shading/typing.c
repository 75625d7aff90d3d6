#include "edit/shading/typing.h"

#include "edit/shading/programs.h"
#include "scene/shader/job.h"

#include <glib/gi18n-lib.h>

#define PAUSE_MS 250
/* A longer rest between two keys starts another undo step. */
#define BURST_REST (2 * G_TIME_SPAN_SECOND)

struct _DioTyping {
    GObject parent_instance;
    DioDocument *document;
    DioObject *shader;
    char *text; /* that waits; or NULL */
    guint pause, burst;
    gint64 last_typed;
    GCancellable *translating; /* of `text`; or NULL */
};

G_DEFINE_FINAL_TYPE(DioTyping, dio_typing, G_TYPE_OBJECT)

static void on_pause(gpointer data);

static void stop_waiting(DioTyping *self)
{
    g_clear_handle_id(&self->pause, g_source_remove);
    g_cancellable_cancel(self->translating);
    g_clear_object(&self->translating);
}

static void start_waiting(DioTyping *self)
{
    stop_waiting(self);
    self->pause = g_timeout_add_once(PAUSE_MS, on_pause, self);
}

static void apply(DioTyping *self)
{
    /* It would become part of someone's drag, and go if that is cancelled. */
    if (dio_document_in_transaction(self->document)) {
        start_waiting(self);
        return;
    }

    g_autofree char *text = g_steal_pointer(&self->text);
    g_autofree char *key = g_strdup_printf("typing-%u", self->burst);
    stop_waiting(self);
    dio_document_begin_merging(self->document, _("Edit Shader"), key);
    dio_document_end(self->document, dio_edit_set_source(self->document, self->shader, text, NULL));
}

/* The results stay in the translator's cache, where the checks and the renderer find them. */
static void translate(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const GPtrArray *jobs = data;

    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(DioTranslation) translation = dio_shader_job_run(jobs->pdata[i], cancellable);
        if (!translation)
            break;
    }
    g_task_return_boolean(task, TRUE);
}

static void on_translated(GObject *source, GAsyncResult *result, gpointer self)
{
    /* Whatever overtakes it cancels it, disposal included. */
    if (g_task_propagate_boolean(G_TASK(result), NULL))
        apply(self);
}

static void on_pause(gpointer data)
{
    DioTyping *self = data;
    const DioShaderDraft draft = {self->shader, self->text};
    GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify) dio_shader_job_free);

    for (const DioLink *link = self->shader->users; link; link = link->next_user)
        if (link->owner->type == &dio_program_type)
            g_ptr_array_extend_and_steal(jobs, dio_program_list_jobs(link->owner, &draft));
    self->pause = 0;
    self->translating = g_cancellable_new();

    g_autoptr(GTask) task = g_task_new(NULL, self->translating, on_translated, self);
    g_task_set_task_data(task, jobs, (GDestroyNotify) g_ptr_array_unref);
    g_task_run_in_thread(task, translate);
}

void dio_typing_take(DioTyping *self, char *text)
{
    static guint n_bursts;
    const gint64 now = g_get_monotonic_time();

    if (!self->burst || (!self->text && now - self->last_typed > BURST_REST))
        self->burst = ++n_bursts;
    self->last_typed = now;
    g_free(self->text);
    self->text = text;
    start_waiting(self);
}

gboolean dio_typing_is_waiting(DioTyping *self)
{
    return self->text != NULL;
}

void dio_typing_finish(DioTyping *self)
{
    if (self->text)
        apply(self);
    if (!self->text)
        self->burst = 0;
}

static void dio_typing_dispose(GObject *object)
{
    DioTyping *self = DIO_TYPING(object);

    stop_waiting(self);
    g_clear_pointer(&self->text, g_free);
    g_clear_pointer(&self->shader, dio_object_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dio_typing_parent_class)->dispose(object);
}

static void dio_typing_class_init(DioTypingClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dio_typing_dispose;
}

static void dio_typing_init(DioTyping *self)
{
}

DioTyping *dio_typing_new(DioDocument *document, gpointer shader)
{
    DioTyping *self = g_object_new(DIO_TYPE_TYPING, NULL);

    self->document = g_object_ref(document);
    self->shader = dio_object_ref(shader);
    return self;
}
