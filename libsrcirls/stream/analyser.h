/* The whole analysis of one stream: frames in, states out. One thread at a
 * time, any thread. */
#pragma once

#include "match/monitor.h"
#include "stream/recruits.h"
#include "stream/state.h"
#include "track/tracker.h"

typedef struct {
  SrcirlsTrackerOptions tracker;
  const gchar *snapshot_dir; /* NULL for no snapshots */
  guint64 snapshot_max_bytes;
  SrcirlsRecruits *recruits; /* borrowed; is offered each track's views */
  gboolean embeddings;       /* whether faces carry theirs */
  gboolean portraits;        /* whether faces carry theirs */

  /* Told of a problem that analysis carries on from, in the analysing thread.
   */
  void (*warn) (const GError *problem, gpointer data);
  gpointer warn_data;
} SrcirlsAnalyserOptions;

/* How much a stream needs its next frame analysed. */
typedef enum {
  SRCIRLS_URGENCY_EMPTY,     /* no face is in view */
  SRCIRLS_URGENCY_SETTLED,   /* every face in view has its verdict */
  SRCIRLS_URGENCY_UNDECIDED, /* some face is new or undecided */
} SrcirlsUrgency;

typedef struct _SrcirlsAnalyser SrcirlsAnalyser;

/* Follows the file @gallery: when it changes, the tracks are judged again. */
SrcirlsAnalyser *srcirls_analyser_new (const gchar *gallery,
    const SrcirlsRecogniserOptions *recognition,
    const SrcirlsAnalyserOptions *options, GError **error);
void srcirls_analyser_free (SrcirlsAnalyser *analyser);

SrcirlsState *srcirls_analyser_step (
    SrcirlsAnalyser *analyser, const SrcirlsFrame *frame, GError **error);

/* Borrowed, and the same for all its life. */
SrcirlsGalleryMonitor *srcirls_analyser_get_monitor (
    const SrcirlsAnalyser *analyser);

/* As of the last step. */
SrcirlsUrgency srcirls_analyser_get_urgency (const SrcirlsAnalyser *analyser);

/* A copy of the SrcirlsTrack of each face of the last step's state, in its
 * order. The pixels of their scenes may be gone. */
GArray *srcirls_analyser_copy_tracks (const SrcirlsAnalyser *analyser);

/* Ends all tracks, as after a seek. */
void srcirls_analyser_reset (SrcirlsAnalyser *analyser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsAnalyser, srcirls_analyser_free)
