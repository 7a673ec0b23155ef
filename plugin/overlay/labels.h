/* Text, laid out once and kept as masks in a cache of bounded size. One thread
 * at a time. */
#pragma once

#include "image/geometry.h"

typedef struct {
  const gchar *font;    /* a Pango description; its size is ignored */
  gfloat size;          /* of the letters, in pixels of the scene */
  gint width, height;   /* of the scene, which a label fits */
  SrcirlsAffine stored; /* scene to stored pixels; the offset is ignored */
} SrcirlsLettering;

typedef struct {
  gfloat width, height; /* in the scene */

  /* In stored pixels, so turned and squeezed as the frame is. */
  const guint8 *mask;
  gint mask_width, mask_height, mask_stride;
} SrcirlsLabel;

typedef struct _SrcirlsLabels SrcirlsLabels;

SrcirlsLabels *srcirls_labels_new (void);
void srcirls_labels_free (SrcirlsLabels *labels);

/* Sets how labels look from now on; cheap if that is as before. */
void srcirls_labels_set_lettering (
    SrcirlsLabels *labels, const SrcirlsLettering *lettering);

/* @text is plain text, never markup. The result lasts until the next call; it
 * is NULL if the label is too large to make. */
const SrcirlsLabel *srcirls_labels_get (
    SrcirlsLabels *labels, const gchar *text);
