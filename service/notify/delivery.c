#include "service/notify/delivery.h"

#include <string.h>

#include "base/error.h"
#include "face/portrait.h"
#include "input/secrets.h"
#include "service/http-client.h"

static gchar *
describe (const gchar *camera, const SrcirlsEvent *event)
{
  const SrcirlsFace *face = event->face;

  if (event->kind == SRCIRLS_EVENT_KNOWN)
    return g_strdup_printf ("%s is at %s.", srcirls_face_name (face), camera);
  if (event->kind == SRCIRLS_EVENT_UNKNOWN)
    return g_strdup_printf ("A stranger is at %s.", camera);
  return g_strdup_printf ("Someone at %s could not be identified%s.", camera,
      face->reason == SRCIRLS_REASON_COVERED ? ": their face is covered" : "");
}

static NotifyMessage *
message_new (const gchar *title, gchar *sentence)
{
  NotifyMessage *self = g_new (NotifyMessage, 1);

  *self = (NotifyMessage){ .made = g_get_monotonic_time (),
    .event = json_object_new (),
    .title = g_strdup (title),
    .sentence = sentence };
  return self;
}

NotifyMessage *
notify_message_new (
    const gchar *camera, const SrcirlsEvent *event, gboolean with_picture)
{
  NotifyMessage *self = message_new (camera, describe (camera, event));

  json_object_set_string_member (self->event, "camera", camera);
  srcirls_event_add_to_json (event, self->event);
  if (with_picture && event->face->portrait)
    self->portrait = srcirls_portrait_ref (event->face->portrait);
  return self;
}

NotifyMessage *
notify_message_new_test (void)
{
  NotifyMessage *self =
      message_new ("srcirls", g_strdup ("This is a test. It works."));

  json_object_set_string_member (self->event, "event", "test");
  return self;
}

void
notify_message_free (NotifyMessage *self)
{
  json_object_unref (self->event);
  g_free (self->title);
  g_free (self->sentence);
  g_clear_pointer (&self->portrait, srcirls_portrait_unref);
  g_free (self);
}

static void
add_header (struct curl_slist **headers, const gchar *start, const gchar *rest)
{
  g_autofree gchar *line = g_strconcat (start, rest, NULL);

  *headers = curl_slist_append (*headers, line);
}

/* ntfy decodes the words of RFC 2047. Any text but the plainest goes as one, so
 * that nothing in a name can end the header or pass for such a word. */
static void
add_text_header (
    struct curl_slist **headers, const gchar *start, const gchar *text)
{
  g_autofree gchar *base64 =
      g_base64_encode ((const guchar *) text, strlen (text));
  g_autofree gchar *word = g_strconcat ("=?UTF-8?B?", base64, "?=", NULL);
  gboolean is_plain =
      g_regex_match_simple ("^[-A-Za-z0-9 _.,:]+\\z", text, G_REGEX_RAW, 0);

  add_header (headers, start, is_plain ? text : word);
}

/* Both return the body. @jpeg may be NULL. */
static GBytes *
compose_ntfy (
    const NotifyMessage *message, GBytes *jpeg, struct curl_slist **headers)
{
  add_text_header (headers, "Title: ", message->title);
  if (!jpeg) {
    add_header (headers, "Content-Type: ", "text/plain; charset=utf-8");
    return g_bytes_new (message->sentence, strlen (message->sentence));
  }

  /* In this header, ntfy takes a backslash and an n for a line break. An
   * invisible character keeps them apart. */
  g_autoptr (GString) sentence = g_string_new (message->sentence);

  g_string_replace (sentence, "\\n", "\\\u2060n", 0);
  add_text_header (headers, "Message: ", sentence->str);
  add_header (headers, "Filename: ", "visitor.jpg");
  add_header (headers, "Content-Type: ", "image/jpeg");
  return g_bytes_ref (jpeg);
}

static GBytes *
compose_json (
    const NotifyMessage *message, GBytes *jpeg, struct curl_slist **headers)
{
  if (jpeg) {
    g_autofree gchar *base64 = g_base64_encode (
        g_bytes_get_data (jpeg, NULL), g_bytes_get_size (jpeg));

    json_object_set_string_member (message->event, "picture", base64);
  }

  gchar *line = srcirls_json_line (message->event);

  add_header (headers, "Content-Type: ", "application/json");
  return g_bytes_new_take (line, strlen (line));
}

/* The status is all that we need of a reply, so its body ends the transfer. */
static size_t
refuse_body (char *data, size_t size, size_t count, void *unused)
{
  return 0;
}

/* libcurl's fuller messages may quote the url, so only its fixed ones are used.
 */
static NotifyOutcome
judge (
    const NotifyReceiver *receiver, CURLcode code, long status, GError **error)
{
  if (status / 100 == 2)
    return NOTIFY_DELIVERED;
  if (status < 200) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED, "%s: %s",
        receiver->server, curl_easy_strerror (code));
    return NOTIFY_FAILED;
  }

  const gchar *advice = "";

  if (status / 100 == 3)
    advice = ", a redirection: give the final address";
  else if (status == 401 || status == 403)
    advice = ": check the token";
  else if (status == 404)
    advice = ": check the address";
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
      "%s answered with status %ld%s", receiver->server, status, advice);
  return status >= 500 || status == 408 || status == 429 ? NOTIFY_FAILED
                                                         : NOTIFY_REFUSED;
}

NotifyOutcome
notify_deliver (const NotifyReceiver *receiver, const NotifyMessage *message,
    NotifyCancelFunc is_cancelled, gpointer data, GError **error)
{
  if (g_str_has_suffix (receiver->url, "/" SRCIRLS_HIDDEN)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the url came from a backup without secrets: fill in "
        "its " SRCIRLS_HIDDEN);
    return NOTIFY_REFUSED;
  }

  struct curl_slist *headers = NULL;
  g_autoptr (GBytes) jpeg = message->portrait
      ? srcirls_portrait_get_jpeg (message->portrait, NULL)
      : NULL;
  g_autoptr (GBytes) body = (receiver->is_ntfy ? compose_ntfy : compose_json) (
      message, jpeg, &headers);
  WatchCanceller canceller = { is_cancelled, data };
  g_autoptr (CURL) curl =
      watch_http_new (receiver->url, receiver->ca_file, &canceller);
  long status = 0;

  if (receiver->token)
    add_header (&headers, "Authorization: Bearer ", receiver->token);
  curl_easy_setopt (curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt (curl, CURLOPT_POSTFIELDS, g_bytes_get_data (body, NULL));
  curl_easy_setopt (
      curl, CURLOPT_POSTFIELDSIZE, (long) g_bytes_get_size (body));
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, refuse_body);

  CURLcode code = curl_easy_perform (curl);

  curl_easy_getinfo (curl, CURLINFO_RESPONSE_CODE, &status);
  curl_slist_free_all (headers);
  return judge (receiver, code, status, error);
}
