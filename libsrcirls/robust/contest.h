/* Lets enrolled people compete to explain the pixels of a crop. Any number of
 * threads may call at once. */
#pragma once

#include "projection/projection.h"

typedef struct _SrcirlsContest SrcirlsContest;

typedef struct {
  guint winner, runner_up; /* indices into the people */
  gdouble chance;          /* that a stranger would give a winner such a lead */
  gfloat face_share;       /* of the pixels, in the winner's fit */
} SrcirlsContestResult;

/* @people is srcirls_faces_by_person() of @crops; both are borrowed. Returns
 * NULL if the people are too few or the crops too small for a contest. */
SrcirlsContest *srcirls_contest_new (const SrcirlsProjectionParams *params,
    const guint8 *const *crops, const GPtrArray *people);
void srcirls_contest_free (SrcirlsContest *contest);

/* @entrants holds two or more indices into the people. */
SrcirlsContestResult srcirls_contest_run (SrcirlsContest *contest,
    const guint8 *crop, const guint *entrants, guint n_entrants);
