/* The packets of one track of a file, with the times that a player shows: in
 * nanoseconds from the start of the file, and running on across the seams of
 * joined recordings. One stream gets the same times in any container. One
 * thread at a time may use it. */
#pragma once

#include "input/container.h"

#define SRCIRLS_PACKET_TIME_BASE ((AVRational){ 1, GST_SECOND })

/* In place of a track's index: the container's video. */
#define SRCIRLS_MAIN_TRACK (-1)

typedef struct _SrcirlsPackets SrcirlsPackets;

/* Video begins with the last key frame at or before @start, and sound somewhat
 * earlier. Errors do not name the file. */
SrcirlsPackets *srcirls_packets_open (const SrcirlsAddress *address, gint track,
    GstClockTime start, GError **error);
void srcirls_packets_free (SrcirlsPackets *self);

const SrcirlsContainer *srcirls_packets_get_container (SrcirlsPackets *self);
const AVStream *srcirls_packets_get_track (SrcirlsPackets *self);

/* If not, every track begins at the beginning. */
gboolean srcirls_packets_can_seek (SrcirlsPackets *self);

/* Later than 0 if the sound starts first. */
GstClockTime srcirls_packets_get_first_picture (SrcirlsPackets *self);

/* As the file states it, or GST_CLOCK_TIME_NONE. Any thread may call. */
GstClockTime srcirls_packets_get_duration (SrcirlsPackets *self);

/* The next packet, valid until the next call. It has at least one of its two
 * timestamps, which may be negative. One with AV_PKT_FLAG_DISCARD is to be
 * decoded, but not shown. Returns NULL at the end, and with @error set if the
 * disk fails. */
const AVPacket *srcirls_packets_read (SrcirlsPackets *self, GError **error);

/* After the end: why the file must be cut off or damaged, or NULL. */
gchar *srcirls_packets_describe_cut (SrcirlsPackets *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPackets, srcirls_packets_free)
