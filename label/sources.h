/* The videos and photos that the arguments stand for. */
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
  gboolean is_photo;
  gboolean in_folder; /* found by a search, not named by the user */
  gboolean is_copy;   /* see copies.h */
} LabelInput;

/* What the search of a folder leaves out. */
typedef struct {
  gchar **patterns; /* of --exclude; or NULL */
  gboolean photos;
} LabelExclusions;

/* Returns a LabelInput for each video and photo, once, in the order given.
 * Reports a folder with neither, and then sets @failed; a file that cannot be
 * read is only found out later. */
GPtrArray *label_inputs_find (
    gchar **arguments, const LabelExclusions *exclusions, gboolean *failed);
