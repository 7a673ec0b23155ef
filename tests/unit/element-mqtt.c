/* srcirlsmqttsink against a real broker. Logins and TLS: tests/cli/mqtt.bats */
#include <json-glib/json-glib.h>
#include <mosquitto.h>
#include <signal.h>

#include "tests/unit/loopback-broker.h"
#include "tests/unit/staging.h"

#define BOX ((SrcirlsBox){ 0, 0, 4, 4 })
#define EVENTS "srcirls/door/events"
#define AVAILABILITY "srcirls/door/availability"
#define UPDATES "srcirls/tracked_object_update"
#define SENSOR_CONFIG "homeassistant/sensor/+/last_person/config"
#define EVENT_CONFIG "homeassistant/event/+/stranger/config"

/* It lingers for as long as a busy machine needs to deliver. */
static GstElement *
new_sink (const Broker *broker)
{
  return gst_object_ref_sink (
      gst_element_factory_make_full ("srcirlsmqttsink", "host", "127.0.0.1",
          "port", broker->port, "camera", "door", "linger", 30000, NULL));
}

static GstHarness *
play (GstElement *sink)
{
  GstHarness *harness = gst_harness_new_with_element (sink, "sink", NULL);

  gst_harness_set_src_caps (harness, video_caps ("GRAY8", 4, 4, ""));
  return harness;
}

static void
show (GstHarness *harness, SrcirlsFace face)
{
  GstBuffer *frame = gst_buffer_new ();

  GST_BUFFER_PTS (frame) = face.track * GST_SECOND;
  attach_faces (frame, &face, 1);
  g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
}

static void
show_people (GstHarness *harness, guint first, guint last)
{
  for (guint track = first; track <= last; track++)
    show (harness, known_face (track, "Ada", BOX));
}

static void
finish (GstHarness *harness)
{
  g_assert_true (gst_harness_push_event (harness, gst_event_new_eos ()));
}

static JsonObject *
take_json (Broker *broker, const gchar *filter)
{
  g_autoptr (SrcirlsMqttMessage) message = broker_take (broker, filter);
  g_autoptr (JsonNode) root = json_from_string (message->payload, NULL);

  g_assert_nonnull (root);
  return json_node_dup_object (root);
}

static void
expect_text (Broker *broker, const gchar *filter, const gchar *text)
{
  g_autoptr (SrcirlsMqttMessage) message = broker_take (broker, filter);

  g_assert_cmpstr (message->payload, ==, text);
}

static void
expect_member (
    Broker *broker, const gchar *filter, const gchar *member, const gchar *text)
{
  g_autoptr (JsonObject) object = take_json (broker, filter);

  g_assert_cmpstr (json_object_get_string_member (object, member), ==, text);
}

/* Their updates, in order and without a gap. */
static void
expect_people (Broker *broker, guint first, guint last)
{
  for (guint track = first; track <= last; track++) {
    g_autoptr (JsonObject) update = take_json (broker, UPDATES);
    g_autofree gchar *end = g_strdup_printf ("-%u", track);

    g_assert_true (
        g_str_has_suffix (json_object_get_string_member (update, "id"), end));
  }
}

static void
test_unidentified (Broker *broker, GstElement *sink)
{
  SrcirlsFace masked = {
    .track = 1, .box = { 0, 0, 80, 80 }, .reason = SRCIRLS_REASON_COVERED
  };
  g_autoptr (GstHarness) harness = play (sink);

  for (guint second = 0; second < 10; second++) {
    GstBuffer *frame = gst_buffer_new ();

    GST_BUFFER_PTS (frame) = second * GST_SECOND;
    attach_faces (frame, &masked, 1);
    g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
  }
  finish (harness);
  expect_member (broker, "homeassistant/event/+/unidentified/config",
      "state_topic", "srcirls/door/unidentified");
  g_assert_cmpuint (broker_count (broker, "srcirls/door/unidentified"), ==, 1);
  expect_member (
      broker, "srcirls/door/unidentified", "event_type", "unidentified");
  g_assert_cmpuint (broker_count (broker, UPDATES), ==, 0);
}

