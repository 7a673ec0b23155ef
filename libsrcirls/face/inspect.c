#include "face/inspect.h"

#include <math.h>

#define MIN_CONFIDENCE 0.6F
#define SURE_CONFIDENCE 0.75F

/* The most that a face gets whose landmarks cannot be trusted. */
#define ROUGH_CONFIDENCE 0.7F

/* For the mean of the two best confidences. Small things are oftener taken for
 * faces than large ones. */
#define MIN_JOINT_CONFIDENCE 0.55F
#define MIN_SMALL_JOINT_CONFIDENCE 0.66F
#define SMALL_WIDTH 28
#define HOPELESS_CONFIDENCE 0.4F

/* The network places landmarks more upright than they are: they show about this
 * share of a head's roll. In degrees, less is not worth another look. */
#define SHOWN_ROLL_SHARE 0.4F
#define MIN_SHOWN_ROLL 7
#define MAX_ROLL_STEP 30
#define UPRIGHT_ROLL 15
#define UNROLLED_CONFIDENCE 0.91F

static const SrcirlsWindow usual_window = { .face_width = 58 };
static const SrcirlsWindow closer_window = { .face_width = 72 };
static const SrcirlsWindow other_windows[] = {
  { .face_width = 45, .wide = TRUE, .mirrored = TRUE },
  { .face_width = 64, .wide = TRUE },
};

/* From this confidence, more looks do not improve the landmarks. */
#define STEADY_CONFIDENCE 0.92F

static const SrcirlsWindow steadying_windows[] = {
  { .face_width = 58, .mirrored = TRUE },
  { .face_width = 72 },
  { .face_width = 72, .mirrored = TRUE },
};

/* The two best confidences that something is a face. */
typedef struct {
  gfloat best, second;
} Support;

static void
add_support (Support *support, gfloat confidence)
{
  support->second = MAX (support->second, MIN (support->best, confidence));
  support->best = MAX (support->best, confidence);
}

/* The lean of the line from mouth to eyes, beyond that of the look. */
static gfloat
shown_roll (const SrcirlsDetection *face)
{
  const SrcirlsPoint *marks = face->landmarks;
  gfloat right = marks[0].x + marks[1].x - marks[3].x - marks[4].x;
  gfloat up = marks[3].y + marks[4].y - marks[0].y - marks[1].y;

  return remainderf (
      atan2f (right, up) * 180 / (gfloat) G_PI - face->roll, 360);
}

/* Replaces @face if a look through @window sees it better. */
static gboolean
look_again (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsWindow window, SrcirlsDetection *face, Support *support,
    GError **error)
{
  SrcirlsDetection seen;

  window.roll += face->roll;
  if (!srcirls_detector_look (detector, luma, face->box, window, &seen, error))
    return FALSE;
  add_support (support, seen.confidence);
  if (seen.confidence > face->confidence)
    *face = seen;
  return TRUE;
}

static gboolean
look_upright (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsDetection *face, Support *support, GError **error)
{
  SrcirlsWindow rolled = usual_window;

  if (!look_again (detector, luma, usual_window, face, support, error))
    return FALSE;
  if (face->confidence == 0 || fabsf (shown_roll (face)) < MIN_SHOWN_ROLL ||
      (face->confidence >= UNROLLED_CONFIDENCE && face->roll == 0))
    return TRUE;
  rolled.roll = CLAMP (
      shown_roll (face) / SHOWN_ROLL_SHARE, -MAX_ROLL_STEP, MAX_ROLL_STEP);
  return look_again (detector, luma, rolled, face, &(Support){ 0 }, error);
}

static gboolean
look_twice (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsDetection *face, Support *support, GError **error)
{
  if (!look_upright (detector, luma, face, support, error))
    return FALSE;
  if (face->confidence >= SURE_CONFIDENCE)
    return TRUE;
  return look_again (detector, luma, closer_window, face, support, error);
}

static void
conclude (const SrcirlsLuma *luma, SrcirlsDetection *face, gboolean is_face)
{
  if (!is_face) {
    face->confidence = 0;
    return;
  }
  face->roll += shown_roll (face);
  if (fabsf (face->roll) < UPRIGHT_ROLL)
    face->roll = 0;

  /* The repeated edge passes for the missing part of a face that it cuts. */
  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++)
    if (!srcirls_box_contains (srcirls_luma_bounds (luma), face->landmarks[i]))
      face->confidence = MIN (face->confidence, ROUGH_CONFIDENCE);
}

gboolean
srcirls_inspect (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox expected, gfloat roll, SrcirlsDetection *face, GError **error)
{
  *face = (SrcirlsDetection){ .box = expected, .roll = roll };
  if (!look_upright (detector, luma, face, &(Support){ 0 }, error))
    return FALSE;
  conclude (luma, face, face->confidence >= MIN_CONFIDENCE);
  return TRUE;
}

gboolean
srcirls_inspect_well (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox expected, gfloat roll, SrcirlsDetection *face, GError **error)
{
  *face = (SrcirlsDetection){ .box = expected, .roll = roll };
  if (!look_twice (detector, luma, face, &(Support){ 0 }, error))
    return FALSE;
  conclude (luma, face, face->confidence >= MIN_CONFIDENCE);
  return TRUE;
}

static gboolean
is_supported (Support support, SrcirlsBox box)
{
  return (support.best + support.second) / 2 >=
      (box.width < SMALL_WIDTH ? MIN_SMALL_JOINT_CONFIDENCE
                               : MIN_JOINT_CONFIDENCE);
}

gboolean
srcirls_inspect_thoroughly (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsDetection *face, gfloat second, GError **error)
{
  const SrcirlsDetection proposed = *face;
  Support support = { proposed.confidence, second };

  face->confidence = 0;
  if (!look_twice (detector, luma, face, &support, error))
    return FALSE;
  for (gsize i = 0;
       i < G_N_ELEMENTS (other_windows) && face->confidence < SURE_CONFIDENCE &&
       support.best >= HOPELESS_CONFIDENCE;
       i++)
    if (!look_again (detector, luma, other_windows[i], face, &support, error))
      return FALSE;

  gboolean is_face =
      face->confidence >= SURE_CONFIDENCE || is_supported (support, face->box);

  if (face->confidence < MIN (MIN_CONFIDENCE, proposed.confidence)) {
    *face = proposed;
    face->confidence = MIN (face->confidence, MIN_CONFIDENCE);
  }
  conclude (luma, face, is_face);
  return TRUE;
}

gboolean
srcirls_steady_landmarks (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsDetection *face, GError **error)
{
  gfloat n_looks = 1;

  if (!face->has_landmarks || face->confidence >= STEADY_CONFIDENCE)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (steadying_windows); i++) {
    SrcirlsWindow window = steadying_windows[i];
    SrcirlsDetection seen;

    window.roll = face->roll;
    if (!srcirls_detector_look (
            detector, luma, face->box, window, &seen, error))
      return FALSE;
    if (seen.confidence == 0)
      continue;
    n_looks++;
    for (gsize j = 0; j < SRCIRLS_N_LANDMARKS; j++) {
      SrcirlsPoint *mark = &face->landmarks[j];

      mark->x += (seen.landmarks[j].x - mark->x) / n_looks;
      mark->y += (seen.landmarks[j].y - mark->y) / n_looks;
    }
  }
  return TRUE;
}
