#include "service/setup/trial.h"

#include <gst/video/video.h>

#include "base/error.h"
#include "face/scan.h"
#include "plugin/meta/meta.h"

/* The width that docs/surveillance.md asks for. */
#define GOOD_FACE_WIDTH 48.0f

/* Smaller faces than usual are looked for, to say that they are too small. */
#define TRIAL_MIN_FACE 24U

#define POLL_INTERVAL (G_USEC_PER_SEC / 10)
#define LONGEST_TRIAL (25 * G_TIME_SPAN_SECOND)

/* Faces are looked for this long, and on a busy machine in this many frames. */
#define LOOKING_TIME (3 * G_TIME_SPAN_SECOND)
#define LEAST_ANALYSED 8

void
watch_trial_clear (WatchTrial *trial)
{
  g_clear_pointer (&trial->sample, gst_sample_unref);
}

static gfloat
widest_face (GstSample *sample)
{
  g_autoptr (SrcirlsState) state =
      srcirls_meta_read (gst_sample_get_buffer (sample));
  gfloat widest = 0;

  for (guint i = 0; state && i < state->faces->len; i++) {
    SrcirlsBox box = g_array_index (state->faces, SrcirlsFace, i).box;

    /* The camera may lie on its side. */
    widest = MAX (widest, MIN (box.width, box.height));
  }
  return widest;
}

/* Takes @sample, which may be NULL. */
static void
consider (WatchTrial *trial, GstSample *sample, guint min_face)
{
  g_autoptr (GstSample) unused = sample;
  GstVideoInfo info;

  if (!sample ||
      !gst_video_info_from_caps (&info, gst_sample_get_caps (sample)))
    return;

  gfloat width = widest_face (sample);
  SrcirlsLuma size = { .width = info.width, .height = info.height };

  if (width < trial->face_width)
    return;
  unused = trial->sample;
  *trial = (WatchTrial){ sample, info.width, info.height, width,
    MAX (GOOD_FACE_WIDTH, srcirls_min_face (&size, (gfloat) min_face)) };
}

static WatchCamera *
open_camera (WatchCameraConfig *config, GError **error)
{
  g_autofree gchar *name = config->name;

  config->name = g_strconcat (name, " (test)", NULL);
  srcirls_address_clear (&config->motion_address);
  config->motion_address = (SrcirlsAddress){ 0 };
  gst_structure_remove_fields (
      config->settings, "snapshot-dir", "portraits", "ignore", NULL);
  gst_structure_set (config->settings, "decode-all", G_TYPE_BOOLEAN, TRUE,
      "min-face", G_TYPE_UINT, TRIAL_MIN_FACE, NULL);

  WatchCamera *camera = watch_camera_new (config, FALSE, error);

  if (camera)
    watch_camera_start (camera, NULL, NULL);
  return camera;
}

gboolean
watch_trial_run (WatchTrial *trial, WatchCameraConfig *config,
    WatchCameras *running, GError **error)
{
  guint min_face = 0;

  gst_structure_get_uint (config->settings, "min-face", &min_face);

  WatchCamera *camera = running ? NULL : open_camera (config, error);
  if (!camera && !running)
    return FALSE;

  gint64 now = g_get_monotonic_time (), end = now + LONGEST_TRIAL, since = now;
  WatchHealth health = { .analysed = LEAST_ANALYSED };
  GstVideoOrientationMethod orientation;

  for (; now < end && health.state <= WATCH_ONLINE;
       now = g_get_monotonic_time ()) {
    g_usleep (POLL_INTERVAL);
    if (camera)
      health = watch_camera_get_health (camera);
    consider (trial,
        camera ? watch_camera_get_latest (camera, &orientation)
               : watch_cameras_get_latest (running, config->name, &orientation),
        min_face);
    if (!trial->sample)
      since = now;
    else if (trial->face_width >= trial->needed_width ||
        (now - since >= LOOKING_TIME && health.analysed >= LEAST_ANALYSED))
      break;
  }
  g_clear_pointer (&camera, watch_camera_free);
  return trial->sample ||
      srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
          *health.last_error ? health.last_error : "the camera sent no video");
}
