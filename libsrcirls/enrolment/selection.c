#include "enrolment/selection.h"

#include "identity/comparison.h"

/* Hardly ever reached by two people, among the few faces of one folder. */
#define AGREEING_CHANCE 0.0005

/* Hardly ever missed between a face and the same person's others together. A
 * toddler's own photos reach a far smaller chance as a usual face than among
 * toddlers, so there is a bound on each. */
#define CHANCE_TO_FIT_OTHERS 0.03
#define USUAL_CHANCE_TO_FIT_OTHERS 0.002

#define MAX_BURST 5

/* A face that just misses the quality asked for passes among good ones. It is
 * a gallery of such faces that names strangers. It may miss by more if it has
 * no particular flaw, such as a mask or a turn, that strangers could share. */
#define BORDERLINE_QUALITY 0.95F
#define FLAWLESS_BORDERLINE_QUALITY 0.91F
#define GOOD_FACES_PER_BORDERLINE 2

typedef struct {
  SrcirlsSubmission *sources;
  guint count;
  const GPtrArray *enrolled;
  const SrcirlsSelectionRules *rules;
  GHashTable *likenesses; /* of the features, by address */
} Selection;

static const gfloat *
feature_of (const SrcirlsSighting *sighting)
{
  return srcirls_sighting_best (sighting)->feature;
}

static gboolean
is_usable (const Selection *self, const SrcirlsSighting *sighting)
{
  const SrcirlsView *view = srcirls_sighting_best (sighting);

  return self->rules->keep_poor
      ? view->quality > 0
      : srcirls_view_grade (view) >= SRCIRLS_GRADE_GOOD;
}

static const SrcirlsLikeness *
likeness_of (const Selection *self, const gfloat *feature)
{
  SrcirlsLikeness *likeness = g_hash_table_lookup (self->likenesses, feature);

  if (!likeness) {
    likeness = g_new (SrcirlsLikeness, 1);
    *likeness = srcirls_likeness_of (self->rules->model, feature);
    g_hash_table_insert (self->likenesses, (gfloat *) feature, likeness);
  }
  return likeness;
}

static gboolean
are_alike (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_likeness_chance (a, b) <= AGREEING_CHANCE;
}

static gboolean
agree (const Selection *self, const gfloat *a, const gfloat *b)
{
  return are_alike (likeness_of (self, a), likeness_of (self, b));
}

/* How often a face recurs in the person's other pictures. */
typedef struct {
  guint as_subject; /* or as a face that is enrolled already */
  guint in_group;
} Support;

static Support
find_support (
    const Selection *self, const SrcirlsSubmission *own, const gfloat *feature)
{
  Support support = { 0 };

  for (guint i = 0; i < self->enrolled->len; i++)
    support.as_subject += agree (self, feature, self->enrolled->pdata[i]);
  for (guint i = 0; i < self->count; i++) {
    const SrcirlsSubmission *other = &self->sources[i];

    for (guint j = 0;
         other != own && other->sightings && j < other->sightings->len; j++) {
      const SrcirlsSighting *sighting =
          &g_array_index (other->sightings, SrcirlsSighting, j);

      if (!agree (self, feature, feature_of (sighting)) ||
          !is_usable (self, sighting))
        continue;
      if (sighting == srcirls_sightings_subject (other->sightings))
        support.as_subject++;
      else
        support.in_group++;
      break;
    }
  }
  return support;
}

static gboolean
has_any_subject (const Selection *self)
{
  for (guint i = 0; i < self->count; i++) {
    const GArray *sightings = self->sources[i].sightings;
    const SrcirlsSighting *subject =
        sightings ? srcirls_sightings_subject (sightings) : NULL;

    if (subject && is_usable (self, subject))
      return TRUE;
  }
  return self->enrolled->len > 0;
}

/* The one face of a group that recurs most, or NULL. A companion recurs in
 * groups too, so that alone counts only if there are @only_groups. */
