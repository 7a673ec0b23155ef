/* One time governs the gate: the analysis must see the stream up to `wanted`.
 * Activity and faces move it a little past themselves, and a key frame moves it
 * to itself. Frames are pushed until the analysis has got there, which takes a
 * few more where the decoder reorders or has threads. The rest wait. */
#include "plugin/gate/gate.h"

#include "base/log.h"
#include "face/locate.h"
#include "live/demand.h"
#include "plugin/gate/activity.h"
#include "plugin/gate/backlog.h"

SRCIRLS_LOG_CATEGORY ("srcirlsgate", "Which frames are decoded, and why");

/* Time for the analysis to search the picture after its last change. */
#define SETTLING_TIME (350 * GST_MSECOND)

/* A longer step back is not reordering, but a new run of timestamps. */
#define MAX_REORDERING (2 * GST_SECOND)

#define MAX_HELD_BYTES (8 << 20)
#define MAX_HELD_FRAMES 3000

/* Live, it holds what one core decodes in about half a second, but at least a
 * usual group. In a group some times longer, holding saves too little. */
#define LIVE_HELD_PIXELS 300000000
#define LEAST_HELD_FRAMES 64
#define LONGEST_GROUP_IN_BACKLOGS 4

/* An overloaded machine cannot afford to catch up on more than this. */
#define MAX_OVERDUE (500 * GST_MSECOND)

/* In frames, by reordering and threads together. */
#define MAX_DECODER_DELAY 24

/* More than a decoder may reorder. */
#define N_RECENT 16

struct _SrcirlsGate {
  GstPad *pad;
  SrcirlsGateOptions options;
  SrcirlsHeaderReader *reader;
  SrcirlsActivity *activity;
  SrcirlsBacklog backlog;
  guint max_held; /* frames */

  SrcirlsSupply supply;
  SrcirlsNeed need;
  gboolean answered;      /* there is an analysis downstream */
  GstClockTime last_face; /* need.face at the previous frame */
  GstClockTime wanted;
  gboolean caught_up; /* the analysis has seen that */
  guint overdue;      /* frames that were wanted, and are held for overload */

  guint place, last_group;       /* frames since the key frame, and before it */
  guint passed;                  /* since the key frame */
  GstClockTime recent[N_RECENT]; /* of frames pushed */
  guint n_pushed;
};

SrcirlsGate *
srcirls_gate_new (
    GstPad *pad, const GstCaps *caps, const SrcirlsGateOptions *options)
{
  SrcirlsHeaderReader *reader = srcirls_header_reader_new (caps);

  if (!reader) {
    GST_INFO_OBJECT (pad, "passing all of %" GST_PTR_FORMAT, caps);
    return NULL;
  }

  SrcirlsGate *self = g_new0 (SrcirlsGate, 1);

  self->pad = pad;
  self->options = *options;
  self->reader = reader;
  self->activity = srcirls_activity_new ();
  self->max_held = MAX_HELD_FRAMES;
  self->supply.interval = self->last_face = GST_CLOCK_TIME_NONE;
  return self;
}

void
srcirls_gate_free (SrcirlsGate *gate)
{
  srcirls_backlog_reset (&gate->backlog);
  srcirls_activity_free (gate->activity);
  srcirls_header_reader_free (gate->reader);
  g_free (gate);
}

static void
want (SrcirlsGate *self, GstClockTime time)
{
  if (time > self->wanted) {
    self->wanted = time;
    self->caught_up = FALSE;
  }
}

static void
ask (SrcirlsGate *self, const SrcirlsSupply *supply)
{
  self->answered = srcirls_demand_ask (self->pad, supply, &self->need);
  if (!self->answered)
    self->need = (SrcirlsNeed){ 0 };
  else if (self->need.decode_all)
    want (self, self->supply.end + SETTLING_TIME);
  /* A later time is none, or is of an earlier run of timestamps. */
  else if (self->need.face <= self->supply.end)
    want (self, self->need.face + SETTLING_TIME);
}

/* Whether the frame after @frame would be soon enough after the last one that
 * the decoder has. */
static gboolean
fits_in_gap (const SrcirlsGate *self, const SrcirlsHeldFrame *frame)
{
  if (self->need.decode_all || !GST_BUFFER_PTS_IS_VALID (frame->buffer) ||
      !GST_CLOCK_TIME_IS_VALID (self->supply.interval))
    return FALSE;
  for (guint i = 0; i < MIN (self->n_pushed, N_RECENT); i++)
    if (self->recent[i] < frame->time &&
        frame->time + self->supply.interval - self->recent[i] <=
            self->options.max_gap)
      return TRUE;
  return FALSE;
}

