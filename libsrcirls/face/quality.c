#include "face/quality.h"

#include <math.h>

#include "face/pose.h"
#include "face/sharpness.h"
#include "model/crop.h"

/* The least quality of each grade. */
static const gfloat least_qualities[] = {
  [SRCIRLS_GRADE_WEAK] = 0.5F,
  [SRCIRLS_GRADE_FAIR] = 0.9F,
  [SRCIRLS_GRADE_GOOD] = 1,
  [SRCIRLS_GRADE_CLEAR] = 1.08F,
};

/* A profile matches its own person so much less than a frontal view does. */
#define LOSS_IN_PROFILE 0.35F

/* Turned faces resemble each other, so past this turn a view is less than good
 * however well it is rated, and falls at this rate. */
#define MOST_GOOD_TURN 0.28F
#define QUALITY_PER_TURN 0.2F

/* The same holds for blurred faces. */
#define LEAST_GOOD_SHARPNESS 0.25F
#define QUALITY_PER_SHARPNESS 2.0F

/* Under this, video coding may have smeared a face into someone else's. */
#define LEAST_CLEAR_SHARPNESS 0.29F

#define LEAST_GOOD_WIDTH 32
#define LEAST_FAIR_CONFIDENCE 0.75F
#define LEAST_CLEAR_CONFIDENCE 0.85F

/* These only choose the word for a view that is poor. */
#define OVEREXPOSED_SHARE 0.2F
#define DARK_BRIGHTNESS 0.16F
#define SMALL_WIDTH 48
#define SOFT_SHARPNESS 0.35F
#define SMEARED 0.5F

/* What is known of a view beside the model's rating. */
typedef struct {
  gfloat confidence, width, turn, sharpness;
  gboolean covered;
} Signs;

SrcirlsGrade
srcirls_grade_of (gfloat quality)
{
  SrcirlsGrade grade = SRCIRLS_GRADE_CLEAR;

  while (grade > SRCIRLS_GRADE_USELESS && quality < least_qualities[grade])
    grade--;
  return grade;
}

/* A quality in the middle of @grade, or near the top of the wide weak one. */
static gfloat
within (SrcirlsGrade grade)
{
  return least_qualities[grade + 1] - 0.055F;
}

static gfloat
ceiling (const Signs *signs)
{
  gfloat most = G_MAXFLOAT;

  if (signs->confidence < LEAST_FAIR_CONFIDENCE)
    most = within (SRCIRLS_GRADE_WEAK);
  else if (signs->covered || signs->width < LEAST_GOOD_WIDTH)
    most = within (SRCIRLS_GRADE_FAIR);
  else if (signs->confidence < LEAST_CLEAR_CONFIDENCE ||
      signs->sharpness < LEAST_CLEAR_SHARPNESS)
    most = within (SRCIRLS_GRADE_GOOD);
  if (signs->turn > MOST_GOOD_TURN)
    most = fminf (most, 1 - QUALITY_PER_TURN * (signs->turn - MOST_GOOD_TURN));
  if (signs->sharpness < LEAST_GOOD_SHARPNESS)
    most = fminf (most,
        1 - QUALITY_PER_SHARPNESS * (LEAST_GOOD_SHARPNESS - signs->sharpness));
  return most;
}

static SrcirlsReason
find_weakness (const Signs *signs, const SrcirlsImage *aligned)
{
  gfloat cues[SRCIRLS_N_CUES];

  if (signs->width < LEAST_GOOD_WIDTH)
    return SRCIRLS_REASON_SMALL;
  if (!aligned)
    return SRCIRLS_REASON_UNCLEAR;
  srcirls_measure_cues (aligned, cues);
  if (signs->covered)
    return SRCIRLS_REASON_COVERED;
  if (cues[SRCIRLS_CUE_CLIPPED] > OVEREXPOSED_SHARE)
    return SRCIRLS_REASON_OVEREXPOSED;
  if (cues[SRCIRLS_CUE_BRIGHTNESS] < DARK_BRIGHTNESS)
    return SRCIRLS_REASON_DARK;
  if (signs->turn > MOST_GOOD_TURN)
    return SRCIRLS_REASON_TURNED;
  if (signs->width < SMALL_WIDTH)
    return SRCIRLS_REASON_SMALL;
  if (signs->sharpness < SOFT_SHARPNESS || cues[SRCIRLS_CUE_SMEAR] > SMEARED)
    return SRCIRLS_REASON_BLURRED;
  return SRCIRLS_REASON_UNCLEAR;
}

gfloat
srcirls_estimate_quality (const SrcirlsDetection *face,
    const SrcirlsImage *crop, const SrcirlsQuality *rating,
    SrcirlsReason *weakness)
{
  const SrcirlsImage *aligned =
      crop && srcirls_crop_is_aligned (crop->width, crop->height) ? crop : NULL;
  const Signs signs = {
    .confidence = face->confidence,
    .width = face->has_landmarks ? face->box.width : G_MAXFLOAT,
    .turn = srcirls_face_turn (face),
    .sharpness = aligned ? srcirls_sharpness (aligned) : G_MAXFLOAT,
    .covered = rating && rating->covered,
  };
  gfloat rated = rating ? rating->strength : SRCIRLS_USUAL_QUALITY;

  *weakness = find_weakness (&signs, aligned);
  return fminf (rated * (1 - LOSS_IN_PROFILE * signs.turn), ceiling (&signs));
}
