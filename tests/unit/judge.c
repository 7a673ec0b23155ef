/* The judge of a track, on scripted views. */
#include "identity/judge.h"

#include <string.h>

/* A letter a frame. A and B are views known as them, N only just as A, `a`
 * hints at A and `f` faintly so, `?` is unknown and `c` only just, `-` is
 * usable but says nothing, and `.` is too blurred to count. `_` has no view.
 * Before a letter, `|` marks a break, `~` a gradual change, `!` a still picture
 * and `=` a view that is surely like the earlier ones. */
static SrcirlsVerdict
view_of (gchar letter)
{
  SrcirlsVerdict view = {
    .label = letter == 'B', .usable = letter != '.', .chance = 0.5
  };

  if (strchr ("afc", letter))
    view.chance = letter == 'a' ? 0.002 : letter == 'f' ? 0.015 : 0.05;
  if (g_ascii_isupper (letter)) {
    view.status = SRCIRLS_STATUS_KNOWN;
    view.narrow = letter == 'N';
    view.chance = view.narrow ? 5e-4 : 1e-4;
  } else if (letter == '?' || letter == 'c') {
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
play (SrcirlsJudge *judge, const gchar *script)
{
  GString *verdicts = g_string_new (NULL);
  SrcirlsMarks marks = 0;

  srcirls_judge_init (judge);
  for (const gchar *next = script; *next; next++) {
    SrcirlsVerdict view = view_of (*next);

    marks |= (*next == '|' ? SRCIRLS_MARK_BREAK : 0) |
        (*next == '~' ? SRCIRLS_MARK_ALTERED : 0) |
        (*next == '!' ? SRCIRLS_MARK_ALONE : 0) |
        (*next == '=' ? SRCIRLS_MARK_FAMILIAR : 0);
    if (strchr ("|~!=", *next))
      continue;
    srcirls_judge_step (judge, marks, *next == '_' ? NULL : &view);
    marks = 0;
    g_string_append_c (
        verdicts, letter_of (srcirls_judge_verdict (judge, FALSE)));
  }
  return g_string_free (verdicts, FALSE);
}

static void
check (const gchar *script, const gchar *expected)
{
  SrcirlsJudge judge;
  g_autofree gchar *verdicts = play (&judge, script);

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
  check ("A?A?", "--A-");
  check ("???", "--?");
  check ("ccccc", "----?");
  check ("A???", "----");
  check ("........", "--------");
  check ("!A!?!B!a", "A?B-");
}

static void
test_a_name_is_taken_away (void)
{
  check ("AA?A", "-A-A");
  check ("AAAB", "-AA-");
  check ("AA--A", "-AA-A");
  check ("AA=-=-=-", "-AAAA");
  check ("AA-a-a", "-AAAAA");
  check ("AA..........", "-AAAAAAAAAAA");
}

static void
test_a_name_is_not_inherited (void)
{
  check ("AA|__A", "-A--A");
  check ("AA|aaA", "-A--A");
  check ("AA|._", "-A--");
  check ("???|.?", "--?-?");
  check ("AA|=a|=-", "-AA-");
  check ("AA|=f", "-A-");
  check ("AAAA|BB", "-AAA-B");
}

static void
test_a_dissolve (void)
{
  check ("AA~A~a~-_a", "-AAA---");
  check ("AA~=f~f", "-AA-");
  check ("AA~._", "-A--");
}

static void
test_a_shared_name (void)
{
  SrcirlsJudge judge;

  g_free (play (&judge, "AA"));
  g_assert_cmpint (letter_of (srcirls_judge_verdict (&judge, TRUE)), ==, 'A');
  g_free (play (&judge, "AAa"));
  g_assert_cmpint (letter_of (srcirls_judge_verdict (&judge, TRUE)), ==, '-');
}

static void
test_reasons (void)
{
  static const gchar *const cases[][2] = { { "_", "pending" },
    { "A", "pending" }, { "..", "blurred" }, { "AA|_", "changed" },
    { "AB", "ambiguous" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    SrcirlsJudge judge;

    g_free (play (&judge, cases[i][0]));
    g_assert_cmpstr (
        srcirls_reason_name (srcirls_judge_verdict (&judge, FALSE).reason), ==,
        cases[i][1]);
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
    SrcirlsJudge judge;

    for (gsize i = 0; i + 2 < sizeof script; i++)
      script[i] = "AAAAAAaB?-._|~"[g_test_rand_int_range (0, 14)];
    script[sizeof script - 2] = '_';
    g_free (play (&judge, script));

    gint name = letter_of (srcirls_judge_verdict (&judge, FALSE));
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
  g_test_add_func ("/judge/views-must-agree", test_views_must_agree);
  g_test_add_func ("/judge/name-taken-away", test_a_name_is_taken_away);
  g_test_add_func ("/judge/name-not-inherited", test_a_name_is_not_inherited);
  g_test_add_func ("/judge/dissolve", test_a_dissolve);
  g_test_add_func ("/judge/shared-name", test_a_shared_name);
  g_test_add_func ("/judge/reasons", test_reasons);
  g_test_add_func ("/judge/random-scripts", test_random_scripts);
  return g_test_run ();
}
