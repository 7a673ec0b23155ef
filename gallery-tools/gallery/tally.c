#include "gallery-tools/gallery/tally.h"

#include <string.h>

void
srcirls_tally_init (SrcirlsTally *tally)
{
  *tally = (SrcirlsTally){
    .right_scores = g_array_new (FALSE, FALSE, sizeof (gdouble)),
    .stranger_scores = g_array_new (FALSE, FALSE, sizeof (gdouble)),
    .confusions =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
}

void
srcirls_tally_clear (SrcirlsTally *tally)
{
  g_clear_pointer (&tally->right_scores, g_array_unref);
  g_clear_pointer (&tally->stranger_scores, g_array_unref);
  g_clear_pointer (&tally->confusions, g_hash_table_unref);
}

static void
count_confusion (SrcirlsTally *tally, const gchar *truth, const gchar *best)
{
  g_autofree gchar *key = g_strjoin ("\n", truth, best, NULL);
  SrcirlsConfusion *confusion = g_hash_table_lookup (tally->confusions, key);

  if (!confusion) {
    confusion = g_new (SrcirlsConfusion, 1);
    *confusion = (SrcirlsConfusion){ truth, best, 0 };
    g_hash_table_insert (tally->confusions, g_steal_pointer (&key), confusion);
  }
  confusion->count++;
}

void
srcirls_tally_count (SrcirlsTally *tally, const SrcirlsRecogniser *recogniser,
    const SrcirlsJudged *judged, const gchar *truth)
{
  tally->n_probes += truth != NULL;
  tally->n_strangers += truth == NULL;
  tally->n_failed += judged->error != NULL;
  tally->n_faceless += !judged->error && judged->n_faces == 0;
  tally->n_faces += judged->n_faces;
  tally->classifying_seconds += judged->seconds;
  if (judged->n_faces == 0)
    return;

  const SrcirlsVerdict *verdict = &judged->verdicts[judged->dominant];
  const gchar *best = srcirls_recogniser_get_name (recogniser, verdict->label);
  gboolean named = verdict->status == SRCIRLS_STATUS_KNOWN;
  gboolean nameable = best &&
      srcirls_view_grade (judged->views[judged->dominant]) >=
          SRCIRLS_GRADE_WEAK;

  if (!truth) {
    tally->n_strangers_named += named;
    if (nameable)
      g_array_append_val (tally->stranger_scores, verdict->score);
  } else if (g_strcmp0 (best, truth) == 0) {
    tally->n_right++;
    tally->n_named_rightly += named;
    if (nameable)
      g_array_append_val (tally->right_scores, verdict->score);
  } else if (best) {
    tally->n_named_wrongly += named;
    count_confusion (tally, truth, best);
  }
}

static gint
compare_confusions (gconstpointer a, gconstpointer b)
{
  const SrcirlsConfusion *first = *(SrcirlsConfusion *const *) a;
  const SrcirlsConfusion *second = *(SrcirlsConfusion *const *) b;
  gint by_truth = strcmp (first->truth, second->truth);

  if (first->count != second->count)
    return first->count > second->count ? -1 : 1;
  return by_truth != 0 ? by_truth : strcmp (first->best, second->best);
}

GPtrArray *
srcirls_tally_confusions (const SrcirlsTally *tally, guint count)
{
  GPtrArray *confusions = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer confusion;

  g_hash_table_iter_init (&iter, tally->confusions);
  while (g_hash_table_iter_next (&iter, NULL, &confusion))
    g_ptr_array_add (confusions, confusion);
  g_ptr_array_sort (confusions, compare_confusions);
  g_ptr_array_set_size (confusions, (gint) MIN (confusions->len, count));
  return confusions;
}
