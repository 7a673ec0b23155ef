#include "label/sidecars.h"

#include <stdlib.h>

#include "label/formats/formats.h"
#include "label/formats/markers.h"
#include "label/names-out.h"
#include "label/rendering/annotate.h"
#include "label/rendering/blurred-copy.h"

static void
format_csv_file (GString *out, const SrcirlsListing *listing)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  srcirls_format_csv (rows, listing);
  g_string_append (out, srcirls_csv_header (g_str_is_ascii (rows->str)));
  g_string_append (out, rows->str);
}

void
label_format_markers (
    GString *out, const LabelVideo *video, const gchar *format)
{
  const LabelInput *input = video->input;
  g_autofree gchar *path = input->path ? realpath (input->path, NULL) : NULL;
  g_autofree gchar *uri = path ? g_filename_to_uri (path, NULL, NULL) : NULL;
  SrcirlsMarkedClip clip = { video->listing, uri ? uri : input->name,
    video->record->shape, srcirls_timebase_of (video->record) };

  if (path)
    srcirls_timebase_read_start (&clip.timebase, path);
  srcirls_marker_format_find (format)->format (out, &clip);
}

/* Empties @text. */
static gboolean
write_text (const LabelOutput *output, const gchar *stem,
    const gchar *extension, GString *text, GError **error)
{
  g_autofree gchar *path = g_strconcat (stem, ".", extension, NULL);
  gboolean done =
      label_output_write (output, path, LABEL_MODE_TEXT, text, error);

  g_string_truncate (text, 0);
  return done;
}

typedef struct {
  const LabelVideo *video;
  guint threads;
  GStrv keep;
} Copy;

static gboolean
draw_copy (gconstpointer data, gint fd, GError **error)
{
  const Copy *copy = data;

  return label_annotate (copy->video, copy->threads, fd, error);
}

static gboolean
blur_copy (gconstpointer data, gint fd, GError **error)
{
  const Copy *copy = data;

  return label_blur (
      copy->video, (const gchar *const *) copy->keep, copy->threads, fd, error);
}

static gboolean
write_copies (const LabelOptions *options, const LabelOutput *output,
    const gchar *stem, const LabelVideo *video, GError **error)
{
  g_autofree gchar *annotated = g_strconcat (stem, LABEL_COPY_SUFFIX, NULL);
  g_autofree gchar *blurred = g_strconcat (stem, LABEL_BLUR_SUFFIX, NULL);
  g_autoptr (GString) recipe = g_string_new (NULL);
  Copy copy = { video, label_codec_threads (output->n_videos), options->keep };

  label_video_describe (video, recipe);
  if (options->annotate &&
      !label_output_write_video (
          output, annotated, recipe, draw_copy, &copy, error))
    return FALSE;
  if (!options->blur)
    return TRUE;
  label_blur_describe (video, (const gchar *const *) options->keep, recipe);
  return label_output_write_video (
      output, blurred, recipe, blur_copy, &copy, error);
}

gboolean
label_write_sidecars (const LabelOptions *options, const LabelOutput *output,
    const LabelVideo *video, GError **error)
{
  /* Subtitles, markers and copies make no sense for a folder's photos. */
  gboolean is_film = !(video->input->is_photo && video->input->in_folder);
  const struct {
    gboolean wanted;
    const gchar *extension;
    SrcirlsFormatFunc format;
  } texts[] = {
    /* A folder of blurred copies is for publishing, and must list no names. */
    { options->json || !options->blur, "jsonl", srcirls_format_json },
    { options->csv, "csv", format_csv_file },
    { options->srt && is_film, "srt", srcirls_format_srt },
    { options->vtt && is_film, "vtt", srcirls_format_vtt },
  };
  g_autofree gchar *stem =
      g_build_filename (options->output_dir, video->input->place, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  if (label_options_count_copies (options) > 0 && video->whole && is_film &&
      !write_copies (options, output, stem, video, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    if (!texts[i].wanted)
      continue;
    texts[i].format (text, video->listing);
    if (!write_text (output, stem, texts[i].extension, text, error))
      return FALSE;
  }
  for (gchar **format = options->markers; is_film && format && *format;
       format++) {
    label_format_markers (text, video, *format);
    if (!write_text (output, stem, *format, text, error))
      return FALSE;
  }

  g_autofree gchar *xmp = g_strconcat (stem, ".xmp", NULL);
  return !options->xmp || !video->whole ||
      label_write_xmp (output, xmp, video, error);
}
