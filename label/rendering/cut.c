/* Each piece takes a whole number of the cut's frames, and its sound is placed
 * from the first of them. So no error of rounding is carried to the next. */
#include "label/rendering/cut.h"

#include <gst/app/gstappsrc.h>
#include <gst/audio/audio.h>

#include "gallery-tools/common/console.h"
#include "input/clip.h"
#include "label/formats/timebase.h"
#include "label/rendering/encoder.h"
#include "label/video.h"

/* Over a shorter gap, decoding costs no more than seeking. */
#define WORTH_A_SEEK (10 * GST_SECOND)

#define QUEUED_FRAMES 4
#define QUEUED_SOUND_BYTES 1000000
#define POLL_MICROSECONDS 2000

#define SOUND_RATE 48000
#define SOUND_CAPS                                                    \
  "audio/x-raw, format=" GST_AUDIO_NE (                               \
      F32) ", layout=interleaved, "                                   \
           "channels=2, channel-mask=(bitmask)3, rate=" G_STRINGIFY ( \
               SOUND_RATE)

/* audiorate fills every gap with silence, and trims every overlap. */
#define SOUND_FILTER \
  "capsfilter caps=\"" SOUND_CAPS "\" ! audiorate tolerance=3000000"

/* Pictures of another shape get black borders. */
#define PICTURE_FILTER                                                         \
  "videoconvert ! video/x-raw, format=I420, colorimetry=bt709 ! videoscale ! " \
  "video/x-raw, width=%d, height=%d, pixel-aspect-ratio=1/1"

typedef struct {
  SrcirlsSpan span;     /* in its video */
  guint64 first, after; /* frames of the cut */
} Piece;

typedef struct {
  SrcirlsVideoShape shape;
  LabelEncoder encoder;
  GstAppSrc *pictures, *sound;
  guint64 n_frames;       /* pushed so far */
  guint64 first_of_video; /* the frame at which the current video began */

  /* The pieces that the open clip covers, and how far each stream has got. */
  const Piece *piece, *sound_piece, *end;
  gboolean can_seek, has_sound, sound_piece_begun;
  gint is_closing; /* the clip is; atomic */
} Cut;

static GstClockTime
time_of (const Cut *cut, guint64 frame)
{
  return gst_util_uint64_scale_round (
      frame, cut->shape.fps_d * GST_SECOND, cut->shape.fps_n);
}

static GArray *
spans_of (const SrcirlsListing *listing)
{
  GArray *spans = srcirls_spans_new ();

  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    srcirls_spans_add (spans, appearance->start, appearance->end);
  }
  return spans;
}

static GstClockTime
length_of (const LabelVideo *video)
{
  g_autoptr (GArray) spans = spans_of (video->listing);

  return srcirls_spans_length (spans);
}

static SrcirlsVideoShape
choose_shape (const GPtrArray *videos)
{
  g_autoptr (GHashTable) lengths = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free);
  SrcirlsVideoShape best = { 0 };
  GstClockTime longest = 0;

  for (guint i = 0; i < videos->len; i++) {
    const LabelVideo *video = videos->pdata[i];
    SrcirlsTimebase timebase = srcirls_timebase_of (video->record);
    SrcirlsVideoShape shape = { GST_ROUND_UP_2 (video->record->shape.width),
      GST_ROUND_UP_2 (video->record->shape.height), timebase.fps_n,
      timebase.fps_d };
    GBytes *key = g_bytes_new (&shape, sizeof shape);
    const GstClockTime *before = g_hash_table_lookup (lengths, key);
    GstClockTime length = length_of (video) + (before ? *before : 0);

    g_hash_table_insert (lengths, key, g_memdup2 (&length, sizeof length));
    if (length > longest) {
      longest = length;
      best = shape;
    }
  }
  return best;
}

