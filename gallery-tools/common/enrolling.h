/* What `build` and `add` share. */
#pragma once

#include "gallery-tools/common/enrol.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/setting-options.h"

#define SRCIRLS_ENROL_OPTIONS(options)                                \
  { "keep", 0, 0, G_OPTION_ARG_NONE, &(options).keep,                 \
    "Keep photos that look like someone else", NULL },                \
      SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &(options).device), \
      SRCIRLS_JOBS_OPTION

/* As srcirls_enrol(); then saves the draft of the file @path, and says what was
 * used and what was not. Fails, and saves nothing, if there are pictures but
 * none is of use. */
gboolean srcirls_enrol_and_save (SrcirlsDraft *draft, const gchar *path,
    const GArray *inputs, const SrcirlsEnrolOptions *options, GError **error);
