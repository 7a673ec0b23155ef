/* srcirls-label: who appears when in video files. */
#include "base/error.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "label/analysis/select.h"
#include "label/analysis/video-analyser.h"
#include "label/apply.h"
#include "label/copies.h"
#include "label/corrections.h"
#include "label/discover.h"
#include "label/like.h"
#include "label/page/page.h"
#include "label/rendering/cut.h"
#include "label/report.h"
#include "label/sidecars.h"

typedef struct {
  const LabelOptions *options;
  LabelAnalyser analyser;
  LabelSearch search;
  LabelOutput output;
  LabelReport report;
  GHashTable *corrections; /* NULL without a gallery */
  GArray *videos;          /* a LabelVideo for each input */
  GPtrArray *kept;         /* those that the files written last are made from */
  guint n_read, n_found, n_failed, n_undated;
} Run;

static void
run_clear (Run *run)
{
  label_report_clear (&run->report);
  g_ptr_array_unref (run->kept);
  g_array_unref (run->videos);
  g_clear_pointer (&run->corrections, g_hash_table_unref);
  label_output_clear (&run->output);
  label_search_clear (&run->search);
  label_analyser_clear (&run->analyser);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static LabelVideo *
video_at (const Run *run, guint index)
{
  return &g_array_index (run->videos, LabelVideo, index);
}

static void
write_sidecars (const Run *run, LabelVideo *video)
{
  if (video->listing && run->options->output_dir)
    label_write_sidecars (
        run->options, &run->output, video, label_video_error (video));
}

static const SrcirlsGallery *
gallery_of (const Run *run)
{
  const SrcirlsRecogniser *recogniser = run->analyser.recogniser;

  return recogniser ? srcirls_recogniser_get_gallery (recogniser) : NULL;
}

static const GArray *
find_corrections (const Run *run, const LabelInput *input)
{
  SrcirlsFingerprint key;

  return run->corrections && g_hash_table_size (run->corrections) > 0 &&
          input->path && label_content_key (input->path, &key)
      ? g_hash_table_lookup (run->corrections, key.hex)
      : NULL;
}

/* One video's failure does not stop the loop. */
static gboolean
label_video (gpointer data, guint index, GError **unused)
{
  Run *run = data;
  const LabelOptions *options = run->options;
  LabelVideo *video = video_at (run, index);

  video->corrections = find_corrections (run, video->input);
  label_analyse (&run->analyser, video);
  if (!video->listing)
    return TRUE;
  if (video->corrections)
    label_corrections_apply (video->corrections, gallery_of (run), video);
  label_period_narrow (&options->period, video->listing);
  if (options->people)
    srcirls_listing_select (
        video->listing, (const gchar *const *) options->people);
  if (options->html && label_page_takes_corrections (options))
    video->anchors = label_anchors_find (video);
  label_video_shrink (
      video, options->xmp || label_options_count_copies (options) > 0);
  if (options->photos)
    label_search_compare (&run->search, video->listing);
  if (options->html && !options->discover)
    label_page_thin_portraits (video->listing, run->videos->len);
  if (!options->photos)
    write_sidecars (run, video);
  return TRUE;
}

static gboolean
is_needed_later (const Run *run, const LabelVideo *video)
{
  const LabelOptions *options = run->options;

  return (options->html || options->discover || options->cut ||
             options->photos) &&
      (video->listing->appearances->len > 0 ||
          !label_options_ask_for_someone (options));
}

static gboolean
report_video (gpointer data, guint index, GError **unused)
{
  Run *run = data;
  LabelVideo *video = video_at (run, index);

  if (video->listing) {
    if (!run->options->photos)
      label_report_add (&run->report, video);
    run->n_read++;
    run->n_found += video->listing->appearances->len;
  }
  run->n_undated += video->undated;
  if (video->record && video->record->warning)
    srcirls_warn ("%s: %s", video->input->name, video->record->warning);
  if (video->error) {
    srcirls_warn ("%s", video->error->message);
    run->n_failed++;
  }
  if (video->listing && is_needed_later (run, video)) {
    label_video_shrink (video, FALSE);
    g_ptr_array_add (run->kept, video);
  } else {
    label_video_clear (video);
  }
  return TRUE;
}

/* What is a hit depends on the size of the whole archive, so a search holds
 * every video's results back until all have been compared. */
static gboolean
settle_video (gpointer data, guint index, GError **unused)
{
  const Run *run = data;
  LabelVideo *video = video_at (run, index);

  if (video->listing)
    label_search_settle (&run->search, video->listing);
  write_sidecars (run, video);
  return TRUE;
}

static gboolean
work_on_videos (Run *run, GError **error)
{
  guint count = run->videos->len;

  if (!run->options->photos)
    return srcirls_parallel_for (count, label_video, report_video, run, error);
  if (!srcirls_parallel_for (count, label_video, NULL, run, error) ||
      !srcirls_parallel_for (count, settle_video, report_video, run, error))
    return FALSE;
  label_report_add_ranked (&run->report, run->kept);
  return TRUE;
}

/* Whether every name that a result may hold is. */
static gboolean
is_all_ascii (const Run *run)
{
  const SrcirlsGallery *gallery = gallery_of (run);

  for (guint i = 0; gallery && i < gallery->n_people; i++)
    if (!g_str_is_ascii (gallery->names[i]))
      return FALSE;
  for (guint i = 0; i < run->videos->len; i++)
    if (!g_str_is_ascii (video_at (run, i)->input->name))
      return FALSE;
  return !run->search.name || g_str_is_ascii (run->search.name);
}

static gboolean
label_videos (Run *run, GError **error)
{
  const LabelOptions *options = run->options;
  guint count = run->videos->len;
  gdouble weight = 0;

  for (guint i = 0; i < count; i++)
    weight += video_at (run, i)->input->weight;
  label_report_begin (&run->report, options, is_all_ascii (run));
  srcirls_progress_begin (
      "Labelling", (1 + label_options_count_copies (options)) * weight);

  gboolean done = work_on_videos (run, error);

  srcirls_progress_end ();
  label_report_end (&run->report);
  if (run->n_failed > 0 && count > 1)
    srcirls_warn ("%u of %u videos failed", run->n_failed, count);
  if (run->n_undated > 0)
    srcirls_note ("Left out %u %s no date.",
        SRCIRLS_COUNT (run->n_undated, "file that has", "files that have"));
  if (run->n_found == 0 && run->n_read > 0 &&
      label_options_ask_for_someone (options))
    srcirls_note ("No appearance was found in %u %s.",
        SRCIRLS_COUNT (run->n_read, "video", "videos"));
  return done;
}

static gboolean
check_enrolled (
    const SrcirlsGallery *gallery, const gchar *name, GError **error)
{
  for (guint i = 0; i < gallery->n_people; i++)
    if (g_str_equal (gallery->names[i], name))
      return TRUE;
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "%s: nobody in it is called \"%s\"; `srcirls-gallery info` lists the "
      "names",
      gallery->path, name);
}

