#include "identity/strangers.h"

#include <math.h>
#include <string.h>

#include "tests/unit/visitors.h"

#define DIM (srcirls_model_get (NULL, NULL)->dim)

/* Seeds from here on are other people in each test. */
static guint32 next_person = 1;

static void
add_direction (gfloat *feature, guint32 seed, gfloat length)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (guint i = 0; i < DIM; i++)
    feature[i] +=
        (g_rand_boolean (rand) ? length : -length) / sqrtf ((gfloat) DIM);
}

/* A sighting of a made-up person. Two of them have a cosine near 0.8. */
static guint
see (SrcirlsProjection *projection, guint32 person, guint known_id)
{
  static gint noise = 1 << 30;
  gfloat feature[SRCIRLS_MAX_MODEL_DIM] = { 0 };
  SrcirlsView view = { .feature = feature, .dim = DIM }, *views[] = { &view };

  memcpy (feature, srcirls_model_get (NULL, NULL)->cohort.mean,
      DIM * sizeof *feature);
  add_direction (feature, person, 0.9F);
  add_direction (feature, g_atomic_int_add (&noise, 1), 0.43F);
  return srcirls_strangers_identify (projection, views, 1, known_id);
}

static void
test_slipped_track (void)
{
  g_autoptr (SrcirlsProjection) learned = open_learned ();
  if (!learned)
    return;

  guint32 first = next_person++, second = next_person++;
  guint id = see (learned, first, 0);

  g_assert_cmpuint (id, >, 0);
  for (guint i = 0; i < 20; i++)
    g_assert_cmpuint (see (learned, second, id), ==, id);
  g_assert_cmpuint (see (learned, second, 0), ==, id + 1);
  g_assert_cmpuint (see (learned, first, 0), ==, id);
}

static void
test_forgets_the_oldest (void)
{
  g_autoptr (SrcirlsProjection) learned = open_learned ();
  if (!learned)
    return;

  guint32 regular = next_person++, once = next_person++;
  guint regular_id = see (learned, regular, 0);
  guint last_id = see (learned, once, 0);

  for (guint i = 0; i < SRCIRLS_MAX_STRANGERS; i++) {
    g_assert_cmpuint (see (learned, next_person++, 0), ==, ++last_id);
    if (i == SRCIRLS_MAX_STRANGERS - 3)
      g_assert_cmpuint (see (learned, regular, 0), ==, regular_id);
  }
  g_assert_cmpuint (see (learned, once, 0), ==, last_id + 1);
  g_assert_cmpuint (see (learned, regular, 0), ==, regular_id);
}

#define CROWD 200

static gpointer
see_crowd (gpointer learned)
{
  guint *ids = g_new (guint, CROWD);

  for (guint i = 0; i < CROWD; i++)
    ids[i] = see (learned, next_person + i, 0);
  return ids;
}

static void
test_cameras_agree (void)
{
  g_autoptr (SrcirlsProjection) learned = open_learned ();
  if (!learned)
    return;

  GThread *camera = g_thread_new (NULL, see_crowd, learned);
  g_autofree guint *here = see_crowd (learned);
  g_autofree guint *there = g_thread_join (camera);

  g_assert_cmpmem (here, CROWD * sizeof *here, there, CROWD * sizeof *there);
  g_assert_cmpuint (here[CROWD - 1], ==, here[0] + CROWD - 1);
  next_person += CROWD;
}

static void
test_needs_a_model (void)
{
  SrcirlsProjectionParams params = {
    .name = "random", .dim = DIM, .crop_width = 32, .crop_height = 32
  };
  g_autoptr (SrcirlsProjection) random =
      srcirls_projection_fit (&params, NULL, NULL, NULL);

  g_assert_cmpuint (see (random, next_person++, 0), ==, 0);
}

typedef struct {
  guint newcomers, mistaken; /* first photos; those given another's id */
  guint returns, recognised; /* later photos; those given an id of their own */
} Tally;

/* LFW files five people under a second name too. The last two are
 * model-labelled, by their look. */
static gboolean
is_second_name (const gchar *path)
{
  return strstr (path, "/Glenn_Rivers/") || strstr (path, "/Noer_Muis/") ||
      strstr (path, "/Talisa_Soto/") || strstr (path, "/Jeff_Roehm/") ||
      strstr (path, "/Ray_Young/");
}

static Tally
visit (SrcirlsProjection *learned, const glob_t *photos, GHashTable *owners)
{
  g_autoptr (SrcirlsDetector) detector = srcirls_detector_open (NULL, NULL);
  const gchar *previous = NULL;
  Tally tally = { 0 };

  for (gsize i = 0; i < photos->gl_pathc; i++) {
    g_autoptr (SrcirlsPhoto) photo =
        srcirls_photo_load (photos->gl_pathv[i], NULL);
    g_autoptr (SrcirlsView) view =
        view_subject (detector, learned, &photo->luma);
    if (!view || is_second_name (photos->gl_pathv[i]))
      continue;

    g_autofree gchar *folder = g_path_get_dirname (photos->gl_pathv[i]);
    const gchar *person = g_intern_string (folder);
    gpointer id =
        GUINT_TO_POINTER (srcirls_strangers_identify (learned, &view, 1, 0));
    const gchar *owner = g_hash_table_lookup (owners, id);

    if (!owner)
      g_hash_table_insert (owners, id, (gpointer) person);
    else if (owner != person)
      g_test_message ("%s got the id of %s", strrchr (person, '/') + 1,
          strrchr (owner, '/') + 1);
    if (person == previous) {
      tally.returns++;
      tally.recognised += owner == person;
    } else {
      tally.newcomers++;
      tally.mistaken += owner != NULL;
    }
    previous = person;
  }
  return tally;
}

/* 2,083 people pass, which fills the memory twice; then 92 come five times. */
static void
test_lfw (void)
{
  g_autoptr (SrcirlsProjection) learned = open_learned ();
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);
  glob_t passers_by, regulars;

  if (!learned || !find_lfw ("strangers", &passers_by) ||
      !find_lfw ("probe", &regulars))
    return;

  Tally once = visit (learned, &passers_by, owners);
  Tally often = visit (learned, &regulars, owners);

  g_test_message ("%u of %u newcomers got another's id",
      once.mistaken + often.mistaken, once.newcomers + often.newcomers);
  g_test_message (
      "%u of %u returns got an earlier id", often.recognised, often.returns);
  g_assert_cmpuint (once.newcomers, >, 2 * SRCIRLS_MAX_STRANGERS);
  g_assert_cmpuint (once.mistaken + often.mistaken, <=, once.newcomers / 500);
  g_assert_cmpfloat (often.recognised, >=, 0.7 * often.returns);
  globfree (&passers_by);
  globfree (&regulars);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strangers/slipped-track", test_slipped_track);
  g_test_add_func ("/strangers/forgets-the-oldest", test_forgets_the_oldest);
  g_test_add_func ("/strangers/cameras-agree", test_cameras_agree);
  g_test_add_func ("/strangers/needs-a-model", test_needs_a_model);
  g_test_add_func ("/strangers/lfw", test_lfw);
  return g_test_run ();
}
