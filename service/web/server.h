/* The HTTP server: a thread for each connection, within the limits of
 * clients.h and request.h. */
#pragma once

#include "service/web/access.h"

typedef struct _WebServer WebServer;

typedef struct {
  const gchar *address; /* in numbers */
  guint port;           /* 0 for any that is free */
  const gchar *tls_cert_file, *tls_key_file;
  const gchar *frame_origins; /* with spaces between them, or NULL */

  /* Both are called in the connection's thread, when the request's head has
   * come, and again with its body unless it was answered. @admit says whether
   * it has shown the key; @answer is called with the whole request only. */
  gboolean (*admit) (WebRequest *request, gboolean whole, gpointer data);
  void (*answer) (WebRequest *request, gpointer data);
  gpointer data;
} WebServerOptions;

/* Finds the faults in @options that it can without taking the port. */
gboolean web_server_check (const WebServerOptions *options, GError **error);

/* Takes the port, but answers nobody before web_server_start(). */
WebServer *web_server_new (const WebServerOptions *options, GError **error);
gboolean web_server_start (WebServer *self, GError **error);

/* After the start: reads the certificate and the keys of @access again. If
 * the certificate or the owner's key has a fault, both stay as they were. A new
 * certificate closes the open connections. */
gboolean web_server_reload (WebServer *self, WebAccess *access, GError **error);

/* Waits for the requests that are being answered. */
void web_server_free (WebServer *self);

const gchar *web_server_get_url (const WebServer *self);

/* The address that logs the owner in with @invitation. */
gchar *web_server_get_invitation_url (
    const WebServer *self, const gchar *invitation);
guint web_server_get_port (const WebServer *self);
