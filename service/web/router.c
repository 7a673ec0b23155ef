#include "service/web/router.h"

#include "base/log.h"
#include "base/workers.h"

SRCIRLS_LOG_CATEGORY ("srcirlsweb", "The requests to srcirls-watch");

/* HEAVY requests that run or wait. */
#define MAX_QUEUED 48

typedef enum {
  POST = 1 << 0,
  OPEN = 1 << 1,    /* needs no key */
  PAGE = 1 << 2,    /* without the key, it gets the login form */
  HISTORY = 1 << 3, /* needs [history] */
  HEAVY = 1 << 4,   /* works on pictures, or rewrites the gallery */
  OWNER = 1 << 5,   /* a GET that the view-only key may not make */
  VIEWER = 1 << 6,  /* a POST that it may */
} RouteFlags;

typedef struct {
  const gchar *path;
  RouteFlags flags;
  WebHandler *handle;
} Route;

static const Route routes[] = {
  { "/", PAGE, web_get_page },
  { "/login", POST | PAGE | VIEWER, web_post_login },
  { "/logout", POST | VIEWER, web_post_logout },
  { "/health", OPEN, web_get_health },
  { "/metrics", 0, web_get_metrics },
  { "/api/backup", OWNER, web_get_backup },
  { "/api/status", 0, web_get_status },
  { "/api/camera", HEAVY, web_get_camera },
  { "/api/cameras", OWNER, web_get_cameras },
  { "/api/cameras/add", POST, web_post_cameras_add },
  { "/api/cameras/change", POST, web_post_cameras_change },
  { "/api/cameras/remove", POST, web_post_cameras_remove },
  { "/api/cameras/test", POST, web_post_cameras_test },
  { "/api/cameras/find", POST, web_post_cameras_find },
  { "/api/events", 0, web_get_events },
  { "/api/visits", HISTORY, web_get_visits },
  { "/api/visits/picture", HISTORY, web_get_visit_picture },
  { "/api/visits/scene", HISTORY, web_get_visit_scene },
  { "/api/visits/clip", HISTORY, web_get_visit_clip },
  { "/api/visits/summary", HISTORY, web_get_visits_summary },
  { "/api/visits/csv", HISTORY | HEAVY, web_get_visits_csv },
  { "/api/visits/name", POST | HISTORY | HEAVY, web_post_visits_name },
  { "/api/visits/dismiss", POST | HISTORY | HEAVY, web_post_visits_dismiss },
  { "/api/visits/forget", POST | HISTORY, web_post_visits_forget },
  { "/api/history/clear-notice", POST | HISTORY, web_post_clear_notice },
  { "/api/strangers", HISTORY, web_get_strangers },
  { "/api/people", 0, web_get_people },
  { "/api/people/face", 0, web_get_face },
  { "/api/people/add", POST | HEAVY, web_post_people_add },
  { "/api/people/rename", POST | HEAVY, web_post_people_rename },
  { "/api/people/merge", POST | HEAVY, web_post_people_merge },
  { "/api/people/remove", POST | HEAVY, web_post_people_remove },
  { "/api/undo", POST | HEAVY, web_post_undo },
  { "/api/notifications/add", POST, web_post_notifications_add },
  { "/api/notifications/change", POST, web_post_notifications_change },
  { "/api/notifications/remove", POST, web_post_notifications_remove },
  { "/api/notifications/try", POST, web_post_notifications_try },
  { "/api/view-key/new", POST, web_post_view_key_new },
  { "/api/view-key/remove", POST, web_post_view_key_remove },
  { "/v1/vision/face", POST | HEAVY, web_deepstack_detect },
  { "/v1/vision/face/recognize", POST | HEAVY, web_deepstack_recognize },
  { "/v1/vision/face/register", POST | HEAVY, web_deepstack_register },
  { "/v1/vision/face/list", POST, web_deepstack_list },
  { "/v1/vision/face/delete", POST | HEAVY, web_deepstack_delete },
  { "/v1/vision/face/match", POST | HEAVY, web_deepstack_match },
};

/* Any other path may be one of the page's files. */
static const Route other_route = { "a file", 0, web_get_page };

