#include <time.h>

#include "base/error.h"
#include "base/file.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/canvas.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/face-list.h"
#include "gallery-tools/gallery/plot.h"

#define SHOWN_CONFUSIONS 10

static const SrcirlsUsage usage = {
  "GALLERY --probes DIR",
  1,
  1,
  "Measures a gallery on pictures that it was not built from. Each counts by "
  "its\n"
  "dominant face, and a probe with no face counts as wrong.",
  "Examples:\n"
  "  srcirls-gallery evaluate yale.gallery --probes probes/ --solver gpsr\n"
  "  srcirls-gallery evaluate home.gallery --probes new/ --strangers others/ "
  "\\\n"
  "      --plot rates.svg",
};

typedef struct {
  SrcirlsRecogniser *recogniser;
  GHashTable *enrolled; /* the set of names */
  SrcirlsTally tally;
  guint n_unenrolled;
  gdouble seconds; /* of CPU time, for all but start-up */
} Evaluation;

static void
evaluation_clear (Evaluation *self)
{
  srcirls_tally_clear (&self->tally);
  g_clear_pointer (&self->enrolled, g_hash_table_unref);
  g_clear_pointer (&self->recogniser, srcirls_recogniser_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Evaluation, evaluation_clear)

static gboolean
count_picture (const SrcirlsJudged *judged, gpointer data, GError **error)
{
  Evaluation *self = data;
  const SrcirlsInput *input = judged->input;
  const gchar *truth =
      input->name ? g_hash_table_lookup (self->enrolled, input->name) : NULL;

  if (input->nameless) {
    srcirls_warn ("skipped %s: %s", input->path, input->nameless->message);
    return TRUE;
  }
  if (judged->error)
    srcirls_warn ("%s", judged->error->message);
  self->n_unenrolled += input->name && !truth;
  srcirls_tally_count (&self->tally, self->recogniser, judged, truth);
  return TRUE;
}

static gboolean
count_folder (
    Evaluation *self, const gchar *folder, const GArray *inputs, GError **error)
{
  guint before = self->tally.n_probes + self->tally.n_strangers;

  if (!srcirls_judge_inputs (self->recogniser, &(SrcirlsTrackerOptions){ 0 },
          inputs, count_picture, self, error))
    return FALSE;
  return self->tally.n_probes + self->tally.n_strangers > before ||
      srcirls_fail (
          error, SRCIRLS_ERROR_INVALID, "%s: it holds no pictures", folder);
}

static gboolean
evaluate (Evaluation *self, const gchar *probe_folder,
    const gchar *stranger_folder, const gchar *plot, GError **error)
{
  const SrcirlsGallery *gallery =
      srcirls_recogniser_get_gallery (self->recogniser);
  g_autoptr (GArray) probes = srcirls_inputs_of_people (probe_folder, error);
  g_autoptr (GArray) strangers = probes && stranger_folder
      ? srcirls_inputs_in_folder (stranger_folder, error)
      : NULL;

  if (!probes || (stranger_folder && !strangers) ||
      !srcirls_inputs_check_distinct (probes, plot, error) ||
      !srcirls_inputs_check_distinct (strangers, plot, error))
    return FALSE;
  self->enrolled = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < gallery->n_people; i++)
    g_hash_table_add (self->enrolled, (gchar *) gallery->names[i]);
  srcirls_tally_init (&self->tally);

  clock_t began = clock ();
  if (!count_folder (self, probe_folder, probes, error) ||
      (strangers && !count_folder (self, stranger_folder, strangers, error)))
    return FALSE;
  self->seconds = (gdouble) (clock () - began) / CLOCKS_PER_SEC;

  if (self->n_unenrolled > 0)
    srcirls_warn ("%s: %u %s of people who are not enrolled, and counted among "
                  "the strangers",
        probe_folder,
        SRCIRLS_COUNT (self->n_unenrolled, "probe is", "probes are"));
  return TRUE;
}

static void
print_share (const gchar *heading, guint count, guint total)
{
  if (total > 0)
    srcirls_print ("%-18s%7.2f%%  (%u of %u)\n", heading, 100.0 * count / total,
        count, total);
}

