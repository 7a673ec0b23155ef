/* A picture of one face, in colour where there is any, for people to look at
 * and to enrol from. Reference-counted; any thread may call. */
#pragma once

#include "face/face.h"
#include "face/view.h"

#define SRCIRLS_TYPE_PORTRAIT (srcirls_portrait_get_type ())
GType srcirls_portrait_get_type (void);

/* The face upright in the middle of a square, with room for the detector to
 * find it again; a face that is a crop already is taken as it is. The picture
 * is shrunk to @max_side but never enlarged, so a face too small to enrol stays
 * so. */
SrcirlsPortrait *srcirls_portrait_cut (
    const SrcirlsLuma *luma, const SrcirlsDetection *face, gint max_side);

/* The same, keeping the rank and feature of a @view that @projection made. */
SrcirlsPortrait *srcirls_portrait_of_view (const SrcirlsLuma *luma,
    const SrcirlsView *view, SrcirlsProjection *projection, gint max_side);

SrcirlsPortrait *srcirls_portrait_ref (SrcirlsPortrait *portrait);
void srcirls_portrait_unref (SrcirlsPortrait *portrait);

/* The bytes of a JPEG file, which is encoded at the first call. */
GBytes *srcirls_portrait_get_jpeg (SrcirlsPortrait *portrait, GError **error);

/* Of a portrait that was made from a view. Both pointers are borrowed. */
const gfloat *srcirls_portrait_get_feature (const SrcirlsPortrait *portrait);
SrcirlsProjection *srcirls_portrait_get_projection (
    const SrcirlsPortrait *portrait);
gfloat srcirls_portrait_get_rank (const SrcirlsPortrait *portrait);

/* Higher for a view that makes a better portrait: sharp, large, frontal, and
 * not cut by the edge of @luma. It is negative for a view that may not be
 * enrolled. */
gfloat srcirls_portrait_rank_in (
    const SrcirlsLuma *luma, const SrcirlsView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPortrait, srcirls_portrait_unref)
