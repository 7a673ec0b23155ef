#include "enrolment/footage.h"

#include "face/locate.h"
#include "model/likeness.h"

#define KEPT_VIEWS 5
#define POOLED_VIEWS 16
#define MAX_PEOPLE 256

/* Of the best view's strength: a weaker one is varied only by its blur. */
#define MIN_RELATIVE_STRENGTH 0.8F

/* A track that has not ended. */
typedef struct {
  guint id;
  gfloat unclaimed; /* dominance that is not yet anyone's */
  gint person;      /* whom its last view showed, or -1 */
  SrcirlsJudge judge;
} Followed;

struct _SrcirlsFootage {
  SrcirlsTracker *tracker;
  SrcirlsRecogniser *recogniser;
  const SrcirlsModel *model; /* or NULL: then only tracks tell people apart */
  guint64 n_frames;
  GArray *followed, *people;
};

SrcirlsFootage *
srcirls_footage_new (SrcirlsDetector *detector, SrcirlsProjection *projection,
    SrcirlsRecogniser *recogniser, const SrcirlsTrackerOptions *options)
{
  SrcirlsFootage *self = g_new0 (SrcirlsFootage, 1);

  self->tracker = srcirls_tracker_new (detector, projection, options);
  self->recogniser = recogniser;
  self->model = srcirls_projection_get_model (projection);
  self->followed = g_array_new (FALSE, FALSE, sizeof (Followed));
  self->people = srcirls_sightings_new ();
  return self;
}

void
srcirls_footage_free (SrcirlsFootage *self)
{
  srcirls_tracker_free (self->tracker);
  g_array_unref (self->followed);
  g_array_unref (self->people);
  g_free (self);
}

SrcirlsLuma
srcirls_footage_get_geometry (const SrcirlsFootage *self)
{
  return *srcirls_tracker_get_scene (self->tracker);
}

static SrcirlsSighting *
person_at (const SrcirlsFootage *self, guint index)
{
  return &g_array_index (self->people, SrcirlsSighting, index);
}

static gfloat
merit (const SrcirlsView *view)
{
  return srcirls_view_flaw (view) ? 0
                                  : view->strength * view->detection.confidence;
}

static gint
compare_merit (gconstpointer a, gconstpointer b)
{
  gfloat first = merit (*(SrcirlsView *const *) a);
  gfloat second = merit (*(SrcirlsView *const *) b);

  return (first < second) - (first > second);
}

/* Drops the poor views, and then the worse of the two most alike, until @count
 * are left. The best view always stays, and comes first. */
static void
thin (GPtrArray *views, guint count)
{
  g_ptr_array_sort (views, compare_merit);
  while (views->len > 1 &&
      merit (views->pdata[views->len - 1]) <=
          MIN_RELATIVE_STRENGTH * merit (views->pdata[0]))
    g_ptr_array_remove_index (views, views->len - 1);

  while (views->len > count) {
    guint spare = 1;
    gfloat most = -1;

    for (guint worse = 1; worse < views->len; worse++) {
      for (guint better = 0; better < worse; better++) {
        gfloat cosine =
            srcirls_view_similarity (views->pdata[better], views->pdata[worse]);

        if (cosine > most) {
          most = cosine;
          spare = worse;
        }
      }
    }
    g_ptr_array_remove_index (views, spare);
  }
}

/* Each view is placed by its own likeness, so that broken tracks are joined and
 * a track that slips to someone else mixes nobody up. */
static gint
find_person (
    const SrcirlsFootage *self, const Followed *track, const SrcirlsView *view)
{
  if (!self->model || (track->person >= 0 && srcirls_view_flaw (view)))
    return track->person;

  SrcirlsLikeness seen = srcirls_likeness_of (self->model, view->feature);
  gint found = -1;
  gdouble least = 1;

  for (gint i = 0; i < (gint) self->people->len; i++) {
    const SrcirlsView *best = srcirls_sighting_best (person_at (self, i));
    SrcirlsLikeness person = srcirls_likeness_of (self->model, best->feature);
    gdouble chance = srcirls_likeness_chance (&person, &seen);
    gboolean fits = i == track->person ? srcirls_view_flaw (best) ||
            srcirls_judge_identity (chance, FALSE, TRUE) ==
                SRCIRLS_IDENTITY_SAME
                                       : chance <= SRCIRLS_CHANCE_SAME_PERSON;

    if (fits && chance <= least) {
      least = chance;
      found = i;
    }
  }
  return found;
}

