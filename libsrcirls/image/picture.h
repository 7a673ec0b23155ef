/* A part of a scene as people see it: upright, and in colour. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "image/luma.h"

/* @box of the scene, shrunk to @max_side but never enlarged. */
GdkPixbuf *srcirls_picture_cut (
    const SrcirlsLuma *luma, SrcirlsBox box, gint max_side);

/* The bytes of a JPEG file, at a @quality of up to 100. */
GBytes *srcirls_picture_encode (
    GdkPixbuf *picture, guint quality, GError **error);
