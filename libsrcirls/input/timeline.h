/* Gives the frames and the sound of a file the times that a player shows: from
 * the start of its earliest stream, across the seams of joined recordings, and
 * never backwards. It works by probes, so it must outlive the pads' data flow.
 */
#pragma once

#include <gst/gst.h>

typedef struct _SrcirlsTimeline SrcirlsTimeline;

SrcirlsTimeline *srcirls_timeline_new (void);
void srcirls_timeline_free (SrcirlsTimeline *self);

/* Learns from the packets that leave @demuxer where the file starts and ends.
 */
void srcirls_timeline_watch (SrcirlsTimeline *self, GstElement *demuxer);

/* Takes a stream's packets as they leave @parsed, and sets the times of what
 * then leaves @decoded. */
void srcirls_timeline_add_stream (
    SrcirlsTimeline *self, GstPad *parsed, GstPad *decoded, gboolean is_video);

/* Where to seek to for the player's @time, once the streams have begun. */
GstClockTime srcirls_timeline_to_stream_time (
    SrcirlsTimeline *self, GstClockTime time);

GstClockTime srcirls_timeline_get_first_picture (SrcirlsTimeline *self);

/* The player's time of the end of the latest packet, of any stream. */
GstClockTime srcirls_timeline_get_reached (SrcirlsTimeline *self);

/* The player's time of the end, for the @duration that GStreamer reports. */
GstClockTime srcirls_timeline_get_end (
    SrcirlsTimeline *self, GstClockTime duration);