static void
test_events (Broker *broker, GstElement *sink)
{
  static const gchar *const kinds[] = { "enter", "known", "leave", "enter",
    "unknown", "leave" };
  SrcirlsFace stranger = { .track = 2,
    .box = BOX,
    .status = SRCIRLS_STATUS_UNKNOWN,
    .best = "Ada",
    .score = 0.1,
    .stranger = 4 };
  g_autoptr (GstHarness) harness = play (sink);

  show_people (harness, 1, 1);
  show_people (harness, 1, 1);
  show (harness, stranger);
  finish (harness);
  g_assert_cmpuint (broker_count (broker, EVENTS), ==, G_N_ELEMENTS (kinds));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    expect_member (broker, EVENTS, "event", kinds[i]);

  g_autoptr (JsonObject) update = take_json (broker, UPDATES);

  g_assert_cmpuint (json_object_get_size (update), ==, 6);
  g_assert_cmpstr (json_object_get_string_member (update, "type"), ==, "face");
  g_assert_cmpstr (json_object_get_string_member (update, "name"), ==, "Ada");
  g_assert_cmpstr (
      json_object_get_string_member (update, "camera"), ==, "door");
  g_assert_cmpfloat (json_object_get_double_member (update, "score"), ==, 0.97);
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (update, "timestamp"),
      (gdouble) g_get_real_time () / G_USEC_PER_SEC, 60);
  expect_member (broker, UPDATES, "name", NULL);
  expect_member (broker, "srcirls/door/known", "event_type", "known");
  expect_member (broker, "srcirls/door/stranger", "event_type", "stranger");

  /* What a subscriber finds afterwards. */
  gst_element_set_state (sink, GST_STATE_NULL);
  broker_subscribe (broker);
  expect_text (broker, AVAILABILITY, "offline");
  expect_member (broker, "srcirls/door/person", "name", "Ada");
  expect_member (broker, "srcirls/people/last_seen/+", "camera", "door");
  g_assert_cmpuint (broker_count (broker, "srcirls/#"), ==, 0);
}

static void
test_one_event_a_visit (Broker *broker, GstElement *sink)
{
  SrcirlsFace split[] = { known_face (1, "Ada", BOX),
    known_face (2, "Ada", BOX) };
  g_autoptr (GstHarness) harness = play (sink);
  GstBuffer *frame = gst_buffer_new ();

  attach_faces (frame, split, G_N_ELEMENTS (split));
  g_assert_cmpint (gst_harness_push (harness, frame), ==, GST_FLOW_OK);
  show_people (harness, 3, 3);
  finish (harness);
  g_assert_cmpuint (broker_count (broker, UPDATES), ==, 3);
  g_assert_cmpuint (broker_count (broker, "srcirls/door/known"), ==, 2);
}

static void
test_stopping_ends_tracks (Broker *broker, GstElement *sink)
{
  g_autoptr (GstHarness) first = play (sink);

  show_people (first, 1, 1);
  g_clear_pointer (&first, gst_harness_teardown);
  gst_element_set_state (sink, GST_STATE_NULL);
  g_assert_cmpuint (broker_count (broker, EVENTS), ==, 3);

  g_autoptr (GstHarness) second = play (sink);

  show_people (second, 1, 1);

  g_autoptr (JsonObject) before = take_json (broker, UPDATES);
  g_autoptr (JsonObject) after = take_json (broker, UPDATES);

  g_assert_cmpstr (json_object_get_string_member (before, "id"), !=,
      json_object_get_string_member (after, "id"));
}

