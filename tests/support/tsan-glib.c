/* Shows ThreadSanitizer the locks of a GLib that was built without it. GLib
 * waits on futexes, which the sanitizer cannot see, so it would take every
 * guarded access for a race. run-test preloads these wrappers. */

#include <dlfcn.h>
#include <glib.h>

/* Weak, since programs without the sanitizer inherit the preload. */
void __tsan_acquire (void *address) __attribute__ ((weak));
void __tsan_release (void *address) __attribute__ ((weak));

#pragma GCC visibility push(default)

/* The function that a wrapper stands before. */
#define REAL(name)                                               \
  ({                                                             \
    static gpointer cached;                                      \
    gpointer real = __atomic_load_n (&cached, __ATOMIC_RELAXED); \
    if (!real) {                                                 \
      real = dlsym (RTLD_NEXT, #name);                           \
      __atomic_store_n (&cached, real, __ATOMIC_RELAXED);        \
    }                                                            \
    (__typeof__ (&(name))) real;                                 \
  })

static void
acquire (gpointer address)
{
  if (__tsan_acquire)
    __tsan_acquire (address);
}

static void
release (gpointer address)
{
  if (__tsan_release)
    __tsan_release (address);
}

#define WRAP_LOCK(Type, prefix)                      \
  void prefix##_lock (Type *lock)                    \
  {                                                  \
    REAL (prefix##_lock) (lock);                     \
    acquire (lock);                                  \
  }                                                  \
  gboolean prefix##_trylock (Type *lock)             \
  {                                                  \
    gboolean taken = REAL (prefix##_trylock) (lock); \
    if (taken)                                       \
      acquire (lock);                                \
    return taken;                                    \
  }                                                  \
  void prefix##_unlock (Type *lock)                  \
  {                                                  \
    release (lock);                                  \
    REAL (prefix##_unlock) (lock);                   \
  }

WRAP_LOCK (GMutex, g_mutex)
WRAP_LOCK (GRecMutex, g_rec_mutex)

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  release (mutex);

  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);

  acquire (mutex);
  return signalled;
}

/* The names are in brackets because GLib has macros of the same names. */
gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean first = REAL (g_once_init_enter) (location);

  acquire ((gpointer) location);
  return first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  release ((gpointer) location);
  REAL (g_once_init_leave) (location, result);
}

/* Whoever frees a box comes after all who let go of it. */
static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  acquire (box);
  clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  clear_box = clear;
  release (box);
  REAL (g_atomic_rc_box_release_full) (box, clear ? acquire_and_clear : NULL);
}
