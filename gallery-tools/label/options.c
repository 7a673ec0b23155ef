#include "gallery-tools/label/options.h"

#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/setting-options.h"

static const SrcirlsUsage usage = {
  .arguments = "GALLERY INPUT...",
  .min_arguments = 2,
  .max_arguments = G_MAXUINT,
  .summary =
      "Says who appears when in video files, folders of them, and URIs.\n"
      "With - for GALLERY, everyone is a stranger.",
  .examples =
      "Examples:\n"
      "  srcirls-label - Videos --discover people\n"
      "  srcirls-label family.gallery Videos --html who.html --cache cache\n"
      "  srcirls-label family.gallery party.mp4 --srt >party.srt\n"
      "  srcirls-label family.gallery Videos --output-dir out --vtt "
      "--annotate\n",
};

/* Why the options make no sense together, or NULL. */
static const gchar *
find_conflict (const LabelOptions *options)
{
  const gchar *const paths[] = { options->output_dir, options->html,
    options->discover, options->cache };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (paths[i] && (paths[i][0] == '\0' || paths[i][0] == '-'))
      return "--output-dir, --html, --discover and --cache each need a path, "
             "which must not begin with -";
  if (!options->output_dir &&
      options->json + options->csv + options->srt + options->vtt > 1)
    return "standard output takes one format; for several, use --output-dir";
  if (options->annotate && !options->output_dir)
    return "--annotate needs --output-dir";
  if (options->cache && options->settings->robust)
    return "--robust needs the faces' pixels, which --cache does not keep";
  return NULL;
}

gboolean
label_options_parse (LabelOptions *options, gchar **argv)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json,
        "Write JSON Lines, a line for each appearance", NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options->csv,
        "Write CSV, a row for each appearance", NULL },
    { "srt", 0, 0, G_OPTION_ARG_NONE, &options->srt, "Write SRT subtitles",
        NULL },
    { "vtt", 0, 0, G_OPTION_ARG_NONE, &options->vtt, "Write WebVTT subtitles",
        NULL },
    { "annotate", 0, 0, G_OPTION_ARG_NONE, &options->annotate,
        "Write a copy of each video with the names drawn in", NULL },
    { "output-dir", 'o', 0, G_OPTION_ARG_FILENAME, &options->output_dir,
        "Write those as files for each video, in a tree like the inputs'",
        "DIR" },
    { "html", 0, 0, G_OPTION_ARG_FILENAME, &options->html,
        "Write one web page with timelines and thumbnails", "FILE" },
    { "discover", 0, 0, G_OPTION_ARG_FILENAME, &options->discover,
        "Write a folder of pictures for each stranger", "DIR" },
    { "cache", 0, 0, G_OPTION_ARG_FILENAME, &options->cache,
        "Keep each video's faces, so that no later run decodes it", "DIR" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &options->overwrite,
        "Replace output files that exist", NULL },
    { "print0", 0, 0, G_OPTION_ARG_NONE, &options->print0,
        "Only list the videos, each followed by a zero byte", NULL },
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

  const gchar *conflict = find_conflict (options);

  if (conflict)
    srcirls_cli_wrong_call ("%s", conflict);
  return !conflict;
}

void
label_options_clear (LabelOptions *options)
{
  g_free (options->output_dir);
  g_free (options->html);
  g_free (options->discover);
  g_free (options->cache);
  g_clear_pointer (&options->settings, srcirls_settings_free);
  g_strfreev (options->arguments);
}
