#include "input/packets.h"

#include <libavutil/opt.h>
#include <sys/stat.h>

#include "base/error.h"

#define SECOND ((gint64) GST_SECOND)
#define MILLISECOND ((gint64) GST_MSECOND)

#define USUAL_RATE ((AVRational){ 25, 1 })
#define PHOTO_DURATION SECOND

/* Sound encoders put up to this much silence before the start. Some containers
 * hide it and some cannot, so it never counts. */
#define SOUND_PADDING (150 * MILLISECOND)

/* Where two recordings are joined, the timestamps jump. A smaller step back is
 * the order of decoding, and a smaller step on is a pause. */
#define SEAM_BACK SECOND
#define SEAM_ON (10 * SECOND)

/* How far apart in a file the packets of one moment may lie. */
#define INTERLEAVING (2 * SECOND)

/* By which a whole file may fall short of the length that it states. */
#define LENGTH_TOLERANCE SECOND

/* No recording's clock goes further, and sums of such times do not overflow. */
#define LONGEST_TIME (G_MAXINT64 / 4)

/* Turns one track's timestamps into the player's. */
typedef struct {
  gint64 shift;
  gint64 expected; /* the next packet's time, or AV_NOPTS_VALUE */
  guint n_seams;
} Clock;

struct _SrcirlsPackets {
  SrcirlsContainer *container;
  AVStream *track;
  AVPacket *packet;
  gboolean is_held; /* the packet is still to be returned */
  gint status;      /* of the latest read */

  gint64 first_picture, duration;
  gint64 first_shown; /* frames before it lack their references */
  Clock video_clock, track_clock;
  gint64 reached;       /* the end of the latest packet of any track */
  gint64 last_position; /* of any packet, in bytes */
};

static gint64
to_nanoseconds (gint64 time, AVRational base)
{
  return time == AV_NOPTS_VALUE
      ? time
      : av_clip64 (av_rescale_q (time, base, SRCIRLS_PACKET_TIME_BASE),
            -LONGEST_TIME, LONGEST_TIME);
}

static gint64
time_of (const AVPacket *packet)
{
  return packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
}

/* Such a file can be joined with cat, and has no index. */
static gboolean
may_have_seams (const SrcirlsContainer *container)
{
  return container->is_bare ||
      container->format->iformat->flags & AVFMT_TS_DISCONT;
}

/* Where the picture and the sound start and end. */
static void
measure (SrcirlsPackets *self)
{
  const AVFormatContext *format = self->container->format;
  const AVStream *video = self->container->video;
  gint64 picture =
      self->container->is_bare || video->start_time == AV_NOPTS_VALUE
      ? 0
      : to_nanoseconds (video->start_time, video->time_base);
  gint64 origin = picture, end = AV_NOPTS_VALUE;

  for (guint i = 0; i < format->nb_streams; i++) {
    const AVStream *track = format->streams[i];
    gint64 start = to_nanoseconds (track->start_time, track->time_base);

    if (track->codecpar->codec_type == AVMEDIA_TYPE_AUDIO &&
        start != AV_NOPTS_VALUE && start < picture - SOUND_PADDING)
      origin = MIN (origin, start);
  }
  if (video->duration > 0 && video->nb_frames > 0)
    end = picture + to_nanoseconds (video->duration, video->time_base);
  else if (format->duration > 0)
    end = to_nanoseconds (format->duration, AV_TIME_BASE_Q);
  /* Most containers count their length from a timestamp of 0. */
  if (end > origin && !may_have_seams (self->container))
    end -= origin;

  self->duration =
      format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE ||
          self->container->is_bare
      ? 0
      : MAX (end, 0);
  self->first_picture = picture - origin;
  self->video_clock = (Clock){ -origin, self->first_picture, 0 };
  self->track_clock = (Clock){ -origin, AV_NOPTS_VALUE, 0 };
}

/* Containers round times, Matroska to milliseconds. This undoes that. */
static gint64
align_with_frames (const SrcirlsPackets *self, gint64 time, gint64 first)
{
  AVRational interval = av_inv_q (self->container->rate);

  if (time == AV_NOPTS_VALUE || interval.den == 0)
    return time;

  gint64 exact = first +
      to_nanoseconds (
          av_rescale_q (time - first, SRCIRLS_PACKET_TIME_BASE, interval),
          interval);

  return ABS (exact - time) <= MILLISECOND ? exact : time;
}

