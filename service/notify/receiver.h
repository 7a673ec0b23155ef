/* A [notify NAME] group: where notifications go, and for which events.
 * docs/notifications.md describes its keys. */
#pragma once

#include "service/keyfile.h"
#include "stream/events.h"

#define NOTIFY_MAX_RECEIVERS 32

/* Immutable, and reference-counted. */
typedef struct {
  gchar *name;
  gchar *url, *token; /* both secret; the token may be NULL */
  gchar *server;      /* the part of the url that may be shown */
  gchar *ca_file;     /* NULL for the system's authorities */
  gboolean is_ntfy;
  GStrv when, people, cameras; /* the last two are empty for all */
  guint cooldown;              /* seconds */
  gboolean pictures;
  gchar *text; /* the group, as lines of a configuration; secret */
} NotifyReceiver;

/* The NAME of a group [notify NAME], or NULL for any other group. */
const gchar *notify_receiver_name (const WatchGroup *group);

/* A NotifyReceiver for each such group among @groups, which are those of the
 * file @path. No error quotes a secret. */
GPtrArray *notify_receivers_read (
    const gchar *path, const GArray *groups, GError **error);

/* The keys that name no local file, and so may be set from the page. */
extern const gchar *const notify_page_keys[];

/* @values maps some of those keys to their text. */
NotifyReceiver *notify_receiver_new (
    const gchar *name, GHashTable *values, GError **error);

/* Whether `people` has @name, in any capitals. */
gboolean notify_receiver_lists (const NotifyReceiver *self, const gchar *name);

/* The same receiver with @added among its people, and without @dropped, which
 * may be NULL. */
NotifyReceiver *notify_receiver_change_people (const NotifyReceiver *self,
    const gchar *added, const gchar *dropped, GError **error);

NotifyReceiver *notify_receiver_ref (NotifyReceiver *self);
void notify_receiver_unref (NotifyReceiver *self);

gboolean notify_receiver_equal (
    const NotifyReceiver *a, const NotifyReceiver *b);

/* Whether @event passes the filters. The cooldown is the sender's matter. */
gboolean notify_receiver_wants (
    const NotifyReceiver *self, const gchar *camera, const SrcirlsEvent *event);

/* @url with all but its server hidden: an ntfy topic or a webhook's path is a
 * password. */
gchar *notify_redact_url (const gchar *url);

/* Its settings, without the secrets. */
JsonObject *notify_receiver_to_json (const NotifyReceiver *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NotifyReceiver, notify_receiver_unref)
