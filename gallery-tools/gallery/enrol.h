/* The work of `build` and `add`. */
#pragma once

#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery/draft.h"

typedef struct {
  gboolean keep;
  gdouble seconds;
  gchar *device;
} SrcirlsEnrolOptions;

#define SRCIRLS_ENROL_OPTIONS(options)                                \
  { "keep", 0, 0, G_OPTION_ARG_NONE, &(options).keep,                 \
    "Keep photos that look like someone else", NULL },                \
      SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &(options).device), \
      SRCIRLS_JOBS_OPTION

void srcirls_enrol_options_clear (SrcirlsEnrolOptions *options);

/* Enrols from SrcirlsInput that come person by person, saves the draft of the
 * file @path, and says what was used and what was not. An input with neither a
 * name nor a reason to lack one is of a stranger. Fails, and saves nothing, if
 * there are pictures but none is of use. */
gboolean srcirls_enrol (SrcirlsDraft *draft, const gchar *path,
    const GArray *inputs, const SrcirlsEnrolOptions *options, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    SrcirlsEnrolOptions, srcirls_enrol_options_clear)
