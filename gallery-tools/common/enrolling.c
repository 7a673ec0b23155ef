#include "gallery-tools/common/enrolling.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/edit.h"
#include "gallery-tools/common/scanner.h"
#include "input/address.h"

static const struct {
  const gchar *heading; /* in the summary */
  const gchar *advice;  /* after a file's reason */
} outcomes[SRCIRLS_N_OUTCOMES] = {
  [SRCIRLS_OUTCOME_DUPLICATE] = { "duplicate", "" },
  [SRCIRLS_OUTCOME_UNREADABLE] = { "unreadable", "" },
  [SRCIRLS_OUTCOME_NAMELESS] = { "without a name", "" },
  [SRCIRLS_OUTCOME_NO_FACE] = { "with no face", "" },
  [SRCIRLS_OUTCOME_POOR] = { "too poor to use", "" },
  [SRCIRLS_OUTCOME_AMBIGUOUS] = { "with several faces", "" },
  [SRCIRLS_OUTCOME_SOMEONE_ELSE] = { "of someone else", " (--keep overrides)" },
  [SRCIRLS_OUTCOME_DISPUTED] = { "that seem to show different people",
      " (add one more, or --keep overrides)" },
};

typedef struct {
  guint counts[SRCIRLS_N_OUTCOMES], n_files, n_other_files, n_spare_tags;
  gboolean has_tags;
  GPtrArray *names;    /* of all who have a file, in order */
  GHashTable *changed; /* the names that gained faces */
} Summary;

static void
note_input (const SrcirlsEnrolled *enrolled, gpointer data)
{
  Summary *summary = data;
  const SrcirlsInput *input = enrolled->input;
  GPtrArray *names = summary->names;
  g_autofree gchar *shown = srcirls_location_name (input->path);

  if (input->in_folder &&
      srcirls_is_other_file (input->path, enrolled->error)) {
    summary->n_other_files++;
    return;
  }
  if (srcirls_input_is_region (input) &&
      enrolled->outcome == SRCIRLS_OUTCOME_DUPLICATE) {
    summary->n_spare_tags++;
    return;
  }
  summary->n_files++;
  summary->has_tags |= srcirls_input_is_region (input);
  summary->counts[enrolled->outcome]++;
  if (input->name &&
      (names->len == 0 ||
          !g_str_equal (names->pdata[names->len - 1], input->name)))
    g_ptr_array_add (names, input->name);

  if (enrolled->outcome == SRCIRLS_OUTCOME_UNREADABLE)
    srcirls_warn ("skipped %s", enrolled->reason);
  else if (enrolled->outcome != SRCIRLS_OUTCOME_USED &&
      srcirls_input_is_region (input))
    srcirls_warn ("skipped the tag \"%s\" in %s: %s%s", input->name, shown,
        enrolled->reason, outcomes[enrolled->outcome].advice);
  else if (enrolled->outcome != SRCIRLS_OUTCOME_USED)
    srcirls_warn ("skipped %s: %s%s", shown, enrolled->reason,
        outcomes[enrolled->outcome].advice);
  else if (input->name)
    g_hash_table_add (summary->changed, input->name);
}

static void
print_summary (const Summary *summary)
{
  srcirls_print ("Used %u of %u %s.\n", summary->counts[SRCIRLS_OUTCOME_USED],
      SRCIRLS_COUNT (summary->n_files, summary->has_tags ? "tag" : "file",
          summary->has_tags ? "tags and files" : "files"));
  for (gsize i = SRCIRLS_OUTCOME_USED + 1; i < SRCIRLS_N_OUTCOMES; i++) {
    if (summary->counts[i] > 0)
      srcirls_print (
          "  Skipped %u %s\n", summary->counts[i], outcomes[i].heading);
  }
  if (summary->n_spare_tags > 0)
    srcirls_print ("  Passed over %u more %s much like faces that are stored\n",
        SRCIRLS_COUNT (summary->n_spare_tags, "tag that is", "tags that are"));
  if (summary->n_other_files > 0)
    srcirls_print ("  Passed over %u %s neither picture nor video\n",
        SRCIRLS_COUNT (
            summary->n_other_files, "more that is", "more that are"));
}

static void
warn_if_absent (gpointer name, gpointer changed)
{
  if (!g_hash_table_contains (changed, name))
    srcirls_warn (
        "\"%s\" is not enrolled: none of their pictures could be used",
        (const gchar *) name);
}

gboolean
srcirls_enrol_and_save (SrcirlsDraft *draft, const gchar *path,
    const GArray *inputs, const SrcirlsEnrolOptions *options, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  Summary summary = { .names = names, .changed = changed };
  gboolean was_empty = srcirls_draft_get_content (draft)->entries->len == 0;

  srcirls_progress_begin ("Enrolling", inputs->len);
  gboolean scanned =
      srcirls_enrol (draft, inputs, options, note_input, &summary, error);
  srcirls_progress_end ();
  if (!scanned)
    return FALSE;

  if (summary.n_files > 0 && summary.counts[SRCIRLS_OUTCOME_USED] == 0 &&
      summary.counts[SRCIRLS_OUTCOME_DUPLICATE] + summary.n_spare_tags == 0) {
    print_summary (&summary);
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "%s: nothing was written, as no picture could be used", path);
  }
  if (was_empty)
    g_ptr_array_foreach (names, warn_if_absent, changed);
  if (!srcirls_edit_save (draft, changed, NULL, error))
    return FALSE;
  print_summary (&summary);
  srcirls_edit_print_totals (draft, path);
  return TRUE;
}