static void
shift_packet (AVPacket *packet, gint64 shift)
{
  if (packet->pts != AV_NOPTS_VALUE)
    packet->pts += shift;
  if (packet->dts != AV_NOPTS_VALUE)
    packet->dts += shift;
}

/* Other tracks take over the video's shift once both have passed a seam. */
static void
follow_clock (SrcirlsPackets *self, Clock *clock)
{
  AVPacket *packet = self->packet;
  gint64 stamp = packet->dts != AV_NOPTS_VALUE ? packet->dts : packet->pts;

  if (stamp == AV_NOPTS_VALUE) {
    packet->dts = MAX (clock->expected, 0);
    clock->expected = packet->dts + packet->duration;
    return;
  }
  if (may_have_seams (self->container) && clock->expected != AV_NOPTS_VALUE &&
      (stamp + clock->shift < clock->expected - SEAM_BACK ||
          stamp + clock->shift >
              clock->expected + SEAM_ON + 2 * packet->duration)) {
    clock->shift = clock->expected - stamp;
    clock->n_seams++;
  }
  if (clock->n_seams == self->video_clock.n_seams)
    clock->shift = self->video_clock.shift;
  clock->expected = stamp + clock->shift + packet->duration;
  shift_packet (packet, clock->shift);
}

static void
time_frame (SrcirlsPackets *self, Clock *clock)
{
  const SrcirlsContainer *container = self->container;
  AVPacket *packet = self->packet;
  gint64 interval = to_nanoseconds (
      1, av_inv_q (container->rate.num > 0 ? container->rate : USUAL_RATE));

  if (container->is_photo)
    packet->duration = PHOTO_DURATION;
  else if (packet->duration <= 0 ||
      ABS (packet->duration - interval) <= MILLISECOND)
    packet->duration = interval;
  follow_clock (self, clock);
  if (packet->pts == AV_NOPTS_VALUE &&
      container->video->codecpar->video_delay == 0)
    packet->pts = packet->dts;
  packet->pts = align_with_frames (self, packet->pts, self->first_picture);
  packet->dts = align_with_frames (self, packet->dts, self->first_picture);
  if (packet->pts != AV_NOPTS_VALUE && packet->pts < self->first_shown)
    packet->flags |= AV_PKT_FLAG_DISCARD;
}

/* Reads a packet of any track, in nanoseconds of the file's own time. */
static gboolean
read_untimed (SrcirlsPackets *self)
{
  AVFormatContext *format = self->container->format;
  AVPacket *packet = self->packet;

  av_packet_unref (packet);
  do
    self->status = av_read_frame (format, packet);
  while (self->status == AVERROR (EAGAIN));
  if (self->status < 0)
    return FALSE;

  AVRational base = format->streams[packet->stream_index]->time_base;

  if (self->container->is_bare)
    packet->pts = packet->dts = AV_NOPTS_VALUE;
  packet->pts = to_nanoseconds (packet->pts, base);
  packet->dts = to_nanoseconds (packet->dts, base);
  packet->duration = to_nanoseconds (MAX (packet->duration, 0), base);
  self->last_position = MAX (self->last_position, packet->pos);
  return TRUE;
}

static gboolean
is_of (const SrcirlsPackets *self, const AVStream *track)
{
  return self->packet->stream_index == track->index;
}

static gboolean
read_timed (SrcirlsPackets *self)
{
  if (!read_untimed (self))
    return FALSE;
  if (is_of (self, self->container->video))
    time_frame (self, &self->video_clock);
  else if (!is_of (self, self->track))
    shift_packet (self->packet, self->video_clock.shift);
  else if (srcirls_track_is_video (self->track))
    time_frame (self, &self->track_clock);
  else
    follow_clock (self, &self->track_clock);
  self->reached =
      MAX (self->reached, time_of (self->packet) + self->packet->duration);
  return TRUE;
}

static gboolean
is_key_frame (const SrcirlsPackets *self)
{
  return is_of (self, self->container->video) &&
      self->packet->flags & AV_PKT_FLAG_KEY;
}

static gboolean
read_key_frame (SrcirlsPackets *self)
{
  while (read_timed (self))
    if (is_key_frame (self))
      return TRUE;
  return FALSE;
}

