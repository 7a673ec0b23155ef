/* How a camera is doing. */
#pragma once

#include "service/reception.h"

typedef enum {
  WATCH_CONNECTING, /* no video yet */
  WATCH_ONLINE,
  WATCH_OFFLINE, /* lost, and being reconnected */
  WATCH_ENDED,   /* a file that has been read through */
  WATCH_FAILED,  /* a file that cannot be */
} WatchState;

typedef struct {
  WatchState state;
  gint width, height;   /* 0 before the first frame */
  const gchar *decoder; /* static, such as "avdec_h264"; NULL before that */

  /* Over the last few seconds. */
  gdouble frame_rate, analysis_rate; /* frames a second */
  gdouble load;                      /* the cores that its analysis takes */
  gboolean overloaded;               /* some of its frames were shed */

  /* Frames since the camera was opened. */
  guint64 received;
  guint64 analysed;
  guint64 held; /* not decoded, since nothing happened */
  guint64 shed; /* not decoded or not analysed, for lack of processor time */

  gboolean gated;      /* its frames pass a gate */
  const gchar *advice; /* static: what would let the gate save more; or NULL */

  guint reconnections;
  gchar last_error[256];   /* without secrets; "" if there has been none */
  gdouble last_error_time; /* Unix seconds */
} WatchHealth;

/* "connecting", "online", "offline", "ended" or "failed". */
const gchar *watch_state_name (WatchState state);

/* Makes those figures from running counts. It starts as all zero. */
typedef struct {
  guint64 received, decoded; /* by earlier connections */

  /* At the start of the time that the next rates are for. */
  gdouble marked_at, marked_seconds;
  guint64 marked_received, marked_analysed;
} WatchMeter;

/* @stats is the property of srcirlsrec. */
void watch_meter_read (WatchMeter *meter, WatchReading reading,
    const GstStructure *stats, WatchHealth *health);
void watch_meter_end_connection (WatchMeter *meter, WatchReading last);
