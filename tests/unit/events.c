/* Events from states, and their JSON. */
#include "stream/events.h"

static void
note_event (const SrcirlsEvent *event, gpointer log)
{
  const gchar *name = srcirls_face_name (event->face);

  g_string_append_printf (
      log, "%s%s ", srcirls_event_name (event->kind), name ? name : "");
}

/* One track, a letter a frame: A or B is its name, `?` unknown, `-` undecided,
 * `N` undecided and near, `h` hidden and `_` gone. A frame lasts a second. */
static void
assert_events (const gchar *frames, const gchar *expected)
{
  g_autoptr (GString) log = g_string_new (NULL);
  SrcirlsEvents *events = srcirls_events_new (note_event, log);

  for (const gchar *frame = frames; *frame; frame++) {
    g_autoptr (SrcirlsState) state = srcirls_state_new ();
    SrcirlsFace face = { .track = 7, .best = *frame == 'B' ? "B" : "A" };

    if (*frame == 'N')
      face.box.width = 48;
    else if (g_ascii_isupper (*frame) || *frame == '?')
      face.status =
          *frame == '?' ? SRCIRLS_STATUS_UNKNOWN : SRCIRLS_STATUS_KNOWN;
    if (*frame == 'h')
      g_array_append_val (state->hidden, face.track);
    else if (*frame != '_')
      srcirls_faces_append (state->faces, &face);
    srcirls_events_step (events, state, (frame - frames) * GST_SECOND);
  }
  srcirls_events_finish (events);
  srcirls_events_free (events);
  g_assert_cmpstr (g_strchomp (log->str), ==, expected);
}

static void
test_events (void)
{
  assert_events ("__", "");
  assert_events ("--_", "enter leave");
  assert_events ("_--AAA_", "enter knownA leaveA");
  assert_events ("-A--_", "enter knownA leaveA");
  assert_events ("-A?-", "enter knownA unknown leave");
  assert_events ("A", "enterA knownA leaveA");
  assert_events ("-A-Ahh-Ah", "enter knownA leaveA");
  assert_events ("-?-?AB", "enter unknown knownA knownB leaveB");
}

static void
test_unidentified (void)
{
  assert_events ("NNN_", "enter leave");
  assert_events ("NNNN_", "enter unidentified leave");
  assert_events ("NNNNNA", "enter knownA leaveA");
  assert_events ("NNNNNNA", "enter unidentified knownA leaveA");
  assert_events ("NNNNNNNNNNNNNN", "enter unidentified leave");
  assert_events ("?NNNNNNNN", "enter unknown leave");
  assert_events ("---------", "enter leave");
  assert_events ("NNhhhhhNN", "enter leave");
  assert_events ("NNhhNN--NN", "enter unidentified leave");
  assert_events ("NNN_NNN", "enter leave enter leave");
}

static void
test_json (void)
{
  SrcirlsFace face = { .track = 3,
    .status = SRCIRLS_STATUS_KNOWN,
    .best = "\"Jo\"\\\n\x1f李",
    .score = 0.9704 };
  g_autoptr (JsonObject) timed = srcirls_event_to_json (&(SrcirlsEvent){
      SRCIRLS_EVENT_KNOWN, 400 * GST_MSECOND, 1800000000.25, &face });
  g_autoptr (JsonObject) untimed =
      srcirls_event_to_json (&(SrcirlsEvent){ SRCIRLS_EVENT_ENTER,
          GST_CLOCK_TIME_NONE, 0, &(SrcirlsFace){ .track = 1 } });
  g_autofree gchar *first = srcirls_json_line (timed),
                   *second = srcirls_json_line (untimed);

  g_assert_cmpstr (first, ==,
      "{\"event\":\"known\",\"time\":0.4,\"timestamp\":1800000000.25,"
      "\"track\":3,\"name\":\"\\\"Jo\\\"\\\\\\n\\u001f李\",\"score\":0.97}\n");
  g_assert_cmpstr (second, ==,
      "{\"event\":\"enter\",\"time\":null,\"track\":1,\"name\":null,\"score\":"
      "0}\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/events/from-states", test_events);
  g_test_add_func ("/events/unidentified", test_unidentified);
  g_test_add_func ("/events/json", test_json);
  return g_test_run ();
}
