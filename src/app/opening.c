#include "app/opening.h"

#include "app/dialogs.h"
#include "app/progress.h"
#include "app/start-page/recent.h"
#include "edit/transform/viewpoint.h"
#include "formats/formats.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

typedef struct {
    GWeakRef window;
    GCancellable *cancellable;
    DioProgress *progress;
    char *path, *name;
    GStatBuf status; /* of the file, at the start */
    DioOpenFlags flags;
    guint position; /* in the window's history, at the start */
} Opening;

static void opening_free(Opening *opening)
{
    g_clear_pointer(&opening->progress, dio_progress_free);
    g_weak_ref_clear(&opening->window);
    g_object_unref(opening->cancellable);
    g_free(opening->path);
    g_free(opening->name);
    g_free(opening);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Opening, opening_free)

static DioDocument *get_document(DioWindow *self)
{
    return dio_editor_get_document(dio_window_get_editor(self));
}

static gboolean is_same_file(const GStatBuf *a, const GStatBuf *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static gboolean is_project_in(DioDocument *document, const GStatBuf *file)
{
    const char *path = dio_document_get_path(document);
    GStatBuf status;

    return path && g_stat(path, &status) == 0 && is_same_file(&status, file);
}

/* A model that has changed since is another model. */
static gboolean is_model_in(DioDocument *document, const GStatBuf *file)
{
    const GStatBuf *origin = g_object_get_data(G_OBJECT(document), "origin");

    return origin && !dio_document_get_path(document) && is_same_file(origin, file) &&
           origin->st_mtim.tv_sec == file->st_mtim.tv_sec &&
           origin->st_mtim.tv_nsec == file->st_mtim.tv_nsec;
}

DioWindow *dio_window_find_file(const char *path)
{
    g_autoptr(GList) windows = dio_window_list();
    GStatBuf file;

    if (!path || g_stat(path, &file) != 0)
        return NULL;
    for (GList *item = windows; item; item = item->next) {
        DioDocument *document = get_document(item->data);
        if (is_project_in(document, &file) || is_model_in(document, &file))
            return item->data;
    }
    return NULL;
}

static gboolean raise_if_open(const char *path)
{
    DioWindow *window = dio_window_find_file(path);

    if (window)
        gtk_window_present(GTK_WINDOW(window));
    return window != NULL;
}

void dio_window_explain_unopened(DioWindow *self, const char *name, const char *reason)
{
    g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);

    dio_window_show_start(self);
    gtk_window_present(GTK_WINDOW(self));
    gtk_window_present(GTK_WINDOW(dio_message_new(GTK_WINDOW(self), heading, reason, _("_Close"))));
}

static void mention_problems(DioWindow *self)
{
    const DioProblems *problems = dio_document_get_problems(get_document(self));
    guint count = 0;

    for (guint i = 0; i < dio_problems_count(problems); i++)
        count += !dio_problems_get(problems, i)->is_notice;
    if (count == 0)
        return;

    g_autofree char *message =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "“%s” opened with %u problem",
                                    "“%s” opened with %u problems", count),
                        dio_document_get_title(get_document(self)), count);
    dio_editor_toast(dio_window_get_editor(self), message, FALSE);
    dio_editor_show_panel(dio_window_get_editor(self), "problems");
}

static void start_playing(DioEditor *editor)
{
    DioScene *scene = dio_document_get_scene(dio_editor_get_document(editor));
    g_autoptr(GPtrArray) cameras = dio_scene_list_cameras(scene, 1);

    if (cameras->len > 0)
        dio_editor_run(editor, "look-through-camera");
    if (dio_scene_is_animated(scene))
        dio_editor_run(editor, "play");
}

