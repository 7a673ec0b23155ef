/* A face's portrait in colour: small enough for a web page, and good enough to
 * enrol from. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "face/detector.h"

/* @face is in the scene of @luma, which reads @frame. */
GdkPixbuf *srcirls_thumbnail_cut (const GstVideoFrame *frame,
    const SrcirlsLuma *luma, const SrcirlsDetection *face);

/* The bytes of a JPEG file. */
GBytes *srcirls_thumbnail_encode (GdkPixbuf *thumbnail, GError **error);
