/* GLib drops its table of quarks on purpose each time it makes a larger one. A
 * suppression cannot name that leak, since LeakSanitizer's stacks end at
 * g_malloc (), so this hook keeps the tables reachable. run-test preloads it.
 */

#include <dlfcn.h>
#include <execinfo.h>
#include <glib.h>

/* The first table's size, and how much each is larger than the last. */
#define TABLE_STEP (2048 * sizeof (gchar *))

static const volatile void *volatile tables[32];
static gsize n_tables;

void __sanitizer_malloc_hook (const volatile void *block, size_t size);

/* Whether GLib itself called g_malloc (). */
static gboolean
asked_by_glib (void)
{
  gpointer frames[12];
  gint depth = backtrace (frames, G_N_ELEMENTS (frames));
  Dl_info callee, caller;

  for (gint i = 0; i + 1 < depth; i++) {
    if (dladdr (frames[i], &callee) && callee.dli_sname &&
        strcmp (callee.dli_sname, "g_malloc") == 0)
      return dladdr (frames[i + 1], &caller) &&
          caller.dli_fbase == callee.dli_fbase;
  }
  return FALSE;
}

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  gsize n = n_tables;

  if (size == (n + 1) * TABLE_STEP && n < G_N_ELEMENTS (tables) &&
      asked_by_glib ()) {
    tables[n] = block;
    n_tables = n + 1;
  }
}
