/* /metrics, in the text format of Prometheus. It holds no person's name. */
#include "service/web/site.h"

/* A name that ends in "_total" is of a counter. */
static void
declare (GString *text, const gchar *name, const gchar *help)
{
  g_string_append_printf (text, "# HELP srcirls_%s %s\n# TYPE srcirls_%s %s\n",
      name, help, name,
      g_str_has_suffix (name, "_total") ? "counter" : "gauge");
}

/* @label may be NULL. */
static void
add_sample (GString *text, const gchar *name, const gchar *label,
    const gchar *label_value, gdouble value)
{
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "srcirls_%s", name);
  if (label) {
    g_autoptr (GString) escaped = g_string_new (label_value);

    g_string_replace (escaped, "\\", "\\\\", 0);
    g_string_replace (escaped, "\"", "\\\"", 0);
    g_string_replace (escaped, "\n", "\\n", 0);
    g_string_append_printf (text, "{%s=\"%s\"}", label, escaped->str);
  }
  g_string_append_printf (
      text, " %s\n", g_ascii_formatd (number, sizeof number, "%.15g", value));
}

static void
add_single (GString *text, const gchar *name, const gchar *help, gdouble value)
{
  declare (text, name, help);
  add_sample (text, name, NULL, NULL, value);
}

typedef struct {
  const gchar *name, *help;
  gdouble value;
} Metric;

/* Past the last, one without a name. */
static Metric
camera_metric (const WatchHealth *health, guint index)
{
  const Metric metrics[] = {
    { "camera_online", "Whether video arrives.",
        health->state == WATCH_ONLINE },
    { "camera_load_cores", "The cores that analysis takes.", health->load },
    { "camera_frames_received_total", "Frames that arrived.",
        (gdouble) health->received },
    { "camera_frames_analysed_total", "Frames that were analysed.",
        (gdouble) health->analysed },
    { "camera_frames_held_total", "Frames skipped as nothing happened.",
        (gdouble) health->held },
    { "camera_frames_shed_total", "Frames skipped for lack of time.",
        (gdouble) health->shed },
    { "camera_reconnections_total", "Connections that were made again.",
        health->reconnections },
    { NULL },
  };

  return metrics[index];
}

static void
add_cameras (GString *text, WebSite *site)
{
  g_autoptr (GArray) cameras = watch_cameras_report (site->cameras);
  Metric metric;

  for (guint i = 0; (metric = camera_metric (&(WatchHealth){ 0 }, i)).name;
       i++) {
    declare (text, metric.name, metric.help);
    for (guint j = 0; j < cameras->len; j++) {
      const WatchCameraReport *camera =
          &g_array_index (cameras, WatchCameraReport, j);

      add_sample (text, metric.name, "camera", camera->name,
          camera_metric (&camera->health, i).value);
    }
  }
}

static void
add_history (GString *text, WebSite *site)
{
  SrcirlsHistorySize size;
  guint n_lost;
  g_autofree gchar *trouble = web_keeper_get_trouble (site->keeper, &n_lost);

  add_single (text, "history_writable", "Whether visits are being kept.",
      trouble == NULL);
  add_single (text, "history_lost_visits_total",
      "Visits that could not be stored.", n_lost);
  if (!srcirls_history_measure (site->history, &size, NULL))
    return;
  add_single (
      text, "history_visits", "Visits that are kept.", (gdouble) size.n_visits);
  add_single (
      text, "history_bytes", "The history's size.", (gdouble) size.n_bytes);
}

gboolean
web_get_metrics (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  GString *text = g_string_new (NULL);

  add_single (text, "people", "People in the gallery.",
      srcirls_recogniser_get_gallery (recogniser)->n_people);
  add_cameras (text, site);
  declare (text, "events_total", "The cameras' events.");
  for (SrcirlsEventKind kind = 0; kind <= SRCIRLS_EVENT_LEAVE; kind++)
    add_sample (text, "events_total", "event", srcirls_event_name (kind),
        (gdouble) web_recent_count (site->recent, kind));
  declare (text, "http_replies_total", "Replies, by their status.");
  for (gsize digit = 2; digit < G_N_ELEMENTS (site->n_replies); digit++)
    add_sample (text, "http_replies_total", "status",
        (const gchar[]){ (gchar) ('0' + digit), 'x', 'x', '\0' },
        (guint) g_atomic_int_get (&site->n_replies[digit]));
  if (site->history)
    add_history (text, site);

  g_autoptr (GBytes) body = g_string_free_to_bytes (text);
  return web_reply (
      request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", body);
}
