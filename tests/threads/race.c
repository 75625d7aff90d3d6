/* Races on purpose between two jobs of the pool, to show that the run under ThreadSanitizer can
 * fail. */
#include "core/pool.h"

#include <stdatomic.h>

static int unguarded;
static atomic_int n_started;

static void race(gpointer unused)
{
    atomic_fetch_add_explicit(&n_started, 1, memory_order_relaxed);
    while (atomic_load_explicit(&n_started, memory_order_relaxed) < 2)
        g_thread_yield();
    for (int i = 0; i < 100; i++) {
        unguarded++;
        g_usleep(100);
    }
}

int main(void)
{
    DioWork works[] = {{race}, {race}};

    for (gsize i = 0; i < G_N_ELEMENTS(works); i++)
        dio_work_start(&works[i], DIO_AT_ONCE);
    for (gsize i = 0; i < G_N_ELEMENTS(works); i++)
        dio_work_finish(&works[i]);
    return unguarded == 0;
}
