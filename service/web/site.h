/* What the server serves, and the handlers of its paths. docs/web-api.md
 * describes each. */
#pragma once

#include "service/cameras.h"
#include "service/notify/notifier.h"
#include "service/web/access.h"
#include "service/web/keeper.h"
#include "service/web/recent.h"
#include "service/web/undoing.h"

/* Of a picture that is sent to us. */
#define WEB_MAX_PIXELS 64000000

typedef struct {
  gchar *config_path;
  WebAccess *access;
  WebGalleries *galleries;
  WebRecent *recent;
  WebUndoing *undoing;
  SrcirlsHistory *history; /* NULL without [history], as is the next */
  WebKeeper *keeper;
  WatchCameras *cameras;
  WatchConfigurator configurator;
  Notifier *notifier;
  gint64 started;    /* monotonic */
  gint n_replies[6]; /* atomic, by the status's first digit */
} WebSite;

/* Replies, or fails. Any number of threads call at once. */
typedef gboolean WebHandler (
    WebSite *site, WebRequest *request, GError **error);

/* page-serving.c */
WebHandler web_get_page, web_post_login, web_post_logout, web_post_view_key_new,
    web_post_view_key_remove;

/* Replies with the form that asks for the key, which says why it does. */
void web_reply_login_form (WebRequest *request, const GError *cause);

/* status.c */
WebHandler web_get_health, web_get_status, web_get_camera, web_get_events,
    web_post_clear_notice;

/* Adds the member `frame`: @sample as a JPEG, and the faces in it. */
gboolean web_add_frame (JsonObject *reply, GstSample *sample,
    GstVideoOrientationMethod orientation, GError **error);

/* camera-setup.c */
WebHandler web_get_cameras, web_post_cameras_add, web_post_cameras_change,
    web_post_cameras_remove, web_post_cameras_test, web_post_cameras_find;

/* download.c */
WebHandler web_get_backup;

/* notifications.c */
WebHandler web_post_notifications_add, web_post_notifications_change,
    web_post_notifications_remove, web_post_notifications_try;

/* metrics.c */
WebHandler web_get_metrics;

/* visits.c */
WebHandler web_get_visits, web_get_visit_picture, web_get_strangers,
    web_post_visits_name, web_post_visits_dismiss, web_post_visits_forget;
WebHandler web_get_visit_scene, web_get_visit_clip, web_get_visits_summary;

/* From the fields of /api/visits. The strings are the request's. */
gboolean web_read_visit_filter (
    const WebRequest *request, SrcirlsVisitFilter *filter, GError **error);

/* As srcirls_visit_to_json(), with what the page needs besides. */
JsonObject *web_visit_to_json (const SrcirlsVisit *visit);

/* csv-export.c */
WebHandler web_get_visits_csv;

/* people-api.c */
WebHandler web_get_people, web_get_face, web_post_people_add,
    web_post_people_rename, web_post_people_merge, web_post_people_remove,
    web_post_undo;

/* deepstack.c */
WebHandler web_deepstack_detect, web_deepstack_recognize,
    web_deepstack_register, web_deepstack_list, web_deepstack_delete,
    web_deepstack_match;
