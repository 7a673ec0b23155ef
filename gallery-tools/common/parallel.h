/* A loop on all cores, whose results are taken in order. */
#pragma once

#include <glib.h>

/* Returns FALSE, with @error set, to stop the loop. */
typedef gboolean (*SrcirlsStep) (gpointer data, guint index, GError **error);

/* Calls @work for each index below @count, on any thread. Then calls @finish,
 * which may be NULL, for that index: in rising order and one at a time, though
 * also on any thread. Work runs only so far ahead of finishing, so few results
 * wait at once. After a failure, some indices get @work but no @finish. */
gboolean srcirls_parallel_for (guint count, SrcirlsStep work,
    SrcirlsStep finish, gpointer data, GError **error);

/* The threads that a loop uses: --jobs, or one a processor. */
guint srcirls_parallel_jobs (void);

gboolean srcirls_parallel_parse_jobs (
    const gchar *option, const gchar *value, gpointer data, GError **error);

#define SRCIRLS_JOBS_OPTION                                             \
  {                                                                     \
    "jobs", 'j', 0, G_OPTION_ARG_CALLBACK, srcirls_parallel_parse_jobs, \
        "Threads to work on (default: one a processor)", "N"            \
  }
