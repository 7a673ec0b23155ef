#include "base/unaligned.h"

#include "input/demuxers.h"

#include <string.h>

#include "base/file.h"

#define TS_SYNC 0x47
#define TS_PACKET 188
#define TS_LONGEST_PACKET 208
#define TS_PIDS 8192
#define TS_HAS_PAYLOAD 0x10
#define TS_COUNTER 0x0f

static const gchar *
factory_name (GstElement *element)
{
  GstElementFactory *factory = gst_element_get_factory (element);

  return factory ? GST_OBJECT_NAME (factory) : "";
}

SrcirlsContainer
srcirls_demuxer_get_container (GstElement *element)
{
  static const struct {
    const gchar *factory;
    SrcirlsContainer container;
  } known[] = {
    { "qtdemux", SRCIRLS_CONTAINER_MP4 },
    { "matroskademux", SRCIRLS_CONTAINER_MATROSKA },
    { "mpegpsdemux", SRCIRLS_CONTAINER_MPEG },
    { "tsdemux", SRCIRLS_CONTAINER_MPEG },
    { "multipartdemux", SRCIRLS_CONTAINER_MULTIPART },
    { "avdemux_gif", SRCIRLS_CONTAINER_GIF },
  };
  const gchar *class =
      gst_element_get_metadata (element, GST_ELEMENT_METADATA_KLASS);

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (factory_name (element), known[i].factory))
      return known[i].container;
  return class && strstr (class, "Demux") && !GST_IS_BIN (element)
      ? SRCIRLS_CONTAINER_OTHER
      : SRCIRLS_CONTAINER_NONE;
}

/* Follows the packets of a transport stream across buffers. */
typedef struct {
  guint64 next_offset;
  gboolean in_step;
  guint position; /* in the packet, from its sync byte */
  guint packet_size;
  guint pid;
  guint8 counters[TS_PIDS];
} Packets;

/* The size of the packets of which two begin at @data, or 0. */
static guint
find_packet_size (const guint8 *data, gsize size)
{
  /* Plain, with a camcorder's timestamp, and with two kinds of checksum. */
  static const gsize sizes[] = { TS_PACKET, 192, 204, TS_LONGEST_PACKET };

  for (gsize i = 0; data[0] == TS_SYNC && i < G_N_ELEMENTS (sizes); i++)
    if (2 * sizes[i] < size && data[sizes[i]] == TS_SYNC &&
        data[2 * sizes[i]] == TS_SYNC)
      return sizes[i];
  return 0;
}

static void
renumber (Packets *packets, guint8 *data, gsize size)
{
  for (gsize i = 0; i < size;) {
    gsize step = 1;

    if (packets->position == 0 && !(packets->in_step && data[i] == TS_SYNC)) {
      packets->packet_size = find_packet_size (data + i, size - i);
      packets->in_step = packets->packet_size > 0;
    }
    if (packets->position == 1)
      packets->pid = (data[i] << 8) % TS_PIDS;
    else if (packets->position == 2)
      packets->pid |= data[i];
    else if (packets->position == 3 && data[i] & TS_HAS_PAYLOAD)
      data[i] = (data[i] & ~TS_COUNTER) |
          (packets->counters[packets->pid]++ & TS_COUNTER);
    else if (packets->position > 3)
      step = MIN (packets->packet_size - packets->position, size - i);
    if (packets->in_step)
      packets->position = (packets->position + step) % packets->packet_size;
    i += step;
  }
}

/* tsdemux throws away a whole frame for one lost packet, and after a key frame
 * all that depend on it. A decoder conceals the loss far better, so the packets
 * are numbered as if none were missing. */
static GstPadProbeReturn
hide_lost_packets (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Packets *packets = data;
  GstBuffer *buffer = info->data = gst_buffer_make_writable (info->data);
  GstMapInfo map;

  if (!gst_buffer_map (buffer, &map, GST_MAP_READWRITE))
    return GST_PAD_PROBE_OK;
  if (info->type & GST_PAD_PROBE_TYPE_PULL &&
      info->offset != packets->next_offset) {
    packets->in_step = FALSE;
    packets->position = 0;
  }
  packets->next_offset = info->offset + map.size;
  renumber (packets, map.data, map.size);
  gst_buffer_unmap (buffer, &map);
  return GST_PAD_PROBE_OK;
}

/* qtdemux 1.22 misuses the length in a movie's header: it ends a trimmed file
 * at a key frame too soon, and drops a track that is far shorter than the
 * movie. So the length is taken out, and kept in @data. */
