#include "tests/unit/staging.h"

#define PATIENCE (60 * GST_SECOND)

const gchar *const awkward_names[] = { "O'Neil, \"Jo\" <b>&", "=1+1", "a/b+#",
  "a_b__", "a%2Fb%2B%23", "李明", "李朋", "<b>Ada</b>", "Ada", "ada", "&amp;",
  "&", "{{ 1 }}", "%s%n", "$SYS", "مريم", "Ζωή", NULL };

void
staging_init (gint *argc, gchar ***argv)
{
  g_test_init (argc, argv, NULL);
  gst_init (NULL, NULL);
  srcirls_meta_register ();
}

gint
staging_run (void)
{
  gint status = g_test_run ();

  gst_deinit ();
  return status;
}

SrcirlsFace
known_face (guint track, const gchar *name, SrcirlsBox box)
{
  return (SrcirlsFace){ .track = track,
    .box = box,
    .status = SRCIRLS_STATUS_KNOWN,
    .best = (gchar *) name,
    .score = 0.97 };
}

void
attach_faces (GstBuffer *buffer, const SrcirlsFace *faces, guint count)
{
  g_autoptr (SrcirlsState) state = srcirls_state_new ();

  for (guint i = 0; i < count; i++)
    srcirls_faces_append (state->faces, &faces[i]);
  srcirls_meta_attach (buffer, state);
}

GstCaps *
video_caps (const gchar *format, gint width, gint height, const gchar *more)
{
  g_autofree gchar *text = g_strdup_printf (
      "video/x-raw,format=%s,width=%d,height=%d,framerate=30/1,"
      "pixel-aspect-ratio=1/1%s",
      format, width, height, more);

  return gst_caps_from_string (text);
}

GstBuffer *
plain_frame (const GstCaps *caps, guint8 fill)
{
  GstVideoInfo info;

  g_assert_true (gst_video_info_from_caps (&info, caps));

  GstBuffer *frame = gst_buffer_new_allocate (NULL, info.size, NULL);

  gst_buffer_memset (frame, 0, fill, info.size);
  GST_BUFFER_PTS (frame) = 0;
  return frame;
}

GstSample *
pass_through (const gchar *elements, GstCaps *caps, GstBuffer *frame)
{
  g_autoptr (GstHarness) harness = gst_harness_new_parse (elements);

  gst_harness_set_src_caps (harness, gst_caps_ref (caps));

  g_autoptr (GstBuffer) result =
      gst_harness_push_and_pull (harness, gst_buffer_ref (frame));
  g_autoptr (GstCaps) result_caps = gst_pad_get_current_caps (harness->sinkpad);

  g_assert_nonnull (result);
  return gst_sample_new (result, result_caps, NULL, NULL);
}

/* In any state, and anywhere in or around a small frame. */
static void
attach_new_face (GstBuffer *frame)
{
  static gint last_track;
  guint track = g_atomic_int_add (&last_track, 1) + 1;
  g_autoptr (GRand) random = g_rand_new_with_seed (track);
  SrcirlsFace face = known_face (track,
      awkward_names[track % (G_N_ELEMENTS (awkward_names) - 1)],
      (SrcirlsBox){ (gfloat) g_rand_int_range (random, -20, 70),
          (gfloat) g_rand_int_range (random, -20, 50),
          (gfloat) g_rand_int_range (random, 0, 90),
          (gfloat) g_rand_int_range (random, 0, 90) });

  face.status = g_rand_int_range (random, 0, 3);
  face.stranger = face.status == SRCIRLS_STATUS_UNKNOWN ? track : 0;
  attach_faces (frame, &face, 1);
}

static GstPadProbeReturn
add_face (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  info->data = gst_buffer_make_writable (info->data);
  attach_new_face (info->data);
  return GST_PAD_PROBE_OK;
}

static GstElement *
pipeline_around (GstElement *element, gint frames)
{
  GstElement *pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  GstElement *source = gst_element_factory_make_full (
      "videotestsrc", "num-buffers", frames, NULL);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (source, "src");
  g_autoptr (GstCaps) caps = video_caps ("I420", 64, 48, "");

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, add_face, NULL, NULL);
  gst_bin_add_many (GST_BIN (pipeline), source, element, NULL);
  g_assert_true (gst_element_link_filtered (source, element, caps));
  if (element->numsrcpads > 0) {
    GstElement *sink = gst_element_factory_make ("fakesink", NULL);

    gst_bin_add (GST_BIN (pipeline), sink);
    g_assert_true (gst_element_link (element, sink));
  }
  return pipeline;
}

static void
await_playing (GstElement *pipeline)
{
  g_assert_cmpint (gst_element_get_state (pipeline, NULL, NULL, PATIENCE), ==,
      GST_STATE_CHANGE_SUCCESS);
}

