/* Ids and orders through random changes, and the undoing of orders. */
#include <glib/gstdio.h>
#include <string.h>

#include "gallery/draft.h"

#define SIDE 4
#define N_NAMES 6
#define N_STEPS 300

static const gchar *const names[N_NAMES] = { "a", "b", "c", "d", "e", "f" };
static gchar *path;

/* What the gallery should hold under each name. */
typedef struct {
  SrcirlsPersonId id; /* 0 if nobody has the name */
  guint64 faces;      /* a bit for each face's number */
} Person;

static SrcirlsDraft *
edit (void)
{
  SrcirlsDraft *draft = srcirls_draft_open (path, NULL, NULL);

  g_assert_nonnull (draft);
  return draft;
}

static void
save (SrcirlsDraft *draft)
{
  g_autofree gchar *shortfall = NULL;

  g_assert_true (srcirls_draft_commit (draft, &shortfall, NULL));
  srcirls_draft_free (draft);
}

static void
start_empty (void)
{
  SrcirlsProjectionParams params = {
    .name = "downsample", .dim = 4, .crop_width = SIDE, .crop_height = SIDE
  };

  g_unlink (path);

  SrcirlsDraft *draft =
      srcirls_draft_new (path, SRCIRLS_DRAFT_REFUSE, NULL, NULL);
  g_assert_true (srcirls_draft_configure (draft, TRUE, &params, NULL));
  save (draft);
}

static void
add_face (SrcirlsDraft *draft, const gchar *name, guint number)
{
  guint8 pixels[SIDE * SIDE] = { (guint8) number, 200, 100 };

  g_assert_true (srcirls_draft_add (
      draft, name, "x", &(SrcirlsImage){ SIDE, SIDE, pixels }, NULL, NULL));
}

/* Returns the number of orders. */
static guint
read_people (Person *people)
{
  g_autoptr (SrcirlsGallery) gallery =
      srcirls_gallery_open (path, SRCIRLS_GALLERY_CROPS, NULL);

  g_assert_nonnull (gallery);
  memset (people, 0, N_NAMES * sizeof *people);
  for (guint i = 0; i < gallery->n_absent; i++)
    people[gallery->absent_names[i][0] - 'a'].id = gallery->absent_ids[i];
  for (guint i = 0; i < gallery->n_faces; i++) {
    Person *person = &people[srcirls_gallery_name_of (gallery, i)[0] - 'a'];

    person->id = srcirls_gallery_person_of (gallery, i);
    person->faces |= G_GUINT64_CONSTANT (1) << gallery->crops[i][0];
  }
  return gallery->n_orders;
}

static void
assert_holds (const Person *expected, guint n_orders)
{
  Person found[N_NAMES];

  g_assert_cmpuint (read_people (found), ==, n_orders);
  g_assert_cmpmem (found, sizeof found, expected, sizeof found);
}

static gboolean
is_of (const SrcirlsEntry *entry, gpointer name)
{
  return g_strcmp0 (entry->name, name) == 0;
}

static gboolean
undo (guint64 order, const SrcirlsFile *before, GError **error)
{
  g_autoptr (SrcirlsDraft) draft = edit ();

  if (!srcirls_draft_undo (draft, order, before, error))
    return FALSE;
  save (g_steal_pointer (&draft));
  return TRUE;
}

typedef struct {
  Person people[N_NAMES];
  guint n_orders, n_undone;
  GHashTable *all_ids;
} World;

static void
enrol (World *world, guint who, guint number)
{
  SrcirlsDraft *draft = edit ();
  Person *person = &world->people[who];

  add_face (draft, names[who], number);
  if (!person->id) {
    person->id = srcirls_people_find (
        srcirls_draft_get_content (draft)->people, names[who]);
    g_assert_true (g_hash_table_add (
        world->all_ids, g_memdup2 (&person->id, sizeof person->id)));
  }
  person->faces |= G_GUINT64_CONSTANT (1) << number;
  save (draft);
}

/* Merges @who into @other, or removes them if that is the same person. */
static void
give_order (World *world, guint who, guint other, gboolean regret)
{
  World earlier = *world;
  SrcirlsDraft *draft = edit ();
  g_autoptr (SrcirlsFile) before = srcirls_file_open (path, NULL);

  if (who == other)
    srcirls_draft_remove_person (draft, names[who]);
  else
    srcirls_draft_merge (draft, names[who], names[other]);

  guint64 order = srcirls_draft_last_order (draft);
  save (draft);
  world->people[other].faces |= world->people[who].faces;
  world->people[who] = (Person){ 0 };
  assert_holds (world->people, ++world->n_orders);
  if (regret) {
    g_assert_true (undo (order, before, NULL));
    *world = earlier;
    world->n_undone++;
  }
}

