#include "track/scenery.h"

#include <math.h>

#include "base/limits.h"

/* A face of this share of the scene's shorter side is its subject. */
#define SUBJECT_HEIGHT 0.28F

#define MAX_BACKGROUND_SIDE 960
#define THUMBNAIL_SIDE 64

/* How many of a thumbnail's pixels noise or motion changes: from one frame to
 * the next, and in a second. An encoder that refines a photo changes fewer. */
#define LEAST_CHANGE_A_FRAME 8
#define LEAST_CHANGE_A_SECOND 64

/* An encoder can repeat a camera's frame for a moment. A picture is taken for a
 * photo after these seconds; or at once if so much is flat that it was drawn.
 */
#define FROZEN_TIME 0.75
#define FLAT_SHARE 0.6

/* Rest is counted in checks, a second apart, at which the picture changed and
 * the face did not. A face in a picture that began frozen needs only a few. */
#define CHECK_INTERVAL 1.0
#define SHORT_REST 5

/* Patches of one picture differ by less; of two, by more. In between, something
 * may be passing in front. */
#define SAME_PICTURE 0.15F
#define OTHER_PICTURE 0.5F

/* In face widths: by the patch, which is exact, and by the detector. Once a
 * face has rested some seconds, a shadow must not pass for a stir. */
#define LEAST_STIR 0.01F
#define LEAST_STIR_IF_PROVED 0.04F
#define PROOF_TIME 3.0
#define LEAST_MOVE 0.25F

/* A face that speaks or blinks changes this much, and this unevenly. */
#define LEAST_EXPRESSION 0.012F
#define EXPRESSION_UNEVENNESS 4.5F

void
srcirls_scenery_reset (SrcirlsScenery *self)
{
  srcirls_image_free (self->background);
  srcirls_image_free (self->thumbnail);
  g_clear_pointer (&self->places, g_array_unref);
  *self = (SrcirlsScenery){ 0 };
}

