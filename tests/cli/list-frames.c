/* list-frames LOCATION [START STOP]: what the video input gives, as JSON Lines:
 * each frame's times and a checksum, then a summary. Times are in seconds. */
#include <stdlib.h>

#include "input/clip.h"

typedef struct {
  GstClockTime start, end;
} Span;

static gdouble
seconds (GstClockTime time)
{
  return GST_CLOCK_TIME_IS_VALID (time) ? (gdouble) time / GST_SECOND : -1;
}

static GstClockTime
parse_time (const gchar *text)
{
  return (GstClockTime) (g_ascii_strtod (text, NULL) * GST_SECOND);
}

static void
take_sound (guint track, GstSample *sample, gpointer data)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  Span *sound = data;

  if (track == 0) {
    sound->start = MIN (sound->start, buffer->pts);
    sound->end = buffer->pts + buffer->duration;
  }
}

static void
print_frame (const SrcirlsClipFrame *frame)
{
  g_autoptr (SrcirlsImage) small = srcirls_luma_resize (&frame->luma, 16, 16);
  g_autofree gchar *sum =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, small->pixels, 256);

  g_print ("{\"time\":%.9f,\"duration\":%.9f,\"sum\":\"%.8s\"}\n",
      seconds (frame->time), seconds (frame->duration), sum);
}

int
main (int argc, char **argv)
{
  Span sound = { GST_CLOCK_TIME_NONE, GST_CLOCK_TIME_NONE };
  SrcirlsClipOptions options = {
    .decoder_threads = 1,
    .start = argc > 3 ? parse_time (argv[2]) : 0,
    .stop = argc > 3 ? parse_time (argv[3]) : 0,
    .take_sound = g_getenv ("WITH_SOUND") ? take_sound : NULL,
    .sound_data = &sound,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (SrcirlsClip) clip = srcirls_clip_open (argv[1], &options, &error);
  const SrcirlsClipFrame *frame;

  while (clip && (frame = srcirls_clip_read (clip, &error)))
    print_frame (frame);
  if (error) {
    g_printerr ("%s\n", error->message);
    return EXIT_FAILURE;
  }

  const SrcirlsInputInfo *info = srcirls_clip_get_info (clip);
  g_autofree gchar *cut = srcirls_clip_get_warning (clip);

  g_print ("{\"duration\":%.3f,\"first_picture\":%.3f,\"rate\":\"%d/%d\","
           "\"sounds\":%u,\"sound\":[%.3f,%.3f],\"cut\":\"%s\","
           "\"decoder\":\"%s\",\"date\":%" G_GINT64_FORMAT "}\n",
      seconds (info->duration), seconds (info->first_picture), info->fps_n,
      info->fps_d, info->n_sounds, seconds (sound.start), seconds (sound.end),
      cut ? cut : "", info->decoder, info->date);
  return EXIT_SUCCESS;
}
