/* What one camera says, and on which topics: docs/mqtt.md in code. */
#pragma once

#include "plugin/mqtt/message.h"
#include "stream/events.h"

/* Immutable, and reference-counted. */
typedef struct {
  SrcirlsMqttMessage *offline; /* the last message, or the will */
  GPtrArray *greetings;        /* SrcirlsMqttMessage: the first ones */
  GPtrArray *cues;             /* SrcirlsMqttMessage: greet again on these */

  /*< private >*/
  gchar *camera;
  gchar *events, *person, *stranger, *update;
} SrcirlsMqttTopics;

/* Home Assistant is not told if @discovery_prefix is NULL or empty. */
SrcirlsMqttTopics *srcirls_mqtt_topics_new (const gchar *prefix,
    const gchar *camera, const gchar *discovery_prefix, GError **error);
SrcirlsMqttTopics *srcirls_mqtt_topics_ref (SrcirlsMqttTopics *topics);
void srcirls_mqtt_topics_unref (SrcirlsMqttTopics *topics);

/* Appends the messages for @event to @messages. @run tells this stream's
 * tracks from those of any other with the same numbers. */
void srcirls_mqtt_topics_tell (const SrcirlsMqttTopics *topics,
    const SrcirlsEvent *event, const gchar *run, GQueue *messages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsMqttTopics, srcirls_mqtt_topics_unref)
