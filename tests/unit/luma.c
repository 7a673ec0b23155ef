/* Reading and sampling pixels, against GStreamer's converter and plain sums. */
#include <math.h>
#include <stdlib.h>

#include "image/artefacts.h"
#include "image/colour.h"

static SrcirlsImage *
noise (gint width, gint height)
{
  SrcirlsImage *image = srcirls_image_new (width, height);

  for (gint i = 0; i < width * height; i++)
    image->pixels[i] = g_test_rand_int_range (0, 256);
  return image;
}

static void
assert_alike (const SrcirlsImage *a, const SrcirlsImage *b, gint tolerance)
{
  g_assert_cmpint (a->width, ==, b->width);
  g_assert_cmpint (a->height, ==, b->height);
  for (gint i = 0; i < a->width * a->height; i++)
    g_assert_cmpint (abs (a->pixels[i] - b->pixels[i]), <=, tolerance);
}

static SrcirlsImage *
whole_scene (SrcirlsLuma luma)
{
  return srcirls_luma_resize (&luma, luma.width, luma.height);
}

/* @image as a frame of @info, with padded rows. Unmapping frees it. An image
 * three times as tall as the frame holds its green, blue and red. */
static GstVideoFrame
frame_of (const SrcirlsImage *image, GstVideoInfo *info)
{
  GstVideoAlignment padding = { .padding_right = 24 };
  GstVideoInfo grey;
  GstVideoFrame from, to;

  /* As RGB, since from GRAY8 the converter would not change the range. */
  gst_video_info_set_format (
      &grey, GST_VIDEO_FORMAT_GBR, info->width, info->height);
  for (gsize plane = 0; plane < 3; plane++) {
    grey.stride[plane] = image->width;
    grey.offset[plane] = plane * info->height % image->height * image->width;
  }
  grey.size = (gsize) image->width * image->height;
  grey.interlace_mode = info->interlace_mode;
  g_assert_true (gst_video_info_align (info, &padding));

  g_autoptr (GstBuffer) source =
      gst_buffer_new_memdup (image->pixels, grey.size);
  g_autoptr (GstBuffer) target =
      gst_buffer_new_allocate (NULL, info->size, NULL);
  GstVideoConverter *converter = gst_video_converter_new (&grey, info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
          GST_TYPE_VIDEO_DITHER_METHOD, GST_VIDEO_DITHER_NONE, NULL));

  g_assert_true (gst_video_frame_map (&from, &grey, source, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&to, info, target, GST_MAP_WRITE));
  gst_video_converter_frame (converter, &from, &to);
  gst_video_converter_free (converter);
  gst_video_frame_unmap (&from);
  return to;
}

static GstVideoInfo
info_of (GstVideoFormat format, const SrcirlsImage *image)
{
  GstVideoInfo info;

  gst_video_info_set_format (&info, format, image->width, image->height);
  return info;
}

static GStrv
format_names (void)
{
  g_autofree gchar *list = g_strdup (SRCIRLS_LUMA_FORMATS);

  return g_strsplit (g_strstrip (g_strdelimit (list, "{}", ' ')), ", ", -1);
}

static void
test_every_format_gives_the_picture (void)
{
  g_auto (GStrv) names = format_names ();
  g_autoptr (SrcirlsImage) image = noise (37, 21);

  for (guint i = 0; names[i]; i++) {
    const gchar *name = names[i];
    GstVideoInfo info = info_of (gst_video_format_from_string (name), image);
    GstVideoFrame frame = frame_of (image, &info);
    SrcirlsLuma luma = srcirls_luma_from_frame (&frame);
    g_autoptr (SrcirlsImage) read = whole_scene (luma);

    gst_video_frame_unmap (&frame);
    g_test_message ("%s", name);
    assert_alike (read, image, 2);
  }
}

/* Ramps, which survive the sharing of colours between pixels. */
static gint
ramp_colour (gint colour, gint x, gint y)
{
  return (gint[]){ 40 + 2 * x, 200 - 2 * y, 60 + x + y }[colour];
}

static void
test_every_format_gives_its_colours (void)
{
  g_auto (GStrv) names = format_names ();
  g_autoptr (SrcirlsImage) planes = srcirls_image_new (71, 3 * 61);

  for (gint i = 0; i < planes->width * planes->height; i++)
    planes->pixels[i] =
        ramp_colour ((i / 71 / 61 + 1) % 3, i % 71, i / 71 % 61);
  for (guint i = 0; names[i]; i++) {
    GstVideoInfo info = info_of (gst_video_format_from_string (names[i]),
        &(SrcirlsImage){ 71, 61, NULL });
    GstVideoFrame frame = frame_of (planes, &info);
    SrcirlsLuma stored = srcirls_luma_from_frame (&frame);
    SrcirlsLuma luma = srcirls_luma_turn (&stored, GST_VIDEO_ORIENTATION_180);
    gint left = g_test_rand_int_range (4, 50),
         top = g_test_rand_int_range (4, 44);
    g_autofree guint8 *rgb = srcirls_luma_sample_rgb (&luma,
        srcirls_affine_scaling (1, 1, (gfloat) left, (gfloat) top), 13, 11);

    gst_video_frame_unmap (&frame);
    g_test_message ("%s", names[i]);
    g_assert_cmpint (srcirls_luma_has_colour (&luma), !=,
        g_str_has_prefix (names[i], "GRAY"));
    for (gint j = 0; srcirls_luma_has_colour (&luma) && j < 3 * 13 * 11; j++)
      g_assert_cmpint (abs (rgb[j] -
                           ramp_colour (j % 3, 70 - left - j / 3 % 13,
                               60 - top - j / 3 / 13)),
          <=, 8);
  }
}

