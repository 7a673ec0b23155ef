#include "service/web/clients.h"

#include <sys/socket.h>

static const GTimeSpan time_limits[] = {
  [WEB_CLIENT_IDLE] = 20 * G_TIME_SPAN_SECOND,
  [WEB_CLIENT_TRANSFERRING] = 60 * G_TIME_SPAN_SECOND,
  [WEB_CLIENT_DOWNLOADING] = G_MAXINT64,
  [WEB_CLIENT_SERVED] = G_MAXINT64,
};

struct _WebClient {
  gint socket;
  WebClientPhase phase;
  gint64 since;
  gsize held;
  gboolean trusted;
};

struct _WebClients {
  GMutex lock;
  GPtrArray *open; /* WebClient, but for those that were cut off */
  guint timer;
};

static void
cut_off (WebClients *self, WebClient *client)
{
  shutdown (client->socket, SHUT_RDWR);
  g_ptr_array_remove (self->open, client);
}

static gboolean
cut_off_late (gpointer data)
{
  WebClients *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 now = g_get_monotonic_time ();

  for (guint i = self->open->len; i-- > 0;) {
    WebClient *client = self->open->pdata[i];

    if (now - client->since > time_limits[client->phase])
      cut_off (self, client);
  }
  return G_SOURCE_CONTINUE;
}

static gboolean
goes_before (const WebClient *a, const WebClient *b)
{
  return a->trusted != b->trusted ? b->trusted : a->since < b->since;
}

/* Of those that hold at least so much. Returns whether there was one. */
static gboolean
cut_off_first (WebClients *self, gsize least_held)
{
  WebClient *first = NULL;

  for (guint i = 0; i < self->open->len; i++) {
    WebClient *client = self->open->pdata[i];

    if (client->phase != WEB_CLIENT_SERVED && client->held >= least_held &&
        (!first || goes_before (client, first)))
      first = client;
  }
  if (first)
    cut_off (self, first);
  return first != NULL;
}

WebClients *
web_clients_new (void)
{
  WebClients *self = g_new (WebClients, 1);

  g_mutex_init (&self->lock);
  self->open = g_ptr_array_new ();
  self->timer = g_timeout_add_seconds (1, cut_off_late, self);
  return self;
}

void
web_clients_free (WebClients *self)
{
  g_source_remove (self->timer);
  g_ptr_array_unref (self->open);
  g_mutex_clear (&self->lock);
  g_free (self);
}

WebClient *
web_clients_add (WebClients *self, gint socket)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  WebClient *client = g_new (WebClient, 1);

  *client = (WebClient){ .socket = socket, .since = g_get_monotonic_time () };
  if (self->open->len >= WEB_MAX_CLIENTS)
    cut_off_first (self, 0);
  g_ptr_array_add (self->open, client);
  return client;
}

void
web_clients_remove (WebClients *self, WebClient *client)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_ptr_array_remove (self->open, client);
  g_free (client);
}

void
web_clients_enter (WebClients *self, WebClient *client, WebClientPhase phase)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  client->phase = phase;
  client->since = g_get_monotonic_time ();
  if (phase == WEB_CLIENT_IDLE)
    client->held = 0;
}

void
web_clients_trust (WebClients *self, WebClient *client)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  client->trusted = TRUE;
}

static gsize
total_held (const WebClients *self)
{
  gsize total = 0;

  for (guint i = 0; i < self->open->len; i++)
    total += ((const WebClient *) self->open->pdata[i])->held;
  return total;
}

void
web_clients_hold (WebClients *self, WebClient *client, gsize n_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  client->held += n_bytes;
  while (total_held (self) > WEB_MAX_HELD_BYTES && cut_off_first (self, 1))
    continue;
}
