#include "plugin/elements.h"
#include "plugin/meta/meta.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  srcirls_meta_register ();
  return GST_ELEMENT_REGISTER (srcirlsrec, plugin) &&
      GST_ELEMENT_REGISTER (srcirlssrc, plugin) &&
      GST_ELEMENT_REGISTER (srcirlsblur, plugin) &&
      GST_ELEMENT_REGISTER (srcirlsenc, plugin) &&
      GST_ELEMENT_REGISTER (srcirlsgate, plugin) &&
      GST_ELEMENT_REGISTER (srcirlsoverlay, plugin) &&
      GST_ELEMENT_REGISTER (srcirlsmqttsink, plugin);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, srcirls,
    "Face recognition by sparse representation", plugin_init, PACKAGE_VERSION,
    "LGPL", PACKAGE_NAME, "Unknown package origin")
