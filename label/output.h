/* Files that appear whole or not at all, and replace nothing unasked. Any
 * number of threads may call at once. */
#pragma once

#include <sys/types.h>

#include "label/options.h"
#include "label/sources.h"

/* A file that shows faces is for its owner alone. */
#define LABEL_MODE_FACES 0600
#define LABEL_MODE_TEXT 0666

typedef struct {
  gboolean overwrite;
  guint n_videos;
  GHashTable *sources; /* the files that are read, and never replaced */
} LabelOutput;

void label_output_init (
    LabelOutput *output, const LabelOptions *options, const GPtrArray *inputs);
void label_output_clear (LabelOutput *output);

/* Fails now if a file for faces could not be written at @path later. Like the
 * others, makes the folders above it. */
gboolean label_output_check (
    const LabelOutput *output, const gchar *path, GError **error);

/* A file that holds @text already is left as it is, so a run can be repeated.
 */
gboolean label_output_write (const LabelOutput *output, const gchar *path,
    mode_t mode, const GString *text, GError **error);

/* Writes an MP4 to @fd, a file that is empty. */
typedef gboolean (*LabelEncodeFunc) (
    gconstpointer data, gint fd, GError **error);

/* A video is too costly to make just to compare, so it carries a fingerprint of
 * its @recipe, and one that has the same is left as it is. */
gboolean label_output_write_video (const LabelOutput *output, const gchar *path,
    const GString *recipe, LabelEncodeFunc encode, gconstpointer data,
    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelOutput, label_output_clear)
