/* srcirls-watch: recognises faces on many cameras. */
#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>

#include "base/error.h"
#include "base/json.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/console.h"
#include "input/secrets.h"
#include "service/backup/backup.h"
#include "service/backup/restore.h"
#include "service/cameras.h"
#include "service/frigate/frigate.h"
#include "service/presence.h"
#include "service/printer.h"
#include "service/web/list-visits.h"
#include "service/web/web.h"

typedef struct {
  const gchar *path;
  GMutex lock; /* for the next, which the page changes from its threads */
  WatchConfig *config;
  WatchCameras *cameras;
  Web *web;
  Notifier *notifier;
  WatchPrinter *events, *messages;
  gboolean stopping;
} Watch;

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
mask_hangup (gint how)
{
  sigset_t hangup;

  sigemptyset (&hangup);
  sigaddset (&hangup, SIGHUP);
  sigprocmask (how, &hangup, NULL);
}

/* SIGHUP asks for a reload, so one that comes while the service starts must
 * wait, not end it. This runs even before the libraries set themselves up. */
static void
hold_hangup (void)
{
  mask_hangup (SIG_BLOCK);
}

__attribute__ ((used,
    section (".preinit_array"))) static void (*const before_libraries) (void) =
    hold_hangup;

static void
on_event (const gchar *camera, const SrcirlsEvent *event, gpointer data)
{
  Watch *watch = data;
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "camera", camera);
  srcirls_event_add_to_json (event, object);

  g_autofree gchar *line = srcirls_json_line (object);

  web_take_event (watch->web, camera, event);
  notifier_take (watch->notifier, camera, event);
  if (!watch_printer_add (watch->events, line))
    srcirls_warn ("nothing reads standard output: leaving events out of it");
}

static void
print_message (const gchar *line, gpointer printer)
{
  watch_printer_add (printer, line);
}

/* Removing the handler lets a second signal end the process at once. */
static gboolean
stop_on_signal (gpointer data)
{
  Watch *watch = data;

  watch->stopping = TRUE;
  return G_SOURCE_REMOVE;
}

static void take_frigate_cameras (gpointer data);

/* Takes @config, which becomes the running one unless it has a fault. */
static gboolean
configure (gpointer data, WatchConfig *config, GError **error)
{
  Watch *watch = data;
  g_autoptr (WatchConfig) unused = config;

  if (watch->config && !web_configure (watch->web, config, error))
    return FALSE;
  if (!watch_cameras_configure (watch->cameras, config, error)) {
    if (watch->config)
      web_configure (watch->web, watch->config, NULL);
    return FALSE;
  }
  notifier_configure (watch->notifier, config->receivers);
  frigate_follow (config->frigate, take_frigate_cameras, watch);
  unused = watch->config;
  watch->config = config;
  return TRUE;
}

static void
take_frigate_cameras (gpointer data)
{
  Watch *watch = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch->lock);
  WatchConfig *config = watch_config_rebuild (watch->config, NULL, &error);

  if (!config || !configure (watch, config, &error))
    srcirls_warn ("Frigate: cannot open its cameras: %s", error->message);
}

static gboolean
reload_files (Watch *watch, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch->lock);
  WatchConfig *config = watch_config_load (watch->path, error);

  return config && configure (watch, config, error);
}

/* A new certificate waits for the page's requests, which may wait for the lock.
 * So it is taken up without the lock, once the files are known to be sound. */
static gboolean
reload_on_signal (gpointer data)
{
  Watch *watch = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (WatchConfig) config = watch_config_load (watch->path, &error);

  if (config && web_reload_credentials (watch->web, &error) &&
      reload_files (watch, &error))
    srcirls_warn ("reloaded %s", watch->path);
  else
    srcirls_warn ("not reloaded: %s", error->message);
  return G_SOURCE_CONTINUE;
}

static guint
count_cameras (Watch *watch, WatchState state)
{
  g_autoptr (GArray) reports = watch_cameras_report (watch->cameras);
  guint count = 0;

  for (guint i = 0; i < reports->len; i++)
    count +=
        g_array_index (reports, WatchCameraReport, i).health.state == state;
  return count;
}

/* Files end, and a slow reader is then waited for. */
static gboolean
has_work (Watch *watch)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&watch->lock);

  return watch->config->web || watch->config->frigate ||
      count_cameras (watch, WATCH_ENDED) + count_cameras (watch, WATCH_FAILED) <
      watch->config->cameras->len ||
      !watch_printer_is_idle (watch->events);
}

static Notifier *
open_notifier (const WatchConfig *config, GError **error)
{
  g_autofree gchar *folder = watch_config_page_folder (config);

  return notifier_new (folder, config->receivers, error);
}

/* Takes @config. Returns whether all went well. */
static gboolean
run_cameras (Watch *watch, WatchConfig *config)
{
  g_autoptr (WatchCameras) cameras = watch_cameras_new (on_event, watch);
  WatchConfigurator configurator = { &watch->lock, &watch->config, configure,
    watch };
  g_autoptr (GError) error = NULL;

  watch->cameras = cameras;
  if (config->web)
    watch_backup_clear_download (watch->path);
  watch->notifier = open_notifier (config, &error);
  if (watch->notifier)
    watch->web = web_new (config, cameras, watch->notifier, &error);
  if (!watch->web)
    watch_config_free (config);
  if (!watch->web || !configure (watch, config, &error) ||
      !web_start (watch->web, &configurator, &error)) {
    srcirls_cli_fail (error);
    return FALSE;
  }
  while (!watch->stopping && has_work (watch) &&
      !watch_printer_has_failed (watch->events))
    g_main_context_iteration (NULL, TRUE);
  web_stop (watch->web);
  return count_cameras (watch, WATCH_FAILED) == 0;
}

