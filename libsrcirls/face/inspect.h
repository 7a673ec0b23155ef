/* Close looks, which decide whether what a scan proposed is a face, and give
 * the best landmarks. Each sets a confidence of 0 if no face is there. */
#pragma once

#include "face/detector.h"

/* For a face of about that size and @roll. The result's roll is the one to
 * expect next time. */
gboolean srcirls_inspect (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox expected, gfloat roll, SrcirlsDetection *face, GError **error);

/* The same, with a second look at another size where the first is unsure: the
 * network is erratic on some faces, and a still gives no other chance. */
gboolean srcirls_inspect_well (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsBox expected, gfloat roll,
    SrcirlsDetection *face, GError **error);

/* The same again, in place, for a @face that scans at several sizes proposed;
 * @second is the confidence of the second best. Where no single look is sure,
 * the two best of all scans and looks decide together. */
gboolean srcirls_inspect_thoroughly (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsDetection *face, gfloat second,
    GError **error);

/* Makes the landmarks of a @face that the detector is not sure of the mean of
 * several looks, which names more turned and blurred faces. It costs three
 * close looks, so it is for a face of which a view is about to be taken. */
gboolean srcirls_steady_landmarks (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsDetection *face, GError **error);
