/* The videos that the arguments stand for. */
#pragma once

#include <glib.h>

/* Ends the name of an annotated copy. A walk passes such files over. */
#define LABEL_COPY_SUFFIX ".labelled.mp4"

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
