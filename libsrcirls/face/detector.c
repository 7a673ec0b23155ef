#include "face/detector.h"

#include <math.h>

#include "base/limits.h"
#include "base/processors.h"
#include "model/catalog.h"
#include "model/yunet.h"

/* A scan sees a face coarsely and only proposes it; a close look decides. */
#define MIN_CONFIDENCE 0.35F
#define MIN_CAREFUL_CONFIDENCE 0.2F

/* Two boxes are one face if they share this much of the smaller one. */
#define SAME_FACE_SHARE 0.6F

#define WINDOW_SIDE SRCIRLS_DETECTOR_WINDOW_SIDE

/* How far a face may be from where a close look expects it. */
#define WINDOW_MIN_OVERLAP 0.25F

#define WIDE_WINDOW_SIDE 128

/* Mean grey levels that a darker face, or scene, is raised to. */
#define FACE_BRIGHTNESS 120
#define SCENE_BRIGHTNESS 50
#define MAX_GAIN 5

struct _SrcirlsDetector {
  SrcirlsYunet *network;
  gchar *device;
};

/* One run of the network. */
typedef struct {
  gint width, height;
  SrcirlsAffine input_to_scene;
  gint margin; /* around a face in the middle; 0 for a scene */
  gfloat min_confidence;
  gfloat roll; /* of input_to_scene */
} Look;

SrcirlsDetector *
srcirls_detector_open (const gchar *device, GError **error)
{
  g_autofree gchar *path =
      srcirls_model_find (SRCIRLS_MODEL_FILE_DETECTOR, error);
  SrcirlsYunet *network =
      path ? srcirls_yunet_load (path, srcirls_vector_lanes (), error) : NULL;

  if (!network)
    return NULL;

  SrcirlsDetector *detector = g_atomic_rc_box_new (SrcirlsDetector);

  *detector = (SrcirlsDetector){ network, g_strdup (device) };
  return detector;
}

SrcirlsDetector *
srcirls_detector_ref (SrcirlsDetector *detector)
{
  return g_atomic_rc_box_acquire (detector);
}

static void
detector_clear (gpointer data)
{
  SrcirlsDetector *detector = data;

  srcirls_yunet_free (detector->network);
  g_free (detector->device);
}

void
srcirls_detector_unref (SrcirlsDetector *detector)
{
  g_atomic_rc_box_release_full (detector, detector_clear);
}

const gchar *
srcirls_detector_get_device (const SrcirlsDetector *detector)
{
  return detector->device;
}

GArray *
srcirls_detections_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SrcirlsDetection));
}

gint
srcirls_detection_compare (gconstpointer first, gconstpointer second)
{
  const SrcirlsDetection *a = first, *b = second;

  return (a->confidence < b->confidence) - (a->confidence > b->confidence);
}

gboolean
srcirls_is_same_face (SrcirlsBox a, SrcirlsBox b)
{
  return srcirls_box_area (srcirls_box_intersect (a, b)) >
      SAME_FACE_SHARE * MIN (srcirls_box_area (a), srcirls_box_area (b));
}

void
srcirls_detections_thin (GArray *faces)
{
  SrcirlsDetection *all = (SrcirlsDetection *) faces->data;
  guint n_kept = 0;

  g_array_sort (faces, srcirls_detection_compare);
  for (guint i = 0; i < faces->len && n_kept < SRCIRLS_MAX_FRAME_FACES; i++) {
    guint twin = 0;

    while (twin < n_kept && !srcirls_is_same_face (all[twin].box, all[i].box))
      twin++;
    if (twin == n_kept)
      all[n_kept++] = all[i];
  }
  g_array_set_size (faces, n_kept);
}

static SrcirlsDetection
decode_cell (const SrcirlsYunetCell *cell, const Look *look)
{
  gfloat side = (gfloat) cell->side;
  SrcirlsAffine cell_to_scene = srcirls_affine_then (
      srcirls_affine_scaling (
          side, side, (gfloat) cell->column * side, (gfloat) cell->row * side),
      look->input_to_scene);
  gfloat scene_side = hypotf (cell_to_scene.xx, cell_to_scene.yx);
  SrcirlsDetection face = {
    .box =
        srcirls_box_around (srcirls_affine_apply (cell_to_scene, cell->centre),
            scene_side * expf (cell->log_width),
            scene_side * expf (cell->log_height)),
    .confidence = cell->confidence,
    .has_landmarks = TRUE,
    .roll = look->roll,
  };

  static const gsize opposite[] = { 1, 0, 2, 4, 3 };
  gboolean mirrored =
      cell_to_scene.xx * cell_to_scene.yy < cell_to_scene.xy * cell_to_scene.yx;

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++)
    face.landmarks[mirrored ? opposite[i] : i] =
        srcirls_affine_apply (cell_to_scene, cell->landmarks[i]);
  return face;
}

/* The network is less sure of a dark face, and places its landmarks worse. The
 * gain burns nothing out inside @margin, since that may be the one lit face. */
