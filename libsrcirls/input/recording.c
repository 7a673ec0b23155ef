#include "input/recording.h"

#include <gst/app/gstappsrc.h>

#include "input/explain.h"
#include "input/samples.h"

#define MAX_LENSES 6

typedef struct {
  SrcirlsSamples *samples;
  gboolean needs_orientation;
} Feed;

static void
feed_free (gpointer data)
{
  srcirls_samples_free (((Feed *) data)->samples);
  g_free (data);
}

static void
push_sample (GstAppSrc *source, guint length, gpointer data)
{
  Feed *feed = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GstSample) sample = srcirls_samples_read (feed->samples, &error);

  if (error) {
    GST_ELEMENT_ERROR (source, RESOURCE, READ, ("%s", error->message), (NULL));
    return;
  }
  if (!sample) {
    gst_app_src_end_of_stream (source);
    return;
  }
  /* The event goes out just before the next buffer. */
  if (feed->needs_orientation)
    GST_ELEMENT_CLASS (g_type_class_peek (GST_TYPE_BASE_SRC))
        ->send_event (GST_ELEMENT (source),
            gst_event_new_tag (gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION,
                srcirls_samples_get_orientation (feed->samples), NULL)));
  feed->needs_orientation = FALSE;
  gst_app_src_push_sample (source, sample);
}

/* Takes over @packets, which may be NULL after a failure. */
static gboolean
add_source (
    GPtrArray *sources, SrcirlsPackets *packets, guint threads, GError **error)
{
  SrcirlsSamples *samples =
      packets ? srcirls_samples_new (packets, threads, error) : NULL;

  if (!samples)
    return FALSE;

  GstAppSrc *source = g_object_new (GST_TYPE_APP_SRC, "format", GST_FORMAT_TIME,
      "handle-segment-change", TRUE, "emit-signals", FALSE, "duration",
      srcirls_packets_get_duration (packets), NULL);
  Feed feed = { samples,
    srcirls_track_is_video (srcirls_packets_get_track (packets)) };

  gst_app_src_set_callbacks (source,
      &(GstAppSrcCallbacks){ .need_data = push_sample },
      g_memdup2 (&feed, sizeof feed), feed_free);
  g_ptr_array_add (sources, gst_object_ref_sink (source));
  return TRUE;
}

/* A smaller track may well be a preview, which would show everyone twice. */
static gboolean
is_other_lens (const AVStream *track, const AVStream *video)
{
  AVRational pixel = video->sample_aspect_ratio;

  return track != video && srcirls_track_is_video (track) &&
      track->codecpar->width == video->codecpar->width &&
      track->codecpar->height == video->codecpar->height &&
      track->nb_frames != 1 && video->codecpar->width > 0 &&
      (pixel.num == 0 || pixel.num == pixel.den) &&
      !srcirls_track_get_matrix (video) && !srcirls_track_get_matrix (track);
}

/* A track that cannot be decoded is left out, and counted. */
static void
add_other_tracks (SrcirlsRecording *self, const SrcirlsAddress *address,
    const SrcirlsInputOptions *options)
{
  const SrcirlsContainer *container =
      srcirls_packets_get_container (self->packets);

  for (gint i = 0; i < (gint) container->format->nb_streams; i++) {
    const AVStream *track = container->format->streams[i];

    if (is_other_lens (track, container->video) &&
        self->lenses->len < MAX_LENSES)
      add_source (self->lenses,
          srcirls_packets_open (address, i, options->start, NULL),
          options->decoder_threads, NULL);
    else if (options->sound &&
        track->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
      self->info.n_lost_sounds += !add_source (self->sounds,
          srcirls_packets_open (address, i, options->start, NULL), 1, NULL);
  }
}

SrcirlsRecording *
srcirls_recording_open (const SrcirlsAddress *address,
    const SrcirlsInputOptions *options, GError **error)
{
  g_autoptr (SrcirlsRecording) self = g_new0 (SrcirlsRecording, 1);

  self->lenses = g_ptr_array_new_with_free_func (gst_object_unref);
  self->sounds = g_ptr_array_new_with_free_func (gst_object_unref);
  self->packets =
      srcirls_packets_open (address, SRCIRLS_MAIN_TRACK, options->start, error);
  if (!add_source (
          self->lenses, self->packets, options->decoder_threads, error))
    return NULL;

  const SrcirlsContainer *container =
      srcirls_packets_get_container (self->packets);

  self->lens_width = container->video->codecpar->width;
  self->info = (SrcirlsInputInfo){
    .duration = srcirls_packets_get_duration (self->packets),
    .first_picture = srcirls_packets_get_first_picture (self->packets),
    .fps_n = container->rate.num,
    .fps_d = container->rate.den,
    .can_seek = srcirls_packets_can_seek (self->packets),
    .date = srcirls_container_get_date (container),
  };
  add_other_tracks (self, address, options);
  self->info.n_sounds = self->sounds->len;
  return g_steal_pointer (&self);
}

void
srcirls_recording_free (SrcirlsRecording *self)
{
  g_ptr_array_unref (self->lenses);
  g_ptr_array_unref (self->sounds);
  g_free (self);
}

gchar *
srcirls_recording_get_warning (const SrcirlsRecording *self)
{
  const AVFormatContext *format =
      srcirls_packets_get_container (self->packets)->format;
  g_autofree gchar *cut = srcirls_packets_describe_cut (self->packets);
  guint n_videos = 0;

  /* Only now are those known that begin in the middle of the file. */
  for (guint i = 0; i < format->nb_streams; i++)
    n_videos += srcirls_track_is_video (format->streams[i]);

  g_autofree gchar *unread =
      srcirls_explain_unread (self->lenses->len, n_videos);

  return cut && unread ? g_strconcat (cut, "; ", unread, NULL)
                       : g_strdup (cut ? cut : unread);
}
