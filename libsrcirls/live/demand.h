/* How analysis tells a srcirlsgate upstream which frames it needs.
 *
 * For each frame that it receives, passed on or not, the gate sends a query
 * downstream. A SrcirlsDemand answers it at the pad where decoded frames enter
 * the analysis. All times are the gate's, which it stamps on each frame, since
 * timestamps may be changed on the way. Any thread may call. */
#pragma once

#include <gst/gst.h>

/* What a gate leaves out under overload, although something is happening. */
typedef enum {
  SRCIRLS_SHED_NOTHING,
  /* Frames that no other refers to. Most cameras send none. */
  SRCIRLS_SHED_DISPOSABLE,
  /* All but key frames. The current group is kept, and is released if the
   * shedding ends in time. */
  SRCIRLS_SHED_DELTA,
} SrcirlsShed;

/* What a sensor says of the scene, such as a camera's second stream. This is
 * the one way to open a gate from outside. A face in view always holds it open.
 */
typedef enum {
  SRCIRLS_TRIGGER_NONE,   /* the gate judges by the sizes of the frames */
  SRCIRLS_TRIGGER_STILL,  /* nobody can have come, whatever their sizes */
  SRCIRLS_TRIGGER_ACTIVE, /* someone may have */
} SrcirlsTrigger;

/* What the gate says of its input. */
typedef struct {
  GstClockTime time;      /* of the latest frame, in decoding order */
  GstClockTime end;       /* of the video so far */
  GstClockTime interval;  /* the usual time between frames */
  gboolean active;        /* it would pass every frame, if nothing were shed */
  guint64 received, shed; /* frames since it started */
} SrcirlsSupply;

/* What the analysis answers. A time is GST_CLOCK_TIME_NONE if there is none. */
typedef struct {
  GstClockTime arrived; /* the latest decoded frame that reached it */
  GstClockTime face;    /* the latest with a face in view */
  SrcirlsShed shed;
  SrcirlsTrigger trigger;
  gfloat contrast;     /* of the last key frame: 1 in good light, less in dim */
  guint min_face;      /* as the setting */
  gboolean decode_all; /* likewise */
} SrcirlsNeed;

typedef struct _SrcirlsDemand SrcirlsDemand;

/* Answers at @pad until it is freed. Set @every_frame if another thread takes
 * the frames from there and reports on each one, as from an appsink: the gate
 * then waits for those reports instead of running ahead. Free it before
 * stopping such a pipeline. */
SrcirlsDemand *srcirls_demand_new (GstPad *pad, gboolean every_frame);
void srcirls_demand_free (SrcirlsDemand *demand);

/* Passes on the settings of the same names. */
void srcirls_demand_configure (
    SrcirlsDemand *demand, guint min_face, gboolean decode_all);

/* A frame has been analysed. A face in view holds the gate open. */
void srcirls_demand_report (SrcirlsDemand *demand, gboolean face_in_view);

void srcirls_demand_set_shed (SrcirlsDemand *demand, SrcirlsShed shed);

/* FALSE if no gate has spoken in this stream. Behind a gate, frames far apart
 * are not separate pictures unless the supply's interval says so. */
gboolean srcirls_demand_get_supply (
    SrcirlsDemand *demand, SrcirlsSupply *supply);

/* For a probe between gate and analysis that wants a sign of life: TRUE once
 * for each frame that the gate receives. */
gboolean srcirls_supply_from_query (GstQuery *query, SrcirlsSupply *supply);

/* Such a probe may add a sensor's @trigger to the answer. */
void srcirls_demand_add_trigger (GstQuery *query, SrcirlsTrigger trigger);

/* The gate's side: asks downstream of @pad, and returns FALSE if nothing there
 * answers. With a @supply it announces a frame and never blocks. With NULL it
 * queues behind the frames already pushed, so the answer covers them. */
gboolean srcirls_demand_ask (
    GstPad *pad, const SrcirlsSupply *supply, SrcirlsNeed *need);

/* Stamps the writable, compressed @frame with the gate's @time, and whether it
 * is a @key frame. */
void srcirls_demand_stamp (GstBuffer *frame, GstClockTime time, gboolean key);

/* Of a decoded @frame, or GST_CLOCK_TIME_NONE if it came through no gate. */
GstClockTime srcirls_demand_read_stamp (GstBuffer *frame);
gboolean srcirls_demand_was_key_frame (GstBuffer *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsDemand, srcirls_demand_free)
