/* Every face of one picture: the first step of enrolment and recognition. */
#pragma once

#include "face/detector.h"

#define SRCIRLS_USUAL_MIN_FACE 32.0F

/* Returns SrcirlsDetection, the most certain first, or NULL on failure.
 * Without a @detector the picture is a face crop, and the one face is all of
 * it. @min_face is the least width to look for; 0 chooses by the picture. */
GArray *srcirls_locate_faces (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, gfloat min_face, GError **error);

/* The search behind srcirls_locate_faces(), kept to @area, and without its
 * close look at each face: the boxes and landmarks are rougher. */
GArray *srcirls_search_faces (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, SrcirlsBox area, gfloat min_face,
    SrcirlsSearch search, GError **error);

/* The close look: refines each of @faces, and drops those that are none. */
gboolean srcirls_confirm_faces (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, GArray *faces, GError **error);

/* The width that a @min_face of 0 stands for: 32 pixels up to 1080p, and in
 * proportion above that. Any other value is returned as it is. */
gfloat srcirls_min_face (const SrcirlsLuma *luma, gfloat min_face);

/* How much a face is the picture's subject, by size and centrality. Only the
 * ratios between the faces of one picture mean anything. */
gfloat srcirls_face_dominance (
    const SrcirlsDetection *face, const SrcirlsLuma *luma);

/* The most dominant of @faces, or NULL if there is none. */
const SrcirlsDetection *srcirls_dominant_face (
    const GArray *faces, const SrcirlsLuma *luma);
