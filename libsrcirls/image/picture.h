/* A part of a scene as people see it: upright, and in colour. */
#pragma once

#include "image/luma.h"

typedef struct {
  gint width, height;
  guint8 *rgb; /* rows unpadded */
} SrcirlsPicture;

/* @box of the scene, shrunk to @max_side but never enlarged. */
SrcirlsPicture *srcirls_picture_cut (
    const SrcirlsLuma *luma, SrcirlsBox box, gint max_side);
void srcirls_picture_free (SrcirlsPicture *picture);

/* The bytes of a JPEG file, at a @quality of up to 100. */
GBytes *srcirls_picture_encode (
    const SrcirlsPicture *picture, guint quality, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPicture, srcirls_picture_free)
