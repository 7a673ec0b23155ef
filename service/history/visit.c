#include "service/history/visit.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

static const SrcirlsReason near_reasons[] = { SRCIRLS_REASON_WEAK_MATCH,
  SRCIRLS_REASON_COMMON, SRCIRLS_REASON_AMBIGUOUS, SRCIRLS_REASON_NOT_LIVE };

void
srcirls_visit_clear (SrcirlsVisit *visit)
{
  g_free (visit->camera);
  g_free (visit->name);
  g_free (visit->frigate_event);
  g_free (visit->nearest_name);
}

GArray *
srcirls_visits_new (void)
{
  GArray *visits = g_array_new (FALSE, TRUE, sizeof (SrcirlsVisit));

  g_array_set_clear_func (visits, (GDestroyNotify) srcirls_visit_clear);
  return visits;
}

gchar *
srcirls_near_reasons_to_sql (void)
{
  GString *list = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (near_reasons); i++)
    g_string_append_printf (
        list, "%s'%s'", i ? ", " : "", srcirls_reason_name (near_reasons[i]));
  return g_string_free (list, FALSE);
}

gboolean
srcirls_visit_was_nearly_named (const SrcirlsVisit *visit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (near_reasons); i++)
    if (visit->reason == near_reasons[i])
      return visit->nearest_name != NULL;
  return FALSE;
}

JsonObject *
srcirls_visit_to_json (const SrcirlsVisit *visit)
{
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "id", visit->id);
  json_object_set_string_member (object, "camera", visit->camera);
  srcirls_json_set_moment (object, "began", visit->began);
  srcirls_json_set_moment (object, "ended", visit->ended);
  json_object_set_string_member (
      object, "status", srcirls_status_name (visit->status));
  json_object_set_string_member (object, "name", visit->name);
  if (visit->is_missing)
    json_object_set_boolean_member (object, "enrolled", FALSE);
  json_object_set_string_member (object, "nearest", visit->nearest_name);
  srcirls_json_set_rounded (object, "score", visit->score, 3);
  if (visit->reason)
    json_object_set_string_member (
        object, "reason", srcirls_reason_name (visit->reason));
  if (visit->stranger)
    json_object_set_int_member (object, "stranger", visit->stranger);
  json_object_set_boolean_member (object, "picture", visit->has_picture);
  return object;
}

void
srcirls_json_set_moment (JsonObject *object, const gchar *member, gint64 time)
{
  srcirls_json_set_rounded (object, member, (gdouble) time / 1000, 3);
}

gint64
srcirls_moment_now (void)
{
  return g_get_real_time () / G_TIME_SPAN_MILLISECOND;
}

/* From seconds on the local calendar to Unix seconds. */
static gint64
from_local (gint64 local, gboolean latest)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  const GTimeType types[] = { G_TIME_TYPE_STANDARD, G_TIME_TYPE_DAYLIGHT };
  gint64 times[] = { local, local };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    gint interval = g_time_zone_adjust_time (zone, types[i], &times[i]);

    times[i] -= g_time_zone_get_offset (zone, interval);
  }
  return latest ? MAX (times[0], times[1]) : MIN (times[0], times[1]);
}

gboolean
srcirls_moment_parse (
    const gchar *text, gboolean is_end, gint64 *time, GError **error)
{
  /* GLib needs the time of day, with its seconds. */
  g_autoptr (GRegex) minutes =
      g_regex_new ("^[-\\d]+[T ]\\d\\d:\\d\\d(?!:)", G_REGEX_RAW, 0, NULL);
  g_autofree gchar *whole = strpbrk (text, "T ")
      ? g_regex_replace (minutes, text, -1, 0, "\\g<0>:00", 0, NULL)
      : g_strconcat (text, "T00:00:00", NULL);
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) zoned = g_date_time_new_from_iso8601 (whole, NULL);
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (whole, utc);

  if (date) {
    gint64 seconds = g_date_time_to_unix (date);

    *time = (zoned ? seconds : from_local (seconds, is_end)) * 1000 +
        g_date_time_get_microsecond (date) / 1000;
    return TRUE;
  }
  if (!g_regex_match_simple ("^\\d{1,12}(\\.\\d+)?$", text, G_REGEX_RAW, 0))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "'%s' is not a time, such as 2027-01-31 or 2027-01-31T18:30", text);
  *time = llround (1000 * g_ascii_strtod (text, NULL));
  return TRUE;
}
