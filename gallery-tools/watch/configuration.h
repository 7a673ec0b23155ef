/* What srcirls-watch is to do: docs/surveillance.md describes the file. */
#pragma once

#include "gallery-tools/watch/address.h"

#define WATCH_MAX_CAMERAS 256

typedef struct {
  gchar *name;
  WatchAddress address;
  guint decoder_threads;  /* its share of the processors */
  GstClockTime timeout;   /* of silence, before reconnecting */
  GstStructure *settings; /* its keys, over those of [general] */
} WatchCameraConfig;

typedef struct {
  GPtrArray *cameras; /* WatchCameraConfig; at least one */
  GstStructure *mqtt; /* the keys of [mqtt], or NULL without that group */
} WatchConfig;

/* Errors name the file, the line and the key or group. */
WatchConfig *watch_config_load (const gchar *path, GError **error);
void watch_config_free (WatchConfig *config);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchConfig, watch_config_free)
