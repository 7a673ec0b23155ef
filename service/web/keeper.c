#include "service/web/keeper.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "service/frigate/frigate.h"
#include "service/history/age-clock.h"
#include "service/web/review.h"

/* Visits that wait for the disk. Each holds a picture. */
#define MAX_WAITING 512

/* Of clips that wait for the disk. Any more are dropped. */
#define MAX_CLIP_BYTES (64 << 20)

#define IDLE_INTERVAL G_TIME_SPAN_SECOND

/* A visit that is going on, or waits to be written. Reference-counted. */
typedef struct {
  SrcirlsVisit visit;
  gint64 began; /* as an uptime, which gives the duration */
  SrcirlsPortrait *portrait;
  SrcirlsMedia scene; /* its data is NULL unless it waits */
  gboolean has_new_portrait, waiting, over;
} Pending;

struct _WebKeeper {
  SrcirlsHistory *history;
  WebGalleries *galleries;
  SrcirlsRetention retention;
  gboolean ids_are_ours; /* no stranger of an earlier run has the same */

  /* The thread's own. */
  GThread *thread;
  WebReview *review;
  gint64 next_tidying; /* monotonic */
  gchar *notice;       /* the last that was printed */

  GMutex lock;
  GCond wake;
  GHashTable *open; /* "TRACK CAMERA" to Pending */
  GQueue waiting;   /* Pending */
  GQueue clips;     /* SrcirlsMedia, written when no visit waits */
  gsize n_clip_bytes;
  GHashTable *sessions; /* a camera's name to the gint64 of its SrcirlsSpan */
  gboolean stopping;
  gchar *trouble;
  guint n_lost;
};

