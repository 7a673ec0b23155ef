#include "service/setup/onvif-streams.h"

#include <string.h>

#include "base/error.h"
#include "service/http-client.h"
#include "service/setup/soap.h"

#define MAX_REPLY_BYTES (1 << 20)
#define SHA1_BYTES 20

/* The gate needs the smallest face to be 8 pixels wide in the second stream.
 * That face is 32 pixels wide in a picture of up to this width. */
#define MOST_SHRINKING 4
#define USUAL_WIDTH 1920

#define DEVICE "http://www.onvif.org/ver10/device/wsdl"
#define MEDIA "http://www.onvif.org/ver10/media/wsdl"
#define SCHEMA "xmlns=\"http://www.onvif.org/ver10/schema\""
#define WSS "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-"

#define SECURITY_HEADER                                                       \
  "<Security xmlns=\"" WSS "wssecurity-secext-1.0.xsd\"><UsernameToken>"      \
  "<Username>%s</Username><Password Type=\"" WSS                              \
  "username-token-profile-1.0#PasswordDigest\">%s</Password>"                 \
  "<Nonce EncodingType=\"" WSS "soap-message-security-1.0#Base64Binary\">%s"  \
  "</Nonce><Created xmlns=\"" WSS "wssecurity-utility-1.0.xsd\">%s</Created>" \
  "</UsernameToken></Security>"
#define STREAM_ARGUMENTS                                        \
  "<StreamSetup><Stream " SCHEMA ">RTP-Unicast</Stream>"        \
  "<Transport " SCHEMA "><Protocol>RTSP</Protocol></Transport>" \
  "</StreamSetup><ProfileToken>%s</ProfileToken>"

typedef struct {
  GUri *device;
  const gchar *path; /* of the service that is being called */
  const gchar *user, *password;
  GTimeSpan clock_ahead; /* the camera's, of ours */
} Session;

typedef struct {
  xmlNode *node;
  gint width, height;
  gboolean is_jpeg;
} Profile;

/* A UsernameToken of WS-Security: SHA-1 (nonce, time, password). */
static gchar *
make_login (const Session *self)
{
  if (!self->user)
    return g_strdup ("");

  g_autofree gchar *nonce = g_uuid_string_random ();
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_utc (
      (g_get_real_time () + self->clock_ahead) / G_USEC_PER_SEC);
  g_autofree gchar *created = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");
  g_autofree gchar *all = g_strconcat (nonce, created, self->password, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA1);
  guint8 digest[SHA1_BYTES];
  gsize size = sizeof digest;

  g_checksum_update (checksum, (const guchar *) all, -1);
  g_checksum_get_digest (checksum, digest, &size);

  g_autofree gchar *digest_text = g_base64_encode (digest, size);
  g_autofree gchar *nonce_text =
      g_base64_encode ((const guchar *) nonce, strlen (nonce));

  return g_markup_printf_escaped (
      SECURITY_HEADER, self->user, digest_text, nonce_text, created);
}

static size_t
collect (char *data, size_t size, size_t count, void *text)
{
  GString *reply = g_string_append_len (text, data, (gssize) (size * count));

  return reply->len <= MAX_REPLY_BYTES ? size * count : 0;
}

/* It follows no redirection, and uses no proxy. Some cameras want HTTP's digest
 * login besides the one in the message. */
static CURLcode
post (const Session *self, const gchar *type, const gchar *message,
    GString *reply, glong *status)
{
  g_autofree gchar *url = soap_join_address (
      self->device, g_uri_get_host (self->device), self->path, NULL);
  const WatchCanceller never = { 0 };
  struct curl_slist *headers = curl_slist_append (NULL, type);
  CURL *curl = watch_http_new (url, NULL, &never);

  curl_easy_setopt (curl, CURLOPT_PROXY, "");
  curl_easy_setopt (curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt (curl, CURLOPT_POSTFIELDS, message);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, collect);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, reply);
  curl_easy_setopt (curl, CURLOPT_HTTPAUTH, CURLAUTH_DIGEST | CURLAUTH_ONLY);
  curl_easy_setopt (curl, CURLOPT_USERNAME, self->user);
  curl_easy_setopt (curl, CURLOPT_PASSWORD, self->password);

  CURLcode result = curl_easy_perform (curl);

  curl_easy_getinfo (curl, CURLINFO_RESPONSE_CODE, status);
  curl_easy_cleanup (curl);
  curl_slist_free_all (headers);
  return result;
}

