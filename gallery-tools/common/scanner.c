#include "gallery-tools/common/scanner.h"

#include "base/error.h"
#include "enrolment/footage.h"
#include "enrolment/still.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/walk.h"
#include "gallery-tools/photo/photo.h"
#include "input/clip.h"

/* The side of what is searched for a tagged face, in sides of its region. */
#define SURROUNDINGS 2.5F

gboolean
srcirls_scanner_try (const SrcirlsScanner *scanner, GError **error)
{
  guint8 pixels[] = { 0, G_MAXUINT8 };
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 2, 1, pixels });

  g_autoptr (GArray) sightings = srcirls_still_sightings (
      NULL, scanner->projection, (SrcirlsStillOptions){ 0 }, &luma, error);
  return sightings != NULL;
}

static GstClockTime
time_limit (
    const SrcirlsScanner *scanner, const gchar *input, SrcirlsClip *clip)
{
  if (scanner->seconds > 0)
    return (GstClockTime) (MIN (scanner->seconds, G_MAXINT) * GST_SECOND);
  if (srcirls_location_is_stream (input) &&
      !GST_CLOCK_TIME_IS_VALID (srcirls_clip_get_info (clip)->duration))
    return SRCIRLS_DEFAULT_LIVE_SECONDS * GST_SECOND;
  return GST_CLOCK_TIME_NONE;
}

/* Takes over @sightings, which may be NULL. */
static GArray *
refuse_colourless (const gchar *input, GArray *sightings, GError **error)
{
  if (!sightings || !srcirls_sightings_lack_colour (sightings))
    return sightings;
  g_array_unref (sightings);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
      "%s: " SRCIRLS_LIVENESS_NEEDS_COLOUR, input);
  return NULL;
}

static GArray *
scan_clip (const SrcirlsScanner *scanner, const gchar *input,
    SrcirlsLuma *geometry, gdouble *progress, GError **error)
{
  g_autoptr (SrcirlsClip) clip = srcirls_clip_open (input, NULL, error);
  const SrcirlsClipFrame *frame = clip ? srcirls_clip_read (clip, error) : NULL;

  if (!frame)
    return NULL;

  g_autoptr (SrcirlsFootage) footage = srcirls_footage_new (scanner->detector,
      scanner->projection, scanner->recogniser, &scanner->search);
  g_autoptr (GError) failure = NULL;
  GstClockTime limit = time_limit (scanner, input, clip);
  GstClockTime length = MIN (limit, srcirls_clip_get_info (clip)->duration);
  GstClockTime first = frame->time;

  for (; frame; frame = srcirls_clip_read (clip, &failure)) {
    GstClockTime time = frame->time, elapsed = time - first;

    if (elapsed >= limit)
      break;

    gdouble share = (gdouble) MIN (elapsed, length) / (gdouble) length;
    srcirls_progress_advance (share - *progress);
    *progress = share;
    SrcirlsFrame next = { .luma = &frame->luma,
      .time = time,
      .still = GST_CLOCK_TIME_IS_VALID (frame->duration) &&
          frame->duration >= SRCIRLS_STILL_INTERVAL };
    if (!srcirls_footage_feed (footage, &next, error))
      return NULL;
  }
  if (failure) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }
  *geometry = srcirls_footage_get_geometry (footage);
  return refuse_colourless (input, srcirls_footage_finish (footage), error);
}

static GArray *
scan_photo (const SrcirlsScanner *scanner, const gchar *input,
    const SrcirlsPhoto *photo, SrcirlsLuma *geometry, GError **error)
{
  *geometry = photo->luma;
  GArray *sightings =
      srcirls_still_sightings (scanner->detector, scanner->projection,
          (SrcirlsStillOptions){
              scanner->search.min_face, scanner->search.liveness },
          geometry, error);
  if (!sightings)
    g_prefix_error (error, "%s: ", input);
  return refuse_colourless (input, sightings, error);
}

