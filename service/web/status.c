/* What is going on now: the service's state, the cameras and their events. */
#include "face/face-json.h"
#include "image/picture.h"
#include "plugin/meta/meta.h"
#include "service/frigate/frigate.h"
#include "service/web/site.h"

#define FRAME_SIDE 960
#define FRAME_QUALITY 80

gboolean
web_get_health (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  return web_reply_json (request, reply);
}

static JsonObject *
camera_to_json (const WatchCameraReport *camera)
{
  const WatchHealth *health = &camera->health;
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", camera->name);
  json_object_set_string_member (
      object, "state", watch_state_name (health->state));
  json_object_set_int_member (object, "width", health->width);
  json_object_set_int_member (object, "height", health->height);
  srcirls_json_set_rounded (object, "frame_rate", health->frame_rate, 2);
  srcirls_json_set_rounded (object, "analysis_rate", health->analysis_rate, 2);
  srcirls_json_set_rounded (object, "load", health->load, 4);
  json_object_set_boolean_member (object, "overloaded", health->overloaded);
  json_object_set_int_member (object, "received", (gint64) health->received);
  json_object_set_int_member (object, "analysed", (gint64) health->analysed);
  json_object_set_int_member (object, "held", (gint64) health->held);
  json_object_set_int_member (object, "shed", (gint64) health->shed);
  json_object_set_int_member (object, "reconnections", health->reconnections);
  if (health->decoder)
    json_object_set_string_member (object, "decoder", health->decoder);
  if (health->advice)
    json_object_set_string_member (object, "advice", health->advice);
  if (*health->last_error) {
    srcirls_json_set_path (object, "last_error", health->last_error);
    srcirls_json_set_rounded (
        object, "last_error_time", health->last_error_time, 3);
  }
  return object;
}

static JsonObject *
history_to_json (WebSite *site)
{
  JsonObject *object = json_object_new ();
  SrcirlsHistorySize size;
  guint n_lost;
  g_autofree gchar *trouble = web_keeper_get_trouble (site->keeper, &n_lost);

  if (srcirls_history_measure (site->history, &size, NULL)) {
    json_object_set_int_member (object, "visits", size.n_visits);
    json_object_set_int_member (object, "bytes", size.n_bytes);
  }
  json_object_set_int_member (object, "lost", n_lost);
  if (trouble)
    srcirls_json_set_path (object, "trouble", trouble);
  if (srcirls_history_is_held_up (site->history))
    json_object_set_boolean_member (object, "held_up", TRUE);

  /* Last, since measuring may be what finds the history lost. */
  g_autofree gchar *notice = srcirls_history_get_notice (site->history);

  if (notice)
    srcirls_json_set_path (object, "notice", notice);
  return object;
}

gboolean
web_post_clear_notice (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  srcirls_history_clear_notice (site->history);
  return web_reply_json (request, reply);
}

gboolean
web_get_status (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GArray) cameras = watch_cameras_report (site->cameras);
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  g_autoptr (JsonObject) reply = web_success_new ();

  json_object_set_string_member (reply, "version", PACKAGE_VERSION);
  json_object_set_int_member (reply, "uptime",
      (g_get_monotonic_time () - site->started) / G_USEC_PER_SEC);
  json_object_set_int_member (
      reply, "people", srcirls_recogniser_get_gallery (recogniser)->n_people);
  json_object_set_boolean_member (reply, "model_is_outdated",
      srcirls_model_is_outdated (
          srcirls_recogniser_get_gallery (recogniser)->projection.model));
  json_object_set_object_member (
      reply, "history", site->history ? history_to_json (site) : NULL);
  json_object_set_boolean_member (reply, "view_only", request->is_viewer);
  json_object_set_boolean_member (
      reply, "has_view_key", web_access_has_view_key (site->access));
  json_object_set_array_member (
      reply, "notifications", notifier_report (site->notifier));

  g_autofree gchar *trouble = frigate_describe_trouble ();
  JsonArray *list = web_json_add_array (reply, "cameras");

  if (trouble)
    srcirls_json_set_path (reply, "frigate_trouble", trouble);
  for (guint i = 0; i < cameras->len; i++)
    json_array_add_object_element (
        list, camera_to_json (&g_array_index (cameras, WatchCameraReport, i)));
  return web_reply_json (request, reply);
}

