/* The formats with a line for each appearance, or for each person. */
#include <math.h>

#include "base/json.h"
#include "gallery-tools/common/csv.h"
#include "label/formats/formats.h"

#define CSV_HEADER "file,start,end,status,name,score\n"

/* With zeros before it, up to @n_digits. An archive's table has so many numbers
 * that printf () would take longer than all the rest. */
static void
append_digits (GString *out, guint64 value, guint n_digits)
{
  gchar digits[24], *end = digits + sizeof digits, *first = end;

  for (; value > 0 || end - first < n_digits; value /= 10)
    *--first = '0' + value % 10;
  g_string_append_len (out, first, end - first);
}

void
srcirls_append_decimal (GString *out, gdouble value, guint decimals)
{
  guint64 scale = 1;

  for (guint i = 0; i < decimals; i++)
    scale *= 10;

  guint64 units = value > 0 ? (guint64) round (value * scale) : 0;

  append_digits (out, units / scale, 1);
  append_digits (g_string_append_c (out, '.'), units % scale, decimals);
}

void
srcirls_append_time (GString *out, GstClockTime time)
{
  guint tenths = (time + GST_SECOND / 20) / (GST_SECOND / 10);

  append_digits (out, tenths / 36000, 1);
  append_digits (g_string_append_c (out, ':'), tenths / 600 % 60, 2);
  append_digits (g_string_append_c (out, ':'), tenths / 10 % 60, 2);
  append_digits (g_string_append_c (out, '.'), tenths % 10, 1);
}

/* As 0.97 or 2, not 0.970 or 2.000. */
static void
append_member (GString *out, const gchar *lead, gdouble value, guint decimals)
{
  srcirls_append_decimal (g_string_append (out, lead), value, decimals);
  while (out->str[out->len - 1] == '0')
    g_string_truncate (out, out->len - 1);
  if (out->str[out->len - 1] == '.')
    g_string_truncate (out, out->len - 1);
}

static void
append_date_member (GString *out, gint64 seconds)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (seconds);
  g_autofree gchar *text = date ? g_date_time_format_iso8601 (date) : NULL;

  if (text)
    g_string_append_printf (out, ",\"date\":\"%s\"", text);
}

/* The file and each name are quoted once, not on every line. */
void
srcirls_format_json (GString *out, const SrcirlsListing *listing)
{
  g_autofree gchar *file = srcirls_json_quote (listing->file);
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (NULL, NULL, NULL, g_free);

  g_hash_table_insert (names, NULL, g_strdup ("null"));
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    gpointer name = (gpointer) appearance->name;

    if (!g_hash_table_contains (names, name))
      g_hash_table_insert (names, name, srcirls_json_quote (name));
    g_string_append_printf (out, "{\"file\":%s", file);
    append_member (
        out, ",\"start\":", (gdouble) appearance->start / GST_SECOND, 4);
    append_member (out, ",\"end\":", (gdouble) appearance->end / GST_SECOND, 4);
    g_string_append (out, ",\"status\":\"");
    g_string_append (out, srcirls_status_name (appearance->status));
    g_string_append (out, "\",\"name\":");
    g_string_append (out, g_hash_table_lookup (names, name));
    append_member (out, ",\"score\":", appearance->score, 3);
    if (listing->date)
      append_date_member (
          out, listing->date + (gint64) (appearance->start / GST_SECOND));
    g_string_append (out, "}\n");
  }
}

const gchar *
srcirls_csv_header (gboolean all_ascii)
{
  return all_ascii ? CSV_HEADER : SRCIRLS_BYTE_ORDER_MARK CSV_HEADER;
}

static void
append_number (GString *out, gdouble value)
{
  srcirls_append_decimal (g_string_append_c (out, ','), value, 3);
}

void
srcirls_format_csv (GString *out, const SrcirlsListing *listing)
{
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    srcirls_csv_append_cell (out, listing->file);
    append_number (out, (gdouble) appearance->start / GST_SECOND);
    append_number (out, (gdouble) appearance->end / GST_SECOND);
    g_string_append_printf (
        out, ",%s,", srcirls_status_name (appearance->status));
    if (appearance->name)
      srcirls_csv_append_cell (out, appearance->name);
    append_number (out, appearance->score);
    g_string_append_c (out, '\n');
  }
}

void
srcirls_format_totals_json (GString *out, const SrcirlsTotals *totals)
{
  g_autoptr (GPtrArray) people = srcirls_totals_list (totals);

  for (guint i = 0; i < people->len; i++) {
    const SrcirlsTotal *total = people->pdata[i];

    if (!total->name)
      break;

    g_autoptr (JsonObject) object = json_object_new ();

    json_object_set_string_member (object, "name", total->name);
    srcirls_json_set_time (object, "seconds", total->on_screen);
    json_object_set_int_member (object, "videos", total->n_videos);
    json_object_set_int_member (object, "appearances", total->n_appearances);
    srcirls_json_set_path (object, "first_file", total->first_file);
    srcirls_json_set_time (object, "first_start", total->first_start);

    g_autofree gchar *line = srcirls_json_line (object);

    g_string_append (out, line);
  }
}

void
srcirls_format_totals_csv (GString *out, const SrcirlsTotals *totals)
{
  g_autoptr (GPtrArray) people = srcirls_totals_list (totals);
  g_autoptr (GString) text =
      g_string_new ("name,seconds,videos,appearances,first_file,first_start\n");

  for (guint i = 0; i < people->len; i++) {
    const SrcirlsTotal *total = people->pdata[i];

    if (!total->name)
      break;
    srcirls_csv_append_cell (text, total->name);
    append_number (text, (gdouble) total->on_screen / GST_SECOND);
    g_string_append_printf (
        text, ",%u,%u,", total->n_videos, total->n_appearances);
    srcirls_csv_append_cell (text, total->first_file);
    append_number (text, (gdouble) total->first_start / GST_SECOND);
    g_string_append_c (text, '\n');
  }
  if (!g_str_is_ascii (text->str))
    g_string_append (out, SRCIRLS_BYTE_ORDER_MARK);
  g_string_append (out, text->str);
}
