#include "gallery/format.h"

#include <zlib.h>

SrcirlsLayout
srcirls_format_layout (const SrcirlsPreamble *preamble)
{
  guint64 n_faces = preamble->n_faces;
  SrcirlsLayout at = { .labels = sizeof *preamble };

  at.ids = at.labels + n_faces * sizeof (guint32);
  at.calibration = at.ids + n_faces * sizeof (guint32);
  at.text = at.calibration + preamble->calibration_size;
  at.state = at.text + preamble->text_size;
  at.features = at.state + preamble->state_size;
  at.crops = at.features + n_faces * preamble->dim * sizeof (gfloat);
  at.end = at.crops + n_faces * preamble->crop_width * preamble->crop_height;
  return at;
}

guint32
srcirls_format_checksum (guint32 so_far, gconstpointer data, gsize size)
{
  /* To zlib, NULL means "start again". */
  return size > 0 ? (guint32) crc32_z (so_far, data, size) : so_far;
}

guint32
srcirls_format_preamble_checksum (const SrcirlsPreamble *preamble)
{
  gsize skipped = offsetof (SrcirlsPreamble, flags);

  return srcirls_format_checksum (
      0, (const guint8 *) preamble + skipped, sizeof *preamble - skipped);
}
