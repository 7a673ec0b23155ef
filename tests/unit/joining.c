/* Joining pieces of tracks into appearances, and grouping strangers. */
#include "identity/joining.h"
#include "identity/grouping.h"
#include "solver/kernels.h"

#define MODEL srcirls_model_get (NULL, NULL)
#define TENTH (GST_SECOND / 10)
#define KNOWN SRCIRLS_STATUS_KNOWN
#define UNKNOWN SRCIRLS_STATUS_UNKNOWN
#define UNDECIDED SRCIRLS_STATUS_UNDECIDED

static const gchar ada[] = "Ada", bo[] = "Bo";

typedef struct {
  guint start, end; /* in tenths of a second */
  SrcirlsStatus status;
  const gchar *name;
  guint look; /* equal looks are alike; 0 had no view */
} Piece;

/* Fills @feature with a made-up face of @person, with so much @noise. */
static gfloat *
make_look (gfloat *feature, guint person, gdouble noise)
{
  g_autoptr (GRand) own = g_rand_new_with_seed (person);

  for (guint i = 0; i < MODEL->dim; i++)
    feature[i] = (gfloat) (g_rand_double_range (own, -1, 1) +
        noise * g_test_rand_double_range (-1, 1));
  srcirls_scale_to_unit (feature, MODEL->dim);
  return feature;
}

/* Each piece is a trace of its own. */
static GPtrArray *
join (const Piece *pieces, guint count)
{
  g_autoptr (GPtrArray) made = srcirls_appearances_new ();
  gfloat feature[SRCIRLS_MAX_MODEL_DIM];

  for (guint i = 0; i < count; i++) {
    SrcirlsTracePart part = { pieces[i].start * TENTH, pieces[i].end * TENTH,
      i };
    SrcirlsAppearance *piece =
        srcirls_appearances_add (made, part.start, part.end);

    g_array_append_val (piece->parts, part);
    piece->status = pieces[i].status;
    piece->name = pieces[i].name;
    if (pieces[i].look > 0)
      *piece->likeness =
          srcirls_likeness_of (MODEL, make_look (feature, pieces[i].look, 0));
  }
  return srcirls_join_appearances (made, 1000 * GST_SECOND);
}

static void
check (const Piece *pieces, guint count, const gchar *expected)
{
  g_autoptr (GPtrArray) joined = join (pieces, count);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < joined->len; i++) {
    const SrcirlsAppearance *appearance = joined->pdata[i];

    g_string_append_printf (text, "%s%s %u-%u", i ? ", " : "",
        srcirls_appearance_caption (appearance),
        (guint) (appearance->start / TENTH), (guint) (appearance->end / TENTH));
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
check_pair (Piece first, Piece second, const gchar *expected)
{
  check ((Piece[]){ first, second }, 2, expected);
}

static void
test_named (void)
{
  Piece first = { 0, 10, KNOWN, ada, 1 };

  check_pair (first, (Piece){ 30, 40, KNOWN, ada, 2 }, "Ada 0-40");
  check_pair (first, (Piece){ 31, 40, KNOWN, ada, 1 }, "Ada 0-10, Ada 31-40");
  check_pair (first, (Piece){ 2, 5, KNOWN, ada, 1 }, "Ada 0-10");
  check_pair (first, (Piece){ 10, 20, KNOWN, bo, 1 }, "Ada 0-10, Bo 10-20");
}

static void
test_fragments (void)
{
  Piece first = { 0, 10, KNOWN, ada, 1 };

  check_pair (first, (Piece){ 12, 20, UNDECIDED, NULL, 1 },
      "Ada 0-10, (undecided) 12-20");
  check_pair ((Piece){ 0, 10, UNDECIDED, NULL, 1 },
      (Piece){ 12, 20, UNDECIDED, NULL, 1 }, "(undecided) 0-20");
  check_pair (first, (Piece){ 12, 14, UNDECIDED, NULL, 0 }, "Ada 0-10");
}

static void
check_interlude (Piece between, const gchar *expected)
{
  check (
      (Piece[]){ { 0, 10, KNOWN, ada, 1 }, between, { 20, 30, KNOWN, ada, 1 } },
      3, expected);
}

static void
test_interludes (void)
{
  check_interlude ((Piece){ 10, 20, UNKNOWN, NULL, 2 },
      "Ada 0-10, (unknown) 10-20, Ada 20-30");
  check_interlude ((Piece){ 10, 20, UNDECIDED, NULL, 0 },
      "Ada 0-10, (undecided) 10-20, Ada 20-30");
  check_interlude (
      (Piece){ 12, 14, UNDECIDED, NULL, 2 }, "Ada 0-10, Ada 20-30");
  check_interlude ((Piece){ 12, 14, UNDECIDED, NULL, 0 }, "Ada 0-30");
  check_interlude (
      (Piece){ 5, 25, UNKNOWN, NULL, 2 }, "Ada 0-30, (unknown) 5-25");
  /* Bo stays in sight, so the glimpse is no cutaway. */
  check ((Piece[]){ { 0, 10, KNOWN, ada, 1 }, { 5, 25, KNOWN, bo, 2 },
             { 12, 14, UNDECIDED, NULL, 2 }, { 20, 30, KNOWN, ada, 1 } },
      4, "Ada 0-30, Bo 5-25");
}

static void
test_strangers (void)
{
  Piece first = { 0, 10, UNKNOWN, NULL, 1 };

  check_pair (first, (Piece){ 12, 20, UNKNOWN, NULL, 1 }, "(unknown) 0-20");
  check_pair (first, (Piece){ 12, 20, UNKNOWN, NULL, 2 },
      "(unknown) 0-10, (unknown) 12-20");
  check_pair (first, (Piece){ 8, 20, UNKNOWN, NULL, 1 },
      "(unknown) 0-10, (unknown) 8-20");
  check_pair (
      first, (Piece){ 12, 20, KNOWN, ada, 1 }, "(unknown) 0-10, Ada 12-20");
}

/* Everyone looks the same, which tempts the joining most. */
static void
test_no_name_passes_on (void)
{
  static const Piece kinds[] = { { .status = KNOWN, .name = ada },
    { .status = KNOWN, .name = bo }, { .status = UNDECIDED },
    { .status = UNKNOWN } };
  Piece pieces[2000];
  guint time = 0, n_listed = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++) {
    pieces[i] = kinds[g_test_rand_int_range (0, G_N_ELEMENTS (kinds))];
    pieces[i].start = time += g_test_rand_int_range (0, 20);
    pieces[i].end = time + g_test_rand_int_range (5, 20);
    pieces[i].look = 1;
  }

  g_autoptr (GPtrArray) joined = join (pieces, G_N_ELEMENTS (pieces));

  g_assert_cmpuint (joined->len, <, G_N_ELEMENTS (pieces));
  for (guint i = 0; i < joined->len; i++) {
    const SrcirlsAppearance *appearance = joined->pdata[i];

    for (guint j = 0; j < appearance->parts->len; j++, n_listed++) {
      guint piece =
          g_array_index (appearance->parts, SrcirlsTracePart, j).trace;

      g_assert_true (appearance->name == pieces[piece].name);
    }
  }
  g_assert_cmpuint (n_listed, ==, G_N_ELEMENTS (pieces));
}

