/* Lengths are in units of the distance from the eyes to the mouth. */
#include "face/pose.h"

#include <math.h>

/* Each pair is the limit of frontal faces, and the value at a full turn. */
#define FRONTAL_EYE_DISTANCE 0.9F
#define TURNED_EYE_DISTANCE 0.4F
#define FRONTAL_NOSE_ASIDE 0.18F
#define TURNED_NOSE_ASIDE 0.43F
#define FRONTAL_NOSE_SHIFT 0.06F /* up or down, from its usual height */
#define TURNED_NOSE_SHIFT 0.2F

#define USUAL_NOSE_HEIGHT 0.56F

static gfloat
progress (gfloat value, gfloat from, gfloat to)
{
  return fminf (fmaxf ((value - from) / (to - from), 0), 1);
}

static SrcirlsPoint
middle (SrcirlsPoint a, SrcirlsPoint b)
{
  return (SrcirlsPoint){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

/* The step @from one point @to another, across and along the face's @axis. */
static SrcirlsPoint
step (SrcirlsPoint from, SrcirlsPoint to, SrcirlsPoint axis)
{
  gfloat x = to.x - from.x, y = to.y - from.y;
  gfloat squares = axis.x * axis.x + axis.y * axis.y;

  return (SrcirlsPoint){ (x * axis.y - y * axis.x) / squares,
    (x * axis.x + y * axis.y) / squares };
}

gfloat
srcirls_face_turn (const SrcirlsDetection *face)
{
  const SrcirlsPoint *marks = face->landmarks;
  SrcirlsPoint eyes = middle (marks[0], marks[1]);
  SrcirlsPoint mouth = middle (marks[3], marks[4]);
  SrcirlsPoint axis = { mouth.x - eyes.x, mouth.y - eyes.y };

  if (!face->has_landmarks || (axis.x == 0 && axis.y == 0))
    return 0;

  SrcirlsPoint nose = step (eyes, marks[2], axis);
  gfloat by_eyes = progress (step (marks[0], marks[1], axis).x,
      FRONTAL_EYE_DISTANCE, TURNED_EYE_DISTANCE);
  gfloat aside =
      progress (fabsf (nose.x), FRONTAL_NOSE_ASIDE, TURNED_NOSE_ASIDE);
  gfloat tilted = progress (fabsf (nose.y - USUAL_NOSE_HEIGHT),
      FRONTAL_NOSE_SHIFT, TURNED_NOSE_SHIFT);

  return fmaxf (by_eyes, fmaxf (aside, tilted));
}
