#include "formats/foreign/foreign.h"
#include "formats/foreign/helper.h"
#include "formats/project/project.h"

#include <glib/gstdio.h>

enum { PROJECT, REMARKS, N_PARTS };

/* The string after @text in @list, whose strings each end with a zero; the first for NULL. */
static const char *get_next(GBytes *list, const char *text)
{
    gsize size;
    const char *start = g_bytes_get_data(list, &size);

    text = text ? text + strlen(text) + 1 : start;
    return size > 0 && text < start + size ? text : NULL;
}

gboolean dio_foreign_read(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GBytes) path = g_bytes_new(scene->file, strlen(scene->file));
    GStatBuf status = {0};
    gsize length;

    g_stat(scene->file, &status);
    g_autoptr(GPtrArray) reply = dio_helper_call(DIO_HELPER_MODEL, (GBytes *[]){path, NULL},
                                                 status.st_size, cancellable, error);
    if (!reply) {
        g_prefix_error(error, "%s: ", scene->file);
        return FALSE;
    }
    g_return_val_if_fail(reply->len == N_PARTS, FALSE);

    for (const char *remark = NULL; (remark = get_next(reply->pdata[REMARKS], remark));) {
        DioProblem *notice = dio_problems_add(problems, scene->file, 0, NULL, "%s", remark);
        if (notice)
            notice->is_notice = TRUE;
        scene->incomplete = TRUE;
    }
    const char *text = g_bytes_get_data(reply->pdata[PROJECT], &length);
    return dio_project_parse(scene, text, length, scene->file, problems, cancellable, error);
}