static void on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Opening) opening = data;
    g_autoptr(DioWindow) self = g_weak_ref_get(&opening->window);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioDocument) document = dio_document_open_finish(result, &error);
    DioWindow *window = self;

    if (!self || !dio_window_get_editor(self))
        return;
    if (g_cancellable_is_cancelled(opening->cancellable)) {
        dio_window_show_start(self);
        return;
    }
    if (!document) {
        dio_window_explain_unopened(self, opening->name, error->message);
        return;
    }

    g_clear_pointer(&opening->progress, dio_progress_free);
    if (opening->flags & DIO_OPEN_UNTITLED) {
        dio_document_forget_path(document);
    } else {
        g_object_set_data_full(G_OBJECT(document), "origin",
                               g_memdup2(&opening->status, sizeof(GStatBuf)), g_free);
        dio_recent_add(opening->path);
    }
    if (opening->flags & DIO_OPEN_IN_PLACE) {
        /* Edits made while the file was being read were not among those given up. */
        if (dio_document_get_position(get_document(self)) != opening->position ||
            dio_document_in_transaction(get_document(self)))
            dio_window_reload(self);
        else
            dio_window_set_document(self, document);
    } else if (opening->flags & DIO_OPEN_UNTITLED || !raise_if_open(opening->path)) {
        window = dio_window_present_document(self, document);
    }
    if (get_document(window) != document)
        return;
    mention_problems(window);
    if (opening->flags & DIO_OPEN_PLAY)
        start_playing(dio_window_get_editor(window));
}

void dio_window_open(DioWindow *self, GFile *file, DioOpenFlags flags)
{
    const char *given = g_file_peek_path(file);
    /* A survey is one file however it is named, for its window and among the recent ones. */
    g_autofree char *located = given ? dio_file_locate(given) : NULL;
    const char *path = located ? located : given;

    if (!path) {
        g_autofree char *name = g_file_get_parse_name(file);
        dio_window_explain_unopened(self, name, _("Diorama opens only local files."));
        return;
    }
    if (!(flags & (DIO_OPEN_IN_PLACE | DIO_OPEN_UNTITLED)) && raise_if_open(path))
        return;

    Opening *opening = g_new0(Opening, 1);
    g_weak_ref_init(&opening->window, self);
    opening->cancellable = g_cancellable_new();
    opening->path = g_strdup(path);
    opening->name = dio_file_get_title(path);
    opening->flags = flags;
    opening->position = dio_document_get_position(get_document(self));
    g_stat(path, &opening->status);

    g_autofree char *text = g_strdup_printf(_("Opening “%s”…"), opening->name);
    opening->progress = dio_progress_new(self, text, opening->cancellable);
    dio_document_open_async(path, opening->cancellable, on_opened, opening);
}

static void on_chosen(GListModel *files, GtkFileFilter *filter, gpointer self)
{
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        dio_window_open(self, file, DIO_OPEN_PLAIN);
    }
}

void dio_window_choose_and_open(DioWindow *self)
{
    GtkFileChooser *chooser =
        dio_chooser_new(GTK_WINDOW(self), _("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"),
                        dio_document_get_path(get_document(self)));

    dio_chooser_add_scene_filters(chooser);
    gtk_file_chooser_set_select_multiple(chooser, TRUE);
    dio_chooser_run(chooser, on_chosen, self);
}

void dio_window_choose_and_open_survey(DioWindow *self)
{
    dio_chooser_run(dio_chooser_new(GTK_WINDOW(self), _("Open Survey Folder"),
                                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Open"),
                                    dio_document_get_path(get_document(self))),
                    on_chosen, self);
}

static void reload_now(DioWindow *self)
{
    g_autoptr(GFile) file = g_file_new_for_path(dio_document_get_path(get_document(self)));
    dio_window_open(self, file, DIO_OPEN_IN_PLACE);
}

void dio_window_reload(DioWindow *self)
{
    if (!dio_document_get_modified(get_document(self))) {
        reload_now(self);
        return;
    }
    AdwMessageDialog *dialog =
        dio_message_new(GTK_WINDOW(self), _("Reload from Disk?"),
                        _("The changes made since the last save will be lost."), _("_Cancel"));
    dio_message_offer(dialog, "reload", _("_Reload"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(reload_now), self);
    gtk_window_present(GTK_WINDOW(dialog));
}
