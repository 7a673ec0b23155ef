/* The process's one pool of workers. It decides who gets a processor next: live
 * streams, files, the steps of a loop, and requests. Any thread may call. */
#pragma once

#include <glib.h>

typedef void (*SrcirlsRun) (gpointer data);

/* How many runs go on at once: srcirls_count_processors (), unless it is set.
 */
guint srcirls_workers_count (void);
void srcirls_workers_set_count (guint count);

/* Something to be run now and then, by one worker at a time. */
typedef struct _SrcirlsWork SrcirlsWork;

SrcirlsWork *srcirls_work_new (SrcirlsRun run, gpointer data);

/* Waits for a run that has begun, and cancels any other. */
void srcirls_work_free (SrcirlsWork *work);

/* Asks for one more run, unless one is asked for already. The earliest
 * @deadline goes first; it is a srcirls_monotonic_time (). */
void srcirls_work_request (SrcirlsWork *work, gdouble deadline);

/* The deadline of work on a file. It lets live streams go first. */
gdouble srcirls_unhurried (void);

/* Between these, the calling thread takes a worker's place, unhurried. */
void srcirls_workers_enter (void);
void srcirls_workers_leave (void);

/* As g_cond_wait (). A worker lends its place meanwhile, so it may wait for
 * work that it has requested. */
void srcirls_workers_wait (GCond *cond, GMutex *lock);

/* Returns when @run has run. This is for work that may take seconds, such as a
 * request with a large picture. A worker could not be taken back from it, so
 * it runs beside the workers, at a lower priority. */
void srcirls_workers_run_beside (SrcirlsRun run, gpointer data);

/* From now on, such work uses at most half of the processors. */
void srcirls_workers_expect_live_streams (void);
