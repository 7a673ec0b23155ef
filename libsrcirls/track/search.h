/* Decides where in a frame to look for faces, and looks there. */
#pragma once

#include "face/detector.h"
#include "track/frame.h"
#include "track/motion.h"

typedef struct {
  gfloat min_face; /* as for srcirls_locate_faces() */

  /* Of the last search; either box may have no area. */
  SrcirlsBox area;  /* where it scanned */
  SrcirlsBox moved; /* around all movement but that of tracked people */
  SrcirlsSearch effort;

  /*< private >*/
  SrcirlsMotion motion;
  gboolean begun;
  gdouble searched_carefully_at;
  gboolean stirred; /* since then */
  guint n_tracked;
} SrcirlsSearcher;

/* Forgets the scene, so that the next search is of all of it. */
void srcirls_searcher_reset (SrcirlsSearcher *searcher);

/* Returns rough SrcirlsDetection of the faces that may be new at @now, in
 * seconds, or NULL on failure. Movement within the scene's boxes @tracked is no
 * reason to search. */
GArray *srcirls_searcher_find (SrcirlsSearcher *searcher,
    SrcirlsDetector *detector, const SrcirlsFrame *frame, const GArray *tracked,
    gdouble now, GError **error);