static GArray *
plan_pieces (const Cut *cut, const SrcirlsListing *listing)
{
  g_autoptr (GArray) spans = spans_of (listing);
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  guint64 first = cut->n_frames;

  for (guint i = 0; i < spans->len; i++) {
    SrcirlsSpan span = g_array_index (spans, SrcirlsSpan, i);
    guint64 count = gst_util_uint64_scale_round (
        span.end - span.start, cut->shape.fps_n, cut->shape.fps_d * GST_SECOND);
    Piece piece = { span, first, first + MAX (count, 1) };

    g_array_append_val (pieces, piece);
    first = piece.after;
  }
  return pieces;
}

/* Sound */

static void
push_buffer (GstAppSrc *source, GstBuffer *buffer, GstCaps *caps)
{
  g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);

  gst_app_src_push_sample (source, sample);
}

/* Whatever is missing until @time becomes silence. */
static void
push_silence (Cut *cut, GstClockTime time)
{
  gsize size = SOUND_RATE / 1000 * 2 * sizeof (gfloat);
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (g_malloc0 (size), size);
  g_autoptr (GstCaps) caps = gst_caps_from_string (SOUND_CAPS);

  buffer->pts = time - MIN (time, GST_MSECOND);
  buffer->duration = GST_MSECOND;
  GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
  push_buffer (cut->sound, buffer, caps);
}

/* Pushes what @sample holds of @within, the time of the current piece. */
static void
push_sound (Cut *cut, GstSample *sample, SrcirlsSpan within)
{
  GstCaps *caps = gst_sample_get_caps (sample);
  g_autoptr (GstBuffer) buffer = NULL;
  GstSegment segment;
  GstAudioInfo info;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = within.start;
  segment.stop = within.end;
  if (gst_audio_info_from_caps (&info, caps))
    buffer =
        gst_audio_buffer_clip (gst_buffer_ref (gst_sample_get_buffer (sample)),
            &segment, info.rate, info.bpf);
  if (!buffer)
    return;
  buffer = gst_buffer_make_writable (buffer);
  buffer->pts += time_of (cut, cut->sound_piece->first) - within.start;
  buffer->dts = GST_CLOCK_TIME_NONE;
  buffer->offset = buffer->offset_end = GST_BUFFER_OFFSET_NONE;
  if (!cut->sound_piece_begun)
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
  cut->sound_piece_begun = TRUE;
  push_buffer (cut->sound, buffer, caps);
}

static void
take_sound (guint track, GstSample *sample, gpointer data)
{
  Cut *cut = data;
  const GstBuffer *buffer = gst_sample_get_buffer (sample);

  while (
      gst_app_src_get_current_level_bytes (cut->sound) > QUEUED_SOUND_BYTES &&
      !g_atomic_int_get (&cut->is_closing))
    g_usleep (POLL_MICROSECONDS);
  while (track == 0 && cut->sound_piece < cut->end) {
    const Piece *piece = cut->sound_piece;
    GstClockTime length =
        time_of (cut, piece->after) - time_of (cut, piece->first);
    SrcirlsSpan within = { piece->span.start, piece->span.start + length };

    push_sound (cut, sample, within);
    if (buffer->pts + buffer->duration < within.end)
      return;
    cut->sound_piece++;
    cut->sound_piece_begun = FALSE;
  }
}

/* Pictures */

/* The time of its video that the cut's next frame shows. */
static GstClockTime
next_time (const Cut *cut)
{
  const Piece *piece = cut->piece;
  GstClockTime middle =
      time_of (cut, 2 * (cut->n_frames - piece->first) + 1) / 2;

  return MIN (piece->span.start + middle, piece->span.end - GST_MSECOND);
}

/* appsrc could wait by itself, but would never wake if the encoder failed. */
static gboolean
wait_for_room (Cut *cut, GError **error)
{
  while (
      gst_app_src_get_current_level_buffers (cut->pictures) >= QUEUED_FRAMES) {
    if (!label_encoder_check (&cut->encoder, error))
      return FALSE;
    g_usleep (POLL_MICROSECONDS);
  }
  return TRUE;
}

