/* The videos that the arguments stand for. */
#pragma once

#include <glib.h>

/* End the names of annotated and blurred copies, which a walk passes over. */
#define LABEL_COPY_SUFFIX ".labelled.mp4"
#define LABEL_BLUR_SUFFIX ".blurred.mp4"

typedef struct {
  gchar *location; /* a path, or a URI that may hold a password */
  gchar *path;     /* of a file, even one given as a URI; else NULL */
  gchar *name;     /* for results and messages */
  gchar *place;    /* a relative path for its outputs, with no ".." in it */
  gdouble weight;  /* its share of the work, in bytes */
} LabelInput;

/* Returns a LabelInput for each video, once, in the order given. Reports what
 * is no video, and then sets @failed; a file is only looked at later. */
GPtrArray *label_inputs_find (gchar **arguments, gboolean *failed);
