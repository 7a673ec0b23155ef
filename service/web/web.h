/* What [history] and [web] add to srcirls-watch. Without either group, every
 * call does nothing. One thread at a time calls, but for web_take_event(). */
#pragma once

#include "service/cameras.h"
#include "service/notify/notifier.h"

typedef struct _Web Web;

/* Opens the history and takes the port, and makes the key and the galleries if
 * they are missing. Call before the cameras start. */
Web *web_new (const WatchConfig *config, WatchCameras *cameras,
    Notifier *notifier, GError **error);

/* Follows the galleries of a reloaded @config. Fails, and changes nothing, if
 * its [web] or [history] differs. */
gboolean web_configure (Web *self, const WatchConfig *config, GError **error);

/* Takes up a changed key and certificate. If one has a fault, both stay as they
 * were. */
gboolean web_reload_credentials (Web *self, GError **error);

/* Requests are answered from the one call to the other, which must come before
 * the cameras are freed. */
gboolean web_start (
    Web *self, const WatchConfigurator *configurator, GError **error);
void web_stop (Web *self);

/* After the cameras, whose last visits it writes. */
void web_free (Web *self);

void web_take_event (Web *self, const gchar *camera, const SrcirlsEvent *event);

/* For --check: finds what faults it can without making or taking anything, and
 * leaves out of @config the cameras whose gallery is yet to be made. */
gboolean web_check (WatchConfig *config, GError **error);