/* Left to itself, malloc would keep as much for each thread as the largest
 * picture has needed. */
static void
limit_spare_memory (void)
{
#ifdef M_TRIM_THRESHOLD
  const gint most = 4 << 20;

  mallopt (M_MMAP_THRESHOLD, most);
  mallopt (M_TRIM_THRESHOLD, most);
#endif
}

static gint
serve (const gchar *path, WatchConfig *config)
{
  Watch watch = { .path = path,
    .events = watch_printer_new (STDOUT_FILENO),
    .messages = watch_printer_new (STDERR_FILENO) };
  g_autoptr (SrcirlsFile) presence = watch_presence_show (path);
  g_autoptr (GError) error = NULL;

  limit_spare_memory ();
  srcirls_console_divert (print_message, watch.messages);
  g_unix_signal_add (SIGINT, stop_on_signal, &watch);
  g_unix_signal_add (SIGTERM, stop_on_signal, &watch);
  g_unix_signal_add (SIGHUP, reload_on_signal, &watch);
  mask_hangup (SIG_UNBLOCK);

  gboolean succeeded = run_cameras (&watch, config);

  g_clear_pointer (&watch.web, web_free);
  frigate_follow (NULL, NULL, NULL);
  g_clear_pointer (&watch.notifier, notifier_free);
  if (!watch_printer_close (watch.events, &error)) {
    srcirls_warn ("cannot write to standard output: %s", error->message);
    /* To stop when told is no failure, whatever the reader does. */
    succeeded &= watch.stopping;
  }
  srcirls_console_divert (NULL, NULL);
  watch_printer_close (watch.messages, NULL);
  while (g_source_remove_by_user_data (&watch))
    continue;
  g_clear_pointer (&watch.config, watch_config_free);
  return succeeded ? SRCIRLS_EXIT_DONE : SRCIRLS_EXIT_FAILED;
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
  if (config->frigate)
    srcirls_print ("and the cameras of Frigate at %s\n", config->frigate->host);
}

static gint
list_visits (
    const gchar *path, const WatchConfig *config, const WebListOptions *options)
{
  g_autoptr (GError) error = NULL;

  if (!config->history)
    g_set_error (&error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: there is no [history] group, so no visits are kept", path);
  else
    web_list_visits (
        gst_structure_get_string (config->history, "dir"), options, &error);
  return error ? srcirls_cli_fail (error)
               : srcirls_cli_finish (SRCIRLS_EXIT_DONE);
}

static gint
check_config (WatchConfig *config)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Notifier) notifier = open_notifier (config, &error);
  g_autoptr (GPtrArray) cameras = notifier && web_check (config, &error)
      ? watch_cameras_check (config, &error)
      : NULL;

  if (!cameras)
    return srcirls_cli_fail (error);
  print_summary (config);
  return srcirls_cli_finish (SRCIRLS_EXIT_DONE);
}

int
main (int argc, char **argv)
{
  gboolean check = FALSE;
  g_autofree gchar *backup = NULL, *restore = NULL;
  g_auto (WebListOptions) visits = { 0 };
  const GOptionEntry entries[] = {
    { "check", 0, 0, G_OPTION_ARG_NONE, &check,
        "Check CONFIG and its galleries, and connect to nothing", NULL },
    { "backup", 0, 0, G_OPTION_ARG_FILENAME, &backup,
        "Save CONFIG, its galleries and its history as one file", "FILE" },
    { "restore", 0, 0, G_OPTION_ARG_FILENAME, &restore,
        "Bring a backup back, and keep what it replaces", "FILE" },
    G_OPTION_ENTRY_NULL,
  };

  srcirls_cli_init ("srcirls-watch");

  g_auto (GStrv) arguments = srcirls_cli_parse (
      &usage, entries, web_list_option_group (&visits), argv);
  if (!arguments)
    return SRCIRLS_EXIT_WRONG_CALL;

  const gchar *path = arguments[0];
  gint n_tasks = check + visits.wanted + (backup != NULL) + (restore != NULL);
  g_autoptr (GError) error = NULL;

  if (n_tasks > 1)
    return srcirls_cli_wrong_call (
        "give only one of --check, --visits, --backup and --restore");
  if (!web_list_options_check (&visits, &error))
    return srcirls_cli_wrong_call ("%s", error->message);
  if (n_tasks > 0)
    mask_hangup (SIG_UNBLOCK);
  /* A camera that hangs up must not end the process. */
  if (!visits.wanted)
    signal (SIGPIPE, SIG_IGN);
  srcirls_secrets_guard_debug_log ();
  if (!gst_init_check (NULL, NULL, &error))
    return srcirls_cli_fail (error);
  if (backup || restore)
    return (backup ? watch_backup_save (path, backup, &error)
                   : watch_restore (path, restore, &error))
        ? srcirls_cli_finish (SRCIRLS_EXIT_DONE)
        : srcirls_cli_fail (error);

  g_autoptr (WatchConfig) config = watch_config_load (path, &error);

  if (!config)
    return srcirls_cli_fail (error);
  if (visits.wanted)
    return list_visits (path, config, &visits);
  return check ? check_config (config)
               : serve (path, g_steal_pointer (&config));
}
