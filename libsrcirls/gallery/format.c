#include "gallery/format.h"

#include <zlib.h>

#include "gallery/people.h"

G_STATIC_ASSERT (sizeof (SrcirlsOrder) == 24);

gsize
srcirls_format_preamble_size (const SrcirlsPreamble *preamble)
{
  return preamble->version == 1 ? offsetof (SrcirlsPreamble, n_copies)
                                : sizeof *preamble;
}

SrcirlsLayout
srcirls_format_layout (const SrcirlsPreamble *preamble)
{
  guint64 n_faces = preamble->n_faces;
  guint64 id_size = preamble->version == 1 ? 0 : sizeof (SrcirlsPersonId);
  guint64 features_size = n_faces * preamble->dim * sizeof (gfloat);
  SrcirlsLayout at = { .people = srcirls_format_preamble_size (preamble) };

  at.orders =
      at.people + ((guint64) preamble->n_people + preamble->n_absent) * id_size;
  at.dismissals = at.orders + preamble->n_orders * sizeof (SrcirlsOrder);
  at.labels = at.dismissals + n_faces * id_size;
  at.ids = at.labels + n_faces * sizeof (guint32);
  at.calibration = at.ids + n_faces * sizeof (guint32);
  at.text = at.calibration + preamble->calibration_size;
  at.state = at.text + preamble->text_size;
  at.features = at.state + preamble->state_size;
  at.copies = at.features + features_size;
  at.crops = at.copies + preamble->n_copies * features_size;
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

  return srcirls_format_checksum (0, (const guint8 *) preamble + skipped,
      srcirls_format_preamble_size (preamble) - skipped);
}
