#include "base/processors.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <time.h>

/* Empty if there is no such file. */
static gchar *
read_text (const gchar *folder, const gchar *name)
{
  g_autofree gchar *path = g_build_filename (folder, name, NULL);
  gchar *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

/* A @quota that is no positive number, such as "max" or -1, sets no limit. */
static gdouble
count_allowed (const gchar *quota, const gchar *period)
{
  gdouble time = g_ascii_strtod (quota, NULL);

  return time > 0 && period ? ceil (time / g_ascii_strtod (period, NULL))
                            : INFINITY;
}

gdouble
srcirls_read_quota (const gchar *root)
{
  g_autofree gchar *groups = g_build_filename (root, "sys/fs/cgroup", NULL);
  g_autofree gchar *quota = read_text (groups, "cpu/cpu.cfs_quota_us");
  g_autofree gchar *period = read_text (groups, "cpu/cpu.cfs_period_us");
  g_autofree gchar *own = read_text (root, "proc/self/cgroup");
  gdouble limit = count_allowed (quota, period);

  /* In version 2 that is one line, "0::/a/b". The limits of /a/b, /a and / all
   * hold, and each is a quota and a period on one line. */
  for (gchar *end = own + strcspn (own, "\n"); end; end = strrchr (own, '/')) {
    *end = '\0';

    g_autofree gchar *group =
        g_build_filename (groups, strchr (own, '/'), NULL);
    g_autofree gchar *both = read_text (group, "cpu.max");

    limit = fmin (limit, count_allowed (both, strchr (both, ' ')));
  }
  return limit;
}

guint
srcirls_count_processors (void)
{
  cpu_set_t allowed;
  guint count = sched_getaffinity (0, sizeof allowed, &allowed) == 0
      ? (guint) CPU_COUNT (&allowed)
      : g_get_num_processors ();

  return (guint) fmin (count, srcirls_read_quota ("/"));
}

static gdouble
read_clock (clockid_t clock)
{
  struct timespec time = { 0 };

  clock_gettime (clock, &time);
  return (gdouble) time.tv_sec + 1e-9 * (gdouble) time.tv_nsec;
}

gdouble
srcirls_process_time (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID);
}

gdouble
srcirls_thread_time (void)
{
  return read_clock (CLOCK_THREAD_CPUTIME_ID);
}

gdouble
srcirls_monotonic_time (void)
{
  return read_clock (CLOCK_MONOTONIC);
}

static guint
find_vector_lanes (void)
{
#ifdef __x86_64__
  const gchar *limit = g_getenv ("ONEDNN_MAX_CPU_ISA");

  if (!__builtin_cpu_supports ("avx2") || !__builtin_cpu_supports ("fma"))
    return 4;
  if (limit && g_ascii_strncasecmp (limit, "AVX2", strlen ("AVX2")) == 0)
    return 8;
  return __builtin_cpu_supports ("avx512bw") &&
          __builtin_cpu_supports ("avx512vl") &&
          __builtin_cpu_supports ("avx512vnni")
      ? 16
      : 8;
#else
  return 4;
#endif
}

guint
srcirls_vector_lanes (void)
{
  static gsize lanes;

  if (g_once_init_enter (&lanes))
    g_once_init_leave (&lanes, find_vector_lanes ());
  return (guint) lanes;
}
