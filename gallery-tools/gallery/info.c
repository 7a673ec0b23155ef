#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/face-list.h"
#include "match/decision.h"

/* A person is well enrolled with so many faces, if the others would name all
 * but this share of them. */
#define AMPLE_FACES 3
#define MOST_UNSUPPORTED 0.25

static const SrcirlsUsage usage = {
  "GALLERY",
  1,
  1,
  "Lists the people and the settings, and who would gain from more photos. It\n"
  "does not read the crops: `verify` checks those.",
  "Examples:\n"
  "  srcirls-gallery info home.gallery --faces\n"
  "  srcirls-gallery info home.gallery --json | jq -r '.people[].name'",
};

/* Where the faces of the person, or the strangers, that start at @first end. */
static guint
end_of_group (const SrcirlsGallery *gallery, guint first)
{
  guint end = first;

  while (
      end < gallery->n_faces && gallery->labels[end] == gallery->labels[first])
    end++;
  return end;
}

/* Why the person whose faces start at @first would gain from more, or NULL. */
static const gchar *
why_more_photos (const SrcirlsGallery *gallery, guint first)
{
  const gchar *name = gallery->projection.model;
  const SrcirlsModel *model = name ? srcirls_model_get (name, NULL) : NULL;
  guint32 label = gallery->labels[first];

  if (label == SRCIRLS_LABEL_STRANGER)
    return NULL;
  if (end_of_group (gallery, first) - first < AMPLE_FACES)
    return "fewer than " G_STRINGIFY (AMPLE_FACES) " faces";
  if (model && model->dim == gallery->projection.dim &&
      srcirls_share_unsupported (gallery, model, label,
          SRCIRLS_DEFAULT_STRANGER_RATE) > MOST_UNSUPPORTED)
    return "their own faces often fail to match each other";
  return NULL;
}

static void
print_advice (const SrcirlsGallery *gallery)
{
  const gchar *heading = "Would gain from more photos:\n";

  for (guint first = 0; first < gallery->n_faces;
       first = end_of_group (gallery, first)) {
    const gchar *why = why_more_photos (gallery, first);

    if (why) {
      srcirls_print ("%s  - %s: %s\n", heading,
          srcirls_gallery_name_of (gallery, first), why);
      heading = "";
    }
  }
}

static void
print_text (const SrcirlsGallery *gallery, gboolean with_faces)
{
  const SrcirlsProjectionParams *params = &gallery->projection;

  srcirls_print ("%u %s, %u %s\n",
      SRCIRLS_COUNT (gallery->n_people, "person", "people"),
      SRCIRLS_COUNT (gallery->n_faces, "face", "faces"));
  srcirls_print ("Projection: %s, %u dimensions, from %dx%d crops%s\n",
      params->name, params->dim, params->crop_width, params->crop_height,
      gallery->cropped ? " of whole pictures" : "");
  if (params->model)
    srcirls_print ("Model: %s\n", params->model);
  for (guint first = 0, end; first < gallery->n_faces; first = end) {
    end = end_of_group (gallery, first);
    srcirls_print (
        "%6u  %s\n", end - first, srcirls_enrolled_face_owner (gallery, first));
    for (guint face = first; with_faces && face < end; face++)
      srcirls_print ("          " SRCIRLS_ID_FORMAT "  %s\n",
          gallery->ids[face], gallery->sources[face]);
  }
  for (guint i = 0; i < gallery->n_absent; i++)
    srcirls_print ("%s  - %s\n",
        i == 0 ? "No longer enrolled, but not removed:\n" : "",
        gallery->absent_names[i]);
  print_advice (gallery);
  if (srcirls_model_is_outdated (params->model)) {
    g_autofree gchar *quoted = g_shell_quote (gallery->path);
    g_autofree gchar *shown = srcirls_printable (quoted);

    srcirls_print ("A newer model names more faces. To change to it:\n"
                   "  srcirls-gallery reproject %s --model %s\n",
        shown, SRCIRLS_DEFAULT_MODEL);
  }
}

