/* The group [frigate]: docs/frigate.md describes it. */
#pragma once

#include "base/fingerprint.h"
#include "input/address.h"
#include "plugin/mqtt/broker.h"
#include "service/keyfile.h"

#define FRIGATE_GROUP "frigate"

/* Immutable, and reference-counted. */
typedef struct {
  SrcirlsAddress address; /* with no slash at its end */
  gchar *host;
  gchar *restream; /* what goes before a stream's name, or NULL for the usual */
  gchar *link;     /* Frigate's address for a browser */
  GStrv cameras;   /* those to take, or NULL for all */
  SrcirlsMqttBroker *broker;

  SrcirlsFingerprint all; /* changes with any of the above */
} FrigateSettings;

/* Reads the group from @groups, the WatchGroup of the file @path. Without one,
 * *@settings stays NULL. @general and @mqtt are those groups' keys, or NULL. */
gboolean frigate_settings_read (const gchar *path, const GArray *groups,
    const GstStructure *general, const GstStructure *mqtt,
    FrigateSettings **settings, GError **error);

FrigateSettings *frigate_settings_ref (FrigateSettings *settings);
void frigate_settings_unref (FrigateSettings *settings);

/* The address of go2rtc's @stream, if Frigate says that it is on @port. */
gchar *frigate_settings_locate (
    const FrigateSettings *settings, guint port, const gchar *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrigateSettings, frigate_settings_unref)