/* With their boxes in the pixels of @picture, which shows all of @luma. */
static JsonArray *
faces_in (
    GstBuffer *buffer, const SrcirlsLuma *luma, const SrcirlsPicture *picture)
{
  g_autoptr (SrcirlsState) state = srcirls_meta_read (buffer);
  gfloat scale = (gfloat) picture->width / (gfloat) luma->width;

  if (!state)
    return json_array_new ();
  for (guint i = 0; i < state->faces->len; i++) {
    SrcirlsBox *box = &g_array_index (state->faces, SrcirlsFace, i).box;

    *box =
        srcirls_affine_apply_box (srcirls_affine_scaling (scale, scale, 0, 0),
            srcirls_luma_box_to_scene (luma, *box));
  }
  return srcirls_faces_to_json (state->faces);
}

gboolean
web_add_frame (JsonObject *reply, GstSample *sample,
    GstVideoOrientationMethod orientation, GError **error)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  GstVideoInfo info;
  GstVideoFrame video;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (&video, &info, buffer, GST_MAP_READ))
    return web_fail (
        error, MHD_HTTP_INTERNAL_SERVER_ERROR, "the frame cannot be read");

  SrcirlsLuma stored = srcirls_luma_from_frame (&video);
  SrcirlsLuma luma = srcirls_luma_turn (&stored, orientation);
  g_autoptr (SrcirlsPicture) picture =
      srcirls_picture_cut (&luma, srcirls_luma_bounds (&luma), FRAME_SIDE);

  gst_video_frame_unmap (&video);

  g_autoptr (GBytes) jpeg =
      srcirls_picture_encode (picture, FRAME_QUALITY, error);
  if (!jpeg)
    return FALSE;

  JsonObject *frame = json_object_new ();
  g_autofree gchar *text =
      g_base64_encode (g_bytes_get_data (jpeg, NULL), g_bytes_get_size (jpeg));

  json_object_set_int_member (frame, "width", picture->width);
  json_object_set_int_member (frame, "height", picture->height);
  json_object_set_array_member (
      frame, "faces", faces_in (buffer, &luma, picture));
  json_object_set_string_member (frame, "jpeg", text);
  json_object_set_object_member (reply, "frame", frame);
  return TRUE;
}

gboolean
web_get_camera (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *name = web_request_text (request, "name");
  g_autoptr (GArray) cameras = watch_cameras_report (site->cameras);

  for (guint i = 0; i < cameras->len; i++) {
    const WatchCameraReport *camera =
        &g_array_index (cameras, WatchCameraReport, i);

    if (g_strcmp0 (camera->name, name) != 0)
      continue;

    GstVideoOrientationMethod orientation;
    g_autoptr (GstSample) sample =
        watch_cameras_get_latest (site->cameras, name, &orientation);
    g_autoptr (JsonObject) reply = web_success_new ();

    json_object_set_object_member (reply, "camera", camera_to_json (camera));
    return (!sample || web_add_frame (reply, sample, orientation, error)) &&
        web_reply_json (request, reply);
  }
  return web_fail (error, MHD_HTTP_NOT_FOUND, "no camera has that name");
}

gboolean
web_get_events (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();
  gint64 after = 0;

  if (!web_request_number (request, "after", G_MAXINT64, &after, error))
    return FALSE;
  /* Events from before an erasure could tell of what was erased. */
  if (site->history)
    after = MAX (after, srcirls_history_get_last_erasure (site->history));
  web_recent_list (site->recent, after, web_json_add_array (reply, "events"));
  return web_reply_json (request, reply);
}
