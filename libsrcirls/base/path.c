#include "base/path.h"

gchar *
srcirls_absolute_path (const gchar *path)
{
  g_autofree gchar *here = g_get_current_dir ();

  return g_path_is_absolute (path) ? g_strdup (path)
                                   : g_build_filename (here, path, NULL);
}
