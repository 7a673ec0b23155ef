#include "label/options.h"

#include "base/error.h"
#include "base/workers.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery/name.h"
#include "label/formats/markers.h"

static const SrcirlsUsage usage = {
  .arguments = "GALLERY INPUT...",
  .min_arguments = 2,
  .max_arguments = G_MAXUINT,
  .summary =
      "Says who appears when in videos, photos, folders of them, and URIs.\n"
      "With - for GALLERY, everyone is a stranger.",
  .examples =
      "Examples:\n"
      "  srcirls-label - Videos --discover people\n"
      "  srcirls-label family.gallery Videos --html who.html --cache cache\n"
      "  srcirls-label - Videos --like Ada.jpg --cache cache\n"
      "  srcirls-label family.gallery Videos --person Ada --cut ada.mp4\n"
      "  srcirls-label family.gallery Videos -o out --markers edl --annotate\n",
};

gboolean
label_options_ask_for_someone (const LabelOptions *options)
{
  return options->people || options->photos;
}

guint
label_options_count_copies (const LabelOptions *options)
{
  return options->annotate + options->blur;
}

gboolean
label_options_print_one_video (const LabelOptions *options)
{
  return !options->output_dir &&
      (options->srt || options->vtt || options->markers);
}

/* With a video for each processor, more threads would only cost time. */
guint
label_codec_threads (guint n_at_once)
{
  return n_at_once >= srcirls_workers_count () ? 1 : 0;
}

/* Why the options make no sense together, or NULL. */
static const gchar *
find_conflict (const LabelOptions *options)
{
  const gchar *const paths[] = { options->output_dir, options->html,
    options->discover, options->cut, options->cache };
  guint n_markers = options->markers ? g_strv_length (options->markers) : 0;

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (paths[i] && (paths[i][0] == '\0' || paths[i][0] == '-'))
      return "--output-dir, --html, --discover, --cut and --cache each need a "
             "path, which must not begin with -";
  if (!options->output_dir &&
      options->json + options->csv + options->srt + options->vtt + n_markers >
          1)
    return "standard output takes one format; for several, use --output-dir";
  for (guint i = 0; i < n_markers; i++)
    if (!srcirls_marker_format_find (options->markers[i]))
      return "--markers takes otio, edl or fcpxml";
  if (options->totals && label_options_print_one_video (options))
    return "--totals prints a table, JSON or CSV; for subtitles or markers as "
           "well, use --output-dir";
  if (options->apply && !options->gallery)
    return "--apply needs a gallery";
  if (options->people && !options->gallery)
    return "--person needs a gallery; without one, use --like";
  if (options->people && options->photos)
    return "--person and --like cannot be used together";
  if (options->cut && !label_options_ask_for_someone (options))
    return "--cut needs --person or --like";
  if (options->cut && g_strcmp0 (options->cut, options->html) == 0)
    return "--cut and --html need different files";
  if (options->discover && label_options_ask_for_someone (options))
    return "--discover lists strangers, so it cannot be narrowed to a person";
  if (label_options_count_copies (options) > 0 && !options->output_dir)
    return "--annotate and --blur need --output-dir";
  if (options->keep && (!options->blur || !options->gallery))
    return "--keep needs --blur and a gallery";
  if (options->blur && label_options_ask_for_someone (options))
    return "--blur takes --keep, not --person or --like";
  if (options->xmp && !options->output_dir)
    return "--xmp needs --output-dir; give the photos' own folder to put the "
           "sidecars beside them";
  if (options->xmp &&
      (label_options_ask_for_someone (options) || !options->gallery))
    return "--xmp writes everyone's names, so it needs a gallery, and takes "
           "neither --person nor --like";
  if (options->period.until && options->period.until <= options->period.since)
    return "--until is before --since";
  if (options->cache && options->settings->robust)
    return "--robust needs the faces' pixels, which --cache does not keep";
  return NULL;
}

static gboolean
normalise_names (GStrv names, GError **error)
{
  for (; names && *names; names++) {
    gchar *normal = srcirls_name_normalise (*names, error);

    if (!normal)
      return FALSE;
    g_free (*names);
    *names = normal;
  }
  return TRUE;
}

/* Both ends are included, so "--since 2019 --until 2019" is that year. */
static gboolean
parse_period (
    const gchar *since, const gchar *until, LabelPeriod *period, GError **error)
{
  LabelPeriod first = { 0 }, last = { 0 };

  if ((since && !label_period_parse (since, &first)) ||
      (until && !label_period_parse (until, &last)))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "--since and --until take a date such as 2019, 2019-07, 2019-07-04 or "
        "\"2019-07-04 18:30\"");
  *period = (LabelPeriod){ first.since, last.until };
  return TRUE;
}

