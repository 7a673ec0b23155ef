#include "input/container.h"

#include <gio/gio.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/parseutils.h>
#include <math.h>
#include <unistd.h>

#include "base/error.h"

#define BUFFER_SIZE 65536

/* A JPEG photo may be followed by a preview, a gain map and a depth map. */
#define MOST_PICTURES_IN_PHOTO 4

/* The formats that do nothing but name other files. */
#define PLAYLISTS "hls,dash,concat,sdp,imf"

/* The formats whose header says all that we need to know of a track. */
#define SELF_DESCRIBING "mov,matroska"

static gint
read_bytes (gpointer data, guint8 *buffer, gint size)
{
  SrcirlsContainer *self = data;
  gssize count = self->file
      ? pread (self->file->fd, buffer, size, self->position)
      : srcirls_web_file_read (self->web_file, self->position, buffer, size);

  if (count <= 0)
    return count < 0 ? AVERROR (EIO) : AVERROR_EOF;
  /* Demuxers then read in the file's order. */
  if (self->web_file && !srcirls_web_file_can_seek (self->web_file))
    self->io->seekable = 0;
  self->position += count;
  return (gint) count;
}

/* libavformat turns a relative seek into an absolute one. */
static gint64
seek_bytes (gpointer data, gint64 offset, gint whence)
{
  SrcirlsContainer *self = data;

  if (whence == AVSEEK_SIZE)
    return self->size;
  return whence == SEEK_SET ? self->position = offset : AVERROR (EINVAL);
}

static gint
refuse_to_open (AVFormatContext *format, AVIOContext **io, const gchar *url,
    gint flags, AVDictionary **options)
{
  return AVERROR (EPERM);
}

static gboolean
is_one_of (const SrcirlsContainer *self, const gchar *names)
{
  return av_match_list (self->format->iformat->name, names, ',') > 0;
}

static gboolean
is_pictures (const SrcirlsContainer *self)
{
  return g_str_has_suffix (self->format->iformat->name, "_pipe");
}

static gboolean
refuse_stream (const gchar *cause, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, cause);
  return FALSE;
}

static gboolean
open_bytes (
    SrcirlsContainer *self, const SrcirlsAddress *address, GError **error)
{
  g_autofree gchar *path = g_filename_from_uri (address->uri, NULL, NULL);

  if (path ? !(self->file = srcirls_file_open (path, error))
           : !(self->web_file = srcirls_web_file_new (address, error)))
    return FALSE;
  self->size = path ? (gint64) self->file->size
                    : srcirls_web_file_get_size (self->web_file);
  self->io = avio_alloc_context (av_malloc (BUFFER_SIZE), BUFFER_SIZE, FALSE,
      self, read_bytes, NULL, seek_bytes);
  return self->size >= 0 || refuse_stream ("it has no end", error);
}

static gboolean
read_header (SrcirlsContainer *self, GError **error)
{
  const AVInputFormat *kind = NULL;

  /* A playlist is recognised only under such a name. The real name would make
   * a video of any text that is called .txt. */
  if (av_probe_input_buffer2 (self->io, &kind, "a.m3u8", NULL, 0, 0) < 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s",
        self->size > 0 ? "it is no kind of video that is known"
                       : "it is empty");
  if (av_match_name (kind->name, PLAYLISTS))
    return refuse_stream (SRCIRLS_NO_PLAYLIST_FILE, error);
  /* Some cameras state a huge size for their Motion JPEG. */
  if (self->web_file && av_match_name (kind->name, "mpjpeg"))
    return refuse_stream ("it has no end", error);

  self->format = avformat_alloc_context ();
  self->format->pb = self->io;
  /* A demuxer opens other files by one of these two ways. */
  self->format->io_open = refuse_to_open;
  self->format->protocol_whitelist = av_strdup ("none");
  return avformat_open_input (&self->format, "", kind, NULL) >= 0 ||
      srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
          "its header or index is damaged or missing (%s)", kind->long_name);
}

/* Several pictures in a row are Motion JPEG or the like. */
static gboolean
has_few_pictures (SrcirlsContainer *self)
{
  AVPacket *packet = av_packet_alloc ();
  guint count = 0;

  for (; count <= MOST_PICTURES_IN_PHOTO &&
       av_read_frame (self->format, packet) >= 0;
       count++)
    av_packet_unref (packet);
  av_packet_free (&packet);
  srcirls_container_jump (self, 0);
  return count <= MOST_PICTURES_IN_PHOTO;
}

static gint64
count_pixels (const AVStream *track)
{
  return (gint64) track->codecpar->width * track->codecpar->height;
}

static AVRational
find_rate (const SrcirlsContainer *self)
{
  AVRational rate = av_guess_frame_rate (self->format, self->video, NULL);
  AVRational mean = self->video->avg_frame_rate;

  /* The guess may count fields, or the finest step of a rate that varies. */
  if (!self->is_bare && mean.num > 0 &&
      (rate.num <= 0 || av_q2d (rate) > 1.5 * av_q2d (mean)))
    rate = mean;
  if (rate.num <= 0 || rate.den <= 0)
    return (AVRational){ 0, 1 };

  /* Matroska can only come near to a rate such as 60000/1001. */
  gdouble whole = round (av_q2d (rate) * 1.001);

  return whole < 1000 && fabs (av_q2d (rate) * 1.001 - whole) < 1e-4
      ? (AVRational){ (gint) whole * 1000, 1001 }
      : rate;
}

