/* Frigate's messages, and which of its events gets which name. */
#include <string.h>

#include "service/frigate/frigate-messages.h"
#include "service/frigate/frigate-scene.h"

static const gchar config_text[] =
    "{\"mqtt\":{\"topic_prefix\":\"nvr/a\"},\"go2rtc\":{\"rtsp\":{\"listen\":"
    "\":8600\"},\"streams\":{\"big\":[\"x\"],\"small\":\"x\",\"yard\":\"x\"}},"
    "\"cameras\":{\"door\":{\"friendly_name\":\"\\ud83d\\udeaa\",\"detect\":{"
    "\"width\":640,\"height\":360},\"ffmpeg\":{\"inputs\":[{\"path\":\"rtsp://"
    "127.0.0.1:8600/small\",\"roles\":[\"detect\"]},{\"path\":\"rtsp://*:*@"
    "127.0.0.1:8600/"
    "big?video\",\"roles\":[\"record\"]}]}},\"yard\":{\"enabled\""
    ":false,\"objects\":{\"track\":[\"car\"]}},\"shed\":{\"detect\":{"
    "\"enabled\""
    ":false,\"width\":null}},\"../x\":{}}}";

static const gchar event_text[] =
    "{\"type\":\"end\",\"after\":{\"id\":\"1607123955.475377-mxklsc\","
    "\"camera\""
    ":\"door\",\"label\":\"person\",\"sub_label\":[\"Zo\\u00eb "
    "\\ud83d\\ude00\","
    "0.9],\"frame_time\":1607123961.5,\"score\":1e-05,\"box\":[10,20,110,320]}"
    "}";

static void
test_config (void)
{
  g_autoptr (FrigateConfig) config =
      frigate_config_parse (config_text, strlen (config_text), NULL);
  const FrigateCamera *door = frigate_config_find (config, "door");
  const FrigateCamera *yard = frigate_config_find (config, "yard");
  const FrigateCamera *shed = frigate_config_find (config, "shed");

  g_assert_cmpuint (config->cameras->len, ==, 3);
  g_assert_cmpstr (config->topic_prefix, ==, "nvr/a");
  g_assert_cmpuint (config->restream_port, ==, 8600);
  g_assert_cmpstr (door->stream, ==, "big");
  g_assert_true (door->enabled && door->detects && door->tracks_people);
  g_assert_true (door->width == 640 && door->height == 360);
  g_assert_cmpstr (yard->stream, ==, "yard");
  g_assert_false (yard->enabled || yard->tracks_people);
  g_assert_true (!shed->stream && !shed->detects && shed->width == 0);
}

static void
test_event (void)
{
  g_auto (FrigateUpdate) update = { 0 };

  g_assert_true (
      frigate_update_parse (&update, event_text, strlen (event_text)));
  g_assert_cmpstr (update.id, ==, "1607123955.475377-mxklsc");
  g_assert_true (update.has_ended && update.frame_time == 1607123961.5);
  g_assert_true (update.box.x == 10 && update.box.y == 20 &&
      update.box.width == 100 && update.box.height == 300);
}

