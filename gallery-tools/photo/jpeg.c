#include "gallery-tools/photo/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

/* After stdio.h, which they need. */
#include <jpeglib.h>

#include <jerror.h>

static void
give_up (j_common_ptr decoder)
{
  longjmp (*(jmp_buf *) decoder->client_data, 1);
}

/* libjpeg supplies the end marker itself, and warns if it came too soon. */
static void
notice_missing_data (j_common_ptr decoder, int level)
{
  if (decoder->err->msg_code == JWRN_HIT_MARKER ||
      decoder->err->msg_code == JWRN_MUST_RESYNC)
    give_up (decoder);
}

/* A file may also stop cleanly between two scans. */
static gboolean
has_every_scan (const struct jpeg_decompress_struct *decoder)
{
  for (gint i = 0; i < decoder->num_components; i++) {
    if (!decoder->comp_info[i].quant_table)
      return FALSE;
    for (gint j = 0; decoder->progressive_mode && j < DCTSIZE2; j++)
      if (decoder->coef_bits[i][j] != 0)
        return FALSE;
  }
  return TRUE;
}

static gboolean
read_all (
    struct jpeg_decompress_struct *decoder, const guint8 *data, gsize size)
{
  if (setjmp (*(jmp_buf *) decoder->client_data))
    return FALSE;
  jpeg_create_decompress (decoder);
  jpeg_mem_src (decoder, data, size);
  jpeg_read_header (decoder, TRUE);
  jpeg_read_coefficients (decoder);
  /* Arithmetic coding may end anywhere, so there is no telling. */
  return !decoder->arith_code && has_every_scan (decoder);
}

gboolean
srcirls_jpeg_has_all_pixels (const guint8 *data, gsize size)
{
  jmp_buf failure;
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct decoder = { .err = jpeg_std_error (&errors),
    .client_data = &failure };

  errors.error_exit = give_up;
  errors.emit_message = notice_missing_data;

  gboolean whole = read_all (&decoder, data, size);

  jpeg_destroy_decompress (&decoder);
  return whole;
}
