/* srcirls-label: who appears when in video files. */
#include <stdio.h>

#include "archive/formats.h"
#include "archive/judge.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/label/analyser.h"
#include "gallery-tools/label/discover.h"
#include "gallery-tools/label/sidecars.h"

/* A video that breaks off has both. */
typedef struct {
  SrcirlsListing *listing;
  GError *error;
} Result;

typedef struct {
  const LabelOptions *options;
  const GPtrArray *inputs;
  const LabelAnalyser *analyser;
  const LabelOutput *output;
  Result *results;
  GPtrArray *listings; /* kept only for --html and --discover */
  guint n_failed;
} Run;

static void
format_table (GString *out, const SrcirlsListing *listing)
{
  g_autofree gchar *file = srcirls_printable (listing->file);

  g_string_append_printf (out, "%s\n", file);
  if (listing->appearances->len == 0)
    g_string_append (out, "  no faces\n");
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    srcirls_append_time (g_string_append (out, "  "), appearance->start);
    srcirls_append_time (g_string_append (out, " - "), appearance->end);
    if (appearance->name)
      g_string_append_printf (out, "  %.2f  ", appearance->score);
    else
      g_string_append (out, "        ");
    g_string_append_printf (
        out, "%s\n", srcirls_appearance_caption (appearance));
  }
}

static gboolean
prints_subtitles (const LabelOptions *options)
{
  return !options->output_dir && (options->srt || options->vtt);
}

static SrcirlsFormatFunc
printed_format (const LabelOptions *options)
{
  if (prints_subtitles (options))
    return options->srt ? srcirls_format_srt : srcirls_format_vtt;
  if (options->json)
    return srcirls_format_json;
  return options->csv ? srcirls_format_csv : format_table;
}

/* Whether every name that a result may hold is. */
static gboolean
is_all_ascii (const Run *run)
{
  const SrcirlsRecogniser *recogniser = run->analyser->recogniser;
  const SrcirlsGallery *gallery =
      recogniser ? srcirls_recogniser_get_gallery (recogniser) : NULL;

  for (guint i = 0; gallery && i < gallery->n_people; i++)
    if (!g_str_is_ascii (gallery->names[i]))
      return FALSE;
  for (guint i = 0; i < run->inputs->len; i++)
    if (!g_str_is_ascii (((const LabelInput *) run->inputs->pdata[i])->name))
      return FALSE;
  return TRUE;
}

/* One video's failure does not stop the loop. Only its first is reported. */
static gboolean
label_video (gpointer data, guint index, GError **unused)
{
  const Run *run = data;
  const LabelInput *input = run->inputs->pdata[index];
  Result *result = &run->results[index];
  g_autoptr (SrcirlsRecord) record =
      label_analyse (run->analyser, input, &result->error);
  gboolean whole = !result->error;
  GError **error = whole ? &result->error : NULL;

  if (!record)
    return TRUE;
  result->listing = srcirls_judge_record (
      run->analyser->recogniser, input->name, record, error);
  if (!result->listing)
    g_prefix_error (error, "%s: ", input->name);
  else if (run->options->output_dir)
    label_write_sidecars (run->options, run->output, input,
        whole ? record : NULL, result->listing, error);
  return TRUE;
}

static gboolean
report_video (gpointer data, guint index, GError **unused)
{
  Run *run = data;
  g_autoptr (SrcirlsListing) listing = run->results[index].listing;
  g_autoptr (GError) error = run->results[index].error;

  if (listing) {
    g_autoptr (GString) text = g_string_new (NULL);

    printed_format (run->options) (text, listing);
    srcirls_print ("%s", text->str);
    fflush (stdout);
    if (run->options->html || run->options->discover)
      g_ptr_array_add (run->listings, g_steal_pointer (&listing));
  }
  if (error) {
    srcirls_warn ("%s", error->message);
    run->n_failed++;
  }
  return TRUE;
}

static gboolean
label_videos (Run *run, GError **error)
{
  g_autofree Result *results = g_new0 (Result, run->inputs->len);
  gdouble weight = 0;

  for (guint i = 0; i < run->inputs->len; i++)
    weight += ((const LabelInput *) run->inputs->pdata[i])->weight;
  if (printed_format (run->options) == srcirls_format_csv)
    srcirls_print ("%s", srcirls_csv_header (is_all_ascii (run)));
  run->results = results;
  srcirls_progress_begin (
      "Labelling", run->options->annotate ? 2 * weight : weight);

  gboolean done = srcirls_parallel_for (
      run->inputs->len, label_video, report_video, run, error);

  srcirls_progress_end ();
  if (run->n_failed > 0 && run->inputs->len > 1)
    srcirls_warn ("%u of %u videos failed", run->n_failed, run->inputs->len);
  return done;
}

/* What is written last must not fail after hours for a reason known now. */
static gboolean
prepare_summaries (const Run *run, GError **error)
{
  const LabelOptions *options = run->options;

  if (options->html) {
    g_autoptr (SrcirlsReplacement) trial = label_output_begin (
        run->output, options->html, LABEL_MODE_FACES, error);

    if (!trial)
      return FALSE;
  }
  return !options->discover ||
      label_discover_prepare (
          options->discover, run->analyser->projection, error);
}

static gboolean
write_summaries (const Run *run, GError **error)
{
  const LabelOptions *options = run->options;
  g_autoptr (GString) page = g_string_new (NULL);

  if (run->listings->len == 0)
    return TRUE;
  if (options->discover &&
      !label_discover (options->discover, run->listings, error))
    return FALSE;
  if (!options->html)
    return TRUE;
  srcirls_format_page (page, run->listings);
  return label_output_write (
      run->output, options->html, LABEL_MODE_FACES, page, error);
}

static gint
label (const LabelOptions *options, const GPtrArray *inputs)
{
  g_auto (LabelAnalyser) analyser = { 0 };
  g_auto (LabelOutput) output = { 0 };
  g_autoptr (GPtrArray) listings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_listing_free);
  g_autoptr (GError) error = NULL;
  Run run = { options, inputs, &analyser, &output, .listings = listings };

  if (prints_subtitles (options) && inputs->len > 1)
    return srcirls_cli_wrong_call (
        "subtitles are for one video; for several, use --output-dir");
  label_output_init (&output, options, inputs);
  if (!label_analyser_open (&analyser, options, inputs->len, &error) ||
      !prepare_summaries (&run, &error) || !label_videos (&run, &error) ||
      !write_summaries (&run, &error))
    return srcirls_cli_fail (error);
  return run.n_failed > 0 ? SRCIRLS_EXIT_FAILED : SRCIRLS_EXIT_DONE;
}

static gint
list (const GPtrArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++)
    srcirls_print ("%s%c", ((const LabelInput *) inputs->pdata[i])->name, '\0');
  return SRCIRLS_EXIT_DONE;
}

int
main (int argc, char **argv)
{
  g_auto (LabelOptions) options = { 0 };
  gboolean failed = FALSE;

  srcirls_cli_init ("srcirls-label");
  if (!label_options_parse (&options, argv))
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (GPtrArray) inputs = label_inputs_find (options.inputs, &failed);
  gint status = options.print0 ? list (inputs) : label (&options, inputs);

  return srcirls_cli_finish (
      failed && status == SRCIRLS_EXIT_DONE ? SRCIRLS_EXIT_FAILED : status);
}
