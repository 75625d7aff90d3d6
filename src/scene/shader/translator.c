/* The cache in front of the translator. */
#include "scene/shader/translator.h"

#include <glib/gi18n-lib.h>

/* Of requests and replies. Past this, those that were asked for longest ago are let go. */
#define BUDGET (32u << 20)

typedef struct {
    GBytes *request;
    DioTranslation *translation;
    gsize size;
    GList place;
} Entry;

static DioTranslator translator;
static guint n_requests;

G_LOCK_DEFINE_STATIC(cache);
static GHashTable *entries; /* by request */
static GQueue recent;       /* the latest first */
static gsize total;

void dio_set_translator(DioTranslator function)
{
    translator = function;
}

gboolean dio_has_translator(void)
{
    return translator != NULL;
}

guint dio_count_translations(void)
{
    return g_atomic_int_get(&n_requests);
}

static void entry_free(gpointer data)
{
    Entry *entry = data;

    total -= entry->size;
    g_queue_unlink(&recent, &entry->place);
    g_bytes_unref(entry->request);
    dio_translation_unref(entry->translation);
    g_free(entry);
}

/* Returns one reference to what the cache has for @request. If that is nothing, it first takes in
 * @offer, unless that is NULL. */
static DioTranslation *look_up(GBytes *request, DioTranslation *offer, gsize size)
{
    G_LOCK(cache);
    if (!entries)
        entries = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, NULL, entry_free);

    Entry *entry = g_hash_table_lookup(entries, request);
    if (entry) {
        g_queue_unlink(&recent, &entry->place);
    } else if (offer) {
        while (recent.tail && total + size > BUDGET)
            g_hash_table_remove(entries, ((Entry *) recent.tail->data)->request);
        entry = g_new(Entry, 1);
        *entry = (Entry){g_bytes_ref(request), dio_translation_ref(offer), size, {entry}};
        total += size;
        g_hash_table_insert(entries, request, entry);
    }
    if (entry)
        g_queue_push_head_link(&recent, &entry->place);
    DioTranslation *found = entry ? dio_translation_ref(entry->translation) : NULL;
    G_UNLOCK(cache);
    return found;
}

DioTranslation *dio_translate(GBytes *request, GCancellable *cancellable)
{
    g_autoptr(DioTranslation) translation = look_up(request, NULL, 0);
    g_autoptr(GError) error = NULL;

    if (translation)
        return g_steal_pointer(&translation);
    if (!translator)
        return dio_translation_new_failed(-1, _("there is no translator for shaders"));

    g_atomic_int_inc(&n_requests);
    g_autoptr(GBytes) reply = translator(request, cancellable, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return NULL;
    /* A failure is kept too, or each frame would wait for it again. */
    translation = reply ? dio_translation_new_from_reply(reply)
                        : dio_translation_new_failed(-1, error->message);
    return look_up(request, translation,
                   g_bytes_get_size(request) + (reply ? g_bytes_get_size(reply) : 0));
}
