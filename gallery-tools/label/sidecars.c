#include "gallery-tools/label/sidecars.h"

#include "archive/formats.h"
#include "gallery-tools/label/annotate.h"

typedef struct {
  gboolean wanted;
  const gchar *suffix;
  SrcirlsFormatFunc format;
} Sidecar;

static void
format_csv_file (GString *out, const SrcirlsListing *listing)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  srcirls_format_csv (rows, listing);
  g_string_append (out, srcirls_csv_header (g_str_is_ascii (rows->str)));
  g_string_append (out, rows->str);
}

static gboolean
write_text (const LabelOutput *output, const gchar *stem,
    const Sidecar *sidecar, const SrcirlsListing *listing, GError **error)
{
  g_autofree gchar *path = g_strconcat (stem, sidecar->suffix, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  sidecar->format (text, listing);
  return label_output_write (output, path, LABEL_MODE_TEXT, text, error);
}

/* A copy is too costly to make just to compare. The JSON Lines are written
 * after it, so if they are unchanged, an earlier run made it from the same. */
static gboolean
is_copy_current (
    const gchar *stem, const gchar *copy, const SrcirlsListing *listing)
{
  g_autofree gchar *path = g_strconcat (stem, ".jsonl", NULL);
  g_autoptr (GString) lines = g_string_new (NULL);

  srcirls_format_json (lines, listing);
  return g_file_test (copy, G_FILE_TEST_IS_REGULAR) &&
      label_output_holds (path, lines);
}

static gboolean
write_copy (const LabelOutput *output, const gchar *stem,
    const LabelInput *input, const SrcirlsRecord *record,
    const SrcirlsListing *listing, GError **error)
{
  g_autofree gchar *path = g_strconcat (stem, LABEL_COPY_SUFFIX, NULL);

  if (!output->overwrite && is_copy_current (stem, path, listing))
    return TRUE;

  g_autoptr (SrcirlsReplacement) copy =
      label_output_begin (output, path, LABEL_MODE_FACES, error);

  return copy &&
      label_annotate (input, record, listing,
          srcirls_replacement_get_file (copy)->fd, error) &&
      srcirls_replacement_commit (copy, error);
}

gboolean
label_write_sidecars (const LabelOptions *options, const LabelOutput *output,
    const LabelInput *input, const SrcirlsRecord *record,
    const SrcirlsListing *listing, GError **error)
{
  const Sidecar sidecars[] = {
    { TRUE, ".jsonl", srcirls_format_json },
    { options->csv, ".csv", format_csv_file },
    { options->srt, ".srt", srcirls_format_srt },
    { options->vtt, ".vtt", srcirls_format_vtt },
  };
  g_autofree gchar *stem =
      g_build_filename (options->output_dir, input->place, NULL);

  if (options->annotate && record &&
      !write_copy (output, stem, input, record, listing, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (sidecars); i++)
    if (sidecars[i].wanted &&
        !write_text (output, stem, &sidecars[i], listing, error))
      return FALSE;
  return TRUE;
}
