/* The gallery file, byte by byte. */
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "gallery/draft.h"
#include "gallery/format.h"

#define SIDE 4

static gchar *scratch_folder;

static gchar *
scratch_path (void)
{
  return g_build_filename (scratch_folder, "test.gallery", NULL);
}

static SrcirlsDraft *
new_draft (const gchar *path)
{
  SrcirlsProjectionParams params = { .name = "downsample",
    .dim = 4,
    .seed = 9,
    .crop_width = SIDE,
    .crop_height = SIDE };
  SrcirlsDraft *draft =
      srcirls_draft_new (path, SRCIRLS_DRAFT_REPLACE, NULL, NULL);

  g_assert_true (srcirls_draft_configure (draft, TRUE, &params, NULL));
  return draft;
}

/* A stranger, Bob and Ada, whose crops start with 0, 1 and 2. */
static GByteArray *
write_sample (const gchar *path)
{
  static const gchar *const names[] = { NULL, "Bob", "Ada" };
  g_autoptr (SrcirlsDraft) draft = new_draft (path);
  g_autoptr (SrcirlsImage) crop = srcirls_image_new (SIDE, SIDE);
  g_autofree gchar *shortfall = NULL;
  gchar *content;
  gsize size;

  for (gsize face = 0; face < G_N_ELEMENTS (names); face++) {
    for (gsize i = 0; i < SIDE * SIDE; i++)
      crop->pixels[i] = (guint8) (face + i * i);
    g_assert_true (
        srcirls_draft_add (draft, names[face], "x", crop, NULL, NULL));
  }
  g_assert_true (srcirls_draft_commit (draft, &shortfall, NULL));
  g_assert_true (g_file_get_contents (path, &content, &size, NULL));
  return g_byte_array_new_take ((guint8 *) content, size);
}

static void
assert_refused (
    const gchar *path, const guint8 *data, gsize size, const gchar *cause)
{
  g_autoptr (GError) by_open = NULL, by_verify = NULL;

  g_unlink (path); /* or each write would wait for the disk */
  g_assert_true (
      g_file_set_contents (path, (const gchar *) data, (gssize) size, NULL));
  g_assert_null (srcirls_gallery_open (path, SRCIRLS_GALLERY_CROPS, &by_open));
  g_assert_null (srcirls_gallery_verify (path, &by_verify));
  g_assert_cmpstr (by_open->message, ==, by_verify->message);
  g_assert_true (g_str_has_prefix (by_open->message, path));
  g_assert_nonnull (strstr (by_open->message, cause));
}

static void
test_layout (void)
{
  static const guint8 settings[] = "\1\0\0\0downsample\0\0\0\0\0\0"
                                   "\4\0\0\0\11\0\0\0\4\0\0\0\4\0\0\0"
                                   "\2\0\0\0\3\0\0\0\0\0\0\0\16\0\0\0\0\0\0\0";
  g_autofree gchar *path = scratch_path ();
  g_autoptr (GByteArray) file = write_sample (path);

  g_assert_cmpuint (
      file->len, ==, 88 + 16 + 24 + 12 + 12 + 14 + 3 * 16 + 3 * 16);
  g_assert_cmpmem (file->data, 12, "\211SRCIRLS\2\0\0\0", 12);
  g_assert_cmpmem (file->data + 16, 56, settings, 56);
  g_assert_cmpmem (
      file->data + 128, 12, "\0\0\0\0\1\0\0\0\377\377\377\377", 12);
  g_assert_cmpmem (file->data + 152, 14, "Ada\0Bob\0x\0x\0x", 14);
  g_assert_cmphex (srcirls_format_checksum (0, "123456789", 9), ==, 0xcbf43926);

  g_autoptr (SrcirlsGallery) gallery =
      srcirls_gallery_open (path, SRCIRLS_GALLERY_CROPS, NULL);
  g_assert_cmpmem (gallery->features, 48, file->data + 166, 48);
  g_assert_cmpmem (gallery->person_ids, 16, file->data + 88, 16);
  for (guint face = 0; face < 3; face++) {
    g_assert_cmpuint (gallery->crops[face][0], ==, 2 - face);
    g_assert_cmpmem (
        gallery->crops[face], 16, file->data + 214 + 16 * face, 16);
  }
}

