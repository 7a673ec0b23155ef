/* A user's model is two files: NAME.onnx, and NAME.model, a GVariant. */
#include "model/model.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"
#include "model/catalog.h"

/* The network's checksum; width, height, black and white; the cohort; and
 * checksum_stored (). */
#define STORED_TYPE "(siiddays)"
#define STORED_FORMAT "(siidd@ays)"

#define MAX_NAME_LENGTH 64

/* For a network that was not measured: halfway between the built-in extremes.
 */
static const SrcirlsTailFit unknown_tail = { .adults = 0.07 };

static const SrcirlsModel built_in[] = {
  {
      .name = "mbf",
      .built_in = TRUE,
      .graph = SRCIRLS_MBF_FILE,
      .own_graph = "mbf",
      .releases = { SRCIRLS_MBF_SHA256 },
      .width = 112,
      .height = 112,
      .black = -1,
      .white = 1,
      .tail = { .adults = 0.02, .far = 0.65, .crowded = 1.8, .quality = 0.5 },
      .landmarks = srcirls_arcface_template,
  },
  {
      .name = "sface",
      .built_in = TRUE,
      .graph = SRCIRLS_SFACE_FILE,
      .releases = { SRCIRLS_SFACE_SHA256 },
      .width = 112,
      .height = 112,
      .white = 255,
      .landmarks = srcirls_arcface_template,
      .tail = { .gallery = -0.155, .quality = -0.1 },
  },
  {
      .name = SRCIRLS_FIRST_MODEL,
      .built_in = TRUE,
      .graph = SRCIRLS_RETAIL_FILE ".xml",
      .weights = SRCIRLS_RETAIL_FILE ".bin",
      /* In 8 bits, and unquantised. */
      .releases = { "78203ef8d2d45453f4790e4bf6eabc4064494de7d7d4e1f39349af3548"
                    "451176",
          "bbd4137df8f80f754f7a49cd471ffa13ce990fa136b7c13bae4f96a35a3c5c1f" },
      .width = SRCIRLS_ALIGNED_SIDE,
      .height = SRCIRLS_ALIGNED_SIDE,
      .white = 255,
      .landmarks = srcirls_aligned_template,
      .tail = { .adults = 0.14, .gallery = -0.155, .quality = -0.1 },
  },
};

typedef struct {
  SrcirlsModel model;
  GBytes *cohort; /* into which the model points */
} Loaded;

static const SrcirlsModel *
find_built_in (const gchar *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (built_in); i++)
    if (g_str_equal (built_in[i].name, name))
      return &built_in[i];
  return NULL;
}

const SrcirlsModel *
srcirls_model_find_release (const gchar *checksum)
{
  for (gsize i = 0; i < G_N_ELEMENTS (built_in); i++)
    if (g_strcmp0 (built_in[i].releases[0], checksum) == 0)
      return &built_in[i];
  return NULL;
}

static gboolean
is_name (const gchar *name)
{
  gsize length = strlen (name);

  return g_ascii_isalnum (*name) && length <= MAX_NAME_LENGTH &&
      strspn (name, SRCIRLS_MODEL_NAME_LETTERS) == length;
}

static gboolean
load_built_in (const SrcirlsModel *model, Loaded *loaded, GError **error)
{
  g_autofree gchar *path =
      g_strconcat ("/srcirls/cohorts/", model->name, ".cohort", NULL);

  loaded->model = *model;
  loaded->cohort = g_resources_lookup_data (path, 0, error);
  return loaded->cohort != NULL;
}

static gchar *
checksum_stored (const SrcirlsModel *model, GBytes *cohort)
{
  g_autofree gchar *input = g_strdup_printf ("%d %d %.0f %.0f", model->width,
      model->height, (gdouble) model->black, (gdouble) model->white);

  return g_compute_hmac_for_data (G_CHECKSUM_SHA256, (guchar *) input,
      strlen (input), g_bytes_get_data (cohort, NULL),
      g_bytes_get_size (cohort));
}

