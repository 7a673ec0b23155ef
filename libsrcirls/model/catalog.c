#include "model/catalog.h"

#include "base/error.h"

#define DETECTOR "face_detection_yunet_2023mar.onnx"
#define SFACE SRCIRLS_SFACE_FILE
#define RETAIL SRCIRLS_RETAIL_FILE
#define LIVENESS "MiniFASNetV2.onnx"
#define RETAIL_URL                                                          \
  "https://storage.openvinotoolkit.org/repositories/open_model_zoo/2023.0/" \
  "models_bin/1/" RETAIL "/FP16-INT8/" RETAIL

const SrcirlsModelFile srcirls_model_files[SRCIRLS_N_MODEL_FILES] = {
  [SRCIRLS_MODEL_FILE_DETECTOR] = {
    .role = "face detector",
    .name = DETECTOR,
    .urls = { "https://huggingface.co/opencv/face_detection_yunet/resolve/main/" DETECTOR },
    .sha256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    .size = 232589,
  },
  [SRCIRLS_MODEL_FILE_MBF] = {
    .role = "face embedding",
    .name = SRCIRLS_MBF_FILE,
    .urls = {
      "https://raw.githubusercontent.com/espressif/esp-dl/12c0616de145b704e1149c474b9a1e852e631d67/"
      "models/human_face_recognition/models/p4/" SRCIRLS_MBF_FILE,
    },
    .sha256 = SRCIRLS_MBF_SHA256,
    .size = 3522832,
  },
  [SRCIRLS_MODEL_FILE_SFACE] = {
    .role = "face embedding",
    .name = SFACE,
    .urls = {
      "https://huggingface.co/opencv/face_recognition_sface/resolve/main/" SFACE,
      "https://media.githubusercontent.com/media/opencv/opencv_zoo/"
      "1091fb94a6cb8c3647a23d5cf938abe25eb2dfeb/models/face_recognition_sface/" SFACE,
    },
    .sha256 = SRCIRLS_SFACE_SHA256,
    .size = 10667852,
  },
  [SRCIRLS_MODEL_FILE_RETAIL_GRAPH] = {
    .role = "face embedding",
    .name = RETAIL ".xml",
    .urls = { RETAIL_URL ".xml" },
    .sha256 = "06626e796a2c308f5ff32b3045d5587ad5a83ba62a63797bb7e10c735a6da1fc",
    .size = 650833,
  },
  [SRCIRLS_MODEL_FILE_RETAIL_WEIGHTS] = {
    .role = "face embedding",
    .name = RETAIL ".bin",
    .urls = { RETAIL_URL ".bin" },
    .sha256 = "b422592479d85804b7bb52c37f4663f3ef33ac9f2154d6072f09c2e251890aec",
    .size = 1196364,
  },
  [SRCIRLS_MODEL_FILE_LIVENESS] = {
    .role = "liveness model",
    .name = LIVENESS,
    .urls = { "https://github.com/yakhyo/face-anti-spoofing/releases/download/weights/" LIVENESS },
    .sha256 = "b32929adc2d9c34b9486f8c4c7bc97c1b69bc0ea9befefc380e4faae4e463907",
    .size = 1743581,
  },
};

/* The folders to look in, the user's own first. */
static GPtrArray *
model_dirs (void)
{
  GPtrArray *dirs = g_ptr_array_new_with_free_func (g_free);
  const gchar *chosen = g_getenv ("SRCIRLS_MODEL_DIR");

  if (chosen && *chosen) {
    g_ptr_array_add (dirs, g_strdup (chosen));
    return dirs;
  }
  g_ptr_array_add (dirs,
      g_build_filename (g_get_user_data_dir (), "srcirls", "models", NULL));
  for (const gchar *const *dir = g_get_system_data_dirs (); *dir; dir++)
    g_ptr_array_add (dirs, g_build_filename (*dir, "srcirls", "models", NULL));
  return dirs;
}

gchar *
srcirls_model_download_dir (void)
{
  g_autoptr (GPtrArray) dirs = model_dirs ();

  return g_strdup (dirs->pdata[0]);
}

gchar *
srcirls_model_locate (const gchar *name)
{
  g_autoptr (GPtrArray) dirs = model_dirs ();

  for (guint i = 0; i < dirs->len; i++) {
    g_autofree gchar *path = g_build_filename (dirs->pdata[i], name, NULL);

    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer (&path);
  }
  return NULL;
}

gchar *
srcirls_model_find (SrcirlsModelFileId id, GError **error)
{
  const SrcirlsModelFile *file = &srcirls_model_files[id];
  g_autofree gchar *folder = srcirls_model_download_dir ();
  gchar *path = srcirls_model_locate (file->name);

  if (!path)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_NO_MODEL,
        "the %s is missing: %s is not in %s; get it with `srcirls-gallery "
        "fetch-models`",
        file->role, file->name, folder);
  return path;
}

static gboolean
add_file (GChecksum *checksum, const gchar *path, GError **error)
{
  g_autofree gchar *contents = NULL;
  gsize size;

  if (!g_file_get_contents (path, &contents, &size, error))
    return FALSE;
  g_checksum_update (checksum, (const guchar *) contents, (gssize) size);
  return TRUE;
}

gchar *
srcirls_model_checksum (
    const gchar *graph, const gchar *weights, GError **error)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  return add_file (checksum, graph, error) &&
          (!weights || add_file (checksum, weights, error))
      ? g_strdup (g_checksum_get_string (checksum))
      : NULL;
}
