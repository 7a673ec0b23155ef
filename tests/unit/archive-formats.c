/* The text formats, byte for byte. */
#include <string.h>

#include "archive/formats.h"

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
test_page (void)
{
  g_autoptr (SrcirlsListing) listing = make_listing ();
  g_autoptr (GPtrArray) listings = g_ptr_array_new ();
  g_autoptr (GString) page = g_string_new (NULL);

  g_ptr_array_add (listings, listing);
  srcirls_format_page (page, listings);
  g_assert_true (g_utf8_validate (page->str, -1, NULL));
  g_assert_null (strstr (page->str, "<b>"));
  g_assert_null (strstr (page->str, "<i>"));
  g_assert_nonnull (strstr (page->str, "&quot;Jo&quot; &lt;b&gt;&amp;--&gt;"));
  g_assert_nonnull (strstr (page->str,
      "href=\"#a0-3\" style=\"left:93.07%;width:0.02%\" "
      "title=\"1:02:03.0–1:02:04.0\""));
  g_assert_nonnull (strstr (page->str, "id=\"a0-3\""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/csv", test_csv);
  g_test_add_func ("/formats/srt", test_srt);
  g_test_add_func ("/formats/vtt", test_vtt);
  g_test_add_func ("/formats/page", test_page);
  return g_test_run ();
}