static SrcirlsPackets *
open_at_beginning (const SrcirlsAddress *address, gint track, GError **error)
{
  g_autoptr (SrcirlsPackets) self = g_new0 (SrcirlsPackets, 1);
  SrcirlsContainer *container = srcirls_container_open (address, error);

  if (!(self->container = container))
    return NULL;
  if (track >= (gint) container->format->nb_streams) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED, "it has changed");
    return NULL;
  }
  self->track =
      track < 0 ? container->video : container->format->streams[track];
  self->packet = av_packet_alloc ();
  /* A missing time can be worked out only where B-frames are simple. */
  if (!container->is_bare &&
      container->video->codecpar->codec_id != AV_CODEC_ID_H264 &&
      container->video->codecpar->codec_id != AV_CODEC_ID_HEVC)
    container->format->flags |= AVFMT_FLAG_GENPTS;
  measure (self);
  return g_steal_pointer (&self);
}

/* Seeking */

/* An index may list a frame by when it is decoded, which is too early. */
static gboolean
seek_by_index (SrcirlsPackets *self, gint64 start)
{
  const AVStream *video = self->container->video;

  for (gint64 margin = 0; margin < start; margin = 2 * margin + SECOND / 4) {
    gint64 target = av_rescale_q (start - margin - self->video_clock.shift,
        SRCIRLS_PACKET_TIME_BASE, video->time_base);

    if (av_seek_frame (self->container->format, video->index, target,
            AVSEEK_FLAG_BACKWARD) >= 0 &&
        read_key_frame (self) && time_of (self->packet) <= start)
      return TRUE;
  }
  return FALSE;
}

typedef struct {
  gint64 position, time, dts;
} KeyFrame;

/* A time can be found across seams only by reading from the start. That is
 * done once for all the jobs that share a file, and kept for the latest files.
 */
typedef struct {
  GMutex lock;
  gint64 file[4]; /* its device, inode, size and time */
  GArray *keys;   /* KeyFrame */
} KeyList;

static KeyList key_lists[61];

static void
list_key_frames (const SrcirlsAddress *address, GArray *keys)
{
  g_autoptr (SrcirlsPackets) all =
      open_at_beginning (address, SRCIRLS_MAIN_TRACK, NULL);

  while (all && read_key_frame (all))
    if (all->packet->pos >= 0)
      g_array_append_vals (keys,
          &(KeyFrame){ all->packet->pos, time_of (all->packet),
              all->video_clock.expected - all->packet->duration },
          1);
}

/* Finds the last @key at or before @start. A demuxer needs a while to regain
 * its clock, so reading is to begin at the earlier byte @from, if that is set.
 */
static gboolean
find_key_frame (const SrcirlsAddress *address, const SrcirlsFile *file,
    gint64 start, KeyFrame *key, gint64 *from)
{
  struct stat status;

  if (fstat (file->fd, &status) != 0)
    return FALSE;

  gint64 id[] = { (gint64) status.st_dev, (gint64) status.st_ino,
    status.st_size, status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec };
  KeyList *list = &key_lists[status.st_ino % G_N_ELEMENTS (key_lists)];
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&list->lock);

  if (memcmp (list->file, id, sizeof id) != 0) {
    memcpy (list->file, id, sizeof id);
    g_clear_pointer (&list->keys, g_array_unref);
    list->keys = g_array_new (FALSE, FALSE, sizeof (KeyFrame));
    list_key_frames (address, list->keys);
  }

  const KeyFrame *keys = (gpointer) list->keys->data;
  guint count = 0;

  while (count < list->keys->len && keys[count].time <= start)
    count++;
  if (count < 2)
    return FALSE;
  *key = keys[count - 1];
  for (guint i = 1; keys[i].time < key->time - INTERLEAVING; i++)
    *from = keys[i].position;
  return TRUE;
}

