#include "label/analysis/listing.h"

#include "identity/replay.h"

SrcirlsListing *
srcirls_listing_new (const gchar *file, GstClockTime duration)
{
  SrcirlsListing *listing = g_new0 (SrcirlsListing, 1);

  listing->file = g_strdup (file);
  listing->duration = duration;
  listing->appearances = srcirls_appearances_new ();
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
  SrcirlsAppearance *appearance =
      srcirls_appearances_add (listing->appearances, start, end);

  appearance->file = listing->file;
  return appearance;
}

SrcirlsListing *
srcirls_listing_of_record (SrcirlsRecogniser *recogniser, const gchar *file,
    const SrcirlsRecord *record, GError **error)
{
  GPtrArray *found = srcirls_replay_traces (
      recogniser, record->traces, record->duration, error);

  if (!found)
    return NULL;

  SrcirlsListing *listing = srcirls_listing_new (file, record->duration);

  for (guint i = 0; i < found->len; i++)
    ((SrcirlsAppearance *) found->pdata[i])->file = listing->file;
  g_ptr_array_extend_and_steal (listing->appearances, found);
  return listing;
}
