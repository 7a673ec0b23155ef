#include "label/analysis/listing.h"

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

SrcirlsListing *
srcirls_listing_new (const gchar *file, GstClockTime duration)
{
  SrcirlsListing *listing = g_new (SrcirlsListing, 1);

  listing->file = g_strdup (file);
  listing->duration = duration;
  listing->appearances = g_ptr_array_new_with_free_func (appearance_free);
  return listing;
}

void
srcirls_listing_free (SrcirlsListing *listing)
{
  g_ptr_array_unref (listing->appearances);
  g_free (listing->file);
  g_free (listing);
}

SrcirlsAppearance *
srcirls_listing_add (
    SrcirlsListing *listing, GstClockTime start, GstClockTime end)
{
  SrcirlsAppearance *appearance = g_new0 (SrcirlsAppearance, 1);

  appearance->start = start;
  appearance->end = end;
  appearance->likeness = g_new0 (SrcirlsLikeness, 1);
  appearance->spans = srcirls_spans_new ();
  appearance->parts = g_array_new (FALSE, FALSE, sizeof (SrcirlsTracePart));
  g_ptr_array_add (listing->appearances, appearance);
  return appearance;
}

const gchar *
srcirls_appearance_caption (const SrcirlsAppearance *appearance)
{
  if (appearance->name)
    return appearance->name;
  return appearance->status == SRCIRLS_STATUS_UNKNOWN ? "(unknown)"
                                                      : "(undecided)";
}
