#include "label/formats/timebase.h"

#include <gst/video/video.h>
#include <math.h>

#include "input/container.h"

/* The share by which a rate may miss a standard one. */
#define RATE_TOLERANCE 0.01

static const struct {
  guint n, d;
} standard_rates[] = {
  { 24000, 1001 },
  { 24, 1 },
  { 25, 1 },
  { 30000, 1001 },
  { 30, 1 },
  { 48000, 1001 },
  { 48, 1 },
  { 50, 1 },
  { 60000, 1001 },
  { 60, 1 },
  { 100, 1 },
  { 120000, 1001 },
  { 120, 1 },
};

/* The frames in a timecode's second: 30 at 29.97. */
static guint
nominal_rate (const SrcirlsTimebase *timebase)
{
  return MAX (1, (timebase->fps_n + timebase->fps_d / 2) / timebase->fps_d);
}

static gboolean
can_drop_frames (const SrcirlsTimebase *timebase)
{
  return timebase->fps_d == 1001 &&
      (timebase->fps_n == 30000 || timebase->fps_n == 60000);
}

SrcirlsTimebase
srcirls_timebase_of (const SrcirlsRecord *record)
{
  gint n = record->shape.fps_n, d = record->shape.fps_d;
  gdouble least_miss = RATE_TOLERANCE;

  if (n <= 0 || d <= 0) {
    n = MAX (1,
        gst_util_uint64_scale_round (
            record->n_frames, GST_SECOND, MAX (record->duration, GST_MSECOND)));
    d = 1;
  }

  SrcirlsTimebase timebase = { .fps_n = n, .fps_d = d };

  for (gsize i = 0; i < G_N_ELEMENTS (standard_rates); i++) {
    gdouble miss =
        fabs ((gdouble) n / d * standard_rates[i].d / standard_rates[i].n - 1);

    if (miss < least_miss) {
      least_miss = miss;
      timebase.fps_n = standard_rates[i].n;
      timebase.fps_d = standard_rates[i].d;
    }
  }
  timebase.drop_frame =
      can_drop_frames (&timebase) && nominal_rate (&timebase) == 30;
  return timebase;
}

/* Without drop-frame, only the whole number of frames to a second matters. */
static GstVideoTimeCode
midnight (guint rate, gboolean drop_frame)
{
  GstVideoTimeCode code = GST_VIDEO_TIME_CODE_INIT;

  code.config.fps_n = drop_frame ? rate * 1000 : rate;
  code.config.fps_d = drop_frame ? 1001 : 1;
  code.config.flags = drop_frame ? GST_VIDEO_TIME_CODE_FLAGS_DROP_FRAME
                                 : GST_VIDEO_TIME_CODE_FLAGS_NONE;
  return code;
}

void
srcirls_timebase_set_start (
    SrcirlsTimebase *timebase, const gchar *timecode, guint rate)
{
  GstVideoTimeCode *code = gst_video_time_code_new_from_string (timecode);

  if (!code)
    return;

  gboolean drop_frame = strpbrk (timecode, ";.,") && can_drop_frames (timebase);

  if (rate == 0)
    rate = nominal_rate (timebase);
  code->config = midnight (rate, drop_frame).config;
  if (gst_video_time_code_is_valid (code)) {
    timebase->drop_frame = drop_frame;
    timebase->start = gst_video_time_code_frames_since_daily_jam (code) *
        nominal_rate (timebase) / rate;
  }
  gst_video_time_code_free (code);
}

void
srcirls_timebase_read_start (SrcirlsTimebase *timebase, const gchar *path)
{
  g_autoptr (SrcirlsContainer) container = srcirls_container_try (path);
  guint rate = 0;
  const gchar *timecode =
      container ? srcirls_container_get_timecode (container, &rate) : NULL;

  if (timecode)
    srcirls_timebase_set_start (timebase, timecode, rate);
}

guint64
srcirls_timebase_frame_at (const SrcirlsTimebase *timebase, GstClockTime time)
{
  return timebase->start +
      gst_util_uint64_scale_round (
          time, timebase->fps_n, timebase->fps_d * GST_SECOND);
}

gchar *
srcirls_timebase_format (const SrcirlsTimebase *timebase, guint64 frame)
{
  GstVideoTimeCode code =
      midnight (nominal_rate (timebase), timebase->drop_frame);

  gst_video_time_code_add_frames (&code, (gint64) frame);
  return gst_video_time_code_to_string (&code);
}
