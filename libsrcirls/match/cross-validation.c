#include "match/cross-validation.h"

/* More folds are truer to the whole gallery, but each projects every face. */
#define LEAST_FOLDS 4
#define MOST_FOLDS 10
#define FACES_OVER_FOLDS 3000

/* Of the sample that stands for a large gallery. */
#define MOST_FACES 2000
#define MOST_FACES_EACH 100

typedef struct {
  GPtrArray *crops;
  GArray *labels;
} Sample;

static Sample
sample_new (void)
{
  return (Sample){ g_ptr_array_new (),
    g_array_new (FALSE, FALSE, sizeof (guint32)) };
}

static void
sample_clear (Sample *sample)
{
  g_ptr_array_unref (sample->crops);
  g_array_unref (sample->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static void
sample_add (Sample *sample, const guint8 *crop, guint32 label)
{
  g_ptr_array_add (sample->crops, (gpointer) crop);
  g_array_append_val (sample->labels, label);
}

static SrcirlsCropSet
sample_view (const Sample *sample)
{
  return (SrcirlsCropSet){ sample->crops->len,
    (const guint8 *const *) sample->crops->pdata,
    (const guint32 *) (gpointer) sample->labels->data };
}

/* Takes evenly spaced people, numbers them from 0, and returns their count. */
static guint
choose_people (
    const SrcirlsCropSet *faces, const GPtrArray *people, Sample *sample)
{
  guint n_faces = 0;

  for (guint i = 0; i < people->len; i++)
    n_faces += MIN (((GArray *) people->pdata[i])->len, MOST_FACES_EACH);

  guint n_chosen = n_faces <= MOST_FACES
      ? people->len
      : (guint64) people->len * MOST_FACES / n_faces;
  for (guint64 person = 0; person < n_chosen; person++) {
    const GArray *own = people->pdata[person * people->len / n_chosen];
    guint n_taken = MIN (own->len, MOST_FACES_EACH);

    for (gsize k = 0; k < n_taken; k++)
      sample_add (sample,
          faces->crops[g_array_index (own, guint, k * own->len / n_taken)],
          person);
  }
  return n_chosen;
}

static gfloat *
project_all (
    SrcirlsProjection *projection, const SrcirlsCropSet *faces, GError **error)
{
  gsize dim = srcirls_projection_get_params (projection)->dim;
  g_autofree gfloat *features = g_new (gfloat, faces->count * dim);

  for (gsize i = 0; i < faces->count; i++) {
    SrcirlsQuality quality;

    if (!srcirls_projection_apply (
            projection, faces->crops[i], features + i * dim, &quality, error))
      return NULL;
  }
  return g_steal_pointer (&features);
}

/* The projection is fitted anew. One that had seen the strangers would have
 * learned to tell them apart, and flatter the gallery. */
static gboolean
match_fold (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *enrolled, const SrcirlsCropSet *strangers,
    GArray *matches, GError **error)
{
  SrcirlsSolverParams solver = {
    .lambda = srcirls_projection_lambda (params->name),
  };
  g_autoptr (SrcirlsProjection) projection =
      srcirls_projection_fit (params, enrolled, NULL, error);
  if (!projection)
    return FALSE;

  g_autofree gfloat *features = project_all (projection, enrolled, error);
  g_autofree gfloat *probes =
      features ? project_all (projection, strangers, error) : NULL;
  if (!probes)
    return FALSE;

  g_autoptr (SrcirlsMatcher) matcher =
      srcirls_matcher_new (features, enrolled->labels, enrolled->count,
          srcirls_projection_get_params (projection)->dim, &solver, error);
  guint first = matches->len;

  g_array_set_size (matches, first + strangers->count);
  return matcher &&
      srcirls_matcher_match (matcher, probes, strangers->count,
          &g_array_index (matches, SrcirlsMatch, first), error);
}

gboolean
srcirls_cross_validate (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, const GPtrArray *people,
    SrcirlsHeldOutMatches *held_out, GError **error)
{
  g_auto (Sample) sample = sample_new ();
  guint n_people = choose_people (faces, people, &sample);
  SrcirlsCropSet chosen = sample_view (&sample);
  guint affordable = FACES_OVER_FOLDS / chosen.count;
  guint n_folds = MIN (CLAMP (affordable, LEAST_FOLDS, MOST_FOLDS), n_people);

  *held_out = (SrcirlsHeldOutMatches){
    .n_people = n_people,
    .growth = (gdouble) people->len / n_people * n_folds / (n_folds - 1),
    .matches = g_array_new (FALSE, FALSE, sizeof (SrcirlsMatch)),
    .labels = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  for (guint fold = 0; fold < n_folds; fold++) {
    g_auto (Sample) stay = sample_new ();
    g_auto (Sample) leave = sample_new ();

    for (guint i = 0; i < chosen.count; i++)
      sample_add (chosen.labels[i] % n_folds == fold ? &leave : &stay,
          chosen.crops[i], chosen.labels[i]);

    SrcirlsCropSet enrolled = sample_view (&stay);
    SrcirlsCropSet strangers = sample_view (&leave);
    if (!match_fold (params, &enrolled, &strangers, held_out->matches, error))
      return FALSE;
    g_array_append_vals (held_out->labels, strangers.labels, strangers.count);
  }

  return TRUE;
}

void
srcirls_held_out_matches_clear (SrcirlsHeldOutMatches *held_out)
{
  g_clear_pointer (&held_out->matches, g_array_unref);
  g_clear_pointer (&held_out->labels, g_array_unref);
}
