#include "base/fingerprint.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"

#define BLOCK_SIZE (256 * 1024)

static SrcirlsFingerprint
spell (XXH128_hash_t hash)
{
  SrcirlsFingerprint fingerprint;

  g_snprintf (fingerprint.hex, sizeof fingerprint.hex,
      "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return fingerprint;
}

SrcirlsFingerprint
srcirls_fingerprint (gconstpointer data, gsize size)
{
  return spell (XXH3_128bits (data, size));
}

SrcirlsFingerprint
srcirls_fingerprint_text (const gchar *text)
{
  return srcirls_fingerprint (text, strlen (text));
}

gboolean
srcirls_fingerprint_file (
    const gchar *path, SrcirlsFingerprint *fingerprint, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);

  if (!file)
    return FALSE;

  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  XXH3_state_t *state = XXH3_createState ();
  gboolean whole = TRUE;

  XXH3_128bits_reset (state);
  for (guint64 at = 0; whole && at < file->size; at += BLOCK_SIZE) {
    gsize size = MIN (file->size - at, BLOCK_SIZE);

    whole = srcirls_file_read (file, at, block, size, error);
    if (whole)
      XXH3_128bits_update (state, block, size);
  }
  *fingerprint = spell (XXH3_128bits_digest (state));
  XXH3_freeState (state);
  return whole;
}

gboolean
srcirls_fingerprint_equal (
    const SrcirlsFingerprint *a, const SrcirlsFingerprint *b)
{
  return memcmp (a->hex, b->hex, sizeof a->hex) == 0;
}
