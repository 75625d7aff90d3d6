#include "formats/foreign/foreign.h"
#include "formats/files.h"
#include "formats/foreign/helper.h"
#include "formats/project/project.h"

enum { PROJECT, REMARKS, N_PARTS };

/* The string after @text in @list, whose strings each end with a zero; the first for NULL. */
static const char *get_next(GBytes *list, const char *text)
{
    gsize size;
    const char *start = g_bytes_get_data(list, &size);

    text = text ? text + strlen(text) + 1 : start;
    return size > 0 && text < start + size ? text : NULL;
}

static GPtrArray *convert(const DioReading *reading, GError **error)
{
    const DioSource *source = reading->source;
    g_autoptr(GBytes) bytes = dio_source_read_all(source, reading->cancellable, error);
    if (!bytes)
        return NULL;

    g_autoptr(GBytes) path = g_bytes_new(source->path, strlen(source->path));
    g_autoptr(GBytes) quirks = g_bytes_new(reading->format->options, sizeof(DioForeignQuirks));
    GPtrArray *reply = dio_helper_call(DIO_HELPER_MODEL, (GBytes *[]){path, bytes, quirks, NULL},
                                       source->size, reading->cancellable, error);
    if (!reply)
        g_prefix_error(error, "%s: ", source->path);
    return reply;
}

gboolean dio_foreign_read(const DioReading *reading, GError **error)
{
    g_autoptr(GPtrArray) reply = convert(reading, error);
    DioScene *scene = reading->scene;
    gsize length;

    if (!reply)
        return FALSE;
    g_return_val_if_fail(reply->len == N_PARTS, FALSE);

    for (const char *remark = NULL; (remark = get_next(reply->pdata[REMARKS], remark));) {
        DioProblem *notice =
            dio_problems_add(reading->problems, scene->file, 0, NULL, "%s", remark);
        if (notice)
            notice->is_notice = TRUE;
        scene->incomplete = TRUE;
    }
    const char *text = g_bytes_get_data(reply->pdata[PROJECT], &length);
    return dio_project_parse(scene, text, length, scene->file, reading->problems,
                             reading->cancellable, error);
}
