/* A video file, opened with libavformat. Its kind is told by its content, and
 * nothing in it can make libavformat open another file or the network. One
 * thread at a time may use it. */
#pragma once

#include <gst/gst.h>
#include <libavformat/avformat.h>

#include "base/file.h"
#include "input/web-file.h"

#define SRCIRLS_NO_PLAYLIST_FILE \
  "it is a playlist; give the files or the addresses in it"

typedef struct {
  SrcirlsFile *file; /* NULL if it is on a web server */
  gint64 size;       /* in bytes */
  AVFormatContext *format;
  AVStream *video;   /* the track with the largest pictures */
  AVRational rate;   /* its frames per second; 0/1 if unknown */
  gboolean is_photo; /* only its first picture counts */
  gboolean is_bare;  /* frames with no container, and so with no times */

  /*< private >*/
  SrcirlsWebFile *web_file;
  AVIOContext *io;
  gint64 position;
} SrcirlsContainer;

/* Fails if it holds no video, and with G_IO_ERROR_NOT_REGULAR_FILE if it is a
 * playlist or has no end. Errors do not name the file. */
SrcirlsContainer *srcirls_container_open (
    const SrcirlsAddress *address, GError **error);

/* The same for a local file, or NULL. It needs no GStreamer. */
SrcirlsContainer *srcirls_container_try (const gchar *path);
void srcirls_container_free (SrcirlsContainer *self);

/* Whether the file at @path is a video. A photo or a GIF is none. */
gboolean srcirls_container_holds_video (const gchar *path);

/* Whether @track is a moving picture, as opposed to sound or a cover. */
gboolean srcirls_track_is_video (const AVStream *track);

/* The track's display matrix of nine numbers, or NULL. */
const gint32 *srcirls_track_get_matrix (const AVStream *track);

/* Reading goes on at this byte of the file. */
gboolean srcirls_container_jump (SrcirlsContainer *self, gint64 position);

/* The first frame's timecode, such as "01:00:00;00", or NULL. If it has a rate
 * of its own, such as half of the video's, @rate is set to that. */
const gchar *srcirls_container_get_timecode (
    const SrcirlsContainer *self, guint *rate);

/* When it was recorded, in seconds since 1970; or 0 if it does not say. */
gint64 srcirls_container_get_date (const SrcirlsContainer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsContainer, srcirls_container_free)
