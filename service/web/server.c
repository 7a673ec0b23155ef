#include "service/web/server.h"

#include <fcntl.h>
#include <gio/gio.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "service/web/clients.h"

/* Bounds a request's head, too. */
#define CONNECTION_BYTES (64 << 10)

/* Scheme, host and port, each spelled out: a wildcard would let any site in. */
#define ORIGIN "https?://[-.a-z0-9]+(:\\d{1,5})?/?"

#define STALLED_DOWNLOAD_SECONDS 60U

/* As PEM. Both are NULL without TLS. */
typedef struct {
  gchar *cert, *key;
} Certificate;

struct _WebServer {
  WebServerOptions options;
  Certificate certificate;
  gchar *url;
  guint port;
  GSocket *socket;
  WebClients *clients;
  struct MHD_Daemon *daemon;
};

/* A request on its way. */
typedef struct {
  WebRequest *request;
  gboolean admitted;
} Exchange;

static WebClient *
client_of (struct MHD_Connection *connection)
{
  return MHD_get_connection_info (
      connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
      ->socket_context;
}

static void
follow_connection (void *data, struct MHD_Connection *connection, void **client,
    enum MHD_ConnectionNotificationCode code)
{
  WebServer *self = data;

  if (code == MHD_CONNECTION_NOTIFY_STARTED)
    *client = web_clients_add (self->clients,
        MHD_get_connection_info (connection, MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd);
  else
    web_clients_remove (self->clients, *client);
}

static void
end_exchange (void *data, struct MHD_Connection *connection, void **context,
    enum MHD_RequestTerminationCode code)
{
  WebServer *self = data;
  g_autofree Exchange *exchange = g_steal_pointer (context);

  if (exchange)
    web_request_free (exchange->request);
  web_clients_enter (self->clients, client_of (connection), WEB_CLIENT_IDLE);
}

static void
admit (WebServer *self, Exchange *exchange, gboolean whole)
{
  WebRequest *request = exchange->request;

  exchange->admitted = exchange->admitted ||
      self->options.admit (request, whole, self->options.data);
  if (exchange->admitted)
    web_clients_trust (self->clients, client_of (request->connection));
}

static void
take_head (WebServer *self, Exchange *exchange)
{
  WebRequest *request = exchange->request;
  const gchar *length =
      web_request_header (request, MHD_HTTP_HEADER_CONTENT_LENGTH);

  if (length && g_ascii_strtoull (length, NULL, 10) > WEB_MAX_BODY_BYTES) {
    g_autoptr (GError) error =
        g_error_new (WEB_ERROR, MHD_HTTP_CONTENT_TOO_LARGE,
            "a request has %d MiB at most", WEB_MAX_BODY_BYTES >> 20);

    web_reply_error (request, error);
  } else {
    admit (self, exchange, FALSE);
  }
}

static void
take_whole (WebServer *self, Exchange *exchange)
{
  WebRequest *request = exchange->request;
  WebClient *client = client_of (request->connection);
  g_autoptr (GError) error = NULL;

  web_request_finish (request, &error);
  admit (self, exchange, TRUE);
  if (request->response)
    return;
  if (error) {
    web_reply_error (request, error);
    return;
  }
  web_clients_enter (self->clients, client, WEB_CLIENT_SERVED);
  self->options.answer (request, self->options.data);
  web_clients_enter (self->clients, client,
      request->is_download ? WEB_CLIENT_DOWNLOADING : WEB_CLIENT_TRANSFERRING);
  MHD_set_connection_option (request->connection, MHD_CONNECTION_OPTION_TIMEOUT,
      request->is_download ? STALLED_DOWNLOAD_SECONDS : 0);
}

/* Called with the head, then with each piece of the body, then with none. */
static enum MHD_Result
advance (void *data, struct MHD_Connection *connection, const char *path,
    const char *method, const char *version, const char *piece, size_t *size,
    void **context)
{
  WebServer *self = data;
  Exchange *exchange = *context;

  if (!exchange) {
    *context = exchange = g_new0 (Exchange, 1);
    exchange->request = web_request_new (connection, method, path);
    exchange->request->frame_origins = self->options.frame_origins;
    web_clients_enter (
        self->clients, client_of (connection), WEB_CLIENT_TRANSFERRING);
    take_head (self, exchange);
  } else if (*size > 0) {
    /* No reply can be sent in the middle of a body. */
    if (!web_request_feed (exchange->request, piece, *size))
      return MHD_NO;
    web_clients_hold (self->clients, client_of (connection), *size);
    *size = 0;
  } else {
    take_whole (self, exchange);
  }

  const WebRequest *request = exchange->request;

  return request->response
      ? MHD_queue_response (connection, request->status, request->response)
      : MHD_YES;
}

static GSocketAddress *
parse_address (const WebServerOptions *options)
{
  return g_inet_socket_address_new_from_string (
      g_str_equal (options->address, "localhost") ? "127.0.0.1"
                                                  : options->address,
      options->port);
}

gboolean
web_server_check (const WebServerOptions *options, GError **error)
{
  g_autoptr (GSocketAddress) address = parse_address (options);

  if (!address)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "[web]: '%s' is not an address, such as 127.0.0.1, 0.0.0.0 or ::",
        options->address);
  if (options->frame_origins &&
      !g_regex_match_simple ("^" ORIGIN "( +" ORIGIN ")*$",
          options->frame_origins, G_REGEX_CASELESS, 0))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "[web]: frame-origin takes addresses without a path, such as "
        "https://home.example.org:8123, with spaces between them");
  return !options->tls_cert_file == !options->tls_key_file ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "[web]: give both tls-cert-file and tls-key-file, or neither");
}

