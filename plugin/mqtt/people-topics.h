/* Keeps what the broker retains about people in line with the gallery: a "last
 * seen" sensor for each, and no trace of anyone who has been removed. Each
 * function appends what is to be sent to @messages. One thread at a time. */
#pragma once

#include "gallery/gallery.h"
#include "plugin/mqtt/topics.h"

typedef struct _SrcirlsMqttPeople SrcirlsMqttPeople;

SrcirlsMqttPeople *srcirls_mqtt_people_new (SrcirlsMqttTopics *topics);
void srcirls_mqtt_people_free (SrcirlsMqttPeople *people);

/* The gallery is, or has become, @gallery. */
void srcirls_mqtt_people_follow (
    SrcirlsMqttPeople *people, const SrcirlsGallery *gallery, GQueue *messages);

/* The broker is new, and may have forgotten the sensors. */
void srcirls_mqtt_people_announce (SrcirlsMqttPeople *people, GQueue *messages);

/* The broker has retained @found, on one of the topics' `watched` filters. */
void srcirls_mqtt_people_check (SrcirlsMqttPeople *people,
    const SrcirlsMqttMessage *found, GQueue *messages);

/* Whether @event names somebody who has another track that has not yet left: a
 * face that was lost for a moment makes no second visit. */
gboolean srcirls_mqtt_people_is_repeat (
    const SrcirlsMqttPeople *people, const SrcirlsEvent *event);

void srcirls_mqtt_people_note (
    SrcirlsMqttPeople *people, const SrcirlsEvent *event, GQueue *messages);
