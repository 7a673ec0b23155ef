/* What one camera says, and on which topics: docs/mqtt.md in code. */
#pragma once

#include "plugin/mqtt/discovery.h"
#include "stream/events.h"

typedef struct {
  gchar *prefix, *camera;
  gchar *discovery_prefix; /* Home Assistant is not told if NULL or empty */
  gboolean pictures;
} SrcirlsMqttTopicOptions;

/* Immutable, and reference-counted. */
typedef struct {
  SrcirlsMqttMessage *online, *offline; /* the latter is also the will */
  GPtrArray *greetings;                 /* SrcirlsMqttMessage: the first ones */
  gchar *birth; /* Home Assistant says `online` here as it starts; or NULL */
  GPtrArray *watched; /* filters under which stale messages may be retained */
  GPtrArray *retired; /* those of them that are topics no longer in use */

  gchar *camera;
  gboolean pictures;
  gchar *events, *person, *known, *stranger, *unidentified, *picture, *update;
  gchar *people; /* ends in a slash, for a person's id to follow */
  SrcirlsMqttDevice people_device; /* its prefix is NULL without discovery */
} SrcirlsMqttTopics;

SrcirlsMqttTopics *srcirls_mqtt_topics_new (
    const SrcirlsMqttTopicOptions *options, GError **error);
SrcirlsMqttTopics *srcirls_mqtt_topics_ref (SrcirlsMqttTopics *topics);
void srcirls_mqtt_topics_unref (SrcirlsMqttTopics *topics);

/* Appends the messages for @event to @messages. @run tells this stream's
 * tracks from those of any other with the same numbers. A @repeat announces no
 * new visit. */
void srcirls_mqtt_topics_tell (const SrcirlsMqttTopics *topics,
    const SrcirlsEvent *event, const gchar *run, gboolean repeat,
    GQueue *messages);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsMqttTopics, srcirls_mqtt_topics_unref)
