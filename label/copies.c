#include "label/copies.h"

#include <string.h>

#include "base/file.h"

#define END_SIZE (32 << 10)

gboolean
label_content_key (const gchar *path, SrcirlsFingerprint *key)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);

  if (!file)
    return FALSE;

  gsize end = MIN (file->size, END_SIZE), size = 2 * end + sizeof file->size;
  g_autofree guint8 *sample = g_malloc (size);

  memcpy (sample + 2 * end, &file->size, sizeof file->size);
  if (!srcirls_file_read (file, 0, sample, end, NULL) ||
      !srcirls_file_read (file, file->size - end, sample + end, end, NULL))
    return FALSE;
  *key = srcirls_fingerprint (sample, size);
  return TRUE;
}

static gchar *
describe_size (const LabelInput *input)
{
  return g_strdup_printf ("%.0f", input->weight);
}

static gchar *
describe_ends (const LabelInput *input)
{
  SrcirlsFingerprint key;

  return label_content_key (input->path, &key) ? g_strdup (key.hex) : NULL;
}

static gchar *
describe_whole (const LabelInput *input)
{
  SrcirlsFingerprint whole;

  return srcirls_fingerprint_file (input->path, &whole, NULL)
      ? g_strdup (whole.hex)
      : NULL;
}

/* Each is tried only on the files that all before it could not tell apart. */
static gchar *(*const tests[]) (
    const LabelInput *) = { describe_size, describe_ends, describe_whole };

/* The first input of a kind is put to the next test only when a second comes.
 * So
 * @seen maps what the tests have said so far to that input, or to NULL once it
 * has moved on. */
static gboolean
was_seen (GHashTable *seen, LabelInput *input, const gchar *so_far, gsize test)
{
  if (test == G_N_ELEMENTS (tests))
    return TRUE;

  g_autofree gchar *result = tests[test](input);
  if (!result)
    return FALSE;

  g_autofree gchar *kind = g_strconcat (so_far, " ", result, NULL);
  gpointer first = NULL;
  gboolean is_known = g_hash_table_lookup_extended (seen, kind, NULL, &first);

  g_hash_table_insert (seen, g_strdup (kind), is_known ? NULL : input);
  if (first)
    was_seen (seen, first, kind, test + 1);
  return is_known && was_seen (seen, input, kind, test + 1);
}

void
label_copies_mark (GPtrArray *inputs)
{
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < inputs->len; i++) {
    LabelInput *input = inputs->pdata[i];

    input->is_copy =
        input->path && was_seen (seen, input, "", 0) && input->in_folder;
  }
}
