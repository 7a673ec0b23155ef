#include "image/luma-row.h"

static const guint8 *
pixel_address (const SrcirlsLuma *luma, gint component, gint x, gint y)
{
  return luma->components[component] + (gssize) y * luma->strides[component] +
      (gssize) x * luma->format->pixel_stride[component];
}

/* A constant @step lets the compiler vectorise. */
static inline void
gather (
    const guint8 *restrict from, gsize step, gsize count, guint8 *restrict to)
{
  for (gsize i = 0; i < count; i++)
    to[i] = from[i * step];
}

static void
read_bytes (const guint8 *from, gsize step, gsize count, guint8 *to)
{
  if (step == 2)
    gather (from, 2, count, to);
  else if (step == 4)
    gather (from, 4, count, to);
  else
    gather (from, step, count, to);
}

static void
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

/* Three 10-bit samples in each 32-bit word; every second sample is luma. */
static void
read_v210 (const guint8 *row, gsize x, gsize count, guint8 *to)
{
  for (gsize i = 0; i < count; i++) {
    gsize sample = 2 * (x + i) + 1;

    to[i] = GST_READ_UINT32_LE (row + sample / 3 * 4) >> (sample % 3 * 10 + 2);
  }
}

/* BT.601 weights, as in JPEG. */
static inline void
mix (const guint8 *restrict red, const guint8 *restrict green,
    const guint8 *restrict blue, gsize step, gsize count, guint8 *restrict to)
{
  for (gsize i = 0; i < count; i++)
    to[i] = (guint16) (77 * red[i * step] + 150 * green[i * step] +
                29 * blue[i * step] + 128) >>
        8;
}

static void
read_rgb (const SrcirlsLuma *luma, gint x, gint y, gsize count, guint8 *to)
{
  const guint8 *red = pixel_address (luma, GST_VIDEO_COMP_R, x, y);
  const guint8 *green = pixel_address (luma, GST_VIDEO_COMP_G, x, y);
  const guint8 *blue = pixel_address (luma, GST_VIDEO_COMP_B, x, y);

  if (luma->format->pixel_stride[0] == 4)
    mix (red, green, blue, 4, count, to);
  else
    mix (red, green, blue, luma->format->pixel_stride[0], count, to);
}

const guint8 *
srcirls_luma_read_row (
    const SrcirlsLuma *luma, gint x, gint y, gint count, guint8 *scratch)
{
  const GstVideoFormatInfo *format = luma->format;
  const guint8 *first = pixel_address (luma, 0, x, y);

  if (GST_VIDEO_FORMAT_INFO_IS_RGB (format))
    read_rgb (luma, x, y, count, scratch);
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
