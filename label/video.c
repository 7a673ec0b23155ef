#include "label/video.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "label/formats/formats.h"

GError **
label_video_error (LabelVideo *video)
{
  return video->error ? NULL : &video->error;
}

void
label_video_clear (LabelVideo *video)
{
  g_clear_pointer (&video->record, srcirls_record_free);
  g_clear_pointer (&video->listing, srcirls_listing_free);
  g_clear_pointer (&video->anchors, g_array_unref);
  g_clear_error (&video->error);
}

void
label_video_shrink (LabelVideo *video, gboolean keep_traces)
{
  GPtrArray *traces = video->record->traces;

  if (!keep_traces)
    g_ptr_array_set_size (traces, 0);
  for (guint i = 0; i < traces->len; i++)
    g_array_set_size (((SrcirlsTrace *) traces->pdata[i])->views, 0);
}

SrcirlsBox
label_video_find_face (const LabelVideo *video,
    const SrcirlsAppearance *appearance, GstClockTime time)
{
  for (guint i = 0; i < appearance->parts->len; i++) {
    const SrcirlsTracePart *part =
        &g_array_index (appearance->parts, SrcirlsTracePart, i);
    SrcirlsBox box =
        srcirls_trace_box_at (video->record->traces->pdata[part->trace], time);

    if (part->start <= time && time < part->end && box.width > 0)
      return box;
  }
  return (SrcirlsBox){ 0 };
}

void
label_video_describe (const LabelVideo *video, GString *out)
{
  SrcirlsListing nameless = *video->listing;
  GStatBuf status;

  nameless.file = (gchar *) "";
  nameless.date = 0;
  srcirls_format_json (out, &nameless);
  if (video->input->path && g_stat (video->input->path, &status) == 0)
    g_string_append_printf (out, "%jd %jd\n", (intmax_t) status.st_size,
        (intmax_t) status.st_mtime);
}
