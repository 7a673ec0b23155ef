/* Slows down whoever tries one wrong key after another. An address may try ten
 * at once, and then one a second. A wrong key that it has tried before costs
 * nothing, so programs that keep sending an old key hold up nobody. Any thread
 * may call. */
#pragma once

#include <glib.h>
#include <sys/socket.h>

typedef struct _WebGuesses WebGuesses;

WebGuesses *web_guesses_new (void);
void web_guesses_free (WebGuesses *self);

/* Counts an attempt with the key whose digest is @digest, waiting up to two
 * seconds for its turn. Returns FALSE if the turn did not come: the client must
 * then not learn whether the key @is_right. */
gboolean web_guesses_take_turn (WebGuesses *self,
    const struct sockaddr *address, const gchar *digest, gboolean is_right);
