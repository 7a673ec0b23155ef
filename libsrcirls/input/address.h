/* Where a video is, and how to log in to it. A *location* is what a user writes
 * for it: a path, a device, or a URI that may hold a password. */
#pragma once

#include <gst/gst.h>

typedef struct {
  gchar *uri; /* without user and password */
  gchar *user, *password;
  gchar *ca_file;     /* the server's certificate or its issuer's, as PEM */
  gchar *fingerprint; /* the SHA-256 of the server's certificate, in hex */
  gboolean is_file;
} SrcirlsAddress;

/* Whether @location is a URI or a device, as opposed to a file or a folder. */
gboolean srcirls_location_is_stream (const gchar *location);

/* @location without the parts of a URI that may hold a password. */
gchar *srcirls_location_name (const gchar *location);

/* The name and, if it hides anything, "#" and a tag of the whole location. So
 * results from two locations can be told apart, in later runs too. */
gchar *srcirls_location_unique_name (const gchar *location);

/* Registers the secrets in @location, and no error quotes it. Does not look
 * whether anything is there. Clear @address even on failure. */
gboolean srcirls_address_init (
    SrcirlsAddress *address, const gchar *location, GError **error);
void srcirls_address_clear (SrcirlsAddress *address);

/* GStreamer's MP4 demuxer can abort the whole process on the segments of a live
 * playlist, so no camera may be one. */
#define SRCIRLS_NO_PLAYLIST_CAMERA                                           \
  "it is an HLS or DASH playlist, which cannot serve as a camera; give the " \
  "camera's RTSP or Motion JPEG address"

/* Refuses an address that is named as a playlist. */
gboolean srcirls_address_check_camera (
    const SrcirlsAddress *address, GError **error);

gboolean srcirls_address_is_encrypted (const SrcirlsAddress *address);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SrcirlsAddress, srcirls_address_clear)
