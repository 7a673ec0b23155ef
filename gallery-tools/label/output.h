/* Files that appear whole or not at all, and replace nothing unasked. Any
 * number of threads may call at once. */
#pragma once

#include "gallery-tools/label/inputs.h"
#include "gallery-tools/label/options.h"
#include "gallery/replacement.h"

/* A file that shows faces is for its owner alone. */
#define LABEL_MODE_FACES 0600
#define LABEL_MODE_TEXT 0666

typedef struct {
  gboolean overwrite;
  GHashTable
      *sources; /* the inputs and the gallery, which are never replaced */
} LabelOutput;

void label_output_init (
    LabelOutput *output, const LabelOptions *options, const GPtrArray *inputs);
void label_output_clear (LabelOutput *output);

/* Makes the folders above @path. Fails if a file is there that must stay. */
SrcirlsReplacement *label_output_begin (
    const LabelOutput *output, const gchar *path, mode_t mode, GError **error);

/* Whether the file at @path holds exactly @text. */
gboolean label_output_holds (const gchar *path, const GString *text);

/* A file that holds @text already is left as it is, so a run can be repeated.
 */
gboolean label_output_write (const LabelOutput *output, const gchar *path,
    mode_t mode, const GString *text, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelOutput, label_output_clear)
