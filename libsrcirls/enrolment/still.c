#include "enrolment/still.h"

#include <math.h>

#include "face/locate.h"

/* The detector often finds a face that is upside down, but seldom is this sure
 * of one that also gives a strong feature. */
#define SURELY_UPRIGHT 0.9F

/* A turn must beat the photo as it lies by this much, and show a face as good
 * as nearly all upright ones. */
#define TURN_MARGIN 1.1F
#define MIN_TURNED_UPRIGHTNESS 0.6F

/* A turn is searched in full only if a quick scan finds something this likely.
 */
#define MIN_TURNED_CONFIDENCE 0.7F

/* In degrees. A face that is rolled further suggests a turn. */
#define MAX_UPRIGHT_ROLL 50

static GArray *
sight_faces (SrcirlsDetector *detector, SrcirlsProjection *projection,
    SrcirlsStillOptions options, const SrcirlsLuma *luma, GError **error)
{
  g_autoptr (GArray) faces =
      srcirls_locate_faces (detector, luma, options.min_face, error);
  g_autoptr (GArray) sightings = srcirls_sightings_new ();

  if (!faces)
    return NULL;
  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);
    g_autoptr (SrcirlsView) view =
        srcirls_view_take (luma, face, projection, error);
    SrcirlsLivenessRecord liveness = { 0 };

    if (!view ||
        (options.liveness &&
            !srcirls_liveness_test (&liveness, detector, luma, face, 0, error)))
      return NULL;
    view->liveness = liveness.verdict;
    srcirls_sightings_add (
        sightings, view, srcirls_face_dominance (face, luma));
  }
  return g_steal_pointer (&sightings);
}

/* No sightings, at little cost, unless the turned @luma shows a likely face. */
static GArray *
sight_turned_faces (SrcirlsDetector *detector, SrcirlsProjection *projection,
    SrcirlsStillOptions options, const SrcirlsLuma *luma, GError **error)
{
  g_autoptr (GArray) rough =
      srcirls_scan_area (detector, luma, srcirls_luma_bounds (luma),
          options.min_face, SRCIRLS_SEARCH_QUICK, error);

  if (!rough)
    return NULL;
  if (rough->len == 0 ||
      g_array_index (rough, SrcirlsDetection, 0).confidence <
          MIN_TURNED_CONFIDENCE)
    return srcirls_sightings_new ();
  return sight_faces (detector, projection, options, luma, error);
}

static gboolean
has_sure_face (const GArray *sightings)
{
  for (guint i = 0; i < sightings->len; i++) {
    const SrcirlsView *view =
        srcirls_sighting_best (&g_array_index (sightings, SrcirlsSighting, i));

    if (view->detection.confidence >= SURELY_UPRIGHT &&
        srcirls_view_grade (view) >= SRCIRLS_GRADE_GOOD &&
        fabsf (view->detection.roll) <= MAX_UPRIGHT_ROLL)
      return TRUE;
  }
  return FALSE;
}

/* How well the best face passes for an upright one. Confidence varies less than
 * quality does, hence its power. */
static gfloat
uprightness (const GArray *sightings)
{
  gfloat most = 0;

  for (guint i = 0; i < sightings->len; i++) {
    const SrcirlsView *view =
        srcirls_sighting_best (&g_array_index (sightings, SrcirlsSighting, i));

    if (fabsf (view->detection.roll) <= MAX_UPRIGHT_ROLL)
      most = MAX (most, powf (view->detection.confidence, 3) * view->quality);
  }
  return most;
}

GArray *
srcirls_still_sightings (SrcirlsDetector *detector,
    SrcirlsProjection *projection, SrcirlsStillOptions options,
    SrcirlsLuma *luma, GError **error)
{
  static const GstVideoOrientationMethod turns[] = { GST_VIDEO_ORIENTATION_90R,
    GST_VIDEO_ORIENTATION_90L, GST_VIDEO_ORIENTATION_180 };
  const SrcirlsLuma original = *luma;
  g_autoptr (GArray) best =
      sight_faces (detector, projection, options, luma, error);

  if (!best || !detector)
    return g_steal_pointer (&best);

  gfloat to_beat =
      MAX (TURN_MARGIN * uprightness (best), MIN_TURNED_UPRIGHTNESS);
  for (gsize i = 0; i < G_N_ELEMENTS (turns) && !has_sure_face (best); i++) {
    SrcirlsLuma turned = srcirls_luma_turn (&original, turns[i]);
    g_autoptr (GArray) found =
        sight_turned_faces (detector, projection, options, &turned, error);

    if (!found)
      return NULL;
    if (uprightness (found) > to_beat) {
      to_beat = uprightness (found);
      g_array_unref (best);
      best = g_steal_pointer (&found);
      *luma = turned;
    }
  }
  return g_steal_pointer (&best);
}
