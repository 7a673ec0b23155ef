#include "enrolment/still.h"

#include "face/locate.h"

/* The detector often finds a face that is upside down, but seldom is this sure
 * of one that also gives a strong feature. */
#define SURELY_UPRIGHT 0.9F

/* A turn must beat the photo as it lies by this much. */
#define TURN_MARGIN 1.1F

static GArray *
sight_faces (SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsLuma *luma, GError **error)
{
  const SrcirlsProjectionParams *params =
      srcirls_projection_get_params (projection);
  g_autoptr (GArray) faces = srcirls_locate_faces (detector, luma, 0, error);
  g_autoptr (GArray) sightings = srcirls_sightings_new ();

  if (!faces)
    return NULL;
  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);
    g_autoptr (SrcirlsView) view =
        srcirls_view_new (luma, face, params->crop_width, params->crop_height);

    if (!srcirls_view_project (view, projection, error))
      return NULL;
    srcirls_sightings_add (
        sightings, view, srcirls_face_dominance (face, luma));
  }
  return g_steal_pointer (&sightings);
}

GArray *
srcirls_still_sightings (SrcirlsDetector *detector,
    SrcirlsProjection *projection, SrcirlsLuma *luma, GError **error)
{
  return sight_faces (detector, projection, luma, error);
}
