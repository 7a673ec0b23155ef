/* --model, --projection, --dim and --seed, for `build` and `reproject`. */
#pragma once

#include "projection/projection.h"

typedef struct {
  const gchar *name;  /* or NULL */
  const gchar *model; /* or NULL */
  guint dim;          /* or 0 */
  gboolean has_seed;
  guint32 seed;
} SrcirlsProjectionOptions;

/* For srcirls_cli_parse (), which fills @options. They start as all zero. */
GOptionGroup *srcirls_projection_option_group (
    SrcirlsProjectionOptions *options);

/* Overrides @params with what the user chose. Another projection starts from
 * its own default dimension, and a model from the crop size that it needs. */
void srcirls_projection_options_apply (
    const SrcirlsProjectionOptions *options, SrcirlsProjectionParams *params);
