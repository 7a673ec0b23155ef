#include "label/rendering/blurred-copy.h"

#include "base/error.h"
#include "input/container.h"
#include "label/rendering/copy.h"
#include "plugin/blur/covers.h"

/* For each trace, the spans in which it is someone who is kept. */
static GPtrArray *
find_kept_spans (const LabelVideo *video, const gchar *const *keep)
{
  const GPtrArray *appearances = video->listing->appearances;
  GPtrArray *kept =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < video->record->traces->len; i++)
    g_ptr_array_add (kept, srcirls_spans_new ());
  for (guint i = 0; i < appearances->len; i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];

    if (!appearance->name ||
        (keep && !g_strv_contains (keep, appearance->name)))
      continue;
    for (guint j = 0; j < appearance->parts->len; j++) {
      SrcirlsTracePart part =
          g_array_index (appearance->parts, SrcirlsTracePart, j);

      srcirls_spans_add (kept->pdata[part.trace], part.start, part.end);
    }
  }
  return kept;
}

/* A waypoint that is kept for only a part of its time is hidden for all of it.
 */
static void
place_trace (GArray *placings, const SrcirlsTrace *trace, guint index,
    const GArray *kept)
{
  const SrcirlsWaypoint *path = (gpointer) trace->path->data;
  const SrcirlsSpan *spans = (gpointer) kept->data;

  for (guint i = 0, span = 0; i < trace->path->len; i++) {
    SrcirlsPlacing placing = { path[i].time,
      i + 1 < trace->path->len ? path[i + 1].time
                               : MAX (trace->last_seen, trace->end),
      index, path[i].box, SRCIRLS_COVER_HIDE };

    while (span < kept->len && spans[span].end < placing.end)
      span++;
    if (span < kept->len && spans[span].start <= placing.start)
      placing.kind = SRCIRLS_COVER_KEEP;
    g_array_append_val (placings, placing);
  }
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const SrcirlsPlacing *) a)->start;
  GstClockTime y = ((const SrcirlsPlacing *) b)->start;

  return (x > y) - (x < y);
}

/* From the traces, since the listing leaves out portraits and brief faces. */
static GArray *
place_faces (const LabelVideo *video, const gchar *const *keep)
{
  const GPtrArray *traces = video->record->traces;
  g_autoptr (GPtrArray) kept = find_kept_spans (video, keep);
  g_autoptr (GArray) placings =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsPlacing));

  for (guint i = 0; i < traces->len; i++)
    place_trace (placings, traces->pdata[i], i, kept->pdata[i]);
  g_array_sort (placings, by_start);
  return g_steal_pointer (&placings);
}

static gboolean
cover_faces (gpointer covers, const GstVideoInfo *info, GstBuffer *frame,
    GstClockTime time)
{
  GstMeta *caption;

  /* The encoder would copy closed captions, which may name people. */
  while (
      (caption = gst_buffer_get_meta (frame, GST_VIDEO_CAPTION_META_API_TYPE)))
    gst_buffer_remove_meta (frame, caption);
  return srcirls_covers_apply (covers, info, frame, time);
}

/* libvips reads a photo for analysis, and FFmpeg for the copy. Only in a JPEG
 * do both follow the orientation tag, so in others the covers could miss. */
static gboolean
check_photo (const LabelVideo *video, GError **error)
{
  if (video->record->n_frames > 1 || !video->input->path)
    return TRUE;

  g_autoptr (SrcirlsContainer) photo =
      srcirls_container_try (video->input->path);

  return (photo && photo->video->codecpar->codec_id == AV_CODEC_ID_MJPEG) ||
      srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
          "%s: a photo can be blurred only if it is a JPEG",
          video->input->name);
}

gboolean
label_blur (const LabelVideo *video, const gchar *const *keep, guint threads,
    gint fd, GError **error)
{
  g_autoptr (GArray) placings = place_faces (video, keep);
  g_autoptr (SrcirlsCovers) covers = srcirls_covers_new ();

  for (guint i = 0; i < placings->len; i++)
    srcirls_covers_add (covers, &g_array_index (placings, SrcirlsPlacing, i));
  return check_photo (video, error) &&
      label_copy (video,
          &(LabelEdit){ "blurred", "identity", cover_faces, covers }, threads,
          fd, error);
}

void
label_blur_describe (
    const LabelVideo *video, const gchar *const *keep, GString *out)
{
  g_autoptr (GArray) placings = place_faces (video, keep);

  for (guint i = 0; i < placings->len; i++) {
    const SrcirlsPlacing *placing =
        &g_array_index (placings, SrcirlsPlacing, i);

    g_string_append_printf (out, "%" G_GUINT64_FORMAT " %u %d\n",
        placing->start, placing->track, placing->kind);
  }
}
