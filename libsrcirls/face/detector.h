/* Finds faces and their landmarks. Any number of threads may call at once. */
#pragma once

#include "image/luma.h"
#include "model/alignment.h"

/* An area that shrinks to this side or less is the quickest to scan. */
#define SRCIRLS_DETECTOR_WINDOW_SIDE 96

/* In the scene's coordinates. */
typedef struct {
  SrcirlsBox box;
  gfloat confidence;      /* 0 to 1 */
  gboolean has_landmarks; /* FALSE for a picture that is a crop already */
  SrcirlsPoint landmarks[SRCIRLS_N_LANDMARKS];
  gfloat roll; /* degrees clockwise; 0 for a head that is about upright */
} SrcirlsDetection;

typedef enum {
  SRCIRLS_SEARCH_CAREFUL,
  SRCIRLS_SEARCH_QUICK, /* half the cost; misses one in ten of the smallest
                           faces */
} SrcirlsSearch;

typedef struct _SrcirlsDetector SrcirlsDetector;

/* The detector runs on the CPU. @device, an OpenVINO device or NULL, is only
 * kept for the liveness check. */
SrcirlsDetector *srcirls_detector_open (const gchar *device, GError **error);
SrcirlsDetector *srcirls_detector_ref (SrcirlsDetector *detector);
void srcirls_detector_unref (SrcirlsDetector *detector);

const gchar *srcirls_detector_get_device (const SrcirlsDetector *detector);

/* Looks for faces in @area of the scene, shrunk by @shrink, and appends them to
 * @faces. It finds widths from about 12 to 200 times @shrink, and heads within
 * about 25 degrees of @roll, by which the area turns about its centre. The cost
 * is in proportion to the shrunken area. */
gboolean srcirls_detector_scan (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsBox area, gfloat shrink, gfloat roll,
    SrcirlsSearch search, GArray *faces, GError **error);

/* How a close look shows a face to the network. */
typedef struct {
  gfloat face_width; /* in the network's pixels */
  gfloat roll;
  gboolean wide; /* with more of its surroundings, at twice the cost */
  gboolean mirrored;
} SrcirlsWindow;

/* One close look at where a face of about that size is expected. Sets a
 * confidence of 0 if nothing like one is there. */
gboolean srcirls_detector_look (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsBox expected, SrcirlsWindow window,
    SrcirlsDetection *face, GError **error);

/* Whether one box lies mostly in the other. */
gboolean srcirls_is_same_face (SrcirlsBox a, SrcirlsBox b);

/* An empty array of SrcirlsDetection. */
GArray *srcirls_detections_new (void);

/* Orders SrcirlsDetection, the most certain first. */
gint srcirls_detection_compare (gconstpointer first, gconstpointer second);

/* Sorts @faces, the most certain first, and drops those found twice and those
 * beyond SRCIRLS_MAX_FRAME_FACES. */
void srcirls_detections_thin (GArray *faces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsDetector, srcirls_detector_unref)
