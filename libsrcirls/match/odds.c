/* docs/decision.md explains the constants, and where they were fitted. */
#include "match/odds.h"

#include <math.h>

#include "solver/kernels.h"

/* Each enrolled person is a chance of a look-alike. A small gallery counts as a
 * little larger, since the cohort knows no one person's rate exactly. */
#define SPARE_PEOPLE 3

/* A gallery of more people depends on the far end of the tail, which is least
 * certain. So its people count for more, as far as that end is heavy. */
#define LARGE_GALLERY 300

/* A match is as ordinary in a smaller gallery as in one of so many people. */
#define LEAST_TRIES 15

/* With nobody else enrolled, a condition or a family's likeness cannot be seen.
 * So one more person is imagined, who shares this much with a usual view. Each
 * real person dilutes that. */
#define UNSEEN_SHARE 0.28

/* A reconstruction picks the faces that suit the view, a stranger's too. So the
 * spread of strangers' cosines is wider by up to this share for a person with
 * many faces, and by up to this for blurred copies, which all look alike. */
#define SPREAD_OF_CHOICE 0.21
#define SPREAD_OF_COPIES 0.33

/* The first of those, for ordinary matches and not for the rare close ones. */
#define USUAL_SPREAD_OF_CHOICE 0.16

/* A weak view shows less of a look-alike's likeness, as of its own person's. So
 * part of the spread follows a view's quality, between these qualities. Poorer
 * views gain no more, since they begin to resemble poor photos of anyone. */
#define LEAST_QUALITY 0.8F
#define FULL_QUALITY 1.5F

/* A mask hides more of that likeness than the view's quality says. */
#define COVERED_SHARE 0.8F

/* More would cost time, and tell no more of what the gallery's people share. */
#define MOST_PEERS 128

/* A rival fits too if their cosine is this share of the best person's, and
 * their chance is within the first bound; or if it is within the second. */
#define RIVAL_SHARE 0.8F
#define WEAKEST_RIVAL 1e-4
#define SURE_RIVAL 1e-9

/* Of one person, for srcirls_share_unsupported (). */
#define MOST_TRIED_FACES 20

/* Rows of a gallery's features. */
typedef struct {
  const gfloat *features;
  guint count;
} Faces;

struct _SrcirlsPeers {
  const SrcirlsGallery *gallery;
  const SrcirlsModel *model;
  guint count;
  guint32 labels[MOST_PEERS];
  SrcirlsLikeness *sharp, *blurred; /* the means of their faces, and copies */
};

/* What the best person's faces and copies make of a view. */
typedef struct {
  SrcirlsLikeness likeness;
  gdouble blurred; /* the copies' share in it */
} Reconstruction;

