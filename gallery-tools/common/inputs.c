#include "gallery-tools/common/inputs.h"

#include <string.h>

#include "base/file.h"
#include "enrolment/naming.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/walk.h"

static void
clear_input (gpointer data)
{
  SrcirlsInput *input = data;

  g_free (input->path);
  g_free (input->name);
  g_bytes_unref (input->picture);
  g_clear_error (&input->nameless);
}

gboolean
srcirls_input_is_region (const SrcirlsInput *input)
{
  return input->region.width > 0;
}

GArray *
srcirls_inputs_new (void)
{
  GArray *inputs = g_array_new (FALSE, FALSE, sizeof (SrcirlsInput));

  g_array_set_clear_func (inputs, clear_input);
  return inputs;
}

static void
append (
    GArray *inputs, const gchar *path, const gchar *name, gboolean in_folder)
{
  SrcirlsInput input = {
    .path = g_strdup (path), .name = g_strdup (name), .in_folder = in_folder
  };

  g_array_append_val (inputs, input);
}

static gboolean
append_folder (
    GArray *inputs, const gchar *folder, const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) files = srcirls_walk (folder, error);

  for (guint i = 0; files && i < files->len; i++)
    append (inputs, files->pdata[i], name, TRUE);
  return files != NULL;
}

GArray *
srcirls_inputs_list (
    const gchar *const *paths, const gchar *name, GError **error)
{
  g_autoptr (GArray) inputs = srcirls_inputs_new ();

  for (; *paths; paths++) {
    if (!g_file_test (*paths, G_FILE_TEST_IS_DIR))
      append (inputs, *paths, name, FALSE);
    else if (!append_folder (inputs, *paths, name, error))
      return NULL;
  }
  return g_steal_pointer (&inputs);
}

GArray *
srcirls_inputs_in_folder (const gchar *folder, GError **error)
{
  g_autoptr (GArray) inputs = srcirls_inputs_new ();

  return append_folder (inputs, folder, NULL, error) ? g_steal_pointer (&inputs)
                                                     : NULL;
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (
      ((const SrcirlsInput *) a)->name, ((const SrcirlsInput *) b)->name);
}

void
srcirls_inputs_sort (GArray *inputs)
{
  g_array_sort (inputs, compare_names);
}

/* The files of one folder follow each other. */
static void
remove_training_folder (GArray *inputs, gsize prefix_length)
{
  guint end = 0, count = 0;

  for (guint i = 0; i < inputs->len; i++) {
    if (g_str_has_prefix (
            g_array_index (inputs, SrcirlsInput, i).path + prefix_length,
            "train/")) {
      end = i + 1;
      count++;
    }
  }
  if (count == 0)
    return;
  g_array_remove_range (inputs, end - count, count);
  srcirls_note (
      "Left out the folder \"train\", where Frigate keeps unnamed faces.");
}

GArray *
srcirls_inputs_of_people (const gchar *folder, GError **error)
{
  g_autoptr (GArray) inputs = srcirls_inputs_in_folder (folder, error);
  g_autofree gchar *example = g_build_filename (folder, "x", NULL);
  gsize prefix_length = strlen (example) - 1;

  if (!inputs)
    return NULL;
  remove_training_folder (inputs, prefix_length);
  for (guint i = 0; i < inputs->len; i++) {
    SrcirlsInput *input = &g_array_index (inputs, SrcirlsInput, i);

    input->name =
        srcirls_name_from_path (input->path + prefix_length, &input->nameless);
  }
  srcirls_inputs_sort (inputs);
  return g_steal_pointer (&inputs);
}

gboolean
srcirls_inputs_check_distinct (
    const GArray *inputs, const gchar *output, GError **error)
{
  for (guint i = 0; inputs && output && i < inputs->len; i++)
    if (!srcirls_file_check_distinct (
            output, g_array_index (inputs, SrcirlsInput, i).path, error))
      return FALSE;
  return TRUE;
}
