/* A libFuzzer target for all that reads a gallery file. Each input is tried as
 * it is, and again with its length and checksums put right, as a hostile file
 * would have them. docs/gallery-format.md says how to run it. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gallery/format.h"
#include "gallery/reader.h"
#include "match/recogniser.h"

#define MAX_FILE_SIZE (1 << 20)

/* Larger sound galleries only make the run slow. */
#define MAX_FACES_TO_MATCH 64
#define MAX_DIM_TO_MATCH 64

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static gboolean
forge (GByteArray *bytes)
{
  SrcirlsPreamble *preamble = (gpointer) bytes->data;

  if (bytes->len < sizeof *preamble)
    return FALSE;

  SrcirlsPreamble as_read = { 0 };
  memcpy (&as_read, preamble, srcirls_format_preamble_size (preamble));

  /* Beyond this the layout's sums could wrap round. */
  if ((as_read.n_faces | as_read.dim | as_read.crop_width |
          as_read.crop_height | as_read.n_copies) > G_MAXUINT16)
    return FALSE;

  SrcirlsLayout at = srcirls_format_layout (&as_read);
  gsize crop_size = (gsize) preamble->crop_width * preamble->crop_height;
  if (at.end > MAX_FILE_SIZE)
    return FALSE;

  guint given = MIN (bytes->len, at.end);
  g_byte_array_set_size (bytes, at.end);
  memset (bytes->data + given, 0, at.end - given);
  preamble = (gpointer) bytes->data;

  guint32 *ids = (gpointer) (bytes->data + at.ids);
  for (gsize i = 0; i < preamble->n_faces; i++)
    ids[i] = srcirls_format_checksum (
        0, bytes->data + at.crops + i * crop_size, crop_size);
  preamble->features_checksum =
      srcirls_format_checksum (0, bytes->data + at.state, at.crops - at.state);
  preamble->header_checksum =
      srcirls_format_checksum (srcirls_format_preamble_checksum (preamble),
          bytes->data + at.people, at.state - at.people);
  return TRUE;
}

static void
check_promises (const SrcirlsGallery *gallery)
{
  for (guint i = 0; i < gallery->n_people; i++)
    g_assert_true (srcirls_gallery_find_name (
                       gallery, gallery->person_ids[i]) == gallery->names[i]);
  for (guint i = 0; i < gallery->n_absent; i++) {
    const gchar *name = gallery->absent_names[i];

    g_assert_true (
        srcirls_gallery_find_name (gallery, gallery->absent_ids[i]) == name);
    g_assert_true (*name && g_utf8_validate (name, -1, NULL));
    g_assert_false (g_strv_contains (gallery->names, name));
  }
  for (guint i = 0; i < gallery->n_orders; i++)
    g_assert_null (
        srcirls_gallery_find_name (gallery, gallery->orders[i].person));
  for (guint i = 0; i < gallery->n_faces; i++) {
    const gchar *name = srcirls_gallery_name_of (gallery, i);

    g_assert_true (!name || (*name && g_utf8_validate (name, -1, NULL)));
    g_assert_true (g_utf8_validate (gallery->sources[i], -1, NULL));
    g_assert_cmpuint (gallery->ids[i], ==,
        srcirls_format_checksum (
            0, gallery->crops[i], srcirls_crop_size (&gallery->projection)));
  }
}

static void
recognise_first_face (const SrcirlsGallery *gallery)
{
  SrcirlsRecogniserOptions options = { .robust =
                                           gallery->projection.seed % 4 == 1 };
  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_recogniser_open (gallery->path, &options, NULL);

  if (!recogniser || gallery->n_faces == 0)
    return;

  gint width = gallery->projection.crop_width;
  SrcirlsLuma luma = srcirls_luma_from_pixels (GST_VIDEO_FORMAT_GRAY8,
      gallery->crops[0], width, gallery->projection.crop_height, width);
  SrcirlsDetection whole = { .box = srcirls_luma_bounds (&luma),
    .confidence = 1 };
  g_autoptr (SrcirlsView) view = srcirls_view_take (
      &luma, &whole, srcirls_recogniser_get_projection (recogniser), NULL);
  SrcirlsVerdict verdict;

  if (view && srcirls_recogniser_judge (recogniser, &view, 1, &verdict, NULL)) {
    g_assert_true (verdict.score >= 0 && verdict.score <= 1);
    g_assert_true (verdict.label < gallery->n_people ||
        verdict.label == SRCIRLS_LABEL_STRANGER);
  }
}

static void
try_file (const GByteArray *bytes)
{
  gint fd = memfd_create ("gallery", MFD_CLOEXEC);
  g_autofree gchar *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (SrcirlsFile) file = srcirls_file_adopt (path, fd);
  g_autoptr (GError) error = NULL;

  g_assert_true (srcirls_file_write (file, 0, bytes->data, bytes->len, NULL));

  g_autoptr (SrcirlsGallery) gallery =
      srcirls_gallery_open (path, SRCIRLS_GALLERY_CROPS, &error);
  if (!gallery) {
    g_assert_true (g_str_has_prefix (error->message, path));
    return;
  }
  check_promises (gallery);
  if (gallery->cropped && gallery->n_faces <= MAX_FACES_TO_MATCH &&
      gallery->projection.dim <= MAX_DIM_TO_MATCH &&
      srcirls_projection_needs_calibration (gallery->projection.name))
    recognise_first_face (gallery);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  g_byte_array_append (bytes, data, size);
  try_file (bytes);
  if (forge (bytes))
    try_file (bytes);
  return 0;
}
