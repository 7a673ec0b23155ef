#include "gallery-tools/label/analyser.h"

#include "archive/fingerprint.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/label/decode.h"
#include "model/catalog.h"

static gboolean
open_gallery (LabelAnalyser *self, GError **error)
{
  SrcirlsRecogniserOptions options =
      srcirls_settings_for_recogniser (self->options->settings);

  self->recogniser =
      srcirls_recogniser_open (self->options->gallery, &options, error);
  if (!self->recogniser)
    return FALSE;

  SrcirlsDetector *detector =
      srcirls_recogniser_get_detector (self->recogniser);

  self->detector = detector ? srcirls_detector_ref (detector) : NULL;
  self->projection = srcirls_projection_ref (
      srcirls_recogniser_get_projection (self->recogniser));
  return TRUE;
}

/* As a gallery with default settings would, so that the two share a cache. */
static gboolean
open_models (LabelAnalyser *self, GError **error)
{
  const gchar *device = self->options->settings->device;
  SrcirlsProjectionParams params = {
    .name = "learned",
    .crop_width = SRCIRLS_ALIGNED_SIDE,
    .crop_height = SRCIRLS_ALIGNED_SIDE,
  };

  self->detector = srcirls_detector_open (device, error);
  if (self->detector)
    self->projection = srcirls_projection_fit (&params, NULL, device, error);
  return self->projection != NULL;
}

static gboolean
describe_detector (GString *out, GError **error)
{
  g_autofree gchar *path =
      srcirls_model_find (SRCIRLS_MODEL_FILE_DETECTOR, error);
  SrcirlsFingerprint model;

  if (!path || !srcirls_fingerprint_file (path, &model, error))
    return FALSE;
  g_string_append (out, model.hex);
  return TRUE;
}

/* Those that bear on which faces are found, whoever they are. */
static void
describe_settings (GString *out, const SrcirlsSettings *settings)
{
  g_string_append_printf (out, " %s", settings->device);
  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++) {
    g_auto (GValue) value = G_VALUE_INIT;

    if (!(setting->use & (SRCIRLS_FOR_SEARCH | SRCIRLS_FOR_VIDEO)))
      continue;
    srcirls_settings_get (
        settings, setting, g_value_init (&value, setting->spec->value_type));

    g_autofree gchar *text = g_strdup_value_contents (&value);

    g_string_append_printf (out, " %s", text);
  }
}

static gboolean
open_cache (LabelAnalyser *self, GError **error)
{
  g_autoptr (GString) settings = g_string_new (NULL);

  if (self->detector && !describe_detector (settings, error))
    return FALSE;
  describe_settings (settings, self->options->settings);
  self->cache = srcirls_cache_open (
      self->options->cache, self->projection, settings->str, error);
  return self->cache != NULL;
}

gboolean
label_analyser_open (LabelAnalyser *analyser, const LabelOptions *options,
    guint n_inputs, GError **error)
{
  analyser->options = options;
  analyser->n_inputs = n_inputs;
  analyser->turns = g_async_queue_new ();
  for (guint i = 0; i < srcirls_parallel_jobs (); i++)
    g_async_queue_push (analyser->turns, analyser);
  return (options->gallery ? open_gallery : open_models) (analyser, error) &&
      (!options->cache || open_cache (analyser, error));
}

void
label_analyser_clear (LabelAnalyser *analyser)
{
  g_clear_pointer (&analyser->turns, g_async_queue_unref);
  g_clear_pointer (&analyser->cache, srcirls_cache_free);
  g_clear_pointer (&analyser->projection, srcirls_projection_unref);
  g_clear_pointer (&analyser->detector, srcirls_detector_unref);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
}

SrcirlsRecord *
label_analyse (
    const LabelAnalyser *analyser, const LabelInput *input, GError **error)
{
  const LabelOptions *options = analyser->options;
  g_autoptr (SrcirlsCacheEntry) entry = analyser->cache && input->path
      ? srcirls_cache_entry_new (analyser->cache, input->path)
      : NULL;
  g_autoptr (SrcirlsRecord) record = entry
      ? srcirls_cache_entry_load (entry, options->html || options->discover)
      : NULL;
  g_autoptr (GError) failure = NULL;

  if (record) {
    srcirls_progress_advance (input->weight);
    return g_steal_pointer (&record);
  }
  record = label_decode (analyser, input, &failure);
  if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (entry)
    srcirls_cache_entry_store (entry, record, error);
  return record->n_frames > 0 ? g_steal_pointer (&record) : NULL;
}
