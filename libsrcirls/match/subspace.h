/* The few pictures whose combinations cover how one person can look. Under any
 * light a face stays close to such a subspace (Basri and Jacobs, 2003). */
#pragma once

#include "match/tiles.h"

#define SRCIRLS_SUBSPACE_RANK 8

/* The leading singular vectors of the @crops that @faces, which is not empty,
 * has the indices of. They come one after another, in @tiling's order, each
 * scaled to fill a byte. */
gint8 *srcirls_subspace_new (const SrcirlsTiling *tiling,
    const guint8 *const *crops, const GArray *faces);
