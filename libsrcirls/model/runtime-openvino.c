/* The only file that includes OpenVINO, whose headers define bare names. */
#include <glib/gstdio.h>
#include <openvino/c/openvino.h>
#include <string.h>
#include <sys/mman.h>

#include "base/error.h"
#include "model/blob-cache.h"
#include "model/own-graph.h"
#include "model/runtime.h"

#define ISA_VARIABLE "ONEDNN_MAX_CPU_ISA"

#define N_PLANES 3
#define LEAST_PICTURE_SIDE 16

struct _SrcirlsSession {
  gchar *graph;
  gfloat black, step; /* an input is black + step * level */
  gsize input;        /* the index of the picture among the inputs */
  GBytes *blob;       /* an imported network reads its weights from it */
  ov_compiled_model_t *compiled;
  ov_infer_request_t *request;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ov_model_t, ov_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ov_tensor_t, ov_tensor_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (
    ov_output_const_port_t, ov_output_const_port_free)

/* Made on first use, and kept for the life of the process. */
static ov_core_t *core;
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
  /* More threads cost more CPU time in all, and pinned ones share a core. */
  ov_core_set_property (core, "CPU", "INFERENCE_NUM_THREADS", "1");
  ov_core_set_property (core, "CPU", "ENABLE_CPU_PINNING", "NO");
  /* This variable holds the kernels to an older processor's instructions, but
   * OpenVINO would still ask them for bfloat16, and fail. */
  if (g_getenv (ISA_VARIABLE))
    ov_core_set_property (
        core, "CPU", ov_property_key_hint_inference_precision, "f32");
  return TRUE;
}

static ov_dimension_t
dimension (gint length)
{
  return (ov_dimension_t){ length, length };
}

/* Whether @port takes three planes of floats, and then of what size. Some files
 * list their weights as inputs too, beside the picture. */
static gboolean
takes_picture (const ov_output_const_port_t *port, gint *width, gint *height)
{
  ov_partial_shape_t shape = { 0 };
  ov_element_type_e type;

  if (ov_port_get_element_type (port, &type) != OK || type != F32 ||
      ov_port_get_partial_shape (port, &shape) != OK)
    return FALSE;

  const ov_dimension_t *dims = shape.dims;
  gboolean takes = shape.rank.min == 4 && shape.rank.max == 4 &&
      (dims[1].min == N_PLANES || ov_dimension_is_dynamic (dims[1]));

  if (takes) {
    *height = ov_dimension_is_dynamic (dims[2]) ? 0 : (gint) dims[2].min;
    *width = ov_dimension_is_dynamic (dims[3]) ? 0 : (gint) dims[3].min;
  }
  ov_partial_shape_free (&shape);
  return takes && (*width == 0 || *width >= LEAST_PICTURE_SIDE);
}

static gboolean
find_picture_input (
    const ov_model_t *model, gsize *index, gint *width, gint *height)
{
  gsize count = 0;

  ov_model_inputs_size (model, &count);
  for (*index = 0; *index < count; ++*index) {
    g_autoptr (ov_output_const_port_t) port = NULL;

    if (ov_model_const_input_by_index (model, *index, &port) == OK &&
        takes_picture (port, width, height))
      return TRUE;
  }
  return FALSE;
}

static gsize
find_compiled_input (const ov_compiled_model_t *compiled)
{
  gsize count = 0;
  gint width, height;

  ov_compiled_model_inputs_size (compiled, &count);
  for (gsize index = 0; index < count; index++) {
    g_autoptr (ov_output_const_port_t) port = NULL;

    if (ov_compiled_model_input_by_index (compiled, index, &port) == OK &&
        takes_picture (port, &width, &height))
      return index;
  }
  return 0;
}

static ov_status_e
reshape (ov_model_t *model, const SrcirlsNetworkSpec *spec)
{
  ov_dimension_t dims[] = { dimension (1), dimension (N_PLANES),
    dimension (spec->height), dimension (spec->width) };
  gsize input;
  gint width, height;

  if (!find_picture_input (model, &input, &width, &height))
    input = 0;
  return ov_model_reshape_by_port_indexes (model, &input,
      &(ov_partial_shape_t){
          { G_N_ELEMENTS (dims), G_N_ELEMENTS (dims) }, dims },
      1);
}

