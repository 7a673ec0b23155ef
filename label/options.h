/* The command line of srcirls-label. */
#pragma once

#include "label/dates.h"
#include "stream/settings.h"

typedef struct {
  const gchar *gallery; /* NULL for "-" */
  gchar **inputs;

  GStrv people; /* as a gallery stores names; or NULL */
  GStrv photos; /* or NULL */
  gboolean totals;
  LabelPeriod period;
  GStrv excluded; /* patterns; or NULL */

  gboolean json, csv, srt, vtt, xmp, annotate, blur;
  GStrv keep;    /* the names that --blur leaves visible; NULL for all */
  GStrv markers; /* names of marker formats; or NULL */
  gchar *output_dir, *html, *discover, *cut, *cache;
  gboolean overwrite;
  gboolean print0, apply;
  SrcirlsSettings *settings;

  GStrv arguments; /* holds the gallery and the inputs */
} LabelOptions;

/* @options start as all zero. Says what is wrong if it returns FALSE. */
gboolean label_options_parse (LabelOptions *options, gchar **argv);
void label_options_clear (LabelOptions *options);

/* Whether the results are narrowed to certain people. */
gboolean label_options_ask_for_someone (const LabelOptions *options);

/* Of each video: an annotated one, a blurred one, or both. */
guint label_options_count_copies (const LabelOptions *options);

/* Whether standard output takes a format that holds a single video. */
gboolean label_options_print_one_video (const LabelOptions *options);

/* The threads for a decoder or an encoder, of which @n_at_once could run side
 * by side; 0 is the codec's choice. */
guint label_codec_threads (guint n_at_once);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelOptions, label_options_clear)
