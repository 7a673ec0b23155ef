#include "label/analysis/video-analyser.h"

#include "base/fingerprint.h"
#include "gallery-tools/common/console.h"
#include "label/analysis/decode.h"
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
  SrcirlsProjectionParams params = { .name = "learned" };

  srcirls_projection_settle_crop (&params);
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

static void
describe_settings (
    GString *out, const SrcirlsSettings *settings, SrcirlsSettingUse uses)
{
  g_string_append_printf (out, " %s", settings->device);
  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++) {
    g_auto (GValue) value = G_VALUE_INIT;

    if (!(setting->use & uses))
      continue;
    srcirls_settings_get (
        settings, setting, g_value_init (&value, setting->spec->value_type));

    g_autofree gchar *text = g_strdup_value_contents (&value);

    g_string_append_printf (out, " %s", text);
  }
}

/* Without a gallery, the next run may well be a search. */
static void
describe_judgement (LabelAnalyser *self)
{
  const LabelOptions *options = self->options;
  g_autoptr (GString) settings = g_string_new (NULL);

  describe_settings (settings, options->settings, SRCIRLS_FOR_NAMING);
  srcirls_judgement_init (&self->judgement,
      self->recogniser ? srcirls_recogniser_get_gallery (self->recogniser)
                       : NULL,
      options->photos || !options->gallery
          ? srcirls_projection_get_model (self->projection)
          : NULL,
      self->recogniser ? settings->str : "");
}

static gboolean
open_cache (LabelAnalyser *self, GError **error)
{
  g_autoptr (GString) settings = g_string_new (NULL);

  if (self->detector && !describe_detector (settings, error))
    return FALSE;
  describe_settings (settings, self->options->settings,
      SRCIRLS_FOR_SEARCH | SRCIRLS_FOR_VIDEO);
  describe_judgement (self);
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
  /* A run from the cache has no other need of GStreamer. */
  analyser->logs = g_getenv ("GST_DEBUG") != NULL;
  if (analyser->logs && !gst_init_check (NULL, NULL, error))
    return FALSE;
  return (options->gallery ? open_gallery : open_models) (analyser, error) &&
      (!options->cache || open_cache (analyser, error));
}

void
label_analyser_clear (LabelAnalyser *analyser)
{
  srcirls_judgement_clear (&analyser->judgement);
  g_clear_pointer (&analyser->cache, srcirls_cache_free);
  g_clear_pointer (&analyser->projection, srcirls_projection_unref);
  g_clear_pointer (&analyser->detector, srcirls_detector_unref);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
}

static gboolean
shows_portraits (const LabelOptions *options)
{
  return options->html || options->discover;
}

/* Takes the listing too if it can serve. A debug log is to show the judging. */
static gboolean
load (const LabelAnalyser *self, const SrcirlsCacheEntry *entry,
    LabelVideo *video)
{
  const LabelOptions *options = self->options;

  if (!shows_portraits (options) && label_options_count_copies (options) == 0 &&
      !self->logs && !video->corrections &&
      !(options->xmp && video->input->is_photo))
    video->listing = srcirls_cache_entry_load_listing (
        entry, &self->judgement, video->input->name, &video->record);
  if (!video->record)
    video->record = srcirls_cache_entry_load (entry, shows_portraits (options));
  return video->record != NULL;
}

static void
judge (const LabelAnalyser *self, const SrcirlsCacheEntry *entry,
    LabelVideo *video)
{
  GError **error = label_video_error (video);

  video->listing = srcirls_listing_of_record (
      self->recogniser, video->input->name, video->record, error);
  if (!video->listing)
    g_prefix_error (error, "%s: ", video->input->name);
  else if (entry && !video->error)
    srcirls_cache_entry_store_listing (
        entry, &self->judgement, video->listing, video->record);
}

/* Whether the video reaches into the period asked for. @date is the one inside
 * the file, which is changed to the one in its path if there is none. */
static gboolean
is_wanted (const LabelAnalyser *self, LabelVideo *video, gint64 *date,
    GstClockTime length)
{
  if (*date == 0 && video->input->path)
    *date = label_date_from_path (video->input->path);

  gboolean wanted = label_period_meets (&self->options->period, *date, length);

  video->undated = !wanted && *date == 0;
  return wanted;
}

void
label_analyse (const LabelAnalyser *analyser, LabelVideo *video)
{
  const LabelInput *input = video->input;
  g_autoptr (SrcirlsCacheEntry) entry = analyser->cache && input->path
      ? srcirls_cache_entry_new (analyser->cache, input->path)
      : NULL;
  gboolean is_cached = entry && load (analyser, entry, video);
  GstClockTime length =
      is_cached ? video->record->duration : GST_CLOCK_TIME_NONE;
  gint64 inside =
      is_cached ? video->record->date : label_date_read (input, &length);
  gint64 date = inside;
  gboolean wanted = is_wanted (analyser, video, &date, length);

  if (is_cached || !wanted)
    srcirls_progress_advance (input->weight);
  if (!wanted) {
    label_video_clear (video);
    return;
  }
  if (!is_cached) {
    video->record = label_decode (analyser, input, &video->error);
    video->record->date = inside;
    if (entry && !video->error)
      srcirls_cache_entry_store (entry, video->record, &video->error);
  }
  video->whole = !video->error;
  if (video->record->n_frames == 0)
    g_clear_pointer (&video->record, srcirls_record_free);
  else if (!video->listing)
    judge (analyser, entry, video);
  if (video->listing) {
    video->listing->date = date;
    video->listing->is_copy = input->is_copy;
  }
}
