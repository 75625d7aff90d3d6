/* One writing of a scene in any format. All its files are made first, in memory or in a work
 * folder, so that the losses can be shown, and then replace those on the disk together. */
#pragma once

#include "formats/export/options.h"
#include "formats/formats.h"

/* In the generator line of each main file, by which a later export knows its side files. */
#define DIO_GENERATOR "Diorama"

typedef struct DioConversion DioConversion;
struct DioBranch;

/* How to export. A caller-owned value that borrows everything; each member may be NULL. */
typedef struct {
    const DioExportOptions *options;
    GCancellable *cancellable;
    /* Hears a growing @fraction while tiles are converted: on any thread, but one at a time. */
    void (*progress)(double fraction, gpointer data);
    gpointer data;
} DioExportRequest;

/* What a format that writes as it goes leaves to be done. All is optional. */
typedef struct {
    /* Puts its files in their places. It runs before the main file is written. */
    gboolean (*commit)(gpointer data, GCancellable *cancellable, GError **error);
    /* @is_refused: it was made whole and never committed, so nothing of it may stay. */
    void (*free)(gpointer data, gboolean is_refused);
    gpointer data;
    gboolean has_main_file; /* `commit` sees to that too, or there is none; `bytes` is not used */
} DioOutputEnding;

struct DioOutput {
    const DioFormat *format;
    DioScene *scene;           /* borrowed while it is being made */
    char *path;                /* of the main file; absolute */
    GCancellable *cancellable; /* borrowed; may be NULL */
    GString *bytes;            /* of the main file */
    GPtrArray *side_files;
    GHashTable *side_names;
    GPtrArray *losses;
    GHashTable *losses_by_text;
    guint n_advice;                 /* of the lines that it lists, those that are no loss */
    struct DioOwnership *ownership; /* while it is being made */

    const DioExportOptions *options; /* while it is being made; never NULL then */
    DioConversion *conversion;       /* the same, if the format streams: see formats/stream */
    const struct DioBranch *branch;  /* if it is only that of one branch; its bake owns it */
    DioOutputEnding ending;          /* for `write` to fill in */
    DioExportOptions *own_options;
    gboolean is_made, is_committed;
};

/* Makes the files for @path, in the format that its extension names, and writes nothing. What the
 * format cannot hold goes to @losses, which may be NULL. The scene ends as it began. */
DioOutput *dio_output_new(DioScene *scene, const char *path, DioProblems *losses,
                          GCancellable *cancellable, GError **error);
/* The same as @request says. A format that streams has then done its work on the disk, out of
 * sight. */
DioOutput *dio_output_make(DioScene *scene, const char *path, const DioExportRequest *request,
                           DioProblems *losses, GError **error);
/* Writes them. A failure leaves every old file whole. */
gboolean dio_output_commit(DioOutput *self, GCancellable *cancellable, GError **error);
void dio_output_free(DioOutput *self);

/* Whether it takes tiles one by one, and so a level and a part. */
gboolean dio_format_streams(const DioFormat *self);

/* The rest is for writers. */

/* The first step of dio_output_make(), for work that only measures. */
DioOutput *dio_output_begin(DioScene *scene, const char *path, const DioExportRequest *request,
                            GError **error);
/* For the bake of a @branch, which outlives it. Its losses go to the conversion when it is freed.
 */
DioOutput *dio_output_new_for_branch(const struct DioBranch *branch);

/* Notes a loss. Objects that lose the same thing share one line. @object may be NULL. */
void dio_output_lose(DioOutput *self, gconstpointer object, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Notes something that the user should know, and that is no loss. */
void dio_output_advise(DioOutput *self, const char *text);
/* Notes that the format has nothing of the @kind, a label, that @object is or has. */
void dio_output_lose_kind(DioOutput *self, gconstpointer object, const char *kind);
/* FALSE, with @error set, once the user has cancelled. */
gboolean dio_output_goes_on(const DioOutput *self, GError **error);

/* The main file's name without its extension. The caller frees it. */
char *dio_output_get_stem(const DioOutput *self);
/* Adds a file beside the main one, and returns its name, borrowed: @stem, or without one the main
 * file's, and @extension. The name gets a number where a different file has it. It replaces only
 * a side file of the export that is being replaced; with a @stem it is taken for a picture.
 * Without @contents or a @stem, only the name is reserved, for the `ending`. */
const char *dio_output_add_file(DioOutput *self, const char *stem, const char *extension,
                                GBytes *contents);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOutput, dio_output_free)
