/* The metadata, through GStreamer's own elements. The face is a white patch, so
 * the pixels that come out say where its box must be. */
#ifdef HAVE_ANALYTICS
#include <gst/analytics/analytics.h>
#endif

#include "tests/unit/staging.h"

#define WIDTH 320
#define HEIGHT 240
#define PATCH ((SrcirlsBox){ 40, 32, 64, 80 })

static GstSample *
pass_patch_through (const gchar *elements)
{
  g_autoptr (GstCaps) caps = video_caps ("GRAY8", WIDTH, HEIGHT, "");
  g_autoptr (GstBuffer) frame = plain_frame (caps, 0);
  g_autofree gchar *line = g_strconcat (elements,
      " ! videoconvert ! capsfilter caps=video/x-raw,format=GRAY8", NULL);
  SrcirlsFace face = known_face (7, "李明", PATCH);
  GstVideoRectangle patch = srcirls_box_round (PATCH);

  for (gint y = patch.y; y < patch.y + patch.h; y++)
    gst_buffer_memset (frame, y * WIDTH + patch.x, 255, patch.w);
  attach_faces (frame, &face, 1);
  return pass_through (line, caps, frame);
}

static SrcirlsBox
find_patch (GstSample *sample)
{
  GstVideoInfo info;
  GstMapInfo map;
  SrcirlsBox found = { 0 };

  gst_video_info_from_caps (&info, gst_sample_get_caps (sample));
  gst_buffer_map (gst_sample_get_buffer (sample), &map, GST_MAP_READ);
  for (gint y = 0; y < info.height; y++)
    for (gint x = 0; x < info.width; x++) {
      SrcirlsBox pixel = { (gfloat) x, (gfloat) y, 1, 1 };

      if (map.data[y * info.stride[0] + x] > 127)
        found = found.width > 0 ? srcirls_box_union (found, pixel) : pixel;
    }
  gst_buffer_unmap (gst_sample_get_buffer (sample), &map);
  return found;
}

static guint
count_regions (GstBuffer *buffer)
{
  return gst_buffer_get_n_meta (
      buffer, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE);
}

static void
assert_box_on_patch (GstSample *sample)
{
  g_autoptr (SrcirlsState) state =
      srcirls_meta_read (gst_sample_get_buffer (sample));
  SrcirlsBox patch = find_patch (sample);

  g_assert_nonnull (state);
  g_assert_cmpuint (state->faces->len, ==, 1);

  const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, 0);

  g_assert_cmpstr (srcirls_face_name (face), ==, "李明");
  g_assert_cmpuint (face->track, ==, 7);
  g_assert_cmpfloat_with_epsilon (face->box.x, patch.x, 1.1);
  g_assert_cmpfloat_with_epsilon (face->box.y, patch.y, 1.1);
  g_assert_cmpfloat_with_epsilon (face->box.width, patch.width, 1.1);
  g_assert_cmpfloat_with_epsilon (face->box.height, patch.height, 1.1);
}

static void
test_survives (void)
{
  static const gchar *const lines[] = {
    "queue",
    "tee name=t t. ! queue ! fakesink async=false t. ! queue",
    "videoconvert ! video/x-raw,format=RGB",
    "videoscale ! video/x-raw,width=160,height=120",
    "videoscale add-borders=false ! video/x-raw,width=800,height=180",
    "videoconvertscale ! video/x-raw,format=NV12,width=640,height=480",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autoptr (GstSample) sample = pass_patch_through (lines[i]);

    g_test_message ("%s", lines[i]);
    assert_box_on_patch (sample);
    g_assert_cmpuint (count_regions (gst_sample_get_buffer (sample)), ==, 1);
  }
}

/* Before 1.28 there is no way to follow these, and no box beats a wrong one. */
static void
test_flips_and_crops (void)
{
  static const gchar *const lines[] = {
    "videoflip video-direction=90r",
    "videoflip video-direction=180",
    "videoflip video-direction=90l",
    "videoflip video-direction=horiz",
    "videoflip video-direction=vert",
    "videoflip video-direction=ul-lr",
    "videoflip video-direction=ur-ll",
    "videocrop left=20 top=10 right=60",
    "videocrop left=60 top=50",
    "videocrop right=240 bottom=160",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autoptr (GstSample) sample = pass_patch_through (lines[i]);

    g_test_message ("%s", lines[i]);
    if (GST_CHECK_VERSION (1, 28, 0))
      assert_box_on_patch (sample);
    else
      g_assert_null (gst_buffer_get_custom_meta (
          gst_sample_get_buffer (sample), SRCIRLS_META_NAME));
  }
}

