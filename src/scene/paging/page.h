/* One paged file with all that it needs, from when it is first wanted until it is evicted. It is
 * the pager's. */
#pragma once

#include "scene/nodes/proxy.h"

/* What the pages of one scene share. A handle that several hold counts once. */
typedef struct {
    DioResources *resources; /* borrowed */
    GHashTable *shares;      /* by handle; made when it is first needed */
    gsize cost;              /* of the pages that are ready, drawn */
    gsize stored;            /* the part of that which the resources count too */
} DioLedger;

void dio_ledger_clear(DioLedger *self);

typedef struct DioPage {
    GPtrArray *handles; /* held: the model's, and then those that it leads to */
    guint n_seen;       /* of those, the ones that have loaded and been looked into */
    gboolean is_ready;
    GPtrArray *proxies; /* owned; one counts only while its `page` is this */
    guint64 round;      /* in which it was last wanted */
    double priority;
} DioPage;

/* Takes the hold on the handle of a @model. */
DioPage *dio_page_new(DioResource *model);
/* Its proxies must have let go of the file, or be on their way out. The next collection frees what
 * only it used. */
void dio_page_free(DioPage *self, DioLedger *ledger);

void dio_page_add_proxy(DioPage *self, DioProxy *proxy);
/* Asks for what it lacks, and never waits. Returns whether all has come. With @warms, that includes
 * what would hold up its first frame. */
gboolean dio_page_advance(DioPage *self, DioLedger *ledger, gboolean warms);
/* Its share of the ledger's cost; 0 until it is ready. */
gsize dio_page_get_cost(const DioPage *self, const DioLedger *ledger);