static gboolean
is_gif (const gchar *path)
{
  g_autofree gchar *type = srcirls_sniff_type (path, NULL);

  return g_strcmp0 (type, "image/gif") == 0;
}

static GArray *
scan_any (const SrcirlsScanner *scanner, const gchar *input,
    SrcirlsLuma *geometry, gdouble *progress, GError **error)
{
  if (srcirls_location_is_stream (input))
    return scan_clip (scanner, input, geometry, progress, error);

  g_autoptr (GError) failure = NULL;
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (input, &failure);
  if (!photo) {
    if (g_error_matches (failure, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID) &&
        (srcirls_is_video_file (input) || is_gif (input)))
      return scan_clip (scanner, input, geometry, progress, error);
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }
  return scan_photo (scanner, input, photo, geometry, error);
}

GArray *
srcirls_scan (const SrcirlsScanner *scanner, const gchar *input,
    SrcirlsLuma *geometry, GError **error)
{
  SrcirlsLuma unwanted;
  gdouble progress = 0;
  GArray *sightings = scan_any (
      scanner, input, geometry ? geometry : &unwanted, &progress, error);

  srcirls_progress_advance (1 - progress);
  return sightings;
}

GArray *
srcirls_scan_picture (const SrcirlsScanner *scanner, const gchar *name,
    GBytes *picture, gint64 max_pixels, GError **error)
{
  g_autoptr (SrcirlsPhoto) photo =
      srcirls_photo_decode (name, picture, max_pixels, error);
  SrcirlsLuma unwanted;

  return photo ? scan_photo (scanner, name, photo, &unwanted, error) : NULL;
}

/* Leaves only the sighting that fits @region best, if its centre lies there. */
static void
keep_face_in (GArray *sightings, const SrcirlsLuma *scene, SrcirlsBox region)
{
  guint best = sightings->len;
  gfloat most = 0;

  for (guint i = 0; i < sightings->len; i++) {
    SrcirlsBox box = srcirls_luma_box_to_stored (scene,
        srcirls_sighting_best (&g_array_index (sightings, SrcirlsSighting, i))
            ->detection.box);

    if (srcirls_box_contains (region, srcirls_box_centre (box)) &&
        srcirls_box_overlap (region, box) > most) {
      most = srcirls_box_overlap (region, box);
      best = i;
    }
  }
  for (guint i = sightings->len; i-- > 0;) {
    if (i != best)
      g_array_remove_index (sightings, i);
  }
}

/* Only the region's surroundings are searched. That is quicker, and finds a
 * small face in a large group. */
GArray *
srcirls_scan_region (const SrcirlsScanner *scanner, const gchar *path,
    SrcirlsBox region, GError **error)
{
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (path, error);

  srcirls_progress_advance (1);
  if (!photo)
    return NULL;

  SrcirlsBox whole = srcirls_luma_bounds (&photo->luma);
  SrcirlsBox box = srcirls_affine_apply_box (
      srcirls_affine_scaling (whole.width, whole.height, 0, 0), region);
  gfloat side = SURROUNDINGS * MAX (box.width, box.height);
  GstVideoRectangle part = srcirls_box_round (srcirls_box_intersect (
      whole, srcirls_box_around (srcirls_box_centre (box), side, side)));

  if (part.w < 1 || part.h < 1)
    return srcirls_sightings_new ();

  SrcirlsPhoto cut = { .luma = srcirls_photo_cut (photo, part) };
  SrcirlsLuma scene;
  GArray *sightings = scan_photo (scanner, path, &cut, &scene, error);

  box.x -= (gfloat) part.x;
  box.y -= (gfloat) part.y;
  if (sightings)
    keep_face_in (sightings, &scene, box);
  return sightings;
}

gboolean
srcirls_is_other_file (const gchar *path, const GError *error)
{
  return g_error_matches (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID) &&
      !srcirls_is_named_as_media (path);
}
