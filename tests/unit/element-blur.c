/* srcirlsblur on made-up faces, in striped frames. */
#include "tests/unit/staging.h"

#define WIDTH 320
#define HEIGHT 240
#define FRAME_TIME (GST_SECOND / 10)

static const SrcirlsBox left = { 30, 40, 48, 60 }, right = { 230, 140, 48, 60 };
static const SrcirlsBox whole = { 0, 0, WIDTH, HEIGHT };

static GstHarness *
open_blur (const gchar *properties)
{
  g_autofree gchar *line = g_strconcat ("srcirlsblur ", properties, NULL);
  GstHarness *harness = gst_harness_new_parse (line);

  gst_harness_set_src_caps (harness, video_caps ("GRAY8", WIDTH, HEIGHT, ""));
  return harness;
}

/* Stripes one pixel wide, of which a mosaic leaves nothing. */
static GstBuffer *
striped_frame (guint number)
{
  guint8 *pixels = g_malloc (WIDTH * HEIGHT);

  for (guint i = 0; i < WIDTH * HEIGHT; i++)
    pixels[i] = i % 2 * 255;

  GstBuffer *frame = gst_buffer_new_wrapped (pixels, WIDTH * HEIGHT);

  frame->pts = number * FRAME_TIME;
  return frame;
}

static void
push_state (GstHarness *harness, guint number, const SrcirlsState *state)
{
  GstBuffer *frame = striped_frame (number);

  if (state)
    srcirls_meta_attach (frame, state);
  g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
}

static void
push_faces (
    GstHarness *harness, guint number, const SrcirlsFace *faces, guint count)
{
  GstBuffer *frame = striped_frame (number);

  attach_faces (frame, faces, count);
  g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
}

/* The share of @box that is as it was. */
static gdouble
share_shown (GstBuffer *frame, SrcirlsBox box)
{
  GstVideoRectangle area = srcirls_box_round (box);
  guint shown = 0;
  GstMapInfo map;

  gst_buffer_map (frame, &map, GST_MAP_READ);
  for (gint y = area.y; y < area.y + area.h; y++)
    for (gint x = area.x; x < area.x + area.w; x++)
      shown += map.data[y * WIDTH + x] == x % 2 * 255;
  gst_buffer_unmap (frame, &map);
  return (gdouble) shown / (area.w * area.h);
}

/* Ends the stream, and gives a letter for each frame: whether @box is hidden
 * (#), shown (.) or partly both (?). */
static void
assert_story (GstHarness *harness, SrcirlsBox box, const gchar *expected)
{
  g_autoptr (GString) story = g_string_new (NULL);
  GstBuffer *frame;

  gst_harness_push_event (harness, gst_event_new_eos ());
  while ((frame = gst_harness_try_pull (harness))) {
    gdouble share = share_shown (frame, box);

    g_string_append_c (story, "#?."[(share > 0) + (share == 1)]);
    gst_buffer_unref (frame);
  }
  g_assert_cmpstr (story->str, ==, expected);
}

static void
test_keep (void)
{
  static const struct {
    const gchar *properties, *story;
  } cases[] = {
    { "", "." },
    { "keep=none", "#" },
    { "keep=Bo", "#" },
    { "keep=\"O'Neil, Jo\"", "#" },
    { "keep=\"Bo, O'Neil\\\\, Jo\"", "." },
  };
  SrcirlsFace face = known_face (1, "O'Neil, Jo", left);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GstHarness) harness = open_blur (cases[i].properties);

    push_faces (harness, 0, &face, 1);
    assert_story (harness, left, cases[i].story);
  }
}

static void
test_only_a_name_shows (void)
{
  g_autoptr (GstHarness) harness = open_blur ("");
  SrcirlsFace face = known_face (1, "Ada", left);

  push_faces (harness, 0, &face, 1);
  face.status = SRCIRLS_STATUS_UNDECIDED;
  push_faces (harness, 1, &face, 1);
  face.status = SRCIRLS_STATUS_UNKNOWN;
  push_faces (harness, 2, &face, 1);
  assert_story (harness, left, ".##");
}

static void
test_before_and_after (void)
{
  SrcirlsFace face = { .track = 1, .box = left };
  SrcirlsBox with_margin = { 20, 28, 68, 84 };

  for (guint elsewhere = 0; elsewhere < 2; elsewhere++) {
    g_autoptr (GstHarness) harness = open_blur ("");

    for (guint i = 0; i < 26; i++)
      push_faces (harness, i, &face, i == 8);
    g_assert_cmpuint (gst_harness_buffers_received (harness), ==, 21);
    g_assert_cmpuint (gst_harness_query_latency (harness), >, GST_SECOND / 2);
    assert_story (harness, elsewhere ? right : with_margin,
        elsewhere ? ".........................."
                  : "...#####################..");
  }
}

static void
test_side_by_side (void)
{
  SrcirlsFace faces[] = { known_face (1, "Ada", left),
    { .track = 2, .box = { 70, 40, 48, 60 } } };

  for (guint stranger = 0; stranger < 2; stranger++) {
    g_autoptr (GstHarness) harness = open_blur ("");

    push_faces (harness, 0, faces, 2);
    assert_story (harness,
        stranger ? faces[1].box : (SrcirlsBox){ 30, 40, 38, 60 },
        stranger ? "#" : ".");
  }
}

static void
test_not_analysed (void)
{
  g_autoptr (GstHarness) harness = open_blur ("");
  g_autoptr (SrcirlsState) state = srcirls_state_new ();

  push_state (harness, 0, state);
  push_state (harness, 1, NULL);
  /* Live analysis passes over a frame, goes on, and then falls silent. */
  state->age = 2 * FRAME_TIME;
  push_state (harness, 2, state);
  for (guint i = 0; i < 8; i++) {
    state->age = i * FRAME_TIME;
    push_state (harness, 3 + i, state);
  }
  assert_story (harness, whole, ".#..#######");
}

static void
test_unreported (void)
{
  g_autoptr (GstHarness) harness = open_blur ("");
  g_autoptr (SrcirlsState) state = srcirls_state_new ();
  SrcirlsFace face = known_face (1, "Ada", left);

  srcirls_faces_append (state->faces, &face);
  g_array_append_val (state->unreported, whole);
  push_state (harness, 0, state);
  assert_story (harness, whole, "#");
}

static void
test_stress (void)
{
  void (*stresses[]) (GstElement *) = { stress_with_restarts,
    stress_with_odd_streams, stress_with_seeks_and_properties };

  for (gsize i = 0; i < G_N_ELEMENTS (stresses); i++) {
    g_autoptr (GstElement) blur =
        gst_object_ref_sink (gst_element_factory_make ("srcirlsblur", NULL));

    stresses[i](blur);
  }
}

int
main (int argc, char **argv)
{
  staging_init (&argc, &argv);
  g_test_add_func ("/blur/keep", test_keep);
  g_test_add_func ("/blur/only-a-name-shows", test_only_a_name_shows);
  g_test_add_func ("/blur/before-and-after", test_before_and_after);
  g_test_add_func ("/blur/side-by-side", test_side_by_side);
  g_test_add_func ("/blur/not-analysed", test_not_analysed);
  g_test_add_func ("/blur/unreported", test_unreported);
  g_test_add_func ("/blur/stress", test_stress);
  return staging_run ();
}
