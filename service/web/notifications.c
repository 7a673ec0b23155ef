/* Setting up and trying notifications from the page. */
#include "gallery/name.h"
#include "service/notify/delivery.h"
#include "service/web/site.h"

/* The receiver that a request names. */
typedef struct {
  gchar *name;
  NotifyReceiver *receiver; /* NULL if there is none */
  gboolean is_stored;
} Named;

static void
named_clear (Named *named)
{
  g_free (named->name);
  g_clear_pointer (&named->receiver, notify_receiver_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Named, named_clear)

static gboolean
find_named (
    WebSite *site, const WebRequest *request, Named *named, GError **error)
{
  const gchar *name = web_request_text (request, "name");

  if (!name)
    return web_fail (error, MHD_HTTP_BAD_REQUEST, "the name is missing");
  named->name = srcirls_name_normalise (name, error);
  if (named->name)
    named->receiver =
        notifier_find (site->notifier, named->name, &named->is_stored);
  return named->name != NULL;
}

static gboolean
check_stored (const Named *named, GError **error)
{
  if (!named->receiver)
    return web_fail (
        error, MHD_HTTP_NOT_FOUND, "no notification has that name");
  return named->is_stored ||
      web_fail (error, MHD_HTTP_CONFLICT,
          "this notification is in the configuration file; change it there");
}

/* Without a url, the stored url and token stay. A new url drops the token,
 * which would otherwise go to a server that it was not meant for. */
static NotifyReceiver *
read_form (const WebRequest *request, const Named *named, GError **error)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < request->fields->len; i++) {
    const gchar *key = ((WebField *) request->fields->pdata[i])->name;

    if (g_str_has_suffix (key, "-file")) {
      g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST,
          "a key that names a file can only be in the configuration file");
      return NULL;
    }
  }
  if (named->is_stored && !web_request_text (request, "url")) {
    g_hash_table_insert (values, "url", named->receiver->url);
    if (named->receiver->token)
      g_hash_table_insert (values, "token", named->receiver->token);
  }
  for (const gchar *const *key = notify_page_keys; *key; key++) {
    const gchar *value = web_request_text (request, *key);

    if (value)
      g_hash_table_insert (values, (gpointer) *key, (gpointer) value);
  }
  return notify_receiver_new (named->name, values, error);
}

static gboolean
reply_success (WebRequest *request)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  return web_reply_json (request, reply);
}

static gboolean
store_form (
    WebSite *site, WebRequest *request, const Named *named, GError **error)
{
  g_autoptr (NotifyReceiver) receiver = read_form (request, named, error);

  return receiver &&
      notifier_store (site->notifier, named->name, receiver, error) &&
      reply_success (request);
}

gboolean
web_post_notifications_add (WebSite *site, WebRequest *request, GError **error)
{
  g_auto (Named) named = { 0 };

  if (!find_named (site, request, &named, error))
    return FALSE;
  if (named.receiver)
    return web_fail (
        error, MHD_HTTP_CONFLICT, "another notification has that name");
  return store_form (site, request, &named, error);
}

gboolean
web_post_notifications_change (
    WebSite *site, WebRequest *request, GError **error)
{
  g_auto (Named) named = { 0 };

  return find_named (site, request, &named, error) &&
      check_stored (&named, error) && store_form (site, request, &named, error);
}

gboolean
web_post_notifications_remove (
    WebSite *site, WebRequest *request, GError **error)
{
  g_auto (Named) named = { 0 };

  return find_named (site, request, &named, error) &&
      check_stored (&named, error) &&
      notifier_store (site->notifier, named.name, NULL, error) &&
      reply_success (request);
}

/* One at a time, since each may hold its connection for ten seconds. */
static gboolean
send_test (const NotifyReceiver *receiver, GError **error)
{
  static GMutex turn;

  if (!g_mutex_trylock (&turn))
    return web_fail (
        error, MHD_HTTP_SERVICE_UNAVAILABLE, "another test is under way");

  g_autoptr (NotifyMessage) message = notify_message_new_test ();
  g_autoptr (GError) failure = NULL;

  notify_deliver (receiver, message, NULL, NULL, &failure);
  g_mutex_unlock (&turn);
  return !failure ||
      web_fail (error, MHD_HTTP_BAD_GATEWAY, "the test did not arrive: %s",
          failure->message);
}

gboolean
web_post_notifications_try (WebSite *site, WebRequest *request, GError **error)
{
  g_auto (Named) named = { 0 };

  if (!find_named (site, request, &named, error))
    return FALSE;

  gboolean has_settings = FALSE;

  for (const gchar *const *key = notify_page_keys; *key; key++)
    has_settings |= web_request_text (request, *key) != NULL;
  if (!has_settings && !named.receiver)
    return check_stored (&named, error);

  g_autoptr (NotifyReceiver) receiver = has_settings
      ? read_form (request, &named, error)
      : notify_receiver_ref (named.receiver);

  return receiver && send_test (receiver, error) && reply_success (request);
}