static void
test_borders_and_faces_cut_off (void)
{
  if (!GST_CHECK_VERSION (1, 28, 0)) {
    g_test_skip ("needs GStreamer 1.28");
    return;
  }

  g_autoptr (GstSample) boxed = pass_patch_through (
      "videoscale ! video/x-raw,width=640,height=240,pixel-aspect-ratio=1/1");
  g_autoptr (GstSample) cut = pass_patch_through ("videocrop left=200");
  g_autoptr (GstBuffer) frame = gst_buffer_copy (gst_sample_get_buffer (cut));
  g_autoptr (SrcirlsState) state = srcirls_meta_read (frame);

  assert_box_on_patch (boxed);
  g_assert_cmpuint (state->faces->len, ==, 0);
  g_assert_true (srcirls_state_has_track (state, 7));
  attach_faces (frame, NULL, 0);
  g_assert_cmpuint (count_regions (frame), ==, 0);
}

static void
test_every_field_is_copied (void)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new ();
  g_autoptr (SrcirlsState) state = srcirls_state_new ();
  guint hidden = 9;

  srcirls_faces_append (state->faces,
      &(SrcirlsFace){ .track = 3,
          .box = PATCH,
          .status = SRCIRLS_STATUS_UNDECIDED,
          .reason = SRCIRLS_REASON_WEAK_MATCH,
          .best = "Ada",
          .score = 0.25,
          .stranger = 5,
          .snapshot = "a.jpg" });
  g_array_append_val (state->hidden, hidden);
  state->timestamp = 1800000000.5;
  srcirls_meta_attach (buffer, state);

  g_autoptr (GstBuffer) copy = gst_buffer_copy (buffer);
  g_autoptr (GstStructure) expected = gst_structure_from_string (
      "SrcirlsMeta, faces=(structure)<[face, track=(uint)3, status=undecided, "
      "name=(string)NULL, best=Ada, box=<40, 32, 64, 80>, score=0.25, "
      "reason=weak-match, stranger=(uint)5, snapshot=a.jpg]>, hidden=<9>, "
      "timestamp=1800000000.5",
      NULL);
  g_autofree gchar *wanted = gst_structure_to_string (expected);
  g_autofree gchar *found =
      gst_structure_to_string (gst_custom_meta_get_structure (
          gst_buffer_get_custom_meta (copy, SRCIRLS_META_NAME)));

  g_assert_cmpstr (found, ==, wanted);
}

static void
test_untracked_regions_differ (void)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new ();
  SrcirlsFace faces[] = { known_face (0, "Ada", PATCH),
    known_face (0, "Bo", PATCH) };

  attach_faces (buffer, faces, G_N_ELEMENTS (faces));
  for (gint id = 1; id <= 2; id++) {
    GstStructure *face = gst_video_region_of_interest_meta_get_param (
        gst_buffer_get_video_region_of_interest_meta_id (buffer, id), "face");

    g_assert_cmpstr (
        gst_structure_get_string (face, "name"), ==, faces[id - 1].best);
  }
  attach_faces (buffer, NULL, 0);
  g_assert_cmpuint (count_regions (buffer), ==, 0);
}

static void
test_regions_beside_a_detector (void)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new ();
  SrcirlsFace faces[] = { known_face (1, "Ada", PATCH),
    known_face (2, "Bo", (SrcirlsBox){ 250, 0, 40, 40 }) };

  gst_buffer_add_video_region_of_interest_meta (buffer, "room", 0, 0, 200, 240)
      ->id = 7;
  gst_buffer_add_video_region_of_interest_meta (
      buffer, "person", 30, 20, 90, 200)
      ->id = 1;
  attach_faces (buffer, faces, G_N_ELEMENTS (faces));

  GstVideoRegionOfInterestMeta *ada =
      gst_buffer_get_video_region_of_interest_meta_id (buffer, 1 + (1 << 30));
  GstVideoRegionOfInterestMeta *bo =
      gst_buffer_get_video_region_of_interest_meta_id (buffer, 2);

  g_assert_cmpint (ada->x, ==, 40);
  g_assert_cmpint (ada->parent_id, ==, 1);
  g_assert_cmpint (bo->parent_id, ==, 0);
  attach_faces (buffer, NULL, 0);
  g_assert_cmpuint (count_regions (buffer), ==, 2);
  g_assert_cmpint (
      gst_buffer_get_video_region_of_interest_meta_id (buffer, 1)->x, ==, 30);
}

/* The conversion between the two strips the regions of their params. */
static void
test_attaching_twice (void)
{
  g_autoptr (GstCaps) caps = video_caps ("GRAY8", WIDTH, HEIGHT, "");
  g_autoptr (GstBuffer) first = plain_frame (caps, 0);
  SrcirlsFace earlier[] = { known_face (1, "Ada", PATCH),
    known_face (2, "Bo", PATCH) };
  SrcirlsFace later = known_face (5, "Cy", PATCH);

  gst_buffer_add_video_region_of_interest_meta (first, "face", 9, 9, 9, 9)->id =
      1;
  gst_buffer_add_video_region_of_interest_meta (first, "car", 9, 9, 9, 9)->id =
      2;
  attach_faces (first, earlier, G_N_ELEMENTS (earlier));

  g_autoptr (GstSample) converted = pass_through (
      "videoconvert ! capsfilter caps=video/x-raw,format=RGB", caps, first);
  g_autoptr (GstBuffer) second =
      gst_buffer_copy (gst_sample_get_buffer (converted));

  attach_faces (second, &later, 1);

  g_autoptr (SrcirlsState) state = srcirls_meta_read (second);

  g_assert_cmpuint (state->faces->len, ==, 1);
  g_assert_true (srcirls_state_has_track (state, 5));
  g_assert_cmpuint (count_regions (second), ==, 3);
  for (gint id = 1; id <= 2; id++)
    g_assert_cmpuint (
        gst_buffer_get_video_region_of_interest_meta_id (second, id)->x, ==, 9);
}

