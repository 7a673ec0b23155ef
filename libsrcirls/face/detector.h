/* Finds faces and their landmarks. Any number of threads may call at once. */
#pragma once

#include "image/luma.h"

/* Eyes, nose tip, mouth corners; the picture's left first. */
#define SRCIRLS_N_LANDMARKS 5

/* In the scene's coordinates. */
typedef struct {
  SrcirlsBox box;
  gfloat confidence;      /* 0 to 1 */
  gboolean has_landmarks; /* FALSE for a picture that is a crop already */
  SrcirlsPoint landmarks[SRCIRLS_N_LANDMARKS];
} SrcirlsDetection;

typedef struct _SrcirlsDetector SrcirlsDetector;

/* Shares the network with the rest of the process. @device is an OpenVINO
 * device name, or NULL for the CPU. */
SrcirlsDetector *srcirls_detector_open (const gchar *device, GError **error);
SrcirlsDetector *srcirls_detector_ref (SrcirlsDetector *detector);
void srcirls_detector_unref (SrcirlsDetector *detector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsDetector, srcirls_detector_unref)