/* Two views of one @person have a cosine of about 0.85. */
static void
add_stranger (GPtrArray *all, guint person, guint second)
{
  SrcirlsAppearance *appearance = srcirls_appearances_add (
      all, second * GST_SECOND, (second + 1) * GST_SECOND);

  appearance->status = UNKNOWN;
  appearance->score = person;
  appearance->merit = g_test_rand_double ();
  *appearance->likeness = srcirls_likeness_of (
      MODEL, make_look ((gfloat[SRCIRLS_MAX_MODEL_DIM]){ 0 }, person, 0.4));
}

static void
test_grouping (void)
{
  g_autoptr (GPtrArray) all = srcirls_appearances_new ();
  guint n_people = 40;

  for (guint round = 0; round < n_people; round++)
    for (guint person = round; person < n_people; person++)
      add_stranger (all, person, all->len);

  g_autoptr (GPtrArray) people = srcirls_group_strangers (all);

  g_assert_cmpuint (people->len, ==, n_people);
  for (guint i = 0; i < people->len; i++) {
    const GPtrArray *group = people->pdata[i];

    g_assert_cmpuint (group->len, ==, n_people - i);
    for (guint j = 0; j < group->len; j++) {
      const SrcirlsAppearance *appearance = group->pdata[j];

      g_assert_cmpfloat (appearance->score, ==, n_people - 1 - i);
      g_assert_cmpuint (appearance->stranger, ==, i + 1);
    }
  }
}

static void
test_twins (void)
{
  g_autoptr (GPtrArray) all = srcirls_appearances_new ();

  add_stranger (all, 1, 0);
  add_stranger (all, 1, 0);

  g_autoptr (GPtrArray) people = srcirls_group_strangers (all);

  g_assert_cmpuint (people->len, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/join/named", test_named);
  g_test_add_func ("/join/fragments", test_fragments);
  g_test_add_func ("/join/interludes", test_interludes);
  g_test_add_func ("/join/strangers", test_strangers);
  g_test_add_func ("/join/no-name-passes-on", test_no_name_passes_on);
  g_test_add_func ("/grouping/most-seen-first", test_grouping);
  g_test_add_func ("/grouping/seen-together", test_twins);
  return g_test_run ();
}
