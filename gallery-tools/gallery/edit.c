#include "gallery-tools/gallery/edit.h"

#include "base/error.h"
#include "enrolment/likeness.h"
#include "enrolment/twins.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery/name.h"

gchar *
srcirls_edit_find_person (const SrcirlsDraft *draft, const gchar *path,
    const gchar *name, GError **error)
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
      "%s: nobody in it is called \"%s\"", path, stored);
  return NULL;
}

static gboolean
project_face (gpointer draft, guint index, GError **error)
{
  srcirls_progress_advance (1);
  return srcirls_draft_project (draft, index, error);
}

static void
warn_of_silent_faces (const SrcirlsContent *content)
{
  for (guint i = 0; i < content->entries->len; i++) {
    const SrcirlsEntry *entry =
        &g_array_index (content->entries, SrcirlsEntry, i);

    if (entry->name &&
        srcirls_dot (entry->feature, entry->feature, content->projection.dim) ==
            0)
      srcirls_warn ("face " SRCIRLS_ID_FORMAT " of \"%s\" is too poor for the "
                    "%s projection, and will match nobody",
          entry->crop.checksum, entry->name, content->projection.name);
  }
}

static gboolean
project_all (SrcirlsDraft *draft, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);

  srcirls_progress_begin ("Projecting", content->entries->len);
  gboolean projected = srcirls_draft_fit (draft, error) &&
      srcirls_parallel_for (
          content->entries->len, project_face, NULL, draft, error);
  srcirls_progress_end ();
  if (projected)
    warn_of_silent_faces (content);
  return projected;
}

static void
warn_of_twins (const SrcirlsContent *content, GHashTable *changed)
{
  g_autoptr (GArray) twins = srcirls_find_twins (content, changed);

  for (guint i = 0; i < twins->len; i++) {
    const SrcirlsTwins *pair = &g_array_index (twins, SrcirlsTwins, i);

    srcirls_warn ("\"%s\" and \"%s\" look like the same person; if they are, "
                  "join them with `merge`, or neither may be named",
        pair->name, pair->other);
  }
}

gboolean
srcirls_edit_save (SrcirlsDraft *draft, GHashTable *changed, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  g_autofree gchar *shortfall = NULL;

  if (srcirls_draft_needs_projecting (draft) && !project_all (draft, error))
    return FALSE;
  if (!srcirls_draft_commit (draft, &shortfall, error))
    return FALSE;
  if (shortfall)
    srcirls_warn ("%s", shortfall);
  if (changed && srcirls_projection_uses_model (content->projection.name))
    warn_of_twins (content, changed);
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
