/* Which faces to enrol for one person, from all of their photos and clips. */
#pragma once

#include "enrolment/sighting.h"

typedef enum {
  SRCIRLS_OUTCOME_USED,
  SRCIRLS_OUTCOME_DUPLICATE,
  SRCIRLS_OUTCOME_UNREADABLE,
  SRCIRLS_OUTCOME_NAMELESS,
  SRCIRLS_OUTCOME_NO_FACE,
  SRCIRLS_OUTCOME_POOR,
  SRCIRLS_OUTCOME_AMBIGUOUS,
  SRCIRLS_OUTCOME_SOMEONE_ELSE,
  SRCIRLS_OUTCOME_DISPUTED,
  SRCIRLS_N_OUTCOMES
} SrcirlsOutcome;

/* One photo or clip. */
typedef struct {
  GArray *sightings; /* NULL takes it out of the selection */

  SrcirlsOutcome outcome;
  SrcirlsSighting *chosen; /* if USED, with just the views to enrol; if POOR */
} SrcirlsSubmission;

typedef struct {
  const SrcirlsModel *model; /* without one, faces are not compared */
  gboolean one_person;       /* the faces should all be of the same person */
  gboolean keep_others; /* even so, keep one that is plainly someone else */
  gboolean keep_poor;   /* a face is left out only if it is blank */
} SrcirlsSelectionRules;

/* Sets the outcome of each source. @enrolled holds the features that the person
 * has already. docs/galleries.md states the rules. */
void srcirls_select_faces (SrcirlsSubmission *sources, guint count,
    const GPtrArray *enrolled, const SrcirlsSelectionRules *rules);
