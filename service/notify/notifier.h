/* Hands the cameras' events to all receivers: those of the configuration, and
 * those that were set up on the page, which it stores. Where both have a name,
 * the configuration's is used. Any thread may call. */
#pragma once

#include "service/notify/receiver.h"

/* In the history's folder. */
#define NOTIFY_STORE_FILE "notifications.conf"

typedef struct _Notifier Notifier;

/* @receivers are the configuration's. The stored ones are read from @folder,
 * which need not exist, and is NULL if there are none. */
Notifier *notifier_new (
    const gchar *folder, GPtrArray *receivers, GError **error);

/* After a reload. A receiver that has not changed keeps its waiting messages
 * and its cooldowns. */
void notifier_configure (Notifier *self, GPtrArray *receivers);

/* Gives the waiting messages a few seconds to arrive. */
void notifier_free (Notifier *self);

void notifier_take (
    Notifier *self, const gchar *camera, const SrcirlsEvent *event);

/* Each receiver's settings and health, without secrets. */
JsonArray *notifier_report (Notifier *self);

/* The receiver @name, or NULL. */
NotifyReceiver *notifier_find (
    Notifier *self, const gchar *name, gboolean *is_stored);

/* Stores @receiver in place of any stored one called @name. A @receiver of NULL
 * only removes that. On failure nothing has changed. */
gboolean notifier_store (Notifier *self, const gchar *name,
    NotifyReceiver *receiver, GError **error);

/* The person @from is called @to from now on, so each stored receiver that
 * lists @from gets @to. After a merge it keeps @from too, in case of an undo.
 */
gboolean notifier_follow_name (Notifier *self, const gchar *from,
    const gchar *to, gboolean is_merge, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Notifier, notifier_free)
