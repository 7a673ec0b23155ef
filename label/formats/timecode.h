/* Frames and SMPTE timecodes, as an editor counts them. */
#pragma once

#include "label/analysis/record.h"

typedef struct {
  guint fps_n, fps_d;
  gboolean drop_frame;
  guint64 start; /* frames from midnight to the video's first */
} SrcirlsTimebase;

/* Starts at midnight, in drop-frame at 29.97. A rate that is nearly a standard
 * one, as a phone's is, counts as that. */
SrcirlsTimebase srcirls_timebase_of (const SrcirlsRecord *record);

/* Takes the start from the timecode of the MOV, MP4, MXF or Matroska file at
 * @path, if it has one. GStreamer's demuxers do not give it. */
void srcirls_timebase_read_start (SrcirlsTimebase *timebase, const gchar *path);

/* The start is @count frames after midnight, of @rate to a timecode's second.
 */
void srcirls_timebase_set_count (
    SrcirlsTimebase *timebase, guint64 count, guint rate, gboolean drop_frame);

/* The start is a timecode at the video's own rate. Ignores an impossible one.
 */
void srcirls_timebase_set_timecode (SrcirlsTimebase *timebase, guint hours,
    guint minutes, guint seconds, guint frames, gboolean drop_frame);

/* The frame that begins nearest to @time of the video, from midnight. */
guint64 srcirls_timebase_frame_at (
    const SrcirlsTimebase *timebase, GstClockTime time);

/* "01:00:00:00", or "01:00:00;00" in drop-frame. */
gchar *srcirls_timebase_format (const SrcirlsTimebase *timebase, guint64 frame);
