#include "gallery-tools/common/edit.h"

#include "base/error.h"
#include "enrolment/twins.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery/name.h"
#include "solver/kernels.h"

gchar *
srcirls_edit_find_person (
    const SrcirlsDraft *draft, const gchar *name, GError **error)
{
  const GArray *entries = srcirls_draft_get_content (draft)->entries;
  g_autofree gchar *stored = srcirls_name_normalise (name, error);

  if (!stored)
    return NULL;
  for (guint i = 0; i < entries->len; i++) {
    if (g_strcmp0 (g_array_index (entries, SrcirlsEntry, i).name, stored) == 0)
      return g_steal_pointer (&stored);
  }
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "nobody in the gallery is called \"%s\"", stored);
  return NULL;
}

/* The same, but the person may be absent. */
static gchar *
find_anyone (const SrcirlsDraft *draft, const gchar *name, GError **error)
{
  g_autofree gchar *stored = srcirls_name_normalise (name, NULL);

  return stored &&
          srcirls_people_find (
              srcirls_draft_get_content (draft)->people, stored)
      ? g_steal_pointer (&stored)
      : srcirls_edit_find_person (draft, name, error);
}

gboolean
srcirls_edit_rename (SrcirlsDraft *draft, const gchar *name,
    const gchar *new_name, GError **error)
{
  g_autofree gchar *from = srcirls_edit_find_person (draft, name, error);
  g_autofree gchar *to = from ? srcirls_name_normalise (new_name, error) : NULL;
  g_autofree gchar *taken = srcirls_edit_find_person (draft, new_name, NULL);

  if (!to)
    return FALSE;
  if (taken && !g_str_equal (taken, from))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "\"%s\" is in the gallery already; merge joins two people", taken);
  srcirls_draft_rename (draft, from, to);
  return TRUE;
}

gboolean
srcirls_edit_merge (
    SrcirlsDraft *draft, const gchar *name, const gchar *into, GError **error)
{
  g_autofree gchar *from = find_anyone (draft, name, error);
  g_autofree gchar *to =
      from ? srcirls_edit_find_person (draft, into, error) : NULL;

  if (!to)
    return FALSE;
  if (!g_str_equal (from, to))
    srcirls_draft_merge (draft, from, to);
  return TRUE;
}

typedef struct {
  const gchar *name; /* NULL for the strangers */
  const gchar *face; /* an id or a source; NULL for all */
} Target;

static gboolean
is_target (const SrcirlsEntry *entry, gpointer data)
{
  const Target *target = data;

  if (g_strcmp0 (entry->name, target->name) != 0)
    return FALSE;

  g_autofree gchar *id =
      g_strdup_printf (SRCIRLS_ID_FORMAT, entry->crop.checksum);
  return !target->face || g_str_equal (target->face, id) ||
      g_str_equal (target->face, entry->source);
}

gboolean
srcirls_edit_remove (
    SrcirlsDraft *draft, const gchar *name, const gchar *face, GError **error)
{
  g_autofree gchar *stored = name ? find_anyone (draft, name, error) : NULL;

  if (name && !stored)
    return FALSE;
  if (stored && !face) {
    srcirls_draft_remove_person (draft, stored);
    return TRUE;
  }
  if (srcirls_draft_remove (draft, is_target, &(Target){ stored, face }) > 0)
    return TRUE;
  if (!face)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the gallery holds no strangers");
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "\"%s\" is no face of %s; `info --faces` lists them", face,
      stored ? stored : "a stranger");
}

guint
srcirls_edit_remove_faces (SrcirlsDraft *draft, const gchar *name)
{
  return srcirls_draft_remove (draft, is_target, &(Target){ name, NULL });
}

/* Takes over @text. */
static void
warn (GPtrArray *warnings, gchar *text)
{
  if (warnings) {
    g_ptr_array_add (warnings, text);
    return;
  }
  srcirls_warn ("%s", text);
  g_free (text);
}

static gboolean
project_face (gpointer draft, guint index, GError **error)
{
  srcirls_progress_advance (1);
  return srcirls_draft_project (draft, index, error);
}

static void
warn_of_silent_faces (const SrcirlsContent *content, GPtrArray *warnings)
{
  for (guint i = 0; i < content->entries->len; i++) {
    const SrcirlsEntry *entry =
        &g_array_index (content->entries, SrcirlsEntry, i);

    if (entry->name &&
        srcirls_dot (entry->feature, entry->feature, content->projection.dim) ==
            0)
      warn (warnings,
          g_strdup_printf ("face " SRCIRLS_ID_FORMAT
                           " of \"%s\" is too poor for the "
                           "%s projection, and will match nobody",
              entry->crop.checksum, entry->name, content->projection.name));
  }
}

static gboolean
project_all (SrcirlsDraft *draft, GPtrArray *warnings, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  gboolean only_copies = TRUE;

  for (guint i = 0; i < content->entries->len; i++)
    only_copies &=
        g_array_index (content->entries, SrcirlsEntry, i).feature != NULL;
  srcirls_progress_begin ("Projecting", content->entries->len);
  gboolean projected = srcirls_draft_fit (draft, error) &&
      srcirls_parallel_for (
          content->entries->len, project_face, NULL, draft, error);
  srcirls_progress_end ();
  if (projected && !only_copies)
    warn_of_silent_faces (content, warnings);
  return projected;
}

static void
warn_of_twins (
    const SrcirlsContent *content, GHashTable *changed, GPtrArray *warnings)
{
  g_autoptr (GArray) twins = srcirls_find_twins (content, changed);

  for (guint i = 0; i < twins->len; i++) {
    const SrcirlsTwins *pair = &g_array_index (twins, SrcirlsTwins, i);

    warn (warnings,
        g_strdup_printf (
            "\"%s\" and \"%s\" look like the same person; if they are, "
            "merge them, or it may be that neither gets a name",
            pair->name, pair->other));
  }
}

gboolean
srcirls_edit_save (SrcirlsDraft *draft, GHashTable *changed,
    GPtrArray *warnings, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  g_autofree gchar *shortfall = NULL;

  if (srcirls_draft_needs_projecting (draft) &&
      !project_all (draft, warnings, error))
    return FALSE;
  if (!srcirls_draft_commit (draft, &shortfall, error))
    return FALSE;
  if (shortfall)
    warn (warnings, g_steal_pointer (&shortfall));
  if (changed)
    warn_of_twins (content, changed, warnings);
  return TRUE;
}

void
srcirls_edit_print_totals (const SrcirlsDraft *draft, const gchar *path)
{
  const GArray *entries = srcirls_draft_get_content (draft)->entries;
  g_autofree gchar *shown = srcirls_printable (path);
  const gchar *previous = NULL;
  guint n_people = 0;

  for (guint i = 0; i < entries->len; i++) {
    const gchar *name = g_array_index (entries, SrcirlsEntry, i).name;

    n_people += name && g_strcmp0 (name, previous) != 0;
    previous = name;
  }
  srcirls_print ("%s: %u %s, %u %s\n", shown,
      SRCIRLS_COUNT (n_people, "person", "people"),
      SRCIRLS_COUNT (entries->len, "face", "faces"));
}
