#include "service/frigate/frigate-api.h"

#include <string.h>

#include "base/error.h"
#include "base/json.h"
#include "input/trust.h"
#include "service/http-client.h"

#define HANDSHAKE_SECONDS 10
#define HTTPS_PORT 443

/* Frigate refuses a longer label, and a score of 0. */
#define MAX_LABEL_CHARACTERS 100
#define LEAST_SCORE 0.01

struct _FrigateApi {
  const SrcirlsAddress *address;
  GCancellable *cancellable;
  gchar *certificate; /* the server's, as PEM, once it is found trustworthy */
  gchar *token;

  /* Of the last reply. */
  long status;
  GString *body;
};

FrigateApi *
frigate_api_new (const SrcirlsAddress *address, GCancellable *cancellable)
{
  FrigateApi *self = g_new (FrigateApi, 1);

  *self = (FrigateApi){
    .address = address, .cancellable = cancellable, .body = g_string_new (NULL)
  };
  return self;
}

void
frigate_api_free (FrigateApi *self)
{
  g_free (self->certificate);
  g_free (self->token);
  g_string_free (self->body, TRUE);
  g_free (self);
}

/* Frigate's own certificate names no host, so libcurl would never accept it.
 * We judge it as we do a camera's, and then have libcurl insist on that one. */
static gboolean
vet_certificate (FrigateApi *self, GError **error)
{
  g_autoptr (SrcirlsTrust) trust = srcirls_trust_new (self->address, error);
  g_autoptr (GSocketConnectable) server = trust
      ? g_network_address_parse_uri (self->address->uri, HTTPS_PORT, error)
      : NULL;
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT,
      "timeout", HANDSHAKE_SECONDS, "enable-proxy", FALSE, NULL);
  g_autoptr (GSocketConnection) plain = server
      ? g_socket_client_connect (client, server, self->cancellable, error)
      : NULL;
  g_autoptr (GIOStream) stream = plain
      ? g_tls_client_connection_new (G_IO_STREAM (plain), server, error)
      : NULL;

  if (!stream)
    return FALSE;

  GTlsConnection *tls = G_TLS_CONNECTION (stream);
  g_autoptr (GError) failure = NULL;

  g_tls_connection_set_database (tls, G_TLS_DATABASE (trust));
  if (!g_tls_connection_handshake (tls, self->cancellable, &failure)) {
    g_autofree gchar *refusal = srcirls_trust_explain_refusal (trust);

    return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
        refusal ? refusal : failure->message);
  }
  g_object_get (g_tls_connection_get_peer_certificate (tls), "certificate-pem",
      &self->certificate, NULL);
  return TRUE;
}

static void
insist_on_certificate (const FrigateApi *self, CURL *curl)
{
  struct curl_blob pem = { self->certificate, strlen (self->certificate),
    CURL_BLOB_COPY };

  curl_easy_setopt (curl, CURLOPT_CAINFO, NULL);
  curl_easy_setopt (curl, CURLOPT_CAPATH, NULL);
  curl_easy_setopt (curl, CURLOPT_CAINFO_BLOB, &pem);
  curl_easy_setopt (curl, CURLOPT_SSL_VERIFYHOST, 0L);
}

static size_t
take_body (char *data, size_t size, size_t count, void *body)
{
  GString *text = body;

  if (text->len + count > FRIGATE_MAX_CONFIG_BYTES)
    return 0;
  g_string_append_len (text, data, (gssize) count);
  return count;
}

/* The cookie's name can be configured, but its value is always a JWT. */
static void
take_token (FrigateApi *self, CURL *curl)
{
  g_autoptr (GRegex) jwt = g_regex_new (
      "^[^=]+=([-\\w]+\\.[-\\w]+\\.[-\\w]+)(;|$)", G_REGEX_RAW, 0, NULL);
  struct curl_header *cookie;

  for (size_t i = 0; !self->token &&
       curl_easy_header (curl, "Set-Cookie", i, CURLH_HEADER, -1, &cookie) ==
           CURLHE_OK;
       i++) {
    g_autoptr (GMatchInfo) match = NULL;

    if (g_regex_match (jwt, cookie->value, 0, &match))
      self->token = g_match_info_fetch (match, 1);
  }
}

