/* Reads what Frigate sends: its configuration and its events. Any input is
 * safe. */
#pragma once

#include "image/geometry.h"

#define FRIGATE_MAX_CONFIG_BYTES (16 << 20)
#define FRIGATE_RESTREAM_PORT 8554

typedef struct {
  gchar *name;
  gchar *stream; /* its name in go2rtc; NULL if it is not restreamed */
  gdouble width,
      height; /* of the picture that its boxes are in; 0 if unknown */
  gboolean enabled, detects, tracks_people;
} FrigateCamera;

typedef struct {
  GArray *cameras; /* FrigateCamera */
  gchar *topic_prefix;
  guint restream_port;
} FrigateConfig;

/* Reads the reply to GET /api/config. */
FrigateConfig *frigate_config_parse (
    const gchar *text, gsize size, GError **error);
void frigate_config_free (FrigateConfig *config);
gboolean frigate_config_equal (const FrigateConfig *a, const FrigateConfig *b);

/* NULL if there is no such camera, or @config is NULL. */
const FrigateCamera *frigate_config_find (
    const FrigateConfig *config, const gchar *name);

/* News of one person's event. */
typedef struct {
  gchar *id, *camera;
  SrcirlsBox box;
  gdouble frame_time; /* Unix seconds by Frigate's clock, or 0 */
  gboolean has_ended;
} FrigateUpdate;

/* Reads a message on the topic `events`. FALSE if it is damaged, or is not of a
 * person. Clear @update either way. */
gboolean frigate_update_parse (
    FrigateUpdate *update, const gchar *text, gsize size);
void frigate_update_clear (FrigateUpdate *update);

/* Whether @text can be the name of a camera or the id of an event. These are
 * safe in a URL's path. */
gboolean frigate_is_identifier (const gchar *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrigateConfig, frigate_config_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrigateUpdate, frigate_update_clear)
