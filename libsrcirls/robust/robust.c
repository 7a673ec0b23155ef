#include "robust/robust.h"

#include <math.h>
#include <stdlib.h>

#include "base/pool.h"
#include "projection/people.h"
#include "robust/mixture.h"

#define GENERIC_ROUNDS 60
#define PERSON_ROUNDS 10
#define COHORT 12
#define CONVINCING 0.001

struct _SrcirlsRobust {
  const SrcirlsGallery *gallery;
  SrcirlsTiling tiling;
  GPtrArray *people;
  GPtrArray *subspaces;
  gint8 *anyone;
  SrcirlsPool mixtures;
};

typedef struct {
  guint person;
  gfloat evidence;
} Standing;

SrcirlsRobust *
srcirls_robust_new (const SrcirlsGallery *gallery, GError **error)
{
  SrcirlsRobust *self = g_new0 (SrcirlsRobust, 1);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint));

  self->gallery = gallery;
  self->people = srcirls_faces_by_person (gallery->labels, gallery->n_faces);
  self->subspaces = g_ptr_array_new_with_free_func (g_free);
  srcirls_tiling_init (&self->tiling, gallery->projection.crop_width,
      gallery->projection.crop_height);
  srcirls_pool_init (&self->mixtures, (GDestroyNotify) srcirls_mixture_free);
  if (self->tiling.n_tiles == 0 || self->people->len < 3)
    return self;

  for (guint i = 0; i < self->people->len; i++) {
    const GArray *faces = self->people->pdata[i];

    g_ptr_array_add (self->subspaces,
        srcirls_subspace_new (&self->tiling, gallery->crops, faces));
    g_array_append_vals (all, faces->data, faces->len);
  }
  self->anyone = srcirls_subspace_new (&self->tiling, gallery->crops, all);
  return self;
}

void
srcirls_robust_free (SrcirlsRobust *robust)
{
  srcirls_pool_clear (&robust->mixtures);
  srcirls_tiling_clear (&robust->tiling);
  g_ptr_array_unref (robust->people);
  g_ptr_array_unref (robust->subspaces);
  g_free (robust->anyone);
  g_free (robust);
}

static int
by_falling_evidence (const void *a, const void *b)
{
  const Standing *left = a, *right = b;

  return (left->evidence < right->evidence) -
      (left->evidence > right->evidence);
}

/* The chance of such a lead, were all drawn from one exponential tail. */
static gdouble
chance_of_lead (const Standing *standings, guint count)
{
  gdouble lead = standings[0].evidence - standings[1].evidence, rest = 1;

  for (guint i = 1; i + 1 < count; i++)
    rest += (i + 1.0) * (standings[i].evidence - standings[i + 1].evidence);
  return pow (1 + lead / rest, 2.0 - count);
}

static guint32
label_of (const SrcirlsRobust *self, guint person)
{
  const GArray *faces = self->people->pdata[person];

  return self->gallery->labels[g_array_index (faces, guint, 0)];
}

void
srcirls_robust_revise (SrcirlsRobust *robust, const SrcirlsView *view,
    SrcirlsMatch *match, gdouble *chance)
{
  guint n_people = robust->subspaces->len;

  if (n_people == 0)
    return;

  g_autofree Standing *standings = g_new (Standing, n_people);
  SrcirlsMixture *mixture = srcirls_pool_take (&robust->mixtures);
  SrcirlsMixtureFit fit;

  if (!mixture)
    mixture = srcirls_mixture_new (&robust->tiling);
  srcirls_mixture_set_picture (mixture, view->crop->pixels);
  srcirls_mixture_fit (mixture, robust->anyone, GENERIC_ROUNDS, &fit);
  srcirls_mixture_lead (mixture, robust->anyone, &fit);
  for (guint i = 0; i < n_people; i++) {
    srcirls_mixture_follow (
        mixture, robust->subspaces->pdata[i], PERSON_ROUNDS, &fit);
    standings[i] = (Standing){ i, fit.evidence };
  }
  srcirls_pool_give (&robust->mixtures, mixture);
  qsort (standings, n_people, sizeof *standings, by_falling_evidence);

  gdouble lead_chance = chance_of_lead (standings, MIN (n_people, COHORT));
  if (lead_chance > MIN (CONVINCING, *chance))
    return;
  match->best =
      (SrcirlsCandidate){ label_of (robust, standings[0].person), 0, 1 };
  match->rival =
      (SrcirlsCandidate){ label_of (robust, standings[1].person), 1, 0 };
  *chance = lead_chance;
}
