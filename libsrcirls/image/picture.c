#include "image/picture.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* After stdio.h, which it needs. */
#include <jpeglib.h>

#include "base/error.h"
#include "image/colour.h"

SrcirlsPicture *
srcirls_picture_cut (const SrcirlsLuma *luma, SrcirlsBox box, gint max_side)
{
  gfloat scale = MIN ((gfloat) max_side / MAX (box.width, box.height), 1);
  gfloat width = fmaxf (roundf (box.width * scale), 1);
  gfloat height = fmaxf (roundf (box.height * scale), 1);
  guint8 *rgb = srcirls_luma_sample_rgb (luma,
      srcirls_affine_scaling (
          box.width / width, box.height / height, box.x, box.y),
      (gint) width, (gint) height);

  return g_memdup2 (&(SrcirlsPicture){ (gint) width, (gint) height, rgb },
      sizeof (SrcirlsPicture));
}

void
srcirls_picture_free (SrcirlsPicture *picture)
{
  g_free (picture->rgb);
  g_free (picture);
}

/* libjpeg would otherwise end the process. */
static void
jump_out (j_common_ptr encoder)
{
  longjmp (*(jmp_buf *) encoder->client_data, 1);
}

static gboolean
compress (struct jpeg_compress_struct *encoder, const SrcirlsPicture *picture,
    guint quality, FILE *stream)
{
  if (setjmp (*(jmp_buf *) encoder->client_data))
    return FALSE;
  jpeg_create_compress (encoder);
  jpeg_stdio_dest (encoder, stream);
  encoder->image_width = picture->width;
  encoder->image_height = picture->height;
  encoder->input_components = 3;
  encoder->in_color_space = JCS_RGB;
  jpeg_set_defaults (encoder);
  jpeg_set_quality (encoder, (gint) quality, TRUE);
  jpeg_start_compress (encoder, TRUE);
  while (encoder->next_scanline < encoder->image_height) {
    JSAMPROW row =
        picture->rgb + (gsize) encoder->next_scanline * picture->width * 3;

    jpeg_write_scanlines (encoder, &row, 1);
  }
  jpeg_finish_compress (encoder);
  return TRUE;
}

GBytes *
srcirls_picture_encode (
    const SrcirlsPicture *picture, guint quality, GError **error)
{
  jmp_buf failure;
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct encoder = { .err = jpeg_std_error (&errors),
    .client_data = &failure };
  gchar *jpeg = NULL;
  gsize size = 0;
  FILE *stream = open_memstream (&jpeg, &size);

  errors.error_exit = jump_out;

  gboolean done = stream && compress (&encoder, picture, quality, stream);
  jpeg_destroy_compress (&encoder);
  if (stream && fclose (stream) == 0 && done)
    return g_bytes_new_with_free_func (jpeg, size, free, jpeg);
  free (jpeg);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
      "there is not enough memory for a JPEG of %dx%d pixels", picture->width,
      picture->height);
  return NULL;
}
