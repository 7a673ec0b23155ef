/* The evidence of a track, on scripted views. */
#include "identity/evidence.h"

#include <string.h>

/* A letter a frame. A and B are views known as them, S surely as A and N only
 * just, `a` hints at A, `?` is unknown, `-` is usable but says nothing, and `.`
 * is too blurred to count. `_` has no view. Before a letter, `|` marks a break,
 * `~` a gradual change, `!` a still picture and `=` a view that is surely like
 * the earlier ones. */
static SrcirlsVerdict
view_of (gchar letter)
{
  SrcirlsVerdict view = {
    .label = letter == 'B', .usable = letter != '.', .chance = 0.5
  };

  if (letter == 'a')
    view.chance = 0.002;
  if (g_ascii_isupper (letter)) {
    view.status = SRCIRLS_STATUS_KNOWN;
    view.narrow = letter == 'N';
    view.chance = view.narrow ? 5e-4 : letter == 'S' ? 1e-8 : 1e-4;
  } else if (letter == '?') {
    view.status = SRCIRLS_STATUS_UNKNOWN;
  } else {
    view.reason =
        view.usable ? SRCIRLS_REASON_WEAK_MATCH : SRCIRLS_REASON_BLURRED;
  }
  return view;
}

static gint
letter_of (SrcirlsVerdict verdict)
{
  g_assert_cmpint (verdict.status == SRCIRLS_STATUS_UNDECIDED, ==,
      verdict.reason != SRCIRLS_REASON_NONE);
  if (verdict.status == SRCIRLS_STATUS_KNOWN)
    return "AB"[verdict.label];
  return verdict.status == SRCIRLS_STATUS_UNKNOWN ? '?' : '-';
}

/* Returns the verdict after each frame. */
static gchar *
play (SrcirlsEvidence *evidence, const gchar *script)
{
  GString *verdicts = g_string_new (NULL);
  SrcirlsMarks marks = 0;

  *evidence = (SrcirlsEvidence){ 0 };
  for (const gchar *next = script; *next; next++) {
    SrcirlsVerdict view = view_of (*next);

    marks |= (*next == '|' ? SRCIRLS_MARK_BREAK : 0) |
        (*next == '~' ? SRCIRLS_MARK_ALTERED : 0) |
        (*next == '!' ? SRCIRLS_MARK_ALONE : 0) |
        (*next == '=' ? SRCIRLS_MARK_FAMILIAR : 0);
    if (strchr ("|~!=", *next))
      continue;
    srcirls_evidence_step (evidence, marks, *next == '_' ? NULL : &view);
    marks = 0;
    g_string_append_c (
        verdicts, letter_of (srcirls_evidence_verdict (evidence, FALSE)));
  }
  return g_string_free (verdicts, FALSE);
}

static void
check (const gchar *script, const gchar *expected)
{
  SrcirlsEvidence evidence;
  g_autofree gchar *verdicts = play (&evidence, script);

  g_test_message ("%s", script);
  g_assert_cmpstr (verdicts, ==, expected);
}

static void
test_views_must_agree (void)
{
  check ("_A_A_", "---AA");
  check ("BB", "-B");
  check ("NNN", "--A");
  check ("NA", "-A");
  check ("A.......A", "--------A");
  check ("ABAB", "----");
  check ("-A----A-", "--------");
  check ("A?A?", "----");
  check ("???", "--?");
  check ("-----", "----?");
  check ("----AA", "-----A");
  check ("??AA", "---A");
  check ("????A", "--?\?-");
  check ("A???", "----");
  check ("aa???", "-----");
  check ("........", "--------");
  check ("!A!?!B!a", "A?B-");
  check ("S", "-");
  check (".S", "-A");
  check (".|S", "--");
  check (".|=S", "-A");
  check ("aaA", "--A");
  check ("aaaaaaaaN", "---------");
}

static void
test_a_name_is_taken_away (void)
{
  check ("AA?A", "-A-A");
  check ("AAAB", "-AA-");
  check ("AA--A", "-AA-A");
  check ("AA=-=-=-", "-AAAA");
  check ("SS=?=?=?=?=?", "-AAAAAA");
  check ("AA=?", "-A-");
  check ("SS~=?", "-A-");
  check ("AA-a-a", "-AAAAA");
  check ("AAA????", "-AA----");
  check ("AA..........", "-AAAAAAAAAAA");
}

static void
test_a_name_is_not_inherited (void)
{
  check ("AA|__A", "-A--A");
  check ("AA|N-", "-A--");
  check ("AA|NN", "-A-A");
  check ("AA|aaA", "-A--A");
  check ("AA|._", "-A--");
  check ("???|=-", "--??");
  check ("???|.?", "--?-?");
  check ("AA|=a=a=A", "-A--A");
  check ("AAAA|BB", "-AAA-B");
}

static void
test_a_dissolve (void)
{
  check ("AA~A~a~-_a", "-AAA---");
  check ("AA~=-~-", "-A--");
  check ("AA~._", "-A--");
}

static void
test_a_shared_name (void)
{
  SrcirlsEvidence evidence;

  g_free (play (&evidence, "AA"));
  g_assert_cmpint (
      letter_of (srcirls_evidence_verdict (&evidence, TRUE)), ==, 'A');
  g_free (play (&evidence, "AAa"));
  g_assert_cmpint (
      letter_of (srcirls_evidence_verdict (&evidence, TRUE)), ==, '-');
}

static void
test_reasons (void)
{
  static const gchar *const cases[][2] = { { "_", "pending" },
    { "A", "pending" }, { "..", "blurred" }, { "AA|_", "changed" },
    { "AB", "ambiguous" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    SrcirlsEvidence evidence;

    g_free (play (&evidence, cases[i][0]));
    g_assert_cmpstr (srcirls_reason_name (
                         srcirls_evidence_verdict (&evidence, FALSE).reason),
        ==, cases[i][1]);
  }
}

/* Whatever came before, a name needs a view that gave it since the last break.
 */
static void
test_random_scripts (void)
{
  guint n_named = 0;

  for (guint round = 0; round < 2000; round++) {
    gchar script[32] = { 0 };
    SrcirlsEvidence evidence;

    for (gsize i = 0; i + 2 < sizeof script; i++)
      script[i] = "AAAAAAaB?-._|~"[g_test_rand_int_range (0, 14)];
    script[sizeof script - 2] = '_';
    g_free (play (&evidence, script));

    gint name = letter_of (srcirls_evidence_verdict (&evidence, FALSE));
    const gchar *since = strrchr (script, '|');

    if (g_ascii_isupper (name)) {
      const gchar *last = strrchr (since ? since : script, name);

      n_named++;
      g_assert_nonnull (last);
      g_assert_null (strpbrk (last + 1, "AB?"));
    }
  }
  g_assert_cmpuint (n_named, >, 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/evidence/views-must-agree", test_views_must_agree);
  g_test_add_func ("/evidence/name-taken-away", test_a_name_is_taken_away);
  g_test_add_func (
      "/evidence/name-not-inherited", test_a_name_is_not_inherited);
  g_test_add_func ("/evidence/dissolve", test_a_dissolve);
  g_test_add_func ("/evidence/shared-name", test_a_shared_name);
  g_test_add_func ("/evidence/reasons", test_reasons);
  g_test_add_func ("/evidence/random-scripts", test_random_scripts);
  return g_test_run ();
}
