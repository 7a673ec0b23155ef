#include "label/analysis/record.h"

#include <string.h>

static void
view_clear (gpointer data)
{
  SrcirlsView *view = data;

  g_clear_pointer (&view->crop, srcirls_image_free);
  g_free (view->feature);
}

static void
trace_free (gpointer data)
{
  SrcirlsTrace *trace = data;

  g_array_unref (trace->path);
  g_array_unref (trace->views);
  g_bytes_unref (trace->portrait);
  g_free (trace);
}

SrcirlsRecord *
srcirls_record_new (void)
{
  SrcirlsRecord *record = g_new0 (SrcirlsRecord, 1);

  record->traces = g_ptr_array_new_with_free_func (trace_free);
  return record;
}

void
srcirls_record_free (SrcirlsRecord *record)
{
  g_ptr_array_unref (record->traces);
  g_free (record->warning);
  g_free (record);
}

SrcirlsTrace *
srcirls_record_add_trace (SrcirlsRecord *record, GstClockTime start)
{
  SrcirlsTrace *trace = g_new0 (SrcirlsTrace, 1);

  trace->start = trace->end = start;
  trace->path = g_array_new (FALSE, FALSE, sizeof (SrcirlsWaypoint));
  trace->views = g_array_new (FALSE, FALSE, sizeof (SrcirlsView));
  g_array_set_clear_func (trace->views, view_clear);
  g_ptr_array_add (record->traces, trace);
  return trace;
}

void
srcirls_trace_add_view (
    SrcirlsTrace *trace, const SrcirlsView *view, gboolean with_crop)
{
  SrcirlsView copy = *view;

  copy.crop = NULL;
  if (with_crop) {
    copy.crop = srcirls_image_new (view->crop->width, view->crop->height);
    memcpy (copy.crop->pixels, view->crop->pixels,
        (gsize) view->crop->width * view->crop->height);
  }
  copy.feature = g_memdup2 (view->feature, view->dim * sizeof (gfloat));
  g_array_append_val (trace->views, copy);
}

SrcirlsBox
srcirls_trace_box_at (const SrcirlsTrace *trace, GstClockTime time)
{
  const SrcirlsWaypoint *path = (gpointer) trace->path->data;
  guint passed = 0, ahead = trace->path->len;

  while (passed < ahead) {
    guint middle = passed + (ahead - passed) / 2;

    if (path[middle].time <= time)
      passed = middle + 1;
    else
      ahead = middle;
  }
  return passed > 0 && time < trace->end ? path[passed - 1].box
                                         : (SrcirlsBox){ 0 };
}