static void
certificate_clear (Certificate *certificate)
{
  g_free (certificate->cert);
  g_free (certificate->key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Certificate, certificate_clear)

static gboolean
read_certificate (
    const WebServerOptions *options, Certificate *certificate, GError **error)
{
  return !options->tls_cert_file ||
      (g_file_get_contents (
           options->tls_cert_file, &certificate->cert, NULL, error) &&
          g_file_get_contents (
              options->tls_key_file, &certificate->key, NULL, error));
}

static gboolean
take_port (WebServer *self, GError **error)
{
  const WebServerOptions *options = &self->options;
  g_autoptr (GSocketAddress) address = parse_address (options);

  self->socket = g_socket_new (g_socket_address_get_family (address),
      G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  if (self->socket)
    g_socket_set_listen_backlog (self->socket, SOMAXCONN);
  if (!self->socket || !g_socket_bind (self->socket, address, TRUE, error) ||
      !g_socket_listen (self->socket, error)) {
    g_prefix_error (error, "[web]: port %u: ", options->port);
    return FALSE;
  }

  g_autoptr (GSocketAddress) bound =
      g_socket_get_local_address (self->socket, error);
  if (!bound)
    return FALSE;
  self->port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  self->url =
      g_uri_join (G_URI_FLAGS_NONE, options->tls_cert_file ? "https" : "http",
          NULL, options->address, (gint) self->port, "/", NULL, NULL);
  return TRUE;
}

WebServer *
web_server_new (const WebServerOptions *options, GError **error)
{
  WebServer *self = g_new0 (WebServer, 1);

  self->options = *options;
  self->clients = web_clients_new ();
  if (web_server_check (options, error) &&
      read_certificate (options, &self->certificate, error) &&
      take_port (self, error))
    return self;
  web_server_free (self);
  return NULL;
}

static struct MHD_Daemon *
start_daemon (WebServer *self, const Certificate *certificate, GError **error)
{
  struct MHD_OptionItem tls[] = {
    { MHD_OPTION_HTTPS_MEM_CERT, 0, certificate->cert },
    { MHD_OPTION_HTTPS_MEM_KEY, 0, certificate->key },
    { MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1" },
    { MHD_OPTION_END, 0, NULL },
  };

  /* The library's log stays off, as it may quote a URL and so the key. Its own
   * limit leaves room for the clients that are being cut off. */
  struct MHD_Daemon *daemon = MHD_start_daemon (MHD_USE_POLL_INTERNAL_THREAD |
          MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC |
          (certificate->cert ? MHD_USE_TLS : 0),
      0, NULL, NULL, advance, self,                                  //
      MHD_OPTION_LISTEN_SOCKET,                                      //
      fcntl (g_socket_get_fd (self->socket), F_DUPFD_CLOEXEC, 0),    //
      MHD_OPTION_CONNECTION_LIMIT, 4U * WEB_MAX_CLIENTS,             //
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t) CONNECTION_BYTES, //
      MHD_OPTION_NOTIFY_CONNECTION, follow_connection, self,         //
      MHD_OPTION_NOTIFY_COMPLETED, end_exchange, self,               //
      MHD_OPTION_ARRAY,
      certificate->cert ? tls : tls + G_N_ELEMENTS (tls) - 1, //
      MHD_OPTION_END);

  if (!daemon && certificate->cert)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s and %s: they are not a certificate and its unencrypted key, in PEM",
        self->options.tls_cert_file, self->options.tls_key_file);
  else if (!daemon)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "[web]: the server does not start");
  return daemon;
}

