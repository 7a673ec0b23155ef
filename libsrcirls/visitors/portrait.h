/* A picture of one face, for people to look at and to enrol from. */
#pragma once

#include "face/view.h"

/* The face upright in the middle of a square, with room for the detector to
 * find it again; a face that is a crop already is taken as it is. The picture
 * is shrunk to @max_side but never enlarged, so a face too small to enrol stays
 * so. */
SrcirlsImage *srcirls_portrait_cut (
    const SrcirlsLuma *luma, const SrcirlsDetection *face, gint max_side);

/* The bytes of a JPEG file. */
GBytes *srcirls_portrait_encode (const SrcirlsImage *portrait, GError **error);

/* Higher for a view that makes a better portrait. Any view that may be enrolled
 * ranks above all that may not. */
gfloat srcirls_portrait_rank (const SrcirlsView *view);

/* The same, lowered for a face that is turned, or cut by the edge of @luma. The
 * last and largest views of someone who walks past a camera are such. */
gfloat srcirls_portrait_rank_in (
    const SrcirlsLuma *luma, const SrcirlsView *view);
