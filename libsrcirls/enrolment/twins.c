#include "enrolment/twins.h"

#include <math.h>

#include "enrolment/likeness.h"
#include "solver/blas.h"

/* People compared with all others in one matrix product. */
#define BLOCK 128

typedef struct {
  guint dim;
  GPtrArray *names;
  GArray *means;   /* a row of unit length a name */
  guint n_changed; /* they come first */
} People;

static gfloat *
mean_of (const People *people, guint person)
{
  return &g_array_index (people->means, gfloat, (gsize) person * people->dim);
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
      g_array_set_size (people->means, people->names->len * people->dim);
    }
    previous = entry->name;

    gfloat *sum = mean_of (people, people->names->len - 1);
    for (guint d = 0; d < people->dim; d++)
      sum[d] += entry->feature[d];
  }
}

static void
scale_means (People *people)
{
  for (guint i = 0; i < people->names->len; i++) {
    gfloat *mean = mean_of (people, i);
    gfloat length = sqrtf (srcirls_dot (mean, mean, people->dim));

    for (guint d = 0; length > 0 && d < people->dim; d++)
      mean[d] /= length;
  }
}

/* Each person of the block is compared with those that come after them. */
static void
search_block (const People *people, guint first, gfloat *cosines, GArray *twins)
{
  guint rows = MIN (BLOCK, people->n_changed - first);
  guint columns = people->names->len - first;
  const gfloat *means = mean_of (people, first);

  srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, rows, columns,
      people->dim, 1, means, people->dim, means, people->dim, 0, cosines,
      columns);
  for (guint row = 0; row < rows; row++) {
    SrcirlsTwins pair = { .name = people->names->pdata[first + row] };
    gfloat most = SRCIRLS_COSINE_SAME_PERSON;

    for (guint column = row + 1; column < columns; column++) {
      if (cosines[row * columns + column] > most) {
        most = cosines[row * columns + column];
        pair.other = people->names->pdata[first + column];
      }
    }
    if (pair.other)
      g_array_append_val (twins, pair);
  }
}

GArray *
srcirls_find_twins (const SrcirlsContent *content, GHashTable *changed)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GArray) means = g_array_new (FALSE, TRUE, sizeof (gfloat));
  People people = { content->projection.dim, names, means, 0 };
  GArray *twins = g_array_new (FALSE, FALSE, sizeof (SrcirlsTwins));

  add_people (&people, content->entries, changed, TRUE);
  people.n_changed = names->len;
  add_people (&people, content->entries, changed, FALSE);
  scale_means (&people);

  g_autofree gfloat *cosines = g_new (gfloat, (gsize) BLOCK * names->len);
  for (guint first = 0; first < people.n_changed; first += BLOCK)
    search_block (&people, first, cosines, twins);
  return twins;
}
