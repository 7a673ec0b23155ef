#include "service/recording/reel.h"

#include "service/recording/mp4.h"
#include "stream/events.h"

/* A clip starts at the last key frame that is this long before the face came.
 */
#define BEFORE (2 * GST_SECOND)
#define AFTER (8 * GST_SECOND)

/* Someone who comes later than this before a clip's end gets their own. */
#define LEAST_AFTER (3 * GST_SECOND)

/* How late the news of a face may come, and still find its video. */
#define MAX_LATENESS (4 * GST_SECOND)

#define MAX_BYTES (16 << 20)

/* Reference-counted, since a connection that hangs outlives the camera. */
struct _WatchReel {
  gboolean is_file; /* it is read faster than it plays, so age says nothing */
  GstPad *decoded;
  const gchar *camera;
  const WatchRecording *recording;

  GMutex lock;
  GstSegment segment;
  GstCaps *caps; /* NULL unless clips can be cut */
  GstBuffer *headers;
  GQueue
      groups; /* a GPtrArray of frames for each key frame, the oldest first */
  gsize n_bytes;
  GstClockTime latest;
  GArray *wanted; /* the times at which someone came, the earliest first */
};

static GstClockTime
start_of (const GPtrArray *group)
{
  return GST_BUFFER_PTS (group->pdata[0]);
}

static void
drop_group (WatchReel *self)
{
  g_autoptr (GPtrArray) group = g_queue_pop_head (&self->groups);

  for (guint i = 0; i < group->len; i++)
    self->n_bytes -= gst_buffer_get_size (group->pdata[i]);
}

static void
drop_all (WatchReel *self)
{
  while (self->groups.length > 0)
    drop_group (self);
  gst_clear_caps (&self->caps);
  gst_clear_buffer (&self->headers);
}

static gboolean
is_oldest_needless (WatchReel *self)
{
  const GPtrArray *next = g_queue_peek_nth (&self->groups, 1);

  return self->n_bytes > MAX_BYTES ||
      (next && !self->is_file && self->wanted->len == 0 &&
          start_of (next) + BEFORE + MAX_LATENESS < self->latest);
}

/* A copy, since a device has few buffers to lend. */
static void
add_frame (WatchReel *self, GstBuffer *buffer)
{
  gboolean is_key =
      !GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_DELTA_UNIT);
  GstClockTime time = srcirls_stream_time (&self->segment, buffer);

  if (!self->caps || (!is_key && self->groups.length == 0))
    return;

  GstBuffer *frame = gst_buffer_copy_deep (buffer);

  GST_BUFFER_PTS (frame) = GST_CLOCK_TIME_IS_VALID (time) ? time : self->latest;
  self->latest = MAX (self->latest, GST_BUFFER_PTS (frame));
  if (!self->headers)
    self->headers = gst_buffer_ref (frame);
  if (is_key)
    g_queue_push_tail (&self->groups,
        g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref));
  g_ptr_array_add (g_queue_peek_tail (&self->groups), frame);
  self->n_bytes += gst_buffer_get_size (frame);
  while (is_oldest_needless (self))
    drop_group (self);
}

/* The parameter sets are in the caps, or else in the first key frame. A change
 * of anything else, such as the frame rate, leaves the frames usable. */
static void
take_caps (WatchReel *self, GstCaps *caps)
{
  static const gchar *const essentials[] = { "width", "height", "codec_data" };
  const GstStructure *format = gst_caps_get_structure (caps, 0);
  gboolean is_same = self->caps != NULL;

  for (gsize i = 0; is_same && i < G_N_ELEMENTS (essentials); i++) {
    const GValue *old = gst_structure_get_value (
        gst_caps_get_structure (self->caps, 0), essentials[i]);
    const GValue *new = gst_structure_get_value (format, essentials[i]);

    is_same = old && new ? gst_value_compare (old, new) == GST_VALUE_EQUAL
                         : old == new;
  }
  if (is_same)
    return;
  drop_all (self);
  if (!watch_mp4_accepts (caps))
    return;
  self->caps = gst_caps_ref (caps);
  gst_structure_get (
      format, "codec_data", GST_TYPE_BUFFER, &self->headers, NULL);
}

static GstPadProbeReturn
tap (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  WatchReel *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GstCaps *caps;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    add_frame (self, info->data);
  } else if (GST_EVENT_TYPE (info->data) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (info->data, &self->segment);
  } else if (GST_EVENT_TYPE (info->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (info->data, &caps);
    take_caps (self, caps);
  }
  return GST_PAD_PROBE_OK;
}

