#include "stream/recruits.h"

#include "base/error.h"
#include "enrolment/selection.h"
#include "gallery/draft.h"
#include "gallery/name.h"

#define KEPT_VIEWS 3
#define KEPT_TIME (10 * G_TIME_SPAN_SECOND)

/* A file is read much faster than it plays, so time alone is no bound. */
#define MAX_ENDED 16

typedef struct {
  guint track;
  gint64 at;
} Ending;

struct _SrcirlsRecruits {
  gchar *path, *device;

  GMutex lock;
  GHashTable *views; /* track to a GPtrArray of SrcirlsView, the best first */
  GArray *endings;   /* the earliest first */
};

SrcirlsRecruits *
srcirls_recruits_new (const gchar *path, const gchar *device)
{
  SrcirlsRecruits *self = g_atomic_rc_box_new0 (SrcirlsRecruits);

  self->path = g_strdup (path);
  self->device = g_strdup (device);
  g_mutex_init (&self->lock);
  self->views = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->endings = g_array_new (FALSE, FALSE, sizeof (Ending));
  return self;
}

SrcirlsRecruits *
srcirls_recruits_ref (SrcirlsRecruits *recruits)
{
  return g_atomic_rc_box_acquire (recruits);
}

static void
recruits_clear (gpointer data)
{
  SrcirlsRecruits *self = data;

  g_free (self->path);
  g_free (self->device);
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->views);
  g_array_unref (self->endings);
}

void
srcirls_recruits_unref (SrcirlsRecruits *recruits)
{
  g_atomic_rc_box_release_full (recruits, recruits_clear);
}

void
srcirls_recruits_offer (
    SrcirlsRecruits *recruits, guint track, SrcirlsView *view)
{
  if (srcirls_view_grade (view) < SRCIRLS_GRADE_GOOD ||
      view->liveness != SRCIRLS_LIVENESS_ACCEPTED)
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recruits->lock);
  gpointer key = GUINT_TO_POINTER (track);
  GPtrArray *views = g_hash_table_lookup (recruits->views, key);

  if (!views) {
    views =
        g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_view_unref);
    g_hash_table_insert (recruits->views, key, views);
  }
  g_ptr_array_add (views, srcirls_view_ref (view));
  srcirls_views_thin (views, KEPT_VIEWS);
}

void
srcirls_recruits_end (SrcirlsRecruits *recruits, guint track)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recruits->lock);
  Ending ending = { track, g_get_monotonic_time () };

  if (g_hash_table_contains (recruits->views, GUINT_TO_POINTER (track)))
    g_array_append_val (recruits->endings, ending);
}

void
srcirls_recruits_expire (SrcirlsRecruits *recruits)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recruits->lock);
  GArray *endings = recruits->endings;

  while (endings->len > 0) {
    Ending first = g_array_index (endings, Ending, 0);

    if (endings->len <= MAX_ENDED &&
        g_get_monotonic_time () - first.at < KEPT_TIME)
      return;
    g_hash_table_remove (recruits->views, GUINT_TO_POINTER (first.track));
    g_array_remove_index (endings, 0);
  }
}

/* The track as the one person of a clip; empty if it has no views. */
static GArray *
copy_sightings (SrcirlsRecruits *self, guint track)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const GPtrArray *views =
      g_hash_table_lookup (self->views, GUINT_TO_POINTER (track));
  GArray *sightings = srcirls_sightings_new ();
  SrcirlsSighting *sighting =
      views ? srcirls_sightings_add (sightings, views->pdata[0], 1) : NULL;

  for (guint i = 1; views && i < views->len; i++)
    g_ptr_array_add (sighting->views, srcirls_view_ref (views->pdata[i]));
  return sightings;
}

/* The features that @name has already; borrowed. */
static GPtrArray *
list_enrolled (const SrcirlsDraft *draft, const gchar *name)
{
  const GArray *entries = srcirls_draft_get_content (draft)->entries;
  GPtrArray *features = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++) {
    const SrcirlsEntry *entry = &g_array_index (entries, SrcirlsEntry, i);

    if (entry->feature && g_strcmp0 (entry->name, name) == 0)
      g_ptr_array_add (features, (gfloat *) entry->feature);
  }
  return features;
}

static gboolean
add_to_draft (
    SrcirlsDraft *draft, const gchar *name, GArray *sightings, GError **error)
{
  const SrcirlsView *best =
      srcirls_sighting_best (srcirls_sightings_top (sightings));
  SrcirlsProjection *projection = srcirls_draft_fit (draft, error);

  if (!projection)
    return FALSE;

  const SrcirlsProjectionParams *params =
      srcirls_projection_get_params (projection);
  g_autoptr (GPtrArray) enrolled = list_enrolled (draft, name);
  SrcirlsSubmission submission = { .sightings = sightings };

  if (params->dim != best->dim || params->crop_width != best->crop->width ||
      params->crop_height != best->crop->height)
    return srcirls_fail (error, SRCIRLS_ERROR_WRONG_MODEL,
        "the gallery has changed its projection since the face was seen");
  srcirls_select_faces (&submission, 1, enrolled,
      &(SrcirlsSelectionRules){
          .model = srcirls_projection_get_model (projection),
          .one_person = TRUE });
  if (submission.outcome == SRCIRLS_OUTCOME_DUPLICATE)
    return TRUE;
  if (submission.outcome != SRCIRLS_OUTCOME_USED)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        submission.outcome == SRCIRLS_OUTCOME_POOR
            ? "the face is too poor to enrol"
            : "the face is unlike the faces enrolled under that name");
  for (guint i = 0; i < submission.chosen->views->len; i++) {
    const SrcirlsView *view = submission.chosen->views->pdata[i];

    if (!srcirls_draft_add (draft, name, "srcirlsrec", view->crop, NULL, error))
      return FALSE;
  }

  g_autofree gchar *shortfall = NULL;

  return srcirls_draft_commit (draft, &shortfall, error);
}

gboolean
srcirls_recruits_enrol (
    SrcirlsRecruits *recruits, guint track, const gchar *name, GError **error)
{
  g_autoptr (GArray) sightings = copy_sightings (recruits, track);
  g_autofree gchar *stored = srcirls_name_normalise (name ? name : "", error);

  if (!stored)
    return FALSE;
  if (sightings->len == 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the track has no face that is good enough, or ended too long ago");

  g_autoptr (SrcirlsDraft) draft =
      srcirls_draft_open (recruits->path, recruits->device, error);

  return draft && add_to_draft (draft, stored, sightings, error);
}