/* Shows @picture in each frame of the cut whose time is before @until. */
static gboolean
push_pictures (Cut *cut, GstBuffer *picture, GstClockTime until, GError **error)
{
  while (cut->piece < cut->end && next_time (cut) < until) {
    if (!wait_for_room (cut, error))
      return FALSE;

    GstBuffer *frame = gst_buffer_copy (picture);
    GstClockTime end = time_of (cut, cut->n_frames + 1);

    frame->pts = time_of (cut, cut->n_frames++);
    frame->dts = GST_CLOCK_TIME_NONE;
    frame->duration = end - frame->pts;
    srcirls_progress_advance (frame->duration);
    gst_app_src_push_buffer (cut->pictures, frame);
    if (!cut->has_sound)
      push_silence (cut, end);
    if (cut->n_frames == cut->piece->after)
      cut->piece++;
  }
  return TRUE;
}

/* Tells the pipeline what kind of pictures follow. */
static void
announce (Cut *cut, const SrcirlsClipFrame *frame)
{
  static const gchar *const turns[] = {
    [GST_VIDEO_ORIENTATION_IDENTITY] = "rotate-0",
    [GST_VIDEO_ORIENTATION_90R] = "rotate-90",
    [GST_VIDEO_ORIENTATION_180] = "rotate-180",
    [GST_VIDEO_ORIENTATION_90L] = "rotate-270",
    [GST_VIDEO_ORIENTATION_HORIZ] = "flip-rotate-0",
    [GST_VIDEO_ORIENTATION_VERT] = "flip-rotate-180",
    [GST_VIDEO_ORIENTATION_UL_LR] = "flip-rotate-270",
    [GST_VIDEO_ORIENTATION_UR_LL] = "flip-rotate-90",
  };
  GstVideoInfo info = frame->video.info;

  info.fps_n = cut->shape.fps_n;
  info.fps_d = cut->shape.fps_d;

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);

  gst_app_src_set_caps (cut->pictures, caps);
  gst_element_send_event (GST_ELEMENT (cut->pictures),
      gst_event_new_tag (gst_tag_list_new (
          GST_TAG_IMAGE_ORIENTATION, turns[frame->orientation], NULL)));
}

/* A picture lasts until the next one comes. */
static gboolean
copy_pictures (Cut *cut, SrcirlsClip *clip, GError **error)
{
  g_autoptr (GstBuffer) picture = NULL;
  g_autoptr (GError) failure = NULL;
  const SrcirlsClipFrame *frame;
  GstClockTime reached = 0;
  GstVideoInfo info;

  while ((frame = srcirls_clip_read (clip, &failure))) {
    if (picture && !push_pictures (cut, picture, frame->time, error))
      return FALSE;
    if (!picture || !gst_video_info_is_equal (&info, &frame->video.info))
      announce (cut, frame);
    info = frame->video.info;
    reached = frame->time + frame->duration;
    gst_buffer_replace (&picture, frame->video.buffer);
  }
  /* A video may break off where its last appearance ends, but not before. */
  if (failure && reached + GST_MSECOND < cut->end[-1].span.end) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  return !picture || push_pictures (cut, picture, GST_CLOCK_TIME_NONE, error);
}

