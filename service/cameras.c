#include "service/cameras.h"

#include "base/processors.h"
#include "model/network.h"

/* While a worker compiles a network its cameras wait, so the first few workers
 * get theirs beforehand. */
#define MAX_PREPARED_WORKERS 4

struct _WatchCameras {
  WatchEventFunc on_event;
  gpointer data;
  WatchRecording recording;

  GMutex lock;        /* configuring takes it only to replace the array */
  GPtrArray *running; /* WatchCamera */
};

WatchCameras *
watch_cameras_new (WatchEventFunc on_event, gpointer data)
{
  WatchCameras *self = g_new0 (WatchCameras, 1);

  self->on_event = on_event;
  self->data = data;
  self->running = g_ptr_array_new ();
  g_mutex_init (&self->lock);
  return self;
}

static gpointer
close_camera (gpointer camera)
{
  watch_camera_free (camera);
  return NULL;
}

/* Takes @cameras as the running ones, and closes all others: side by side,
 * since each may wait for its connection and for the broker. */
static void
replace_running (WatchCameras *self, GPtrArray *cameras)
{
  g_autoptr (GPtrArray) before = self->running;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  g_mutex_lock (&self->lock);
  self->running = cameras;
  g_mutex_unlock (&self->lock);

  for (guint i = 0; i < before->len; i++)
    if (!g_ptr_array_find (cameras, before->pdata[i], NULL))
      g_ptr_array_add (
          threads, g_thread_new ("closing", close_camera, before->pdata[i]));
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
}

void
watch_cameras_free (WatchCameras *cameras)
{
  replace_running (cameras, g_ptr_array_new ());
  g_ptr_array_unref (cameras->running);
  g_mutex_clear (&cameras->lock);
  g_free (cameras);
}

static WatchCamera *
find_unchanged (const GPtrArray *cameras, const WatchCameraConfig *config)
{
  for (guint i = 0; i < cameras->len; i++)
    if (watch_camera_config_equal (
            watch_camera_get_config (cameras->pdata[i]), config))
      return cameras->pdata[i];
  return NULL;
}

GPtrArray *
watch_cameras_check (const WatchConfig *config, GError **error)
{
  g_autoptr (GPtrArray) cameras =
      g_ptr_array_new_with_free_func ((GDestroyNotify) watch_camera_free);

  for (guint i = 0; i < config->cameras->len; i++) {
    WatchCamera *camera =
        watch_camera_new (config->cameras->pdata[i], FALSE, error);

    if (!camera)
      return NULL;
    g_ptr_array_add (cameras, camera);
  }
  return g_steal_pointer (&cameras);
}

/* The old cameras close before the new ones open, since they may share a device
 * or a topic. */
void
watch_cameras_record (WatchCameras *cameras, WatchRecording recording)
{
  cameras->recording = recording;
}

gboolean
watch_cameras_configure (
    WatchCameras *cameras, const WatchConfig *config, GError **error)
{
  srcirls_network_expect_callers (
      MIN (MIN (config->cameras->len, MAX_PREPARED_WORKERS),
          srcirls_count_processors ()));

  g_autoptr (GPtrArray) checked = watch_cameras_check (config, error);
  if (!checked)
    return FALSE;

  GPtrArray *kept = g_ptr_array_new (), *all = g_ptr_array_new ();
  gboolean opened = TRUE;

  for (guint i = 0; i < config->cameras->len; i++) {
    WatchCamera *camera =
        find_unchanged (cameras->running, config->cameras->pdata[i]);

    if (camera)
      g_ptr_array_add (kept, camera);
  }
  replace_running (cameras, kept);

  for (guint i = 0; i < config->cameras->len; i++) {
    WatchCamera *camera = find_unchanged (kept, config->cameras->pdata[i]);

    if (!camera && opened) {
      camera = watch_camera_new (config->cameras->pdata[i], TRUE, error);
      opened = camera != NULL;
      if (opened) {
        watch_camera_record (camera, cameras->recording);
        watch_camera_start (camera, cameras->on_event, cameras->data);
      }
    }
    if (camera)
      g_ptr_array_add (all, camera);
  }
  replace_running (cameras, all);
  return opened;
}

static void
clear_report (gpointer report)
{
  g_free (((WatchCameraReport *) report)->name);
}

GArray *
watch_cameras_report (WatchCameras *cameras)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cameras->lock);
  GArray *reports = g_array_new (FALSE, FALSE, sizeof (WatchCameraReport));

  g_array_set_clear_func (reports, clear_report);
  for (guint i = 0; i < cameras->running->len; i++) {
    WatchCamera *camera = cameras->running->pdata[i];
    WatchCameraReport report = {
      g_strdup (watch_camera_get_config (camera)->name),
      watch_camera_get_health (camera),
    };

    g_array_append_val (reports, report);
  }
  return reports;
}

GstSample *
watch_cameras_get_latest (WatchCameras *cameras, const gchar *name,
    GstVideoOrientationMethod *orientation)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cameras->lock);

  for (guint i = 0; i < cameras->running->len; i++) {
    WatchCamera *camera = cameras->running->pdata[i];

    if (g_str_equal (watch_camera_get_config (camera)->name, name))
      return watch_camera_get_latest (camera, orientation);
  }
  return NULL;
}