static void
pending_clear (gpointer data)
{
  Pending *pending = data;

  srcirls_visit_clear (&pending->visit);
  g_bytes_unref (pending->scene.data);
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

/* A name that has not changed since the visit's last event means the same
 * person, even if it has passed to someone else by now. */
static SrcirlsPersonId
find_person (const WebKeeper *self, const gchar *camera, const Pending *pending,
    const gchar *name)
{
  if (name && pending && g_strcmp0 (pending->visit.name, name) == 0)
    return pending->visit.person;
  return web_galleries_find_person (self->galleries, camera, name);
}

/* One track can show one person after another. */
static gboolean
is_someone_else (
    const SrcirlsVisit *visit, const SrcirlsFace *face, SrcirlsPersonId person)
{
  return visit->status != SRCIRLS_STATUS_UNDECIDED &&
      face->status != SRCIRLS_STATUS_UNDECIDED && visit->person != person;
}

/* With no session if the camera or the stream tells none. */
static SrcirlsSpan
make_span (const WebKeeper *self, const gchar *camera, GstClockTime start,
    GstClockTime end)
{
  const gint64 *session = g_hash_table_lookup (self->sessions, camera);

  return (
      SrcirlsSpan){ session && GST_CLOCK_TIME_IS_VALID (start) ? *session : 0,
    (gint64) GST_TIME_AS_MSECONDS (start),
    GST_CLOCK_TIME_IS_VALID (end) ? (gint64) GST_TIME_AS_MSECONDS (end)
                                  : SRCIRLS_SPAN_OPEN };
}

static void
prolong (WebKeeper *self, Pending *pending, GstClockTime time, gboolean is_over)
{
  pending->over = is_over;
  if (is_over)
    pending->visit.span.end =
        make_span (self, pending->visit.camera, time, time).end;
  pending->visit.ended =
      pending->visit.began + (srcirls_uptime_now () - pending->began);
  enqueue (self, pending);
}

static gchar *
key_of (const gchar *camera, guint track)
{
  return g_strdup_printf ("%u %s", track, camera);
}

static void
describe (const WebKeeper *self, Pending *pending, const SrcirlsFace *face,
    SrcirlsPersonId person)
{
  SrcirlsVisit *visit = &pending->visit;
  gchar *frigate_event = frigate_find_event (visit->camera, face->track);

  if (frigate_event) {
    g_free (visit->frigate_event);
    visit->frigate_event = frigate_event;
  }
  g_free (visit->name);
  g_free (visit->nearest_name);
  visit->status = face->status == SRCIRLS_STATUS_KNOWN && !person
      ? SRCIRLS_STATUS_UNDECIDED
      : face->status;
  visit->reason = face->reason;
  visit->person = person;
  visit->nearest = person
      ? 0
      : web_galleries_find_person (self->galleries, visit->camera, face->best);
  visit->name = person ? g_strdup (face->best) : NULL;
  visit->nearest_name = visit->nearest ? g_strdup (face->best) : NULL;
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
  g_autofree gchar *key = key_of (camera, event->face->track);
  Pending *pending = g_hash_table_lookup (self->open, key);
  SrcirlsPersonId person =
      find_person (self, camera, pending, srcirls_face_name (event->face));

  if (pending && is_someone_else (&pending->visit, event->face, person)) {
    prolong (self, pending, event->time, TRUE);
    pending = NULL;
  }
  if (!pending) {
    pending = g_atomic_rc_box_new0 (Pending);
    pending->visit = (SrcirlsVisit){ .camera = g_strdup (camera),
      .began = srcirls_moment_now () };
    pending->visit.span =
        make_span (self, camera, event->time, GST_CLOCK_TIME_NONE);
    pending->began = srcirls_uptime_now ();
    g_hash_table_insert (self->open, g_strdup (key), pending);
  }
  describe (self, pending, event->face, person);
  prolong (self, pending, event->time, event->kind == SRCIRLS_EVENT_LEAVE);
  if (pending->over)
    g_hash_table_remove (self->open, key);
}

static void
begin_session (const gchar *camera, gpointer data)
{
  WebKeeper *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint64 session = (guint64) g_random_int () << 32 | g_random_int () | 1;

  g_hash_table_insert (
      self->sessions, g_strdup (camera), g_memdup2 (&session, sizeof session));
}

static void
take_scene (const gchar *camera, guint track, GstClockTime time, GBytes *jpeg,
    gpointer data)
{
  WebKeeper *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *key = key_of (camera, track);
  Pending *pending = g_hash_table_lookup (self->open, key);

  if (!pending)
    return;
  g_bytes_unref (pending->scene.data);
  pending->scene = (SrcirlsMedia){ .span = make_span (self, camera, time, time),
    .data = g_bytes_ref (jpeg) };
  enqueue (self, pending);
}

static void
take_clip (const gchar *camera, GstClockTime start, GstClockTime end,
    GBytes *mp4, gpointer data)
{
  WebKeeper *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->n_clip_bytes + g_bytes_get_size (mp4) > MAX_CLIP_BYTES)
    return;

  SrcirlsMedia clip = { .span = make_span (self, camera, start, end),
    .data = g_bytes_ref (mp4) };

  self->n_clip_bytes += g_bytes_get_size (mp4);
  g_queue_push_tail (&self->clips, g_memdup2 (&clip, sizeof clip));
  g_cond_signal (&self->wake);
}

WatchRecording
web_keeper_get_recording (WebKeeper *self, gboolean clips)
{
  return (WatchRecording){ begin_session, take_scene, clips ? take_clip : NULL,
    self };
}

/* Called with the lock, which it gives up while it writes. Takes the data. A
 * failure loses only this scene or clip, so it is no trouble to report. */
static void
write_media (WebKeeper *self, SrcirlsMedia media)
{
  g_mutex_unlock (&self->lock);
  srcirls_history_add_media (self->history, &media, NULL);
  g_bytes_unref (media.data);
  g_mutex_lock (&self->lock);
}

/* Another program will let go, and a damaged history has been replaced. */
static gboolean
is_worth_retrying (const GError *error)
{
  return g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_AGAIN) ||
      g_error_matches (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED);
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
  copy.frigate_event = g_strdup (copy.frigate_event);
  copy.nearest_name = g_strdup (copy.nearest_name);
  pending->waiting = pending->has_new_portrait = FALSE;

  g_mutex_unlock (&self->lock);
  gboolean saved = web_galleries_update_history (self->galleries, error) &&
      srcirls_history_save (self->history, &copy, portrait, error);
  g_mutex_lock (&self->lock);

  pending->visit.id = copy.id;
  pending->has_new_portrait |= portrait && !saved;
  if (!saved && !self->stopping && is_worth_retrying (*error))
    enqueue (self, pending);
  else
    self->n_lost += !saved && pending->over && !pending->waiting;
  srcirls_visit_clear (&copy);
  if (saved && copy.id && pending->scene.data) {
    SrcirlsMedia scene = pending->scene;

    scene.visit = copy.id;
    pending->scene.data = NULL;
    write_media (self, scene);
  }
  return saved;
}

