/* The figures of an evaluation. Each picture counts by its dominant face. */
#pragma once

#include "gallery-tools/gallery/judge.h"

typedef struct {
  const gchar *truth, *best;
  guint count;
} SrcirlsConfusion;

typedef struct {
  guint n_probes;
  guint n_right; /* the nearest person is the right one, named or not */
  guint n_named_rightly, n_named_wrongly;
  guint n_strangers, n_strangers_named;
  guint n_faceless, n_failed; /* among both; such a probe counts as wrong */

  guint n_faces;
  gdouble classifying_seconds;

  /* The scores of the faces that some stranger rate would name. */
  GArray *right_scores, *stranger_scores;

  /*< private >*/
  GHashTable *confusions;
} SrcirlsTally;

void srcirls_tally_init (SrcirlsTally *tally);
void srcirls_tally_clear (SrcirlsTally *tally);

/* @truth is an enrolled name that outlives the tally, or NULL for a stranger.
 */
void srcirls_tally_count (SrcirlsTally *tally,
    const SrcirlsRecogniser *recogniser, const SrcirlsJudged *judged,
    const gchar *truth);

/* Up to @count borrowed SrcirlsConfusion, the commonest first. */
GPtrArray *srcirls_tally_confusions (const SrcirlsTally *tally, guint count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SrcirlsTally, srcirls_tally_clear)
