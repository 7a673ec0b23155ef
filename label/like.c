#include "label/like.h"

#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "enrolment/still.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/photo/photo.h"
#include "gallery/name.h"
#include "identity/comparison.h"

SRCIRLS_LOG_CATEGORY ("srcirlslabel", "How srcirls-label reads a video");

static const SrcirlsView *
find_subject (const GArray *sightings, const gchar *path, GError **error)
{
  const SrcirlsSighting *subject = srcirls_sightings_subject (sightings);

  if (sightings->len == 0)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: no face was found in it", path);
  else if (!subject)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: it shows %u people; crop it to the one to look for", path,
        sightings->len);
  else if (srcirls_view_grade (srcirls_sighting_best (subject)) <
      SRCIRLS_GRADE_FAIR)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: the face in it is too poor to tell from others", path);
  else
    return srcirls_sighting_best (subject);
  return NULL;
}

static gboolean
add_photo (LabelSearch *search, const LabelAnalyser *analyser,
    const gchar *path, GError **error)
{
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (path, error);
  g_autoptr (GArray) sightings = photo
      ? srcirls_still_sightings (analyser->detector, analyser->projection,
            (SrcirlsStillOptions){ 0 }, &photo->luma, error)
      : NULL;
  const SrcirlsView *view =
      sightings ? find_subject (sightings, path, error) : NULL;

  if (!view)
    return FALSE;

  SrcirlsLikeness likeness = srcirls_likeness_of (
      srcirls_projection_get_model (analyser->projection), view->feature);

  if (search->likeness.weight > 0 &&
      !srcirls_identity_may_be_same (&search->likeness, &likeness))
    srcirls_warn (
        "%s: it seems to show someone else than the photos before it; "
        "all should be of one person",
        path);
  srcirls_likeness_merge (&search->likeness, &likeness);
  return TRUE;
}

/* "Ada" for "photos/Ada.jpg". */
static gchar *
name_after (const gchar *path)
{
  g_autofree gchar *base = g_path_get_basename (path);
  gchar *dot = strrchr (base, '.');

  if (dot && dot > base)
    *dot = '\0';
  return srcirls_text_make_storable (base);
}

gboolean
label_search_open (
    LabelSearch *search, const LabelAnalyser *analyser, GError **error)
{
  const LabelOptions *options = analyser->options;

  if (!srcirls_projection_tells_strangers_apart (analyser->projection))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: its projection cannot tell strangers apart; for --like, give - "
        "in its place",
        options->gallery);
  search->name = name_after (options->photos[0]);
  search->stranger_rate = options->settings->stranger_rate;
  for (gchar **path = options->photos; *path; path++)
    if (!add_photo (search, analyser, *path, error))
      return FALSE;
  return TRUE;
}

void
label_search_clear (LabelSearch *search)
{
  g_clear_pointer (&search->name, g_free);
}

void
label_search_settle (const LabelSearch *search, SrcirlsListing *listing)
{
  guint count = g_atomic_int_get (&search->n_compared);
  gdouble least = srcirls_score (
      srcirls_identity_chance_to_hit (search->stranger_rate, count));

  for (guint i = listing->appearances->len; i-- > 0;) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    if (appearance->score < least)
      g_ptr_array_remove_index (listing->appearances, i);
  }
}

void
label_search_compare (LabelSearch *search, SrcirlsListing *listing)
{
  guint n_compared = 0;

  for (guint i = 0; i < listing->appearances->len; i++) {
    SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    gdouble chance =
        srcirls_likeness_chance (&search->likeness, appearance->likeness);

    GST_DEBUG ("%s at %" GST_TIME_FORMAT ": a stranger is as like %s with a "
               "chance of %.2g",
        listing->file, GST_TIME_ARGS (appearance->start), search->name, chance);
    n_compared += appearance->likeness->weight > 0;
    g_clear_pointer (&appearance->likeness, g_free);
    appearance->status = SRCIRLS_STATUS_KNOWN;
    appearance->name = search->name;
    appearance->score = srcirls_score (chance);
  }
  /* The count only grows, so what fails now would fail at the end. */
  g_atomic_int_add (&search->n_compared, n_compared);
  label_search_settle (search, listing);
}
