/* srcirls-watch: recognises faces on many cameras, a thread for each. */
#include <glib-unix.h>
#include <signal.h>

#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/watch/camera.h"
#include "gallery-tools/watch/secrets.h"

typedef struct {
  GPtrArray *cameras; /* WatchCamera */
  gint n_running;     /* atomic, as is the next */
  gint failed;
} Watch;

typedef struct {
  Watch *watch;
  WatchCamera *camera;
  GThread *thread;
} Worker;

static const SrcirlsUsage usage = {
  .arguments = "CONFIG",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = "Recognises faces on the cameras that CONFIG lists, and prints a\n"
             "line of JSON when someone enters, is judged or leaves.",
  .examples = "A CONFIG for one camera:\n"
              "  [general]\n"
              "  gallery=home.gallery\n"
              "\n"
              "  [camera front door]\n"
              "  uri=rtsp://viewer:secret@192.168.1.20/stream1\n"
              "\n"
              "`man srcirls-watch` has every key.",
};

static void
stop_all (Watch *watch)
{
  for (guint i = 0; i < watch->cameras->len; i++)
    watch_camera_stop (watch->cameras->pdata[i]);
}

/* Removing the handler lets a second signal end the process at once. */
static gboolean
stop_on_signal (gpointer watch)
{
  stop_all (watch);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  const Worker *worker = data;
  Watch *watch = worker->watch;
  WatchOutcome outcome = watch_camera_run (worker->camera);

  if (outcome != WATCH_DONE)
    g_atomic_int_set (&watch->failed, TRUE);
  if (outcome == WATCH_OUTPUT_FAILED)
    stop_all (watch);
  g_atomic_int_add (&watch->n_running, -1);
  g_main_context_wakeup (NULL);
  return NULL;
}

static gboolean
run_cameras (GPtrArray *cameras)
{
  Watch watch = { .cameras = cameras, .n_running = (gint) cameras->len };
  g_autofree Worker *workers = g_new (Worker, cameras->len);

  g_unix_signal_add (SIGINT, stop_on_signal, &watch);
  g_unix_signal_add (SIGTERM, stop_on_signal, &watch);
  for (guint i = 0; i < cameras->len; i++) {
    workers[i] = (Worker){ .watch = &watch, .camera = cameras->pdata[i] };
    workers[i].thread = g_thread_new ("camera", work, &workers[i]);
  }
  while (g_atomic_int_get (&watch.n_running) > 0)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < cameras->len; i++)
    g_thread_join (workers[i].thread);
  while (g_source_remove_by_user_data (&watch))
    continue;
  return !watch.failed;
}

/* All or none, so that a fault in the settings shows at once. */
static GPtrArray *
open_cameras (const WatchConfig *config, gboolean with_mqtt, GError **error)
{
  g_autoptr (GPtrArray) cameras =
      g_ptr_array_new_with_free_func ((GDestroyNotify) watch_camera_free);

  for (guint i = 0; i < config->cameras->len; i++) {
    WatchCamera *camera = watch_camera_new (
        config->cameras->pdata[i], with_mqtt ? config->mqtt : NULL, error);

    if (!camera)
      return NULL;
    g_ptr_array_add (cameras, camera);
  }
  return g_steal_pointer (&cameras);
}

static void
print_summary (const WatchConfig *config)
{
  for (guint i = 0; i < config->cameras->len; i++) {
    const WatchCameraConfig *camera = config->cameras->pdata[i];

    srcirls_print ("%s: %s, with %s%s\n", camera->name,
        g_uri_peek_scheme (camera->address.uri),
        gst_structure_get_string (camera->settings, "gallery"),
        config->mqtt ? ", to MQTT" : "");
  }
}

int
main (int argc, char **argv)
{
  gboolean check = FALSE;
  const GOptionEntry entries[] = {
    { "check", 0, 0, G_OPTION_ARG_NONE, &check,
        "Check CONFIG and its galleries, and connect to nothing", NULL },
    G_OPTION_ENTRY_NULL,
  };

  srcirls_cli_init ("srcirls-watch");

  g_auto (GStrv) arguments = srcirls_cli_parse (&usage, entries, NULL, argv);
  if (!arguments)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (GError) error = NULL;
  g_autoptr (WatchConfig) config = NULL;
  g_autoptr (GPtrArray) cameras = NULL;

  /* A camera that hangs up must not end the process. */
  signal (SIGPIPE, SIG_IGN);
  watch_secrets_guard_debug_log ();
  if (!gst_init_check (NULL, NULL, &error) ||
      !(config = watch_config_load (arguments[0], &error)) ||
      !(cameras = open_cameras (config, !check, &error)))
    return srcirls_cli_fail (error);

  if (check) {
    print_summary (config);
    return srcirls_cli_finish (SRCIRLS_EXIT_DONE);
  }
  return run_cameras (cameras) ? SRCIRLS_EXIT_DONE : SRCIRLS_EXIT_FAILED;
}
