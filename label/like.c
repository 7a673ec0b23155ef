#include "label/like.h"

#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "enrolment/still.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/photo/photo.h"
#include "gallery/name.h"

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
      SRCIRLS_GRADE_WEAK)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: the face in it is too poor to search for", path);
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
        "%s: it seems to show a different person from the photos before it; "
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
  search->sample = g_new (SrcirlsLikeness, SRCIRLS_MAX_OTHERS);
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
  g_clear_pointer (&search->sample, g_free);
}

/* Names and scores the appearances that are hits among @count, and drops the
 * rest. */
static void
keep_hits (const LabelSearch *search, SrcirlsListing *listing, guint count,
    SrcirlsOthers others)
{
  gdouble most = srcirls_identity_chance_to_hit (search->stranger_rate, count);

  for (guint i = listing->appearances->len; i-- > 0;) {
    SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    gdouble chance = srcirls_likeness_chance_among (
        &search->likeness, appearance->likeness, others);

    GST_DEBUG ("%s at %" GST_TIME_FORMAT ": a stranger is as like %s with a "
               "chance of %.2g, among %u others",
        listing->file, GST_TIME_ARGS (appearance->start), search->name, chance,
        others.count);
    appearance->status = SRCIRLS_STATUS_KNOWN;
    appearance->name = search->name;
    appearance->score = srcirls_score (chance);
    if (chance > most)
      g_ptr_array_remove_index (listing->appearances, i);
  }
}

/* A number that looks random, but depends on the appearance alone. */
static guint64
draw_lot (const SrcirlsAppearance *appearance)
{
  const guint64 golden_ratio = 0x9e3779b97f4a7c15;

  return (g_str_hash (appearance->file) * golden_ratio + appearance->start) *
      golden_ratio;
}

static void
count_appearance (LabelSearch *search, const SrcirlsAppearance *appearance)
{
  guint64 lot = draw_lot (appearance);
  guint slot = search->n_compared++;

  if (slot >= SRCIRLS_MAX_OTHERS) {
    slot = 0;
    for (guint i = 1; i < SRCIRLS_MAX_OTHERS; i++)
      if (search->lots[i] > search->lots[slot])
        slot = i;
    if (search->lots[slot] <= lot)
      return;
  }
  search->lots[slot] = lot;
  search->sample[slot] = *appearance->likeness;
}

void
label_search_compare (LabelSearch *search, SrcirlsListing *listing)
{
  g_mutex_lock (&search->lock);
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    if (appearance->likeness->weight > 0)
      count_appearance (search, appearance);
  }

  guint count = search->n_compared;

  g_mutex_unlock (&search->lock);
  /* The count only grows, and other people only raise a chance. So what fails
   * now would fail at the end. */
  keep_hits (search, listing, count, (SrcirlsOthers){ 0 });
}

void
label_search_settle (const LabelSearch *search, SrcirlsListing *listing)
{
  const SrcirlsLikeness *sample[SRCIRLS_MAX_OTHERS];
  SrcirlsOthers others = { sample,
    MIN (search->n_compared, SRCIRLS_MAX_OTHERS) };

  for (guint i = 0; i < others.count; i++)
    sample[i] = &search->sample[i];
  keep_hits (search, listing, search->n_compared, others);
}