static GstFlowReturn
push_oldest (SrcirlsGate *self)
{
  SrcirlsHeldFrame frame = srcirls_backlog_take (&self->backlog, self->reader);
  g_autoptr (GstBuffer) buffer = frame.buffer;

  if (!buffer) {
    self->supply.shed += self->backlog.broken;
    return GST_FLOW_OK;
  }
  if (frame.headers.disposable && !frame.headers.new_parameters) {
    if (fits_in_gap (self, &frame))
      return GST_FLOW_OK;
    if (self->need.shed != SRCIRLS_SHED_NOTHING) {
      self->supply.shed++;
      return GST_FLOW_OK;
    }
  }
  self->recent[self->n_pushed++ % N_RECENT] = frame.time;
  self->passed++;
  srcirls_demand_stamp (buffer, frame.time, frame.headers.key);
  return gst_pad_push (self->pad, g_steal_pointer (&buffer));
}

GstFlowReturn
srcirls_gate_release (SrcirlsGate *gate)
{
  GstFlowReturn flow = GST_FLOW_OK;

  while (flow == GST_FLOW_OK && gate->backlog.frames.length > 0)
    flow = push_oldest (gate);
  return flow;
}

static gboolean
is_wanted (SrcirlsGate *self, const SrcirlsHeldFrame *frame)
{
  if (frame->time <= self->wanted)
    return TRUE;
  /* decodebin links to the analysis only once its decoder has a picture. */
  if (!self->answered)
    return self->n_pushed < MAX_DECODER_DELAY;
  if (self->caught_up)
    return FALSE;
  ask (self, NULL);
  self->caught_up = self->answered &&
      GST_CLOCK_TIME_IS_VALID (self->need.arrived) &&
      self->need.arrived >= self->wanted;
  return !self->caught_up || frame->time <= self->wanted;
}

static GstFlowReturn
push_wanted (SrcirlsGate *self)
{
  GstFlowReturn flow = GST_FLOW_OK;
  const SrcirlsHeldFrame *oldest;

  while (flow == GST_FLOW_OK &&
      (oldest = srcirls_backlog_peek (&self->backlog)) &&
      is_wanted (self, oldest))
    flow = push_oldest (self);
  return flow;
}

/* A face may have come in with a key frame, and cost the other frames nothing.
 */
static GstFlowReturn
push_key (SrcirlsGate *self, gboolean at_end)
{
  if (!srcirls_backlog_skip_to_key (&self->backlog, at_end))
    return GST_FLOW_OK;
  want (self, srcirls_backlog_peek (&self->backlog)->time);
  return push_oldest (self);
}

static gboolean
is_overfull (const SrcirlsGate *self)
{
  return self->backlog.frames.length > self->max_held ||
      self->backlog.bytes > MAX_HELD_BYTES;
}

static void
write_off_overdue (SrcirlsGate *self)
{
  self->supply.shed += self->overdue;
  self->overdue = 0;
}

static GstFlowReturn
push_needed (SrcirlsGate *self, gboolean at_end)
{
  if (self->overdue * self->supply.interval > MAX_OVERDUE) {
    write_off_overdue (self);
    if (!srcirls_backlog_skip_to_key (&self->backlog, TRUE)) {
      srcirls_backlog_drop (&self->backlog);
      self->supply.shed++; /* the frame that has just come */
    }
  }
  self->overdue = 0;

  GstFlowReturn flow = push_wanted (self);

  if (flow == GST_FLOW_OK)
    flow = push_key (self, at_end);
  if (flow == GST_FLOW_OK)
    flow = push_wanted (self);
  while (flow == GST_FLOW_OK && is_overfull (self))
    flow = push_oldest (self);
  return flow;
}

GstFlowReturn
srcirls_gate_finish (SrcirlsGate *gate)
{
  return push_needed (gate, TRUE);
}

/* Without regular key frames, a stream might never recover from a drop. */
static gboolean
must_shed_group (const SrcirlsGate *self)
{
  return self->need.shed == SRCIRLS_SHED_DELTA && self->last_group > 0 &&
      self->place <= 2 * self->last_group;
}

static GstFlowReturn
shed_group (SrcirlsGate *self, const SrcirlsHeaders *headers)
{
  if (headers->key) {
    write_off_overdue (self);
    return push_key (self, TRUE);
  }
  self->overdue += self->supply.active;
  if (is_overfull (self))
    srcirls_backlog_drop (&self->backlog);
  return GST_FLOW_OK;
}

