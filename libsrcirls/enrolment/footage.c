#include "enrolment/footage.h"

#include "face/locate.h"
#include "identity/comparison.h"
#include "identity/evidence.h"
#include "identity/observer.h"
#include "identity/voting.h"

#define KEPT_VIEWS 5
#define POOLED_VIEWS 16
#define MAX_PEOPLE 256

/* A track that has not ended. */
typedef struct {
  gfloat unclaimed; /* dominance that is not yet anyone's */
  gint person;      /* whom its last view showed, or -1 */
  SrcirlsEvidence evidence;
} Followed;

struct _SrcirlsFootage {
  SrcirlsObserver *observer;
  SrcirlsRecogniser *recogniser;
  const SrcirlsModel *model; /* or NULL: then only tracks tell people apart */
  SrcirlsLuma geometry;
  guint64 n_frames;
  GArray *people;
  GArray *likenesses; /* of each person's best view */
};

SrcirlsFootage *
srcirls_footage_new (SrcirlsDetector *detector, SrcirlsProjection *projection,
    SrcirlsRecogniser *recogniser, const SrcirlsTrackerOptions *options)
{
  SrcirlsFootage *self = g_new0 (SrcirlsFootage, 1);

  self->observer = srcirls_observer_new (detector, projection, options, g_free);
  self->recogniser = recogniser;
  self->model = srcirls_projection_get_model (projection);
  self->people = srcirls_sightings_new ();
  self->likenesses = g_array_new (FALSE, FALSE, sizeof (SrcirlsLikeness));
  return self;
}

void
srcirls_footage_free (SrcirlsFootage *self)
{
  srcirls_observer_free (self->observer);
  g_array_unref (self->likenesses);
  g_array_unref (self->people);
  g_free (self);
}

SrcirlsLuma
srcirls_footage_get_geometry (const SrcirlsFootage *self)
{
  return self->geometry;
}

static SrcirlsSighting *
person_at (const SrcirlsFootage *self, guint index)
{
  return &g_array_index (self->people, SrcirlsSighting, index);
}

/* A view that could be enrolled stays with its track's person only if it is
 * surely theirs, so that a track that slips to someone else mixes nobody up. */
static gint
find_person (const SrcirlsFootage *self, const SrcirlsSubject *subject)
{
  const Followed *followed = subject->data;
  gint person = followed->person;

  if (!self->model ||
      (person >= 0 &&
          ((subject->marks & SRCIRLS_MARK_FAMILIAR) ||
              srcirls_view_grade (subject->view) < SRCIRLS_GRADE_GOOD)))
    return person;

  SrcirlsLikeness seen =
      srcirls_likeness_of (self->model, subject->view->feature);
  gint found = srcirls_identity_find ((gpointer) self->likenesses->data,
      self->likenesses->len, &seen, (SrcirlsOthers){ 0 }, NULL, NULL);

  if (found < 0 && person >= 0 &&
      srcirls_view_grade (srcirls_sighting_best (person_at (self, person))) <
          SRCIRLS_GRADE_GOOD)
    return person;
  return found;
}

static void
forget_least_seen (SrcirlsFootage *self, const GPtrArray *subjects)
{
  gint least = 0;

  for (guint i = 1; i < self->people->len; i++) {
    if (person_at (self, i)->dominance < person_at (self, least)->dominance)
      least = (gint) i;
  }
  g_array_remove_index (self->people, least);
  g_array_remove_index (self->likenesses, least);
  for (guint i = 0; i < subjects->len; i++) {
    Followed *followed = ((SrcirlsSubject *) subjects->pdata[i])->data;

    if (followed && followed->person >= least)
      followed->person = followed->person == least ? -1 : followed->person - 1;
  }
}

static void
place_view (SrcirlsFootage *self, const GPtrArray *subjects,
    const SrcirlsSubject *subject)
{
  Followed *followed = subject->data;
  SrcirlsView *view = subject->view;

  /* Each face has a scene of its own, but all are reported in one. */
  view->detection.box = srcirls_box_between (
      &subject->track->scene, &self->geometry, view->detection.box);
  followed->person = find_person (self, subject);
  if (followed->person >= 0) {
    GPtrArray *views = person_at (self, followed->person)->views;

    g_ptr_array_add (views, srcirls_view_ref (view));
    srcirls_views_thin (views, POOLED_VIEWS);
  } else {
    if (self->people->len == MAX_PEOPLE)
      forget_least_seen (self, subjects);
    followed->person = (gint) self->people->len;
    srcirls_sightings_add (self->people, view, 0);
    g_array_set_size (self->likenesses, self->people->len);
  }
  g_array_index (self->likenesses, SrcirlsLikeness, followed->person) =
      srcirls_likeness_of (self->model,
          srcirls_sighting_best (person_at (self, followed->person))->feature);
}

/* Higher for a verdict that says more of a person. */
static gdouble
weight_of (const SrcirlsVerdict *verdict)
{
  return verdict->score + (verdict->status == SRCIRLS_STATUS_KNOWN) +
      (verdict->status != SRCIRLS_STATUS_UNDECIDED);
}

static gboolean
judge_frame (SrcirlsFootage *self, SrcirlsSubject *subject, GError **error)
{
  Followed *followed = subject->data;
  SrcirlsVerdict verdict;

  if (subject->view &&
      !srcirls_vote (self->recogniser, subject->recent, subject->n_recent - 1,
          subject->n_recent, (SrcirlsOthers){ 0 }, &verdict, error))
    return FALSE;
  srcirls_evidence_step (
      &followed->evidence, subject->marks, subject->view ? &verdict : NULL);
  if (!subject->view || subject->track->scenery)
    return TRUE;

  SrcirlsSighting *person = person_at (self, followed->person);

  verdict = srcirls_evidence_verdict (&followed->evidence, FALSE);
  if (!person->judged || weight_of (&verdict) >= weight_of (&person->verdict))
    person->verdict = verdict;
  person->judged = TRUE;
  return TRUE;
}

gboolean
srcirls_footage_feed (
    SrcirlsFootage *self, const SrcirlsFrame *frame, GError **error)
{
  const GPtrArray *subjects =
      srcirls_observer_step (self->observer, frame, error);

  if (!subjects)
    return FALSE;
  self->n_frames++;
  self->geometry = *frame->luma;
  for (guint i = 0; i < subjects->len; i++) {
    SrcirlsSubject *subject = subjects->pdata[i];
    const SrcirlsTrack *track = subject->track;

    if (!subject->data)
      subject->data =
          g_memdup2 (&(Followed){ .person = -1 }, sizeof (Followed));

    Followed *followed = subject->data;

    if (subject->view && !track->scenery)
      place_view (self, subjects, subject);
    if (self->recogniser && !judge_frame (self, subject, error))
      return FALSE;
    if (track->visible && !track->scenery)
      followed->unclaimed += srcirls_face_dominance (
          &(SrcirlsDetection){ .box = track->follower.box }, &track->scene);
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
    srcirls_views_thin (person_at (self, i)->views, KEPT_VIEWS);
    person_at (self, i)->judged &= self->n_frames > 1; /* else it is a photo */
  }
  return g_array_ref (self->people);
}