static gboolean
find_video (SrcirlsContainer *self, GError **error)
{
  AVFormatContext *format = self->format;

  /* Or it would decode the first frames, only to describe them. */
  if (is_one_of (self, SELF_DESCRIBING) || is_pictures (self))
    format->codec_whitelist = av_strdup ("none");
  /* The demuxers of bare streams share this option, but not a flag. */
  self->is_bare = is_pictures (self) ||
      av_opt_find (format, "raw_packet_size", NULL, 0, AV_OPT_SEARCH_CHILDREN);
  self->is_photo = is_pictures (self) && has_few_pictures (self);
  avformat_find_stream_info (format, NULL);

  for (guint i = 0; i < format->nb_streams; i++)
    if (srcirls_track_is_video (format->streams[i]) &&
        (!self->video ||
            count_pixels (format->streams[i]) > count_pixels (self->video)))
      self->video = format->streams[i];
  if (!self->video)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "it holds no video");
  self->rate = find_rate (self);
  return TRUE;
}

static SrcirlsContainer *
open_header (const SrcirlsAddress *address, GError **error)
{
  g_autoptr (SrcirlsContainer) self = g_new0 (SrcirlsContainer, 1);

  return open_bytes (self, address, error) && read_header (self, error)
      ? g_steal_pointer (&self)
      : NULL;
}

/* Without decoding, libavformat does not learn when Matroska's picture starts.
 */
static void
find_first_picture (SrcirlsContainer *self, const SrcirlsAddress *address)
{
  g_autoptr (SrcirlsContainer) again = open_header (address, NULL);
  AVPacket *packet = av_packet_alloc ();

  for (gboolean found = FALSE;
       again && !found && av_read_frame (again->format, packet) >= 0;
       av_packet_unref (packet))
    if ((found = packet->stream_index == self->video->index))
      self->video->start_time = packet->pts;
  av_packet_free (&packet);
}

SrcirlsContainer *
srcirls_container_open (const SrcirlsAddress *address, GError **error)
{
  static gsize silenced;

  /* It would print. gst-libav still passes its messages to GST_DEBUG. */
  if (g_once_init_enter (&silenced)) {
    av_log_set_level (AV_LOG_QUIET);
    g_once_init_leave (&silenced, TRUE);
  }

  g_autoptr (SrcirlsContainer) self = open_header (address, error);

  if (!self || !find_video (self, error))
    return NULL;
  if (is_one_of (self, "matroska"))
    find_first_picture (self, address);
  return g_steal_pointer (&self);
}

SrcirlsContainer *
srcirls_container_try (const gchar *path)
{
  g_auto (SrcirlsAddress) address = { 0 };

  return !srcirls_location_is_stream (path) &&
          srcirls_address_init (&address, path, NULL)
      ? srcirls_container_open (&address, NULL)
      : NULL;
}

void
srcirls_container_free (SrcirlsContainer *self)
{
  avformat_close_input (&self->format);
  if (self->io)
    av_freep (&self->io->buffer);
  avio_context_free (&self->io);
  g_clear_pointer (&self->file, srcirls_file_close);
  g_clear_pointer (&self->web_file, srcirls_web_file_free);
  g_free (self);
}

gboolean
srcirls_container_holds_video (const gchar *path)
{
  g_autoptr (SrcirlsContainer) self = srcirls_container_try (path);

  return self && !is_pictures (self) && !is_one_of (self, "gif,apng") &&
      count_pixels (self->video) > 0 && self->video->nb_frames != 1;
}

gboolean
srcirls_track_is_video (const AVStream *track)
{
  return track->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
      !(track->disposition & AV_DISPOSITION_ATTACHED_PIC);
}

const gint32 *
srcirls_track_get_matrix (const AVStream *track)
{
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 16, 100)
  const AVPacketSideData *found =
      av_packet_side_data_get (track->codecpar->coded_side_data,
          track->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);

  return found ? (gconstpointer) found->data : NULL;
#else
  return (gconstpointer) av_stream_get_side_data (
      track, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

gboolean
srcirls_container_jump (SrcirlsContainer *self, gint64 position)
{
  avformat_flush (self->format);
  return avio_seek (self->io, position, SEEK_SET) >= 0;
}

static const gchar *
find_tag (const AVDictionary *tags, const gchar *name)
{
  const AVDictionaryEntry *tag = av_dict_get (tags, name, NULL, 0);

  return tag ? tag->value : NULL;
}

const gchar *
srcirls_container_get_timecode (const SrcirlsContainer *self, guint *rate)
{
  const gchar *timecode = find_tag (self->video->metadata, "timecode");

  for (guint i = 0; i < self->format->nb_streams; i++) {
    const AVStream *track = self->format->streams[i];

    if (track->codecpar->codec_type != AVMEDIA_TYPE_DATA ||
        !find_tag (track->metadata, "timecode"))
      continue;
    if (track->codecpar->codec_tag == MKTAG ('t', 'm', 'c', 'd') &&
        track->avg_frame_rate.den > 0)
      *rate = (guint) lround (av_q2d (track->avg_frame_rate));
    return find_tag (track->metadata, "timecode");
  }
  return timecode ? timecode : find_tag (self->format->metadata, "timecode");
}

gint64
srcirls_container_get_date (const SrcirlsContainer *self)
{
  /* An export from an iPhone keeps the first, and renews the second. */
  static const gchar *const names[] = { "com.apple.quicktime.creationdate",
    "creation_time" };
  gint64 microseconds;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    const gchar *text = find_tag (self->format->metadata, names[i]);

    if (text && av_parse_time (&microseconds, text, FALSE) >= 0)
      return microseconds / G_USEC_PER_SEC;
  }
  return 0;
}