static void
test_home_assistant (Broker *broker, GstElement *sink)
{
  g_autoptr (GstHarness) harness = play (sink);
  g_autoptr (JsonObject) sensor = take_json (broker, SENSOR_CONFIG);
  g_autoptr (JsonObject) event = take_json (broker, EVENT_CONFIG);
  JsonArray *types = json_object_get_array_member (event, "event_types");

  expect_text (broker,
      json_object_get_string_member (sensor, "availability_topic"), "online");
  g_assert_true (
      json_object_equal (json_object_get_object_member (sensor, "device"),
          json_object_get_object_member (event, "device")));
  show_people (harness, 1, 1);
  show (harness,
      (SrcirlsFace){
          .track = 2, .box = BOX, .status = SRCIRLS_STATUS_UNKNOWN });
  expect_member (broker, json_object_get_string_member (sensor, "state_topic"),
      "name", "Ada");
  expect_member (broker, json_object_get_string_member (event, "state_topic"),
      "event_type", json_array_get_string_element (types, 0));

  broker_publish (broker, "homeassistant/status", "online");
  expect_member (broker, SENSOR_CONFIG, "unique_id",
      json_object_get_string_member (sensor, "unique_id"));
  expect_text (broker, AVAILABILITY, "online");

  /* The late will of an earlier connection is put right. */
  broker_publish (broker, AVAILABILITY, "offline");
  expect_text (broker, AVAILABILITY, "offline");
  expect_text (broker, AVAILABILITY, "online");
}

static void
test_prefixes (Broker *broker, GstElement *sink)
{
  g_object_set (sink, "prefix", "home/frigate", "discovery-prefix", "", NULL);

  g_autoptr (GstHarness) harness = play (sink);

  show_people (harness, 1, 1);
  finish (harness);
  expect_member (broker, "home/frigate/tracked_object_update", "name", "Ada");
  /* Frigate counts people there. */
  g_assert_cmpuint (broker_count (broker, "home/frigate/door/person/#"), ==, 0);
  expect_member (broker, "home/frigate/door/last_person", "name", "Ada");

  /* One count only: the closing "offline" could arrive between two. */
  guint n_prefixed = broker_count (broker, "home/frigate/#");

  g_assert_cmpuint (n_prefixed, ==, broker->heard->len);
}

/* Each is both a camera's name and a person's. */
static void
test_awkward_names (Broker *broker, GstElement *sink)
{
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const gchar *const *name = awkward_names; *name; name++) {
    gst_element_set_state (sink, GST_STATE_NULL);
    g_object_set (sink, "camera", *name, NULL);

    g_autoptr (GstHarness) harness = play (sink);

    show (harness, known_face (1, *name, BOX));

    g_autoptr (SrcirlsMqttMessage) config = broker_take (broker, EVENT_CONFIG);
    g_autoptr (JsonObject) sensor = take_json (broker, SENSOR_CONFIG);
    const gchar *topic = json_object_get_string_member (sensor, "state_topic");

    g_assert_true (
        g_regex_match_simple ("^[\\w/-]+$", config->topic, G_REGEX_RAW, 0));
    g_assert_true (g_str_is_ascii (config->topic));
    g_assert_true (
        g_regex_match_simple ("^srcirls/[^/+#]+/person$", topic, 0, 0));
    g_assert_true (g_hash_table_add (seen, g_strdup (config->topic)));
    g_assert_true (g_hash_table_add (seen, g_strdup (topic)));
    g_assert_true (g_hash_table_add (
        seen, g_strdup (json_object_get_string_member (sensor, "unique_id"))));
    expect_member (broker, topic, "name", *name);
    expect_member (broker, UPDATES, "camera", *name);
  }
}

static void
test_absent_at_first (Broker *broker, GstElement *sink)
{
  guint64 dropped;
  guint queued;

  broker_kill (broker);
  g_object_set (sink, "max-queue", 80, NULL);

  g_autoptr (GstHarness) harness = play (sink);

  /* Eight messages each, once they have left, and one for the sensor. */
  show_people (harness, 1, 100);
  finish (harness);
  g_object_get (sink, "queued", &queued, "dropped", &dropped, NULL);
  g_assert_cmpuint (queued, ==, 80);
  g_assert_cmpuint (dropped, ==, 721);

  /* The newest are kept, even through a restart of the pipeline. */
  gst_element_set_state (sink, GST_STATE_NULL);
  broker_start (broker);
  broker_subscribe (broker);
  gst_element_set_state (sink, GST_STATE_READY);
  expect_people (broker, 91, 100);
}

/* Waits for a boolean or unsigned property to have @wanted. */
static void
await_property (GstElement *sink, const gchar *name, guint wanted)
{
  guint value;

  do {
    g_usleep (1000);
    g_object_get (sink, name, &value, NULL);
  } while (value != wanted);
}

