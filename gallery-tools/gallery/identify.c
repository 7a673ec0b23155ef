#include "face/face-json.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/face-list.h"
#include "gallery-tools/gallery/judge.h"
#include "input/clip.h"

/* JSON has them all. */
#define SHOWN_COEFFICIENTS 8

static const SrcirlsUsage usage = {
  "GALLERY PICTURE...",
  2,
  G_MAXUINT,
  "Names the faces in pictures. A folder stands for the files in it. In a "
  "clip,\n"
  "each person is judged as the element would judge them.",
  "Examples:\n"
  "  srcirls-gallery identify home.gallery visitor.jpg\n"
  "  srcirls-gallery identify home.gallery holiday/ --json\n"
  "  srcirls-gallery identify yale.gallery probe.pgm --robust --coefficients",
};

typedef struct {
  SrcirlsRecogniser *recogniser;
  gboolean json, with_coefficients;
  gboolean any_failed;
} Identification;

static void
print_face (const gchar *path, const SrcirlsFace *face)
{
  if (face->status == SRCIRLS_STATUS_KNOWN)
    srcirls_print ("%s: %s", path, face->best);
  else
    srcirls_print ("%s: %s", path, srcirls_status_name (face->status));
  srcirls_print (" (score %.2f, %.0fx%.0f at %.0f,%.0f)", face->score,
      face->box.width, face->box.height, face->box.x, face->box.y);
  if (face->reason)
    srcirls_print (": %s", srcirls_reason_phrase (face->reason));
  srcirls_print ("\n");
}

static void
print_coefficients (const SrcirlsGallery *gallery, const GArray *coefficients)
{
  for (guint i = 0; i < MIN (coefficients->len, SHOWN_COEFFICIENTS); i++) {
    SrcirlsCoefficient term =
        g_array_index (coefficients, SrcirlsCoefficient, i);

    srcirls_print ("  %+.3f  " SRCIRLS_ID_FORMAT "  %s, from %s\n", term.value,
        gallery->ids[term.index],
        srcirls_enrolled_face_owner (gallery, term.index),
        gallery->sources[term.index]);
  }
}

static JsonArray *
coefficients_json (const SrcirlsGallery *gallery, const GArray *coefficients)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < coefficients->len; i++) {
    SrcirlsCoefficient term =
        g_array_index (coefficients, SrcirlsCoefficient, i);
    JsonObject *face = srcirls_enrolled_face_json (gallery, term.index);

    json_object_set_string_member (
        face, "name", srcirls_gallery_name_of (gallery, term.index));
    json_object_set_int_member (face, "index", term.index);
    srcirls_json_set_rounded (face, "value", term.value, 6);
    json_array_add_object_element (list, face);
  }
  return list;
}

/* For each face, its coefficients; or nothing if they are not wanted. */
static GPtrArray *
explain (
    const Identification *self, const SrcirlsJudged *judged, GError **error)
{
  g_autoptr (GPtrArray) codes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; self->with_coefficients && i < judged->n_faces; i++) {
    GArray *code =
        srcirls_recogniser_explain (self->recogniser, judged->views[i], error);

    if (!code)
      return NULL;
    g_ptr_array_add (codes, code);
  }
  return g_steal_pointer (&codes);
}

static void
print_text (const SrcirlsGallery *gallery, const gchar *path,
    const GArray *faces, const GPtrArray *codes)
{
  g_autofree gchar *shown = srcirls_printable (path);

  if (faces->len == 0)
    srcirls_print ("%s: no face\n", shown);
  for (guint i = 0; i < faces->len; i++) {
    print_face (shown, &g_array_index (faces, SrcirlsFace, i));
    if (i < codes->len)
      print_coefficients (gallery, codes->pdata[i]);
  }
}

static void
print_json (const SrcirlsGallery *gallery, const gchar *path,
    const GArray *faces, const GPtrArray *codes)
{
  g_autoptr (JsonObject) line = json_object_new ();
  JsonArray *list = srcirls_faces_to_json (faces);

  for (guint i = 0; i < codes->len; i++)
    json_object_set_array_member (json_array_get_object_element (list, i),
        "coefficients", coefficients_json (gallery, codes->pdata[i]));
  srcirls_json_set_path (line, "file", path);
  json_object_set_array_member (line, "faces", list);
  srcirls_print_json (line);
}

static gboolean
report (const SrcirlsJudged *judged, gpointer data, GError **error)
{
  Identification *self = data;

  if (judged->error) {
    srcirls_warn ("%s", judged->error->message);
    self->any_failed = TRUE;
    return TRUE;
  }

  g_autoptr (GPtrArray) codes = explain (self, judged, error);
  if (!codes)
    return FALSE;

  g_autoptr (GArray) faces = srcirls_faces_new ();
  g_autofree gchar *path = srcirls_location_name (judged->input->path);
  for (guint i = 0; i < judged->n_faces; i++)
    srcirls_recogniser_report (self->recogniser, &judged->geometry,
        judged->views[i], &judged->verdicts[i], faces);
  (self->json ? print_json : print_text) (
      srcirls_recogniser_get_gallery (self->recogniser), path, faces, codes);
  return TRUE;
}

gint
srcirls_identify_main (gchar **argv)
{
  g_autoptr (SrcirlsSettings) settings = srcirls_settings_new ();
  Identification self = { 0 };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self.json,
        "Print a line of JSON for each picture", NULL },
    { "coefficients", 0, 0, G_OPTION_ARG_NONE, &self.with_coefficients,
        "Show which enrolled faces explain each face", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries,
      srcirls_setting_options (settings,
          SRCIRLS_FOR_NAMING | SRCIRLS_FOR_SEARCH |
              SRCIRLS_FOR_CAMERA_PICTURES),
      argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  SrcirlsRecogniserOptions options = srcirls_settings_for_recogniser (settings);
  SrcirlsTrackerOptions search = srcirls_settings_for_tracker (settings);
  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_recogniser_open (args[0], &options, &error);
  g_autoptr (GArray) inputs = recogniser
      ? srcirls_inputs_list ((const gchar *const *) args + 1, NULL, &error)
      : NULL;
  self.recogniser = recogniser;
  if (!inputs ||
      (search.liveness &&
          !srcirls_liveness_prepare (
              srcirls_recogniser_get_detector (recogniser), &error)) ||
      !srcirls_judge_inputs (
          recogniser, &search, inputs, report, &self, &error))
    return srcirls_cli_fail (error);
  return self.any_failed ? SRCIRLS_EXIT_FAILED : SRCIRLS_EXIT_DONE;
}