static void
set_person (JsonObject *object, const gchar *name, SrcirlsPersonId id)
{
  g_autofree gchar *shown = g_strdup_printf (SRCIRLS_PERSON_ID_FORMAT, id);

  json_object_set_string_member (object, "name", name);
  json_object_set_string_member (object, "id", shown);
}

static JsonArray *
absent_json (const SrcirlsGallery *gallery)
{
  JsonArray *absent = json_array_new ();

  for (guint i = 0; i < gallery->n_absent; i++) {
    JsonObject *person = json_object_new ();

    set_person (person, gallery->absent_names[i], gallery->absent_ids[i]);
    json_array_add_object_element (absent, person);
  }
  return absent;
}

static JsonObject *
group_json (
    const SrcirlsGallery *gallery, guint first, guint end, gboolean with_faces)
{
  JsonObject *group = json_object_new ();

  if (first < end && srcirls_gallery_name_of (gallery, first))
    set_person (group, srcirls_gallery_name_of (gallery, first),
        srcirls_gallery_person_of (gallery, first));
  json_object_set_int_member (group, "faces", end - first);

  const gchar *why = first < end ? why_more_photos (gallery, first) : NULL;

  if (why)
    json_object_set_string_member (group, "needs_photos", why);
  if (with_faces) {
    JsonArray *list = json_array_new ();

    for (guint face = first; face < end; face++)
      json_array_add_object_element (
          list, srcirls_enrolled_face_json (gallery, face));
    json_object_set_array_member (group, "list", list);
  }
  return group;
}

static void
print_json (const SrcirlsGallery *gallery, gboolean with_faces)
{
  const SrcirlsProjectionParams *params = &gallery->projection;
  g_autoptr (JsonObject) info = json_object_new ();
  JsonArray *people = json_array_new (), *crop = json_array_new ();
  guint first = 0;

  for (guint person = 0; person < gallery->n_people; person++) {
    guint end = end_of_group (gallery, first);

    json_array_add_object_element (
        people, group_json (gallery, first, end, with_faces));
    first = end;
  }
  json_array_add_int_element (crop, params->crop_width);
  json_array_add_int_element (crop, params->crop_height);

  json_object_set_array_member (info, "people", people);
  json_object_set_array_member (info, "absent", absent_json (gallery));
  json_object_set_object_member (info, "strangers",
      group_json (gallery, first, gallery->n_faces, with_faces));
  json_object_set_int_member (info, "faces", gallery->n_faces);
  json_object_set_string_member (info, "projection", params->name);
  if (params->model)
    json_object_set_string_member (info, "model", params->model);
  if (srcirls_model_is_outdated (params->model))
    json_object_set_string_member (info, "better_model", SRCIRLS_DEFAULT_MODEL);
  json_object_set_int_member (info, "dim", params->dim);
  json_object_set_int_member (info, "seed", params->seed);
  json_object_set_boolean_member (info, "cropped", gallery->cropped);
  json_object_set_array_member (info, "crop", crop);
  srcirls_print_json (info);
}

gint
srcirls_info_main (gchar **argv)
{
  gboolean json = FALSE, with_faces = FALSE;
  const GOptionEntry entries[] = {
    { "faces", 0, 0, G_OPTION_ARG_NONE, &with_faces,
        "List each face, with its id and the file it came from", NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (SrcirlsGallery) gallery =
      srcirls_gallery_open (args[0], SRCIRLS_GALLERY_HEADER, &error);

  /* A model's name lies with the features. */
  if (gallery &&
      !srcirls_projection_needs_calibration (gallery->projection.name)) {
    srcirls_gallery_unref (gallery);
    gallery = srcirls_gallery_open (args[0], SRCIRLS_GALLERY_FEATURES, &error);
  }
  if (!gallery)
    return srcirls_cli_fail (error);
  (json ? print_json : print_text) (gallery, with_faces);
  return SRCIRLS_EXIT_DONE;
}
