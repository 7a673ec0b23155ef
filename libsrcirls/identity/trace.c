#include "identity/trace.h"

#include <string.h>

static void
view_clear (gpointer data)
{
  SrcirlsView *view = data;

  g_clear_pointer (&view->crop, srcirls_image_free);
  g_free (view->feature);
}

SrcirlsTrace *
srcirls_trace_new (GstClockTime start)
{
  SrcirlsTrace *trace = g_new0 (SrcirlsTrace, 1);

  trace->start = trace->end = start;
  trace->path = g_array_new (FALSE, FALSE, sizeof (SrcirlsWaypoint));
  trace->views = g_array_new (FALSE, FALSE, sizeof (SrcirlsView));
  g_array_set_clear_func (trace->views, view_clear);
  return trace;
}

void
srcirls_trace_free (SrcirlsTrace *trace)
{
  g_array_unref (trace->path);
  g_array_unref (trace->views);
  g_bytes_unref (trace->portrait);
  g_free (trace);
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
