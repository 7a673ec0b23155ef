/* srcirlsoverlay, judged by the pixels that come out. */
#include <stdlib.h>

#include "tests/unit/staging.h"

#define WIDTH 320
#define HEIGHT 240
#define GREY 128
#define FACE ((SrcirlsBox){ 40, 120, 64, 80 })

static GstBuffer *
frame_with (const GstCaps *caps, SrcirlsFace face)
{
  GstBuffer *frame = plain_frame (caps, GREY);

  attach_faces (frame, &face, 1);
  return frame;
}

static GBytes *
pixels_of (GstBuffer *buffer)
{
  gpointer data;
  gsize size;

  gst_buffer_extract_dup (buffer, 0, G_MAXSIZE, &data, &size);
  return g_bytes_new_take (data, size);
}

static GstHarness *
grey_harness (void)
{
  GstHarness *harness = gst_harness_new ("srcirlsoverlay");

  gst_harness_set_src_caps (harness, video_caps ("GRAY8", WIDTH, HEIGHT, ""));
  return harness;
}

static GBytes *
draw (GstHarness *harness, SrcirlsFace face)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (harness->srcpad);
  g_autoptr (GstBuffer) drawn =
      gst_harness_push_and_pull (harness, frame_with (caps, face));

  return pixels_of (drawn);
}

/* The least box round all that is no longer grey, in a GRAY8 picture. */
static SrcirlsBox
painted_area (GBytes *picture, gsize width)
{
  gsize size;
  const guint8 *pixels = g_bytes_get_data (picture, &size);
  SrcirlsBox area = { 0 };

  for (gsize i = 0; i < size; i++) {
    gsize row = i / width;
    SrcirlsBox pixel = { (gfloat) (i % width), (gfloat) row, 1, 1 };

    if (pixels[i] != GREY)
      area = area.width > 0 ? srcirls_box_union (area, pixel) : pixel;
  }
  return area;
}

static guint
count_far_apart (GBytes *a, GBytes *b, gint tolerance)
{
  const guint8 *first = g_bytes_get_data (a, NULL);
  const guint8 *second = g_bytes_get_data (b, NULL);
  guint count = 0;

  g_assert_cmpuint (g_bytes_get_size (a), ==, g_bytes_get_size (b));
  for (gsize i = 0; i < g_bytes_get_size (a); i++)
    count += abs (first[i] - second[i]) > tolerance;
  return count;
}

/* Converts a grey frame to @format, draws on it, and converts it to @result. */
static GBytes *
draw_by_way_of (const gchar *format, const gchar *result)
{
  g_autoptr (GstCaps) caps = video_caps ("RGB", WIDTH, HEIGHT, "");
  g_autoptr (GstBuffer) frame = frame_with (caps, known_face (1, "Ada", FACE));
  g_autofree gchar *line = g_strdup_printf (
      "videoconvert ! video/x-raw,format=%s ! srcirlsoverlay ! "
      "videoconvert chroma-mode=none ! capsfilter caps=video/x-raw,format=%s",
      format, result);
  g_autoptr (GstSample) sample = pass_through (line, caps, frame);

  return pixels_of (gst_sample_get_buffer (sample));
}

/* videoconvert keeps the range between grey and YUV, so each has its own. */
static GBytes *
luma_by_way_of (const gchar *format, gboolean grey)
{
  g_autoptr (GBytes) planes =
      draw_by_way_of (format, grey ? "GRAY8" : "Y444,colorimetry=bt601");

  return g_bytes_new_from_bytes (planes, 0, WIDTH * HEIGHT);
}

static void
check_colour (const gchar *format)
{
  g_autoptr (GBytes) picture = draw_by_way_of (format, "RGBA");
  const guint8 *pixels = g_bytes_get_data (picture, NULL);
  const guint8 *label_margin = pixels + 4 * (112 * WIDTH + 39);
  const guint8 green[] = { 0x3d, 0xdc, 0x84, 0xff };

  for (gsize i = 0; i < sizeof green; i++)
    g_assert_cmpint (abs (label_margin[i] - green[i]), <=, 6);
}