gboolean
label_options_parse (LabelOptions *options, gchar **argv)
{
  g_autofree gchar *since = NULL, *until = NULL;
  const GOptionEntry entries[] = {
    { "person", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->people,
        "List only this person; if repeated, the times when all are in view",
        "NAME" },
    { "like", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->photos,
        "List only the person in this photo, best first; may be repeated",
        "PHOTO" },
    { "since", 0, 0, G_OPTION_ARG_STRING, &since,
        "List only what was recorded from this year, month, day or time on",
        "DATE" },
    { "until", 0, 0, G_OPTION_ARG_STRING, &until,
        "List only what was recorded up to the end of this year, month or day",
        "DATE" },
    { "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->excluded,
        "Leave out files and folders that match; may be repeated", "GLOB" },
    { "totals", 0, 0, G_OPTION_ARG_NONE, &options->totals,
        "Print each person's time on screen, not the appearances", NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json,
        "Write JSON Lines, a line for each appearance", NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options->csv,
        "Write CSV, a row for each appearance", NULL },
    { "srt", 0, 0, G_OPTION_ARG_NONE, &options->srt, "Write SRT subtitles",
        NULL },
    { "vtt", 0, 0, G_OPTION_ARG_NONE, &options->vtt, "Write WebVTT subtitles",
        NULL },
    { "markers", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->markers,
        "Write markers for a film editor: otio, edl or fcpxml", "FORMAT" },
    { "xmp", 0, 0, G_OPTION_ARG_NONE, &options->xmp,
        "Write the names into XMP sidecars, for a photo manager", NULL },
    { "annotate", 0, 0, G_OPTION_ARG_NONE, &options->annotate,
        "Write a copy of each video with the names drawn in", NULL },
    { "blur", 0, 0, G_OPTION_ARG_NONE, &options->blur,
        "Write a copy of each video with all but enrolled faces hidden", NULL },
    { "keep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->keep,
        "With --blur, show only this person; may be repeated", "NAME" },
    { "output-dir", 'o', 0, G_OPTION_ARG_FILENAME, &options->output_dir,
        "Write the results as files under DIR, in folders like the inputs'",
        "DIR" },
    { "html", 0, 0, G_OPTION_ARG_FILENAME, &options->html,
        "Write one web page that plays each appearance", "FILE" },
    { "cut", 0, 0, G_OPTION_ARG_FILENAME, &options->cut,
        "Write one MP4 video of that person's appearances", "FILE" },
    { "discover", 0, 0, G_OPTION_ARG_FILENAME, &options->discover,
        "Write a folder of pictures for each stranger", "DIR" },
    { "cache", 0, 0, G_OPTION_ARG_FILENAME, &options->cache,
        "Keep each video's faces, so that no later run decodes it", "DIR" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &options->overwrite,
        "Replace output files that exist", NULL },
    { "apply", 0, 0, G_OPTION_ARG_NONE, &options->apply,
        "Apply the changes made on the page, read from INPUT, and stop", NULL },
    { "print0", 0, 0, G_OPTION_ARG_NONE, &options->print0,
        "Only list the videos and photos, each followed by a zero byte", NULL },
    G_OPTION_ENTRY_NULL,
  };

  options->settings = srcirls_settings_new ();
  options->arguments = srcirls_cli_parse (&usage, entries,
      srcirls_setting_options (options->settings,
          SRCIRLS_FOR_NAMING | SRCIRLS_FOR_SEARCH | SRCIRLS_FOR_VIDEO),
      argv);
  if (!options->arguments)
    return FALSE;
  if (!g_str_equal (options->arguments[0], "-"))
    options->gallery = options->arguments[0];
  options->inputs = options->arguments + 1;
  /* Markers and covers are exact to the frame, and a gate leaves frames out. */
  options->settings->decode_all |= options->markers || options->blur;

  g_autoptr (GError) error = NULL;
  const gchar *conflict = normalise_names (options->people, &error) &&
          normalise_names (options->keep, &error) &&
          parse_period (since, until, &options->period, &error)
      ? find_conflict (options)
      : error->message;

  if (conflict)
    srcirls_cli_wrong_call ("%s", conflict);
  return !conflict;
}

void
label_options_clear (LabelOptions *options)
{
  g_strfreev (options->people);
  g_strfreev (options->keep);
  g_strfreev (options->excluded);
  g_strfreev (options->markers);
  g_strfreev (options->photos);
  g_free (options->cut);
  g_free (options->output_dir);
  g_free (options->html);
  g_free (options->discover);
  g_free (options->cache);
  g_clear_pointer (&options->settings, srcirls_settings_free);
  g_strfreev (options->arguments);
}
