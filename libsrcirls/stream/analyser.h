/* The whole analysis of one stream: frames in, states out. One thread at a
 * time, any thread. */
#pragma once

#include "recognition/recogniser.h"
#include "stream/state.h"
#include "stream/tracker.h"

typedef struct {
  SrcirlsTrackerOptions tracker;
  gboolean
      track; /* FALSE judges each frame alone: a face is a track of one frame */
  const gchar *snapshot_dir; /* NULL for no snapshots */
  guint64 snapshot_max_bytes;

  /* Told of a problem that analysis carries on from, in the analysing thread.
   */
  void (*warn) (const GError *problem, gpointer data);
  gpointer warn_data;
} SrcirlsAnalyserOptions;

typedef struct _SrcirlsAnalyser SrcirlsAnalyser;

/* Follows the file @gallery: when it changes, the tracks are judged again. */
SrcirlsAnalyser *srcirls_analyser_new (const gchar *gallery,
    const SrcirlsRecogniserOptions *recognition,
    const SrcirlsAnalyserOptions *options, GError **error);
void srcirls_analyser_free (SrcirlsAnalyser *analyser);

SrcirlsState *srcirls_analyser_step (
    SrcirlsAnalyser *analyser, const SrcirlsFrame *frame, GError **error);

/* Ends all tracks, as after a seek. */
void srcirls_analyser_reset (SrcirlsAnalyser *analyser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsAnalyser, srcirls_analyser_free)