static void
test_formats (void)
{
  static const gchar *const usual[] = { "GRAY8", "I420", "NV12", "YUY2", "UYVY",
    "Y42B", "Y444", "Y41B", "I420_10LE", "P010_10LE", "RGB", "BGRx" };
  g_autoptr (GstElement) overlay =
      gst_object_ref_sink (gst_element_factory_make ("srcirlsoverlay", NULL));
  g_autoptr (GstCaps) caps =
      gst_pad_get_pad_template_caps (overlay->sinkpads->data);
  const GValue *formats =
      gst_structure_get_value (gst_caps_get_structure (caps, 0), "format");

  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++) {
    g_autoptr (GstCaps) one = video_caps (usual[i], WIDTH, HEIGHT, "");

    g_assert_true (gst_caps_is_subset (one, caps));
  }
  for (guint i = 0; i < gst_value_list_get_size (formats); i++) {
    const gchar *format =
        g_value_get_string (gst_value_list_get_value (formats, i));
    gboolean grey = g_str_has_prefix (format, "GRAY");
    g_autoptr (GBytes) luma = luma_by_way_of (format, grey);
    g_autoptr (GBytes) expected = luma_by_way_of ("RGB", grey);

    g_test_message ("%s", format);
    g_assert_cmpuint (count_far_apart (luma, expected, 3), ==, 0);
    if (!grey)
      check_colour (format);
  }
  check_colour ("I420,colorimetry=bt709");
  check_colour ("I420,colorimetry=1:4:0:0");
}

static void
test_statuses_differ_even_in_grey (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  SrcirlsFace face = known_face (1, "unknown", FACE);
  g_autoptr (GBytes) known = draw (harness, face);

  face.status = SRCIRLS_STATUS_UNKNOWN;
  g_autoptr (GBytes) unknown = draw (harness, face);

  face.best = "Ada";
  g_autoptr (GBytes) unknown_near_ada = draw (harness, face);

  face.status = SRCIRLS_STATUS_UNDECIDED;
  g_autoptr (GBytes) undecided = draw (harness, face);

  g_assert_cmpuint (count_far_apart (known, unknown, 50), >, 500);
  g_assert_cmpuint (count_far_apart (undecided, unknown, 50), >, 500);
  /* The nearest person's name shows only once they are known. */
  g_assert_true (g_bytes_equal (unknown, unknown_near_ada));
  g_assert_cmpfloat (
      srcirls_box_overlap (painted_area (undecided, WIDTH), FACE), >, 0.85);
}

static void
test_names_stay_distinct (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  g_autoptr (GHashTable) seen = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autofree gchar *longest = g_strnfill (255, 'n');

  for (gsize i = 0; awkward_names[i]; i++)
    g_assert_true (g_hash_table_add (
        seen, draw (harness, known_face (1, awkward_names[i], FACE))));
  for (gint last = 'a'; last <= 'b'; last++) {
    longest[254] = (gchar) last;
    g_assert_true (
        g_hash_table_add (seen, draw (harness, known_face (1, longest, FACE))));
  }
}

static void
test_labels_stay_in_the_frame (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  g_autoptr (GBytes) middle =
      draw (harness, known_face (1, "Wilhelmina", FACE));
  g_autoptr (GBytes) corner = draw (harness,
      known_face (1, "Wilhelmina", (SrcirlsBox){ WIDTH - 20, 0, 20, 80 }));
  SrcirlsBox whole = painted_area (middle, WIDTH);
  SrcirlsBox moved = painted_area (corner, WIDTH);

  g_assert_cmpfloat_with_epsilon (moved.width, whole.width, 2);
  g_assert_cmpfloat_with_epsilon (moved.height, whole.height, 5);
}