/* The tensor owns its bytes, since a compiled network may go on reading them.
 */
static ov_status_e
read_own_graph (const SrcirlsNetworkSpec *spec, ov_model_t **model)
{
  g_autoptr (GBytes) xml = srcirls_own_graph_xml (spec->own_graph);
  g_autoptr (GBytes) data =
      srcirls_own_graph_data (spec->own_graph, spec->graph);
  g_autoptr (ov_tensor_t) tensor = NULL;
  gpointer bytes;

  if (!data)
    return NETWORK_NOT_READ;

  int64_t size = (int64_t) g_bytes_get_size (data);
  ov_status_e status = ov_tensor_create (U8, (ov_shape_t){ 1, &size }, &tensor);

  if (status == OK)
    status = ov_tensor_data (tensor, &bytes);
  if (status != OK)
    return status;
  memcpy (bytes, g_bytes_get_data (data, NULL), size);
  return ov_core_read_model_from_memory_buffer (core,
      g_bytes_get_data (xml, NULL), g_bytes_get_size (xml), tensor, model);
}

static ov_status_e
compile (const SrcirlsNetworkSpec *spec, const gchar *device,
    ov_compiled_model_t **compiled)
{
  g_autoptr (ov_model_t) model = NULL;
  ov_status_e status = spec->own_graph
      ? read_own_graph (spec, &model)
      : ov_core_read_model (core, spec->graph, spec->weights, &model);

  if (status == OK)
    status = reshape (model, spec);
  return status == OK ? ov_core_compile_model (core, model, device, 0, compiled)
                      : status;
}

/* NULL for a device that does not say what it is. */
static gchar *
find_cache_entry (const SrcirlsNetworkSpec *spec, const gchar *device)
{
  static const gchar *const traits[] = { "FULL_DEVICE_NAME",
    "OPTIMIZATION_CAPABILITIES" };
  g_autofree gchar *version = srcirls_runtime_version ();
  g_autoptr (GString) compiler = g_string_new (version);

  if (g_getenv (ISA_VARIABLE))
    g_string_append (compiler, g_getenv (ISA_VARIABLE));
  for (gsize i = 0; i < G_N_ELEMENTS (traits); i++) {
    gchar *value = NULL;

    if (ov_core_get_property (core, device, traits[i], &value) != OK)
      return NULL;
    g_string_append_printf (compiler, " %s %s", device, value);
    ov_free (value);
  }
  return srcirls_blob_cache_entry (spec, compiler->str);
}

/* The C interface exports only to a path. */
static void
store (const ov_compiled_model_t *compiled, const gchar *entry)
{
  gint memory = memfd_create ("network", MFD_CLOEXEC);

  if (memory < 0)
    return;

  g_autofree gchar *path = g_strdup_printf ("/proc/self/fd/%d", memory);
  g_autofree gchar *blob = NULL;
  gsize size;

  if (ov_compiled_model_export_model (compiled, path) == OK &&
      g_file_get_contents (path, &blob, &size, NULL))
    srcirls_blob_cache_store (entry, blob, size);
  g_close (memory, NULL);
}

/* OpenVINO's own cache parses and hashes the model even when it has the result,
 * and is written in place. */
static ov_status_e
import_or_compile (const SrcirlsNetworkSpec *spec, SrcirlsSession *session)
{
  const gchar *device = spec->device ? spec->device : "CPU";
  g_autofree gchar *entry = find_cache_entry (spec, device);

  session->blob = entry ? srcirls_blob_cache_load (entry) : NULL;
  if (session->blob &&
      ov_core_import_model (core, g_bytes_get_data (session->blob, NULL),
          g_bytes_get_size (session->blob), device, &session->compiled) == OK)
    return OK;

  ov_status_e status = compile (spec, device, &session->compiled);

  if (status != OK || !entry)
    return status;

  /* The files may have been replaced meanwhile. */
  g_autofree gchar *entry_now = find_cache_entry (spec, device);

  if (g_strcmp0 (entry, entry_now) == 0)
    store (session->compiled, entry);
  return OK;
}

