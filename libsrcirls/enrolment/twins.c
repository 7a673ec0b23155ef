#include "enrolment/twins.h"

#include "identity/comparison.h"
#include "solver/blas.h"
#include "solver/kernels.h"

/* A warning needs more than a stranger's id does: every person is a try. */
#define CAUTION 10

/* People compared with all others in one matrix product. */
#define BLOCK 128

typedef struct {
  const SrcirlsModel *model;
  guint dim;
  GPtrArray *names;
  GArray *sums;    /* of each person's features */
  GArray *counts;  /* of their faces */
  guint n_changed; /* they come first */
} People;

static gfloat *
sum_of (const People *people, guint person)
{
  return &g_array_index (people->sums, gfloat, (gsize) person * people->dim);
}

static void
add_people (People *people, const GArray *entries, GHashTable *changed,
    gboolean are_changed)
{
  const gchar *previous = NULL;

  for (guint i = 0; i < entries->len; i++) {
    const SrcirlsEntry *entry = &g_array_index (entries, SrcirlsEntry, i);

    if (!entry->name ||
        g_hash_table_contains (changed, entry->name) != are_changed)
      continue;
    if (g_strcmp0 (entry->name, previous) != 0) {
      g_ptr_array_add (people->names, (gchar *) entry->name);
      g_array_set_size (people->sums, people->names->len * people->dim);
      g_array_set_size (people->counts, people->names->len);
    }
    previous = entry->name;

    gfloat *sum = sum_of (people, people->names->len - 1);

    g_array_index (people->counts, guint, people->names->len - 1)++;
    for (guint d = 0; d < people->dim; d++)
      sum[d] += entry->feature[d];
  }
}

static SrcirlsLikeness
likeness_of (const People *people, guint person)
{
  return srcirls_likeness_of_sum (people->model, sum_of (people, person),
      g_array_index (people->counts, guint, person));
}

static gboolean
are_twins (const People *people, guint a, guint b)
{
  SrcirlsLikeness first = likeness_of (people, a);
  SrcirlsLikeness second = likeness_of (people, b);

  return srcirls_likeness_chance (&first, &second) <=
      srcirls_identity_chance_to_join (people->names->len) / CAUTION;
}

/* Each person of the block is compared with the nearest of those that come
 * after them. @means are the sums at unit length. */
static void
search_block (const People *people, const gfloat *means, guint first,
    gfloat *cosines, GArray *twins)
{
  guint rows = MIN (BLOCK, people->n_changed - first);
  guint columns = people->names->len - first;

  means += (gsize) first * people->dim;
  srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, rows, columns,
      people->dim, 1, means, people->dim, means, people->dim, 0, cosines,
      columns);
  for (guint row = 0; row < rows && row + 1 < columns; row++) {
    const gfloat *own = cosines + (gsize) row * columns;
    guint nearest = row + 1;

    for (guint column = nearest; column < columns; column++)
      nearest = own[column] > own[nearest] ? column : nearest;

    SrcirlsTwins pair = { people->names->pdata[first + row],
      people->names->pdata[first + nearest] };

    if (are_twins (people, first + row, first + nearest))
      g_array_append_val (twins, pair);
  }
}

GArray *
srcirls_find_twins (const SrcirlsContent *content, GHashTable *changed)
{
  const gchar *name = content->projection.model;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GArray) sums = g_array_new (FALSE, TRUE, sizeof (gfloat));
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint));
  People people = { name ? srcirls_model_get (name, NULL) : NULL,
    content->projection.dim, names, sums, counts, 0 };
  GArray *twins = g_array_new (FALSE, FALSE, sizeof (SrcirlsTwins));

  if (!people.model || people.model->dim != people.dim)
    return twins;
  add_people (&people, content->entries, changed, TRUE);
  people.n_changed = names->len;
  add_people (&people, content->entries, changed, FALSE);

  g_autofree gfloat *means =
      g_memdup2 (sums->data, sums->len * sizeof (gfloat));
  g_autofree gfloat *cosines = g_new (gfloat, (gsize) BLOCK * names->len);

  for (gsize i = 0; i < names->len; i++)
    srcirls_scale_to_unit (means + i * people.dim, people.dim);
  for (guint first = 0; first < people.n_changed; first += BLOCK)
    search_block (&people, means, first, cosines, twins);
  return twins;
}