/* Copies the pieces from @first up to @end. */
static gboolean
copy_pieces (Cut *cut, const LabelInput *input, const Piece *first,
    const Piece *end, GError **error)
{
  SrcirlsClipOptions options = { .start = first->span.start,
    .stop = end[-1].span.end + time_of (cut, 1),
    .sdr = TRUE,
    .take_sound = take_sound,
    .sound_data = cut };

  cut->piece = cut->sound_piece = first;
  cut->end = end;
  cut->sound_piece_begun = FALSE;
  g_atomic_int_set (&cut->is_closing, FALSE);

  SrcirlsClip *clip = srcirls_clip_open (input->location, &options, error);

  if (!clip)
    return FALSE;
  cut->has_sound = srcirls_clip_get_info (clip)->n_sounds > 0;
  cut->can_seek = srcirls_clip_get_info (clip)->can_seek;

  gboolean done = copy_pictures (cut, clip, error);

  if (first->first == cut->first_of_video)
    label_warn_of_lost_sound (input->name, srcirls_clip_get_info (clip));
  g_atomic_int_set (&cut->is_closing, TRUE);
  srcirls_clip_free (clip);
  push_silence (cut, time_of (cut, cut->n_frames));
  return done;
}

/* The first piece tells whether the video can seek. */
static gboolean
copy_video (Cut *cut, const LabelVideo *video, GError **error)
{
  g_autoptr (GArray) pieces = plan_pieces (cut, video->listing);
  const Piece *all = (gpointer) pieces->data;

  cut->can_seek = TRUE;
  cut->first_of_video = cut->n_frames;
  for (guint first = 0, after = 1; after <= pieces->len; after++) {
    if (after < pieces->len &&
        (!cut->can_seek ||
            all[after].span.start < all[after - 1].span.end + WORTH_A_SEEK))
      continue;
    if (!copy_pieces (cut, video->input, all + first, all + after, error))
      return FALSE;
    first = after;
  }
  return TRUE;
}

/* Borrowed from the pipeline. */
static GstAppSrc *
add_source (Cut *cut)
{
  GstElement *source = gst_element_factory_make_full (
      "appsrc", "format", GST_FORMAT_TIME, "max-bytes", (guint64) 0, NULL);

  gst_bin_add (GST_BIN (cut->encoder.pipeline), source);
  return GST_APP_SRC (source);
}

static gboolean
start (Cut *cut, gint fd, GError **error)
{
  g_autofree gchar *filter =
      g_strdup_printf (PICTURE_FILTER, cut->shape.width, cut->shape.height);

  if (!label_encoder_open (
          &cut->encoder, filter, label_codec_threads (1), fd, error))
    return FALSE;
  cut->pictures = add_source (cut);
  cut->sound = add_source (cut);

  g_autoptr (GstElement) video = label_encoder_find (&cut->encoder, "video");
  g_autoptr (GstPad) sound =
      gst_element_get_static_pad (GST_ELEMENT (cut->sound), "src");

  gst_element_link (GST_ELEMENT (cut->pictures), video);
  label_encoder_add_sound (&cut->encoder, sound, SOUND_FILTER);
  gst_element_set_state (cut->encoder.pipeline, GST_STATE_PLAYING);
  return TRUE;
}

static gboolean
write_cut (gconstpointer data, gint fd, GError **error)
{
  const GPtrArray *videos = data;
  Cut cut = { .shape = choose_shape (videos) };
  gboolean done = start (&cut, fd, error);

  for (guint i = 0; done && i < videos->len; i++)
    done = copy_video (&cut, videos->pdata[i], error);
  if (done) {
    gst_app_src_end_of_stream (cut.pictures);
    gst_app_src_end_of_stream (cut.sound);
    done = label_encoder_finish (&cut.encoder, error);
  }
  label_encoder_clear (&cut.encoder);
  if (!done)
    g_prefix_error (error, "cannot make the cut: ");
  return done;
}

gboolean
label_cut (const LabelOutput *output, const gchar *path,
    const GPtrArray *videos, GError **error)
{
  g_autoptr (GString) recipe = g_string_new ("cut");
  GstClockTime length = 0;

  for (guint i = 0; i < videos->len; i++) {
    label_video_describe (videos->pdata[i], recipe);
    length += length_of (videos->pdata[i]);
  }
  srcirls_progress_begin ("Cutting", length);

  gboolean done =
      label_output_write_video (output, path, recipe, write_cut, videos, error);

  srcirls_progress_end ();
  return done;
}
