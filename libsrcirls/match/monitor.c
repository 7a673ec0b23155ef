/* The file is polled: notifications miss network file systems and replaced
 * links, and need a main loop. */
#include "match/monitor.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "base/path.h"

#define POLL_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

/* Before a file that failed is tried again. */
#define FIRST_PAUSE G_TIME_SPAN_SECOND
#define LONGEST_PAUSE (16 * G_TIME_SPAN_SECOND)

struct _SrcirlsGalleryMonitor {
  gchar *key, *path, *device;
  SrcirlsRecogniserOptions options;
  guint n_users; /* under monitors_lock */
  GThread *thread;

  GMutex loading;
  gchar *stamp; /* of the file that was last tried */
  gint64 tried_at, pause;

  GMutex lock;
  GCond wake;
  gboolean stopping;
  guint generation;
  SrcirlsRecogniser *recogniser;
  GError *problem; /* changed under both locks */
};

static GMutex monitors_lock;
static GList *monitors;

/* Differs whenever the file's content may. */
static gchar *
stamp_of (const gchar *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return g_strdup ("");
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status.st_ino,
      (intmax_t) status.st_size, (intmax_t) status.st_ctim.tv_sec,
      status.st_ctim.tv_nsec);
}

/* Tells the users, unless it is the same problem with the same file. */
static void
publish (SrcirlsGalleryMonitor *self, SrcirlsRecogniser **recogniser,
    GError *problem, gboolean retried)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!problem) {
    SrcirlsRecogniser *old = self->recogniser;

    self->recogniser = *recogniser;
    *recogniser = old;
  }
  if (!problem || !retried ||
      !g_str_equal (problem->message, self->problem->message))
    self->generation++;
  g_clear_error (&self->problem);
  self->problem = problem;
}

/* The cause of a failure may lie outside the file: a missing model, say, or too
 * little memory. So it is tried again, later or @at_once. */
static void
load_if_due (SrcirlsGalleryMonitor *self, const gchar *stamp, gboolean at_once)
{
  g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&self->loading);
  gboolean unchanged = g_strcmp0 (stamp, self->stamp) == 0;
  GError *problem = NULL;

  if (unchanged &&
      !(self->problem &&
          (at_once || g_get_monotonic_time () >= self->tried_at + self->pause)))
    return;
  g_free (self->stamp);
  self->stamp = g_strdup (stamp);

  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_recogniser_open (self->path, &self->options, &problem);

  if (recogniser)
    srcirls_recogniser_prepare (recogniser, &problem);
  self->tried_at = g_get_monotonic_time ();
  self->pause = unchanged ? MIN (2 * self->pause, LONGEST_PAUSE) : FIRST_PAUSE;
  publish (self, &recogniser, problem, unchanged);
}

static gboolean
sleep_unless_stopping (SrcirlsGalleryMonitor *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 end = g_get_monotonic_time () + POLL_INTERVAL;

  while (!self->stopping && g_cond_wait_until (&self->wake, &self->lock, end))
    continue;
  return !self->stopping;
}

static gpointer
watch_file (gpointer data)
{
  SrcirlsGalleryMonitor *self = data;
  g_autofree gchar *previous = NULL;

  while (sleep_unless_stopping (self)) {
    gchar *stamp = stamp_of (self->path);

    /* A file that is still changing is being copied. */
    if (g_strcmp0 (stamp, previous) == 0)
      load_if_due (self, stamp, FALSE);
    g_free (previous);
    previous = stamp;
  }
  return NULL;
}

static SrcirlsGalleryMonitor *
find_or_create (const gchar *path, const SrcirlsRecogniserOptions *options)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&monitors_lock);
  const SrcirlsSolverParams *solver = &options->solver;
  g_autofree gchar *absolute = srcirls_absolute_path (path);
  g_autofree gchar *key =
      g_strdup_printf ("%d %a %a %a %d %a %s\n%s", solver->kind, solver->lambda,
          solver->epsilon, solver->tau, options->robust, options->stranger_rate,
          options->device ? options->device : "", absolute);
  SrcirlsGalleryMonitor *self = NULL;

  for (GList *link = monitors; link && !self; link = link->next)
    if (g_str_equal (((SrcirlsGalleryMonitor *) link->data)->key, key))
      self = link->data;
  if (!self) {
    self = g_new0 (SrcirlsGalleryMonitor, 1);
    self->key = g_steal_pointer (&key);
    self->path = g_steal_pointer (&absolute);
    self->options = *options;
    self->options.device = self->device = g_strdup (options->device);
    g_mutex_init (&self->loading);
    g_mutex_init (&self->lock);
    g_cond_init (&self->wake);
    self->thread = g_thread_new ("srcirls-gallery", watch_file, self);
    monitors = g_list_prepend (monitors, self);
  }
  self->n_users++;
  return self;
}

SrcirlsGalleryMonitor *
srcirls_gallery_monitor_acquire (
    const gchar *path, const SrcirlsRecogniserOptions *options, GError **error)
{
  SrcirlsGalleryMonitor *self = find_or_create (path, options);
  g_autofree gchar *stamp = stamp_of (self->path);
  GError *problem = NULL;

  load_if_due (self, stamp, TRUE);

  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_gallery_monitor_poll (self, &(guint){ 0 }, &problem);

  if (recogniser && !problem)
    return self;
  g_propagate_error (error, problem);
  srcirls_gallery_monitor_release (self);
  return NULL;
}

SrcirlsGalleryMonitor *
srcirls_gallery_monitor_ref (SrcirlsGalleryMonitor *monitor)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&monitors_lock);

  monitor->n_users++;
  return monitor;
}

void
srcirls_gallery_monitor_release (SrcirlsGalleryMonitor *monitor)
{
  g_mutex_lock (&monitors_lock);
  gboolean last = --monitor->n_users == 0;
  if (last)
    monitors = g_list_remove (monitors, monitor);
  g_mutex_unlock (&monitors_lock);
  if (!last)
    return;

  g_mutex_lock (&monitor->lock);
  monitor->stopping = TRUE;
  g_cond_signal (&monitor->wake);
  g_mutex_unlock (&monitor->lock);
  g_thread_join (monitor->thread);

  g_clear_pointer (&monitor->recogniser, srcirls_recogniser_unref);
  g_clear_error (&monitor->problem);
  g_cond_clear (&monitor->wake);
  g_mutex_clear (&monitor->lock);
  g_mutex_clear (&monitor->loading);
  g_free (monitor->stamp);
  g_free (monitor->device);
  g_free (monitor->path);
  g_free (monitor->key);
  g_free (monitor);
}

SrcirlsRecogniser *
srcirls_gallery_monitor_poll (
    SrcirlsGalleryMonitor *monitor, guint *seen, GError **problem)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&monitor->lock);

  if (*seen == monitor->generation)
    return NULL;
  *seen = monitor->generation;
  if (monitor->problem)
    g_propagate_error (problem, g_error_copy (monitor->problem));
  return monitor->recogniser ? srcirls_recogniser_ref (monitor->recogniser)
                             : NULL;
}
