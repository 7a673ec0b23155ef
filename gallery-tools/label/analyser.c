#include "gallery-tools/label/analyser.h"

#include "archive/recorder.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "input/clip.h"
#include "model/catalog.h"
#include "stream/tracker.h"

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

static gchar *
hash_detector (GError **error)
{
  g_autofree gchar *path =
      srcirls_model_find (SRCIRLS_MODEL_FILE_DETECTOR, error);
  g_autofree gchar *model = NULL;
  gsize size;

  if (!path || !g_file_get_contents (path, &model, &size, error))
    return NULL;
  return g_compute_checksum_for_data (
      G_CHECKSUM_SHA256, (guchar *) model, size);
}

static gboolean
open_cache (LabelAnalyser *self, GError **error)
{
  const LabelOptions *options = self->options;
  const gchar *device = options->settings->device;
  g_autofree gchar *detector =
      self->detector ? hash_detector (error) : g_strdup ("cropped");

  if (!detector)
    return FALSE;

  g_autofree gchar *settings = g_strdup_printf (
      "%s %u %s", detector, options->settings->min_face, device);

  self->cache =
      srcirls_cache_open (options->cache, self->projection, settings, error);
  return self->cache != NULL;
}

gboolean
label_analyser_open (LabelAnalyser *analyser, const LabelOptions *options,
    guint n_inputs, GError **error)
{
  analyser->options = options;
  /* With a video for each thread, more threads would only cost time. */
  analyser->decoder_threads = n_inputs >= srcirls_parallel_jobs () ? 1 : 0;
  return (options->gallery ? open_gallery : open_models) (analyser, error) &&
      (!options->cache || open_cache (analyser, error));
}

void
label_analyser_clear (LabelAnalyser *analyser)
{
  g_clear_pointer (&analyser->cache, srcirls_cache_free);
  g_clear_pointer (&analyser->projection, srcirls_projection_unref);
  g_clear_pointer (&analyser->detector, srcirls_detector_unref);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
}

typedef struct {
  const LabelInput *input;
  GstClockTime duration; /* as the container gives it, if it does */
  gdouble shown;         /* the part of the weight that the bar has had */
} Progress;

static void
show_progress (Progress *progress, gdouble share)
{
  gdouble done = MIN (share, 1) * progress->input->weight;

  srcirls_progress_advance (done - progress->shown);
  progress->shown = done;
}

static void
learn_duration (Progress *progress, SrcirlsClip *clip)
{
  progress->duration = srcirls_clip_get_info (clip)->duration;
  if (!GST_CLOCK_TIME_IS_VALID (progress->duration) &&
      srcirls_location_is_stream (progress->input->location))
    srcirls_warn ("%s: its length is not known, and results come only when it "
                  "ends; for a camera, use srcirls-watch",
        progress->input->name);
}

static gboolean
record_clip (const LabelAnalyser *self, SrcirlsClip *clip,
    SrcirlsVideoShape *shape, SrcirlsRecorder *recorder, Progress *progress,
    GError **error)
{
  SrcirlsTrackerOptions tracking =
      srcirls_settings_for_tracker (self->options->settings);
  g_autoptr (SrcirlsTracker) tracker =
      srcirls_tracker_new (self->detector, self->projection, &tracking);
  g_autoptr (GError) fault = NULL;
  const SrcirlsClipFrame *frame;

  learn_duration (progress, clip);
  while ((frame = srcirls_clip_read (clip, &fault))) {
    SrcirlsPlayhead playhead = { .start = frame->time,
      .end = frame->time + frame->duration };

    if (shape->width == 0)
      *shape = (SrcirlsVideoShape){ frame->luma.width, frame->luma.height,
        frame->video.info.fps_n, frame->video.info.fps_d };

    const GPtrArray *tracks = srcirls_tracker_step (tracker,
        &(SrcirlsFrame){ .luma = &frame->luma,
            .time = playhead.start,
            .still = playhead.end - playhead.start >= SRCIRLS_STILL_INTERVAL },
        error);

    if (!tracks ||
        !srcirls_recorder_step (recorder, tracks, &playhead,
            srcirls_tracker_get_scene (tracker), error)) {
      g_prefix_error (error, "%s: ", progress->input->name);
      return FALSE;
    }
    show_progress (progress, (gdouble) playhead.end / progress->duration);
  }
  if (fault) {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }

  g_autofree gchar *cut = srcirls_clip_describe_cut (clip);

  if (cut)
    srcirls_warn ("%s: %s", progress->input->name, cut);
  return TRUE;
}

static gboolean
decode (const LabelAnalyser *self, SrcirlsRecord *record, Progress *progress,
    GError **error)
{
  g_autoptr (SrcirlsClip) clip = srcirls_clip_open (progress->input->location,
      &(SrcirlsClipOptions){ .decoder_threads = self->decoder_threads }, error);
  g_autoptr (SrcirlsRecorder) recorder =
      srcirls_recorder_new (record, self->options->settings->robust);
  gboolean whole = clip &&
      record_clip (self, clip, &record->shape, recorder, progress, error);

  return srcirls_recorder_finish (recorder, whole ? error : NULL) && whole;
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
  Progress progress = { .input = input };

  if (!record) {
    record = srcirls_record_new ();
    if (decode (analyser, record, &progress, error) && entry)
      srcirls_cache_entry_store (entry, record, error);
  }
  show_progress (&progress, 1);
  return record->n_frames > 0 ? g_steal_pointer (&record) : NULL;
}
