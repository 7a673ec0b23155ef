#include "gallery-tools/common/edit.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/commands.h"

static const SrcirlsUsage usage = {
  "GALLERY [NAME INTO]",
  1,
  3,
  "Gives all faces of NAME to the person INTO; or, with --from, takes in the\n"
  "faces of other galleries, which stay as they are.",
  "Examples:\n"
  "  srcirls-gallery merge home.gallery Mum Ada\n"
  "  srcirls-gallery merge home.gallery --from office.gallery",
};

static gboolean
merge_people (SrcirlsDraft *draft, gchar **args, GError **error)
{
  if (srcirls_edit_merge (draft, args[1], args[2], error))
    return TRUE;
  g_prefix_error (error, "%s: ", args[0]);
  return FALSE;
}

static gboolean
merge_galleries (
    SrcirlsDraft *draft, gchar **others, GHashTable *changed, GError **error)
{
  const GArray *entries = srcirls_draft_get_content (draft)->entries;
  guint n_own = entries->len;

  for (; *others; others++) {
    if (!srcirls_draft_import (draft, *others, error))
      return FALSE;
  }
  for (guint i = n_own; i < entries->len; i++) {
    const gchar *name = g_array_index (entries, SrcirlsEntry, i).name;

    if (name)
      g_hash_table_add (changed, (gchar *) name);
  }
  srcirls_draft_remove_repeats (draft);
  return TRUE;
}

gint
srcirls_merge_main (gchar **argv)
{
  g_auto (GStrv) others = NULL;
  g_autofree gchar *device = NULL;
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &others,
        "A gallery to take in; may be repeated", "OTHER" },
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &device),
    SRCIRLS_JOBS_OPTION,
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (g_strv_length (args) != (others ? 1 : 3))
    return srcirls_cli_wrong_call (
        "give either two names, or another gallery with --from");

  g_autoptr (SrcirlsDraft) draft = srcirls_draft_open (args[0], device, &error);
  if (!draft ||
      !(others ? merge_galleries (draft, others, changed, &error)
               : merge_people (draft, args, &error)))
    return srcirls_cli_fail (error);
  if (!srcirls_edit_save (draft, changed, NULL, &error))
    return srcirls_cli_fail (error);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