static void
await_end (GstElement *pipeline)
{
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), PATIENCE,
          GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  g_assert_nonnull (message);
  g_assert_cmpint (GST_MESSAGE_TYPE (message), ==, GST_MESSAGE_EOS);
}

static guint
count_descriptors (void)
{
  g_autoptr (GDir) folder = g_dir_open ("/proc/self/fd", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder))
    count++;
  return count;
}

void
stress_with_restarts (GstElement *element)
{
  g_autoptr (GstElement) pipeline = pipeline_around (element, 2);
  guint descriptors = count_descriptors ();

  /* A third are stopped at once, and a third only as far as READY. */
  for (gint i = 0; i < 1500; i++) {
    gst_element_set_state (pipeline, GST_STATE_PLAYING);
    if (i % 3 != 2)
      await_end (pipeline);
    g_assert_cmpint (gst_element_set_state (pipeline,
                         i % 3 == 0 ? GST_STATE_READY : GST_STATE_NULL),
        ==, GST_STATE_CHANGE_SUCCESS);
  }
  g_assert_cmpuint (count_descriptors (), <=, descriptors + 4);
}

void
stress_with_odd_streams (GstElement *element)
{
  static const struct {
    const gchar *format;
    gint width, height;
    const gchar *more;
  } streams[] = {
    { "I420", 1, 1, "" },
    { "YUY2", 1, 1, "" },
    { "NV12", 7680, 4320, "" },
    { "RGB", 33, 17, "" },
    { "Y41B", 720, 480, ",interlace-mode=interleaved" },
    { "GRAY16_BE", 4000, 2, "" },
    { "P010_10LE", 3, 999, ",pixel-aspect-ratio=1000/1" },
    { "UYVY", 63, 47, ",pixel-aspect-ratio=1/3" },
  };
  static const GstClockTime times[] = { GST_SECOND, GST_SECOND, 0,
    GST_CLOCK_TIME_NONE, 99 * GST_SECOND, 5 };
  g_autoptr (GstHarness) harness = gst_harness_new_with_element (
      element, "sink", element->numsrcpads > 0 ? "src" : NULL);

  gst_harness_set_drop_buffers (harness, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (streams); i++) {
    g_autoptr (GstCaps) caps = video_caps (streams[i].format, streams[i].width,
        streams[i].height, streams[i].more);
    gsize count = streams[i].width * streams[i].height < 10000 ? 60 : 2;

    gst_harness_set_src_caps (harness, gst_caps_ref (caps));
    for (gsize j = 0; j < count; j++) {
      GstBuffer *frame = plain_frame (caps, 0);

      GST_BUFFER_PTS (frame) = times[j % G_N_ELEMENTS (times)];
      if (j % 7 != 6)
        attach_new_face (frame);
      g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
    }
    gst_harness_push_event (harness, gst_event_new_flush_start ());
    gst_harness_push_event (harness, gst_event_new_flush_stop (TRUE));
  }
  g_assert_true (gst_harness_push_event (harness, gst_event_new_eos ()));
}

/* Sets each of the element's own properties to a seeded value. */
static void
shuffle_properties (GstElement *element)
{
  guint count;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &count);

  for (guint i = 0; i < count; i++) {
    GParamSpec *property = properties[i];
    const gchar *const texts[] = { NULL, "", "Serif 900", "a/b+#", "\xff\n" };
    g_auto (GValue) value = G_VALUE_INIT;

    if (property->owner_type != G_OBJECT_TYPE (element))
      continue;
    g_object_get_property (G_OBJECT (element), property->name, &value);
    if (G_VALUE_HOLDS_STRING (&value))
      g_value_set_string (
          &value, texts[g_test_rand_int_range (0, G_N_ELEMENTS (texts))]);
    else if (G_VALUE_HOLDS_DOUBLE (&value))
      g_value_set_double (&value, g_test_rand_double_range (0, 5));
    else if (G_VALUE_HOLDS_UINT (&value))
      g_value_set_uint (&value, g_test_rand_int_range (0, 100));
    g_param_value_validate (property, &value);
    if (property->flags & G_PARAM_WRITABLE)
      g_object_set_property (G_OBJECT (element), property->name, &value);
  }
}

void
stress_with_seeks_and_properties (GstElement *element)
{
  g_autoptr (GstElement) pipeline = pipeline_around (element, -1);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  await_playing (pipeline);
  for (gint i = 0; i < 100; i++) {
    shuffle_properties (element);
    g_assert_true (gst_element_seek_simple (pipeline, GST_FORMAT_TIME,
        GST_SEEK_FLAG_FLUSH, g_test_rand_int_range (0, 100) * GST_SECOND));
    await_playing (pipeline);
  }
  gst_element_send_event (pipeline, gst_event_new_eos ());
  await_end (pipeline);
  gst_element_set_state (pipeline, GST_STATE_NULL);
}
