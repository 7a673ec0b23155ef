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

/* Higher for a view that makes a better portrait: sharp, large, frontal, and
 * not cut by the edge of @luma. Any view that may be enrolled ranks above all
 * that may not. */
gfloat srcirls_portrait_rank_in (
    const SrcirlsLuma *luma, const SrcirlsView *view);
