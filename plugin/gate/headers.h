/* Reads what the headers of a compressed H.264 or H.265 frame say about it. */
#pragma once

#include <gst/gst.h>

typedef struct {
  gsize bytes;    /* of its slices, without filler and other side data */
  gint quantiser; /* of its first slice */
  gint width, height;

  gboolean in_order;   /* the stream's frames are shown as they are decoded */
  gboolean key;        /* decoding can start here */
  gboolean open_group; /* a key frame that leading frames may follow */
  gboolean leading;    /* it also refers to frames before the last key frame */
  gboolean disposable; /* no other frame refers to it */
  gboolean new_parameters; /* later groups may depend on it */
} SrcirlsHeaders;

typedef struct _SrcirlsHeaderReader SrcirlsHeaderReader;

/* NULL unless @caps are H.264 or H.265, a whole frame to a buffer. */
SrcirlsHeaderReader *srcirls_header_reader_new (const GstCaps *caps);
void srcirls_header_reader_free (SrcirlsHeaderReader *reader);

/* Takes frames in decoding order. FALSE if @frame is damaged, has no slices or
 * uses layers, and then @headers are all zero. */
gboolean srcirls_header_reader_read (
    SrcirlsHeaderReader *reader, GstBuffer *frame, SrcirlsHeaders *headers);

/* Marks the key frame of an open group as following a cut in the stream, so
 * that a decoder starts afresh there. @frame must be writable. */
void srcirls_header_reader_mark_splice (
    SrcirlsHeaderReader *reader, GstBuffer *frame);
