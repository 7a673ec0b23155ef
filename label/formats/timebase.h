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

/* Takes the start from the timecode of the video at @path, if it has one. */
void srcirls_timebase_read_start (SrcirlsTimebase *timebase, const gchar *path);

/* The start is @timecode, which counts @rate frames to its second, or as many
 * as the video if that is 0. Ignores an impossible one. */
void srcirls_timebase_set_start (
    SrcirlsTimebase *timebase, const gchar *timecode, guint rate);

/* The frame that begins nearest to @time of the video, from midnight. */
guint64 srcirls_timebase_frame_at (
    const SrcirlsTimebase *timebase, GstClockTime time);

/* "01:00:00:00", or "01:00:00;00" in drop-frame. */
gchar *srcirls_timebase_format (const SrcirlsTimebase *timebase, guint64 frame);