SrcirlsSession *
srcirls_session_new (const SrcirlsNetworkSpec *spec, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&core_lock);
  g_autoptr (SrcirlsSession) session = g_new0 (SrcirlsSession, 1);

  session->graph = g_strdup (spec->graph);
  session->black = spec->black;
  session->step = (spec->white - spec->black) / 255;
  if (!ensure_core (error))
    return NULL;

  ov_status_e status = import_or_compile (spec, session);

  if (status == OK) {
    session->input = find_compiled_input (session->compiled);
    status = ov_compiled_model_create_infer_request (
        session->compiled, &session->request);
  }
  return succeeded (status, spec->graph, error) ? g_steal_pointer (&session)
                                                : NULL;
}

void
srcirls_session_free (SrcirlsSession *session)
{
  g_clear_pointer (&session->request, ov_infer_request_free);
  g_clear_pointer (&session->compiled, ov_compiled_model_free);
  g_clear_pointer (&session->blob, g_bytes_unref);
  g_free (session->graph);
  g_free (session);
}

static void
fill_planes (const SrcirlsSession *session, gfloat *restrict planes,
    const guint8 *restrict pixels, gsize count)
{
  const gfloat black = session->black, step = session->step;

  for (gsize i = 0; i < count; i++)
    planes[i] = black + step * (gfloat) pixels[i];
  for (gsize plane = 1; plane < N_PLANES; plane++)
    memcpy (planes + plane * count, planes, count * sizeof *planes);
}

/* The input's planes at that size, valid while the session keeps the size. */
static gfloat *
shape_input (SrcirlsSession *session, gint width, gint height, GError **error)
{
  int64_t dims[] = { 1, N_PLANES, height, width };
  g_autoptr (ov_tensor_t) tensor = NULL;
  gpointer planes = NULL;
  ov_status_e status = ov_infer_request_get_input_tensor_by_index (
      session->request, session->input, &tensor);

  if (status == OK)
    status =
        ov_tensor_set_shape (tensor, (ov_shape_t){ G_N_ELEMENTS (dims), dims });
  if (status == OK)
    status = ov_tensor_data (tensor, &planes);
  return succeeded (status, session->graph, error) ? planes : NULL;
}

gboolean
srcirls_session_run (
    SrcirlsSession *session, const SrcirlsImage *input, GError **error)
{
  gfloat *planes = shape_input (session, input->width, input->height, error);

  if (!planes)
    return FALSE;
  fill_planes (
      session, planes, input->pixels, (gsize) input->width * input->height);
  return succeeded (
      ov_infer_request_infer (session->request), session->graph, error);
}

gboolean
srcirls_session_run_bgr (SrcirlsSession *session, const guint8 *rgb, gint width,
    gint height, GError **error)
{
  gfloat *planes = shape_input (session, width, height, error);
  gsize count = (gsize) width * height;

  if (!planes)
    return FALSE;
  for (gsize i = 0; i < N_PLANES * count; i++)
    planes[(N_PLANES - 1 - i % N_PLANES) * count + i / N_PLANES] =
        session->black + session->step * (gfloat) rgb[i];
  return succeeded (
      ov_infer_request_infer (session->request), session->graph, error);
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
      : ov_infer_request_get_output_tensor_by_index (
            session->request, 0, &tensor);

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

gsize
srcirls_session_output_size (SrcirlsSession *session)
{
  g_autoptr (ov_tensor_t) tensor = NULL;
  gsize count = 0;

  if (ov_infer_request_get_output_tensor_by_index (
          session->request, 0, &tensor) == OK)
    ov_tensor_get_size (tensor, &count);
  return count;
}

gboolean
srcirls_runtime_input_size (
    const gchar *graph, gint *width, gint *height, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&core_lock);
  g_autoptr (ov_model_t) model = NULL;
  gsize input;

  if (!ensure_core (error) ||
      !succeeded (ov_core_read_model (core, graph, NULL, &model), graph, error))
    return FALSE;
  return find_picture_input (model, &input, width, height) ||
      srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
          "%s: it takes no picture as three planes of 32-bit floats "
          "(N x 3 x height x width)",
          graph);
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
