#include "service/web/galleries.h"

#include "gallery-tools/common/console.h"
#include "gallery-tools/common/edit.h"
#include "match/monitor.h"

typedef struct {
  gchar *camera;
  SrcirlsSettings *settings;
  gboolean leads; /* it is the first of those with its file */
  SrcirlsGalleryMonitor *monitor;
  guint seen;
  SrcirlsRecogniser *recogniser;
} Followed;

struct _WebGalleries {
  SrcirlsHistory *history;

  GMutex lock;
  GPtrArray *all; /* Followed */
  guint generation;
  GHashTable *former_names; /* to the SrcirlsPersonId that last had each */

  /* So that the history never goes back to an older gallery. */
  GMutex history_lock;
  guint history_generation;
};

static void
followed_free (gpointer data)
{
  Followed *followed = data;

  g_clear_pointer (&followed->recogniser, srcirls_recogniser_unref);
  srcirls_gallery_monitor_release (followed->monitor);
  srcirls_settings_free (followed->settings);
  g_free (followed->camera);
  g_free (followed);
}

WebGalleries *
web_galleries_new (SrcirlsHistory *history)
{
  WebGalleries *self = g_new0 (WebGalleries, 1);

  self->history = history;
  self->all = g_ptr_array_new_with_free_func (followed_free);
  self->former_names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->history_lock);
  return self;
}

void
web_galleries_free (WebGalleries *self)
{
  g_ptr_array_unref (self->all);
  g_hash_table_unref (self->former_names);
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
follow (GPtrArray *all, const WebGalleryUse *use, GError **error)
{
  Followed followed = { .monitor = acquire (use->settings, error) };

  if (!followed.monitor)
    return FALSE;
  followed.camera = g_strdup (use->camera);
  followed.settings = srcirls_settings_copy (use->settings);
  followed.leads = !g_ptr_array_find_with_equal_func (
      all, use->settings->gallery, has_gallery, NULL);
  g_ptr_array_add (all, g_memdup2 (&followed, sizeof followed));
  return TRUE;
}

gboolean
web_galleries_configure (
    WebGalleries *self, const GArray *uses, gboolean create, GError **error)
{
  g_autoptr (GMutexLocker) history = g_mutex_locker_new (&self->history_lock);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (followed_free);

  for (guint i = 0; i < uses->len; i++) {
    const WebGalleryUse *use = &g_array_index (uses, WebGalleryUse, i);
    gboolean is_new =
        create && !g_file_test (use->settings->gallery, G_FILE_TEST_EXISTS);

    if ((is_new && !make_empty (use->settings, error)) ||
        !follow (all, use, error))
      return FALSE;
  }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *before = self->all;

  self->all = all;
  all = before;
  return TRUE;
}

static void
note_former_names (WebGalleries *self, const SrcirlsGallery *gallery)
{
  for (guint i = 0; i < gallery->n_people; i++)
    g_hash_table_insert (self->former_names, g_strdup (gallery->names[i]),
        g_memdup2 (&gallery->person_ids[i], sizeof (SrcirlsPersonId)));
}

/* Called with the lock. A bad file leaves the last good recogniser. */
static void
refresh (WebGalleries *self, Followed *followed)
{
  SrcirlsRecogniser *latest =
      srcirls_gallery_monitor_poll (followed->monitor, &followed->seen, NULL);

  if (!latest)
    return;
  if (followed->leads && followed->recogniser)
    note_former_names (
        self, srcirls_recogniser_get_gallery (followed->recogniser));
  g_clear_pointer (&followed->recogniser, srcirls_recogniser_unref);
  followed->recogniser = latest;
  self->generation += followed->leads;
}

/* References to the latest recognisers, one for each file. */
static GPtrArray *
poll_all (WebGalleries *self, guint *generation)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *recognisers = g_ptr_array_new_with_free_func (
      (GDestroyNotify) srcirls_recogniser_unref);

  for (guint i = 0; i < self->all->len; i++) {
    Followed *followed = self->all->pdata[i];

    refresh (self, followed);
    if (followed->leads)
      g_ptr_array_add (
          recognisers, srcirls_recogniser_ref (followed->recogniser));
  }
  *generation = self->generation;
  return recognisers;
}

/* Called with the lock. */
static const Followed *
find_camera (WebGalleries *self, const gchar *camera)
{
  Followed *found = self->all->pdata[0];

  refresh (self, found);
  for (guint i = 0; camera && i < self->all->len; i++)
    if (g_strcmp0 (((Followed *) self->all->pdata[i])->camera, camera) == 0)
      found = self->all->pdata[i];
  refresh (self, found);
  return found;
}

SrcirlsRecogniser *
web_galleries_get_for_camera (
    WebGalleries *self, const gchar *camera, gboolean *tests_liveness)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Followed *followed = find_camera (self, camera);

  *tests_liveness = followed->settings->liveness;
  return srcirls_recogniser_ref (followed->recogniser);
}

SrcirlsPersonId
web_galleries_find_person (
    WebGalleries *self, const gchar *camera, const gchar *name)
{
  if (!name)
    return 0;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const SrcirlsGallery *gallery =
      srcirls_recogniser_get_gallery (find_camera (self, camera)->recogniser);

  for (guint i = 0; i < gallery->n_people; i++)
    if (g_str_equal (gallery->names[i], name))
      return gallery->person_ids[i];

  const SrcirlsPersonId *former =
      g_hash_table_lookup (self->former_names, name);
  return former ? *former : 0;
}

SrcirlsLikeness
web_likeness_of_person (
    const SrcirlsRecogniser *recogniser, SrcirlsPersonId person)
{
  const SrcirlsGallery *gallery = srcirls_recogniser_get_gallery (recogniser);
  const SrcirlsModel *model = srcirls_projection_get_model (
      srcirls_recogniser_get_projection (recogniser));
  SrcirlsLikeness likeness = { 0 };

  for (guint i = 0; person && i < gallery->n_faces; i++)
    if (srcirls_gallery_person_of (gallery, i) == person)
      srcirls_likeness_add (&likeness, model,
          gallery->features + (gsize) i * gallery->projection.dim);
  return likeness;
}

gboolean
web_galleries_update_history (WebGalleries *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->history_lock);
  guint generation;
  g_autoptr (GPtrArray) recognisers = poll_all (self, &generation);

  if (!self->history ||
      (generation == self->history_generation &&
          !srcirls_history_needs_following (self->history)))
    return TRUE;

  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();

  for (guint i = 0; i < recognisers->len; i++)
    g_ptr_array_add (galleries,
        (gpointer) srcirls_recogniser_get_gallery (recognisers->pdata[i]));
  if (!srcirls_history_follow (self->history, galleries, error))
    return FALSE;
  self->history_generation = generation;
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
  return web_galleries_get_for_camera (self, NULL, &(gboolean){ 0 });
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
  /* They hold names, which do not belong in the system's journal. */
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func (g_free);
  SrcirlsGalleryMonitor *monitor =
      srcirls_edit_save (draft, changed, warnings ? warnings : unwanted, error)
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
