#include "scene/geo/proj-library.h"
#include "core/error.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>

static DioProj functions;

/* Returns what went wrong, or NULL. */
static gpointer load(gpointer unused)
{
#define SYMBOL(name) {"proj_" #name, &functions.name},
    static const struct {
        const char *name;
        gpointer member;
    } symbols[] = {DIO_PROJ_FUNCTIONS(SYMBOL)};
    /* Every PROJ 9 has the first name. */
    gpointer library = dlopen(PROJ_VERSION_MAJOR == 9 ? "libproj.so.25" : "libproj.so", RTLD_LAZY);

    if (!library)
        return g_strdup(dlerror());
    for (guint i = 0; i < G_N_ELEMENTS(symbols); i++) {
        gpointer address = dlsym(library, symbols[i].name);
        if (!address)
            return g_strdup(symbols[i].name);
        memcpy(symbols[i].member, &address, sizeof address);
    }
    return NULL;
}

const DioProj *dio_proj_load(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const char *failure = g_once(&once, load, NULL);

    if (!failure)
        return &functions;
    dio_fail(error, DIO_ERROR_UNSUPPORTED, _("this system needs PROJ 9.1 or later (%s)"), failure);
    return NULL;
}
