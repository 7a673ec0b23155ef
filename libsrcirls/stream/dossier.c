#include "stream/dossier.h"

#include "recognition/evidence.h"
#include "visitors/strangers.h"

/* A track whose best match is this common is probably nobody enrolled. */
#define HOPELESS_CHANCE 0.1

SrcirlsDossier *
srcirls_dossier_new (void)
{
  SrcirlsDossier *dossier = g_new0 (SrcirlsDossier, 1);

  dossier->verdict = srcirls_weigh_verdicts (NULL, 0, FALSE);
  return dossier;
}

void
srcirls_dossier_free (SrcirlsDossier *dossier)
{
  for (guint i = 0; i < dossier->count; i++)
    srcirls_view_unref (dossier->views[i]);
  g_free (dossier->snapshot);
  g_free (dossier);
}

static const SrcirlsVerdict *
latest (const SrcirlsDossier *dossier)
{
  return &dossier->verdicts[dossier->count - 1];
}

gboolean
srcirls_dossier_is_confirmed (const SrcirlsDossier *dossier)
{
  const SrcirlsVerdict *verdict = &dossier->verdict;

  return dossier->count > 0 && latest (dossier)->status == verdict->status &&
      (verdict->status != SRCIRLS_STATUS_KNOWN ||
          latest (dossier)->label == verdict->label);
}

static gboolean
supports (const SrcirlsVerdict *view, const SrcirlsVerdict *track)
{
  return view->label == track->label &&
      view->chance < SRCIRLS_SUGGESTIVE_CHANCE;
}

/* One clear view against a verdict is enough, or two plain ones against a name.
 */
static gboolean
is_contradicted (const SrcirlsDossier *dossier)
{
  guint n_against = 0;

  if (latest (dossier)->status != SRCIRLS_STATUS_UNDECIDED)
    return !srcirls_dossier_is_confirmed (dossier);
  for (guint i = dossier->count;
       i-- > 0 && !supports (&dossier->verdicts[i], &dossier->verdict);)
    n_against += dossier->verdicts[i].usable != FALSE;
  return dossier->verdict.status == SRCIRLS_STATUS_KNOWN && n_against >= 2;
}

/* After a doubt, a name must be earned again by a view of its own: what the
 * track took for the same person may be a look-alike. */
static gboolean
is_inherited (const SrcirlsDossier *dossier)
{
  for (guint i = dossier->count - dossier->n_since_doubt; i < dossier->count;
       i++)
    if (dossier->verdicts[i].status == SRCIRLS_STATUS_KNOWN &&
        dossier->verdicts[i].label == dossier->verdict.label)
      return FALSE;
  return dossier->verdict.status == SRCIRLS_STATUS_KNOWN;
}

SrcirlsPace
srcirls_dossier_pace (const SrcirlsDossier *dossier)
{
  if (dossier->count == 0)
    return SRCIRLS_PACE_USUAL;
  if (dossier->verdict.status == SRCIRLS_STATUS_KNOWN &&
      !srcirls_dossier_is_confirmed (dossier))
    return SRCIRLS_PACE_RECHECK;
  if (dossier->verdict.status != SRCIRLS_STATUS_UNDECIDED)
    return SRCIRLS_PACE_SETTLED;
  if (latest (dossier)->status != SRCIRLS_STATUS_UNDECIDED ||
      dossier->verdict.chance < SRCIRLS_SUGGESTIVE_CHANCE)
    return SRCIRLS_PACE_SOON;
  return dossier->verdict.chance > HOPELESS_CHANCE ? SRCIRLS_PACE_RELAXED
                                                   : SRCIRLS_PACE_USUAL;
}

static void
identify_stranger (SrcirlsDossier *dossier, SrcirlsRecogniser *recogniser)
{
  SrcirlsView *views[SRCIRLS_DOSSIER_VIEWS];
  guint count = 0;

  for (guint i = 0; i < dossier->count; i++)
    if (dossier->verdicts[i].status == SRCIRLS_STATUS_UNKNOWN)
      views[count++] = dossier->views[i];
  dossier->stranger = srcirls_strangers_identify (
      srcirls_recogniser_get_projection (recogniser), views, count,
      dossier->stranger);
}

static void
conclude (SrcirlsDossier *dossier, SrcirlsRecogniser *recogniser)
{
  dossier->verdict = srcirls_weigh_verdicts (
      dossier->verdicts, dossier->count, dossier->still);

  if (dossier->count > 0 &&
      (is_contradicted (dossier) || is_inherited (dossier)))
    dossier->verdict.status = SRCIRLS_STATUS_UNDECIDED;
  if (dossier->verdict.status == SRCIRLS_STATUS_UNKNOWN)
    identify_stranger (dossier, recogniser);
}

/* The oldest poor view gives way, or else the oldest. */
static void
make_room (SrcirlsDossier *dossier)
{
  guint leaving = 0;

  for (guint i = dossier->count; i-- > 0;)
    if (!dossier->verdicts[i].usable)
      leaving = i;
  srcirls_view_unref (dossier->views[leaving]);
  if (leaving + dossier->n_since_doubt >= dossier->count)
    dossier->n_since_doubt--;
  dossier->count--;
  for (guint i = leaving; i < dossier->count; i++) {
    dossier->views[i] = dossier->views[i + 1];
    dossier->verdicts[i] = dossier->verdicts[i + 1];
  }
}

gboolean
srcirls_dossier_add (SrcirlsDossier *dossier, SrcirlsRecogniser *recogniser,
    const SrcirlsTrack *track, gboolean still, GError **error)
{
  SrcirlsView *view = track->fresh;
  /* Without a model, the tracker cannot vouch for any view. */
  gboolean learned = srcirls_projection_uses_model (
      srcirls_recogniser_get_gallery (recogniser)->projection.name);

  while (dossier->count >= (still ? 1 : SRCIRLS_DOSSIER_VIEWS))
    make_room (dossier);
  if (!srcirls_recogniser_judge (
          recogniser, &view, 1, &dossier->verdicts[dossier->count], error))
    return FALSE;
  dossier->views[dossier->count++] = srcirls_view_ref (view);
  dossier->still = still;
  dossier->n_since_doubt = track->resumed || !learned
      ? 1
      : MIN (dossier->n_since_doubt + 1, dossier->count);
  conclude (dossier, recogniser);
  return TRUE;
}

gboolean
srcirls_dossier_rejudge (
    SrcirlsDossier *dossier, SrcirlsRecogniser *recogniser, GError **error)
{
  if (!srcirls_recogniser_judge (
          recogniser, dossier->views, dossier->count, dossier->verdicts, error))
    return FALSE;
  conclude (dossier, recogniser);
  return TRUE;
}
