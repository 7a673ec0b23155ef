/* Rough boxes for the faces in an area of any size. */
#pragma once

#include "face/detector.h"

#define SRCIRLS_USUAL_MIN_FACE 32.0F

/* Scans at this roll, either way, find the heads that an upright one misses. */
#define SRCIRLS_SCAN_ROLL 40.0F

/* The width that a @min_face of 0 stands for in video: 32 pixels up to 1080p,
 * and in proportion above that. Any other value is returned as it is. */
gfloat srcirls_min_face (const SrcirlsLuma *luma, gfloat min_face);

/* The shrink at which a scan of @luma finds faces from @min_face wide, which is
 * a user's choice if @exact. */
gfloat srcirls_scan_shrink (const SrcirlsLuma *luma, gfloat min_face,
    gboolean exact, SrcirlsSearch search);

/* As srcirls_detector_scan(), in tiles where the area is large. */
gboolean srcirls_scan_tiles (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat shrink, gfloat roll, SrcirlsSearch search,
    GArray *faces, GError **error);

/* Appends the face that fills @area, if there is one. A scan misses it for lack
 * of a margin. */
gboolean srcirls_scan_filling_face (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsBox area, GArray *faces, GError **error);

/* Drops what is centred outside @area, or is clearly under @min_face wide, and
 * thins the rest. */
void srcirls_detections_limit (GArray *faces, SrcirlsBox area, gfloat min_face);

/* The upright faces of any size from @min_face in @area, as SrcirlsDetection,
 * at the least cost; or NULL on failure. */
GArray *srcirls_scan_area (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat min_face, SrcirlsSearch search, GError **error);
