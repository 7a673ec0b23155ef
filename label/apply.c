#include "label/apply.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/enrolling.h"
#include "gallery/name.h"
#include "label/corrections.h"

typedef struct {
  GArray *pictures;    /* SrcirlsInput, of the groups */
  GArray *corrections; /* LabelCorrection, as yet without their people */
  GPtrArray *names;    /* of those people; NULL for nobody */
} Changes;

static void
changes_clear (Changes *changes)
{
  g_array_unref (changes->pictures);
  g_array_unref (changes->corrections);
  g_ptr_array_unref (changes->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Changes, changes_clear)

static gboolean
take_group (
    Changes *changes, const gchar *folder, const gchar *name, GError **error)
{
  g_autoptr (GArray) pictures = srcirls_inputs_in_folder (folder, error);

  for (guint i = 0; pictures && i < pictures->len; i++)
    g_array_append_vals (changes->pictures,
        &(SrcirlsInput){
            .path = g_strdup (g_array_index (pictures, SrcirlsInput, i).path),
            .name = g_strdup (name),
            .in_folder = TRUE },
        1);
  return pictures != NULL;
}

static gboolean
take_line (JsonObject *line, gpointer data, GError **error)
{
  Changes *changes = data;
  const gchar *given = label_json_text (line, "name");
  const gchar *folder = label_json_text (line, "folder");
  g_autofree gchar *name = given ? srcirls_name_normalise (given, error) : NULL;
  LabelCorrection correction = { 0 };

  if (given && !name)
    return FALSE;
  if (folder)
    return name && take_group (changes, folder, name, error);
  /* Only a name of null says that it is nobody; a missing one is a mistake. */
  if (!label_correction_parse (line, &correction) ||
      !json_object_has_member (line, "name"))
    return FALSE;
  g_array_append_val (changes->corrections, correction);
  g_ptr_array_add (changes->names, g_steal_pointer (&name));
  return TRUE;
}

static gboolean
read_changes (gchar **paths, Changes *changes, GError **error)
{
  for (; *paths; paths++) {
    const gchar *path = g_str_equal (*paths, "-") ? "/dev/stdin" : *paths;
    g_autofree gchar *text = NULL;

    if (!g_file_get_contents (path, &text, NULL, error) ||
        !label_read_lines (path, text, take_line, changes, error))
      return FALSE;
  }
  srcirls_inputs_sort (changes->pictures);
  return TRUE;
}

static gboolean
has_pictures_of (const Changes *changes, const gchar *name)
{
  for (guint i = 0; i < changes->pictures->len; i++) {
    if (g_str_equal (
            g_array_index (changes->pictures, SrcirlsInput, i).name, name))
      return TRUE;
  }
  return FALSE;
}

/* Gives each correction its person's id. Until the groups @are_enrolled, their
 * names may lack one. */
static gboolean
find_people (const SrcirlsDraft *draft, Changes *changes, gboolean are_enrolled,
    GError **error)
{
  for (guint i = 0; i < changes->names->len; i++) {
    const gchar *name = changes->names->pdata[i];
    SrcirlsPersonId id = name
        ? srcirls_people_find (srcirls_draft_get_content (draft)->people, name)
        : 0;

    if (name && !id && (are_enrolled || !has_pictures_of (changes, name)))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "nobody in the gallery is called \"%s\"; enrol them before you give "
          "an appearance their name",
          name);
    g_array_index (changes->corrections, LabelCorrection, i).person = id;
  }
  return TRUE;
}

gboolean
label_apply (const LabelOptions *options, GError **error)
{
  g_auto (Changes) changes = { srcirls_inputs_new (),
    g_array_new (FALSE, FALSE, sizeof (LabelCorrection)),
    g_ptr_array_new_with_free_func (g_free) };
  SrcirlsEnrolOptions enrolling = { .device = options->settings->device };
  const gchar *path = options->gallery;

  if (!read_changes (options->inputs, &changes, error))
    return FALSE;

  g_autoptr (SrcirlsDraft) draft = changes.pictures->len > 0
      ? srcirls_draft_new (path, SRCIRLS_DRAFT_EXTEND, enrolling.device, error)
      : srcirls_draft_open (path, enrolling.device, error);
  if (!draft || !find_people (draft, &changes, FALSE, error))
    return FALSE;
  if (changes.pictures->len > 0 &&
      !srcirls_enrol_and_save (
          draft, path, changes.pictures, &enrolling, error))
    return FALSE;
  if (changes.corrections->len == 0)
    return TRUE;
  if (!find_people (draft, &changes, TRUE, error) ||
      !label_corrections_store (path, changes.corrections, error))
    return FALSE;
  srcirls_print ("Stored %u %s.\n",
      SRCIRLS_COUNT (changes.corrections->len, "correction", "corrections"));
  return TRUE;
}
