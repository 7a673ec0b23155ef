/* A loop on the pool of workers, whose results are taken in order. */
#pragma once

#include "base/workers.h"

/* Returns FALSE, with @error set, to stop the loop. */
typedef gboolean (*SrcirlsStep) (gpointer data, guint index, GError **error);

/* Calls @work for each index below @count, on any thread. Then calls @finish,
 * which may be NULL, for that index: in rising order and one at a time, though
 * also on any thread. Work runs only so far ahead of finishing, so few results
 * wait at once. After a failure, some indices get @work but no @finish. A
 * step may run a loop of its own, which shares the same workers. */
gboolean srcirls_parallel_for (guint count, SrcirlsStep work,
    SrcirlsStep finish, gpointer data, GError **error);

/* Sets the number of workers. */
gboolean srcirls_parallel_parse_jobs (
    const gchar *option, const gchar *value, gpointer data, GError **error);

#define SRCIRLS_JOBS_OPTION                                             \
  {                                                                     \
    "jobs", 'j', 0, G_OPTION_ARG_CALLBACK, srcirls_parallel_parse_jobs, \
        "Threads to work on (default: one a processor)", "N"            \
  }