static void
test_any_damage_is_refused (void)
{
  g_autofree gchar *path = scratch_path ();
  g_autoptr (GByteArray) file = write_sample (path);

  for (guint i = 0; i < file->len; i++) {
    assert_refused (path, file->data, i, i > 0 ? "truncated" : "empty");
    for (guint bit = 1; bit <= G_MAXUINT8; bit *= 2) {
      file->data[i] ^= bit;
      assert_refused (path, file->data, file->len, i < 8 ? "not a" : "damaged");
      file->data[i] ^= bit;
    }
  }
  g_byte_array_append (file, (const guint8 *) "", 1);
  assert_refused (path, file->data, file->len, "too long");
}

static void
test_forgeries_are_refused (void)
{
  static const struct {
    gsize offset, size;
    const gchar *bytes, *cause;
  } forgeries[] = {
    { 16, 1, "\3", "settings" },
    { 35, 1, "x", "settings" },
    { 88, 8, "\0\0\0\0\0\0\0\0", "one id" },
    { 88, 16, "the samethe same", "one id" },
    { 128, 1, "\1", "do not fit" },
    { 132, 1, "\2", "do not fit" },
    { 132, 1, "\0", "do not fit" },
    { 136, 4, "\2\0\0\0", "do not fit" },
    { 152, 3, "Bob", "names" },
    { 152, 3, "\0aa", "names" },
    { 153, 1, "\377", "names" },
    { 153, 1, "\33", "names" },
    { 165, 1, "x", "names" },
    { 166, 4, "\0\0\300\177", "unit length" },
    { 166, 4, "\0\0\0\100", "unit length" },
  };
  g_autofree gchar *path = scratch_path ();

  for (gsize i = 0; i < G_N_ELEMENTS (forgeries); i++) {
    g_autoptr (GByteArray) file = write_sample (path);
    SrcirlsPreamble *preamble = (gpointer) file->data;

    memcpy (file->data + forgeries[i].offset, forgeries[i].bytes,
        forgeries[i].size);
    preamble->features_checksum =
        srcirls_format_checksum (0, file->data + 166, 48);
    preamble->header_checksum =
        srcirls_format_checksum (0, file->data + 16, 150);
    assert_refused (path, file->data, file->len, forgeries[i].cause);
  }
}

static void
test_face_limit (void)
{
  g_autofree gchar *path = scratch_path ();
  g_autoptr (SrcirlsDraft) draft = new_draft (path);
  guint8 pixels[SIDE * SIDE] = { 1 };
  SrcirlsImage crop = { SIDE, SIDE, pixels };
  g_autoptr (GError) error = NULL;
  g_autofree gchar *shortfall = NULL;
  guint count = 0;

  while (srcirls_draft_add (draft, "Ada", "x", &crop, NULL, &error))
    g_assert_cmpuint (++count, <=, SRCIRLS_MAX_GALLERY_FACES);
  g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT);
  g_assert_true (srcirls_draft_commit (draft, &shortfall, NULL));

  g_autoptr (SrcirlsGallery) gallery = srcirls_gallery_verify (path, NULL);
  g_assert_cmpuint (gallery->n_faces, ==, SRCIRLS_MAX_GALLERY_FACES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gallery/layout", test_layout);
  g_test_add_func (
      "/gallery/any-damage-is-refused", test_any_damage_is_refused);
  g_test_add_func (
      "/gallery/forgeries-are-refused", test_forgeries_are_refused);
  g_test_add_func ("/gallery/face-limit", test_face_limit);

  scratch_folder = g_dir_make_tmp (NULL, NULL);
  gint status = g_test_run ();
  g_autofree gchar *path = scratch_path ();
  g_unlink (path);
  g_rmdir (scratch_folder);
  return status;
}
