#include "gallery-tools/label/video.h"

#include "archive/fingerprint.h"
#include "archive/formats.h"

void
label_video_clear (LabelVideo *video)
{
  g_clear_pointer (&video->record, srcirls_record_free);
  g_clear_pointer (&video->listing, srcirls_listing_free);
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

void
label_video_describe (const LabelVideo *video, GString *out)
{
  SrcirlsListing nameless = *video->listing;
  SrcirlsFingerprint content;

  nameless.file = (gchar *) "";
  srcirls_format_json (out, &nameless);
  if (video->input->path &&
      srcirls_fingerprint_file (video->input->path, &content, NULL))
    g_string_append (out, content.hex);
}
