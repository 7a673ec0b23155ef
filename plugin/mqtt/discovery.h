/* The messages that make Home Assistant show devices and entities. */
#pragma once

#include "plugin/mqtt/message.h"

typedef struct {
  const gchar *prefix; /* of Home Assistant's topics */
  const gchar *id, *name;
  const gchar *availability_topic; /* NULL if it is always there */
} SrcirlsMqttDevice;

/* Ids take few characters, and topics hold no names: this stands for @text. */
gchar *srcirls_mqtt_digest (const gchar *text);

gchar *srcirls_mqtt_config_topic (const SrcirlsMqttDevice *device,
    const gchar *component, const gchar *entity);

/* Announces @entity. The rest are pairs of a key and its text, ending in NULL.
 * The text of `event_types` is the one type that there is. */
SrcirlsMqttMessage *srcirls_mqtt_announce (const SrcirlsMqttDevice *device,
    const gchar *component, const gchar *entity, ...) G_GNUC_NULL_TERMINATED;
