/* The detector's network: YuNet, by Wu, Peng and Yu.
 *
 * OpenVINO gives the same results, but compiles the network anew for each size
 * of input and each thread, and keeps at least 7 MB every time. This takes any
 * size, and keeps nothing. Any number of threads may call at once. */
#pragma once

#include "image/image.h"
#include "model/alignment.h"

/* An input's width and height are multiples of this. */
#define SRCIRLS_YUNET_STEP 32

typedef struct _SrcirlsYunet SrcirlsYunet;

/* What one cell of a grid sees. The three grids have cells of 8, 16 and 32
 * pixels. Positions count cells, from the corner of this one. */
typedef struct {
  gint side, column, row;
  gfloat confidence;
  SrcirlsPoint centre;
  gfloat log_width, log_height;
  SrcirlsPoint landmarks[SRCIRLS_N_LANDMARKS];
} SrcirlsYunetCell;

/* Refuses any file but the one in the catalog. @lanes is at most
 * srcirls_vector_lanes(). */
SrcirlsYunet *srcirls_yunet_load (
    const gchar *path, guint lanes, GError **error);
void srcirls_yunet_free (SrcirlsYunet *yunet);

/* The SrcirlsYunetCell of each cell with at least that confidence: the finest
 * grid first, and row by row. */
GArray *srcirls_yunet_run (const SrcirlsYunet *yunet, const SrcirlsImage *input,
    gfloat min_confidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsYunet, srcirls_yunet_free)
