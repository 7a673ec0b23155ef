/* An entry is the blob, followed by its CRC-32. */
#include "model/blob-cache.h"

#include <string.h>
#include <zlib.h>

#include "model/catalog.h"
#include "model/own-graph.h"

#define CRC_SIZE sizeof (guint32)

gchar *
srcirls_blob_cache_entry (const SrcirlsNetworkSpec *spec, const gchar *compiler)
{
  g_autofree gchar *model =
      srcirls_model_checksum (spec->graph, spec->weights, NULL);

  if (!model)
    return NULL;

  g_autoptr (GBytes) xml =
      spec->own_graph ? srcirls_own_graph_xml (spec->own_graph) : NULL;
  g_autofree gchar *graph =
      xml ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, xml) : NULL;
  g_autofree gchar *key = g_strdup_printf ("%s%s %dx%d %s", model,
      graph ? graph : "", spec->width, spec->height, compiler);
  g_autofree gchar *name =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_build_filename (
      g_get_user_cache_dir (), "srcirls", "networks", name, NULL);
}

static guint32
crc_of (const gchar *blob, gsize size)
{
  return (guint32) crc32_z (0, (const Bytef *) blob, size);
}

GBytes *
srcirls_blob_cache_load (const gchar *entry)
{
  g_autofree gchar *contents = NULL;
  gsize size;

  if (!g_file_get_contents (entry, &contents, &size, NULL) || size <= CRC_SIZE)
    return NULL;
  size -= CRC_SIZE;

  guint32 crc = crc_of (contents, size);

  return memcmp (contents + size, &crc, CRC_SIZE) == 0
      ? g_bytes_new_take (g_steal_pointer (&contents), size)
      : NULL;
}

void
srcirls_blob_cache_store (const gchar *entry, const gchar *blob, gsize size)
{
  g_autofree gchar *folder = g_path_get_dirname (entry);
  g_autoptr (GString) contents = g_string_new_len (blob, (gssize) size);
  guint32 crc = crc_of (blob, size);

  g_string_append_len (contents, (const gchar *) &crc, CRC_SIZE);
  if (g_mkdir_with_parents (folder, 0700) == 0)
    g_file_set_contents (entry, contents->str, (gssize) contents->len, NULL);
}