static void
forget_least_seen (SrcirlsFootage *self)
{
  gint least = 0;

  for (guint i = 1; i < self->people->len; i++) {
    if (person_at (self, i)->dominance < person_at (self, least)->dominance)
      least = (gint) i;
  }
  g_array_remove_index (self->people, least);
  for (guint i = 0; i < self->followed->len; i++) {
    Followed *track = &g_array_index (self->followed, Followed, i);

    if (track->person >= least)
      track->person = track->person == least ? -1 : track->person - 1;
  }
}

static void
place_view (SrcirlsFootage *self, Followed *track, SrcirlsView *view)
{
  track->person = find_person (self, track, view);
  if (track->person >= 0) {
    GPtrArray *views = person_at (self, track->person)->views;

    g_ptr_array_add (views, srcirls_view_ref (view));
    thin (views, POOLED_VIEWS);
    return;
  }
  if (self->people->len == MAX_PEOPLE)
    forget_least_seen (self);
  track->person = (gint) self->people->len;
  srcirls_sightings_add (self->people, view, 0);
}

/* Makes self->followed run parallel to @tracks. */
static void
follow (SrcirlsFootage *self, const GPtrArray *tracks)
{
  g_autoptr (GArray) before = self->followed;

  self->followed = g_array_new (FALSE, FALSE, sizeof (Followed));
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];
    Followed followed = { .id = track->id, .person = -1 };

    srcirls_judge_init (&followed.judge);
    for (guint j = 0; j < before->len; j++) {
      if (g_array_index (before, Followed, j).id == track->id)
        followed = g_array_index (before, Followed, j);
    }
    g_array_append_val (self->followed, followed);
  }
}

/* Higher for a verdict that says more of a person. */
static gdouble
weight_of (const SrcirlsVerdict *verdict)
{
  return verdict->score + (verdict->status == SRCIRLS_STATUS_KNOWN) +
      (verdict->status != SRCIRLS_STATUS_UNDECIDED);
}

static gboolean
judge_frame (SrcirlsFootage *self, Followed *followed,
    const SrcirlsTrack *track, GError **error)
{
  SrcirlsVerdict verdict;

  if (track->fresh &&
      !srcirls_recogniser_judge (
          self->recogniser, &track->fresh, 1, &verdict, error))
    return FALSE;
  srcirls_judge_step (
      &followed->judge, track->marks, track->fresh ? &verdict : NULL);
  if (!track->fresh || track->scenery)
    return TRUE;

  SrcirlsSighting *person = person_at (self, followed->person);

  verdict = srcirls_judge_verdict (&followed->judge, FALSE);
  if (!person->judged || weight_of (&verdict) >= weight_of (&person->verdict))
    person->verdict = verdict;
  person->judged = TRUE;
  return TRUE;
}

gboolean
srcirls_footage_feed (
    SrcirlsFootage *self, const SrcirlsFrame *frame, GError **error)
{
  const GPtrArray *tracks = srcirls_tracker_step (self->tracker, frame, error);
  const SrcirlsLuma *luma = srcirls_tracker_get_scene (self->tracker);

  if (!tracks)
    return FALSE;
  self->n_frames++;
  follow (self, tracks);
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];
    Followed *followed = &g_array_index (self->followed, Followed, i);

    if (track->fresh && !track->scenery)
      place_view (self, followed, track->fresh);
    if (self->recogniser && !judge_frame (self, followed, track, error))
      return FALSE;
    if (track->visible && !track->scenery)
      followed->unclaimed += srcirls_face_dominance (
          &(SrcirlsDetection){ .box = track->follower.box }, luma);
    if (followed->person >= 0) {
      person_at (self, followed->person)->dominance += followed->unclaimed;
      followed->unclaimed = 0;
    }
  }
  return TRUE;
}

GArray *
srcirls_footage_finish (SrcirlsFootage *self)
{
  for (guint i = 0; i < self->people->len; i++) {
    thin (person_at (self, i)->views, KEPT_VIEWS);
    person_at (self, i)->judged &= self->n_frames > 1; /* else it is a photo */
  }
  return g_array_ref (self->people);
}
