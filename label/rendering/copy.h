/* A copy of a video whose frames are changed on the way. */
#pragma once

#include <gst/video/video.h>

#include "label/video.h"

typedef struct {
  const gchar *name;    /* of the copy in errors, such as "annotated" */
  const gchar *element; /* through which the frames go next */

  /* Is given each upright, writable frame in turn, with a time that lies a
   * little inside it. FALSE says that the frame could not be changed. */
  gboolean (*change) (gpointer data, const GstVideoInfo *info, GstBuffer *frame,
      GstClockTime time);
  gpointer data;
} LabelEdit;

/* Writes an upright MP4 with all of the sound, and none of the original's tags,
 * to @fd, a file that is empty. Advances the progress bar by up to the input's
 * weight. */
gboolean label_copy (const LabelVideo *video, const LabelEdit *edit,
    guint threads, gint fd, GError **error);
