#include "service/web/galleries.h"

#include "gallery-tools/common/console.h"
#include "gallery-tools/common/edit.h"
#include "match/monitor.h"

typedef struct {
  SrcirlsSettings *settings;
  SrcirlsGalleryMonitor *monitor;
  guint seen;
  SrcirlsRecogniser *recogniser;
} Followed;

struct _WebGalleries {
  SrcirlsHistory *history;

  GMutex lock;
  GPtrArray *all; /* Followed */
  guint generation;

  /* So that the history never goes back to an older gallery. */
  GMutex history_lock;
  guint history_generation;
  gboolean one_is_new;
};

static void
followed_free (gpointer data)
{
  Followed *followed = data;

  g_clear_pointer (&followed->recogniser, srcirls_recogniser_unref);
  srcirls_gallery_monitor_release (followed->monitor);
  srcirls_settings_free (followed->settings);
  g_free (followed);
}

WebGalleries *
web_galleries_new (SrcirlsHistory *history)
{
  WebGalleries *self = g_new0 (WebGalleries, 1);

  self->history = history;
  self->all = g_ptr_array_new_with_free_func (followed_free);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->history_lock);
  return self;
}

void
web_galleries_free (WebGalleries *self)
{
  g_ptr_array_unref (self->all);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->history_lock);
  g_free (self);
}

/* Reads the file now, if it has changed. */
static SrcirlsGalleryMonitor *
acquire (const SrcirlsSettings *settings, GError **error)
{
  SrcirlsRecogniserOptions options = srcirls_settings_for_recogniser (settings);

  return srcirls_gallery_monitor_acquire (settings->gallery, &options, error);
}

static gboolean
make_empty (const SrcirlsSettings *settings, GError **error)
{
  g_autoptr (SrcirlsDraft) draft = srcirls_draft_new (
      settings->gallery, SRCIRLS_DRAFT_REFUSE, settings->device, error);

  if (!draft || !srcirls_edit_save (draft, NULL, NULL, error))
    return FALSE;
  srcirls_warn ("%s: made an empty gallery", settings->gallery);
  return TRUE;
}

static gboolean
has_gallery (gconstpointer followed, gconstpointer path)
{
  return g_str_equal (((const Followed *) followed)->settings->gallery, path);
}

static gboolean
follow (GPtrArray *all, const SrcirlsSettings *settings, GError **error)
{
  Followed followed = { .monitor = acquire (settings, error) };

  if (!followed.monitor)
    return FALSE;
  followed.settings = srcirls_settings_copy (settings);
  g_ptr_array_add (all, g_memdup2 (&followed, sizeof followed));
  return TRUE;
}

gboolean
web_galleries_configure (WebGalleries *self, const GPtrArray *settings,
    gboolean create, GError **error)
{
  g_autoptr (GMutexLocker) history = g_mutex_locker_new (&self->history_lock);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (followed_free);

  for (guint i = 0; i < settings->len; i++) {
    const SrcirlsSettings *one = settings->pdata[i];
    gboolean is_new = create && !g_file_test (one->gallery, G_FILE_TEST_EXISTS);

    if (g_ptr_array_find_with_equal_func (all, one->gallery, has_gallery, NULL))
      continue;
    self->one_is_new |= is_new;
    if ((is_new && !make_empty (one, error)) || !follow (all, one, error))
      return FALSE;
  }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *before = self->all;

  self->all = all;
  all = before;
  return TRUE;
}

/* References to the latest recognisers. A bad file leaves the last good one. */
static GPtrArray *
poll_all (WebGalleries *self, guint *generation)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *recognisers = g_ptr_array_new_with_free_func (
      (GDestroyNotify) srcirls_recogniser_unref);

  for (guint i = 0; i < self->all->len; i++) {
    Followed *followed = self->all->pdata[i];
    SrcirlsRecogniser *latest =
        srcirls_gallery_monitor_poll (followed->monitor, &followed->seen, NULL);

    if (latest) {
      g_clear_pointer (&followed->recogniser, srcirls_recogniser_unref);
      followed->recogniser = latest;
      self->generation++;
    }
    g_ptr_array_add (
        recognisers, srcirls_recogniser_ref (followed->recogniser));
  }
  *generation = self->generation;
  return recognisers;
}

gboolean
web_galleries_update_history (WebGalleries *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->history_lock);
  guint generation;
  g_autoptr (GPtrArray) recognisers = poll_all (self, &generation);

  if (!self->history || generation == self->history_generation)
    return TRUE;

  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();

  for (guint i = 0; i < recognisers->len; i++)
    g_ptr_array_add (galleries,
        (gpointer) srcirls_recogniser_get_gallery (recognisers->pdata[i]));
  if (!srcirls_history_follow (
          self->history, galleries, self->one_is_new, error))
    return FALSE;
  self->history_generation = generation;
  self->one_is_new = FALSE;
  return TRUE;
}

SrcirlsSettings *
web_galleries_get_settings (WebGalleries *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return srcirls_settings_copy (((Followed *) self->all->pdata[0])->settings);
}

SrcirlsRecogniser *
web_galleries_get_recogniser (WebGalleries *self)
{
  g_autoptr (GPtrArray) recognisers = poll_all (self, &(guint){ 0 });

  return srcirls_recogniser_ref (recognisers->pdata[0]);
}

SrcirlsDraft *
web_galleries_edit (WebGalleries *self, GError **error)
{
  g_autoptr (SrcirlsSettings) settings = web_galleries_get_settings (self);

  return srcirls_draft_open (settings->gallery, settings->device, error);
}

gboolean
web_galleries_save (WebGalleries *self, SrcirlsDraft *draft,
    GHashTable *changed, GPtrArray *warnings, GError **error)
{
  g_autoptr (SrcirlsSettings) settings = web_galleries_get_settings (self);
  SrcirlsGalleryMonitor *monitor =
      srcirls_edit_save (draft, changed, warnings, error)
      ? acquire (settings, error)
      : NULL;

  if (!monitor)
    return FALSE;
  srcirls_gallery_monitor_release (monitor);
  if (web_galleries_update_history (self, error))
    return TRUE;
  g_prefix_error (error, "the gallery is changed, but not yet the visits: ");
  return FALSE;
}
