/* The only file that includes OpenVINO, whose headers define bare names. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <openvino/c/openvino.h>
#include <string.h>
#include <sys/file.h>

#include "base/error.h"
#include "model/runtime.h"

#define N_PLANES 3

struct _SrcirlsSession {
  gchar *graph;
  ov_compiled_model_t *compiled;
  ov_infer_request_t *request;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ov_model_t, ov_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ov_tensor_t, ov_tensor_free)

/* Made on first use, and kept for the life of the process. */
static ov_core_t *core;
static gchar *cache_dir;
static GMutex core_lock;

static gboolean
succeeded (ov_status_e status, const gchar *subject, GError **error)
{
  if (status == OK)
    return TRUE;

  const gchar *detail = ov_get_last_err_msg ();
  g_autofree gchar *cause =
      g_strdup (detail ? detail : ov_get_error_info (status));

  ov_free (detail);
  return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s: OpenVINO failed: %s",
      subject, g_strstrip (g_strdelimit (cause, "\n", ' ')));
}

/* Call with core_lock held. */
static gboolean
ensure_core (GError **error)
{
  if (core)
    return TRUE;
  if (!succeeded (ov_core_create (&core), "starting", error))
    return FALSE;

  /* A mapped model would crash us when someone overwrites its file. */
  ov_core_set_property (core, "", "ENABLE_MMAP", "NO");
  cache_dir =
      g_build_filename (g_get_user_cache_dir (), "srcirls", "networks", NULL);
  return TRUE;
}

/* OpenVINO writes its cache in place, so processes must take turns. Returns a
 * descriptor that holds the lock, or -1 if there can be no cache. */
static gint
lock_cache (void)
{
  if (g_mkdir_with_parents (cache_dir, 0700) != 0 ||
      g_access (cache_dir, W_OK) != 0)
    return -1;

  gint descriptor = g_open (cache_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  if (descriptor >= 0)
    flock (descriptor, LOCK_EX);
  return descriptor;
}

static ov_dimension_t
dimension (gint length)
{
  return length ? (ov_dimension_t){ length, length }
                : (ov_dimension_t){ -1, -1 };
}

static ov_status_e
reshape (ov_model_t *model, const SrcirlsNetworkSpec *spec)
{
  ov_dimension_t dims[] = { dimension (1), dimension (N_PLANES),
    dimension (spec->height), dimension (spec->width) };

  return ov_model_reshape_single_input (model,
      (ov_partial_shape_t){
          { G_N_ELEMENTS (dims), G_N_ELEMENTS (dims) }, dims });
}

static ov_status_e
compile (const SrcirlsNetworkSpec *spec, const gchar *cache,
    ov_compiled_model_t **compiled)
{
  const gchar *device = spec->device ? spec->device : "CPU";
  g_autoptr (ov_model_t) model = NULL;
  ov_status_e status =
      ov_core_read_model (core, spec->graph, spec->weights, &model);

  if (status == OK)
    status = reshape (model, spec);
  if (status != OK)
    return status;
  if (!g_str_equal (device, "CPU"))
    return ov_core_compile_model (
        core, model, device, 2, compiled, "CACHE_DIR", cache);

  /* More threads cost more CPU time in all, and pinned ones share a core. */
  return ov_core_compile_model (core, model, device, 6, compiled, "CACHE_DIR",
      cache, "INFERENCE_NUM_THREADS", "1", "ENABLE_CPU_PINNING", "NO");
}

SrcirlsSession *
srcirls_session_new (const SrcirlsNetworkSpec *spec, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&core_lock);
  g_autoptr (SrcirlsSession) session = g_new0 (SrcirlsSession, 1);

  session->graph = g_strdup (spec->graph);
  if (!ensure_core (error))
    return NULL;

  gint cache_lock = lock_cache ();
  ov_status_e status =
      compile (spec, cache_lock >= 0 ? cache_dir : "", &session->compiled);

  if (cache_lock >= 0)
    g_close (cache_lock, NULL);
  if (status == OK)
    status = ov_compiled_model_create_infer_request (
        session->compiled, &session->request);
  return succeeded (status, spec->graph, error) ? g_steal_pointer (&session)
                                                : NULL;
}

void
srcirls_session_free (SrcirlsSession *session)
{
  g_clear_pointer (&session->request, ov_infer_request_free);
  g_clear_pointer (&session->compiled, ov_compiled_model_free);
  g_free (session->graph);
  g_free (session);
}

static void
fill_planes (
    gfloat *restrict planes, const guint8 *restrict pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    planes[i] = pixels[i];
  for (gsize plane = 1; plane < N_PLANES; plane++)
    memcpy (planes + plane * count, planes, count * sizeof *planes);
}

gboolean
srcirls_session_run (
    SrcirlsSession *session, const SrcirlsImage *input, GError **error)
{
  int64_t dims[] = { 1, N_PLANES, input->height, input->width };
  g_autoptr (ov_tensor_t) tensor = NULL;
  gpointer planes = NULL;
  ov_status_e status =
      ov_infer_request_get_input_tensor (session->request, &tensor);

  if (status == OK)
    status =
        ov_tensor_set_shape (tensor, (ov_shape_t){ G_N_ELEMENTS (dims), dims });
  if (status == OK)
    status = ov_tensor_data (tensor, &planes);
  if (status == OK) {
    fill_planes (planes, input->pixels, (gsize) input->width * input->height);
    status = ov_infer_request_infer (session->request);
  }
  return succeeded (status, session->graph, error);
}

const gfloat *
srcirls_session_output (
    SrcirlsSession *session, const gchar *name, gsize count, GError **error)
{
  g_autoptr (ov_tensor_t) tensor = NULL;
  gpointer values = NULL;
  gsize size = 0;
  ov_status_e status = name
      ? ov_infer_request_get_tensor (session->request, name, &tensor)
      : ov_infer_request_get_output_tensor (session->request, &tensor);

  if (status == OK)
    status = ov_tensor_get_byte_size (tensor, &size);
  if (status == OK)
    status = ov_tensor_data (tensor, &values);
  if (!succeeded (status, session->graph, error))
    return NULL;
  if (size != count * sizeof (gfloat)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: not the expected kind of network: an output has the wrong size",
        session->graph);
    return NULL;
  }
  return values;
}

gchar *
srcirls_runtime_version (void)
{
  ov_version_t version = { 0 };

  ov_get_openvino_version (&version);
  gchar *text = g_strconcat ("OpenVINO ", version.buildNumber, NULL);
  ov_version_free (&version);
  return text;
}

GStrv
srcirls_runtime_devices (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&core_lock);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  ov_available_devices_t devices = { 0 };

  if (!ensure_core (error) ||
      !succeeded (ov_core_get_available_devices (core, &devices),
          "listing devices", error))
    return NULL;
  for (gsize i = 0; i < devices.size; i++)
    g_strv_builder_add (names, devices.devices[i]);
  ov_available_devices_free (&devices);
  return g_strv_builder_end (names);
}
