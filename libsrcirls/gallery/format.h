/* The layout of a gallery file, as docs/gallery-format.md describes it. */
#pragma once

#include <glib.h>

/* Numbers are stored as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define SRCIRLS_FORMAT_MAGIC "\211SRCIRLS"
#define SRCIRLS_FORMAT_VERSION 2
#define SRCIRLS_FORMAT_FLAG_CROPPED 1u

#define SRCIRLS_FORMAT_MAX_CALIBRATION (16u << 20)
#define SRCIRLS_FORMAT_MAX_STATE (1u << 30)
#define SRCIRLS_FORMAT_MAX_ABSENT 1000000
#define SRCIRLS_FORMAT_MAX_ORDERS 1000000

/* The start of the file, and of the header. */
typedef struct {
  gchar magic[8];
  guint32 version;
  guint32 header_checksum; /* from the next field to the end of the header */
  guint32 flags;
  gchar projection[16];
  guint32 dim, seed, crop_width, crop_height;
  guint32 n_people, n_faces;
  guint32 calibration_size, text_size, state_size;
  guint32 features_checksum; /* of the projection's state and the features */

  /* Format 1 ends here, and has none of what these count. */
  guint32 n_copies, n_absent, n_orders;
} SrcirlsPreamble;

G_STATIC_ASSERT (sizeof (SrcirlsPreamble) == 88);

/* How much of the preamble a file of its version has. */
gsize srcirls_format_preamble_size (const SrcirlsPreamble *preamble);

/* Where each part starts. Nothing lies between them. */
typedef struct {
  guint64 people, orders, dismissals, labels, ids, calibration,
      text; /* the header */
  guint64 state, features, copies, crops, end;
} SrcirlsLayout;

/* Meaningful only if the preamble's numbers are within their limits. */
SrcirlsLayout srcirls_format_layout (const SrcirlsPreamble *preamble);

/* Continues the CRC-32 @so_far, which starts at 0. */
guint32 srcirls_format_checksum (
    guint32 so_far, gconstpointer data, gsize size);

/* The checksum of the preamble's share of the header. */
guint32 srcirls_format_preamble_checksum (const SrcirlsPreamble *preamble);
