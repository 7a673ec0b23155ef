/* docs/decision.md explains the constants, and where they were fitted. */
#include "recognition/decision.h"

#include <math.h>

/* One stranger in a thousand has this much of their feature explained by one of
 * a hundred people with one photo each. */
#define USUAL_BAR 0.49
#define USUAL_PEOPLE 100.0

/* What the bar rises by when the people, or one person's photos, grow e-fold.
 */
#define BAR_PER_PEOPLE 0.010
#define BAR_PER_PHOTOS 0.020

/* The rise for each unit of strength over the usual, within bounds, and for
 * each under 1: typical faces and weak ones both resemble more people. */
#define BAR_PER_STRENGTH 0.1
#define USUAL_STRENGTH 1.25
#define BAR_PER_WEAKNESS 0.5

/* This much more explained is ten times rarer in strangers. */
#define DECADE 0.07

/* `unknown` needs a match that this many strangers reach, and a clear view. */
#define UNKNOWN_CHANCE 0.03

/* A rival that explains this share of what the best does fits too. */
#define RIVAL_SHARE 0.9

/* So does one with this share of the best's similarity, within these bounds. */
#define RIVAL_SIMILARITY_SHARE 0.8
#define LEAST_RIVAL_SIMILARITY 0.5
#define SURE_RIVAL_SIMILARITY 0.62

/* The length of the part of a unit feature that a person's faces explain. */
static gdouble
explained (const SrcirlsCandidate *candidate)
{
  return sqrt (
      fmax (1 - (gdouble) candidate->residual * candidate->residual, 0));
}

gdouble
srcirls_learned_chance (const SrcirlsCandidate *candidate,
    const SrcirlsView *view, guint n_own_faces, guint n_people)
{
  gdouble bar = USUAL_BAR + BAR_PER_PEOPLE * log (n_people / USUAL_PEOPLE) +
      BAR_PER_PHOTOS * log (n_own_faces) +
      BAR_PER_STRENGTH * CLAMP (view->strength - USUAL_STRENGTH, -0.15, 0.25) +
      BAR_PER_WEAKNESS * fmax (1 - view->strength, 0);

  return fmin (0.001 * pow (10, (bar - explained (candidate)) / DECADE), 1);
}

gdouble
srcirls_score (gdouble chance)
{
  return 1 / (1 + sqrt (chance / SRCIRLS_DEFAULT_STRANGER_RATE));
}

/* Sparse coding gives most of the credit to one of two people who look alike,
 * so for embeddings the plain similarities are compared too. */
static gboolean
rival_fits (const SrcirlsMatch *match, gboolean learned)
{
  return explained (&match->rival) >= RIVAL_SHARE * explained (&match->best) ||
      (learned &&
          match->rival.similarity >=
              CLAMP (RIVAL_SIMILARITY_SHARE * match->best.similarity,
                  LEAST_RIVAL_SIMILARITY, SURE_RIVAL_SIMILARITY));
}

SrcirlsVerdict
srcirls_decide (const SrcirlsMatch *match, const SrcirlsView *view,
    gboolean learned, gdouble chance, gdouble stranger_rate)
{
  SrcirlsVerdict verdict = {
    .label = match->best.label,
    .score = srcirls_score (chance),
    .chance = chance,
    .usable = srcirls_view_is_usable (view),
    .match = *match,
  };

  if (verdict.usable && chance <= stranger_rate && !rival_fits (match, learned))
    verdict.status = SRCIRLS_STATUS_KNOWN;
  else if (chance > fmax (UNKNOWN_CHANCE, stranger_rate) &&
      srcirls_view_is_clear (view))
    verdict.status = SRCIRLS_STATUS_UNKNOWN;
  else if (chance <= stranger_rate && rival_fits (match, learned))
    verdict.reason = SRCIRLS_REASON_AMBIGUOUS;
  else if (srcirls_view_flaw (view))
    verdict.reason = srcirls_view_flaw (view);
  else
    verdict.reason = chance > UNKNOWN_CHANCE ? SRCIRLS_REASON_UNCLEAR
                                             : SRCIRLS_REASON_WEAK_MATCH;
  return verdict;
}
