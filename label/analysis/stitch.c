#include "label/analysis/stitch.h"

#include "track/scenery.h"

/* Of two boxes around one face in one frame. */
#define LEAST_OVERLAP 0.5F

/* Lands inside the frame before, whatever the rounding of its times. */
#define STEP_BACK (2 * GST_MSECOND)

/* The box at @time, even of scenery. */
static SrcirlsBox
box_at (const SrcirlsTrace *trace, GstClockTime time)
{
  SrcirlsTrace whole = *trace;

  whole.end = trace->last_seen;
  return srcirls_trace_box_at (&whole, time);
}

/* Takes from @open the trace whose face is at @box, if there is one. */
static SrcirlsTrace *
take_match (GPtrArray *open, SrcirlsBox box, GstClockTime time)
{
  guint best = open->len;
  gfloat best_overlap = LEAST_OVERLAP;

  for (guint i = 0; box.width > 0 && i < open->len; i++) {
    gfloat overlap = srcirls_box_overlap (box, box_at (open->pdata[i], time));

    if (overlap > best_overlap) {
      best_overlap = overlap;
      best = i;
    }
  }
  return best < open->len ? g_ptr_array_remove_index (open, best) : NULL;
}

/* A face is scenery by how long it has rested at its first place, which the
 * @later part does not know. This ends @trace where one tracker would have. */
static void
continue_rest (
    SrcirlsTrace *trace, const SrcirlsTrace *later, GstClockTime seam)
{
  gboolean was_scenery = trace->end < trace->last_seen;
  gboolean was_away = trace->stirred && trace->rest == 0;

  trace->last_seen = later->last_seen;
  if (was_away) {
    trace->end = later->last_seen;
  } else if (later->stirred) {
    trace->end = later->end;
    trace->rest = later->rest;
  } else if (!was_scenery) {
    guint left = SRCIRLS_SCENERY_REST - MIN (trace->rest, SRCIRLS_SCENERY_REST);

    trace->end = later->rest > left ? MIN (later->end, seam + left * GST_SECOND)
                                    : later->end;
    trace->rest += later->rest;
  }
  trace->stirred |= later->stirred;
}

static void
continue_trace (
    SrcirlsTrace *trace, const SrcirlsTrace *later, GstClockTime seam)
{
  const SrcirlsWaypoint *path = (gpointer) later->path->data;
  const SrcirlsView *views = (gpointer) later->views->data;
  guint n_passed = 0, n_views = 0, first = trace->path->len;

  for (; n_passed < later->path->len && path[n_passed].time < seam; n_passed++)
    n_views += (path[n_passed].marks & SRCIRLS_MARK_VIEWED) != 0;
  if (n_passed > 0 &&
      (n_passed == later->path->len || path[n_passed].time > seam))
    g_array_append_vals (trace->path,
        &(SrcirlsWaypoint){ .time = seam, .box = path[n_passed - 1].box }, 1);
  g_array_append_vals (
      trace->path, path + n_passed, later->path->len - n_passed);

  /* With no view before the seam, its tracker could not notice a change. */
  if (first > 0 && n_views == 0)
    g_array_index (trace->path, SrcirlsWaypoint, first).marks |=
        SRCIRLS_MARK_BREAK;
  for (guint i = n_views; i < later->views->len; i++)
    srcirls_trace_add_view (trace, &views[i], views[i].crop != NULL);
  continue_rest (trace, later, seam);
  if (later->portrait && (!trace->portrait || later->merit > trace->merit)) {
    g_bytes_unref (trace->portrait);
    trace->portrait = g_bytes_ref (later->portrait);
    trace->merit = later->merit;
  }
}

void
srcirls_record_stitch (
    SrcirlsRecord *record, const SrcirlsRecord *later, GstClockTime seam)
{
  GstClockTime before = seam - MIN (seam, STEP_BACK);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (guint i = 0; i < record->traces->len; i++)
    if (box_at (record->traces->pdata[i], before).width > 0)
      g_ptr_array_add (open, record->traces->pdata[i]);
  for (guint i = 0; i < later->traces->len; i++) {
    const SrcirlsTrace *next = later->traces->pdata[i];

    if (next->last_seen <= seam + STEP_BACK)
      continue;

    SrcirlsTrace *trace = take_match (open, box_at (next, before), before);

    if (!trace)
      trace = srcirls_record_add_trace (record, MAX (next->start, seam));
    continue_trace (trace, next, seam);
  }
  record->duration = later->duration;
}
