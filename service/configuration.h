/* What srcirls-watch is to do: docs/surveillance.md describes the file. */
#pragma once

#include "base/fingerprint.h"
#include "service/camera-address.h"
#include "service/frigate/frigate-settings.h"
#include "service/keyfile.h"
#include "service/notify/receiver.h"

#define WATCH_MAX_CAMERAS 256
#define WATCH_DEFAULT_HISTORY_DIR "history"

typedef enum {
  WATCH_FROM_FILE,
  WATCH_FROM_PAGE, /* which may also give settings to one of Frigate's */
  WATCH_FROM_FRIGATE,
} WatchOrigin;

/* Immutable once loaded, and reference-counted. */
typedef struct {
  gchar *name;
  SrcirlsAddress address;
  SrcirlsAddress motion_address; /* all zero without a second stream */
  guint decoder_threads;         /* its share of the processors */
  GstClockTime timeout;          /* of silence, before reconnecting */
  GstStructure *settings;        /* its keys, over those of [general] */
  GstStructure *mqtt; /* the keys of [mqtt], or NULL without that group */

  WatchOrigin origin;

  /* Of what its certificate file, and the files of [mqtt], held. */
  SrcirlsFingerprint ca_file, mqtt_files;
} WatchCameraConfig;

typedef struct {
  gchar *path;              /* absolute */
  GPtrArray *cameras;       /* WatchCameraConfig; may be empty */
  GPtrArray *paused;        /* the others, which are not to run */
  GPtrArray *receivers;     /* NotifyReceiver */
  FrigateSettings *frigate; /* or NULL */

  /* The text of the file, and of the one in which the page keeps its cameras.
   * There is no such path without [web] and [history]. */
  GBytes *content, *stored;
  gchar *store_path;

  /* The keys of each group, or NULL without the group. The last two have their
   * defaults filled in. */
  GstStructure *general, *mqtt, *web, *history;
} WatchConfig;

WatchCameraConfig *watch_camera_config_ref (WatchCameraConfig *camera);
void watch_camera_config_unref (WatchCameraConfig *camera);

/* Whether a running camera may take the one for the other. */
gboolean watch_camera_config_equal (
    const WatchCameraConfig *a, const WatchCameraConfig *b);

/* The NAME of a group [camera NAME], or NULL for any other group. */
const gchar *watch_camera_name (const WatchGroup *group);

/* Both return NULL if there is none. A paused camera is found too. */
const WatchGroup *watch_find_camera_group (
    const GArray *groups, const gchar *name);
WatchCameraConfig *watch_config_find_camera (
    const WatchConfig *config, const gchar *name);

/* Where to keep what is set up on the page: the history's folder, or the
 * default one without [history]. NULL if there is neither [web] nor [history].
 */
gchar *watch_config_page_folder (const WatchConfig *config);

/* Errors name the file, the line and the key or group. */
WatchConfig *watch_config_load (const gchar *path, GError **error);
void watch_config_free (WatchConfig *config);

/* A new configuration from the text that @config was loaded from, so that edits
 * to the file wait for their SIGHUP. @stored, unless NULL, takes the place of
 * the page's cameras. */
WatchConfig *watch_config_rebuild (
    const WatchConfig *config, GBytes *stored, GError **error);

/* How any thread changes the running configuration. */
typedef struct {
  GMutex *lock; /* to be held for the rest */
  WatchConfig *const *config;
  /* Takes @config, which becomes the running one unless it has a fault. */
  gboolean (*replace) (gpointer data, WatchConfig *config, GError **error);
  gpointer data;
} WatchConfigurator;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchConfig, watch_config_free)