static GstPadProbeReturn
take_movie_length (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  const gsize longest_header = 40;
  GstBuffer *buffer = info->data = gst_buffer_make_writable (info->data);
  GstClockTime *length = data;
  GstMapInfo map;

  if (GST_PAD_PARENT (pad)->numsrcpads > 0)
    return GST_PAD_PROBE_REMOVE;
  if (!gst_buffer_map (buffer, &map, GST_MAP_READWRITE))
    return GST_PAD_PROBE_OK;

  /* The box has 108 bytes, or 120 in the version with times of 64 bits. */
  guint8 *type = memmem (map.data, map.size, "mvhd", 4);

  if (type && type >= map.data + 4 &&
      type + longest_header <= map.data + map.size &&
      GST_READ_UINT32_BE (type - 4) == (type[4] ? 120 : 108)) {
    guint8 *scale = type + (type[4] ? 24 : 16), *ticks = scale + 4;

    if (GST_READ_UINT32_BE (scale) > 0 &&
        GST_READ_UINT32_BE (ticks) != G_MAXUINT32)
      *length = gst_util_uint64_scale (
          type[4] ? GST_READ_UINT64_BE (ticks) : GST_READ_UINT32_BE (ticks),
          GST_SECOND, GST_READ_UINT32_BE (scale));
    memset (ticks, 0, type[4] ? 8 : 4);
  }
  gst_buffer_unmap (buffer, &map);
  return GST_PAD_PROBE_OK;
}

/* gst-libav 1.22 tells FFmpeg 5 of the end of a file as "no bytes yet", and is
 * asked again for ever. A failed read ends the stream in good order. */
static GstPadProbeReturn
fail_past_end (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  gint64 size;

  if (!gst_pad_peer_query_duration (pad, GST_FORMAT_BYTES, &size) ||
      info->offset < (guint64) size)
    return GST_PAD_PROBE_PASS;
  GST_PAD_PROBE_INFO_FLOW_RETURN (info) = GST_FLOW_ERROR;
  return GST_PAD_PROBE_HANDLED;
}

/* Motion JPEG over HTTP carries no times. */
static GstPadProbeReturn
stamp_arrival (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  if (!GST_BUFFER_PTS_IS_VALID (info->data)) {
    info->data = gst_buffer_make_writable (info->data);
    GST_BUFFER_PTS (info->data) = gst_util_get_timestamp ();
  }
  return GST_PAD_PROBE_OK;
}

void
srcirls_demuxer_prepare (GstElement *demuxer, GstClockTime *length)
{
  const gchar *name = factory_name (demuxer);
  g_autoptr (GstPad) input = gst_element_get_static_pad (demuxer, "sink");

  if (g_str_equal (name, "tsdemux")) {
    gst_pad_add_probe (input, GST_PAD_PROBE_TYPE_BUFFER, hide_lost_packets,
        g_new0 (Packets, 1), g_free);
  } else if (g_str_equal (name, "qtdemux")) {
    gst_pad_add_probe (
        input, GST_PAD_PROBE_TYPE_BUFFER, take_movie_length, length, NULL);
  } else if (g_str_equal (name, "mpegpsdemux")) {
    /* Or it shifts the timestamps at each gap in the file's clock. */
    g_object_set (demuxer, "ignore-scr", TRUE, NULL);
  } else if (g_str_equal (name, "multipartdemux")) {
    /* Or decodebin holds back ten seconds, waiting for more streams. */
    g_object_set (demuxer, "single-stream", TRUE, NULL);
    gst_pad_add_probe (
        input, GST_PAD_PROBE_TYPE_BUFFER, stamp_arrival, NULL, NULL);
  } else if (g_str_has_prefix (name, "avdemux_")) {
    gst_pad_add_probe (input,
        GST_PAD_PROBE_TYPE_PULL | GST_PAD_PROBE_TYPE_BLOCK, fail_past_end, NULL,
        NULL);
  }
}

gboolean
srcirls_ends_inside_packet (const gchar *path)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  guint8 tail[8 * TS_LONGEST_PACKET];

  if (!file || file->size < sizeof tail ||
      !srcirls_file_read (
          file, file->size - sizeof tail, tail, sizeof tail, NULL))
    return FALSE;
  for (gsize i = 0; i < TS_LONGEST_PACKET; i++) {
    gsize left = sizeof tail - i, size = find_packet_size (tail + i, left);

    if (size > 0 && find_packet_size (tail + i + 3 * size, left - 3 * size))
      /* A camcorder's four bytes come before the sync byte. */
      return left % size != (size == 192 ? TS_PACKET : 0);
  }
  return FALSE;
}
