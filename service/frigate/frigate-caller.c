/* The thread that reads Frigate's configuration and sends it the labels. */
#include "base/error.h"
#include "service/frigate/frigate-api.h"
#include "service/frigate/frigate-private.h"

/* Frigate can gain a camera without a restart. */
#define CONFIG_INTERVAL (5 * G_TIME_SPAN_MINUTE)

#define FIRST_RETRY G_TIME_SPAN_SECOND
#define LONGEST_RETRY (30 * G_TIME_SPAN_SECOND)
#define MAX_LABELS 4096

typedef struct {
  gchar *event, *name;
  gdouble score;
} Label;

void
frigate_label_free (gpointer label)
{
  g_free (((Label *) label)->event);
  g_free (((Label *) label)->name);
  g_free (label);
}

static gint
compare_event (gconstpointer label, gconstpointer event)
{
  return g_strcmp0 (((const Label *) label)->event, event);
}

void
frigate_queue_label (
    const gchar *event, const gchar *name, gdouble score, gpointer frigate)
{
  Frigate *self = frigate;
  GList *stale = g_queue_find_custom (&self->labels, event, compare_event);
  Label *label = g_new (Label, 1);

  if (!stale && self->labels.length >= MAX_LABELS)
    stale = self->labels.tail;
  if (stale) {
    frigate_label_free (stale->data);
    g_queue_delete_link (&self->labels, stale);
  }
  *label = (Label){ g_strdup (event), g_strdup (name), score };
  g_queue_push_head (&self->labels, label);
  self->labels_due = 0;
  g_cond_broadcast (&self->changed);
}

static gint64
back_off (gint64 *retry)
{
  *retry = CLAMP (2 * *retry, FIRST_RETRY, LONGEST_RETRY);
  return g_get_monotonic_time () + *retry;
}

/* Both jobs are called with the lock, and give it up while they wait. */
static void
read_config (Frigate *self, FrigateApi *api, gint64 *retry)
{
  g_autoptr (GError) error = NULL;

  self->config_due = g_get_monotonic_time () + CONFIG_INTERVAL;
  g_mutex_unlock (&frigate_lock);
  FrigateConfig *config = frigate_api_get_config (api, &error);
  g_mutex_lock (&frigate_lock);

  frigate_report (self, FRIGATE_READING, error);
  if (config) {
    *retry = 0;
    frigate_take_config (self, config);
  } else {
    self->config_due = back_off (retry);
  }
}

static void
send_label (Frigate *self, FrigateApi *api, gint64 *retry)
{
  Label *label = g_queue_pop_head (&self->labels);
  g_autoptr (GError) error = NULL;

  self->is_sending = TRUE;
  g_mutex_unlock (&frigate_lock);
  frigate_api_set_label (api, label->event, label->name, label->score, &error);
  g_mutex_lock (&frigate_lock);
  self->is_sending = FALSE;
  g_cond_broadcast (&self->changed);

  frigate_report (self, FRIGATE_LABELLING, error);
  if (error && !g_error_matches (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID) &&
      !g_queue_find_custom (&self->labels, label->event, compare_event)) {
    g_queue_push_tail (&self->labels, label);
    self->labels_due = back_off (retry);
  } else {
    *retry = 0;
    frigate_label_free (label);
  }
}

void
frigate_call (Frigate *self)
{
  g_autoptr (FrigateApi) api =
      frigate_api_new (&self->settings->address, self->stop);
  gint64 reading_retry = 0, sending_retry = 0;
  FRIGATE_HOLD_LOCK;

  while (!g_cancellable_is_cancelled (self->stop)) {
    gint64 now = g_get_monotonic_time ();
    gint64 labels_due = self->labels.length ? self->labels_due : G_MAXINT64;

    if (self->config_due <= now)
      read_config (self, api, &reading_retry);
    else if (labels_due <= now)
      send_label (self, api, &sending_retry);
    else
      g_cond_wait_until (
          &self->changed, &frigate_lock, MIN (self->config_due, labels_due));
  }
}
