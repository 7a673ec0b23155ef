/* The text formats, byte for byte. */
#include <string.h>

#include "label/formats/formats.h"
#include "label/formats/timebase.h"

static void
add (SrcirlsListing *listing, guint start_ms, guint end_ms,
    SrcirlsStatus status, const gchar *name)
{
  SrcirlsAppearance *appearance = srcirls_listing_add (
      listing, start_ms * GST_MSECOND, end_ms * GST_MSECOND);

  appearance->status = status;
  appearance->name = name;
  appearance->score = name ? 0.97 : 0;
}

static SrcirlsListing *
make_listing (void)
{
  SrcirlsListing *listing =
      srcirls_listing_new ("@<i>\xff.mp4", 4000 * GST_SECOND);

  add (listing, 400, 3100, SRCIRLS_STATUS_KNOWN, "\"Jo\" <b>&-->");
  add (listing, 1000, 3100, SRCIRLS_STATUS_UNKNOWN, NULL);
  add (listing, 2000, 9000, SRCIRLS_STATUS_UNDECIDED, NULL);
  add (listing, 3723004, 3724000, SRCIRLS_STATUS_KNOWN, "=1+1");
  return listing;
}

static void
check (SrcirlsFormatFunc format, const gchar *expected)
{
  g_autoptr (SrcirlsListing) listing = make_listing ();
  g_autoptr (GString) text = g_string_new (NULL);

  format (text, listing);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_csv (void)
{
  check (srcirls_format_csv,
      "\"'@<i>\ufffd.mp4\",0.400,3.100,known,\"\"\"Jo\"\" <b>&-->\",0.970\n"
      "\"'@<i>\ufffd.mp4\",1.000,3.100,unknown,,0.000\n"
      "\"'@<i>\ufffd.mp4\",2.000,9.000,undecided,,0.000\n"
      "\"'@<i>\ufffd.mp4\",3723.004,3724.000,known,\"'=1+1\",0.970\n");
}

static void
test_srt (void)
{
  check (srcirls_format_srt,
      "1\n00:00:00,400 --> 00:00:01,000\n\"Jo\" <\u2060b>&\u2060--\u2060>\n\n"
      "2\n00:00:01,000 --> 00:00:03,100\n\"Jo\" <\u2060b>&\u2060--\u2060>\n"
      "(unknown)\n\n"
      "3\n01:02:03,004 --> 01:02:04,000\n=1+1\n\n");
}

static void
test_vtt (void)
{
  check (srcirls_format_vtt,
      "WEBVTT\n\n"
      "00:00:00.400 --> 00:00:01.000\n\"Jo\" &lt;b&gt;&amp;--&gt;\n\n"
      "00:00:01.000 --> 00:00:03.100\n\"Jo\" &lt;b&gt;&amp;--&gt;\n"
      "(unknown)\n\n"
      "01:02:03.004 --> 01:02:04.000\n=1+1\n\n");
}

static void
test_json (void)
{
  check (srcirls_format_json,
      "{\"file\":\"@<i>\ufffd.mp4\",\"start\":0.4,\"end\":3.1,"
      "\"status\":\"known\",\"name\":\"\\\"Jo\\\" <b>&-->\",\"score\":0.97}\n"
      "{\"file\":\"@<i>\ufffd.mp4\",\"start\":1,\"end\":3.1,"
      "\"status\":\"unknown\",\"name\":null,\"score\":0}\n"
      "{\"file\":\"@<i>\ufffd.mp4\",\"start\":2,\"end\":9,"
      "\"status\":\"undecided\",\"name\":null,\"score\":0}\n"
      "{\"file\":\"@<i>\ufffd.mp4\",\"start\":3723.004,\"end\":3724,"
      "\"status\":\"known\",\"name\":\"=1+1\",\"score\":0.97}\n");
}

/* Random spans below 64, which are also the bits of @mask. */
static GArray *
draw_spans (guint64 *mask)
{
  GArray *spans = srcirls_spans_new ();

  *mask = 0;
  for (gint n = g_test_rand_int_range (0, 12); n > 0; n--) {
    guint start = g_test_rand_int_range (0, 56);
    guint length = g_test_rand_int_range (0, 8);

    srcirls_spans_add (spans, start, start + length);
    *mask |= ((1ULL << length) - 1) << start;
  }
  return spans;
}

static void
check_spans (const GArray *spans, guint64 mask)
{
  guint64 found = 0;

  for (guint i = 0; i < spans->len; i++) {
    const SrcirlsSpan *span = &g_array_index (spans, SrcirlsSpan, i);

    g_assert_true (i == 0 || span[-1].end < span->start);
    found |= (1ULL << span->end) - (1ULL << span->start);
  }
  g_assert_cmphex (found, ==, mask);
  g_assert_cmpuint (
      srcirls_spans_length (spans), ==, __builtin_popcountll (mask));
}

static void
test_spans (void)
{
  for (guint i = 0; i < 2000; i++) {
    guint64 x, y;
    g_autoptr (GArray) a = draw_spans (&x), b = draw_spans (&y);
    g_autoptr (GArray) both = srcirls_spans_intersect (a, b);

    check_spans (both, x & y);
    srcirls_spans_add_all (a, b);
    check_spans (a, x | y);
  }
}

/* Against a count of every label in turn, up to an hour and a half. */
static void
test_timecodes (void)
{
  static const struct {
    SrcirlsTimebase base;
    guint rate, dropped;
  } kinds[] = {
    { { 24000, 1001, FALSE, 0 }, 24, 0 },
    { { 25, 2, FALSE, 0 }, 13, 0 },
    { { 30000, 1001, FALSE, 0 }, 30, 0 },
    { { 30000, 1001, TRUE, 0 }, 30, 2 },
    { { 60000, 1001, TRUE, 0 }, 60, 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    guint64 frame = 0;

    for (guint label = 0; label < 5400 * kinds[i].rate; label++) {
      SrcirlsTimebase base = kinds[i].base;
      guint second = label / kinds[i].rate, last = label % kinds[i].rate;

      if (second % 60 == 0 && second % 600 != 0 && last < kinds[i].dropped)
        continue;
      if ((second + 1) % 60 < 2 || g_test_rand_int_range (0, 100) == 0) {
        g_autofree gchar *text = srcirls_timebase_format (&base, frame);
        g_autofree gchar *expected = g_strdup_printf ("%02u:%02u:%02u%c%02u",
            second / 3600, second / 60 % 60, second % 60,
            base.drop_frame ? ';' : ':', last);

        g_assert_cmpstr (text, ==, expected);
        srcirls_timebase_set_start (&base, expected, 0);
        g_assert_cmpuint (base.start, ==, frame);
      }
      frame++;
    }
  }
}

static void
test_odd_timecodes (void)
{
  SrcirlsTimebase base = { 50, 1, FALSE, 0 };

  srcirls_timebase_set_start (&base, "00:00:01:03", 25);
  g_assert_cmpuint (base.start, ==, 56);
  srcirls_timebase_set_start (&base, "00:61:00:00", 0);
  srcirls_timebase_set_start (&base, "noon", 0);
  g_assert_cmpuint (base.start, ==, 56);

  g_autofree gchar *next_day = srcirls_timebase_format (&base, 50 * 86401ULL);

  g_assert_cmpstr (next_day, ==, "00:00:01:00");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/csv", test_csv);
  g_test_add_func ("/formats/srt", test_srt);
  g_test_add_func ("/formats/vtt", test_vtt);
  g_test_add_func ("/formats/json", test_json);
  g_test_add_func ("/formats/timecodes", test_timecodes);
  g_test_add_func ("/formats/odd-timecodes", test_odd_timecodes);
  g_test_add_func ("/spans/as-sets", test_spans);
  return g_test_run ();
}
