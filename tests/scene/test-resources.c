/* Handles, with a kind of the test's own: the item is its path, and takes 100 bytes. */
#include "core/error.h"
#include "scene/resources.h"
#include "tests/common.h"
#include "tests/jam.h"

#define SIZE ((gsize) 100)

static GMutex log_lock;
static GString *read_log;

static gsize measure(gconstpointer item)
{
    return SIZE;
}

static const DioResourceKind kind = {g_free, measure};

static void assert_read(const char *expected)
{
    g_mutex_lock(&log_lock);
    g_assert_cmpstr(read_log->str, ==, expected);
    g_string_truncate(read_log, 0);
    g_mutex_unlock(&log_lock);
}

static Gate slow_gate;

/* "!" fails. The first "slow" comes to the gate, and then goes on until it is cancelled. */
static gpointer read_item(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    g_mutex_lock(&log_lock);
    const gboolean is_slow = g_str_equal(need->path, "slow") && !strstr(read_log->str, "slow");
    g_string_append(read_log, need->path);
    g_mutex_unlock(&log_lock);

    if (is_slow)
        gate_pass(&slow_gate);
    while (is_slow && !g_cancellable_is_cancelled(cancellable))
        g_usleep(100);
    if (!g_str_equal(need->path, "!"))
        return g_strdup(is_slow ? "half" : need->path);
    dio_fail(error, DIO_ERROR_SYNTAX, "damaged");
    return NULL;
}

static DioResources *cache_new(void)
{
    static const DioLoader loaders[] = {{&kind, read_item}, {0}};

    g_string_truncate(read_log, 0);
    slow_gate.n_arrived = 0;
    gate_open(&slow_gate);
    return dio_resources_new(loaders);
}

static DioResource *hold(DioResources *cache, const char *path)
{
    return dio_resources_hold(cache, &(DioNeed){&kind, path});
}

static DioResource *load(DioResources *cache, const char *path)
{
    DioResource *handle = hold(cache, path);

    g_assert_true(dio_resources_wait(&handle, 1, NULL));
    return handle;
}

static void collect_until_settled(DioResources *cache, const DioResource *handle)
{
    while (dio_resource_get_state(handle) == DIO_RESOURCE_LOADING) {
        g_usleep(100);
        dio_resources_collect(cache);
    }
}

