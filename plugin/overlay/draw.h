/* How faces look on a frame. */
#pragma once

#include "face/face.h"
#include "plugin/overlay/labels.h"

typedef struct {
  gchar *font;
  gchar *unknown_label; /* NULL or empty for none */
  gdouble scale;        /* 1 for the size that suits the frame */
} SrcirlsStyle;

/* Draws @faces, an array of SrcirlsFace, so that they read well once @frame is
 * shown with its pixel aspect and turned by @orientation. */
void srcirls_draw_faces (GstVideoFrame *frame,
    GstVideoOrientationMethod orientation, const GArray *faces,
    const SrcirlsStyle *style, SrcirlsLabels *labels);
