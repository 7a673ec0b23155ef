/* What GStreamer's demuxers must be told, or helped with, to give every frame
 * that a player shows. */
#pragma once

#include <gst/gst.h>

typedef enum {
  SRCIRLS_CONTAINER_NONE, /* a bare stream */
  SRCIRLS_CONTAINER_MP4,
  SRCIRLS_CONTAINER_MATROSKA,
  SRCIRLS_CONTAINER_MPEG, /* a program or transport stream; states no length */
  SRCIRLS_CONTAINER_GIF,
  SRCIRLS_CONTAINER_MULTIPART, /* Motion JPEG over HTTP */
  SRCIRLS_CONTAINER_OTHER,
} SrcirlsContainer;

/* SRCIRLS_CONTAINER_NONE if @element is no demuxer. */
SrcirlsContainer srcirls_demuxer_get_container (GstElement *element);

/* Call it before @demuxer starts. If it will not report the length that the
 * file states, that is put in @length before any stream begins. */
void srcirls_demuxer_prepare (GstElement *demuxer, GstClockTime *length);

/* Whether @path is a transport stream whose last packet is incomplete. */
gboolean srcirls_ends_inside_packet (const gchar *path);
