#include "edit/rename.h"

#include <glib/gi18n-lib.h>

/* The caller frees it. */
static char *fill_in(const char *pattern, guint number)
{
    GString *name = g_string_new(NULL);

    for (const char *run; (run = strstr(pattern, "##"));) {
        const int width = (int) strspn(run, "#");

        g_string_append_len(name, pattern, run - pattern);
        g_string_append_printf(name, "%0*u", width, number);
        pattern = run + width;
    }
    return g_string_free(g_string_append(name, pattern), FALSE);
}

gboolean dio_edit_rename(DioDocument *self, const GPtrArray *objects, const char *name,
                         DioNameStyle style, GError **error)
{
    const gboolean counts = style == DIO_NAME_PATTERN && strstr(name, "##");
    gboolean ok = TRUE;

    dio_document_begin(self, _("Rename"));
    for (guint i = 0; ok && i < objects->len; i++) {
        g_autofree char *text = counts                      ? fill_in(name, i + 1)
                                : objects->len > 1 && *name ? g_strdup_printf("%s %u", name, i + 1)
                                                            : g_strdup(name);
        ok = dio_edit_set_named(self, objects->pdata[i], "name", &DIO_VALUE_STRING(text), error);
    }
    return dio_document_end(self, ok);
}
