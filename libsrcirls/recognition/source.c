/* The file is polled: notifications miss network file systems and replaced
 * links, and need a main loop. */
#include "recognition/source.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "base/path.h"

#define POLL_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

struct _SrcirlsSource {
  gchar *key, *path, *device;
  SrcirlsRecogniserOptions options;
  guint n_users; /* under sources_lock */
  GThread *thread;

  GMutex loading;
  gchar *stamp; /* of the file that was last tried */

  GMutex lock;
  GCond wake;
  gboolean stopping;
  guint generation;
  SrcirlsRecogniser *recogniser;
  GError *problem;
};

static GMutex sources_lock;
static GList *sources;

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

static gboolean
same_models (const SrcirlsRecogniser *a, const SrcirlsRecogniser *b)
{
  const SrcirlsProjectionParams *of_a =
      srcirls_projection_get_params (srcirls_recogniser_get_projection (a));
  const SrcirlsProjectionParams *of_b =
      srcirls_projection_get_params (srcirls_recogniser_get_projection (b));

  return g_str_equal (of_a->name, of_b->name) &&
      !srcirls_recogniser_get_detector (a) ==
      !srcirls_recogniser_get_detector (b);
}

static void
load_if_changed (SrcirlsSource *self, const gchar *stamp)
{
  g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&self->loading);
  GError *problem = NULL;

  if (g_strcmp0 (stamp, self->stamp) == 0)
    return;
  g_free (self->stamp);
  self->stamp = g_strdup (stamp);

  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_recogniser_open (self->path, &self->options, &problem);

  /* To try a model that a stream is running would compile it a second time. */
  if (recogniser &&
      !(self->recogniser && same_models (self->recogniser, recogniser)))
    srcirls_recogniser_prepare (recogniser, &problem);

  g_mutex_lock (&self->lock);
  if (!problem) {
    SrcirlsRecogniser *old = self->recogniser;

    self->recogniser = recogniser;
    recogniser = old;
  }
  g_clear_error (&self->problem);
  self->problem = problem;
  self->generation++;
  g_mutex_unlock (&self->lock);
}

static gboolean
sleep_unless_stopping (SrcirlsSource *self)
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
  SrcirlsSource *self = data;
  g_autofree gchar *previous = NULL;

  while (sleep_unless_stopping (self)) {
    gchar *stamp = stamp_of (self->path);

    /* A file that is still changing is being copied. */
    if (g_strcmp0 (stamp, previous) == 0)
      load_if_changed (self, stamp);
    g_free (previous);
    previous = stamp;
  }
  return NULL;
}

static SrcirlsSource *
find_or_create (const gchar *path, const SrcirlsRecogniserOptions *options)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sources_lock);
  const SrcirlsSolverParams *solver = &options->solver;
  g_autofree gchar *absolute = srcirls_absolute_path (path);
  g_autofree gchar *key =
      g_strdup_printf ("%d %a %a %a %d %a %s\n%s", solver->kind, solver->lambda,
          solver->epsilon, solver->tau, options->robust, options->stranger_rate,
          options->device ? options->device : "", absolute);
  SrcirlsSource *self = NULL;

  for (GList *link = sources; link && !self; link = link->next)
    if (g_str_equal (((SrcirlsSource *) link->data)->key, key))
      self = link->data;
  if (!self) {
    self = g_new0 (SrcirlsSource, 1);
    self->key = g_steal_pointer (&key);
    self->path = g_steal_pointer (&absolute);
    self->options = *options;
    self->options.device = self->device = g_strdup (options->device);
    g_mutex_init (&self->loading);
    g_mutex_init (&self->lock);
    g_cond_init (&self->wake);
    self->thread = g_thread_new ("srcirls-gallery", watch_file, self);
    sources = g_list_prepend (sources, self);
  }
  self->n_users++;
  return self;
}

SrcirlsSource *
srcirls_source_acquire (
    const gchar *path, const SrcirlsRecogniserOptions *options, GError **error)
{
  SrcirlsSource *self = find_or_create (path, options);
  g_autofree gchar *stamp = stamp_of (self->path);
  GError *problem = NULL;

  load_if_changed (self, stamp);

  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_source_poll (self, &(guint){ 0 }, &problem);

  if (recogniser && !problem)
    return self;
  g_propagate_error (error, problem);
  srcirls_source_release (self);
  return NULL;
}

void
srcirls_source_release (SrcirlsSource *source)
{
  g_mutex_lock (&sources_lock);
  gboolean last = --source->n_users == 0;
  if (last)
    sources = g_list_remove (sources, source);
  g_mutex_unlock (&sources_lock);
  if (!last)
    return;

  g_mutex_lock (&source->lock);
  source->stopping = TRUE;
  g_cond_signal (&source->wake);
  g_mutex_unlock (&source->lock);
  g_thread_join (source->thread);

  g_clear_pointer (&source->recogniser, srcirls_recogniser_unref);
  g_clear_error (&source->problem);
  g_cond_clear (&source->wake);
  g_mutex_clear (&source->lock);
  g_mutex_clear (&source->loading);
  g_free (source->stamp);
  g_free (source->device);
  g_free (source->path);
  g_free (source->key);
  g_free (source);
}

SrcirlsRecogniser *
srcirls_source_poll (SrcirlsSource *source, guint *seen, GError **problem)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&source->lock);

  if (*seen == source->generation)
    return NULL;
  *seen = source->generation;
  if (source->problem)
    g_propagate_error (problem, g_error_copy (source->problem));
  return source->recogniser ? srcirls_recogniser_ref (source->recogniser)
                            : NULL;
}
