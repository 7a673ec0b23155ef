/* The open connections, and who must go when there are too many of them, or
 * they hold too much, or take too long. Those that have not shown the key go
 * first, the oldest first: so slow clients cannot keep a new one out. Any
 * thread may call. */
#pragma once

#include <glib.h>

#define WEB_MAX_CLIENTS 128

/* Of request bodies in memory, over all clients. */
#define WEB_MAX_HELD_BYTES (128 << 20)

typedef struct _WebClients WebClients;
typedef struct _WebClient WebClient;

/* The time is watched from the default main context. */
WebClients *web_clients_new (void);
void web_clients_free (WebClients *self);

/* A client is cut off by shutting down @socket, which must stay open until the
 * client is removed. */
WebClient *web_clients_add (WebClients *self, gint socket);
void web_clients_remove (WebClients *self, WebClient *client);

typedef enum {
  WEB_CLIENT_IDLE, /* we wait for a request's head; it holds nothing */
  WEB_CLIENT_TRANSFERRING,
  WEB_CLIENT_DOWNLOADING, /* for as long as it needs */
  WEB_CLIENT_SERVED,      /* it waits for us, and is not cut off */
} WebClientPhase;

/* Starts the time that @phase may take. */
void web_clients_enter (
    WebClients *self, WebClient *client, WebClientPhase phase);

void web_clients_trust (WebClients *self, WebClient *client);
void web_clients_hold (WebClients *self, WebClient *client, gsize n_bytes);