/* Sideways video, once videoflip has obeyed its tag, must look like upright. */
static void
test_orientations (void)
{
  static const struct {
    const gchar *tag;
    SrcirlsBox stored;
    gboolean sideways;
  } cases[] = {
    { "rotate-90", { 120, 216, 80, 64 }, TRUE },
    { "rotate-180", { 216, 40, 64, 80 }, FALSE },
    { "rotate-270", { 40, 40, 80, 64 }, TRUE },
    { "flip-rotate-0", { 216, 120, 64, 80 }, FALSE },
    { "flip-rotate-180", { 40, 40, 64, 80 }, FALSE },
  };
  g_autoptr (GstHarness) plain = grey_harness ();
  g_autoptr (GBytes) upright = draw (plain, known_face (1, "Fergal", FACE));

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GstHarness) harness = gst_harness_new_parse (
        "srcirlsoverlay ! videoflip video-direction=auto");

    gst_harness_set_src_caps (harness,
        cases[i].sideways ? video_caps ("GRAY8", HEIGHT, WIDTH, "")
                          : video_caps ("GRAY8", WIDTH, HEIGHT, ""));
    gst_harness_push_event (harness,
        gst_event_new_tag (
            gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION, cases[i].tag, NULL)));

    g_autoptr (GBytes) turned =
        draw (harness, known_face (1, "Fergal", cases[i].stored));

    g_test_message ("%s", cases[i].tag);
    g_assert_cmpuint (count_far_apart (turned, upright, 110), <, 30);
  }
}

static GstPadProbeReturn
add_face (GstPad *pad, GstPadProbeInfo *info, gpointer face)
{
  info->data = gst_buffer_make_writable (info->data);
  attach_faces (info->data, face, 1);
  return GST_PAD_PROBE_OK;
}

static void
test_already_turned (gconstpointer direction)
{
  SrcirlsFace face = known_face (1, "Fergal", FACE);
  g_autoptr (GstHarness) plain = grey_harness ();
  g_autoptr (GBytes) upright = draw (plain, face);
  g_autofree gchar *line = g_strdup_printf (
      "identity ! ( videoflip video-direction=%s ! queue ) ! tee ! "
      "srcirlsoverlay",
      (const gchar *) direction);
  g_autoptr (GstHarness) harness = gst_harness_new_parse (line);

  gst_harness_add_probe (harness, "srcirlsoverlay", "sink",
      GST_PAD_PROBE_TYPE_BUFFER, add_face, &face, NULL);
  gst_harness_set_src_caps (harness, video_caps ("GRAY8", HEIGHT, WIDTH, ""));
  gst_harness_push_event (harness,
      gst_event_new_tag (
          gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION, "rotate-90", NULL)));

  g_autoptr (GBytes) turned = draw (harness, face);

  g_assert_true (g_bytes_equal (turned, upright));
}

static void
test_pixel_aspect (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  g_autoptr (GBytes) square =
      draw (harness, known_face (1, "Wilhelmina", FACE));

  gst_harness_set_src_caps (harness,
      video_caps ("GRAY8", WIDTH / 2, HEIGHT, ",pixel-aspect-ratio=2/1"));

  g_autoptr (GBytes) squeezed = draw (
      harness, known_face (1, "Wilhelmina", (SrcirlsBox){ 20, 120, 32, 80 }));
  SrcirlsBox wide = painted_area (square, WIDTH);
  SrcirlsBox narrow = painted_area (squeezed, WIDTH / 2);

  g_assert_cmpfloat_with_epsilon (2 * narrow.width, wide.width, 3);
  g_assert_cmpfloat (narrow.height, ==, wide.height);
}

static void
test_padded_rows_and_crop (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  g_autoptr (GstCaps) padded = video_caps ("GRAY8", WIDTH + 64, HEIGHT, "");
  GstBuffer *frame = frame_with (
      padded, known_face (1, "Wilhelmina", (SrcirlsBox){ 280, 20, 20, 80 }));
  GstVideoCropMeta *crop = gst_buffer_add_video_crop_meta (frame);

  gst_buffer_add_video_meta_full (frame, 0, GST_VIDEO_FORMAT_GRAY8, WIDTH,
      HEIGHT, 1, (gsize[GST_VIDEO_MAX_PLANES]){ 0 },
      (gint[GST_VIDEO_MAX_PLANES]){ WIDTH + 64 });
  crop->y = 20;
  crop->width = 300;
  crop->height = 200;

  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (harness, frame);
  g_autoptr (GBytes) pixels = pixels_of (drawn);
  SrcirlsBox area = painted_area (pixels, WIDTH + 64);

  g_assert_cmpfloat (area.y, ==, 20);
  g_assert_cmpfloat (area.x + area.width, ==, 300);
  g_assert_cmpfloat (area.width, >, 60);
}