static gboolean
load_added (const gchar *name, Loaded *loaded, GError **error)
{
  g_autofree gchar *file = g_strconcat (name, ".model", NULL);
  g_autofree gchar *graph = g_strconcat (name, ".onnx", NULL);
  g_autofree gchar *path = is_name (name) ? srcirls_model_locate (file) : NULL;
  gchar *content;
  gsize size;

  if (!path)
    return srcirls_fail (error, SRCIRLS_ERROR_NO_MODEL,
        "there is no model \"%s\": mbf, sface and " SRCIRLS_FIRST_MODEL
        " are built in, and `srcirls-gallery add-model` adds others",
        name);
  if (!g_file_get_contents (path, &content, &size, error))
    return FALSE;

  g_autoptr (GVariant) stored = g_variant_ref_sink (g_variant_new_from_data (
      G_VARIANT_TYPE (STORED_TYPE), content, size, FALSE, g_free, content));
  g_autoptr (GVariant) cohort = NULL;
  g_autofree gchar *release = NULL, *expected = NULL;
  gint width, height;
  gdouble black, white;

  g_variant_get (stored, STORED_FORMAT, &release, &width, &height, &black,
      &white, &cohort, &expected);

  const SrcirlsModel *known = srcirls_model_find_release (release);

  loaded->cohort =
      g_bytes_new (g_variant_get_data (cohort), g_variant_get_size (cohort));
  loaded->model = (SrcirlsModel){
    .name = g_intern_string (name),
    .graph = g_intern_string (graph),
    .own_graph = known ? known->own_graph : NULL,
    .releases = { g_intern_string (release) },
    .width = width,
    .height = height,
    .black = (gfloat) black,
    .white = (gfloat) white,
    .landmarks = srcirls_arcface_template,
    .tail = known ? known->tail : unknown_tail,
  };
  /* A discount holds only for the cohort with which it was measured. */
  loaded->model.tail.gallery = MAX (loaded->model.tail.gallery, 0);

  g_autofree gchar *found = checksum_stored (&loaded->model, loaded->cohort);

  return g_str_equal (found, expected) ||
      srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
          "%s: it is damaged; make it again with `srcirls-gallery add-model`",
          path);
}

static gboolean
load (const gchar *name, Loaded *loaded, GError **error)
{
  const SrcirlsModel *known = find_built_in (name);

  if (!(known ? load_built_in (known, loaded, error)
              : load_added (name, loaded, error)))
    return FALSE;
  if (!srcirls_cohort_read (&loaded->model.cohort, loaded->cohort))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "the statistics of the model \"%s\" are not for this release", name);
  loaded->model.dim = loaded->model.cohort.header->dim;
  return TRUE;
}

const SrcirlsModel *
srcirls_model_get (const gchar *name, GError **error)
{
  static GMutex lock;
  static GHashTable *models;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!models)
    models = g_hash_table_new (g_str_hash, g_str_equal);
  if (!name)
    name = SRCIRLS_DEFAULT_MODEL;

  Loaded *loaded = g_hash_table_lookup (models, name), fresh = { 0 };

  if (loaded)
    return &loaded->model;
  if (!load (name, &fresh, error)) {
    g_bytes_unref (fresh.cohort);
    return NULL;
  }
  loaded = g_memdup2 (&fresh, sizeof fresh);
  g_hash_table_insert (models, (gchar *) loaded->model.name, loaded);
  return &loaded->model;
}

gboolean
srcirls_model_is_outdated (const gchar *name)
{
  return name && find_built_in (name) &&
      !g_str_equal (name, SRCIRLS_DEFAULT_MODEL);
}

gboolean
srcirls_model_check_new_name (const gchar *name, GError **error)
{
  g_autofree gchar *graph = g_strconcat (name, ".onnx", NULL);
  gboolean taken = find_built_in (name) != NULL;

  for (gsize i = 0; i < SRCIRLS_N_MODEL_FILES; i++)
    taken |= g_ascii_strcasecmp (graph, srcirls_model_files[i].name) == 0;
  if (taken)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "\"%s\" is the name of a built-in model; choose another", name);
  return is_name (name) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "a model's name is up to %d letters, digits and \"-_.\", and starts "
          "with a letter or a digit: not \"%s\"",
          MAX_NAME_LENGTH, name);
}

static gboolean
write_file (const gchar *folder, const gchar *name, const gchar *suffix,
    GBytes *content, GError **error)
{
  g_autofree gchar *path = g_strconcat (folder, "/", name, suffix, NULL);

  return g_file_set_contents (path, g_bytes_get_data (content, NULL),
      (gssize) g_bytes_get_size (content), error);
}

gboolean
srcirls_model_install (
    const SrcirlsModel *model, GBytes *network, GBytes *cohort, GError **error)
{
  g_autofree gchar *folder = srcirls_model_download_dir ();
  g_autofree gchar *checksum = checksum_stored (model, cohort);
  g_autoptr (GVariant) stored = g_variant_ref_sink (
      g_variant_new (STORED_FORMAT, model->releases[0], model->width,
          model->height, (gdouble) model->black, (gdouble) model->white,
          g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, cohort, TRUE),
          checksum));
  g_autoptr (GBytes) description = g_variant_get_data_as_bytes (stored);

  return write_file (folder, model->name, ".onnx", network, error) &&
      write_file (folder, model->name, ".model", description, error);
}
