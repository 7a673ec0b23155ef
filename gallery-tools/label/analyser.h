/* Gets the record of a video, from the cache or by decoding it. Any number of
 * threads may call at once. */
#pragma once

#include "archive/cache.h"
#include "gallery-tools/label/inputs.h"
#include "gallery-tools/label/options.h"

typedef struct {
  const LabelOptions *options;
  SrcirlsRecogniser *recogniser; /* NULL without a gallery */
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  SrcirlsCache *cache;
  guint n_inputs;
  GAsyncQueue *turns; /* holds an item for each of --jobs that is idle */
} LabelAnalyser;

/* @analyser starts as all zero. @options must outlive it. */
gboolean label_analyser_open (LabelAnalyser *analyser,
    const LabelOptions *options, guint n_inputs, GError **error);
void label_analyser_clear (LabelAnalyser *analyser);

/* Advances the progress bar by the input's weight. If a video breaks off, it
 * sets @error and still returns the record up to there. */
SrcirlsRecord *label_analyse (
    const LabelAnalyser *analyser, const LabelInput *input, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelAnalyser, label_analyser_clear)
