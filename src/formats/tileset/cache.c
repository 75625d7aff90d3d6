#include "formats/tileset/cache.h"

#include "formats/tileset/reader.h"

#include <sys/stat.h>

/* A smaller file is parsed as soon as it is looked up. */
#define LEAST_FILE_SIZE 4096
/* Besides the heaviest item, which small ones must not push out. */
#define BUDGET (32 << 20)
#define MAX_ENTRIES 256

typedef struct {
    const DioTileParser *parser;
    char *key;
    gpointer item; /* NULL while a thread parses it */
    gsize weight;
} Entry;

static GMutex lock;
static GCond parsed;
static GQueue entries = G_QUEUE_INIT; /* the one used last is first */

void dio_tile_cache_release(const DioTileParser *parser, gpointer item)
{
    g_atomic_rc_box_release_full(item, parser->clear);
}

static gpointer parse(const DioTileParser *parser, const DioSource *source, GBytes *given,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(GBytes) bytes =
        given ? g_bytes_ref(given) : dio_tile_load(source, cancellable, error);
    if (!bytes)
        return NULL;

    gpointer item = g_atomic_rc_box_alloc0(parser->size);
    if (parser->parse(item, bytes, source, cancellable, error))
        return item;
    dio_tile_cache_release(parser, item);
    return NULL;
}

static char *make_key(const DioTileParser *parser, const DioSource *source)
{
    struct stat file;

    if (source->bytes || source->size < LEAST_FILE_SIZE || fstat(source->fd, &file) != 0)
        return NULL;
    return g_strdup_printf("%p %ju %ju %jd %jd.%ld", (gconstpointer) parser,
                           (uintmax_t) file.st_dev, (uintmax_t) file.st_ino,
                           (intmax_t) file.st_size, (intmax_t) file.st_ctim.tv_sec,
                           file.st_ctim.tv_nsec);
}

static void drop(Entry *entry)
{
    g_queue_remove(&entries, entry);
    if (entry->item)
        dio_tile_cache_release(entry->parser, entry->item);
    g_free(entry->key);
    g_free(entry);
}

static void trim(void)
{
    const Entry *heaviest = entries.head->data;
    gsize total = 0;

    for (const GList *link = entries.head; link; link = link->next) {
        const Entry *entry = link->data;

        total += entry->weight;
        heaviest = entry->weight > heaviest->weight ? entry : heaviest;
    }
    for (const GList *link = entries.tail; link && link != entries.head;) {
        Entry *entry = link->data;

        link = link->prev;
        if (entry->item && entry != heaviest &&
            (total - heaviest->weight > BUDGET || entries.length > MAX_ENTRIES)) {
            total -= entry->weight;
            drop(entry);
        }
    }
}

static int compare_key(gconstpointer entry, gconstpointer key)
{
    return strcmp(((const Entry *) entry)->key, key);
}

/* Returns one reference to the item; or else NULL, and a new entry that the caller is to fill. */
static gpointer look_up(const DioTileParser *parser, const char *key, Entry **claimed)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    for (GList *link; (link = g_queue_find_custom(&entries, key, compare_key));) {
        const Entry *entry = link->data;

        if (entry->item) {
            g_queue_unlink(&entries, link);
            g_queue_push_head_link(&entries, link);
            return g_atomic_rc_box_acquire(entry->item);
        }
        g_cond_wait(&parsed, &lock);
    }
    *claimed = g_new(Entry, 1);
    **claimed = (Entry){parser, g_strdup(key)};
    g_queue_push_head(&entries, *claimed);
    return NULL;
}

gpointer dio_tile_cache_get(const DioTileParser *parser, const DioSource *source, GBytes *bytes,
                            GCancellable *cancellable, GError **error)
{
    g_autofree char *key = make_key(parser, source);
    Entry *entry = NULL;
    gpointer item = key ? look_up(parser, key, &entry) : NULL;

    if (item)
        return item;
    item = parse(parser, source, bytes, cancellable, error);
    if (!entry)
        return item;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    entry->weight = item ? parser->weigh(item) : 0;
    if (entry->weight > 0) {
        entry->item = g_atomic_rc_box_acquire(item);
        trim();
    } else {
        drop(entry);
    }
    g_cond_broadcast(&parsed);
    return item;
}