/* What is done last must not fail after hours for a reason known now. */
static gboolean
prepare (Run *run, GError **error)
{
  const LabelOptions *options = run->options;

  if (!label_analyser_open (&run->analyser, options, run->videos->len, error))
    return FALSE;
  if (options->gallery) {
    run->corrections = label_corrections_load (options->gallery, error);
    if (!run->corrections)
      return FALSE;
  }
  for (gchar **name = options->people; name && *name; name++)
    if (!check_enrolled (gallery_of (run), *name, error))
      return FALSE;
  for (gchar **name = options->keep; name && *name; name++)
    if (!check_enrolled (gallery_of (run), *name, error))
      return FALSE;
  if (options->photos &&
      !label_search_open (&run->search, &run->analyser, error))
    return FALSE;
  if (options->cut && !label_output_check (&run->output, options->cut, error))
    return FALSE;
  if (options->html && !label_output_check (&run->output, options->html, error))
    return FALSE;
  return !options->discover ||
      label_discover_prepare (
          options->discover, run->analyser.projection, error);
}

static gboolean
write_page (const Run *run, GError **error)
{
  g_autoptr (GString) page = g_string_new (NULL);

  label_page_format (page, run->options, run->kept);
  return label_output_write (
      &run->output, run->options->html, LABEL_MODE_FACES, page, error);
}

/* Each recording is cut once, and no photo. */
static gboolean
write_cut (const Run *run, GError **error)
{
  g_autoptr (GPtrArray) videos = g_ptr_array_new ();

  for (guint i = 0; i < run->kept->len; i++) {
    LabelVideo *video = run->kept->pdata[i];

    if (!video->input->is_copy && !video->input->is_photo)
      g_ptr_array_add (videos, video);
  }
  if (videos->len == 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: it was not written, since there is nothing to cut",
        run->options->cut);
  return label_cut (&run->output, run->options->cut, videos, error);
}

static gboolean
write_summaries (const Run *run, GError **error)
{
  const LabelOptions *options = run->options;

  if (run->n_read == 0 && (run->n_failed > 0 || run->videos->len == 0))
    return TRUE;
  if (options->discover &&
      !label_discover (options->discover, run->kept, error))
    return FALSE;
  if (options->html && !write_page (run, error))
    return FALSE;
  return !options->cut || write_cut (run, error);
}

static gint
label (const LabelOptions *options, const GPtrArray *inputs)
{
  g_auto (Run) run = {
    .options = options,
    .videos = g_array_new (FALSE, FALSE, sizeof (LabelVideo)),
    .kept = g_ptr_array_new (),
  };
  g_autoptr (GError) error = NULL;

  if (label_options_print_one_video (options) && inputs->len > 1)
    return srcirls_cli_wrong_call ("subtitles and markers are for one video; "
                                   "for several, use --output-dir");
  g_array_set_clear_func (run.videos, (GDestroyNotify) label_video_clear);
  for (guint i = 0; i < inputs->len; i++)
    g_array_append_vals (
        run.videos, &(LabelVideo){ .input = inputs->pdata[i] }, 1);
  label_output_init (&run.output, options, inputs);
  if (!prepare (&run, &error) || !label_videos (&run, &error) ||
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

static gint
apply (const LabelOptions *options)
{
  g_autoptr (GError) error = NULL;

  return label_apply (options, &error) ? SRCIRLS_EXIT_DONE
                                       : srcirls_cli_fail (error);
}

int
main (int argc, char **argv)
{
  g_auto (LabelOptions) options = { 0 };
  gboolean failed = FALSE;

  srcirls_cli_init ("srcirls-label");
  if (!label_options_parse (&options, argv))
    return SRCIRLS_EXIT_WRONG_CALL;
  if (options.apply)
    return srcirls_cli_finish (apply (&options));

  LabelExclusions exclusions = { options.excluded,
    .photos = label_options_print_one_video (&options) };
  g_autoptr (GPtrArray) inputs =
      label_inputs_find (options.inputs, &exclusions, &failed);

  if (options.totals || options.cut || options.html)
    label_copies_mark (inputs);

  gint status = options.print0 ? list (inputs) : label (&options, inputs);

  return srcirls_cli_finish (
      failed && status == SRCIRLS_EXIT_DONE ? SRCIRLS_EXIT_FAILED : status);
}
