#include "service/web/list-visits.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "service/history/history.h"

/* Read at once, so that a slow reader of our output holds no lock. */
#define BATCH 1000

#define CAMERA_WIDTH 16

GOptionGroup *
web_list_option_group (WebListOptions *options)
{
  const GOptionEntry entries[] = {
    { "visits", 0, 0, G_OPTION_ARG_NONE, &options->wanted,
        "List the visits in CONFIG's history, the latest first", NULL },
    { "person", 0, 0, G_OPTION_ARG_STRING, &options->person,
        "With --visits: only this person's", "NAME" },
    { "camera", 0, 0, G_OPTION_ARG_STRING, &options->camera,
        "With --visits: only this camera's", "NAME" },
    { "since", 0, 0, G_OPTION_ARG_STRING, &options->since,
        "With --visits: from this time, such as 2027-01-31T18:30", "TIME" },
    { "until", 0, 0, G_OPTION_ARG_STRING, &options->until,
        "With --visits: before this time", "TIME" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json,
        "With --visits: print a line of JSON for each", NULL },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, NULL, NULL);

  g_option_group_add_entries (group, entries);
  return group;
}

void
web_list_options_clear (WebListOptions *options)
{
  g_free (options->person);
  g_free (options->camera);
  g_free (options->since);
  g_free (options->until);
}

static gboolean
read_times (
    const WebListOptions *options, SrcirlsVisitFilter *filter, GError **error)
{
  return (!options->since ||
             srcirls_moment_parse (
                 options->since, FALSE, &filter->since, error)) &&
      (!options->until ||
          srcirls_moment_parse (options->until, TRUE, &filter->until, error));
}

gboolean
web_list_options_check (const WebListOptions *options, GError **error)
{
  if (!options->wanted &&
      (options->json || options->person || options->camera || options->since ||
          options->until))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "--person, --camera, --since, --until and --json go with --visits");
  return read_times (options, &(SrcirlsVisitFilter){ 0 }, error);
}

static gchar *
describe_visitor (const SrcirlsVisit *visit)
{
  if (visit->name) {
    g_autofree gchar *name = srcirls_printable (visit->name);

    return g_strconcat (
        name, visit->is_missing ? " (no longer enrolled)" : "", NULL);
  }
  if (visit->stranger)
    return g_strdup_printf ("(stranger %u)", visit->stranger);
  if (visit->reason)
    return g_strdup_printf (
        "(undecided: %s)", srcirls_reason_name (visit->reason));
  return g_strdup_printf ("(%s)", srcirls_status_name (visit->status));
}

static void
print_row (const SrcirlsVisit *visit)
{
  g_autoptr (GDateTime) began =
      g_date_time_new_from_unix_local (visit->began / 1000);
  g_autofree gchar *time = began ? g_date_time_format (began, "%F %T") : NULL;
  g_autofree gchar *camera = srcirls_printable (visit->camera);
  g_autofree gchar *visitor = describe_visitor (visit);

  srcirls_print ("%7" G_GINT64_FORMAT "  %-19s  %7.1f  %s%*s  %s\n", visit->id,
      time ? time : "", (gdouble) (visit->ended - visit->began) / 1000, camera,
      (gint) MAX (CAMERA_WIDTH - g_utf8_strlen (camera, -1), 0), "", visitor);
}

static void
print_line (const SrcirlsVisit *visit)
{
  g_autoptr (JsonObject) object = srcirls_visit_to_json (visit);
  g_autofree gchar *line = srcirls_json_line (object);

  srcirls_print ("%s", line);
}

gboolean
web_list_visits (
    const gchar *folder, const WebListOptions *options, GError **error)
{
  g_autoptr (SrcirlsHistory) history = srcirls_history_new_reader (folder);
  g_autofree gchar *person = options->person
      ? g_utf8_normalize (options->person, -1, G_NORMALIZE_NFC)
      : NULL;
  SrcirlsVisitFilter filter = {
    .name = person, .camera = options->camera, .limit = BATCH
  };

  if (!read_times (options, &filter, error))
    return FALSE;
  for (guint count = BATCH; count == BATCH;) {
    g_autoptr (GArray) visits = srcirls_history_list (history, &filter, error);

    if (!visits)
      return FALSE;
    if (!options->json && !filter.until_id)
      srcirls_print ("%7s  %-19s  %7s  %-*s  %s\n", "Visit", "Began", "Seconds",
          CAMERA_WIDTH, "Camera", "Who");
    count = visits->len;
    for (guint i = 0; i < count; i++) {
      const SrcirlsVisit *visit = &g_array_index (visits, SrcirlsVisit, i);

      (options->json ? print_line : print_row) (visit);
      filter.until = visit->began;
      filter.until_id = visit->id;
    }
  }
  return TRUE;
}
