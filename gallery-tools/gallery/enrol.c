#include "gallery-tools/gallery/enrol.h"

#include "base/error.h"
#include "enrolment/selection.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/gallery/edit.h"
#include "gallery-tools/gallery/inputs.h"
#include "gallery-tools/gallery/scan.h"
#include "gallery/format.h"
#include "input/clip.h"

static const struct {
  const gchar *heading; /* in the summary */
  const gchar *reason;  /* of one file, unless it has its own */
} outcomes[SRCIRLS_N_OUTCOMES] = {
  [SRCIRLS_OUTCOME_DUPLICATE] = { "duplicate",
      "it is a duplicate, or nearly, of a face that is stored" },
  [SRCIRLS_OUTCOME_UNREADABLE] = { "unreadable", NULL },
  [SRCIRLS_OUTCOME_NAMELESS] = { "without a name", NULL },
  [SRCIRLS_OUTCOME_NO_FACE] = { "with no face", "no face was found" },
  [SRCIRLS_OUTCOME_POOR] = { "too poor to use", NULL },
  [SRCIRLS_OUTCOME_AMBIGUOUS] = { "with several faces",
      "it has several faces, and none is clearly the one meant" },
  [SRCIRLS_OUTCOME_SOMEONE_ELSE] = { "of someone else",
      "it looks like someone else than the person's other pictures (--keep "
      "overrides)" },
  [SRCIRLS_OUTCOME_DISPUTED] = { "of someone else than the rest",
      "each of the person's pictures looks like someone else than the rest "
      "(add one more, or --keep overrides)" },
};

typedef struct {
  SrcirlsDraft *draft;
  const SrcirlsInput *inputs;
  guint count;
  SrcirlsScanner scanner;
  SrcirlsSelectionRules rules;
  guint n_original; /* the draft's first entries */

  SrcirlsSource *sources; /* one an input, as are the errors */
  GError **errors;
  guint first_waiting; /* the first input of the person who is being scanned */

  guint tally[SRCIRLS_N_OUTCOMES], n_other_files;
  GHashTable *changed;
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
  g_hash_table_unref (self->changed);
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
  gboolean learned = srcirls_projection_uses_model (content->projection.name);

  self->n_original = content->entries->len;
  self->scanner.seconds = options->seconds;
  self->scanner.projection = open_projection (self->draft, error);
  if (!self->scanner.projection)
    return FALSE;
  self->rules = (SrcirlsSelectionRules){
    .dim = srcirls_projection_get_params (self->scanner.projection)->dim,
    .by_likeness = learned,
    .keep_others = options->keep,
    .keep_poor = content->cropped && !learned,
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
  SrcirlsSource *source = &self->sources[index];

  if (input->nameless) {
    source->outcome = SRCIRLS_OUTCOME_NAMELESS;
    srcirls_progress_advance (1);
    return TRUE;
  }
  source->sightings =
      srcirls_scan (&self->scanner, input->path, NULL, &self->errors[index]);
  if (!source->sightings)
    source->outcome = SRCIRLS_OUTCOME_UNREADABLE;
  return TRUE;
}

/* @ids is the set of the person's faces so far. */
static gboolean
store_source (Enrolment *self, guint index, GHashTable *ids, GError **error)
{
  const SrcirlsInput *input = &self->inputs[index];
  SrcirlsSource *source = &self->sources[index];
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
    if (input->name)
      g_hash_table_add (self->changed, input->name);
  }
  return TRUE;
}

static gboolean
is_other_file (const Enrolment *self, guint index)
{
  const SrcirlsInput *input = &self->inputs[index];

  return input->in_folder &&
      srcirls_is_other_file (
          input->path, input->nameless ? input->nameless : self->errors[index]);
}

static void
report_source (Enrolment *self, guint index)
{
  const SrcirlsInput *input = &self->inputs[index];
  const SrcirlsSource *source = &self->sources[index];
  g_autofree gchar *shown = srcirls_location_name (input->path);

  if (is_other_file (self, index)) {
    self->n_other_files++;
    return;
  }
  self->tally[source->outcome]++;
  if (self->errors[index])
    srcirls_warn ("skipped %s", self->errors[index]->message);
  else if (input->nameless)
    srcirls_warn ("skipped %s: %s", shown, input->nameless->message);
  else if (source->outcome == SRCIRLS_OUTCOME_POOR)
    srcirls_warn ("skipped %s: too poor to use: %s", shown,
        srcirls_reason_phrase (
            srcirls_view_flaw (srcirls_sighting_best (source->chosen))));
  else if (source->outcome != SRCIRLS_OUTCOME_USED)
    srcirls_warn ("skipped %s: %s", shown, outcomes[source->outcome].reason);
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

static void
print_summary (const Enrolment *self)
{
  srcirls_print ("Used %u of %u %s.\n", self->tally[SRCIRLS_OUTCOME_USED],
      SRCIRLS_COUNT (self->count - self->n_other_files, "file", "files"));
  for (gsize i = SRCIRLS_OUTCOME_USED + 1; i < SRCIRLS_N_OUTCOMES; i++) {
    if (self->tally[i] > 0)
      srcirls_print ("  Skipped %u %s\n", self->tally[i], outcomes[i].heading);
  }
  if (self->n_other_files > 0)
    srcirls_print ("  Passed over %u %s neither picture nor video\n",
        SRCIRLS_COUNT (self->n_other_files, "more that is", "more that are"));
}

static void
warn_of_absent_people (const Enrolment *self)
{
  const gchar *warned = NULL;

  for (guint i = 0; i < self->count; i++) {
    const gchar *name = self->inputs[i].name;

    if (name && !g_hash_table_contains (self->changed, name) &&
        g_strcmp0 (name, warned) != 0 && !is_other_file (self, i)) {
      srcirls_warn ("\"%s\" is not enrolled: no picture was of use", name);
      warned = name;
    }
  }
}

gboolean
srcirls_enrol (SrcirlsDraft *draft, const gchar *path, const GArray *inputs,
    const SrcirlsEnrolOptions *options, GError **error)
{
  g_auto (Enrolment) self = {
    .draft = draft,
    .inputs = (gconstpointer) inputs->data,
    .count = inputs->len,
    .sources = g_new0 (SrcirlsSource, inputs->len),
    .errors = g_new0 (GError *, inputs->len),
    .changed = g_hash_table_new (g_str_hash, g_str_equal),
  };

  if (!prepare (&self, options, error))
    return FALSE;
  srcirls_progress_begin ("Enrolling", self.count);
  gboolean scanned =
      srcirls_parallel_for (self.count, scan_input, finish_input, &self, error);
  srcirls_progress_end ();
  if (!scanned)
    return FALSE;

  if (self.count > self.n_other_files &&
      self.tally[SRCIRLS_OUTCOME_USED] == 0 &&
      self.tally[SRCIRLS_OUTCOME_DUPLICATE] == 0) {
    print_summary (&self);
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "%s: nothing was written, as no picture was of use", path);
  }
  if (self.n_original == 0)
    warn_of_absent_people (&self);
  if (!srcirls_edit_save (draft, self.changed, error))
    return FALSE;
  print_summary (&self);
  srcirls_edit_print_totals (draft, path);
  return TRUE;
}
