#include "app/recovery.h"

#include "app/dialogs.h"
#include "app/opening.h"
#include "app/progress.h"
#include "edit/draft.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 8

typedef struct {
    GWeakRef window;
    GPtrArray *drafts; /* which owns @draft */
    DioDraft *draft;
    DioProgress *progress;
} Recovery;

static void recovery_free(Recovery *recovery)
{
    g_weak_ref_clear(&recovery->window);
    g_ptr_array_unref(recovery->drafts);
    g_free(recovery);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recovery, recovery_free)

static void on_recovered(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Recovery) recovery = data;
    g_autoptr(DioWindow) self = g_weak_ref_get(&recovery->window);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioDocument) document = dio_draft_recover_finish(recovery->draft, result, &error);

    dio_progress_free(recovery->progress);
    if (!self || !dio_window_get_editor(self))
        return;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        dio_editor_toast(dio_window_get_editor(self),
                         _("The unsaved work will be offered again at the next start"), FALSE);
        return;
    }
    if (!document) {
        dio_window_explain_unopened(self, dio_draft_get_title(recovery->draft), error->message);
        return;
    }

    /* The project may be open already, as it was last saved. */
    DioWindow *window = dio_window_find_file(dio_document_get_path(document));
    if (window &&
        !dio_document_get_modified(dio_editor_get_document(dio_window_get_editor(window))))
        dio_window_set_document(window, document);
    else
        dio_window_present_document(self, document);
}

static void recover(DioWindow *self, GPtrArray *drafts, DioDraft *draft)
{
    g_autofree char *text = g_strdup_printf(_("Recovering “%s”…"), dio_draft_get_title(draft));
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Recovery *recovery = g_new0(Recovery, 1);

    g_weak_ref_init(&recovery->window, self);
    recovery->drafts = g_ptr_array_ref(drafts);
    recovery->draft = draft;
    recovery->progress = dio_progress_new(self, text, cancellable);
    dio_draft_recover_async(draft, cancellable, on_recovered, recovery);
}

static void on_response(DioWindow *self, const char *response, GObject *dialog)
{
    g_autoptr(GPtrArray) drafts = g_object_steal_data(dialog, "drafts");

    for (guint i = 0; i < drafts->len; i++) {
        if (g_str_equal(response, "recover"))
            recover(self, drafts, drafts->pdata[i]);
        else
            dio_draft_delete(drafts->pdata[i]);
    }
}

void dio_window_offer_drafts(DioWindow *self)
{
    g_autoptr(GPtrArray) drafts = dio_draft_claim_all();
    g_autoptr(GString) body = g_string_new(_("Diorama ended before these changes were saved:"));

    if (drafts->len == 0)
        return;
    g_string_append_c(body, '\n');
    for (guint i = 0; i < MIN(drafts->len, MOST_LISTED); i++) {
        g_autoptr(GDateTime) time =
            g_date_time_new_from_unix_local(dio_draft_get_time(drafts->pdata[i]));
        g_autofree char *when = time ? g_date_time_format(time, "%x %R") : NULL;
        g_string_append_printf(body, "\n%s, %s", dio_draft_get_title(drafts->pdata[i]),
                               when ? when : "?");
    }
    if (drafts->len > MOST_LISTED)
        g_string_append(body, "\n…");

    AdwMessageDialog *dialog =
        dio_message_new(GTK_WINDOW(self), _("Recover Unsaved Work?"), body->str, _("_Later"));
    dio_message_offer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE,
                      G_CALLBACK(on_response), self);
    dio_message_offer(dialog, "recover", _("_Recover"), ADW_RESPONSE_SUGGESTED,
                      G_CALLBACK(on_response), self);
    g_object_set_data_full(G_OBJECT(dialog), "drafts", g_steal_pointer(&drafts),
                           (GDestroyNotify) g_ptr_array_unref);
    gtk_window_present(GTK_WINDOW(dialog));
}
