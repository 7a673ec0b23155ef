#include "match/robust.h"

#include <stdlib.h>

#include "match/pixel-classifier.h"
#include "projection/by-person.h"
#include "solver/blas.h"

/* In a larger gallery, only those with the nearest features compete. */
#define MOST_CANDIDATES 128

/* The pixels must be this many times surer to overrule a model-free projection
 * on a face in full view. The more of it is lost, the less so. */
#define HANDICAP_IN_FULL_VIEW 5.0

/* A model sees through pose and age, which pixels do not. */
#define HANDICAP_TO_MODEL 100.0

struct _SrcirlsRobust {
  const SrcirlsGallery *gallery;
  GPtrArray *people;
  SrcirlsPixelClassifier *classifier; /* NULL if there can be none */
};

typedef struct {
  guint person;
  gfloat similarity;
} Nearness;

SrcirlsRobust *
srcirls_robust_new (const SrcirlsGallery *gallery, GError **error)
{
  SrcirlsRobust *self = g_new (SrcirlsRobust, 1);

  self->gallery = gallery;
  self->people = srcirls_faces_by_person (gallery->labels, gallery->n_faces);
  self->classifier = srcirls_pixel_classifier_new (
      &gallery->projection, gallery->crops, self->people);
  return self;
}

void
srcirls_robust_free (SrcirlsRobust *robust)
{
  g_clear_pointer (&robust->classifier, srcirls_pixel_classifier_free);
  g_ptr_array_unref (robust->people);
  g_free (robust);
}

static int
by_falling_similarity (const void *a, const void *b)
{
  const Nearness *left = a, *right = b;

  return (left->similarity < right->similarity) -
      (left->similarity > right->similarity);
}

static guint
choose_candidates (const SrcirlsRobust *self, const gfloat *feature,
    guint candidates[MOST_CANDIDATES])
{
  const SrcirlsGallery *gallery = self->gallery;
  guint n_people = self->people->len, dim = gallery->projection.dim;
  g_autofree gfloat *cosines = g_new (gfloat, gallery->n_faces);
  g_autofree Nearness *order = g_new (Nearness, n_people);

  srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, gallery->n_faces, dim, 1,
      gallery->features, dim, feature, 0, cosines);
  for (guint person = 0; person < n_people; person++) {
    const GArray *faces = self->people->pdata[person];
    gfloat nearest = -1;

    for (guint k = 0; k < faces->len; k++)
      nearest = MAX (cosines[g_array_index (faces, guint, k)], nearest);
    order[person] = (Nearness){ person, nearest };
  }
  qsort (order, n_people, sizeof *order, by_falling_similarity);

  guint n_candidates = MIN (n_people, MOST_CANDIDATES);
  for (guint i = 0; i < n_candidates; i++)
    candidates[i] = order[i].person;
  return n_candidates;
}

static guint32
label_of (const SrcirlsRobust *self, guint person)
{
  const GArray *faces = self->people->pdata[person];

  return self->gallery->labels[g_array_index (faces, guint, 0)];
}

/* Not where the gallery is too small to name anyone, nor where the face is most
 * like an enrolled stranger, who is no candidate. */
static gboolean
may_name (const SrcirlsRobust *self, const SrcirlsMatch *match)
{
  gboolean calibrated = self->gallery->projection.model ||
      g_bytes_get_size (self->gallery->calibration) > 0;

  return calibrated &&
      (match->rival.label != SRCIRLS_LABEL_STRANGER ||
          match->rival.residual >= match->best.residual);
}

void
srcirls_robust_revise (SrcirlsRobust *robust, const SrcirlsView *view,
    SrcirlsMatch *match, gdouble *chance)
{
  if (!robust->classifier || view->quality == 0)
    return;

  guint candidates[MOST_CANDIDATES];
  guint n_candidates = choose_candidates (robust, view->feature, candidates);
  SrcirlsPixelMatch result = srcirls_pixel_classifier_match (
      robust->classifier, view->crop->pixels, candidates, n_candidates);
  gdouble handicap = robust->gallery->projection.model
      ? HANDICAP_TO_MODEL
      : 1 + (HANDICAP_IN_FULL_VIEW - 1) * result.face_share;

  if (!(result.chance * handicap < *chance))
    return;
  *chance = may_name (robust, match) ? result.chance * handicap : 1;
  match->best = (SrcirlsCandidate){ label_of (robust, result.winner), 0, 1 };
  match->rival =
      (SrcirlsCandidate){ label_of (robust, result.runner_up), 1, 0 };
}
