/* diorama-importer answers the requests of formats/foreign/protocol.h until its socket closes. */
#include "core/error.h"
#include "formats/foreign/serve.h"
#include "formats/formats.h"
#include "importer/draco.h"
#include "importer/model.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* A few bytes can declare billions of vertices. assimp's hungriest readers need under half of
 * this. */
#define LEAST_MEMORY ((guint64) 2 << 30)
#define MEMORY_PER_BYTE 200

static void limit_memory(guint64 input_size)
{
    if (!DIO_SANITIZED)
        dio_helper_limit_memory(LEAST_MEMORY + input_size * MEMORY_PER_BYTE);
}

static gboolean answer_model(GPtrArray *request, GPtrArray *reply, GError **error)
{
    GString *texts[] = {g_string_new(NULL), g_string_new(NULL)};
    const char *path = g_bytes_get_data(request->pdata[0], NULL);
    const DioForeignQuirks *quirks = g_bytes_get_data(request->pdata[2], NULL);
    GBytes *file = g_ptr_array_steal_index(request, 1);

    limit_memory(g_bytes_get_size(file));
    const gboolean converted = dio_model_convert(path, file, *quirks, texts[0], texts[1], error);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_ptr_array_add(reply, g_string_free_to_bytes(texts[i]));
    return converted;
}

static gboolean answer_draco(GBytes *data, GBytes *listed, GPtrArray *reply, GError **error)
{
    gsize count;
    const DioDracoArray *arrays = dio_bytes_elements(listed, sizeof *arrays, &count);

    limit_memory(g_bytes_get_size(data));
    return dio_draco_decode(data, arrays, count, reply) ||
           dio_fail(error, DIO_ERROR_SYNTAX, _("its compressed data is damaged"));
}

static gboolean answer(DioHelperKind kind, GPtrArray *request, GPtrArray *reply, GError **error)
{
    if (kind == DIO_HELPER_MODEL && request->len == 3)
        answer_model(request, reply, error);
    else if (kind == DIO_HELPER_DRACO && request->len == 2)
        answer_draco(request->pdata[0], request->pdata[1], reply, error);
    else
        return FALSE;
    return TRUE;
}

int main(void)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    dio_init();

    if (dio_helper_serve(answer))
        return 0;
    g_printerr("%s\n", _("Diorama runs this program by itself, to read models."));
    return 2;
}