static void
test_malformed_meta (void)
{
  static const gchar *const values[] = { "5", "<1, 2>",
    "(structure)<[face, box=<1, 2, 3>], [face, box=text], [face]>" };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++) {
    g_autoptr (GstBuffer) buffer = gst_buffer_new ();
    g_autofree gchar *text = g_strconcat ("fields, faces=", values[i], NULL);
    g_autoptr (GstStructure) fields = gst_structure_from_string (text, NULL);

    gst_structure_set_value (
        gst_custom_meta_get_structure (
            gst_buffer_add_custom_meta (buffer, SRCIRLS_META_NAME)),
        "faces", gst_structure_get_value (fields, "faces"));

    g_autoptr (SrcirlsState) state = srcirls_meta_read (buffer);

    g_assert_cmpuint (state->faces->len, ==, 0);
  }
}

#ifdef HAVE_ANALYTICS
static GstAnalyticsMtd
related (const GstAnalyticsMtd *detection, GstAnalyticsMtdType type)
{
  GstAnalyticsMtd detail;

  g_assert_true (gst_analytics_relation_meta_get_direct_related (
      detection->meta, detection->id, GST_ANALYTICS_REL_TYPE_RELATE_TO, type,
      NULL, &detail));
  return detail;
}

static void
test_analytics (void)
{
  g_autoptr (GstSample) sample =
      pass_patch_through ("videoscale ! video/x-raw,width=160,height=120");
  g_autoptr (GstBuffer) frame =
      gst_buffer_copy (gst_sample_get_buffer (sample));
  GstAnalyticsRelationMeta *meta =
      gst_buffer_get_analytics_relation_meta (frame);
  SrcirlsFace later = known_face (8, "Ada", PATCH);
  GstAnalyticsMtd detection;
  GstVideoRectangle box;
  guint64 track;

  g_assert_true (gst_analytics_relation_meta_get_od_mtd (meta, 0, &detection));
  gst_analytics_od_mtd_get_location (
      &detection, &box.x, &box.y, &box.w, &box.h, NULL);
  g_assert_cmpmem (
      &box, sizeof box, (&(GstVideoRectangle){ 20, 16, 32, 40 }), sizeof box);

  GstAnalyticsMtd name =
      related (&detection, gst_analytics_cls_mtd_get_mtd_type ());
  GstAnalyticsMtd tracking =
      related (&detection, gst_analytics_tracking_mtd_get_mtd_type ());

  g_assert_cmpstr (
      g_quark_to_string (gst_analytics_cls_mtd_get_quark (&name, 0)), ==,
      "李明");
  gst_analytics_tracking_mtd_get_info (&tracking, &track, NULL, NULL, NULL);
  g_assert_cmpuint (track, ==, 7);

  /* Attached again it holds one face, and another's findings are kept. */
  attach_faces (frame, &later, 1);
  meta = gst_buffer_get_analytics_relation_meta (frame);
  g_assert_cmpuint (gst_analytics_relation_get_length (meta), ==, 3);
  gst_analytics_relation_meta_add_od_mtd (
      meta, g_quark_from_static_string ("car"), 1, 1, 9, 9, 1, &detection);
  attach_faces (frame, NULL, 0);
  g_assert_nonnull (gst_buffer_get_analytics_relation_meta (frame));
}
#else
static void
test_analytics (void)
{
  g_test_skip ("needs GStreamer 1.24");
}
#endif

int
main (int argc, char **argv)
{
  staging_init (&argc, &argv);
  g_test_add_func (
      "/meta/regions-beside-a-detector", test_regions_beside_a_detector);
  g_test_add_func ("/meta/survives", test_survives);
  g_test_add_func ("/meta/flips-and-crops", test_flips_and_crops);
  g_test_add_func (
      "/meta/borders-and-faces-cut-off", test_borders_and_faces_cut_off);
  g_test_add_func ("/meta/every-field-is-copied", test_every_field_is_copied);
  g_test_add_func (
      "/meta/untracked-regions-differ", test_untracked_regions_differ);
  g_test_add_func ("/meta/attaching-twice", test_attaching_twice);
  g_test_add_func ("/meta/malformed", test_malformed_meta);
  g_test_add_func ("/meta/analytics", test_analytics);
  return staging_run ();
}
