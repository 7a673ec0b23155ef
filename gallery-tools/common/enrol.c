#include "gallery-tools/common/enrol.h"

#include "gallery-tools/common/console.h"
#include "gallery-tools/common/dismissed.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/scanner.h"
#include "gallery-tools/common/tagged.h"
#include "gallery/format.h"
#include "input/address.h"

/* For the outcomes that have no error or flaw to give the reason. */
static const gchar *const reasons[SRCIRLS_N_OUTCOMES] = {
  [SRCIRLS_OUTCOME_DUPLICATE] =
      "it is a duplicate, or nearly, of a face that is stored",
  [SRCIRLS_OUTCOME_NO_FACE] = "no face was found",
  [SRCIRLS_OUTCOME_AMBIGUOUS] =
      "it has several faces, and none is clearly the one meant",
  [SRCIRLS_OUTCOME_SOMEONE_ELSE] =
      "it looks like someone else, not like this person's other pictures",
  [SRCIRLS_OUTCOME_DISPUTED] =
      "this person's pictures seem to show different people",
};

typedef struct {
  SrcirlsDraft *draft;
  const SrcirlsInput *inputs;
  guint count;
  SrcirlsScanner scanner;
  SrcirlsSelectionRules rules;
  guint n_original; /* the draft's first entries */

  SrcirlsSubmission *sources; /* one an input, as are the errors */
  GError **errors;
  guint first_waiting; /* the first input of the person who is being scanned */

  gint64 max_pixels;
  SrcirlsEnrolFunc report;
  gpointer data;
} Enrolment;

