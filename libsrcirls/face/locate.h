/* Every face of one picture: the first step of enrolment and recognition. */
#pragma once

#include "face/scan.h"

/* Returns SrcirlsDetection, the most certain first, or NULL on failure.
 * Without a @detector the picture is a face crop, and the one face is all of
 * it. @min_face is the least width to look for; 0 chooses by the picture. */
GArray *srcirls_locate_faces (SrcirlsDetector *detector,
    const SrcirlsLuma *luma, gfloat min_face, GError **error);

/* How much a face is the picture's subject, by size and centrality. Only the
 * ratios between the faces of one picture mean anything. */
gfloat srcirls_face_dominance (
    const SrcirlsDetection *face, const SrcirlsLuma *luma);

/* The most dominant of @faces, or NULL if there is none. */
const SrcirlsDetection *srcirls_dominant_face (
    const GArray *faces, const SrcirlsLuma *luma);
