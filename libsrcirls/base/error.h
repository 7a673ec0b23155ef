/* The project's error domain. A message names the file or value at fault and
 * the cause, and is fit to show to a user as it is. */
#pragma once

#include <glib.h>

#define SRCIRLS_ERROR (srcirls_error_quark ())

typedef enum {
  SRCIRLS_ERROR_INVALID,     /* a value or setting that makes no sense */
  SRCIRLS_ERROR_DAMAGED,     /* a file that is truncated or altered */
  SRCIRLS_ERROR_UNSUPPORTED, /* sound, but not for this build or release */
  SRCIRLS_ERROR_LIMIT,       /* past a bound of base/limits.h */
  SRCIRLS_ERROR_NO_MODEL,    /* a model is not installed */
  SRCIRLS_ERROR_WRONG_MODEL, /* a gallery was made for another model */
  SRCIRLS_ERROR_FAILED,
} SrcirlsError;

GQuark srcirls_error_quark (void);

/* Sets @error and returns FALSE, for `return srcirls_fail (...)`. */
#define srcirls_fail(error, code, ...) \
  (g_set_error (error, SRCIRLS_ERROR, code, __VA_ARGS__), FALSE)