static void
enrolment_clear (Enrolment *self)
{
  for (guint i = 0; i < self->count; i++) {
    g_clear_pointer (&self->sources[i].sightings, g_array_unref);
    g_clear_error (&self->errors[i]);
  }
  g_free (self->sources);
  g_free (self->errors);
  g_clear_pointer (&self->scanner.detector, srcirls_detector_unref);
  g_clear_pointer (&self->scanner.projection, srcirls_projection_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Enrolment, enrolment_clear)

void
srcirls_enrol_options_clear (SrcirlsEnrolOptions *options)
{
  g_free (options->device);
}

/* A projection that learns from the faces cannot be had before them. Any other
 * serves to cut crops and to tell views apart, and the draft drops its
 * features.
 */
static SrcirlsProjection *
open_projection (SrcirlsDraft *draft, GError **error)
{
  SrcirlsProjectionParams params =
      srcirls_draft_get_content (draft)->projection;

  if (srcirls_projection_learns_from_faces (params.name)) {
    params.name = "downsample";
    params.dim = 0;
    return srcirls_projection_fit (&params, NULL, NULL, error);
  }

  SrcirlsProjection *projection = srcirls_draft_fit (draft, error);
  return projection ? srcirls_projection_ref (projection) : NULL;
}

static gboolean
prepare (Enrolment *self, const SrcirlsEnrolOptions *options, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (self->draft);

  self->n_original = content->entries->len;
  self->scanner.seconds = options->seconds;
  self->scanner.projection = open_projection (self->draft, error);
  if (!self->scanner.projection)
    return FALSE;
  self->rules = (SrcirlsSelectionRules){
    .model = srcirls_projection_get_model (self->scanner.projection),
    .keep_others = options->keep,
    .keep_poor = content->cropped &&
        !srcirls_projection_tells_strangers_apart (self->scanner.projection),
  };
  if (!content->cropped)
    self->scanner.detector = srcirls_detector_open (options->device, error);
  return (content->cropped || self->scanner.detector) &&
      srcirls_scanner_try (&self->scanner, error);
}

static gboolean
scan_input (gpointer data, guint index, GError **error)
{
  Enrolment *self = data;
  const SrcirlsInput *input = &self->inputs[index];
  SrcirlsSubmission *source = &self->sources[index];

  if (input->nameless) {
    source->outcome = SRCIRLS_OUTCOME_NAMELESS;
    srcirls_progress_advance (1);
    return TRUE;
  }

  GError **failure = &self->errors[index];
  if (input->picture)
    source->sightings = srcirls_scan_picture (
        &self->scanner, input->path, input->picture, self->max_pixels, failure);
  else if (srcirls_input_is_region (input))
    source->sightings = srcirls_scan_region (
        &self->scanner, input->path, input->region, failure);
  else
    source->sightings =
        srcirls_scan (&self->scanner, input->path, NULL, failure);
  if (!source->sightings)
    source->outcome = SRCIRLS_OUTCOME_UNREADABLE;
  return TRUE;
}

/* @ids is the set of the person's faces so far. */
static gboolean
store_source (Enrolment *self, guint index, GHashTable *ids, GError **error)
{
  const SrcirlsInput *input = &self->inputs[index];
  SrcirlsSubmission *source = &self->sources[index];
  g_autofree gchar *shown = srcirls_location_name (input->path);
  g_autofree gchar *file_name = g_path_get_basename (shown);

  source->outcome = SRCIRLS_OUTCOME_DUPLICATE;
  for (guint i = 0; i < source->chosen->views->len; i++) {
    const SrcirlsView *view = source->chosen->views->pdata[i];
    guint32 id = srcirls_format_checksum (
        0, view->crop->pixels, (gsize) view->crop->width * view->crop->height);

    if (!g_hash_table_add (ids, GUINT_TO_POINTER (id)))
      continue;
    if (!srcirls_draft_add (self->draft, input->name, file_name, view->crop,
            view->feature, error))
      return FALSE;
    source->outcome = SRCIRLS_OUTCOME_USED;
  }
  return TRUE;
}

static void
report_source (const Enrolment *self, guint index)
{
  const SrcirlsInput *input = &self->inputs[index];
  const SrcirlsSubmission *source = &self->sources[index];
  SrcirlsEnrolled enrolled = { input, source->outcome, reasons[source->outcome],
    input->nameless ? input->nameless : self->errors[index] };
  g_autofree gchar *flaw = NULL;

  if (enrolled.error)
    enrolled.reason = enrolled.error->message;
  else if (source->outcome == SRCIRLS_OUTCOME_POOR)
    enrolled.reason = flaw = g_strconcat ("too poor to use: ",
        srcirls_reason_phrase (
            srcirls_sighting_best (source->chosen)->weakness),
        NULL);
  self->report (&enrolled, self->data);
}

/* Settles the inputs from the first waiting one up to @end. */
static gboolean
settle_person (Enrolment *self, guint end, GError **error)
{
  const GArray *entries = srcirls_draft_get_content (self->draft)->entries;
  guint first = self->first_waiting;
  const gchar *name = self->inputs[first].name;
  g_autoptr (GPtrArray) enrolled = g_ptr_array_new ();
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  SrcirlsSelectionRules rules = self->rules;

  for (guint i = 0; i < self->n_original; i++) {
    const SrcirlsEntry *entry = &g_array_index (entries, SrcirlsEntry, i);

    if (g_strcmp0 (entry->name, name) == 0) {
      g_ptr_array_add (enrolled, (gfloat *) entry->feature);
      g_hash_table_add (ids, GUINT_TO_POINTER (entry->crop.checksum));
    }
  }
  rules.one_person = name != NULL;
  rules.keep_poor |= name == NULL; /* a stranger lends no name */
  srcirls_select_faces (self->sources + first, end - first, enrolled, &rules);
  srcirls_tagged_narrow (
      self->inputs + first, self->sources + first, end - first, &rules);

  for (guint i = first; i < end; i++) {
    if (self->sources[i].outcome == SRCIRLS_OUTCOME_USED &&
        !store_source (self, i, ids, error))
      return FALSE;
    report_source (self, i);
    g_clear_pointer (&self->sources[i].sightings, g_array_unref);
  }
  self->first_waiting = end;
  return TRUE;
}

/* A person is settled as soon as they are scanned, so that only their crops are
 * in memory. */
static gboolean
finish_input (gpointer data, guint index, GError **error)
{
  Enrolment *self = data;
  const SrcirlsInput *input = &self->inputs[index];

  if (index + 1 < self->count && g_strcmp0 (input->name, input[1].name) == 0)
    return TRUE;
  return settle_person (self, index + 1, error);
}

gboolean
srcirls_enrol (SrcirlsDraft *draft, const GArray *inputs,
    const SrcirlsEnrolOptions *options, SrcirlsEnrolFunc report, gpointer data,
    GError **error)
{
  g_auto (Enrolment) self = {
    .draft = draft,
    .inputs = (gconstpointer) inputs->data,
    .count = inputs->len,
    .sources = g_new0 (SrcirlsSubmission, inputs->len),
    .errors = g_new0 (GError *, inputs->len),
    .max_pixels = options->max_pixels,
    .report = report,
    .data = data,
  };

  if (!prepare (&self, options, error) ||
      !srcirls_parallel_for (
          self.count, scan_input, finish_input, &self, error))
    return FALSE;
  srcirls_take_over_dismissed (draft, self.n_original, self.rules.model);
  return TRUE;
}
