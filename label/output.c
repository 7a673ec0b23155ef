#include "label/output.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/fingerprint.h"
#include "gallery/replacement.h"

/* Ends a video that we wrote: an MP4 box that players pass over. */
typedef struct {
  guint8 size[4];
  gchar type[4];
  SrcirlsFingerprint recipe;
} Seal;

/* The same for every name of a file; empty if there is none at @path. A set of
 * these spares srcirls_file_check_distinct() for each pair of an archive's
 * inputs and outputs. */
static gchar *
identify_file (const gchar *path)
{
  GStatBuf status;

  if (!path || g_stat (path, &status) != 0)
    return g_strdup ("");
  return g_strdup_printf (
      "%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

void
label_output_init (
    LabelOutput *output, const LabelOptions *options, const GPtrArray *inputs)
{
  output->overwrite = options->overwrite;
  output->n_videos = inputs->len;
  output->sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (options->gallery)
    g_hash_table_add (output->sources, identify_file (options->gallery));
  for (gchar **photo = options->photos; photo && *photo; photo++)
    g_hash_table_add (output->sources, identify_file (*photo));
  for (guint i = 0; i < inputs->len; i++)
    g_hash_table_add (output->sources,
        identify_file (((const LabelInput *) inputs->pdata[i])->path));
}

void
label_output_clear (LabelOutput *output)
{
  g_clear_pointer (&output->sources, g_hash_table_unref);
}

static gboolean
may_replace (const LabelOutput *output, const gchar *path, GError **error)
{
  g_autofree gchar *identity = identify_file (path);

  if (g_hash_table_contains (output->sources, identity))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: it is an input, and is never overwritten", path);
  return output->overwrite ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: it exists; --overwrite replaces it", path);
}

/* Makes the folders above @path. Fails if a file is there that must stay. */
static SrcirlsReplacement *
begin (
    const LabelOutput *output, const gchar *path, mode_t mode, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0777) != 0) {
    srcirls_file_fail (folder, "make the folder", error);
    return NULL;
  }

  g_autoptr (SrcirlsReplacement) replacement =
      srcirls_replacement_begin (path, mode, error);

  if (replacement && srcirls_replacement_has_original (replacement) &&
      !may_replace (output, path, error))
    return NULL;
  return g_steal_pointer (&replacement);
}

gboolean
label_output_check (
    const LabelOutput *output, const gchar *path, GError **error)
{
  g_autoptr (SrcirlsReplacement) trial =
      begin (output, path, LABEL_MODE_FACES, error);

  return trial != NULL;
}

static gboolean
holds (const gchar *path, const GString *text)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);

  if (!file || file->size != text->len)
    return FALSE;

  g_autofree gchar *held = g_malloc (text->len + 1);

  return srcirls_file_read (file, 0, held, text->len, NULL) &&
      memcmp (held, text->str, text->len) == 0;
}

gboolean
label_output_write (const LabelOutput *output, const gchar *path, mode_t mode,
    const GString *text, GError **error)
{
  if (holds (path, text))
    return TRUE;

  g_autoptr (SrcirlsReplacement) replacement =
      begin (output, path, mode, error);

  return replacement &&
      srcirls_file_write (srcirls_replacement_get_file (replacement), 0,
          text->str, text->len, error) &&
      srcirls_replacement_commit (replacement, error);
}

static gboolean
ends_with (const gchar *path, const Seal *seal)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  Seal found;

  return file && file->size > sizeof found &&
      srcirls_file_read (
          file, file->size - sizeof found, &found, sizeof found, NULL) &&
      memcmp (&found, seal, sizeof found) == 0;
}

static gboolean
append_seal (const SrcirlsFile *file, const Seal *seal, GError **error)
{
  off_t end = lseek (file->fd, 0, SEEK_END);

  return end < 0 ? srcirls_file_fail (file->path, "write", error)
                 : srcirls_file_write (file, end, seal, sizeof *seal, error);
}

gboolean
label_output_write_video (const LabelOutput *output, const gchar *path,
    const GString *recipe, LabelEncodeFunc encode, gconstpointer data,
    GError **error)
{
  Seal seal = { { 0, 0, 0, sizeof seal }, { 'f', 'r', 'e', 'e' },
    srcirls_fingerprint (recipe->str, recipe->len) };

  if (!output->overwrite && ends_with (path, &seal))
    return TRUE;

  g_autoptr (SrcirlsReplacement) replacement =
      begin (output, path, LABEL_MODE_FACES, error);
  const SrcirlsFile *file =
      replacement ? srcirls_replacement_get_file (replacement) : NULL;

  return file && encode (data, file->fd, error) &&
      append_seal (file, &seal, error) &&
      srcirls_replacement_commit (replacement, error);
}
