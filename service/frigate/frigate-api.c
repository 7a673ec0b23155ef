#include "service/frigate/frigate-api.h"

#include <string.h>

#include "base/error.h"
#include "base/json.h"
#include "input/trust.h"
#include "service/http-client.h"

/* Frigate refuses a longer label, and a score of 0. */
#define MAX_LABEL_CHARACTERS 100
#define LEAST_SCORE 0.01

struct _FrigateApi {
  const SrcirlsAddress *address;
  GCancellable *cancellable;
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
  g_free (self->token);
  g_string_free (self->body, TRUE);
  g_free (self);
}

/* Frigate's own certificate names no host and lasts only a year, so libcurl
 * cannot be the judge of it. It is judged as a camera's is. */
typedef struct {
  CURL *curl;
  const gchar *url;
  SrcirlsTrust *trust;
} Vetting;

static GTlsCertificate *
read_chain (CURL *curl)
{
  struct curl_certinfo *chain = NULL;
  g_autoptr (GString) pem = g_string_new (NULL);

  curl_easy_getinfo (curl, CURLINFO_CERTINFO, &chain);
  for (gint i = 0; chain && i < chain->num_of_certs; i++)
    for (const struct curl_slist *field = chain->certinfo[i]; field;
         field = field->next)
      if (g_str_has_prefix (field->data, "Cert:"))
        g_string_append_printf (pem, "%s\n", field->data + strlen ("Cert:"));
  return g_tls_certificate_new_from_pem (pem->str, (gssize) pem->len, NULL);
}

/* Is called after the handshake, and before any of the request is sent. */
static int
vet_certificate (
    void *data, char *address, char *own_address, int port, int own_port)
{
  const Vetting *vetting = data;
  g_autoptr (GTlsCertificate) chain = read_chain (vetting->curl);
  g_autoptr (GSocketConnectable) server =
      g_network_address_parse_uri (vetting->url, (guint16) port, NULL);

  return chain && server &&
          g_tls_database_verify_chain (G_TLS_DATABASE (vetting->trust), chain,
              G_TLS_DATABASE_PURPOSE_AUTHENTICATE_SERVER, server, NULL,
              G_TLS_DATABASE_VERIFY_NONE, NULL, NULL) == 0
      ? CURL_PREREQFUNC_OK
      : CURL_PREREQFUNC_ABORT;
}

static void
use_vetting (const Vetting *vetting)
{
  CURL *curl = vetting->curl;

  /* A libcurl that cannot call us goes on judging for itself. */
  if (curl_easy_setopt (curl, CURLOPT_CERTINFO, 1L) != CURLE_OK ||
      curl_easy_setopt (curl, CURLOPT_PREREQFUNCTION, vet_certificate) !=
          CURLE_OK)
    return;
  curl_easy_setopt (curl, CURLOPT_PREREQDATA, vetting);
  curl_easy_setopt (curl, CURLOPT_SSL_VERIFYPEER, 0L);
  curl_easy_setopt (curl, CURLOPT_SSL_VERIFYHOST, 0L);
}

static gboolean
explain_failure (CURLcode code, SrcirlsTrust *trust, GError **error)
{
  g_autofree gchar *refusal =
      trust ? srcirls_trust_explain_refusal (trust) : NULL;
  const gchar *cause = code == CURLE_WRITE_ERROR
      ? "the reply is larger than 16 MiB"
      : curl_easy_strerror (code);

  return srcirls_fail (
      error, SRCIRLS_ERROR_FAILED, "%s", refusal ? refusal : cause);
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
  g_autoptr (SrcirlsTrust) trust = NULL;

  if (srcirls_address_is_encrypted (self->address) &&
      !(trust = srcirls_trust_new (self->address, error)))
    return FALSE;

  g_autofree gchar *url = g_strconcat (self->address->uri, path, NULL);
  g_autofree gchar *json = form ? srcirls_json_line (form) : NULL;
  WatchCanceller canceller = { is_cancelled, self->cancellable };
  g_autoptr (CURL) curl = watch_http_new (url, NULL, &canceller);
  struct curl_slist *headers =
      curl_slist_append (NULL, "Content-Type: application/json");
  Vetting vetting = { curl, url, trust };

  if (trust)
    use_vetting (&vetting);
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
  if (code != CURLE_OK)
    return explain_failure (code, trust, error);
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
