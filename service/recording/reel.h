/* The last few seconds of one connection's compressed video, from which clips
 * are cut. The camera's thread calls. */
#pragma once

#include "service/recording/recording.h"

typedef struct _WatchReel WatchReel;

/* Copies the frames that enter the gate of @input, which has yet to start.
 * @decoded is a pad that its decoded frames pass, which tells their size. That,
 * @camera and @recording are borrowed. */
WatchReel *watch_reel_new (GstBin *input, GstPad *decoded, gboolean is_file,
    const gchar *camera, const WatchRecording *recording);

/* Cuts the clips that are still wanted, as far as there is video for them. */
void watch_reel_free (WatchReel *self);

/* Asks for a clip of someone who came at @time. People who come together share
 * one. */
void watch_reel_want (WatchReel *self, GstClockTime time);

/* Cuts the clips whose video has all come. Call it about once a second. */
void watch_reel_cut_due (WatchReel *self);