gboolean
web_server_start (WebServer *self, GError **error)
{
  self->daemon = start_daemon (self, &self->certificate, error);
  return self->daemon != NULL;
}

/* A daemon keeps its certificate for life, so a new one takes over the port.
 * The old one stops only once the new one runs. */
static gboolean
reload_certificate (WebServer *self, GError **error)
{
  Certificate old = self->certificate;
  g_auto (Certificate) other = { 0 };

  if (!read_certificate (&self->options, &other, error))
    return FALSE;
  if (g_strcmp0 (old.cert, other.cert) == 0 &&
      g_strcmp0 (old.key, other.key) == 0)
    return TRUE;

  struct MHD_Daemon *daemon = start_daemon (self, &other, error);
  if (!daemon)
    return FALSE;
  MHD_stop_daemon (self->daemon);
  self->daemon = daemon;
  self->certificate = other;
  other = old;
  srcirls_warn ("using the new certificate in %s", self->options.tls_cert_file);
  return TRUE;
}

gboolean
web_server_reload (WebServer *self, WebAccess *access, GError **error)
{
  if (!web_access_reload_view_key (access, error))
    return FALSE;

  g_autofree gchar *key = web_access_load_key (access, error);

  if (!key || !reload_certificate (self, error))
    return FALSE;
  web_access_set_key (access, key);
  return TRUE;
}

void
web_server_free (WebServer *self)
{
  g_clear_pointer (&self->daemon, MHD_stop_daemon);
  web_clients_free (self->clients);
  g_clear_object (&self->socket);
  certificate_clear (&self->certificate);
  g_free (self->url);
  g_free (self);
}

const gchar *
web_server_get_url (const WebServer *self)
{
  return self->url;
}

gchar *
web_server_get_invitation_url (const WebServer *self, const gchar *invitation)
{
  const WebServerOptions *options = &self->options;
  g_autoptr (GSocketAddress) address = parse_address (options);
  g_autofree gchar *query =
      g_strconcat (WEB_INVITATION_FIELD "=", invitation, NULL);

  /* Browsers refuse to go to 0.0.0.0. */
  gboolean is_any = g_inet_address_get_is_any (
      g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (address)));

  return g_uri_join (G_URI_FLAGS_NONE,
      options->tls_cert_file ? "https" : "http", NULL,
      is_any ? "localhost" : options->address, (gint) self->port, "/", query,
      NULL);
}

guint
web_server_get_port (const WebServer *self)
{
  return self->port;
}
