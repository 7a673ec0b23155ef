/* /api/visits/csv: the visits as a table for spreadsheets. */
#include <math.h>

#include "gallery-tools/common/csv.h"
#include "service/web/site.h"

/* Read at once, so that the history is never held for long. */
#define BATCH 1000

#define MAX_ROWS 500000

static void
append_row (GString *table, const SrcirlsVisit *visit, GTimeZone *zone)
{
  g_autoptr (GDateTime) utc =
      g_date_time_new_from_unix_utc (visit->began / 1000);
  g_autoptr (GDateTime) local =
      utc ? g_date_time_to_timezone (utc, zone) : NULL;
  g_autofree gchar *began =
      local ? g_date_time_format (local, "%FT%T%:z") : NULL;
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (table, "%" G_GINT64_FORMAT ",%s,%s,", visit->id,
      began ? began : "",
      g_ascii_formatd (number, sizeof number, "%.1f",
          (gdouble) (visit->ended - visit->began) / 1000));
  srcirls_csv_append_cell (table, visit->camera);
  g_string_append_printf (table, ",%s,", srcirls_status_name (visit->status));
  if (visit->name)
    srcirls_csv_append_cell (table, visit->name);
  g_string_append_c (table, ',');
  if (visit->stranger)
    g_string_append_printf (table, "%u", visit->stranger);
  g_string_append_printf (table, ",%s,%s\n",
      visit->reason ? srcirls_reason_name (visit->reason) : "",
      isnan (visit->score)
          ? ""
          : g_ascii_formatd (number, sizeof number, "%.3f", visit->score));
}

gboolean
web_get_visits_csv (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  g_autoptr (GString) table = g_string_new (SRCIRLS_BYTE_ORDER_MARK
      "visit,began,seconds,camera,status,name,stranger,reason,score\n");
  SrcirlsVisitFilter filter;

  if (!web_read_visit_filter (request, &filter, error))
    return FALSE;
  filter.limit = BATCH;
  for (guint count = BATCH, n_rows = 0; count == BATCH;) {
    g_autoptr (GArray) visits =
        srcirls_history_list (site->history, &filter, error);

    if (!visits)
      return FALSE;
    count = visits->len;
    n_rows += count;
    if (n_rows > MAX_ROWS)
      return web_fail (error, MHD_HTTP_UNPROCESSABLE_CONTENT,
          "more than %d visits match; choose fewer days", MAX_ROWS);
    for (guint i = 0; i < count; i++) {
      const SrcirlsVisit *visit = &g_array_index (visits, SrcirlsVisit, i);

      append_row (table, visit, zone);
      filter.until = visit->began;
      filter.until_id = visit->id;
    }
  }

  g_autoptr (GBytes) body = g_string_free_to_bytes (g_steal_pointer (&table));

  web_reply (request, MHD_HTTP_OK, "text/csv; charset=utf-8", body);
  web_reply_header (request, MHD_HTTP_HEADER_CONTENT_DISPOSITION,
      "attachment; filename=\"visits.csv\"");
  return TRUE;
}
