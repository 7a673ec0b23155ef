/* A folder for one test's files. */
#pragma once

#include <glib/gstdio.h>

static inline void
remove_tree (gpointer path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const gchar *name; dir && (name = g_dir_read_name (dir));)
    remove_tree (g_build_filename (path, name, NULL));
  g_assert_no_errno (g_remove (path));
  g_free (path);
}

/* The folder is removed, and its name freed, after the test. */
static inline const gchar *
make_scratch_folder (void)
{
  gchar *folder = g_dir_make_tmp (NULL, NULL);

  g_test_queue_destroy (remove_tree, folder);
  return folder;
}