static void
test_interlaced_reads_one_field (void)
{
  g_autoptr (SrcirlsImage) combed = srcirls_image_new (8, 9);
  GstVideoInfo info = info_of (GST_VIDEO_FORMAT_GRAY8, combed);

  for (gint i = 0; i < 8 * 9; i++)
    combed->pixels[i] = i / 8 % 2 ? 0 : 200;
  info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;

  GstVideoFrame frame = frame_of (combed, &info);
  g_autoptr (SrcirlsImage) read =
      whole_scene (srcirls_luma_from_frame (&frame));

  gst_video_frame_unmap (&frame);
  for (gint i = 0; i < 8 * 9; i++)
    g_assert_cmpint (read->pixels[i], ==, 200);
}

static void
test_crop_and_pixel_aspect (void)
{
  g_autoptr (SrcirlsImage) image = noise (40, 30);
  GstVideoInfo info = info_of (GST_VIDEO_FORMAT_GRAY8, image);

  info.par_n = 2;

  GstVideoFrame frame = frame_of (image, &info);
  GstVideoCropMeta *crop = gst_buffer_add_video_crop_meta (frame.buffer);

  crop->x = 5;
  crop->y = 7;
  crop->width = 10;
  crop->height = 100;

  SrcirlsLuma luma = srcirls_luma_from_frame (&frame);
  g_autoptr (SrcirlsImage) read = srcirls_luma_resize (&luma, 10, 23);
  SrcirlsBox stored =
      srcirls_luma_box_to_stored (&luma, (SrcirlsBox){ 4, 1, 100, 2 });

  gst_video_frame_unmap (&frame);
  g_assert_cmpint (luma.width, ==, 20);
  g_assert_cmpint (luma.height, ==, 23);
  g_assert_cmpmem (read->pixels, 10, &image->pixels[7 * 40 + 5], 10);
  g_assert_cmpmem (
      &stored, sizeof stored, (&(SrcirlsBox){ 7, 8, 8, 2 }), sizeof stored);
}

static void
test_turns (void)
{
  static const gchar *const expected[] = {
    [GST_VIDEO_ORIENTATION_IDENTITY] = "abcdef",
    [GST_VIDEO_ORIENTATION_90R] = "daebfc",
    [GST_VIDEO_ORIENTATION_180] = "fedcba",
    [GST_VIDEO_ORIENTATION_90L] = "cfbead",
    [GST_VIDEO_ORIENTATION_HORIZ] = "cbafed",
    [GST_VIDEO_ORIENTATION_VERT] = "defabc",
    [GST_VIDEO_ORIENTATION_UL_LR] = "adbecf",
    [GST_VIDEO_ORIENTATION_UR_LL] = "fcebda",
  };
  SrcirlsLuma luma = srcirls_luma_from_pixels (
      GST_VIDEO_FORMAT_GRAY8, (const guint8 *) "abcdef", 3, 2, 3);

  for (gsize method = 0; method < G_N_ELEMENTS (expected); method++) {
    SrcirlsLuma scene = srcirls_luma_turn (&luma, method);
    SrcirlsLuma wide = srcirls_luma_widen (&scene, 2);
    g_autoptr (SrcirlsImage) turned = whole_scene (scene);
    g_autoptr (SrcirlsImage) back = whole_scene (srcirls_luma_unturn (&scene));
    g_autoptr (SrcirlsImage) narrowed =
        srcirls_luma_resize (&wide, scene.width, scene.height);

    g_assert_cmpmem (turned->pixels, 6, expected[method], 6);
    g_assert_cmpmem (back->pixels, 6, "abcdef", 6);
    g_assert_cmpmem (narrowed->pixels, 6, expected[method], 6);
    g_assert_cmpint (MAX (wide.width, wide.height), ==, 6);
  }
}

static void
test_shrinking_averages (void)
{
  for (gint factor = 1; factor <= 9; factor++) {
    g_autoptr (SrcirlsImage) image = noise (7 * factor, 5 * factor);
    SrcirlsLuma luma = srcirls_luma_from_image (image);
    g_autoptr (SrcirlsImage) small = srcirls_luma_resize (&luma, 7, 5);
    gdouble sums[7 * 5] = { 0 };

    for (gint y = 0; y < image->height; y++)
      for (gint x = 0; x < image->width; x++)
        sums[y / factor * 7 + x / factor] +=
            image->pixels[y * image->width + x];
    for (gint i = 0; i < 7 * 5; i++)
      g_assert_cmpfloat_with_epsilon (
          small->pixels[i], sums[i] / (factor * factor), 0.51);
  }
}

