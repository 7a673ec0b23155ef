#include "service/web/guesses.h"

#include <netinet/in.h>
#include <string.h>

#define FREE_GUESSES 10
#define GUESS_INTERVAL G_TIME_SPAN_SECOND
#define LONGEST_WAIT (2 * G_TIME_SPAN_SECOND)

/* Further addresses share one allowance. */
#define MAX_GUESSERS 256

/* Of each address's wrong keys. */
#define MAX_REMEMBERED 64

typedef struct {
  gint64 clear_at; /* when all its guesses are paid off */
  GQueue wrong;    /* digests, the oldest first */
} Guesser;

struct _WebGuesses {
  GMutex lock;
  GHashTable *guessers; /* by address */
};

static void
guesser_free (gpointer guesser)
{
  g_queue_clear_full (&((Guesser *) guesser)->wrong, g_free);
  g_free (guesser);
}

WebGuesses *
web_guesses_new (void)
{
  WebGuesses *self = g_new (WebGuesses, 1);

  g_mutex_init (&self->lock);
  self->guessers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, guesser_free);
  return self;
}

void
web_guesses_free (WebGuesses *self)
{
  g_hash_table_unref (self->guessers);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* With IPv6, anyone has a network of 64 bits to themselves. */
static gchar *
spell_address (gconstpointer address)
{
  const struct sockaddr_in *v4 = address;
  const struct sockaddr_in6 *v6 = address;

  if (v4->sin_family == AF_INET)
    return g_base64_encode (
        (const guchar *) &v4->sin_addr, sizeof v4->sin_addr);
  return g_base64_encode (
      v6->sin6_addr.s6_addr, IN6_IS_ADDR_V4MAPPED (&v6->sin6_addr) ? 16 : 8);
}

static gboolean
is_clear (gpointer address, gpointer guesser, gpointer now)
{
  return ((Guesser *) guesser)->clear_at <= *(gint64 *) now;
}

static Guesser *
find_guesser (WebGuesses *self, const gchar *address, gint64 now)
{
  if (g_hash_table_size (self->guessers) >= MAX_GUESSERS)
    g_hash_table_foreach_remove (self->guessers, is_clear, &now);
  if (g_hash_table_size (self->guessers) >= MAX_GUESSERS &&
      !g_hash_table_contains (self->guessers, address))
    address = "";
  if (!g_hash_table_contains (self->guessers, address))
    g_hash_table_insert (
        self->guessers, g_strdup (address), g_new0 (Guesser, 1));
  return g_hash_table_lookup (self->guessers, address);
}

/* Returns 0, or the time to wait before asking again. A right key waits like a
 * new wrong one, or the wait would give the answer. */
static GTimeSpan
ask_for_turn (WebGuesses *self, const gchar *address, const gchar *digest,
    gboolean is_right)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 now = g_get_monotonic_time ();
  Guesser *guesser = find_guesser (self, address, now);
  GTimeSpan wait =
      guesser->clear_at - now - (FREE_GUESSES - 1) * GUESS_INTERVAL;

  if (g_queue_find_custom (&guesser->wrong, digest, (GCompareFunc) strcmp))
    return 0;
  if (wait > 0)
    return wait;
  if (!is_right) {
    guesser->clear_at = MAX (guesser->clear_at, now) + GUESS_INTERVAL;
    g_queue_push_tail (&guesser->wrong, g_strdup (digest));
    if (guesser->wrong.length > MAX_REMEMBERED)
      g_free (g_queue_pop_head (&guesser->wrong));
  }
  return 0;
}

gboolean
web_guesses_take_turn (WebGuesses *self, const struct sockaddr *address,
    const gchar *digest, gboolean is_right)
{
  g_autofree gchar *spelt = spell_address (address);
  GTimeSpan wait, waited = 0;

  while ((wait = ask_for_turn (self, spelt, digest, is_right)) > 0) {
    waited += wait;
    if (waited > LONGEST_WAIT)
      return FALSE;
    g_usleep (wait);
  }
  return TRUE;
}