/* No error quotes the camera, which may echo what it was sent. */
static xmlDoc *
call (const Session *self, const gchar *service, const gchar *action,
    const gchar *arguments, GError **error)
{
  g_autofree gchar *type = g_strdup_printf (
      "Content-Type: application/soap+xml; charset=utf-8; action=\"%s/%s\"",
      service, action);
  g_autofree gchar *login = make_login (self);
  g_autofree gchar *body = g_strdup_printf (
      "<%s xmlns=\"%s\">%s</%s>", action, service, arguments, action);
  g_autofree gchar *message = g_strdup_printf (SOAP_ENVELOPE, login, body);
  g_autoptr (GString) reply = g_string_new (NULL);
  glong status = 0;
  CURLcode result = post (self, type, message, reply, &status);
  g_autoptr (xmlDoc) answer = soap_parse (reply->str, reply->len);

  if (result != CURLE_OK)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "the camera does not answer ONVIF: %s", curl_easy_strerror (result));
  else if (status == 401 || strstr (reply->str, ":NotAuthorized"))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the camera refused the user and password. Some cameras have separate "
        "users for ONVIF, in their own settings");
  else if (status != 200 || !answer ||
      soap_find (xmlDocGetRootElement (answer), "Fault"))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "the camera did not understand ONVIF's %s (status %ld); add it by its "
        "rtsp:// address instead",
        action, status);
  else
    return g_steal_pointer (&answer);
  return NULL;
}

/* A login holds the time, and many cameras' clocks are wrong. */
static GTimeSpan
read_clock (const Session *self)
{
  g_autoptr (xmlDoc) answer =
      call (self, DEVICE, "GetSystemDateAndTime", "", NULL);
  xmlNode *utc = soap_find (xmlDocGetRootElement (answer), "UTCDateTime");
  g_autoptr (GDateTime) shown = g_date_time_new_utc (soap_number (utc, "Year"),
      soap_number (utc, "Month"), soap_number (utc, "Day"),
      soap_number (utc, "Hour"), soap_number (utc, "Minute"),
      soap_number (utc, "Second"));

  /* In the last year that a date can have, the login's time could pass it. */
  return shown && g_date_time_get_year (shown) < 9999
      ? g_date_time_to_unix (shown) * G_USEC_PER_SEC - g_get_real_time ()
      : 0;
}

static gchar *
read_media_path (const Session *self, GError **error)
{
  g_autoptr (xmlDoc) answer = call (
      self, DEVICE, "GetCapabilities", "<Category>Media</Category>", error);
  if (!answer)
    return NULL;

  g_autofree gchar *text =
      soap_text (soap_find (xmlDocGetRootElement (answer), "Media"), "XAddr");
  g_autoptr (GUri) uri =
      text ? g_uri_parse (text, G_URI_FLAGS_ENCODED, NULL) : NULL;

  return g_strdup (
      uri && g_uri_get_host (uri) ? g_uri_get_path (uri) : self->path);
}

/* The gate cannot skip frames of Motion JPEG, so that comes last. */
static gint
compare_profiles (gconstpointer a, gconstpointer b)
{
  const Profile *one = a, *other = b;

  if (one->is_jpeg != other->is_jpeg)
    return one->is_jpeg - other->is_jpeg;
  return one->width != other->width ? other->width - one->width
                                    : other->height - one->height;
}