static void
take_step (World *world, GRand *rand)
{
  guint who = g_rand_int_range (rand, 0, N_NAMES);
  guint other = g_rand_int_range (rand, 0, N_NAMES);
  gint choice = g_rand_int_range (rand, 0, 6);
  Person *people = world->people;

  /* So few faces that two people often share one. */
  if (choice < 2 || !people[who].id) {
    enrol (world, who, g_rand_int_range (rand, 0, 8));
  } else if (choice == 2) {
    SrcirlsDraft *draft = edit ();

    srcirls_draft_remove (draft, is_of, (gchar *) names[who]);
    people[who].faces = 0;
    save (draft);
  } else if (choice == 3 && who != other && !people[other].faces) {
    SrcirlsDraft *draft = edit ();

    srcirls_draft_rename (draft, names[who], names[other]);
    people[other] = people[who];
    people[who] = (Person){ 0 };
    save (draft);
  } else {
    give_order (world, who, choice == 4 && people[other].id ? other : who,
        g_rand_boolean (rand));
  }
}

static void
test_random_changes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (19);
  g_autoptr (GHashTable) all_ids =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  World world = { .all_ids = all_ids };

  start_empty ();
  for (guint i = 0; i < N_STEPS; i++) {
    take_step (&world, rand);
    assert_holds (world.people, world.n_orders);
  }
  g_assert_cmpuint (world.n_orders, >, 20);
  g_assert_cmpuint (world.n_undone, >, 20);
}

/* Enrols a with face 0 and b with face 1, and merges a into b. */
static guint64
merge_two (Person *people, SrcirlsFile **before)
{
  start_empty ();

  SrcirlsDraft *draft = edit ();
  add_face (draft, "a", 0);
  add_face (draft, "b", 1);
  save (draft);
  read_people (people);

  draft = edit ();
  *before = srcirls_file_open (path, NULL);
  srcirls_draft_merge (draft, "a", "b");

  guint64 order = srcirls_draft_last_order (draft);
  save (draft);
  return order;
}

static void
test_undo_keeps_later_changes (void)
{
  Person people[N_NAMES];
  g_autoptr (SrcirlsFile) before = NULL;
  guint64 order = merge_two (people, &before);
  SrcirlsDraft *draft = edit ();

  add_face (draft, "b", 2);
  srcirls_draft_rename (draft, "b", "c");
  save (draft);
  g_assert_true (undo (order, before, NULL));
  people[2] = (Person){ people[1].id, 6 };
  people[1] = (Person){ 0 };
  assert_holds (people, 0);
  g_assert_false (undo (order, before, NULL));
}

static void
test_undo_is_refused (void)
{
  Person people[N_NAMES];
  g_autoptr (SrcirlsFile) before = NULL;
  g_autoptr (GError) taken = NULL, removed = NULL;
  guint64 order = merge_two (people, &before);
  SrcirlsDraft *draft = edit ();

  add_face (draft, "a", 3);
  save (draft);
  g_assert_false (undo (order, before, &taken));
  g_assert_nonnull (strstr (taken->message, "someone else is now called"));

  /* Undoing would bring back faces that the user has erased since. */
  draft = edit ();
  srcirls_draft_remove_person (draft, "a");
  srcirls_draft_remove_person (draft, "b");
  save (draft);
  g_assert_false (undo (order, before, &removed));
  g_assert_nonnull (strstr (removed->message, "has changed since"));
}

static void
test_dismissals_follow_merges (void)
{
  Person people[N_NAMES];
  g_autoptr (SrcirlsFile) before = NULL;

  merge_two (people, &before);

  SrcirlsDraft *draft = edit ();
  add_face (draft, NULL, 5);
  srcirls_draft_set_dismissed_from (draft, 2, people[0].id);
  save (draft);

  g_autoptr (SrcirlsDraft) reopened = edit ();
  const SrcirlsContent *content = srcirls_draft_get_content (reopened);
  SrcirlsPersonId from =
      g_array_index (content->entries, SrcirlsEntry, 2).dismissed_from;

  g_assert_cmphex (from, ==, people[0].id);
  g_assert_cmphex (
      srcirls_people_follow (content->people, from), ==, people[1].id);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/people/random-changes", test_random_changes);
  g_test_add_func (
      "/people/undo-keeps-later-changes", test_undo_keeps_later_changes);
  g_test_add_func ("/people/undo-is-refused", test_undo_is_refused);
  g_test_add_func (
      "/people/dismissals-follow-merges", test_dismissals_follow_merges);

  g_autofree gchar *folder = g_dir_make_tmp (NULL, NULL);
  path = g_build_filename (folder, "test.gallery", NULL);

  gint status = g_test_run ();
  g_unlink (path);
  g_rmdir (folder);
  g_free (path);
  return status;
}
