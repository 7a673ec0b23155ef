#include "service/web/keeper.h"

#include "gallery-tools/common/console.h"

/* Visits that wait for the disk. Each holds a picture. */
#define MAX_WAITING 512

#define IDLE_INTERVAL G_TIME_SPAN_SECOND
#define DAY_MILLISECONDS (24 * 3600 * 1000.0)

/* A visit that is going on, or waits to be written. Reference-counted. */
typedef struct {
  SrcirlsVisit visit;
  SrcirlsPortrait *portrait;
  gboolean has_new_portrait, waiting, over;
} Pending;

struct _WebKeeper {
  SrcirlsHistory *history;
  WebGalleries *galleries;
  WebRetention retention;
  gboolean ids_are_ours; /* no stranger of an earlier run has the same */
  GThread *thread;

  GMutex lock;
  GCond wake;
  GHashTable *open; /* "TRACK CAMERA" to Pending */
  GQueue waiting;   /* Pending */
  gboolean stopping;
  gchar *trouble;
  guint n_lost;
};

static void
pending_clear (gpointer data)
{
  Pending *pending = data;

  srcirls_visit_clear (&pending->visit);
  g_clear_pointer (&pending->portrait, srcirls_portrait_unref);
}

static void
pending_unref (gpointer pending)
{
  g_atomic_rc_box_release_full (pending, pending_clear);
}

static void
enqueue (WebKeeper *self, Pending *pending)
{
  if (pending->waiting)
    return;
  if (self->waiting.length >= MAX_WAITING) {
    self->n_lost += pending->over;
    return;
  }
  pending->waiting = TRUE;
  g_queue_push_tail (&self->waiting, g_atomic_rc_box_acquire (pending));
  g_cond_signal (&self->wake);
}

/* One track can show one person after another. */
static gboolean
is_someone_else (const SrcirlsVisit *visit, const SrcirlsFace *face)
{
  return visit->status != SRCIRLS_STATUS_UNDECIDED &&
      face->status != SRCIRLS_STATUS_UNDECIDED &&
      g_strcmp0 (visit->name, srcirls_face_name (face)) != 0;
}

static void
describe (const WebKeeper *self, Pending *pending, const SrcirlsFace *face)
{
  SrcirlsVisit *visit = &pending->visit;

  g_free (visit->name);
  g_free (visit->nearest);
  visit->status = face->status;
  visit->reason = face->reason;
  visit->name = g_strdup (srcirls_face_name (face));
  visit->nearest = visit->name ? NULL : g_strdup (face->best);
  visit->score = face->score;
  if (face->status == SRCIRLS_STATUS_UNKNOWN && face->stranger &&
      self->ids_are_ours)
    visit->stranger = face->stranger;
  if (face->portrait && face->portrait != pending->portrait) {
    g_clear_pointer (&pending->portrait, srcirls_portrait_unref);
    pending->portrait = srcirls_portrait_ref (face->portrait);
    pending->has_new_portrait = TRUE;
  }
}

void
web_keeper_take (
    WebKeeper *self, const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *key = g_strdup_printf ("%u %s", event->face->track, camera);
  Pending *pending = g_hash_table_lookup (self->open, key);
  gint64 now = srcirls_moment_now ();

  if (pending && is_someone_else (&pending->visit, event->face)) {
    pending->visit.ended = now;
    pending->over = TRUE;
    enqueue (self, pending);
    pending = NULL;
  }
  if (!pending) {
    pending = g_atomic_rc_box_new0 (Pending);
    pending->visit =
        (SrcirlsVisit){ .camera = g_strdup (camera), .began = now };
    g_hash_table_insert (self->open, g_strdup (key), pending);
  }
  describe (self, pending, event->face);
  pending->visit.ended = now;
  pending->over = event->kind == SRCIRLS_EVENT_LEAVE;
  enqueue (self, pending);
  if (pending->over)
    g_hash_table_remove (self->open, key);
}