/* The Profile that have video, the best first. */
static GArray *
read_profiles (xmlDoc *answer)
{
  g_autoptr (GPtrArray) nodes =
      soap_find_all (xmlDocGetRootElement (answer), "Profiles");
  GArray *profiles = g_array_new (FALSE, FALSE, sizeof (Profile));

  for (guint i = 0; i < nodes->len; i++) {
    xmlNode *video = soap_find (nodes->pdata[i], "VideoEncoderConfiguration");
    g_autofree gchar *encoding = soap_text (video, "Encoding");
    Profile profile = { nodes->pdata[i], soap_number (video, "Width"),
      soap_number (video, "Height"), g_strcmp0 (encoding, "JPEG") == 0 };

    if (video)
      g_array_append_val (profiles, profile);
  }
  g_array_sort (profiles, compare_profiles);
  return profiles;
}

/* A recorder, or a camera with two lenses, has profiles of other scenes. */
static gboolean
share_source (const Profile *a, const Profile *b)
{
  g_autofree gchar *one = soap_text (a->node, "SourceToken");
  g_autofree gchar *other = soap_text (b->node, "SourceToken");

  return g_strcmp0 (one, other) == 0;
}

static const Profile *
choose_second (const GArray *profiles)
{
  const Profile *first = &g_array_index (profiles, Profile, 0), *second = NULL;

  for (guint i = 1; i < profiles->len; i++) {
    const Profile *profile = &g_array_index (profiles, Profile, i);

    if (!profile->is_jpeg && 2 * profile->width <= first->width &&
        MOST_SHRINKING * profile->width >= MIN (first->width, USUAL_WIDTH) &&
        share_source (first, profile))
      second = profile;
  }
  return second;
}

static gchar *
read_stream_uri (const Session *self, const Profile *profile, GError **error)
{
  xmlChar *token = xmlGetProp (profile->node, (const xmlChar *) "token");
  g_autofree gchar *arguments = g_markup_printf_escaped (
      STREAM_ARGUMENTS, token ? (const gchar *) token : "");
  g_autoptr (xmlDoc) answer =
      call (self, MEDIA, "GetStreamUri", arguments, error);

  xmlFree (token);
  if (!answer)
    return NULL;

  g_autofree gchar *text = soap_text (xmlDocGetRootElement (answer), "Uri");
  g_autoptr (GUri) uri = text
      ? g_uri_parse (
            text, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL)
      : NULL;

  if (uri && g_uri_get_host (uri) &&
      g_str_has_prefix (g_uri_get_scheme (uri), "rtsp"))
    return soap_join_address (uri, g_uri_get_host (self->device),
        g_uri_get_path (uri), g_uri_get_query (uri));
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
      "the camera gave no rtsp:// address for its stream");
  return NULL;
}

static gboolean
choose_streams (
    const Session *self, gchar **uri, gchar **motion_uri, GError **error)
{
  g_autoptr (xmlDoc) answer = call (self, MEDIA, "GetProfiles", "", error);
  if (!answer)
    return FALSE;

  g_autoptr (GArray) profiles = read_profiles (answer);
  if (profiles->len == 0)
    return srcirls_fail (
        error, SRCIRLS_ERROR_UNSUPPORTED, "the camera offers no video");

  const Profile *second = choose_second (profiles);

  *uri = read_stream_uri (self, &g_array_index (profiles, Profile, 0), error);
  *motion_uri = *uri && second ? read_stream_uri (self, second, NULL) : NULL;
  return *uri != NULL;
}

gboolean
onvif_choose_streams (const gchar *address, const gchar *user,
    const gchar *password, gchar **uri, gchar **motion_uri, GError **error)
{
  g_autoptr (GUri) device = g_uri_parse (address, G_URI_FLAGS_ENCODED, NULL);

  if (!device || !g_regex_match_simple ("^https?://[^/]", address, 0, 0))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "an ONVIF address is like http://192.168.1.20/onvif/device_service");

  Session session = { .device = device, .path = g_uri_get_path (device) };

  session.clock_ahead = read_clock (&session);
  session.user = user;
  session.password = user && !password ? "" : password;

  g_autofree gchar *media = read_media_path (&session, error);

  session.path = media;
  return media && choose_streams (&session, uri, motion_uri, error);
}
