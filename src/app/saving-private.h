/* What saving.c and exporting.c share. */
#pragma once

#include "app/progress.h"
#include "app/saving.h"

/* One save or export, through whatever dialogs it needs. Each dialog keeps it alive, so it ends
 * with the last of them. */
#define DIO_TYPE_SAVING (dio_saving_get_type())
G_DECLARE_FINAL_TYPE(DioSaving, dio_saving, DIO, SAVING, GObject)

struct _DioSaving {
    GObject parent_instance;
    GtkWindow *window; /* weak */
    DioEditor *editor;
    DioDocument *document; /* the editor's */
    char *path;
    gboolean exporting, only_selection, again, closing;
    gboolean of_model;         /* it is the first save of a document that was opened from a model */
    gboolean to_tiles;         /* it asks for a folder */
    DioExportOptions *options; /* those that were asked for; or NULL */
    GCancellable *cancellable;
    DioProgress *progress;
    DioOutput *output; /* an export that is made, but not yet written */
    char *losses;      /* of that, a line each */
};

/* The key of the editor's newest export, while that lives. */
#define DIO_EXPORT_UNDER_WAY "export-under-way"

/* saving.c */
DioSaving *dio_saving_new(DioWindow *window);
void dio_saving_present(DioSaving *self, AdwMessageDialog *dialog);
void dio_saving_choose_path(DioSaving *self);
void dio_saving_explain_failure(DioSaving *self, const GError *error);
void dio_saving_offer_to_overwrite(DioSaving *self, AdwMessageDialog *dialog, GCallback overwrite);
void dio_saving_ask_about_change(DioSaving *self);

/* exporting.c: goes on with an export whose path is settled. */
void dio_saving_export(DioSaving *self);
