/* Gets the record and the listing of a video, from the cache or by decoding it.
 * Any number of threads may call at once. */
#pragma once

#include "label/cache/cache.h"
#include "label/options.h"
#include "label/video.h"

typedef struct {
  const LabelOptions *options;
  SrcirlsRecogniser *recogniser; /* NULL without a gallery */
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  SrcirlsCache *cache;
  SrcirlsJudgement judgement; /* with a cache */
  gboolean logs;              /* GST_DEBUG is set */
  guint n_inputs;
} LabelAnalyser;

/* @analyser starts as all zero. @options must outlive it. */
gboolean label_analyser_open (LabelAnalyser *analyser,
    const LabelOptions *options, guint n_inputs, GError **error);
void label_analyser_clear (LabelAnalyser *analyser);

/* Fills in @video, and advances the progress bar by its input's weight. One
 * that breaks off has an error, and a listing up to there. One outside the
 * period asked for has neither. */
void label_analyse (const LabelAnalyser *analyser, LabelVideo *video);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelAnalyser, label_analyser_clear)
