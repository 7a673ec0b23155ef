/* Decodes a video and follows its faces. A long one is cut into parts that are
 * analysed side by side. The cuts depend on its length alone, so the record is
 * the same for any number of threads. */
#pragma once

#include "label/analysis/record.h"
#include "label/analysis/video-analyser.h"

/* Advances the progress bar by the input's weight. If the video breaks off, it
 * sets @error and returns the record up to there, which may have no frame. */
SrcirlsRecord *label_decode (
    const LabelAnalyser *analyser, const LabelInput *input, GError **error);
