/* Adds the faces in photos and clips to a draft, by enrolment's rules. */
#pragma once

#include "enrolment/selection.h"
#include "gallery-tools/common/inputs.h"
#include "gallery/draft.h"

typedef struct {
  gboolean keep;
  gdouble seconds;
  gchar *device;
  gint64 max_pixels; /* of an input in memory */
} SrcirlsEnrolOptions;

void srcirls_enrol_options_clear (SrcirlsEnrolOptions *options);

/* What came of one input. */
typedef struct {
  const SrcirlsInput *input;
  SrcirlsOutcome outcome;
  const gchar *reason; /* NULL if USED; if UNREADABLE, it names the input */
  const GError *error; /* if UNREADABLE or NAMELESS */
} SrcirlsEnrolled;

typedef void (*SrcirlsEnrolFunc) (
    const SrcirlsEnrolled *enrolled, gpointer data);

/* Enrols from SrcirlsInput that come person by person, and calls @report for
 * each, in order and one at a time. An input with neither a name nor a reason
 * to lack one is of a stranger. Advances the progress bar by 1 for each file.
 */
gboolean srcirls_enrol (SrcirlsDraft *draft, const GArray *inputs,
    const SrcirlsEnrolOptions *options, SrcirlsEnrolFunc report, gpointer data,
    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    SrcirlsEnrolOptions, srcirls_enrol_options_clear)