static SrcirlsSighting *
find_recurring (const Selection *self, const SrcirlsSubmission *source,
    gboolean only_groups)
{
  SrcirlsSighting *found = NULL;
  guint most = 0;

  for (guint i = 0; i < source->sightings->len; i++) {
    SrcirlsSighting *sighting =
        &g_array_index (source->sightings, SrcirlsSighting, i);
    Support support = find_support (self, source, feature_of (sighting));
    guint score = 2 * support.as_subject + support.in_group;

    if ((support.as_subject == 0 && !only_groups) || score < most)
      continue;
    found = score > most ? sighting : NULL;
    most = score;
  }
  return found;
}

static void
choose (const Selection *self, SrcirlsSubmission *source, gboolean only_groups)
{
  if (source->sightings->len > 1 && self->rules->model &&
      self->rules->one_person)
    source->chosen = find_recurring (self, source, only_groups);
  if (!source->chosen)
    source->chosen = srcirls_sightings_subject (source->sightings);

  if (source->sightings->len == 0)
    source->outcome = SRCIRLS_OUTCOME_NO_FACE;
  else if (!source->chosen)
    source->outcome = SRCIRLS_OUTCOME_AMBIGUOUS;
  else if (!is_usable (self, source->chosen))
    source->outcome =
        self->rules->keep_poor ? SRCIRLS_OUTCOME_NO_FACE : SRCIRLS_OUTCOME_POOR;
  else
    source->outcome = SRCIRLS_OUTCOME_USED;
}

static gboolean
is_used (const SrcirlsSubmission *source)
{
  return source->sightings && source->outcome == SRCIRLS_OUTCOME_USED;
}

static gboolean
is_borderline (const SrcirlsView *view)
{
  return view->quality >= (view->weakness == SRCIRLS_REASON_UNCLEAR
                                  ? FLAWLESS_BORDERLINE_QUALITY
                                  : BORDERLINE_QUALITY);
}

static void
admit_borderline (const Selection *self)
{
  guint n_good = 0;

  for (guint i = 0; i < self->count; i++)
    n_good += is_used (&self->sources[i]);
  for (guint i = 0; i < self->count && n_good >= GOOD_FACES_PER_BORDERLINE;
       i++) {
    SrcirlsSubmission *source = &self->sources[i];

    if (source->outcome == SRCIRLS_OUTCOME_POOR &&
        is_borderline (srcirls_sighting_best (source->chosen))) {
      source->outcome = SRCIRLS_OUTCOME_USED;
      n_good -= GOOD_FACES_PER_BORDERLINE;
    }
  }
}

/* Whether @count of @features, other than @feature itself, are @near it. */
static gboolean
has_near (const Selection *self, const GPtrArray *features,
    const gfloat *feature,
    gboolean (*near) (const SrcirlsLikeness *, const SrcirlsLikeness *),
    guint count)
{
  for (guint i = 0; i < features->len && count > 0; i++)
    count -= features->pdata[i] != feature &&
        near (likeness_of (self, feature),
            likeness_of (self, features->pdata[i]));
  return count == 0;
}

static GPtrArray *
copy_enrolled (const Selection *self)
{
  GPtrArray *features = g_ptr_array_new ();

  g_ptr_array_extend (features, (GPtrArray *) self->enrolled, NULL, NULL);
  return features;
}

static void
drop_duplicates (const Selection *self)
{
  g_autoptr (GPtrArray) kept = copy_enrolled (self);

  for (guint i = 0; i < self->count; i++) {
    SrcirlsSubmission *source = &self->sources[i];

    if (!is_used (source))
      continue;

    GPtrArray *views = source->chosen->views;
    for (guint j = 0; j < views->len;) {
      const SrcirlsView *view = views->pdata[j];

      if (!has_near (self, kept, view->feature, srcirls_likeness_is_copy, 1) &&
          !has_near (self, kept, view->feature, srcirls_likeness_is_burst,
              MAX_BURST)) {
        g_ptr_array_add (kept, view->feature);
        j++;
      } else if (views->len > 1) {
        g_ptr_array_remove_index (views, j);
      } else {
        source->outcome = SRCIRLS_OUTCOME_DUPLICATE;
        break;
      }
    }
  }
}

