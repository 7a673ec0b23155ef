#include "plugin/rec/queries.h"

#define PORTRAITS "srcirls-portraits"
#define GALLERY "srcirls-gallery"

static GstQuery *
new_query (const gchar *name)
{
  return gst_query_new_custom (
      GST_QUERY_CUSTOM, gst_structure_new_empty (name));
}

static gboolean
has_name (GstQuery *query, const gchar *name)
{
  const GstStructure *fields = gst_query_get_structure (query);

  return fields && gst_structure_has_name (fields, name);
}

gboolean
srcirls_query_portraits (GstPad *pad)
{
  g_autoptr (GstQuery) query = new_query (PORTRAITS);

  return gst_pad_peer_query (pad, query);
}

gboolean
srcirls_query_is_for_portraits (GstQuery *query)
{
  return has_name (query, PORTRAITS);
}

SrcirlsGalleryMonitor *
srcirls_query_gallery (GstPad *pad)
{
  g_autoptr (GstQuery) query = new_query (GALLERY);
  gpointer gallery = NULL;

  if (gst_pad_peer_query (pad, query))
    gst_structure_get (gst_query_get_structure (query), "monitor",
        G_TYPE_POINTER, &gallery, NULL);
  return gallery;
}

gboolean
srcirls_query_is_for_gallery (GstQuery *query)
{
  return has_name (query, GALLERY);
}

void
srcirls_query_set_gallery (GstQuery *query, SrcirlsGalleryMonitor *gallery)
{
  gst_structure_set (gst_query_writable_structure (query), "monitor",
      G_TYPE_POINTER, srcirls_gallery_monitor_ref (gallery), NULL);
}
