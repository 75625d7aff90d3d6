/* Shows ThreadSanitizer the GLib locks that Diorama takes. GLib is not instrumented, and builds
 * them on futexes, so the linker sends each call through here. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* The linker chooses the names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}

/* A reader follows the writers before it, and a writer the readers too. Readers are not ordered
 * among themselves, so they leave their mark at another address. */
WRAP(void, g_rw_lock_reader_lock, GRWLock *lock)
{
    __real_g_rw_lock_reader_lock(lock);
    __tsan_acquire(lock);
}

WRAP(void, g_rw_lock_reader_unlock, GRWLock *lock)
{
    __tsan_release(lock->i);
    __real_g_rw_lock_reader_unlock(lock);
}

WRAP(void, g_rw_lock_writer_lock, GRWLock *lock)
{
    __real_g_rw_lock_writer_lock(lock);
    __tsan_acquire(lock);
    __tsan_acquire(lock->i);
}

WRAP(void, g_rw_lock_writer_unlock, GRWLock *lock)
{
    __tsan_release(lock);
    __real_g_rw_lock_writer_unlock(lock);
}

/* The fast paths of the rest are inline, and acquire by themselves. */
WRAP(gboolean, g_once_init_enter, volatile void *location)
{
    const gboolean is_first = __real_g_once_init_enter(location);

    __tsan_acquire((void *) location);
    return is_first;
}

WRAP(void, g_once_init_leave, volatile void *location, gsize result)
{
    __tsan_release((void *) location);
    __real_g_once_init_leave(location, result);
}

typedef struct {
    GOnce *once;
    GThreadFunc make;
    gpointer data;
} OnceCall;

static gpointer make_and_release(gpointer data)
{
    const OnceCall *call = data;
    gpointer result = call->make(call->data);

    __tsan_release((void *) &call->once->status);
    return result;
}

WRAP(gpointer, g_once_impl, GOnce *once, GThreadFunc make, gpointer data)
{
    gpointer result = __real_g_once_impl(once, make_and_release, &(OnceCall){once, make, data});

    __tsan_acquire((void *) &once->status);
    return result;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