/* @sum is that of @features, of which @feature is one. */
static gboolean
fits_others (const Selection *self, const GPtrArray *features,
    const gfloat *sum, const gfloat *feature)
{
  const SrcirlsModel *model = self->rules->model;
  gfloat rest[SRCIRLS_MAX_MODEL_DIM];

  for (guint d = 0; d < model->dim; d++)
    rest[d] = sum[d] - feature[d];

  SrcirlsLikeness others =
      srcirls_likeness_of_sum (model, rest, features->len - 1);
  gdouble chance =
      srcirls_likeness_chance (likeness_of (self, feature), &others);

  if (features->len <= 2)
    return features->len == 1 || chance <= SRCIRLS_UNLIKE_CHANCE;
  return (chance <= CHANCE_TO_FIT_OTHERS &&
             srcirls_likeness_usual_chance (likeness_of (self, feature),
                 &others) <= USUAL_CHANCE_TO_FIT_OTHERS) ||
      has_near (self, features, feature, are_alike, 1);
}

/* Photos of someone else would vouch for each other, so one of the new faces
 * must fit those that the person has. */
static gboolean
any_fits_enrolled (const Selection *self)
{
  SrcirlsLikeness person = { 0 };

  for (guint i = 0; i < self->enrolled->len; i++)
    srcirls_likeness_merge (
        &person, likeness_of (self, self->enrolled->pdata[i]));
  for (guint i = 0; i < self->count; i++)
    if (is_used (&self->sources[i]) &&
        srcirls_identity_may_be_same (
            &person, likeness_of (self, feature_of (self->sources[i].chosen))))
      return TRUE;
  return FALSE;
}

/* After the duplicates have gone, so that no photo vouches for itself. */
static void
drop_other_people (const Selection *self)
{
  g_autoptr (GPtrArray) features = copy_enrolled (self);
  g_autofree gfloat *sum = g_new0 (gfloat, self->rules->model->dim);
  gboolean anyone_stays = self->enrolled->len > 0;
  gboolean all_foreign = anyone_stays && !any_fits_enrolled (self);

  for (guint i = 0; i < self->count; i++) {
    if (is_used (&self->sources[i]))
      g_ptr_array_add (
          features, (gfloat *) feature_of (self->sources[i].chosen));
  }
  for (guint i = 0; i < features->len; i++) {
    for (guint d = 0; d < self->rules->model->dim; d++)
      sum[d] += ((const gfloat *) features->pdata[i])[d];
  }

  for (guint i = 0; i < self->count; i++) {
    SrcirlsSubmission *source = &self->sources[i];

    if (is_used (source) &&
        (all_foreign ||
            !fits_others (self, features, sum, feature_of (source->chosen))))
      source->outcome = SRCIRLS_OUTCOME_SOMEONE_ELSE;
    anyone_stays |= is_used (source);
  }
  for (guint i = 0; !anyone_stays && i < self->count; i++) {
    if (self->sources[i].outcome == SRCIRLS_OUTCOME_SOMEONE_ELSE)
      self->sources[i].outcome = SRCIRLS_OUTCOME_DISPUTED;
  }
}

void
srcirls_select_faces (SrcirlsSubmission *sources, guint count,
    const GPtrArray *enrolled, const SrcirlsSelectionRules *rules)
{
  g_autoptr (GHashTable) likenesses =
      g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const Selection self = { sources, count, enrolled, rules, likenesses };
  gboolean only_groups = !has_any_subject (&self);

  for (guint i = 0; i < count; i++) {
    if (sources[i].sightings)
      choose (&self, &sources[i], only_groups);
  }
  if (rules->model) {
    admit_borderline (&self);
    drop_duplicates (&self);
  }
  if (rules->model && rules->one_person && !rules->keep_others)
    drop_other_people (&self);
}