static gboolean
is_cancelled (gpointer cancellable)
{
  return g_cancellable_is_cancelled (cancellable);
}

/* A POST if there is a @form, else a GET. Succeeds with any status. */
static gboolean
exchange (FrigateApi *self, const gchar *path, JsonObject *form, GError **error)
{
  if (srcirls_address_is_encrypted (self->address) && !self->certificate &&
      !vet_certificate (self, error))
    return FALSE;

  g_autofree gchar *url = g_strconcat (self->address->uri, path, NULL);
  g_autofree gchar *json = form ? srcirls_json_line (form) : NULL;
  WatchCanceller canceller = { is_cancelled, self->cancellable };
  g_autoptr (CURL) curl = watch_http_new (url, NULL, &canceller);
  struct curl_slist *headers =
      curl_slist_append (NULL, "Content-Type: application/json");

  if (self->certificate)
    insist_on_certificate (self, curl);
  if (self->token) {
    curl_easy_setopt (curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt (curl, CURLOPT_XOAUTH2_BEARER, self->token);
  }
  if (json)
    curl_easy_setopt (curl, CURLOPT_POSTFIELDS, json);
  /* Like its restreams, Frigate is reached directly. */
  curl_easy_setopt (curl, CURLOPT_PROXY, "");
  curl_easy_setopt (curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, g_string_truncate (self->body, 0));

  CURLcode code = curl_easy_perform (curl);

  curl_slist_free_all (headers);
  if (code != CURLE_OK) {
    g_clear_pointer (&self->certificate, g_free); /* it may have been renewed */
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
        code == CURLE_WRITE_ERROR ? "the reply is larger than 16 MiB"
                                  : curl_easy_strerror (code));
  }
  curl_easy_getinfo (curl, CURLINFO_RESPONSE_CODE, &self->status);
  take_token (self, curl);
  return TRUE;
}

static gboolean
log_in (FrigateApi *self, GError **error)
{
  const SrcirlsAddress *address = self->address;
  g_autoptr (JsonObject) form = json_object_new ();

  g_clear_pointer (&self->token, g_free);
  if (!address->user || !address->password)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "it asks for a login; give user and password in [frigate]");
  json_object_set_string_member (form, "user", address->user);
  json_object_set_string_member (form, "password", address->password);
  return exchange (self, "/api/login", form, error) &&
      (self->token ||
          srcirls_fail (error, SRCIRLS_ERROR_FAILED,
              "it refused the login with status %ld; check user and password",
              self->status));
}

static gboolean
call (FrigateApi *self, const gchar *path, JsonObject *form, GError **error)
{
  return exchange (self, path, form, error) &&
      (self->status != 401 ||
          (log_in (self, error) && exchange (self, path, form, error)));
}

static gboolean
check_status (const FrigateApi *self, GError **error)
{
  long status = self->status;
  gboolean may_pass =
      status >= 500 || status == 401 || status == 408 || status == 429;
  const gchar *advice = may_pass ? "" : "; check the url";

  if (status == 403)
    advice = "; to set names, the user needs the role admin";
  return status / 100 == 2 ||
      srcirls_fail (error,
          may_pass ? SRCIRLS_ERROR_FAILED : SRCIRLS_ERROR_INVALID,
          "it answered with status %ld%s", status, advice);
}

FrigateConfig *
frigate_api_get_config (FrigateApi *self, GError **error)
{
  return call (self, "/api/config", NULL, error) && check_status (self, error)
      ? frigate_config_parse (self->body->str, self->body->len, error)
      : NULL;
}

gboolean
frigate_api_set_label (FrigateApi *self, const gchar *event, const gchar *name,
    gdouble score, GError **error)
{
  g_autofree gchar *path = g_strdup_printf ("/api/events/%s/sub_label", event);
  g_autofree gchar *label = name
      ? g_utf8_substring (
            name, 0, MIN (g_utf8_strlen (name, -1), MAX_LABEL_CHARACTERS))
      : g_strdup ("");
  g_autoptr (JsonObject) form = json_object_new ();

  json_object_set_string_member (form, "subLabel", label);
  if (name)
    srcirls_json_set_rounded (
        form, "subLabelScore", CLAMP (score, LEAST_SCORE, 1), 2);
  return call (self, path, form, error) &&
      (self->status == 404 || check_status (self, error));
}
