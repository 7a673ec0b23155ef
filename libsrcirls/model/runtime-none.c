/* The runtime of a build without OpenVINO: no session can exist. */
#include "base/error.h"
#include "model/runtime.h"

static gpointer
refuse (GError **error)
{
  g_set_error_literal (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
      "srcirls was built without OpenVINO, so it cannot check liveness, and "
      "runs "
      "no embedding but mbf, on a processor with AVX2");
  return NULL;
}

SrcirlsSession *
srcirls_session_new (const SrcirlsNetworkSpec *spec, GError **error)
{
  return refuse (error);
}

void
srcirls_session_free (SrcirlsSession *session)
{
}

gboolean
srcirls_session_run (
    SrcirlsSession *session, const SrcirlsImage *input, GError **error)
{
  return refuse (error) != NULL;
}

gboolean
srcirls_session_run_bgr (SrcirlsSession *session, const guint8 *rgb, gint width,
    gint height, GError **error)
{
  return refuse (error) != NULL;
}

const gfloat *
srcirls_session_output (
    SrcirlsSession *session, const gchar *name, gsize count, GError **error)
{
  return refuse (error);
}

gsize
srcirls_session_output_size (SrcirlsSession *session)
{
  return 0;
}

gboolean
srcirls_runtime_input_size (
    const gchar *graph, gint *width, gint *height, GError **error)
{
  *width = *height = 0;
  return refuse (error) != NULL;
}

gchar *
srcirls_runtime_version (void)
{
  return NULL;
}

GStrv
srcirls_runtime_devices (GError **error)
{
  return refuse (error);
}