/* The labels never fall. */
static guint
count_below (const SrcirlsGallery *gallery, guint64 label)
{
  guint low = 0, high = gallery->n_faces;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (gallery->labels[middle] < label)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Faces
faces_of (const SrcirlsGallery *gallery, guint32 label)
{
  guint first = count_below (gallery, label);

  return (Faces){ gallery->features + (gsize) first * gallery->projection.dim,
    count_below (gallery, (guint64) label + 1) - first };
}

static Faces
copies_of (const SrcirlsGallery *gallery, guint32 label)
{
  Faces faces = faces_of (gallery, label);
  guint n_copies = gallery->projection.n_copies;

  return (
      Faces){ gallery->copies + (faces.features - gallery->features) * n_copies,
    faces.count * n_copies };
}

static SrcirlsLikeness
nearest_of (Faces faces, const SrcirlsModel *model, const gfloat *feature)
{
  const gfloat *nearest = NULL;
  gfloat greatest = 0;

  for (gsize i = 0; i < faces.count; i++) {
    const gfloat *face = faces.features + i * model->dim;
    gfloat cosine = srcirls_dot (face, feature, model->dim);

    if (!nearest || cosine > greatest) {
      greatest = cosine;
      nearest = face;
    }
  }
  return srcirls_likeness_of (nearest ? model : NULL, nearest);
}

/* Of all but the face @left_out, which may be NULL. A feature of zeros is no
 * face. */
static SrcirlsLikeness
mean_of (Faces faces, const SrcirlsModel *model, const gfloat *left_out)
{
  gfloat sum[SRCIRLS_MAX_MODEL_DIM] = { 0 };
  guint count = 0;

  for (gsize i = 0; i < faces.count; i++) {
    const gfloat *face = faces.features + i * model->dim;

    if (face == left_out || srcirls_dot (face, face, model->dim) == 0)
      continue;
    count++;
    for (guint d = 0; d < model->dim; d++)
      sum[d] += face[d];
  }
  return srcirls_likeness_of_sum (model, sum, count);
}

SrcirlsPeers *
srcirls_peers_new (const SrcirlsGallery *gallery, const SrcirlsModel *model)
{
  SrcirlsPeers *peers = g_new0 (SrcirlsPeers, 1);

  peers->gallery = gallery;
  peers->model = model;
  peers->count = MIN (gallery->n_people, MOST_PEERS);
  peers->sharp = g_new (SrcirlsLikeness, peers->count);
  peers->blurred = g_new (SrcirlsLikeness, peers->count);
  for (guint i = 0; i < peers->count; i++) {
    guint32 label = (guint32) ((guint64) i * gallery->n_people / peers->count);

    peers->labels[i] = label;
    peers->sharp[i] = mean_of (faces_of (gallery, label), model, NULL);
    peers->blurred[i] = mean_of (copies_of (gallery, label), model, NULL);
  }
  return peers;
}

void
srcirls_peers_free (SrcirlsPeers *peers)
{
  g_free (peers->sharp);
  g_free (peers->blurred);
  g_free (peers);
}

/* What @view shares with the peers' @likenesses, but for that of @label. */
static gdouble
shared_with_peers (const SrcirlsPeers *peers, const SrcirlsLikeness *likenesses,
    const SrcirlsLikeness *view, guint32 label)
{
  const SrcirlsLikeness *people[MOST_PEERS];
  guint count = 0;

  for (guint i = 0; i < peers->count; i++)
    if (peers->labels[i] != label)
      people[count++] = &likenesses[i];
  return srcirls_likeness_shared (view, (SrcirlsOthers){ people, count });
}

static Reconstruction
reconstruct (const SrcirlsPeers *peers, const GArray *parts, guint n_faces)
{
  const SrcirlsGallery *gallery = peers->gallery;
  gfloat sum[SRCIRLS_MAX_MODEL_DIM] = { 0 }, total = 0;
  gsize dim = peers->model->dim;
  Reconstruction made = { 0 };

  for (guint i = 0; i < parts->len; i++)
    total += g_array_index (parts, SrcirlsCoefficient, i).value;
  for (guint i = 0; i < parts->len; i++) {
    SrcirlsCoefficient part = g_array_index (parts, SrcirlsCoefficient, i);
    gfloat share = part.value / total;

    for (gsize d = 0; d < dim; d++)
      sum[d] +=
          (gfloat) n_faces * share * gallery->features[part.index * dim + d];
    if (part.index >= gallery->n_faces)
      made.blurred += share;
  }
  made.likeness = srcirls_likeness_of_sum (peers->model, sum, n_faces);
  return made;
}

/* What a view and a person are seen to share with other people: with those who
 * are enrolled, or with those of the camera, whichever is more. */
static gdouble
find_shared (const SrcirlsPeers *peers, const SrcirlsLikeness *view,
    const Reconstruction *person, guint32 label, SrcirlsOthers others)
{
  gdouble by_gallery = (1 - person->blurred) *
          shared_with_peers (peers, peers->sharp, view, label) +
      person->blurred * shared_with_peers (peers, peers->blurred, view, label);
  gdouble by_camera = fmin (srcirls_likeness_shared (view, others),
      srcirls_likeness_shared (&person->likeness, others));

  return fmax (by_gallery, by_camera);
}

static SrcirlsOdds
odds_among (guint n_people, gfloat quality, const SrcirlsLikeness *view,
    const Reconstruction *person, gdouble shared)
{
  if (!view->model)
    return srcirls_odds_plain (1);

  const SrcirlsTailFit *tail = &view->model->tail;
  gdouble clarity =
      CLAMP (quality, LEAST_QUALITY, FULL_QUALITY) / SRCIRLS_USUAL_QUALITY;
  gdouble variety = 1 - 1 / fmaxf (person->likeness.weight, 1);
  gdouble choice = 1 + SPREAD_OF_CHOICE * variety;
  gdouble spread = (choice + SPREAD_OF_COPIES * person->blurred) *
      (1 + tail->gallery + tail->quality * (clarity - 1));
  gdouble unseen = UNSEEN_SHARE * fmin (clarity, 1) * choice / n_people;
  SrcirlsChances cautious = srcirls_likeness_chances (view, &person->likeness,
      (SrcirlsCircumstances){ shared + unseen, spread });
  SrcirlsChances likeliest = srcirls_likeness_chances (view, &person->likeness,
      (SrcirlsCircumstances){ shared, 1 + USUAL_SPREAD_OF_CHOICE * variety });
  gdouble tries = n_people + SPARE_PEOPLE;
  gdouble most_tries = tries * (1 + tail->far * n_people / LARGE_GALLERY);

  return (SrcirlsOdds){
    .chance = fmin (most_tries * cautious.chance, 1),
    .if_usual = fmin (most_tries * cautious.if_usual, 1),
    .likeliest = fmin (fmax (tries, LEAST_TRIES) * likeliest.if_usual, 1),
  };
}

SrcirlsOdds
srcirls_odds_plain (gdouble chance)
{
  return (SrcirlsOdds){ chance, chance, chance, FALSE };
}

/* Sparse coding gives most of the credit to one of two people who look alike,
 * so its residuals alone would miss this. */
static gboolean
is_rivalled (const SrcirlsPeers *peers, const gfloat *feature,
    const SrcirlsLikeness *view, const SrcirlsMatch *match)
{
  SrcirlsLikeness rival = nearest_of (
      faces_of (peers->gallery, match->rival.label), peers->model, feature);
  gboolean close =
      match->rival.similarity >= RIVAL_SHARE * match->best.similarity;

  return srcirls_likeness_chance (view, &rival) <=
      (close ? WEAKEST_RIVAL : SURE_RIVAL);
}

SrcirlsOdds
srcirls_odds_by_cohort (const SrcirlsPeers *peers, const SrcirlsView *seen,
    const SrcirlsMatch *match, const GArray *parts, SrcirlsOthers others)
{
  guint32 label = match->best.label;
  SrcirlsLikeness view = srcirls_likeness_of (peers->model, seen->feature);
  Reconstruction person =
      reconstruct (peers, parts, faces_of (peers->gallery, label).count);

  view.weight = (gfloat) MAX (seen->n_averaged, 1);

  gfloat quality = seen->quality *
      (seen->weakness == SRCIRLS_REASON_COVERED ? COVERED_SHARE : 1);
  SrcirlsOdds odds = odds_among (peers->gallery->n_people, quality, &view,
      &person, find_shared (peers, &view, &person, label, others));

  odds.rivalled = is_rivalled (peers, seen->feature, &view, match);
  return odds;
}

gdouble
srcirls_share_unsupported (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, guint32 label, gdouble rate)
{
  Faces own = faces_of (gallery, label);
  guint n_tried = MIN (own.count, MOST_TRIED_FACES), n_unsupported = 0;

  for (gsize i = 0; i < n_tried; i++) {
    const gfloat *face = own.features + i * own.count / n_tried * model->dim;
    SrcirlsLikeness view = srcirls_likeness_of (model, face);
    Reconstruction others = { .likeness = mean_of (own, model, face) };

    n_unsupported +=
        odds_among (gallery->n_people, SRCIRLS_USUAL_QUALITY, &view, &others, 0)
            .chance > rate;
  }
  return (gdouble) n_unsupported / MAX (n_tried, 1);
}