static GString *
damage (const gchar *text, GRand *random)
{
  static const gchar *const pieces[] = { "\"", "\\", "\\u", "\\ud800",
    "\\udc00", "\\u0000", "[", "]", "{", "}", ",", ":", "null", "-", "1e999",
    "99999999999999999999", "/../", "\xff", "'", "true", "[]", "{}" };
  GString *copy = g_string_new (text);

  for (gint n = g_rand_int_range (random, 1, 4); n > 0 && copy->len; n--) {
    gint at = g_rand_int_range (random, 0, (gint) copy->len);
    gint length = g_rand_int_range (random, 0, 12);

    g_string_erase (copy, at, MIN (length, (gint) copy->len - at));
    if (g_rand_boolean (random))
      g_string_insert (copy, at,
          pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  }
  return copy;
}

static void
test_damaged (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  guint n_events = 0, n_configs = 0, n_rounds = 4000;

  for (guint i = 0; i < n_rounds; i++) {
    g_autoptr (GString) event = damage (event_text, random);
    g_autoptr (GString) reply = damage (config_text, random);
    g_auto (FrigateUpdate) update = { 0 };
    g_autoptr (GError) error = NULL;
    g_autoptr (FrigateConfig) config =
        frigate_config_parse (reply->str, reply->len, &error);

    if (frigate_update_parse (&update, event->str, event->len)) {
      n_events++;
      g_assert_null (strpbrk (update.id, "/?#% "));
      g_assert_true (update.box.width > 0 && update.box.width < 1e7);
    }
    g_assert_true (!config != !error);
    n_configs += config != NULL;
    for (guint j = 0; config && j < config->cameras->len; j++)
      g_assert_null (strpbrk (
          g_array_index (config->cameras, FrigateCamera, j).name, "/+#]\n"));
  }
  g_assert_true (n_events > 100 && n_events < n_rounds / 2);
  g_assert_true (n_configs > 100 && n_configs < n_rounds / 2);

  g_autofree gchar *deep = g_strnfill (500000, '[');

  g_assert_null (frigate_config_parse (deep, strlen (deep), NULL));
}

static void
note_label (const gchar *event, const gchar *name, gdouble score, gpointer log)
{
  g_string_append_printf (log, "%s=%s ", event, name ? name : "");
}

/* The picture is 1000 by 1000 pixels, in ten columns. */
static void
show_faces (FrigateScene *scene, const gchar *step, gdouble *now)
{
  g_autoptr (SrcirlsState) state = srcirls_state_new ();

  for (const gchar *c = step; *c; c += 3) {
    gchar name[] = { g_ascii_toupper (c[1]), 0 };
    SrcirlsFace face = { .track = (guint) (c[0] - '0'),
      .box = { (gfloat) (c[2] - '0') * 100 + 20,
          g_ascii_islower (c[1]) ? 600 : 120, 60, 60 },
      .status = c[1] == '?' ? SRCIRLS_STATUS_UNKNOWN : SRCIRLS_STATUS_UNDECIDED,
      .best = name };

    if (g_ascii_isalpha (c[1]))
      face.status = SRCIRLS_STATUS_KNOWN;
    srcirls_faces_append (state->faces, &face);
  }
  for (gint i = 0; i < 10; i++)
    frigate_scene_see (scene, state, 1000, 1000, *now += 0.1);
}

/* The steps of a @script:
 *   +x24    event x has a box over columns 2 to 4; -x24 is its end
 *   <x24    the same, but the box is 1.5 seconds old
 *   1A32?7  for a second, track 1 is named A in column 3, and track 2 is a
 *           stranger in column 7. A dot is undecided; a small letter is low
 * down !x      the user names event x ~       a minute passes */
static void
assert_labels (const gchar *script, const gchar *expected)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrigateScene) scene = frigate_scene_new (note_label, log);
  g_auto (GStrv) steps = g_strsplit (script, " ", -1);
  gdouble now = 1000;

  for (GStrv each = steps; *each; each++) {
    const gchar *step = *each;
    gchar id[] = { step[1], 0 };

    if (strchr ("+-<", *step))
      frigate_scene_update (scene, id,
          (SrcirlsBox){ (gfloat) (step[2] - '0') / 10, 0.1F,
              (gfloat) (step[3] - step[2] + 1) / 10, 0.8F },
          *step == '-', *step == '<' ? now - 1.5 : now);
    else if (*step == '!')
      frigate_scene_leave_to_user (scene, id);
    else if (*step == '~')
      now += 60;
    else
      show_faces (scene, step, &now);
  }
  g_assert_cmpstr (g_strchomp (log->str), ==, expected);
}

