/* The logins that hold. Each is an empty file in a folder, so that a login and
 * a logout both outlast a restart, and logging out needs no room on the disk.
 * Any thread may call. */
#pragma once

#include <glib.h>

/* Beyond this, the oldest login ends. */
#define WEB_MAX_LOGINS 1000

typedef struct _WebLogins WebLogins;

/* The first login makes @folder. If it cannot be written, logins last only as
 * long as the process. */
WebLogins *web_logins_new (const gchar *folder);
void web_logins_free (WebLogins *self);

/* @name is fit for a file. It starts with the Unix time at which the login
 * expires, and a dot. */
void web_logins_add (WebLogins *self, const gchar *name);
gboolean web_logins_has (WebLogins *self, const gchar *name);
gboolean web_logins_remove (WebLogins *self, const gchar *name, GError **error);
