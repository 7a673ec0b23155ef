/* The work of `identify` and `evaluate`: verdicts on many files, in batches on
 * all cores. */
#pragma once

#include "enrolment/sighting.h"
#include "gallery-tools/common/inputs.h"
#include "match/recogniser.h"
#include "track/tracker.h"

typedef struct {
  const SrcirlsInput *input;
  GError *error; /* names the file; if set, there are no faces */

  SrcirlsLuma geometry; /* see srcirls_scan () */
  guint n_faces;
  SrcirlsView **views;
  SrcirlsVerdict *verdicts;
  guint dominant; /* which face is, if there is any */

  gdouble seconds; /* the CPU time of classifying them */

  /*< private >*/
  GArray *sightings;
} SrcirlsJudged;

typedef gboolean (*SrcirlsJudgedFunc) (
    const SrcirlsJudged *judged, gpointer data, GError **error);

/* Calls @report for each of the SrcirlsInput, in order and one at a time, but
 * not for a file in a folder that is neither picture nor video. Fails only if
 * @report does. */
gboolean srcirls_judge_inputs (SrcirlsRecogniser *recogniser,
    const SrcirlsTrackerOptions *search, const GArray *inputs,
    SrcirlsJudgedFunc report, gpointer data, GError **error);
