#include "model/network.h"

#include "base/processors.h"
#include "model/catalog.h"

struct _SrcirlsNetwork {
  SrcirlsNetworkSpec spec;
  GMutex preparing, lock;
  GCond given_back;
  GPtrArray *idle;
  guint n_borrowed, max_borrowed;
  guint n_sessions;
  gchar *checksum;
};

static gboolean
has_spec (gconstpointer network, gconstpointer wanted)
{
  const SrcirlsNetworkSpec *a = &((const SrcirlsNetwork *) network)->spec;
  const SrcirlsNetworkSpec *b = wanted;

  return g_str_equal (a->graph, b->graph) &&
      g_strcmp0 (a->weights, b->weights) == 0 &&
      g_strcmp0 (a->device, b->device) == 0 &&
      g_strcmp0 (a->own_graph, b->own_graph) == 0 && a->width == b->width &&
      a->height == b->height && a->black == b->black && a->white == b->white;
}

SrcirlsNetwork *
srcirls_network_get (const SrcirlsNetworkSpec *spec)
{
  static GMutex lock;
  static GPtrArray *networks;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  guint index;

  if (!networks)
    networks = g_ptr_array_new ();
  if (g_ptr_array_find_with_equal_func (networks, spec, has_spec, &index))
    return networks->pdata[index];

  SrcirlsNetwork *network = g_new0 (SrcirlsNetwork, 1);

  network->spec = *spec;
  network->spec.graph = g_strdup (spec->graph);
  network->spec.weights = g_strdup (spec->weights);
  network->spec.device = g_strdup (spec->device);
  g_mutex_init (&network->preparing);
  g_mutex_init (&network->lock);
  g_cond_init (&network->given_back);
  network->idle = g_ptr_array_new ();
  network->max_borrowed = srcirls_count_processors ();
  g_ptr_array_add (networks, network);
  return network;
}

SrcirlsSession *
srcirls_network_borrow (SrcirlsNetwork *network, GError **error)
{
  SrcirlsSession *session = NULL;

  g_mutex_lock (&network->lock);
  while (network->n_borrowed == network->max_borrowed)
    g_cond_wait (&network->given_back, &network->lock);
  network->n_borrowed++;
  if (network->idle->len > 0)
    session = g_ptr_array_steal_index (network->idle, network->idle->len - 1);
  g_mutex_unlock (&network->lock);

  if (!session)
    session = srcirls_session_new (&network->spec, error);
  if (!session)
    srcirls_network_give_back (network, NULL);
  return session;
}

void
srcirls_network_give_back (SrcirlsNetwork *network, SrcirlsSession *session)
{
  g_mutex_lock (&network->lock);
  if (session)
    g_ptr_array_add (network->idle, session);
  network->n_borrowed--;
  network->n_sessions = MAX (network->n_sessions, network->idle->len);
  g_cond_signal (&network->given_back);
  g_mutex_unlock (&network->lock);
}

static gint expected_callers = 1;

void
srcirls_network_expect_callers (guint count)
{
  g_atomic_int_set (&expected_callers, (gint) MAX (count, 1));
}

gboolean
srcirls_network_prepare (SrcirlsNetwork *network, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&network->preparing);

  for (;;) {
    g_mutex_lock (&network->lock);
    gboolean ready =
        network->n_sessions >= (guint) g_atomic_int_get (&expected_callers);

    g_mutex_unlock (&network->lock);
    if (ready)
      return TRUE;

    SrcirlsSession *session = srcirls_session_new (&network->spec, error);

    if (!session)
      return FALSE;
    g_mutex_lock (&network->lock);
    g_ptr_array_add (network->idle, session);
    network->n_sessions++;
    g_mutex_unlock (&network->lock);
  }
}

const gchar *
srcirls_network_checksum (SrcirlsNetwork *network, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&network->lock);

  if (!network->checksum)
    network->checksum = srcirls_model_checksum (
        network->spec.graph, network->spec.weights, error);
  return network->checksum;
}
