#include "identity/schedule.h"

#include "identity/cut-offs.h"

/* In seconds. */
#define FIRST_WAIT 0.03
#define RESTARTED_WAIT 0.06
#define WAIT_WITH_NEWS 0.12
#define STRANGER_WAIT_WITH_NEWS 0.6 /* who has no name to pass on */
#define WAIT_AFTER_MISS 0.09
#define LONGEST_WAIT 2.0
#define FRUGAL_WAIT 0.19
#define FRUGAL_SETTLED_WAIT 1.0

/* After a view that is good, or that repeats the earlier ones, less is left to
 * learn than after a poor one. */
#define FAST_GROWTH 2.5
#define SLOW_GROWTH 1.2

/* A face is nearer when it is this much wider, until it is ample. */
#define NEARER 1.07F
#define MUCH_NEARER 1.35F /* for a track that has its verdict */
#define AMPLE_WIDTH 80.0F

/* In smallest faces. */
#define LEAST_WIDTH 0.87F
#define LEAST_FRUGAL_WIDTH 1.25F

#define ALTERED_CHANGE 0.1F
#define IN_PLACE_OVERLAP 0.6F

SrcirlsSchedule
srcirls_schedule_begin (gdouble now)
{
  return (SrcirlsSchedule){ .viewed_at = now };
}

gboolean
srcirls_schedule_is_altered (
    const SrcirlsSchedule *schedule, const SrcirlsFollower *face)
{
  return srcirls_box_overlap (face->box, schedule->viewed.box) >
      IN_PLACE_OVERLAP &&
      srcirls_patch_change (&face->patch, &schedule->viewed.patch) >
      ALTERED_CHANGE;
}

static gdouble
present_wait (const SrcirlsSchedule *self, const SrcirlsFollower *face)
{
  gfloat before = self->viewed.box.width;
  gboolean nearer = before < AMPLE_WIDTH &&
      face->box.width > (self->settled ? MUCH_NEARER : NEARER) * before;
  gboolean altered = srcirls_schedule_is_altered (self, face);

  if (self->broken)
    return 0;
  if (self->settled == SRCIRLS_STATUS_UNKNOWN)
    return altered || nearer ? STRANGER_WAIT_WITH_NEWS : LONGEST_WAIT;
  if (altered || (nearer && !self->settled))
    return MIN (self->wait, WAIT_WITH_NEWS);
  return self->settled && self->fading == 0 ? LONGEST_WAIT : self->wait;
}

gboolean
srcirls_schedule_is_due (const SrcirlsSchedule *schedule,
    const SrcirlsFollower *face, gfloat min_face, gboolean frugal, gdouble now)
{
  gdouble waited = now - schedule->viewed_at;

  if (now < schedule->put_off_until)
    return FALSE;
  if (schedule->n_views == 0)
    return face->box.width >= min_face * LEAST_WIDTH &&
        (!frugal || face->box.width >= min_face * LEAST_FRUGAL_WIDTH ||
            waited >= LONGEST_WAIT);
  if (frugal && schedule->n_views > 1 &&
      waited < (schedule->settled ? FRUGAL_SETTLED_WAIT : FRUGAL_WAIT))
    return FALSE;
  return waited >= present_wait (schedule, face);
}

gboolean
srcirls_schedule_accepts (
    const SrcirlsSchedule *schedule, const SrcirlsDetection *face, gdouble now)
{
  SrcirlsReason weakness;
  gfloat at_best = srcirls_estimate_quality (face, NULL, NULL, &weakness);

  return !schedule->awaits_clear || schedule->n_views < 2 ||
      srcirls_grade_of (at_best) == SRCIRLS_GRADE_CLEAR ||
      now - schedule->viewed_at >= STRANGER_WAIT_WITH_NEWS;
}

void
srcirls_schedule_note_miss (SrcirlsSchedule *schedule, gdouble now)
{
  schedule->put_off_until = now + WAIT_AFTER_MISS;
}

void
srcirls_schedule_note_view (SrcirlsSchedule *schedule,
    const SrcirlsFollower *face, SrcirlsGrade grade, gdouble chance,
    gdouble now)
{
  gboolean clear = grade == SRCIRLS_GRADE_CLEAR;
  gboolean repeats = chance <= SRCIRLS_UNMIXED_CHANCE;
  /* A named face that grows less like itself may be fading, even if its patch
   * shows too little change. */
  gboolean drifts = schedule->settled == SRCIRLS_STATUS_KNOWN &&
      schedule->fading == 0 && chance > schedule->viewed_chance;
  gboolean mixed =
      !repeats && (drifts || srcirls_schedule_is_altered (schedule, face));

  /* The wait starts over wherever a new verdict may be in reach. */
  if (schedule->n_views == 0)
    schedule->wait = FIRST_WAIT;
  else if (mixed || schedule->broken || (clear && !schedule->seen_clearly))
    schedule->wait = RESTARTED_WAIT;
  else
    schedule->wait *=
        grade >= SRCIRLS_GRADE_GOOD || repeats ? FAST_GROWTH : SLOW_GROWTH;
  schedule->wait = MIN (schedule->wait, LONGEST_WAIT);

  /* The end of a dissolve changes the patch too little to notice. So a fade is
   * watched until the face grows more like itself again. */
  if (mixed && !schedule->broken)
    schedule->fading = chance;
  else if (chance < schedule->fading || schedule->wait == LONGEST_WAIT)
    schedule->fading = 0;

  schedule->n_views++;
  schedule->broken = FALSE;
  schedule->seen_clearly |= clear;
  schedule->viewed = *face;
  schedule->viewed_at = now;
  schedule->viewed_chance = chance;
}