static gboolean
seek_by_reading (
    SrcirlsPackets *self, const SrcirlsAddress *address, gint64 start)
{
  const AVPacket *packet = self->packet;
  gint64 from = 0;
  KeyFrame key;

  if (!find_key_frame (address, self->container->file, start, &key, &from) ||
      (from > 0 && !srcirls_container_jump (self->container, from)))
    return FALSE;
  while (read_untimed (self))
    if (is_key_frame (self) && packet->pos >= key.position)
      break;
  if (self->status < 0 || packet->pos != key.position)
    return FALSE;

  gint64 stamp = packet->dts != AV_NOPTS_VALUE ? packet->dts : packet->pts;

  if (stamp != AV_NOPTS_VALUE)
    self->track_clock.shift = self->video_clock.shift = key.dts - stamp;
  self->video_clock.expected = key.dts;
  time_frame (self, &self->video_clock);
  return TRUE;
}

/* Each frame of a GIF is painted over all that came before. */
gboolean
srcirls_packets_can_seek (SrcirlsPackets *self)
{
  return self->container->file &&
      self->container->video->codecpar->codec_id != AV_CODEC_ID_GIF;
}

SrcirlsPackets *
srcirls_packets_open (const SrcirlsAddress *address, gint track,
    GstClockTime start, GError **error)
{
  g_autoptr (SrcirlsPackets) self = open_at_beginning (address, track, error);

  if (!self)
    return NULL;

  gboolean is_main = self->track == self->container->video;
  gint64 target =
      (gint64) MIN (start, LONGEST_TIME) - (is_main ? 0 : INTERLEAVING);

  if (target <= self->first_picture || !srcirls_packets_can_seek (self))
    return g_steal_pointer (&self);
  if (may_have_seams (self->container)
          ? !seek_by_reading (self, address, target)
          : !seek_by_index (self, target))
    return open_at_beginning (address, track, error);
  self->is_held = is_main;
  self->first_shown = MAX (time_of (self->packet), 0);
  return g_steal_pointer (&self);
}

void
srcirls_packets_free (SrcirlsPackets *self)
{
  av_packet_free (&self->packet);
  g_clear_pointer (&self->container, srcirls_container_free);
  g_free (self);
}

const SrcirlsContainer *
srcirls_packets_get_container (SrcirlsPackets *self)
{
  return self->container;
}

const AVStream *
srcirls_packets_get_track (SrcirlsPackets *self)
{
  return self->track;
}

GstClockTime
srcirls_packets_get_first_picture (SrcirlsPackets *self)
{
  return self->first_picture;
}

GstClockTime
srcirls_packets_get_duration (SrcirlsPackets *self)
{
  if (self->container->is_photo)
    return PHOTO_DURATION;
  return self->duration > 0 ? (GstClockTime) self->duration
                            : GST_CLOCK_TIME_NONE;
}

const AVPacket *
srcirls_packets_read (SrcirlsPackets *self, GError **error)
{
  if (self->is_held) {
    self->is_held = FALSE;
    return self->packet;
  }
  if (self->container->is_photo && self->reached > 0)
    return NULL;
  while (read_timed (self))
    if (is_of (self, self->track) && self->packet->size > 0)
      return self->packet;

  gint failure = self->container->format->pb->error;

  if (failure < 0)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED, "%s",
        g_strerror (AVUNERROR (failure)));
  return NULL;
}

/* A transport stream states no length, but its packets have one size. */
static gboolean
ends_inside_packet (const SrcirlsPackets *self)
{
  gint64 size = self->container->size, packet_size = 0;

  av_opt_get_int (self->container->format, "ts_packetsize",
      AV_OPT_SEARCH_CHILDREN, &packet_size);
  return packet_size > 0 && size % packet_size != 0 &&
      (size - self->last_position) % packet_size != 0;
}

/* libavformat takes most files that were cut off for complete ones. */
gchar *
srcirls_packets_describe_cut (SrcirlsPackets *self)
{
  gdouble reached = (gdouble) self->reached / GST_SECOND;

  /* Its reader may have stopped early. */
  if (self->status >= 0)
    return NULL;
  if (ends_inside_packet (self))
    return g_strdup ("it ends inside a packet; the file may be cut off");
  if (!may_have_seams (self->container) &&
      self->reached + LENGTH_TOLERANCE < self->duration)
    return g_strdup_printf (
        "it ends after %.1f of %.1f seconds; the file may be cut off", reached,
        (gdouble) self->duration / GST_SECOND);
  if (self->status < 0 && self->status != AVERROR_EOF)
    return g_strdup_printf (
        "it is damaged after %.1f seconds; the file may be cut off", reached);
  return NULL;
}
