#include "label/analysis/decode.h"

#include "base/log.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/photo/photo.h"
#include "input/clip.h"
#include "label/analysis/recorder.h"
#include "label/analysis/stitch.h"

SRCIRLS_LOG_CATEGORY ("srcirlslabel", "How srcirls-label reads a video");

/* A part's tracker starts this early, to know the faces by its first frame. */
#define RUN_UP GST_SECOND

#define LEAST_PART (15 * GST_SECOND)
#define MAX_PARTS 64

typedef struct {
  /* Its own frames start in this range. */
  GstClockTime start, stop;

  SrcirlsRecord *record;
  GstClockTime first_frame;
  GstClockTime interval; /* between frames, if a gate left some out */
  guint64 n_frames;
  gboolean reached_stop; /* so the video goes on */
  GError *error;
} Part;

typedef struct {
  const LabelAnalyser *analyser;
  const LabelInput *input;
  GstClockTime duration; /* as the container gives it, if it does */
  SrcirlsImage *opening; /* of the first frame, for the later parts */
  guint n_parts;
  Part parts[MAX_PARTS];
} Video;

/* Each cut costs a run-up and the decoding since a key frame. So the count
 * doubles only when the length is four times as much: there are 2 parts from 30
 * seconds, 4 from a minute, 8 from 4 minutes, and 64 from about 4 hours. */
static guint
count_parts (const SrcirlsInputInfo *info)
{
  guint count = 1;

  if (!info->can_seek || !GST_CLOCK_TIME_IS_VALID (info->duration))
    return 1;
  while (count < MAX_PARTS &&
      info->duration >= LEAST_PART * MAX (2 * count, count * count))
    count *= 2;
  return count;
}

static void
cut_into_parts (Video *video, const SrcirlsInputInfo *info)
{
  guint count = video->n_parts = count_parts (info);

  video->duration = info->duration;
  /* At whole seconds, since containers differ a little on the duration. */
  for (guint i = 1; i < count; i++)
    video->parts[i].start = video->parts[i - 1].stop =
        gst_util_uint64_scale_round (info->duration, i, count * GST_SECOND) *
        GST_SECOND;
  video->parts[count - 1].stop = GST_CLOCK_TIME_NONE;
  GST_INFO ("%s: analysing in %u parts", video->input->name, count);
}

static SrcirlsClip *
open_clip (const Video *video, GstClockTime start, GError **error)
{
  const SrcirlsSettings *settings = video->analyser->options->settings;
  SrcirlsClipOptions options = {
    .decoder_threads = label_codec_threads (
        video->analyser->n_inputs * MAX (video->n_parts, 1)),
    .gated = !settings->decode_all,
    .min_face = settings->min_face,
    .start = start,
  };

  return srcirls_clip_open (video->input->location, &options, error);
}

static gboolean
record_frame (
    LabelRecorder *recorder, const SrcirlsClipFrame *frame, GError **error)
{
  return label_recorder_step (recorder,
      &(SrcirlsFrame){ .luma = &frame->luma,
          .time = frame->time,
          .interval = frame->interval,
          .key = frame->key,
          .still = frame->duration >= SRCIRLS_STILL_INTERVAL },
      (SrcirlsSpan){ frame->time, frame->time + frame->duration }, error);
}

static LabelRecorder *
make_recorder (const Video *video, const Part *part)
{
  const LabelAnalyser *analyser = video->analyser;
  const SrcirlsSettings *settings = analyser->options->settings;
  SrcirlsTrackerOptions options = srcirls_settings_for_tracker (settings);

  options.opening = part->start > 0 ? video->opening : NULL;
  return label_recorder_new (part->record, settings->robust, analyser->detector,
      analyser->projection, &options);
}

/* Moves the bar on to @share of the part; it has had @shown so far. */
static void
show_progress (const Video *video, gdouble share, gdouble *shown)
{
  share = MIN (share, 1);
  srcirls_progress_advance (
      (share - *shown) * video->input->weight / video->n_parts);
  *shown = share;
}

static void
record_part (const Video *video, Part *part, SrcirlsClip *clip)
{
  g_autoptr (LabelRecorder) recorder = make_recorder (video, part);
  const SrcirlsClipFrame *frame;
  gdouble shown = 0;

  while ((frame = srcirls_clip_read (clip, &part->error))) {
    part->reached_stop = frame->time >= part->stop;
    if (part->reached_stop)
      break;
    if (!record_frame (recorder, frame, &part->error)) {
      g_prefix_error (&part->error, "%s: ", video->input->name);
      break;
    }
    srcirls_clip_report (clip, label_recorder_has_face (recorder));
    part->interval = frame->interval;
    if (frame->time < part->start)
      continue;
    if (part->n_frames++ == 0) {
      part->first_frame = frame->time;
      part->record->shape = (SrcirlsVideoShape){ frame->luma.width,
        frame->luma.height, frame->video.info.fps_n, frame->video.info.fps_d };
    }
    show_progress (video,
        (gdouble) (frame->time - part->start) * video->n_parts /
            video->duration,
        &shown);
  }
  if (!frame && !part->error) {
    part->record->warning = srcirls_clip_get_warning (clip);
    part->record->duration = srcirls_clip_get_end (clip);
  }
  label_recorder_finish (recorder, part->error ? NULL : &part->error);
  show_progress (video, 1, &shown);
}

