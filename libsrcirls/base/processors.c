#include "base/processors.h"

#include <math.h>
#include <sched.h>
#include <time.h>

/* The file holds a quota, or "max", and the period that it is for. */
static gdouble
container_limit (void)
{
  g_autofree gchar *text = NULL;
  gchar *rest;

  if (!g_file_get_contents ("/sys/fs/cgroup/cpu.max", &text, NULL, NULL))
    return INFINITY;

  gdouble quota = g_ascii_strtod (text, &rest);

  return quota > 0 ? ceil (quota / g_ascii_strtod (rest, NULL)) : INFINITY;
}

guint
srcirls_count_processors (void)
{
  cpu_set_t allowed;
  guint count = sched_getaffinity (0, sizeof allowed, &allowed) == 0
      ? (guint) CPU_COUNT (&allowed)
      : g_get_num_processors ();

  return (guint) fmin (count, container_limit ());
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
