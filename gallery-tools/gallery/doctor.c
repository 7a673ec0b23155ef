#include <gst/gst.h>

#include "gallery-tools/common/scanner.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/photo/photo.h"
#include "model/catalog.h"
#include "model/runtime.h"

static const SrcirlsUsage usage = {
  NULL,
  0,
  0,
  "Says what is installed and what is missing. It fails if the plugin or the\n"
  "models cannot be used; a missing loader or decoder is only reported.",
  "Examples:\n"
  "  srcirls-gallery doctor\n"
  "  srcirls-gallery doctor --device GPU",
};

static const struct {
  const gchar *name, *caps, *package;
} codecs[] = {
  { "H.264", "video/x-h264", "gstreamer1.0-libav" },
  { "H.265", "video/x-h265", "gstreamer1.0-libav" },
  { "VP8", "video/x-vp8", "gstreamer1.0-plugins-good" },
  { "VP9", "video/x-vp9", "gstreamer1.0-plugins-good" },
  { "AV1", "video/x-av1", "gstreamer1.0-plugins-bad" },
  { "MPEG-2", "video/mpeg, mpegversion=2", "gstreamer1.0-libav" },
  { "Motion JPEG", "image/jpeg", "gstreamer1.0-plugins-good" },
};

static const struct {
  const gchar *name, *element, *package;
} sources[] = {
  { "Video files", "uridecodebin", "gstreamer1.0-plugins-base" },
  { "Webcams", "v4l2src", "gstreamer1.0-plugins-good" },
  { "RTSP cameras", "rtspsrc", "gstreamer1.0-plugins-good" },
};

static gboolean
report (gboolean found, const gchar *what, const gchar *detail)
{
  srcirls_print ("  %-8s %s%s%s\n", found ? "found" : "MISSING", what,
      detail ? ": " : "", detail ? detail : "");
  return found;
}

static void
report_optional (gboolean found, const gchar *what, const gchar *package)
{
  g_autofree gchar *advice =
      g_strconcat ("install the package ", package, NULL);

  report (found, what, found ? NULL : advice);
}

static gboolean
check_plugin (void)
{
  g_autoptr (GstElement) element =
      gst_element_factory_make ("srcirlsrec", NULL);
  g_autoptr (GstPlugin) plugin = element
      ? gst_plugin_feature_get_plugin (
            GST_PLUGIN_FEATURE (gst_element_get_factory (element)))
      : NULL;
  g_autofree gchar *version = gst_version_string ();

  srcirls_print ("Plugin\n");
  report (TRUE, version, NULL);
  return report (plugin != NULL, "srcirlsrec",
      plugin
          ? gst_plugin_get_filename (plugin)
          : "install srcirls, or add the plugin's folder to GST_PLUGIN_PATH");
}

static gboolean
check_model_files (void)
{
  gboolean all = TRUE;

  srcirls_print ("Models\n");
  for (gsize i = 0; i < SRCIRLS_N_MODEL_FILES; i++) {
    g_autoptr (GError) error = NULL;
    g_autofree gchar *path = srcirls_model_find (i, &error);

    all &= report (path != NULL, path ? path : error->message, NULL);
  }
  return all;
}

static gboolean
check_runtime (void)
{
  g_autofree gchar *version = srcirls_runtime_version ();
  g_autoptr (GError) error = NULL;

  srcirls_print ("Inference\n");
  if (!version)
    return report (FALSE, "OpenVINO",
        "this build has none, so it cannot check liveness or run every model");
  report (TRUE, version, NULL);

  g_auto (GStrv) devices = srcirls_runtime_devices (&error);
  g_autofree gchar *list = devices ? g_strjoinv (", ", devices) : NULL;
  return report (list && *list, "Devices", list ? list : error->message);
}

static gboolean
check_networks (const gchar *device)
{
  SrcirlsProjectionParams params = { .name = "learned" };

  srcirls_projection_settle_crop (&params);

  g_autoptr (GError) error = NULL;
  g_autoptr (SrcirlsDetector) detector = srcirls_detector_open (device, &error);
  g_autoptr (SrcirlsProjection) projection =
      detector ? srcirls_projection_fit (&params, NULL, device, &error) : NULL;
  gboolean run = projection &&
      srcirls_scanner_try (
          &(SrcirlsScanner){ .detector = detector, .projection = projection },
          &error);
  g_autofree gchar *what =
      g_strconcat ("Models that run on ", device ? device : "CPU", NULL);

  return report (run, what, error ? error->message : NULL);
}

static void
check_photo_loaders (void)
{
  srcirls_print ("Photo loaders\n");
  for (SrcirlsPhotoKind kind = 0; kind < SRCIRLS_N_PHOTO_KINDS; kind++) {
    g_autoptr (GError) error = NULL;
    gboolean found = srcirls_photo_can_load (kind, &error);

    report (
        found, srcirls_photo_kind_name (kind), found ? NULL : error->message);
  }
}

/* Like decodebin, it takes the first of @decoders that can open its device. */
static const gchar *
choose_decoder (GList *decoders, const gchar *format)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (format);

  for (GList *link = decoders; link; link = link->next) {
    g_autoptr (GstElement) decoder =
        gst_element_factory_can_sink_any_caps (link->data, caps)
        ? gst_element_factory_create (link->data, NULL)
        : NULL;

    if (decoder &&
        gst_element_set_state (decoder, GST_STATE_READY) !=
            GST_STATE_CHANGE_FAILURE) {
      gst_element_set_state (decoder, GST_STATE_NULL);
      return GST_OBJECT_NAME (link->data);
    }
  }
  return NULL;
}

static void
check_video (void)
{
  GList *decoders =
      g_list_sort (gst_element_factory_list_get_elements (
                       GST_ELEMENT_FACTORY_TYPE_DECODER, GST_RANK_MARGINAL),
          gst_plugin_feature_rank_compare_func);

  srcirls_print ("Video sources\n");
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++) {
    g_autoptr (GstElementFactory) factory =
        gst_element_factory_find (sources[i].element);

    report_optional (factory != NULL, sources[i].name, sources[i].package);
  }

  srcirls_print ("Video decoders\n");
  for (gsize i = 0; i < G_N_ELEMENTS (codecs); i++) {
    const gchar *decoder = choose_decoder (decoders, codecs[i].caps);

    if (decoder)
      report (TRUE, codecs[i].name, decoder);
    else
      report_optional (FALSE, codecs[i].name, codecs[i].package);
  }
  gst_plugin_feature_list_free (decoders);
}

gint
srcirls_doctor_main (gchar **argv)
{
  g_autofree gchar *device = NULL;
  const GOptionEntry entries[] = {
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &device),
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!gst_init_check (NULL, NULL, &error))
    return srcirls_cli_fail (error);

  gboolean has_plugin = check_plugin ();
  gboolean has_files = check_model_files ();
  gboolean can_infer = check_runtime () && has_files && check_networks (device);
  check_photo_loaders ();
  check_video ();
  return has_plugin && can_infer ? SRCIRLS_EXIT_DONE : SRCIRLS_EXIT_FAILED;
}