static void
brighten (SrcirlsImage *input, gint margin)
{
  guint8 *pixels = input->pixels;
  guint8 brightest = 1;
  gsize sum = 1, count = 0;

  for (gsize y = margin; y < (gsize) input->height - margin; y += 4) {
    for (gsize x = margin; x < (gsize) input->width - margin; x++, count++) {
      sum += pixels[y * input->width + x];
      brightest = MAX (brightest, pixels[y * input->width + x]);
    }
  }

  gsize brightness = margin ? FACE_BRIGHTNESS : SCENE_BRIGHTNESS;
  guint16 sixteenths = MIN (16 * count * brightness / sum, 16 * MAX_GAIN);

  sixteenths = MIN (sixteenths, 16 * 255 / brightest);
  for (gsize i = 0, n = (gsize) input->width * input->height;
       sixteenths > 16 && i < n; i++) {
    guint16 value = (guint16) (pixels[i] * sixteenths) >> 4;

    pixels[i] = MIN (value, 255);
  }
}

/* Appends what every cell sees, so most faces several times. */
static void
detect (const SrcirlsDetector *detector, const SrcirlsLuma *luma,
    const Look *look, GArray *faces)
{
  g_autoptr (SrcirlsImage) input =
      srcirls_image_new (look->width, look->height);

  srcirls_luma_sample (luma, look->input_to_scene, input);
  brighten (input, look->margin);

  g_autoptr (GArray) cells =
      srcirls_yunet_run (detector->network, input, look->min_confidence);

  for (guint i = 0; i < cells->len; i++) {
    SrcirlsDetection face =
        decode_cell (&g_array_index (cells, SrcirlsYunetCell, i), look);

    g_array_append_val (faces, face);
  }
}

static gint
input_side (gfloat length)
{
  return MAX ((gint) ceilf (length / SRCIRLS_YUNET_STEP), 2) *
      SRCIRLS_YUNET_STEP;
}

gboolean
srcirls_detector_scan (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat shrink, gfloat roll, SrcirlsSearch search,
    GArray *faces, GError **error)
{
  gboolean small = MAX (area.width, area.height) / shrink <= WINDOW_SIDE;
  Look look = {
    .width = small ? WINDOW_SIDE : input_side (area.width / shrink),
    .height = small ? WINDOW_SIDE : input_side (area.height / shrink),
    /* On the grid of shrunken pixels, so that none needs interpolating. */
    .input_to_scene = srcirls_affine_scaling (shrink, shrink,
        floorf (area.x / shrink) * shrink, floorf (area.y / shrink) * shrink),
    .min_confidence = search == SRCIRLS_SEARCH_CAREFUL ? MIN_CAREFUL_CONFIDENCE
                                                       : MIN_CONFIDENCE,
  };

  if (roll != 0) {
    look.roll = roll;
    look.input_to_scene = srcirls_affine_turning (shrink, roll,
        (SrcirlsPoint){ (gfloat) look.width / 2, (gfloat) look.height / 2 },
        srcirls_box_centre (area));
  }
  detect (detector, luma, &look, faces);
  return TRUE;
}

static void
blend_point (SrcirlsPoint *mean, SrcirlsPoint point, gfloat share)
{
  mean->x += share * (point.x - mean->x);
  mean->y += share * (point.y - mean->y);
}

/* Several cells see each face, and their mean is steadier than the best one. */
static void
average_with_twins (SrcirlsDetection *face, const GArray *faces)
{
  SrcirlsBox best = face->box;
  gfloat total = 0;

  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *twin = &g_array_index (faces, SrcirlsDetection, i);

    if (srcirls_box_overlap (best, twin->box) < SAME_FACE_SHARE)
      continue;
    total += twin->confidence;
    face->confidence = MAX (face->confidence, twin->confidence);

    gfloat share = twin->confidence / total;

    face->box.x += share * (twin->box.x - face->box.x);
    face->box.y += share * (twin->box.y - face->box.y);
    face->box.width += share * (twin->box.width - face->box.width);
    face->box.height += share * (twin->box.height - face->box.height);
    for (gsize j = 0; j < SRCIRLS_N_LANDMARKS; j++)
      blend_point (&face->landmarks[j], twin->landmarks[j], share);
  }
}

gboolean
srcirls_detector_look (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox expected, SrcirlsWindow window, SrcirlsDetection *face,
    GError **error)
{
  gfloat shrink =
      MAX (expected.width, 0.75F * expected.height) / window.face_width;
  gint side = window.wide ? WIDE_WINDOW_SIDE : WINDOW_SIDE;
  gfloat middle = (gfloat) side / 2;
  SrcirlsAffine mirror = srcirls_affine_scaling (
      window.mirrored ? -1 : 1, 1, window.mirrored ? (gfloat) side : 0, 0);
  g_autoptr (GArray) faces = srcirls_detections_new ();
  Look look = {
    .width = side,
    .height = side,
    .input_to_scene = srcirls_affine_then (mirror,
        srcirls_affine_turning (shrink, window.roll,
            (SrcirlsPoint){ middle, middle }, srcirls_box_centre (expected))),
    .margin = side / 2 - WINDOW_SIDE / 4,
    .min_confidence = MIN_CONFIDENCE,
    .roll = window.roll,
  };
  gfloat best_fit = 0;

  detect (detector, luma, &look, faces);
  *face = (SrcirlsDetection){ .box = expected, .roll = window.roll };
  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *found = &g_array_index (faces, SrcirlsDetection, i);
    gfloat overlap = srcirls_box_overlap (found->box, expected);

    if (overlap >= WINDOW_MIN_OVERLAP && overlap > best_fit) {
      best_fit = overlap;
      *face = *found;
    }
  }
  average_with_twins (face, faces);
  return TRUE;
}
