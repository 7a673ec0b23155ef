/* A stranger is remembered as one direction: the mean of their features. */
#include "visitors/strangers.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "model/embedding.h"
#include "projection/unit.h"
#include "solver/blas.h"

#define DIM SRCIRLS_EMBEDDING_DIM

/* The cosine that makes two faces one stranger, with one remembered and with
 * the memory full: more faces are more chances of a look-alike. The error rates
 * are in docs/benchmarks/watch.md. */
#define SAME_AMONG_FEW 0.60F
#define SAME_AMONG_ALL 0.65F

/* Under this cosine a track has slipped to someone else, whose face must not
 * blend into the stranger's. */
#define LEAST_TO_REFRESH 0.45F

/* The weight of the past against a new sighting. */
#define PAST_WEIGHT 2

typedef struct {
  gfloat features[SRCIRLS_MAX_STRANGERS][DIM];
  guint ids[SRCIRLS_MAX_STRANGERS];
  guint64 last_seen[SRCIRLS_MAX_STRANGERS]; /* as a value of n_sightings */
  guint64 n_sightings;
  guint count, last_id;
} Memory;

G_LOCK_DEFINE_STATIC (memory);

/* In pages of its own, to keep it out of core dumps and, if the process may
 * lock a megabyte, out of swap. NULL if there is no memory. */
static Memory *
get_memory (void)
{
  static Memory *memory;

  if (!memory) {
    void *pages = mmap (NULL, sizeof *memory, PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (pages == MAP_FAILED)
      return NULL;
    madvise (pages, sizeof *memory, MADV_DONTDUMP);
    mlock (pages, sizeof *memory);
    memory = pages;
  }
  return memory;
}

/* The searches return a slot, or -1. */
static gint
find_id (const Memory *memory, guint id)
{
  for (guint i = 0; i < memory->count; i++)
    if (memory->ids[i] == id)
      return (gint) i;
  return -1;
}

static gint
find_alike (const Memory *memory, const gfloat *cosines)
{
  gfloat fullness =
      logf ((gfloat) MAX (memory->count, 1)) / logf (SRCIRLS_MAX_STRANGERS);
  gfloat to_beat =
      SAME_AMONG_FEW + (SAME_AMONG_ALL - SAME_AMONG_FEW) * fullness;
  gint best = -1;

  for (guint i = 0; i < memory->count; i++) {
    if (cosines[i] > to_beat) {
      to_beat = cosines[i];
      best = (gint) i;
    }
  }
  return best;
}

static gint
take_slot (Memory *memory)
{
  gint oldest = 0;

  if (memory->count < SRCIRLS_MAX_STRANGERS)
    return (gint) memory->count++;
  for (gint i = 1; i < SRCIRLS_MAX_STRANGERS; i++)
    if (memory->last_seen[i] < memory->last_seen[oldest])
      oldest = i;
  return oldest;
}

static guint
remember (Memory *memory, const gfloat *feature, guint known_id)
{
  gfloat cosines[SRCIRLS_MAX_STRANGERS] = { 0 };

  srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, memory->count, DIM, 1,
      memory->features[0], DIM, feature, 0, cosines);

  gint slot =
      known_id ? find_id (memory, known_id) : find_alike (memory, cosines);

  if (slot < 0) {
    slot = take_slot (memory);
    memory->ids[slot] = known_id ? known_id : ++memory->last_id;
    memcpy (memory->features[slot], feature, sizeof memory->features[slot]);
  } else if (cosines[slot] >= LEAST_TO_REFRESH) {
    gfloat *past = memory->features[slot];

    for (guint i = 0; i < DIM; i++)
      past[i] = PAST_WEIGHT * past[i] + feature[i];
    srcirls_scale_to_unit (past, DIM);
  }
  memory->last_seen[slot] = ++memory->n_sightings;
  return memory->ids[slot];
}

guint
srcirls_strangers_identify (SrcirlsProjection *projection,
    SrcirlsView *const *views, guint count, guint known_id)
{
  gfloat mean[DIM] = { 0 };

  if (!srcirls_projection_uses_model (
          srcirls_projection_get_params (projection)->name))
    return 0;
  if (count == 0)
    return known_id;
  for (guint view = 0; view < count; view++)
    for (guint i = 0; i < DIM; i++)
      mean[i] += views[view]->feature[i];
  srcirls_scale_to_unit (mean, DIM);

  G_LOCK (memory);
  Memory *memory = get_memory ();
  guint id = memory ? remember (memory, mean, known_id) : known_id;
  G_UNLOCK (memory);
  return id;
}