/* Frames come in decoding order, so the rate is that at which the end moves. */
static void
measure_supply (SrcirlsGate *self, const SrcirlsHeldFrame *frame)
{
  SrcirlsSupply *supply = &self->supply;
  GstClockTime duration = GST_BUFFER_DURATION (frame->buffer);
  gboolean timed = GST_CLOCK_TIME_IS_VALID (duration);
  GstClockTime end = MAX (supply->end, frame->time + (timed ? duration : 0));

  if (supply->end == 0) {
    supply->interval = duration;
  } else if (GST_CLOCK_TIME_IS_VALID (supply->interval)) {
    GstClockTime weight = MIN (supply->received, N_RECENT);

    supply->interval =
        (supply->interval * (weight - 1) + end - supply->end) / weight;
  } else {
    supply->interval = end - supply->end;
  }
  supply->time = frame->time;
  supply->end = end;
  supply->received++;
}

static void
count_group (SrcirlsGate *self, const SrcirlsHeaders *headers)
{
  if (headers->key) {
    GST_INFO_OBJECT (
        self->pad, "passed %u of %u frames", self->passed, self->place);
    self->last_group = self->place;
    self->place = self->passed = 0;
    if (self->options.live)
      self->max_held = CLAMP (
          LIVE_HELD_PIXELS / MAX (headers->width, 1) / MAX (headers->height, 1),
          LEAST_HELD_FRAMES, MAX_HELD_FRAMES);
  }
  self->place++;
}

/* NULL if nothing can have happened in @frame. */
static const gchar *
find_reason (SrcirlsGate *self, const SrcirlsHeldFrame *frame, gboolean read)
{
  const SrcirlsHeaders *headers = &frame->headers;
  SrcirlsLuma size = { .width = headers->width, .height = headers->height };

  if (!read)
    return "headers that cannot be read";

  SrcirlsSought sought = {
    .min_face = srcirls_min_face (&size, (gfloat) self->need.min_face),
    .contrast = self->answered ? self->need.contrast : 1,
    .in_view = self->answered && self->need.face != self->last_face,
  };
  const gchar *reason =
      srcirls_activity_step (self->activity, headers, &sought);

  if (self->answered)
    self->last_face = self->need.face;

  if (headers->new_parameters && !headers->key)
    return "new parameter sets";
  if (self->place > LONGEST_GROUP_IN_BACKLOGS * self->max_held)
    return "no key frames";
  if (self->need.trigger == SRCIRLS_TRIGGER_ACTIVE)
    return "a trigger";
  return self->need.trigger == SRCIRLS_TRIGGER_STILL ? NULL : reason;
}

GstFlowReturn
srcirls_gate_step (SrcirlsGate *gate, GstBuffer *buffer)
{
  SrcirlsHeldFrame frame = { .buffer = gst_buffer_make_writable (buffer) };
  gboolean read =
      srcirls_header_reader_read (gate->reader, frame.buffer, &frame.headers);
  const gchar *reason = find_reason (gate, &frame, read);
  GstFlowReturn flow = GST_FLOW_OK;

  /* Without one, a decoder counts frames, and would close up the gaps. */
  if (!GST_BUFFER_PTS_IS_VALID (frame.buffer) && frame.headers.in_order)
    frame.buffer->pts = frame.buffer->dts;
  frame.time = frame.buffer->pts;
  if (!GST_CLOCK_TIME_IS_VALID (frame.time)) {
    frame.time = gate->supply.end;
    reason = "no timestamp";
  } else if (frame.time + MAX_REORDERING < gate->supply.time) {
    flow = srcirls_gate_release (gate);
    gate->wanted = gate->supply.end = gate->n_pushed = 0;
    reason = "timestamps that start again";
  }
  count_group (gate, &frame.headers);
  measure_supply (gate, &frame);
  GST_LOG_OBJECT (gate->pad,
      "%" GST_TIME_FORMAT ": %zu bytes at quantiser %d: %s",
      GST_TIME_ARGS (frame.time), frame.headers.bytes, frame.headers.quantiser,
      reason ? reason : "quiet");
  if (reason && gate->wanted < frame.time)
    GST_DEBUG_OBJECT (gate->pad, "opening at %" GST_TIME_FORMAT " for %s",
        GST_TIME_ARGS (frame.time), reason);
  if (reason)
    want (gate, gate->supply.end + SETTLING_TIME);
  gate->supply.active = frame.time <= gate->wanted;
  ask (gate, &gate->supply);

  srcirls_backlog_add (&gate->backlog, &frame);
  if (flow == GST_FLOW_OK)
    flow = must_shed_group (gate) ? shed_group (gate, &frame.headers)
                                  : push_needed (gate, FALSE);
  srcirls_backlog_keep (&gate->backlog);
  return flow;
}
