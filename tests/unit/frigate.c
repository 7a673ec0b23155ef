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
  for (gint i = 0; i < 15; i++)
    frigate_scene_see (scene, state, 1000, 1000, *now += 0.1);
}

/* The steps of a @script:
 *   +x24    event x has a box over columns 2 to 4; -x24 is its end
 *   <x24    the same, but the box is 2.7 seconds old
 *   1A32?7  for 1.5 seconds, track 1 is named A in column 3, and track 2 is a
 *           stranger in column 7. A dot is undecided; a small letter is low
 *   !x      the user names event x
 *   ~       a minute passes */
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
          *step == '-', *step == '<' ? now - 2.7 : now);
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

/* People cross the picture at a walk, in both directions. Some never show their
 * faces. An event and a name are the number of their person. */
#define N_WALKERS 40
#define TICKS_A_SECOND 15

typedef struct {
  gdouble enters_at, speed; /* in pictures a second; negative to the left */
  gfloat top, lean;         /* pixels */
  gboolean shows_face, has_event;
  gdouble update_at;
} Walker;

typedef struct {
  guint wrong; /* labels ever */
  gboolean named[N_WALKERS];
} Labels;

static void
check_label (
    const gchar *event, const gchar *name, gdouble score, gpointer data)
{
  Labels *labels = data;

  labels->wrong += name && !g_str_equal (event, name);
  labels->named[g_ascii_strtoull (event, NULL, 10)] =
      g_strcmp0 (event, name) == 0;
}

/* From 0 to 1 while the walker is in the picture. */
static gdouble
place_of (const Walker *walker, gdouble time)
{
  return (walker->speed < 0) + walker->speed * (time - walker->enters_at);
}

static void
tell_of_walker (FrigateScene *scene, Walker *walker, const gchar *id,
    gdouble now, gdouble skew, GRand *random)
{
  gfloat x = (gfloat) place_of (walker, now + skew);
  gboolean in_view = x >= 0 && x <= 1;

  if (in_view ? now < walker->update_at : !walker->has_event)
    return;
  frigate_scene_update (scene, id,
      (SrcirlsBox){ x - 0.05F, walker->top / 1000, 0.1F, 0.6F }, !in_view, now);
  walker->has_event = in_view;
  walker->update_at = now + g_rand_double_range (random, 0.2, 2);
}

/* People enter @spacing seconds apart on average, and Frigate's video is @skew
 * seconds ahead of ours. Returns the share of the faces that get their name. */
static gdouble
play_crowd (guint32 seed, gdouble spacing, gdouble skew)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Labels labels = { 0 };
  g_autoptr (FrigateScene) scene = frigate_scene_new (check_label, &labels);
  Walker walkers[N_WALKERS];
  gdouble last = 1002, n_faces = 0, n_named = 0;

  for (guint i = 0; i < N_WALKERS; i++) {
    Walker *walker = &walkers[i];

    last += spacing * g_rand_double_range (random, 0.5, 1.5);
    *walker = (Walker){ .enters_at = last };
    walker->speed = g_rand_double_range (random, 0.15, 0.3);
    walker->speed *= g_rand_int_range (random, 0, 4) ? 1 : -1;
    walker->top = (gfloat) g_rand_double_range (random, 100, 180);
    walker->lean = (gfloat) g_rand_double_range (random, -10, 10);
    walker->shows_face = g_rand_int_range (random, 0, 5) > 0;
  }
  for (guint tick = 1000 * TICKS_A_SECOND; tick < (last + 9) * TICKS_A_SECOND;
       tick++) {
    g_autoptr (SrcirlsState) state = srcirls_state_new ();
    gdouble now = (gdouble) tick / TICKS_A_SECOND;

    for (guint i = 0; i < N_WALKERS; i++) {
      gfloat x = (gfloat) place_of (&walkers[i], now);
      gchar id[4];

      g_snprintf (id, sizeof id, "%u", i);
      tell_of_walker (scene, &walkers[i], id, now, skew, random);
      if (walkers[i].shows_face && x >= 0 && x <= 1)
        srcirls_faces_append (state->faces,
            &(SrcirlsFace){ .track = i + 1,
                .box = { 1920 * x + walkers[i].lean - 30, walkers[i].top + 15,
                    60, 70 },
                .status = SRCIRLS_STATUS_KNOWN,
                .best = id });
    }
    frigate_scene_see (scene, state, 1920, 1000, now);
  }
  g_assert_cmpuint (labels.wrong, ==, 0);
  for (guint i = 0; i < N_WALKERS; i++) {
    n_faces += walkers[i].shows_face;
    n_named += labels.named[i];
  }
  return n_named / n_faces;
}

static void
test_crowd (void)
{
  static const gdouble skews[] = { -0.9, -0.7, -0.3, 0, 0.3, 0.7, 0.9 };

  for (guint i = 0; i < G_N_ELEMENTS (skews); i++) {
    play_crowd (i, 0.4, skews[i]);
    play_crowd (i, 0.8, skews[i]);
    g_assert_cmpfloat (play_crowd (i, 2, skews[i]), >, 0.4);
    g_assert_cmpfloat (play_crowd (i, 5, skews[i]), >, 0.9);
  }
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
  g_test_add_func ("/frigate/crowd", test_crowd);
  g_test_add_func ("/frigate/occupied", test_occupied);
  return g_test_run ();
}
