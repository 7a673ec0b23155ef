#include "gallery-tools/gallery/judge.h"

#include "base/processors.h"
#include "base/workers.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/scanner.h"
#include "input/address.h"

#define MAX_BATCH 32

/* Batches a thread, at least, so that all threads end at about one time. */
#define BATCHES_PER_JOB 8

typedef struct {
  SrcirlsRecogniser *recogniser;
  SrcirlsScanner scanner;
  SrcirlsJudged *results;
  guint count, batch_size;
  SrcirlsJudgedFunc report;
  gpointer data;
} Session;

static void
clear_judged (SrcirlsJudged *judged)
{
  g_clear_error (&judged->error);
  g_clear_pointer (&judged->views, g_free);
  g_clear_pointer (&judged->verdicts, g_free);
  g_clear_pointer (&judged->sightings, g_array_unref);
}

static void
scan (const Session *self, SrcirlsJudged *judged)
{
  judged->sightings = srcirls_scan (
      &self->scanner, judged->input->path, &judged->geometry, &judged->error);
  if (!judged->sightings)
    return;

  const SrcirlsSighting *top = srcirls_sightings_top (judged->sightings);
  judged->n_faces = judged->sightings->len;
  judged->views = g_new (SrcirlsView *, judged->n_faces);
  judged->verdicts = g_new (SrcirlsVerdict, judged->n_faces);
  for (guint i = 0; i < judged->n_faces; i++) {
    const SrcirlsSighting *sighting =
        &g_array_index (judged->sightings, SrcirlsSighting, i);

    judged->views[i] = srcirls_sighting_best (sighting);
    if (sighting == top)
      judged->dominant = i;
  }
}

static gboolean
judge_together (
    const Session *self, SrcirlsJudged *batch, guint count, GError **error)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();

  for (guint i = 0; i < count; i++) {
    for (guint face = 0; face < batch[i].n_faces; face++)
      g_ptr_array_add (views, batch[i].views[face]);
  }
  if (views->len == 0)
    return TRUE;

  g_autofree SrcirlsVerdict *verdicts = g_new (SrcirlsVerdict, views->len);
  gdouble began = srcirls_thread_time ();
  if (!srcirls_recogniser_judge (self->recogniser,
          (SrcirlsView **) views->pdata, views->len, verdicts, error))
    return FALSE;

  gdouble each = (srcirls_thread_time () - began) / views->len;
  const SrcirlsVerdict *next = verdicts;
  for (guint i = 0; i < count; i++) {
    batch[i].seconds = each * batch[i].n_faces;
    for (guint face = 0; face < batch[i].n_faces; face++, next++) {
      const SrcirlsSighting *sighting =
          &g_array_index (batch[i].sightings, SrcirlsSighting, face);

      batch[i].verdicts[face] = sighting->judged ? sighting->verdict : *next;
    }
  }
  return TRUE;
}

static SrcirlsJudged *
get_batch (const Session *self, guint index, guint *count)
{
  guint first = index * self->batch_size;

  *count = MIN (self->batch_size, self->count - first);
  return self->results + first;
}

static gboolean
judge_batch (gpointer data, guint index, GError **error)
{
  const Session *self = data;
  guint count;
  SrcirlsJudged *batch = get_batch (self, index, &count);

  for (guint i = 0; i < count; i++)
    scan (self, &batch[i]);
  if (judge_together (self, batch, count, NULL))
    return TRUE;

  /* A solver gave up on some face: find whose. */
  for (guint i = 0; i < count; i++) {
    if (!batch[i].error &&
        !judge_together (self, &batch[i], 1, &batch[i].error)) {
      g_autofree gchar *shown = srcirls_location_name (batch[i].input->path);

      g_prefix_error (&batch[i].error, "%s: ", shown);
      batch[i].n_faces = 0;
    }
  }
  return TRUE;
}

static gboolean
report_batch (gpointer data, guint index, GError **error)
{
  const Session *self = data;
  guint count;
  SrcirlsJudged *batch = get_batch (self, index, &count);

  for (guint i = 0; i < count; i++) {
    const SrcirlsInput *input = batch[i].input;
    gboolean is_other_file = input->in_folder && !batch[i].sightings &&
        srcirls_is_other_file (input->path, batch[i].error);

    if (!is_other_file && !self->report (&batch[i], self->data, error))
      return FALSE;
    clear_judged (&batch[i]);
  }
  return TRUE;
}

gboolean
srcirls_judge_inputs (SrcirlsRecogniser *recogniser,
    const SrcirlsTrackerOptions *search, const GArray *inputs,
    SrcirlsJudgedFunc report, gpointer data, GError **error)
{
  g_autofree SrcirlsJudged *results = g_new0 (SrcirlsJudged, inputs->len);
  guint even_share = inputs->len / (BATCHES_PER_JOB * srcirls_workers_count ());
  Session self = {
    .recogniser = recogniser,
    .scanner.detector = srcirls_recogniser_get_detector (recogniser),
    .scanner.projection = srcirls_recogniser_get_projection (recogniser),
    .scanner.recogniser = recogniser,
    .scanner.search = *search,
    .results = results,
    .count = inputs->len,
    .batch_size = CLAMP (even_share, 1, MAX_BATCH),
    .report = report,
    .data = data,
  };

  for (guint i = 0; i < inputs->len; i++)
    results[i].input = &g_array_index (inputs, SrcirlsInput, i);
  srcirls_progress_begin ("Identifying", inputs->len);
  gboolean done = srcirls_parallel_for (
      (self.count + self.batch_size - 1) / self.batch_size, judge_batch,
      report_batch, &self, error);
  srcirls_progress_end ();
  for (guint i = 0; i < inputs->len; i++)
    clear_judged (&results[i]);
  return done;
}