static void
test_one_person (void)
{
  assert_labels ("+x24 1.3 1A3 1A3 1.3 -x24", "x=A");
  assert_labels ("1A3 +x24 1A3", "x=A");
  assert_labels ("+x24 1?3", "");
  assert_labels ("+x24 ~ 1A3 1A3", "x=A");
  assert_labels ("+x24 1A7", "");
  assert_labels ("+x24 1a3", "");
  assert_labels ("+x24 1A3 1A6 +x57 1A6", "x=A");
  assert_labels ("+x24 1A3 -x24 +y24 1A3", "x=A y=A");
}

static void
test_corrections (void)
{
  assert_labels ("+x24 1A3 1B3", "x=A x=B");
  assert_labels ("+x24 1A3 1?3", "x=A x=");
  assert_labels ("+x24 1A3 !x 1B3", "x=A");
}

static void
test_ended (void)
{
  assert_labels ("+x24 1.3 -x24 1A3", "x=A");
  assert_labels ("+x24 -x24 1A3", "");
  assert_labels ("+x24 1A3 -x24 ~ +y24 1B3", "x=A y=B");
  assert_labels ("+x24 ~ ~ ~ 1A3", "");
}

static void
test_two_people (void)
{
  assert_labels ("+x13 +y68 1A22B7", "x=A y=B");
  assert_labels ("+x13 +y68 1A22?7", "x=A");
  assert_labels ("+x18 1A22B7", "");
  assert_labels ("+x18 1A22.7", "");
  assert_labels ("+x15 +y15 1A3", "");
  /* They pass each other. */
  assert_labels (
      "+x13 +y68 1A22B7 +x35 +y46 1A42B5 +x68 +y13 1A72B2", "x=A y=B");
  /* Frigate mixes them up. */
  assert_labels ("+x13 +y68 1A22B7 +x68 +y13 1A22B7", "x=A y=B x= y=");
  /* B walks into the box that A has left. */
  assert_labels ("+x24 1A3 1A3 2B3 +y24 2B3 2B3 -x24 2B3", "x=A y=B");
  assert_labels ("+x24 1.3 2B3 2B3 2B3 -x24", "");
  /* They change places before Frigate sends new boxes. */
  assert_labels ("+x13 +y68 1.22.7 1A72B2 1A72B2", "x=A y=B");
  /* Their boxes come late. */
  assert_labels ("1A22B7 1A72B2 <x13 <y68 1A72B2", "x=A y=B");
  /* A's track is lost, and comes back elsewhere on B. */
  assert_labels ("+x24 1A3 9.9 9.9 1B7 1B7 1B7", "x=A x=");
  /* A's track passes to B. */
  assert_labels ("+x24 1A3 +y24 1B3 -x24 1B3", "x=A x= y=B");
}

static void
test_occupied (void)
{
  g_autoptr (FrigateScene) scene = frigate_scene_new (note_label, NULL);
  SrcirlsBox box = { 0, 0, 1, 1 };

  g_assert_false (frigate_scene_is_occupied (scene, 1, 10));
  for (gint i = 0; i < 1000; i++) {
    g_autofree gchar *id = g_strdup_printf ("%d", i);

    frigate_scene_update (scene, id, box, i > 0, 10);
  }
  g_assert_true (frigate_scene_is_occupied (scene, 1, 100));
  g_assert_false (frigate_scene_is_occupied (scene, 1, 200));
  frigate_scene_end_all (scene, 100);
  g_assert_true (frigate_scene_is_occupied (scene, 1, 100.5));
  g_assert_false (frigate_scene_is_occupied (scene, 1, 102));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/frigate/config", test_config);
  g_test_add_func ("/frigate/event", test_event);
  g_test_add_func ("/frigate/damaged", test_damaged);
  g_test_add_func ("/frigate/one-person", test_one_person);
  g_test_add_func ("/frigate/corrections", test_corrections);
  g_test_add_func ("/frigate/ended", test_ended);
  g_test_add_func ("/frigate/two-people", test_two_people);
  g_test_add_func ("/frigate/occupied", test_occupied);
  return g_test_run ();
}