struct _WebRouter {
  WebSite *site;
  gint n_heavy; /* atomic */
};

typedef struct {
  WebSite *site;
  const Route *route;
  WebRequest *request;
  GError **error;
} Job;

/* A slash at the end makes no difference. */
static const Route *
find_route (const gchar *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (routes); i++) {
    gsize length = strlen (routes[i].path);

    if (strncmp (path, routes[i].path, length) == 0 &&
        (!path[length] || (length > 1 && g_str_equal (path + length, "/"))))
      return &routes[i];
  }
  return &other_route;
}

static void
work (gpointer data)
{
  const Job *job = data;

  job->route->handle (job->site, job->request, job->error);
}

WebRouter *
web_router_new (WebSite *site)
{
  WebRouter *self = g_new0 (WebRouter, 1);

  self->site = site;
  return self;
}

void
web_router_free (WebRouter *self)
{
  g_free (self);
}

/* Only our own words are logged: any part of a request may hold the key. */
static void
count_reply (
    const WebRouter *self, const Route *route, const WebRequest *request)
{
  GST_DEBUG ("%s: %u", route->path, request->status);
  g_atomic_int_inc (&self->site->n_replies[request->status / 100]);
}

gboolean
web_router_admit (WebRequest *request, gboolean whole, gpointer data)
{
  const WebRouter *self = data;
  const Route *route = find_route (request->path);
  WebAccess *access = self->site->access;
  g_autoptr (GError) error = NULL;

  if (route->flags & OPEN)
    return FALSE;
  if (whole ? web_access_check_fields (access, request, &error)
            : web_access_check_head (access, request, &error))
    return TRUE;
  if (!error && !whole)
    return FALSE;
  /* In DeepStack's words. */
  if (!error)
    error = g_error_new_literal (
        WEB_ERROR, MHD_HTTP_UNAUTHORIZED, "Incorrect api key");
  if (route->flags & PAGE)
    web_reply_login_form (request, error);
  else
    web_reply_error (request, error);
  count_reply (self, route, request);
  return FALSE;
}

static gboolean
has_method (const Route *route, const gchar *method)
{
  if (route->flags & POST)
    return g_str_equal (method, MHD_HTTP_METHOD_POST);
  return g_str_equal (method, MHD_HTTP_METHOD_GET) ||
      g_str_equal (method, MHD_HTTP_METHOD_HEAD);
}

static gboolean
dispatch (
    WebRouter *self, const Route *route, WebRequest *request, GError **error)
{
  if (route != &other_route && !has_method (route, request->method))
    return web_fail (error, MHD_HTTP_METHOD_NOT_ALLOWED, "%s takes a %s",
        route->path, route->flags & POST ? "POST" : "GET");
  if (request->is_viewer && (route->flags & (POST | OWNER)) &&
      !(route->flags & VIEWER))
    return web_fail (error, MHD_HTTP_FORBIDDEN,
        "this needs the owner's key, and yours is view-only");
  if ((route->flags & HISTORY) && !self->site->history)
    return web_fail (error, MHD_HTTP_NOT_FOUND,
        "no visits are kept: the configuration has no [history]");
  if (!(route->flags & HEAVY))
    return route->handle (self->site, request, error);
  if (g_atomic_int_add (&self->n_heavy, 1) < MAX_QUEUED)
    srcirls_workers_run_beside (
        work, &(Job){ self->site, route, request, error });
  else
    g_set_error (error, WEB_ERROR, MHD_HTTP_SERVICE_UNAVAILABLE,
        "%d requests are waiting already", MAX_QUEUED);
  g_atomic_int_add (&self->n_heavy, -1);
  return *error == NULL;
}

void
web_router_answer (WebRequest *request, gpointer data)
{
  const Route *route = find_route (request->path);
  g_autoptr (GError) error = NULL;

  if (!dispatch (data, route, request, &error))
    web_reply_error (request, error);
  if (request->status == MHD_HTTP_METHOD_NOT_ALLOWED)
    web_reply_header (request, MHD_HTTP_HEADER_ALLOW,
        route->flags & POST ? "POST" : "GET, HEAD");
  count_reply (data, route, request);
}
