#include "face/portrait.h"

#include <math.h>

#include "image/picture.h"

/* The portrait's side, in longer sides of the face's box. */
#define FRAMING 1.75F

/* Lower qualities weaken the feature of a small face. */
#define JPEG_QUALITY 92

struct _SrcirlsPortrait {
  gfloat *feature;
  SrcirlsProjection *projection;
  gfloat rank;

  GMutex lock;
  SrcirlsPicture *pixels; /* until there is a JPEG */
  GBytes *jpeg;
};

G_DEFINE_BOXED_TYPE (SrcirlsPortrait, srcirls_portrait, srcirls_portrait_ref,
    srcirls_portrait_unref)

SrcirlsPortrait *
srcirls_portrait_cut (
    const SrcirlsLuma *luma, const SrcirlsDetection *face, gint max_side)
{
  SrcirlsPortrait *portrait = g_atomic_rc_box_new0 (SrcirlsPortrait);
  SrcirlsBox box = face->box;

  if (face->has_landmarks) {
    gfloat side = ceilf (FRAMING * MAX (box.width, box.height));

    box = srcirls_box_around (srcirls_box_centre (box), side, side);
    /* On whole pixels, which are copied without the blur of interpolation. */
    box.x = roundf (box.x);
    box.y = roundf (box.y);
  }
  g_mutex_init (&portrait->lock);
  portrait->pixels = srcirls_picture_cut (luma, box, max_side);
  return portrait;
}

SrcirlsPortrait *
srcirls_portrait_of_view (const SrcirlsLuma *luma, const SrcirlsView *view,
    SrcirlsProjection *projection, gint max_side)
{
  SrcirlsPortrait *portrait =
      srcirls_portrait_cut (luma, &view->detection, max_side);

  portrait->feature = g_memdup2 (view->feature, view->dim * sizeof (gfloat));
  portrait->projection =
      projection ? srcirls_projection_ref (projection) : NULL;
  portrait->rank = srcirls_portrait_rank_in (luma, view);
  return portrait;
}

SrcirlsPortrait *
srcirls_portrait_ref (SrcirlsPortrait *portrait)
{
  return g_atomic_rc_box_acquire (portrait);
}

static void
portrait_clear (gpointer data)
{
  SrcirlsPortrait *portrait = data;

  g_free (portrait->feature);
  g_clear_pointer (&portrait->projection, srcirls_projection_unref);
  g_clear_pointer (&portrait->pixels, srcirls_picture_free);
  g_bytes_unref (portrait->jpeg);
  g_mutex_clear (&portrait->lock);
}

void
srcirls_portrait_unref (SrcirlsPortrait *portrait)
{
  g_atomic_rc_box_release_full (portrait, portrait_clear);
}

GBytes *
srcirls_portrait_get_jpeg (SrcirlsPortrait *portrait, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&portrait->lock);

  if (!portrait->jpeg)
    portrait->jpeg =
        srcirls_picture_encode (portrait->pixels, JPEG_QUALITY, error);
  if (!portrait->jpeg)
    return NULL;
  g_clear_pointer (&portrait->pixels, srcirls_picture_free);
  return g_bytes_ref (portrait->jpeg);
}

const gfloat *
srcirls_portrait_get_feature (const SrcirlsPortrait *portrait)
{
  return portrait->feature;
}

SrcirlsProjection *
srcirls_portrait_get_projection (const SrcirlsPortrait *portrait)
{
  return portrait->projection;
}

gfloat
srcirls_portrait_get_rank (const SrcirlsPortrait *portrait)
{
  return portrait->rank;
}

/* The share of the head that the scene shows. The box of a face that the edge
 * cuts off is cut too, so it is no measure by itself. */
static gfloat
wholeness (const SrcirlsLuma *luma, SrcirlsBox face)
{
  gfloat side = 1.4F * MAX (face.width, face.height);
  SrcirlsBox head = srcirls_box_around (srcirls_box_centre (face), side, side);

  return srcirls_box_area (
             srcirls_box_intersect (head, srcirls_luma_bounds (luma))) /
      srcirls_box_area (head);
}

/* 1 with the nose midway between the eyes, and a half with it below one. */
static gfloat
frontality (const SrcirlsPoint *landmarks)
{
  SrcirlsPoint left = landmarks[0], right = landmarks[1], nose = landmarks[2];
  gfloat across = right.x - left.x, down = right.y - left.y;
  gfloat along = ((nose.x - left.x) * across + (nose.y - left.y) * down) /
      fmaxf (across * across + down * down, 1);
  gfloat turn = 2 * along - 1;

  return 1 / (1 + turn * turn);
}

gfloat
srcirls_portrait_rank_in (const SrcirlsLuma *luma, const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;
  /* Width matters until the face fills the aligned crop. */
  gfloat detail = MIN (face->box.width / SRCIRLS_ALIGNED_SIDE, 1);
  gfloat merit = view->quality * face->confidence * powf (detail, 0.25F);

  if (face->has_landmarks)
    merit *=
        frontality (face->landmarks) * powf (wholeness (luma, face->box), 4);
  return srcirls_view_grade (view) < SRCIRLS_GRADE_GOOD ? -1 / (1 + merit)
                                                        : merit;
}