static gfloat
random_between (gdouble low, gdouble high)
{
  return (gfloat) g_test_rand_double_range (low, high);
}

/* Averaging and interpolating both leave a ramp as it is. */
static void
test_any_map_samples_the_right_place (void)
{
  g_autoptr (SrcirlsImage) ramp = srcirls_image_new (120, 120);
  g_autoptr (SrcirlsImage) out = srcirls_image_new (11, 9);
  SrcirlsLuma luma = srcirls_luma_from_image (ramp);

  for (gint i = 0; i < 120 * 120; i++)
    ramp->pixels[i] = 120 + i % 120 - i / 120;
  for (gint trial = 0; trial < 500; trial++) {
    gfloat scale = random_between (0.2, 3.5),
           angle = trial % 2 ? random_between (0, 6.3) : 0;
    SrcirlsAffine map = { scale * cosf (angle), -scale * sinf (angle),
      random_between (58, 62), scale * sinf (angle), scale * cosf (angle),
      random_between (58, 62) };

    srcirls_luma_sample (&luma, map, out);
    for (gint y = 0; y < 9; y++) {
      for (gint x = 0; x < 11; x++) {
        SrcirlsPoint at = srcirls_affine_apply (
            map, (SrcirlsPoint){ (gfloat) x + 0.5F, (gfloat) y + 0.5F });

        g_assert_cmpfloat_with_epsilon (
            out->pixels[y * 11 + x], 120 + at.x - at.y, 1.1);
      }
    }
  }
}

static void
test_beyond_the_scene_is_its_edge (void)
{
  g_autoptr (SrcirlsImage) out = srcirls_image_new (5, 3);

  for (gint trial = 0; trial < 500; trial++) {
    g_autoptr (SrcirlsImage) image =
        noise (g_test_rand_int_range (1, 9), g_test_rand_int_range (1, 9));
    SrcirlsLuma luma = srcirls_luma_from_image (image);
    gfloat size = random_between (0.01, 9000),
           gap = size + random_between (1, 1e6);
    gboolean after = trial % 2;

    srcirls_luma_sample_box (&luma,
        (SrcirlsBox){ after ? gap + 9 : -2 * gap, after ? gap + 9 : -2 * gap,
            size, size },
        out);
    for (gint i = 0; i < 5 * 3; i++)
      g_assert_cmpint (out->pixels[i], ==,
          image->pixels[after ? image->width * image->height - 1 : 0]);
  }
}

/* Waves, with noise of up to @noise levels, in flat blocks of side @block. */
static guint
smoothing_for (gint noise, gint block)
{
  g_autoptr (SrcirlsImage) image = srcirls_image_new (320, 240);

  for (gint y = 0; y < image->height; y++)
    for (gint x = 0; x < image->width; x++)
      image->pixels[y * image->width + x] = (guint8) (128 +
          60 * sin (0.05 * (x - (x + 3) % block) + 0.03 * (y - y % block)) +
          g_test_rand_int_range (-noise, noise + 1));

  SrcirlsLuma luma = srcirls_luma_from_image (image);

  return srcirls_artefacts_get_smoothing (srcirls_artefacts_measure (&luma));
}

static void
test_artefacts_ask_for_smoothing (void)
{
  g_assert_cmpuint (smoothing_for (0, 1), ==, 0);
  g_assert_cmpuint (smoothing_for (2, 1), ==, 0);
  g_assert_cmpuint (smoothing_for (5, 1), ==, 1);
  g_assert_cmpuint (smoothing_for (15, 1), ==, 2);
  g_assert_cmpuint (smoothing_for (0, 8), ==, 2);
}

static void
test_smoothing_spreads_a_point (void)
{
  guint8 point[3 * 5] = { [7] = 160 };
  guint8 spread[] = { 0, 10, 20, 10, 0, 0, 20, 40, 20, 0, 0, 10, 20, 10, 0 };
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 5, 3, point });

  luma.smoothing = 1;

  g_autoptr (SrcirlsImage) smoothed = whole_scene (luma);

  assert_alike (smoothed, &(SrcirlsImage){ 5, 3, spread }, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gst_init (NULL, NULL);
  g_test_add_func ("/luma/every-format", test_every_format_gives_the_picture);
  g_test_add_func ("/luma/colours", test_every_format_gives_its_colours);
  g_test_add_func ("/luma/interlaced", test_interlaced_reads_one_field);
  g_test_add_func ("/luma/crop-and-aspect", test_crop_and_pixel_aspect);
  g_test_add_func ("/luma/turns", test_turns);
  g_test_add_func ("/luma/shrinking", test_shrinking_averages);
  g_test_add_func ("/luma/any-map", test_any_map_samples_the_right_place);
  g_test_add_func ("/luma/beyond", test_beyond_the_scene_is_its_edge);
  g_test_add_func ("/luma/artefacts", test_artefacts_ask_for_smoothing);
  g_test_add_func ("/luma/smoothing", test_smoothing_spreads_a_point);
  return g_test_run ();
}