/* Returns how many pixels have changed since the last check. */
static guint
check (SrcirlsScenery *self, const SrcirlsLuma *luma, gdouble now)
{
  g_autoptr (SrcirlsImage) before = self->thumbnail;
  guint n_changed = 0, area = THUMBNAIL_SIDE * THUMBNAIL_SIDE;

  self->thumbnail = srcirls_luma_resize (luma, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  self->checked_at = now;
  for (guint i = 0; before && i < area; i++)
    n_changed += before->pixels[i] != self->thumbnail->pixels[i];
  return n_changed;
}

static gboolean
is_flat (const SrcirlsImage *thumbnail)
{
  gint n_equal = 0, area = THUMBNAIL_SIDE * THUMBNAIL_SIDE;

  for (gint i = 1; i < area; i++)
    n_equal += thumbnail->pixels[i] == thumbnail->pixels[i - 1];
  return n_equal >= FLAT_SHARE * area;
}

SrcirlsImage *
srcirls_scenery_copy_background (const SrcirlsLuma *first)
{
  gint shrink =
      (MAX (first->width, first->height) - 1) / MAX_BACKGROUND_SIDE + 1;

  return srcirls_luma_resize (
      first, MAX (first->width / shrink, 1), MAX (first->height / shrink, 1));
}

gboolean
srcirls_scenery_step (SrcirlsScenery *self, const SrcirlsLuma *luma,
    const SrcirlsImage *opening, gdouble now)
{
  if (self->n_frames++ == 0) {
    SrcirlsLuma first = opening ? srcirls_luma_from_image (opening) : *luma;

    self->background = srcirls_scenery_copy_background (&first);
    self->places = g_array_new (FALSE, FALSE, sizeof (SrcirlsFirstPlace));
    check (self, luma, now);
    return FALSE;
  }

  gboolean waited = now - self->checked_at >= FROZEN_TIME;

  if (self->classified || (self->n_frames > 2 && !waited))
    return FALSE;

  gboolean changed = check (self, luma, now) >= LEAST_CHANGE_A_FRAME;

  self->frozen = !changed && (waited || is_flat (self->thumbnail));
  self->classified = changed || self->frozen;
  return self->frozen;
}

static gboolean
is_in_background (const SrcirlsScenery *self, const SrcirlsFirstPlace *place,
    const SrcirlsLuma *luma)
{
  SrcirlsLuma background = srcirls_luma_from_image (self->background);
  SrcirlsAffine shrinking =
      srcirls_affine_scaling ((gfloat) background.width / (gfloat) luma->width,
          (gfloat) background.height / (gfloat) luma->height, 0, 0);
  SrcirlsPatch behind;

  srcirls_patch_take (
      &behind, &background, srcirls_affine_apply_box (shrinking, place->box));
  return srcirls_patch_change (&behind, &place->patch) < SAME_PICTURE;
}

static gfloat
widths_apart (SrcirlsBox a, SrcirlsBox b)
{
  SrcirlsPoint from = srcirls_box_centre (a), to = srcirls_box_centre (b);

  return hypotf (to.x - from.x, to.y - from.y) / a.width;
}

static gboolean
is_at_rest (const SrcirlsFirstPlace *place, const SrcirlsLuma *luma,
    SrcirlsBox detected)
{
  SrcirlsPatch patch = place->patch;
  SrcirlsBox box = place->box;

  if (widths_apart (box, detected) > LEAST_MOVE)
    return FALSE;

  gfloat change = srcirls_patch_follow (&patch, luma, &box);
  gfloat shift = widths_apart (place->box, box);

  if (change >= SAME_PICTURE)
    return change < OTHER_PICTURE;
  if (place->proved)
    return shift < LEAST_STIR_IF_PROVED;
  return shift < LEAST_STIR &&
      (change < LEAST_EXPRESSION ||
          srcirls_patch_unevenness (&patch, &place->patch) <
              EXPRESSION_UNEVENNESS);
}

/* A portrait that comes out from behind someone is still partly hidden, so it
 * is known by its place. */
static SrcirlsFirstPlace
find_place (const SrcirlsScenery *self, const SrcirlsLuma *luma, SrcirlsBox box,
    gdouble now)
{
  SrcirlsFirstPlace place = {
    .box = box, .seen_at = now, .at_rest_since = self->n_changes
  };

  for (guint i = 0; i < self->places->len; i++)
    if (is_at_rest (
            &g_array_index (self->places, SrcirlsFirstPlace, i), luma, box))
      return g_array_index (self->places, SrcirlsFirstPlace, i);
  srcirls_patch_take (&place.patch, luma, box);
  place.in_background = is_in_background (self, &place, luma);
  return place;
}

static void
count_rest (SrcirlsScenery *self, SrcirlsFirstPlace *place,
    const SrcirlsLuma *luma, gdouble now)
{
  if (now - self->checked_at >= CHECK_INTERVAL)
    self->n_changes += check (self, luma, now) >= LEAST_CHANGE_A_SECOND;

  place->rest = self->n_changes - place->at_rest_since;
  if (place->rest >= (place->in_background && !place->stirred
                             ? SHORT_REST
                             : SRCIRLS_SCENERY_REST)) {
    self->frozen = FALSE;
    place->in_background = TRUE;
    place->stirred = FALSE;
  }
}

static gboolean
is_scenery (const SrcirlsScenery *self, const SrcirlsFirstPlace *place)
{
  return place->in_background && !place->stirred && !self->frozen;
}

gboolean
srcirls_scenery_holds (SrcirlsScenery *self, SrcirlsFirstPlace *place,
    const SrcirlsLuma *luma, SrcirlsBox box, gboolean still, gdouble now)
{
  if (box.height >= SUBJECT_HEIGHT * (gfloat) MIN (luma->width, luma->height) &&
      place->box.width == 0)
    return FALSE;
  if (place->box.width == 0)
    *place = find_place (self, luma, box, now);
  if (!is_at_rest (place, luma, box)) {
    place->stirred = TRUE;
    place->at_rest_since = self->n_changes;
    place->rest = 0;
    return FALSE;
  }
  if (!is_scenery (self, place))
    count_rest (self, place, luma, now);
  if (!is_scenery (self, place) || (still && self->n_frames == 1))
    return FALSE;
  if (!place->proved && now - place->seen_at >= PROOF_TIME) {
    place->proved = TRUE;
    if (self->places->len == SRCIRLS_MAX_FRAME_FACES)
      g_array_remove_index (self->places, 0);
    g_array_append_vals (self->places, place, 1);
  }
  return TRUE;
}
