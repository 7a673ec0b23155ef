#include "image/luma-row.h"

#include "base/vectorised.h"

static const guint8 *
pixel_address (const SrcirlsLuma *luma, gint component, gint x, gint y)
{
  const GstVideoFormatInfo *format = luma->format;

  return GST_VIDEO_FORMAT_INFO_DATA (format, luma->planes, component) +
      (gssize) y * luma->strides[format->plane[component]] +
      (gssize) x * format->pixel_stride[component];
}

/* A constant @step lets the compiler vectorise. */
static inline void
gather (
    const guint8 *restrict from, gsize step, gsize count, guint8 *restrict to)
{
  for (gsize i = 0; i < count; i++)
    to[i] = from[i * step];
}

SRCIRLS_VECTORISED static void
read_bytes (const guint8 *from, gsize step, gsize count, guint8 *to)
{
  if (step == 2)
    gather (from, 2, count, to);
  else if (step == 3)
    gather (from, 3, count, to);
  else if (step == 4)
    gather (from, 4, count, to);
  else
    gather (from, step, count, to);
}

SRCIRLS_VECTORISED static void
read_words (const GstVideoFormatInfo *format, const guint8 *restrict from,
    gsize count, guint8 *restrict to)
{
  guint shift = format->depth[0] + format->shift[0] - 8;
  gsize step = format->pixel_stride[0];

  /* The packed formats are little-endian and fill the high bits, though their
   * descriptions say neither. */
  if (step > 2) {
    read_bytes (from + 1, step, count, to);
  } else if (GST_VIDEO_FORMAT_INFO_IS_LE (format)) {
    for (gsize i = 0; i < count; i++)
      to[i] = GST_READ_UINT16_LE (from + 2 * i) >> shift;
  } else {
    for (gsize i = 0; i < count; i++)
      to[i] = GST_READ_UINT16_BE (from + 2 * i) >> shift;
  }
}

/* Three 10-bit samples in each 32-bit word; every second sample is luma. So two
 * words hold three pixels, whose top 8 bits start at these bits. */
static void
read_v210 (
    const guint8 *restrict row, gsize x, gsize count, guint8 *restrict to)
{
  static const guint8 shifts[] = { 12, 34, 54 };

  for (gsize i = 0; i < count;) {
    guint64 words = GST_READ_UINT64_LE (row + (x + i) / 3 * 8);
    gsize first = (x + i) % 3;

    if (first == 0 && i + 3 <= count) {
      for (gsize j = 0; j < 3; j++)
        to[i++] = words >> shifts[j];
    } else {
      to[i++] = words >> shifts[first];
    }
  }
}

/* BT.601 weights of red, green and blue, as in JPEG, in 256ths. */
static const guint8 rgb_weights[] = { 77, 150, 29 };

/* Weighs every byte of a pixel, since whole pixels vectorise best. */
static inline void
mix_packed (const guint8 *restrict from, const guint8 *restrict weights,
    gsize step, gsize count, guint8 *restrict to)
{
  for (gsize i = 0; i < count; i++) {
    guint16 sum = 128;

    for (gsize j = 0; j < step; j++)
      sum += weights[j] * from[i * step + j];
    to[i] = sum >> 8;
  }
}

SRCIRLS_VECTORISED static void
read_packed_rgb (const GstVideoFormatInfo *format, const guint8 *red,
    gsize count, guint8 *to)
{
  const guint8 *from = red - format->poffset[GST_VIDEO_COMP_R];
  guint8 weights[4] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (rgb_weights); i++)
    weights[format->poffset[i]] = rgb_weights[i];
  if (format->pixel_stride[0] == 4)
    mix_packed (from, weights, 4, count, to);
  else
    mix_packed (from, weights, 3, count, to);
}

SRCIRLS_VECTORISED static void
read_planar_rgb (
    const SrcirlsLuma *luma, gint x, gint y, gsize count, guint8 *restrict to)
{
  const guint8 *red = pixel_address (luma, GST_VIDEO_COMP_R, x, y);
  const guint8 *green = pixel_address (luma, GST_VIDEO_COMP_G, x, y);
  const guint8 *blue = pixel_address (luma, GST_VIDEO_COMP_B, x, y);

  for (gsize i = 0; i < count; i++)
    to[i] = (guint16) (rgb_weights[0] * red[i] + rgb_weights[1] * green[i] +
                rgb_weights[2] * blue[i] + 128) >>
        8;
}

const guint8 *
srcirls_luma_read_row (
    const SrcirlsLuma *luma, gint x, gint y, gint count, guint8 *scratch)
{
  const GstVideoFormatInfo *format = luma->format;
  const guint8 *first = pixel_address (luma, 0, x, y);

  if (GST_VIDEO_FORMAT_INFO_IS_RGB (format) && format->n_planes == 1)
    read_packed_rgb (format, first, count, scratch);
  else if (GST_VIDEO_FORMAT_INFO_IS_RGB (format))
    read_planar_rgb (luma, x, y, count, scratch);
  else if (format->format == GST_VIDEO_FORMAT_v210)
    read_v210 (pixel_address (luma, 0, 0, y), x, count, scratch);
  else if (format->depth[0] > 8)
    read_words (format, first, count, scratch);
  else if (format->pixel_stride[0] > 1)
    read_bytes (first, format->pixel_stride[0], count, scratch);
  else
    return first;
  return scratch;
}