#define assert_state(handle, STATE)                                                                \
    g_assert_cmpint(dio_resource_get_state(handle), ==, DIO_RESOURCE_##STATE)

static void test_states(void)
{
    g_autoptr(DioResources) cache = cache_new();
    g_autoptr(DioResource) good = hold(cache, "a"), same = hold(cache, "a"), bad = hold(cache, "!");
    g_autoptr(DioResource) other =
        dio_resources_hold(cache, &(DioNeed){&kind, "a", .variant = "b"});
    g_autoptr(GError) error = NULL;

    g_assert_true(good == same && good != other);
    g_assert_null(hold(cache, ""));
    g_assert_null(dio_resource_peek(good, &error));
    g_assert_no_error(error);
    assert_state(good, UNLOADED);
    assert_read("");

    dio_resource_request(good, 0);
    assert_state(good, LOADING);
    collect_until_settled(cache, good);
    assert_state(good, READY);
    g_assert_cmpstr(dio_resource_peek(good, NULL), ==, "a");

    for (int i = 0; i < 2; i++)
        g_assert_true(dio_resources_wait((DioResource *[]){good, bad}, 2, NULL));
    assert_state(bad, FAILED);
    g_assert_null(dio_resource_peek(bad, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_SYNTAX);
    assert_read("a!");
    g_assert_cmpuint(dio_resources_get_size(cache), ==, SIZE);
}

static void test_priorities(void)
{
    g_autoptr(DioResources) cache = cache_new();
    g_autoptr(DioResource) a = hold(cache, "a"), b = hold(cache, "b"), c = hold(cache, "c"),
                           cancelled = hold(cache, "d");
    DioResource *released = hold(cache, "e");
    Jam jam = jam_start();

    dio_resource_request(a, 1);
    dio_resource_request(b, 2);
    dio_resource_request(c, 0);
    dio_resource_request(c, 3);
    dio_resource_request(cancelled, 9);
    dio_resource_request(released, 9);
    dio_resource_cancel(cancelled);
    assert_state(cancelled, UNLOADED);
    dio_resource_release(released);
    dio_resources_collect(cache);

    jam_free_one_core(&jam);
    collect_until_settled(cache, a);
    assert_read("cba");
    jam_end(&jam);
}

static void test_cancelling_while_it_is_read(void)
{
    for (int asks_again = 0; asks_again < 2; asks_again++) {
        g_autoptr(DioResources) cache = cache_new();
        g_autoptr(DioResource) slow = hold(cache, "slow");

        dio_resource_request(slow, 0);
        gate_await(&slow_gate, 1);
        dio_resource_cancel(slow);
        if (asks_again)
            dio_resource_request(slow, 0);
        collect_until_settled(cache, slow);
        g_assert_cmpstr(dio_resource_peek(slow, NULL), ==, asks_again ? "slow" : NULL);
        g_assert_cmpuint(dio_resources_get_size(cache), ==, asks_again ? SIZE : 0);
    }
}

static void cancel_once_reading(gpointer cancellable)
{
    gate_await(&slow_gate, 1);
    g_cancellable_cancel(cancellable);
}

static void test_cancelling_a_wait(void)
{
    g_autoptr(DioResources) cache = cache_new();
    g_autoptr(DioResource) slow = hold(cache, "slow");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    DioWork canceller = {cancel_once_reading, cancellable};

    dio_work_start(&canceller, DIO_AT_ONCE);
    g_assert_false(dio_resources_wait(&slow, 1, cancellable));
    dio_work_finish(&canceller);
    assert_state(slow, UNLOADED);
    g_assert_true(dio_resources_wait(&slow, 1, NULL));
    g_assert_cmpstr(dio_resource_peek(slow, NULL), ==, "slow");
}

static void test_freeing_the_cache_ends_its_loads(void)
{
    DioResources *cache = cache_new();
    DioResource *slow = hold(cache, "slow");

    dio_resource_request(slow, 0);
    gate_await(&slow_gate, 1);
    dio_resource_release(slow);
    dio_resources_unref(cache);
    assert_read("slow");
}

static void use(DioResources *cache, const char *letters)
{
    for (; *letters; letters++)
        dio_resource_release(load(cache, (char[]){*letters, 0}));
}

static void test_eviction(void)
{
    g_autoptr(DioResources) cache = cache_new();
    g_autoptr(DioResource) held = load(cache, "h");

    use(cache, "abca");
    dio_resources_collect(cache);
    assert_read("habc");
    g_assert_cmpuint(dio_resources_get_size(cache), ==, 4 * SIZE);

    dio_resources_set_budget(cache, 3 * SIZE);
    dio_resources_collect(cache);
    g_assert_cmpuint(dio_resources_get_size(cache), ==, 3 * SIZE);
    use(cache, "habc");
    assert_read("b");

    dio_resources_set_budget(cache, 0);
    dio_resources_collect(cache);
    g_assert_cmpuint(dio_resources_get_size(cache), ==, SIZE);
    g_assert_cmpstr(dio_resource_peek(held, NULL), ==, "h");
}

static void test_a_failure_lasts_while_it_is_held(void)
{
    g_autoptr(DioResources) cache = cache_new();
    DioResource *held = load(cache, "!");

    dio_resources_collect(cache);
    use(cache, "!");
    assert_read("!");
    dio_resource_release(held);
    dio_resources_collect(cache);
    use(cache, "!");
    assert_read("!");
}

static void test_forgetting(void)
{
    g_autoptr(DioResources) cache = cache_new();
    DioResource *old = load(cache, "a");

    dio_resource_forget(old);
    g_autoptr(DioResource) fresh = load(cache, "a");
    g_assert_true(fresh != old);
    dio_resources_collect(cache);
    assert_read("aa");
    g_assert_cmpstr(dio_resource_peek(old, NULL), ==, "a");
    dio_resource_release(old);
    dio_resources_collect(cache);
    g_assert_cmpuint(dio_resources_get_size(cache), ==, SIZE);
}

static void test_merging(void)
{
    g_autoptr(DioResources) cache = cache_new(), other = cache_new();
    g_autoptr(DioResource) own = load(cache, "a");

    use(other, "ab");
    assert_read("aab");
    dio_resources_merge(cache, other);
    dio_resources_collect(cache);
    g_assert_cmpuint(dio_resources_get_size(other), ==, 0);
    g_assert_cmpuint(dio_resources_get_size(cache), ==, 2 * SIZE);

    g_autoptr(DioResource) again = load(cache, "a"), moved = load(cache, "b");
    g_assert_true(again == own);
    assert_state(moved, READY);
    assert_read("");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    read_log = g_string_new(NULL);
    g_test_add_func("/resources/states", test_states);
    g_test_add_func("/resources/priorities", test_priorities);
    g_test_add_func("/resources/cancelling-while-it-is-read", test_cancelling_while_it_is_read);
    g_test_add_func("/resources/cancelling-a-wait", test_cancelling_a_wait);
    g_test_add_func("/resources/freeing-the-cache-ends-its-loads",
                    test_freeing_the_cache_ends_its_loads);
    g_test_add_func("/resources/eviction", test_eviction);
    g_test_add_func("/resources/a-failure-lasts-while-it-is-held",
                    test_a_failure_lasts_while_it_is_held);
    g_test_add_func("/resources/forgetting", test_forgetting);
    g_test_add_func("/resources/merging", test_merging);
    return common_run();
}