static void
reel_clear (gpointer data)
{
  WatchReel *self = data;

  drop_all (self);
  g_array_unref (self->wanted);
  g_mutex_clear (&self->lock);
}

static void
reel_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, reel_clear);
}

static void
tap_if_gate (GstBin *input, GstElement *element, gpointer self)
{
  GstElementFactory *factory = gst_element_get_factory (element);

  if (factory && g_str_equal (GST_OBJECT_NAME (factory), "srcirlsgate"))
    gst_pad_add_probe (element->sinkpads->data,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, tap,
        g_atomic_rc_box_acquire (self), reel_unref);
}

static void
release_handler (gpointer self, GClosure *closure)
{
  reel_unref (self);
}

WatchReel *
watch_reel_new (GstBin *input, GstPad *decoded, gboolean is_file,
    const gchar *camera, const WatchRecording *recording)
{
  WatchReel *self = g_atomic_rc_box_new0 (WatchReel);

  self->is_file = is_file;
  self->decoded = decoded;
  self->camera = camera;
  self->recording = recording;
  self->wanted = g_array_new (FALSE, FALSE, sizeof (GstClockTime));
  g_mutex_init (&self->lock);
  /* A file has its gate already, and a stream gets one later. */
  for (GList *link = GST_BIN_CHILDREN (input); link; link = link->next)
    tap_if_gate (input, link->data, self);
  g_signal_connect_data (input, "element-added", G_CALLBACK (tap_if_gate),
      g_atomic_rc_box_acquire (self), release_handler, 0);
  return self;
}

void
watch_reel_want (WatchReel *self, GstClockTime time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const GArray *wanted = self->wanted;

  if (GST_CLOCK_TIME_IS_VALID (time) &&
      (wanted->len == 0 ||
          time + LEAST_AFTER >
              g_array_index (wanted, GstClockTime, wanted->len - 1) + AFTER))
    g_array_append_val (self->wanted, time);
}

/* References to the frames around @time. Sets the time of the last one shown.
 */
static GPtrArray *
collect (const WatchReel *self, GstClockTime time, GstClockTime *end)
{
  GPtrArray *frames =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref);

  for (GList *link = self->groups.head; link; link = link->next) {
    const GPtrArray *group = link->data;

    if (link->next && start_of (link->next->data) + BEFORE <= time)
      continue;
    for (guint i = 0; i < group->len; i++) {
      if (GST_BUFFER_PTS (group->pdata[i]) > time + AFTER)
        return frames;
      *end = MAX (*end, GST_BUFFER_PTS (group->pdata[i]));
      g_ptr_array_add (frames, gst_buffer_ref (group->pdata[i]));
    }
  }
  return frames;
}

/* Returns whether a clip was due. One that nears the reel's limit is cut short,
 * before it loses its beginning. */
static gboolean
cut_next (WatchReel *self, gboolean has_ended)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->wanted->len == 0)
    return FALSE;

  GstClockTime time = g_array_index (self->wanted, GstClockTime, 0), end = 0;

  if (!has_ended && self->latest <= time + AFTER &&
      (self->is_file || self->n_bytes < MAX_BYTES / 8 * 7))
    return FALSE;
  g_array_remove_index (self->wanted, 0);

  g_autoptr (GPtrArray) frames = collect (self, time, &end);

  if (frames->len == 0)
    return TRUE;

  g_autoptr (GstCaps) caps = gst_caps_ref (self->caps);
  g_autoptr (GstBuffer) headers = gst_buffer_ref (self->headers);

  g_clear_pointer (&locker, g_mutex_locker_free);

  g_autoptr (GstCaps) raw = gst_pad_get_current_caps (self->decoded);
  GstVideoInfo info;
  g_autoptr (GBytes) mp4 = raw && gst_video_info_from_caps (&info, raw)
      ? watch_mp4_write (caps, &info, headers, frames)
      : NULL;

  if (mp4)
    self->recording->on_clip (
        self->camera, start_of (frames), end, mp4, self->recording->data);
  return TRUE;
}

void
watch_reel_cut_due (WatchReel *self)
{
  while (cut_next (self, FALSE))
    continue;
}

void
watch_reel_free (WatchReel *self)
{
  while (cut_next (self, TRUE))
    continue;
  reel_unref (self);
}
