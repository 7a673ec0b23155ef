#include "label/formats/timecode.h"

#include <math.h>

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

void
srcirls_timebase_set_count (
    SrcirlsTimebase *timebase, guint64 count, guint rate, gboolean drop_frame)
{
  if (rate == 0 || count > G_MAXINT32)
    return;
  timebase->drop_frame = drop_frame && can_drop_frames (timebase);
  timebase->start = count * nominal_rate (timebase) / rate;
}

/* The labels that are skipped each minute, but for every tenth. */
static guint
labels_dropped (const SrcirlsTimebase *timebase)
{
  return timebase->drop_frame ? nominal_rate (timebase) / 15 : 0;
}

void
srcirls_timebase_set_timecode (SrcirlsTimebase *timebase, guint hours,
    guint minutes, guint seconds, guint frames, gboolean drop_frame)
{
  guint64 rate = nominal_rate (timebase), all_minutes = 60 * hours + minutes;

  if (hours >= 24 || minutes >= 60 || seconds >= 60 || frames >= rate)
    return;
  timebase->drop_frame = drop_frame && can_drop_frames (timebase);
  timebase->start = (60 * all_minutes + seconds) * rate + frames -
      labels_dropped (timebase) * (all_minutes - all_minutes / 10);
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
  guint64 rate = nominal_rate (timebase), dropped = labels_dropped (timebase);
  guint64 minute = 60 * rate - dropped, ten_minutes = 10 * minute + dropped;
  guint64 into_ten = MAX (frame % ten_minutes, dropped) - dropped;
  guint64 label =
      frame + dropped * (9 * (frame / ten_minutes) + into_ten / minute);
  guint seconds = label / rate % (24 * 3600);

  return g_strdup_printf ("%02u:%02u:%02u%c%02u", seconds / 3600,
      seconds / 60 % 60, seconds % 60, timebase->drop_frame ? ';' : ':',
      (guint) (label % rate));
}
