#include "identity/appearance.h"

#include "identity/cut-offs.h"
#include "match/decision.h"

static void
appearance_free (gpointer data)
{
  SrcirlsAppearance *appearance = data;

  g_array_unref (appearance->spans);
  g_bytes_unref (appearance->portrait);
  g_array_unref (appearance->parts);
  g_free (appearance->likeness);
  g_free (appearance);
}

GPtrArray *
srcirls_appearances_new (void)
{
  return g_ptr_array_new_with_free_func (appearance_free);
}

SrcirlsAppearance *
srcirls_appearances_add (
    GPtrArray *appearances, GstClockTime start, GstClockTime end)
{
  SrcirlsAppearance *appearance = g_new0 (SrcirlsAppearance, 1);

  appearance->start = start;
  appearance->end = end;
  appearance->likeness = g_new0 (SrcirlsLikeness, 1);
  appearance->spans = srcirls_spans_new ();
  appearance->parts = g_array_new (FALSE, FALSE, sizeof (SrcirlsTracePart));
  g_ptr_array_add (appearances, appearance);
  return appearance;
}

gboolean
srcirls_appearance_has_hint (const SrcirlsAppearance *appearance)
{
  return appearance->status == SRCIRLS_STATUS_UNDECIDED &&
      appearance->score > srcirls_score (SRCIRLS_HINT_CHANCE);
}

const gchar *
srcirls_appearance_caption (const SrcirlsAppearance *appearance)
{
  if (appearance->name)
    return appearance->name;
  return appearance->status == SRCIRLS_STATUS_UNKNOWN ? "(unknown)"
                                                      : "(undecided)";
}