static void
print_new_notice (WebKeeper *self)
{
  g_autofree gchar *before = g_steal_pointer (&self->notice);

  self->notice = srcirls_history_get_notice (self->history);
  if (self->notice && g_strcmp0 (self->notice, before) != 0) {
    const gchar *last_line = strrchr (self->notice, '\n');

    srcirls_warn ("%s", last_line ? last_line + 1 : self->notice);
  }
}

/* The limits are kept even if the galleries cannot be followed. */
static gboolean
tidy_if_due (WebKeeper *self, GError **error)
{
  if (g_get_monotonic_time () < self->next_tidying)
    return TRUE;

  gboolean followed = web_galleries_update_history (self->galleries, error);
  gboolean tidied = srcirls_history_tidy (
      self->history, self->retention, followed ? error : NULL);

  print_new_notice (self);
  self->next_tidying = g_get_monotonic_time () + IDLE_INTERVAL;
  return followed && tidied;
}

/* A trouble is said once, and lasts until a visit is written or a retry
 * succeeds. */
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

static gboolean
has_work (const WebKeeper *self)
{
  return self->waiting.length > 0 || self->clips.length > 0;
}

/* Before a retry it rests even if visits are waiting. */
static void
rest (WebKeeper *self, gboolean is_retrying)
{
  gint64 end = g_get_monotonic_time () + IDLE_INTERVAL;

  while (!self->stopping && (is_retrying || !has_work (self)) &&
      g_cond_wait_until (&self->wake, &self->lock, end))
    continue;
}

static gpointer
work (gpointer data)
{
  WebKeeper *self = data;
  gboolean is_retrying = FALSE;

  g_mutex_lock (&self->lock);
  while (!self->stopping || has_work (self)) {
    g_autoptr (GError) error = NULL;
    Pending *pending = g_queue_pop_head (&self->waiting);
    gboolean had_visit = pending != NULL;

    if (pending) {
      write_visit (self, pending, &error);
      pending_unref (pending);
    } else if (self->clips.length > 0) {
      g_autofree SrcirlsMedia *clip = g_queue_pop_head (&self->clips);

      self->n_clip_bytes -= g_bytes_get_size (clip->data);
      write_media (self, *clip);
    }
    g_mutex_unlock (&self->lock);
    tidy_if_due (self, error ? NULL : &error);

    gboolean is_busy =
        !error && (had_visit || web_review_step (self->review, NULL));

    g_mutex_lock (&self->lock);
    if (had_visit || error || is_retrying)
      note_outcome (self, error);
    is_retrying = is_worth_retrying (error);
    if (!is_busy)
      rest (self, is_retrying);
  }
  g_mutex_unlock (&self->lock);
  return NULL;
}

static gboolean
restore_strangers (WebKeeper *self)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (self->galleries);
  SrcirlsProjection *projection =
      srcirls_recogniser_get_projection (recogniser);
  g_autoptr (GError) error = NULL;

  return srcirls_history_restore_strangers (
             self->history, projection, &error) ||
      (is_worth_retrying (error) &&
          srcirls_history_restore_strangers (self->history, projection, NULL));
}

WebKeeper *
web_keeper_new (SrcirlsHistory *history, WebGalleries *galleries,
    SrcirlsRetention retention)
{
  WebKeeper *self = g_new (WebKeeper, 1);

  *self = (WebKeeper){ .history = history,
    .galleries = galleries,
    .retention = retention,
    .review = web_review_new (history, galleries) };
  self->ids_are_ours = restore_strangers (self);
  /* Before the first request. If it fails, the thread will say why. */
  if (!tidy_if_due (self, NULL))
    self->next_tidying = 0;
  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->open =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, pending_unref);
  self->sessions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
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
  g_hash_table_unref (self->sessions);
  g_cond_clear (&self->wake);
  g_mutex_clear (&self->lock);
  web_review_free (self->review);
  g_free (self->notice);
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
