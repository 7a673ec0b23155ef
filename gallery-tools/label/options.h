/* The command line of srcirls-label. */
#pragma once

#include "stream/settings.h"

typedef struct {
  const gchar *gallery; /* NULL for "-" */
  gchar **inputs;

  gboolean json, csv, srt, vtt, annotate;
  gchar *output_dir, *html, *discover, *cache;
  gboolean overwrite;
  gboolean print0;
  SrcirlsSettings *settings;

  GStrv arguments; /* holds the gallery and the inputs */
} LabelOptions;

/* @options start as all zero. Says what is wrong if it returns FALSE. */
gboolean label_options_parse (LabelOptions *options, gchar **argv);
void label_options_clear (LabelOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelOptions, label_options_clear)