/* The broker takes no notice for a while, then dies with messages in flight,
 * and its subscriber is slower to return than the sink. */
static void
test_restarted (Broker *broker, GstElement *sink)
{
  g_autoptr (GstHarness) harness = play (sink);

  show_people (harness, 1, 1);
  await_property (sink, "queued", 0);
  broker_signal (broker, SIGSTOP);
  show_people (harness, 2, 30);
  broker_kill (broker);
  await_property (sink, "connected", FALSE);
  show_people (harness, 31, 60);
  broker_start (broker);
  await_property (sink, "connected", TRUE);
  /* Lets the sink send too early, if it is going to. */
  g_usleep (G_USEC_PER_SEC / 10);
  broker_subscribe (broker);

  expect_text (broker, AVAILABILITY, "online");
  expect_member (broker, SENSOR_CONFIG, "name", "Last person");
  expect_people (broker, 2, 60);
}

/* No frame could pass, and the test would never end, if it waited. */
static void
test_slow (Broker *broker, GstElement *sink)
{
  g_autoptr (GstHarness) harness = play (sink);

  expect_text (broker, AVAILABILITY, "online");
  broker_signal (broker, SIGSTOP);
  show_people (harness, 1, 1000);
  broker_signal (broker, SIGCONT);
  expect_people (broker, 1, 1000);

  /* The end does not wait for the broker to wake either. */
  broker_signal (broker, SIGSTOP);
  g_object_set (sink, "linger", 100, NULL);
  finish (harness);
  gst_element_set_state (sink, GST_STATE_NULL);
  broker_signal (broker, SIGCONT);
  expect_text (broker, AVAILABILITY, "offline");
}

static void
test_restarts (Broker *broker, GstElement *sink)
{
  stress_with_restarts (sink);
  g_assert_cmpuint (broker_count (broker, EVENTS), >=, 1000 * 2 * 2);
}

static void
test_odd_streams (Broker *broker, GstElement *sink)
{
  stress_with_odd_streams (sink);
  g_assert_cmpuint (broker_count (broker, EVENTS), >, 600);
}

static void
test_seeks_and_properties (Broker *broker, GstElement *sink)
{
  stress_with_seeks_and_properties (sink);
  expect_member (broker, EVENTS, "camera", "door");
}

static void
with_broker (gconstpointer test)
{
  g_autoptr (Broker) broker = broker_new ();

  if (!broker)
    return;

  g_autoptr (GstElement) sink = new_sink (broker);

  broker_start (broker);
  broker_subscribe (broker);
  ((void (*) (Broker *, GstElement *)) test) (broker, sink);
  gst_element_set_state (sink, GST_STATE_NULL);
}

int
main (int argc, char **argv)
{
  staging_init (&argc, &argv);
  mosquitto_lib_init ();
  g_test_add_data_func ("/mqtt/events", test_events, with_broker);
  g_test_add_data_func ("/mqtt/unidentified", test_unidentified, with_broker);
  g_test_add_data_func (
      "/mqtt/stopping", test_stopping_ends_tracks, with_broker);
  g_test_add_data_func (
      "/mqtt/home-assistant", test_home_assistant, with_broker);
  g_test_add_data_func ("/mqtt/visits", test_one_event_a_visit, with_broker);
  g_test_add_data_func ("/mqtt/prefixes", test_prefixes, with_broker);
  g_test_add_data_func ("/mqtt/names", test_awkward_names, with_broker);
  g_test_add_data_func ("/mqtt/absent", test_absent_at_first, with_broker);
  g_test_add_data_func ("/mqtt/restarted", test_restarted, with_broker);
  g_test_add_data_func ("/mqtt/slow", test_slow, with_broker);
  g_test_add_data_func ("/mqtt/restarts", test_restarts, with_broker);
  g_test_add_data_func ("/mqtt/odd-streams", test_odd_streams, with_broker);
  g_test_add_data_func (
      "/mqtt/seeks-and-properties", test_seeks_and_properties, with_broker);
  return staging_run ();
}