/* Called with the lock, which it gives up while it writes. */
static gboolean
write_visit (WebKeeper *self, Pending *pending, GError **error)
{
  g_autoptr (SrcirlsPortrait) portrait = pending->has_new_portrait
      ? srcirls_portrait_ref (pending->portrait)
      : NULL;
  SrcirlsVisit copy = pending->visit;

  copy.camera = g_strdup (copy.camera);
  copy.name = g_strdup (copy.name);
  copy.nearest = g_strdup (copy.nearest);
  pending->waiting = pending->has_new_portrait = FALSE;

  g_mutex_unlock (&self->lock);
  gboolean saved = web_galleries_update_history (self->galleries, error) &&
      srcirls_history_save (self->history, &copy, portrait, error);
  g_mutex_lock (&self->lock);

  pending->visit.id = copy.id;
  pending->has_new_portrait |= portrait && !saved;
  self->n_lost += !saved && pending->over && !pending->waiting;
  srcirls_visit_clear (&copy);
  return saved;
}

static gboolean
tidy (WebKeeper *self, GError **error)
{
  WebRetention retention = self->retention;
  gint64 oldest = retention.keep_days > 0 ? srcirls_moment_now () -
          (gint64) (retention.keep_days * DAY_MILLISECONDS)
                                          : G_MININT64;

  return web_galleries_update_history (self->galleries, error) &&
      srcirls_history_trim (self->history, oldest,
          retention.max_bytes ? retention.max_bytes : G_MAXUINT64, error);
}

/* A trouble is said once, and lasts until a visit is written again. */
static void
note_outcome (WebKeeper *self, const GError *error)
{
  g_autofree gchar *before = g_steal_pointer (&self->trouble);

  self->trouble = error ? g_strdup (error->message) : NULL;
  g_mutex_unlock (&self->lock);
  if (error && !before)
    srcirls_warn ("visits are not being kept: %s", error->message);
  else if (before && !error)
    srcirls_warn ("visits are being kept again");
  g_mutex_lock (&self->lock);
}

static gpointer
work (gpointer data)
{
  WebKeeper *self = data;

  g_mutex_lock (&self->lock);
  while (!self->stopping || self->waiting.length > 0) {
    g_autoptr (GError) error = NULL;

    if (self->waiting.length == 0)
      g_cond_wait_until (
          &self->wake, &self->lock, g_get_monotonic_time () + IDLE_INTERVAL);

    Pending *pending = g_queue_pop_head (&self->waiting);

    if (pending) {
      write_visit (self, pending, &error);
      pending_unref (pending);
    }
    g_mutex_unlock (&self->lock);
    tidy (self, error ? NULL : &error);
    g_mutex_lock (&self->lock);
    if (pending || error)
      note_outcome (self, error);
  }
  g_mutex_unlock (&self->lock);
  return NULL;
}

WebKeeper *
web_keeper_new (SrcirlsHistory *history, WebGalleries *galleries,
    WebRetention retention, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (galleries);
  g_autoptr (GError) failure = NULL;
  WebKeeper *self = g_new (WebKeeper, 1);

  *self = (WebKeeper){
    .history = history, .galleries = galleries, .retention = retention
  };
  self->ids_are_ours = srcirls_history_restore_strangers (
      history, srcirls_recogniser_get_projection (recogniser), &failure);
  if ((!self->ids_are_ours || !tidy (self, &failure)) &&
      !g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOSPC) &&
      !g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
    g_propagate_error (error, g_steal_pointer (&failure));
    g_free (self);
    return NULL;
  }
  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->open =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, pending_unref);
  self->thread = g_thread_new ("history", work, self);
  return self;
}

void
web_keeper_free (WebKeeper *self)
{
  g_mutex_lock (&self->lock);
  self->stopping = TRUE;
  g_cond_signal (&self->wake);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  g_hash_table_unref (self->open);
  g_cond_clear (&self->wake);
  g_mutex_clear (&self->lock);
  g_free (self->trouble);
  g_free (self);
}

gchar *
web_keeper_get_trouble (WebKeeper *self, guint *n_lost)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *n_lost = self->n_lost;
  return g_strdup (self->trouble);
}
