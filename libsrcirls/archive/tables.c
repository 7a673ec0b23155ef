/* The formats with a line for each appearance. */
#include <string.h>

#include "archive/formats.h"
#include "base/json.h"

#define CSV_HEADER "file,start,end,status,name,score\n"

void
srcirls_append_time (GString *out, GstClockTime time)
{
  guint tenths = (time + GST_SECOND / 20) / (GST_SECOND / 10);

  g_string_append_printf (out, "%u:%02u:%02u.%u", tenths / 36000,
      tenths / 600 % 60, tenths / 10 % 60, tenths % 10);
}

void
srcirls_format_json (GString *out, const SrcirlsListing *listing)
{
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    g_autoptr (JsonObject) object = json_object_new ();

    srcirls_json_set_path (object, "file", listing->file);
    srcirls_json_set_time (object, "start", appearance->start);
    srcirls_json_set_time (object, "end", appearance->end);
    json_object_set_string_member (
        object, "status", srcirls_status_name (appearance->status));
    json_object_set_string_member (object, "name", appearance->name);
    srcirls_json_set_rounded (object, "score", appearance->score, 3);

    g_autofree gchar *line = srcirls_json_line (object);

    g_string_append (out, line);
  }
}

const gchar *
srcirls_csv_header (gboolean all_ascii)
{
  return all_ascii ? CSV_HEADER : "\ufeff" CSV_HEADER;
}

/* Always quoted, since some spreadsheets also split at semicolons and tabs. An
 * apostrophe keeps them from running the text as a formula. */
static void
append_cell (GString *out, const gchar *text)
{
  g_autoptr (GString) cell = g_string_new (NULL);
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  gchar first = valid[strspn (valid, " ")];

  if (first != '\0' && strchr ("=+-@\t\r\n", first))
    g_string_append_c (cell, '\'');
  g_string_replace (g_string_append (cell, valid), "\"", "\"\"", 0);
  g_string_append_printf (out, "\"%s\"", cell->str);
}

static void
append_number (GString *out, gdouble value)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (
      out, ",%s", g_ascii_formatd (text, sizeof text, "%.3f", value));
}

void
srcirls_format_csv (GString *out, const SrcirlsListing *listing)
{
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    append_cell (out, listing->file);
    append_number (out, (gdouble) appearance->start / GST_SECOND);
    append_number (out, (gdouble) appearance->end / GST_SECOND);
    g_string_append_printf (
        out, ",%s,", srcirls_status_name (appearance->status));
    if (appearance->name)
      append_cell (out, appearance->name);
    append_number (out, appearance->score);
    g_string_append_c (out, '\n');
  }
}