static gboolean
decode_part (gpointer data, guint index, GError **unused)
{
  Video *video = data;
  Part *part = &video->parts[index];
  SrcirlsClip *clip =
      open_clip (video, part->start - MIN (part->start, RUN_UP), &part->error);

  part->record = srcirls_record_new ();
  if (clip) {
    record_part (video, part, clip);
    srcirls_clip_free (clip);
  }
  return TRUE;
}

static void
keep_opening (Video *video, SrcirlsClip *clip)
{
  SrcirlsTrackerOptions options =
      srcirls_settings_for_tracker (video->analyser->options->settings);
  /* The first part reports a failure. */
  const SrcirlsClipFrame *frame = srcirls_clip_read (clip, NULL);

  if (frame)
    video->opening = srcirls_tracker_keep_opening (&options, &frame->luma);
}

/* Learns the video's length, and does all the work if that makes one part. */
static void
begin (Video *video)
{
  Part *first = &video->parts[0];
  g_autoptr (SrcirlsClip) clip = open_clip (video, 0, &first->error);

  if (clip)
    cut_into_parts (video, srcirls_clip_get_info (clip));
  if (video->n_parts > 1) {
    keep_opening (video, clip);
    return;
  }
  video->n_parts = 1;
  first->record = srcirls_record_new ();
  if (!clip) {
    srcirls_progress_advance (video->input->weight);
    return;
  }
  if (!GST_CLOCK_TIME_IS_VALID (video->duration) && !video->input->path)
    srcirls_warn ("%s: its length is not known, and results come only when it "
                  "ends; for a camera, use srcirls-watch",
        video->input->name);
  record_part (video, first, clip);
}

/* A photo is a video of one frame, shown for a second. */
static void
record_photo (Video *video)
{
  Part *part = &video->parts[video->n_parts++];
  g_autoptr (SrcirlsPhoto) photo =
      srcirls_photo_load (video->input->path, &part->error);

  part->record = srcirls_record_new ();
  srcirls_progress_advance (video->input->weight);
  if (!photo)
    return;

  g_autoptr (LabelRecorder) recorder = make_recorder (video, part);
  part->record->shape =
      (SrcirlsVideoShape){ photo->luma.width, photo->luma.height, 0, 1 };
  part->record->duration = GST_SECOND;
  if (!label_recorder_step (recorder,
          &(SrcirlsFrame){ .luma = &photo->luma, .key = TRUE, .still = TRUE },
          (SrcirlsSpan){ 0, GST_SECOND }, &part->error) ||
      !label_recorder_finish (recorder, &part->error))
    g_prefix_error (&part->error, "%s: ", video->input->name);
}

/* The video ends in the first part that did not reach its stop. */
static SrcirlsRecord *
stitch_parts (Video *video, GError **error)
{
  Part *part = video->parts;
  SrcirlsRecord *record = g_steal_pointer (&part->record);

  while (part->reached_stop && !part->error) {
    part++;
    if (part->n_frames > 0)
      srcirls_record_stitch (record, part->record, part->first_frame);
    if (record->n_frames == 0)
      record->shape = part->record->shape;
    record->n_frames += part->n_frames;
    record->duration = MAX (record->duration, part->record->duration);
    record->warning = g_steal_pointer (&part->record->warning);
  }
  if (part->interval > 0)
    record->n_frames =
        MAX (record->n_frames, record->duration / part->interval);
  if (part->error)
    g_propagate_error (error, g_steal_pointer (&part->error));
  return record;
}

/* A video of one frame is a picture: no second view of its faces can come. */
static void
mark_alone (const SrcirlsRecord *record)
{
  for (guint i = 0; i < record->traces->len; i++) {
    const SrcirlsTrace *trace = record->traces->pdata[i];

    g_array_index (trace->path, SrcirlsWaypoint, 0).marks |= SRCIRLS_MARK_ALONE;
  }
}

SrcirlsRecord *
label_decode (
    const LabelAnalyser *analyser, const LabelInput *input, GError **error)
{
  Video video = { .analyser = analyser, .input = input };

  (input->is_photo ? record_photo : begin) (&video);
  if (video.n_parts > 1)
    srcirls_parallel_for (video.n_parts, decode_part, NULL, &video, NULL);

  SrcirlsRecord *record = stitch_parts (&video, error);

  if (record->n_frames == 1)
    mark_alone (record);
  srcirls_image_free (video.opening);
  for (guint i = 0; i < video.n_parts; i++) {
    g_clear_pointer (&video.parts[i].record, srcirls_record_free);
    g_clear_error (&video.parts[i].error);
  }
  return record;
}
