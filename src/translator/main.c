/* diorama-translator answers the requests of scene/shader/translator.h until its socket closes. */
#include "core/install-dirs.h"
#include "formats/foreign/serve.h"
#include "translator/translate.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* A few nested macros can stand for gigabytes. */
#define MOST_MEMORY ((guint64) 1 << 30)

static gboolean answer(DioHelperKind kind, GPtrArray *request, GPtrArray *reply, GError **error)
{
    if (kind != DIO_HELPER_SHADERS || request->len != 1)
        return FALSE;
    g_ptr_array_add(reply, dio_answer_request(request->pdata[0]));
    return TRUE;
}

int main(void)
{
    g_autofree char *catalogues = dio_find_install_dir(DIO_DIR_LOCALE);

    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    if (!DIO_SANITIZED)
        dio_helper_limit_memory(MOST_MEMORY);

    if (dio_helper_serve(answer))
        return 0;
    g_printerr("%s\n", _("Diorama runs this program by itself, to compile shaders."));
    return 2;
}
