#include "model/own-graph.h"

#include <gio/gio.h>

static GBytes *
load_part (const gchar *name, const gchar *extension)
{
  g_autofree gchar *path =
      g_strconcat ("/srcirls/graphs/", name, extension, NULL);

  return g_resources_lookup_data (path, 0, NULL);
}

GBytes *
srcirls_own_graph_xml (const gchar *name)
{
  return load_part (name, ".xml");
}

GBytes *
srcirls_own_graph_data (const gchar *name, const gchar *path)
{
  gchar *weights;
  gsize size;

  if (!g_file_get_contents (path, &weights, &size, NULL))
    return NULL;

  g_autoptr (GBytes) constants = load_part (name, ".constants");

  return g_byte_array_free_to_bytes (
      g_byte_array_append (g_byte_array_new_take ((guint8 *) weights, size),
          g_bytes_get_data (constants, NULL), g_bytes_get_size (constants)));
}
