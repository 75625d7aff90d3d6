#include "app/paging.h"

#include "app/settings.h"

#define POLL_MS 10

struct DioFeeder {
    DioDocument *document;
    GtkWidget *area;
    DioPageFunc page;
    gpointer data;
    DioPaging paging;
    guint n_textures; /* that the last frame lacked */
    gboolean is_held;
    guint source;
    gulong handler;
};

static void follow_budget(DioFeeder *self)
{
    const gsize megabytes = (gsize) g_settings_get_int(dio_get_settings(), "memory-budget");

    dio_resources_set_budget(dio_document_get_scene(self->document)->resources, megabytes << 20);
    gtk_widget_queue_draw(self->area);
}

/* After a change the next step waits for a frame, so that none has too much to upload. */
static void step(gpointer data)
{
    DioFeeder *self = data;

    self->source = 0;
    if (self->is_held)
        return;
    self->paging = self->page(self->data);
    dio_document_tell_of_paging(self->document);
    if (self->paging.changed || self->n_textures > 0)
        gtk_widget_queue_draw(self->area);
    else if (self->paging.pending > 0)
        self->source = g_timeout_add_once(POLL_MS, step, self);
}

DioFeeder *dio_feeder_new(DioDocument *document, GtkWidget *area, DioPageFunc page, gpointer data)
{
    DioFeeder *self = g_memdup2(&(DioFeeder){document, area, page, data}, sizeof(DioFeeder));

    self->handler = g_signal_connect_swapped(dio_get_settings(), "changed::memory-budget",
                                             G_CALLBACK(follow_budget), self);
    follow_budget(self);
    return self;
}

void dio_feeder_free(DioFeeder *self)
{
    g_signal_handler_disconnect(dio_get_settings(), self->handler);
    g_clear_handle_id(&self->source, g_source_remove);
    g_free(self);
}

void dio_feeder_follow_frame(DioFeeder *self, const DioRenderStats *stats)
{
    const DioScene *scene = dio_document_get_scene(self->document);
    const DioNode *root = dio_scene_get_root(scene);

    self->n_textures = stats->pending;
    /* Panels may not change while the window is drawn. */
    if (!self->source &&
        (root->traits & DIO_TRAIT_PAGED || self->paging.cost > 0 || self->paging.pending > 0 ||
         self->n_textures > 0 || dio_scene_get_paging_problems(scene)))
        self->source = g_timeout_add_once(self->n_textures > 0 ? POLL_MS : 0, step, self);
}

void dio_feeder_set_held(DioFeeder *self, gboolean is_held)
{
    self->is_held = is_held;
    gtk_widget_queue_draw(self->area);
}

DioPaging dio_feeder_get_paging(const DioFeeder *self)
{
    DioPaging paging = self->paging;

    paging.pending += self->n_textures;
    return paging;
}
