#include "base/error.h"
#include "base/limits.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/enrolling.h"
#include "gallery-tools/common/inputs.h"
#include "gallery-tools/common/tagged.h"
#include "gallery-tools/common/walk.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/projection-options.h"
#include "gallery-tools/photo/photo.h"

static const SrcirlsUsage usage = {
  "GALLERY DIR",
  2,
  2,
  "Makes a gallery from photos and clips. DIR holds a folder for each person,\n"
  "loose files such as Ada.jpg and Ada_2.jpg, or photos whose faces are "
  "tagged\n"
  "with names in XMP.",
  "Examples:\n"
  "  srcirls-gallery build home.gallery photos/\n"
  "  srcirls-gallery build yale.gallery CroppedYale/ --cropped\n"
  "  srcirls-gallery build yale.gallery CroppedYale/ --cropped --force \\\n"
  "      --projection random --dim 504",
};

/* Counts the sizes of pictures, each as width << 16 | height. */
typedef struct {
  const GArray *inputs;
  guint *sizes;
  GHashTable *counts;
  guint commonest, most;
} Census;

G_STATIC_ASSERT (SRCIRLS_MAX_PICTURE_SIDE <= G_MAXUINT16);

static gboolean
measure (gpointer data, guint index, GError **error)
{
  Census *census = data;
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (
      g_array_index (census->inputs, SrcirlsInput, index).path, NULL);

  if (photo)
    census->sizes[index] = (guint) photo->luma.width << 16 | photo->luma.height;
  return TRUE;
}

static gboolean
count_size (gpointer data, guint index, GError **error)
{
  Census *census = data;
  gpointer size = GUINT_TO_POINTER (census->sizes[index]);
  guint count =
      GPOINTER_TO_UINT (g_hash_table_lookup (census->counts, size)) + 1;

  g_hash_table_insert (census->counts, size, GUINT_TO_POINTER (count));
  if (size && count > census->most) {
    census->most = count;
    census->commonest = census->sizes[index];
  }
  return TRUE;
}

/* The commonest size, divided by the least whole factor that makes it no
 * larger than an aligned crop. */
static void
choose_crop_size (const GArray *inputs, SrcirlsProjectionParams *params)
{
  g_autofree guint *sizes = g_new0 (guint, inputs->len);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  Census census = { inputs, sizes, counts, 0, 0 };

  srcirls_parallel_for (inputs->len, measure, count_size, &census, NULL);
  if (census.most == 0)
    return;

  gint width = (gint) (census.commonest >> 16);
  gint height = (gint) (census.commonest & G_MAXUINT16);
  gint factor = (MAX (width, height) - 1) / SRCIRLS_ALIGNED_SIDE + 1;
  params->crop_width = MAX (width / factor, 1);
  params->crop_height = MAX (height / factor, 1);
}

static gboolean
configure (SrcirlsDraft *draft, const GArray *inputs, gboolean cropped,
    const SrcirlsProjectionOptions *options, GError **error)
{
  SrcirlsProjectionParams params =
      srcirls_draft_get_content (draft)->projection;

  /* Only a model has use for the wide crop's margin. */
  if (cropped || (options->name && !g_str_equal (options->name, params.name)))
    params.crop_width = params.crop_height = SRCIRLS_ALIGNED_SIDE;
  if (cropped) {
    params.name = "gradient";
    choose_crop_size (inputs, &params);
  }
  srcirls_projection_options_apply (options, &params);
  return srcirls_draft_configure (draft, cropped, &params, error);
}

/* Names the people of @before who have no face in @draft, and counts the
 * strangers' faces, which a folder of photos cannot bring back. */
static void
warn_of_dropped (const SrcirlsDraft *draft, const SrcirlsGallery *before)
{
  g_autoptr (GPtrArray) absent =
      srcirls_content_list_absent (srcirls_draft_get_content (draft));
  g_autoptr (GHashTable) enrolled = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < before->n_people; i++)
    g_hash_table_add (enrolled, (gchar *) before->names[i]);
  for (guint i = 0; i < absent->len; i++) {
    if (g_hash_table_contains (enrolled, absent->pdata[i]))
      srcirls_warn ("dropped \"%s\", who is no longer enrolled; their name "
                    "and visits stay until you `remove` them",
          (const gchar *) absent->pdata[i]);
  }

  guint n_strangers = 0;
  for (guint i = 0; i < before->n_faces; i++)
    n_strangers += before->labels[i] == SRCIRLS_LABEL_STRANGER;
  if (n_strangers > 0)
    srcirls_warn ("dropped %u %s marked as a stranger's",
        SRCIRLS_COUNT (n_strangers, "face that was", "faces that were"));
}

gint
srcirls_build_main (gchar **argv)
{
  SrcirlsProjectionOptions projection = { 0 };
  g_auto (SrcirlsEnrolOptions) options = { 0 };
  gboolean cropped = FALSE, force = FALSE;
  const GOptionEntry entries[] = {
    { "cropped", 0, 0, G_OPTION_ARG_NONE, &cropped,
        "Every picture is a face crop already; the default projection is then "
        "gradient, not learned",
        NULL },
    { "force", 'f', 0, G_OPTION_ARG_NONE, &force,
        "Replace GALLERY if it exists; the names that stay keep their ids",
        NULL },
    SRCIRLS_ENROL_OPTIONS (options),
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (
      &usage, entries, srcirls_projection_option_group (&projection), argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (GArray) inputs = srcirls_inputs_of_people (args[1], &error);
  /* A gallery may lie among its photos, where it is passed over. */
  if (!inputs ||
      (srcirls_is_named_as_media (args[0]) &&
          !srcirls_inputs_check_distinct (inputs, args[0], &error)))
    return srcirls_cli_fail (error);

  g_autoptr (SrcirlsDraft) draft = srcirls_draft_new (args[0],
      force ? SRCIRLS_DRAFT_REPLACE : SRCIRLS_DRAFT_REFUSE, options.device,
      &error);
  g_autoptr (SrcirlsGallery) before = draft
      ? srcirls_gallery_open (args[0], SRCIRLS_GALLERY_HEADER, NULL)
      : NULL;

  if (!draft || !configure (draft, inputs, cropped, &projection, &error))
    return srcirls_cli_fail (error);

  g_autoptr (GArray) faces =
      cropped ? g_array_ref (inputs) : srcirls_tagged_people (inputs, args[1]);
  if (faces->len == 0 && inputs->len > 0) {
    g_set_error (&error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "%s: nothing was written, as no picture could be used", args[0]);
    return srcirls_cli_fail (error);
  }
  if (!srcirls_enrol_and_save (draft, args[0], faces, &options, &error))
    return srcirls_cli_fail (error);
  if (before)
    warn_of_dropped (draft, before);
  return SRCIRLS_EXIT_DONE;
}
