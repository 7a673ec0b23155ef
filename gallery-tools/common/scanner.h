/* From a photo, a clip, a URI or a camera to the people in it. */
#pragma once

#include "enrolment/sighting.h"
#include "match/recogniser.h"
#include "track/tracker.h"

/* How long a camera or an endless stream is watched. */
#define SRCIRLS_DEFAULT_LIVE_SECONDS 10

/* Any number of threads may share one. */
typedef struct {
  SrcirlsDetector *detector; /* NULL if pictures are face crops */
  SrcirlsProjection *projection;
  gdouble seconds; /* read at most this much of a clip; 0 for the default */
  SrcirlsRecogniser *recogniser; /* judges the people of a clip; or NULL */
  SrcirlsTrackerOptions search;  /* photos take min_face and liveness */
} SrcirlsScanner;

/* Runs the models once, so that a bad one or a bad device is found now, and not
 * blamed on every file. */
gboolean srcirls_scanner_try (const SrcirlsScanner *scanner, GError **error);

/* Returns SrcirlsSighting, or NULL with an error that starts with the input's
 * name. @geometry, which may be NULL, gets the scene's size and its map to the
 * stored pixels; the pixels themselves are gone. Advances the progress bar
 * by 1. */
GArray *srcirls_scan (const SrcirlsScanner *scanner, const gchar *input,
    SrcirlsLuma *geometry, GError **error);

/* The same for a photo in memory, which @name stands for in errors. One of more
 * than @max_pixels is refused. */
GArray *srcirls_scan_picture (const SrcirlsScanner *scanner, const gchar *name,
    GBytes *picture, gint64 max_pixels, GError **error);

/* The same for the one face, or none, that lies in a @region of the photo at
 * @path, given in fractions. Advances the progress bar by 1. */
GArray *srcirls_scan_region (const SrcirlsScanner *scanner, const gchar *path,
    SrcirlsBox region, GError **error);

/* Whether a scan failed only because the file is no picture or video, and is
 * not named as one. In a folder, such a file is nobody's concern. */
gboolean srcirls_is_other_file (const gchar *path, const GError *error);
