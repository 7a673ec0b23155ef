/* The one Frigate that the service works with: docs/frigate.md. No call waits
 * for the network, and without a Frigate each does nothing. */
#pragma once

#include "live/demand.h"
#include "service/frigate/frigate-settings.h"
#include "stream/state.h"

/* Keeps in touch with the Frigate of @settings from now on, or with none if
 * they are NULL. Equal settings change nothing. @on_cameras is called in the
 * main thread when Frigate's cameras have changed. The main thread calls. */
void frigate_follow (
    FrigateSettings *settings, void (*on_cameras) (gpointer), gpointer data);

/* Any thread may call the rest. */

/* Appends to @groups, which are WatchGroup, a [camera NAME] for each camera
 * that Frigate is known to have. A camera's group that is there already gets a
 * `uri` if it has none. @settings may be NULL. */
void frigate_supply_cameras (const FrigateSettings *settings, GArray *groups);

/* What is failing now, with a line for each cause; or NULL. */
gchar *frigate_describe_trouble (void);

gboolean frigate_has_camera (const gchar *camera);

/* For a stream that is @lag seconds behind. NONE unless Frigate would tell us
 * of a person on @camera. */
SrcirlsTrigger frigate_read_trigger (const gchar *camera, gdouble lag);

/* Takes each frame that @camera has analysed, and labels Frigate's events. */
void frigate_see (
    const gchar *camera, const SrcirlsState *state, gint width, gint height);

/* Call when @camera is opened anew. */
void frigate_forget_tracks (const gchar *camera);

/* The id of the event that holds the face of @track, or NULL. */
gchar *frigate_find_event (const gchar *camera, guint track);

/* The address of the clip of @event, or NULL. @event may be NULL. */
gchar *frigate_link_clip (const gchar *event);

/* The user says that @event shows @name or, with NULL, nobody enrolled. @event
 * may be NULL. */
void frigate_correct (const gchar *event, const gchar *name);