static void
print_text (const Evaluation *self, const GPtrArray *confusions)
{
  const SrcirlsTally *tally = &self->tally;
  guint n_pictures = tally->n_probes + tally->n_strangers;

  print_share ("Right at rank 1", tally->n_right, tally->n_probes);
  print_share ("Named rightly", tally->n_named_rightly, tally->n_probes);
  print_share ("Named wrongly", tally->n_named_wrongly, tally->n_probes);
  print_share ("Strangers named", tally->n_strangers_named, tally->n_strangers);
  if (tally->n_faceless > 0)
    print_share ("No face found", tally->n_faceless, n_pictures);
  if (tally->n_failed > 0)
    print_share ("Failed", tally->n_failed, n_pictures);
  if (tally->n_faces > 0)
    srcirls_print ("CPU time a face   %7.2f ms, of which %.3f to classify\n",
        1000 * self->seconds / tally->n_faces,
        1000 * tally->classifying_seconds / tally->n_faces);

  if (confusions->len > 0)
    srcirls_print ("Commonest confusions at rank 1\n");
  for (guint i = 0; i < confusions->len; i++) {
    const SrcirlsConfusion *confusion = confusions->pdata[i];

    srcirls_print ("%6u  %s taken for %s\n", confusion->count, confusion->truth,
        confusion->best);
  }
}

static void
set_ratio (JsonObject *object, const gchar *member, gdouble part, guint total)
{
  if (total > 0)
    srcirls_json_set_rounded (object, member, part / total, 6);
  else
    json_object_set_null_member (object, member);
}

static JsonArray *
confusions_json (const GPtrArray *confusions)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < confusions->len; i++) {
    const SrcirlsConfusion *confusion = confusions->pdata[i];
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "truth", confusion->truth);
    json_object_set_string_member (object, "best", confusion->best);
    json_object_set_int_member (object, "count", confusion->count);
    json_array_add_object_element (list, object);
  }
  return list;
}

static void
print_json (const Evaluation *self, const GPtrArray *confusions)
{
  const SrcirlsTally *tally = &self->tally;
  g_autoptr (JsonObject) report = json_object_new ();

  json_object_set_int_member (report, "probes", tally->n_probes);
  json_object_set_int_member (report, "right", tally->n_right);
  json_object_set_int_member (report, "named_rightly", tally->n_named_rightly);
  json_object_set_int_member (report, "named_wrongly", tally->n_named_wrongly);
  json_object_set_int_member (report, "strangers", tally->n_strangers);
  json_object_set_int_member (
      report, "strangers_named", tally->n_strangers_named);
  json_object_set_int_member (report, "no_face", tally->n_faceless);
  json_object_set_int_member (report, "failed", tally->n_failed);
  set_ratio (report, "accuracy", tally->n_right, tally->n_probes);
  set_ratio (
      report, "named_rightly_rate", tally->n_named_rightly, tally->n_probes);
  set_ratio (report, "strangers_named_rate", tally->n_strangers_named,
      tally->n_strangers);
  set_ratio (report, "ms_per_face", 1000 * self->seconds, tally->n_faces);
  set_ratio (report, "classify_ms_per_face", 1000 * tally->classifying_seconds,
      tally->n_faces);
  json_object_set_array_member (
      report, "confusions", confusions_json (confusions));
  srcirls_print_json (report);
}

gint
srcirls_evaluate_main (gchar **argv)
{
  g_autoptr (SrcirlsSettings) settings = srcirls_settings_new ();
  g_autofree gchar *probes = NULL, *strangers = NULL, *plot = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "probes", 0, 0, G_OPTION_ARG_FILENAME, &probes,
        "Pictures of enrolled people, laid out as for `build`", "DIR" },
    { "strangers", 0, 0, G_OPTION_ARG_FILENAME, &strangers,
        "Pictures of people who are not enrolled", "DIR" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot,
        "Draw right names against named strangers, as .png, .svg or .pdf",
        "FILE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries,
      srcirls_setting_options (settings, SRCIRLS_FOR_NAMING), argv);
  g_auto (Evaluation) self = { 0 };
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!probes)
    return srcirls_cli_wrong_call ("--probes DIR is needed");
  if (plot && !strangers)
    return srcirls_cli_wrong_call ("--plot needs --strangers DIR");
  if (plot && !srcirls_canvas_check_path (plot, &error))
    return srcirls_cli_wrong_call ("%s", error->message);
  if (plot && !srcirls_file_check_distinct (plot, args[0], &error))
    return srcirls_cli_fail (error);

  SrcirlsRecogniserOptions options = srcirls_settings_for_recogniser (settings);

  self.recogniser = srcirls_recogniser_open (args[0], &options, &error);
  if (!self.recogniser || !evaluate (&self, probes, strangers, plot, &error))
    return srcirls_cli_fail (error);

  g_autoptr (GPtrArray) confusions =
      srcirls_tally_confusions (&self.tally, SHOWN_CONFUSIONS);
  (json ? print_json : print_text) (&self, confusions);
  if (plot && !srcirls_plot_rates (&self.tally, plot, &error))
    return srcirls_cli_fail (error);
  return SRCIRLS_EXIT_DONE;
}