/* As behind a tee. */
static void
test_shared_pixels (void)
{
  g_autoptr (GstCaps) caps = video_caps ("GRAY8", WIDTH, HEIGHT, "");
  g_autoptr (GstBuffer) frame = frame_with (caps, known_face (1, "Ada", FACE));
  g_autoptr (GstSample) drawn = pass_through ("srcirlsoverlay", caps, frame);
  g_autoptr (GBytes) original = pixels_of (frame);

  g_assert_cmpfloat (painted_area (original, WIDTH).width, ==, 0);
  g_assert_nonnull (gst_buffer_get_custom_meta (
      gst_sample_get_buffer (drawn), SRCIRLS_META_NAME));

  attach_faces (frame, NULL, 0);
  g_autoptr (GstSample) empty = pass_through ("srcirlsoverlay", caps, frame);

  g_assert_true (gst_buffer_peek_memory (gst_sample_get_buffer (empty), 0) ==
      gst_buffer_peek_memory (frame, 0));
}

static gint layouts;

static void
count_layout (GstDebugCategory *category, GstDebugLevel level,
    const gchar *file, const gchar *function, gint line, GObject *object,
    GstDebugMessage *message, gpointer unused)
{
  if (g_str_has_prefix (gst_debug_message_get (message), "laying out"))
    g_atomic_int_inc (&layouts);
  else
    gst_debug_log_default (
        category, level, file, function, line, object, message, NULL);
}

static void
test_text_is_laid_out_once (void)
{
  g_autoptr (GstHarness) harness = grey_harness ();
  SrcirlsFace stranger = { .box = FACE, .status = SRCIRLS_STATUS_UNKNOWN };

  layouts = 0;
  gst_debug_set_threshold_for_name ("srcirlsoverlay", GST_LEVEL_DEBUG);
  for (guint i = 0; i < 100; i++)
    g_bytes_unref (draw (harness,
        known_face (i, awkward_names[i % 3],
            (SrcirlsBox){ (gfloat) i, 50, 20 + (gfloat) i, 80 })));
  g_assert_cmpint (layouts, ==, 3);

  /* But not kept for ever. */
  for (stranger.stranger = 1; stranger.stranger <= 600; stranger.stranger++)
    g_bytes_unref (draw (harness, stranger));
  g_bytes_unref (draw (harness, known_face (1, awkward_names[0], FACE)));
  g_assert_cmpint (layouts, ==, 3 + 600 + 1);

  gst_debug_unset_threshold_for_name ("srcirlsoverlay");
}

static void
test_stress (gconstpointer stress)
{
  g_autoptr (GstElement) overlay =
      gst_object_ref_sink (gst_element_factory_make ("srcirlsoverlay", NULL));

  ((void (*) (GstElement *)) stress) (overlay);
}

int
main (int argc, char **argv)
{
  /* Now, since GStreamer leaks its list of loggers when that changes later. */
  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (count_layout, NULL, NULL);
  staging_init (&argc, &argv);
  g_test_add_func ("/overlay/formats", test_formats);
  g_test_add_func ("/overlay/statuses", test_statuses_differ_even_in_grey);
  g_test_add_func ("/overlay/names", test_names_stay_distinct);
  g_test_add_func ("/overlay/edges", test_labels_stay_in_the_frame);
  g_test_add_func ("/overlay/orientations", test_orientations);
  g_test_add_data_func ("/overlay/already-turned", "auto", test_already_turned);
  g_test_add_data_func ("/overlay/turned-by-hand", "90r", test_already_turned);
  g_test_add_func ("/overlay/pixel-aspect", test_pixel_aspect);
  g_test_add_func ("/overlay/padding-and-crop", test_padded_rows_and_crop);
  g_test_add_func ("/overlay/shared-pixels", test_shared_pixels);
  g_test_add_func ("/overlay/laid-out-once", test_text_is_laid_out_once);
  g_test_add_data_func ("/overlay/restarts", stress_with_restarts, test_stress);
  g_test_add_data_func (
      "/overlay/odd-streams", stress_with_odd_streams, test_stress);
  g_test_add_data_func ("/overlay/seeks-and-properties",
      stress_with_seeks_and_properties, test_stress);
  return staging_run ();
}
