/* MiniFASNetV2, by Minivision. It gives three logits, of which one is "live".
 */
#include "face/liveness.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "image/colour.h"
#include "model/catalog.h"
#include "model/network.h"

SRCIRLS_LOG_CATEGORY ("srcirlsliveness", "telling live faces from pictures");

enum {
  SIDE = 80,
  N_PIXELS = SIDE * SIDE,
  OVERSAMPLING = 3,
  N_CLASSES = 3,
  LIVE = 1,
  LEVEL_STEP = 8,
  N_LEVELS = 256 / LEVEL_STEP,
};

/* The side of what the network sees, in faces. */
#define FRAMING 2.7F

/* In grey levels. Compression leaves less in a picture of one tint. */
#define MIN_COLOUR_SPREAD 4.0

/* A face of these log odds is tested again only after so many seconds. */
#define CLEAR_LOG_ODDS 1.5F
#define RETEST_INTERVAL 3.0

static SrcirlsNetwork *
find_network (const SrcirlsDetector *detector, GError **error)
{
  if (!detector) {
    g_set_error_literal (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "liveness needs a face's surroundings, and the gallery is for cropped "
        "faces");
    return NULL;
  }

  g_autofree gchar *graph =
      srcirls_model_find (SRCIRLS_MODEL_FILE_LIVENESS, error);

  return graph
      ? srcirls_network_get (&(SrcirlsNetworkSpec){ graph, NULL,
            srcirls_detector_get_device (detector), SIDE, SIDE, 0, 255, NULL })
      : NULL;
}

gboolean
srcirls_liveness_prepare (SrcirlsDetector *detector, GError **error)
{
  SrcirlsNetwork *network = find_network (detector, error);

  return network && srcirls_network_prepare (network, error);
}

/* As the network was trained: a square that lies inside the scene, shrunk with
 * little smoothing, since the grain tells. */
static void
cut_out (const SrcirlsLuma *luma, SrcirlsBox face, guint8 *rgb)
{
  SrcirlsBox bounds = srcirls_luma_bounds (luma);
  gfloat side = MIN (FRAMING * sqrtf (srcirls_box_area (face)),
      MIN (bounds.width, bounds.height));
  SrcirlsBox square =
      srcirls_box_around (srcirls_box_centre (face), side, side);
  gint fine_side = OVERSAMPLING * SIDE;
  gfloat step = side / (gfloat) fine_side;
  g_autofree guint8 *fine = srcirls_luma_sample_rgb (luma,
      srcirls_affine_scaling (step, step,
          CLAMP (square.x, 0, bounds.width - side),
          CLAMP (square.y, 0, bounds.height - side)),
      fine_side, fine_side);

  for (gsize i = 0; i < N_PIXELS; i++) {
    gsize row = i / SIDE * OVERSAMPLING + OVERSAMPLING / 2;
    gsize column = i % SIDE * OVERSAMPLING + OVERSAMPLING / 2;

    memcpy (rgb + 3 * i, fine + 3 * (row * fine_side + column), 3);
  }
}

/* How much colours differ among pixels of one brightness. In a grey or a tinted
 * picture, brightness decides the colour. */
static gdouble
colour_spread (const guint8 *rgb)
{
  struct {
    gdouble count, red, blue;
  } levels[N_LEVELS] = { 0 };
  gdouble squares = 0;

  for (const guint8 *pixel = rgb; pixel < rgb + 3 * (gsize) N_PIXELS;
       pixel += 3) {
    gint level = (pixel[0] + 2 * pixel[1] + pixel[2]) / (4 * LEVEL_STEP);
    gint red = pixel[0] - pixel[1], blue = pixel[2] - pixel[1];

    levels[level].count++;
    levels[level].red += red;
    levels[level].blue += blue;
    squares += red * red + blue * blue;
  }
  for (gsize i = 0; i < N_LEVELS; i++)
    squares -=
        (levels[i].red * levels[i].red + levels[i].blue * levels[i].blue) /
        MAX (levels[i].count, 1);
  return sqrt (MAX (squares, 0) / N_PIXELS);
}

static gboolean
run_network (const SrcirlsDetector *detector, const guint8 *rgb,
    gfloat *log_odds, GError **error)
{
  SrcirlsNetwork *network = find_network (detector, error);
  SrcirlsSession *session =
      network ? srcirls_network_borrow (network, error) : NULL;

  if (!session)
    return FALSE;

  const gfloat *logits =
      srcirls_session_run_bgr (session, rgb, SIDE, SIDE, error)
      ? srcirls_session_output (session, NULL, N_CLASSES, error)
      : NULL;

  if (logits)
    *log_odds = -logf (expf (logits[LIVE - 1] - logits[LIVE]) +
        expf (logits[LIVE + 1] - logits[LIVE]));
  srcirls_network_give_back (network, session);
  return logits != NULL;
}

gboolean
srcirls_liveness_test (SrcirlsLivenessRecord *record, SrcirlsDetector *detector,
    const SrcirlsLuma *luma, const SrcirlsDetection *face, gdouble now,
    GError **error)
{
  guint8 rgb[3 * N_PIXELS];
  gfloat log_odds;

  if (record->tested && record->log_odds >= CLEAR_LOG_ODDS &&
      now - record->tested_at < RETEST_INTERVAL)
    return TRUE;
  cut_out (luma, face->box, rgb);

  gdouble spread = colour_spread (rgb);

  if (spread < MIN_COLOUR_SPREAD) {
    GST_DEBUG ("the face at %.0f,%.0f has no colour: its spread is %.1f",
        face->box.x, face->box.y, spread);
    *record = (SrcirlsLivenessRecord){ .verdict = SRCIRLS_LIVENESS_NO_COLOUR };
    return TRUE;
  }
  if (!run_network (detector, rgb, &log_odds, error))
    return FALSE;

  /* Earlier failures count, or a print could be waved about until it passed. */
  record->log_odds =
      record->tested ? (record->log_odds + log_odds) / 2 : log_odds;
  record->verdict = record->log_odds > 0 ? SRCIRLS_LIVENESS_ACCEPTED
                                         : SRCIRLS_LIVENESS_REJECTED;
  record->tested = TRUE;
  record->tested_at = now;
  GST_DEBUG ("the face at %.0f,%.0f has log odds of %.1f to be live, and %.1f "
             "with its earlier ones; its colour spread is %.1f",
      face->box.x, face->box.y, log_odds, record->log_odds, spread);
  return TRUE;
}

void
srcirls_liveness_doubt (SrcirlsLivenessRecord *record)
{
  record->log_odds = MIN (record->log_odds, 0);
}
